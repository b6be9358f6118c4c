//! Carries the entries of a lock along with a rename.

use super::lock::{Entry, Lock, Person};
use super::pairing::{Matches, Pairing};

impl Lock {
    /// `before` and `after` are the [`Lock::of`] one game on each side of a rename. Nothing else in the lock
    /// changes, so what the author is still typing takes no key.
    pub fn renamed(mut self, before: &Self, after: &Self) -> Self {
        let pairing = Pairing::of(&self, before);
        for (entry, [before, after]) in matched(&pairing.steps, &before.steps, &after.steps) {
            self.steps[entry].follow(before, after);
        }
        for (index, (before, after)) in before.maps.iter().zip(&after.maps).enumerate() {
            let Some(map) = pairing.maps[index].map(|entry| &mut self.maps[entry]) else { continue };
            map.entry.follow(&before.entry, &after.entry);
            for (entry, [before, after]) in
                matched(&pairing.triggers[index], &before.triggers, &after.triggers)
            {
                map.triggers[entry].follow(before, after);
            }
            for (entry, [before, after]) in matched(&pairing.people[index], &before.people, &after.people) {
                map.people[entry].follow(before, after);
            }
        }
        self
    }
}

fn matched<'a, T>(
    matches: &'a Matches,
    before: &'a [T],
    after: &'a [T],
) -> impl Iterator<Item = (usize, [&'a T; 2])> {
    matches.iter().zip(before.iter().zip(after)).filter_map(|(entry, both)| Some(((*entry)?, both.into())))
}

fn follow<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
    if before != after {
        own.clone_from(after);
    }
}

impl Entry {
    fn follow(&mut self, before: &Self, after: &Self) {
        follow(&mut self.name, &before.name, &after.name);
        follow(&mut self.title, &before.title, &after.title);
        follow(&mut self.by, &before.by, &after.by);
    }
}

impl Person {
    fn follow(&mut self, before: &Self, after: &Self) {
        follow(&mut self.name, &before.name, &after.name);
        follow(&mut self.is, &before.is, &after.is);
    }
}
