//! The names of maps, steps, quests and zones.

use std::collections::HashMap;

use super::canonical::{positions, reference_ids};
use super::literals;
use super::slug::{Namer, slug};
use crate::ast::title_from;
use crate::city::{City, OUTSIDE};

/// What the format guide's builder puts before a counter to make an id.
const BUILDER_PREFIXES: [&str; 3] = ["map", "step", "quest"];

/// Each list is in the order of the city's own.
pub struct Names {
    pub maps: Vec<String>,
    pub steps: Vec<String>,
    pub quests: Vec<String>,
    pub zones: Vec<String>,
    map_ids: HashMap<String, usize>,
    step_ids: HashMap<String, usize>,
    quest_ids: HashMap<String, usize>,
}

impl Names {
    pub fn of(city: &City) -> Self {
        let mut maps: Vec<_> = city.maps.iter().map(|map| (&*map.id, &*map.name)).collect();
        let steps: Vec<_> = city.story.iter().map(|step| (&*step.id, &*step.name)).collect();
        let quests: Vec<_> = city.quests.iter().map(|quest| (&*quest.id, &*quest.name)).collect();
        let zones: Vec<_> = city.zones.iter().map(|zone| ("", &*zone.name)).collect();
        let compiled_name = without_hash(maps[OUTSIDE].0);
        maps[OUTSIDE].0 = compiled_name.unwrap_or_default();
        // A random id can look like a word by chance, but not most of a game's.
        let ids = || maps[OUTSIDE + 1..].iter().chain(&steps).chain(&quests).map(|&(id, _)| id);
        let trusts_ids =
            compiled_name.is_some() || ids().filter(|id| is_wordy(id)).count() * 2 > ids().count();
        Self {
            maps: name_all(&maps, "map", trusts_ids),
            steps: name_all(&steps, "step", trusts_ids),
            quests: name_all(&quests, "quest", trusts_ids),
            zones: name_all(&zones, "zone", false),
            map_ids: positions(reference_ids(city)),
            step_ids: positions(steps.iter().map(|&(id, _)| id)),
            quest_ids: positions(quests.iter().map(|&(id, _)| id)),
        }
    }

    /// The position of the map that a door or a warp leads to.
    pub fn map_with_id(&self, id: &str) -> Option<usize> {
        self.map_ids.get(id).copied()
    }

    pub fn quest_with_id(&self, id: &str) -> Option<usize> {
        self.quest_ids.get(id).copied()
    }

    pub fn step(&self, id: &str) -> Option<&str> {
        self.step_ids.get(id).map(|&step| &*self.steps[step])
    }

    pub fn optional_step(&self, id: Option<&String>) -> Option<&str> {
        self.step(id?)
    }
}

/// A name, and the title unless the name gives it.
pub fn titled(name: &str, title: &str) -> String {
    if title_from(name) == title { name.into() } else { format!("{name} {}", literals::string(title)) }
}

/// The `id` of something whose name does not give it.
pub fn pin(id: &str, derived: &str) -> Option<String> {
    literals::id(id).filter(|_| id != derived)
}

/// An id that an author chose is a better name than any from the title, and needs no pin.
fn name_all(ids_and_titles: &[(&str, &str)], noun: &str, trusts_ids: bool) -> Vec<String> {
    let mut namer = Namer::default();
    let is_chosen = |id: &str, title: &str| trusts_ids && is_wordy(id) || id == slug(title);
    let claim = |&(id, title): &(&str, &str)| if is_chosen(id, title) { namer.claim(id) } else { None };
    let chosen: Vec<_> = ids_and_titles.iter().map(claim).collect();
    let named = chosen.into_iter().zip(ids_and_titles);
    named.map(|(chosen, (_, title))| chosen.unwrap_or_else(|| namer.name(title, noun))).collect()
}

/// Whether an id reads like `net_loft` or `route_1`, and not like `map9` or `k3x9q2`.
fn is_wordy(id: &str) -> bool {
    let is_counted = |prefix| id.strip_prefix(prefix).is_some_and(|count: &str| count.len() <= 2);
    let is_word =
        |part: &str| !part.trim_end_matches(|digit: char| digit.is_ascii_digit()).contains(char::is_numeric);
    !id.is_empty()
        && id.split('_').all(is_word)
        && (id.contains('_') || !BUILDER_PREFIXES.into_iter().any(is_counted))
}

/// The name in the id that the compiler gives a city.
fn without_hash(id: &str) -> Option<&str> {
    let (name, hash) = id.rsplit_once('-')?;
    (hash.len() == 6 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(name)
}
