use crate::ast::values::Name;
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, Suggestion, one_of, quoted};
use crate::source::Span;

/// A name within a map that does not lead to one place or one person.
pub enum LookupError {
    Circular { circle: Vec<Span> },
    Ambiguous { name: String, places: Vec<Span> },
    NoSuchPart { part: String, has: &'static [&'static str], guess: Option<Suggestion> },
    NoWay { map: String, from: String, part: Name, other_way: Option<&'static str> },
}

impl Mistake for LookupError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::Circular { circle } => circle.into_iter().fold(
                error(Code::CircularPlace, "this place is defined through itself".into())
                    .help("give one of them by its coordinates"),
                |error, link| error.related(link, "this is part of the circle"),
            ),
            Self::Ambiguous { name, places } => {
                let label = if places.len() == 1 { "this makes several" } else { "it could be this" };
                let ambiguous =
                    error(Code::AmbiguousName, format!("{} fits more than one thing here", quoted(&name)));
                places
                    .into_iter()
                    .take(8)
                    .fold(ambiguous, |error, place| error.related(place, label))
                    .help("rename one, or name the one that you mean with `as NAME`")
            }
            Self::NoSuchPart { part, has, guess } => {
                let unknown = error(Code::UnknownPlace, format!("this has no part called {}", quoted(&part)));
                match guess {
                    Some(guess) => guess.offer(unknown, &[span]),
                    None if has.is_empty() => {
                        unknown.help("a stamp has a `door` and a `front` only if it has an `entrance`")
                    }
                    None => unknown.help(format!("write {}", one_of(has.iter().map(|part| quoted(part))))),
                }
            }
            Self::NoWay { map, from, part, other_way } => {
                let way = if part.value == "exit" { "exit" } else { "door" };
                let unknown =
                    error(Code::UnknownPlace, format!("no {way} in {from} leads to {}", quoted(&map)));
                match other_way {
                    Some(other) => unknown
                        .help(format!("did you mean `{map}.{other}`?"))
                        .fix(Fix::write(part.span, other)),
                    None => {
                        unknown.help(format!("add one with `to {map}`, or give the place by its coordinates"))
                    }
                }
            }
        }
    }
}
