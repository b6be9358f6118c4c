//! The command line: the only code that touches the disk, the terminal or the environment.

mod arguments;
mod compile;
mod decompile;
mod disk;
mod explain;
mod fix;
mod format;
mod output;
mod session;
mod walkthrough;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
pub use disk::Disk;
use session::Session;

use crate::diagnostic::render::printable;

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    InputHasErrors = 1,
    /// Wrong usage, or a file that cannot be read or written.
    Trouble = 2,
}

/// Runs `mistc` with the arguments of this process.
pub fn main() -> ExitCode {
    let status = run(&Arguments::parse()).unwrap_or_else(|message| {
        output::to_stderr(&format!("error: {}\n", printable(&message)));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

/// An error is a message about wrong usage.
fn run(arguments: &Arguments) -> Result<Status, String> {
    let session = Session::new(&arguments.flags)?;
    match (&arguments.command, &arguments.file) {
        (None, Some(file)) => compile::run(session, file, arguments.output.as_deref()),
        (None, None) => Err("name a file to compile, as in `mistc town.mist`".into()),
        (Some(_), Some(file)) => Err(format!("`{}` cannot stand before a command", file.display())),
        (Some(_), _) if arguments.output.is_some() => Err("`-o` goes only with compiling".into()),
        (Some(Command::Fix { file, takes_unsafe }), _) => fix::run(session, file, *takes_unsafe),
        (Some(Command::Fmt { files, check }), _) => format::run(&session, files, *check),
        (Some(Command::Decompile(request)), _) => decompile::run(&session, request),
        (Some(Command::Explain { code }), _) => explain::run(code.as_deref()),
        (Some(Command::Walkthrough { file }), _) => walkthrough::run(&session, file),
        (Some(Command::Check { file }), _) => Ok(session.finish(&session.analyze(file)?, "checked")),
    }
}
