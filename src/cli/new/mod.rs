//! `mistc new DIR`

mod region;
mod words;

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::session::Session;
use super::{Status, replace};
use crate::ast::title_from;
use crate::catalog::{fold, limits};
use crate::os::{self, fs};
use crate::source::lock_of;

const MAIN: &str = "game.mist";
const FILES: [(&str, &str); 2] =
    [(MAIN, include_str!("game.mist")), ("AGENTS.md", include_str!("agents.md"))];
/// As the template has it.
const USUAL_TITLE: &str = "New Game";

#[derive(Args)]
pub struct Request {
    /// It is made if it is not there
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write a whole game of generated towns, routes, caves and gyms
    #[arg(long)]
    region: bool,
    /// Picks another region
    #[arg(long, value_name = "N", requires = "region", default_value_t = 0)]
    seed: u32,
    /// How many gyms the region has
    #[arg(long, value_name = "N", requires = "region", default_value_t = 4, value_parser = value_parser!(u8).range(1..=i64::from(region::MOST_GYMS)))]
    gyms: u8,
}

pub fn run(session: &Session, Request { folder, region, seed, gyms }: &Request) -> Result<Status, String> {
    // The lock file of an earlier game would give the new one its id.
    let mut paths = FILES.iter().map(|(name, _)| folder.join(name)).chain([lock_of(&folder.join(MAIN))]);
    if let Some(taken) = paths.find(|path| fs::symlink_metadata(path).is_ok()) {
        return Err(format!("{} is there already; choose another folder", taken.display()));
    }
    fs::create_dir_all(folder).map_err(|cause| format!("cannot make {}: {cause}", folder.display()))?;
    let title = title_of(folder).unwrap_or(USUAL_TITLE.into());
    for (name, text) in FILES {
        let path = folder.join(name);
        let text = match *region && name == MAIN {
            true => region::write(&title, *seed, (*gyms).into()),
            false => text.replace(USUAL_TITLE, &title),
        };
        replace::precious(&path, text.as_bytes())
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
    }
    let main = folder.join(MAIN);
    session.remark(&format!("wrote {0} and AGENTS.md; `mistc {0}` compiles it", main.display()));
    Ok(Status::Fine)
}

/// The title goes into the city's id, so games in different folders keep their saves apart.
fn title_of(folder: &Path) -> Option<String> {
    let name = fold(os::absolute(folder).ok()?.file_name()?.to_str()?);
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    Some(title_from(&words.join("_")))
        .filter(|title| (1..=limits::TITLE_LENGTH).contains(&limits::text_length(title)))
}
