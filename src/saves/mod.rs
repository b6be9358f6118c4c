//! Keeps players' saves valid from one version of a game to the next.
//!
//! DreamMist files progress under the city's id, the ids of maps, steps and triggers, and each person's index
//! on their map. Lowering derives these keys from names and from the order of lines, so most edits would change
//! some. A [`Lock`] records the keys that have been given out.
//!
//! 1. [`Lock::of`] lists what a city holds, with the keys that lowering gave it.
//! 2. [`Pairing`] works out which of these are in an earlier lock.
//! 3. [`Update`] gives those their earlier keys, and the newcomers unused ones.
//! 4. [`Keys::apply`] rewrites the city as it is written out. All other stages see it in the order of its source,
//!    with no placeholders.

mod error;
mod keys;
mod lock;
mod matcher;
mod order;
mod pairing;
mod placeholder;
mod rename;
mod rewrite;
mod roster;
mod text;
mod update;

pub use error::LockError;
pub use keys::{Keys, MapKeys};
pub use lock::Lock;
pub use matcher::Matcher;
pub use order::{Contest, Inversion, has_progress};
pub use pairing::{Matches, Pairing};
pub use update::{Changes, Update};
