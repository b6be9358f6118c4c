//! Where spawns, doors and warps put the player. The engine never checks that the tile is free.

use std::collections::HashSet;

use super::{Hindrance, is_free, nearest_free};
use crate::catalog::Layer;
use crate::check::context::{Context, door_site};
use crate::check::{Finding, Site};
use crate::city::{Action, Point};
use crate::diagnostic::Code;
use crate::engine::{MapId, Spot};

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    // A spawn is often where a door arrives, and a warp where the spawn is. One blocked tile is one mistake.
    let mut reported = HashSet::new();
    doors(context, &mut reported, found);
    found.extend(MapId::range(context.city.maps.len()).filter_map(|map| spawn(context, map, &mut reported)));
    for scene in &context.scenes {
        scene.each_action(|action, site| {
            let Action::Warp { to, x, y } = action else { return };
            let Some(spot) = context.world.map(to).map(|map| Spot { map, at: Point::new(*x, *y) }) else {
                return;
            };
            if let Some(hindrance) =
                Hindrance::of_player(context, spot.map, spot.at).filter(|_| reported.insert(spot))
            {
                found.push(arrival(context, "warp", site().key("x"), spot, hindrance));
            }
        });
    }
}

fn arrival(context: &Context, what: &str, site: Site, spot: Spot, hindrance: Hindrance) -> Finding {
    let message = format!(
        "this {what} arrives at {} in {}, which is {}",
        spot.at,
        context.map_name(spot.map),
        hindrance.cause
    );
    let finding = Finding::new(Code::BlockedArrival, site, message).help(nearest_free(
        context,
        spot.map,
        spot.at,
        "choose a walkable tile",
    ));
    hindrance.explain(finding).showing(spot)
}

fn doors(context: &Context, reported: &mut HashSet<Spot>, found: &mut Vec<Finding>) {
    let (maps, world) = (&context.city.maps, &context.world);
    for (from, map) in MapId::enumerate(maps) {
        for (index, door) in map.doors.iter().enumerate() {
            let site = door_site(from, index, door.at);
            if let Some(hindrance) = Hindrance::of_tile(context, from, door.at) {
                let finding = Finding::new(
                    Code::BlockedDoor,
                    site.clone(),
                    format!("this door at {} is {}, so nobody can step on it", door.at, hindrance.cause),
                );
                found.push(finding.help("a door is a tile of the map with `solid` 0"));
            }
            let Some(spot) = world.arrival(from, door) else { continue };
            let Some(hindrance) =
                Hindrance::of_player(context, spot.map, spot.at).filter(|_| reported.insert(spot))
            else {
                continue;
            };
            let is_in_front = |at: Point| at.neighbours().any(|front| front == spot.at);
            let back = maps[spot.map]
                .doors
                .iter()
                .position(|back| is_in_front(back.at) && world.map(&back.to) == Some(from));
            found.push(match (back, &hindrance.culprit) {
                (Some(back), Some(culprit)) => {
                    let at = maps[spot.map].doors[back].at;
                    let message = format!(
                        "the front of the door at {at} is blocked: {} is {}",
                        spot.at, hindrance.cause
                    );
                    let finding = Finding::new(Code::BlockedDoor, culprit.clone(), message)
                        .also(door_site(spot.map, back, at), "the door is here");
                    finding.help("players step in from that tile and come out onto it, so keep it clear, or turn a `door` with `facing DIR`")
                }
                _ => arrival(context, "door", site.key("tx"), spot, hindrance),
            });
        }
    }
}

fn spawn(context: &Context, map: MapId, reported: &mut HashSet<Spot>) -> Option<Finding> {
    let (content, world) = (&context.city.maps[map], &context.world);
    let (spot, is_start) = (Spot { map, at: content.spawn }, world.start().map == map);
    let site = Site::map(map).key("spawn").at(spot.at);
    let outcome = if is_start { "the game begins" } else { "a player who loses a battle wakes" };
    let cure = || {
        let tile = match way_in(context, map).filter(|_| !is_start) {
            Some(at) => format!("players come in at {at}"),
            None => nearest_free(context, map, spot.at, "any walkable tile will do"),
        };
        format!("give the map another `spawn X,Y`: {tile}")
    };

    let in_wall = Hindrance::of_tile(context, map, spot.at).or_else(|| {
        world.boards[map].solid.contains(spot.at).then(|| Hindrance::solid(context, map, spot.at))
    });
    // A spawn on an edge that cannot be crossed is part of that mistake.
    let is_on_exit = context.labels.exit_at(map.0, spot.at).is_some();
    if is_on_exit
        && !is_start
        && map != MapId::OUTSIDE
        && !world.crossings[map].iter().any(|crossing| {
            context.labels.exit_at(map.0, crossing.from) == context.labels.exit_at(map.0, spot.at)
        })
    {
        return None;
    }
    let code = if in_wall.is_some() && (is_start || map == MapId::OUTSIDE) {
        Code::BlockedStart
    } else {
        Code::BlockedSpawn
    };
    if let Some(hindrance) = in_wall.or_else(|| Hindrance::of_player(context, map, spot.at)) {
        let finding =
            Finding::new(code, site, format!("{outcome} at {}, which is {}", spot.at, hindrance.cause))
                .help(cure());
        return (reported.insert(spot) || code == Code::BlockedStart).then(|| hindrance.explain(finding));
    }
    let step = world.gate(content[Layer::Gate].get(spot.at))?;
    // Where the map is only entered through that gate, it is open by the time that anyone is sent there.
    let is_early = is_start || context.without_step(step).is_some_and(|before| before.reaches(map));
    is_early.then(|| {
        let message =
            format!("{outcome} on the gate of {}, which can be left on either side", context.step_name(step));
        Finding::new(Code::SpawnOnGate, site, message)
            .also(Site::painted(map, spot.at, Layer::Gate), "the gate is here")
            .help("set `spawn X,Y` on the near side of the gate")
    })
}

/// Where a door or an edge from the earliest other map arrives on free land. The free tile that is nearest
/// to a spawn may be an island, or lie behind a boss.
fn way_in(context: &Context, map: MapId) -> Option<Point> {
    let world = &context.world;
    let others = MapId::enumerate(&context.city.maps).filter(|&(from, _)| from != map);
    let arrivals = others.flat_map(|(from, other)| {
        let by_door = other.doors.iter().filter_map(move |door| world.arrival(from, door));
        by_door.chain(world.crossings[from].iter().map(|crossing| crossing.to))
    });
    arrivals.filter(|spot| spot.map == map).map(|spot| spot.at).find(|&at| is_free(context, map, at))
}
