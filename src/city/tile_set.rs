use std::iter;

use super::{Point, Rect};

/// A set of tiles of one map. A row is at most 128 tiles, so it is one `u128`.
#[derive(Clone, Debug, Default)]
pub struct TileSet {
    rows: Vec<u128>,
}

const ROOM: Rect = Rect { origin: Point::new(0, 0), size: super::Size::new(128, 128) };

impl TileSet {
    /// Tiles that no map could have are left out.
    pub fn add(&mut self, rect: Rect) {
        let Some((rect, mask)) = Self::mask(rect) else { return };
        self.rows.resize(self.rows.len().max(rect.rows().end as usize), 0);
        rect.rows().for_each(|y| self.rows[y as usize] |= mask);
    }

    pub fn remove(&mut self, rect: Rect) {
        let Some((rect, mask)) = Self::mask(rect) else { return };
        let rows = self.rows.iter_mut().skip(rect.origin.y as usize).take(rect.size.height as usize);
        rows.for_each(|row| *row &= !mask);
    }

    fn mask(rect: Rect) -> Option<(Rect, u128)> {
        let rect = rect.overlap(ROOM)?;
        Some((rect, u128::MAX >> (128 - rect.size.width) << rect.origin.x))
    }

    pub fn contains(&self, at: Point) -> bool {
        ROOM.contains(at) && self.rows.get(at.y as usize).is_some_and(|row| row >> at.x & 1 == 1)
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Its tiles, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.runs().flat_map(Rect::points)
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

impl FromIterator<Rect> for TileSet {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut set = Self::default();
        rects.into_iter().for_each(|rect| set.add(rect));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::{Point, Rect, TileSet};

    #[test]
    fn a_full_row_with_a_hole_is_two_runs() {
        let mut set: TileSet = [Rect::new(-3, 1, 200, 1)].into_iter().collect();
        set.remove(Rect::new(4, 0, 2, 9));
        assert_eq!(set.runs().collect::<Vec<_>>(), [Rect::new(0, 1, 4, 1), Rect::new(6, 1, 122, 1)]);
        assert!(set.contains(Point::new(127, 1)) && !set.contains(Point::new(128, 1)));
    }
}
