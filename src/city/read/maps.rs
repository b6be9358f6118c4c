//! The city itself, its maps, and their grids, doors and triggers.

use std::borrow::Cow;

use super::reader::{Fields, Read, Reader};
use super::{RepairKind, shared};
use crate::catalog::{Behavior, Layer, Term, limits};
use crate::city::{Backdrop, City, Door, Extra, Grid, Json, Map, OUTSIDE, Point, Size, Trigger};

/// What the editor adds to an export and the model has no use for.
const EDITOR_FIELDS: [&str; 3] = ["tilesets", "sprites", "music"];

pub fn city(json: &Json, reader: &mut Reader) -> City {
    let Some(outside) = blank_map(json, reader) else { return City::default() };
    reader.defaults(json, &[("zones", "adds a zone of four species, where `[]` would add none")]);
    let mut city = reader.object(json, City { maps: vec![outside], ..City::default() }).unwrap_or_default();
    // Unless it is painted, the zone that import adds makes no difference.
    let has_first_zone = |map: &Map| map[Layer::Zone].runs().any(|(_, number)| number == 1);
    if json.get("zones").is_none() && city.maps.iter().any(has_first_zone) {
        city.zones.push(shared::default_zone());
    }
    city.restore_flags();
    // An inner map that fails leaves no city either.
    if reader.repairs.iter().any(|repair| matches!(repair.kind, RepairKind::Fatal { .. })) {
        city = City::default();
    }
    city
}

impl Fields for City {
    const DROPS_UNKNOWN: bool = true;

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "author" => reader.put(&mut self.author, json),
            "start" => reader.put(&mut self.start, json),
            "intro" => reader.put(&mut self.intro, json),
            "rules" => reader.put(&mut self.rules, json),
            "zones" => reader.put(&mut self.zones, json),
            "story" => reader.put(&mut self.story, json),
            "quests" => reader.put(&mut self.quests, json),
            "updated" => self.updated = json.as_f64().unwrap_or(0.0) as u64,
            "interiors" => drop(self.maps.splice(OUTSIDE + 1.., Vec::read(json, reader).unwrap_or_default())),
            "outdoor" | "region" => reader.replaced("means nothing on the outside map", "ignores it"),
            _ if EDITOR_FIELDS.contains(&key) => {
                drop(self.maps[OUTSIDE].extra.insert(key.into(), json.clone()))
            }
            _ => return self.maps[OUTSIDE].set(key, json, reader),
        }
        true
    }

    fn takes_unseen(key: &str) -> bool {
        key == "intro"
    }

    fn extra(&mut self) -> Option<&mut Extra> {
        self.maps[OUTSIDE].extra()
    }
}

/// A map of the right size, which its other fields depend on.
fn blank_map(json: &Json, reader: &mut Reader) -> Option<Map> {
    if !matches!(json, Json::Object(_)) {
        reader.report(RepairKind::Fatal { expected: "an object" });
        return None;
    }
    let [width, height] = ["width", "height"].map(|key| {
        let side = json.get(key).and_then(Json::as_f64).filter(|side| *side >= 1.0);
        if side.is_none() {
            reader.report_at(key, RepairKind::Fatal { expected: "a number of tiles" });
        }
        side.map(|side| side as i32)
    });
    if !matches!(json.get("layers"), Some(Json::Object(_))) {
        reader.report_at(
            "layers",
            RepairKind::Fatal { expected: "an object with `ground`, `decor` and `above`" },
        );
        return None;
    }
    let map = Map::empty(Size::new(width?, height?));
    let zeros = "fills it with zeros";
    reader.defaults(json, &[("solid", zeros), ("behavior", zeros), ("zone", zeros), ("gate", zeros)]);
    reader.defaults(json, &[("name", "makes one up"), ("spawn", "takes the map's centre")]);
    Some(map)
}

impl Read for Map {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        let blank = blank_map(json, reader)?;
        reader.defaults(json, &[("id", "gives it a random one, which no door can lead to")]);
        let mut map = reader.object(json, blank)?;
        if !map.outdoor && map.region.take().is_some() {
            reader.within("region", |reader| reader.replaced("is set without `outdoor`", "drops it"));
        } else if map.outdoor {
            reader.defaults(json, &[("region", "puts the map at 0,0, on top of the outside map")]);
        }
        Some(map)
    }
}

impl Fields for Map {
    const DROPS_UNKNOWN: bool = true;

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        let size = self.size;
        match key {
            "v" | "updated" => {}
            "id" => reader.put(&mut self.id, json),
            "name" => reader.put(&mut self.name, json),
            "width" | "height" => {
                let side = if key == "width" { size.width } else { size.height };
                if i32::read(json, reader).is_some_and(|found| found != side) {
                    reader.replaced("does not fit the grids", "fills them all with zeros");
                }
            }
            "layers" => {
                for layer in [Layer::Ground, Layer::Decor, Layer::Above] {
                    reader.defaults(json, &[(layer.word(), "fills it with zeros")]);
                    if let Some(cells) = json.get(layer.word()) {
                        self[layer] = reader.within(layer.word(), |reader| grid(cells, size, layer, reader));
                    }
                }
            }
            "solid" => self[Layer::Solid] = grid(json, size, Layer::Solid, reader),
            "behavior" => self[Layer::Behavior] = grid(json, size, Layer::Behavior, reader),
            "zone" => self[Layer::Zone] = grid(json, size, Layer::Zone, reader),
            "gate" => self[Layer::Gate] = grid(json, size, Layer::Gate, reader),
            "npcs" => reader.put(&mut self.npcs, json),
            "doors" => reader.put(&mut self.doors, json),
            "triggers" => reader.put(&mut self.triggers, json),
            "spawn" => reader.put(&mut self.spawn, json),
            "weather" => reader.put(&mut self.weather, json),
            "time" => reader.put(&mut self.time, json),
            "type" => reader.put(&mut self.kind, json),
            "dark" => reader.put(&mut self.dark, json),
            "song" => reader.put(&mut self.song, json),
            "battle" => reader.put(&mut self.battle, json),
            "outdoor" => reader.put(&mut self.outdoor, json),
            "region" => reader.put(&mut self.region, json),
            _ => return false,
        }
        true
    }

    fn extra(&mut self) -> Option<&mut Extra> {
        Some(&mut self.extra)
    }
}

fn grid(json: &Json, size: Size, layer: Layer, reader: &mut Reader) -> Grid {
    let (cells, unreadable) = match json {
        Json::Cells(cells) => (Cow::from(cells), None),
        Json::List(items) => {
            // Any number but 0 is solid, whatever its sign or fraction.
            let cell = |item: &Json| match item.as_f64()? {
                number if layer == Layer::Solid => Some(u32::from(number != 0.0)),
                number => (f64::from(number as u32) == number).then_some(number as u32),
            };
            let first_unreadable = items.iter().position(|item| cell(item).is_none());
            (items.iter().map(|item| cell(item).unwrap_or(0)).collect(), first_unreadable)
        }
        _ => return reader.mistyped("an array").unwrap_or(Grid::empty(size)),
    };
    if cells.len() != size.tiles() {
        let problem = format!("has {} numbers, not {} for {size} tiles", cells.len(), size.tiles());
        reader.replaced(problem, "fills it with zeros");
        return Grid::empty(size);
    }
    let unknown =
        (layer == Layer::Behavior).then(|| cells.iter().position(|&cell| cell > Behavior::LAST_VALUE));
    if let Some(index) = unreadable.or(unknown.flatten()) {
        let width = size.width as usize;
        let tile = Point::new((index % width) as i32, (index / width) as i32);
        reader.replaced(format!("has a value at {tile} that this grid cannot hold"), "makes it 0");
    }
    let mut grid = Grid::from_cells(size, &cells);
    if layer == Layer::Behavior {
        grid.replace(|value| Behavior::from_value(value).value());
    }
    grid
}

impl Read for Backdrop {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        reader.object(json, Self { platforms: true, ..Self::default() })
    }
}

impl Fields for Backdrop {
    const REQUIRED: &[&str] = &["image"];

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "image" => reader.put(&mut self.image, json),
            "platforms" => reader.put(&mut self.platforms, json),
            _ => return false,
        }
        true
    }
}

impl Read for Door {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        if ["x", "y"].iter().any(|key| json.get(key).and_then(Json::as_f64).is_none()) {
            reader.replaced("needs numbers for `x` and `y`", "drops the door");
            return None;
        }
        reader.object(json, Self { arrival: Self::AUTOMATIC, ..Self::default() })
    }
}

impl Fields for Door {
    const REQUIRED: &[&str] = &["to", "tx", "ty"];

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "to" => reader.put(&mut self.to, json),
            "tx" => reader.put(&mut self.arrival.x, json),
            "ty" => reader.put(&mut self.arrival.y, json),
            _ => return self.at.set(key, json, reader),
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

impl Read for Trigger {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        let trigger =
            reader.object(json, Self { once: true, area: Size::TILE.at_zero(), ..Self::default() })?;
        reader.defaults(json, &[("id", "gives it a random one"), ("w", "makes it 1"), ("h", "makes it 1")]);
        Some(trigger)
    }
}

impl Fields for Trigger {
    const REQUIRED: &[&str] = &["x", "y"];
    const DROPS_UNKNOWN: bool = true;

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        let side = 1..=*limits::MAP_SIDE.end();
        match key {
            "id" => reader.put(&mut self.id, json),
            "w" => reader.put_clamped(&mut self.area.size.width, json, side),
            "h" => reader.put_clamped(&mut self.area.size.height, json, side),
            "name" => reader.put(&mut self.name, json),
            "once" => reader.put(&mut self.once, json),
            "after" => reader.put(&mut self.after, json),
            "until" => reader.put(&mut self.until, json),
            "actions" => reader.put(&mut self.actions, json),
            _ => return self.area.origin.set(key, json, reader),
        }
        true
    }

    fn extra(&mut self) -> Option<&mut Extra> {
        Some(&mut self.extra)
    }
}
