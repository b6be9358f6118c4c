//! The states from which a goal can be reached, in the order in which they were found.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::{Moves, States, Worklist};
use crate::prove::Exhausted;
use crate::prove::model::{Arc, ArcId, ClassId, Doubt, EdgeId, Model, Role};
use crate::prove::symbolic::{Set, TransferId, Var};

const TIERS: usize = 6;

/// A plan leans on doubts only where it has to. A plan to finish settles the story for a player who lacks
/// nothing before it turns to buying and catching. A plan to go wrong wastes before it earns, so that no sum matters.
fn tier(arc: &Arc, is_thrifty: bool) -> usize {
    match (arc.label.doubt, arc.label.is_waste && is_thrifty) {
        (Some(doubt), _) if doubt.is_far_fetched() => 5,
        (Some(_), true) => 4,
        (None, true) => 3,
        (Some(_), false) => 2,
        (None, false) => usize::from(arc.earns && !is_thrifty),
    }
}

#[derive(Clone)]
pub struct Plan {
    /// Those that can reach the goal.
    pub states: States,
    pub moves: Moves,
    goal: States,
    /// Those whose predecessors by moves of the first tier have been added.
    done: States,
    /// The arcs that count as reaching the goal. With `None`, it is enough to be there.
    last_arcs: Option<FixedBitSet>,
    /// For each class, its set after each time that it grew. From a state of a later set some move leads into an
    /// earlier one.
    log: Vec<Vec<(u32, Set)>>,
    clock: u32,
    /// A game that is known, and is as good to start from as a new one.
    pub lead: Option<Rc<Lead>>,
    has_met_lead: bool,
    /// Those of the doubtful moves that have added states.
    pub doubts: BTreeSet<Doubt>,
    /// Flags that are worth setting as soon as a player is near, though the plan would leave them until later.
    pub errands: BTreeSet<Var>,
}

/// A plan that has been played, with the states that it led through.
pub struct Lead {
    pub plan: Plan,
    pub states: BTreeMap<ClassId, Vec<Vec<u32>>>,
}

impl Plan {
    /// Lets a search end where it meets a known game, so that it need not go back through the whole story.
    pub fn set_lead(&mut self, model: &Model, lead: Rc<Lead>) {
        let classes: Vec<_> = lead.states.keys().copied().collect();
        self.lead = Some(lead);
        self.has_met_lead = classes.into_iter().any(|class| self.meets_lead_in(model, class));
    }

    fn meets_lead_in(&self, model: &Model, class: ClassId) -> bool {
        let mut known = self.lead.iter().filter_map(|lead| lead.states.get(&class)).flatten();
        known.any(|values| model.sets.contains(self.states[class], values))
    }

    /// To be in one of some states.
    pub fn to_be_in(goal: States) -> Self {
        let log = goal.0.iter().map(|&set| vec![(0, set)]).collect();
        Self {
            states: goal.clone(),
            done: States(vec![Set::EMPTY; goal.0.len()]),
            moves: Moves::certain(Role::Play),
            goal,
            last_arcs: None,
            log,
            clock: 0,
            lead: None,
            has_met_lead: false,
            doubts: BTreeSet::new(),
            errands: BTreeSet::new(),
        }
    }

    /// To get into one of some states from one of the `domain`, by one of some arcs.
    pub fn to_enter(model: &mut Model, goal: States, arcs: &[ArcId], domain: &States) -> Self {
        let mut plan = Self::to_be_in(States::filled(model, Set::EMPTY));
        let mut last: Vec<_> = arcs.iter().map(|&arc| model.arc(arc)).collect();
        last.sort_by_key(|arc| tier(arc, false));
        for arc in last {
            let before = model.sets.preimage(goal[arc.to], arc.label.transfer);
            if plan.add(model, arc.from, before, domain) {
                plan.doubts.extend(arc.label.doubt);
            }
        }
        Self { goal, last_arcs: Some(arcs.iter().map(|arc| arc.0 as usize).collect()), ..plan }
    }

    /// Says whether any is new.
    fn add(&mut self, model: &mut Model, class: ClassId, saves: Set, domain: &States) -> bool {
        let saves = model.sets.and(saves, domain[class]);
        let all = model.sets.or(self.states[class], saves);
        let has_grown = all != std::mem::replace(&mut self.states[class], all);
        if has_grown {
            self.clock += 1;
            self.has_met_lead = self.has_met_lead || self.meets_lead_in(model, class);
            self.log[class.index()].push((self.clock, all));
        }
        has_grown
    }

    /// Adds every state of the `domain` that can reach the goal by some moves.
    pub fn complete(&mut self, model: &mut Model, moves: Moves, domain: &States) -> Result<(), Exhausted> {
        self.extend(model, moves, domain, false)
    }

    /// Adds states until a new game or one of the lead is among them, and says whether it is.
    pub fn reach_start(
        &mut self,
        model: &mut Model,
        moves: Moves,
        domain: &States,
    ) -> Result<bool, Exhausted> {
        self.extend(model, moves, domain, true)?;
        Ok(self.has_start(model))
    }

    pub fn has_start(&self, model: &Model) -> bool {
        self.has_met_lead || model.sets.contains(self.states[ClassId::START], &model.initial)
    }

    /// The moves of each tier are taken a layer at a time, and only once the tiers below add nothing.
    fn extend(
        &mut self,
        model: &mut Model,
        moves: Moves,
        domain: &States,
        stops_at_start: bool,
    ) -> Result<(), Exhausted> {
        let known = std::mem::replace(&mut self.moves, moves).up_to;
        self.moves.up_to = known.max(moves.up_to);
        let (moves, mut waiting) = (self.moves, Worklist::new(&self.states, 1));
        let is_thrifty = self.last_arcs.is_none();
        let is_of = |arc: &Arc, own: usize| moves.admits(arc.label) && tier(arc, is_thrifty) == own;
        for class in model.class_ids().filter(|_| known < moves.up_to) {
            self.pull(model, class, self.done[class], domain, &mut waiting, |arc| {
                arc.label.role > known && is_of(arc, 0)
            });
        }
        // For each tier above the first, the classes that its moves lead to, and the saves that they were tried on.
        let mut tiers: Vec<BTreeMap<ClassId, Set>> = vec![BTreeMap::new(); TIERS];
        for arc in model.arcs.iter().filter(|arc| moves.admits(arc.label)) {
            tiers[tier(arc, is_thrifty)].insert(arc.to, Set::EMPTY);
        }
        loop {
            while !(stops_at_start && self.has_start(model))
                && let Some(class) = waiting.pop()
            {
                self.saturate(model, class, |arc| is_of(arc, 0), domain, &mut waiting)?;
            }
            if stops_at_start && self.has_start(model) {
                return model.sets.check();
            }
            let (clock, states) = (self.clock, self.states.clone());
            for (number, targets) in tiers.iter_mut().enumerate().skip(1) {
                for (&class, tried) in targets {
                    let news = model.sets.minus(states[class], std::mem::replace(tried, states[class]));
                    self.pull(model, class, news, domain, &mut waiting, |arc| is_of(arc, number));
                }
                if self.clock > clock {
                    break;
                }
            }
            if self.clock == clock {
                return model.sets.check();
            }
        }
    }

    /// What can be done without leaving is done first, so that the other classes are spared the states on the way.
    fn saturate(
        &mut self,
        model: &mut Model,
        class: ClassId,
        takes: impl Fn(&Arc) -> bool,
        domain: &States,
        waiting: &mut Worklist,
    ) -> Result<(), Exhausted> {
        let done = self.done[class];
        while self.done[class] != self.states[class] {
            let news = model
                .sets
                .minus(self.states[class], std::mem::replace(&mut self.done[class], self.states[class]));
            self.pull(model, class, news, domain, waiting, |arc| arc.from == class && takes(arc));
            model.sets.check()?;
        }
        let news = model.sets.minus(self.states[class], done);
        self.pull(model, class, news, domain, waiting, |arc| arc.from != class && takes(arc));
        model.sets.check()
    }

    /// Adds the states from which some of the arcs into a class lead to one of some saves.
    fn pull(
        &mut self,
        model: &mut Model,
        class: ClassId,
        mut saves: Set,
        domain: &States,
        waiting: &mut Worklist,
        takes: impl Fn(&Arc) -> bool,
    ) {
        if saves.is_empty() {
            return;
        }
        let (count, mut bounds) = (model.classes[class.index()].entries.len(), None);
        model.sets.spend(count as u64 / 4);
        for position in (0..count).rev() {
            let arc = model.arc(model.classes[class.index()].entries[position]);
            if !takes(&arc) || self.states[arc.from] == domain[arc.from] {
                continue;
            }
            let mut before = saves;
            if arc.label.transfer != TransferId::FREE {
                let bounds = bounds.get_or_insert_with(|| model.sets.bounds(saves));
                let transfer = &model.sets.transfers[arc.label.transfer];
                if !bounds.may_follow(transfer) {
                    continue;
                }
                if !bounds.is_idle(transfer) {
                    before = model.sets.preimage(saves, arc.label.transfer);
                }
            }
            if self.add(model, arc.from, before, domain) {
                self.doubts.extend(arc.label.doubt);
                waiting.push(arc.from);
                if arc.from == class {
                    let before = model.sets.and(before, domain[class]);
                    (saves, bounds) = (model.sets.or(saves, before), None);
                }
            }
        }
    }

    /// How far a state is from the goal, in no particular unit.
    pub fn rank(&self, model: &Model, class: ClassId, values: &[u32]) -> Option<u32> {
        let log = &self.log[class.index()];
        log.get(log.partition_point(|&(_, set)| !model.sets.contains(set, values))).map(|&(stamp, _)| stamp)
    }

    /// Whether the goal is met by taking an edge, which leaves these values.
    pub fn is_met_by(&self, model: &Model, edge: EdgeId, values: &[u32]) -> bool {
        let is_last =
            |arcs: &FixedBitSet| model.arc_of(edge).is_some_and(|arc| arcs.contains(arc.0 as usize));
        self.last_arcs.as_ref().is_none_or(is_last)
            && model.sets.contains(self.goal[model.class(model.edge(edge).to)], values)
    }
}
