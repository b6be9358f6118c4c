//! What the engine calls the parts of a city.

use serde::{Deserialize, Serialize};

/// A position in [`City::maps`](crate::city::City::maps).
pub type MapId = usize;

/// A position in the story. Ids that no step has come after its end.
pub type StepId = usize;

/// One of a map's `npcs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct NpcId {
    pub map: MapId,
    pub index: usize,
}

/// One of a map's `triggers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriggerId {
    pub map: MapId,
    pub index: usize,
}

/// One action of one cutscene, at any depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActionId(pub(super) u32);

impl ActionId {
    /// Below the number of [`World::actions`](super::World::actions).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
