//! What all commands share: the settings, reading the input, and the report.

use std::env;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::ColorChoice;

use super::arguments::{Flags, ReportForm};
use super::disk::Disk;
use super::{Status, output};
use crate::analysis::{self, Analysis, Input, MOST_JSON, Settings};
use crate::diagnostic::counted;
use crate::diagnostic::render::{Format, printable};

pub const STDIN: &str = "<stdin>";

pub struct Session {
    pub settings: Settings,
    pub format: Format,
}

/// Whether a path is the `-` that stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_stdin() -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = io::stdin().take(MOST_JSON as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|cause| format!("cannot read standard input: {cause}"))
}

impl Session {
    pub fn new(flags: &Flags) -> Result<Self, String> {
        let mut settings = Settings::default();
        (settings.strict, settings.advice, settings.allow_outside) =
            (flags.strict, flags.advice, flags.allow_outside);
        flags.allow.iter().try_for_each(|code| settings.allow(code))?;
        let format = match flags.format {
            ReportForm::Human if wants_color(flags.color) => Format::Colored,
            ReportForm::Human => Format::Human,
            ReportForm::Short => Format::Short,
            ReportForm::Json => Format::Json,
        };
        Ok(Self { settings, format })
    }

    pub fn analyze(&self, file: &Path) -> Result<Analysis, String> {
        let stdin = is_standard(file).then(read_stdin).transpose()?;
        let input = stdin.as_deref().map_or(Input::File(file), |bytes| Input::Text { name: STDIN, bytes });
        Ok(analysis::analyze(input, &Disk, &self.settings))
    }

    pub fn is_for_people(&self) -> bool {
        matches!(self.format, Format::Human | Format::Colored)
    }

    /// Prints the report and, if all is well, one line on what was `done`.
    pub fn finish(&self, analysis: &Analysis, done: &str) -> Status {
        let mut report = analysis.report(self.format);
        if analysis.is_ok() && self.is_for_people() {
            report += &format!("{}: {}\n", printable(done), summary(analysis));
        }
        let is_delivered = match self.format {
            Format::Json => output::to_stdout(report.as_bytes()),
            _ => output::to_stderr(&report),
        };
        match () {
            () if analysis.has_file_trouble() || !is_delivered && self.format == Format::Json => {
                Status::Trouble
            }
            () if analysis.is_ok() => Status::Fine,
            () => Status::InputHasErrors,
        }
    }
}

fn summary(analysis: &Analysis) -> String {
    let (maps, steps) =
        (counted(analysis.city.maps.len(), "map"), counted(analysis.city.story.len(), "step"));
    format!("{maps}, {steps}; {}: {}", analysis.verdict.name(), analysis.verdict.meaning())
}

fn wants_color(choice: ColorChoice) -> bool {
    let is_declined = || {
        env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|term| term == "dumb")
    };
    choice == ColorChoice::Always
        || choice == ColorChoice::Auto && io::stderr().is_terminal() && !is_declined()
}
