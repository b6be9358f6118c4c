//! A winding path between the ways in, through a valley of trees.

use super::land::{Land, Tunnel};
use super::ledges;
use super::scenery::Setting;
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::Shapes;
use crate::generate::shapes::coarse;

/// The furthest that the path swings to a side.
const SWING: i32 = 10;

pub fn generate(land: &mut Land) {
    lay_path(land);
    let (wide, narrow) = (land.dice.noise(9), land.dice.noise(7));
    let (verge, valley) = (land.roads.dilated(1), land.roads.dilated(5));
    let glades =
        coarse(land.bounds, |at| if valley.contains(at) { narrow.at(at) > -25 } else { wide.at(at) > 0 });
    let mut ground = glades.snapped_in().and(&land.interior);
    let slivers: Vec<_> = ground.or(&verge).patches().filter(|patch| patch.count() < 24).collect();
    ground = slivers.iter().fold(ground, |ground, sliver| ground.without(sliver));
    land.clear(&ground.or(&verge));
    land.join(Tunnel::Straight);
    land.outcrops();

    let ponds = land.one_in(420);
    land.ponds(ponds);
    let count = land.one_in(130).max(2);
    ledges::add(land, count);
    cross_with_grass(land);
    let open = land.open.clone();
    land.fields(85, &open);
    land.lone_trees(170);
    land.dot("rock", 500, Setting::Against);
    land.flowers(80, &open);
}

/// From the first way to the furthest, with a branch to each of the others.
fn lay_path(land: &mut Land) {
    let mut ends: Vec<_> = land.request.site.ways.iter().map(|&way| land.doorstep(way)).collect();
    let lane = land.bounds.grown(-2);
    let mut fronts = land
        .request
        .lots
        .iter()
        .zip(&land.plan.lots)
        .map(|(lot, &at)| at + Point::new(lot.door, lot.size.height))
        .collect();
    ends.append(&mut fronts);
    let start = ends.first().copied().unwrap_or(lane.side(Dir::Down, 2).middle());
    let opposite = lane.origin + lane.last() - start;
    let goal =
        ends.iter().skip(1).copied().max_by_key(|end| end.distance(start)).unwrap_or(within(lane, opposite));

    let is_upright = (goal.y - start.y).abs() >= (goal.x - start.x).abs();
    // From here on, `y` runs along the route and `x` across it.
    let turned = |at: Point| if is_upright { at } else { Point::new(at.y, at.x) };
    let (from, to, first, last) = (turned(start), turned(goal), turned(lane.origin), turned(lane.last()));
    let (length, sign) = ((to.y - from.y).abs(), (to.y - from.y).signum());
    let (mut at, mut across, mut gone) = (start, from.x, land.dice.within(2..=4));
    let mut side = if land.dice.chance(50) { 1 } else { -1 };
    while gone < length - 4 {
        let stride = land.dice.within(6..=10);
        let middle = (from.x + (to.x - from.x) * gone / length + (first.x + last.x) / 2) / 2;
        let swing = ((last.x - first.x) / 2).clamp(2, SWING);
        let next = middle + side * land.dice.within(swing / 3..=swing);
        let (row, next) = (
            turned(within(lane, turned(Point::new(across, from.y + sign * gone)))).y,
            turned(within(lane, turned(Point::new(next, from.y)))).x,
        );
        // The last bend brings the path in line with the way out.
        let next = if gone + stride < length - 4 { next } else { to.x };
        for stop in [across, next].map(|x| turned(Point::new(x, row))) {
            if land.interior.contains(stop) {
                at = land.pave(at, |own| own == stop, |_| 0).unwrap_or(at);
            }
        }
        (across, side, gone) = (next, -side, gone + stride);
    }
    land.pave(at, |own| own == goal, |_| 0);
    let mut network = TileSet::from(Rect::tile(start));
    for end in ends {
        network.flood(&land.roads);
        let corners = network.square_corners();
        land.pave(end, |own| corners.contains(own), |_| 0);
    }
}

/// The nearest even tile at which a road fits into a rectangle.
fn within(lane: Rect, at: Point) -> Point {
    let last = lane.last() - Point::new(1, 1);
    Point::new(at.x.min(last.x).max(lane.origin.x) & !1, at.y.min(last.y).max(lane.origin.y) & !1)
}

/// Here and there the path gives way to tall grass.
fn cross_with_grass(land: &mut Land) {
    let stretches: Vec<_> =
        land.roads.without(&land.needed.dilated(3)).square_corners().on_lattice().points().collect();
    for _ in 0..(stretches.len() / 24).max(1) * usize::from(land.request.has_wildlife) {
        let Some(middle) = land.dice.pick(&stretches) else { return };
        let mut grass = TileSet::from(Size::new(6, 6).at(middle - Point::new(2, 2)));
        let offset = Point::new(2 * land.dice.within(-2..=0), 2 * land.dice.within(-2..=1));
        grass.add(Size::new(6, 4).at(middle + offset));
        land.grow(&grass.and(&land.open).without(&land.needed));
    }
}
