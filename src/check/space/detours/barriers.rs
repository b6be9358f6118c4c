//! Gates and obstacles that keep the player from nothing.

use std::collections::BTreeMap;

use super::{moves, route, shut_ground, walked_round};
use crate::catalog::{Dir, Layer, Role};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::city::{Npc, Point, Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::{Ground, MapId, Spot, Spread, StepId};

/// The world with every gate closed and every obstacle and guard in place. A way round that needs none
/// of them moved is no way that the author can have meant to open later.
struct ShutWorld<'s, 'c> {
    context: &'s Context<'c>,
    grounds: Vec<Ground<'s>>,
}

/// The tiles reached on each map.
type Reach = BTreeMap<MapId, Spread>;

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let shut = ShutWorld {
        context,
        grounds: MapId::range(context.city.maps.len()).map(|map| shut_ground(context, map)).collect(),
    };
    let from_start = shut.reach(context.world.start()).unwrap_or_default();
    for map in MapId::range(context.city.maps.len()).filter(|&map| context.wide_open().reaches(map)) {
        for (&step, tiles) in &context.world.boards[map].gates {
            found.extend(tiles.patches().filter_map(|gate| shut.gate(map, step, &gate, &from_start)));
        }
        found.extend(
            obstacles(context, map).patches().filter_map(|wall| shut.obstacle(map, &wall, &from_start)),
        );
    }
}

/// Several boulders, or anything beside ice, are the pieces of a puzzle and not a wall.
fn obstacles(context: &Context, map: MapId) -> TileSet {
    let (npcs, board) = (&context.city.maps[map].npcs, &context.world.boards[map]);
    let has_puzzle = npcs.iter().filter(|npc| npc.is_boulder()).count() > 1 || !board.ice.is_empty();
    let walls = npcs.iter().filter(|npc| npc.role == Role::Obstacle && !(has_puzzle && npc.is_boulder()));
    walls
        .map(|npc| Rect::tile(npc.at))
        .collect::<TileSet>()
        .without(&board.ice.or(&board.ice.neighbours()))
        .without(&board.solid)
}

fn includes(reach: &Reach, spot: Spot) -> bool {
    reach
        .get(&spot.map)
        .is_some_and(|spread| spread.stood.contains(spot.at) || spread.stepped.contains(spot.at))
}

impl ShutWorld<'_, '_> {
    /// Where stepping on a tile, or off the edge from it, leads on another map.
    fn beyond(&self, map: MapId, stood: &TileSet, stepped: &TileSet) -> Vec<Spot> {
        let world = &self.context.world;
        let doors = self.context.city.maps[map].doors.iter().filter(|door| stepped.contains(door.at));
        let crossings = world.crossings[map]
            .iter()
            .filter(|crossing| stood.contains(crossing.from))
            .map(|crossing| crossing.to);
        doors
            .filter_map(|door| world.arrival(map, door))
            .chain(crossings.filter(|to| !self.grounds[to.map].closed.contains(to.at)))
            .collect()
    }

    fn reach(&self, from: Spot) -> Option<Reach> {
        let mut reach = Reach::new();
        let mut waiting = vec![from];
        while let Some(Spot { map, at }) = waiting.pop() {
            let spread = reach.entry(map).or_default();
            if spread.stood.insert(at) {
                let content = &self.context.city.maps[map];
                self.context.afford(
                    content.size.height as usize * 16
                        + content.doors.len()
                        + self.context.world.crossings[map].len(),
                )?;
                self.grounds[map].spread(spread);
                waiting.extend(self.beyond(map, &spread.stood, &spread.stepped));
            }
        }
        Some(reach)
    }

    /// The way round a barrier, if the barrier keeps the player from nothing at all.
    fn way_round(&self, map: MapId, barrier: &TileSet, from_start: &Reach) -> Option<Vec<Spot>> {
        let (ground, content) = (&self.grounds[map], &self.context.city.maps[map]);
        self.context
            .afford(content.npcs.len() + content.triggers.len() + content.size.height as usize * 16)?;
        let board = ground.board;
        let around = barrier.neighbours().without(barrier).and(&board.passable());
        let is_guarded = |npc: &Npc| {
            npc.role != Role::Obstacle && barrier.contains(npc.at)
                || around.contains(npc.at) && npc.blocks() && !npc.roams()
        };
        let holds_something = content.npcs.iter().any(is_guarded)
            || content.triggers.iter().any(|trigger| barrier.meets(trigger.area));
        let shut = ground.closed.or(&ground.occupied).or(&board.surf);
        let open = around.without(&shut).without(&board.ledges);
        // What stands behind it, or is reached only across it, is a side that a flood would not show.
        let is_side = |at: Point| {
            !at.neighbours().any(|near| {
                open.contains(near)
                    || !barrier.contains(near) && board.bears_people(near) && !shut.contains(near)
            })
        };
        if holds_something && (around.and(&shut).points().any(is_side) || around.and(&shut).is_empty()) {
            return None;
        }
        let mut sides: Vec<Spot> = open.points().map(|at| Spot { map, at }).collect();
        let inside = sides.len();
        sides.extend(self.beyond(map, barrier, barrier));
        let is_all_in = |reach: &Reach| sides.iter().all(|&side| includes(reach, side));
        let (&near, &far) = (sides.first()?, self.far_side(&sides, inside, barrier)?);
        let is_mutual = || Some(is_all_in(&self.reach(near)?) && includes(&self.reach(far)?, near));
        if !is_all_in(from_start) && !is_mutual()? {
            return None;
        }
        // A gate, an obstacle, water or a ledge right behind it is a way on, if there is no other way up to that.
        let later = shut.or(&board.ledges).and(&board.passable()).without(barrier);
        if !around.and(&later).is_empty() {
            let reach = self.reach(near)?;
            let approached = reach.get(&map)?.stood.without(barrier).neighbours();
            let mut served = approached.and(&later);
            served.flood(&later);
            if !around.and(&later).without(&served).is_empty() {
                return None;
            }
        }
        let near = sides[..inside]
            .iter()
            .copied()
            .filter(|&side| side != far)
            .min_by_key(|side| side.at.x.abs_diff(far.at.x).min(side.at.y.abs_diff(far.at.y)))
            .unwrap_or(near);
        self.route(near, far).or_else(|| self.route(far, near)).filter(|route| route.len() > 1)
    }

    /// A tile that the barrier lies squarely in front of: on the next map, or straight across it.
    fn far_side<'t>(&self, sides: &'t [Spot], inside: usize, barrier: &TileSet) -> Option<&'t Spot> {
        let across = |side: &&Spot| {
            [Dir::Up, Dir::Left].into_iter().any(|dir| {
                let beyond = (1..).map(|tiles| side.at.towards(dir, tiles)).find(|&at| !barrier.contains(at));
                barrier.contains(side.at.step(dir)) && sides.iter().any(|other| Some(other.at) == beyond)
            })
        };
        let all: Vec<_> = sides[..inside].iter().filter(across).collect();
        sides.get(inside).filter(|_| inside > 0).or(all.get(all.len() / 2).copied())
    }

    fn route(&self, from: Spot, to: Spot) -> Option<Vec<Spot>> {
        route(self.context, from, to, |Spot { map, at }| {
            let ground = &self.grounds[map];
            let mut next: Vec<_> = moves(ground, at).map(|at| Spot { map, at }).collect();
            let on_edge = !self.context.city.maps[map].bounds().grown(-1).contains(at);
            if on_edge || ground.board.doors.contains(at) {
                let here = TileSet::from(Rect::tile(at));
                next.retain(|_| !ground.board.doors.contains(at));
                next.extend(self.beyond(map, &here, &here));
            }
            next
        })
    }

    fn gate(&self, map: MapId, step: StepId, gate: &TileSet, from_start: &Reach) -> Option<Finding> {
        let (context, first) = (self.context, gate.first()?);
        let route = self.way_round(map, gate, from_start)?;
        let site = Site::painted(map, first, Layer::Gate);
        let guarded: Vec<_> = context.world.crossings[map]
            .iter()
            .filter(|crossing| gate.contains(crossing.from))
            .map(|crossing| crossing.to.map)
            .collect();
        let beside = route
            .windows(2)
            .find(|pair| pair[0].map == map && guarded.contains(&pair[1].map))
            .map(|pair| pair[0].at);
        Some(match beside.filter(|&at| context.labels.exit_at(map.0, at).is_none()) {
            Some(at) => {
                let message = format!(
                    "the edge can be crossed at {at}, beside the gate of {}",
                    context.step_name(step)
                );
                Finding::new(Code::CrossingBesideGate, site.at(at), message)
                    .help("maps join wherever they touch; close the rest of the edge with a `border`")
                    .marking(&route)
            }
            None => walked_round(context, &format!("the gate of {}", context.step_name(step)), site, &route),
        })
    }

    fn obstacle(&self, map: MapId, wall: &TileSet, from_start: &Reach) -> Option<Finding> {
        let route = self.way_round(map, wall, from_start)?;
        let index = self.context.city.maps[map]
            .npcs
            .iter()
            .position(|npc| npc.role == Role::Obstacle && wall.contains(npc.at))?;
        let who = self.context.who(map, index)?;
        Some(walked_round(
            self.context,
            &format!("{} at {}", self.context.name(who), who.npc.at),
            who.site(),
            &route,
        ))
    }
}
