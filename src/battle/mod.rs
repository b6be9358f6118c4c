//! DreamMist's battles, which borrow the formulas of Generation 3 and leave much out.
//!
//! A [`Fight`] is played on a [`Field`]. A [`Player`] makes the player's choices, every chance is a roll of
//! [`Luck`], and all that happens is told to a [`Log`]. There is no wording or I/O here.

mod ability;
mod ai;
mod attack;
mod bag;
mod creature;
mod damage;
mod dex;
mod event;
mod field;
mod fight;
mod growth;
mod luck;

pub use ability::Ability;
pub use bag::catch_chance;
pub use creature::{Creature, Known, Nature, Stat, Status};
pub use damage::{Hit, estimate};
pub use dex::{Move, Type};
pub use event::{Cause, Event, Log, Who};
pub use field::{Field, Kind, Place, Rules};
pub use fight::{Choice, Fight, Player};
pub use growth::Learner;
pub use luck::Luck;

// The other types that the interface is made of, for tests and benchmarks.
pub use crate::catalog::{Difficulty, Weather};
pub use crate::city::Member;
