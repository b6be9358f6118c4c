//! `mistc FILE [-o OUT]`

use std::path::{Path, PathBuf};
use std::{env, io, mem};

use super::session::{Session, is_standard};
use super::{Status, output};

pub fn run(session: &mut Session, file: &Path, out: Option<&Path>) -> Result<Status, String> {
    let out = out.map_or_else(|| default_output(file), Path::to_path_buf);
    if is_standard(&out) {
        session.claim_stdout("the city")?;
    }
    session.settings.mist_only = true;
    session.settings.updated = source_date()?;
    let mut analysis = session.analyze(file)?;

    let written = if analysis.is_ok() {
        output::deliver(&out, &analysis, |out| analysis.write_city(out))
    } else {
        Ok(())
    };
    match written {
        // Whoever closed the pipe has read enough.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return Ok(Status::Trouble),
        Err(cause) => analysis.could_not_write(&out, &cause),
        Ok(()) => {}
    }
    let done = if is_standard(&out) { "wrote the city".into() } else { format!("wrote {}", out.display()) };
    let status = session.finish(&analysis, &done);
    if session.watched.is_none() {
        // The process is about to end, and freeing a large game piece by piece would only delay that.
        mem::forget(analysis);
    }
    Ok(status)
}

fn default_output(file: &Path) -> PathBuf {
    if is_standard(file) { file.into() } else { file.with_extension("city.json") }
}

/// The time of a reproducible build, in milliseconds.
fn source_date() -> Result<u64, String> {
    let Some(value) = env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty()) else {
        return Ok(0);
    };
    let milliseconds = value.to_str().and_then(|seconds| seconds.parse::<u64>().ok()?.checked_mul(1000));
    milliseconds.ok_or_else(|| "SOURCE_DATE_EPOCH must be a whole number of seconds".into())
}
