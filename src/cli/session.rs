//! What all commands share: the settings, reading the input, and the report.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use clap::ColorChoice;

use super::arguments::{Flags, ReportForm};
use super::disk::Disk;
use super::workshop::Pool;
use super::{Status, Watched, output};
use crate::analysis::{self, Analysis, Input, MOST_JSON, Settings};
use crate::city::share;
use crate::diagnostic::render::{Format, Report, printable};
use crate::diagnostic::{Note, Severity, counted};
use crate::os;
use crate::source::{Loader, has_extension, is_mist};

pub const STDIN: &str = "<stdin>";

pub struct Session {
    pub settings: Settings,
    pub format: Format,
    pub colors_stdout: bool,
    /// With `--watch`, what has been read.
    pub watched: Option<Watched>,
}

/// Whether a path is the `-` that stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_stdin() -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = os::stdin().take(MOST_JSON as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|cause| format!("cannot read standard input: {cause}"))
}

impl Session {
    pub fn new(flags: &Flags) -> Result<Self, String> {
        let mut settings = Settings::default();
        (settings.strict, settings.advice, settings.allow_outside) =
            (flags.strict, flags.advice, flags.allow_outside);
        settings.translation.clone_from(&flags.text);
        flags.allow.iter().try_for_each(|code| settings.allow(code))?;
        let format = match flags.format {
            ReportForm::Human if wants_color(flags.color, os::stderr_is_terminal()) => Format::Colored,
            ReportForm::Human => Format::Human,
            ReportForm::Short => Format::Short,
            ReportForm::Json => Format::Json,
        };
        let shows_progress = matches!(flags.format, ReportForm::Human) && flags.effort > 1;
        (settings.effort, settings.workshop) = (flags.effort, Some(Arc::new(Pool::new(shows_progress)) as _));
        Ok(Self {
            settings,
            format,
            colors_stdout: wants_color(flags.color, os::stdout_is_terminal()),
            watched: None,
        })
    }

    /// `file` may also be `-`, or a share code or link itself.
    pub fn analyze(&self, file: &Path) -> Result<Analysis, String> {
        self.read(file, &self.settings, analysis::analyze)
    }

    /// The first half of [`analyze`](Self::analyze).
    pub fn lower(&self, file: &Path) -> Result<Analysis, String> {
        self.read(file, &self.settings, analysis::lower)
    }

    /// As if each generator of a map had this seed.
    pub fn lower_with_seed(&self, file: &Path, map: &str, seed: u32) -> Result<Analysis, String> {
        let mut settings = self.settings.clone();
        settings.reseed = Some((map.into(), seed));
        self.read(file, &settings, analysis::lower)
    }

    fn read(
        &self,
        file: &Path,
        settings: &Settings,
        stages: fn(Input, &dyn Loader, &Settings) -> Analysis,
    ) -> Result<Analysis, String> {
        let code = file.to_str().filter(|text| {
            (share::find(text).is_some() || share::is_link_to_account(text))
                && !is_mist(file)
                && !has_extension(file, "json")
                && !os::exists(file)
        });
        if self.watched.is_some() && (is_standard(file) || code.is_some()) {
            return Err("`--watch` and `play` need a file to watch".into());
        }
        let stdin = is_standard(file).then(read_stdin).transpose()?;
        let input = match (&stdin, code) {
            (Some(bytes), _) => Input::Text { name: STDIN, bytes },
            (None, Some(code)) => Input::Text { name: "<share code>", bytes: code.as_bytes() },
            (None, None) => Input::File(file),
        };
        Ok(stages(input, self.watched.as_ref().map_or(&Disk, |watched| watched), settings))
    }

    /// Keeps `--watch` from running again for a file that this run has written.
    pub fn ignore_change_to(&self, path: &Path) {
        if let Some(watched) = &self.watched {
            watched.accept(path);
        }
    }

    /// Fails if the report is to go there too.
    pub fn claim_stdout(&self, what: &str) -> Result<(), String> {
        match self.format {
            Format::Json => Err(format!("{what} and the JSON report cannot both go to standard output")),
            _ => Ok(()),
        }
    }

    /// A line that only people need.
    pub fn remark(&self, line: &str) {
        if self.is_for_people() {
            output::to_stderr(&format!("{}\n", printable(line)));
        }
    }

    /// Prints a note that belongs to no game's report.
    pub fn tell(&self, note: Note) {
        let game = Analysis::default();
        output::to_stderr(&Report { notes: &[note], ..game.to_report() }.render(self.format));
    }

    pub fn is_for_people(&self) -> bool {
        matches!(self.format, Format::Human | Format::Colored)
    }

    /// Prints the report and, unless it has an error, one line on the game and what was `done`.
    pub fn finish(&self, analysis: &Analysis, done: &str) -> Status {
        let status = self.report(analysis);
        if analysis.is_ok() {
            self.remark(&format!("{done}: {}", summary(analysis)));
        } else if analysis.diagnostics.iter().all(|found| found.severity() != Severity::Error) {
            self.remark(&format!("refused by `--strict`: {}", summary(analysis)));
        }
        status
    }

    pub fn report(&self, analysis: &Analysis) -> Status {
        let report = analysis.report(self.format);
        if self.format != Format::Json {
            output::to_stderr(&report);
        } else if !output::to_stdout(report.as_bytes()) {
            return Status::Trouble;
        }
        if analysis.has_file_trouble() { Status::Trouble } else { Status::fine_if(analysis.is_ok()) }
    }
}

fn summary(analysis: &Analysis) -> String {
    let steps = analysis.city.story.iter().filter(|step| !step.is_flag()).count();
    let (maps, steps) = (counted(analysis.city.maps.len(), "map"), counted(steps, "step"));
    format!("{maps}, {steps}; {}: {}", analysis.verdict.name(), analysis.verdict.meaning())
}

fn wants_color(choice: ColorChoice, is_terminal: bool) -> bool {
    let is_declined = || {
        os::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || os::var_os("TERM").is_some_and(|term| term == "dumb")
    };
    choice == ColorChoice::Always || choice == ColorChoice::Auto && is_terminal && !is_declined()
}
