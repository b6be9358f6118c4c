//! Checking and playing a game, which is kept apart so that typing never waits for it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{Analysis, Outcome, Settings};
use crate::os::Instant;
use crate::preview::page::Routes;

pub struct Job {
    pub main: PathBuf,
    pub revision: u64,
    pub lowered: Arc<Analysis>,
    pub settings: Settings,
    pub with_routes: bool,
}

/// All that there is to say of a game, as it was at one revision.
pub struct Proof {
    pub main: PathBuf,
    pub revision: u64,
    pub outcome: Outcome,
    pub routes: Routes,
    pub took: Duration,
}

pub fn prove(Job { main, revision, lowered, settings, with_routes }: Job) -> Proof {
    let start = Instant::now();
    let outcome = lowered.outcome(&settings);
    let routes =
        if with_routes { lowered.routes(outcome.verdict, &settings, true) } else { Routes::default() };
    Proof { main, revision, outcome, routes, took: Instant::now().saturating_duration_since(start) }
}
