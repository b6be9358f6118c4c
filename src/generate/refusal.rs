use crate::city::{Point, Size};

/// Why a wish cannot be met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// `enough` has been tried, with nothing else in the area.
    TooSmall {
        enough: Option<Size>,
    },
    /// The author's own things take up what would be enough.
    Crowded,
    TooLarge {
        most: Size,
    },
    /// `possible` has been tried.
    NoSuchLength {
        possible: Option<(i32, i32)>,
    },
    /// An end of a puzzle that is neither in the area nor beside it, or that a corner or a wall shuts out.
    BadEnd(Point),
    EndsTooClose,
    /// Something walkable in the wall round a puzzle.
    OpenEdge(Point),
    /// A ledge, a slide or an obstacle of the author's in a puzzle.
    Interferes(Point),
}
