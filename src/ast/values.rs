//! The values that arguments and options have.

use crate::catalog::{Dir, Species};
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
}

impl NameKind {
    pub const ALL: [Self; 5] = [Self::Map, Self::Step, Self::Quest, Self::Zone, Self::Stamp];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Step => "step",
            Self::Quest => "quest",
            Self::Zone => "zone",
            Self::Stamp => "stamp",
        }
    }
}

/// A tile, or an area that is known by a name.
#[derive(Clone, Debug)]
pub struct Place {
    pub anchor: Anchor,
    pub offset: Option<Pair>,
    pub span: Span,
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

/// The checks of an `if`.
#[derive(Clone, Debug)]
pub struct Condition {
    /// At least one.
    pub clauses: Vec<Clause>,
    /// Whether they are joined by `or`.
    pub any: bool,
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
}

/// A field of the city file, and its JSON.
#[derive(Clone, Debug)]
pub struct Extra {
    pub field: Spanned<String>,
    /// The JSON itself, or the path of its file.
    pub text: Spanned<String>,
    pub from_file: bool,
}
