use std::ops::Range;

use super::context::{MOST_PIECES, MOST_TILES_PAINTED};
use super::cutscenes::DEEPEST_BRANCH;
use super::layout::LONGEST_CHAIN;
use super::parts::MOST_PHASES;
use crate::ast::Keyword;
use crate::ast::values::Name;
use crate::catalog::{Behavior, Dir};
use crate::city::{Point, Rect, Size};
use crate::diagnostic::{Code, Diagnostic, Fix, Suggestion, counted, one_of, quoted};
use crate::source::Span;

/// Something that cannot be put on a map as it is written.
pub enum LowerError {
    TooLarge {
        in_tiles: bool,
    },
    LongChain,
    DeepBranches,
    TooManyPhases,

    /// `rect` is in the coordinates of `what`, a map or a stamp.
    OffMap {
        rect: Rect,
        size: Size,
        what: String,
        declared: Span,
    },
    NotAPlace(Keyword),
    NotARectangle(&'static str),
    FixedSize(Size),
    DoesNotRepeat {
        stamp: Size,
        area: Option<Size>,
    },
    BrushTooLarge {
        user: Keyword,
        found: Size,
        sizes: &'static [Size],
    },
    UnknownBehavior(u32),
    NoRoomToScatter {
        wanted: i32,
        done: i32,
    },
    WalkBehindStamp,

    Circular {
        circle: Vec<Span>,
    },
    Ambiguous {
        name: String,
        places: Vec<Span>,
    },
    NoSuchPart {
        part: String,
        has: &'static [&'static str],
        guess: Option<Suggestion>,
    },
    NoWay {
        map: String,
        from: String,
        part: Name,
        other_way: Option<&'static str>,
    },
    CannotAct {
        word: &'static str,
        action: Keyword,
    },

    NoEntrance {
        stamp: Span,
    },
    DoorInBrush {
        user: Span,
    },
    StaffedTwice,
    NoDoorBack {
        from: String,
        to: String,
        declared: Span,
        automatic: Option<String>,
    },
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

    /// The option of the phase before, which this one does not keep.
    LostInPhase {
        completes: Span,
    },
    ItemWithoutBattle,
    ItemBesideScript {
        script: Span,
    },
    ItemWithoutStep,
    CueWithoutStep,
    CueBesideScript {
        cue: Span,
    },
    NeverCued {
        name: String,
    },
    NeverGone {
        declared: Span,
    },
    /// With no goal, the way out is meant.
    NoRoute {
        from: Point,
        goal: Option<Point>,
    },
    /// The number of tiles that the player may be on, or 0 if it is not known.
    PlayerAnywhere {
        tiles: usize,
    },

    SecondRewardSpecies {
        first: Span,
    },
    SameExtraTwice {
        first: Span,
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

/// As Mist writes it, with both ends included.
pub fn spell_range(tiles: &Range<i32>) -> String {
    if tiles.len() == 1 { tiles.start.to_string() } else { format!("{}..{}", tiles.start, tiles.end - 1) }
}

impl LowerError {
    pub fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::TooLarge { in_tiles: true } => error(Code::TooLarge, "this game paints too much".into())
                .help(format!("all its brushes together may cover {MOST_TILES_PAINTED} tiles")),
            Self::TooLarge { in_tiles: false } => error(Code::TooLarge, "this game expands to too much".into())
                .help(format!("with stamps, keys, weights and the branches of `and` and `or` copied out, it may have {MOST_PIECES} pieces")),
            Self::LongChain => error(Code::TooLarge, format!("this place depends on more than {LONGEST_CHAIN} others in a row"))
                .help("declare them before they are used, or give one by its coordinates"),
            Self::DeepBranches => error(Code::TooLarge, format!("these checks nest more than {DEEPEST_BRANCH} deep"))
                .help("each `and`, `or` and `else if` nests one more; use several `if`s in a row"),
            Self::TooManyPhases => error(Code::TooLarge, format!("nobody can have more than {MOST_PHASES} `from`s"))
                .help("let them leave with `until`, and go on with a second person"),

            Self::OffMap { rect, size, what, declared } => off_map(span, rect, size, &what).related(declared, "its size is given here"),
            Self::NotAPlace(keyword) => error(Code::BadShape, format!("{} takes one place, not an area", keyword.describe()))
                .help("give one tile, like `3,4`; for several, write the statement again or use a `sketch`"),
            Self::NotARectangle(what) => error(Code::BadShape, format!("{what} must be a rectangle"))
                .help("write each rectangle on its own, like `4,15 6x2`"),
            Self::FixedSize(size) => error(Code::BadShape, format!("this is always {size}, and cannot fill another area"))
                .help("give only its top left corner"),
            Self::DoesNotRepeat { stamp, area } => {
                let whole = |length: i32, unit: i32| (length / unit).max(1) * unit;
                let fits = area.map(|area| Size::new(whole(area.width, stamp.width), whole(area.height, stamp.height)));
                error(Code::BadShape, format!("a stamp of {stamp} does not fill this area exactly"))
                    .help(fits.map_or("give a rectangle, or its top left corner".into(), |fits| format!("{fits} would fit")))
            }
            Self::BrushTooLarge { user, found, sizes } => {
                error(Code::BadShape, format!("{} needs a brush of {}, and this one is {found}", user.describe(), one_of(sizes)))
                    .help("use one such as `small_tree`, `rocks` or `fence`")
            }
            Self::UnknownBehavior(value) => error(Code::OutOfRange, format!("a behavior is from 0 to {}, not {value}", Behavior::LAST_VALUE)),
            Self::NoRoomToScatter { wanted, done } => {
                error(Code::NoRoomToScatter, format!("there is room for only {done} of these {wanted}"))
                    .help("they need bare floor away from people, doors and exits; ask for fewer, or give a larger area")
            }
            Self::WalkBehindStamp => error(Code::NoEffect, "`walk_behind` does nothing to a stamp".into())
                .help("the stamp's own statements say what is solid"),

            Self::Circular { circle } => circle.into_iter().fold(
                error(Code::CircularPlace, "this place is defined through itself".into()).help("give one of them by its coordinates"),
                |error, link| error.related(link, "this is part of the circle"),
            ),
            Self::Ambiguous { name, places } => {
                let label = if places.len() == 1 { "this makes several" } else { "it could be this" };
                let ambiguous = error(Code::AmbiguousName, format!("{} fits more than one thing here", quoted(&name)));
                places.into_iter().take(8).fold(ambiguous, |error, place| error.related(place, label)).help("rename one, or name the one that you mean with `as NAME`")
            }
            Self::NoSuchPart { part, has, guess } => {
                let unknown = error(Code::UnknownPlace, format!("this has no part called {}", quoted(&part)));
                match guess {
                    Some(guess) => guess.offer(unknown, &[span]),
                    None if has.is_empty() => unknown.help("a stamp has a `door` and a `front` only if it has an `entrance`"),
                    None => unknown.help(format!("write {}", one_of(has.iter().map(|part| quoted(part))))),
                }
            }
            Self::NoWay { map, from, part, other_way } => {
                let way = if part.value == "exit" { "exit" } else { "door" };
                let unknown = error(Code::UnknownPlace, format!("no {way} in {from} leads to {}", quoted(&map)));
                match other_way {
                    Some(other) => unknown.help(format!("did you mean `{map}.{other}`?")).fix(Fix::write(part.span, other)),
                    None => unknown.help(format!("add one with `to {map}`, or give the place by its coordinates")),
                }
            }
            Self::CannotAct { word, action } => error(Code::WrongKind, format!("{} needs someone on the map, not the `{word}`", action.describe()))
                .help("`player` goes with `move` and `face`, and `narrator` with `say` and `ask`"),

            Self::NoEntrance { stamp } => error(Code::MissingOption, "this stamp has no entrance to lead anywhere".into())
                .related(stamp, "the stamp is declared here")
                .help("add `entrance X,Y` to the stamp"),
            Self::DoorInBrush { user } => error(Code::MisplacedStatement, "a stamp that borders or is scattered cannot hold a door".into())
                .related(user, "it is used here"),
            Self::StaffedTwice => error(Code::DuplicateName, "these buildings would share one room".into())
                .help("write each `staffed` building on its own, and name it with `as NAME`"),
            Self::NoDoorBack { from, to, declared, automatic } => {
                error(Code::NoDoorBack, format!("{} has no door back to {}", quoted(&to), quoted(&from)))
                    .related(declared, automatic.map_or("declared here".into(), |other| format!("its automatic door leads to {}", quoted(&other))))
                    .help(format!("add `door at X,Y to {from}` there, or make this one-way with `arrive X,Y`"))
            }
            Self::ExitOffEdge { side, last } => error(Code::OffMap, format!("this exit leaves the {} edge", side.compass()))
                .help(format!("that edge has the {} 0..{last}", lines(side))),
            Self::ExitOfRoom { name, room } => error(Code::WrongKind, format!("an exit joins outdoor maps, and {} is a room", quoted(&name)))
                .related(room, "the room is declared here")
                .help("join it with `door at X,Y to MAP`, or declare it with `map`"),
            Self::ExitToItself => error(Code::MisalignedExit, "an exit cannot lead to its own map".into())
                .help("name the map beyond it, or leave out `to` for a plain gap"),
            Self::Misaligned { problem, names, side, other, range } => {
                misaligned(span, &problem, &names, side, range).with(other, |error, other| error.related(other, "the exit back"))
            }
            Self::Overlap { names: [name, other], rects, heads, cure } => {
                let shared = rects[0].overlap(rects[1]).unwrap_or_default().size;
                error(Code::MapsOverlap, format!("this puts {} on top of {}, where they share {shared} tiles", quoted(&name), quoted(&other)))
                    .related(heads[0], format!("this lies at {} on the region", rects[0].origin))
                    .related(heads[1], format!("this lies at {}", rects[1].origin))
                    .help(cure)
            }

            Self::LostInPhase { completes } => error(Code::LostInPhase, "this is a new battle, which completes no step and gives no badge or reward".into())
                .related(completes, "this is not kept")
                .help("a `from` keeps only looks, place and last words; give it a `completes` of its own, or begin it with that very step for a rematch"),
            Self::ItemWithoutBattle => error(Code::MisplacedOption, "only a trainer's reward can hold this item".into())
                .help("hand it over with `gift ITEM`, or with `give ITEM` in a script"),
            Self::ItemBesideScript { script } => error(Code::Contradiction, "a trainer with a script cannot have this item as a reward".into())
                .related(script, "their script is here")
                .help("`give` it in the script, after the `battle`"),
            Self::ItemWithoutStep => error(Code::MissingOption, "an item as a reward needs `completes`".into())
                .help("add `completes STEP`: the step is how the game knows that it has been handed over"),
            Self::CueWithoutStep => error(Code::MissingOption, "`on_cue` needs `completes` or `until`".into())
                .help("add `completes STEP`: they wait for their cutscene until that step is done"),
            Self::CueBesideScript { cue } => error(Code::Contradiction, "a trainer who is `on_cue` only talks, and cannot have a script".into())
                .related(cue, "`on_cue` is given here")
                .help("move the script into a trigger, or remove `on_cue`, so that it plays when they see the player"),
            Self::NeverCued { name } => error(Code::MissingCue, format!("{} waits for a cutscene, and none battles them", quoted(&name)))
                .help(format!("write `battle {name}` in a trigger or a script on this map, or remove `on_cue`")),
            Self::NeverGone { declared } => error(Code::MissingOption, "only someone with `until` can leave".into())
                .related(declared, "this has no `until`")
                .help("give them `until STEP`, which `leave` then completes; the step is what keeps them away"),
            Self::NoRoute { from, goal } => {
                let goal = goal.map_or("any door or exit".into(), |goal| goal.to_string());
                error(Code::NoRoute, format!("there is no way to walk from {from} to {goal}"))
                    .help("walls, water, ledges and people who stay are in the way; choose another place, or clear one of them")
            }
            Self::PlayerAnywhere { tiles } => {
                let start = if tiles == 0 { "all the tiles".into() } else { format!("all {tiles} tiles") };
                error(Code::NoRoute, format!("no one list of steps leads here from {start} that the player may be on"))
                    .help("DreamMist only counts out steps; make the trigger one tile, or put it between walls that the player can be lined up against")
                    .help("or write the steps, like `move player up 3`, or `warp` there")
            }

            Self::SecondRewardSpecies { first } => error(Code::Contradiction, "a reward holds only one Pokémon".into())
                .related(first, "the first is here")
                .help("`give` the other in a script"),
            Self::SameExtraTwice { first } => error(Code::DuplicateOption, "this field is set twice".into())
                .related(first, "first set here")
                .help("keep one of them"),
        }
    }
}

fn lines(side: Dir) -> &'static str {
    if side.is_vertical() { "columns" } else { "rows" }
}

fn off_map(span: Span, rect: Rect, size: Size, what: &str) -> Diagnostic {
    let last = size.at_zero().last();
    let message = match rect.size {
        Size::TILE => format!("{rect} is outside {what}"),
        _ => format!("this reaches from {} to {}, outside {what}", rect.origin, rect.last()),
    };
    let furthest = Point::new(size.width - rect.size.width, size.height - rect.size.height);
    let fitting = (rect.size != Size::TILE && furthest.x >= 0 && furthest.y >= 0).then(|| {
        let corner = Point::new(rect.origin.x.clamp(0, furthest.x), rect.origin.y.clamp(0, furthest.y));
        format!("{} would fit at {corner}", rect.size)
    });
    Diagnostic::new(Code::OffMap, span, message)
        .help(format!("its tiles run from 0,0 to {last}"))
        .with(fitting, Diagnostic::help)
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
                "they share the {} {} of {near}, which are {} of {far}",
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
                    "{tiles} lie between them, so add that to the {measure} of one, or move the exits that place them"
                ),
                _ => format!(
                    "{far} would have to lie {tiles} further {}: change a {measure}, or the exits that place them",
                    side.compass()
                ),
            };
            error(format!("{far} does not touch the {} edge of {near}", side.compass()))
                .help(format!("on the region, {near} is at {here} and {far} at {there}"))
                .help(cure)
        }
    }
}
