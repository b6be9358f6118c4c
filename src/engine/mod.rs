//! DreamMist's overworld as a pure step function. It is the only place that knows a rule of the game.
//!
//! [`step`] takes a [`World`], a [`State`] and one [`Input`]. All that the rules leave open is asked of
//! [`Choices`], and all that happens is told to [`Events`]. There is no search, wording or I/O here.
//!
//! The rules of the map are in `turn`, and read the save only through a [`Host`]. [`step`] runs them on a real
//! [`Save`]. The prover runs the same code on a symbolic one, and so learns what each input tests and changes.

mod battle;
mod board;
mod choices;
mod event;
mod flood;
mod host;
mod ids;
mod input;
mod live;
mod npc;
mod odometer;
mod person;
mod pokemon;
mod program;
mod range;
mod save;
mod turn;
mod view;
mod visit;
mod world;

pub use battle::{Battle, Foe, Outcome, Pool, Wild};
pub use board::Board;
pub use choices::{Choices, Plain, Question};
pub use event::{Asset, Event, Events, Gait, Line, Obstruction, Passage};
pub use flood::{Ground, LONGEST_SIDESTEP, Spread, Stride, end_of_walk};
pub use host::{Condition, Effect, Flag, Host};
pub use ids::{ActionId, MapId, NpcId, StepId, TriggerId};
pub use input::Input;
pub use odometer::Odometer;
pub use person::{Body, Person};
pub use pokemon::{Health, Pokemon, can_evolve_by_level};
pub use program::{Block, Instruction, Op, Parent, Tripwire};
pub use range::{Jam, Range};
pub use save::{Bag, Save};
pub use turn::{Turn, is_between, ways_towards};
pub use view::View;
pub use visit::{Pose, Visit};
pub use world::{Spot, World};

// The types that the interface is made of, and the way to a city, for tests and benchmarks.
pub use crate::catalog::{Dir, Evolution, Item, PartOfDay, Species, Term};
pub use crate::city::{Actor, City, Json, Point, TileSet, read::import};
use serde::{Deserialize, Serialize};

use live::Live;

/// A moment of a game, in the two parts that DreamMist keeps.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct State {
    pub save: Save,
    pub visit: Visit,
}

impl State {
    /// A new player at the start of the game. The world must [be playable](World::is_playable).
    pub fn new(world: &World, choices: &mut impl Choices, events: &mut impl Events) -> Self {
        let (mut save, mut visit) = (Save::new(world), Visit::default());
        Turn::new(world, &mut visit, &mut Live { world, save: &mut save, choices, events }).begin();
        Self { save, visit }
    }

    /// How each of the map's `npcs` stands who takes up a tile.
    pub fn occupants(&mut self, world: &World) -> Vec<Pose> {
        let everyone = 0..world.people[self.visit.map].len();
        let mut host = Live { world, save: &mut self.save, choices: &mut Plain, events: &mut () };
        let mut turn = Turn::new(world, &mut self.visit, &mut host);
        let present: Vec<_> = everyone.filter(|&index| turn.takes_up_tile(index)).collect();
        present.into_iter().map(|index| turn.pose(index)).collect()
    }
}

/// Plays one input, and all that follows from it until the player has control again.
pub fn step(
    world: &World,
    state: &mut State,
    input: Input,
    choices: &mut impl Choices,
    events: &mut impl Events,
) {
    let mut host = Live { world, save: &mut state.save, choices, events };
    Turn::new(world, &mut state.visit, &mut host).play(input);
}
