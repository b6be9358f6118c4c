//! What holds the index of someone who has been removed.

use crate::catalog::Role;
use crate::city::{Npc, Point};

/// In no row or column of the map, so nobody can face it, even across a counter.
const NOWHERE: Point = Point::new(-1, -1);
const NAME: &str = "(removed)";

/// A sign, since DreamMist draws none and lets none block. Its Problems list would report a blank one.
pub fn placeholder() -> Npc {
    let dialogue = "Keeps the place of someone who was removed, so that saves stay valid.".into();
    Npc { at: NOWHERE, name: NAME.into(), dialogue, role: Role::Talk, ..Npc::default() }
}

pub fn is_placeholder(npc: &Npc) -> bool {
    npc.at == NOWHERE
        && npc.name == NAME
        && npc.role == Role::Talk
        && npc.sprite.is_empty()
        && npc.creature.is_none()
        && npc.script.is_none()
        && npc.story == Default::default()
}
