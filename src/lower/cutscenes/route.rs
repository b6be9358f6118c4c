//! Finds the steps of a walk. DreamMist has no path finding, and skips a step that is blocked.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, HashSet};

use crate::catalog::{Dir, Term};
use crate::city::{Point, TileSet};

/// How far round someone walks to keep off a tile that may be taken.
const DETOUR: u32 = 40;
/// How many steps beyond the longest way it may take to bring a player from several tiles to one.
const MOST_SHUFFLING: u32 = 10;
const MOST_TRIES: usize = 4_000;

/// What one walker can do on a map.
pub struct Floor {
    pub open: TileSet,
    /// The open tiles that may be taken or closed at the time.
    pub doubtful: TileSet,
}

/// The ways over a [`Floor`] to the nearest of some goals.
pub struct Routes<'f> {
    floor: &'f Floor,
    costs: HashMap<Point, u32>,
}

/// Where some steps end, when each onto a tile that is not free is skipped.
pub fn end_of(from: Point, steps: &[Dir], is_free: impl Fn(Point) -> bool) -> Point {
    steps.iter().fold(from, |at, &dir| Some(at.step(dir)).filter(|&next| is_free(next)).unwrap_or(at))
}

impl Floor {
    /// Where some steps end. The walker gets no further than `obstacle`.
    pub fn follow(&self, from: Point, steps: &[Dir], obstacle: Option<Point>) -> Point {
        end_of(from, steps, |at| self.open.contains(at) && Some(at) != obstacle)
    }

    /// Where a walk to `goal` may end. A tile that is solid or taken is only walked up to.
    pub fn beside_or_on(&self, goal: Point) -> Vec<Point> {
        if self.open.contains(goal) { vec![goal] } else { goal.neighbours().collect() }
    }

    fn toll(&self, at: Point) -> u32 {
        if self.doubtful.contains(at) { DETOUR } else { 1 }
    }

    pub fn routes_to(&self, goals: &[Point]) -> Routes<'_> {
        let mut costs = HashMap::new();
        let goals = goals.iter().filter(|&&goal| self.open.contains(goal));
        let mut queue: BinaryHeap<_> = goals.map(|&goal| Reverse((0, goal))).collect();
        while let Some(Reverse((cost, at))) = queue.pop() {
            if let Entry::Vacant(unknown) = costs.entry(at) {
                unknown.insert(cost);
                let before =
                    at.neighbours().filter(|&next| self.open.contains(next) && !costs.contains_key(&next));
                queue.extend(before.map(|next| Reverse((cost + self.toll(at), next))));
            }
        }
        Routes { floor: self, costs }
    }
}

impl Routes<'_> {
    pub fn tiles_searched(&self) -> usize {
        self.costs.len()
    }

    fn cost_by(&self, from: Point, dir: Dir) -> Option<u32> {
        let next = from.step(dir);
        Some(self.costs.get(&next)? + self.floor.toll(next))
    }

    /// The cheapest way, which keeps straight on where it can.
    pub fn way_from(&self, start: Point) -> Option<Vec<Dir>> {
        let (mut at, mut steps) = (start, Vec::new());
        while self.costs.get(&at) != Some(&0) {
            let ways = steps.last().into_iter().chain(Dir::ALL).copied();
            let (_, dir) =
                ways.filter_map(|dir| Some((self.cost_by(at, dir)?, dir))).min_by_key(|way| way.0)?;
            steps.push(dir);
            at = at.step(dir);
        }
        Some(steps)
    }

    /// The way that ends nearest to its goal, over all the tiles where the player may be standing in it.
    pub fn past_player(&self, start: Point, player: &[Point]) -> Option<Vec<Dir>> {
        let plain = self.way_from(start)?;
        let setting_off = |&dir: &Dir| {
            self.cost_by(start, dir).filter(|_| !plain.is_empty())?;
            Some([vec![dir], self.way_from(start.step(dir))?].concat())
        };
        let miss = |steps: &Vec<Dir>| -> usize {
            let ends = player.iter().map(|&tile| self.floor.follow(start, steps, Some(tile)));
            ends.map(|end| self.way_from(end).map_or(0, |rest| rest.len())).sum()
        };
        let others: Vec<_> = Dir::ALL.iter().filter_map(setting_off).collect();
        [plain].into_iter().chain(others).min_by_key(|steps| (miss(steps), steps.len()))
    }

    /// One list of steps that leads to a goal from each of several tiles, by way of steps into walls.
    /// Gives the number of tries with it.
    pub fn gathering(&self, starts: &[Point]) -> (Option<Vec<Dir>>, usize) {
        let furthest =
            |tiles: &[Point]| tiles.iter().try_fold(0, |most, at| Some(*self.costs.get(at)?.max(&most)));
        let Some(least) = furthest(starts) else { return (None, 0) };
        let mut seen = HashSet::from([starts.to_vec()]);
        let mut queue = BinaryHeap::from([Reverse((least, least, starts.to_vec(), Vec::new()))]);
        while let Some(Reverse((total, left, tiles, steps))) = queue.pop().filter(|_| seen.len() < MOST_TRIES)
        {
            if left == 0 {
                return (Some(steps.into_iter().map(|way: usize| Dir::ALL[way]).collect()), seen.len());
            }
            for (way, &dir) in Dir::ALL.iter().enumerate() {
                let mut next: Vec<_> = tiles.iter().map(|&at| self.floor.follow(at, &[dir], None)).collect();
                next.sort_unstable();
                next.dedup();
                let spent = total - left + next.iter().map(|&at| self.floor.toll(at)).max().unwrap_or(1);
                let left = furthest(&next).filter(|left| spent + left <= least + MOST_SHUFFLING);
                if let Some(left) = left.filter(|_| seen.insert(next.clone())) {
                    queue.push(Reverse((spent + left, left, next, [&steps[..], &[way]].concat())));
                }
            }
        }
        (None, seen.len())
    }
}
