//! The values of cutscenes.

use std::ops::RangeInclusive;

use super::people::skip_amount;
use super::{areas, catalog, levels, numbers, term};
use crate::ast::values::{Goods, Items, Place, Walk};
use crate::ast::{Binder, Context, Expected, Keyword, Statement};
use crate::catalog::{Catalog, Species, limits};
use crate::syntax::TokenKind;

/// As many steps as one list of actions can hold.
const LONGEST_WALK: i32 = (limits::ACTIONS_IN_A_LIST * limits::STEPS_IN_A_MOVE) as i32;

pub fn script(binder: &mut Binder) -> Option<Box<Statement>> {
    Some(Box::new(binder.nested(Keyword::Script, binder.previous_span(), |binder, script| {
        binder.options(script);
        binder.expect_block(script);
    })))
}

pub fn otherwise(binder: &mut Binder) -> Option<Box<Statement>> {
    Some(Box::new(binder.nested(Keyword::Else, binder.previous_span(), |binder, branch| {
        binder.could_take(|| [Expected::Joint("if")]);
        if binder.keyword_ahead() == Some("if") {
            branch.content.extend(binder.statement(Context::Script));
        } else {
            binder.expect_block(branch);
        }
    })))
}

pub enum Owned {
    Items(Items),
    Species(Species),
}

pub fn item_or_species(binder: &mut Binder, keywords: &[&str], counts: RangeInclusive<i32>) -> Option<Owned> {
    match catalog::entry(binder, &[Catalog::Item, Catalog::Species], keywords, "an item or a species") {
        Some((Catalog::Item, item)) => {
            Some(Owned::Items(Items { item, count: numbers::count(binder, counts)? }))
        }
        Some((_, species)) => Species::with_key(species).map(Owned::Species),
        None => skip_amount(binder),
    }
}

pub fn given(binder: &mut Binder) -> Option<Goods> {
    if binder.take_word("money") {
        return numbers::money(binder).map(Goods::Money);
    }
    match item_or_species(binder, &["money"], limits::SCRIPT_ITEMS)? {
        Owned::Items(items) => Some(Goods::Items(items)),
        Owned::Species(species) => Some(Goods::Pokemon(species, levels::level(binder)?)),
    }
}

pub fn taken(binder: &mut Binder) -> Option<Goods> {
    if binder.take_word("money") {
        return numbers::money(binder).map(Goods::Money);
    }
    let Some((_, item)) = catalog::entry(binder, &[Catalog::Item], &["money"], "an item or `money`") else {
        return skip_amount(binder);
    };
    Some(Goods::Items(Items { item, count: numbers::count(binder, limits::SCRIPT_ITEMS)? }))
}

pub fn walk(binder: &mut Binder) -> Option<Walk> {
    if binder.take_word("to") {
        return areas::place(binder).map(Walk::To);
    }
    let fits = |_: &Binder, word: &str| term::directions().any(|(direction, _)| direction == word);
    Some(Walk::Legs(binder.separated(TokenKind::Comma, fits, |binder| {
        let (dir, tiles) = (term::direction(binder), numbers::count(binder, 1..=LONGEST_WALK));
        dir.zip(tiles)
    })))
}

pub fn destination(binder: &mut Binder) -> Option<Place> {
    if binder.take_word("to") { areas::place(binder) } else { binder.expected("`to`") }
}

pub fn choices(binder: &mut Binder) -> Option<Vec<Species>> {
    Some(catalog::list(binder, Catalog::Species, catalog::species))
}
