//! What there is to say about a word of Mist or of the catalog, for `mistc lookup` and an editor's hover.

mod catalog;
mod language;
mod search;

use std::fmt::Write;

pub use search::search;
use serde::Serialize;
use serde::ser::Serializer;

/// All about one meaning of a word.
#[derive(Serialize)]
pub struct Article {
    pub word: String,
    /// "species", "option"
    pub kind: &'static str,
    pub summary: String,
    #[serde(serialize_with = "as_object")]
    facts: Vec<(&'static str, Vec<String>)>,
}

impl Article {
    fn new(word: impl Into<String>, kind: &'static str, summary: impl AsRef<str>) -> Self {
        Self { word: word.into(), kind, summary: summary.as_ref().trim().into(), facts: Vec::new() }
    }

    /// A list with nothing in it is left out.
    fn with(mut self, label: &'static str, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let values: Vec<_> = values.into_iter().map(Into::into).collect();
        self.facts.extend((!values.is_empty()).then_some((label, values)));
        self
    }

    pub fn to_text(&self) -> String {
        let facts = self
            .facts
            .iter()
            .map(|(label, values)| format!("  {}: {}\n", label.replace('_', " "), values.join(", ")));
        format!("{} ({})\n  {}\n{}", self.word, self.kind, self.summary, facts.collect::<String>())
    }

    pub fn to_markdown(&self) -> String {
        let mut text = format!("**{}** ({})\n\n{}\n", self.word, self.kind, self.summary);
        for (label, values) in &self.facts {
            // Writing to a `String` cannot fail.
            let _ = write!(text, "\n- {}: `{}`", label.replace('_', " "), values.join("`, `"));
        }
        text
    }
}

fn as_object<S: Serializer>(facts: &[(&str, Vec<String>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(facts.iter().map(|(label, values)| (label, values)))
}
