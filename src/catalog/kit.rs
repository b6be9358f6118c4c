//! What a new player has, and what the game hands out by itself.

pub const BALL: &str = "poke-ball";
pub const POTION: &str = "potion";

pub const STARTING_ITEMS: [(&str, i32); 2] = [(BALL, 10), (POTION, 5)];
pub const STARTING_MONEY: i32 = 3000;
/// Treecko, Torchic and Mudkip, of whom the player picks one in a game with no `starter`.
pub const FREE_PARTNERS: [i32; 3] = [252, 255, 258];

/// For each level of a trainer's strongest Pokémon.
pub const PRIZE_MONEY: i32 = 40;
pub const GYM_BALLS: i32 = 5;
/// In a game with no shop, healers top up the starting items to this many.
pub const REFILL: i32 = 5;

/// Weakest first.
pub const RODS: [&str; 3] = ["old-rod", "good-rod", "super-rod"];

/// What a shop with no list of its own sells.
pub const USUAL_STOCK: [&str; 11] = [
    BALL,
    "great-ball",
    POTION,
    "super-potion",
    "antidote",
    "paralyze-heal",
    "awakening",
    "burn-heal",
    "full-heal",
    "repel",
    "escape-rope",
];
