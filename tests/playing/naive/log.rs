//! What the player sees happen. People and triggers are named by their position on the present map.

use super::city::Tile;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// On a map and a tile, and by what.
    Arrived(usize, Tile, &'static str),
    /// Onto a tile, and how.
    Moved(Who, Tile, &'static str),
    Blocked(Who, Tile, Obstacle),
    FellShort(usize),
    Spun,
    /// From a tile, in a direction.
    Pushed(usize, Tile, Tile),
    Cleared(usize),
    Strengthened,
    Triggered(usize),
    Spotted(usize),
    Met(usize),
    Acted,
    Branched(bool),
    Absent(usize),
    /// The kind of text.
    Said(&'static str),
    Answered(Question, bool),
    Picked(u16),
    Battled(Foe, Outcome),
    /// An item's id, `money` or `badge`.
    Got(&'static str, i64),
    Spent(&'static str, i64),
    Received(u16),
    Boarded(u16),
    Evolved(u16, u16),
    Healed,
    Completed(String),
    RepelRanOut,
    Woken(usize),
    Saved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Player,
    Npc(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Border,
    Solid,
    Ledge,
    Water,
    Gate,
    Someone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Script,
    FieldMove,
    Berries,
    Raid,
    AnotherRepel,
    TakeBack,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foe {
    /// With the levels that a rematch adds.
    Trainer(usize, u8),
    /// A species and a level, here and below.
    Roaming(u16, u8),
    Standing(u16, u8),
    Raid(u16, u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Caught,
    Fled,
    Lost,
}
