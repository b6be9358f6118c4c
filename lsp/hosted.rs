//! The server where there are no threads. Its host hands it what arrives, and says when to work.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::prover::{self, Job};
use super::server::Server;
use super::{Event, transport};
use crate::analysis::Settings;
use crate::cli::watcher::Watcher;
use crate::os::Instant;

/// A proof that took longer holds up the answers to requests, so the next waits for a pause in the typing.
const QUICK: Duration = Duration::from_millis(60);
const PAUSE: Duration = Duration::from_millis(700);

/// `mistc lsp`
pub struct HostedServer {
    server: Server,
    sender: Sender<Event>,
    events: Receiver<Event>,
    jobs: Receiver<Job>,
    /// The newest of each game.
    unproved: BTreeMap<PathBuf, Job>,
    /// The start of a message.
    unread: Vec<u8>,
    is_slow: bool,
    last_heard: Instant,
}

impl HostedServer {
    pub(crate) fn new(settings: Settings) -> Self {
        let ((sender, events), (prover, jobs)) = (mpsc::channel(), mpsc::channel());
        let server = Server::new(settings, prover, Watcher::new(|| {}));
        let (unproved, unread, is_slow) = Default::default();
        Self { server, sender, events, jobs, unproved, unread, is_slow, last_heard: Instant::now() }
    }

    /// Takes the next bytes of standard input, or none at its end.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.last_heard = Instant::now();
        self.unread.extend(bytes);
        let mut rest = &self.unread[..];
        let mut ahead = rest;
        while let Some(event) = transport::next_event(&mut ahead) {
            let _ = self.sender.send(event);
            rest = ahead;
        }
        self.unread.drain(..self.unread.len() - rest.len());
        if bytes.is_empty() {
            let _ = self.sender.send(Event::Closed);
        }
    }

    /// Does what is due. It gives the time until more is, or else whether the client left after a shutdown.
    pub fn work(&mut self) -> ControlFlow<bool, Duration> {
        loop {
            self.server.take_in(&self.events)?;
            self.unproved.extend(self.jobs.try_iter().map(|job| (job.main.clone(), job)));
            let pause = (self.last_heard + PAUSE).saturating_duration_since(Instant::now());
            let is_due = !self.is_slow || pause.is_zero();
            let Some((_, job)) = is_due.then(|| self.unproved.pop_first()).flatten() else {
                let rest = self.server.report();
                return ControlFlow::Continue(if self.unproved.is_empty() { rest } else { rest.min(pause) });
            };
            let proof = prover::prove(job);
            self.is_slow = proof.took > QUICK;
            let _ = self.sender.send(Event::Proved(proof.into()));
        }
    }
}
