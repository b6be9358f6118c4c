//! Definitions, parameters and marks that nothing uses.

use rustc_hash::FxHashSet;

use super::error::NameError;
use super::{Body, Game, Names};
use crate::ast::{Bound, Keyword, Statement, key};
use crate::diagnostic::Diagnostic;

/// Marks are looked up while lowering, so this comes after it.
pub fn unused(game: &Game, names: &Names, bound: &Bound) -> Vec<Diagnostic> {
    let is_used =
        |statement: &Statement| statement.value(key::Name).is_none_or(|name| names.is_used(name.span));
    let (used, idle): (Vec<&Body>, Vec<_>) = game.stamps.iter().partition(|stamp| is_used(stamp.statement));
    let items = game.maps.iter().map(|map| &map.body).chain(used).flat_map(|body| &body.items);
    let marks = items.map(|item| item.statement).filter(|statement| statement.keyword == Keyword::Mark);
    let definitions = idle.into_iter().map(|stamp| stamp.statement).chain(game.definitions.iter().copied());

    // Giving a parameter a value is no use of it.
    let read: FxHashSet<_> = bound.links.iter().map(|link| link.declaration).collect();
    let templates = game.stamps.iter().map(|stamp| stamp.statement).chain(game.definitions.iter().copied());
    let parameters = templates.filter_map(|template| template.value(key::Parameters)).flatten();
    let unread =
        parameters.filter(|parameter| parameter.name().is_some_and(|name| !read.contains(&name.span)));

    let unused = definitions.chain(marks).filter(|statement| !is_used(statement)).chain(unread);
    let report = |statement: &Statement| {
        let name = statement.value(key::Name)?;
        Some(NameError::Unused { keyword: statement.keyword, name: name.value.clone() }.at(name.span))
    };
    unused.filter_map(report).collect()
}
