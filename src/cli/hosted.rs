//! The command line in WebAssembly.

use clap::Parser;

use super::arguments::{Arguments, Command};
use super::session::Session;
use super::{Status, complain, execute, output};
pub use crate::lsp::HostedServer;
pub use crate::os::{Host, set_host};

/// How far a command has come when [`start`] returns.
pub enum Ending {
    /// With this code.
    Exited(u8),
    /// A host cannot be waited for, so it drives the language server itself.
    Serving(Box<HostedServer>),
}

/// Runs `mistc` with the arguments that follow its name.
pub fn start(arguments: Vec<String>) -> Ending {
    let status = match Arguments::try_parse_from(["mistc".into()].into_iter().chain(arguments)) {
        Ok(Arguments { command: Some(Command::Lsp { .. }), flags, .. }) if !flags.watch => {
            match Session::new(&flags) {
                Ok(session) => return Ending::Serving(HostedServer::new(session.settings).into()),
                Err(message) => complain(&message),
            }
        }
        Ok(arguments) => execute(&arguments),
        Err(misuse) if misuse.use_stderr() => {
            output::to_stderr(&misuse.to_string());
            Status::Trouble
        }
        Err(help) => output::print(help.to_string().as_bytes()),
    };
    Ending::Exited(status as u8)
}
