//! How the rules of the map read and change a save.

use super::{ActionId, Asset, Battle, Choices, Event, NpcId, Outcome, StepId, TriggerId};
use crate::catalog::{Item, Species};
use crate::city::Point;

/// Something that a save remembers as true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flag {
    Done(StepId),
    /// A trigger that plays once has played. Triggers of one map with the same id share the first one's flag.
    Triggered(TriggerId),
    Beaten(NpcId),
    /// An item is picked up, or a gift handed over.
    Taken(NpcId),
    /// Someone who walks up to talk has done so.
    Approached(NpcId),
    /// A script that plays once has played.
    Played(NpcId),
    /// Berries are picked or a raid is won, until time passes.
    Harvested(NpcId),
    /// A beaten trainer wants a rematch.
    Woken(NpcId),
}

/// A question about the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Flag(Flag),
    AtLeast(Asset, u32),
    InParty(Species),
    HasPokemon,
    /// Someone in the party is conscious.
    CanFight,
    /// There is a Water type in the party.
    CanSurf,
    /// A Pokémon walks behind the player.
    HasFollower,
    /// A Repel is active, and keeps a Pokémon of this level away.
    Repels(u8),
}

/// A change to the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Set(Flag),
    Give(Asset, u32),
    /// Takes as much as there is.
    Take(Asset, u32),
    /// Gives enough of an item to make this many.
    TopUp(Item, u32),
    HalveMoney,
    Receive(Species, u8),
    Heal,
    /// A rematch is won.
    Rematched(NpcId),
}

/// All that lies outside the map: the save, the choices and the listener.
pub trait Host {
    fn choices(&mut self) -> &mut impl Choices;

    fn emit(&mut self, event: Event);

    fn test(&mut self, condition: Condition) -> bool;

    fn apply(&mut self, effect: Effect);

    /// Counts a step onto a tile, and says whether a Repel ran out on it.
    fn count_step(&mut self, at: Point) -> bool;

    /// How many rematches a trainer has lost.
    fn rematches(&self, trainer: NpcId) -> u8;

    /// Plays a battle, with what it does to the party and the bag.
    fn fight(&mut self, battle: &Battle) -> Outcome;

    fn visit_day_care(&mut self);

    // The rest lets an analysis leave out detail. A real game keeps the defaults.

    /// Whether to pass over an action, with its branches.
    fn skips(&mut self, _action: ActionId) -> bool {
        false
    }

    /// Whether something that the visit does not list stops the player's step onto a free tile.
    fn is_obstructed(&mut self, _at: Point) -> bool {
        false
    }

    /// Whether a watcher who would walk up does not.
    fn overlooks(&mut self, _watcher: NpcId) -> bool {
        false
    }
}
