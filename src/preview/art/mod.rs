//! mistc's own pixel art. None of it is DreamMist's.

mod buildings;
mod figures;
mod ground;
mod scenery;
mod sprite;

pub use figures::Figure;
pub use ground::{Edges, Surface};
pub use scenery::Scenery;
pub use sprite::{Color, INK, Sprite, TILE, WHITE, rgb};

use crate::catalog::Behavior;

/// All that shows of a tile with nobody on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub ground: Surface,
    pub edges: Edges,
    pub decor: Option<Scenery>,
    pub behavior: Behavior,
    pub above: Option<Scenery>,
}

impl Cell {
    pub fn draw(self) -> Sprite {
        let layers =
            [self.decor.map(Scenery::draw), ground::behavior(self.behavior), self.above.map(Scenery::draw)];
        layers.iter().flatten().fold(self.ground.draw(self.edges), Sprite::under)
    }
}
