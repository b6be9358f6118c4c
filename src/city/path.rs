use std::borrow::Cow;
use std::fmt;

use super::OUTSIDE;

/// The way to one value in a city's JSON, such as `interiors[2].npcs[0].story.after`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldPath(pub Vec<Segment>);

/// One step of a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Key(Cow<'static, str>),
    Index(usize),
}

impl FieldPath {
    /// The one list that only a source has, and so is in no path that a report shows.
    pub const EXITS: &str = "(exits)";

    /// The path of one of [`City::maps`](super::City::maps).
    pub fn map(index: usize) -> Self {
        if index == OUTSIDE { Self::default() } else { Self::default().item("interiors", index - 1) }
    }

    pub fn key(&self, key: &'static str) -> Self {
        self.then(Segment::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Segment::Index(index))
    }

    /// An entry of the list in a field.
    pub fn item(&self, list: &'static str, index: usize) -> Self {
        self.key(list).index(index)
    }

    /// The map that it is in, and the rest of it.
    pub fn split_map(&self) -> (usize, &[Segment]) {
        match &self.0[..] {
            [Segment::Key(key), Segment::Index(index), rest @ ..] if key == "interiors" => (index + 1, rest),
            whole => (OUTSIDE, whole),
        }
    }

    /// The path of the person, door, step or field of a map that it is in.
    pub fn object(&self) -> Self {
        let rest = self.split_map().1.len();
        Self(self.0[..self.0.len() - rest.saturating_sub(2)].to_vec())
    }

    fn then(&self, segment: Segment) -> Self {
        Self(self.0.iter().cloned().chain([segment]).collect())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, segment)| match segment {
            Segment::Key(key) if position == 0 => write!(out, "{key}"),
            Segment::Key(key) => write!(out, ".{key}"),
            Segment::Index(index) => write!(out, "[{index}]"),
        })
    }
}
