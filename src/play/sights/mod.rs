//! What else playing shows, beside the verdict.

mod gates;
mod order;
mod quests;
mod squander;
mod traps;
mod unreached;

use super::Exhausted;
use super::search::Search;
use crate::check::Finding;
use crate::diagnostic::Code;

type Look<S> = fn(&S, &mut Vec<Finding>) -> Result<(), Exhausted>;

/// A game that can be finished, with what is known of it.
pub struct Survey<'s, 'c> {
    pub search: Search<'s, 'c>,
    pub main_steps: &'s [usize],
    /// Whether the main story is known to be safe.
    pub is_safe: bool,
    /// Whether it is the author's city, and not a copy with something mended.
    pub is_original: bool,
    /// What has been found already, which is not said again.
    pub known: Vec<&'s Finding>,
}

impl Survey<'_, '_> {
    /// Where the budget runs out, the rest goes unsaid.
    pub fn findings(&self, with_advice: bool) -> Vec<Finding> {
        let mut found = Vec::new();
        let surveys: [(bool, Look<Self>); 7] = [
            (true, Self::unreached),
            (self.is_original, Self::squandered),
            // A softlock is most likely the same trap.
            (self.is_safe, Self::traps),
            (self.is_original, Self::gates_passed_early),
            (true, Self::quests),
            (self.is_original, Self::phases_out_of_order),
            (self.is_original && with_advice, Self::steps_out_of_order),
        ];
        let _ = surveys
            .into_iter()
            .filter(|&(applies, _)| applies)
            .try_for_each(|(_, look)| look(self, &mut found));
        found
    }

    fn checked_as(&self, codes: &[Code]) -> impl Iterator<Item = &Finding> {
        self.known.iter().copied().filter(|finding| codes.contains(&finding.code()))
    }
}
