use std::ops::Range;

use crate::catalog::Dir;
use crate::city::Rect;
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, counted, quoted};
use crate::source::Span;

/// An exit that cannot join its maps on the region.
pub enum ExitError {
    ExitOffEdge {
        side: Dir,
        last: i32,
    },
    ExitOfRoom {
        name: String,
        room: Span,
    },
    ExitToItself,
    /// `range` is the exit's own, and `other` the exit back.
    Misaligned {
        problem: Misalignment,
        names: [String; 2],
        side: Dir,
        other: Option<Span>,
        range: Option<Span>,
    },
    Overlap {
        names: [String; 2],
        rects: [Rect; 2],
        heads: [Span; 2],
        cure: String,
    },
}

/// Why the two ends of an exit cannot meet.
pub enum Misalignment {
    Widths {
        own: i32,
        other: i32,
        start: i32,
    },
    TooWide {
        width: i32,
        edge: i32,
    },
    /// `gap` is how far the far map lies beyond the edge, and below 0 how far short of it.
    Apart {
        here: Rect,
        there: Rect,
        gap: i32,
    },
    Offset {
        works: Range<i32>,
    },
    /// The stretch that the maps share, in the coordinates of each.
    Unshared {
        here: Range<i32>,
        there: Range<i32>,
    },
}

impl Mistake for ExitError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::ExitOffEdge { side, last } => {
                error(Code::OffMap, format!("this exit leaves the {} edge", side.compass()))
                    .help(format!("that edge has the {} 0..{last}", lines(side)))
            }
            Self::ExitOfRoom { name, room } => {
                error(Code::WrongKind, format!("an exit joins outdoor maps, and {} is a room", quoted(&name)))
                    .related(room, "the room is declared here")
                    .help("join it with `door at X,Y to MAP`, or declare it with `map`")
            }
            Self::ExitToItself => error(Code::MisalignedExit, "an exit cannot lead to its own map".into())
                .help("name the map beyond it, or leave out `to` for a plain gap"),
            Self::Misaligned { problem, names, side, other, range } => {
                misaligned(span, &problem, &names, side, range)
                    .with(other, |error, other| error.related(other, "the exit back"))
            }
            Self::Overlap { names: [name, other], rects, heads, cure } => {
                let shared = rects[0].overlap(rects[1]).unwrap_or_default().size;
                error(
                    Code::MapsOverlap,
                    format!(
                        "this puts {} on top of {}, where they share {shared} tiles",
                        quoted(&name),
                        quoted(&other)
                    ),
                )
                .related(heads[0], format!("this lies at {} on the region", rects[0].origin))
                .related(heads[1], format!("this lies at {}", rects[1].origin))
                .help(cure)
            }
        }
    }
}

/// As Mist writes it, with both ends included.
pub fn spell_range(tiles: &Range<i32>) -> String {
    if tiles.len() == 1 { tiles.start.to_string() } else { format!("{}..{}", tiles.start, tiles.end - 1) }
}

fn lines(side: Dir) -> &'static str {
    if side.is_vertical() { "columns" } else { "rows" }
}

fn misaligned(
    span: Span,
    problem: &Misalignment,
    [here, there]: &[String; 2],
    side: Dir,
    range: Option<Span>,
) -> Diagnostic {
    let (near, far) = (quoted(here), quoted(there));
    let error = |message: String| Diagnostic::new(Code::MisalignedExit, span, message);
    let rewrite = |error: Diagnostic, tiles: &Range<i32>| {
        let tiles = spell_range(tiles);
        error
            .help(format!("`exit {} {tiles}` would work", side.compass()))
            .with(range.map(|range| Fix::write(range, &tiles)), Diagnostic::fix)
    };
    match problem {
        Misalignment::Widths { own, other, start } => rewrite(
            error(format!(
                "this exit is {} wide, and the one back is {other}",
                counted(*own as usize, "tile")
            )),
            &(*start..start + other),
        ),
        Misalignment::TooWide { width, edge } => {
            error(format!("this exit is {width} tiles wide, and the edge that it meets is only {edge}"))
                .help(format!("make it at most {edge} wide"))
        }
        Misalignment::Offset { works } => {
            rewrite(error(format!("this exit does not face the one back from {far}")), works)
                .help("or leave out its range")
        }
        Misalignment::Unshared { here, there } => {
            error(format!("this exit is not where {near} and {far} touch")).help(format!(
                "of their {} they share {} in {near}, and that is {} in {far}",
                lines(side),
                spell_range(here),
                spell_range(there)
            ))
        }
        Misalignment::Apart { here, there, gap } => {
            let (measure, tiles) = (
                if side.is_vertical() { "height" } else { "width" },
                counted(gap.unsigned_abs() as usize, "tile"),
            );
            let cure = match gap {
                0 => "they are level but pass each other, so move the exits that place them".into(),
                1.. => format!(
                    "{tiles} lie between them, so add that to the {measure} of one, \
                     or move the exits that place them"
                ),
                _ => format!(
                    "{far} would have to lie {tiles} further {}: \
                     change a {measure}, or the exits that place them",
                    side.compass()
                ),
            };
            error(format!("{far} does not touch the {} edge of {near}", side.compass()))
                .help(format!("on the region, {near} is at {here} and {far} at {there}"))
                .help(cure)
        }
    }
}
