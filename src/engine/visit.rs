//! What DreamMist keeps only until a map is loaded again.

use serde::{Deserialize, Serialize};

use super::{MapId, Spot};
use crate::catalog::Dir;
use crate::city::{Npc, Point};

/// The player's place, and how the map differs from its file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Visit {
    pub map: MapId,
    pub at: Point,
    pub facing: Dir,
    /// It can differ from what the tile is, since blackouts and scripted steps do not change it.
    pub is_surfing: bool,
    /// The way that the player is being moved. Between inputs it is set only on an endless loop.
    pub force: Option<Dir>,
    pub has_strength: bool,
    /// The tile of the Pokémon that walks behind the player.
    pub follower: Option<Point>,
    /// Those who are not as the file has them, in the order of `npcs`.
    pub poses: Vec<Pose>,
}

/// How one of the map's `npcs` stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Pose {
    pub index: usize,
    pub at: Point,
    pub dir: Dir,
    /// An obstacle that has been cut or smashed.
    pub is_cleared: bool,
    /// A Pokémon that was beaten in a cutscene, and is still drawn.
    pub lingers: bool,
    /// The stop of their patrol that they are heading for, where their own tile is 0.
    pub stop: u32,
    /// Whether they walk their patrol backwards.
    pub is_returning: bool,
}

impl Pose {
    /// As the file has them.
    pub fn home(index: usize, npc: &Npc) -> Self {
        Self {
            index,
            at: npc.at,
            dir: npc.dir,
            is_cleared: false,
            lingers: false,
            stop: 1,
            is_returning: false,
        }
    }
}

impl Visit {
    pub fn spot(&self) -> Spot {
        Spot { map: self.map, at: self.at }
    }

    /// `npc` is the one at `index`.
    pub fn pose(&self, index: usize, npc: &Npc) -> Pose {
        self.poses.iter().find(|pose| pose.index == index).copied().unwrap_or(Pose::home(index, npc))
    }

    /// Equal visits compare as equal, since a pose at home is not kept.
    pub fn set_pose(&mut self, pose: Pose, npc: &Npc) {
        let is_home = pose == Pose::home(pose.index, npc);
        match (self.poses.binary_search_by_key(&pose.index, |own| own.index), is_home) {
            (Ok(position), true) => drop(self.poses.remove(position)),
            (Ok(position), false) => self.poses[position] = pose,
            (Err(position), false) => self.poses.insert(position, pose),
            (Err(_), true) => {}
        }
    }
}
