//! Doors whose way back comes out somewhere else.

use std::collections::HashMap;

use crate::check::Finding;
use crate::check::context::{Context, door_site};
use crate::city::{Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::{MapId, Spot};

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let (world, maps) = (&context.world, &context.city.maps);
    // For each tile, the first door on it that leads anywhere, and where to.
    let mut ways: HashMap<Spot, (usize, Spot)> = HashMap::new();
    // For each map and each tile that it has doors to, those doors.
    let mut entrances: HashMap<(MapId, Spot), TileSet> = HashMap::new();
    for (map, content) in MapId::enumerate(maps) {
        for (index, door) in content.doors.iter().enumerate() {
            if let Some(to) = world.arrival(map, door).filter(|to| to.map != map) {
                ways.entry(Spot { map, at: door.at }).or_insert((index, to));
                entrances.entry((map, to)).or_default().insert(door.at);
            }
        }
    }
    for (map, content) in MapId::enumerate(maps) {
        for (index, door) in content.doors.iter().enumerate() {
            let Some(&(_, inside)) = ways.get(&Spot { map, at: door.at }).filter(|way| way.0 == index) else {
                continue;
            };
            let backs =
                inside.at.neighbours().filter_map(|at| Some((at, *ways.get(&Spot { at, ..inside })?)));
            let backs: Vec<_> = backs.filter(|(_, (_, out))| out.map == map).collect();
            let twins = &entrances[&(map, inside)];
            // The tiles of a wide door are one way in.
            let mut own = TileSet::from(Rect::tile(door.at));
            own.flood(twins);
            let is_beside = |doors: &TileSet, out: Spot| doors.meets(Rect::tile(out.at).grown(1));
            let Some(&(at, (back, out))) = backs.iter().find(|(_, (_, out))| is_beside(twins, *out)) else {
                continue;
            };
            if own.first() != Some(door.at) || backs.iter().any(|(_, (_, out))| is_beside(&own, *out)) {
                continue;
            }
            let message = format!(
                "a player who enters {} at {} and turns back comes out at {}, by another door",
                context.map_name(inside.map),
                door.at,
                out.at
            );
            let finding = Finding::new(Code::WrongWayBack, door_site(map, index, door.at), message)
                .also(door_site(inside.map, back, at), "this is the door back");
            found.push(finding.help("give each way in a room of its own, or a door back of its own; in Mist they pair up in order"));
        }
    }
}
