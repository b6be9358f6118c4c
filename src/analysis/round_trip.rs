//! Decompiles a city, and compiles the result until it is the same game.

use super::{Analysis, Input, Settings};
use crate::city::City;
use crate::decompile::{Arrangement, Decompiler, Difference, File};
use crate::diagnostic::{Code, Severity};
use crate::source::MemoryLoader;

/// Each kind of correction takes a draft, and one may call for another.
const MOST_DRAFTS: usize = 10;
/// The errors of lowering that a source may have because its city had them.
const INHERITED: [Code; 3] = [Code::MapsOverlap, Code::ImportAlters, Code::InvalidField];

/// Why there is no source.
pub enum Failure {
    /// No Mist can describe the city, for this reason.
    Refused(String),
    /// The compiler does not take the source, as when that is too large.
    Rejected(Box<Analysis>),
    Differs(Vec<Difference>),
}

/// The files of a source that gives the same game, the main one first.
pub fn decompile(city: City, arrangement: &Arrangement) -> Result<Vec<File>, Failure> {
    let mut decompiler = Decompiler::new(city).map_err(Failure::Refused)?;
    let mut drafts = 0;
    loop {
        let files = decompiler.draft(arrangement);
        let differences = decompiler.compare(lower(&files)?);
        drafts += 1;
        if differences.is_empty() {
            return Ok(files);
        }
        if drafts == MOST_DRAFTS || !decompiler.correct(&differences) {
            return Err(Failure::Differs(differences));
        }
    }
}

/// The checks are left out: they would find the city's own mistakes, which are to be kept.
fn lower(files: &[File]) -> Result<City, Failure> {
    let (mut loader, mut settings) = (MemoryLoader::default(), Settings::default());
    for file in files {
        loader.insert(&file.path, file.text.as_str());
    }
    settings.mist_only = true;
    let main = files.first().map_or("", |main| &main.path);
    let mut analysis = super::lower(Input::File(main.as_ref()), &loader, &settings);
    analysis
        .diagnostics
        .retain(|found| found.severity() == Severity::Error && !INHERITED.contains(&found.code));
    if analysis.is_ok() { Ok(analysis.city) } else { Err(Failure::Rejected(analysis.into())) }
}
