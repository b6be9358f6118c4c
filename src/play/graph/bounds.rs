//! Works out which facts must and may hold at each node, and which facts imply which.
//!
//! It starts from a new game and follows every outcome that is not ruled out, until nothing changes. So
//! whatever a real player can do is within the bounds, in whichever order they collect things.

use std::mem;

use super::{Bounds, Builder, Graph, NodeId, Outcome, START};
use crate::play::Exhausted;
use crate::play::ledger::{Fact, Facts, Ledger};
use crate::play::turn::{Given, Note};

/// Which nodes have to be looked at again.
struct Agenda {
    is_due: Vec<bool>,
    /// For each node that has its moves, the facts that they take for granted.
    granted: Vec<Option<Vec<Fact>>>,
    /// For each fact, the nodes with an outcome that assumes it.
    readers: Vec<Vec<NodeId>>,
}

impl Graph {
    /// Adds all that holds after an outcome, given what is `known` before. Says whether that is not absurd.
    fn follow(&self, ledger: &Ledger, outcome: &Outcome, known: &mut Facts, most: &Facts) -> bool {
        for note in &outcome.notes {
            if let Note::Holds(fact) = *note {
                let Some(implied) = self.implied[fact].as_ref().filter(|implied| implied.is_subset(most))
                else {
                    return false;
                };
                known.union_with(implied);
            }
        }
        let may_hold = |fact| most.contains(fact) || outcome.gains().any(|gained| gained == fact);
        let is_out_of_reach = |note: &Note| match *note {
            Note::Sum { counter, amount, is_reached: true } => {
                ledger.counters[counter].sum(may_hold) < amount
            }
            _ => false,
        };
        let is_possible = !outcome.is_refuted_by(ledger, known) && !outcome.notes.iter().any(is_out_of_reach);
        known.extend(outcome.gains());
        is_possible
    }
}

impl Outcome {
    /// Whether it assumes less than is `known`.
    pub fn is_refuted_by(&self, ledger: &Ledger, known: &Facts) -> bool {
        self.notes.iter().any(|&note| match note {
            Note::Lacks(fact) => known.contains(fact),
            Note::Sum { counter, amount, is_reached: false } => {
                ledger.counters[counter].sum_of(known) >= amount
            }
            _ => false,
        })
    }
}

impl Builder<'_, '_> {
    pub(super) fn settle(&mut self) -> Result<(), Exhausted> {
        let none = self.game.ledger.no_facts();
        self.graph.nodes[START].bounds = Some(Bounds { least: none.clone(), most: none.clone() });
        let mut agenda = Agenda {
            is_due: vec![true],
            granted: vec![None],
            readers: vec![Vec::new(); self.game.ledger.facts],
        };
        let mut scratch = [(); 2].map(|()| Bounds { least: none.clone(), most: none.clone() });
        // Sweeping there and back carries a fact from one end of the game to the other in one round.
        while agenda.is_due.contains(&true) {
            self.game.budget.spend(agenda.is_due.len() / 32)?;
            let mut id = 0;
            while id < self.graph.nodes.len() {
                self.visit(id, &mut agenda, &mut scratch)?;
                id += 1;
            }
            (0..id).rev().try_for_each(|id| self.visit(id, &mut agenda, &mut scratch))?;
        }
        Ok(())
    }

    fn visit(
        &mut self,
        id: NodeId,
        agenda: &mut Agenda,
        [before, after]: &mut [Bounds; 2],
    ) -> Result<(), Exhausted> {
        let Some(bounds) = self.graph.nodes[id].bounds.as_ref().filter(|_| mem::take(&mut agenda.is_due[id]))
        else {
            return Ok(());
        };
        before.least.clone_from(&bounds.least);
        before.most.clone_from(&bounds.most);
        let mut moves = match agenda.granted[id]
            .as_ref()
            .is_some_and(|facts| facts.iter().all(|&fact| before.least.contains(fact)))
        {
            true => mem::take(&mut self.graph.nodes[id].moves),
            false => {
                let mut given = Given { facts: before.least.clone(), used: Vec::new() };
                let moves = self.moves_of(id, &mut given)?;
                agenda.granted[id] = Some(given.used);
                agenda.add(id, moves.iter().flat_map(|each| &each.outcomes), self.graph.nodes.len());
                moves
            }
        };
        let mut count = 1;
        for outcome in moves.iter_mut().flat_map(|each| &mut each.outcomes) {
            count += 1;
            after.least.clone_from(&before.least);
            outcome.is_possible =
                self.graph.follow(&self.game.ledger, outcome, &mut after.least, &before.most);
            if outcome.is_possible {
                outcome.known.clone_from(&after.least);
                after.most.clone_from(&before.most);
                self.pass_on(outcome, after, agenda);
            }
        }
        self.graph.nodes[id].moves = moves;
        self.game.budget.spend(count * (1 + self.game.ledger.facts / 1024))
    }

    fn pass_on(&mut self, outcome: &Outcome, after: &mut Bounds, agenda: &mut Agenda) {
        for &note in &outcome.notes {
            match note {
                Note::Lacks(fact) => after.most.remove(fact),
                Note::Gains(fact) => {
                    after.most.insert(fact);
                    let implied = &mut self.graph.implied[fact];
                    if implied.as_ref().is_none_or(|implied| !implied.is_subset(&after.least)) {
                        implied.get_or_insert_with(|| after.least.clone()).intersect_with(&after.least);
                        agenda.readers[fact].iter().for_each(|&reader| agenda.is_due[reader] = true);
                    }
                }
                _ => {}
            }
        }
        let target = &mut self.graph.nodes[outcome.target].bounds;
        if target
            .as_ref()
            .is_none_or(|known| !known.least.is_subset(&after.least) || !after.most.is_subset(&known.most))
        {
            let known = target.get_or_insert_with(|| after.clone());
            known.least.intersect_with(&after.least);
            known.most.union_with(&after.most);
            agenda.is_due[outcome.target] = true;
        }
    }
}

impl Agenda {
    fn add<'o>(&mut self, id: NodeId, outcomes: impl Iterator<Item = &'o Outcome>, nodes: usize) {
        self.is_due.resize(nodes, false);
        self.granted.resize(nodes, None);
        for note in outcomes.flat_map(|outcome| &outcome.notes) {
            if let Note::Holds(fact) = *note
                && self.readers[fact].last() != Some(&id)
            {
                self.readers[fact].push(id);
            }
        }
    }
}
