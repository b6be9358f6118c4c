//! What a battle is about and how it ends. How it goes is left to [`Choices`](super::Choices).

use super::{MapId, NpcId};
use crate::catalog::{Method, PartOfDay, Rod, Species};
use crate::city::Encounter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battle {
    pub foe: Foe,
    pub map: MapId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foe {
    /// A rematch adds `boost` to each level.
    Trainer {
        npc: NpcId,
        boost: u8,
    },
    /// One from a zone has no `npc`.
    Wild {
        species: Species,
        level: u8,
        npc: Option<NpcId>,
    },
    Raid {
        species: Species,
        level: u8,
        npc: NpcId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won,
    Caught,
    Fled,
    Lost,
}

impl Foe {
    pub fn npc(self) -> Option<NpcId> {
        match self {
            Self::Trainer { npc, .. } | Self::Raid { npc, .. } => Some(npc),
            Self::Wild { npc, .. } => npc,
        }
    }

    /// What catching it gives.
    pub fn pokemon(self) -> Option<(Species, u8)> {
        match self {
            Self::Trainer { .. } => None,
            Self::Wild { species, level, .. } | Self::Raid { species, level, .. } => Some((species, level)),
        }
    }
}

impl Outcome {
    pub fn is_victory(self) -> bool {
        matches!(self, Self::Won | Self::Caught)
    }
}

/// The Pokémon of a zone that can appear in one way at one time.
#[derive(Clone, Copy)]
pub struct Pool<'c> {
    pub creatures: &'c [Encounter],
    /// `None` is on foot.
    pub method: Option<Method>,
    /// The best rod in the bag, where `None` is the Old Rod.
    pub rod: Option<Rod>,
    pub period: PartOfDay,
}

/// An entry of a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wild {
    pub species: Species,
    pub lowest: u8,
    pub highest: u8,
}

/// DreamMist keeps every level within 1 to 100.
pub(super) fn level(written: i32) -> u8 {
    written.clamp(1, 100) as u8
}

impl Pool<'_> {
    /// All that lives in a zone, however and whenever it appears.
    pub fn everything(creatures: &[Encounter]) -> impl Iterator<Item = Wild> {
        creatures.iter().filter_map(Wild::of)
    }

    /// Each is equally likely.
    pub fn entries(self) -> impl Iterator<Item = Wild> {
        let appears = move |wild: &&Encounter| {
            wild.method == self.method
                && wild.time.is_none_or(|time| time == self.period)
                && (self.method != Some(Method::Fish) || wild.rod <= self.rod)
        };
        self.creatures.iter().filter(appears).filter_map(Wild::of)
    }
}

impl Wild {
    fn of(wild: &Encounter) -> Option<Self> {
        Some(Self {
            species: Species::numbered(wild.species)?,
            lowest: level(wild.min.min(wild.max)),
            highest: level(wild.min.max(wild.max)),
        })
    }
}
