//! Compares one list of the city.

use serde::Serialize;

use super::change::{Change, Kind, Subject};
use super::{fields, removed};
use crate::decompile::Part;
use crate::saves::Matches;

/// One list of the city, on both sides.
pub struct Lists<'l, T> {
    pub subject: Subject,
    /// As restated, and in the order of the old version.
    pub old: Vec<&'l T>,
    pub new: &'l [T],
    pub matches: &'l Matches,
    pub ignored: &'l [&'l str],
}

impl<T: Serialize> Lists<'_, T> {
    /// Each change with the old and the new position of what it is about. `describe` is given the same.
    pub fn changes(
        &self,
        describe: impl Fn(Option<usize>, Option<usize>) -> String,
        part: impl Fn(usize) -> Part,
    ) -> Vec<(Change, Option<usize>, Option<usize>)> {
        let mut changes = Vec::new();
        for old in removed(self.old.len(), self.matches) {
            changes.push((Change::removed(self.subject, &describe(Some(old), None)), Some(old), None));
        }
        for (new, &old) in self.matches.iter().enumerate() {
            let change = match old.map(|old| fields::between(self.old[old], &self.new[new], self.ignored)) {
                None => Some(Change::added(self.subject, &describe(None, Some(new)), part(new))),
                Some(fields) if fields.is_empty() => None,
                Some(fields) => Change::changed(self.subject, &describe(old, Some(new)), fields, part(new)),
            };
            changes.extend(change.map(|change| (change, old, Some(new))));
        }
        changes
    }

    /// For a list whose order shows in play.
    pub fn reordering(&self, what: &str) -> Option<Change> {
        let message = format!("changed the order of the {what}");
        (!self.matches.iter().flatten().is_sorted())
            .then(|| Change::new(Kind::Changed, self.subject, message))
    }

    /// The new entry, or else the old.
    pub fn either(&self, old: Option<usize>, new: Option<usize>) -> Option<&T> {
        new.map(|new| &self.new[new]).or(old.map(|old| self.old[old]))
    }
}
