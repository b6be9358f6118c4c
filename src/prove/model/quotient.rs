//! Nodes from which a player can do all the same things are one class, and are searched as one.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::edge::Label;
use super::graph::Graph;
use super::order::Order;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub u32);

impl ClassId {
    pub const START: Self = Self(0);
    pub const CLOSED: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The class of each node. Classes are numbered in the order of their first nodes, and all that are never reached
/// are in that of the closed game.
pub fn classes(graph: &Graph, order: &Order) -> Vec<ClassId> {
    let edges =
        || graph.edges.iter().zip(&order.is_live).filter_map(|(edge, &is_live)| is_live.then_some(edge));
    let mut free = DiGraph::<(), ()>::with_capacity(graph.nodes.len(), graph.edges.len());
    let vertices: Vec<_> = graph.nodes.iter().map(|_| free.add_node(())).collect();
    for edge in edges().filter(|edge| edge.label == Label::default()) {
        free.add_edge(vertices[edge.from.index()], vertices[edge.to.index()], ());
    }
    let components = kosaraju_scc(&free);
    let mut component = vec![0; graph.nodes.len()];
    for (number, members) in components.iter().enumerate() {
        for member in members {
            component[member.index()] = number;
        }
    }
    let mut exits = vec![Vec::new(); components.len()];
    for edge in edges() {
        exits[component[edge.from.index()]].push((edge.label, component[edge.to.index()]));
    }
    let is_lone_tile = |members: &Vec<petgraph::graph::NodeIndex>| {
        members.iter().all(|member| member.index() > 1 && graph.nodes[member.index()].region.is_none())
    };
    let groups = merge_tiles(graph, &exits, &components.iter().map(is_lone_tile).collect::<Vec<_>>());
    let (mut numbers, mut classes) = (FxHashMap::default(), vec![ClassId::CLOSED; graph.nodes.len()]);
    for node in &order.nodes {
        let next = ClassId(numbers.len() as u32);
        classes[node.index()] = *numbers.entry(groups[component[node.index()]]).or_insert(next);
    }
    classes
}

/// A tile in a trainer's sight or under a gate is mostly good for nothing but stepping off it. Those that lead
/// freely to the same places, and allow the same beyond what those places do, are one group. With one such place
/// and nothing beyond it, they are in the group of that place. This is partition refinement, from the coarsest.
fn merge_tiles(graph: &Graph, exits: &[Vec<(Label, usize)>], is_tile: &[bool]) -> Vec<usize> {
    let shores = |tile: usize| {
        let free = exits[tile].iter().filter(|&&(label, to)| label == Label::default() && !is_tile[to]);
        let mut shores: Vec<_> = free.map(|&(_, to)| to).collect();
        shores.sort_unstable();
        shores.dedup();
        shores
    };
    let tiles: Vec<_> = (0..exits.len())
        .filter(|&own| is_tile[own])
        .map(|tile| (tile, shores(tile)))
        .filter(|(_, shores)| !shores.is_empty())
        .collect();
    let (mut groups, mut count): (Vec<_>, _) = ((0..exits.len()).collect(), usize::MAX);
    let mut is_first_round = true;
    loop {
        let places = (0..exits.len()).filter(|&own| !is_tile[own] && !is_first_round);
        let offered: FxHashSet<_> = places
            .flat_map(|place| exits[place].iter().map(move |&(label, to)| (place, label, to)))
            .map(|(place, label, to)| (place, label, groups[to]))
            .collect();
        let (mut signatures, mut next) = (FxHashMap::default(), groups.clone());
        let mut merged = 0;
        for (tile, shores) in &tiles {
            let own = if is_first_round { shores[0] } else { groups[*tile] };
            let is_new = |&(label, to): &(Label, usize)| {
                let stays =
                    !graph.transfers.changes_anything(label.transfer) && (to == own || shores.contains(&to));
                !is_first_round
                    && !stays
                    && !shores.iter().any(|&shore| offered.contains(&(shore, label, to)))
            };
            let mut beyond: Vec<_> =
                exits[*tile].iter().map(|&(label, to)| (label, groups[to])).filter(is_new).collect();
            beyond.sort_unstable();
            beyond.dedup();
            next[*tile] = if beyond.is_empty() && shores[..] == [own] {
                merged += 1;
                own
            } else {
                *signatures.entry((own, shores, beyond)).or_insert(*tile)
            };
        }
        let measure = signatures.len() + tiles.len() - merged;
        groups = next;
        if std::mem::replace(&mut count, measure) == measure && !is_first_round {
            return groups;
        }
        is_first_round = false;
    }
}
