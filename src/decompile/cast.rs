//! The names of one map's people, things and triggers.

use std::collections::{HashMap, HashSet};

use super::excerpts::{KnownNames, adopt};
use super::names::Names;
use super::people::{keyword_of, species_of};
use super::slug::Namer;
use crate::ast::sets;
use crate::city::{Action, City, Map, Npc};

pub struct Cast {
    pub map: usize,
    npcs: Vec<Option<Name>>,
    pub triggers: Vec<String>,
}

enum Name {
    Declared(String),
    /// The only Pokémon of its species needs no name of its own.
    Species(String),
}

impl Cast {
    /// People always have a name, and anything else only if a cutscene needs one.
    pub fn of(city: &City, index: usize, names: &Names) -> Self {
        let (map, mut namer) = (&city.maps[index], Namer::default());
        let mut counts: HashMap<String, usize> = HashMap::new();
        for species in map.npcs.iter().filter_map(species_of) {
            namer.claim(&species);
            *counts.entry(species).or_default() += 1;
        }
        let acting = acting(map);
        let name = |(position, npc): (usize, &Npc)| {
            let (keyword, species) = (keyword_of(npc), species_of(npc));
            match species {
                _ if !sets::HUMANS.has(keyword) && !acting.contains(&position) => None,
                Some(species) if npc.name.is_empty() && counts[&species] == 1 => Some(Name::Species(species)),
                _ => {
                    Some(Name::Declared(namer.name(&npc.name, species.as_deref().unwrap_or(keyword.word()))))
                }
            }
        };
        let npcs = map.npcs.iter().enumerate().map(name).collect();
        Self { map: index, npcs, triggers: trigger_names(map, &names.maps[index]) }
    }

    /// With the names that a source has already, and the others kept apart from them.
    pub fn with_known(mut self, known: &KnownNames) -> Self {
        let (people, triggers) = (known.people.get(self.map), known.triggers.get(self.map));
        adopt(&mut self.triggers, triggers.map_or(&[], |known| known));
        let people = people.map_or(&[][..], |known| known);
        let mut namer = Namer::avoiding(people);
        for (name, known) in self.npcs.iter_mut().zip(people) {
            match (known, &mut *name) {
                (Some(known), _) => *name = Some(Name::Declared(known.clone())),
                (None, Some(Name::Declared(own))) => *own = namer.name(own, "new"),
                (None, _) => {}
            }
        }
        self
    }

    /// The name in someone's statement, which lacks that of their stamp.
    pub fn declared(&self, position: usize) -> Option<&str> {
        if let Some(Name::Declared(name)) = &self.npcs[position] { name.rsplit('.').next() } else { None }
    }

    /// What a cutscene calls someone.
    pub fn who(&self, position: usize) -> Option<&str> {
        let (Name::Declared(name) | Name::Species(name)) = self.npcs.get(position)?.as_ref()?;
        Some(name)
    }
}

/// Everyone whom a cutscene names. A script's owner speaks without being named.
fn acting(map: &Map) -> HashSet<usize> {
    let of_people = map.npcs.iter().enumerate();
    let of_people = of_people.filter_map(|(owner, npc)| Some((Some(owner), &npc.script.as_ref()?.actions)));
    let mut acting = HashSet::new();
    for (owner, actions) in of_people.chain(map.triggers.iter().map(|trigger| (None, &trigger.actions))) {
        Action::each(actions, &mut |action| {
            let speaks = matches!(action, Action::Say { .. } | Action::Ask { .. });
            acting.extend(action.who().filter(|&who| !speaks || Some(who) != owner));
        });
    }
    acting
}

/// An id of the form `map.name` gives the name, and then needs no pin.
fn trigger_names(map: &Map, map_name: &str) -> Vec<String> {
    let mut namer = Namer::default();
    let from_id = |id: &str| namer.claim(id.strip_prefix(map_name)?.strip_prefix('.')?);
    let chosen: Vec<_> = map.triggers.iter().map(|trigger| &*trigger.id).map(from_id).collect();
    let named = chosen.into_iter().zip(&map.triggers);
    named.map(|(chosen, trigger)| chosen.unwrap_or_else(|| namer.name(&trigger.name, "trigger"))).collect()
}
