use std::iter;
use std::ops::Range;

use super::{Point, Rect, Size};
use crate::catalog::Dir;

/// A set of tiles of one map. A row is at most 128 tiles, so it is one `u128`.
#[derive(Clone, Debug, Default)]
pub struct TileSet {
    rows: Vec<u128>,
}

const ROOM: Rect = Rect { origin: Point::new(0, 0), size: Size::new(128, 128) };

impl TileSet {
    /// Tiles that no map could have are left out.
    pub fn add(&mut self, rect: Rect) {
        let (rows, mask) = Self::mask(rect);
        if mask != 0 && self.rows.len() < rows.end && !rows.is_empty() {
            self.rows.resize(rows.end, 0);
        }
        for row in self.rows.get_mut(rows).unwrap_or_default() {
            *row |= mask;
        }
    }

    /// Says whether the tile is new to it.
    pub fn insert(&mut self, at: Point) -> bool {
        let is_new = ROOM.contains(at) && !self.contains(at);
        if is_new {
            self.add_to_row(at.y as usize, 1 << at.x);
        }
        is_new
    }

    #[inline]
    pub(super) fn add_to_row(&mut self, y: usize, bits: u128) {
        if (self.rows.len()..ROOM.size.height as usize).contains(&y) {
            self.rows.resize(y + 1, 0);
        }
        if let Some(row) = self.rows.get_mut(y) {
            *row |= bits;
        }
    }

    pub fn remove(&mut self, rect: Rect) {
        let (rows, mask) = Self::mask(rect);
        self.rows.iter_mut().take(rows.end).skip(rows.start).for_each(|row| *row &= !mask);
    }

    fn mask(rect: Rect) -> (Range<usize>, u128) {
        let row = |y: i32| y.clamp(0, ROOM.size.height) as usize;
        (row(rect.rows().start)..row(rect.rows().end), Self::bits(rect.columns()))
    }

    /// A row that has some columns.
    #[inline]
    pub(super) fn bits(columns: Range<i32>) -> u128 {
        let from = |x: i32| u128::MAX.checked_shl(x.max(0) as u32).unwrap_or(0);
        from(columns.start) & !from(columns.end)
    }

    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        (0..ROOM.size.width).contains(&at.x) && self.row(at.y as usize) >> at.x & 1 == 1
    }

    /// Whether it has any tile of a rectangle.
    pub fn meets(&self, rect: Rect) -> bool {
        let (mut rows, mask) = Self::mask(rect);
        rows.any(|y| self.row(y) & mask != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|&row| row == 0)
    }

    fn row(&self, y: usize) -> u128 {
        self.rows.get(y).copied().unwrap_or(0)
    }

    /// Those tiles of a rectangle that are chosen, asked in reading order.
    pub fn select(within: Rect, mut is_chosen: impl FnMut(Point) -> bool) -> Self {
        let within = within.overlap(ROOM).unwrap_or_default();
        let mut rows = vec![0; within.rows().end as usize];
        for y in within.rows() {
            rows[y as usize] =
                within.columns().fold(0, |row, x| row | u128::from(is_chosen(Point::new(x, y))) << x);
        }
        Self { rows }
    }

    /// A row has a bit for each column, the lowest for the first.
    pub fn by_rows(height: usize, row: impl Fn(usize) -> u128) -> Self {
        Self::trimmed((0..height.min(ROOM.size.height as usize)).map(row).collect())
    }

    /// Many sets are empty or nearly so, and all that is done with them goes by their rows.
    fn trimmed(mut rows: Vec<u128>) -> Self {
        rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1));
        Self { rows }
    }

    pub fn or(&self, other: &Self) -> Self {
        let (long, short) = if self.rows.len() < other.rows.len() { (other, self) } else { (self, other) };
        long.clone().merged(short, |own, other| own | other)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self { rows: iter::zip(&self.rows, &other.rows).map(|(own, other)| own & other).collect() }
    }

    pub fn without(&self, other: &Self) -> Self {
        self.clone().merged(other, |own, other| own & !other)
    }

    /// Changes the rows that both have.
    fn merged(mut self, other: &Self, merge: impl Fn(u128, u128) -> u128) -> Self {
        iter::zip(&mut self.rows, &other.rows).for_each(|(own, &other)| *own = merge(*own, other));
        self
    }

    /// Each tile moved one step.
    pub fn shifted(&self, dir: Dir) -> Self {
        Self::by_rows(self.rows.len() + usize::from(dir == Dir::Down), |y| match dir {
            Dir::Down => self.row(y.wrapping_sub(1)),
            Dir::Up => self.row(y + 1),
            Dir::Left => self.rows[y] >> 1,
            Dir::Right => self.rows[y] << 1,
        })
    }

    /// The tiles that are one step from any of its own.
    pub fn neighbours(&self) -> Self {
        Self::by_rows(self.rows.len() + 1, |y| self.beside_row(y))
    }

    /// With all the tiles within so many steps of a king.
    pub fn dilated(&self, steps: i32) -> Self {
        self.by_blocks(steps, |rows| rows[0] | rows[1] | rows[2])
    }

    /// Without the tiles within so many steps of a king from any that it lacks.
    pub fn eroded(&self, steps: i32) -> Self {
        self.by_blocks(steps, |rows| rows[0] & rows[1] & rows[2])
    }

    /// Merges the 3x3 block round each tile, so many times over.
    fn by_blocks(&self, times: i32, merge: impl Fn([u128; 3]) -> u128) -> Self {
        let once = |set: &Self| {
            Self::by_rows(set.rows.len() + 1, |y| {
                let columns = merge([set.row(y.wrapping_sub(1)), set.row(y), set.row(y + 1)]);
                merge([columns >> 1, columns, columns << 1])
            })
        };
        if times > 0 { (1..times).fold(once(self), |set, _| once(&set)) } else { self.clone() }
    }

    /// The top left corners of the 2x2 squares that lie in it.
    pub fn square_corners(&self) -> Self {
        Self::by_rows(self.rows.len(), |y| {
            let columns = self.row(y) & self.row(y + 1);
            columns & columns >> 1
        })
    }

    /// The 2x2 squares that have these top left corners.
    pub fn squares(&self) -> Self {
        Self::by_rows(self.rows.len() + 1, |y| {
            let columns = self.row(y.wrapping_sub(1)) | self.row(y);
            columns | columns << 1
        })
    }

    /// Without whatever is one tile thin.
    pub fn thick(&self) -> Self {
        self.square_corners().squares()
    }

    /// One row of its [`neighbours`](Self::neighbours).
    fn beside_row(&self, y: usize) -> u128 {
        self.row(y.wrapping_sub(1)) | self.row(y + 1) | self.row(y) >> 1 | self.row(y) << 1
    }

    /// Takes out of `open` the tiles that are one step from any of its own, and gives them.
    pub fn advance_into(&self, open: &mut Self) -> Self {
        let first = self.rows.iter().position(|&row| row != 0).unwrap_or(0).saturating_sub(1);
        let mut rows = vec![0; open.rows.len().min(self.rows.len() + 1)];
        for (y, (row, left)) in iter::zip(&mut rows, &mut open.rows).enumerate().skip(first) {
            *row = self.beside_row(y) & *left;
            *left &= !*row;
        }
        Self::trimmed(rows)
    }

    /// Grows through all the `open` tiles that it touches, sweeping down and up until nothing changes.
    pub fn flood(&mut self, open: &Self) {
        let height = open.rows.len();
        self.rows.resize(self.rows.len().max(height), 0);
        let mut grow = |has_grown: bool, y: usize| {
            let touched = self.beside_row(y) & open.rows[y];
            if touched & !self.rows[y] == 0 {
                return has_grown;
            }
            self.rows[y] |= fill_row(touched, open.rows[y]);
            true
        };
        while (0..height).fold(false, &mut grow) && (0..height).rev().fold(false, &mut grow) {}
    }

    /// Its parts that hang together, in the reading order of their first tiles.
    pub fn patches(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = self.clone();
        iter::from_fn(move || {
            let mut patch = Self::from(Rect::tile(rest.first()?));
            patch.flood(&rest);
            rest = rest.without(&patch);
            Some(patch)
        })
    }

    pub fn first(&self) -> Option<Point> {
        (0..)
            .zip(&self.rows)
            .find(|&(_, &row)| row != 0)
            .map(|(y, row)| Point::new(row.trailing_zeros() as i32, y))
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Its tiles, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(Rect::points)
    }

    /// Its tiles as rectangles: stretches of a row, each with the equal ones right below it.
    pub fn rects(&self) -> Vec<Rect> {
        let (mut rects, mut growing) = (Vec::<Rect>::new(), [None::<usize>; ROOM.size.width as usize]);
        for run in self.runs() {
            let above = &mut growing[run.origin.x as usize];
            match above.filter(|&above| {
                rects[above].size.width == run.size.width && rects[above].rows().end == run.origin.y
            }) {
                Some(above) => rects[above].size.height += 1,
                None => {
                    *above = Some(rects.len());
                    rects.push(run);
                }
            }
        }
        rects
    }

    /// Its tiles as unbroken stretches of a row, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Rect> {
        (0..).zip(&self.rows).flat_map(|(y, &row)| {
            let mut rest = row;
            iter::from_fn(move || {
                let x = (rest != 0).then(|| rest.trailing_zeros())?;
                let width = (rest >> x).trailing_ones();
                rest &= u128::MAX.checked_shl(x + width).unwrap_or(0);
                Some(Rect::new(x as i32, y, width as i32, 1))
            })
        })
    }
}

/// The stretches of `open` that hold any of `seeds`.
fn fill_row(seeds: u128, open: u128) -> u128 {
    // The carry of a sum runs rightwards to the end of each stretch.
    let mut filled = (open.wrapping_add(seeds) ^ open) & open | seeds;
    // Leftwards, each round reaches twice as far as the one before.
    let mut leftwards = open;
    for reach in [1, 2, 4, 8, 16, 32, 64] {
        filled |= filled >> reach & leftwards;
        leftwards &= leftwards >> reach;
    }
    filled
}

impl PartialEq for TileSet {
    fn eq(&self, other: &Self) -> bool {
        (0..self.rows.len().max(other.rows.len())).all(|y| self.row(y) == other.row(y))
    }
}

impl From<Rect> for TileSet {
    fn from(rect: Rect) -> Self {
        iter::once(rect).collect()
    }
}

impl FromIterator<Rect> for TileSet {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut set = Self::default();
        for rect in rects {
            set.add(rect);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::{Point, Rect, TileSet};

    #[test]
    fn a_flood_follows_a_winding_way_and_stops_at_walls() {
        let rects = [(0, 0, 128, 1), (127, 0, 1, 5), (3, 4, 125, 1), (3, 2, 1, 3), (5, 2, 9, 1)];
        let open: TileSet =
            rects.into_iter().map(|(x, y, width, height)| Rect::new(x, y, width, height)).collect();
        assert_eq!(open.patches().map(|patch| patch.count()).collect::<Vec<_>>(), [128 + 3 + 125 + 2, 9]);
    }

    #[test]
    fn a_full_row_with_a_hole_is_two_runs() {
        let mut set: TileSet = [Rect::new(-3, 1, 200, 1)].into_iter().collect();
        set.remove(Rect::new(4, 0, 2, 9));
        assert_eq!(set.runs().collect::<Vec<_>>(), [Rect::new(0, 1, 4, 1), Rect::new(6, 1, 122, 1)]);
        assert!(set.contains(Point::new(127, 1)) && !set.contains(Point::new(128, 1)));
    }
}
