//! A Pokémon that the player owns, as far as the overworld cares.

use serde::{Deserialize, Serialize};

use crate::catalog::{Evolution, EvolveBy, Item, Move, PartOfDay, Species};

const EVERSTONE: Item = Item::known("everstone");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Pokemon {
    pub species: Species,
    pub level: u8,
    pub health: Health,
    pub held: Option<Item>,
    /// `None` for a species with no gender.
    pub is_female: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub enum Health {
    Full,
    /// Medicine has an effect on it.
    Hurt,
    Fainted,
}

/// Whether any Pokémon of a species can evolve in this way on gaining a level, given what the way holds and needs.
pub fn can_evolve_by_level(species: Species, way: &Evolution, level: u8, period: PartOfDay) -> bool {
    let learns = |test: &dyn Fn(&str) -> bool| species.learnset().any(|(key, at)| at <= level && test(key));
    way.by == EvolveBy::Level
        && way.level.is_none_or(|least| level >= least)
        && way.night.is_none_or(|night| night == (period == PartOfDay::Night))
        && way.known_move.is_none_or(|known| learns(&|key| key == known))
        && way
            .move_type
            .is_none_or(|kind| learns(&|key| Move::with_key(key).is_some_and(|own| own.kind == kind)))
}

impl Pokemon {
    fn suits(&self, way: &Evolution) -> bool {
        way.held.is_none_or(|item| self.held == Some(item))
            && way.female.is_none_or(|female| self.is_female == Some(female))
    }

    /// The ways that are open to it on gaining a level. `others` is the rest of the party.
    pub(super) fn ways_by_level(&self, period: PartOfDay, others: &[Species]) -> Vec<Evolution> {
        let is_open = |way: &Evolution| {
            self.held != Some(EVERSTONE)
                && self.suits(way)
                && can_evolve_by_level(self.species, way, self.level, period)
                && way.partner.is_none_or(|partner| others.contains(&partner))
        };
        self.species.evolutions().filter(is_open).collect()
    }

    /// The way that a stone or the Linking Cord opens.
    pub(super) fn way_by_item(&self, item: Item) -> Option<Evolution> {
        self.species.evolutions().find(|way| {
            let is_for_item = match way.by {
                EvolveBy::Item(own) => own == item,
                EvolveBy::Trade => way.items().next() == Some(item) && self.held != Some(EVERSTONE),
                EvolveBy::Level | EvolveBy::Shed => false,
            };
            is_for_item && self.suits(way)
        })
    }

    /// The item that it held for this is used up.
    pub(super) fn evolve(&mut self, way: &Evolution) {
        self.species = way.into;
        self.held = self.held.filter(|_| way.held.is_none());
        // Evolving leaves it at least 1 HP.
        self.health = self.health.min(Health::Hurt);
    }
}
