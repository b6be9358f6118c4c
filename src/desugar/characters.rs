//! Gives someone the title, the look and the options of their character.

use super::Rewriter;
use crate::ast::values::NameKind;
use crate::ast::{Entry, Field, Keyword, Statement, Value, key};

impl Rewriter<'_, '_> {
    pub(super) fn take_on_character(&self, statement: &mut Statement) {
        let Some(character) = self.declaration(NameKind::Character, statement.value(key::OfCharacter)) else {
            return;
        };
        if !statement.has(Field::Title) {
            let title = character.title();
            statement.entries.push(Entry {
                field: Field::Title,
                span: title.span,
                value: Some(Value::Title(title.value)),
            });
        }
        statement.character = Some(character.span);
        statement.borrowed_bytes = statement.borrowed_bytes.saturating_add(character.size() as u32);

        // A trainer has their battle wherever they are given a team or its level, and otherwise from the start.
        let has_battle = |part: &Statement| part.has(Field::Team) || part.has(Field::BaseLevel);
        let starts_with_battle =
            has_battle(statement) || !statement.all(key::From).any(|phase| has_battle(phase.value));
        let keyword = statement.keyword;
        inherit(statement, character, |field| {
            field == Field::Look
                || field.row().on.has(keyword) && (starts_with_battle || !field.is_for_battle())
        });
        for entry in &mut statement.entries {
            if let Some(Value::From(phase)) = &mut entry.value
                && has_battle(phase)
                && keyword == Keyword::Trainer
            {
                inherit(phase, character, Field::is_for_battle);
            }
        }
    }
}

/// Copies the fields of `from` that `statement` does not overrule.
pub fn inherit(statement: &mut Statement, from: &Statement, applies: impl Fn(Field) -> bool) {
    let own: Vec<_> = statement.entries.iter().map(|entry| entry.field).collect();
    let is_open = |field: Field| own.iter().all(|&own| own != field && !own.contradicts(field));
    statement
        .entries
        .extend(from.entries.iter().filter(|entry| applies(entry.field) && is_open(entry.field)).cloned());
}
