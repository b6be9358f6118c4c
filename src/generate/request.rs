//! What a generator is asked for, and all that it knows of its map.

use super::Shapes;
use crate::catalog::{Dir, Generator, Material, Theme};
use crate::city::{Point, Rect, Size, TileSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub kind: Generator,
    pub seed: u32,
    pub site: Site,
    /// `None` outdoors.
    pub theme: Option<Theme>,
    pub walls: Option<Material>,
    /// That of a maze's corridors.
    pub width: Option<i32>,
    /// In percent.
    pub loops: Option<i32>,
    pub pools: Option<i32>,
    /// Whether there is a zone to put in tall grass.
    pub has_wildlife: bool,
    pub is_surfable: bool,
    /// The fewest and the most that a puzzle's shortest solution may have.
    pub moves: Option<(i32, i32)>,
    pub lots: Vec<Lot>,
}

/// A building that the author has listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lot {
    pub size: Size,
    /// The column of its door, which is in its last row.
    pub door: i32,
    /// Whether it is the mouth of a cave, which wants a hill behind it.
    pub is_cave: bool,
}

/// An area and what the author has in it. It has nothing that lies outside, so no edit there can change a plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    pub area: TileSet,
    /// The walls of a room that touch the area, which close those sides of it.
    pub walled: TileSet,
    /// The author's own tiles, which stay as they are.
    pub painted: TileSet,
    /// Where a player cannot simply walk: what is solid, doors, ledges, slides, and where someone stands.
    pub blocked: TileSet,
    /// Those of the blocked tiles that move a player or can be moved.
    pub acting: TileSet,
    /// What must be open floor, and within reach.
    pub needed: TileSet,
    /// Solid things that are there to be seen, and so get open ground round them.
    pub sights: TileSet,
    /// What must be solid, so that a puzzle within the area cannot be walked round.
    pub barrier: TileSet,
    /// The first one leads home.
    pub ways: Vec<Way>,
    pub from: Option<Point>,
    pub to: Option<Point>,
}

/// Where players come into the area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub tiles: Rect,
    /// The side of the map, if it is an exit.
    pub side: Option<Dir>,
}

impl Site {
    /// With the walls of its room, as an author counts it.
    pub fn size(&self) -> Size {
        self.area.or(&self.walled).bounds().size
    }

    /// One of another size, with nothing in it but an exit on each side where this has one.
    pub(super) fn emptied(&self, size: Size) -> Self {
        let exit = |side: Dir| {
            let middle = size.at_zero().side(side, 4).middle();
            Way { tiles: Rect::new(middle.x - 1, middle.y - 1, 4, 4), side: Some(side) }
        };
        let ways = self.ways.iter().filter_map(|way| way.side).map(exit).collect();
        Self { area: size.at_zero().into(), ways, ..Self::default() }
    }

    /// The tiles of the area within `depth` of a side that no wall closes.
    pub(super) fn rim(&self, depth: i32) -> TileSet {
        if self.walled.is_empty() {
            return self.area.without(&self.area.eroded(depth));
        }
        let beyond = self.area.dilated(1).without(&self.area).without(&self.walled);
        beyond.dilated(depth).and(&self.area)
    }
}
