//! What else playing shows, beside the verdict.

mod gates;
mod order;
mod quests;
mod squander;
mod traps;
mod unreached;

use super::search::Search;
use crate::check::Finding;
use crate::diagnostic::{Code, Verdict};

/// A game that can be finished, with what is known of it.
pub struct Survey<'s, 'c> {
    pub search: Search<'s, 'c>,
    pub main_steps: &'s [usize],
    pub verdict: Verdict,
    /// What the checks have found without playing, which is not said again.
    pub checked: &'s [Finding],
}

impl Survey<'_, '_> {
    /// Where the budget runs out, the rest goes unsaid.
    pub fn findings(&self, with_advice: bool) -> Vec<Finding> {
        let mut found = Vec::new();
        let surveys =
            [Self::unreached, Self::squandered, Self::traps, Self::gates_passed_early, Self::quests];
        let advice = with_advice.then_some(Self::steps_out_of_order as fn(&Self, &mut Vec<Finding>) -> _);
        let _ = surveys.into_iter().chain(advice).try_for_each(|survey| survey(self, &mut found));
        found
    }

    fn checked_as(&self, codes: &[Code]) -> impl Iterator<Item = &Finding> {
        self.checked.iter().filter(|finding| codes.contains(&finding.code()))
    }
}
