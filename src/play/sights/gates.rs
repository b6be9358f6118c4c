//! Gates that a player can get behind before their step is done.

use super::Survey;
use crate::catalog::Layer;
use crate::check::{Finding, Site};
use crate::city::TileSet;
use crate::diagnostic::Code;
use crate::engine::Spot;
use crate::play::Exhausted;
use crate::play::graph::{Graph, NodeId, START};
use crate::play::search::Aim;
use crate::play::state::Detail;
use crate::play::stuck::Blunder;

impl Survey<'_, '_> {
    pub(super) fn gates_passed_early(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        for (map, board) in self.search.game.subject.world.boards.iter().enumerate() {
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
                    found.extend(self.way_behind(map, step, &gate)?);
                }
            }
        }
        Ok(())
    }

    /// A tile for each side of a gate: of the floor round it, and of the maps that it leads to.
    fn sides(&self, map: usize, gate: &TileSet) -> Vec<Spot> {
        let (subject, stage) = (self.search.game.subject, &self.search.game.stages[map]);
        let (world, board) = (&subject.world, &subject.world.boards[map]);
        let floor = gate.neighbours().without(gate).and(&stage.enterable).without(&board.ledges);
        let doors = subject.city.maps[map]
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

    fn way_behind(&self, map: usize, step: usize, gate: &TileSet) -> Result<Option<Finding>, Exhausted> {
        let is_early_at = |graph: &Graph, id: NodeId, side: Spot| {
            let node = &graph.nodes[id];
            id != START
                && node.state.spot.map == side.map
                && node.has_tile(side.at)
                && node.bounds.as_ref().is_some_and(|bounds| !bounds.least.contains(step))
        };
        let (mut search, sides) = (self.search.clone(), self.sides(map, gate));
        search.game.budget.spend(sides.len() * search.graph.nodes.len() / 4)?;
        if sides.len() < 2
            || !sides
                .iter()
                .all(|&side| (0..search.graph.nodes.len()).any(|id| is_early_at(&search.graph, id, side)))
        {
            return Ok(None);
        }
        search.track(&[Detail::Fact(step)])?;
        // The side that takes longest to get to is the far one.
        let mut far: Option<(usize, Blunder, Spot)> = None;
        for side in sides {
            let Some(route) = search.route(Aim::reaching(&|graph, id| is_early_at(graph, id, side)))? else {
                return Ok(None);
            };
            if far.as_ref().is_none_or(|&(moves, ..)| moves < route.len()) {
                far = Some((route.len(), Blunder::ending(&search, &route)?, side));
            }
        }
        let subject = search.game.subject;
        let Some(((_, way, side), at)) = far.zip(gate.first()) else { return Ok(None) };
        let message = format!(
            "a player can get behind the gate of {}, to {} in {}, before that step is done",
            subject.step_name(step),
            side.at,
            subject.map_name(side.map)
        );
        let help = "close the other way too, and see that no `spawn` lies behind the gate; or `allow gate_passed_early` for a short cut";
        let mut finding =
            Finding::new(Code::GatePassedEarly, Site::painted(map, at, Layer::Gate), message).help(help);
        (finding.diagnostic.trace, finding.diagnostic.trails) = (way.trace, way.trails);
        Ok(Some(finding))
    }
}
