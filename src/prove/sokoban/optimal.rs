//! Solutions with the fewest pushes, and among those the fewest moves.

use pathfinding::directed::dijkstra::dijkstra;

use super::puzzle::{Position, Push, Puzzle, Reach};
use super::search::{Search, Strategy};
use crate::catalog::Dir;
use crate::city::{Point, TileSet};
use crate::engine::Input;
use crate::prove::Exhausted;

/// A push counts for more than any number of moves.
const PUSH: u64 = 1 << 32;

pub struct Solution {
    pub inputs: Vec<Input>,
    /// The moves of boulders among them.
    pub pushes: Vec<Push>,
    /// Whether it is known that none is shorter.
    pub is_shortest: bool,
}

impl Solution {
    /// Each press of a direction is one, however far it slides the player.
    pub fn moves(&self) -> impl Iterator<Item = Dir> {
        self.inputs.iter().filter_map(|&input| if let Input::Walk(dir) = input { Some(dir) } else { None })
    }
}

impl Puzzle {
    /// The shortest way onto a goal or, where that takes too long to find, any way.
    pub fn solution(&self, goal: &TileSet, budget: u64) -> Result<Option<Solution>, Exhausted> {
        let (mut search, mut left) = (Search::new(self, self.start.clone(), Strategy::Novelty, None), budget);
        while search.next(&mut left)?.is_some() {
            if self.last_stretch(&search.reach, goal).is_some() {
                let shortest = self.fewest_pushes(goal, left / 2);
                let is_shortest = shortest.is_some();
                let mut pushes = shortest.unwrap_or_else(|| self.without_idle(search.pushes(), goal));
                let inputs = self.inputs(&pushes, goal);
                pushes.retain(|push| push.to.is_some());
                return Ok(inputs.map(|inputs| Solution { inputs, pushes, is_shortest }));
            }
        }
        Ok(None)
    }

    fn fewest_pushes(&self, goal: &TileSet, mut budget: u64) -> Option<Vec<Push>> {
        let mut reach = Reach::default();
        // `None` is the goal.
        let onward = |position: &Option<Position>| {
            let Some(position) = position.as_ref().filter(|_| budget > 0) else { return Vec::new() };
            self.explore(position, &mut reach);
            budget = budget.saturating_sub((reach.stood.len() + 100 * reach.pushes.len()) as u64);
            let end = self.last_stretch(&reach, goal).map(|way| (None, way.len() as u64));
            reach
                .pushes
                .iter()
                .map(|&push| (Some(position.after(push)), cost(&reach, push)))
                .chain(end)
                .collect()
        };
        let (positions, _) = dijkstra(&Some(self.start.clone()), onward, Option::is_none)?;
        let positions: Vec<_> = positions.into_iter().flatten().collect();
        let pushes = positions.windows(2).map(|pair| {
            self.explore(&pair[0], &mut reach);
            reach
                .pushes
                .iter()
                .copied()
                .filter(|&push| pair[0].after(push) == pair[1])
                .min_by_key(|&push| cost(&reach, push))
        });
        pushes.collect::<Option<_>>().filter(|_| budget > 0)
    }

    /// Where a slide can end while no boulder has been pushed.
    pub fn stops(&self) -> Vec<Point> {
        let mut reach = Reach::default();
        self.explore(&self.start, &mut reach);
        reach.stops.iter().map(|&cell| self.point(cell)).collect()
    }
}

fn cost(reach: &Reach, push: Push) -> u64 {
    reach.way_to(push.from).len() as u64 + if push.to.is_some() { PUSH + 1 } else { 0 }
}
