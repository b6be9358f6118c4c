use std::iter;

use crate::catalog::{Layer, Term};
use crate::city::{FieldPath, Point};
use crate::diagnostic::{Code, Diagnostic};

/// Something that a check found, placed in the city. It has no span yet.
#[derive(Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    pub site: Site,
    /// The other places that are involved, each with a few words.
    pub others: Vec<(Site, String)>,
}

/// A value of the city, and where on a map it is.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub path: FieldPath,
    pub map: Option<usize>,
    pub tile: Option<Point>,
    /// Set when the value is that tile of a grid.
    pub(super) layer: Option<Layer>,
}

impl Finding {
    pub fn new(code: Code, site: Site, message: impl Into<String>) -> Self {
        Self { diagnostic: Diagnostic::new(code, None, message), site, others: Vec::new() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    pub fn also(mut self, site: Site, message: impl Into<String>) -> Self {
        self.others.push((site, message.into()));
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

    pub fn map(map: usize) -> Self {
        Self { path: FieldPath::map(map), map: Some(map), ..Self::default() }
    }

    /// One tile of a grid. In a source it stands for the statement that painted it.
    pub fn painted(map: usize, tile: Point, layer: Layer) -> Self {
        let grids = Self::map(map);
        let grids = if matches!(layer, Layer::Ground | Layer::Decor | Layer::Above) {
            grids.key("layers")
        } else {
            grids
        };
        Self { layer: Some(layer), ..grids.key(layer.word()).at(tile) }
    }

    pub fn painted_tile(&self) -> Option<(usize, Point, Layer)> {
        Some((self.map?, self.tile?, self.layer?))
    }

    pub fn at(self, tile: Point) -> Self {
        Self { tile: Some(tile), ..self }
    }

    pub fn key(&self, key: &'static str) -> Self {
        Self { path: self.path.key(key), ..*self }
    }

    pub fn item(&self, list: &'static str, index: usize) -> Self {
        Self { path: self.path.item(list, index), ..*self }
    }
}
