//! Lists what a city holds, as the lock that its first compile would write.

use std::collections::HashMap;

use super::Keys;
use super::lock::{Entry, Lock, MapEntry, Person};
use crate::catalog::{Role, Species, Term, fold};
use crate::city::{Action, City, FieldPath, Labels, Npc, OUTSIDE};

/// How many characters of its text a sign is known by.
const EXCERPT: usize = 24;

impl Lock {
    /// Each list is in the order of the city's own. `is_pinned` says whether the source sets an object's id.
    pub fn of(city: &City, labels: &Labels, is_pinned: &dyn Fn(FieldPath) -> bool) -> Self {
        let entry = |name: &String, id: &String, title: &String, path| Entry {
            name: name.clone(),
            id: id.clone(),
            title: title.clone(),
            is_pinned: is_pinned(path),
            ..Entry::default()
        };
        let completers = completers(city);
        let steps = city.story.iter().zip(&labels.steps).enumerate().map(|(index, (step, name))| Entry {
            by: completers.get(step.id.as_str()).cloned(),
            ..entry(name, &step.id, &step.name, FieldPath::default().item("story", index))
        });
        let maps = city.maps.iter().enumerate().map(|(index, map)| {
            let (people, triggers) =
                (map.npcs.iter().zip(&labels.npcs[index]), map.triggers.iter().zip(&labels.triggers[index]));
            let triggers = triggers.enumerate().map(|(position, (trigger, name))| Entry {
                at: Some([trigger.area.origin.x, trigger.area.origin.y]),
                ..entry(name, &trigger.id, &trigger.name, FieldPath::map(index).item("triggers", position))
            });
            MapEntry {
                entry: entry(&labels.maps[index], &map.id, &map.name, FieldPath::map(index)),
                people: people
                    .enumerate()
                    .map(|(index, (npc, name))| person(index, npc, name.clone()))
                    .collect(),
                triggers: triggers.collect(),
            }
        });
        Self { steps: steps.collect(), maps: maps.collect() }
    }

    /// Of a city that was read from JSON, and whose placeholders were taken out to give `keys`. It has no names,
    /// but most ids were one.
    pub fn of_json(city: &City, keys: &Keys) -> Self {
        let mut lock = Self::of(city, &Labels::from_titles(city), &|_| false);
        for step in &mut lock.steps {
            step.name.clone_from(&step.id);
        }
        for (index, (map, keys)) in lock.maps.iter_mut().zip(&keys.maps).enumerate() {
            let name = if index == OUTSIDE { name_in(&map.entry.id) } else { None };
            map.entry.name = name.unwrap_or(&map.entry.id).into();
            map.forget_names();
            for (person, &index) in map.people.iter_mut().zip(&keys.indices) {
                person.index = index;
            }
            // Placeholders at the end of the list have to stay reserved.
            if keys.slots > map.slots() {
                let index = keys.slots - 1;
                map.people.push(Person { index, is: "placeholder".into(), gone: true, ..Person::default() });
            }
        }
        lock
    }

    /// Whether the city's id is one that lowering derives, and not one that DreamMist drew on import.
    pub fn has_derived_id(&self) -> bool {
        self.maps.first().is_some_and(|outside| name_in(&outside.entry.id).is_some())
    }
}

/// The name in an id like `town-1a2b3c`.
pub fn name_in(city_id: &str) -> Option<&str> {
    let (name, hash) = city_id.rsplit_once('-')?;
    (hash.len() == 6 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(name)
}

fn person(index: usize, npc: &Npc, name: Option<String>) -> Person {
    Person {
        index,
        name,
        is: what(npc),
        after: npc.story.after.clone().filter(|step| !step.is_empty()),
        at: [npc.at.x, npc.at.y],
        says: npc.dialogue.lines().next().unwrap_or_default().chars().take(EXCERPT).collect(),
        gone: false,
    }
}

/// An item with other contents is another item, or those who took the old one would never get the new.
fn what(npc: &Npc) -> String {
    let species =
        |number| Species::numbered(number).map_or_else(|| number.to_string(), |species| fold(species.key()));
    let (kind, which) = match (npc.role, &npc.creature) {
        (Role::Item, _) => ("item", npc.gift.as_ref().map(|gift| fold(&gift.item)).unwrap_or_default()),
        (Role::Obstacle, _) => ("obstacle", npc.field.unwrap_or_default().word().into()),
        (Role::Talk, Some(creature)) => ("pokemon", species(creature.species)),
        (role, Some(creature)) => (role.word(), species(creature.species)),
        (Role::Talk, None) if npc.sprite.is_empty() => ("sign", String::new()),
        (Role::Talk, None) => ("person", npc.name.clone()),
        (role, None) => (role.word(), npc.name.clone()),
    };
    format!("{kind} {which}").trim_end().into()
}

/// For each step's id, the first person or trigger that completes it.
fn completers(city: &City) -> HashMap<&str, String> {
    let mut completers = HashMap::new();
    for map in &city.maps {
        for npc in &map.npcs {
            let in_script = npc.script.iter().flat_map(|script| steps_in(&script.actions));
            for step in npc.story.completes.as_deref().into_iter().chain(in_script) {
                completers.entry(step).or_insert_with(|| format!("{} at {}", what(npc), npc.at));
            }
        }
        for trigger in &map.triggers {
            for step in steps_in(&trigger.actions) {
                completers
                    .entry(step)
                    .or_insert_with(|| format!("trigger {} at {}", trigger.name, trigger.area.origin));
            }
        }
    }
    completers
}

fn steps_in(actions: &[Action]) -> Vec<&str> {
    let mut steps = Vec::new();
    Action::each(actions, &mut |action| {
        if let Action::Step { step } = action {
            steps.push(step.as_str());
        }
    });
    steps
}
