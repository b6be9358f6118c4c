//! `mistc FILE [-o OUT]`

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::session::{Session, is_standard};
use super::{Status, output};
use crate::analysis::Analysis;
use crate::diagnostic::render::Format;

pub fn run(mut session: Session, file: &Path, out: Option<&Path>) -> Result<Status, String> {
    let out = out.map_or_else(|| default_output(file), Path::to_path_buf);
    if is_standard(&out) && session.format == Format::Json {
        return Err(
            "the city and the JSON report cannot both go to standard output; name a file with `-o`".into()
        );
    }
    session.settings.mist_only = true;
    session.settings.updated = source_date()?;
    let mut analysis = session.analyze(file)?;

    let written = if is_an_input(&out, &analysis) {
        Err(io::Error::other("it is one of the game's own files"))
    } else if !analysis.is_ok() {
        Ok(())
    } else if is_standard(&out) {
        output::buffered(io::stdout().lock(), |stdout| analysis.write_city(stdout))
    } else {
        output::replace(&out, output::Keep::Reproducible, |file| analysis.write_city(file))
    };
    match written {
        // Whoever closed the pipe has read enough.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return Ok(Status::Trouble),
        Err(cause) => analysis.could_not_write(&out, &cause),
        Ok(()) => {}
    }
    let done = if is_standard(&out) { "wrote the city".into() } else { format!("wrote {}", out.display()) };
    Ok(session.finish(&analysis, &done))
}

fn default_output(file: &Path) -> PathBuf {
    if is_standard(file) { file.into() } else { file.with_extension("city.json") }
}

fn is_an_input(out: &Path, analysis: &Analysis) -> bool {
    let real = fs::canonicalize(out).ok().filter(|real| !is_standard(out) && real.is_file());
    real.is_some_and(|real| analysis.sources.with_path(&real).is_some())
}

/// The time of a reproducible build, in milliseconds.
fn source_date() -> Result<u64, String> {
    let Some(value) = env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty()) else {
        return Ok(0);
    };
    let milliseconds = value.to_str().and_then(|seconds| seconds.parse::<u64>().ok()?.checked_mul(1000));
    milliseconds.ok_or_else(|| "SOURCE_DATE_EPOCH must be a whole number of seconds".into())
}
