//! Boulder puzzles, one map at a time.
//!
//! Boulders are interchangeable, the player's place is all that they can walk to, and a move is a push. What is
//! found here is played in the engine before it counts.

mod destination;
mod frozen;
mod jam;
mod optimal;
mod puzzle;
mod search;
mod survey;

pub use destination::{Destination, Purpose, Target};
pub use frozen::pushable_boulders;
pub use optimal::Solution;
pub use puzzle::{Push, Puzzle};
pub use survey::{Survey, Surveyor};
