//! How much work each search may take. Work is counted and not timed, so results are the same everywhere.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::sokoban::{Survey, Surveyor};

/// A search ran out of budget.
#[derive(Clone, Copy, Debug)]
pub struct Exhausted;

/// Has other cores, and a cache of puzzles.
pub trait Workshop: Debug + Send + Sync + RefUnwindSafe {
    /// What [`Surveyor::survey`] gives for each.
    fn survey(&self, puzzles: Vec<Surveyor>, budget: u64) -> Vec<Arc<Survey>>;

    /// Does `own`, and meanwhile `beside` if a thread can be had for it.
    fn join(&self, own: &mut dyn FnMut(), beside: &(dyn Fn() + Sync));
}

/// The limits of each kind of search, times the effort. At an effort of 1, none is more than a few seconds' work.
#[derive(Clone, Copy)]
pub struct Budget<'b> {
    effort: u32,
    workshop: Option<&'b dyn Workshop>,
}

impl<'b> Budget<'b> {
    pub fn new(effort: u32, workshop: Option<&'b dyn Workshop>) -> Self {
        Self { effort: effort.max(1), workshop }
    }

    pub(super) fn survey(self, puzzles: Vec<Surveyor>, budget: u64) -> Vec<Arc<Survey>> {
        match self.workshop {
            Some(workshop) => workshop.survey(puzzles, budget),
            None => puzzles.iter().map(|puzzle| Arc::new(puzzle.survey(budget, &|_| {}))).collect(),
        }
    }

    pub fn effort(self) -> u32 {
        self.effort
    }

    fn scaled(self, work: u64) -> u64 {
        work * u64::from(self.effort)
    }

    /// For one question, in nodes of decision diagrams.
    pub(super) fn sets(self) -> u64 {
        self.scaled(25_000_000)
    }

    /// For one map of the model, in runs of the engine.
    pub(super) fn runs(self) -> u64 {
        self.scaled(200_000)
    }

    /// For one puzzle, in tiles that are walked to.
    pub(super) fn puzzle(self) -> u64 {
        self.scaled(60_000_000)
    }

    /// The same, for a search that no verdict hangs on.
    pub(super) fn moment(self) -> u64 {
        self.scaled(400_000)
    }

    /// The same, for the first look at each puzzle. One that an answer is then found to hang on gets the whole budget.
    pub(super) fn glance(self) -> u64 {
        self.scaled(100_000)
    }
}
