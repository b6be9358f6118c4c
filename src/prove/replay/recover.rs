//! What a replay does when the real game does not go as planned.

use super::{Driver, Snag};
use crate::engine::{NpcId, Pose};
use crate::prove::model::{Doubt, Edge, EdgeId, Move, Node, NodeId, Role};
use crate::prove::search::Plan;

impl Driver<'_, '_, '_> {
    /// Leaves the map, which puts back whoever has got in the way, if the plan still holds outside.
    pub(super) fn retreat(&mut self, plan: &Plan) -> Option<Option<EdgeId>> {
        let (model, values) = (self.model, self.values());
        self.retreats_left = self.retreats_left.checked_sub(1).filter(|_| self.strays().next().is_some())?;
        let near = self.surroundings(&values);
        let is_way_out = |edge: &Edge| {
            let transfers = &model.sets.transfers;
            (edge.notes.leaves
                && edge.label.role == Role::Play
                && edge.label.doubt.is_none()
                && edge.action == Move::Walk)
                && transfers.allows(edge.label.transfer, &values)
                && !transfers.alters(edge.label.transfer, &values)
                && plan.rank(model, model.class(edge.to), &values).is_some()
        };
        let mut exits =
            near.into_iter().flat_map(|node| model.exits(node)).filter(|(_, edge)| is_way_out(edge));
        let (exit, _) = exits.find(|(_, edge)| self.player.trial().can_walk_to(&self.goal(edge)))?;
        self.follow(plan, &[exit], &values).ok()
    }

    /// After a move that has ended somewhere else than planned, since a trainer has got in its way.
    pub(super) fn find_place(&mut self) -> Option<()> {
        let visit = &self.player.state.visit;
        self.retreats_left =
            self.retreats_left.checked_sub(1).filter(|_| !visit.has_strength && visit.force.is_none())?;
        let is_here = |node: &Node| node.is_fresh && node.phase.map == visit.map && node.contains(visit.at);
        self.node = NodeId(self.model.nodes.iter().position(is_here)? as u32);
        Some(())
    }

    /// The likeliest reason why an edge failed.
    pub(super) fn snag(&self, edge: &Edge) -> Snag {
        let (visit, model) = (&self.player.state.visit, self.model);
        let map = if edge.from.is_place() { model.node(edge.from).phase.map } else { visit.map };
        // Whoever alone keeps the player from where the edge starts, and else the nearest.
        let is_in_the_way = |pose: &Pose| {
            let mut trial = self.player.trial();
            trial.state.visit.poses.retain(|own| own.index != pose.index);
            trial.can_walk_to(&self.goal(edge)) && !self.player.trial().can_walk_to(&self.goal(edge))
        };
        let strays = || self.strays().filter(|_| visit.map == map);
        let blame = |pose: &Pose| Doubt::Person(NpcId { map, index: pose.index });
        let (culprit, nearest) = (
            strays().find(|pose| is_in_the_way(pose)),
            strays().min_by_key(|pose| pose.at.distance(visit.at)),
        );
        let own = edge.label.doubt.filter(|doubt| !matches!(doubt, Doubt::Aside(_)));
        let doubt = own.or(culprit.map(blame)).or(self.loosened).or(nearest.map(blame)).or(edge.label.doubt);
        Snag { map, doubt: doubt.or(edge.repel_end().map(|_| Doubt::Repel(map))) }
    }
}
