use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Item, Move, Species};

const SCENES: &str = "tall_grass long_grass sand rock cave water pond_water underwater sky building stadium";

/// A list of words that DreamMist knows and an author does not declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Catalog {
    Species,
    Move,
    Ability,
    Nature,
    Item,
    Look,
    Scene,
}

impl Catalog {
    pub const ALL: [Self; 7] =
        [Self::Species, Self::Move, Self::Ability, Self::Nature, Self::Item, Self::Look, Self::Scene];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Species => "species",
            Self::Move => "move",
            Self::Ability => "ability",
            Self::Nature => "nature",
            Self::Item => "item",
            Self::Look => "look",
            Self::Scene => "scene",
        }
    }

    /// Its words as a city file spells them. The moves that DreamMist lacks can be written, but are not listed.
    pub fn keys(self) -> &'static [&'static str] {
        static KEYS: [OnceLock<Vec<&str>>; Catalog::ALL.len()] =
            [const { OnceLock::new() }; Catalog::ALL.len()];
        KEYS[self as usize].get_or_init(|| match self {
            Self::Species => Species::all().map(Species::key).collect(),
            Self::Move => Move::all().map(|battle_move| battle_move.key).collect(),
            Self::Ability => include_str!("data/abilities.txt").lines().collect(),
            Self::Nature => super::natures().map(|[key, ..]| key).collect(),
            Self::Item => Item::all().map(Item::key).collect(),
            Self::Look => include_str!("data/looks.txt").lines().collect(),
            Self::Scene => SCENES.split(' ').collect(),
        })
    }

    /// Whether a city file may use exactly this key.
    pub fn has(self, key: &str) -> bool {
        self.own(key).is_some()
    }

    /// The two long lists are asked without listing all their keys, which would take longer than a small
    /// game does.
    fn own(self, key: &str) -> Option<&'static str> {
        match self {
            Self::Species => Species::with_key(key).map(Species::key),
            Self::Move => {
                Move::with_key(key).map(|found| found.key).or_else(|| Move::missing().find(|&own| own == key))
            }
            _ => self.keys().iter().copied().find(|&own| own == key),
        }
    }

    /// The key that an author's word stands for.
    pub fn find(self, word: &str) -> Option<&'static str> {
        let folded = fold(word);
        let spelling = match self {
            Self::Look | Self::Scene => folded,
            // The one move whose key is not its present name.
            Self::Move if folded == "vise_grip" => "vice-grip".into(),
            _ => folded.replace('_', "-"),
        };
        self.own(&spelling)
    }
}

/// A catalog word as Mist prefers it: lower case, with no accents and `_` for `-`.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase().replace('-', "_");
    }
    let plain = word.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase);
    plain.map(|letter| if letter == '-' { '_' } else { letter }).collect()
}

#[cfg(test)]
mod tests {
    use super::{Catalog, fold};

    #[test]
    fn words_ignore_case_accents_and_the_kind_of_dash() {
        assert_eq!(Catalog::Species.find("Flabébé"), Some("flabebe"));
        assert_eq!(Catalog::Item.find("Poké_Ball"), Some("poke-ball"));
        assert_eq!(Catalog::Look.find("EM-COOK"), Some("em_cook"));
        assert_eq!(Catalog::Move.find("vise_grip"), Some("vice-grip"));
        assert_eq!(Catalog::Item.find("pokeball"), None);
    }

    #[test]
    fn every_key_can_be_written() {
        for catalog in Catalog::ALL {
            for &key in catalog.keys() {
                assert_eq!(catalog.find(&fold(key)), Some(key));
            }
        }
        assert_eq!(Catalog::Nature.keys().len(), 25);
    }
}
