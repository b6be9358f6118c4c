//! What a new player has, and what the game hands out by itself.

use super::{FieldMove, Item};

pub const BALL: Item = Item::known("poke-ball");
pub const POTION: Item = Item::known("potion");
pub const VS_SEEKER: Item = Item::known("vs-seeker");

pub const STARTING_ITEMS: [(Item, u32); 2] = [(BALL, 10), (POTION, 5)];
pub const STARTING_MONEY: u32 = 3000;
/// Treecko, Torchic and Mudkip, of whom the player picks one in a game with no `starter`.
pub const FREE_PARTNERS: [i32; 3] = [252, 255, 258];
pub const PARTNER_LEVEL: u8 = 5;

/// For each level of a trainer's strongest Pokémon.
pub const PRIZE_MONEY: u32 = 40;
pub const GYM_BALLS: u32 = 5;
/// In a game with no shop, healers top up the starting items to this many.
pub const REFILL: u32 = 5;
/// The Day Care asks this, and as much again for each level gained.
pub const DAY_CARE_FEE: u32 = 100;
/// The steps that the VS Seeker takes to charge.
pub const SEEKER_CHARGE: u64 = 100;

/// Weakest first.
pub const RODS: [Item; 3] = [Item::known("old-rod"), Item::known("good-rod"), Item::known("super-rod")];
/// Weakest first.
pub const BALLS: [Item; 4] =
    [BALL, Item::known("great-ball"), Item::known("ultra-ball"), Item::known("master-ball")];

/// What a shop with no list of its own sells.
pub const USUAL_STOCK: [Item; 11] = [
    BALL,
    Item::known("great-ball"),
    POTION,
    Item::known("super-potion"),
    Item::known("antidote"),
    Item::known("paralyze-heal"),
    Item::known("awakening"),
    Item::known("burn-heal"),
    Item::known("full-heal"),
    Item::known("repel"),
    Item::known("escape-rope"),
];

impl FieldMove {
    pub fn hm(self) -> Item {
        match self {
            Self::Cut => const { Item::known("hm-cut") },
            Self::Smash => const { Item::known("hm-rock-smash") },
            Self::Strength => const { Item::known("hm-strength") },
        }
    }
}
