//! Symmetry reduction: of items that are all alike to fetch, it only matters how many have been fetched.
//!
//! Their flags become one counter, and the model's player fetches them in a fixed order.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::edge::{Label, Move};
use super::graph::Graph;
use super::order::Order;
use super::{ClassId, Quantity, Topic};
use crate::engine::Flag;
use crate::prove::symbolic::{Change, TransferId, Update, Var};

/// Fewer flags than this cost less than they would save.
const FEWEST: usize = 3;

/// Gives each group's first variable the count, and takes the others out of the order.
pub fn count(graph: &mut Graph, order: &mut Order, class_of: &[ClassId], topics: &[Topic]) {
    let mut places = FxHashMap::default();
    for group in groups(graph, order, class_of, topics) {
        graph.variables.count_together(&group);
        places.extend((0..).zip(&group).map(|(position, &var)| (var, (group[0], position))));
    }
    if places.is_empty() {
        return;
    }
    order.vars.retain(|var| places.get(var).is_none_or(|(counter, _)| counter == var));
    let variables = &graph.variables;
    graph.transfers.rewrite(|transfer| {
        let mut updates: Vec<Update> = Vec::new();
        for update in transfer {
            let Some(&(counter, position)) = places.get(&update.var) else {
                updates.push(*update);
                continue;
            };
            let own = match (update.change, update.low) {
                (Some(_), _) => Update {
                    change: Some(Change::to(position + 1)),
                    ..Update::guard(counter, position, position)
                },
                (None, 0) => Update::guard(counter, 0, position),
                (None, _) => Update::guard(counter, position + 1, variables.max(counter)),
            };
            match updates.iter_mut().find(|known| known.var == counter) {
                Some(known) => (known.low, known.high) = (known.low.max(own.low), known.high.min(own.high)),
                None => updates.push(own),
            }
        }
        updates
    });
}

/// The flags that bear on nothing but the moves that set them, grouped by all else that those moves do.
fn groups(graph: &mut Graph, order: &Order, class_of: &[ClassId], topics: &[Topic]) -> Vec<Vec<Var>> {
    let Graph { edges, variables, transfers, .. } = graph;
    let is_errand =
        |update: &&Update| matches!(variables.quantity(update.var), Quantity::Flag(Flag::Taken(_)));
    let mut moves = BTreeMap::<Var, Option<Vec<_>>>::new();
    for (edge, _) in edges.iter().zip(&order.is_live).filter(|&(_, &is_live)| is_live) {
        let (from, to, id) = (class_of[edge.from.index()], class_of[edge.to.index()], edge.label.transfer);
        if id == TransferId::FREE || from == to && !transfers.changes_anything(id) {
            continue;
        }
        match transfers[id].iter().filter(is_errand).copied().collect::<Vec<_>>()[..] {
            [Update { var, high: 0, change: Some(_), .. }]
                if edge.notes.trigger.is_none() && edge.action == Move::Talk =>
            {
                let transfer = transfers.derive(id, |update| (update.var != var).then_some(update));
                if let Some(own) = moves.entry(var).or_insert(Some(Vec::new())) {
                    own.push((from, to, Label { transfer, ..edge.label }));
                }
            }
            ref others => moves.extend(others.iter().map(|update| (update.var, None))),
        }
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (var, mut own) in moves.into_iter().filter_map(|(var, own)| Some((var, own?))) {
        own.sort_unstable();
        own.dedup();
        groups.entry((topics[var.index()], own)).or_default().push(var);
    }
    groups.into_values().filter(|group| group.len() >= FEWEST).collect()
}
