//! A second player, who walks a city's JSON tile by tile and keeps everything in mind.
//!
//! It is written from DreamMist's rules alone, and shares no code with the engine or the prover, which must
//! agree with it. `play` and the files that it names are the rules. `follow` presses the buttons of a
//! walkthrough, and `search` tries all that the player of `ideal` can do.

mod bounds;
pub mod city;
pub mod facts;
mod fighting;
mod follow;
mod ideal;
pub mod log;
mod menu;
mod moving;
mod people;
pub mod play;
mod scripts;
mod search;
pub mod state;
mod talking;

pub use city::City;
pub use follow::follow;
pub use search::{Exhaustive, has_way_out};
