//! What DreamMist offers and allows: tiles, brushes, looks, items, the Pokédex and the limits.
//! Each fact stands here once.

mod brushes;
mod dex;
mod evolution;
mod items;
pub mod kit;
pub mod limits;
mod moves;
mod table;
mod terms;
pub mod tiles;
mod words;
pub mod zones;

pub use brushes::{Brush, Building, Terrain, Tree};
pub use dex::Species;
pub use evolution::{Evolution, EvolveBy};
pub use items::{Item, ItemKind};
pub use moves::Move;
pub use terms::{
    Behavior, Blocker, Difficulty, Dir, FieldMove, Floor, Layer, MapKind, Method, PartOfDay, Rod, Role, Term,
    TimeOfDay, Weather,
};
pub use words::{Catalog, fold};
