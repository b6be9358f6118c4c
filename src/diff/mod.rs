//! What changed between two versions of a game, as an author would put it.
//!
//! Both are taken as import leaves them. `saves` pairs their parts as it does for a lock file, and the old version
//! is restated in the new one's ids and indices. What then differs is a change, and what had to be restated is an
//! effect on saves.

mod change;
mod fields;
mod lists;
mod maps;
mod mist;
mod progress;
mod restate;
mod story;
mod version;

use std::borrow::Cow;
use std::fmt::Write;

use change::Change;
use progress::Loss;
use serde::Serialize;
pub use version::Version;

use crate::city::{City, FieldPath};
use crate::diagnostic::render::{printable, printable_json};
use crate::saves::{Matches, Pairing};

/// All that differs.
#[derive(Serialize)]
pub struct Diff {
    version: u32,
    pub same: bool,
    changes: Vec<Change>,
    saves: Vec<Loss>,
}

/// Two versions, side by side.
struct Comparison<'a> {
    old: &'a Version,
    new: &'a Version,
    pairing: Pairing,
    /// The old city, with each reference and each number in a grid as the new one has it.
    restated: Cow<'a, City>,
    quests: Matches,
    zones: Matches,
    changes: Vec<Change>,
}

impl Diff {
    /// `line_of` says where the old source has a value of its city. With `writes_mist`, each change has the lines
    /// that make it.
    pub fn of(
        old: &Version,
        new: &Version,
        line_of: &dyn Fn(&FieldPath) -> Option<String>,
        writes_mist: bool,
    ) -> Self {
        let mut comparison = Comparison::new(old, new);
        comparison.story();
        comparison.maps();
        if writes_mist {
            comparison.write_mist();
        }
        let saves = comparison.losses();
        let mut changes = comparison.changes;
        for change in &mut changes {
            change.source = change.earlier.as_ref().and_then(line_of);
        }
        Self { version: 1, same: changes.is_empty() && saves.is_empty(), changes, saves }
    }

    pub fn to_json(&self) -> String {
        printable_json(self)
    }

    /// Empty if nothing differs. Only lines of Mist are indented by four.
    pub fn to_text(&self, is_short: bool) -> String {
        let mut text = String::new();
        for changes in self.changes.chunk_by(|a, b| a.map == b.map) {
            let heading =
                changes[0].map.as_ref().map_or("the game".into(), |map| format!("map {}", printable(map)));
            let lines = changes.iter().map(|change| {
                let source = change.source.as_ref().map(|source| format!(" ({source})")).unwrap_or_default();
                (change.message.clone() + &source, change.mist.as_deref().unwrap_or_default())
            });
            write_section(&mut text, &heading, lines, is_short);
        }
        let losses = self.saves.iter().map(|loss| loss.message.clone());
        let all_is_well = (!self.same && self.saves.is_empty()).then(|| "all progress carries over".into());
        if !self.same {
            write_section(&mut text, "saves", losses.chain(all_is_well).map(|line| (line, "")), is_short);
        }
        text
    }
}

fn write_section<'m>(
    text: &mut String,
    heading: &str,
    lines: impl Iterator<Item = (String, &'m str)>,
    is_short: bool,
) {
    // Writing to a `String` cannot fail.
    if !is_short {
        let _ = writeln!(text, "{heading}");
    }
    for (line, mist) in lines {
        if is_short {
            let _ = writeln!(text, "{heading}: {}", printable(&line));
            continue;
        }
        let _ = writeln!(text, "  {}", printable(&line));
        for line in mist.lines().filter(|line| !line.is_empty()) {
            let _ = writeln!(text, "    {}", printable(line));
        }
    }
}

/// The positions of the old entries that no new one is paired with.
fn removed(count: usize, matches: &[Option<usize>]) -> Vec<usize> {
    let mut is_kept = vec![false; count];
    for &old in matches.iter().flatten() {
        is_kept[old] = true;
    }
    (0..count).filter(|&old| !is_kept[old]).collect()
}
