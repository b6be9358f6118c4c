use std::io::Write;
use std::iter;

use serde::{Serialize, Serializer};

use super::{Point, Rect, Size, TileSet};

/// One number for each tile of a map. Tiles off the map read as 0 and cannot be set.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    size: Size,
    /// The first tiles, in reading order. The rest are 0: most grids are never or hardly painted.
    cells: Vec<u32>,
}

impl Grid {
    pub fn empty(size: Size) -> Self {
        Self { size, cells: Vec::new() }
    }

    /// `cells` is in reading order, and no longer than the map.
    pub fn from_cells(size: Size, cells: Vec<u32>) -> Self {
        Self { size, cells }
    }

    fn index(&self, at: Point) -> usize {
        at.y as usize * self.size.width as usize + at.x as usize
    }

    pub fn get(&self, at: Point) -> u32 {
        let cell = self.size.at_zero().contains(at).then(|| self.cells.get(self.index(at)));
        cell.flatten().copied().unwrap_or(0)
    }

    pub fn set(&mut self, at: Point, value: u32) {
        self.fill(Rect::tile(at), value);
    }

    pub fn fill(&mut self, rect: Rect, value: u32) {
        let Some(rect) = rect.overlap(self.size.at_zero()) else { return };
        let end = self.index(rect.last()) + 1;
        if value != 0 && end > self.cells.len() {
            self.cells.reserve_exact(self.size.tiles() - self.cells.len());
            self.cells.resize(end, 0);
        }
        for y in rect.rows() {
            let start = self.index(Point::new(rect.origin.x, y)).min(self.cells.len());
            let end = (start + rect.size.width as usize).min(self.cells.len());
            self.cells[start..end].fill(value);
        }
    }

    /// Each unbroken stretch of a row that has one number other than 0, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Rect, u32)> {
        (0..).zip(self.cells.chunks(self.size.width.max(1) as usize)).flat_map(|(y, row)| {
            let mut x = 0;
            runs(row).filter_map(move |(value, count)| {
                x += count as i32;
                (value != 0).then(|| (Rect::new(x - count as i32, y, count as i32, 1), value))
            })
        })
    }

    /// The tiles whose number is not 0 and passes a test.
    pub fn select(&self, test: impl Fn(u32) -> bool) -> TileSet {
        self.runs().filter(|&(_, value)| test(value)).map(|(run, _)| run).collect()
    }

    /// Its numbers as a JSON array. Grids are nearly all of a city's bytes and consist of long runs,
    /// so each run's number is formatted once and then copied.
    fn to_json(&self) -> Vec<u8> {
        let unpainted = (0, self.size.tiles().saturating_sub(self.cells.len()));
        let mut json = Vec::with_capacity(self.size.tiles() * 5 + 2);
        json.push(b'[');
        for (value, count) in runs(&self.cells).chain([unpainted]).filter(|&(_, count)| count > 0) {
            let start = json.len();
            // Writing to a `Vec` cannot fail.
            let _ = write!(json, "{value},");
            let end = start + (json.len() - start) * count;
            while json.len() < end {
                json.extend_from_within(start..json.len().min(start + end - json.len()));
            }
        }
        json.pop_if(|last| *last == b',');
        json.push(b']');
        json
    }
}

/// Each number, and how often it stands there in a row.
fn runs(mut cells: &[u32]) -> impl Iterator<Item = (u32, usize)> {
    iter::from_fn(move || {
        let &value = cells.first()?;
        // Comparing eight at a time lets the compiler use vector instructions.
        let whole = cells.as_chunks::<8>().0.iter().take_while(|&&chunk| chunk == [value; 8]).count() * 8;
        let count = whole + cells[whole..].iter().take_while(|&&cell| cell == value).count();
        cells = &cells[count..];
        Some((value, count))
    })
}

/// Hands over finished JSON as bytes, which [`City::write`](super::City::write) passes through.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.to_json())
    }
}

#[cfg(test)]
mod tests {
    use super::{Grid, Point, Rect, Size};

    #[test]
    fn json_has_a_number_for_every_tile() {
        let mut grid = Grid::empty(Size::new(4, 3));
        grid.fill(Rect::new(1, 0, 9, 2), 70_000);
        grid.set(Point::new(2, 1), 0);
        assert_eq!(grid.to_json(), b"[0,70000,70000,70000,0,70000,0,70000,0,0,0,0]");
        assert_eq!(Grid::default().to_json(), b"[]");
    }
}
