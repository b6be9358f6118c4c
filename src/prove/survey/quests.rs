//! Side quests that cannot be finished, or can be lost.

use super::Survey;
use crate::check::Finding;
use crate::check::context::quest_site;
use crate::diagnostic::{Code, quoted};
use crate::engine::StepId;
use crate::prove::explain;
use crate::prove::model::{NodeId, Role};
use crate::prove::refine::{Prover, Setback};
use crate::prove::stuck::{self, Stakes};

/// So few are searched one by one, since the search for one leaves out the others.
const FEW_QUESTS: usize = 8;

fn are_certain<'s>(prover: &mut Prover, steps: impl Iterator<Item = &'s StepId>) -> Result<bool, Setback> {
    let story = prover.story()?;
    match prover.winning(&steps.copied().collect::<Vec<_>>(), Some(&story)) {
        Err(Setback::Exhausted) => Ok(false),
        winning => winning.map(|own| own.lost.is_empty() && own.is_playable),
    }
}

impl Survey<'_, '_> {
    pub(super) fn quests(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        let world = &self.context.world;
        let mut steps = vec![Vec::new(); world.city.quests.len()];
        for step in StepId::range(world.city.story.len()) {
            if let Some(quest) = world.quest_of(step) {
                steps[quest].push(step);
            }
        }
        let mut found = Vec::new();
        // A flag may well stay unset, as all but one of those for a choice do.
        let quests = steps.into_iter().enumerate();
        let quests =
            quests.filter(|(quest, steps)| !steps.is_empty() && !world.city.quests[*quest].is_flag());
        let (missable, others): (Vec<_>, Vec<_>) = quests.partition(|&(quest, _)| self.may_be_lost(quest));
        for quests in missable.chunks(1).chain([&others[..]]) {
            self.bisect(prover, quests, &mut found)?;
        }
        Ok(found)
    }

    fn may_be_lost(&self, quest: usize) -> bool {
        self.has_grants || !self.shows(Code::LosableQuest, quest_site(quest))
    }

    /// Quests that can always be finished together can each be, so a game with many takes few searches.
    fn bisect(
        &self,
        prover: &mut Prover,
        quests: &[(usize, Vec<StepId>)],
        found: &mut Vec<Finding>,
    ) -> Result<(), Setback> {
        prover.model.sets.allow(prover.budget.sets());
        match quests {
            [] => {}
            [(_, steps)] if prover.can_wait(steps).is_ok_and(|can| can) => {}
            [(quest, steps)] => {
                prover.model.sets.allow(prover.budget.sets());
                let findings = self.quest(prover, *quest, steps)?;
                found.extend(
                    findings
                        .into_iter()
                        .map(|finding| finding.also(quest_site(*quest), "the quest is declared here")),
                );
            }
            _ if quests.len() > FEW_QUESTS
                && are_certain(prover, quests.iter().flat_map(|(_, steps)| steps))? => {}
            _ => {
                let (first, second) = quests.split_at(quests.len() / 2);
                self.bisect(prover, first, found)?;
                self.bisect(prover, second, found)?;
            }
        }
        Ok(())
    }

    fn quest(&self, prover: &mut Prover, quest: usize, steps: &[StepId]) -> Result<Vec<Finding>, Setback> {
        let (name, done) = (quoted(&self.context.city.quests[quest].name), prover.model.with_done(steps));
        let story = (!self.may_be_lost(quest)).then(|| prover.story()).transpose()?;
        let winning = story.map(|story| prover.winning(steps, Some(&story))).transpose()?;
        if winning.as_ref().is_some_and(|own| own.is_playable) || prover.can_have(done, steps)? {
            let losses = winning
                .map(|winning| stuck::findings(self.context, prover, &winning, steps, Stakes::Quest(&name)));
            return Ok(losses.transpose()?.unwrap_or_default().findings);
        }
        let start = prover.model.initial.clone();
        let blocked = explain::first_blocked(self.context, prover, NodeId::START, &start, Role::Play, steps)
            .ok_or(Setback::Exhausted)?;
        let is_known =
            blocked.cause.is_in_plot && self.checked_as(&[Code::ImpossibleSideStep]).next().is_some();
        let outcome = format!("the side quest {name} can never be finished");
        Ok(Vec::from_iter((!is_known).then(|| blocked.cause.to_finding(Code::ImpossibleSideStep, &outcome))))
    }
}
