//! `mistc decompile FILE [-o OUT | --split DIR] [--force]`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use clap::Args;

use super::Status;
use super::output::{self, Keep};
use super::session::{Session, is_standard};
use crate::Format;
use crate::analysis::{self, Analysis, Failure};
use crate::decompile::{Arrangement, File};
use crate::diagnostic::render::printable;
use crate::diagnostic::{Code, Diagnostic, Severity, counted};

const MOST_DIFFERENCES_SHOWN: usize = 50;

#[derive(Args)]
pub struct Request {
    /// A city's .json, or `-` for standard input
    file: PathBuf,
    /// Where to write the source, or `-` for standard output [default: NAME.mist beside FILE]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write main.mist and a file for each further map into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    split: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(session: &Session, request: &Request) -> Result<Status, String> {
    if session.format == Format::Json {
        return Err(
            "`decompile` has no JSON report; `mistc check --format json` has the city's mistakes".into()
        );
    }
    let (folder, arrangement) = request.destination()?;
    let mut input = session.analyze(&request.file)?;
    if !input.is_json && !input.has_file_trouble() {
        return Err(format!("`{}` is not a city's JSON, so there is nothing to decompile", input.main_file));
    }
    if input.city.maps.is_empty() {
        return Ok(session.finish(&input, ""));
    }
    let summary =
        format!("{}, {}", counted(input.city.maps.len(), "map"), counted(input.city.story.len(), "step"));
    let files = match analysis::decompile(mem::take(&mut input.city), &arrangement) {
        Ok(files) => files,
        Err(failure) => {
            output::to_stderr(&explain(failure, &input.main_file, session.format));
            return Ok(Status::InputHasErrors);
        }
    };
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path)).collect();
    let written = if let Arrangement::Stream = arrangement {
        if !files.iter().all(|file| output::to_stdout(file.text.as_bytes())) {
            return Ok(Status::Trouble);
        }
        "the source".into()
    } else {
        paths.iter().try_for_each(|path| request.may_write(path))?;
        write_all(&paths, &files, request.split.is_some())?;
        listed(&paths)
    };
    if session.is_for_people() {
        output::to_stderr(&format!("{}wrote {}: {summary}\n", notes(&input), printable(&written)));
    }
    Ok(Status::Fine)
}

impl Request {
    /// The folder of the main file, and the files to write there.
    fn destination(&self) -> Result<(PathBuf, Arrangement), String> {
        if let Some(folder) = &self.split {
            return Ok((folder.clone(), Arrangement::Split));
        }
        let out = self.output.clone().unwrap_or_else(|| default_output(&self.file));
        if is_standard(&out) {
            return Ok((PathBuf::new(), Arrangement::Stream));
        }
        let name = out.file_name().and_then(|name| name.to_str()).filter(|_| !out.is_dir());
        let name = name.ok_or_else(|| format!("`{}` cannot be the name of a source", out.display()))?;
        Ok((out.parent().unwrap_or(Path::new("")).into(), Arrangement::Single(name.into())))
    }

    fn may_write(&self, path: &Path) -> Result<(), String> {
        let input = fs::canonicalize(&self.file).ok().filter(|_| !is_standard(&self.file));
        let objection = match fs::metadata(path) {
            Ok(_) if input.is_some() && fs::canonicalize(path).ok() == input => "it is the city itself",
            Ok(earlier) if earlier.is_file() && !self.force => "it exists; pass `--force` to replace it",
            Ok(earlier) if earlier.is_dir() => "it is a folder",
            Ok(earlier) if earlier.permissions().readonly() => "it is read-only",
            _ => return Ok(()),
        };
        Err(format!("cannot write `{}`: {objection}", path.display()))
    }
}

fn default_output(file: &Path) -> PathBuf {
    if is_standard(file) {
        return file.into();
    }
    let stem = file.with_extension("");
    let is_city = stem.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("city"));
    if is_city { stem.with_extension("mist") } else { file.with_extension("mist") }
}

/// The main file goes last, so that it never names a file that is not there. If any cannot be written, the
/// new ones are taken away again.
fn write_all(paths: &[PathBuf], files: &[File], makes_folders: bool) -> Result<(), String> {
    let new: Vec<_> = paths.iter().filter(|path| fs::symlink_metadata(path).is_err()).collect();
    let write = |path: &Path, file: &File| -> io::Result<()> {
        path.parent().filter(|_| makes_folders).map_or(Ok(()), fs::create_dir_all)?;
        output::replace(path, Keep::Precious, |out| out.write_all(file.text.as_bytes()))
    };
    paths.iter().zip(files).rev().try_for_each(|(path, file)| {
        write(path, file).map_err(|cause| {
            new.iter().for_each(|path| drop(fs::remove_file(path)));
            format!("cannot write `{}`: {}", path.display(), analysis::reason(&cause))
        })
    })
}

fn listed(paths: &[PathBuf]) -> String {
    match paths {
        [main, others @ ..] if !others.is_empty() => {
            format!("{} and {}", main.display(), counted(others.len(), "more file"))
        }
        _ => paths.iter().map(|path| path.display().to_string()).collect(),
    }
}

/// What an author should know of the city that went in.
fn notes(input: &Analysis) -> String {
    let count =
        |test: &dyn Fn(&Diagnostic) -> bool| input.diagnostics.iter().filter(|found| test(found)).count();
    let repairs = count(&|found| matches!(found.code, Code::ImportAlters | Code::MissingField));
    let errors = count(&|found| found.severity() == Severity::Error && found.code != Code::ImportAlters);
    let notes = [
        (
            repairs,
            format!("import would repair {} of the city, and so has the source", counted(repairs, "value")),
        ),
        (errors, format!("the city has {}, which the source keeps", counted(errors, "error"))),
    ];
    let notes = notes.into_iter().filter(|&(count, _)| count > 0);
    notes.map(|(_, note)| format!("note: {note}; `mistc check` on the city says more\n")).collect()
}

fn explain(failure: Failure, input: &str, format: Format) -> String {
    let (reason, details) = match failure {
        Failure::Refused(reason) => (reason, String::new()),
        Failure::Rejected(source) => ("the source would not compile".into(), source.report(format)),
        Failure::Differs(differences) => {
            let shown = differences.iter().take(MOST_DIFFERENCES_SHOWN);
            let lines = shown.map(|difference| format!("  {}\n", printable(&difference.to_string())));
            (format!("the source would differ in {}", counted(differences.len(), "field")), lines.collect())
        }
    };
    format!("error: cannot decompile `{}`: {}\n{details}", printable(input), printable(&reason))
}
