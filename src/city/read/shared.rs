//! What all maps share: the rules, the zones and the story.

use super::reader::{Fields, Read, Reader, read_by_fields};
use crate::catalog::{Method, limits, zones};
use crate::city::{Decimal, Encounter, Extra, Intro, Json, Quest, Rules, Step, Zone};

read_by_fields!(Intro, Rules, Zone);

impl Fields for Intro {
    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "speech" => reader.put(&mut self.speech, json),
            _ => return false,
        }
        true
    }
}

impl Fields for Rules {
    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "difficulty" => reader.put(&mut self.difficulty, json),
            "followers" => reader.put(&mut self.followers, json),
            "partner" => reader.put(&mut self.partner, json),
            "caps" => self.caps = reader.list(json, level_cap).unwrap_or_default(),
            _ => return false,
        }
        true
    }
}

fn level_cap(json: &Json, reader: &mut Reader) -> Option<i32> {
    let cap = i32::read(json, reader)?;
    if cap != 0 {
        return Some(reader.clamp(cap, limits::LEVEL));
    }
    reader.changed(0.0, (*limits::LEVEL.end()).into());
    Some(*limits::LEVEL.end())
}

/// What import gives a city that has no `zones`.
pub fn default_zone() -> Zone {
    let encounter = |(species, min, max)| Encounter { species, min, max, ..Encounter::default() };
    Zone {
        name: zones::DEFAULT_NAME.into(),
        rate: Decimal(zones::DEFAULT_RATE),
        color: zones::COLOR_ON_IMPORT,
        creatures: zones::DEFAULT_SPECIES.map(encounter).into(),
    }
}

impl Fields for Zone {
    const REQUIRED: &[&str] = &["name", "rate", "creatures"];
    const DROPS_UNKNOWN: bool = true;

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "name" => reader.put(&mut self.name, json),
            "creatures" => reader.put(&mut self.creatures, json),
            "rate" => {
                if let Some(Decimal(found)) = Decimal::read(json, reader) {
                    self.rate =
                        Decimal(if found == 0.0 { zones::RATE_ON_IMPORT } else { found.clamp(0.0, 1.0) });
                    reader.changed(found, self.rate.0);
                }
            }
            "color" => {
                reader.put(&mut self.color, json);
                if json.as_f64() == Some(0.0) {
                    reader.replaced("is 0", "makes it green");
                }
            }
            _ => return false,
        }
        true
    }
}

impl Read for Encounter {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        if !json.get("species").and_then(Json::as_f64).is_some_and(|species| species > 0.0) {
            reader.replaced("needs a Pokédex number as its `species`", "drops it");
            return None;
        }
        let mut encounter = reader.object(json, Self { min: 1, ..Self::default() })?;
        if encounter.max == 0 {
            encounter.max = encounter.min;
        }
        if encounter.method != Some(Method::Fish) && encounter.rod.take().is_some() {
            reader
                .within("rod", |reader| reader.replaced("is set without `\"method\": \"fish\"`", "drops it"));
        }
        Some(encounter)
    }
}

impl Fields for Encounter {
    const REQUIRED: &[&str] = &["min", "max"];
    const DROPS_UNKNOWN: bool = true;

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "species" => reader.put(&mut self.species, json),
            "min" => reader.put_clamped(&mut self.min, json, limits::LEVEL),
            "max" if json.as_f64() == Some(0.0) => reader.replaced("is 0", "makes it the same as `min`"),
            "max" => reader.put_clamped(&mut self.max, json, limits::LEVEL),
            "method" => reader.put(&mut self.method, json),
            "time" => reader.put(&mut self.time, json),
            "rod" => reader.put(&mut self.rod, json),
            _ => return false,
        }
        true
    }
}

impl Read for Step {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        has_id(json, reader, "drops the step").then(|| reader.object(json, Self::default()))?
    }
}

fn has_id(json: &Json, reader: &mut Reader, otherwise: &'static str) -> bool {
    let has_id = json.get("id").and_then(Json::as_str).is_some_and(|id| !id.is_empty());
    if !has_id {
        reader.replaced("has no `id`", otherwise);
    }
    has_id
}

impl Fields for Step {
    const REQUIRED: &[&str] = &["n", "name", "blocked"];

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "id" => reader.put(&mut self.id, json),
            "n" => reader.put(&mut self.n, json),
            "name" => reader.put(&mut self.name, json),
            "goal" => reader.put(&mut self.goal, json),
            "quest" => reader.put(&mut self.quest, json),
            "blocked" => reader.put(&mut self.blocked, json),
            "blocker" => reader.put(&mut self.blocker, json),
            "tile" => reader.put(&mut self.tile, json),
            _ => return false,
        }
        true
    }

    fn takes_unseen(_key: &str) -> bool {
        true
    }

    fn extra(&mut self) -> Option<&mut Extra> {
        Some(&mut self.extra)
    }
}

impl Read for Quest {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        has_id(json, reader, "drops the quest").then(|| reader.object(json, Self::default()))?
    }
}

impl Fields for Quest {
    const REQUIRED: &[&str] = &["name"];
    const DROPS_UNKNOWN: bool = true;

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "id" => reader.put(&mut self.id, json),
            "name" => reader.put(&mut self.name, json),
            "after" => reader.put(&mut self.after, json),
            _ => return false,
        }
        true
    }
}
