//! The thread that checks and plays games, so that typing never waits for it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::{panic, thread};

use super::Event;
use crate::analysis::{Analysis, Outcome, Settings};
use crate::cli::STACK;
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

pub fn start(events: Sender<Event>) -> Sender<Job> {
    let (sender, jobs) = mpsc::channel::<Job>();
    // If it cannot start, games go unproved and the rest still works.
    let _ = thread::Builder::new().stack_size(STACK).spawn(move || {
        while let Ok(first) = jobs.recv() {
            let newest: BTreeMap<_, _> =
                [first].into_iter().chain(jobs.try_iter()).map(|job| (job.main.clone(), job)).collect();
            for job in newest.into_values() {
                if let Ok(proof) = panic::catch_unwind(|| prove(job)) {
                    let _ = events.send(Event::Proved(proof.into()));
                }
            }
        }
    });
    sender
}

fn prove(Job { main, revision, lowered, settings, with_walkthrough }: Job) -> Proof {
    let outcome = lowered.outcome(&settings);
    let walkthrough = with_walkthrough
        .then(|| lowered.walkthrough(outcome.verdict, Default::default(), &settings))
        .flatten();
    Proof { main, revision, outcome, walkthrough }
}
