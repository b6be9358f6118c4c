//! The Pokédex, from the tables that `tools/dex` generates. They stay text until something is asked of
//! them, so that they cost nothing at start-up.

use serde::{Deserialize, Serialize};

use super::Evolution;
use super::table::Table;

/// A line a species, in Pokédex order: key, name, female eighths, types, abilities, evolutions.
static SPECIES: Table<{ Species::COUNT as usize }> = Table::new(include_str!("data/species.tsv"));
/// A line a species: `MOVE:LEVEL` for each move learnt by level.
static LEARNSETS: Table<{ Species::COUNT as usize }> = Table::new(include_str!("data/learnsets.txt"));

/// A line a species: the fields of [`Base`].
static STATS: Table<{ Species::COUNT as usize }> = Table::new(include_str!("data/stats.tsv"));

/// The figures of a species that only battles need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Base {
    /// HP, Attack, Defense, Sp. Atk, Sp. Def and Speed.
    pub stats: [u8; 6],
    pub experience: u16,
    pub capture: u8,
    pub friendship: u8,
}

/// A species, by its national Pokédex number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Species(u16);

impl Species {
    pub const COUNT: u16 = 1025;

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    pub fn numbered(number: i32) -> Option<Self> {
        u16::try_from(number).ok().filter(|number| (1..=Self::COUNT).contains(number)).map(Self)
    }

    pub fn with_key(key: &str) -> Option<Self> {
        SPECIES.position(key).map(|index| Self(index as u16 + 1))
    }

    pub fn number(self) -> i32 {
        self.0.into()
    }

    fn column(self, index: usize) -> &'static str {
        SPECIES.cell(usize::from(self.0 - 1), index)
    }

    pub fn key(self) -> &'static str {
        self.column(0)
    }

    pub fn name(self) -> &'static str {
        self.column(1)
    }

    /// How many in eight are female, unless it has no gender.
    pub fn female_eighths(self) -> Option<u8> {
        self.column(2).parse().ok()
    }

    pub fn types(self) -> impl Iterator<Item = &'static str> {
        self.column(3).split(' ')
    }

    pub fn is_water(self) -> bool {
        self.types().any(|kind| kind == "water")
    }

    /// Its regular abilities. DreamMist has no hidden ones.
    pub fn abilities(self) -> impl Iterator<Item = &'static str> {
        self.column(4).split(' ')
    }

    pub fn base(self) -> Base {
        let cell = |column| STATS.cell(usize::from(self.0 - 1), column).parse::<u16>().unwrap_or_default();
        let stats = std::array::from_fn(|stat| cell(stat) as u8);
        Base { stats, experience: cell(6), capture: cell(7) as u8, friendship: cell(8) as u8 }
    }

    pub fn evolutions(self) -> impl Iterator<Item = Evolution> {
        self.column(5).split(' ').filter_map(Evolution::parse)
    }

    /// The moves that it learns, each with its level, in DreamMist's order. Level 0 is on evolving.
    pub fn learnset(self) -> impl Iterator<Item = (&'static str, u8)> {
        LEARNSETS.line(usize::from(self.0 - 1)).split(' ').filter_map(|learnt| {
            let (key, level) = learnt.split_once(':')?;
            Some((key, level.parse().ok()?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Species;
    use crate::catalog::{Catalog, Move};

    fn species(key: &str) -> Species {
        Species::with_key(key).unwrap()
    }

    #[test]
    fn the_tables_hold_every_species() {
        assert_eq!([Species::with_key(""), Species::with_key("mew\tMew")], [None, None]);
        for (key, number) in [("bulbasaur", 1), ("mr-mime", 122), ("mew", 151), ("pecharunt", 1025)] {
            assert_eq!(species(key).number(), number);
        }
    }

    #[test]
    fn a_species_has_its_facts() {
        let marill = species("marill");
        assert_eq!(marill.types().collect::<Vec<_>>(), ["water", "fairy"]);
        assert_eq!(marill.abilities().collect::<Vec<_>>(), ["thick-fat", "huge-power"]);
        assert!(marill.is_water() && !species("azurill").is_water());
        let figures = |key| (species(key).base().experience, species(key).base().capture);
        assert_eq!(["venusaur", "meltan", "pecharunt"].map(figures), [(236, 45), (150, 3), (300, 3)]);
        let eighths =
            ["eevee", "tauros", "chansey", "ditto", "indeedee"].map(|key| species(key).female_eighths());
        assert_eq!(eighths, [Some(1), Some(0), Some(8), None, Some(4)]);
    }

    #[test]
    fn a_learnset_is_that_of_one_game_without_the_missing_moves() {
        let learnset = |key| species(key).learnset().collect::<Vec<_>>();
        assert_eq!(learnset("abra"), []);
        // Emerald's, and not FireRed's.
        assert_eq!(learnset("gastly"), [("hypnosis", 1), ("lick", 1), ("dream-eater", 33)]);
        // Moves of one level go by their number in the games.
        assert_eq!(
            learnset("raichu").iter().map(|own| own.0).collect::<Vec<_>>()[..2],
            ["tail-whip", "thunder-shock"]
        );
        assert_eq!(learnset("spewpa"), [("protect", 0), ("harden", 1)]);
    }

    #[test]
    fn the_tables_name_only_what_the_catalog_has() {
        for species in Species::all() {
            assert!(species.learnset().all(|(key, _)| Move::with_key(key).is_some()), "{species:?}");
            assert!(species.abilities().all(|key| Catalog::Ability.has(key)), "{species:?}");
            assert_eq!(
                species.evolutions().count(),
                species.column(5).split_whitespace().count(),
                "{species:?}"
            );
        }
    }
}
