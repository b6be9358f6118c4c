//! All that there is to know of a game between two inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::city::Tile;
use super::facts::Item;

/// The two large parts are shared until they change, since most steps change neither.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub profile: Rc<Profile>,
    /// One for each of the present map's `npcs`.
    pub people: Rc<Vec<Person>>,
    pub map: usize,
    pub at: Tile,
    pub facing: Tile,
    pub is_surfing: bool,
    pub has_strength: bool,
    /// On a loop of push tiles, for good.
    pub is_spinning: bool,
    pub follower: Option<Follower>,
    pub steps: u64,
    /// The active Repel, and the steps that it has left.
    pub repel: Option<(Item, u16)>,
    pub seeker_used_at: Option<u64>,
    /// The map, tile and facing of the last Save.
    pub saved: Option<(usize, Tile, Tile)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Profile {
    pub done: BTreeSet<Rc<str>>,
    /// Each is about a person or a trigger, by map and position.
    pub marks: BTreeSet<(Mark, usize, usize)>,
    /// It has no entry for an item that has run out.
    pub bag: BTreeMap<Item, i64>,
    pub money: i64,
    pub badges: usize,
    pub party: Vec<Pokemon>,
    pub boxed: Vec<Pokemon>,
    /// The Pokémon at the Day Care, and the count of steps when it was left.
    pub boarder: Option<(Pokemon, u64)>,
    pub rematches: BTreeMap<(usize, usize), u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Beaten,
    Taken,
    WalkedUp,
    ScriptPlayed,
    TriggerPlayed,
    /// Berries that are picked or a raid that is won, until they are back.
    Resting,
    WantsRematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pokemon {
    pub species: u16,
    pub level: u8,
    /// The level at which the player got it.
    pub first_level: u8,
    pub health: Health,
    pub held: Option<Item>,
    /// With `None`, no evolution depends on it.
    pub is_female: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Health {
    Full,
    Hurt,
    Fainted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Person {
    pub at: Tile,
    pub facing: Tile,
    /// The picture follows the story only at certain moments, and it is the picture that blocks.
    pub is_drawn: bool,
    pub is_cleared: bool,
    /// The stop of their patrol that comes next, where their home is 0.
    pub next_stop: usize,
    pub is_heading_back: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub at: Tile,
    pub is_drawn: bool,
}

impl Profile {
    pub fn has_done(&self, steps: &[&str]) -> bool {
        steps.iter().all(|&step| self.done.contains(step))
    }

    pub fn count(&self, item: &str) -> i64 {
        self.bag.get(item).copied().unwrap_or(0)
    }

    /// A negative count takes away.
    pub fn add(&mut self, item: Item, count: i64) {
        match self.count(item) + count {
            0 => self.bag.remove(item),
            total => self.bag.insert(item, total),
        };
    }

    /// The first Pokémon that can fight.
    pub fn lead(&self) -> Option<Pokemon> {
        self.party.iter().find(|pokemon| pokemon.health != Health::Fainted).copied()
    }
}
