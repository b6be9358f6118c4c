//! `mistc text FILE [-o OUT]`

use std::path::Path;

use super::session::{Session, is_standard};
use super::{Status, show};
use crate::seal::Form;

pub fn run(session: &mut Session, file: &Path, out: Option<&Path>) -> Result<Status, String> {
    let out = out.unwrap_or(Path::new("-"));
    if session.settings.translation.is_some() {
        return Err(
            "`text` writes the original's texts; merge them into a translation with Poedit or `msgmerge`"
                .into(),
        );
    } else if is_standard(out) {
        session.claim_stdout("the texts")?;
    }
    session.settings.skips_checks = true;
    let mut analysis = session.lower(file)?;
    if !analysis.is_whole() {
        return Ok(session.report(&analysis));
    }
    let template = analysis.template();
    Ok(show::deliver(session, &mut analysis, out, template.as_bytes(), Form::Po))
}
