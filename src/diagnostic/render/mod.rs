//! The three forms of a report.

mod excerpt;
mod human;
mod json;
mod short;

use std::borrow::Cow;

pub use json::printable_json;
use serde::Serialize;

use super::{Diagnostic, Location, Note, Severity, Verdict, counted};
use crate::source::Sources;

/// The form of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each diagnostic with the source that it is about.
    #[default]
    Human,
    /// The same, with a terminal's colours.
    Colored,
    /// One line a diagnostic.
    Short,
    /// One JSON document.
    Json,
}

/// All that a report says.
pub struct Report<'a> {
    pub sources: &'a Sources,
    /// The file that a diagnostic with no span is about.
    pub main_file: &'a str,
    pub diagnostics: &'a [Diagnostic],
    pub notes: &'a [Note],
    pub ok: bool,
    pub verdict: Verdict,
}

/// No reader gets past this many of one kind, and fixing the first often fixes the rest.
pub const SHOWN_OF_A_CODE: usize = 50;
const SHOWN_IN_ALL: usize = 200;
pub const RELATED_SHOWN: usize = 8;

impl<'a> Report<'a> {
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Human | Format::Colored => human::render(self, format == Format::Colored),
            Format::Short => short::render(self),
            Format::Json => self.with_field("", None::<()>),
        }
    }

    /// The JSON form, with one more field if there is a value for it.
    pub fn with_field(&self, name: &str, value: Option<impl Serialize>) -> String {
        json::render(self, value.map(|value| (name, value)))
    }

    /// The diagnostics that fit under the caps, errors before all others, and the number left out.
    pub fn shown(&self) -> (Vec<&'a Diagnostic>, usize) {
        let mut of_code = vec![0; super::Code::ALL.len()];
        let mut shown: Vec<_> = self.diagnostics.iter().enumerate().collect();
        shown.retain(|(_, diagnostic)| {
            of_code[diagnostic.code as usize] += 1;
            of_code[diagnostic.code as usize] <= SHOWN_OF_A_CODE
        });
        shown.sort_by_key(|(_, diagnostic)| diagnostic.severity());
        shown.truncate(SHOWN_IN_ALL);
        shown.sort_by_key(|&(position, _)| position);
        let omitted = self.diagnostics.len() - shown.len();
        (shown.into_iter().map(|(_, diagnostic)| diagnostic).collect(), omitted)
    }

    /// "2 errors, 1 warning"
    fn totals(&self) -> String {
        let nouns =
            [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Advice, "advice note")];
        let totals = nouns.into_iter().filter_map(|(severity, noun)| {
            let count =
                self.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == severity).count();
            (count > 0).then(|| counted(count, noun))
        });
        totals.collect::<Vec<_>>().join(", ")
    }
}

/// "interiors[2].npcs[0], map route_1, tile 4,7"
fn describe(location: &Location) -> String {
    let map = location.map.as_ref().map(|map| format!("map {map}"));
    let tile = location.tile.map(|(x, y)| format!("tile {x},{y}"));
    [location.path.clone(), map, tile].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Whether a terminal would act on a character, or reorder the text around it, rather than show it.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A text with each unprintable character spelt out as its escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spell = |character: char| {
        if is_unprintable(character) { character.escape_default().to_string() } else { character.to_string() }
    };
    text.chars().map(spell).collect::<String>().into()
}
