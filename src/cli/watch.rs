//! `--watch`

use std::sync::mpsc;

use super::arguments::{Arguments, Command, Flags};
use super::session::Session;
use super::watcher::{TIME_TO_SETTLE, Watcher};
use super::{Status, Watched, complain};
use crate::os;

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
    repeat(&arguments.flags, |session| super::run(session, arguments))
}

/// Does some work again whenever a file that it has read changes.
pub fn repeat(
    flags: &Flags,
    mut work: impl FnMut(&mut Session) -> Result<Status, String>,
) -> Result<Status, String> {
    // One event that is waiting says as much as many.
    let (sender, events) = mpsc::sync_channel(1);
    // `sender` stays, so that waiting still takes its time where the system has no watcher.
    let wake = sender.clone();
    let mut watcher = Watcher::new(move || _ = wake.try_send(()));
    // Its clones share what has been generated, searched and proved.
    let mut settings = Session::new(flags)?.settings;
    settings.remember_proofs();
    loop {
        let mut session =
            Session { settings: settings.clone(), watched: Some(Watched::default()), ..Session::new(flags)? };
        let outcome = work(&mut session);
        // Once something has been read, an edit can fix even a `--map` that does not exist.
        let Some(files) = session.watched.as_ref().filter(|files| !files.is_empty()) else { return outcome };
        outcome.unwrap_or_else(|message| complain(&message));
        watcher.follow([files]);
        session.remark("watching for changes; Ctrl+C ends it");
        while !files.has_changed() {
            os::wait_for_change(&events);
            os::sleep(TIME_TO_SETTLE);
        }
    }
}
