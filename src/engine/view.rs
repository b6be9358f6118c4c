//! Looking at a game in progress, keeping it, and moving its player by hand.

use super::{Body, Flag, Live, Passage, Plain, Pose, Spot, State, StepId, Turn, World};
use crate::catalog::Dir;
use crate::city::Point;

/// How the player's map stands.
#[derive(Default)]
pub struct View {
    /// Those who are there, with signs and hidden items.
    pub npcs: Vec<Pose>,
    pub closed_gates: Vec<StepId>,
    pub armed_triggers: Vec<usize>,
    /// The tiles on which someone would see the player and walk up.
    pub sight: Vec<Point>,
}

impl State {
    /// They are the same on every machine, and mean something only in the same world.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn view(&self, world: &World) -> View {
        let Self { mut save, mut visit } = self.clone();
        let (map, mut view) = (visit.map, View::default());
        let board = &world.boards[map];
        view.closed_gates.extend(board.gates.keys().filter(|&&step| !save.has(world, Flag::Done(step))));
        let mut host = Live { world, save: &mut save, choices: &mut Plain, events: &mut () };
        let mut turn = Turn::new(world, &mut visit, &mut host);
        for (index, person) in world.people[map].iter().enumerate() {
            let pose = turn.pose(index);
            if turn.is_shown(index) || person.body == Body::None && turn.is_present(index) {
                view.npcs.push(pose);
            }
            if turn.is_watching(index) {
                view.sight.extend(board.sight(pose.at, pose.dir));
            }
        }
        view.armed_triggers.extend((0..world.triggers[map].len()).filter(|&index| turn.is_armed(index)));
        view
    }

    /// Puts the player on a tile as a warp would.
    pub fn warp(&mut self, world: &World, spot: Spot, facing: Dir) {
        let mut host = Live { world, save: &mut self.save, choices: &mut Plain, events: &mut () };
        Turn::new(world, &mut self.visit, &mut host).load(spot, facing, Passage::Warp);
    }
}
