//! `mistc preview --seeds`: one map as each of several seeds would make it.

use std::ops::RangeInclusive;
use std::path::Path;

use super::session::{Session, is_standard};
use crate::analysis::Analysis;
use crate::diagnostic::quoted;

const MOST_SEEDS: u32 = 64;

/// A game with one seed on one map, and two lines to print above that map.
pub struct Variant {
    pub analysis: Analysis,
    pub caption: [String; 2],
}

pub fn parse(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.parse::<u32>()) {
        (Ok(first), Ok(last)) if last.checked_sub(first).is_some_and(|more| more < MOST_SEEDS) => {
            Ok(first..=last)
        }
        _ => Err(format!("give a range of at most {MOST_SEEDS} seeds, such as `1..12`")),
    }
}

pub fn variants(
    session: &Session,
    file: &Path,
    map: &str,
    seeds: RangeInclusive<u32>,
) -> Result<Vec<Variant>, String> {
    if is_standard(file) {
        return Err("`--seeds` reads the game again for each seed, so it needs a file".into());
    }
    let variant = |seed| {
        let analysis = session.lower_with_seed(file, map, seed)?;
        let position = analysis.labels.maps.iter().position(|name| name == map);
        let generated = analysis.origins.generated.iter().filter(|own| Some(own.map) == position);
        let figures: Vec<_> = generated.filter_map(|own| Some(own.plan()?.figures.as_str())).collect();
        let flaw = if analysis.is_whole() { "" } else { ": has errors" };
        Ok(Variant { caption: [format!("seed {seed}{flaw}"), figures.join("; ")], analysis })
    };
    let variants: Vec<_> = seeds.map(variant).collect::<Result<_, String>>()?;
    if variants.iter().all(|own| own.analysis.is_whole() && own.caption[1].is_empty()) {
        return Err(format!("{} has no `generate`, so all seeds give the same", quoted(map)));
    }
    Ok(variants)
}
