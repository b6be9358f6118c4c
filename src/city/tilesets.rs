//! A city file numbers the tiles of each sheet by its place in `tilesets`. Within mistc each [`Sheet`] has
//! values of its own. These turn the one into the other.

use std::collections::BTreeSet;

use serde_json::json;

use super::{City, Json, Map, OUTSIDE};
use crate::catalog::{Layer, Sheet, Term, VALUES_IN_A_SHEET, tiles};

pub const TILESETS: &str = "tilesets";
const TILE_PIXELS: u32 = 16;

impl City {
    fn tilesets(&self) -> &[Json] {
        match self.maps.get(OUTSIDE).and_then(|map| map.extra.get(TILESETS)) {
            Some(Json::List(entries)) => entries,
            _ => &[],
        }
    }

    /// Whether DreamMist draws anything for a value, once the sheets are resolved.
    pub fn shows(&self, value: u32) -> bool {
        let Some(position) = (value / VALUES_IN_A_SHEET).checked_sub(1) else {
            return (1..=tiles::LAST).contains(&value);
        };
        // What is left of an Emerald sheet's values is its blank frame, or past its end.
        let is_uploaded = |entry: &Json| {
            let url = entry.get("url").and_then(Json::as_str).unwrap_or_default();
            !url.is_empty()
                && !value.is_multiple_of(VALUES_IN_A_SHEET)
                && sheets_in(self.tilesets())[position as usize].is_none()
        };
        Sheet::of(value).is_some() || self.tilesets().get(position as usize).is_some_and(is_uploaded)
    }

    /// Gives the tiles of each Emerald sheet that the city lists their values within mistc.
    pub fn resolve_sheets(&mut self) {
        let listed = sheets_in(self.tilesets());
        let resolve = |value: u32| {
            let (position, number) = (value / VALUES_IN_A_SHEET, value % VALUES_IN_A_SHEET);
            match position.checked_sub(1).and_then(|position| *listed.get(position as usize)?) {
                Some(sheet) if (2..=sheet.frames()).contains(&number) => sheet.tile(number - 1),
                // No file can list enough sheets for such a value to show anything.
                _ if Sheet::of(value).is_some() => u32::MAX,
                _ => value,
            }
        };
        for map in &mut self.maps {
            for layer in Layer::PICTURE {
                map[layer].replace(|value| if value < VALUES_IN_A_SHEET { value } else { resolve(value) });
            }
        }
    }

    /// Once the sheets are resolved, the entries for Emerald's at the end of the list say nothing more.
    pub fn unlist_sheets(&mut self) {
        let needed = sheets_in(self.tilesets()).iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        if let Some(Json::List(entries)) =
            self.maps.get_mut(OUTSIDE).and_then(|map| map.extra.get_mut(TILESETS))
        {
            entries.truncate(needed);
        }
    }

    /// Lists each sheet that is used and is not listed yet, and numbers its tiles as a file does.
    pub fn number_sheets(&mut self) {
        let is_painted = |map: &Map| !map.extra.contains_key("layers");
        let (mut used, mut taken) = (BTreeSet::new(), BTreeSet::new());
        for map in self.maps.iter().filter(|map| is_painted(map)) {
            let values =
                Layer::PICTURE.into_iter().flat_map(|layer| map[layer].runs()).map(|(_, value)| value);
            for value in values.filter(|&value| value >= VALUES_IN_A_SHEET) {
                match Sheet::of(value) {
                    Some((sheet, _)) => used.insert(sheet),
                    None => taken.insert((value / VALUES_IN_A_SHEET - 1) as usize),
                };
            }
        }
        if used.is_empty() {
            return;
        }
        let mut entries = self.tilesets().to_vec();
        let mut listed = sheets_in(&entries);
        for sheet in used {
            while !listed.contains(&Some(sheet)) {
                // An author may paint from a sheet that they will add in the editor.
                let next = Some(sheet).filter(|_| !taken.contains(&listed.len()));
                entries.push(entry(next, listed.len()));
                listed.push(next);
            }
        }
        let number = |value| {
            let found = Sheet::of(value).and_then(|(sheet, frame)| {
                Some(
                    (listed.iter().position(|&own| own == Some(sheet))? as u32 + 1) * VALUES_IN_A_SHEET
                        + frame
                        + 1,
                )
            });
            found.unwrap_or(value)
        };
        for map in self.maps.iter_mut().filter(|map| is_painted(map)) {
            for layer in Layer::PICTURE {
                map[layer].replace(number);
            }
        }
        self.maps[OUTSIDE].extra.insert(TILESETS.into(), Json::List(entries));
    }
}

/// The sheet of each entry. A second entry for one sheet counts as unknown, so that no two values become one.
fn sheets_in(entries: &[Json]) -> Vec<Option<Sheet>> {
    let mut seen = BTreeSet::new();
    let sheet = |entry: &Json| {
        let url = entry.get("url")?.as_str()?;
        let sheet = Sheet::from_word(&url.rsplit('/').next()?.strip_suffix(".png")?.replace('-', "_"))?;
        (sheet.url() == url && entry.get("tile")?.as_f64()? == f64::from(TILE_PIXELS)).then_some(sheet)
    };
    entries.iter().map(|entry| sheet(entry).filter(|&sheet| seen.insert(sheet))).collect()
}

/// As the editor writes it. Without a sheet it is one that was removed, which only keeps a place.
fn entry(sheet: Option<Sheet>, position: usize) -> Json {
    let words = sheet.map_or("", Sheet::word).trim_start_matches("primary_").split('_');
    let capitalised = words
        .filter(|word| !word.is_empty())
        .map(|word| format!(" {}{}", word[..1].to_uppercase(), &word[1..]));
    let mut name = format!("Emerald{}", capitalised.collect::<String>());
    name.truncate(30);
    let entry = json!({
        "id": format!("sheet{}", position + 1),
        "name": name,
        "url": sheet.map(Sheet::url).unwrap_or_default(),
        "tile": TILE_PIXELS,
        "columns": Sheet::COLUMNS,
        "rows": sheet.map_or(0, |sheet| sheet.frames().div_ceil(Sheet::COLUMNS)),
    });
    Json::parse(&entry.to_string()).unwrap_or(Json::Null)
}
