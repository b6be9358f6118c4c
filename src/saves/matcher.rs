//! Matches the entries of two lists in passes, from the surest evidence to the weakest.

use std::hash::Hash;

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;
use rustc_hash::FxHashMap;

use super::lock::Tile;

/// Past this many steps of the assignment algorithm, lookalikes are matched in reading order.
const MOST_WORK: usize = 1 << 20;

pub struct Matcher<'a, T> {
    old: &'a [T],
    new: &'a [T],
    tile: fn(&T) -> Tile,
    is_taken: Vec<bool>,
    /// For each new entry, the position of its old one.
    pub matches: Vec<Option<usize>>,
}

impl<'a, T> Matcher<'a, T> {
    pub fn new(old: &'a [T], new: &'a [T], tile: fn(&T) -> Tile) -> Self {
        Self { old, new, tile, is_taken: vec![false; old.len()], matches: vec![None; new.len()] }
    }

    pub fn starting_from(mut self, matches: &[Option<usize>]) -> Self {
        for &old in matches.iter().flatten() {
            self.is_taken[old] = true;
        }
        Self { matches: matches.into(), ..self }
    }

    /// Matches the entries that are left and have the same key. Of the old ones only candidates take part.
    pub fn pass<K: Eq + Hash>(
        &mut self,
        is_candidate: impl Fn(&T) -> bool,
        key: impl Fn(&'a T) -> Option<K>,
    ) {
        self.pass_for(|_| true, is_candidate, key);
    }

    /// [`pass`](Self::pass) for only some of the new entries.
    pub fn pass_for<K: Eq + Hash>(
        &mut self,
        is_wanted: impl Fn(&'a T) -> bool,
        is_candidate: impl Fn(&T) -> bool,
        key: impl Fn(&'a T) -> Option<K>,
    ) {
        let mut groups: FxHashMap<K, [Vec<usize>; 2]> = FxHashMap::default();
        for (position, entry) in self.new.iter().enumerate() {
            if self.matches[position].is_none()
                && is_wanted(entry)
                && let Some(key) = key(entry)
            {
                groups.entry(key).or_default()[1].push(position);
            }
        }
        if groups.is_empty() {
            return;
        }
        for (position, entry) in self.old.iter().enumerate() {
            if !self.is_taken[position]
                && is_candidate(entry)
                && let Some(group) = key(entry).and_then(|key| groups.get_mut(&key))
            {
                group[0].push(position);
            }
        }
        for [old, new] in groups.into_values() {
            let placed = |positions: Vec<usize>, entries: &[T]| -> Vec<_> {
                positions.into_iter().map(|position| (position, (self.tile)(&entries[position]))).collect()
            };
            for (old, new) in nearest(placed(old, self.old), placed(new, self.new)) {
                (self.is_taken[old], self.matches[new]) = (true, Some(old));
            }
        }
    }
}

/// The pairs with the least sum of squared distances. That is still right when all have moved alike, as they
/// do when a map grows to the west.
fn nearest(mut a: Vec<(usize, Tile)>, mut b: Vec<(usize, Tile)>) -> Vec<(usize, usize)> {
    if a.len() > b.len() {
        return nearest(b, a).into_iter().map(|(b, a)| (a, b)).collect();
    }
    if a.is_empty() || b.len() == 1 || a.len().saturating_mul(a.len()).saturating_mul(b.len()) > MOST_WORK {
        a.sort_by_key(|&(_, [x, y])| (y, x));
        b.sort_by_key(|&(_, [x, y])| (y, x));
        return a.into_iter().zip(b).map(|((a, _), (b, _))| (a, b)).collect();
    }
    let square = |a: i32, b: i32| i64::from(a.abs_diff(b).min(1 << 10)).pow(2);
    // Those on one tile keep their order.
    let costs = Matrix::from_fn(a.len(), b.len(), |(row, column)| {
        let (from, to) = (a[row].1, b[column].1);
        ((square(from[0], to[0]) + square(from[1], to[1])) << 30) + square(row as i32, column as i32)
    });
    a.iter().zip(kuhn_munkres_min(&costs).1).map(|(&(a, _), column)| (a, b[column].0)).collect()
}
