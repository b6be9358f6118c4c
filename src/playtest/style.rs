//! The three kinds of player.

use serde::Serialize;

use crate::duel::USUAL_SLIPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Rusher,
    Typical,
    Completionist,
}

/// How a bot plays.
pub struct Habits {
    pub name: &'static str,
    /// How far from its way it goes for a trainer or an item.
    pub detour: u32,
    pub does_quests: bool,
    pub fights_wild: bool,
    /// It catches until it has so many.
    pub party: usize,
    /// It looks for a healer when the party has less than this share of its strength.
    pub heals_below: f64,
    /// How many potions and balls it likes to have.
    pub stock: u32,
    /// The chance that it picks any attack, and not the best.
    pub slips: f64,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Rusher, Self::Typical, Self::Completionist];

    #[rustfmt::skip]
    pub fn habits(self) -> &'static Habits {
        match self {
            Self::Rusher => &Habits {
                name: "rusher", detour: 0, does_quests: false, fights_wild: false, party: 1, heals_below: 0.4, stock: 2,
                slips: USUAL_SLIPS,
            },
            Self::Typical => &Habits {
                name: "typical", detour: 6, does_quests: false, fights_wild: true, party: 4, heals_below: 0.6, stock: 5,
                slips: USUAL_SLIPS,
            },
            Self::Completionist => &Habits {
                name: "completionist", detour: u32::MAX, does_quests: true, fights_wild: true, party: 6,
                heals_below: 0.75, stock: 8, slips: 0.0,
            },
        }
    }
}
