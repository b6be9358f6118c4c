//! The search that takes only moves which work however the open details are.
//!
//! It never relies on an open fact being false, so knowing more never hurts it. That is what lets it collect
//! all that it can get and come back from in one go, and branch only on the moves that it cannot undo.

use super::{Aim, Components, MoveId, Search, Winners};
use crate::play::Exhausted;
use crate::play::graph::{Move, NodeId, Outcome};
use crate::play::ledger::Facts;

/// The moves that make something known, in order. Between them the player only has to get there.
pub type Plan = Vec<MoveId>;

/// How far a search that failed has got.
pub struct Progress {
    /// For each node, the most that was known on each visit.
    visits: Vec<Vec<Facts>>,
    /// What it got to know without a move that cannot be undone.
    pub at_first: Facts,
    /// What it got to know on any branch.
    pub ever: Facts,
}

impl Progress {
    pub fn has_visited(&self, node: NodeId) -> bool {
        !self.visits[node].is_empty()
    }
}

impl Search<'_, '_> {
    /// The outcomes of a move that what is `known` does not rule out.
    pub(super) fn remaining<'m>(
        &self,
        candidate: &'m Move,
        known: &Facts,
    ) -> impl Iterator<Item = &'m Outcome> {
        candidate.possible().filter(|outcome| !outcome.is_refuted_by(&self.game.ledger, known))
    }

    /// The moves of a node that are sure to lead to one node, each with that node.
    pub(super) fn sure_moves(
        &self,
        node: NodeId,
        known: &Facts,
        aim: Aim,
    ) -> impl Iterator<Item = (MoveId, NodeId)> {
        let may_black_out = aim.may_black_out;
        self.graph.nodes[node].moves.iter().enumerate().filter_map(move |(index, candidate)| {
            let mut target = None;
            let is_sure = self.remaining(candidate, known).all(|outcome| {
                *target.get_or_insert(outcome.target) == outcome.target
                    && (may_black_out || !outcome.is_blackout())
            });
            target.filter(|_| is_sure).map(|target| (MoveId { node, index }, target))
        })
    }

    /// Adds what holds after a move whichever way it turns out, and says whether any of that is new.
    pub(super) fn learn(&self, MoveId { node, index }: MoveId, known: &mut Facts) -> bool {
        let candidate = &self.graph.nodes[node].moves[index];
        if self.remaining(candidate, known).any(|outcome| outcome.known.is_subset(known)) {
            return false;
        }
        let mut afterwards = self.remaining(candidate, known).map(|outcome| &outcome.known);
        let common = afterwards.next().map(|first| afterwards.fold(first.clone(), Facts::and));
        common.filter(|common| !common.is_subset(known)).map(|common| known.union_with(&common)).is_some()
    }
}

/// A place to go on from, and how the search got there.
struct Branch {
    node: NodeId,
    known: Facts,
    /// How much of the plan leads to the move.
    planned: usize,
    last_move: Option<MoveId>,
}

/// Looks for a plan from any real state of a node. Getting to one of the `winners` will do.
pub fn search(
    search: &Search,
    from: NodeId,
    aim: Aim,
    winners: Option<&Winners>,
) -> Result<Result<Plan, Progress>, Exhausted> {
    let (graph, game) = (&*search.graph, search.game);
    game.budget.spend(graph.nodes.len() / 8)?;
    let known = graph.nodes[from]
        .bounds
        .as_ref()
        .map_or_else(|| game.ledger.no_facts(), |bounds| bounds.least.clone());
    let mut progress = Progress {
        visits: vec![Vec::new(); graph.nodes.len()],
        at_first: known.clone(),
        ever: known.clone(),
    };
    let (mut components, mut known_to_components) = (Components::new(graph.nodes.len()), known.clone());
    let mut branches = vec![Branch { node: from, known, planned: 0, last_move: None }];
    let mut plan = Plan::new();

    while let Some(Branch { node, mut known, planned, last_move }) = branches.pop() {
        plan.truncate(planned);
        plan.extend(last_move.filter(|&last| search.learn(last, &mut known)));
        game.budget.spend(1 + progress.visits[node].len())?;
        if progress.visits[node].iter().any(|earlier| known.is_subset(earlier)) {
            continue;
        }
        loop {
            if known != known_to_components {
                components.clear();
                known_to_components.clone_from(&known);
            }
            let moves = |node| search.sure_moves(node, &known_to_components, aim);
            let explored = components.explore(node, |node| moves(node).map(|(_, target)| target));
            let here = components.of(node);
            let members = here.map_or(&[][..], |here| &components.members[here]);
            game.budget.spend(explored * 6 + members.len() * (12 + game.ledger.facts / 64))?;

            let has_facts = aim.facts.iter().all(|&fact| known.contains(fact));
            if members.iter().any(|&member| {
                winners.is_some_and(|winners| winners.has(member))
                    || has_facts && aim.is_at_place(graph, member)
            }) {
                return Ok(Ok(plan));
            }
            let (inner, leaving): (Vec<_>, Vec<_>) = members
                .iter()
                .flat_map(|&member| moves(member))
                .partition(|&(_, target)| components.of(target) == here);
            let before = plan.len();
            plan.extend(
                inner
                    .into_iter()
                    .map(|(move_id, _)| move_id)
                    .filter(|&move_id| search.learn(move_id, &mut known)),
            );
            if plan.len() == before {
                members.iter().for_each(|&member| progress.visits[member].push(known.clone()));
                branches.extend(leaving.into_iter().rev().map(|(move_id, node)| Branch {
                    node,
                    known: known.clone(),
                    planned: plan.len(),
                    last_move: Some(move_id),
                }));
                break;
            }
        }
        progress.ever.union_with(&known);
        if last_move.is_none() {
            progress.at_first = known;
        }
    }
    Ok(Err(progress))
}
