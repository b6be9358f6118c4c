//! `mistc lsp`: the language server.
//!
//! One thread reads messages, one runs the prover, and this one does the rest. It takes in all that has
//! arrived before it lowers anything, so a burst of keys costs one analysis. Most requests need no more than
//! that. The prover checks and plays the lowered game, and if it is slow the checks are reported without it.

mod capabilities;
mod diagnostics;
mod discovery;
mod features;
mod game;
mod lines;
mod prover;
mod server;
mod transport;
mod uris;
mod view;
mod workspace;

use std::sync::mpsc;
use std::thread;

use lsp_server::Message;

use crate::analysis::Settings;
use crate::cli::STACK;
use crate::cli::watcher::Watcher;
use prover::Proof;
use server::Server;

enum Event {
    Message(Message),
    /// Something arrived that is no message, for this reason.
    Garbled(String),
    Proved(Box<Proof>),
    /// Something has happened in a folder that a game has files in.
    Disk,
    Closed,
}

/// Serves until the client leaves, and says whether it asked for a shutdown first.
pub fn run(settings: Settings) -> bool {
    let (sender, events) = mpsc::channel();
    let prover = prover::start(sender.clone());
    let wake = sender.clone();
    let watcher = Watcher::new(move || drop(wake.send(Event::Disk)));
    thread::spawn(move || transport::read_all(&sender));
    let server = thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || Server::new(settings, prover, watcher).serve(&events));
    server.is_ok_and(|server| server.join().unwrap_or(false))
}
