//! Places that a player cannot leave, though they need not: the story is over, or ends there.

use std::rc::Rc;

use super::Survey;
use crate::check::Finding;
use crate::diagnostic::Code;
use crate::play::Exhausted;
use crate::play::graph::{Graph, NodeId, START};
use crate::play::search::{Aim, Components};
use crate::play::stuck::Blunder;

impl Survey<'_, '_> {
    pub(super) fn traps(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        let known: Vec<_> = self
            .checked_as(&[Code::NoWayOut, Code::PushLoop])
            .filter_map(|finding| finding.site.map)
            .collect();
        let mut search = self.search.clone();
        // The traps change with the graph, so a route counts only if finding it left the graph alone.
        let route = loop {
            let graph = search.graph.clone();
            let is_trap = self.dead_ends(&graph, &known);
            if !is_trap.contains(&true) {
                return Ok(());
            }
            let is_there = |_: &Graph, node: NodeId| is_trap[node];
            if let Some(route) = search.route_unless_refined(Aim::reaching(&is_there))? {
                break route;
            }
            if Rc::ptr_eq(&graph, &search.graph) {
                return Ok(());
            }
        };
        let blunder = Blunder::ending(&search, &route)?;
        let outcome = format!("is trapped in {} for good", search.game.subject.map_name(blunder.end.map));
        found.push(blunder.finding(Code::Trap, &outcome));
        Ok(())
    }

    /// For each node, whether nothing leads from it to another map or back to where the game starts.
    fn dead_ends(&self, graph: &Graph, skipped_maps: &[usize]) -> Vec<bool> {
        let start = self.search.game.subject.world.start();
        // Whoever walks up may end on that very tile, and then beside it is as good.
        let stage = &self.search.game.stages[start.map];
        let may_be_taken = stage.visitors.contains_key(&start.at) || !stage.movers.is_empty();
        let home: Vec<_> = start.at.neighbours().filter(|_| may_be_taken).chain([start.at]).collect();
        let onwards = |node: NodeId| graph.nodes[node].onward_targets();
        let mut components = Components::new(graph.nodes.len());
        for (node, ..) in graph.reached() {
            components.explore(node, onwards);
        }
        let mut is_trap = vec![false; graph.nodes.len()];
        for (component, members) in components.members.iter().enumerate() {
            let map = graph.nodes[members[0]].state.spot.map;
            let is_shut_in = |&node: &NodeId| {
                let is_home = node == START
                    || map == start.map && home.iter().any(|&at| graph.nodes[node].has_tile(at));
                let stays = |target: NodeId| {
                    graph.nodes[target].state.spot.map == map
                        && (components.of(target) == Some(component) || is_trap[target])
                };
                !is_home && onwards(node).all(stays)
            };
            if !skipped_maps.contains(&map) && members.iter().all(is_shut_in) {
                members.iter().for_each(|&node| is_trap[node] = true);
            }
        }
        is_trap
    }
}
