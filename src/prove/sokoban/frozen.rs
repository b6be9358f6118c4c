//! Boulders that can never be pushed.

use crate::catalog::{Dir, Term};
use crate::city::{Point, Rect, TileSet};
use crate::engine::{MapId, World};

/// The positions of those that are not frozen. One is frozen while on both axes a wall or a frozen boulder is beside it.
pub fn pushable_boulders(world: &World, map: MapId, floor: &TileSet) -> Vec<usize> {
    let (board, people) = (&world.boards[map], &world.people[map]);
    let (mut frozen, mut loose): (Vec<_>, Vec<_>) =
        ((0..people.len()).filter(|&index| people[index].npc.is_boulder()).collect(), Vec::new());
    let arrivals: Vec<_> = if frozen.is_empty() { Vec::new() } else { world.arrivals(map).collect() };
    while !frozen.is_empty() {
        let stays = frozen
            .iter()
            .map(|&index| &people[index])
            .filter(|own| own.after.is_none() && own.until.is_none());
        let free = floor.without(&stays.map(|own| Rect::tile(own.npc.at)).collect());
        let can_be_pushed = |&index: &usize| {
            let at = people[index].npc.at;
            let has_room = |to: Point| free.contains(to) && board.bears_people(to);
            // A player can arrive anywhere, and push from there.
            let can_stand = |from: Point| free.contains(from) || arrivals.contains(&from);
            Dir::ALL.iter().any(|&dir| has_room(at.step(dir)) && can_stand(at.step(dir.opposite())))
        };
        let (thawed, rest): (Vec<_>, Vec<_>) = frozen.iter().partition(|index| can_be_pushed(index));
        if thawed.is_empty() {
            break;
        }
        loose.extend(thawed);
        frozen = rest;
    }
    loose.sort_unstable();
    loose
}
