//! A player who is out of money is stuck only once no prize is left to win.

use std::rc::Rc;

use crate::engine::{Asset, Flag, NpcId, Save, StepId};
use crate::prove::explain::Reached;
use crate::prove::model::{ArcId, Doubt, NodeId, Role, Topic};
use crate::prove::refine::{Prover, Setback};
use crate::prove::replay::{Replay, Snag, replay_beating_all};
use crate::prove::safety::Winning;
use crate::prove::search::{Detail, Lead, Moves, Plan, States, reach};

impl Prover<'_, '_> {
    /// A real game that gets into a `lost` state by one of some arcs, and in which some steps are then lost.
    pub(super) fn go_wrong(
        &mut self,
        lost: &States,
        arcs: &[ArcId],
        up_to: Role,
        domain: &States,
        winning: &Winning,
        steps: &[StepId],
    ) -> Result<Option<Replay>, Setback> {
        let (far_fetched, likely): (Vec<_>, Vec<_>) =
            arcs.iter().partition(|&&arc| self.model.arc(arc).label.doubt.is_some_and(Doubt::is_far_fetched));
        for arcs in [likely, far_fetched].into_iter().filter(|arcs| !arcs.is_empty()) {
            let Some((plan, way)) = self.enter(lost, &arcs, up_to, domain)? else { continue };
            way.discrepancy(&self.model).map_or(Ok(()), Err)?;
            if !self.is_saved_by_prizes(way.node, &way.values, &way.end.save, winning, steps)? {
                return Ok(Some(way));
            }
            // The prizes are won at this point of the story, and then wasted.
            let now = self.model.agreeing_with(&way.values, |topic| topic == Topic::Story);
            let (domain, lost) = (domain.with(&mut self.model, now), lost.with(&mut self.model, now));
            let lead = Lead { plan, states: Default::default() };
            let mut plan = Plan::to_enter(&mut self.model, lost, &arcs, &domain);
            plan.lead = Some(Rc::new(lead));
            plan.complete(&mut self.model, Moves::possible(up_to).without_prizes(), &domain)?;
            let imprecise = Snag { map: way.end.visit.map, doubt: Some(Doubt::Prizes) };
            let way = replay_beating_all(&self.model, &plan, self.budget.puzzle()).map_err(|_| imprecise)?;
            let is_saved = self.is_saved_by_prizes(way.node, &way.values, &way.end.save, winning, steps)?;
            return if is_saved { Err(imprecise.into()) } else { Ok(Some(way)) };
        }
        Ok(None)
    }

    /// Most mistakes can be made with the errands done in the order of the way to finish. That order is searched
    /// first, since each other one multiplies the sums of money that have to be told apart.
    fn enter(
        &mut self,
        goal: &States,
        arcs: &[ArcId],
        up_to: Role,
        domain: &States,
    ) -> Result<Option<(Plan, Replay)>, Setback> {
        let main_line = self.main_line().map(|saves| domain.with(&mut self.model, saves));
        for domain in main_line.iter().chain([domain]) {
            let mut plan = Plan::to_enter(&mut self.model, goal.clone(), arcs, domain);
            if let Some(way) = self.follow(&mut plan, up_to, domain)? {
                return Ok(Some((plan, way)));
            }
        }
        Ok(None)
    }

    /// Whether more money might help in a state, and an unbeaten trainer might be got to.
    pub(in crate::prove) fn is_saved_by_prizes(
        &mut self,
        node: NodeId,
        values: &[u32],
        save: &Save,
        winning: &Winning,
        steps: &[StepId],
    ) -> Result<bool, Setback> {
        let model = &mut self.model;
        let Some(money) = model
            .variables
            .asset(Asset::Money)
            .filter(|_| model.arcs.iter().any(|arc| arc.label.doubt == Some(Doubt::Prizes)))
        else {
            return Ok(false);
        };
        let moves = Moves::possible(Role::Escape).without_prizes();
        let mut rich = values.to_vec();
        rich[money.index()] = model.variables.max(money);
        if !model.sets.contains(winning.plan.states[model.class(node)], &rich) {
            let (saves, done) = (
                reach(model, node, values, moves, Detail::AllButMoney)?.saves(model),
                model.with_done(steps),
            );
            if model.sets.and(saves, done).is_empty() {
                return Ok(model.sets.check().map(|()| false)?);
            }
        }
        let states = reach(model, node, values, moves, Detail::All)?;
        let (saves, reached) = (states.saves(model), Reached::from(model, node, &states, Role::Escape)?);
        let bounds = model.sets.bounds(saves);
        let may_be_done =
            |step: StepId| model.variables.flag(Flag::Done(step)).is_none_or(|var| bounds.highest(var) > 0);
        let can_pay = |id: NpcId| {
            let person = model.world.person(id);
            model.layouts[id.map].parts[id.index].is_extra
                && !save.has(model.world, Flag::Beaten(id))
                && person.after.into_iter().chain(person.requires).all(may_be_done)
                && person.until.is_none_or(|step| !save.has(model.world, Flag::Done(step)))
                && reached.is_near(model, id)
        };
        Ok(model.world.npc_ids().any(can_pay))
    }
}
