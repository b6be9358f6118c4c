//! Between a city in the order of its source, and the city that DreamMist gets.

use std::borrow::Cow;
use std::collections::HashSet;
use std::mem;

use super::placeholder::{is_placeholder, placeholder};
use super::rewrite::{self, Ids};
use crate::city::{Action, City, FieldPath, Map, Segment};

/// The key of each part of a city, in the order of the city's lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub steps: Vec<String>,
    pub maps: Vec<MapKeys>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapKeys {
    pub id: String,
    pub indices: Vec<usize>,
    /// The length of `npcs`, placeholders included.
    pub slots: usize,
    pub triggers: Vec<String>,
}

impl Keys {
    /// Those that a city has as it is.
    pub fn of(city: &City) -> Self {
        let of_map = |map: &Map| MapKeys {
            id: map.id.clone(),
            indices: (0..map.npcs.len()).collect(),
            slots: map.npcs.len(),
            triggers: map.triggers.iter().map(|trigger| trigger.id.clone()).collect(),
        };
        Self {
            steps: city.story.iter().map(|step| step.id.clone()).collect(),
            maps: city.maps.iter().map(of_map).collect(),
        }
    }

    /// The city with these keys, and with a placeholder at each index that nobody has.
    pub fn apply<'c>(&self, city: &'c City) -> Cow<'c, City> {
        if self.maps.is_empty() || *self == Self::of(city) {
            return Cow::Borrowed(city);
        }
        let ids = Ids {
            steps: city.story.iter().map(|step| &step.id).zip(&self.steps).collect(),
            maps: city.maps.iter().zip(&self.maps).skip(1).map(|(map, keys)| (&map.id, &keys.id)).collect(),
        };
        let mut written = city.clone();
        ids.rewrite_shared(&mut written);
        for (step, id) in written.story.iter_mut().zip(&self.steps) {
            step.id.clone_from(id);
        }
        for (map, keys) in written.maps.iter_mut().zip(&self.maps) {
            map.id.clone_from(&keys.id);
            for (trigger, id) in map.triggers.iter_mut().zip(&keys.triggers) {
                trigger.id.clone_from(id);
            }
            // An index past the end, which only an `extra` can have, stays past the end.
            let beyond = |who: usize| who.saturating_add(keys.slots - keys.indices.len());
            rewrite::references(map, &ids, &|who| {
                keys.indices.get(who).copied().unwrap_or_else(|| beyond(who))
            });
            let people = mem::replace(&mut map.npcs, vec![placeholder(); keys.slots]);
            for (npc, &index) in people.into_iter().zip(&keys.indices) {
                map.npcs[index] = npc;
            }
        }
        Cow::Owned(written)
    }

    /// The inverse of [`apply`](Self::apply), but for ids. A placeholder that a script names is a mistake, and
    /// stays for the checks to find.
    pub fn take_from(city: &mut City) -> Self {
        let mut keys = Self::of(city);
        for (map, keys) in city.maps.iter_mut().zip(&mut keys.maps) {
            if !map.npcs.iter().any(is_placeholder) {
                continue;
            }
            let named = named_in_scripts(map);
            keys.indices.retain(|index| !is_placeholder(&map.npcs[*index]) || named.contains(index));
            let position = |who: usize| keys.indices.binary_search(&who).unwrap_or(who);
            rewrite::references(map, &Ids::default(), &position);
            map.npcs = keys.indices.iter().map(|&index| mem::take(&mut map.npcs[index])).collect();
        }
        keys
    }

    /// The same ids, with everyone left in their place.
    pub fn ids_only(&self) -> Self {
        let mut keys = self.clone();
        for map in &mut keys.maps {
            map.slots = map.indices.len();
            map.indices = (0..map.slots).collect();
        }
        keys
    }

    pub fn has_placeholders(&self) -> bool {
        self.maps.iter().any(|map| map.slots > map.indices.len())
    }

    /// Where a value is once the keys are applied.
    pub fn written_path(&self, path: &FieldPath) -> FieldPath {
        let (map, rest) = path.split_map();
        let mut written = path.clone();
        if let [Segment::Key(list), Segment::Index(position), ..] = rest
            && list == "npcs"
            && let Some(&index) = self.maps.get(map).and_then(|keys| keys.indices.get(*position))
        {
            written.0[path.0.len() - rest.len() + 1] = Segment::Index(index);
        }
        written
    }
}

fn named_in_scripts(map: &Map) -> HashSet<usize> {
    let scripts = map.npcs.iter().filter_map(|npc| Some(&npc.script.as_ref()?.actions));
    let mut named = HashSet::new();
    for actions in scripts.chain(map.triggers.iter().map(|trigger| &trigger.actions)) {
        Action::each(actions, &mut |action| named.extend(action.who()));
    }
    named
}
