//! Levels: plain ones, and those that count from the `level` of a trainer, a map or a zone.

use std::ops::RangeInclusive;

use super::numbers;
use super::sums::Sums;
use crate::ast::values::{Level, Pair, Type};
use crate::ast::{Binder, Field, Keyword, Keywords};
use crate::catalog::limits;
use crate::syntax::TokenKind;

const OFFSET: RangeInclusive<i32> = -99..=99;

/// Passes over the word `level`, unless it is the name of the number.
fn skip_word(binder: &mut Binder) {
    let number_follows = matches!(binder.kind_at(1), Some(TokenKind::Number | TokenKind::Range))
        || binder.word_at(1).is_some_and(|word| binder.is_value(word, Type::Number));
    if number_follows || !binder.is_value("level", Type::Number) {
        binder.take_word("level");
    }
}

fn has_sign(binder: &Binder) -> bool {
    let is_negative = || binder.next_text().is_some_and(|digits| digits.starts_with('-'));
    match binder.kind_at(0) {
        Some(TokenKind::Plus | TokenKind::Minus) => true,
        Some(TokenKind::Number | TokenKind::Range) => is_negative(),
        _ => false,
    }
}

pub fn base(binder: &mut Binder) -> Option<i32> {
    numbers::whole(binder, "a level", limits::LEVEL)
}

pub fn level(binder: &mut Binder) -> Option<i32> {
    skip_word(binder);
    base(binder)
}

/// Whatever can follow no member is read as its level, so that a mistake there is reported as one.
pub fn of_member_is_next(binder: &Binder) -> bool {
    let is_option = |word| {
        word != "level" && Field::option(word, Keywords::of(&[Keyword::Member, Keyword::Trainer])).is_some()
    };
    let is_number = |word| binder.is_value(word, Type::Number) && binder.kind_at(1) != Some(TokenKind::Text);
    binder.kind_at(0).is_some_and(|kind| kind != TokenKind::Comma)
        && binder.word_at(0).is_none_or(|word| !is_option(word) || is_number(word))
}

pub fn of_member(binder: &mut Binder) -> Option<Level<i32>> {
    match has_sign(binder) {
        true => numbers::whole(binder, "a difference in levels", OFFSET).map(Level::Relative),
        false => level(binder).map(Level::Absolute),
    }
}

pub fn of_wildlife(binder: &mut Binder) -> Option<Level<Pair>> {
    if has_sign(binder) {
        return numbers::range(binder, "a difference in levels", OFFSET).map(Level::Relative);
    }
    skip_word(binder);
    numbers::range(binder, "a level", limits::LEVEL).map(Level::Absolute)
}

pub fn caps(binder: &mut Binder) -> Option<Vec<i32>> {
    let run = |binder: &mut Binder| {
        skip_word(binder);
        let mut sums = Sums::splitting(TokenKind::Pair);
        let mut caps = vec![sums.within(binder, "a level", &limits::LEVEL)?];
        while sums.has_rest() {
            caps.push(sums.within(binder, "a level", &limits::LEVEL)?);
        }
        Some(caps)
    };
    Some(binder.separated(TokenKind::Comma, |_, _| false, run).concat())
}
