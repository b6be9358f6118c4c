//! The Pokédex, from the tables that `tools/dex` generates. They stay text until something is asked of
//! them, so that they cost nothing at start-up.

use super::table::Table;

/// A line a species, in Pokédex order: key, name, types, abilities, evolutions.
static SPECIES: Table<{ Species::COUNT as usize }> = Table::new(include_str!("data/species.tsv"));
/// A line a species: `MOVE:LEVEL` for each move learnt by level.
static LEARNSETS: Table<{ Species::COUNT as usize }> = Table::new(include_str!("data/learnsets.txt"));
/// A line a move: key, type, category, power, accuracy.
static MOVES: Table<MOVE_COUNT> = Table::new(include_str!("data/moves.tsv"));
const MOVE_COUNT: usize = 848;

/// A species, by its national Pokédex number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    pub fn types(self) -> impl Iterator<Item = &'static str> {
        self.column(2).split(' ')
    }

    /// Its regular abilities. DreamMist has no hidden ones.
    pub fn abilities(self) -> impl Iterator<Item = &'static str> {
        self.column(3).split(' ')
    }

    /// What it evolves into, each with the items that this takes.
    pub fn evolutions(self) -> impl Iterator<Item = (Self, Vec<&'static str>)> {
        self.column(4).split(' ').filter_map(|evolution| {
            let mut parts = evolution.split('+');
            Some((Self::numbered(parts.next()?.parse().ok()?)?, parts.collect()))
        })
    }

    /// The moves that it learns by level in any generation from the third on, earliest first.
    pub fn learnset(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        LEARNSETS.line(usize::from(self.0 - 1)).split(' ').filter_map(|learnt| learnt.split_once(':'))
    }

    pub fn moves(self) -> impl Iterator<Item = &'static str> {
        self.learnset().map(|(key, _level)| key)
    }
}

/// A move as the newest games have it.
pub struct Move {
    pub key: &'static str,
    pub kind: &'static str,
    /// `physical`, `special` or `status`.
    pub category: &'static str,
    pub power: Option<u32>,
    pub accuracy: Option<u32>,
}

impl Move {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MOVE_COUNT).map(Self::at)
    }

    pub fn with_key(key: &str) -> Option<Self> {
        MOVES.position(key).map(Self::at)
    }

    fn at(index: usize) -> Self {
        let [key, kind, category, power, accuracy] = [0, 1, 2, 3, 4].map(|column| MOVES.cell(index, column));
        let number = |cell: &str| cell.parse().ok().filter(|&number| number > 0);
        Self { key, kind, category, power: number(power), accuracy: number(accuracy) }
    }
}

#[cfg(test)]
mod tests {
    use super::Species;
    use crate::catalog::Catalog;

    #[test]
    fn the_tables_hold_every_species() {
        assert_eq!([Species::with_key(""), Species::with_key("mew\tMew")], [None, None]);
        for (key, number) in [("bulbasaur", 1), ("mr-mime", 122), ("mew", 151), ("pecharunt", 1025)] {
            assert_eq!(Species::with_key(key).map(Species::number), Some(number));
        }
    }

    #[test]
    fn a_species_has_its_facts() {
        let marill = Species::with_key("marill").unwrap();
        assert_eq!(marill.types().collect::<Vec<_>>(), ["water", "fairy"]);
        assert_eq!(marill.abilities().collect::<Vec<_>>(), ["thick-fat", "huge-power"]);
        assert!(Species::with_key("krabby").unwrap().moves().any(|key| key == "vice-grip"));
        let onix: Vec<_> = Species::with_key("onix").unwrap().evolutions().collect();
        assert_eq!(onix, [(Species(208), vec!["linking-cord", "metal-coat"])]);
    }

    #[test]
    fn the_tables_name_only_what_the_catalog_has() {
        for species in Species::all() {
            assert!(species.moves().all(|key| Catalog::Move.has(key)), "{species:?}");
            assert!(species.abilities().all(|key| Catalog::Ability.has(key)), "{species:?}");
            let mut items = species.evolutions().flat_map(|(_, items)| items);
            assert!(items.all(|key| Catalog::Item.has(key)), "{species:?}");
        }
    }
}
