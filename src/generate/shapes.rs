//! Sets of tiles on the lattice of trees, and a few shapes.

use crate::catalog::Dir::{Down, Left, Right, Up};
use crate::city::{Point, Rect, TileSet};

/// The bits of a row that stand for its even columns.
const EVEN: u128 = u128::MAX / 3;

pub trait Shapes {
    /// Those on an even column and an even row, which is where the trees of a border stand.
    fn on_lattice(&self) -> Self;
    /// The squares of that lattice that it fills.
    fn snapped_in(&self) -> Self;
    /// Those that it touches.
    fn snapped_out(&self) -> Self;
    /// One step of a cellular automaton: the tiles that have at least `least` of it in their 3x3 block.
    fn voted(&self, least: usize) -> Self;
    fn bounds(&self) -> Rect;
}

impl Shapes for TileSet {
    fn on_lattice(&self) -> Self {
        self.and(&Self::by_rows(128, |y| if y % 2 == 0 { EVEN } else { 0 }))
    }

    fn snapped_in(&self) -> Self {
        self.square_corners().on_lattice().squares()
    }

    fn snapped_out(&self) -> Self {
        let pairs = self.or(&self.shifted(Left));
        pairs.or(&pairs.shifted(Up)).on_lattice().squares()
    }

    fn voted(&self, least: usize) -> Self {
        let columns = [self.shifted(Left), self.clone(), self.shifted(Right)];
        // The tiles with at least one vote so far, with at least two, and so on.
        let mut tallies = vec![Self::default(); least];
        for vote in columns.iter().flat_map(|own| [own.shifted(Up), own.clone(), own.shifted(Down)]) {
            for votes in (1..least).rev() {
                tallies[votes] = tallies[votes].or(&tallies[votes - 1].and(&vote));
            }
            tallies[0] = tallies[0].or(&vote);
        }
        tallies.pop().unwrap_or_default()
    }

    fn bounds(&self) -> Rect {
        self.runs().reduce(Rect::around).unwrap_or_default()
    }
}

pub fn ellipse(bounds: Rect) -> TileSet {
    let (width, height) = (i64::from(bounds.size.width), i64::from(bounds.size.height));
    TileSet::select(bounds, |at| {
        let from_corner = at - bounds.origin;
        let (x, y) = (i64::from(2 * from_corner.x + 1) - width, i64::from(2 * from_corner.y + 1) - height);
        (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
    })
}

/// The tiles on even columns and rows that are chosen, each as a 2x2 square.
pub fn coarse(bounds: Rect, mut is_chosen: impl FnMut(Point) -> bool) -> TileSet {
    TileSet::select(bounds, |at| (at.x | at.y) & 1 == 0 && is_chosen(at)).squares()
}

/// Whether the open tiles round a rectangle hang together, so that any way through it can go round.
pub fn has_way_round(rect: Rect, is_open: impl Fn(Point) -> bool) -> bool {
    let ring = rect.grown(1);
    let sides =
        [(Right, ring.size.width), (Down, ring.size.height), (Left, ring.size.width), (Up, ring.size.height)];
    let (mut at, mut arcs, mut lone_corners) = (ring.origin, 0, 0);
    let mut was_open = is_open(at.step(Down));
    for (dir, length) in sides {
        // A corner alone leads nowhere.
        lone_corners += i32::from(!was_open && is_open(at) && !is_open(at.step(dir)));
        for _ in 1..length {
            let open = is_open(at);
            arcs += i32::from(open && !was_open);
            (at, was_open) = (at.step(dir), open);
        }
    }
    arcs - lone_corners == 1 || arcs == 0 && was_open
}

#[cfg(test)]
mod tests {
    use super::{Point, Rect, TileSet, has_way_round};

    #[test]
    fn a_tile_has_a_way_round_just_if_a_flood_joins_its_open_sides() {
        let middle = Point::new(1, 1);
        let ring: Vec<_> = Rect::new(0, 0, 3, 3).points().filter(|&at| at != middle).collect();
        for mask in 0..256 {
            let open: TileSet =
                (0..8).filter(|bit| mask >> bit & 1 == 1).map(|bit| Rect::tile(ring[bit])).collect();
            let sides =
                open.patches().filter(|patch| middle.neighbours().any(|at| patch.contains(at))).count();
            assert_eq!(has_way_round(Rect::tile(middle), |at| open.contains(at)), sides == 1, "{mask:08b}");
        }
    }
}
