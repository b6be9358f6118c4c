//! The way from a city's JSON to its findings.

use super::damage::Damage;
use super::locate::Locator;
use super::{Analysis, Settings, load};
use crate::check;
use crate::city::{Labels, read};
use crate::source::FileId;

pub fn run(file: FileId, settings: &Settings, analysis: &mut Analysis, done: &mut dyn FnMut(&'static str)) {
    let imported = match load::json_of(file, &analysis.sources) {
        Ok(json) => read::import(&json),
        Err(error) => return analysis.diagnostics.push(*error),
    };
    done("parse");

    let labels = Labels::from_titles(&imported.city);
    let locator = Locator::new(&imported.city, &labels);
    analysis.diagnostics.extend(imported.repairs.iter().map(|repair| locator.repair(repair)));
    let damage = Damage::of_json(&imported.repairs, imported.city.maps.len());
    analysis.diagnostics.extend(locator.in_json(
        check::check(&imported.city, &labels, settings.advice),
        &imported.dropped,
        &damage,
    ));
    done("check");
    analysis.city = imported.city;
}
