//! What happened, and why.

use super::{ActionId, Foe, NpcId, Outcome, Question, Spot, StepId, TriggerId};
use crate::catalog::{Dir, Item, Species};
use crate::city::{Actor, Point};

/// Whoever wants to know what happens. `()` costs nothing.
pub trait Events {
    fn push(&mut self, event: Event);
}

impl Events for () {
    fn push(&mut self, _: Event) {}
}

impl Events for Vec<Event> {
    fn push(&mut self, event: Event) {
        Vec::push(self, event);
    }
}

/// One thing that happened. Tiles and actors are those of the map that the player is on at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Arrived(Spot, Passage),
    Moved {
        who: Actor,
        to: Point,
        gait: Gait,
    },
    /// A step onto `at` was not taken.
    Blocked {
        who: Actor,
        at: Point,
        by: Obstruction,
    },
    /// A `come` or a `back` ended before its goal.
    FellShort(NpcId),
    /// The player is on a loop of push tiles, and does not get control again.
    Spun,
    Pushed {
        boulder: NpcId,
        from: Point,
        dir: Dir,
    },
    Cleared(NpcId),
    /// Strength is switched on for this visit.
    Strengthened,
    Triggered(TriggerId),
    /// Someone saw the player, and is about to walk up.
    Spotted(NpcId),
    /// The player addressed someone, or was addressed.
    Met(NpcId),
    /// An action of a cutscene begins.
    Acted(ActionId),
    /// An `if` took its `then` branch, or not.
    Branched(ActionId, bool),
    /// An action was for someone who is not there, or cannot move.
    Absent(NpcId),
    Said(Line),
    Answered(Question, bool),
    Picked(Species),
    Battled(Foe, Outcome),
    Got(Asset, u32),
    Spent(Asset, u32),
    /// A Pokémon was given, caught or taken back.
    Received(Species),
    Boarded(Species),
    Evolved(Species, Species),
    Healed,
    Completed(StepId),
    RepelRanOut,
    /// The VS Seeker made a trainer want a rematch.
    Woken(NpcId),
    Saved,
}

/// How the player came to a tile without a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passage {
    NewGame,
    /// The position of the door on the map that was left.
    Door(usize),
    Edge,
    Warp,
    Rope,
    Reopen,
    /// The only one that does not load the map again.
    Blackout,
}

/// How a step was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gait {
    Walk,
    /// Over a ledge, so two tiles.
    Jump,
    /// From land onto surf water.
    Embark,
    /// On ice or from a push tile.
    Slide,
    /// In a cutscene.
    Scripted,
}

/// What stopped a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstruction {
    Border,
    Solid,
    Ledge,
    Water,
    Gate(StepId),
    Occupant(Actor),
    /// Something that only the [`Host`](super::Host) knows of.
    Unknown,
}

/// Something that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Asset {
    Item(Item),
    Money,
    Badges,
}

/// Which text was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Say(ActionId),
    Dialogue(NpcId),
    Locked(NpcId),
    Done(NpcId),
    Defeat(NpcId),
    Gate(StepId),
    /// The player lacks what clears an obstacle, or has Strength on already.
    Obstacle(NpcId),
    /// No Pokémon can fight.
    TooTired,
    Follower,
    EmptyDen,
    Unripe,
    NoBite,
}
