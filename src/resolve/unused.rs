//! Stamps and marks that nothing uses.

use super::error::NameError;
use super::{Body, Game, Names};
use crate::ast::{Keyword, key};
use crate::diagnostic::Diagnostic;

/// Marks are looked up while lowering, so this comes after it.
pub fn unused(game: &Game, names: &Names) -> Vec<Diagnostic> {
    let is_used =
        |stamp: &&Body| stamp.statement.value(key::Name).is_none_or(|name| names.is_used(name.span));
    let (used, idle): (Vec<_>, Vec<_>) = game.stamps.iter().partition(is_used);
    let items = game.maps.iter().map(|map| &map.body).chain(used).flat_map(|body| &body.items);
    let marks = items.map(|item| item.statement).filter(|statement| statement.keyword == Keyword::Mark);
    let unused = idle.into_iter().map(|stamp| stamp.statement).chain(marks).filter_map(|statement| {
        let name = statement.value(key::Name).filter(|name| !names.is_used(name.span))?;
        Some(NameError::Unused { keyword: statement.keyword, name: name.value.clone() }.at(name.span))
    });
    unused.collect()
}
