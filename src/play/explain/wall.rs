//! What stands between all that a player can get to and somewhere that they cannot.
//!
//! The cheapest way there is found as if anything could be walked through at a price. What the author meant
//! to open, such as a gate, is cheap, and a wall is dear.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::need::Source;
use super::{Cause, Horizon, Mend, Need};
use crate::catalog::{Behavior, Dir, Layer, Term};
use crate::check::subject::{Owner, Scene, Who, door_site};
use crate::check::{Site, solid_thing};
use crate::city::{Action, Actor, Point, TileSet};
use crate::play::ledger::{Asset, Want};
use crate::rules::Spot;

const PRICE_OF_A_LOCK: usize = 300;
const PRICE_OF_A_WALL: usize = 3000;

pub enum Wall<'c> {
    /// It opens to a key that the player never has.
    Locked { name: String, site: Site, key: Need<'c>, spot: Spot },
    /// Nothing would open it.
    Closed(Cause<'c>),
    /// The way leads through a warp that never plays.
    Warp(Source<'c>),
}

/// How the cheapest way came to a tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    From(Spot),
    /// By the warp of one of the game's cutscenes.
    Warp(Spot, usize),
}

/// `None` if no way leads to the map at all.
pub fn first<'c>(horizon: &Horizon<'_, 'c>, map: usize, tiles: &TileSet) -> Option<Wall<'c>> {
    let way = cheapest_way(horizon, map, tiles)?;
    let world = &horizon.subject().world;
    let mut spots = Vec::new();
    for &(link, spot) in &way {
        if let (Link::Warp(_, scene), true) = (link, spots.is_empty()) {
            return warp_of(horizon, &horizon.subject().scenes[scene]).map(Wall::Warp);
        }
        // Nobody comes to rest on a door or on a ledge that they jump.
        let is_passed =
            world.boards[spot.map].doors.contains(spot.at) || world.boards[spot.map].ledges.contains(spot.at);
        if !spots.is_empty() || !is_passed || price(horizon, link, spot) > 1 {
            spots.push((link, spot));
        }
    }
    let (Link::From(before) | Link::Warp(before, _), spot) = *spots.first()?;
    let rest: Vec<_> = spots.iter().map(|&(_, spot)| spot).collect();
    Some(lock(horizon, before, spot).unwrap_or_else(|| Wall::Closed(closed(horizon, before, &rest))))
}

fn warp_of<'c>(horizon: &Horizon<'_, 'c>, scene: &Scene<'c>) -> Option<Source<'c>> {
    horizon.scene(scene, &|action| matches!(action, Action::Warp { .. }))
}

/// From the first tile that is out of reach.
fn cheapest_way(horizon: &Horizon, goal_map: usize, goal: &TileSet) -> Option<Vec<(Link, Spot)>> {
    let subject = horizon.subject();
    let mut jumps: FxHashMap<Spot, Vec<(Link, Spot)>> = FxHashMap::default();
    for (map, content) in subject.city.maps.iter().enumerate() {
        let doors =
            content.doors.iter().filter_map(|door| Some((door.at, subject.world.arrival(map, door)?)));
        for (at, to) in doors.chain(subject.world.facing_tiles(map).map(|(at, _, to)| (at, to))) {
            jumps.entry(Spot { map, at }).or_default().push((Link::From(Spot { map, at }), to));
        }
    }
    for (index, scene) in subject.scenes.iter().enumerate() {
        let Some(source) = warp_of(horizon, scene) else { continue };
        Action::each(scene.actions, &mut |action| {
            let Action::Warp { to, x, y } = action else { return };
            let to = subject.world.map(to).map(|map| Spot { map, at: Point::new(*x, *y) });
            for from in source.tiles.points().take(16).map(|at| Spot { map: scene.map, at }) {
                jumps.entry(from).or_default().extend(to.map(|to| (Link::Warp(from, index), to)));
            }
        });
    }
    let is_reached = |spot: Spot| horizon.tiles[spot.map].contains(spot.at);
    let mut waiting = BinaryHeap::new();
    let go_on = |waiting: &mut BinaryHeap<_>, paid: usize, from: Spot| {
        let board = &subject.world.boards[from.map];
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
    for (map, tiles) in horizon.tiles.iter().enumerate() {
        let rim = subject.world.boards[map].all.without(tiles).neighbours().and(tiles);
        rim.points().for_each(|at| go_on(&mut waiting, 0, Spot { map, at }));
    }
    jumps.keys().filter(|&&from| is_reached(from)).for_each(|&from| go_on(&mut waiting, 0, from));

    let mut came_by = FxHashMap::default();
    let mut end = loop {
        let Reverse((paid, spot, link)) = waiting.pop()?;
        let Entry::Vacant(unseen) = came_by.entry(spot) else { continue };
        horizon.game().budget.spend(4).ok()?;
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

fn price(horizon: &Horizon, link: Link, to: Spot) -> usize {
    let Link::From(from) = link else { return PRICE_OF_A_LOCK };
    match () {
        () if terrain_in_the_way(horizon, from, to).is_some() => PRICE_OF_A_WALL,
        () if horizon.subject().cast(to.map).fixed.contains(to.at) => PRICE_OF_A_WALL / 2,
        () if lock(horizon, from, to).is_some() || blocker_at(horizon, to).is_some() => PRICE_OF_A_LOCK,
        () => 1,
    }
}

/// The tile and the grid that forbid a step, whatever the story.
fn terrain_in_the_way(horizon: &Horizon, from: Spot, to: Spot) -> Option<(Spot, Layer)> {
    let world = &horizon.subject().world;
    let (content, board) = (&world.city.maps[to.map], &world.boards[to.map]);
    let dir = Dir::ALL.iter().copied().find(|&dir| from.map == to.map && from.at.step(dir) == to.at);
    match (dir, content.behavior(to.at)) {
        (None, _) if world.boards[from.map].doors.contains(from.at) => None,
        (None, _) => [from, to].into_iter().find(|&end| !world.is_open_edge(end)).map(|end| {
            (end, if world.boards[end.map].solid.contains(end.at) { Layer::Solid } else { Layer::Above })
        }),
        (Some(dir), _) if board.stride(content, from.at, dir).is_some() => None,
        (_, Behavior::Ledge(_)) => Some((to, Layer::Behavior)),
        _ => Some((to, Layer::Solid)),
    }
}

/// Whoever has their place on a tile and does not get out of the way.
fn blocker_at<'c>(horizon: &Horizon<'_, 'c>, Spot { map, at }: Spot) -> Option<Who<'c>> {
    let visitors = horizon.game().stages[map]
        .visitors
        .get(&at)?
        .iter()
        .filter_map(|&index| horizon.subject().who(map, index));
    visitors.into_iter().find(|who| {
        who.npc.at == at
            && who.npc.blocks()
            && !who.npc.roams()
            && (!who.npc.can_be_cleared() || who.npc.hm().is_some() || who.npc.can_battle())
    })
}

/// A trigger on a tile that sends the player away.
fn guard_at<'c>(horizon: &Horizon<'_, 'c>, Spot { map, at }: Spot) -> Option<&'c Scene<'c>> {
    let is_here = |scene: &&Scene| {
        scene.map == map && matches!(scene.owner, Owner::Trigger(_, trigger) if trigger.area.contains(at))
    };
    let sends_away = &mut |action: &Action| {
        matches!(action, Action::Move { who: Actor::Player, .. } | Action::Warp { .. })
    };
    let has_trigger =
        horizon.subject().city.maps[map].triggers.iter().any(|trigger| trigger.area.contains(at));
    has_trigger.then(|| {
        horizon.subject().scenes.iter().filter(is_here).find(|scene| Action::any(scene.actions, sends_away))
    })?
}

fn lock<'c>(horizon: &Horizon<'_, 'c>, from: Spot, spot: Spot) -> Option<Wall<'c>> {
    let (subject, Spot { map, at }) = (horizon.subject(), spot);
    let (world, surf) = (&subject.world, &subject.world.boards[map].surf);
    let locked = |key: Need<'c>, what: &dyn Fn() -> (String, Site)| {
        (!horizon.has(key)).then(what).map(|(name, site)| Wall::Locked {
            name: format!("{name} at {at}"),
            site,
            key,
            spot,
        })
    };
    let gate = world.gate(subject.city.maps[map][Layer::Gate].get(at));
    let by_gate = gate.and_then(|step| {
        locked(Need::Step(step), &|| ("the gate".into(), Site::painted(map, at, Layer::Gate)))
    });
    let by_water = || {
        (from.map == map && surf.contains(at) && !surf.contains(from.at)).then_some(())?;
        locked(Need::Pokemon(Want::Surfer), &|| ("the water".into(), Site::painted(map, at, Layer::Behavior)))
    };
    let by_someone = || {
        let who = blocker_at(horizon, spot)?;
        let hm = who.npc.hm().map(|hm| Need::Amount(Asset::Item(hm), 1));
        let partner = who.npc.can_be_cleared().then_some(Need::Partner);
        let keys = world.step_in(&who.npc.story.until).map(Need::Step).into_iter().chain(hm).chain(partner);
        keys.into_iter().find_map(|key| {
            locked(key, &|| {
                (
                    if who.npc.hm().is_some() {
                        subject.name(who)
                    } else {
                        format!("getting past {}", subject.name(who))
                    },
                    who.site(),
                )
            })
        })
    };
    let by_trigger = || {
        let scene = guard_at(horizon, spot)?;
        let Owner::Trigger(_, trigger) = scene.owner else { return None };
        let mut keys = Vec::from_iter(world.step_in(&trigger.until).map(Need::Step));
        Action::each(scene.actions, &mut |action| {
            if let Action::If { check, .. } = action {
                keys.extend(horizon.need_of(check));
            }
        });
        keys.into_iter().find_map(|key| {
            locked(key, &|| (format!("getting past {}", subject.scene_name(scene)), scene.site()))
        })
    };
    by_gate.or_else(by_water).or_else(by_someone).or_else(by_trigger)
}

/// `way` is the rest of the way, from the first tile that is out of reach.
fn closed<'c>(horizon: &Horizon<'_, 'c>, before: Spot, way: &[Spot]) -> Cause<'c> {
    let (subject, spot @ Spot { map, at }) = (horizon.subject(), way[0]);
    let is_slippery = |spot: &Spot| {
        [&subject.world.boards[spot.map].ice, &subject.world.boards[spot.map].push]
            .iter()
            .any(|tiles| tiles.contains(spot.at))
    };
    let open = |tiles: usize| Mend::Open([before].iter().chain(way.iter().take(tiles)).copied().collect());
    if let Some((culprit, layer)) = terrain_in_the_way(horizon, before, spot) {
        let (what, help) = match layer {
            Layer::Behavior => {
                ("the ledge".into(), "a ledge is jumped one way only, onto free ground; leave a gap in it")
            }
            Layer::Above => (
                "the tree top or roof".into(),
                "an edge cannot be crossed under one; keep the tiles on both sides clear",
            ),
            _ => (
                solid_thing(&subject.city.maps[culprit.map], culprit.at),
                "open a way through, or move what lies beyond",
            ),
        };
        let thickness =
            way.windows(2).take_while(|pair| terrain_in_the_way(horizon, pair[0], pair[1]).is_some()).count();
        let text = format!("{what} at {} in {} is in the way", culprit.at, subject.map_name(culprit.map));
        return Cause::new(Site::painted(culprit.map, culprit.at, layer), text, help, open(thickness + 1));
    }
    if let Some(scene) = guard_at(horizon, spot) {
        let text = format!("{} always turns the player away at {at}", subject.scene_name(scene));
        return Cause::new(scene.site().at(at), text, "end it with `until STEP`", open(1));
    }
    if let Some(door) = subject.city.maps[before.map].doors.iter().position(|door| door.at == before.at) {
        let (text, help) = match before.map == map {
            true => (
                format!(
                    "the only way on in {} is across the door at {}, which leads away",
                    subject.map_name(map),
                    before.at
                ),
                "players come out on the wrong side of it; turn it with `facing DIR`, or open a way past it",
            ),
            false => (
                format!("the door at {} takes nobody there", before.at),
                "a door works on being stepped onto, and only the first on its tile",
            ),
        };
        return Cause::new(door_site(before.map, door, before.at), text, help, open(1));
    }
    let nodes = horizon
        .search
        .graph
        .reached()
        .filter(|&(id, node, _)| horizon.hope.has_reached[id] && node.state.spot.map == map);
    let displaced = nodes
        .flat_map(|(_, node, _)| &node.state.poses)
        .find(|(_, pose)| pose.at == at)
        .and_then(|&(index, _)| subject.who(map, index));
    if let Some(who) = blocker_at(horizon, spot).or(displaced) {
        let (text, help) = match subject.name(who) {
            _ if who.npc.is_boulder() => (
                format!("no way of pushing the boulders clears {at}"),
                "a boulder needs free floor beyond it, and cannot be pulled",
            ),
            name if who.npc.at == at => (
                format!("{name} stands at {at}, in the only way"),
                "move them, or let them leave with `until STEP`",
            ),
            name => (
                format!("{name} walks up to {at} and blocks the only way"),
                "they stay where they stop; widen the passage, or turn them",
            ),
        };
        return Cause::new(who.site().at(at), text, help, Mend::Remove(map, who.index));
    }
    let slippery = way.iter().take_while(|spot| is_slippery(spot)).count();
    let has_push = way[..slippery]
        .iter()
        .chain([&before])
        .any(|spot| subject.world.boards[spot.map].push.contains(spot.at));
    let cure = if has_push {
        "a push tile carries the player on its own way; turn it, or leave plain floor"
    } else {
        "a slide stops only where something is in its way; add a rock"
    };
    let (text, help) = match way.get(slippery) {
        _ if slippery == 0 && !is_slippery(&before) => (
            format!("no player ever gets onto {at}"),
            "look at who can stand there, and at what moves the player",
        ),
        Some(exit) if slippery > 0 => (format!("no slide leads to {}, or stops beside it", exit.at), cure),
        _ => (format!("no slide stops at {}", way[slippery.saturating_sub(1)].at), cure),
    };
    let last = way[slippery.saturating_sub(1)];
    Cause::new(Site::painted(last.map, last.at, Layer::Behavior), text, help, open(slippery + 1))
}
