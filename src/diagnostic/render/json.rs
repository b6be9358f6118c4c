//! The report for programs. Fields may be added, but none may change or go while `version` is 1.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::{RELATED_SHOWN, Report, is_unprintable};
use crate::diagnostic::{Diagnostic, Fix, Location, Note};
use crate::source::Span;

#[derive(Serialize)]
struct Document<'a, W> {
    version: u32,
    ok: bool,
    playthrough: &'a str,
    diagnostics: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<NoteEntry<'a>>,
    /// What a command adds.
    #[serde(flatten)]
    extra: BTreeMap<&'a str, W>,
}

#[derive(Serialize)]
struct Entry<'a> {
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    excerpt: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trace: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    presses: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related: Vec<RelatedEntry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<FixEntry<'a>>,
}

#[derive(Serialize)]
struct NoteEntry<'a> {
    kind: &'a str,
    message: &'a str,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

#[derive(Serialize)]
struct RelatedEntry<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct FixEntry<'a> {
    title: &'a str,
    safe: bool,
    edits: Vec<EditEntry<'a>>,
}

#[derive(Serialize)]
struct EditEntry<'a> {
    file: &'a str,
    #[serde(flatten)]
    range: TextRange,
    text: &'a str,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    #[serde(flatten)]
    range: Option<TextRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
}

#[derive(Serialize)]
struct TextRange {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

pub fn render(report: &Report, extra: Option<(&str, impl Serialize)>) -> String {
    let (shown, omitted) = report.shown();
    let document = Document {
        version: 1,
        ok: report.ok,
        playthrough: report.verdict.name(),
        diagnostics: shown.into_iter().map(|diagnostic| entry(report, diagnostic)).collect(),
        omitted: (omitted > 0).then_some(omitted),
        notes: report.notes.iter().map(note_entry).collect(),
        extra: extra.into_iter().collect(),
    };
    printable_json(&document)
}

/// One line of JSON that a terminal can show.
pub fn printable_json(document: &impl Serialize) -> String {
    // Plain structs always serialise.
    let json = serde_json::to_string(document).unwrap_or_default();
    let mut text = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        // JSON itself escapes only the control characters below the space.
        if is_unprintable(character) {
            let _ = write!(text, "\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text + "\n"
}

fn entry<'a>(report: &Report<'a>, diagnostic: &'a Diagnostic) -> Entry<'a> {
    let related = diagnostic.related.iter().take(RELATED_SHOWN).map(|related| RelatedEntry {
        message: &related.message,
        place: place(report, related.span, &related.location),
    });
    Entry {
        code: diagnostic.code.name(),
        severity: diagnostic.severity().name(),
        message: &diagnostic.message,
        help: diagnostic.help.as_deref(),
        place: place(report, diagnostic.span, &diagnostic.location),
        excerpt: &diagnostic.excerpt,
        trace: &diagnostic.trace,
        presses: &diagnostic.presses,
        related: related.collect(),
        fixes: diagnostic.fixes.iter().map(|fix| fix_entry(report, fix)).collect(),
    }
}

fn note_entry(Note { kind, file, position, message }: &Note) -> NoteEntry<'_> {
    let (line, column) = position.unzip();
    NoteEntry { kind: kind.name(), message, file, line, column }
}

fn fix_entry<'a>(report: &Report<'a>, fix: &'a Fix) -> FixEntry<'a> {
    let edits = fix.edits.iter().map(|edit| EditEntry {
        file: &report.sources[edit.span.file].name,
        range: text_range(report, edit.span),
        text: &edit.text,
    });
    FixEntry { title: &fix.title, safe: fix.safe, edits: edits.collect() }
}

fn place<'a>(report: &Report<'a>, span: Option<Span>, location: &'a Location) -> Place<'a> {
    Place {
        file: span.map_or(report.main_file, |span| &report.sources[span.file].name),
        range: span.map(|span| text_range(report, span)),
        map: location.map.as_deref(),
        x: location.tile.map(|(x, _)| x),
        y: location.tile.map(|(_, y)| y),
        path: location.path.as_deref(),
    }
}

fn text_range(report: &Report, span: Span) -> TextRange {
    let (start, end) = (report.sources.start(span), report.sources.end(span));
    TextRange { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
}
