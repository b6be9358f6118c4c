//! Of the ways to store one game, picks the one that Mist compiles to.

use std::collections::{HashMap, HashSet};

use crate::catalog::{FieldMove, Layer, Role};
use crate::city::{City, Door, Map, OUTSIDE, Point};

pub fn normalize(city: &mut City) {
    city.updated = 0;
    city.rules.followers.take_if(|follows| *follows);
    city.rules.partner.take_if(|is_offered| *is_offered);
    city.intro.take_if(|intro| intro.speech.is_empty());
    city.fill_in_defaults();
    city.maps.iter_mut().for_each(normalize_map);
    order_steps(city);
    renumber_steps(city);
    spell_out_arrivals(city);
}

fn normalize_map(map: &mut Map) {
    map[Layer::Solid].replace(|_| 1);
    for obstacle in map.npcs.iter_mut().filter(|npc| npc.role == Role::Obstacle) {
        obstacle.field.get_or_insert(FieldMove::Cut);
    }
}

/// The main story, and then each quest. The Journal lists them apart, so how they were mixed means nothing.
fn order_steps(city: &mut City) {
    let quests = positions(city.quests.iter().map(|quest| &*quest.id));
    city.story.sort_by_key(|step| step.quest.as_deref().and_then(|quest| quests.get(quest)));
}

/// Numbers the steps from 1 and their gates to match, unless a gate would then close for another step.
fn renumber_steps(city: &mut City) {
    let numbers: HashMap<_, _> = city.story.iter().zip(1..).map(|(step, n)| (i64::from(step.n), n)).collect();
    let renumbered = |gate: u32| numbers.get(&gate.into()).copied();
    let gates: HashSet<_> =
        city.maps.iter().flat_map(|map| map[Layer::Gate].runs()).map(|run| run.1).collect();
    let would_be_taken = |&gate: &u32| renumbered(gate).is_none() && gate as usize <= city.story.len();
    if numbers.len() < city.story.len() || gates.iter().any(would_be_taken) {
        return;
    }
    city.story.iter_mut().zip(1..).for_each(|(step, n)| step.n = n);
    for map in &mut city.maps {
        map[Layer::Gate].replace(|gate| renumbered(gate).unwrap_or(gate));
    }
}

/// Gives each door that leaves its arrival to the engine the tile that the engine would find.
pub fn spell_out_arrivals(city: &mut City) {
    let arrivals: Vec<Vec<Point>> = {
        let ids = || reference_ids(city);
        let maps = positions(ids());
        let first_doors: Vec<_> =
            city.maps.iter().map(|map| positions(map.doors.iter().map(|door| &*door.to))).collect();
        let arrival = |door: &Door, home: &str| {
            let to = *maps.get(&*door.to).filter(|_| door.arrival.x < 0)?;
            let (far, back) = (&city.maps[to], first_doors[to].get(home));
            Some(back.map_or(far.spawn, |&back| Door::automatic_arrival(far.doors[back].at, far.size)))
        };
        let of_map = |(map, home): (&Map, &str)| {
            map.doors.iter().map(|door| arrival(door, home).unwrap_or(door.arrival)).collect()
        };
        city.maps.iter().zip(ids()).map(of_map).collect()
    };
    let doors = city.maps.iter_mut().flat_map(|map| &mut map.doors);
    doors.zip(arrivals.concat()).for_each(|(door, arrival)| door.arrival = arrival);
}

/// How doors and warps refer to each map.
pub fn reference_ids(city: &City) -> impl Iterator<Item = &str> {
    city.maps.iter().enumerate().map(|(index, map)| if index == OUTSIDE { "" } else { &map.id })
}

/// Where each id first stands, since the engine takes the first of two.
pub fn positions<'a>(ids: impl Iterator<Item = &'a str>) -> HashMap<String, usize> {
    let mut positions = HashMap::new();
    for (position, id) in ids.enumerate() {
        positions.entry(id.to_owned()).or_insert(position);
    }
    positions
}
