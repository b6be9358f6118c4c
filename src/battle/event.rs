//! What happened in a battle.

use super::{Move, Place, Stat, Status};
use crate::catalog::{Item, Species};

/// Whoever wants to know what happens. `()` costs nothing.
pub trait Log {
    fn push(&mut self, who: Who, event: Event);
}

impl Log for () {
    fn push(&mut self, _: Who, _: Event) {}
}

impl Log for Vec<(Who, Event)> {
    fn push(&mut self, who: Who, event: Event) {
        Vec::push(self, (who, event));
    }
}

/// The Pokémon that an event is about, as the event leaves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Who {
    /// `None` for a member of the party that is not on the field.
    pub place: Option<Place>,
    pub species: Species,
    pub level: u8,
    pub hp: u16,
    pub max_hp: u16,
    /// From 1, and 0 before the first.
    pub turn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    SentOut,
    Used(Move),
    /// It lost its move to sleep or paralysis.
    Hindered(Status),
    Flinched,
    Missed,
    /// It is protected, or its type or ability makes it immune.
    Unaffected,
    Failed,
    Protected,
    Hit {
        damage: u16,
        is_critical: bool,
    },
    Hurt(u16, Cause),
    Restored(u16),
    Afflicted(Status),
    Cured,
    Staged(Stat, i8),
    /// It ate its berry, or the player used medicine on it or threw a ball at it.
    Item(Item),
    Fainted,
    Gained(u32),
    Caught,
    /// The player tried to run, and whether they got away.
    Ran(bool),
}

/// What costs HP, other than a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Status(Status),
    Weather,
    Recoil,
    RoughSkin,
}
