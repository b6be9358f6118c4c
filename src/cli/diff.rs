//! `mistc diff OLD NEW`

use std::path::{Path, PathBuf};
use std::thread;

use clap::Args;

use super::session::{Session, is_standard};
use super::{STACK, Status, output};
use crate::diagnostic::render::Format;

#[derive(Args)]
pub struct Request {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    old: PathBuf,
    /// The same. If it is a city, each change comes with the Mist that makes it
    new: PathBuf,
}

pub fn run(session: &mut Session, Request { old, new }: &Request) -> Result<Status, String> {
    if is_standard(old) && is_standard(new) {
        return Err("only one of the two can be standard input".into());
    }
    session.settings.skips_checks = true;
    let read = |session: &Session, file: &Path| session.lower(file).map(|game| (game.version(), game));
    let second = Session { settings: session.settings.clone(), watched: None, ..*session };
    // Reading is nearly all of the work, so the two are read at once.
    let (old, new) = thread::scope(|scope| {
        let reader = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || read(&second, old));
        let new = read(session, new);
        (reader.ok().and_then(|reader| reader.join().ok()).unwrap_or_else(|| read(session, old)), new)
    });
    let (old, new) = (old?, new?);
    let diff = match (&old, &new) {
        ((Some(before), old), (Some(after), new)) => {
            old.diff(before, (after, new), session.settings.budget())
        }
        ((None, broken), _) | (_, (None, broken)) => {
            return Ok(session.report(broken).max(Status::InputHasErrors));
        }
    };
    if diff.same {
        session.remark("the two are the same game");
    }
    let text = match session.format {
        Format::Json => diff.to_json(),
        format => diff.to_text(format == Format::Short),
    };
    Ok(output::print(text.as_bytes()))
}
