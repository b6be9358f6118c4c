use std::iter;

use crate::catalog::{Layer, Term};
use crate::city::{FieldPath, Point};
use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{MapId, Spot};

/// Something that a check found, placed in the city. It has no span yet.
#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub site: Site,
    /// The other places that are involved, each with a few words.
    pub others: Vec<(Site, String)>,
    /// The tile to show the map around, and tiles to mark on it.
    pub view: Option<(Spot, Vec<Point>)>,
}

/// A value of the city, and where on a map it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    pub path: FieldPath,
    pub map: Option<MapId>,
    pub tile: Option<Point>,
    /// Set when the value is a tile of a grid.
    pub(super) painted: Option<(Point, Layer)>,
}

impl Finding {
    pub fn new(code: Code, site: Site, message: impl Into<String>) -> Self {
        let view = site
            .map
            .zip(site.tile)
            .filter(|_| code.is_about_tiles())
            .map(|(map, at)| (Spot { map, at }, Vec::new()));
        Self { diagnostic: Diagnostic::new(code, None, message), site, others: Vec::new(), view }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    pub fn also(mut self, site: Site, message: impl Into<String>) -> Self {
        self.others.push((site, message.into()));
        self
    }

    /// Shows another tile than its own.
    pub fn showing(self, spot: Spot) -> Self {
        Self { view: Some((spot, Vec::new())), ..self }
    }

    pub fn marking(mut self, route: &[Spot]) -> Self {
        if let Some((shown, marks)) = &mut self.view {
            marks.extend(route.iter().filter(|spot| spot.map == shown.map).map(|spot| spot.at));
        }
        self
    }

    pub fn code(&self) -> Code {
        self.diagnostic.code
    }

    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        iter::once(&self.site).chain(self.others.iter().map(|(site, _)| site))
    }
}

impl Site {
    /// A value that belongs to no map.
    pub fn shared(path: FieldPath) -> Self {
        Self { path, ..Self::default() }
    }

    pub fn map(map: MapId) -> Self {
        Self { path: FieldPath::map(map.0), map: Some(map), ..Self::default() }
    }

    /// One tile of a grid. In a source it stands for the statement that painted it.
    pub fn painted(map: MapId, tile: Point, layer: Layer) -> Self {
        let grids = Self::map(map);
        let grids = if matches!(layer, Layer::Ground | Layer::Decor | Layer::Above) {
            grids.key("layers")
        } else {
            grids
        };
        Self { painted: Some((tile, layer)), ..grids.key(layer.word()).at(tile) }
    }

    /// One of a source's exits, by its position in the map's [`Labels`](crate::city::Labels).
    pub fn exit(map: MapId, index: usize) -> Self {
        Self::map(map).item(FieldPath::EXITS, index)
    }

    pub fn painted_tile(&self) -> Option<(usize, Point, Layer)> {
        self.map.zip(self.painted).map(|(map, (tile, layer))| (map.0, tile, layer))
    }

    pub fn at(self, tile: Point) -> Self {
        Self { tile: Some(tile), ..self }
    }

    pub fn key(&self, key: &'static str) -> Self {
        Self { path: self.path.key(key), ..*self }
    }

    pub fn index(&self, index: usize) -> Self {
        Self { path: self.path.index(index), ..*self }
    }

    pub fn item(&self, list: &'static str, index: usize) -> Self {
        Self { path: self.path.item(list, index), ..*self }
    }
}
