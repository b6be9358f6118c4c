use std::collections::HashMap;

use super::body::{Body, Scope};
use super::error::NameError;
use super::{Dangling, Names, Program, Sought};
use crate::ast::values::{Name, NameKind};
use crate::ast::{Field, Keyword, Reference, Statement, key, sets};
use crate::catalog::{Species, limits};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Everything that a game declares, each kind in the order written.
#[derive(Default)]
pub struct Game<'a> {
    /// The city comes first, wherever it was written.
    pub maps: Vec<MapDeclaration<'a>>,
    /// Each with the quest that it is in.
    pub steps: Vec<(&'a Statement, Option<usize>)>,
    pub quests: Vec<&'a Statement>,
    pub zones: Vec<&'a Statement>,
    /// Those that are declared, and then one for each use of a stamp with parameters.
    pub stamps: Vec<Body<'a>>,
    /// The named values, cutscenes and characters.
    pub definitions: Vec<&'a Statement>,
    /// The species that a `starter` offers, if anything depends on the choice.
    pub starters: &'a [Species],
    /// Whether a condition counts badges.
    pub counts_badges: bool,
    declared: HashMap<(NameKind, &'a str), (usize, Span)>,
    /// Misspelt names, read as what was surely meant so that one typo is one error.
    corrected: HashMap<(NameKind, &'a str), usize>,
    has_too_many_maps: bool,
}

/// A city, map, room or cave.
pub struct MapDeclaration<'a> {
    pub name: &'a str,
    pub body: Body<'a>,
    /// Its position among the maps as they were written.
    pub written: usize,
}

impl MapDeclaration<'_> {
    pub fn is_outdoor(&self) -> bool {
        matches!(self.body.statement.keyword, Keyword::City | Keyword::Map)
    }
}

impl<'a> Game<'a> {
    pub(super) fn declare(program: &Program<'a>, report: &mut Vec<Diagnostic>) -> Self {
        let mut game = Self {
            starters: &program.desugared.starters,
            counts_badges: program.bound.counts_badges,
            ..Self::default()
        };
        let statements = || program.desugared.statements.iter().map(|statement| &**statement);
        let is_city = |statement: &&Statement| statement.keyword == Keyword::City;
        let is_map = |statement: &&Statement| sets::MAPS.has(statement.keyword);
        let mut maps: Vec<_> = statements().filter(is_map).enumerate().collect();
        let mut cities = statements().filter(is_city);
        match cities.next() {
            Some(first) => report.extend(cities.map(|other| second_city(first, other))),
            None if program.is_sound => report.push(NameError::NoCity.at(program.start)),
            None => {}
        }
        maps.sort_by_key(|(_, map)| !is_city(map));
        for (_, map) in &maps {
            game.declare_map(map, report);
        }
        for (map, (written, _)) in game.maps.iter_mut().zip(maps) {
            map.written = written;
        }
        for statement in statements() {
            match statement.keyword {
                Keyword::Step => game.declare_step(statement, None, report),
                Keyword::Quest => {
                    let quest = game.quests.len();
                    game.claim_name(NameKind::Quest, statement, quest, report);
                    game.quests.push(statement);
                    for step in &statement.content {
                        game.declare_step(step, Some(quest), report);
                    }
                }
                Keyword::Zone => {
                    game.claim_name(NameKind::Zone, statement, game.zones.len(), report);
                    game.zones.push(statement);
                }
                Keyword::Stamp => {
                    report.extend(statement.value(key::Name).and_then(unusable_stamp_name));
                    game.claim_name(NameKind::Stamp, statement, game.stamps.len(), report);
                    game.stamps.push(Body::new(statement, report));
                }
                keyword => {
                    if let Some(kind) = keyword.declares().filter(|&kind| kind != NameKind::Map) {
                        game.claim_name(kind, statement, game.definitions.len(), report);
                        game.definitions.push(statement);
                    }
                }
            }
        }
        game
    }

    pub(super) fn declare_map(&mut self, statement: &'a Statement, report: &mut Vec<Diagnostic>) {
        if self.maps.len() == limits::MAPS_HANDLED {
            report.extend((!self.has_too_many_maps).then(|| NameError::TooManyMaps.at(statement.head)));
            self.has_too_many_maps = true;
            return;
        }
        self.claim_name(NameKind::Map, statement, self.maps.len(), report);
        let name = statement.value(key::Name).map_or("", |name| &name.value);
        self.maps.push(MapDeclaration { name, body: Body::new(statement, report), written: self.maps.len() });
    }

    fn declare_step(&mut self, statement: &'a Statement, quest: Option<usize>, report: &mut Vec<Diagnostic>) {
        self.claim_name(NameKind::Step, statement, self.steps.len(), report);
        self.steps.push((statement, quest));
    }

    /// The first declaration of a name is the one that counts.
    fn claim_name(
        &mut self,
        kind: NameKind,
        statement: &'a Statement,
        index: usize,
        report: &mut Vec<Diagnostic>,
    ) {
        let Some(name) = statement.value(key::Name) else { return };
        let &mut (first_index, first) =
            self.declared.entry((kind, &name.value)).or_insert((index, name.span));
        if first_index != index {
            report.push(
                NameError::Duplicate { noun: kind.noun(), name: name.value.clone(), first }.at(name.span),
            );
        }
    }

    /// The position of what a name stands for in its kind's list.
    pub fn find(&self, kind: NameKind, name: &str) -> Option<usize> {
        self.declared
            .get(&(kind, name))
            .map(|&(index, _)| index)
            .or_else(|| self.corrected.get(&(kind, name)).copied())
    }

    /// The name in a declaration.
    pub fn declaration(&self, kind: NameKind, name: &str) -> Option<Span> {
        self.declared.get(&(kind, name)).map(|&(_, span)| span)
    }

    /// What kind of game-wide thing a name is, if any.
    pub fn kind_of(&self, name: &str) -> Option<(&'static str, Span)> {
        NameKind::ALL.into_iter().find_map(|kind| Some((kind.noun(), self.declaration(kind, name)?)))
    }

    pub fn names_of(&self, kind: NameKind) -> impl Iterator<Item = (&'a str, Span)> {
        let statement = move |index| match kind {
            NameKind::Map => self.maps.get(index).map(|map: &MapDeclaration<'a>| map.body.statement),
            NameKind::Step => self.steps.get(index).map(|step: &(&'a Statement, _)| step.0),
            NameKind::Quest => self.quests.get(index).copied(),
            NameKind::Zone => self.zones.get(index).copied(),
            NameKind::Stamp => self.stamps.get(index).map(|stamp: &Body<'a>| stamp.statement),
            NameKind::Value | NameKind::Cutscene | NameKind::Character => {
                self.definitions.get(index).copied()
            }
        };
        // Neither the flags that the compiler names nor the instances of a stamp can be written.
        let is_written = move |&(index, statement): &(usize, &Statement)| {
            statement
                .name()
                .is_some_and(|name| !name.value.contains('.') && self.find(kind, &name.value) == Some(index))
                && statement.keyword.declares() == Some(kind)
        };
        (0..)
            .map_while(statement)
            .enumerate()
            .filter(is_written)
            .map(|(_, statement)| statement)
            .filter_map(|statement| statement.value(key::Name))
            .map(|name| (&*name.value, name.span))
    }

    pub(super) fn resolve(&mut self, reference: &'a Reference, names: &mut Names) {
        let Reference { kind, name } = reference;
        if let Some(declaration) = self.declaration(*kind, &name.value) {
            return names.link(name.span, declaration);
        }
        if *kind == NameKind::Map && self.has_too_many_maps {
            return;
        }
        let dangling =
            Dangling { name, sought: Sought::Game(*kind), is_a: self.kind_of(&name.value), via: Vec::new() };
        let meant = names.dangling(dangling, self.names_of(*kind));
        if let Some(index) = meant.and_then(|meant| self.find(*kind, &meant)) {
            self.corrected.insert((*kind, &name.value), index);
        }
    }

    /// A stamp's names join those of whatever uses it, so it must be built first.
    pub(super) fn build_scopes(&mut self, innermost_first: &[usize], report: &mut Vec<Diagnostic>) {
        for &stamp in innermost_first {
            self.stamps[stamp].scope = Scope::of(&self.stamps[stamp], self, report);
        }
        for map in 0..self.maps.len() {
            self.maps[map].body.scope = Scope::of(&self.maps[map].body, self, report);
        }
    }

    pub fn has_city(&self) -> bool {
        self.maps.first().is_some_and(|map| map.body.statement.keyword == Keyword::City)
    }
}

/// A stamp is used by its name and a place, which must not read as something else.
fn unusable_stamp_name(name: &Name) -> Option<Diagnostic> {
    let is_statement =
        matches!(Keyword::named(&name.value), Some(Keyword::Door | Keyword::Sign | Keyword::Sketch));
    let is_option =
        Field::option(&name.value, sets::MAPS.and(&[Keyword::Stamp])).is_some_and(|option| !option.yields());
    (is_statement || is_option)
        .then(|| NameError::StampNamedLikeKeyword { name: name.value.clone() }.at(name.span))
}

/// A `game` has become a city of the compiler's own by now.
fn second_city(first: &Statement, other: &Statement) -> Diagnostic {
    match (first.is_synthetic, other.is_synthetic) {
        (false, false) => NameError::SecondCity { first: first.head }.at(other.head),
        (true, true) => NameError::SecondGame { first: first.head }.at(other.head),
        (true, false) => NameError::CityBesideGame { game: first.head }.at(other.head),
        (false, true) => NameError::CityBesideGame { game: other.head }.at(first.head),
    }
}
