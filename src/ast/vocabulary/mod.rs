//! Every statement and option, declared once with its arguments, where it may stand and what it means.
//! Binding, "did you mean" and the reference page all come from these tables.

mod fields;
mod macros;
#[cfg(test)]
mod reference;
mod rules;
mod statements;
#[cfg(test)]
mod textmate;

pub use fields::{Field, Value, key};
use rules::{CONTRADICTIONS, YIELDING, YIELDING_OPTIONS};
pub use rules::{OUTSIDE_PHASES, PREREQUISITES, REQUIRED, synonyms};
pub use statements::{Keyword, sets};

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Binder;
use super::values::NameKind;
use crate::catalog::{Brush, BrushId, BrushKind};

/// A kind of block, by the statements that may stand in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Context {
    /// The top level of a file.
    Game,
    Quest,
    Zone,
    /// A map or a stamp.
    Map,
    Sketch,
    /// The block of a `generate`.
    Generator,
    /// What a sketch's key or a `place` stands for.
    Key,
    /// The rows of a raw `paint`.
    Numbers,
    Team,
    Script,
    Ferry,
    /// The block of a `choose`.
    Answers,
    /// A block that holds only options.
    #[default]
    Nothing,
}

impl Context {
    /// Where that is, as a message words it: "in a quest".
    pub fn place(self) -> &'static str {
        match self {
            Self::Game => "at the top level of a file",
            Self::Quest => "in a quest",
            Self::Zone => "in a zone",
            Self::Map => "in a map or a stamp",
            Self::Sketch => "in a sketch",
            Self::Generator => "in a `generate`",
            Self::Key => "after a sketch's key",
            Self::Numbers => "in a `paint` block",
            Self::Team => "in a team",
            Self::Script => "in a trigger or a script",
            Self::Ferry => "in a ferry",
            Self::Answers => "in a `choose`",
            Self::Nothing => "among options",
        }
    }
}

/// A set of statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keywords(u128);

impl Keywords {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub const fn of(keywords: &[Keyword]) -> Self {
        Self::NONE.and(keywords)
    }

    pub const fn and(self, keywords: &[Keyword]) -> Self {
        match keywords {
            [] => self,
            [first, rest @ ..] => Self(self.0 | 1 << first.bit()).and(rest),
        }
    }

    /// All the catalog's brushes of some kinds.
    pub const fn brushes(kinds: &[BrushKind]) -> Self {
        match kinds {
            [] => Self::NONE,
            [first, rest @ ..] => {
                Self(1 << (Keyword::IN_TABLE.len() + *first as usize)).union(Self::brushes(rest))
            }
        }
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, keyword: Keyword) -> bool {
        self.0 >> keyword.bit() & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Keyword> {
        Keyword::all().iter().copied().filter(move |&keyword| self.has(keyword))
    }
}

/// One of the values that follow a keyword in a fixed order.
#[derive(Clone, Copy)]
pub struct Argument {
    pub field: Field,
    pub optional: bool,
}

/// What the table says of a statement.
pub struct StatementRow {
    /// Its keyword or, if it has none, a few words on what it is.
    pub word: &'static str,
    /// Empty if it has no keyword.
    pub stands_in: &'static [Context],
    pub arguments: &'static [Argument],
    pub holds: Context,
    pub doc: &'static str,
}

/// What the table says of an argument or an option.
pub struct FieldRow {
    /// Empty for an argument.
    pub word: &'static str,
    /// How its value is written.
    pub usage: &'static str,
    /// The statements that take it as an option.
    pub on: Keywords,
    /// Whether giving it again adds to it.
    pub repeats: bool,
    /// Whether an argument that may be left out comes next.
    pub is_next: fn(&Binder) -> bool,
    pub doc: &'static str,
}

/// Names a field and the type of its value. The keys are in [`key`].
pub trait Key: Copy {
    type Value;
    const FIELD: Field;

    fn pick(value: &Value) -> Option<&Self::Value>;
}

impl StatementRow {
    fn of_brush(brush: BrushId) -> &'static Self {
        static DOCS: LazyLock<Vec<String>> =
            LazyLock::new(|| BrushId::all().map(BrushId::describe).collect());
        static ROWS: LazyLock<Vec<StatementRow>> = LazyLock::new(|| {
            let row = |brush: BrushId| StatementRow {
                word: brush.word(),
                stands_in: &[Context::Map, Context::Key],
                arguments: &[],
                holds: Context::Nothing,
                doc: &DOCS[brush.index()],
            };
            BrushId::all().map(row).collect()
        });
        &ROWS[brush.index()]
    }
}

impl Keyword {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Keyword>> = LazyLock::new(|| {
            Keyword::IN_TABLE.iter().copied().chain(BrushId::all().map(Keyword::Brush)).collect()
        });
        &ALL
    }

    /// What it draws, if it is one of the catalog's brushes.
    pub fn drawing(self) -> Option<Brush> {
        if let Self::Brush(brush) = self { Some(brush.brush()) } else { None }
    }

    pub fn word(self) -> &'static str {
        self.row().word
    }

    /// Whether its word starts it. A team member has no word, and that of a `script` is an option's.
    pub fn has_own_word(self) -> bool {
        !self.row().stands_in.is_empty()
    }

    /// The statement that a word starts somewhere.
    pub fn named(word: &str) -> Option<Self> {
        Self::with_word(word).filter(|keyword| keyword.has_own_word())
    }

    pub fn stands_in(self, context: Context) -> bool {
        self.row().stands_in.contains(&context)
    }

    /// Whether a word starts a statement of the top level.
    pub fn is_declaration(word: &str) -> bool {
        Self::named(word).is_some_and(|keyword| keyword.stands_in(Context::Game))
    }

    /// The kind of game-wide name that it has.
    pub fn declares(self) -> Option<NameKind> {
        match self {
            Self::Step | Self::Flag => Some(NameKind::Step),
            Self::Quest => Some(NameKind::Quest),
            Self::Zone => Some(NameKind::Zone),
            Self::Stamp => Some(NameKind::Stamp),
            Self::Let => Some(NameKind::Value),
            Self::Cutscene => Some(NameKind::Cutscene),
            Self::Character => Some(NameKind::Character),
            _ => (sets::MAPS.has(self) || self == Self::Game).then_some(NameKind::Map),
        }
    }

    /// The statements whose options it takes.
    pub fn takes(self) -> Keywords {
        match self {
            Self::Character => Keywords::of(&[self, Self::Trainer, Self::Shop]),
            Self::Port => Keywords::of(&[self, Self::Person]),
            _ => Keywords::of(&[self]),
        }
    }

    /// Whether an author's name that is the same word comes first.
    pub fn yields(self) -> bool {
        YIELDING.has(self)
    }

    pub fn is_thing(self) -> bool {
        sets::THINGS.has(self)
    }

    pub fn is_brush(self) -> bool {
        sets::BRUSHES.has(self)
    }

    /// "`person`", or "a team member"
    pub fn describe(self) -> String {
        if self.word().contains(' ') { self.word().into() } else { format!("`{}`", self.word()) }
    }

    /// `person NAME ["Title"] LOOK at PLACE`
    pub fn usage(self) -> String {
        self.usage_parts().into_iter().map(|(part, _)| part).collect::<Vec<_>>().join(" ")
    }

    /// As it is written after a sketch's key, or a `border`.
    pub fn usage_without_place(self) -> String {
        let parts = self.usage_parts().into_iter().filter(|&(_, field)| field != Some(Field::At));
        parts.map(|(part, _)| part).collect::<Vec<_>>().join(" ")
    }

    /// Its word, each argument, its place and its block.
    pub fn usage_parts(self) -> Vec<(String, Option<Field>)> {
        let word = (!self.word().contains(' ')).then(|| (self.word().into(), None));
        let arguments = self.row().arguments.iter().map(|argument| {
            let usage = argument.field.row().usage;
            (if argument.optional { format!("[{usage}]") } else { usage.into() }, Some(argument.field))
        });
        let place = match self {
            _ if sets::ON_A_TILE.has(self) => Some("at PLACE"),
            Self::Trigger | Self::Hole => Some("at AREA"),
            _ => sets::PLACED.has(self).then_some("AREA"),
        };
        let block = (!matches!(self.row().holds, Context::Nothing | Context::Numbers))
            .then(|| ("{ … }".into(), None));
        word.into_iter()
            .chain(arguments)
            .chain(place.map(|place| (place.into(), Some(Field::At))))
            .chain(block)
            .collect()
    }
}

impl Field {
    pub fn word(self) -> &'static str {
        self.row().word
    }

    /// The options of some statements.
    pub fn options(of: Keywords) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |field| field.row().on.meets(of))
    }

    pub fn option(word: &str, of: Keywords) -> Option<Self> {
        static BY_WORD: LazyLock<FxHashMap<&str, Vec<Field>>> = LazyLock::new(|| {
            let mut by_word = FxHashMap::<_, Vec<_>>::default();
            for &field in Field::ALL {
                by_word.entry(field.word()).or_default().push(field);
            }
            by_word
        });
        BY_WORD.get(word)?.iter().copied().find(|field| field.row().on.meets(of))
    }

    /// See [`Keyword::yields`].
    pub fn yields(self) -> bool {
        YIELDING_OPTIONS.contains(&self) || self.row().on.iter().all(Keyword::yields)
    }

    /// Whether only someone who battles takes it.
    pub fn is_for_battle(self) -> bool {
        self.row().on == Keywords::of(&[Keyword::Trainer])
    }

    pub fn contradicts(self, other: Self) -> bool {
        self != other && CONTRADICTIONS.iter().any(|group| group.contains(&self) && group.contains(&other))
    }

    /// `requires STEP TEXT`
    pub fn usage(self) -> String {
        format!("{} {}", self.word(), self.row().usage).trim().into()
    }
}
