//! Counterexample-guided refinement: a question is put to the model, which gains detail until the answer holds.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::budget::{Budget, Exhausted};
use super::main_steps;
use super::model::{ClassId, Doubt, Level, Model, Node, NodeId, Precision, Quantity, Role, TooLarge, Topic};
use super::replay::{Replay, Snag, replay, replay_on_to};
use super::safety::Winning;
use super::search::{Lead, Moves, Plan, States, reach_with_closing};
use super::symbolic::{Set, Var};
use super::undecided::GaveUp;
use crate::engine::{Flag, MapId, Save, Spot, StepId, World};

/// Why a question has no answer yet.
pub enum Setback {
    Exhausted,
    /// The answer hangs on at least one of these.
    Imprecise(Vec<Snag>),
}

impl From<Exhausted> for Setback {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

impl From<Snag> for Setback {
    fn from(snag: Snag) -> Self {
        Self::Imprecise(vec![snag])
    }
}

pub struct Prover<'w, 'c> {
    pub model: Model<'w, 'c>,
    pub budget: Budget<'w>,
    /// The author's game, if this is a copy with something patched.
    pub original: Option<&'w World<'c>>,
    /// At least all the states that a player can get into.
    pub reach: Rc<States>,
    /// Whether that was worked out. If not, it is every state.
    pub has_reach: bool,
    /// What is known of the main story in this model.
    pub story: Option<Rc<Winning>>,
    /// The way to finish that was found in this model.
    pub lead: Option<Rc<Lead>>,
    precision: Precision,
    /// The puzzles that have had a whole budget.
    searched: BTreeSet<Spot>,
}

impl<'w, 'c> Prover<'w, 'c> {
    pub fn new(world: &'w World<'c>, budget: Budget<'w>) -> Result<Self, GaveUp> {
        Self::with(world, Precision::default(), budget)
    }

    pub fn with(world: &'w World<'c>, mut precision: Precision, budget: Budget<'w>) -> Result<Self, GaveUp> {
        let model = build(world, &mut precision, budget)?;
        let reach = Rc::new(States::filled(&model, Set::ALL));
        let mut prover = Self {
            model,
            budget,
            original: None,
            reach,
            has_reach: false,
            story: None,
            lead: None,
            precision,
            searched: BTreeSet::new(),
        };
        prover.find_reach();
        Ok(prover)
    }

    fn find_reach(&mut self) {
        self.model.sets.allow(self.budget.sets());
        let reach = reach_with_closing(&mut self.model);
        (self.has_reach, self.story, self.lead) = (reach.is_ok(), None, None);
        self.reach = Rc::new(reach.unwrap_or_else(|_| States::filled(&self.model, Set::ALL)));
    }

    /// Each try has a budget of its own. Nothing of one model is valid in the next.
    pub fn ask<T>(&mut self, mut question: impl FnMut(&mut Self) -> Result<T, Setback>) -> Result<T, GaveUp> {
        loop {
            self.model.sets.allow(self.budget.sets());
            let snags = match question(self) {
                Ok(answer) => return Ok(answer),
                Err(Setback::Exhausted) => return Err(GaveUp::Story),
                Err(Setback::Imprecise(snags)) => snags,
            };
            let before = self.precision.clone();
            self.refine(&snags)?;
            self.model = build(self.model.world, &mut self.precision, self.budget)
                .inspect_err(|_| self.precision = before)?;
            self.find_reach();
        }
    }

    /// Finds the way to finish again in a refined model, unless it takes another refinement. It only saves time.
    pub fn renew_lead(&mut self) {
        if self.lead.is_none() {
            let _ = self.finish();
            self.model.sets.allow(self.budget.sets());
        }
    }

    /// Whether a doubt can be settled without following everything on its map.
    pub fn is_cheap(&self, snag: &Snag) -> bool {
        match snag.doubt {
            Some(Doubt::Battles(map)) => !self.precision.battles.contains(&map),
            Some(Doubt::Shore(map)) => !self.precision.shores.contains(&map),
            Some(Doubt::Prizes) => !self.precision.counts_prizes,
            Some(Doubt::Party) => !self.precision.counts_others,
            Some(Doubt::Money) => !self.precision.counts_money,
            Some(Doubt::Person(id) | Doubt::Aside(id)) => {
                !self.precision.people.contains(&id) && self.precision.level(id.map) < Level::Total
            }
            Some(Doubt::Adrift(id)) => !self.precision.lures.contains(&id),
            Some(Doubt::Boulders(origin)) => !self.is_surveyed(origin) && !self.searched.contains(&origin),
            Some(Doubt::Spin(_) | Doubt::Repel(_)) | None => false,
        }
    }

    /// Whether a way can be gone in the author's game.
    pub fn is_real(&self, way: &Replay) -> bool {
        self.original.is_none_or(|world| way.holds_in(world, &self.model.relevance))
    }

    /// Whether players may come from an earlier version of the game, and not only from a new game.
    pub fn has_entrances(&self) -> bool {
        self.precision.handover.as_ref().is_some_and(|own| !own.entrances.is_empty())
    }

    pub fn is_surveyed(&self, origin: Spot) -> bool {
        self.precision.surveys.get(&origin).is_some_and(|survey| survey.is_complete)
    }

    fn refine(&mut self, snags: &[Snag]) -> Result<(), GaveUp> {
        let (lures, others): (Vec<_>, Vec<_>) = (snags.iter().filter(|snag| self.is_cheap(snag)))
            .filter_map(|snag| snag.doubt)
            .partition(|doubt| matches!(doubt, Doubt::Adrift(id) if self.precision.people.contains(id)));
        // To follow a lure is the dearest of them.
        let is_lure = others.is_empty();
        let cheap = if is_lure { lures } else { others };
        if cheap.is_empty() {
            let can_be_settled = |snag: &&Snag| GaveUp::for_good(snag).is_none();
            return self
                .raise_level(snags.iter().find(can_be_settled).or(snags.first()).ok_or(GaveUp::Story)?);
        }
        let mut origins = Vec::new();
        for doubt in cheap {
            match doubt {
                Doubt::Battles(map) => _ = self.precision.battles.insert(map),
                Doubt::Shore(map) => _ = self.precision.shores.insert(map),
                Doubt::Prizes => self.precision.counts_prizes = true,
                Doubt::Party => self.precision.counts_others = true,
                Doubt::Money => self.precision.counts_money = true,
                Doubt::Adrift(id) if is_lure => _ = self.precision.lures.insert(id),
                Doubt::Person(id) | Doubt::Aside(id) | Doubt::Adrift(id) => {
                    _ = self.precision.people.insert(id)
                }
                Doubt::Boulders(origin) => origins.push(origin),
                Doubt::Spin(_) | Doubt::Repel(_) => {}
            }
        }
        self.searched.extend(&origins);
        self.precision.survey(
            self.model.world,
            &self.model.layouts,
            &origins,
            self.budget,
            self.budget.puzzle(),
        );
        Ok(())
    }

    fn raise_level(&mut self, snag: &Snag) -> Result<(), GaveUp> {
        GaveUp::for_good(snag).map_or(Ok(()), Err)?;
        let map = match snag.doubt {
            Some(Doubt::Person(id) | Doubt::Aside(id) | Doubt::Adrift(id)) => id.map,
            Some(Doubt::Boulders(origin)) => origin.map,
            _ => snag.map,
        };
        // The model's search of a puzzle is slower than the one that has just run out.
        let is_too_hard = matches!(snag.doubt, Some(Doubt::Boulders(origin)) if !self.is_surveyed(origin));
        let level = match self.precision.level(map) {
            Level::Coarse if !is_too_hard => Level::Exact,
            Level::Exact => Level::Total,
            Level::Coarse | Level::Total => Level::Assumed,
            Level::Assumed => return Err(GaveUp::Map(map)),
        };
        self.precision.set_level(map, level);
        Ok(())
    }

    pub fn assumed_maps(&self) -> impl Iterator<Item = MapId> {
        self.precision.assumed_maps().into_iter()
    }

    /// Some states, with any progress in the side quests that none of some steps is in.
    pub fn focus(&mut self, states: &States, steps: &[StepId]) -> States {
        let quests: BTreeSet<_> = steps.iter().filter_map(|&step| self.model.world.quest_of(step)).collect();
        states.with_any(
            &mut self.model,
            |model, var| matches!(model.topics[var.index()], Topic::Quest(quest) if !quests.contains(&quest)),
        )
    }

    /// At least the states that a player can get into, in no more detail than a search for some steps needs.
    pub fn scope(&mut self, steps: &[StepId]) -> States {
        self.focus(&self.reach.clone(), steps)
    }

    /// A plan to be in a game that is being played, with a save that is one of some.
    pub fn plan_for(&mut self, saves: Set, domain: &States) -> Plan {
        let mut states = domain.with(&mut self.model, saves);
        (states[ClassId::START], states[ClassId::CLOSED]) = (Set::EMPTY, Set::EMPTY);
        Plan::to_be_in(states)
    }

    fn plan_to_complete(&mut self, steps: &[StepId]) -> (Plan, States) {
        let (done, domain) = (self.model.with_done(steps), self.scope(steps));
        (self.plan_for(done, &domain), domain)
    }

    /// A real game that completes the main story, if there is one.
    pub fn finish(&mut self) -> Result<Option<Replay>, Setback> {
        let (mut plan, domain) = self.plan_to_complete(&main_steps(self.model.world));
        let way = self.follow(&mut plan, Role::Play, &domain)?;
        if let Some(way) = &way {
            let mut states = BTreeMap::<_, Vec<_>>::new();
            for (class, values) in
                way.states.iter().cloned().chain([(self.model.class(way.node), way.values.clone())])
            {
                states.entry(class).or_default().push(values);
            }
            self.lead = Some(Rc::new(Lead { plan, states }));
        }
        Ok(way)
    }

    /// The saves that are as far in the story as the known way to finish is at some time.
    pub fn main_line(&mut self) -> Option<Set> {
        let (lead, model) = (self.lead.clone()?, &mut self.model);
        let is_story = |topic| topic == Topic::Story;
        let points: Vec<_> =
            lead.states.values().flatten().map(|values| model.agreeing_with(values, is_story)).collect();
        Some(model.sets.union(points))
    }

    /// The plan for that, as far as it has been worked out.
    pub fn way_to_finish(&mut self) -> Plan {
        self.lead
            .clone()
            .map_or_else(|| self.plan_to_complete(&main_steps(self.model.world)).0, |lead| lead.plan.clone())
    }

    /// Adds states to a plan until it leads from a new game, and says whether it does.
    fn search(&mut self, plan: &mut Plan, up_to: Role, domain: &States) -> Result<bool, Exhausted> {
        if let Some(lead) = self.lead.clone().filter(|_| plan.lead.is_none()) {
            plan.set_lead(&self.model, lead);
        }
        plan.reach_start(&mut self.model, Moves::possible(up_to), domain)
    }

    /// A real game that completes some steps, if there is one.
    pub fn complete(&mut self, steps: &[StepId]) -> Result<Option<Replay>, Setback> {
        let (plan, domain) = self.plan_to_complete(steps);
        self.carry_out(plan, Role::Play, &domain)
    }

    /// The same, with fewer detours. A plan does its errands in the order in which the search found them, so it is
    /// played again with each done as soon as it is the nearest.
    pub fn tour(&mut self, steps: &[StepId]) -> Result<Option<Replay>, Setback> {
        let (mut plan, domain) = self.plan_to_complete(steps);
        let Some(way) = self.follow(&mut plan, Role::Play, &domain)? else { return Ok(None) };
        let Model { variables, initial, .. } = &self.model;
        let is_errand = |var: &Var| {
            matches!(
                variables.quantity(*var),
                Quantity::Flag(Flag::Done(_) | Flag::Taken(_)) | Quantity::Errands(_)
            ) && way.values[var.index()] > initial[var.index()]
        };
        plan.errands = variables.all().filter(is_errand).collect();
        let other = replay(&self.model, &plan, self.budget.puzzle()).ok();
        Ok([way].into_iter().chain(other).min_by_key(|own| (own.assumed.is_some(), own.length())))
    }

    /// Whether a player can come to have one of some saves, which differ in `steps`. A way with no doubt on it is
    /// not played.
    pub fn can_have(&mut self, saves: Set, steps: &[StepId]) -> Result<bool, Setback> {
        // Every save that a player can have is one that the game can be closed with.
        if self.model.sets.and(self.reach[ClassId::CLOSED], saves).is_empty() {
            return Ok(self.model.sets.check().map(|()| false)?);
        }
        let domain = self.scope(steps);
        let mut plan = self.plan_for(saves, &domain);
        let may_have = self.search(&mut plan, Role::Play, &domain)?;
        Ok(may_have && (plan.doubts.is_empty() || self.carry_out(plan, Role::Play, &domain)?.is_some()))
    }

    /// A real game that gets into one of some states, if there is one. It then walks on to a node that passes a test.
    pub fn attain(
        &mut self,
        goal: States,
        up_to: Role,
        test: &dyn Fn(&Node, NodeId, &Save) -> bool,
    ) -> Result<Option<Replay>, Setback> {
        let mut plan = Plan::to_be_in(goal);
        if !self.search(&mut plan, up_to, &self.reach.clone())? {
            return Ok(None);
        }
        let test = |node, save: &Save| test(self.model.node(node), node, save);
        Ok(Some(replay_on_to(&self.model, &plan, self.budget.puzzle(), &test)?))
    }

    /// A real game that keeps to the `domain` and meets the goal of a plan, if there is one.
    pub fn carry_out(
        &mut self,
        mut plan: Plan,
        up_to: Role,
        domain: &States,
    ) -> Result<Option<Replay>, Setback> {
        self.follow(&mut plan, up_to, domain)
    }

    pub fn follow(
        &mut self,
        plan: &mut Plan,
        up_to: Role,
        domain: &States,
    ) -> Result<Option<Replay>, Setback> {
        if !self.search(plan, up_to, domain)? {
            return Ok(None);
        }
        Ok(Some(replay(&self.model, plan, self.budget.puzzle())?))
    }
}

/// A map that is too large at its level is assumed to work.
fn build<'w, 'c>(
    world: &'w World<'c>,
    precision: &mut Precision,
    budget: Budget,
) -> Result<Model<'w, 'c>, GaveUp> {
    loop {
        match Model::new(world, precision, budget) {
            Ok(model) => return Ok(model),
            Err(TooLarge(map)) if precision.give_up_on(map) => {}
            Err(TooLarge(map)) => return Err(GaveUp::Map(map)),
        }
    }
}
