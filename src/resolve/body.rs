//! The statements of one map or stamp, and the names that they declare.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::error::NameError;
use super::{Game, sketch};
use crate::ast::values::{Name, NameKind, Pair};
use crate::ast::{Field, Keyword, Statement, key, sets};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// A map or a stamp.
pub struct Body<'a> {
    pub statement: &'a Statement,
    /// In the order that they paint.
    pub items: Vec<Item<'a>>,
    pub scope: Scope<'a>,
}

/// A statement of a [`Body`], or what a key of one of its sketches or a `place` stands for.
pub struct Item<'a> {
    pub statement: &'a Statement,
    /// For a key: the position of its sketch among the items, and its tiles in that sketch.
    pub drawn: Option<(usize, Rc<[Pair]>)>,
    /// For what a `place` stands for: the position of its generator among the items, and that `place`.
    pub host: Option<(usize, &'a Statement)>,
    /// The stamp that it puts down or paints with.
    pub stamp: Option<usize>,
}

/// What can be named from within a [`Body`].
#[derive(Default)]
pub struct Scope<'a> {
    pub names: BTreeMap<&'a str, Vec<Entry>>,
    /// Its doors, by where they lead.
    pub doors: BTreeMap<Target, Doors>,
}

/// Where a name leads, by the position of an item.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Own(usize),
    /// To whatever has the same name in the stamp that this item puts down.
    Inside(usize),
}

/// Where a door leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Map(usize),
    /// The room of a `staffed` building with no `as`. It is named after the map that the building ends
    /// up on, with this ending.
    Staffed(&'static str),
    Unknown,
}

/// The doors that lead to one [`Target`].
#[derive(Default)]
pub struct Doors {
    pub entries: Vec<Entry>,
    /// Whether any of them has no `arrive`.
    pub need_door_back: bool,
}

impl<'a> Body<'a> {
    pub(super) fn new(statement: &'a Statement, report: &mut Vec<Diagnostic>) -> Self {
        let mut items = Vec::with_capacity(statement.content.len());
        for inner in &statement.content {
            if inner.keyword == Keyword::Exit && statement.keyword == Keyword::Stamp {
                report.push(NameError::ExitInStamp.at(inner.head));
                continue;
            }
            let position = items.len();
            items.push(Item { statement: inner, drawn: None, host: None, stamp: None });
            for place in inner.content.iter().filter(|own| own.keyword == Keyword::Place) {
                let guest = place.value(key::Meaning);
                items.extend(guest.map(|statement| Item {
                    statement,
                    drawn: None,
                    host: Some((position, place)),
                    stamp: None,
                }));
            }
            if inner.keyword == Keyword::Sketch {
                let keys = sketch::keys(inner, report).into_iter();
                items.extend(keys.map(|(statement, tiles)| Item {
                    statement,
                    drawn: Some((position, tiles)),
                    host: None,
                    stamp: None,
                }));
            }
        }
        let body = Self { statement, items, scope: Scope::default() };
        body.check_place_keys(report);
        body
    }

    /// A map has one `spawn` and a stamp one `entrance`, be it an option or a key.
    fn check_place_keys(&self, report: &mut Vec<Diagnostic>) {
        let (own, option) = match self.statement.keyword {
            Keyword::Stamp => (Keyword::Entrance, Field::Entrance),
            _ => (Keyword::Spawn, Field::Spawn),
        };
        let mut first = self.statement.span_of(option);
        for item in self
            .items
            .iter()
            .filter(|item| matches!(item.statement.keyword, Keyword::Spawn | Keyword::Entrance))
        {
            let (keyword, span) = (item.statement.keyword, item.statement.head);
            let is_drawn_twice = item.drawn.as_ref().is_some_and(|(_, tiles)| tiles.len() > 1);
            if keyword != own {
                report.push(NameError::ForeignPlaceKey { keyword, of: self.statement.keyword }.at(span));
            } else if first.is_some() || is_drawn_twice {
                report.push(NameError::SecondPlaceKey { keyword, first }.at(span));
            }
            first = first.or(Some(span));
        }
    }

    /// The item of the key that stands for the map's `spawn` or the stamp's `entrance`.
    pub fn place_key(&self, keyword: Keyword) -> Option<usize> {
        self.items.iter().position(|item| item.statement.keyword == keyword)
    }

    pub fn has_entrance(&self) -> bool {
        self.statement.has(Field::Entrance) || self.place_key(Keyword::Entrance).is_some()
    }
}

impl<'a> Item<'a> {
    /// The names that it goes by. A Pokémon with none is known by its species, which is not listed here.
    pub fn names(&self) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.statement.names()
    }

    /// The stamp that it makes part of the map, names and doors included. A border's or a scatter's is not.
    pub fn puts_down(&self) -> Option<usize> {
        self.stamp.filter(|_| self.statement.keyword == Keyword::UseStamp)
    }

    pub fn target(&self, game: &Game) -> Option<Target> {
        let statement = self.statement;
        let map = |name: Option<&Name>| {
            name.and_then(|name| game.find(NameKind::Map, &name.value)).map_or(Target::Unknown, Target::Map)
        };
        if !sets::DOORWAYS.has(statement.keyword) {
            None
        } else if !statement.has(Field::Staffed) {
            (statement.has(Field::To) || statement.keyword == Keyword::Door)
                .then(|| map(statement.value(key::To)))
        } else if statement.has(Field::As) {
            Some(map(statement.value(key::As)))
        } else {
            Some(Target::Staffed(super::staffed::ending(statement)))
        }
    }
}

impl Target {
    /// The map that it is, for a door on the map `from`.
    pub fn map(self, from: usize, game: &Game) -> Option<usize> {
        match self {
            Self::Map(map) => Some(map),
            Self::Staffed(ending) => game.find(NameKind::Map, &format!("{}{ending}", game.maps[from].name)),
            Self::Unknown => None,
        }
    }
}

impl<'a> Scope<'a> {
    /// The stamps that `body` uses must have their scopes already.
    pub(super) fn of(body: &Body<'a>, game: &Game<'a>, report: &mut Vec<Diagnostic>) -> Self {
        let mut scope = Self::default();
        let mut first_of_kind: HashMap<(&str, &str), Span> = HashMap::new();
        for (position, item) in body.items.iter().enumerate() {
            let statement = item.statement;
            for name in item.names() {
                let noun = noun_of(statement, name.span);
                match *first_of_kind.entry((noun, &name.value)).or_insert(name.span) {
                    first if first == name.span => {
                        scope.names.entry(&name.value).or_default().push(Entry::Own(position))
                    }
                    first => report
                        .push(NameError::Duplicate { noun, name: name.value.clone(), first }.at(name.span)),
                }
            }
            if let Some(species) = statement.value(key::Species).filter(|_| !statement.has(Field::As)) {
                scope.names.entry(species.key()).or_default().push(Entry::Own(position));
            }
            if let Some(target) = item.target(game) {
                scope.add_door(target, Entry::Own(position), !statement.has(Field::Arrive));
            }
            let Some(inner) = item.puts_down().map(|stamp| &game.stamps[stamp].scope) else { continue };
            for &name in
                inner.names.keys().filter(|_| statement.has(Field::OfStamp) && !statement.has(Field::As))
            {
                scope.names.entry(name).or_default().push(Entry::Inside(position));
            }
            for (&target, doors) in &inner.doors {
                scope.add_door(target, Entry::Inside(position), doors.need_door_back);
            }
        }
        scope
    }

    fn add_door(&mut self, target: Target, entry: Entry, needs_door_back: bool) {
        let doors = self.doors.entry(target).or_default();
        doors.entries.push(entry);
        doors.need_door_back |= needs_door_back;
    }
}

/// What kind of thing the name at `name` stands for. Two of a kind cannot share a name.
pub fn noun_of(statement: &Statement, name: Span) -> &'static str {
    let is_own_name = statement.value(key::Name).is_some_and(|own| own.span == name);
    match statement.keyword {
        Keyword::Trigger if is_own_name => "trigger",
        keyword if keyword.is_thing() => "person",
        _ => "place",
    }
}
