//! `mistc decompile FILE [-o OUT | --split DIR] [--force]`

mod report;
mod write;

use std::mem;
use std::path::{Path, PathBuf};

use clap::Args;

use super::session::{Session, is_standard};
use super::{Status, output};
use crate::analysis;
use crate::decompile::{Arrangement, File};
use crate::diagnostic::render::{Format, printable};
use crate::diagnostic::{Note, NoteKind, counted};
use crate::os;
use crate::saves::Lock;
use crate::source::lock_of;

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
    /// Replace files that exist, and keep each that differs as NAME.kept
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
    let lock = Lock::of_json(&input.city, &input.keys);
    let mut files = match analysis::decompile(mem::take(&mut input.city), &arrangement) {
        Ok(files) => files,
        Err(failure) => {
            output::to_stderr(&report::failure(failure, &input.main_file, session.format));
            return Ok(Status::InputHasErrors);
        }
    };
    // A source has no placeholders, so their indices need a lock file. One that is there is another source's.
    let lock_name = files.first().map(|main| lock_of(main.path.as_ref())).unwrap_or_default();
    if let Arrangement::Stream = arrangement {
        if input.keys.has_placeholders() {
            let message =
                "this city has placeholders, so its saves need the lock file that `-o FILE` writes too";
            session.tell(Note::new(NoteKind::Saves, &input.main_file, message));
        }
    } else if input.keys.has_placeholders() || os::exists(&folder.join(&lock_name)) {
        files.push(File { path: lock_name.display().to_string(), text: lock.sorted().to_text() });
    }
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path)).collect();
    let written = if let Arrangement::Stream = arrangement {
        if !files.iter().all(|file| output::to_stdout(file.text.as_bytes())) {
            return Ok(Status::Trouble);
        }
        "the source".into()
    } else {
        paths.iter().try_for_each(|path| write::permit(path, &request.file, request.force))?;
        write::all(session, &paths, &files, request.split.is_some())?;
        report::listed(&paths)
    };
    if session.is_for_people() {
        output::to_stderr(&format!("{}wrote {}: {summary}\n", report::notes(&input), printable(&written)));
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
        let name = out.file_name().and_then(|name| name.to_str()).filter(|_| !os::is_dir(&out));
        let name = name.ok_or_else(|| format!("`{}` cannot be the name of a source", out.display()))?;
        Ok((out.parent().unwrap_or(Path::new("")).into(), Arrangement::Single(name.into())))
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
