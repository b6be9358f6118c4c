//! Cheapest paths and walking distances. Ties are broken here, where no other crate's update can change them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::catalog::{Dir, Term};
use crate::city::{Point, Rect, TileSet};

/// Dijkstra's algorithm. `cost` is that of a step onto a tile, and `turn` is added where the path bends. The
/// path runs from its goal back to a start.
pub fn cheapest(
    starts: impl Iterator<Item = Point>,
    is_goal: impl Fn(Point) -> bool,
    turn: i32,
    cost: impl Fn(Point, Dir) -> Option<i32>,
) -> Option<Vec<Point>> {
    let mut best: FxHashMap<Point, (i32, Option<Dir>)> = FxHashMap::default();
    let mut waiting = BinaryHeap::new();
    for start in starts {
        best.insert(start, (0, None));
        waiting.push(Reverse((0, start)));
    }
    while let Some(Reverse((so_far, at))) = waiting.pop() {
        let (least, heading) = best[&at];
        if so_far > least {
            continue;
        }
        if is_goal(at) {
            return Some(
                std::iter::successors(Some(at), |at| Some(at.step(best[at].1?.opposite()))).collect(),
            );
        }
        for &dir in Dir::ALL {
            let next = at.step(dir);
            let Some(step) = cost(next, dir) else { continue };
            let total = so_far + step + if heading.is_some_and(|heading| heading != dir) { turn } else { 0 };
            let known = best.entry(next).or_insert((i32::MAX, None));
            if total < known.0 {
                *known = (total, Some(dir));
                waiting.push(Reverse((total, next)));
            }
        }
    }
    None
}

pub fn tiles_of(path: &[Point]) -> TileSet {
    path.iter().copied().map(Rect::tile).collect()
}

/// How many steps each open tile is from the nearest of some.
pub struct Distances {
    steps: Vec<u16>,
}

impl Distances {
    /// With a margin, so that every tile of a map has four neighbours.
    const STRIDE: usize = 130;
    const CLOSED: u16 = u16::MAX;
    const UNREACHED: u16 = u16::MAX - 1;

    pub fn new(from: &TileSet, open: &TileSet) -> Self {
        let mut steps = vec![Self::CLOSED; Self::STRIDE * Self::STRIDE];
        for run in open.runs() {
            steps[Self::index(run.origin)..][..run.size.width as usize].fill(Self::UNREACHED);
        }
        let mut queue: Vec<_> = from.and(open).points().map(Self::index).collect();
        for &start in &queue {
            steps[start] = 0;
        }
        let mut done = 0;
        while let Some(&at) = queue.get(done) {
            for next in [at - 1, at + 1, at - Self::STRIDE, at + Self::STRIDE] {
                if steps[next] == Self::UNREACHED {
                    steps[next] = steps[at] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        Self { steps }
    }

    fn index(at: Point) -> usize {
        (at.y + 1) as usize * Self::STRIDE + (at.x + 1) as usize
    }

    pub fn to(&self, at: Point) -> Option<i32> {
        Rect::new(0, 0, 128, 128)
            .contains(at)
            .then(|| self.steps[Self::index(at)])
            .filter(|&steps| steps < Self::UNREACHED)
            .map(i32::from)
    }

    /// A shortest way back from a tile.
    pub fn way_back(&self, from: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(from), |&at| {
            let nearer = Some(self.to(at)? - 1);
            at.neighbours().find(|&next| self.to(next) == nearer)
        })
    }
}
