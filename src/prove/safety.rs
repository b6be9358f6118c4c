//! From which states some steps can still be completed.

use std::rc::Rc;

use super::budget::Exhausted;
use super::main_steps;
use super::model::{ArcId, ClassId, Model, Role};
use super::refine::{Prover, Setback};
use super::replay::Snag;
use super::search::{Moves, Plan, States};
use super::symbolic::Set;
use crate::engine::StepId;

pub struct Winning {
    /// It covers at least the states from which the steps can be completed, and of those that a player can get
    /// into it covers no others.
    pub plan: Plan,
    /// From these they cannot be completed, once the trainers who are not followed have paid their prizes. A player may or may not be able to get into one.
    pub lost: States,
    /// Whether it is certain that a new player can complete them without saving and continuing.
    pub is_playable: bool,
}

impl Prover<'_, '_> {
    pub fn story(&mut self) -> Result<Rc<Winning>, Setback> {
        if let Some(known) = &self.story {
            return Ok(known.clone());
        }
        let winning = Rc::new(self.winning(&main_steps(self.model.world), None)?);
        Ok(self.story.insert(winning).clone())
    }

    /// With a `story`, only the states from which that can be finished are considered.
    pub fn winning(&mut self, steps: &[StepId], story: Option<&Winning>) -> Result<Winning, Setback> {
        let (done, scope) = (self.model.with_done(steps), &self.scope(steps));
        let (mut plan, model) = (self.plan_for(done, scope), &mut self.model);
        let is_playable = story.is_some() && plan.reach_start(model, Moves::certain(Role::Play), scope)?;
        plan.complete(model, Moves::certain(Role::Escape), scope)?;
        let mut lost = scope.minus(model, &plan.states);
        for others in story.map(|story| &story.plan.states).into_iter().chain([&*self.reach]) {
            lost = lost.and(model, others);
        }
        if settled(model, &lost).is_empty() {
            lost = States::filled(model, Set::EMPTY);
        } else {
            plan.complete(model, Moves::possible(Role::Escape).without_prizes(), scope)?;
            // A player who saves and continues has nobody adrift, however they came there.
            let at_home = model.with_nobody_adrift();
            plan.states = plan.states.with(model, at_home).with_anyone_adrift(model);
            let doubtful = lost.and(model, &plan.states);
            let doubtful = settled(model, &doubtful);
            let map = model.world.start().map;
            let snags: Vec<_> = plan.doubts.iter().map(|&doubt| Snag { map, doubt: Some(doubt) }).collect();
            if !doubtful.is_empty()
                && (snags.iter().any(|snag| self.is_cheap(snag))
                    || self.has_entrances()
                    || self.may_reach(doubtful)?)
            {
                return Err(Setback::Imprecise(snags));
            }
        }
        let lost = lost.minus(&mut self.model, &plan.states);
        let lost = self.focus(&lost, steps);
        let mut lost = lost.minus(&mut self.model, &plan.states);
        (lost[ClassId::START], lost[ClassId::CLOSED]) = (Set::EMPTY, Set::EMPTY);
        self.model.sets.check()?;
        Ok(Winning { plan, lost, is_playable })
    }

    /// Whether it is certain that all who have finished the story can still complete some steps, or could with more
    /// supplies. Then so can all who can finish it, and this search is far smaller than one through the whole story.
    pub fn can_wait(&mut self, steps: &[StepId]) -> Result<bool, Exhausted> {
        let Some(lead) = self.lead.clone() else { return Ok(false) };
        let (done, finished) =
            (self.model.with_done(steps), self.model.with_done(&main_steps(self.model.world)));
        let domain = self.scope(steps).with(&mut self.model, finished);
        let (mut plan, model) = (self.plan_for(done, &domain), &mut self.model);
        plan.set_lead(model, lead);
        if !plan.reach_start(model, Moves::certain(Role::Play), &domain)? {
            return Ok(false);
        }
        plan.complete(model, Moves::certain(Role::Escape), &domain)?;
        let winning = plan.states.with_fewer_supplies(model);
        let lost = domain.minus(model, &winning).and(model, &self.reach);
        let is_certain = settled(model, &lost).is_empty();
        model.sets.check().map(|()| is_certain)
    }

    /// Unlike `reach`, this counts the money.
    fn may_reach(&mut self, goal: States) -> Result<bool, Exhausted> {
        let (mut plan, model) = (Plan::to_be_in(goal), &mut self.model);
        Ok(plan.reach_start(model, Moves::possible(Role::Mishap), &self.reach)? || {
            model.allow_closing();
            plan.reach_start(model, Moves::possible(Role::Lure), &self.reach)?
        })
    }
}

/// Those of some states that are in a game that is being played and has no loose boulders. A player among those can
/// save and continue, and is then in such a state.
pub fn settled(model: &mut Model, states: &States) -> States {
    States::of(model, |model, class| {
        if class <= ClassId::CLOSED || model.classes[class.index()].is_loose {
            Set::EMPTY
        } else {
            states[class]
        }
    })
}

/// The arcs that lead from one of some states into one of some others.
pub fn arcs_between(model: &mut Model, from: &States, to: &States, up_to: Role) -> Vec<ArcId> {
    let all = model.arc_ids();
    let crosses = |&id: &ArcId| {
        let arc = model.arc(id);
        let is_near = !from[arc.from].is_empty() && !to[arc.to].is_empty();
        arc.label.role <= up_to
            && is_near
            && model.sets.bounds(to[arc.to]).may_follow(&model.sets.transfers[arc.label.transfer])
            && {
                let before = model.sets.preimage(to[arc.to], arc.label.transfer);
                !model.sets.and(before, from[arc.from]).is_empty()
            }
    };
    all.filter(crosses).collect()
}
