//! `mistc solve FILE`

use std::path::PathBuf;

use clap::Args;

use super::session::Session;
use super::{Status, names, output};
use crate::diagnostic::Verdict;
use crate::diagnostic::render::Format;
use crate::engine::MapId;
use crate::prove::Solved;

#[derive(Args)]
pub struct Request {
    /// A .mist file, a city's .json or share code, or `-` for standard input
    file: PathBuf,
    /// Only this map [default: each that has boulders, ice or arrows]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

pub fn run(session: &Session, Request { file, map }: &Request) -> Result<Status, String> {
    let analysis = session.analyze(file)?;
    let context = analysis.context();
    let maps = match map {
        _ if analysis.verdict == Verdict::NotRun => None,
        Some(name) => Some(vec![names::map(&context, name)?]),
        None => Some(
            MapId::range(context.city.maps.len())
                .filter(|&map| Solved::is_puzzle(&context.city.maps[map]))
                .collect(),
        ),
    };
    let solved: Option<Vec<_>> = maps.map(|maps| {
        maps.into_iter().map(|map| Solved::of(&context, map, session.settings.budget())).collect()
    });
    let text = if session.format == Format::Json {
        analysis.to_report().with_field("puzzles", solved.as_ref())
    } else {
        output::to_stderr(&analysis.report(session.format));
        if solved.as_ref().is_some_and(Vec::is_empty) {
            session.remark("this game has no boulders, ice or arrows");
        }
        solved.iter().flatten().map(Solved::to_text).collect()
    };
    if !output::to_stdout(text.as_bytes()) || analysis.has_file_trouble() {
        return Ok(Status::Trouble);
    }
    Ok(Status::fine_if(analysis.is_ok()))
}
