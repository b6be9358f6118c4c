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
#[cfg(target_family = "wasm")]
mod hosted;
mod lines;
mod prover;
mod server;
mod tailor;
#[cfg(not(target_family = "wasm"))]
mod threads;
mod transport;
mod uris;
mod view;
mod workspace;

#[cfg(target_family = "wasm")]
pub use hosted::HostedServer;
use lsp_server::Message;
use prover::Proof;
#[cfg(not(target_family = "wasm"))]
pub use threads::run;

enum Event {
    Message(Message),
    /// Something arrived that is no message, for this reason.
    Garbled(String),
    Proved(Box<Proof>),
    /// Something has happened in a folder that a game has files in.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a host sends no word of changes"))]
    Disk,
    Closed,
}
