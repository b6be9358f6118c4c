//! The rich report, drawn by miette.

use std::fmt::{self, Display, Write};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeStyles};

use super::excerpt::Excerpt;
use super::{RELATED_SHOWN, Report, describe, printable};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;

pub fn render(report: &Report, colored: bool) -> String {
    let styles = if colored { ThemeStyles::ansi() } else { ThemeStyles::none() };
    let mut theme = GraphicalTheme { styles, ..GraphicalTheme::unicode_nocolor() };
    theme.characters.warning = "!".into();
    theme.characters.advice = ">".into();
    let handler = GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false);

    let (shown, omitted) = report.shown();
    let mut text = String::new();
    for diagnostic in shown {
        let mut drawn = String::new();
        // Writing to a `String` cannot fail, and an excerpt holds every line that it is asked for.
        let _ = handler.render_report(&mut drawn, &Drawing::new(report, diagnostic));
        for line in drawn.lines().filter(|line| !line.is_empty()) {
            let _ = writeln!(text, "{}", line.trim_end());
        }
        for row in &diagnostic.excerpt {
            let _ = writeln!(text, "    {row}");
        }
        text.extend((!diagnostic.trace.is_empty()).then_some("  how it happens:\n"));
        for (number, event) in (1..).zip(&diagnostic.trace) {
            let _ = writeln!(text, "  {number:>3}. {}", printable(event));
        }
        text.push('\n');
    }
    for note in report.notes {
        let place = note.position.map(|_| note.place() + ": ").unwrap_or_default();
        let _ = writeln!(text, "note: {}", printable(&(place + &note.message)));
    }
    if omitted > 0 {
        let _ = writeln!(text, "{} ({omitted} not shown)", report.totals());
    } else if !report.diagnostics.is_empty() {
        let _ = writeln!(text, "{}", report.totals());
    }
    text
}

/// One diagnostic as miette wants it.
struct Drawing<'a> {
    diagnostic: &'a Diagnostic,
    /// The message, and a line for each place that has no source to show.
    message: String,
    excerpt: Excerpt,
    labels: Vec<LabeledSpan>,
}

impl<'a> Drawing<'a> {
    fn new(report: &Report, diagnostic: &'a Diagnostic) -> Self {
        let related = &diagnostic.related[..diagnostic.related.len().min(RELATED_SHOWN)];
        let own = diagnostic.span.map(|span| (span, diagnostic.label.as_deref()));
        let others = related.iter().filter_map(|related| Some((related.span?, Some(&*related.message))));
        let mut marks: Vec<(Span, Option<&str>)> = own.into_iter().chain(others).collect();
        // All that one key of a sketch makes has one span.
        marks.dedup();
        let excerpt = Excerpt::new(report.sources, &marks.iter().map(|mark| mark.0).collect::<Vec<_>>());
        let labels = marks.iter().enumerate().filter_map(|(index, &(span, text))| {
            let label =
                if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            Some(label(text.map(|text| printable(text).into_owned()), excerpt.locate(span)?))
        });

        let mut lines = vec![diagnostic.message.clone()];
        let place = describe(&diagnostic.location);
        if diagnostic.span.is_none() && !place.is_empty() {
            lines.push(format!("at {}: {place}", report.main_file));
        }
        let unspanned = related.iter().filter(|related| related.span.is_none());
        lines
            .extend(unspanned.map(|related| format!("{}: {}", related.message, describe(&related.location))));
        let message = lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n");
        Self { diagnostic, message, labels: labels.collect(), excerpt }
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl fmt::Debug for Drawing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostic.fmt(out)
    }
}

impl std::error::Error for Drawing<'_> {}

impl miette::Diagnostic for Drawing<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.severity().name(), self.diagnostic.code.name())))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Advice => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(printable(self.diagnostic.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
