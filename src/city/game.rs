use std::io;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::record::{Record, is_default};
use super::{Map, Quest, Step, Zone};
use crate::catalog::Difficulty;

/// The outside map's place in [`City::maps`].
pub const OUTSIDE: usize = 0;

/// A whole game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct City {
    /// The outside map, whose id, name and extra fields are the city's, and then the `interiors`.
    pub maps: Vec<Map>,
    pub author: String,
    /// The id of the map where a new game begins.
    pub start: String,
    pub intro: Option<Intro>,
    pub rules: Rules,
    pub zones: Vec<Zone>,
    pub story: Vec<Step>,
    pub quests: Vec<Quest>,
    /// A time in milliseconds.
    pub updated: u64,
}

/// What the Professor says before the game starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Intro {
    pub speech: String,
}

/// The rules that hold on every map.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Rules {
    #[serde(skip_serializing_if = "is_default")]
    pub difficulty: Difficulty,
    /// The highest level with no badge, with one, and so on.
    #[serde(skip_serializing_if = "is_default")]
    pub caps: Vec<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub followers: Option<bool>,
    /// With `Some(false)` the Professor offers no free partner.
    #[serde(skip_serializing_if = "is_default")]
    pub partner: Option<bool>,
}

impl City {
    /// The map that a door or a warp leads to.
    pub fn map_with_id(&self, id: &str) -> Option<usize> {
        self.maps
            .iter()
            .enumerate()
            .position(|(index, map)| if index == OUTSIDE { id.is_empty() } else { map.id == id })
    }

    /// Whether a pass over its tiles takes longer than a thread does to start.
    pub fn is_worth_a_thread(&self) -> bool {
        self.maps.iter().map(|map| map.size.tiles()).sum::<usize>() >= 10_000
    }

    /// Writes compact JSON.
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        Ok(self.serialize(&mut serde_json::Serializer::with_formatter(out, PassGridsThrough))?)
    }
}

impl Serialize for City {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((outside, interiors)) = self.maps.split_first() else { return serializer.serialize_unit() };
        let (story, quests) = self.shown_story();
        outside
            .write_fields(Record::new(serializer, &outside.extra).always("v", &1))
            .always("updated", &self.updated)
            .always("author", &self.author)
            .when_set("start", &self.start)
            .when_set("intro", &self.intro)
            .when_set("rules", &self.rules)
            .always("zones", &self.zones)
            .always("story", &story)
            .always("quests", &quests)
            .always("interiors", &interiors)
            .end()
    }
}

/// The only bytes in a city are those of its grids, which are JSON already.
struct PassGridsThrough;

impl Formatter for PassGridsThrough {
    fn write_byte_array<W: io::Write + ?Sized>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }
}
