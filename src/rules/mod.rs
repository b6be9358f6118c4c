//! What blocks, moves and sees on a map. Each of the engine's rules is written here once.

mod board;
mod movement;
mod presence;
mod world;

pub use board::Board;
pub use movement::{Ground, Spread, Stride};
pub use world::{Spot, World};
