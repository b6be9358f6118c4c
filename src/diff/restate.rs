//! Pairs the parts of two versions, and restates the old one in the new one's terms.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{Comparison, Version};
use crate::catalog::Layer;
use crate::city::City;
use crate::saves::{Keys, Lock, MapKeys, Matcher, Matches, Pairing};

impl<'a> Comparison<'a> {
    pub(super) fn new(old: &'a Version, new: &'a Version) -> Self {
        let pairing = pair(old, new);
        let mut quests = Matcher::new(&old.city.quests, &new.city.quests, |_| [0, 0]);
        quests.pass(|_| true, |quest| Some(&quest.id));
        quests.pass(|_| true, |quest| Some(&quest.name));
        let mut zones = Matcher::new(&old.city.zones, &new.city.zones, |_| [0, 0]);
        zones.pass(|_| true, |zone| Some(&zone.name));
        zones.pass(|_| true, |zone| serde_json::to_string(&zone.creatures).ok());
        let restated = new_keys(&old.city, &new.city, &pairing).apply(&old.city);
        let (quests, zones) = (quests.matches, zones.matches);
        let mut comparison = Self { old, new, pairing, restated, quests, zones, changes: Vec::new() };
        comparison.restate_quests();
        comparison.restate_grids();
        comparison
    }

    fn restate_quests(&mut self) {
        let pairs = pairs(&self.quests)
            .map(|(old, new)| (&self.old.city.quests[old].id, &self.new.city.quests[new].id));
        let ids: HashMap<_, _> = pairs.filter(|(old, new)| old != new).collect();
        if !ids.is_empty() {
            for quest in self.restated.to_mut().story.iter_mut().filter_map(|step| step.quest.as_mut()) {
                *quest = ids.get(quest).map_or(&*quest, |new| new).clone();
            }
        }
    }

    /// A gate has the number of its step, and a zone's tile the position of its zone.
    fn restate_grids(&mut self) {
        let number = |city: &City, step: usize| city.story[step].n as u32;
        let mut gates: HashMap<_, _> =
            self.old.city.story.iter().map(|step| (step.n as u32, u32::MAX)).collect();
        gates.extend(
            pairs(&self.pairing.steps)
                .map(|(old, new)| (number(&self.old.city, old), number(&self.new.city, new))),
        );
        let mut zones: HashMap<_, _> =
            (1..=self.old.city.zones.len() as u32).map(|zone| (zone, u32::MAX)).collect();
        zones.extend(pairs(&self.zones).map(|(old, new)| (old as u32 + 1, new as u32 + 1)));
        for (layer, numbers) in [(Layer::Gate, gates), (Layer::Zone, zones)] {
            if numbers.iter().any(|(old, new)| old != new) {
                for map in &mut self.restated.to_mut().maps {
                    map[layer].replace(|old| numbers.get(&old).copied().unwrap_or(old));
                }
            }
        }
    }
}

/// The old and the new position of each pair.
pub fn pairs(matches: &Matches) -> impl Iterator<Item = (usize, usize)> + '_ {
    matches.iter().enumerate().filter_map(|(new, old)| Some(((*old)?, new)))
}

fn pair(old: &Version, new: &Version) -> Pairing {
    // A city's JSON has no names for people and triggers, so a source's are of no use beside it.
    fn roster(version: &Version, has_names: bool) -> Cow<'_, Lock> {
        let mut roster = Cow::Borrowed(&version.roster);
        if version.is_source && !has_names {
            for map in &mut roster.to_mut().maps {
                map.forget_names();
            }
        }
        roster
    }
    let has_names = old.is_source && new.is_source;
    let mut pairing = Pairing::of(&roster(old, has_names), &roster(new, has_names));

    // Whoever has the same index and the same tile is one person, however much else has changed.
    for (earlier, map) in pairs(&pairing.maps) {
        let [old, new] = [&old.roster.maps[earlier].people, &new.roster.maps[map].people];
        let mut matcher = Matcher::new(old, new, |one| one.at).starting_from(&pairing.people[map]);
        matcher.pass(|_| true, |one| Some((one.index, one.at, one.kind())));
        pairing.people[map] = matcher.matches;
    }
    pairing
}

/// For each part of the old city, the id or the position that it has in the new one. Those who have left come
/// after all others.
fn new_keys(old: &City, new: &City, pairing: &Pairing) -> Keys {
    let mut keys = Keys::of(old);
    for (earlier, step) in pairs(&pairing.steps) {
        keys.steps[earlier].clone_from(&new.story[step].id);
    }
    for (earlier, map) in pairs(&pairing.maps) {
        let MapKeys { id, indices, slots, .. } = &mut keys.maps[earlier];
        id.clone_from(&new.maps[map].id);
        *slots = new.maps[map].npcs.len();
        for leaver in super::removed(indices.len(), &pairing.people[map]) {
            indices[leaver] = *slots;
            *slots += 1;
        }
        for (earlier, person) in pairs(&pairing.people[map]) {
            indices[earlier] = person;
        }
    }
    keys
}
