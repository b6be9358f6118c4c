//! The command line: with the language server, the only code that touches the disk, the terminal or the
//! environment.

mod arguments;
mod art;
mod backup;
mod battle;
mod compile;
mod decompile;
mod destination;
mod diff;
mod disk;
mod explain;
mod fix;
mod format;
mod guide;
#[cfg(target_family = "wasm")]
mod hosted;
mod lock;
mod lookup;
mod names;
mod new;
mod output;
mod play;
mod playtest;
mod replace;
mod seeds;
mod session;
mod share;
mod show;
mod solve;
mod text;
mod walkthrough;
mod watch;
mod watched;
pub(crate) mod watcher;
mod workshop;

use std::process::ExitCode;

use arguments::{Arguments, Command};
pub(crate) use art::from_cache as cached_art;
use clap::{CommandFactory, Parser};
pub use disk::Disk;
#[cfg(target_family = "wasm")]
pub use hosted::{Ending, Host, HostedServer, set_host, start};
pub(crate) use output::to_stdout;
use session::Session;
pub(crate) use watched::Watched;

use crate::diagnostic::render::printable;

/// For each new thread: as much as the main one has on Linux, where the limits on nesting were set.
pub(crate) const STACK: usize = 8 << 20;

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    InputHasErrors = 1,
    /// Wrong usage, or a file that cannot be read or written.
    Trouble = 2,
}

impl Status {
    fn fine_if(is_fine: bool) -> Self {
        if is_fine { Self::Fine } else { Self::InputHasErrors }
    }
}

/// Runs `mistc` with the arguments of this process.
pub fn main() -> ExitCode {
    ExitCode::from(execute(&Arguments::parse()) as u8)
}

fn execute(arguments: &Arguments) -> Status {
    let status = if arguments.flags.watch && !matches!(arguments.command, Some(Command::Play(_))) {
        watch::run(arguments)
    } else {
        Session::new(&arguments.flags).and_then(|mut session| run(&mut session, arguments))
    };
    status.unwrap_or_else(|message| complain(&message))
}

fn complain(message: &str) -> Status {
    output::to_stderr(&format!("error: {}\n", printable(message)));
    Status::Trouble
}

/// An error is a message about wrong usage.
fn run(session: &mut Session, arguments: &Arguments) -> Result<Status, String> {
    let command = match (&arguments.command, &arguments.file) {
        (None, Some(file)) => return compile::run(session, file, arguments.output.as_deref()),
        (None, None) => return Err("name a file to compile, as in `mistc town.mist`".into()),
        (Some(_), Some(file)) => return Err(format!("`{}` cannot stand before a command", file.display())),
        (Some(_), _) if arguments.output.is_some() => {
            return Err("`-o` stands after the command that takes it".into());
        }
        (Some(command), _) => command,
    };
    match command {
        Command::Check { file } => {
            let mut analysis = session.analyze(file)?;
            analysis.note_size();
            lock::mention(&mut analysis);
            Ok(session.finish(&analysis, "checked"))
        }
        Command::Fix(request) => fix::run(session, request),
        Command::Fmt { files, check } => format::run(session, files, *check),
        Command::Walkthrough(request) => walkthrough::run(session, request),
        Command::Solve(request) => solve::run(session, request),
        Command::Play(request) => play::run(&arguments.flags, request),
        Command::Playtest(request) => playtest::run(session, request),
        Command::Battle(request) => battle::run(session, request),
        Command::Preview(preview) => show::preview(session, preview),
        Command::Art(request) => art::run(session, request),
        Command::Graph { file, maps, output, .. } => show::graph(session, file, *maps, output.as_deref()),
        Command::Share(request) => share::run(session, request),
        Command::Decompile(request) => decompile::run(session, request),
        Command::Diff(request) => diff::run(session, request),
        Command::Text { file, output } => text::run(session, file, output.as_deref()),
        Command::Explain { code } => explain::run(code.as_deref()),
        Command::Guide => Ok(output::print(guide::text().as_bytes())),
        Command::Lookup { words } => lookup::run(session, words),
        Command::New(request) => new::run(session, request),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "mistc", &mut script);
            Ok(output::print(&script))
        }
        #[cfg(not(target_family = "wasm"))]
        Command::Lsp { .. } => Ok(Status::fine_if(crate::lsp::run(session.settings.clone()))),
        #[cfg(target_family = "wasm")]
        Command::Lsp { .. } => Err("the host runs the language server".into()),
    }
}
