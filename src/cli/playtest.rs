//! `mistc playtest FILE`

use std::path::PathBuf;

use clap::{Args, value_parser};
use serde::Serialize;

use super::session::Session;
use super::{Status, output, show};
use crate::analysis::Analysis;
use crate::check::context::Context;
use crate::diagnostic::Verdict;
use crate::diagnostic::render::Format;
use crate::playtest::{Options, Playtest, Summary};
use crate::source::has_extension;
use crate::{os, seal};

#[derive(Args)]
pub struct Request {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    dice: Dice,
    /// Also write a page with charts and heat maps, as an .html file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

#[derive(Args, Clone, Copy)]
pub struct Dice {
    /// How many times to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=50_000))]
    runs: u32,
    /// The same number gives the same luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Dice {
    pub fn options(self) -> Options {
        Options { runs: self.runs as usize, seed: self.seed }
    }
}

pub fn run(session: &Session, Request { file, dice, output: out }: &Request) -> Result<Status, String> {
    if out.as_ref().is_some_and(|out| !has_extension(out, "html") && !has_extension(out, "htm")) {
        return Err("the page of a playtest is an `.html` file".into());
    }
    let mut analysis = session.analyze(file)?;
    let context = analysis.context();
    let played =
        (analysis.verdict != Verdict::NotRun).then(|| play(session, &context, dice.options())).flatten();
    let Some(playtest) = played else {
        let status = finish(session, &analysis, "playtest", None::<&Summary>, "");
        session.remark(&format!("there is no playtest: {}", analysis.verdict.meaning()));
        return Ok(status.max(Status::InputHasErrors));
    };
    let mut summary = playtest.summary(&context);
    analysis.place_battles(&context, &mut summary);
    let found = analysis.place_imbalances(playtest.findings(&context, &summary), &session.settings);
    let page = out.as_ref().map(|out| (out, playtest.page(&context, &summary, &found)));
    analysis.add_diagnostics(found, &session.settings);
    if let Some((out, page)) = page {
        match show::write(&mut analysis, out, page.as_bytes(), seal::Form::Markup) {
            Ok(()) => session.remark(&format!("wrote {}", out.display())),
            Err(cause) => analysis.could_not_write(out, &cause),
        }
    }
    Ok(finish(session, &analysis, "playtest", Some(&summary), &summary.to_text()))
}

/// With a progress bar, which draws itself only on a terminal.
pub fn play(session: &Session, context: &Context, options: Options) -> Option<Playtest> {
    let bar =
        os::progress_bar(session.is_for_people(), options.runs as u64, "playing {wide_bar} {pos}/{len}");
    let playtest = Playtest::of(context, options, session.settings.budget(), &|| bar.inc(1));
    bar.finish_and_clear();
    playtest
}

/// Prints the JSON report with one more field, or else some text and then the report.
pub fn finish(
    session: &Session,
    analysis: &Analysis,
    field: &str,
    value: Option<impl Serialize>,
    text: &str,
) -> Status {
    if session.format != Format::Json {
        return output::print(text.as_bytes()).max(session.report(analysis));
    }
    let printed = output::print(analysis.to_report().with_field(field, value).as_bytes());
    printed.max(if analysis.has_file_trouble() { Status::Trouble } else { Status::fine_if(analysis.is_ok()) })
}
