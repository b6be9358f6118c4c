//! What DreamMist offers and allows: tiles, brushes, looks, items, the Pokédex and the limits.
//! Each fact stands here once.

mod brushes;
mod charts;
mod dex;
pub mod edges;
mod evolution;
mod items;
pub mod kit;
pub mod limits;
mod looks;
mod moves;
mod picture;
mod sheets;
mod table;
mod terms;
pub mod themes;
pub mod tiles;
mod words;
pub mod zones;

pub use brushes::{Brush, BrushId, BrushKind, Terrain, Tree};
pub use charts::{natures, type_chart};
pub use dex::{Base, Species};
pub use evolution::{Evolution, EvolveBy};
pub use items::{Item, ItemKind};
pub use looks::{Look, plain_tile};
pub use moves::Move;
pub use picture::{Part, Picture, Piece};
pub use sheets::{Sheet, VALUES_IN_A_SHEET};
pub use terms::{
    Behavior, Blocker, Difficulty, Dir, FieldMove, Floor, Generator, Layer, MapKind, Material, Method,
    PartOfDay, Rod, Role, Term, Theme, TimeOfDay, Weather,
};
pub use words::{Catalog, fold};
