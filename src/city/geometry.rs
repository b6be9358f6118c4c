use std::fmt;
use std::ops::{Add, Range, Sub};

use serde::{Deserialize, Serialize};

use crate::catalog::{Dir, Picture, Piece, Term, tiles};

/// A tile, counted from the top left, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A width and a height, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub origin: Point,
    pub size: Size,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tile that lies `tiles` away in a direction.
    pub fn towards(self, dir: Dir, tiles: i32) -> Self {
        self + match dir {
            Dir::Down => Self::new(0, tiles),
            Dir::Up => Self::new(0, -tiles),
            Dir::Left => Self::new(-tiles, 0),
            Dir::Right => Self::new(tiles, 0),
        }
    }

    pub fn step(self, dir: Dir) -> Self {
        self.towards(dir, 1)
    }

    /// How many steps away another tile is, with nothing in the way.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Dir::ALL.iter().map(move |&dir| self.step(dir))
    }
}

// Sums saturate, so that an absurd coordinate stays off the map and is reported as such.
impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Size {
    pub const TILE: Self = Self::new(1, 1);

    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn tiles(self) -> usize {
        (self.width.max(0) as usize).saturating_mul(self.height.max(0) as usize)
    }

    /// Where DreamMist puts a spawn that is left out.
    pub fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    pub fn at(self, origin: Point) -> Rect {
        Rect { origin, size: self }
    }

    pub fn at_zero(self) -> Rect {
        self.at(Point::default())
    }
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Size::new(width, height).at(Point::new(x, y))
    }

    pub fn tile(at: Point) -> Self {
        Size::TILE.at(at)
    }

    /// The smallest rectangle that holds both tiles.
    pub fn between(a: Point, b: Point) -> Self {
        let first = Point::new(a.x.min(b.x), a.y.min(b.y));
        let extent = Point::new(a.x.max(b.x), a.y.max(b.y)) - first + Point::new(1, 1);
        Size::new(extent.x, extent.y).at(first)
    }

    pub fn columns(self) -> Range<i32> {
        self.origin.x..self.origin.x.saturating_add(self.size.width)
    }

    pub fn rows(self) -> Range<i32> {
        self.origin.y..self.origin.y.saturating_add(self.size.height)
    }

    /// The bottom right tile.
    pub fn last(self) -> Point {
        self.origin + Point::new(self.size.width - 1, self.size.height - 1)
    }

    /// The middle tile, rounded towards the top left.
    pub fn middle(self) -> Point {
        self.origin + Point::new((self.size.width - 1) / 2, (self.size.height - 1) / 2)
    }

    /// Its tiles, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    pub fn contains(self, at: Point) -> bool {
        self.columns().contains(&at.x) && self.rows().contains(&at.y)
    }

    pub fn encloses(self, inner: Self) -> bool {
        self.contains(inner.origin) && self.contains(inner.last())
    }

    pub fn moved(self, by: Point) -> Self {
        self.size.at(self.origin + by)
    }

    /// Larger by `tiles` on every side.
    pub fn grown(self, tiles: i32) -> Self {
        let margin = Point::new(tiles, tiles);
        Self::between(self.origin - margin, self.last() + margin)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let first = Point::new(self.origin.x.max(other.origin.x), self.origin.y.max(other.origin.y));
        let last = Point::new(self.last().x.min(other.last().x), self.last().y.min(other.last().y));
        (first.x <= last.x && first.y <= last.y).then(|| Self::between(first, last))
    }

    /// The smallest rectangle that holds both.
    pub fn around(self, other: Self) -> Self {
        Self::between(
            Self::between(self.origin, other.origin).origin,
            Self::between(self.last(), other.last()).last(),
        )
    }

    /// The strip of its own tiles, `depth` deep, along one side.
    pub fn side(self, side: Dir, depth: i32) -> Self {
        let (first, last) = (self.origin, self.last());
        match side {
            Dir::Up => Self::between(first, Point::new(last.x, first.y).towards(Dir::Down, depth - 1)),
            Dir::Left => Self::between(first, Point::new(first.x, last.y).towards(Dir::Right, depth - 1)),
            Dir::Down => Self::between(last, Point::new(first.x, last.y).towards(Dir::Up, depth - 1)),
            Dir::Right => Self::between(last, Point::new(last.x, first.y).towards(Dir::Left, depth - 1)),
        }
    }

    /// The walls of a room of this size: its top two rows, its bottom row and its side columns.
    pub fn room_walls(self) -> impl Iterator<Item = Self> {
        Dir::ALL.iter().map(move |&side| self.side(side, if side == Dir::Up { tiles::WALL_ROWS } else { 1 }))
    }

    /// The shortest move in a direction after which it is clear of `other`.
    pub fn clearance(self, other: Self, dir: Dir) -> i32 {
        match dir {
            Dir::Up => self.rows().end.saturating_sub(other.origin.y),
            Dir::Down => other.rows().end.saturating_sub(self.origin.y),
            Dir::Left => self.columns().end.saturating_sub(other.origin.x),
            Dir::Right => other.columns().end.saturating_sub(self.origin.x),
        }
    }
}

impl Picture {
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// Its pieces, each with its tile when its top left corner is on another.
    pub fn at(&self, corner: Point) -> impl Iterator<Item = (Point, &Piece)> {
        self.pieces.iter().map(move |piece| (corner + piece.offset(), piece))
    }
}

impl Piece {
    pub fn offset(&self) -> Point {
        Point::new(self.x, self.y)
    }
}

// These print as Mist writes them.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.size {
            Size::TILE => write!(out, "{}", self.origin),
            size => write!(out, "{} {size}", self.origin),
        }
    }
}
