//! Steps, the parts that people play, and the order in which they are met.

mod branches;
mod caps;
mod order;
mod parts;
mod steps;

use super::subject::Subject;
use super::{Finding, cutscenes};

/// `can_walk` says whether the maps hang together well enough to ask what a player meets first.
pub fn check(subject: &Subject, can_walk: bool, found: &mut Vec<Finding>) {
    let completers = steps::completers(subject);
    let before = found.len();
    steps::check(subject, &completers, found);
    // A step that cannot be done makes everything after it look out of order.
    let can_ask = can_walk && found.len() == before;
    for who in subject.everyone() {
        parts::check(subject, who, &completers, found);
    }
    cutscenes::check(subject, can_ask, found);
    if can_ask {
        order::check(subject, found);
        caps::check(subject, found);
        branches::check(subject, found);
    }
}
