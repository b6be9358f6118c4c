//! `mistc walkthrough FILE`

use std::path::Path;

use super::session::Session;
use super::{Status, output};
use crate::diagnostic::render::Format;
use crate::play::Walkthrough;

pub fn run(session: &Session, file: &Path) -> Result<Status, String> {
    let analysis = session.analyze(file)?;
    let walkthrough = analysis.walkthrough(analysis.verdict);
    let text = match (session.format, &walkthrough) {
        (Format::Json, _) => analysis.to_report().with_walkthrough(walkthrough.as_ref()),
        (_, walkthrough) => {
            output::to_stderr(&analysis.report(session.format));
            if walkthrough.is_none() {
                output::to_stderr(&format!("there is no walkthrough: {}\n", analysis.verdict.meaning()));
            }
            walkthrough.as_ref().map(Walkthrough::to_text).unwrap_or_default()
        }
    };
    if !output::to_stdout(text.as_bytes()) || analysis.has_file_trouble() {
        return Ok(Status::Trouble);
    }
    Ok(Status::fine_if(analysis.is_ok() && walkthrough.is_some()))
}
