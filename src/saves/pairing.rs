//! Which things in a new version of a game are the same as in an old one.
//!
//! A name is the best evidence. What has none, or was renamed by hand, is known by what it is and where. In doubt
//! something counts as new: players then meet it again, where a wrong match would have them miss it.

use std::collections::HashMap;

use super::lock::{Entry, Lock, MapEntry, Person};
use super::matcher::Matcher;
use crate::city::OUTSIDE;

/// For each entry of a new list, its position in the old one.
pub type Matches = Vec<Option<usize>>;

pub struct Pairing {
    pub steps: Matches,
    pub maps: Matches,
    /// For each new map.
    pub people: Vec<Matches>,
    pub triggers: Vec<Matches>,
}

impl Pairing {
    pub fn of(old: &Lock, new: &Lock) -> Self {
        let (steps, maps) = (steps(&old.steps, &new.steps), maps(&old.maps, &new.maps));
        let earlier_ids: HashMap<_, _> = (new.steps.iter().zip(&steps))
            .filter_map(|(step, earlier)| Some((&step.id, &old.steps[(*earlier)?].id)))
            .collect();
        let in_earlier_terms = |person: &Person| Person {
            after: person.after.as_ref().map(|id| earlier_ids.get(id).map_or(id, |id| id).clone()),
            ..person.clone()
        };
        let no_map = MapEntry::default();
        let within_maps = new.maps.iter().zip(&maps).map(|(map, earlier)| {
            let earlier = earlier.map_or(&no_map, |earlier| &old.maps[earlier]);
            let own: Vec<_> = map.people.iter().map(in_earlier_terms).collect();
            (people(&earlier.people, &own), triggers(&earlier.triggers, &map.triggers))
        });
        let (people, triggers) = within_maps.unzip();
        Self { steps, maps, people, triggers }
    }

    /// How many steps, inner maps, people and triggers are in both.
    pub fn survivors(&self) -> usize {
        let lists = [&self.steps, &self.maps].into_iter().chain(&self.people).chain(&self.triggers);
        lists.flatten().flatten().count().saturating_sub(1)
    }
}

fn is_live(entry: &Entry) -> bool {
    !entry.gone
}

fn steps(old: &[Entry], new: &[Entry]) -> Matches {
    let mut matcher = Matcher::new(old, new, |_| [0, 0]);
    matcher.pass_for(|step| step.is_pinned, |_| true, |step| Some(&step.id));
    matcher.pass(is_live, |step| Some(&step.name));
    matcher.pass(|_| true, |step| Some(&step.name));
    matcher.pass(is_live, |step| Some(&step.id));
    matcher.pass(is_live, |step| Some(&step.title));
    // Someone who is beaten completes nothing again, so their step has to keep its id.
    matcher.pass(is_live, |step| step.by.as_ref());
    matcher.matches
}

/// The outside maps are always each other's, since saves have no id for them.
fn maps(old: &[MapEntry], new: &[MapEntry]) -> Matches {
    let (Some((_, old)), Some((_, new))) = (old.split_first(), new.split_first()) else {
        return vec![None; new.len()];
    };
    fn cast(map: &MapEntry) -> Option<Vec<(&String, [i32; 2])>> {
        let present = map.people.iter().filter(|person| !person.gone);
        let mut cast: Vec<_> = present.map(|person| (&person.is, person.at)).collect();
        cast.sort();
        Some(cast).filter(|cast| !cast.is_empty())
    }
    let is_live = |map: &MapEntry| !map.entry.gone;
    let mut matcher = Matcher::new(old, new, |_| [0, 0]);
    matcher.pass_for(|map| map.entry.is_pinned, |_| true, |map| Some(&map.entry.id));
    matcher.pass(is_live, |map| Some(&map.entry.name));
    matcher.pass(|_| true, |map| Some(&map.entry.name));
    matcher.pass(is_live, |map| Some(&map.entry.id));
    matcher.pass(is_live, |map| Some((&map.entry.title, cast(map))));
    matcher.pass(is_live, cast);
    matcher.pass(is_live, |map| Some(&map.entry.title));
    let inner = matcher.matches.into_iter().map(|earlier| earlier.map(|earlier| earlier + 1));
    [Some(OUTSIDE)].into_iter().chain(inner).collect()
}

/// The copies from a stamp share a name, and differ in their tiles.
fn triggers(old: &[Entry], new: &[Entry]) -> Matches {
    fn name(trigger: &Entry) -> Option<&String> {
        Some(&trigger.name).filter(|name| !name.is_empty())
    }
    let is_unnamed = |trigger: &Entry| !trigger.gone && trigger.name.is_empty();
    let is_sole = sole(new, name);
    let mut matcher = Matcher::new(old, new, |trigger| trigger.at.unwrap_or_default());
    matcher.pass_for(|trigger| trigger.is_pinned, |_| true, |trigger| Some(&trigger.id));
    matcher.pass(is_live, |trigger| Some((name(trigger)?, trigger.at)));
    matcher.pass(|_| true, |trigger| Some((name(trigger)?, trigger.at)));
    let is_bare = |trigger: &Entry| !trigger.gone && !trigger.name.contains('.');
    matcher.pass(is_bare, |trigger| Some((without_prefix(name(trigger)?), trigger.at)));
    matcher.pass(is_live, name);
    matcher.pass_for(is_sole, |_| true, name);
    matcher.pass(is_live, |trigger| Some((&trigger.title, trigger.at)));
    matcher.pass(is_unnamed, |trigger| Some(&trigger.id));
    matcher.pass(is_unnamed, |trigger| Some(&trigger.title));
    matcher.matches
}

fn people(old: &[Person], new: &[Person]) -> Matches {
    fn exact(one: &Person) -> Option<impl Eq + std::hash::Hash> {
        Some((&one.name, &one.after, &one.is, one.at, one.name.is_none().then_some(&one.says)))
    }
    fn phase(one: &Person) -> Option<(&String, &Option<String>)> {
        Some((one.name.as_ref()?, &one.after))
    }
    let is_live = |one: &Person| !one.gone;
    let is_unnamed = |one: &Person| !one.gone && one.name.is_none();
    let is_sole = sole(new, phase);
    let mut matcher = Matcher::new(old, new, |one| one.at);
    matcher.pass(is_live, exact);
    matcher.pass(|_| true, exact);

    let is_bare = |one: &Person| !one.gone && one.name.as_ref().is_some_and(|name| !name.contains('.'));
    matcher.pass(is_bare, |one| Some((without_prefix(one.name.as_ref()?), &one.after, &one.is, one.at)));

    // By name. When a trainer's battle moves into a `from`, the index follows the battle.
    matcher.pass(is_live, |one| Some((phase(one)?, &one.is)));
    matcher.pass(is_live, |one| Some((one.name.as_ref()?, &one.is)));
    matcher.pass(is_live, phase);
    matcher.pass(is_live, |one| one.name.as_ref());
    matcher.pass_for(is_sole, |_| true, phase);

    // By what they are. Someone with another name has to be on the same tile too.
    matcher.pass(is_live, |one| Some((&one.is, &one.after, one.at, &one.says)));
    matcher.pass(is_unnamed, |one| Some((&one.is, &one.after, &one.says)).filter(|_| !one.says.is_empty()));
    matcher.pass(is_live, |one| Some((&one.is, &one.after, one.at)));
    matcher.pass(is_unnamed, |one| Some((&one.is, one.at)));
    matcher.pass(is_unnamed, |one| Some((&one.is, &one.after)));
    matcher.pass(is_unnamed, |one| Some(&one.is));
    // Someone from a city's JSON, who has been given another title since.
    matcher.pass(is_unnamed, |one| Some((one.kind(), one.at, &one.says)).filter(|_| !one.says.is_empty()));
    matcher.matches
}

/// `nurse` for `west.nurse`, which she becomes when her stamp is given an `as`.
fn without_prefix(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Tells whether an entry is the only one with its key. A further copy from a stamp is a newcomer, and not the
/// return of a copy that was removed.
fn sole<'a, T, K: Eq + std::hash::Hash>(
    entries: &'a [T],
    key: fn(&'a T) -> Option<K>,
) -> impl Fn(&'a T) -> bool {
    let mut counts = HashMap::new();
    for entry in entries {
        *counts.entry(key(entry)).or_insert(0) += 1;
    }
    move |entry| counts.get(&key(entry)) == Some(&1)
}
