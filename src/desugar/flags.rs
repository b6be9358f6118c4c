//! Flags: those that are declared, those that a short form needs, and those that remember the starter.

use super::Rewriter;
use super::error::PatternError;
use crate::ast::values::{Blocker, Name, Test, starter_flag};
use crate::ast::{Field, Keyword, Statement, Value, key};
use crate::catalog::{Brush, Species, limits};
use crate::city::FLAG_PREFIX;
use crate::source::Spanned;

/// In a quest of its own, a flag is no part of the main story, and the Journal never lists it as still to do.
fn flag(source: &Statement, name: &Name, title: Spanned<String>) -> Statement {
    let id = Value::Id(format!("{FLAG_PREFIX}{}", name.value));
    let [quest, step] = [Keyword::Quest, Keyword::Step].map(|keyword| {
        source.derive(keyword).with(id.clone()).with_spanned(Value::Title(title.value.clone()), title.span)
    });
    quest.holding([step
        .with_spanned(Value::Name(name.clone()), name.span)
        .copying(source, &[Field::Blocked, Field::Blocker])])
}

pub fn declared(statement: &Statement) -> Statement {
    match statement.name() {
        Some(name) => flag(statement, name, statement.title()),
        None => statement.derive(Keyword::Quest),
    }
}

impl Rewriter<'_, '_> {
    /// The step that a short form completes: its own, or a flag that is named after its map and itself.
    pub(super) fn step_of(&mut self, statement: &Statement, map: Option<&Name>) -> Option<Name> {
        if statement.has(Field::Completes) {
            return statement.value(key::Completes).cloned();
        }
        let Some(map) = map else {
            self.report(statement.head, PatternError::StepInStamp(statement.keyword));
            return None;
        };
        let own = statement.name()?;
        let name = Spanned::new(format!("{}.{}", map.value, own.value), own.span);
        let mut flag = flag(statement, &name, statement.title());
        // A way that is to be opened has to look shut.
        if let Some(Brush::Object(tile)) = Brush::named("fence").filter(|_| statement.has(Field::Opens)) {
            flag.content = flag
                .content
                .into_iter()
                .map(|step| step.with(Value::Blocker(Blocker::Tile(tile as i32))))
                .collect();
        }
        self.add_flag(&name, flag);
        Some(name)
    }

    fn add_flag(&mut self, name: &Name, flag: Statement) -> bool {
        let is_new = self.flag_names.insert(name.value.clone());
        self.flags.extend(is_new.then_some(flag));
        is_new
    }

    /// The actions that note which species was picked. DreamMist does not say, so they look at the party.
    pub(super) fn remember_starter(&mut self, starter: &Statement) -> Option<Statement> {
        let mut note = |species: Species| {
            let name = Spanned::new(starter_flag(species), starter.head);
            let title = Spanned::new(format!("You chose {}", species.name()), starter.head);
            if self.add_flag(&name, flag(starter, &name, title)) {
                self.starters.push(species);
            }
            (species, starter.completion(&name))
        };
        let offered = starter.value(key::Choices)?.iter().take(limits::STARTERS);
        let mut notes: Vec<_> = offered.map(|&species| note(species)).collect();
        let (_, last) = notes.pop()?;
        Some(notes.into_iter().rfold(last, |others, (species, note)| {
            starter.check(Test::Pokemon(species)).holding([note]).otherwise([others])
        }))
    }
}
