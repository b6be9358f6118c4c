//! `mistc fix FILE [--unsafe] [--diff]`

use std::path::PathBuf;

use clap::Args;
use similar::TextDiff;

use super::disk::Disk;
use super::session::{STDIN, Session, is_standard, read_stdin};
use super::{Status, output, replace};
use crate::analysis::{self, Fixed, FixedFile, Input};
use crate::diagnostic::render::printable;

#[derive(Args)]
pub struct Request {
    /// The .mist file that holds the `city`, or `-` to fix standard input to standard output
    file: PathBuf,
    /// Also apply those that are a guess
    #[arg(long = "unsafe")]
    takes_unsafe: bool,
    /// Change nothing, and print the edits as a unified diff
    #[arg(long)]
    diff: bool,
}

pub fn run(session: &mut Session, Request { file, takes_unsafe, diff }: &Request) -> Result<Status, String> {
    if *diff {
        session.claim_stdout("the diff")?;
    } else if is_standard(file) {
        session.claim_stdout("the fixed text")?;
    } else {
        replace::require_source(file)?;
    }
    session.settings.mist_only = true;
    let stdin = is_standard(file).then(read_stdin).transpose()?;
    let input = stdin.as_deref().map_or(Input::File(file), |bytes| Input::Text { name: STDIN, bytes });
    let mut fixed = analysis::apply_fixes(input, &Disk, &session.settings, *takes_unsafe);

    let status = if *diff { show(session, &fixed) } else { write(session, &mut fixed, stdin) };
    if status != Status::Trouble {
        let left = fixed.analysis.diagnostics.iter().filter(|found| !found.fixes.is_empty()).count();
        let hint = match left > 0 && !takes_unsafe {
            true => format!("; `--unsafe` would try {left} more"),
            false => String::new(),
        };
        let verb = if *diff { "would apply" } else { "applied" };
        let noun = if fixed.fixes == 1 { "fix" } else { "fixes" };
        session.remark(&format!("{verb} {} {noun}{hint}", fixed.fixes));
    }
    Ok(status)
}

fn write(session: &Session, fixed: &mut Fixed, stdin: Option<Vec<u8>>) -> Status {
    // A filter passes its text on even where there is nothing to fix.
    let piped = fixed.files.iter().find(|file| file.path.is_none()).map(FixedFile::bytes);
    if stdin.is_some_and(|unchanged| !output::to_stdout(&piped.unwrap_or(unchanged))) {
        return Status::Trouble;
    }
    for file in &fixed.files {
        match file.path.as_ref().map(|path| (path, replace::precious(path, &file.bytes()))) {
            Some((path, Err(cause))) => fixed.analysis.could_not_write(path, &cause),
            _ => fixed.analysis.notes.extend_from_slice(&file.edits),
        }
    }
    session.finish(&fixed.analysis, "checked")
}

/// The mistakes are still in the files, so this fails if there is anything to fix.
fn show(session: &Session, fixed: &Fixed) -> Status {
    let mut patch = String::new();
    for FixedFile { name, before, after, .. } in &fixed.files {
        let name = printable(name);
        patch += &TextDiff::from_lines(before, after).unified_diff().header(&name, &name).to_string();
    }
    let printed = output::print(escape_controls(&patch).as_bytes());
    let left = if fixed.fixes == 0 { session.report(&fixed.analysis) } else { Status::InputHasErrors };
    printed.max(left)
}

/// Tabs and line ends stay, so that the diff still applies.
fn escape_controls(patch: &str) -> String {
    let escape_line = |line: &str| {
        let text = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
        text.split('\t').map(printable).collect::<Vec<_>>().join("\t") + &line[text.len()..]
    };
    patch.split_inclusive('\n').map(escape_line).collect()
}
