//! The search that takes every outcome, and keeps all that any of them gains.
//!
//! It leans on an open detail only when it cannot get on otherwise, so its plan names few needless ones.

use std::collections::VecDeque;
use std::mem;

use super::cautious::Progress;
use super::{Aim, Search};
use crate::play::Exhausted;
use crate::play::graph::{Bounds, NodeId, Outcome};
use crate::play::ledger::{Fact, Facts};
use crate::play::state::{Detail, Tracking};
use crate::play::turn::Note;

/// What an outcome leans on that the cautious search could not, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leaning {
    Nothing,
    /// That an open fact does not hold yet.
    Absence,
    Guess,
}

/// An outcome that was taken, and the node where.
type Taken<'g> = (NodeId, &'g Outcome);

/// All that might be attained from a node.
pub struct Hope<'g> {
    pub facts: Facts,
    /// For each node, whether it was reached.
    pub has_reached: Vec<bool>,
    /// In order.
    taken: Vec<Taken<'g>>,
    /// For each node and for each fact, the position in `taken` of what first gave it.
    reached_by: Vec<Option<usize>>,
    gained_by: Vec<Option<usize>>,
    start: Bounds,
    /// Where the aim is met.
    end: Option<NodeId>,
}

fn leaning(outcome: &Outcome, cautious: Option<&Progress>) -> Leaning {
    if cautious.is_none_or(|got| {
        got.has_visited(outcome.target) && outcome.gains().all(|fact| got.ever.contains(fact))
    }) {
        return Leaning::Nothing;
    }
    outcome.notes.iter().map(leaning_of).max().unwrap_or(Leaning::Nothing)
}

fn leaning_of(note: &Note) -> Leaning {
    match note {
        Note::Guessed(_) => Leaning::Guess,
        Note::Lacks(_) | Note::Sum { is_reached: false, .. } => Leaning::Absence,
        _ => Leaning::Nothing,
    }
}

impl<'g> Hope<'g> {
    pub fn new(
        search: &'g Search,
        from: NodeId,
        aim: Aim,
        cautious: Option<&Progress>,
    ) -> Result<Self, Exhausted> {
        Self::without(search, from, aim, cautious, &|_| false)
    }

    /// The same for a player who never has one of the `barred` outcomes.
    pub fn without(
        search: &'g Search,
        from: NodeId,
        aim: Aim,
        cautious: Option<&Progress>,
        barred: &dyn Fn(&Outcome) -> bool,
    ) -> Result<Self, Exhausted> {
        let (graph, ledger) = (&*search.graph, &search.game.ledger);
        let start = graph.nodes[from].bounds.clone().ok_or(Exhausted { map: None })?;
        let mut hope = Self {
            facts: start.least.clone(),
            has_reached: vec![false; graph.nodes.len()],
            taken: Vec::new(),
            reached_by: vec![None; graph.nodes.len()],
            gained_by: vec![None; ledger.facts],
            start,
            end: None,
        };
        hope.has_reached[from] = true;
        let (mut fresh, mut waiting) = (VecDeque::from([from]), Vec::<Taken>::new());
        let mut allowed = Leaning::Nothing;
        loop {
            let before = hope.taken.len();
            search.game.budget.spend(waiting.len() + graph.nodes.len() / 8)?;
            waiting.retain(|&taken| {
                leaning(taken.1, cautious) > allowed || !hope.take(search, taken, &mut fresh)
            });
            while let Some(node) = fresh.pop_front() {
                for outcome in graph.nodes[node].outcomes() {
                    search.game.budget.spend(2)?;
                    let is_out = barred(outcome)
                        || outcome.is_blackout() && !aim.may_black_out
                        || outcome.is_refuted_by(ledger, &hope.start.least);
                    if !is_out
                        && (leaning(outcome, cautious) > Leaning::Nothing
                            || !hope.take(search, (node, outcome), &mut fresh))
                    {
                        waiting.push((node, outcome));
                    }
                }
            }
            if hope.taken.len() > before {
                allowed = Leaning::Nothing;
                continue;
            }
            let has_facts = |bounds: &Bounds| {
                aim.facts.iter().all(|&fact| hope.facts.contains(fact) && bounds.most.contains(fact))
            };
            hope.end = graph
                .reached()
                .find(|&(id, _, bounds)| {
                    hope.has_reached[id] && has_facts(bounds) && aim.is_at_place(graph, id)
                })
                .map(|(id, ..)| id);
            allowed = match allowed {
                _ if hope.is_met() => return Ok(hope),
                Leaning::Nothing => Leaning::Absence,
                // Before any guess comes what the player may have brought along.
                Leaning::Absence if !hope.start.most.is_subset(&hope.facts) => {
                    hope.facts.union_with(&hope.start.most);
                    Leaning::Nothing
                }
                Leaning::Absence => Leaning::Guess,
                Leaning::Guess => return Ok(hope),
            };
        }
    }

    pub fn is_met(&self) -> bool {
        self.end.is_some()
    }

    /// Every note of every outcome that might happen, with its node.
    pub fn notes(&self) -> impl Iterator<Item = (NodeId, Note)> {
        self.taken.iter().flat_map(|&(node, outcome)| outcome.notes.iter().map(move |&note| (node, note)))
    }

    /// Takes an outcome if what it assumes has been gained, and says whether it did.
    fn take(&mut self, search: &Search, (node, outcome): Taken<'g>, fresh: &mut VecDeque<NodeId>) -> bool {
        let may_hold = |fact| self.facts.contains(fact) || outcome.gains().any(|gained| gained == fact);
        let is_ready = outcome.notes.iter().all(|&note| match note {
            Note::Holds(fact) => self.facts.contains(fact),
            Note::Sum { counter, amount, is_reached: true } => {
                search.game.ledger.counters[counter].sum(may_hold) >= amount
            }
            _ => true,
        });
        if is_ready {
            let position = Some(self.taken.len());
            self.taken.push((node, outcome));
            outcome
                .gains()
                .filter(|&fact| self.facts.insert(fact))
                .for_each(|fact| self.gained_by[fact] = position);
            if !mem::replace(&mut self.has_reached[outcome.target], true) {
                self.reached_by[outcome.target] = position;
                fresh.push_back(outcome.target);
            }
        }
        is_ready
    }

    /// The outcomes that meeting the aim rests on, in order, and the facts that they or the aim need.
    fn plan(&self, search: &Search, aim: Aim) -> (Vec<&'g Outcome>, Vec<Fact>) {
        let (mut is_used, mut needed) = (vec![false; self.taken.len()], aim.facts.to_vec());
        let use_all = |is_used: &mut [bool], positions: &mut dyn Iterator<Item = Option<usize>>| {
            positions.flatten().for_each(|position| is_used[position] = true)
        };
        use_all(
            &mut is_used,
            &mut needed
                .iter()
                .map(|&fact| self.gained_by[fact])
                .chain(self.end.map(|end| self.reached_by[end])),
        );
        for (position, &(node, outcome)) in self.taken.iter().enumerate().rev() {
            if is_used[position] {
                let known = needed.len();
                needed.extend(
                    outcome
                        .notes
                        .iter()
                        .flat_map(|&note| assumed(search, note, true))
                        .filter(|&fact| self.facts.contains(fact)),
                );
                use_all(
                    &mut is_used,
                    &mut needed[known..]
                        .iter()
                        .map(|&fact| self.gained_by[fact])
                        .chain([self.reached_by[node]]),
                );
            }
        }
        (
            self.taken
                .iter()
                .zip(is_used)
                .filter_map(|(&(_, outcome), is_used)| is_used.then_some(outcome))
                .collect(),
            needed,
        )
    }

    /// The details to track, so that the searches come closer to agreeing. `None` if the aim is out of reach.
    pub(super) fn doubts(&self, search: &Search, aim: Aim, cautious: &Progress) -> Option<Vec<Detail>> {
        self.end?;
        let (outcomes, mut needed) = self.plan(search, aim);
        let is_open = |fact: &Fact| !search.graph.precision.facts.contains(*fact);
        needed.retain(|fact| is_open(fact) && !self.start.least.contains(*fact));
        let details = |outcome: &Outcome, kind: Leaning| -> Vec<Detail> {
            let mut details = Vec::new();
            for &note in outcome.notes.iter().filter(|note| leaning_of(note) == kind) {
                let detail = if let Note::Guessed(detail) = note {
                    Some(detail)
                } else {
                    assumed(search, note, false).into_iter().find(is_open).map(Detail::Fact)
                };
                details.extend(detail.filter(|detail| !details.contains(detail)));
            }
            details
        };
        let leaning_on = |kind| {
            outcomes
                .iter()
                .find(|outcome| leaning(outcome, Some(cautious)) == kind)
                .map(|outcome| details(outcome, kind))
        };
        let one = |fact: Option<&Fact>| fact.map(|&fact| vec![Detail::Fact(fact)]);
        let anything_of = |kind| {
            outcomes.iter().rev().map(|outcome| details(outcome, kind)).find(|details| !details.is_empty())
        };
        // That someone has not walked up yet is of use only for where they stand, which is cheaper to track.
        let walker = || {
            let leaned_on =
                outcomes.iter().filter(|outcome| leaning(outcome, Some(cautious)) == Leaning::Absence);
            let mut absent =
                leaned_on.flat_map(|outcome| &outcome.notes).flat_map(|&note| assumed(search, note, false));
            absent.find_map(|fact| search.untracked_walker(fact)).map(|pose| vec![pose])
        };
        // Rubble names the boulder that was pushed first, which need not be the one that is in the way.
        let boulder = || {
            let is_boulder = |detail: &Detail| match *detail {
                Detail::Pose { map, index } => search.game.subject.city.maps[map].npcs[index].is_boulder(),
                _ => false,
            };
            outcomes
                .iter()
                .flat_map(|outcome| details(outcome, Leaning::Guess))
                .find(is_boulder)
                .map(|pose| vec![pose])
        };
        let doubts = boulder()
            .or_else(|| leaning_on(Leaning::Guess))
            .or_else(|| one(needed.iter().find(|&&fact| self.gained_by[fact].is_none())))
            .or_else(walker)
            .or_else(|| leaning_on(Leaning::Absence))
            // Each step of the plan can be taken, but not all of them in one game.
            .or_else(|| {
                one(needed
                    .iter()
                    .filter(|&&fact| !cautious.at_first.contains(fact))
                    .max_by_key(|&&fact| self.gained_by[fact]))
            })
            .or_else(|| anything_of(Leaning::Absence))
            .or_else(|| anything_of(Leaning::Guess))
            .or_else(|| one(needed.first()));
        Some(doubts.unwrap_or_default())
    }
}

/// The facts that a note takes to hold, or to be absent.
fn assumed(search: &Search, note: Note, to_hold: bool) -> Vec<Fact> {
    match (note, to_hold) {
        (Note::Holds(fact), true) | (Note::Lacks(fact), false) => vec![fact],
        (Note::Sum { counter, is_reached, .. }, _) if is_reached == to_hold => {
            search.game.ledger.counters[counter].sources.iter().map(|&(fact, _)| fact).collect()
        }
        _ => Vec::new(),
    }
}

impl Search<'_, '_> {
    /// The pose of whoever has walked up once a fact holds, unless that is tracked already.
    fn untracked_walker(&self, fact: Fact) -> Option<Detail> {
        let (game, poses) = (self.game, &self.graph.precision.poses);
        let mut walkers = game.subject.everyone().filter(|who| {
            game.stages[who.map].habits[who.index].walks_up && poses[who.map][who.index] != Tracking::Always
        });
        let who = walkers.find(|&who| game.ledger.marks(who).done_watching() == Some(fact))?;
        Some(Detail::Pose { map: who.map, index: who.index })
    }
}
