//! DreamMist's own tile sheets, for whoever has a copy of them.

use std::collections::{BTreeMap, BTreeSet};

use super::image::Image;
use super::sprite::{Sprite, TILE};
use crate::catalog::{Layer, Sheet, Term, tiles};
use crate::city::City;

/// The sheets that are at hand. `None` is the built-in one.
#[derive(Default)]
pub struct Sheets(BTreeMap<Option<Sheet>, Image>);

impl Sheets {
    /// For a picture in mistc's own drawings.
    pub const NONE: &Self = &Self(BTreeMap::new());

    /// The built-in sheet, and then each that a city with resolved sheets paints from.
    pub fn used_by(city: &City) -> BTreeSet<Option<Sheet>> {
        let runs =
            city.maps.iter().flat_map(|map| Layer::PICTURE.into_iter().flat_map(|layer| map[layer].runs()));
        runs.map(|(_, tile)| Sheet::of(tile).map(|(sheet, _)| sheet)).chain([None]).collect()
    }

    /// Its path within a folder of art.
    pub fn file(sheet: Option<Sheet>) -> String {
        sheet.map_or("hoenn.png".into(), |sheet| format!("emerald/{}", sheet.file_name()))
    }

    /// Fails for an image that is not laid out as that sheet is.
    pub fn insert(&mut self, sheet: Option<Sheet>, image: Image) -> Result<(), String> {
        let width = columns(sheet) * TILE as u32;
        if image.width != width {
            let name = sheet.map_or("built-in", Sheet::word);
            return Err(format!("it is {} pixels wide, and the {name} sheet {width}", image.width));
        }
        self.0.insert(sheet, image);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, tile: u32) -> bool {
        locate(tile).is_some_and(|(sheet, _)| self.0.contains_key(&sheet))
    }

    /// Clear for a tile that is not at hand.
    pub fn frame(&self, tile: u32) -> Sprite {
        let found =
            locate(tile).and_then(|(sheet, frame)| Some((self.0.get(&sheet)?, columns(sheet), frame)));
        let Some((image, columns, frame)) = found else { return Sprite::tile() };
        let (left, top) = (frame % columns * TILE as u32, frame / columns * TILE as u32);
        Sprite::tile().paint(|x, y| image.get(left + x as u32, top + y as u32))
    }
}

fn columns(sheet: Option<Sheet>) -> u32 {
    sheet.map_or(tiles::TILESET_ROW, |_| Sheet::COLUMNS)
}

fn locate(tile: u32) -> Option<(Option<Sheet>, u32)> {
    let built_in = (1..=tiles::LAST).contains(&tile).then(|| (None, tile - 1));
    built_in.or_else(|| Sheet::of(tile).map(|(sheet, frame)| (Some(sheet), frame)))
}
