//! Checks, joined by `not`, `and` and `or`, which bind in that order.

use super::actions::{Owned, item_or_species};
use super::{catalog, names, numbers, term};
use crate::ast::Binder;
use crate::ast::error::FormError;
use crate::ast::values::{Condition, Test};
use crate::catalog::limits;
use crate::syntax::{MAX_NESTING, TokenKind};

pub fn condition(binder: &mut Binder) -> Option<Condition> {
    alternatives(binder, 0)
}

fn alternatives(binder: &mut Binder, depth: usize) -> Option<Condition> {
    joined(binder, "or", |binder| joined(binder, "and", |binder| operand(binder, depth)))
}

/// Every part is read, even after one has failed.
fn joined(
    binder: &mut Binder,
    word: &'static str,
    read: impl Fn(&mut Binder) -> Option<Condition>,
) -> Option<Condition> {
    let mut parts = vec![read(binder)];
    while binder.take_word(word) {
        parts.push(read(binder));
    }
    Some(Condition::joined(word == "or", parts.into_iter().collect::<Option<_>>()?))
}

fn operand(binder: &mut Binder, depth: usize) -> Option<Condition> {
    let start = binder.next_span();
    let negated = binder.take_word("not");
    let turned = |condition: Condition| if negated { condition.negated() } else { condition };
    let Some(bracket) = binder.take(TokenKind::OpenBracket) else {
        let tests = tests(binder)?.into_iter().map(|test| Condition::of(test, binder.span_from(start)));
        return Some(turned(Condition::joined(false, tests.collect())));
    };
    if depth == MAX_NESTING {
        return binder.derail(bracket.span, FormError::DeepBrackets);
    }
    let inner = alternatives(binder, depth + 1);
    binder.expect(TokenKind::CloseBracket, "`and`, `or` or `)`")?;
    inner.map(turned)
}

/// One, or with `done a, b` several that must all hold.
fn tests(binder: &mut Binder) -> Option<Vec<Test>> {
    let mut tests = vec![test(binder)?];
    while matches!(tests[0], Test::Done(_)) && binder.take(TokenKind::Comma).is_some() {
        tests.push(Test::Done(names::step(binder)?));
    }
    Some(tests)
}

fn test(binder: &mut Binder) -> Option<Test> {
    type Read = fn(&mut Binder) -> Option<Test>;
    const TESTS: [(&str, Read); 5] = [
        ("has", |binder| match item_or_species(binder, &[], limits::BAG_ITEMS)? {
            Owned::Items(items) => Some(Test::Items(items)),
            Owned::Species(species) => Some(Test::Pokemon(species)),
        }),
        ("money", |binder| numbers::money(binder).map(Test::Money)),
        ("badges", |binder| {
            binder.bound.counts_badges = true;
            numbers::whole(binder, "a number of badges", limits::BADGES).map(Test::Badges)
        }),
        ("done", |binder| names::step(binder).map(Test::Done)),
        ("chose", |binder| catalog::starter(binder).map(Test::Chose)),
    ];
    match term::choice(binder, TESTS.into_iter()) {
        Some(read) => read(binder),
        None => binder.give_up(),
    }
}
