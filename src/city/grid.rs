use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Serialize, Serializer};

use super::{Point, Rect, Size, TileSet};

/// One number for each tile of a map. Tiles off the map read as 0 and cannot be set.
///
/// Maps are painted in stretches, so only where the number changes is kept. On the largest city that takes a
/// tenth of the memory, and every pass over it is as much shorter.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    size: Size,
    /// The first rows. The rest are 0: most grids are never or hardly painted.
    rows: Vec<Row>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |y: usize| match (self.rows.get(y), other.rows.get(y)) {
            (Some(Row(own)), None) | (None, Some(Row(own))) => own.is_empty(),
            (own, other) => own == other,
        };
        self.size == other.size && (0..self.rows.len().max(other.rows.len())).all(is_same)
    }
}

/// Each column at which the number changes, with the new number. It begins as 0, and ends so.
#[derive(Clone, Debug, Default, PartialEq)]
struct Row(Vec<(i32, u32)>);

impl Row {
    fn of_cells(cells: &[u32]) -> Self {
        let (mut changes, mut before) = (Vec::new(), 0);
        for (x, &value) in (0..).zip(cells.iter().chain(&[0])) {
            if value != before {
                changes.push((x, value));
                before = value;
            }
        }
        Self(changes)
    }

    /// The number that holds after so many changes.
    fn after(&self, changes: usize) -> u32 {
        changes.checked_sub(1).map_or(0, |last| self.0[last].1)
    }

    fn changes_up_to(&self, x: i32) -> usize {
        self.0.partition_point(|&(start, _)| start <= x)
    }

    fn fill(&mut self, Range { start, end }: Range<i32>, value: u32) {
        // Most painting goes from left to right.
        match self.0.last() {
            Some(&(last, _)) if last > start => {}
            _ if value == 0 => return,
            Some(&(last, _)) if last == start => {
                self.0.pop();
                self.0.extend((self.after(self.0.len()) != value).then_some((start, value)));
                return self.0.push((end, 0));
            }
            _ => return self.0.extend([(start, value), (end, 0)]),
        }
        let first = self.changes_up_to(start - 1);
        let covered = self.0[first..].iter().take_while(|&&(x, _)| x <= end).count();
        let (before, beyond) = (self.after(first), self.after(first + covered));
        let mut next = first;
        let opening = (before != value).then_some((start, value));
        let closing = (beyond != value).then_some((end, beyond));
        for change in opening.into_iter().chain(closing) {
            if next < first + covered {
                self.0[next] = change
            } else {
                self.0.insert(next, change)
            }
            next += 1;
        }
        if next < first + covered {
            self.0.drain(next..first + covered);
        }
    }
}

impl Grid {
    pub fn empty(size: Size) -> Self {
        Self { size, rows: Vec::new() }
    }

    /// `cells` is in reading order, and no longer than the map.
    pub fn from_cells(size: Size, cells: &[u32]) -> Self {
        Self { size, rows: cells.chunks(size.width.max(1) as usize).map(Row::of_cells).collect() }
    }

    pub fn get(&self, at: Point) -> u32 {
        self.rows.get(at.y as usize).map_or(0, |row| row.after(row.changes_up_to(at.x)))
    }

    /// Whether any tile of a rectangle has a number that is not 0 and passes a test.
    pub fn has_in(&self, rect: Rect, test: impl Fn(u32) -> bool) -> bool {
        rect.rows().filter_map(|y| self.rows.get(y as usize)).any(|row| {
            let changes = &row.0[row.changes_up_to(rect.origin.x).saturating_sub(1)..];
            changes
                .iter()
                .take_while(|&&(x, _)| x < rect.columns().end)
                .any(|&(_, value)| value != 0 && test(value))
        })
    }

    pub fn set(&mut self, at: Point, value: u32) {
        if self.size.at_zero().contains(at) {
            self.fill_row(at.y, at.x..at.x + 1, value);
        }
    }

    pub fn fill(&mut self, rect: Rect, value: u32) {
        let within = |range: Range<i32>, length: i32| range.start.max(0)..range.end.min(length);
        let columns = within(rect.columns(), self.size.width);
        if !columns.is_empty() {
            for y in within(rect.rows(), self.size.height) {
                self.fill_row(y, columns.clone(), value);
            }
        }
    }

    fn fill_row(&mut self, y: i32, columns: Range<i32>, value: u32) {
        if value != 0 && self.rows.len() <= y as usize {
            self.rows.resize_with(self.size.height as usize, Row::default);
        }
        if let Some(row) = self.rows.get_mut(y as usize) {
            row.fill(columns, value);
        }
    }

    /// Changes each number other than 0.
    pub fn replace(&mut self, mut change: impl FnMut(u32) -> u32) {
        for Row(changes) in &mut self.rows {
            let mut before = 0;
            changes.retain_mut(|(_, value)| {
                *value = if *value == 0 { 0 } else { change(*value) };
                std::mem::replace(&mut before, *value) != *value
            });
        }
    }

    pub fn fill_set(&mut self, tiles: &TileSet, value: u32) {
        for run in tiles.runs() {
            self.fill(run, value);
        }
    }

    /// Each unbroken stretch of a row that has one number other than 0, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (Rect, u32)> {
        (0..).zip(&self.rows).flat_map(|(y, row)| {
            let stretches = row.0.windows(2).filter(|pair| pair[0].1 != 0);
            stretches.map(move |pair| (Rect::new(pair[0].0, y, pair[1].0 - pair[0].0, 1), pair[0].1))
        })
    }

    /// The tiles whose number is not 0 and passes a test.
    pub fn select(&self, test: impl Fn(u32) -> bool) -> TileSet {
        TileSet::by_rows(self.rows.len(), |y| {
            let stretches = self.rows[y].0.windows(2).filter(|pair| pair[0].1 != 0 && test(pair[0].1));
            stretches.fold(0, |row, pair| row | TileSet::bits(pair[0].0..pair[1].0))
        })
    }

    /// The tiles that have a number, which is not 0.
    pub fn tiles_of(&self, number: u32) -> TileSet {
        self.select(|own| own == number)
    }

    /// The same for several numbers, in one pass.
    pub fn tiles_of_each<const N: usize>(&self, numbers: [u32; N]) -> [TileSet; N] {
        let mut sets = numbers.map(|_| TileSet::default());
        for (y, Row(changes)) in self.rows.iter().enumerate() {
            for pair in changes.windows(2) {
                if let Some(position) = numbers.iter().position(|&number| number == pair[0].1) {
                    sets[position].add_to_row(y, TileSet::bits(pair[0].0..pair[1].0));
                }
            }
        }
        sets
    }

    /// The tiles where two grids of one size differ.
    pub fn differences(&self, other: &Self) -> TileSet {
        if self.runs().eq(other.runs()) {
            return TileSet::default();
        }
        self.size.at_zero().points().filter(|&at| self.get(at) != other.get(at)).map(Rect::tile).collect()
    }

    /// The tiles of each number other than 0.
    pub fn tiles_by_number(&self) -> BTreeMap<u32, TileSet> {
        let mut tiles: BTreeMap<u32, TileSet> = BTreeMap::new();
        self.runs().for_each(|(run, number)| tiles.entry(number).or_default().add(run));
        tiles
    }

    /// Its numbers as a JSON array. Grids are nearly all of a city's bytes, so each run's number is formatted
    /// once and then copied.
    fn to_json(&self) -> Vec<u8> {
        let (mut json, mut digits) = (Vec::with_capacity(self.size.tiles() * 5 + 2), itoa::Buffer::new());
        json.push(b'[');
        let mut write = |value: u32, count: usize| {
            let start = json.len();
            if count > 0 {
                json.extend_from_slice(digits.format(value).as_bytes());
                json.push(b',');
            }
            let end = start + (json.len() - start) * count;
            while json.len() < end {
                json.extend_from_within(start..json.len().min(start + end - json.len()));
            }
        };
        let (mut written, mut current) = (0, 0);
        for (y, row) in self.rows.iter().enumerate() {
            for &(x, value) in &row.0 {
                let tile = y * self.size.width as usize + x as usize;
                write(current, tile - written);
                (written, current) = (tile, value);
            }
        }
        write(0, self.size.tiles() - written);
        json.pop_if(|last| *last == b',');
        json.push(b']');
        json
    }
}

/// Hands over finished JSON as bytes, which [`City::write`](super::City::write) passes through.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.to_json())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;

    use super::{Grid, Point, Rect, Size};

    #[test]
    fn json_has_a_number_for_every_tile() {
        let mut grid = Grid::empty(Size::new(4, 3));
        grid.fill(Rect::new(1, 0, 9, 2), 70_000);
        grid.set(Point::new(2, 1), 0);
        assert_eq!(grid.to_json(), b"[0,70000,70000,70000,0,70000,0,70000,0,0,0,0]");
        assert_eq!(Grid::default().to_json(), b"[]");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_acts_as_an_array_would(fills in vec((-2..10, -1..4, 1..9, 1..3, 0..3_u32), 0..12)) {
            let size = Size::new(9, 3);
            let (mut grid, mut cells) = (Grid::empty(size), [0; 27]);
            for (x, y, width, height, value) in fills {
                let rect = Rect::new(x, y, width, height);
                prop_assert_eq!(grid.has_in(rect, |own| own == 1), rect.points().any(|at| grid.get(at) == 1));
                grid.fill(rect, value);
                size.at_zero().points().zip(&mut cells).filter(|(at, _)| rect.contains(*at)).for_each(|(_, cell)| *cell = value);
            }
            prop_assert!(size.at_zero().points().map(|at| grid.get(at)).eq(cells));
            prop_assert!(size.at_zero().grown(1).points().all(|at| size.at_zero().contains(at) || grid.get(at) == 0));
            prop_assert!(grid.runs().eq(Grid::from_cells(size, &cells).runs()));
            prop_assert!(grid.tiles_of(1).points().eq(size.at_zero().points().filter(|&at| grid.get(at) == 1)));
            prop_assert_eq!(grid.tiles_of_each([2, 1]), [grid.tiles_of(2), grid.tiles_of(1)]);
            prop_assert_eq!(grid.to_json(), serde_json::to_vec(&cells).unwrap());
        }
    }
}
