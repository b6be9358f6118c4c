//! Finds the steps of a walk. DreamMist has no path finding, and skips a step that is blocked.

use pathfinding::prelude::{astar, dijkstra_reach};
use rustc_hash::FxHashMap;

use crate::catalog::{Dir, Term};
use crate::city::{Point, TileSet};
use crate::engine::end_of_walk;

/// How far round someone walks to keep off a tile that may be taken.
const DETOUR: u32 = 40;
/// How many steps beyond the longest way it may take to bring a player from several tiles to one.
const MOST_SHUFFLING: u32 = 10;
const MOST_TRIES: usize = 16_000;

/// What one walker can do on a map.
pub struct Floor {
    /// The tiles that stop no step.
    pub open: TileSet,
    /// Those of them that a way may lead over. A cutscene would walk the player on water.
    pub dry: TileSet,
    /// The open tiles that may be taken or closed at the time.
    pub doubtful: TileSet,
}

/// The ways over a [`Floor`] to the nearest of some goals.
pub struct Routes<'f> {
    floor: &'f Floor,
    costs: FxHashMap<Point, u32>,
}

impl Floor {
    /// Where some steps end. The walker gets no further than `obstacle`.
    pub fn follow(&self, from: Point, steps: &[Dir], obstacle: Option<Point>) -> Point {
        end_of_walk(from, steps, |at| self.open.contains(at) && Some(at) != obstacle)
    }

    /// Where a walk to `goal` may end. A tile that is solid or taken is only walked up to.
    pub fn beside_or_on(&self, goal: Point) -> Vec<Point> {
        if self.dry.contains(goal) { vec![goal] } else { goal.neighbours().collect() }
    }

    fn toll(&self, at: Point) -> u32 {
        if self.doubtful.contains(at) { DETOUR } else { 1 }
    }

    pub fn routes_to(&self, goals: &[Point]) -> Routes<'_> {
        // The search runs backwards, from a node that stands for all the goals.
        let before = |node: &Option<Point>| {
            let (tiles, toll) = match *node {
                None => (goals.to_vec(), 0),
                Some(at) => (at.neighbours().collect(), self.toll(at)),
            };
            tiles.into_iter().filter(|&at| self.dry.contains(at)).map(move |at| (Some(at), toll))
        };
        let reached = dijkstra_reach(&None, before);
        Routes { floor: self, costs: reached.filter_map(|own| Some((own.node?, own.total_cost))).collect() }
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
        let after = |tiles: &[Point], dir| {
            let mut next: Vec<_> = tiles.iter().map(|&at| self.floor.follow(at, &[dir], None)).collect();
            next.sort_unstable();
            next.dedup();
            next
        };
        let mut tries = 0;
        let successors = |tiles: &Vec<Point>| {
            tries += Dir::ALL.len();
            let ways = Dir::ALL.iter().filter(|_| tries <= MOST_TRIES).map(|&dir| after(tiles, dir));
            let toll = |next: &[Point]| next.iter().map(|&at| self.floor.toll(at)).max().unwrap_or(1);
            let priced = |next: Vec<Point>| furthest(&next).map(|_| toll(&next)).map(|toll| (next, toll));
            ways.filter_map(priced).collect::<Vec<_>>()
        };
        let left = |tiles: &Vec<Point>| furthest(tiles).unwrap_or(0);
        let found = astar(&starts.to_vec(), successors, left, |tiles| left(tiles) == 0);
        let steps = found.filter(|&(_, cost)| cost <= least + MOST_SHUFFLING).and_then(|(path, _)| {
            let step =
                |pair: &[Vec<Point>]| Dir::ALL.iter().copied().find(|&dir| after(&pair[0], dir) == pair[1]);
            path.windows(2).map(step).collect()
        });
        (steps, tries.min(MOST_TRIES) / Dir::ALL.len())
    }
}
