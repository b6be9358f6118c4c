use super::Seams;
use crate::catalog::Layer::{Decor, Ground};
use crate::catalog::edges::Edges;
use crate::catalog::{Dir, Layer, Look, Terrain};
use crate::city::{Map, Point, TileSet};

/// A map that is being redrawn, but for its plain tiles.
pub struct Canvas<'a> {
    pub map: &'a mut Map,
    pub plain: &'a TileSet,
    pub seams: &'a Seams,
    /// The tiles whose ground the brushes have left as some floor or path.
    pub floor: TileSet,
}

impl<'a> Canvas<'a> {
    pub fn new(map: &'a mut Map, plain: &'a TileSet, seams: &'a Seams) -> Self {
        let floor = map[Ground].select(|tile| Look::of(tile).is_some_and(Look::is_walkable));
        Self { map, plain, seams, floor }
    }

    pub fn put(&mut self, layer: Layer, tiles: &TileSet, value: u32) {
        if !tiles.is_empty() {
            self.map[layer].fill_set(&tiles.without(self.plain), value);
        }
    }

    pub fn set(&mut self, layer: Layer, at: Point, value: u32) {
        if !self.plain.contains(at) {
            self.map[layer].set(at, value);
        }
    }

    /// Those of some tiles that show only floor, a patch or a plant, and so can be drawn on.
    pub fn blank(&self, tiles: &TileSet) -> TileSet {
        let on_floor = tiles.and(&self.floor);
        if on_floor.is_empty() {
            return on_floor;
        }
        let is_soft = |tile| Terrain::is_piece(tile) || Look::of(tile) == Some(Look::Plant);
        on_floor.without(&self.map[Decor].select(|tile| !is_soft(tile)))
    }

    /// The piece for each of some tiles that is not amid the `same` material. `goes_on` is asked about the
    /// tiles off the map.
    pub fn pick(
        &self,
        edges: &Edges,
        tiles: &TileSet,
        same: &TileSet,
        goes_on: impl Fn(Point) -> bool,
    ) -> Vec<(Point, u32)> {
        if tiles.is_empty() {
            return Vec::new();
        }
        let rows = same.and(&same.shifted(Dir::Left)).and(&same.shifted(Dir::Right));
        let amid = rows.and(&rows.shifted(Dir::Up)).and(&rows.shifted(Dir::Down));
        let bounds = self.map.bounds();
        let is_same = |at| if bounds.contains(at) { same.contains(at) } else { goes_on(at) };
        tiles
            .without(&amid)
            .points()
            .map(|at| (at, edges.pick(|x, y| is_same(at + Point::new(x, y)))))
            .collect()
    }

    /// Draws some tiles with the pieces that [fit](Self::pick).
    pub fn outline(
        &mut self,
        layer: Layer,
        edges: &Edges,
        tiles: &TileSet,
        same: &TileSet,
        goes_on: impl Fn(Point) -> bool,
    ) {
        let pieces = self.pick(edges, tiles, same, goes_on);
        self.put(layer, tiles, edges.middle());
        for (at, piece) in pieces.into_iter().filter(|&(_, piece)| piece != edges.middle()) {
            self.set(layer, at, piece);
        }
    }
}
