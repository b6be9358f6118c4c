use std::cell::Cell;

use super::ledger::Ledger;
use super::stage::Stage;
use crate::check::subject::Subject;

/// A city, made ready to be played.
pub struct Game<'c> {
    pub subject: &'c Subject<'c>,
    pub ledger: Ledger<'c>,
    /// One for each map.
    pub stages: Vec<Stage>,
    pub budget: &'c Budget,
}

/// How much work is left. It is counted, and not timed, so that verdicts repeat.
pub struct Budget(Cell<usize>);

/// The budget ran out.
#[derive(Clone, Copy, Debug)]
pub struct Exhausted {
    /// The map that took the most of it, where that is known.
    pub map: Option<usize>,
}

impl<'c> Game<'c> {
    pub fn new(subject: &'c Subject<'c>, budget: &'c Budget) -> Self {
        let ledger = Ledger::new(subject);
        Self { stages: Stage::of_all(subject, &ledger), subject, ledger, budget }
    }
}

impl Budget {
    /// A unit is about the work of looking at one way that a move can turn out.
    pub fn new(units: usize) -> Self {
        Self(Cell::new(units))
    }

    pub fn refill(&self, units: usize) {
        self.0.set(units);
    }

    pub fn spend(&self, units: usize) -> Result<(), Exhausted> {
        let left = self.0.get().checked_sub(units);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(Exhausted { map: None })
    }
}
