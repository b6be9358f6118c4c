use crate::ast::{Field, Keyword, Statement};
use crate::catalog::{Generator, Term};
use crate::city::{Point, Size};
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, all_of, counted, quoted};
use crate::generate::{Refusal, Request, Shapes};
use crate::source::Span;

/// A `generate` that cannot be carried out as it is written.
pub enum GenerateError {
    Refused(Refusal),
    TooSmall { kind: Generator, size: Size, enough: Option<Size> },
    NoSuchLength { kind: Generator, is_written: bool, possible: Option<(i32, i32)> },
    NoEnds(Generator),
    ForeignOption { option: Field, kind: Generator, kinds: &'static [Generator] },
    GuestInPuzzle,
    NoGuest(Keyword),
    TooFewPlaces { of: Keyword, wanted: usize, found: usize },
    NoSuchPlace { name: String, has: Vec<String> },
    WaitsForItself,
    InBrush,
    WalkedRound { from: Point, to: Point },
}

impl GenerateError {
    /// Also gives the words to point at.
    pub fn refused(statement: &Statement, request: &Request, refusal: Refusal) -> (Self, Span) {
        let kind = request.kind;
        let (error, field) = match refusal {
            Refusal::TooSmall { enough } => {
                let size =
                    if kind.is_puzzle() { request.site.area.bounds().size } else { request.site.size() };
                (Self::TooSmall { kind, size, enough }, Field::At)
            }
            Refusal::NoSuchLength { possible } => {
                (Self::NoSuchLength { kind, is_written: request.moves.is_some(), possible }, Field::Length)
            }
            Refusal::BadEnd(end) if request.site.from == Some(end) => (Self::Refused(refusal), Field::WayIn),
            Refusal::BadEnd(_) | Refusal::EndsTooClose => (Self::Refused(refusal), Field::WayOut),
            _ => (Self::Refused(refusal), Field::At),
        };
        (error, statement.span_of(field).unwrap_or(statement.head))
    }
}

impl Mistake for GenerateError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |message: String| Diagnostic::new(Code::CannotGenerate, span, message);
        let word = |kind: Generator| quoted(kind.word());
        match self {
            Self::TooSmall { kind, size, enough } => {
                error(format!("{size} is too small for {} with all that it is to hold", word(kind))).help(match enough {
                    Some(enough) => format!("{enough} would do"),
                    None => "no map is large enough; list fewer buildings, or ask for narrower corridors".into(),
                })
            }
            Self::NoSuchLength { kind, is_written, possible } => {
                let unit = if kind == Generator::Boulders { "pushes" } else { "moves" };
                let error = error(format!("no puzzle with so many {unit} was found for this area"));
                let Some((least, most)) = possible else {
                    return error.help("none was found of any length; give it more room, or take something out of it");
                };
                let error = error.help(format!("`moves {least}..{most}` works with this seed; a larger area holds a longer puzzle"));
                let fix = Fix::new(format!("ask for {least} to {most} {unit}"), span, format!("moves {least}..{most}"));
                error.with(is_written.then_some(fix), Diagnostic::fix)
            }
            Self::Refused(Refusal::TooLarge { most }) => {
                error("this area is too large for a puzzle".into()).help(format!("{most} would do"))
            }
            Self::Refused(Refusal::BadEnd(end)) => error(format!("there is no way into the area from {end}"))
                .help("choose a free tile in it or right beside it, and not at a corner; for a door, that is `MAP.front`"),
            Self::Refused(Refusal::EndsTooClose) => error("the two ends of this puzzle are too close".into())
                .help("put them at least 3 tiles apart, best on opposite sides"),
            Self::Refused(Refusal::OpenEdge(at)) => {
                error(format!("{at} would be a gap in the wall round this puzzle"))
                    .help("move what is there further in or out of the area, or make it the puzzle's `from` or `to`")
            }
            Self::Refused(Refusal::Interferes(at)) => error(format!("what is at {at} would change how this puzzle is solved"))
                .help("keep your own ledges, ice, arrows, obstacles and `surf` water out of a puzzle's area"),
            Self::Refused(_) => error("too little of this area is free".into())
                .help("an empty rectangle of its size would do; make it larger, or move something out of it"),
            Self::NoEnds(kind) => {
                Diagnostic::new(Code::MissingOption, span, format!("{} needs a `from` and a `to`", word(kind)))
                    .help("write `from PLACE to PLACE`, each in the area or right beside it")
            }
            Self::ForeignOption { option, kind, kinds } => {
                Diagnostic::new(Code::NoEffect, span, format!("`{}` does nothing to {}", option.word(), word(kind)))
                    .help(format!("it is for {}", all_of(kinds.iter().copied().map(word))))
            }
            Self::GuestInPuzzle => error("a puzzle has no places to put things on".into())
                .help("write the statement in the map, with an `at`; if that is in the area, the puzzle leads past it"),
            Self::NoGuest(keyword) => error(format!("`place` cannot put down {}", keyword.describe()))
                .help("it takes people, Pokémon, items, signs, doors, buildings, things and stamps"),
            Self::TooFewPlaces { of, wanted, found } => {
                error(format!("this map has {} for {}, not {wanted}", counted(found, "place"), of.describe()))
                    .help(format!("ask for at most {found}, give it a larger area, or try another seed"))
            }
            Self::NoSuchPlace { name, has } => {
                let error = Diagnostic::new(Code::UnknownPlace, span, format!("this seed makes no place called {}", quoted(&name)));
                error.help(match has.is_empty() {
                    true => "a puzzle has none; use its `from` and `to`".into(),
                    false => format!("it has {}", all_of(has)),
                })
            }
            Self::WaitsForItself => Diagnostic::new(Code::CircularPlace, span, "a generator needs this place before it has made it")
                .help("its area, `from` and `to` cannot depend on its own places, nor on what it puts down"),
            Self::InBrush => error("a `border` or a `scatter` cannot paint with a generator".into()),
            Self::WalkedRound { from, to } => {
                Diagnostic::new(Code::PuzzleWalkedRound, span, format!("a player can walk round this puzzle, from {from} to {to}"))
                    .help("let its area reach from wall to wall, or close the way round with something solid")
            }
        }
    }
}
