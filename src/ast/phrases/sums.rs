//! Whole numbers and named ones, joined by `+` and `-`.

use std::ops::RangeInclusive;

use super::numbers::{halves, within};
use crate::ast::Binder;
use crate::ast::error::ValueError;
use crate::ast::values::{Constant, Type};
use crate::source::Spanned;
use crate::syntax::TokenKind;

/// Far beyond any use, and small enough to add up safely.
const TERM: RangeInclusive<i64> = -1_000_000_000..=1_000_000_000;

/// Reads one sum after another.
///
/// The grammar knows no keywords, so it reads `2, 30` in `cap + 2, 30` as a pair, and `2..30` as a range. A token
/// of the kind that `splits` ends one sum with its first half, and starts the next with its second.
#[derive(Default)]
pub struct Sums<'a> {
    splits: Option<TokenKind>,
    rest: Option<Spanned<&'a str>>,
}

impl<'a> Sums<'a> {
    pub fn splitting(kind: TokenKind) -> Self {
        Self { splits: Some(kind), rest: None }
    }

    /// Whether the last sum ended within a token.
    pub fn has_rest(&self) -> bool {
        self.rest.is_some()
    }

    /// A sum within a range. One that depends on a stand-in is taken to be the lowest.
    pub fn within(
        &mut self,
        binder: &mut Binder<'a>,
        what: &'static str,
        range: &RangeInclusive<i32>,
    ) -> Option<i32> {
        let start = self.rest.map_or(binder.next_span(), |rest| rest.span);
        let first = self.digits(binder);
        if let Some(digits) = first.filter(|_| !self.goes_on(binder)) {
            return within(binder, digits, what, range);
        }
        let Some(total) = self.total(binder, first, what)? else { return Some(*range.start()) };
        i32::try_from(total).ok().filter(|total| range.contains(total)).or_else(|| {
            let range = (*range.start()).into()..=(*range.end()).into();
            binder.report(
                start.to(binder.previous_span()),
                ValueError::OutOfRange { what, range, found: total.to_string() },
            );
            None
        })
    }

    /// The inner `None` depends on a stand-in.
    pub fn any(&mut self, binder: &mut Binder<'a>, what: &'static str) -> Option<Option<i64>> {
        let first = self.digits(binder);
        self.total(binder, first, what)
    }

    fn total(
        &mut self,
        binder: &mut Binder<'a>,
        first: Option<Spanned<&str>>,
        what: &'static str,
    ) -> Option<Option<i64>> {
        let is_signed =
            first.is_none() && (binder.next_is(TokenKind::Plus) || binder.next_is(TokenKind::Minus));
        let mut total = if is_signed { Some(0) } else { term(binder, first, what)? };
        while self.goes_on(binder) {
            let sign = if binder.take(TokenKind::Minus).is_some() { -1 } else { 1 };
            if sign == 1 {
                binder.take(TokenKind::Plus);
            }
            let digits = self.digits(binder);
            let next = term(binder, digits, "a number")?;
            total = total.zip(next).map(|(total, next)| total.saturating_add(next.saturating_mul(sign)));
        }
        Some(total)
    }

    /// `cap -2` is a difference too.
    fn goes_on(&self, binder: &Binder) -> bool {
        let is_negative = || binder.next_text().is_some_and(|digits| digits.starts_with('-'));
        self.rest.is_none()
            && match binder.kind_at(0) {
                Some(TokenKind::Plus | TokenKind::Minus) => true,
                Some(TokenKind::Number) => is_negative(),
                kind => kind.is_some() && kind == self.splits && is_negative(),
            }
    }

    fn digits(&mut self, binder: &mut Binder<'a>) -> Option<Spanned<&'a str>> {
        self.rest.take().or_else(|| binder.take(TokenKind::Number)).or_else(|| {
            let mut halves = halves(binder.take(self.splits?)?);
            let first = halves.next();
            self.rest = halves.next();
            first
        })
    }
}

fn term(binder: &mut Binder, digits: Option<Spanned<&str>>, what: &'static str) -> Option<Option<i64>> {
    if let Some(digits) = digits {
        return within(binder, digits, "a number", &TERM).map(Some);
    }
    match binder.take_value(Type::Number) {
        Some(Some(Constant::Number(number))) => Some(number),
        Some(_) => None,
        None if binder.misnamed_value(Type::Number, what) => None,
        None => binder.expected(what),
    }
}
