//! Runs the stages, and turns what they find into one report.

mod allow;
mod balance;
mod compare;
mod earlier;
mod error;
mod examine;
mod files;
mod fixes;
mod format;
mod imports;
mod invariants;
mod json_text;
mod last_proof;
mod load;
mod locate;
mod of_json;
mod of_mist;
mod outcome;
mod played;
mod poison;
mod renumber;
mod round_trip;
mod saves;
mod settings;
mod show;
mod translation;
mod written;

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use error::FileError;
pub use error::reason;
pub use fixes::{Fixed, FixedFile, apply_fixes, edited};
pub use format::{format, format_text};
pub use invariants::INVARIANTS;
pub use load::{MOST_JSON, MOST_MIST};
pub use of_mist::outline;
pub use outcome::Outcome;
use outcome::Suppression;
use played::Played;
pub use round_trip::{Failure, decompile};
use saves::Saves;
pub use settings::Settings;

use crate::ast::{Link, Statement, Word};
use crate::city::{City, Labels, share};
use crate::diagnostic::render::{Format, Report};
use crate::diagnostic::{Code, Diagnostic, Note, NoteKind, Severity, Verdict};
use crate::lower::Origins;
use crate::saves::Keys;
use crate::seal;
use crate::source::{Loader, Sources, Span};
use crate::syntax::Tree;

/// The game to analyse.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A file of the loader's: a city if its name ends in `.json`, and otherwise Mist.
    File(&'a Path),
    /// Mist, or a city's JSON, that has no file. Its imports start from the loader's current folder.
    Text {
        /// What the report calls it.
        name: &'a str,
        /// As they would be saved.
        bytes: &'a [u8],
    },
}

/// All that is known about a game. There is one for any input, however broken.
#[derive(Debug, Default)]
pub struct Analysis {
    pub(crate) main_file: String,
    pub(crate) sources: Sources,
    /// One for each file of Mist.
    pub(crate) trees: Vec<Tree>,
    /// The top level of all files, with imports followed.
    pub(crate) statements: Vec<Statement>,
    /// As much of the game as could be built, in the order of its source and with no placeholders.
    pub(crate) city: City,
    /// What turns `city` into the one that DreamMist gets.
    pub(crate) keys: Keys,
    /// `None` unless there is a city from Mist, and its lock file is sound or missing.
    pub(crate) saves: Option<Saves>,
    /// Whether the input was a city's JSON, and not Mist.
    pub(crate) is_json: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) notes: Vec<Note>,
    pub(crate) labels: Labels,
    pub(crate) origins: Origins,
    /// Only for an editor, like `links`, and in the order written.
    pub(crate) words: Vec<(Span, Word)>,
    pub(crate) links: Vec<Link>,
    pub(crate) verdict: Verdict,
    is_strict: bool,
    /// `None` unless there is a city from Mist that is worth checking.
    suppression: Option<Suppression>,
    played: OnceLock<Played>,
    /// The entry of each text that was translated, by its path in the written city.
    translated: HashMap<String, Span>,
}

/// Reads, checks and compiles a game.
pub fn analyze(input: Input, loader: &dyn Loader, settings: &Settings) -> Analysis {
    analyze_in_stages(input, loader, settings, &mut |_| {})
}

/// [`analyze`], naming each stage as it ends. This serves the benchmark and may change.
pub fn analyze_in_stages(
    input: Input,
    loader: &dyn Loader,
    settings: &Settings,
    done: &mut dyn FnMut(&'static str),
) -> Analysis {
    let mut analysis = lower_in_stages(input, loader, settings, done);
    analysis.conclude(analysis.examine(settings, done), settings);
    analysis
}

/// [`analyze`], but a city that comes from Mist is neither checked nor played.
pub fn lower(input: Input, loader: &dyn Loader, settings: &Settings) -> Analysis {
    lower_in_stages(input, loader, settings, &mut |_| {})
}

fn lower_in_stages(
    input: Input,
    loader: &dyn Loader,
    settings: &Settings,
    done: &mut dyn FnMut(&'static str),
) -> Analysis {
    let mut analysis = Analysis { is_strict: settings.strict, ..Analysis::default() };
    if let Some(main) = load::main_file(input, loader, settings, &mut analysis) {
        done("read");
        if analysis.is_json {
            of_json::run(main, settings, &mut analysis, done);
            analysis.diagnostics.extend(settings.translation.is_some().then(translation::needs_source));
        } else {
            of_mist::run(main, loader, settings, &mut analysis, done);
            analysis.assign_keys(loader, settings);
            done("lock");
            if let Some(path) = &settings.translation {
                analysis.translate(path, loader);
            }
        }
    }
    settings.arrange(&mut analysis.diagnostics);
    analysis
}

impl Analysis {
    /// Whether the game has no errors and, if the settings are strict, no warnings.
    pub fn is_ok(&self) -> bool {
        self.to_report().ok
    }

    /// The diagnostics. Only the JSON form is meant for programs, and says anything of a clean game.
    pub fn report(&self, format: Format) -> String {
        self.to_report().render(format)
    }

    /// What checks, the prover and previews look at.
    fn played(&self) -> &Played {
        self.played.get_or_init(|| Played::of(&self.city, &self.labels))
    }

    pub(crate) fn to_report(&self) -> Report<'_> {
        self.report_of(self.verdict, &self.diagnostics)
    }

    pub(crate) fn report_of<'a>(&'a self, verdict: Verdict, diagnostics: &'a [Diagnostic]) -> Report<'a> {
        let fails = |severity| severity == Severity::Error || self.is_strict && severity == Severity::Warning;
        let ok = !diagnostics.iter().any(|diagnostic| fails(diagnostic.severity()));
        Report {
            sources: &self.sources,
            main_file: &self.main_file,
            diagnostics,
            notes: &self.notes,
            ok,
            verdict,
        }
    }

    /// Writes the `.city.json`, in many small writes.
    ///
    /// # Errors
    /// Those of `out`, or `InvalidInput` with nothing written unless the input was Mist and
    /// [is ok](Self::is_ok).
    pub fn write_city(&self, out: impl io::Write) -> io::Result<()> {
        if !self.is_ok() || self.is_json {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "only Mist without errors gives a city to write",
            ));
        }
        self.write_city_as_it_is(out)
    }

    /// Whatever errors it has.
    pub(crate) fn write_city_as_it_is(&self, out: impl io::Write) -> io::Result<()> {
        seal::write_city(out, |out| self.keys.apply(&self.city).write(out))
    }

    /// Says so if DreamMist's site would not store the city.
    pub(crate) fn note_size(&mut self) {
        let size = share::stored_size(&self.city);
        if size > share::MOST_STORED {
            let message = format!(
                "this city takes about {:.1} MiB on DreamMist's site, which stores at most {} MiB; it can be \
                 imported and shared by link, but not saved to an account or published",
                size as f64 / load::MEGABYTE as f64,
                share::MOST_STORED / load::MEGABYTE
            );
            self.notes.push(Note::new(NoteKind::Unpublishable, &self.main_file, message));
        }
    }

    /// Whether there is a city, and it is all that its source says.
    pub(crate) fn is_whole(&self) -> bool {
        !self.city.maps.is_empty()
            && (self.is_json || !self.diagnostics.iter().any(|found| found.code.leaves_hole()))
    }

    /// Whether the main file could not be read, or the output not be written.
    pub(crate) fn has_file_trouble(&self) -> bool {
        let is_trouble = |found: &Diagnostic| {
            found.span.is_none() && matches!(found.code, Code::UnreadableFile | Code::UnwritableFile)
        };
        self.diagnostics.iter().any(is_trouble)
    }

    pub(crate) fn could_not_write(&mut self, path: &Path, cause: &io::Error) {
        self.diagnostics.push(
            FileError::Unwritable { path: path.display().to_string(), cause: error::reason(cause) }.at(None),
        );
    }
}
