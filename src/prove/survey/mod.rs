//! What else playing shows, beside the verdict.

mod gates;
mod jams;
mod order;
mod quests;
mod traps;
mod unreached;

use super::refine::{Prover, Setback};
use super::undecided::{GaveUp, Unknown};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::diagnostic::Code;
use crate::engine::StepId;

type Question<S> = fn(&S, &mut Prover) -> Result<Vec<Finding>, Setback>;

/// A game that can be finished, with what is known of it.
pub struct Survey<'s, 'c> {
    pub context: &'s Context<'c>,
    pub main_steps: &'s [StepId],
    /// Whether it is the author's city, and not a copy with something patched.
    pub is_original: bool,
    /// Whether a patch hands something out, which a player can walk past.
    pub has_grants: bool,
    /// What has been found already, which is not said again.
    pub known: Vec<&'s Finding>,
    pub is_silent: &'s dyn Fn(&Finding) -> bool,
}

impl Survey<'_, '_> {
    /// Each question that is left open is a finding too.
    pub fn findings(&self, prover: &mut Prover) -> Vec<Finding> {
        let questions: [(bool, Unknown, Question<Self>); 7] = [
            (true, Unknown::Unreached, Self::unreached),
            (!self.has_grants, Unknown::Traps, Self::traps),
            (!self.has_grants, Unknown::Traps, Self::jams),
            (self.is_original, Unknown::Gates, Self::gates_passed_early),
            (true, Unknown::Quests, Self::quests),
            (self.is_original, Unknown::Order, Self::phases_out_of_order),
            (
                self.is_original && self.shows(Code::OutOfOrder, Site::default()),
                Unknown::Order,
                Self::steps_out_of_order,
            ),
        ];
        let mut found = Vec::new();
        for (_, unknown, question) in questions.into_iter().filter(|&(applies, ..)| applies) {
            let assumed: Vec<_> = prover.assumed_maps().collect();
            match prover.ask(|prover| question(self, prover)) {
                Ok(findings) => found.extend(findings),
                Err(gave_up) => found.push(gave_up.finding(self.context, unknown)),
            }
            let news = prover.assumed_maps().filter(|map| !assumed.contains(map));
            found.extend(news.map(|map| GaveUp::Map(map).finding(self.context, unknown)));
        }
        found
    }

    fn shows(&self, code: Code, site: Site) -> bool {
        !(self.is_silent)(&Finding::new(code, site, ""))
    }

    fn checked_as(&self, codes: &[Code]) -> impl Iterator<Item = &Finding> {
        self.known.iter().copied().filter(|finding| codes.contains(&finding.code()))
    }
}
