//! Turns a plan into moves: from any state that it covers, the way to the nearest thing that is of use.

use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::Plan;
use crate::city::Point;
use crate::prove::model::{ClassId, Doubt, Edge, EdgeId, Model, NodeId, Role};
use crate::prove::symbolic::Var;

/// Keeps a route to what a player would do, and to what is sure to work.
fn cost(edge: &Edge) -> u32 {
    let effort = match edge.label.role {
        Role::Play if edge.notes.is_step => 1,
        Role::Play => 8,
        Role::Escape | Role::Mishap | Role::Closing | Role::Lure => 200,
    };
    effort + edge.label.doubt.map_or(0, |doubt| if doubt.is_far_fetched() { 100_000 } else { 1_000 })
}

impl Plan {
    /// Edges that leave the save as it is, and then one that changes it for the better or meets the goal.
    /// Of errands in one place it takes that which is nearest to the player, if their tile is given.
    pub fn next_edges(
        &self,
        model: &Model,
        from: NodeId,
        at: Option<Point>,
        values: &[u32],
    ) -> Option<Vec<EdgeId>> {
        let transfers = &model.sets.transfers;
        let rank_at = |node: NodeId, values: &[u32]| self.rank(model, model.class(node), values);
        let now = rank_at(from, values)?;
        let open = |node: NodeId| {
            let is_needed = |doubt: Doubt| !doubt.is_far_fetched() || self.doubts.contains(&doubt);
            let is_open = move |edge: &Edge| {
                self.moves.admits(edge.label)
                    && edge.label.doubt.is_none_or(is_needed)
                    && transfers.allows(edge.label.transfer, values)
            };
            model.exits(node).filter(move |(_, edge)| is_open(edge))
        };
        let is_idle = |edge: &Edge| !transfers.alters(edge.label.transfer, values);
        let is_on_course = |edge: &Edge| {
            model.class(edge.to) == model.class(edge.from)
                || model.sets.contains(self.states[model.class(edge.to)], values)
        };
        let idle = |node| open(node).filter(|(_, edge)| is_idle(edge) && is_on_course(edge));
        let is_errand = |edge: &Edge, after: &[u32]| {
            let (label, is_raised) = (edge.label, |var: &Var| after[var.index()] > values[var.index()]);
            self.errands.iter().any(is_raised)
                && !label.is_waste
                && !label.doubt.is_some_and(Doubt::is_far_fetched)
                && rank_at(edge.to, after).is_some()
        };
        let distance = |edge: &Edge| {
            let at = at.filter(|_| edge.from == from && !self.errands.is_empty())?;
            edge.starts.iter().map(|&(start, _)| start.distance(at)).min()
        };
        let mut parents = FxHashMap::default();
        // The best so far: whether it is only on the way, its rank if so, its cost and distance, and the edge.
        let mut best = None::<(bool, u32, (u32, _), EdgeId)>;
        for reached in dijkstra_reach(&from, |&node| idle(node).map(|(_, edge)| (edge.to, cost(edge)))) {
            if best
                .is_some_and(|(is_incidental, _, (paid, _), _)| !is_incidental && paid <= reached.total_cost)
            {
                break;
            }
            parents.insert(reached.node, reached.parent);
            for (id, edge) in open(reached.node).filter(|&(id, _)| model.arc_of(id).is_some()) {
                let (after, paid) = (
                    transfers.after(edge.label.transfer, values),
                    (reached.total_cost + cost(edge), distance(edge)),
                );
                let candidate = match after {
                    _ if self.is_met_by(model, id, after.as_deref().unwrap_or(values)) => {
                        (false, 0, paid, id)
                    }
                    Some(after) if is_errand(edge, &after) => (false, 0, paid, id),
                    Some(after) => {
                        let Some(rank) = rank_at(edge.to, &after).filter(|&rank| rank < now) else {
                            continue;
                        };
                        let helps = rank_at(edge.to, values).is_none_or(|without| rank < without);
                        if helps || model.class(edge.to) == ClassId::CLOSED {
                            (false, 0, paid, id)
                        } else {
                            (true, rank, paid, id)
                        }
                    }
                    None => continue,
                };
                best = Some(best.map_or(candidate, |best| best.min(candidate)));
            }
        }
        let (.., last) = best?;
        let (mut edges, mut node) = (vec![last], model.edge(last).from);
        while let Some(&Some(parent)) = parents.get(&node) {
            edges
                .push(idle(parent).filter(|(_, edge)| edge.to == node).min_by_key(|(_, edge)| cost(edge))?.0);
            node = parent;
        }
        edges.reverse();
        Some(edges)
    }

    /// Each edge to the goal as the model has it, with the values before it.
    pub fn edges_from<'p>(
        &'p self,
        model: &'p Model,
        node: NodeId,
        values: &[u32],
    ) -> impl Iterator<Item = (EdgeId, Vec<u32>)> + use<'p> {
        let mut state = Some((node, values.to_vec()));
        let legs = std::iter::from_fn(move || {
            let (node, values) = state.take()?;
            let edges = self.next_edges(model, node, None, &values)?;
            let &last = edges.last()?;
            let after = model
                .sets
                .transfers
                .after(model.edge(last).label.transfer, &values)
                .unwrap_or_else(|| values.clone());
            state = (!self.is_met_by(model, last, &after)).then(|| (model.edge(last).to, after));
            Some(edges.into_iter().map(move |edge| (edge, values.clone())))
        });
        legs.flatten()
    }
}
