//! Checks.
mod finding;
mod repairs;
use crate::city::{City, Labels};
pub use finding::{Finding, Site};
pub use repairs::of_repair;
pub fn check(_: &City, _: &Labels) -> Vec<Finding> {
    Vec::new()
}
