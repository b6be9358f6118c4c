//! Gives each part of a game its key from an earlier lock, or an unused one.

use std::collections::{HashMap, HashSet};

use super::keys::{Keys, MapKeys};
use super::lock::{Entry, Lock, MapEntry, Person};
use super::order::{self, Inversion};
use super::pairing::{Matches, Pairing};
use crate::city::{City, Map, OUTSIDE};
use crate::diagnostic::quoted;

/// A lock brought up to date with its game.
#[derive(Debug, Default)]
pub struct Update {
    pub lock: Lock,
    pub keys: Keys,
    pub changes: Changes,
    /// The pairs that cannot be in the order of the source unless one of them loses their index.
    pub inversions: Vec<Inversion>,
}

/// How a game differs from its lock, in words.
#[derive(Debug, Default)]
pub struct Changes {
    pub new: Vec<String>,
    pub gone: Vec<String>,
    /// What the source pins to another id than it had.
    pub repinned: Vec<String>,
}

impl Update {
    /// `roster` is the [`Lock::of`] the city.
    pub fn of(old: &Lock, roster: &Lock, city: &City) -> Self {
        let (pairing, mut update) = (Pairing::of(old, roster), Self::default());
        let steps =
            update.changes.assign_ids("step", &refs(&old.steps), &refs(&roster.steps), &pairing.steps);
        update.keys.steps = steps.iter().take(roster.steps.len()).map(|step| step.id.clone()).collect();
        let step_ids: HashMap<_, _> = roster.steps.iter().map(|step| &step.id).zip(&steps).collect();

        let [old_maps, new_maps] =
            [old, roster].map(|lock| Vec::from_iter(lock.maps.iter().map(|map| &map.entry)));
        let mut entries = update.changes.assign_ids("map", &old_maps, &new_maps, &pairing.maps).into_iter();
        let no_map = MapEntry::default();
        for ((index, map), entry) in roster.maps.iter().enumerate().zip(&mut entries) {
            let earlier = pairing.maps[index].map_or(&no_map, |earlier| &old.maps[earlier]);
            // All that a new map holds is new, which goes without saying.
            let mut changes = Changes::default();
            let triggers = changes.assign_ids(
                "trigger",
                &refs(&earlier.triggers),
                &refs(&map.triggers),
                &pairing.triggers[index],
            );
            let indices = update.assign_indices(city, index, earlier, &pairing.people[index]);
            let present = map.people.iter().zip(&indices).map(|(person, &index)| Person {
                index,
                after: person.after.as_ref().map(|id| step_ids.get(id).map_or(id, |step| &step.id).clone()),
                says: if person.name.is_none() { person.says.clone() } else { String::new() },
                ..person.clone()
            });
            let mut people: Vec<_> = present.collect();
            people.extend(changes.leavers(&earlier.people, &map.people, &pairing.people[index], &indices));
            let trigger_ids =
                triggers.iter().take(map.triggers.len()).map(|trigger| trigger.id.clone()).collect();
            let map = MapEntry { entry, people, triggers };
            let slots = if has_raw_people(city, index) { indices.len() } else { map.slots() };
            update.keys.maps.push(MapKeys {
                id: map.entry.id.clone(),
                indices,
                slots,
                triggers: trigger_ids,
            });
            if pairing.maps[index].is_some() {
                update.changes.absorb(changes, &map.entry.name);
            }
            update.lock.maps.push(map);
        }
        let removed = unmatched(&old.maps, &pairing.maps).zip(entries);
        update.lock.maps.extend(removed.map(|(map, entry)| MapEntry { entry, ..map.clone() }));
        update.lock.steps = steps;
        Self { lock: update.lock.sorted(), ..update }
    }

    /// Someone whose index would put them before a rival takes a new one, if that loses nothing.
    fn assign_indices(
        &mut self,
        city: &City,
        map: usize,
        earlier: &MapEntry,
        matches: &Matches,
    ) -> Vec<usize> {
        if has_raw_people(city, map) {
            return (0..matches.len()).collect();
        }
        let locked = |position: usize| matches[position].map(|matched| earlier.people[matched].index);
        let is_in_order =
            (0..matches.len()).map(|position| locked(position).unwrap_or(usize::MAX)).is_sorted();
        let content: &Map = &city.maps[map];
        let rivals = if is_in_order { vec![Vec::new(); matches.len()] } else { order::rivals(content) };
        let (mut indices, mut unused) = (Vec::<usize>::new(), earlier.slots());
        for (second, rivals) in rivals.iter().enumerate() {
            let ahead_of = |index| rivals.iter().find(|&&(first, _)| indices[first] > index);
            let index = match locked(second).map(|index| (index, ahead_of(index))) {
                Some((index, None)) => index,
                Some((index, Some(&(first, contest)))) if order::has_progress(&content.npcs[second]) => {
                    self.inversions.push(Inversion { map, first, second, contest });
                    index
                }
                Some(_) | None => {
                    unused += 1;
                    unused - 1
                }
            };
            indices.push(index);
        }
        indices
    }
}

/// Whether an `extra` gives a map's `npcs`, which are then written as they are.
fn has_raw_people(city: &City, map: usize) -> bool {
    city.maps[map].extra.contains_key("npcs")
        || map != OUTSIDE && city.maps[OUTSIDE].extra.contains_key("interiors")
}

fn refs(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().collect()
}

fn unmatched<'a, T>(old: &'a [T], matches: &Matches) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let matched: HashSet<usize> = matches.iter().flatten().copied().collect();
    old.iter().enumerate().filter(move |(position, _)| !matched.contains(position)).map(|(_, entry)| entry)
}

impl Changes {
    /// The new entries with their final ids, and then the old ones that have no match.
    fn assign_ids(&mut self, noun: &str, old: &[&Entry], new: &[&Entry], matches: &Matches) -> Vec<Entry> {
        let describe = |entry: &Entry| {
            format!("the {noun} {}", quoted(if entry.name.is_empty() { &entry.title } else { &entry.name }))
        };
        let mut given: HashSet<String> =
            new.iter().filter(|entry| entry.is_pinned).map(|entry| entry.id.clone()).collect();
        // Two with one id are a mistake that the checks report, and that an author may allow.
        let (pinned, mut kept) = (given.clone(), Vec::new());
        for (entry, earlier) in
            new.iter().zip(matches.iter().map(|earlier| earlier.map(|earlier| old[earlier])))
        {
            let id = match earlier {
                _ if pinned.contains(&entry.id) => Some(&entry.id),
                earlier => earlier.map(|earlier| &earlier.id).filter(|&id| given.insert(id.clone())),
            };
            match (id, earlier.filter(|earlier| !earlier.gone)) {
                (Some(id), Some(earlier)) if *id == earlier.id => {}
                (Some(id), Some(earlier)) => {
                    self.repinned.push(format!(
                        "{} from {} to {}",
                        describe(entry),
                        quoted(&earlier.id),
                        quoted(id)
                    ));
                }
                _ => self.new.push(describe(entry)),
            }
            kept.push(id);
        }
        given.extend(old.iter().map(|entry| entry.id.clone()));
        let mut suffixes = HashMap::new();
        let mut unused = |wanted: &String| loop {
            let number = suffixes.entry(wanted.clone()).and_modify(|number| *number += 1).or_insert(1);
            let id = if *number == 1 { wanted.clone() } else { format!("{wanted}.{number}") };
            if given.insert(id.clone()) {
                break id;
            }
        };
        let present = new.iter().zip(kept).map(|(&entry, id)| Entry {
            id: id.cloned().unwrap_or_else(|| unused(&entry.id)),
            is_pinned: false,
            ..entry.clone()
        });
        let mut entries: Vec<_> = present.collect();
        for &entry in unmatched(old, matches) {
            self.gone.extend((!entry.gone).then(|| describe(entry)));
            entries.push(Entry { gone: true, ..entry.clone() });
        }
        entries
    }

    /// Notes who has come and gone, and gives the entries of the indices that nobody has any more.
    fn leavers(
        &mut self,
        old: &[Person],
        new: &[Person],
        matches: &Matches,
        indices: &[usize],
    ) -> Vec<Person> {
        let newcomers =
            new.iter().zip(matches).filter(|(_, earlier)| earlier.is_none_or(|earlier| old[earlier].gone));
        self.new.extend(newcomers.map(|(person, _)| person.describe()));
        self.gone.extend(unmatched(old, matches).filter(|person| !person.gone).map(Person::describe));
        let used: HashSet<_> = indices.iter().collect();
        old.iter()
            .filter(|person| !used.contains(&person.index))
            .map(|person| Person { gone: true, ..person.clone() })
            .collect()
    }

    fn absorb(&mut self, inner: Self, map: &str) {
        let placed = |what: String| format!("{what} in {}", quoted(map));
        self.new.extend(inner.new.into_iter().map(placed));
        self.gone.extend(inner.gone.into_iter().map(placed));
        self.repinned.extend(inner.repinned.into_iter().map(placed));
    }
}
