//! The values that arguments and options have.

use super::Statement;
use crate::catalog::{Catalog, Dir, Species};
use crate::source::{Span, Spanned};

/// An author's word, with its accents composed.
pub type Name = Spanned<String>;

/// `3,4`, `40x30` or `2..4`
pub type Pair = (i32, i32);

/// What a game-wide name stands for. Each kind has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Map,
    Step,
    Quest,
    Zone,
    Stamp,
    Value,
    Cutscene,
    Character,
}

impl NameKind {
    pub const ALL: [Self; 8] = [
        Self::Map,
        Self::Step,
        Self::Quest,
        Self::Zone,
        Self::Stamp,
        Self::Value,
        Self::Cutscene,
        Self::Character,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Step => "step",
            Self::Quest => "quest",
            Self::Zone => "zone",
            Self::Stamp => "stamp",
            Self::Value => "value",
            Self::Cutscene => "cutscene",
            Self::Character => "character",
        }
    }
}

/// The type of a parameter or a named value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Text,
    Team,
    Direction,
    Person,
    Place,
    Catalog(Catalog),
    Name(NameKind),
}

impl Type {
    pub const ALL: [Self; 12] = [
        Self::Number,
        Self::Text,
        Self::Catalog(Catalog::Species),
        Self::Catalog(Catalog::Item),
        Self::Team,
        Self::Person,
        Self::Place,
        Self::Name(NameKind::Step),
        Self::Name(NameKind::Map),
        Self::Name(NameKind::Zone),
        Self::Catalog(Catalog::Look),
        Self::Direction,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Text => "text",
            Self::Team => "team",
            Self::Direction => "direction",
            Self::Person => "person",
            Self::Place => "place",
            Self::Catalog(catalog) => catalog.noun(),
            Self::Name(kind) => kind.noun(),
        }
    }

    /// Whether a `let` can hold one. The others have names already, or mean something only on one map.
    pub fn can_be_named(self) -> bool {
        matches!(
            self,
            Self::Number | Self::Text | Self::Team | Self::Catalog(Catalog::Species | Catalog::Item)
        )
    }
}

/// What a `let` or a parameter stands for.
#[derive(Clone, Debug)]
pub enum Constant {
    /// `None` while a definition is checked by itself, with no arguments.
    Number(Option<i64>),
    Text(String),
    Team(Box<Statement>),
    Direction(Dir),
    Person(Vec<Name>),
    Place(Place),
    Catalog(Catalog, &'static str),
    Name(NameKind, Name),
}

impl Constant {
    pub fn type_of(&self) -> Type {
        match *self {
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
            Self::Team(_) => Type::Team,
            Self::Direction(_) => Type::Direction,
            Self::Person(_) => Type::Person,
            Self::Place(_) => Type::Place,
            Self::Catalog(catalog, _) => Type::Catalog(catalog),
            Self::Name(kind, _) => Type::Name(kind),
        }
    }
}

/// What one use of a definition gives one of its parameters.
#[derive(Clone, Debug)]
pub struct Argument {
    /// As it is declared.
    pub parameter: Name,
    pub value: Constant,
}

/// A level or a range of them: as written, or counted from the `level` of a trainer, a map or a zone.
#[derive(Clone, Copy, Debug)]
pub enum Level<T> {
    Absolute(T),
    Relative(T),
}

/// The right answer of a quiz.
#[derive(Clone, Copy, Debug)]
pub enum Solution {
    Yes,
    No,
    /// One of its `choices`, counted from 1.
    Choice(usize),
}

/// The name of the flag that remembers the player's first partner. No author can write one with a dot.
pub fn starter_flag(species: Species) -> String {
    format!("starter.{}", species.key())
}

/// A tile, or an area that is known by a name.
#[derive(Clone, Debug)]
pub struct Place {
    pub anchor: Anchor,
    pub offset: Option<Pair>,
    pub span: Span,
}

impl Place {
    /// Its coordinates, if it is written as nothing more.
    pub fn as_tile(&self) -> Option<Pair> {
        if let (Anchor::Tile(tile), None) = (&self.anchor, self.offset) { Some(*tile) } else { None }
    }
}

/// What a [`Place`] is counted from.
#[derive(Clone, Debug)]
pub enum Anchor {
    Tile(Pair),
    All,
    /// At least one name. Each part of `west.nurse` or `lab.front` is one.
    Named(Vec<Name>),
}

/// Shapes joined by `and`: at least one.
pub type Area = Vec<Spanned<Shape>>;

/// One piece of an [`Area`].
#[derive(Clone, Debug)]
pub enum Shape {
    Place(Place),
    Rectangle(Place, Pair),
    Line { stops: Vec<Place>, width: i32 },
}

impl Shape {
    pub fn as_place(&self) -> Option<&Place> {
        if let Self::Place(place) = self { Some(place) } else { None }
    }
}

/// What someone looks like.
#[derive(Clone, Debug)]
pub enum Look {
    BuiltIn(&'static str),
    Custom(String),
}

/// The picture beside someone's dialogue.
#[derive(Clone, Debug)]
pub enum Portrait {
    Look(Look),
    Url(String),
}

/// A picture behind battles.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub url: String,
    pub platforms: bool,
}

/// What stands on a step's gates.
#[derive(Clone, Copy, Debug)]
pub enum Blocker {
    Wall,
    Person,
    Tile(i32),
}

/// Some number of one item.
#[derive(Clone, Copy, Debug)]
pub struct Items {
    pub item: &'static str,
    pub count: i32,
}

/// What a script gives or takes.
#[derive(Clone, Copy, Debug)]
pub enum Goods {
    Items(Items),
    Pokemon(Species, i32),
    Money(i32),
}

/// One part of a reward.
#[derive(Clone, Copy, Debug)]
pub enum Prize {
    Money(i32),
    Balls(i32),
    Potions(i32),
    Pokemon(Species, i32),
    Items(Items),
}

/// Where a `move` goes.
#[derive(Clone, Debug)]
pub enum Walk {
    Legs(Vec<(Dir, i32)>),
    To(Place),
}

/// Someone's round.
#[derive(Clone, Debug)]
pub struct Patrol {
    pub stops: Vec<Place>,
    pub looped: bool,
    pub run: bool,
    pub pause: f64,
}

/// A step that someone waits for, and what they say meanwhile.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub step: Name,
    pub text: String,
}

/// The checks of an `if`. A `not` before brackets has been moved onto the checks within.
#[derive(Clone, Debug)]
pub enum Condition {
    Clause(Clause),
    /// Two or more, joined by `or` if `any`, and otherwise by `and`.
    Joined {
        any: bool,
        parts: Vec<Condition>,
    },
}

impl Condition {
    /// `parts` has at least one.
    pub fn joined(any: bool, mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.swap_remove(0) } else { Self::Joined { any, parts } }
    }

    pub fn of(test: Test, span: Span) -> Self {
        Self::Clause(Clause { negated: false, test, span })
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Clause(clause) => Self::Clause(Clause { negated: !clause.negated, ..clause }),
            Self::Joined { any, parts } => {
                Self::Joined { any: !any, parts: parts.into_iter().map(Self::negated).collect() }
            }
        }
    }

    pub fn clauses(&self) -> usize {
        match self {
            Self::Clause(_) => 1,
            Self::Joined { parts, .. } => parts.iter().map(Self::clauses).sum(),
        }
    }
}

/// One check of a [`Condition`].
#[derive(Clone, Debug)]
pub struct Clause {
    pub negated: bool,
    pub test: Test,
    pub span: Span,
}

/// What a [`Clause`] asks.
#[derive(Clone, Debug)]
pub enum Test {
    Items(Items),
    Pokemon(Species),
    Money(i32),
    Badges(i32),
    Done(Name),
    /// Whether it was their pick in a `starter`.
    Chose(Species),
}

/// A field of the city file, and its JSON.
#[derive(Clone, Debug)]
pub struct Extra {
    pub field: Spanned<String>,
    /// The JSON itself, or the path of its file.
    pub text: Spanned<String>,
    pub from_file: bool,
}
