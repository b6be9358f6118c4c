//! `--watch`

use std::thread;
use std::time::Duration;

use super::arguments::{Arguments, Command};
use super::session::Session;
use super::{Status, complain};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// An editor may save in several steps, and several files at once.
const TIME_TO_SETTLE: Duration = Duration::from_millis(30);

/// Ends only on wrong usage. A run with errors writes no city, so the last good one stays.
pub fn run(arguments: &Arguments) -> Result<Status, String> {
    if !matches!(
        arguments.command,
        None | Some(
            Command::Check { .. }
                | Command::Preview(_)
                | Command::Graph { .. }
                | Command::Walkthrough { .. }
                | Command::Share(_)
        )
    ) {
        return Err(
            "`--watch` goes with compiling, `check`, `preview`, `graph`, `walkthrough` and `share`".into()
        );
    }
    loop {
        let mut session = Session::new(&arguments.flags)?;
        let outcome = super::run(&mut session, arguments);
        // Once something has been read, an edit can fix even a `--map` that does not exist.
        let Some(files) = session.watched.as_ref().filter(|files| !files.is_empty()) else { return outcome };
        outcome.unwrap_or_else(|message| complain(&message));
        session.remark("watching for changes; Ctrl+C ends it");
        while !files.has_changed() {
            thread::sleep(LOOK_EVERY);
        }
        thread::sleep(TIME_TO_SETTLE);
    }
}
