//! Finds the rooms that `staffed` may stand for. Lowering a draft shows whether they are the very same.

use super::literals;
use super::names::Names;
use super::paint::Coat;
use super::survey::Survey;
use crate::catalog::{Catalog, Role};
use crate::city::City;

/// The compiler lists such rooms last, in the order of their buildings.
pub struct Staffed {
    /// This map and all after it are left to `staffed`.
    pub first_room: usize,
}

impl Staffed {
    /// The first `written_maps` are written out in any case.
    pub fn find(city: &City, names: &Names, surveys: &[Survey], written_maps: usize) -> Self {
        let rooms: Vec<_> = surveys.iter().flat_map(|survey| candidates(city, names, survey)).collect();
        let in_order = rooms.iter().rev().zip((written_maps.max(1)..city.maps.len()).rev());
        Self { first_room: city.maps.len() - in_order.take_while(|&(&room, last)| room == last).count() }
    }

    /// What a building of `map` has in place of `to`, if its room is one of these.
    pub fn option(&self, map: usize, room: usize, city: &City, names: &Names) -> Option<String> {
        let staff = city.maps[room].npcs.first().filter(|_| room >= self.first_room)?;
        let (name, ending) = (&names.maps[room], if staff.role == Role::Healer { "center" } else { "mart" });
        let mut option = String::from("staffed");
        option.extend((*name != format!("{}_{ending}", names.maps[map])).then(|| format!(" as {name}")));
        let stock = literals::words(Catalog::Item, &staff.shop).filter(|_| staff.role == Role::Shop);
        option.extend(stock.map(|stock| format!(" sells {stock}")));
        Some(option)
    }
}

/// The rooms behind a map's Centers and Marts that have the right staff, no other door, and their name as id.
fn candidates<'a>(city: &'a City, names: &'a Names, survey: &'a Survey) -> impl Iterator<Item = usize> {
    survey.plan.coats.iter().filter_map(|coat| {
        let &Coat::Door(position, Some(site)) = coat else { return None };
        let door = &survey.doors[position];
        let room = &city.maps[door.to];
        let is_staff = match &room.npcs[..] {
            [only] => {
                matches!((site.word, only.role), ("pokemon_center", Role::Healer) | ("poke_mart", Role::Shop))
            }
            _ => false,
        };
        let ways_in =
            || city.maps.iter().flat_map(|map| &map.doors).filter(|door| door.to == room.id).count();
        let is_plain = room.id == names.maps[door.to] && room.doors.len() == 1 && door.arrive.is_none();
        (is_staff && is_plain && !survey.given.is_room && !room.outdoor && ways_in() == 1).then_some(door.to)
    })
}
