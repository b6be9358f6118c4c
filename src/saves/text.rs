//! A lock as a TOML file. It has a line for each key, so that a diff or a merge shows just what changed.

use std::collections::HashSet;
use std::fmt::Write;

use serde::Deserialize;

use super::LockError;
use super::lock::{Entry, Lock, Person, Tile};
use crate::diagnostic::render::printable_json;

/// Rises when an older mistc would misread a file.
pub const VERSION: u32 = 1;
/// People and placeholders on all maps together: as many as any source can have.
pub const MOST_SLOTS: usize = 300_000;

const HEADER: &str = "\
# What players' saves go by: ids, and each person's index. The first map is the city.
# mistc keeps this file up to date. Commit it with the source.
# To start afresh before a first release, delete it and the compiled city.
";

impl Lock {
    pub fn parse(text: &str) -> Result<Self, LockError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let mut line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let is_marker =
            |&at: &usize| ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| text[at..].starts_with(mark));
        if let Some(at) = line_starts.find(is_marker) {
            return Err(LockError::Conflict { at: at..at + 7 });
        }
        let malformed = |error: toml::de::Error| LockError::Malformed {
            cause: error.message().into(),
            at: error.span().unwrap_or_default(),
        };
        let table = toml::de::DeTable::parse(text).map_err(malformed)?;
        let Versioned { version } =
            Deserialize::deserialize(toml::Deserializer::from(table.clone())).map_err(malformed)?;
        if version != VERSION {
            return Err(LockError::OtherVersion(version));
        }
        let lock = Self::deserialize(toml::Deserializer::from(table)).map_err(malformed)?.sorted();
        lock.validate().map(|()| lock)
    }

    /// Keeping both sides of a merge can give one key to two owners.
    fn validate(&self) -> Result<(), LockError> {
        if self.maps.is_empty() {
            return Err(LockError::Malformed { cause: "it has no `[[map]]`".into(), at: 0..0 });
        }
        if self.maps.iter().fold(0, |slots: usize, map| slots.saturating_add(map.slots())) > MOST_SLOTS {
            return Err(LockError::TooManyPeople);
        }
        for map in &self.maps {
            if let Some([first, second]) = map.people.windows(2).find(|pair| pair[0].index == pair[1].index) {
                let (map, people) = (map.entry.name.clone(), [first, second].map(Person::describe));
                return Err(LockError::SharedIndex { map, index: first.index, people });
            }
        }
        let mut seen = HashSet::new();
        match self.maps.iter().skip(1).find(|map| !seen.insert((&map.entry.name, &map.entry.id))) {
            Some(map) => Err(LockError::SameMapTwice(map.entry.name.clone())),
            None => Ok(()),
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADER}version = {VERSION}\n");
        write_list(&mut text, "steps", self.steps.iter().map(Entry::fields));
        for map in &self.maps {
            let _ = writeln!(text, "\n[[map]]\n{}", map.entry.fields().join("\n"));
            write_list(&mut text, "people", map.people.iter().map(Person::fields));
            write_list(&mut text, "triggers", map.triggers.iter().map(Entry::fields));
        }
        text
    }
}

impl Entry {
    fn fields(&self) -> Vec<String> {
        let fields = [
            Some(format!("id = {}", string(&self.id))),
            text_field("name", &self.name),
            text_field("title", &self.title),
            self.at.map(tile_field),
            self.by.as_deref().and_then(|by| text_field("by", by)),
            self.gone.then(|| "gone = true".into()),
        ];
        fields.into_iter().flatten().collect()
    }
}

impl Person {
    fn fields(&self) -> Vec<String> {
        let fields = [
            Some(format!("index = {}", self.index)),
            self.name.as_deref().and_then(|name| text_field("name", name)),
            text_field("is", &self.is),
            self.after.as_deref().and_then(|after| text_field("after", after)),
            Some(tile_field(self.at)),
            text_field("says", &self.says),
            self.gone.then(|| "gone = true".into()),
        ];
        fields.into_iter().flatten().collect()
    }
}

fn write_list(text: &mut String, key: &str, rows: impl Iterator<Item = Vec<String>>) {
    let rows: String = rows.map(|fields| format!("  {{ {} }},\n", fields.join(", "))).collect();
    // Writing to a `String` cannot fail.
    let _ = writeln!(text, "{key} = [{}{rows}]", if rows.is_empty() { "" } else { "\n" });
}

fn text_field(key: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{key} = {}", string(text)))
}

fn tile_field([x, y]: Tile) -> String {
    format!("at = [{x}, {y}]")
}

/// A JSON string is a TOML string too, and unlike those of TOML's own writer it stays on one line.
fn string(text: &str) -> String {
    printable_json(&text).trim_end().into()
}
