//! Who on a map is in the way for good, and who only for a while.

use std::collections::HashMap;

use super::context::Context;
use crate::city::{Action, Actor, Point, TileSet};
use crate::engine::{MapId, Op, Range};

/// The people and things of one map.
#[derive(Default)]
pub struct Cast {
    /// The tiles that are taken at every point of the game.
    pub fixed: TileSet,
    /// The tiles of those who are there at some point.
    pub passing: TileSet,
    /// The tiles that people walk onto of their own accord.
    pub roamed: TileSet,
    /// For each of the `npcs`, whether a cutscene has a part for them.
    pub acts: Vec<bool>,
    /// For each of them, whether they can end up away from their own tile.
    pub moves: Vec<bool>,
    /// For each of them, where they go and what they see.
    pub ranges: Vec<Range>,
    /// How many tiles the ranges have, as a measure of work.
    pub size: usize,
    /// Who takes each fixed tile.
    pub fixed_by_tile: HashMap<Point, usize>,
}

/// Whoever an action takes off their tile.
pub fn walker(op: &Op) -> Option<Actor> {
    match *op {
        Op::Move(who, _) => Some(who),
        Op::Come(index) => Some(Actor::Npc(index)),
        Op::Say
        | Op::Ask { .. }
        | Op::If { .. }
        | Op::Face(..)
        | Op::Back(_)
        | Op::Battle(_)
        | Op::Apply(_)
        | Op::Starter(..)
        | Op::Step(_)
        | Op::Warp(_)
        | Op::Nothing => None,
    }
}

impl Cast {
    pub fn of(context: &Context, map: MapId) -> Self {
        let (world, npcs) = (&context.world, &context.city.maps[map].npcs);
        let board = &world.boards[map];
        let mut cast =
            Self { acts: vec![false; npcs.len()], moves: vec![false; npcs.len()], ..Self::default() };
        let scripts = world.people[map].iter().map(|person| person.script);
        for block in scripts.chain(world.triggers[map].iter().map(|trigger| trigger.actions)) {
            world.each_action(block, &mut |id, op| {
                if let Some(index) = Action::who(world.action(id).source).filter(|&who| who < npcs.len()) {
                    cast.acts[index] = true;
                    cast.moves[index] |= walker(op).is_some() && npcs[index].can_walk();
                }
            });
        }
        for (index, npc) in npcs.iter().enumerate().filter(|(_, npc)| npc.blocks()) {
            // Someone who sees only the next tile has no walking to do.
            let walks_up = npc.watches() && board.sight(npc.at, npc.dir).count() > 1;
            cast.moves[index] |= walks_up || npc.roams() || npc.is_boulder();
            let is_staged = npc.story.after.is_some() || npc.story.until.is_some();
            if cast.moves[index] || npc.can_be_cleared() || is_staged {
                cast.passing.insert(npc.at);
            } else {
                cast.fixed.insert(npc.at);
                cast.fixed_by_tile.insert(npc.at, index);
            }
        }
        cast.ranges = npcs.iter().map(|npc| board.range(npc, &cast.fixed)).collect();
        for (npc, range) in npcs.iter().zip(&cast.ranges) {
            cast.size += 4 + range.talking.len() + range.sight.len();
            for &at in range.tiles.iter().filter(|_| npc.roams()).chain(&range.sight) {
                cast.roamed.insert(at);
            }
        }
        cast
    }
}
