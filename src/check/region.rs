//! How the maps hang together.

use std::collections::{BTreeMap, HashSet};

use pathfinding::prelude::bfs_reach;

use super::context::{Context, door_site};
use super::{Finding, Site};
use crate::catalog::{Dir, Layer, Term, limits};
use crate::city::{Action, Point, Rect};
use crate::diagnostic::Code;
use crate::engine::{MapId, Spot};

pub fn overlaps(context: &Context, found: &mut Vec<Finding>) {
    let placed: Vec<_> = MapId::range(context.city.maps.len().min(limits::MAPS_HANDLED))
        .filter_map(|map| Some((map, context.world.region(map)?)))
        .collect();
    for (position, &(map, rect)) in placed.iter().enumerate() {
        let Some(&(other, under)) =
            placed[..position].iter().find(|(_, under)| rect.overlap(*under).is_some())
        else {
            continue;
        };
        let (tiles, dir) =
            Dir::ALL.iter().map(|&dir| (rect.clearance(under, dir), dir)).min().unwrap_or_default();
        let message = format!(
            "{} lies on top of {}, so the edges of both lead astray",
            context.map_name(map),
            context.map_name(other)
        );
        let finding = Finding::new(Code::MapsOverlap, Site::map(map).key("region"), message)
            .also(Site::map(other), format!("this lies at {under}"));
        found.push(finding.help(format!("a `region` of {} would clear it", rect.origin.towards(dir, tiles))));
    }
}

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let mut ways = ways_between(context);
    for map in MapId::range(context.city.maps.len()) {
        for (other, finding) in blocked_openings(context, map) {
            // It stands in for the way that it should have been, and is not reported from the other side.
            let (is_new_there, is_new_back) = (ways.insert((map, other)), ways.insert((other, map)));
            if is_new_there || is_new_back || map < other {
                found.push(finding);
            }
        }
    }
    let mut joined: HashSet<_> = joined_to(context.world.start().map, &ways).collect();
    for map in MapId::range(context.city.maps.len()) {
        if !joined.contains(&map) {
            found.push(unreachable(context, map, &ways));
            joined.extend(joined_to(map, &ways));
        } else if map != MapId::OUTSIDE
            && context.world.door_between(map, map).is_none()
            && !ways.iter().any(|&(from, _)| from == map)
            && ways.iter().any(|&(_, to)| to == map)
        {
            let finding = Finding::new(
                Code::NoWayOut,
                Site::map(map),
                format!("{} has no way out, so a player who enters is stuck", context.map_name(map)),
            );
            found.push(finding.help("add `door at X,Y to MAP`, or a cutscene with a `warp`"));
        }
    }
    doors_with_no_partner(context, &ways, found);
}

/// The pairs of maps that a door, a warp or an open edge leads between, reachable or not.
fn ways_between(context: &Context) -> HashSet<(MapId, MapId)> {
    let world = &context.world;
    let mut ways = HashSet::new();
    for (from, map) in MapId::enumerate(&context.city.maps) {
        ways.extend(map.doors.iter().filter_map(|door| Some((from, world.map(&door.to)?))));
        ways.extend(world.crossings[from].iter().map(|crossing| (from, crossing.to.map)));
    }
    for scene in &context.scenes {
        scene.each_action(|action, _| {
            if let Action::Warp { to, .. } = action {
                ways.extend(world.map(to).map(|to| (scene.map, to)));
            }
        });
    }
    ways.retain(|(from, to)| from != to);
    ways
}

/// A map and all that its ways lead on to.
fn joined_to(map: MapId, ways: &HashSet<(MapId, MapId)>) -> impl Iterator<Item = MapId> {
    bfs_reach(map, move |&map| ways.iter().filter(move |way| way.0 == map).map(|way| way.1))
}

fn unreachable(context: &Context, map: MapId, ways: &HashSet<(MapId, MapId)>) -> Finding {
    let name = &context.labels.maps[map];
    let help = match context.world.region(map) {
        None => format!("add a door to it, such as `house at X,Y to {name}`"),
        Some(_) if context.world.facing_tiles(map).next().is_some() => {
            "it touches another map, but no edge tile is open on both sides; an `exit` opens both".into()
        }
        Some(_) => format!("it touches no other map; join it with `exit DIR to {name}` or a door"),
    };
    let start = if ways.iter().any(|&(_, to)| to == map) { " from where the game starts" } else { "" };
    Finding::new(
        Code::UnreachableMap,
        Site::map(map),
        format!("nothing leads to {}{start}", context.map_name(map)),
    )
    .help(help)
}

/// The exits of a map that cannot be crossed, each with the map beyond it. Without a source, an exit is a
/// gap in an edge that is otherwise closed.
fn blocked_openings(context: &Context, map: MapId) -> Vec<(MapId, Finding)> {
    let world = &context.world;
    let facing: BTreeMap<(Dir, Point), Spot> =
        world.facing_tiles(map).map(|(at, dir, beyond)| ((dir, at), beyond)).collect();
    let is_open = |at| world.is_open_edge(Spot { map, at });
    let declared = context.labels.exits.as_ref().map(|exits| {
        exits[map].iter().enumerate().map(|(index, &(side, rect))| (Some(index), side, rect)).collect()
    });
    let openings: Vec<(Option<usize>, Dir, Rect)> = declared.unwrap_or_else(|| gaps(context, map, &facing));
    let blocked = openings.into_iter().filter_map(|(exit, side, rect)| {
        let pairs: Vec<_> = rect.points().filter_map(|at| Some((at, *facing.get(&(side, at))?))).collect();
        let &(at, beyond) = pairs.iter().find(|&&(at, _)| is_open(at)).or(pairs.first())?;
        if pairs.iter().any(|&(at, beyond)| is_open(at) && world.is_open_edge(beyond)) {
            return None;
        }
        let culprit = if is_open(at) { beyond } else { Spot { map, at } };
        let (layer, cause) = match context.city.maps[culprit.map][Layer::Solid].get(culprit.at) {
            0 => (Layer::Above, "under a tree top or a roof, which stops a crossing"),
            _ => (Layer::Solid, "solid"),
        };
        let [here, there] = [map, beyond.map].map(|map| context.map_name(map));
        let message = format!(
            "the opening between {here} and {there} cannot be crossed: {} in {} is {cause}",
            culprit.at,
            context.map_name(culprit.map)
        );
        let opening =
            exit.map_or_else(|| Site::painted(map, at, Layer::Solid), |exit| Site::exit(map, exit).at(at));
        let finding = Finding::new(Code::BlockedExit, Site::painted(culprit.map, culprit.at, layer), message)
            .also(opening, "the opening is here");
        Some((beyond.map, finding.help("keep the edge tiles on both sides clear")))
    });
    blocked.collect()
}

/// The open stretches that a player gets to, and that take up at most half of an edge which faces a map.
fn gaps(
    context: &Context,
    map: MapId,
    facing: &BTreeMap<(Dir, Point), Spot>,
) -> Vec<(Option<usize>, Dir, Rect)> {
    let bounds = context.city.maps[map].bounds();
    let mut gaps = Vec::new();
    for &side in Dir::ALL.iter().filter(|&&side| facing.keys().any(|&(dir, _)| dir == side)) {
        let edge: Vec<_> = bounds
            .side(side, 1)
            .points()
            .map(|at| (at, context.world.is_open_edge(Spot { map, at })))
            .collect();
        let runs = edge.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 && run.len() * 2 <= edge.len());
        let walked = runs
            .map(|run| Rect::between(run[0].0, run[run.len() - 1].0))
            .filter(|&gap| context.wide_open().spreads[map].stood.meets(gap));
        gaps.extend(walked.map(|gap| (None, side, gap)));
    }
    gaps
}

/// An automatic arrival needs a door back. Mist always writes one, or the tile to arrive on.
fn doors_with_no_partner(context: &Context, ways: &HashSet<(MapId, MapId)>, found: &mut Vec<Finding>) {
    let world = &context.world;
    for (from, map) in MapId::enumerate(&context.city.maps) {
        for (index, door) in map.doors.iter().enumerate().filter(|(_, door)| door.arrival.x < 0) {
            let has_way_out = |&to: &MapId| ways.iter().any(|&(from, _)| from == to);
            if let Some(to) =
                world.map(&door.to).filter(|&to| world.door_between(to, from).is_none()).filter(has_way_out)
            {
                let message = format!(
                    "{} has no door back, so this one drops the player on its spawn",
                    context.map_name(to)
                );
                found.push(
                    Finding::new(Code::OneWayDoor, door_site(from, index, door.at), message)
                        .help("add a door back, or set `tx` and `ty` if it is meant to go one way"),
                );
            }
        }
    }
}
