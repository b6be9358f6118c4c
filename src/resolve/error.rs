use super::stamps::{DEEPEST, MOST_STATEMENTS};
use crate::ast::Keyword;
use crate::ast::values::{Name, NameKind};
use crate::catalog::limits;
use crate::diagnostic::{Code, Diagnostic, all_of, describe_character, quoted, with_article};
use crate::source::Span;

/// Something that is wrong with what a game declares.
pub enum NameError {
    NoCity,
    SecondCity { first: Span },
    SecondGame { first: Span },
    CityBesideGame { game: Span },
    TooManyMaps,
    Duplicate { noun: &'static str, name: String, first: Span },
    StaffedRoomTaken { name: String, first: Span },
    StampNamedLikeKeyword { name: String },
    RecursiveStamp { circle: Vec<Name> },
    StampsTooLarge,
    Circular { members: Vec<Name> },
    StaffedRoomAsHost,
    ExitInStamp,
    Unused { keyword: Keyword, name: String },
    NoKey(char),
    KeyNotDrawn(char),
    ForeignPlaceKey { keyword: Keyword, of: Keyword },
    SecondPlaceKey { keyword: Keyword, first: Option<Span> },
}

impl NameError {
    pub fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::NoCity => error(Code::MissingCity, "this game has no `city`".into())
                .help("add `city NAME 20x16 { … }`, or compile the file that has it and imports this one"),
            Self::SecondCity { first } => error(Code::DuplicateName, "a game has only one `city`".into())
                .related(first, "this is the city")
                .help("declare other towns with `map`"),
            Self::SecondGame { first } => error(Code::DuplicateName, "there can be only one `game`".into())
                .related(first, "first declared here"),
            Self::CityBesideGame { game } => {
                error(Code::DuplicateName, "`game` takes the place of `city`, so there cannot be both".into())
                    .related(game, "this is the `game`")
                    .help("declare this town with `map`, or remove the `game`")
            }
            Self::TooManyMaps => {
                error(Code::TooLarge, format!("this game has more than {} maps", limits::MAPS_HANDLED))
                    .help(format!("DreamMist keeps {} beside the city's own", limits::INNER_MAPS))
            }
            Self::Duplicate { noun, name, first } => error(
                Code::DuplicateName,
                format!("there is already {} called {}", with_article(noun), quoted(&name)),
            )
            .label("declared again here")
            .related(first, "first declared here")
            .help("rename one of them; a title in quotes can stay the same"),
            Self::StaffedRoomTaken { name, first } => error(
                Code::DuplicateName,
                format!("this building's room would be called {}, like another map", quoted(&name)),
            )
            .related(first, "the other is declared here")
            .help("name it with `as NAME`, or write `to` instead of `staffed` to use a room of your own"),
            Self::StampNamedLikeKeyword { name } => {
                error(Code::ReservedName, format!("a stamp called {} could never be used", quoted(&name)))
                    .help("in a map that word starts something else; choose another name")
            }
            Self::RecursiveStamp { circle } => {
                let names: Vec<_> = circle.iter().map(|name| quoted(&name.value)).collect();
                let replaces_brush = circle.first().and_then(|name| Keyword::named(&name.value)).is_some();
                error(Code::RecursiveStamp, format!("a stamp cannot hold itself: {}", names.join(" uses ")))
                    .with(circle.first(), |error, name| {
                        error.related(name.span, "the stamp is declared here")
                    })
                    .with(
                        replaces_brush.then_some(
                            "a stamp replaces the brush of its name even within itself; use `paint`",
                        ),
                        Diagnostic::help,
                    )
            }
            Self::StampsTooLarge => error(Code::TooLarge, "these stamps hold too much".into()).help(format!(
                "stamps nest {DEEPEST} deep, and expand to {MOST_STATEMENTS} statements, at most"
            )),
            Self::Circular { members } => {
                const MOST_NAMED: usize = 8;
                let names = all_of(members.iter().take(MOST_NAMED).map(|name| quoted(&name.value)));
                let message = match members.len() {
                    1 => format!("{names} is defined by itself"),
                    _ => format!("{names} are defined by each other"),
                };
                let circular = error(Code::CircularDefinition, message)
                    .help("Mist has no recursion; remove one of the uses");
                members.iter().take(MOST_NAMED).fold(circular, |error, name| {
                    error.related(name.span, format!("{} is declared here", quoted(&name.value)))
                })
            }
            Self::StaffedRoomAsHost => {
                error(Code::WrongKind, "nothing can be added to a `staffed` room".into())
                    .help("write the room yourself, and lead the building `to` it")
            }
            Self::Unused { keyword, name } => {
                let (code, noun) = match keyword {
                    Keyword::Stamp => (Code::UnusedStamp, "stamp"),
                    Keyword::Mark => (Code::UnusedMark, "mark"),
                    _ => (Code::UnusedDefinition, keyword.declares().map_or("parameter", NameKind::noun)),
                };
                error(code, format!("nothing uses the {noun} {}", quoted(&name))).help("use it, or remove it")
            }
            Self::ExitInStamp => error(Code::MisplacedStatement, "a stamp cannot have an `exit`".into())
                .help("an exit is an opening in a map's edge, so it stands in the map"),
            Self::NoKey(character) => error(
                Code::UnknownKey,
                format!("this sketch has no key for {}", describe_character(character)),
            )
            .help(format!(
                "add `key \"{}\" BRUSH`, or draw `.` to leave the tile alone",
                character.escape_debug()
            )),
            Self::KeyNotDrawn(character) => {
                error(Code::NoEffect, format!("this sketch never draws {}", describe_character(character)))
                    .help("draw it in a row, or remove the key")
            }
            Self::ForeignPlaceKey { keyword, of } => error(
                Code::MisplacedStatement,
                format!("{} has no {}", with_article(&of.describe()), keyword.describe()),
            ),
            Self::SecondPlaceKey { keyword, first } => {
                error(Code::DuplicateOption, format!("there can be only one {}", keyword.describe()))
                    .with(first, |error, first| error.related(first, "first given here"))
                    .help("give it once, and draw its character once")
            }
        }
    }
}
