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
        session.claim_stdout("the mended text")?;
    }
    session.settings.mist_only = true;
    let stdin = is_standard(file).then(read_stdin).transpose()?;
    let input = stdin.as_deref().map_or(Input::File(file), |bytes| Input::Text { name: STDIN, bytes });
    let mut mended = analysis::mend(input, &Disk, &session.settings, takes_unsafe);

    // A filter passes its text on even where there is nothing to mend.
    if mended.text.take().or(stdin).is_some_and(|text| !output::to_stdout(&text)) {
        return Ok(Status::Trouble);
    }
    for (path, bytes) in &mended.files {
        if let Err(cause) = output::replace(path, Keep::Precious, |out| out.write_all(bytes)) {
            mended.analysis.could_not_write(path, &cause);
        }
    }

    let status = session.finish(&mended.analysis, "checked");
    if session.is_for_people() && !mended.analysis.has_file_trouble() {
        let left = mended.analysis.diagnostics.iter().filter(|found| !found.fixes.is_empty()).count();
        let hint = if left > 0 && !takes_unsafe {
            format!("; `--unsafe` would try {left} more")
        } else {
            String::new()
        };
        let noun = if mended.fixes == 1 { "fix" } else { "fixes" };
        output::to_stderr(&format!("applied {} {noun}{hint}\n", mended.fixes));
    }
    Ok(status)
}
