//! Steps, the parts that people play, and the order in which they are met.

mod branches;
mod caps;
mod order;
mod parts;
mod steps;

use super::context::Context;
use super::{Finding, cutscenes};

/// `can_walk` says whether the maps hang together well enough to ask what a player meets first.
pub fn check(context: &Context, can_walk: bool, found: &mut Vec<Finding>) {
    let completers = steps::completers(context);
    let before = found.len();
    steps::check(context, &completers, found);
    // A step that cannot be done makes everything after it look out of order.
    let can_ask = can_walk && found.len() == before;
    for who in context.everyone() {
        parts::check(context, who, &completers, found);
    }
    cutscenes::check(context, can_ask, found);
    if can_ask {
        order::check(context, found);
        caps::check(context, found);
        branches::check(context, found);
    }
}
