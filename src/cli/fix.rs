//! `mistc fix FILE [--unsafe]`

use std::io::Write;
use std::path::Path;

use super::Status;
use super::disk::Disk;
use super::output::{self, Keep};
use super::session::{STDIN, Session, is_standard, read_stdin};
use crate::analysis::{self, Input};

pub fn run(session: &mut Session, file: &Path, takes_unsafe: bool) -> Result<Status, String> {
    if is_standard(file) {
        session.claim_stdout("the fixed text")?;
    }
    session.settings.mist_only = true;
    let stdin = is_standard(file).then(read_stdin).transpose()?;
    let input = stdin.as_deref().map_or(Input::File(file), |bytes| Input::Text { name: STDIN, bytes });
    let mut fixed = analysis::apply_fixes(input, &Disk, &session.settings, takes_unsafe);

    // A filter passes its text on even where there is nothing to fix.
    if fixed.text.take().or(stdin).is_some_and(|text| !output::to_stdout(&text)) {
        return Ok(Status::Trouble);
    }
    for (path, bytes) in &fixed.files {
        if let Err(cause) = output::replace(path, Keep::Precious, |out| out.write_all(bytes)) {
            fixed.analysis.could_not_write(path, &cause);
        }
    }

    let status = session.finish(&fixed.analysis, "checked");
    if session.is_for_people() && !fixed.analysis.has_file_trouble() {
        let left = fixed.analysis.diagnostics.iter().filter(|found| !found.fixes.is_empty()).count();
        let hint = if left > 0 && !takes_unsafe {
            format!("; `--unsafe` would try {left} more")
        } else {
            String::new()
        };
        let noun = if fixed.fixes == 1 { "fix" } else { "fixes" };
        output::to_stderr(&format!("applied {} {noun}{hint}\n", fixed.fixes));
    }
    Ok(status)
}
