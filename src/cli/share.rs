//! `mistc share FILE [--site URL]`

use std::path::Path;

use super::session::Session;
use super::{Status, output};
use crate::city::share;
use crate::source::FileId;

pub fn run(session: &Session, file: &Path, site: Option<&str>) -> Result<Status, String> {
    session.claim_stdout("the share code")?;
    if site.is_some_and(|site| !site.starts_with("http://") && !site.starts_with("https://")) {
        return Err("`--site` takes the address of a DreamMist site, with its `https://`".into());
    }
    let analysis = session.analyze(file)?;
    let status = session.report(&analysis);
    // A game that is only wrong can be tried out. One with a hole is not the game that was written.
    if analysis.city.maps.is_empty()
        || !analysis.is_json && analysis.diagnostics.iter().any(|found| found.code.leaves_hole())
    {
        return Ok(status);
    }
    let mut json = Vec::new();
    match analysis.is_json {
        true => json.extend(analysis.sources[FileId::default()].text.trim().bytes()),
        false => analysis.city.write(&mut json).map_err(|cause| cause.to_string())?,
    }
    let code = share::encode(&json).map_err(|cause| cause.to_string())?;
    let line = site.map_or_else(|| code.clone(), |site| share::link(site, &code)) + "\n";
    Ok(output::print(line.as_bytes()).max(status))
}
