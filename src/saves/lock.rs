//! What a lock file holds. Beside each key stands enough of its owner to know them again after an edit.

use serde::Deserialize;

use crate::diagnostic::quoted;

/// Every key that a game has ever given out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Lock {
    pub steps: Vec<Entry>,
    /// The outside map is first, and its id is the city's.
    #[serde(rename = "map")]
    pub maps: Vec<MapEntry>,
}

/// A map, a step or a trigger, which saves know by an id.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Entry {
    /// In the source. A trigger that was read from a city has none.
    #[serde(default)]
    pub name: String,
    pub id: String,
    #[serde(default)]
    pub title: String,
    /// A trigger's first tile.
    pub at: Option<Tile>,
    /// Who completes a step.
    pub by: Option<String>,
    /// It is no longer in the game, and its key is given to nothing else.
    #[serde(default)]
    pub gone: bool,
    /// The source sets this id, which no lock overrules.
    #[serde(skip)]
    pub is_pinned: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct MapEntry {
    #[serde(flatten)]
    pub entry: Entry,
    pub people: Vec<Person>,
    pub triggers: Vec<Entry>,
}

/// One of a map's `npcs`, which saves know by its index.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub index: usize,
    /// In the source. Most signs and items have none, and nor has anyone who was read from a city.
    pub name: Option<String>,
    /// "trainer Pim", "item potion" or "sign".
    pub is: String,
    /// The id of the step that they appear after, which tells the `from`s of one person apart.
    pub after: Option<String>,
    pub at: Tile,
    /// How their dialogue starts, if they have no name.
    #[serde(default)]
    pub says: String,
    #[serde(default)]
    pub gone: bool,
}

pub type Tile = [i32; 2];

impl Lock {
    /// Keeps the file the same whatever the order of the source.
    pub fn sorted(mut self) -> Self {
        self.steps.sort_by(|a, b| a.id.cmp(&b.id));
        if let [_outside, inner @ ..] = &mut self.maps[..] {
            inner.sort_by(|a, b| a.entry.id.cmp(&b.entry.id));
        }
        for map in &mut self.maps {
            map.people.sort_by_key(|person| person.index);
            map.triggers.sort_by(|a, b| a.id.cmp(&b.id));
        }
        self
    }

    /// How many of its steps, inner maps, people and triggers are in the game.
    pub fn live_entries(&self) -> usize {
        let live = |entries: &[Entry]| entries.iter().filter(|entry| !entry.gone).count();
        let of_map = |map: &MapEntry| {
            1 + live(&map.triggers) + map.people.iter().filter(|person| !person.gone).count()
        };
        let of_maps: usize = self.maps.iter().filter(|map| !map.entry.gone).map(of_map).sum();
        live(&self.steps) + of_maps.saturating_sub(1)
    }

    /// Whether the two cities have the same id, name or title.
    pub fn is_named_like(&self, other: &Self) -> bool {
        self.maps.first().zip(other.maps.first()).is_some_and(|(own, other)| {
            let (own, other) = (&own.entry, &other.entry);
            own.id == other.id || own.name == other.name || own.title == other.title
        })
    }
}

impl MapEntry {
    /// Leaves what a city's JSON would tell of its people and triggers.
    pub fn forget_names(&mut self) {
        for person in &mut self.people {
            person.name = None;
        }
        for trigger in &mut self.triggers {
            trigger.name.clear();
        }
    }

    /// The length of the map's `npcs`, placeholders included.
    pub fn slots(&self) -> usize {
        self.people.iter().map(|person| person.index.saturating_add(1)).max().unwrap_or(0)
    }
}

impl Person {
    /// "trainer", "item" or "sign"
    pub fn kind(&self) -> &str {
        self.is.split(' ').next().unwrap_or_default()
    }

    /// "`pim`", or "the item potion at 3,4"
    pub fn describe(&self) -> String {
        let [x, y] = self.at;
        match &self.name {
            Some(name) => quoted(name),
            None => format!("the {} at {x},{y}", self.is),
        }
    }
}
