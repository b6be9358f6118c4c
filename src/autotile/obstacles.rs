//! DreamMist draws a Cut tree as a tuft of tall grass, so it gets a spot of bare earth to stand out on.

use super::Canvas;
use crate::catalog::Layer::Decor;
use crate::catalog::{FieldMove, Role, tiles};
use crate::city::{Map, Rect, TileSet};

fn cut_trees(map: &Map, on: &[u32]) -> TileSet {
    let trees = map
        .npcs
        .iter()
        .filter(|npc| npc.role == Role::Obstacle && npc.field.unwrap_or_default() == FieldMove::Cut);
    trees.filter(|npc| on.contains(&map[Decor].get(npc.at))).map(|npc| Rect::tile(npc.at)).collect()
}

pub fn draw(canvas: &mut Canvas) {
    let hidden = cut_trees(canvas.map, &[tiles::EMPTY, tiles::TALL_GRASS, tiles::FLOWERS]);
    canvas.put(Decor, &hidden, tiles::BARE_SPOT);
}

pub fn undo(map: &mut Map) {
    let spots = cut_trees(map, &[tiles::BARE_SPOT]);
    map[Decor].fill_set(&spots, tiles::EMPTY);
}
