use crate::catalog::Dir;
use crate::check::subject::Who;
use crate::city::Point;
use crate::engine::Spot;
use crate::play::ledger::Asset;

/// Something that happens in a turn of the real game.
#[derive(Clone, Copy)]
pub enum Event<'c> {
    Arrived(Spot, Passage),
    Jumped(Point),
    Surfed(Point),
    Slid {
        dir: Dir,
        to: Point,
    },
    /// On a loop of push tiles.
    Spun,
    /// The player was walked to a tile by a cutscene.
    Led(Point),
    Cleared(Who<'c>),
    Pushed {
        boulder: Who<'c>,
        from: Point,
        dir: Dir,
    },
    TalkedTo(Who<'c>),
    /// Someone saw the player, and now stands on a tile.
    WalkedUp(Who<'c>, Point),
    /// One of a map's triggers played.
    Triggered {
        map: usize,
        index: usize,
    },
    Answered {
        question: &'c str,
        yes: bool,
    },
    /// With nobody, it was with a Pokémon of a zone.
    Battled(Option<Who<'c>>, Ending),
    /// A species, out of so many.
    Picked(i32, usize),
    Caught(i32),
    Received(i32),
    /// Below 0 it was taken.
    Got(Asset<'c>, i32),
    /// Any number of an item can now be had.
    Stocked(Asset<'c>),
    Completed(usize),
}

/// How the player came to a map.
#[derive(Clone, Copy, PartialEq)]
pub enum Passage {
    NewGame,
    Door,
    Edge,
    Warp,
    Blackout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    Fled,
}
