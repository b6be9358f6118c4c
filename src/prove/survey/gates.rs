//! Gates that a player can get behind before their step is done.

use super::Survey;
use crate::catalog::Layer;
use crate::check::{Finding, Site};
use crate::city::TileSet;
use crate::diagnostic::Code;
use crate::engine::{MapId, Spot, StepId};
use crate::prove::model::{ClassId, Model, Node, NodeId, Role};
use crate::prove::refine::{Prover, Setback};
use crate::prove::search::States;
use crate::prove::stuck::Mistake;
use crate::prove::symbolic::Set;

impl Survey<'_, '_> {
    pub(super) fn gates_passed_early(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        let mut found = Vec::new();
        for (map, board) in MapId::enumerate(&self.context.world.boards) {
            for (step, gate) in
                board.gates.iter().flat_map(|(&step, tiles)| tiles.patches().map(move |gate| (step, gate)))
            {
                let is_this_gate =
                    |site: &Site| site.map == Some(map) && site.tile.is_some_and(|at| gate.contains(at));
                let mut known =
                    self.checked_as(&[Code::WalkedRound, Code::SpawnOnGate]).flat_map(Finding::sites);
                if !known.any(is_this_gate)
                    && self
                        .checked_as(&[Code::CrossingBesideGate])
                        .all(|finding| finding.site.map != Some(map))
                {
                    found.extend(self.way_behind(prover, map, step, &gate)?);
                }
            }
        }
        Ok(found)
    }

    /// A tile for each side of a gate: of the floor round it, and of the maps that it leads to.
    fn sides(&self, model: &Model, map: MapId, gate: &TileSet) -> Vec<Spot> {
        let (context, layout) = (self.context, &model.layouts[map]);
        let (world, board) = (&context.world, &context.world.boards[map]);
        let floor = gate.neighbours().without(gate).and(&layout.enterable).without(&board.ledges);
        let doors = context.city.maps[map]
            .doors
            .iter()
            .filter(|door| gate.contains(door.at) || floor.contains(door.at));
        let edges = world.crossings[map]
            .iter()
            .filter(|crossing| gate.contains(crossing.from))
            .map(|crossing| crossing.to);
        let here = floor
            .without(&board.doors)
            .patches()
            .filter_map(|patch| patch.first())
            .map(|at| Spot { map, at });
        here.chain(doors.filter_map(|door| world.arrival(map, door))).chain(edges.take(1)).collect()
    }

    fn way_behind(
        &self,
        prover: &mut Prover,
        map: MapId,
        step: StepId,
        gate: &TileSet,
    ) -> Result<Option<Finding>, Setback> {
        let (context, model) = (self.context, &mut prover.model);
        let (undone, mut goals) = (model.with_step(step, false), Vec::new());
        for side in self.sides(model, map, gate) {
            let mut goal = States::filled(model, Set::EMPTY);
            for node in (0..model.nodes.len() as u32).map(NodeId).filter(|node| node.is_place()) {
                let (place, class) = (model.node(node), model.class(node));
                if place.phase.map == side.map && place.contains(side.at) && class > ClassId::CLOSED {
                    let early = model.sets.and(prover.reach[class], undone);
                    let early = model.at_node(node, early);
                    goal[class] = model.sets.or(goal[class], early);
                }
            }
            if goal.is_empty() {
                return Ok(model.sets.check().map(|()| None)?);
            }
            goals.push((side, goal));
        }
        if goals.len() < 2 {
            return Ok(None);
        }
        // The side that takes longest to get to is the far one.
        let mut far: Option<(usize, Mistake, Spot)> = None;
        for (side, goal) in goals {
            let is_there = |node: &Node, _, _: &_| node.phase.map == side.map && node.contains(side.at);
            let Some(way) = prover.attain(goal, Role::Mishap, &is_there)? else { return Ok(None) };
            let length = way.length();
            if far.as_ref().is_none_or(|&(longest, ..)| longest < length) {
                far = Some((length, Mistake::of(context, &way.legs), side));
            }
        }
        let Some(((_, way, side), at)) = far.zip(gate.first()) else { return Ok(None) };
        let message = format!(
            "a player can get behind the gate of {}, to {} in {}, before that step is done",
            context.step_name(step),
            side.at,
            context.map_name(side.map)
        );
        let help = "close the other way too, and see that no `spawn` lies behind the gate; or `allow gate_passed_early` for a short cut";
        let mut finding =
            Finding::new(Code::GatePassedEarly, Site::painted(map, at, Layer::Gate), message).help(help);
        (finding.diagnostic.trace, finding.diagnostic.trails) = (way.trace, way.trails);
        finding.diagnostic.checkpoint = way.checkpoint;
        Ok(Some(finding))
    }
}
