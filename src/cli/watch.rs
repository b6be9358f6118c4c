//! `--watch`

use std::sync::mpsc;
use std::thread;

use super::arguments::{Arguments, Command};
use super::session::Session;
use super::watcher::{LONGEST_WAIT, TIME_TO_SETTLE, Watcher};
use super::{Status, complain};

/// Ends only on wrong usage. A run with errors writes no city, so the last good one stays.
pub fn run(arguments: &Arguments) -> Result<Status, String> {
    if !matches!(
        arguments.command,
        None | Some(
            Command::Check { .. }
                | Command::Preview(_)
                | Command::Graph { .. }
                | Command::Walkthrough(_)
                | Command::Solve(_)
                | Command::Share(_)
        )
    ) {
        return Err(
            "`--watch` goes with compiling, `check`, `preview`, `graph`, `walkthrough`, `solve` and `share`"
                .into(),
        );
    }
    // One event that is waiting says as much as many.
    let (sender, events) = mpsc::sync_channel(1);
    // `sender` stays, so that waiting still takes its time where the system has no watcher.
    let wake = sender.clone();
    let mut watcher = Watcher::new(move || _ = wake.try_send(()));
    loop {
        let mut session = Session::new(&arguments.flags)?;
        let outcome = super::run(&mut session, arguments);
        // Once something has been read, an edit can fix even a `--map` that does not exist.
        let Some(files) = session.watched.as_ref().filter(|files| !files.is_empty()) else { return outcome };
        outcome.unwrap_or_else(|message| complain(&message));
        watcher.follow([files]);
        session.remark("watching for changes; Ctrl+C ends it");
        while !files.has_changed() {
            let _ = events.recv_timeout(LONGEST_WAIT);
            thread::sleep(TIME_TO_SETTLE);
        }
    }
}
