//! A plan as Mist, for an author to edit by hand.

use std::fmt::Write;

use super::{Feature, Shapes};
use crate::catalog::Dir;
use crate::city::{Rect, TileSet};

/// Where a character has no usual meaning, the next of these stands for it.
const SPARE_CHARACTERS: &str =
    "abcdefghijklmnopqrsuwxyzABCDEFGHIJKLMNPQRSUVWXYZ0123456789!$&()+/?@[]{}αβγδεζηθικλμνξπρστφχψω";

/// Some tiles, and the statements that a character on them stands for.
pub struct Key {
    pub feature: Option<Feature>,
    pub statements: Vec<String>,
    pub tiles: TileSet,
}

/// As few sketches as paint the keys in their order.
pub fn sketches(keys: Vec<Key>, bounds: Rect) -> Vec<String> {
    let mut sheets: Vec<(TileSet, Vec<Key>)> = Vec::new();
    for key in keys.into_iter().flat_map(with_solid_tops) {
        match sheets.last_mut().filter(|(drawn, _)| drawn.and(&key.tiles).is_empty()) {
            Some((drawn, keys)) => {
                *drawn = drawn.or(&key.tiles);
                keys.push(key);
            }
            None => sheets.push((key.tiles.clone(), vec![key])),
        }
    }
    sheets.iter().map(|(_, keys)| sketch(keys, bounds)).collect()
}

/// A lone tree's top can be walked behind, unless a `wall` is there too.
fn with_solid_tops(mut key: Key) -> Vec<Key> {
    if !matches!(key.feature, Some(Feature::Trees(_))) {
        return vec![key];
    }
    key.statements.push(Feature::Wall.to_string());
    let tops = Key {
        feature: None,
        statements: vec![Feature::Wall.to_string()],
        tiles: key.tiles.shifted(Dir::Right),
    };
    vec![key, tops]
}

fn usual_character(feature: Feature) -> Option<char> {
    Some(match feature {
        Feature::Wall | Feature::Brush("cliff" | "hedge" | "fence") => '#',
        Feature::Trees(_) => 'T',
        Feature::Ice | Feature::Brush("water" | "lava") => '~',
        Feature::Brush("path") => ':',
        Feature::Brush("pier") => '=',
        Feature::Brush("flowers") => '*',
        Feature::Brush("rock") => 'o',
        Feature::Brush("tall_grass" | "meadow") | Feature::Encounters => ',',
        Feature::Push(dir) | Feature::Ledge(dir) => ['v', '^', '<', '>'][dir as usize],
        Feature::Brush(_) => return None,
    })
}

fn sketch(keys: &[Key], bounds: Rect) -> String {
    let (mut text, mut characters) = (format!("sketch at {} {{\n", bounds.origin), Vec::new());
    for key in keys {
        let usual = key.feature.map_or((key.statements == ["wall"]).then_some('t'), usual_character);
        let unused = usual
            .into_iter()
            .chain(SPARE_CHARACTERS.chars())
            .chain('一'..)
            .find(|own| !characters.contains(own));
        characters.push(unused.unwrap_or('?'));
        for statement in &key.statements {
            let _ = writeln!(text, "  key \"{}\" {statement}", unused.unwrap_or('?'));
        }
    }
    let last_row = keys.iter().map(|key| key.tiles.bounds().last().y).max().unwrap_or(0);
    for y in bounds.origin.y..=last_row {
        let character =
            |at| keys.iter().position(|key| key.tiles.contains(at)).map_or('.', |key| characters[key]);
        let row: String =
            Rect::new(bounds.origin.x, y, bounds.size.width, 1).points().map(character).collect();
        let _ = writeln!(text, "  |{row}|");
    }
    text + "}"
}
