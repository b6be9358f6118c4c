use serde::Serialize;

use crate::catalog::Dir;
use crate::city::Point;
use crate::engine::{MapId, State, StepId, World};

/// What is to be seen on the player's map.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scene {
    map: MapId,
    player: (i32, i32, Dir),
    /// Those who are there, each by their position in the map's `npcs`.
    npcs: Vec<(usize, i32, i32, Dir)>,
    /// The steps whose gates are closed.
    gates: Vec<StepId>,
    /// The positions of those that are ready to play.
    triggers: Vec<usize>,
    /// The tiles on which someone would see the player.
    sight: Vec<Point>,
}

impl Scene {
    /// Of a game in progress.
    pub fn of(world: &World, state: &State) -> Self {
        let (visit, view) = (&state.visit, state.view(world));
        Self {
            map: visit.map,
            player: (visit.at.x, visit.at.y, visit.facing),
            npcs: view.npcs.iter().map(|pose| (pose.index, pose.at.x, pose.at.y, pose.dir)).collect(),
            gates: view.closed_gates,
            triggers: view.armed_triggers,
            sight: view.sight,
        }
    }
}
