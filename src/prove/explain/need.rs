//! What a player can be in need of, and whether they can have it.

use super::Horizon;
use crate::catalog::{Evolution, EvolveBy, Species};
use crate::engine::{Asset, Condition, Flag, StepId};
use crate::prove::model::{Kind, Model, Quantity};
use crate::prove::narrate::amount_of;
use crate::prove::symbolic::Set;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Step(StepId),
    Amount(Asset, u32),
    Species(Species),
    Surfer,
    /// Any Pokémon.
    Partner,
}

impl Need {
    pub fn of(condition: Condition) -> Option<Self> {
        match condition {
            Condition::Flag(Flag::Done(step)) => Some(Self::Step(step)),
            Condition::AtLeast(asset, amount) => Some(Self::Amount(asset, amount)),
            Condition::InParty(species) => Some(Self::Species(species)),
            Condition::CanSurf => Some(Self::Surfer),
            Condition::HasPokemon | Condition::CanFight => Some(Self::Partner),
            Condition::Flag(_) | Condition::HasFollower | Condition::Repels(_) => None,
        }
    }

    /// At least the saves that meet it.
    pub fn saves(self, model: &mut Model) -> Set {
        match self {
            Self::Step(step) => model.with_step(step, true),
            Self::Amount(asset, amount) => {
                model.variables.asset(asset).map_or(Set::ALL, |var| model.sets.range(var, amount, u32::MAX))
            }
            Self::Species(_) | Self::Surfer | Self::Partner => Set::ALL,
        }
    }

    pub fn is_met_by(self, species: Species) -> bool {
        match self {
            Self::Species(wanted) => species == wanted,
            Self::Surfer => species.is_water(),
            Self::Partner => true,
            Self::Step(_) | Self::Amount(..) => false,
        }
    }

    /// Whether a species meets it, or evolves into one that does.
    pub fn is_served_by(self, species: Species) -> bool {
        self.is_met_by(species) || species.evolutions().any(|way| self.is_served_by(way.into))
    }
}

impl Horizon<'_, '_> {
    pub fn name(&self, need: Need) -> String {
        match need {
            Need::Step(step) => self.context.step_name(step),
            Need::Amount(asset, amount) => amount_of(asset, amount),
            Need::Species(species) => species.name().into(),
            Need::Surfer => "a Water type".into(),
            Need::Partner => "a Pokémon".into(),
        }
    }

    fn most(&self, quantity: Quantity) -> Option<u32> {
        self.model.variables.get(quantity).map(|var| self.bounds.highest(var))
    }

    /// What is not counted is never short, if the game has it at all.
    pub fn most_of(&self, asset: Asset) -> u32 {
        let is_missing =
            matches!(asset, Asset::Item(item) if !self.model.relevance.obtainable.contains(&item));
        self.most(Quantity::Asset(asset)).unwrap_or(if is_missing { 0 } else { u32::MAX })
    }

    pub fn has(&self, need: Need) -> bool {
        let relevance = &self.model.relevance;
        match need {
            Need::Step(step) => self.most(Quantity::Flag(Flag::Done(step))) != Some(0),
            Need::Amount(asset, amount) => self.most_of(asset) >= amount,
            Need::Species(species) => {
                relevance.species.contains_key(&species)
                    && self.most(Quantity::Owned(Kind::Species(species))) != Some(0)
            }
            Need::Surfer => {
                relevance.swimmers.iter().any(|&kind| self.most(Quantity::Owned(kind)) != Some(0))
            }
            Need::Partner => self.most(Quantity::Team) != Some(0),
        }
    }

    /// An evolution that the player could try for, since they can have what it starts from, and never gets.
    pub fn failed_evolution(&self, need: Need) -> Option<(Species, Evolution)> {
        let owned = self
            .model
            .relevance
            .species
            .keys()
            .copied()
            .filter(|&species| self.has(Need::Species(species)) && !need.is_met_by(species));
        let mut ways = owned.flat_map(|species| species.evolutions().map(move |way| (species, way)));
        ways.find(|(_, way)| {
            way.by != EvolveBy::Shed && need.is_served_by(way.into) && !self.has(Need::Species(way.into))
        })
    }
}
