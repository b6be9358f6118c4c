//! `mistc fmt [--check] FILE…`

use std::path::{Path, PathBuf};

use super::session::{STDIN, Session, is_standard, read_stdin};
use super::{Disk, Status, output, replace};
use crate::analysis::{self, Input};
use crate::diagnostic::render::{Format, printable};
use crate::os;
use crate::source::FileId;

pub fn run(session: &Session, paths: &[PathBuf], only_check: bool) -> Result<Status, String> {
    if session.format == Format::Json {
        return Err("`fmt` has no JSON report; `mistc check --format json` has the syntax errors".into());
    }
    if !only_check {
        paths.iter().try_for_each(|path| replace::require_source(path))?;
    }
    let files = paths
        .iter()
        .flat_map(|path| if os::is_dir(path) { Disk::mist_files_under(path) } else { vec![path.clone()] });
    files
        .map(|file| one_file(session, &file, only_check))
        .try_fold(Status::Fine, |worst, status| Ok(worst.max(status?)))
}

fn one_file(session: &Session, file: &Path, only_check: bool) -> Result<Status, String> {
    let stdin = is_standard(file).then(read_stdin).transpose()?;
    let input = stdin.as_deref().map_or(Input::File(file), |bytes| Input::Text { name: STDIN, bytes });
    let (mut analysis, formatted) = analysis::format(input, &Disk);
    let name = printable(&analysis.main_file).into_owned();
    let Some(formatted) = formatted else {
        let status = session.finish(&analysis, "");
        if !analysis.has_file_trouble() {
            output::to_stderr(&format!("{name} is left as it is, since it has syntax errors\n"));
        }
        return Ok(status);
    };
    let source = &analysis.sources[FileId::default()];
    let (is_changed, bytes) = (formatted != source.text, source.encoding.encode(&formatted));
    if only_check && is_changed {
        let same_lines = formatted
            .split_inclusive('\n')
            .zip(source.text.split_inclusive('\n'))
            .take_while(|(new, old)| new == old);
        output::to_stderr(&format!("{name}:{}: not formatted; run `mistc fmt`\n", same_lines.count() + 1));
        return Ok(Status::InputHasErrors);
    }
    if stdin.is_some() {
        return Ok(if only_check || output::to_stdout(&bytes) { Status::Fine } else { Status::Trouble });
    }
    if is_changed && let Err(cause) = replace::precious(file, &bytes) {
        analysis.could_not_write(file, &cause);
        return Ok(session.finish(&analysis, ""));
    }
    Ok(Status::Fine)
}
