//! The pixels of each tile: DreamMist's where its sheets are at hand, and otherwise mistc's own.

mod buildings;
mod figures;
mod ground;
mod image;
mod scenery;
mod sheets;
pub mod sky;
mod sprite;
pub mod stand_ins;
mod walls;

pub use figures::Figure;
pub use image::Image;
pub use scenery::Scenery;
pub use sheets::Sheets;
pub use sprite::{Color, INK, Sprite, TILE, WHITE, rgb};

/// All that shows of a tile with nobody on it: its three layers, from the ground up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(pub [Option<Scenery>; 3]);

impl Cell {
    pub fn draw(self, sheets: &Sheets) -> Sprite {
        self.0.iter().flatten().fold(Sprite::plain(rgb(0)), |below, layer| below.under(&layer.draw(sheets)))
    }
}
