//! Checking and playing a game, which is kept apart so that typing never waits for it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::{Analysis, Outcome, Settings};
use crate::prove::Walkthrough;

pub struct Job {
    pub main: PathBuf,
    pub revision: u64,
    pub lowered: Arc<Analysis>,
    pub settings: Settings,
    pub with_walkthrough: bool,
}

/// All that there is to say of a game, as it was at one revision.
pub struct Proof {
    pub main: PathBuf,
    pub revision: u64,
    pub outcome: Outcome,
    pub walkthrough: Option<Walkthrough>,
}

pub fn prove(Job { main, revision, lowered, settings, with_walkthrough }: Job) -> Proof {
    let outcome = lowered.outcome(&settings);
    let walkthrough = with_walkthrough
        .then(|| lowered.walkthrough(outcome.verdict, Default::default(), &settings))
        .flatten();
    Proof { main, revision, outcome, walkthrough }
}
