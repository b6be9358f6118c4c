//! Who on a map is in the way for good, and who only for a while.

use std::collections::HashMap;

use super::subject::Subject;
use crate::city::{Action, Actor, Point, TileSet};

/// The people and things of one map.
#[derive(Default)]
pub struct Cast {
    /// The tiles that are taken at every point of the game.
    pub fixed: TileSet,
    /// The tiles that are taken at some point.
    pub passing: TileSet,
    /// For each of the `npcs`, whether a cutscene has a part for them.
    pub acts: Vec<bool>,
    /// For each of them, whether they can end up away from their own tile.
    pub moves: Vec<bool>,
    /// How many actions the map's cutscenes have, a step of a `move` counting as one.
    pub actions: usize,
    /// Who takes each fixed tile.
    pub fixed_by_tile: HashMap<Point, usize>,
}

pub fn of_all(subject: &Subject) -> Vec<Cast> {
    let maps = &subject.city.maps;
    let mut casts: Vec<_> = maps
        .iter()
        .map(|map| Cast {
            acts: vec![false; map.npcs.len()],
            moves: vec![false; map.npcs.len()],
            ..Cast::default()
        })
        .collect();
    let mut walks: Vec<_> = casts.iter().map(|cast| cast.acts.clone()).collect();
    for scene in &subject.scenes {
        Action::each(scene.actions, &mut |action| {
            casts[scene.map].actions += if let Action::Move { steps, .. } = action { steps.len() } else { 1 };
            if let Some(who) = action.who().filter(|&who| who < walks[scene.map].len()) {
                casts[scene.map].acts[who] = true;
                walks[scene.map][who] |=
                    matches!(action, Action::Come { .. } | Action::Move { who: Actor::Npc(_), .. });
            }
        });
    }
    for who in subject.everyone().filter(|who| who.npc.blocks()) {
        let (npc, cast) = (who.npc, &mut casts[who.map]);
        // Someone who sees only the next tile has no walking to do.
        let walks_up = npc.watches() && subject.world.boards[who.map].sight(npc.at, npc.dir).count() > 1;
        let moves =
            walks_up || npc.roams() || npc.is_boulder() || walks[who.map][who.index] && npc.can_walk();
        cast.moves[who.index] = moves;
        if moves || npc.can_be_cleared() || npc.story.after.is_some() || npc.story.until.is_some() {
            cast.passing.insert(npc.at);
        } else {
            cast.fixed.insert(npc.at);
            cast.fixed_by_tile.insert(npc.at, who.index);
        }
    }
    casts
}
