//! `mistc play FILE`

use std::path::PathBuf;

use clap::Args;

use super::arguments::Flags;
use super::session::Session;
use super::{Status, art, output, watch};
use crate::analysis::{self, Analysis, Settings};
use crate::os::{self, Site};
use crate::preview::page::Page;
use crate::preview::{Selection, Sheets};

#[derive(Args)]
pub struct Request {
    /// A .mist file, or a city's .json
    file: PathBuf,
    /// The port to serve on, at 127.0.0.1 [default: any that is free]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

/// The page asks for `version` several times a second, and for `game.json` whenever that has changed.
pub fn run(flags: &Flags, Request { file, port, no_open }: &Request) -> Result<Status, String> {
    let (mut served, mut version) = (None, 0_u64);
    watch::repeat(flags, |session: &mut Session| {
        session.claim_stdout("the address")?;
        let analysis = session.analyze(file)?;
        let status = session.finish(&analysis, "loaded");
        let site = match &served {
            Some(site) => site,
            None if status == Status::Trouble => {
                // With nothing to watch, the command ends.
                session.watched = None;
                return Ok(status);
            }
            None => {
                served.insert(serve(port.unwrap_or(0), !no_open).inspect_err(|_| session.watched = None)?)
            }
        };
        version += 1;
        site.put(
            "game.json",
            "application/json",
            serde_json::to_string(&page_of(&analysis, &session.settings)).unwrap_or_default(),
        );
        site.put("version", "text/plain", version.to_string());
        Ok(status)
    })
}

fn serve(port: u16, opens: bool) -> Result<Site, String> {
    let site = Site::start(port)
        .map_err(|cause| format!("cannot serve on port {port}: {}", analysis::reason(&cause)))?;
    site.put("version", "text/plain", "0".into());
    site.put("", "text/html; charset=utf-8", Page::for_server(&os::page()));
    output::to_stdout(format!("{}\n", site.address()).as_bytes());
    if opens {
        os::open_in_browser(&site.address());
    }
    Ok(site)
}

fn page_of(analysis: &Analysis, settings: &Settings) -> Option<Page> {
    let context = Some(analysis.context()).filter(|context| context.world.is_playable())?;
    // With a damaged cache the game is still played. `mistc preview` says what is wrong.
    let sheets =
        art::from_cache(Sheets::used_by(context.city)).map(|loaded| loaded.sheets).unwrap_or_default();
    let selection = Selection { sheets: &sheets, context: &context, map: None, moment: None, after: None };
    let routes = analysis.routes(analysis.verdict, settings, true);
    Some(analysis.page(&selection, &analysis.to_report(), &routes))
}
