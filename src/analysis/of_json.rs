//! The way from a city's JSON to its findings.

use super::examine::Examination;
use super::locate::Locator;
use super::poison::Poisoned;
use super::{Analysis, Played, Settings, json_text};
use crate::city::{Labels, read};
use crate::diagnostic::Basis;
use crate::saves::Keys;
use crate::source::FileId;

pub fn run(file: FileId, settings: &Settings, analysis: &mut Analysis, done: &mut dyn FnMut(&'static str)) {
    let mut imported = match json_text::parse(file, &analysis.sources) {
        Ok(json) => read::import(&json),
        Err(error) => return analysis.diagnostics.push(*error),
    };
    done("parse");

    let keys = Keys::take_from(&mut imported.city);
    let labels = Labels::from_titles(&imported.city);
    if settings.skips_checks && !imported.city.maps.is_empty() {
        (analysis.city, analysis.keys, analysis.labels) = (imported.city, keys, labels);
        return;
    }
    let played = analysis.played.get_or_init(|| Played::of(&imported.city, &labels));
    let locator = Locator::new(&played.city, &labels);
    analysis.diagnostics.extend(imported.repairs.iter().map(|repair| locator.repair(repair)));
    let poisoned = Poisoned::of_json(&imported.repairs, imported.city.maps.len());
    let examination =
        Examination { settings, is_whole: poisoned.trusts(Basis::Game, None), is_allowed: &|_| false };
    let (verdict, findings) = examination.of(played, done);
    analysis.diagnostics.extend(locator.in_json(
        findings,
        &|path| imported.dropped.path_in_file(&keys.written_path(path)),
        &poisoned,
    ));
    (analysis.labels, analysis.verdict) = (labels, verdict);
    (analysis.city, analysis.keys) = (imported.city, keys);
}
