//! A move of the model: what the player does, which way each open question goes, and what that counts for.

use std::sync::Arc;

use super::{Doubt, Kind, NodeId};
use crate::catalog::{Dir, Item, PartOfDay, Species};
use crate::city::Point;
use crate::engine::{Input, NpcId, Outcome, Question, Spot};
use crate::prove::symbolic::TransferId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(pub u32);

pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub label: Label,
    pub action: Move,
    /// The tiles that it can be made from, each with the way to face. With none, any tile of its node will do.
    pub starts: Vec<(Point, Dir)>,
    pub decisions: Vec<Decision>,
    pub notes: Notes,
}

impl Edge {
    /// The step, from 1, on which a Repel runs out.
    pub fn repel_end(&self) -> Option<u32> {
        self.decisions
            .iter()
            .find_map(|own| if let Decision::RepelEnds(step) = *own { Some(step) } else { None })
    }
}

/// All that a search needs to know of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    pub transfer: TransferId,
    pub role: Role,
    pub doubt: Option<Doubt>,
    /// Whether it uses something up that the player could have kept.
    pub is_waste: bool,
}

/// What a move counts for. Each also counts for all that those below it do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// A way to finish.
    #[default]
    Play,
    /// A way out of being stuck: saving and continuing.
    Escape,
    /// A way to get stuck.
    Mishap,
    /// The same, by closing the game. Few answers hang on it, so it is searched late.
    Closing,
    /// The same, by losing to someone and leading them on from there. It is searched only where nothing else gets a
    /// player stuck.
    Lure,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Begin,
    Walk,
    Talk,
    /// Cuts or smashes an obstacle, and steps onto its tile.
    Clear,
    /// Pushes boulders, and then saves and continues.
    Shove(Arc<[Input]>),
    Roam(usize),
    /// Meets someone who roams, wherever they may be. It says whether they are the one to walk up.
    Hail(usize, bool),
    /// Stands for what a battle with someone here can do to the party.
    Spar,
    Rope,
    /// Saves and continues.
    Reload,
    /// Uses an item from the menu, on a Pokémon or not.
    Use(Item, Option<Species>),
    Save,
    Close,
    Reopen,
    /// Opens a save of an earlier version of the game.
    Continue(Spot),
}

/// One way that something goes which the rules leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Answer(Question, bool),
    Partner(usize),
    Period(PartOfDay),
    /// It appears on the roll with this number, from 0.
    Encounter(u32, Species, u8),
    Wander(Dir, bool),
    Purchase(Item, u32),
    Battle(Option<NpcId>, Tactics),
    Evolve(Growth),
    Board(Option<Kind>),
    /// A Pokémon of this kind is in the party, or all of them are in the box.
    Brings(Kind, bool),
    /// The party is one fainted Pokémon.
    Benched,
    /// A Repel runs out on the step with this number, from 1.
    RepelEnds(u32),
    /// The VS Seeker is used first.
    Seek,
}

impl Decision {
    pub fn is_defeat(&self) -> bool {
        matches!(self, Self::Battle(_, tactics) if tactics.outcome == Outcome::Lost)
    }
}

/// How a battle is fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tactics {
    pub outcome: Outcome,
    pub waste: Waste,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waste {
    Nothing,
    /// A ball that misses, or medicine.
    One(Item),
    /// All the balls, or all of one medicine.
    All(Item),
    /// One of the party faints.
    Faint,
}

/// An evolution on gaining a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    pub from: Species,
    /// Its position among the evolutions of the species.
    pub way: usize,
    pub level: u8,
}

/// What is worth knowing of how a move plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notes {
    pub trigger: Option<usize>,
    /// The first of the `npcs` who is met or cleared.
    pub person: Option<usize>,
    /// Whether the map is loaded again, or another is.
    pub leaves: bool,
    /// Whether all that happens is one step to the next tile.
    pub is_step: bool,
    /// Someone whom it leaves on a tile, which the model forgets.
    pub stray: Option<(usize, Point)>,
    /// Whether it ends with saving and continuing.
    pub reloads: bool,
}
