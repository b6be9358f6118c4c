//! `mistc FILE [-o OUT]`

use std::path::{Path, PathBuf};
use std::{io, mem, thread};

use super::destination::{self, Pending};
use super::session::{Session, is_standard};
use super::{STACK, Status, lock, output};
use crate::analysis::{Analysis, Settings};
use crate::os;
use crate::source::output_of;

pub fn run(session: &mut Session, file: &Path, out: Option<&Path>) -> Result<Status, String> {
    let out =
        out.map_or_else(|| default_output(file, session.settings.translation.as_deref()), Path::to_path_buf);
    if is_standard(&out) {
        session.claim_stdout("the city")?;
    }
    session.settings.mist_only = true;
    session.settings.updated = source_date()?;
    session.settings.output = Some(out.clone()).filter(|out| !is_standard(out));
    let mut analysis = session.lower(file)?;
    let prepared = conclude_while_writing(&mut analysis, &session.settings, &out);
    analysis.note_size();
    let written = if analysis.is_ok() { write(session, &mut analysis, &out, prepared) } else { Ok(()) };
    match written {
        Err(cause) if output::reader_has_left(&cause) => return Ok(Status::Trouble),
        Err(cause) => analysis.could_not_write(&out, &cause),
        Ok(()) => {}
    }
    let done = if is_standard(&out) { "wrote the city".into() } else { format!("wrote {}", out.display()) };
    let status = session.finish(&analysis, &done);
    // A WebAssembly module goes on to run other commands.
    if session.watched.is_none() && cfg!(not(target_family = "wasm")) {
        // The process is about to end, and freeing a large game piece by piece would only delay that.
        mem::forget(analysis);
    }
    Ok(status)
}

/// The lock file goes first, so that no city is out whose keys it lacks.
fn write(session: &Session, game: &mut Analysis, out: &Path, prepared: Option<Pending>) -> io::Result<()> {
    let pending = match prepared {
        Some(pending) => Some(pending),
        None => destination::prepare(out, game, |file| game.write_city(file))?,
    };
    let Some(pending) = pending else {
        lock::mention(game);
        return destination::stream(out, |out| game.write_city(out));
    };
    lock::write(session, game);
    if let Some(mut kept) = pending.put_in_place()? {
        kept.message += &format!("; `mistc diff {} {}` shows what differs", game.main_file, kept.file);
        game.notes.push(kept);
    }
    session.ignore_change_to(out);
    Ok(())
}

/// Writing a large city takes as long as checking and playing it, so the two are done at once. A failure is
/// left for [`write`] to meet again.
fn conclude_while_writing<'p>(
    lowered: &mut Analysis,
    settings: &Settings,
    out: &'p Path,
) -> Option<Pending<'p>> {
    let write = || destination::prepare(out, lowered, |file| lowered.write_city(file)).ok()?;
    let (examined, replacement) = thread::scope(|scope| {
        let writer = (lowered.city.is_worth_a_thread() && lowered.is_ok())
            .then(|| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, write));
        (lowered.examine(settings, &mut |_| {}), writer.and_then(|writer| writer.ok()?.join().ok()?))
    });
    lowered.conclude(examined, settings);
    replacement
}

/// `town.city.json`, or with `de.po` or `town.de.po` beside it, `town.de.city.json`.
fn default_output(file: &Path, translation: Option<&Path>) -> PathBuf {
    let language =
        translation.and_then(Path::file_stem).map(|stem| Path::new(stem).extension().unwrap_or(stem));
    match language {
        _ if is_standard(file) => file.into(),
        Some(language) => file.with_extension(format!("{}.city.json", language.display())),
        None => output_of(file),
    }
}

/// The time of a reproducible build, in milliseconds.
fn source_date() -> Result<u64, String> {
    let Some(value) = os::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty()) else {
        return Ok(0);
    };
    let milliseconds = value.to_str().and_then(|seconds| seconds.parse::<u64>().ok()?.checked_mul(1000));
    milliseconds.ok_or_else(|| "SOURCE_DATE_EPOCH must be a whole number of seconds".into())
}
