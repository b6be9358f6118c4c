//! The server on a real system: a thread that reads, one that proves, and one for the rest.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::{panic, thread};

use super::prover::{Job, prove};
use super::server::Server;
use super::{Event, transport};
use crate::analysis::Settings;
use crate::cli::STACK;
use crate::cli::watcher::Watcher;
use crate::os;

/// Serves until the client leaves, and says whether it asked for a shutdown first.
pub fn run(settings: Settings) -> bool {
    let (sender, events) = mpsc::channel();
    let prover = start_prover(sender.clone());
    let wake = sender.clone();
    let watcher = Watcher::new(move || drop(wake.send(Event::Disk)));
    thread::spawn(move || read_all(&sender));
    let server = thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || Server::new(settings, prover, watcher).serve(&events));
    server.is_ok_and(|server| server.join().unwrap_or(false))
}

fn read_all(events: &Sender<Event>) {
    let mut stdin = os::stdin().lock();
    while transport::next_event(&mut stdin).is_some_and(|event| events.send(event).is_ok()) {}
    let _ = events.send(Event::Closed);
}

fn start_prover(events: Sender<Event>) -> Sender<Job> {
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
