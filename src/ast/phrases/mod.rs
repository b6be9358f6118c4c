//! How each kind of value is read. A phrase that returns `None` has reported why.

pub mod actions;
pub mod areas;
pub mod brushes;
pub mod catalog;
pub mod conditions;
pub mod definitions;
pub mod levels;
pub mod names;
pub mod next;
pub mod numbers;
pub mod patterns;
pub mod people;
mod sums;
pub mod term;
pub mod texts;

use super::Binder;

/// An option that is only its word.
pub fn flag(_: &mut Binder) -> Option<()> {
    Some(())
}
