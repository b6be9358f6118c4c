//! Where the outdoor maps lie on the region, and where their edges are open.

mod alignment;
mod overlap;
mod planner;

use std::ops::Range;

pub use planner::lay_out;

use crate::ast::Statement;
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size};

pub const ROOM_SIZE: Size = Size::new(14, 10);

/// Where the maps lie, and where their edges are open.
pub struct Region<'a> {
    pub sizes: Vec<Size>,
    /// Only outdoor maps have one.
    pub positions: Vec<Option<Point>>,
    pub openings: Vec<Opening<'a>>,
    /// The maps in the order that they were placed, each with its own end of the exit that placed it.
    pub placed: Vec<(usize, Option<usize>)>,
}

/// One end of an exit.
#[derive(Clone)]
pub struct Opening<'a> {
    /// Its position in [`Region::openings`].
    pub id: usize,
    pub map: usize,
    pub side: Dir,
    /// Its columns or rows. `None` until they are worked out, and for good if they cannot be.
    pub tiles: Option<Range<i32>>,
    pub to: Option<usize>,
    /// The `exit` that declares it: on the far map, if this end was not written.
    pub statement: &'a Statement,
    pub is_written: bool,
    pub partner: Option<usize>,
}

/// The columns of a rectangle for a north or south side, and its rows for the others.
pub fn along(rect: Rect, side: Dir) -> Range<i32> {
    if side.is_vertical() { rect.columns() } else { rect.rows() }
}

impl Region<'_> {
    pub fn rect(&self, map: usize) -> Option<Rect> {
        self.positions[map].map(|position| self.sizes[map].at(position))
    }

    pub fn edge(&self, opening: &Opening) -> Range<i32> {
        along(self.sizes[opening.map].at_zero(), opening.side)
    }
}

impl Opening<'_> {
    /// Its tiles on a map of this size, `depth` in from the edge.
    pub fn rect(&self, map: Size, depth: i32) -> Option<Rect> {
        let (tiles, strip) = (self.tiles.as_ref()?, map.at_zero().side(self.side, depth));
        let length = tiles.len() as i32;
        Some(if self.side.is_vertical() {
            Rect::new(tiles.start, strip.origin.y, length, depth)
        } else {
            Rect::new(strip.origin.x, tiles.start, depth, length)
        })
    }

    fn width(&self) -> Option<i32> {
        self.tiles.as_ref().map(|tiles| tiles.len() as i32)
    }
}
