//! What the compiler has to say: one plain type, the codes with their pages, fixes and the renderers.

mod code;
mod fix;
mod look_alike;
mod note;
pub mod render;
mod suggest;
mod verdict;
mod wording;

pub use code::{Basis, Code, Poison, Severity};
pub use fix::{Edit, Fix};
pub use look_alike::{describe_character, plain_twin};
pub use note::{Note, NoteKind};
pub use suggest::{Suggester, Suggestion};
pub use verdict::Verdict;
pub use wording::{all_of, capitalised, counted, one_of, quoted, with_article};

use crate::source::Span;

/// One thing that is wrong with a game, or could be better.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Where it is in the source. A city that was read from JSON has only a `location`.
    pub span: Option<Span>,
    /// A few words to show under the span.
    pub label: Option<String>,
    pub location: Location,
    /// The rows of the map around the tile.
    pub excerpt: Vec<String>,
    /// How a player gets there, a line an event.
    pub trace: Vec<String>,
    /// The buttons that they press, as in a walkthrough.
    pub presses: Vec<String>,
    /// The tiles that they pass on that way.
    pub trails: Vec<Trail>,
    /// The engine's state just before the last move of that way, as `State::to_bytes` gives it.
    pub checkpoint: Option<Vec<u8>>,
    pub related: Vec<Related>,
    pub fixes: Vec<Fix>,
}

/// An error as a typed value, which is worded beside the stage that finds it.
pub trait Mistake {
    fn at(self, span: Span) -> Diagnostic;
}

/// Where something is in the city.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub path: Option<String>,
    pub map: Option<String>,
    pub map_index: Option<usize>,
    pub tile: Option<(i32, i32)>,
}

/// Tiles of one map that a player passes one after another.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Trail {
    pub map: usize,
    pub tiles: Vec<(i32, i32)>,
}

/// Another place that is involved.
#[derive(Clone, Debug, Default)]
pub struct Related {
    pub message: String,
    pub span: Option<Span>,
    pub location: Location,
    /// Whether the same mistake was made there again.
    pub is_same_mistake: bool,
}

impl Diagnostic {
    pub fn new(code: Code, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            help: None,
            span: span.into(),
            label: None,
            location: Location::default(),
            excerpt: Vec::new(),
            trace: Vec::new(),
            presses: Vec::new(),
            trails: Vec::new(),
            checkpoint: None,
            related: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// Adds to the help that it has already.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        let help = help.into();
        self.help = Some(match self.help {
            Some(earlier) if earlier.ends_with('?') => format!("{earlier} {}", capitalised(&help)),
            Some(earlier) => format!("{earlier}; {help}"),
            None => help,
        });
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related { message: message.into(), span: Some(span), ..Related::default() });
        self
    }

    /// Adds another place where the same mistake was made.
    pub fn repeated_at(mut self, span: Span) -> Self {
        self.related.push(Related {
            message: "and here".into(),
            span: Some(span),
            is_same_mistake: true,
            ..Related::default()
        });
        self
    }

    /// Takes in another case of the same mistake, and its fix.
    pub fn merged(mut self, other: Self) -> Self {
        for (own, other) in self.fixes.iter_mut().zip(other.fixes) {
            own.edits.extend(other.edits);
        }
        self.with(other.span, Self::repeated_at)
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    /// Applies `add` if there is a value to apply it with.
    pub fn with<T>(self, value: Option<T>, add: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => add(self, value),
            None => self,
        }
    }

    /// Its own span, and those of the other places involved.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.span.into_iter().chain(self.related.iter().filter_map(|related| related.span))
    }

    /// Where the mistake was made, which may be more than once.
    pub fn occurrences(&self) -> impl Iterator<Item = Span> {
        let repeats = self.related.iter().filter(|related| related.is_same_mistake);
        self.span.into_iter().chain(repeats.filter_map(|related| related.span))
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}
