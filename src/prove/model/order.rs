//! The order of the variables, on which the size of the diagrams hangs, and of the nodes.
//!
//! A pass in which nothing is ever lost finds what first makes each variable rise. That gives a tree, in which
//! an errand is a branch. Taken depth first, each errand's variables stay together, so that errands add to the
//! size and do not multiply it.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use pathfinding::directed::bfs::bfs_reach;

use super::graph::Graph;
use super::{NodeId, Quantity, Topic};
use crate::engine::{Asset, Flag};
use crate::prove::symbolic::Var;

pub struct Order {
    pub vars: Vec<Var>,
    /// Those that might be reached, earliest first.
    pub nodes: Vec<NodeId>,
    /// For each edge, whether it might ever be taken.
    pub is_live: Vec<bool>,
}

impl Order {
    pub fn of(graph: &Graph, initial: &[u32], topics: &[Topic]) -> Self {
        let is_flag = |var: Var| matches!(graph.variables.quantity(var), Quantity::Flag(_));
        // What is changed all over the game belongs to no errand.
        let is_global =
            |var: Var| !is_flag(var) && !matches!(topics[var.index()], Topic::Story | Topic::Quest(_));
        // The tree's vertices are the variables in the order in which they rise, after a root.
        let mut tree = vec![(Var(0), 0)];
        let mut vertex: Vec<_> = initial.iter().map(|&value| (value > 0).then_some(0)).collect();
        let mut waiting = vec![Vec::new(); initial.len()];
        let mut cause = vec![None; graph.nodes.len()];
        let (mut nodes, mut is_live) = (vec![NodeId::START, NodeId::CLOSED], vec![false; graph.edges.len()]);
        let can_time_repel = after_pacing(graph);
        cause[..2].fill(Some(0));
        let mut queue: VecDeque<_> =
            nodes.iter().flat_map(|node| graph.exits[node.index()].clone()).collect();
        while let Some(id) = queue.pop_front() {
            let edge = &graph.edges[id as usize];
            if edge.repel_end().is_some() && !can_time_repel.contains(edge.from.index()) {
                continue;
            }
            let transfer = &graph.transfers[edge.label.transfer];
            let needs = transfer.iter().filter(|update| update.low > 0).map(|update| update.var);
            if let Some(var) = needs.clone().find(|var| vertex[var.index()].is_none()) {
                waiting[var.index()].push(id);
                continue;
            }
            is_live[id as usize] = true;
            let mut latest =
                needs.map(|var| vertex[var.index()]).fold(cause[edge.from.index()], Option::max).unwrap_or(0);
            if cause[edge.to.index()].is_none() {
                cause[edge.to.index()] = Some(latest);
                nodes.push(edge.to);
                queue.extend(graph.exits[edge.to.index()].clone());
            }
            let rising = || transfer.iter().filter(|update| update.apply(update.low) > update.low);
            // What rises together stays together, such as an item that can be taken before its quest is open.
            // So does all that adds to one count, since counts that are interleaved multiply.
            let is_pickup = rising().all(|update| {
                let quantity = graph.variables.quantity(update.var);
                matches!(quantity, Quantity::Flag(Flag::Taken(_)) | Quantity::Asset(Asset::Item(_)))
            });
            latest = rising()
                .filter_map(|update| vertex[update.var.index()])
                .filter(|&own| own > 0 && (is_pickup || is_flag(tree[own].0)))
                .max()
                .unwrap_or(latest);
            for update in rising() {
                if vertex[update.var.index()].is_none() {
                    if !is_global(update.var) {
                        tree.push((update.var, latest));
                        latest = tree.len() - 1;
                    }
                    vertex[update.var.index()] = Some(if is_global(update.var) { 0 } else { latest });
                    queue.extend(waiting[update.var.index()].drain(..));
                }
            }
        }
        let rest = graph.variables.all().filter(|&var| vertex[var.index()].is_none_or(|own| own == 0));
        let (mut vars, idle): (Vec<_>, Vec<_>) = rest.partition(|&var| is_global(var));
        vars.extend(idle);
        vars.extend(depth_first(&tree));
        // A move rebuilds all that is above its variable. What is settled early is below, and is then shared.
        vars.reverse();
        vars.sort_by_key(|var| topics[var.index()]);
        Self { vars, nodes, is_live }
    }

    /// For players who may bring what the game itself never gives.
    pub fn include_all(&mut self, graph: &Graph) {
        let known: FixedBitSet = self.nodes.iter().map(|node| node.index()).collect();
        self.nodes
            .extend((0..graph.nodes.len() as u32).map(NodeId).filter(|node| !known.contains(node.index())));
        self.is_live.fill(true);
    }
}

/// The nodes that a player can come to, with a Repel still active, from where they have room to pace.
fn after_pacing(graph: &Graph) -> FixedBitSet {
    let onward = |&node: &Option<usize>| -> Vec<_> {
        let Some(node) = node else {
            return (0..graph.nodes.len()).filter(|&node| graph.nodes[node].has_room()).map(Some).collect();
        };
        let exits = graph.exits[node].clone().map(|id| &graph.edges[id as usize]);
        exits.filter(|edge| edge.repel_end().is_none()).map(|edge| Some(edge.to.index())).collect()
    };
    let has_repels = graph.edges.iter().any(|edge| edge.repel_end().is_some());
    if has_repels { bfs_reach(None, onward).flatten().collect() } else { FixedBitSet::new() }
}

/// Small branches come first, so that each is near to what it hangs on.
fn depth_first(tree: &[(Var, usize)]) -> Vec<Var> {
    let (mut sizes, mut children) = (vec![1; tree.len()], vec![Vec::new(); tree.len()]);
    for (vertex, &(_, parent)) in tree.iter().enumerate().skip(1).rev() {
        sizes[parent] += sizes[vertex];
        children[parent].push(vertex);
    }
    let (mut vars, mut stack) = (Vec::new(), vec![0]);
    while let Some(vertex) = stack.pop() {
        vars.extend((vertex > 0).then_some(tree[vertex].0));
        children[vertex].sort_by_key(|&child| std::cmp::Reverse(sizes[child]));
        stack.extend(&children[vertex]);
    }
    vars
}
