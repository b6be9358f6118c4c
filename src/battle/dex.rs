//! The catalog's tables as numbers. They are parsed when the first battle asks, so a compile pays nothing.

use std::fmt;
use std::ops::Deref;
use std::sync::{LazyLock, OnceLock};

use arrayvec::ArrayVec;

use super::{Ability, Stat, Status};
use crate::catalog::{self, Base, Species, type_chart};

/// In the order of the catalog's chart.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bug, Dark, Dragon, Electric, Fairy, Fighting, Fire, Flying, Ghost, Grass, Ground, Ice, Normal, Poison, Psychic,
    Rock, Steel, Water,
}

impl Type {
    #[rustfmt::skip]
    const ALL: [Self; 18] = [
        Self::Bug, Self::Dark, Self::Dragon, Self::Electric, Self::Fairy, Self::Fighting, Self::Fire, Self::Flying,
        Self::Ghost, Self::Grass, Self::Ground, Self::Ice, Self::Normal, Self::Poison, Self::Psychic, Self::Rock,
        Self::Steel, Self::Water,
    ];

    pub fn with_key(key: &str) -> Option<Self> {
        type_chart().position(|(own, _)| own == key).map(|index| Self::ALL[index])
    }

    /// What a move of this type does to someone of some types.
    pub fn against(self, types: &[Self]) -> f64 {
        static CHART: LazyLock<Vec<[f64; 18]>> = LazyLock::new(|| type_chart().map(|(_, row)| row).collect());
        let row = &CHART[self as usize];
        types.iter().map(|&defender| row[defender as usize]).product()
    }
}

/// Whom a move hits in a double battle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    One,
    Foes,
    All,
}

pub struct MoveData {
    pub key: &'static str,
    pub kind: Type,
    pub is_physical: bool,
    /// 0 for a status move.
    pub power: u16,
    pub accuracy: u8,
    pub pp: u8,
    pub priority: i8,
    pub ailment: Option<Status>,
    pub stages: ArrayVec<(Stat, i8), 5>,
    /// Whether the stages are the user's.
    pub is_on_user: bool,
    /// Of the ailment and the stages. This and the next three are in percent.
    pub chance: u8,
    /// Recoil is below 0.
    pub drain: i8,
    pub heal: u8,
    pub flinch: u8,
    /// The fewest and the most.
    pub hits: (u8, u8),
    pub crit: u8,
    pub protects: bool,
    pub spread: Spread,
}

/// A move that battles can play.
#[derive(Clone, Copy)]
pub struct Move(&'static MoveData);

impl Move {
    pub fn with_key(key: &str) -> Option<Self> {
        static MOVES: LazyLock<Vec<MoveData>> =
            LazyLock::new(|| catalog::Move::all().filter_map(MoveData::parse).collect());
        MOVES.binary_search_by_key(&key, |own| own.key).ok().map(|index| Self(&MOVES[index]))
    }

    /// What is used with no PP left. It has no recoil.
    pub fn struggle() -> Self {
        static STRUGGLE: LazyLock<MoveData> =
            LazyLock::new(|| MoveData { key: "struggle", power: 50, ..MoveData::PLAIN });
        Self(&STRUGGLE)
    }

    pub fn is_attack(self) -> bool {
        self.power > 0
    }

    /// Whether it is aimed at nobody else.
    pub fn is_for_user(self) -> bool {
        self.protects || self.heal > 0 || !self.is_attack() && self.is_on_user
    }
}

impl MoveData {
    const PLAIN: Self = Self {
        key: "",
        kind: Type::Normal,
        is_physical: true,
        power: 0,
        accuracy: 100,
        pp: 1,
        priority: 0,
        ailment: None,
        stages: ArrayVec::new_const(),
        is_on_user: false,
        chance: 100,
        drain: 0,
        heal: 0,
        flinch: 0,
        hits: (1, 1),
        crit: 0,
        protects: false,
        spread: Spread::One,
    };

    fn parse(entry: catalog::Move) -> Option<Self> {
        let mut data = Self {
            key: entry.key,
            kind: Type::with_key(entry.kind)?,
            is_physical: entry.category == "physical",
            power: entry.power.unwrap_or(0).try_into().ok()?,
            accuracy: entry.accuracy.try_into().ok()?,
            pp: entry.pp,
            priority: entry.priority,
            ..Self::PLAIN
        };
        for effect in entry.effects.split_whitespace() {
            match effect.split_once('=').unwrap_or((effect, "")) {
                ("self", _) => data.is_on_user = true,
                ("protect", _) => data.protects = true,
                ("chance", value) => data.chance = value.parse().ok()?,
                ("drain", value) => data.drain = value.parse().ok()?,
                ("heal", value) => data.heal = value.parse().ok()?,
                ("flinch", value) => data.flinch = value.parse().ok()?,
                ("crit", value) => data.crit = value.parse().ok()?,
                ("spread", whom) => data.spread = if whom == "all" { Spread::All } else { Spread::Foes },
                ("hits", value) => {
                    let (fewest, most) = value.split_once('-').unwrap_or((value, value));
                    data.hits = (fewest.parse().ok()?, most.parse().ok()?);
                }
                (status, "") => data.ailment = Some(Status::with_key(status)?),
                (stat, change) => data.stages.try_push((Stat::with_key(stat)?, change.parse().ok()?)).ok()?,
            }
        }
        Some(data)
    }
}

impl Deref for Move {
    type Target = MoveData;

    fn deref(&self) -> &MoveData {
        self.0
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.key)
    }
}

#[derive(Debug)]
pub struct SpeciesData {
    pub base: Base,
    pub types: ArrayVec<Type, 2>,
    pub abilities: Vec<Ability>,
    pub learnset: Vec<(Move, u8)>,
}

impl SpeciesData {
    pub fn of(species: Species) -> &'static Self {
        static ALL: LazyLock<Vec<OnceLock<SpeciesData>>> =
            LazyLock::new(|| Species::all().map(|_| OnceLock::new()).collect());
        ALL[species.number() as usize - 1].get_or_init(|| Self {
            base: species.base(),
            types: species.types().filter_map(Type::with_key).take(2).collect(),
            abilities: species.abilities().map(Ability::with_key).collect(),
            learnset: species
                .learnset()
                .filter_map(|(key, level)| Some((Move::with_key(key)?, level)))
                .collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Move, Type, catalog, type_chart};

    #[test]
    fn every_move_and_type_of_the_catalog_is_understood() {
        for entry in catalog::Move::all() {
            assert!(Move::with_key(entry.key).is_some(), "{}", entry.key);
        }
        let names = Type::ALL.map(|own| format!("{own:?}").to_lowercase());
        assert_eq!(Vec::from_iter(type_chart().map(|(key, _)| key)), names);
    }
}
