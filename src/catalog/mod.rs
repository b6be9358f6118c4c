//! What DreamMist offers and allows: tiles, brushes, looks, items, the Pokédex and the limits.
//! Each fact stands here once.

mod brushes;
mod dex;
mod items;
pub mod kit;
pub mod limits;
mod table;
mod terms;
pub mod tiles;
mod words;

pub use brushes::{Brush, Building, Terrain, Tree};
pub use dex::{Move, Species};
pub use items::Item;
pub use terms::{
    Behavior, Blocker, Difficulty, Dir, FieldMove, Floor, Layer, MapKind, Method, PartOfDay, Rod, Role, Term,
    TimeOfDay, Weather,
};
pub use words::{Catalog, fold};
