//! One side of a comparison.

use std::collections::HashMap;
use std::mem;

use serde_json::Value;

use crate::city::{City, Labels, Map};
use crate::decompile;
use crate::engine::{MapId, NpcId};
use crate::saves::{Keys, Lock};

/// A game as its players get it, in the one form that `decompile` also starts from.
pub struct Version {
    pub(super) city: City,
    pub(super) labels: Labels,
    /// Its save keys, in the order of the city's lists.
    pub(super) roster: Lock,
    pub(super) is_source: bool,
    /// The fields of each map that are no grid and no list of things on it.
    pub(super) options: Vec<Value>,
}

impl Version {
    /// `city` has no placeholders, and `keys` gives it those that players' saves have.
    pub fn new(city: &City, labels: &Labels, keys: &Keys, is_source: bool) -> Self {
        let mut city = keys.ids_only().apply(city).imported().city;
        city.unlist_sheets();
        let mut labels = labels.clone();
        let names: HashMap<_, _> =
            city.story.iter().map(|step| step.id.clone()).zip(mem::take(&mut labels.steps)).collect();
        city.forget_hidden_flags();
        decompile::normalize(&mut city);
        labels.steps =
            city.story.iter().map(|step| names.get(&step.id).cloned().unwrap_or_default()).collect();

        let mut roster =
            if is_source { Lock::of(&city, &labels, &|_| false) } else { Lock::of_json(&city, keys) };
        for (map, keys) in roster.maps.iter_mut().zip(&keys.maps) {
            map.people.truncate(keys.indices.len());
            for (person, &index) in map.people.iter_mut().zip(&keys.indices) {
                person.index = index;
            }
        }
        let options = city.maps.iter_mut().map(options_of).collect();
        Self { city, labels, roster, is_source, options }
    }

    /// Each of the `npcs` by their save key: the id of their map, and their index.
    pub(super) fn people(&self) -> impl Iterator<Item = ((&str, usize), NpcId)> {
        self.city.maps.iter().zip(&self.roster.maps).enumerate().flat_map(|(map, (content, entry))| {
            let people = entry.people.iter().take(content.npcs.len()).enumerate();
            people.map(move |(index, person)| {
                ((content.id.as_str(), person.index), NpcId { map: MapId(map), index })
            })
        })
    }
}

fn options_of(map: &mut Map) -> Value {
    let content = (
        mem::take(&mut map.grids),
        mem::take(&mut map.npcs),
        mem::take(&mut map.doors),
        mem::take(&mut map.triggers),
    );
    let options = serde_json::to_value(&*map).unwrap_or_default();
    (map.grids, map.npcs, map.doors, map.triggers) = content;
    options
}
