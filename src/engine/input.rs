use crate::catalog::{Dir, Item};

/// One thing that the player does, or that passing time does. What cannot be done changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Walk(Dir),
    /// Turns on the spot.
    Face(Dir),
    /// Addresses whatever the player faces.
    Talk,
    /// Uses a Repel, an Escape Rope or the VS Seeker.
    Use(Item),
    /// Uses medicine, a Rare Candy, a stone or the Linking Cord on a member of the party.
    UseOn(Item, usize),
    /// Gives a member of the party an item to hold, or takes its item back.
    Hold(usize, Option<Item>),
    /// Puts a member of the party into the box.
    Deposit(usize),
    /// Takes a Pokémon out of the box.
    Withdraw(usize),
    /// Moves a member of the party to its front.
    Lead(usize),
    Save,
    /// Closes the game and opens it again, at the last Save or else at the start.
    Reopen,
    /// One of the map's `npcs` who wanders or patrols takes a turn.
    Roam(usize),
    /// Enough days pass for every berry to ripen and every raid to return.
    Wait,
}
