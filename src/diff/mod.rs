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
use crate::diagnostic::Verdict;
use crate::diagnostic::render::{printable, printable_json};
use crate::prove::Budget;
use crate::saves::{Matches, Pairing};

/// All that differs.
#[derive(Serialize)]
pub struct Diff {
    version: u32,
    pub same: bool,
    changes: Vec<Change>,
    saves: Vec<Loss>,
    /// Whether all who could finish the old version can finish the new one.
    returning: Verdict,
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
        budget: Budget,
    ) -> Self {
        let mut comparison = Comparison::new(old, new);
        comparison.story();
        comparison.maps();
        if writes_mist {
            comparison.write_mist();
        }
        let mut saves = comparison.losses();
        let same = comparison.changes.is_empty() && saves.is_empty();
        let returning = if same { Verdict::Safe } else { comparison.returning(budget, &mut saves) };
        let mut changes = comparison.changes;
        for change in &mut changes {
            change.source = change.earlier.as_ref().and_then(line_of);
        }
        Self { version: 1, same, changes, saves, returning }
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
        let all_is_well = self.saves.is_empty().then_some("all progress carries over");
        let verdict = match self.returning {
            Verdict::Safe => {
                Some("all who could finish the old game can finish the new one, wherever they saved")
            }
            Verdict::Undecided => {
                Some("it is not known whether returning players can finish the new game; try `--effort 10`")
            }
            Verdict::Softlock | Verdict::Unfinishable | Verdict::NotRun => None,
        };
        if !self.same {
            write_section(
                &mut text,
                "saves",
                losses.chain(all_is_well.into_iter().chain(verdict).map(String::from)).map(|line| (line, "")),
                is_short,
            );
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
