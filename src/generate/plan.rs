//! What a generator makes.

use std::fmt;

use crate::catalog::{Dir, Term};
use crate::city::{Point, TileSet};

#[derive(Debug, Default)]
pub struct Plan {
    /// In the order that they paint. A tree or a thing is given by its top left corner.
    pub layers: Vec<(Feature, TileSet)>,
    /// Whichever of them are taken, all the floor and all the others stay within reach.
    pub spots: Vec<Spot>,
    /// The top left corner of each of the request's lots.
    pub lots: Vec<Point>,
    pub boulders: Vec<Point>,
    /// A free tile, for a map that has no spawn.
    pub spawn: Option<Point>,
    /// What tells one seed from another, such as "12 moves".
    pub figures: String,
}

/// What a layer is painted with. It prints as Mist writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// One of the catalog's, by its word.
    Brush(&'static str),
    /// These are solid throughout, unlike a lone tree that an author paints.
    Trees(&'static str),
    Wall,
    Ice,
    Push(Dir),
    Ledge(Dir),
    /// Floor on which the generator's zone is met.
    Encounters,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub kind: SpotKind,
    pub at: Point,
    /// Which way someone who stands there should look.
    pub facing: Option<Dir>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotKind {
    Start,
    Far,
    DeadEnd,
    Watch,
    Wayside,
    Clearing,
    Room,
    Island,
}

impl Plan {
    pub(super) fn add(&mut self, feature: Feature, tiles: TileSet) {
        if tiles.is_empty() {
            return;
        }
        match self.layers.iter_mut().find(|(own, _)| *own == feature) {
            Some((_, own)) => *own = own.or(&tiles),
            None => self.layers.push((feature, tiles)),
        }
    }
}

impl SpotKind {
    pub const ALL: [Self; 8] = [
        Self::Start,
        Self::Far,
        Self::DeadEnd,
        Self::Watch,
        Self::Wayside,
        Self::Clearing,
        Self::Room,
        Self::Island,
    ];

    /// The name of the first, the second and so on, counting from 1.
    pub fn name(self, number: usize) -> String {
        match self {
            Self::Start => "start".into(),
            Self::Far => "far".into(),
            Self::DeadEnd => format!("dead_end{number}"),
            Self::Watch => format!("watch{number}"),
            Self::Wayside => format!("wayside{number}"),
            Self::Clearing => format!("clearing{number}"),
            Self::Room => format!("room{number}"),
            Self::Island => format!("island{number}"),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Brush(word) | Self::Trees(word) => out.write_str(word),
            Self::Wall => out.write_str("wall"),
            Self::Ice => out.write_str("ice"),
            Self::Push(dir) => write!(out, "push {}", dir.word()),
            Self::Ledge(dir) => write!(out, "ledge {}", dir.word()),
            Self::Encounters => out.write_str("encounters"),
        }
    }
}
