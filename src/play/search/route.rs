//! From a plan that collects everything to a short route that does only what is needed.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Aim, MoveId, Search};
use crate::play::Exhausted;
use crate::play::graph::{NodeId, START};
use crate::play::ledger::Facts;

/// A player on their way.
#[derive(Clone)]
struct Traveller {
    node: NodeId,
    known: Facts,
    moves: Vec<MoveId>,
}

/// Drops each move of the plan, last first, that the rest can do without.
pub fn shortened(search: &Search, plan: &[MoveId], aim: Aim) -> Result<Vec<MoveId>, Exhausted> {
    let new = || Traveller { node: START, known: search.game.ledger.no_facts(), moves: Vec::new() };
    let mut before = vec![new()];
    for &move_id in plan {
        let mut next = Traveller { moves: Vec::new(), ..before[before.len() - 1].clone() };
        // It is known that the plan's moves can be got to.
        next.node = move_id.node;
        next.make(search, move_id, aim)?;
        before.push(next);
    }
    let mut kept = VecDeque::new();
    for (&move_id, mut traveller) in plan.iter().zip(before).rev() {
        if !traveller.follow(search, &kept, aim)? {
            kept.push_front(move_id);
        }
    }
    let mut traveller = new();
    traveller.follow(search, &kept, aim)?.then_some(traveller.moves).ok_or(Exhausted { map: None })
}

impl Traveller {
    /// Makes some moves and goes on to the aim's place. Says whether that attains it.
    fn follow(&mut self, search: &Search, plan: &VecDeque<MoveId>, aim: Aim) -> Result<bool, Exhausted> {
        for &move_id in plan {
            if !self.make(search, move_id, aim)? {
                return Ok(false);
            }
        }
        Ok(self.go(search, aim, |node| aim.is_at_place(&search.graph, node))?
            && aim.facts.iter().all(|&fact| self.known.contains(fact)))
    }

    fn make(&mut self, search: &Search, move_id: MoveId, aim: Aim) -> Result<bool, Exhausted> {
        if !self.go(search, aim, |node| node == move_id.node)? {
            return Ok(false);
        }
        let sure = search.sure_moves(move_id.node, &self.known, aim).find(|&(other, _)| other == move_id);
        Ok(sure.map(|sure| self.take(search, sure)).is_some())
    }

    fn take(&mut self, search: &Search, (move_id, target): (MoveId, NodeId)) {
        search.learn(move_id, &mut self.known);
        self.moves.push(move_id);
        self.node = target;
    }

    /// Takes the fewest moves to a node that passes a test, if there is a way.
    fn go(
        &mut self,
        search: &Search,
        aim: Aim,
        is_there: impl Fn(NodeId) -> bool,
    ) -> Result<bool, Exhausted> {
        let mut came_by: FxHashMap<NodeId, MoveId> = FxHashMap::default();
        let mut waiting = VecDeque::from([self.node]);
        while let Some(mut node) = waiting.pop_front() {
            search.game.budget.spend(6)?;
            if is_there(node) {
                let mut way = Vec::new();
                while let Some(&move_id) = came_by.get(&node) {
                    way.push((move_id, node));
                    node = move_id.node;
                }
                way.into_iter().rev().for_each(|step| self.take(search, step));
                return Ok(true);
            }
            for (move_id, target) in
                search.sure_moves(node, &self.known, aim).filter(|&(_, target)| target != self.node)
            {
                came_by.entry(target).or_insert_with(|| {
                    waiting.push_back(target);
                    move_id
                });
            }
        }
        Ok(false)
    }
}
