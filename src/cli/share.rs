//! `mistc share FILE [--site URL | --code]`

use std::path::PathBuf;

use clap::Args;

use super::session::Session;
use super::{Status, lock, output};
use crate::city::share;
use crate::source::FileId;

#[derive(Args)]
pub struct Request {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    file: PathBuf,
    /// The address of the DreamMist site
    #[arg(long, value_name = "URL", default_value = share::SITE)]
    site: String,
    /// Print only the share code, which the editor imports
    #[arg(long, conflicts_with = "site")]
    code: bool,
}

pub fn run(session: &Session, Request { file, site, code: is_bare }: &Request) -> Result<Status, String> {
    session.claim_stdout("the share code")?;
    if !site.starts_with("http://") && !site.starts_with("https://") {
        return Err("`--site` takes the address of a DreamMist site, with its `https://`".into());
    }
    let mut analysis = session.analyze(file)?;
    // A game that is only wrong can be tried out. One with a hole is not the game that was written.
    if !analysis.is_whole() {
        return Ok(session.report(&analysis));
    }
    lock::write(session, &mut analysis);
    let status = session.report(&analysis);
    let mut json = Vec::new();
    match analysis.is_json {
        true => json.extend(analysis.sources[FileId::default()].text.trim().bytes()),
        false => analysis.write_city_as_it_is(&mut json).map_err(|cause| cause.to_string())?,
    }
    let code = share::encode(&json).map_err(|cause| cause.to_string())?;
    let line = if *is_bare { code } else { share::link(site, &code) } + "\n";
    Ok(output::print(line.as_bytes()).max(status))
}
