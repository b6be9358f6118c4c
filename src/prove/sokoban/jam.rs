//! Pushes after which a player cannot go on.

use super::puzzle::{Position, Push, Puzzle, Reach};
use super::search::{Search, Strategy};
use super::{Destination, Purpose};
use crate::city::TileSet;
use crate::prove::Exhausted;

impl Puzzle {
    /// The tiles of which a player has to keep one within reach: those of the exits or, with none, those of a step
    /// of the story that takes pushing.
    fn lifeline(&self, destinations: &[Destination], budget: u64) -> Option<TileSet> {
        let exits = destinations
            .iter()
            .filter(|own| own.purpose == Purpose::Exit)
            .fold(TileSet::default(), |all, own| all.or(&own.tiles));
        let mut reach = Reach::default();
        self.explore(&self.start, &mut reach);
        let steps = destinations
            .iter()
            .filter(|own| own.purpose == Purpose::Step && !self.touches(&reach, &own.tiles));
        let mut goals =
            [exits].into_iter().filter(|exits| !exits.is_empty()).chain(steps.map(|own| own.tiles.clone()));
        goals.find(|goal| self.can_reach(&self.start, goal, &mut { budget }).is_ok_and(|can| can))
    }

    fn touches(&self, reach: &Reach, goal: &TileSet) -> bool {
        reach.stood.iter().chain(&reach.passed).any(|&cell| goal.contains(self.point(cell)))
    }

    fn can_reach(&self, from: &Position, goal: &TileSet, budget: &mut u64) -> Result<bool, Exhausted> {
        let mut search = Search::new(self, from.clone(), Strategy::Novelty, None);
        while search.next(budget)?.is_some() {
            if self.touches(&search.reach, goal) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The fewest pushes, up to `most`, that are found to leave a player no way on.
    pub fn shortest_jam(
        &self,
        destinations: &[Destination],
        most: usize,
        mut budget: u64,
    ) -> Option<Vec<Push>> {
        let goal = &self.lifeline(destinations, budget)?;
        let (mut search, share) =
            (Search::new(self, self.start.clone(), Strategy::BreadthFirst, None), budget / 8);
        while search.next(&mut budget).ok()?.is_some() {
            let pushes = search.pushes();
            if pushes.len() > most {
                break;
            }
            if !self.touches(&search.reach, goal) {
                let mut left = share;
                if matches!(self.can_reach(search.position(), goal, &mut left), Ok(false)) {
                    return Some(pushes);
                }
                budget = budget.saturating_sub(share - left);
            }
        }
        None
    }
}
