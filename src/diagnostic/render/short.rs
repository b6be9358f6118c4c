//! One line a diagnostic, in the form that editors and `grep` know, written by codespan-reporting.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, Label};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, Config, DisplayStyle};

use super::{Report, describe, printable};
use crate::diagnostic::Severity;
use crate::source::{FileId, Sources};

pub fn render(report: &Report) -> String {
    let config = Config { display_style: DisplayStyle::Short, ..Config::default() };
    let (shown, omitted) = report.shown();
    let mut text = String::new();
    for diagnostic in shown {
        let mut message = diagnostic.message.clone();
        let place = describe(&diagnostic.location);
        if diagnostic.span.is_none() {
            let _ = write!(text, "{}: ", printable(report.main_file));
            message.extend((!place.is_empty()).then(|| format!(" [{place}]")));
        }
        message.extend(diagnostic.help.iter().map(|help| format!(" ({help})")));
        let severity = match diagnostic.severity() {
            Severity::Error => codespan::Severity::Error,
            Severity::Warning => codespan::Severity::Warning,
            Severity::Advice => codespan::Severity::Note,
        };
        let line = codespan::Diagnostic::new(severity)
            .with_code(diagnostic.code.name())
            .with_message(printable(&message))
            .with_labels_iter(diagnostic.span.map(|span| Label::primary(span.file, span.bytes())));
        let mut written = String::new();
        // Writing to a `String` cannot fail, and neither can `Lines`.
        let _ = term::emit_to_string(&mut written, &config, &Lines(report.sources), &line);
        // codespan-reporting has no severity of that name.
        let code = diagnostic.code.name();
        text += &written.replacen(&format!("note[{code}]"), &format!("advice[{code}]"), 1);
    }
    for note in report.notes.iter().filter(|note| !note.kind.is_routine()) {
        let line = format!("{}: note[{}]: {}", note.place(), note.kind.name(), note.message);
        let _ = writeln!(text, "{}", printable(&line));
    }
    if omitted > 0 {
        let _ = writeln!(text, "{} ({omitted} not shown)", report.totals());
    }
    text
}

struct Lines<'a>(&'a Sources);

impl<'a> Files<'a> for Lines<'a> {
    type FileId = FileId;
    type Name = Cow<'a, str>;
    type Source = &'a str;

    fn name(&'a self, file: FileId) -> Result<Self::Name, Error> {
        Ok(printable(&self.0[file].name))
    }

    fn source(&'a self, file: FileId) -> Result<&'a str, Error> {
        Ok(&self.0[file].text)
    }

    fn line_index(&'a self, file: FileId, byte: usize) -> Result<usize, Error> {
        Ok(self.0[file].line_index(byte))
    }

    fn line_range(&'a self, file: FileId, line: usize) -> Result<Range<usize>, Error> {
        Ok(self.0[file].line_bytes(line))
    }
}
