//! From a map's three picture layers to what each of its tiles looks like. No other grid has a say.

use rustc_hash::FxHashMap;

use super::art::{Cell, Scenery, Sheets, stand_ins};
use crate::catalog::{Brush, Layer};
use crate::city::{City, Map, Point};

/// In reading order.
pub fn of_map<'m>(city: &'m City, map: &'m Map, sheets: &'m Sheets) -> impl Iterator<Item = Cell> + 'm {
    let buildings = whole_buildings(map);
    let mut known: FxHashMap<u32, Option<Scenery>> = FxHashMap::default();
    map.bounds().points().map(move |at| {
        let mut layers = Layer::PICTURE.map(|layer| {
            let tile = map[layer].get(at);
            *known.entry(tile).or_insert_with(|| city.shows(tile).then(|| Scenery::of(tile, sheets)))
        });
        if let [_, Some(piece @ Scenery::Building { .. }), _] = &mut layers {
            *piece = buildings.get(&at).copied().unwrap_or(*piece);
        }
        Cell(layers)
    })
}

/// Buildings share and repeat tiles, so a tile's place in one shows only from its top left corner.
fn whole_buildings(map: &Map) -> FxHashMap<Point, Scenery> {
    let mut found = FxHashMap::default();
    for (run, tile) in map[Layer::Decor].runs() {
        let Scenery::Building { name, column: 0, row: 0 } = stand_ins::of(tile) else { continue };
        let Some(Brush::Building(building)) = Brush::named(name) else { continue };
        for (at, piece) in
            building.at(run.origin).filter(|&(at, piece)| map[Layer::Decor].get(at) == piece.tile)
        {
            found.insert(at, Scenery::Building { name, column: piece.x, row: piece.y });
        }
    }
    found
}
