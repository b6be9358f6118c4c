//! `mistc walkthrough FILE`

use std::path::PathBuf;

use clap::Args;

use super::session::Session;
use super::{Status, names, output};
use crate::diagnostic::Verdict;
use crate::diagnostic::render::Format;
use crate::prove::{Itinerary, Walkthrough};

#[derive(Args)]
pub struct Request {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    file: PathBuf,
    /// Start once this step is done
    #[arg(long, value_name = "STEP")]
    after: Option<String>,
    /// Leave out the side quests
    #[arg(long)]
    story_only: bool,
}

pub fn run(session: &Session, Request { file, after, story_only }: &Request) -> Result<Status, String> {
    let analysis = session.analyze(file)?;
    let after = after.as_deref().filter(|_| analysis.verdict != Verdict::NotRun);
    let after = after.map(|name| names::moment(&analysis.context(), name)).transpose()?.flatten();
    let walkthrough = analysis.walkthrough(
        analysis.verdict,
        Itinerary { skips_quests: *story_only, after },
        &session.settings,
    );
    let text = match (session.format, &walkthrough) {
        (Format::Json, _) => analysis.to_report().with_field("walkthrough", walkthrough.as_ref()),
        (_, walkthrough) => {
            output::to_stderr(&analysis.report(session.format));
            if walkthrough.is_none() {
                let is_impossible =
                    after.is_some() && matches!(analysis.verdict, Verdict::Safe | Verdict::Softlock);
                let reason = if is_impossible {
                    "no game completes both that step and the story"
                } else {
                    analysis.verdict.meaning()
                };
                output::to_stderr(&format!("there is no walkthrough: {reason}\n"));
            }
            walkthrough.as_ref().map(Walkthrough::to_text).unwrap_or_default()
        }
    };
    if !output::to_stdout(text.as_bytes()) || analysis.has_file_trouble() {
        return Ok(Status::Trouble);
    }
    Ok(Status::fine_if(analysis.is_ok() && walkthrough.is_some()))
}
