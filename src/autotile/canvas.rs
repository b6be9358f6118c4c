use crate::catalog::Layer;
use crate::city::{Map, TileSet};

/// A map that is being redrawn, but for its plain tiles.
pub struct Canvas<'a> {
    pub map: &'a mut Map,
    pub plain: &'a TileSet,
}

impl Canvas<'_> {
    pub fn put(&mut self, layer: Layer, tiles: &TileSet, value: u32) {
        self.map[layer].fill_set(&tiles.without(self.plain), value);
    }
}
