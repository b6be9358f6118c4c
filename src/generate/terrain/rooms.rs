//! A dungeon of rooms and corridors, by binary space partition.

use super::land::{Land, Tunnel};
use super::scenery::Setting;
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::dice::Dice;
use crate::generate::{Shapes, SpotKind};

/// The least side of a cell of the partition: a room, and half the wall on either side.
const CELL: Size = Size::new(9, 8);
const USUAL_LOOPS: i32 = 25;

/// A cell of the partition, and the room in it.
#[derive(Clone, Copy)]
struct Leaf {
    cell: Rect,
    room: Rect,
}

pub fn generate(land: &mut Land) {
    let (mut leaves, mut links) = (Vec::new(), Vec::new());
    let whole = Rect::between(land.bounds.origin - Point::new(1, 1), land.bounds.last() + Point::new(2, 2));
    split(whole, &mut land.dice, &mut leaves, &mut links);
    let loops = land.request.loops.unwrap_or(USUAL_LOOPS);
    for second in 0..leaves.len() {
        for first in 0..second {
            if are_neighbours(leaves[first], leaves[second])
                && !links.contains(&(first, second))
                && land.dice.chance(loops)
            {
                links.push((first, second));
            }
        }
    }
    let mut floor: TileSet = leaves.iter().map(|leaf| leaf.room).collect();
    let is_built = land.request.theme.is_some_and(|theme| theme.interior().built().is_some());
    for leaf in leaves.iter().filter(|_| !is_built) {
        roughen(&mut floor, leaf.room, &mut land.dice);
    }
    for (first, second) in links {
        for leg in corridor(leaves[first].room, leaves[second].room, &mut land.dice) {
            floor.add(leg);
        }
    }
    // Rock looks best with steps of two tiles.
    land.clear(&if is_built { floor } else { floor.on_lattice().squares() });
    land.landmarks.extend(leaves.iter().map(|leaf| (SpotKind::Room, leaf.room.middle())));
    land.join(Tunnel::Straight);
    land.remove_thin_walls();
    land.ponds(0);

    let rooms: TileSet = leaves.iter().map(|leaf| leaf.room).collect();
    let middles: TileSet = leaves.iter().map(|leaf| Rect::tile(leaf.room.middle())).collect();
    if let Some(interior) = land.request.theme.map(|theme| theme.interior()) {
        for &word in interior.in_the_open {
            let count = land.one_in(if is_built { 50 } else { 140 } * interior.in_the_open.len() as i32);
            land.put(word, count, Setting::Apart, &rooms.without(&middles));
        }
    }
    land.clutter(60);
    land.haunt();
}

/// Takes some corners off a room, and leaves a pillar in a large one.
fn roughen(floor: &mut TileSet, room: Rect, dice: &mut Dice) {
    let Size { width, height } = room.size;
    for (across, down) in
        [(Dir::Left, Dir::Up), (Dir::Right, Dir::Up), (Dir::Left, Dir::Down), (Dir::Right, Dir::Down)]
    {
        if dice.chance(55) {
            floor.remove(
                room.side(across, dice.within(1..=width / 3)).side(down, dice.within(1..=height / 3)),
            );
        }
    }
    if width >= 9 && height >= 7 {
        floor.remove(Size::new(2, 2).at(room.origin + Point::new(width - 4, dice.within(2..=height - 4))));
    }
}

/// Adds the leaves of a cell, and the links that join them all.
fn split(cell: Rect, dice: &mut Dice, leaves: &mut Vec<Leaf>, links: &mut Vec<(usize, usize)>) {
    let Size { width, height } = cell.size;
    let (is_wide, is_tall) = (width >= 2 * CELL.width, height >= 2 * CELL.height);
    if !is_wide && !is_tall {
        let most = Size::new(width - 3, height - 3);
        let size = Size::new(
            dice.within((most.width * 2 / 3).clamp(5, 8)..=most.width.min(10)),
            dice.within((most.height * 2 / 3).clamp(4, 6)..=most.height.min(8)),
        );
        let offset = Point::new(
            1 + dice.within(0..=most.width - size.width),
            1 + dice.within(0..=most.height - size.height),
        );
        return leaves.push(Leaf { cell, room: size.at(cell.origin + offset) });
    }
    let (side, length, least) = match is_wide && (!is_tall || dice.below(width + height) < width) {
        true => (Dir::Left, width, CELL.width),
        false => (Dir::Up, height, CELL.height),
    };
    let (cut, start) = (dice.within(least..=length - least), leaves.len());
    split(cell.side(side, cut), dice, leaves, links);
    let middle = leaves.len();
    split(cell.side(side.opposite(), length - cut), dice, leaves, links);
    let pairs = (start..middle).flat_map(|first| (middle..leaves.len()).map(move |second| (first, second)));
    let across: Vec<_> =
        pairs.filter(|&(first, second)| are_neighbours(leaves[first], leaves[second])).collect();
    links.extend(dice.pick(&across));
}

/// Whether two cells share enough of a side for a corridor.
fn are_neighbours(first: Leaf, second: Leaf) -> bool {
    first.cell.grown(1).overlap(second.cell).is_some_and(|shared| shared.size.tiles() >= 5)
}

/// Two tiles wide: straight if the rooms face each other, and otherwise with one bend.
fn corridor(first: Rect, second: Rect, dice: &mut Dice) -> [Rect; 2] {
    let mut ends = |own: std::ops::Range<i32>, other: std::ops::Range<i32>| {
        let (start, end) = (own.start.max(other.start) + 1, own.end.min(other.end) - 3);
        match start <= end {
            true => [dice.within(start..=end); 2],
            false => [own, other].map(|range| dice.within(range.start + 1..=range.end - 3)),
        }
    };
    let (x, y) = (ends(first.columns(), second.columns()), ends(first.rows(), second.rows()));
    let bend = Point::new(x[1], y[0]);
    [Point::new(x[0], y[0]), Point::new(x[1], y[1])].map(|end| {
        let thin = Rect::between(end, bend);
        Rect::between(thin.origin, thin.last() + Point::new(1, 1))
    })
}
