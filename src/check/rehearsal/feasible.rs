//! Whether a player can be in the state that a run starts from.

use std::collections::BTreeMap;

use super::{Rehearsal, Run};
use crate::check::context::{Context, Cue};
use crate::check::explore::{Explored, Fact, Restrictions};
use crate::engine::{ActionId, Asset, Flag, StepId};

/// Each is a walk through the whole game, so one cue gets only so many.
const MOST_EXPLORATIONS: usize = 24;

pub struct Feasibility<'f, 'c> {
    context: &'f Context<'c>,
    rehearsal: &'f Rehearsal,
    /// Whether the game hangs together well enough to ask.
    can_ask: bool,
    /// By what is withheld, and what they start from.
    explorations: BTreeMap<(Vec<Fact>, Option<Fact>), Option<Explored>>,
}

impl<'f, 'c> Feasibility<'f, 'c> {
    pub fn new(context: &'f Context<'c>, rehearsal: &'f Rehearsal, can_ask: bool) -> Self {
        Self { context, rehearsal, can_ask, explorations: BTreeMap::new() }
    }

    /// Whether a run can be the first to play an action, with none of `never` having come about. `None` if
    /// there is no telling.
    pub fn can_play(&mut self, run: &Run, action: ActionId, never: &[Fact]) -> Option<bool> {
        let since = self.rehearsal.cue.opener(&self.context.world).map(Fact::done);
        self.ask(run, [never, &[Fact::Action(action)]].concat(), since, None)
    }

    /// Whether a player can come back after a run, and play one of its actions again.
    pub fn can_repeat(&mut self, run: &Run, action: ActionId) -> Option<bool> {
        self.ask(run, Vec::new(), Some(Fact::Action(action)), Some(action))
    }

    /// The first of some faults of one action that a player can see. Where there is no telling, the first
    /// counts if the action has a fault each time that it is played.
    pub fn first<'t, T>(
        &mut self,
        action: ActionId,
        faults: &'t [T],
        mut can_happen: impl FnMut(&mut Self, &T) -> Option<bool>,
    ) -> Option<&'t T> {
        let mut unknown = None;
        for fault in faults {
            match can_happen(self, fault) {
                Some(true) => return Some(fault),
                Some(false) => {}
                None => unknown = unknown.or(Some(fault)),
            }
        }
        unknown.filter(|_| self.is_every_time(action, faults.len()))
    }

    /// Whether so many runs are all that play an action.
    pub fn is_every_time(&self, action: ActionId, count: usize) -> bool {
        let playing = self.rehearsal.runs.iter().filter(|run| run.trace.actions().any(|own| own == action));
        self.rehearsal.is_exhaustive && playing.count() == count
    }

    fn ask(
        &mut self,
        run: &Run,
        mut never: Vec<Fact>,
        since: Option<Fact>,
        again: Option<ActionId>,
    ) -> Option<bool> {
        let (context, cue) = (self.context, self.rehearsal.cue);
        let done: Vec<StepId> = run
            .trace
            .flags(true)
            .filter_map(|flag| if let Flag::Done(step) = flag { Some(step) } else { None })
            .collect();
        for (position, &step) in done.iter().enumerate() {
            if done[..position].iter().any(|&other| context.are_exclusive(step, other)) {
                return Some(false);
            }
        }
        if !self.can_ask || !context.in_story_order()?.starts(cue) {
            return None;
        }
        never.extend(run.trace.flags(false).map(Fact::Flag));
        never.sort_unstable();
        never.dedup();
        let key = (never, since);
        if self.explorations.len() >= MOST_EXPLORATIONS && !self.explorations.contains_key(&key) {
            return None;
        }
        let explored = self.explorations.entry(key).or_insert_with_key(|(never, _)| {
            let (never, done) = (never.clone(), cue.opener(&context.world).into_iter().collect());
            let restrictions =
                Restrictions { never, since, done, whole_cutscenes: true, ..Restrictions::default() };
            Explored::by_story(context, &restrictions)
        });
        let explored = explored.as_ref()?;
        let items = run.trace.amounts.iter().filter_map(|&(asset, amount)| match asset {
            Asset::Item(item) => amount.was_had.then_some(Fact::Item(item)),
            Asset::Money | Asset::Badges => None,
        });
        let mut needed = run.trace.flags(true).map(Fact::Flag).chain(items).chain(again.map(Fact::Action));
        let spread = &explored.spreads[cue.map()];
        let is_there = run.start.is_none_or(|at| {
            spread.stepped.contains(at) || matches!(cue, Cue::Talk(_)) && spread.stood.contains(at)
        });
        Some(explored.starts(cue) && is_there && needed.all(|fact| explored.has(fact)))
    }
}
