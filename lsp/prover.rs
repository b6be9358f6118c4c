//! The thread that plays games, so that typing never waits for it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::{panic, thread};

use super::{Event, STACK};
use crate::analysis::{Analysis, Input, Settings, analyze};
use crate::cli::Disk;
use crate::play::Walkthrough;
use crate::source::{Buffers, Overlay};

pub struct Job {
    pub main: PathBuf,
    pub revision: u64,
    pub buffers: Buffers,
    pub settings: Settings,
    pub with_walkthrough: bool,
}

/// The whole analysis of a game, as it was at one revision.
pub struct Proof {
    pub main: PathBuf,
    pub revision: u64,
    pub analysis: Analysis,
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

fn prove(Job { main, revision, buffers, settings, with_walkthrough }: Job) -> Proof {
    let analysis = analyze(Input::File(&main), &Overlay { files: &buffers, under: &Disk }, &settings);
    Proof {
        main,
        revision,
        walkthrough: with_walkthrough.then(|| analysis.walkthrough()).flatten(),
        analysis,
    }
}
