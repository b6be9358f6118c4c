//! The cheapest way from all that a player gets to, through whatever is in the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{blocker_at, lock, terrain_in_the_way, warp_of};
use crate::check::context::Cue;
use crate::city::TileSet;
use crate::engine::{MapId, Op, Spot};
use crate::prove::explain::Horizon;

pub const PRICE_OF_A_STEP: usize = 1;
const PRICE_OF_A_LOCK: usize = 300;
const PRICE_OF_A_WALL: usize = 3000;

/// How the cheapest way came to a tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    From(Spot),
    /// By the warp of one of the game's cutscenes.
    Warp(Spot, Cue),
}

/// From the first tile that is out of reach.
pub fn way(horizon: &Horizon, goal_map: MapId, goal: &TileSet) -> Option<Vec<(Link, Spot)>> {
    let context = horizon.context;
    let jumps = jumps(horizon);
    let is_reached = |spot: Spot| horizon.reached.tiles[spot.map].contains(spot.at);
    let mut waiting = BinaryHeap::new();
    let go_on = |waiting: &mut BinaryHeap<_>, paid: usize, from: Spot| {
        let board = &context.world.boards[from.map];
        let steps = from
            .at
            .neighbours()
            .filter(|&at| board.all.contains(at))
            .map(|at| (Link::From(from), Spot { at, ..from }));
        for (link, to) in
            steps.chain(jumps.get(&from).into_iter().flatten().copied()).filter(|&(_, to)| !is_reached(to))
        {
            waiting.push(Reverse((paid + price(horizon, link, to), to, link)));
        }
    };
    for (map, tiles) in MapId::enumerate(&horizon.reached.tiles) {
        let rim = context.world.boards[map].all.without(tiles).neighbours().and(tiles);
        rim.points().for_each(|at| go_on(&mut waiting, 0, Spot { map, at }));
    }
    jumps.keys().filter(|&&from| is_reached(from)).for_each(|&from| go_on(&mut waiting, 0, from));

    let mut came_by = FxHashMap::default();
    let mut end = loop {
        let Reverse((paid, spot, link)) = waiting.pop()?;
        let Entry::Vacant(unseen) = came_by.entry(spot) else { continue };
        unseen.insert(link);
        if spot.map == goal_map && goal.contains(spot.at) {
            break spot;
        }
        go_on(&mut waiting, paid, spot);
    };
    let mut way = Vec::new();
    while let Some(&link @ (Link::From(before) | Link::Warp(before, _))) = came_by.get(&end) {
        way.push((link, end));
        end = before;
    }
    way.reverse();
    Some(way)
}

pub fn price(horizon: &Horizon, link: Link, to: Spot) -> usize {
    let Link::From(from) = link else { return PRICE_OF_A_LOCK };
    if terrain_in_the_way(horizon, from, to).is_some() {
        PRICE_OF_A_WALL
    } else if horizon.context.cast(to.map).fixed.contains(to.at) {
        PRICE_OF_A_WALL / 2
    } else if lock(horizon, from, to).is_some() || blocker_at(horizon, to).is_some() {
        PRICE_OF_A_LOCK
    } else {
        PRICE_OF_A_STEP
    }
}

/// For each tile, where a door, an edge or a warp leads from it.
fn jumps(horizon: &Horizon) -> FxHashMap<Spot, Vec<(Link, Spot)>> {
    let context = horizon.context;
    let mut jumps: FxHashMap<Spot, Vec<(Link, Spot)>> = FxHashMap::default();
    for (map, content) in MapId::enumerate(&context.city.maps) {
        let doors =
            content.doors.iter().filter_map(|door| Some((door.at, context.world.arrival(map, door)?)));
        for (at, to) in doors.chain(context.world.facing_tiles(map).map(|(at, _, to)| (at, to))) {
            jumps.entry(Spot { map, at }).or_default().push((Link::From(Spot { map, at }), to));
        }
    }
    for cue in context.cues() {
        let Some(source) = warp_of(horizon, cue) else { continue };
        context.world.each_action(cue.actions(&context.world), &mut |_, op| {
            let Op::Warp(Some(to)) = *op else { return };
            for from in source.tiles.points().take(16).map(|at| Spot { map: cue.map(), at }) {
                jumps.entry(from).or_default().push((Link::Warp(from, cue), to));
            }
        });
    }
    jumps
}
