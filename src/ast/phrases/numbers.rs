//! Numbers, pairs, sizes and ranges, each within its bounds.

use std::ops::RangeInclusive;

use super::sums::Sums;
use crate::ast::Binder;
use crate::ast::error::ValueError;
use crate::ast::values::{Pair, Type};
use crate::catalog::limits;
use crate::source::Spanned;
use crate::syntax::TokenKind;

/// Far beyond any region, and small enough to add up safely.
const COORDINATE: RangeInclusive<i32> = -1_000_000..=1_000_000;
const SIDE: RangeInclusive<i32> = 1..=*limits::MAP_SIDE.end();
const MOST_GENERATED: i32 = 100;
const WEIGHT: RangeInclusive<i32> = 1..=100;

pub(super) fn within<T: Copy + Into<i64> + TryFrom<i64>>(
    binder: &mut Binder,
    digits: Spanned<&str>,
    what: &'static str,
    range: &RangeInclusive<T>,
) -> Option<T> {
    let range = (*range.start()).into()..=(*range.end()).into();
    let value = digits.value.parse().ok().filter(|value| range.contains(value));
    value.and_then(|value| value.try_into().ok()).or_else(|| {
        let error = if digits.value.contains('.') {
            ValueError::BadValue { rule: "this must be a whole number" }
        } else {
            ValueError::OutOfRange { what, range, found: digits.value.into() }
        };
        binder.report(digits.span, error);
        None
    })
}

/// The two numbers of a pair, a size or a range.
pub(super) fn halves(token: Spanned<&str>) -> impl Iterator<Item = Spanned<&str>> {
    let is_digit = |character: char| character.is_ascii_digit() || character == '-';
    token
        .value
        .split(move |character| !is_digit(character))
        .filter(|half| !half.is_empty())
        .map(move |half| Spanned::new(half, token.span))
}

fn both(
    binder: &mut Binder,
    token: Spanned<&str>,
    what: &'static str,
    range: RangeInclusive<i32>,
) -> Option<Pair> {
    let mut halves = halves(token);
    let first = within(binder, halves.next()?, what, &range)?;
    Some((first, within(binder, halves.next()?, what, &range)?))
}

pub fn whole(binder: &mut Binder, what: &'static str, range: RangeInclusive<i32>) -> Option<i32> {
    Sums::default().within(binder, what, &range)
}

/// A number that is 1 when left out.
pub fn count(binder: &mut Binder, range: RangeInclusive<i32>) -> Option<i32> {
    binder.could_take_value(Type::Number);
    if binder.next_is(TokenKind::Number) || binder.value_follows(Type::Number) {
        whole(binder, "a count", range)
    } else {
        Some(1)
    }
}

pub fn money(binder: &mut Binder) -> Option<i32> {
    whole(binder, "an amount of money", limits::MONEY)
}

pub fn weight(binder: &mut Binder) -> Option<i32> {
    whole(binder, "a weight", WEIGHT)
}

pub fn width(binder: &mut Binder) -> Option<i32> {
    whole(binder, "a width", SIDE)
}

pub fn corridor(binder: &mut Binder) -> Option<i32> {
    whole(binder, "a width", 1..=8)
}

pub fn copies(binder: &mut Binder) -> Option<i32> {
    whole(binder, "a count", 1..=MOST_GENERATED)
}

pub fn pools(binder: &mut Binder) -> Option<i32> {
    count(binder, 0..=MOST_GENERATED)
}

pub fn moves(binder: &mut Binder) -> Option<Pair> {
    range(binder, "a number of moves", 1..=200)
}

pub fn share(binder: &mut Binder) -> Option<i32> {
    let percent = binder.expect(TokenKind::Percent, "a percentage, like `20%`")?;
    within(
        binder,
        Spanned::new(percent.value.trim_end_matches('%'), percent.span),
        "a percentage",
        &(0..=100),
    )
}

pub fn tile_count(binder: &mut Binder) -> Option<i32> {
    whole(binder, "a number of tiles", 1..=SIDE.end() * SIDE.end())
}

pub fn cell(binder: &mut Binder) -> Option<u32> {
    let digits = binder.expect(TokenKind::Number, "a number")?;
    within(binder, digits, "this number", &(0..=u32::MAX))
}

pub fn cells(binder: &mut Binder) -> Option<Vec<u32>> {
    let mut row = Vec::new();
    while binder.next_is(TokenKind::Number) {
        row.push(cell(binder).unwrap_or(0));
    }
    Some(row)
}

pub fn pair(binder: &mut Binder) -> Option<Pair> {
    let token = binder.expect(TokenKind::Pair, "two numbers, like `3,4`")?;
    both(binder, token, "a coordinate", COORDINATE)
}

fn size_within(binder: &mut Binder, what: &'static str, range: RangeInclusive<i32>) -> Option<Pair> {
    let token = binder.expect(TokenKind::Size, "a size, like `20x16`")?;
    both(binder, token, what, range)
}

pub fn size(binder: &mut Binder) -> Option<Pair> {
    size_within(binder, "each side of an area", SIDE)
}

pub fn map_size(binder: &mut Binder) -> Option<Pair> {
    size_within(binder, "each side of a map", limits::MAP_SIDE)
}

pub(super) fn range(binder: &mut Binder, what: &'static str, bounds: RangeInclusive<i32>) -> Option<Pair> {
    let (start, is_literal) = (binder.next_span(), binder.next_is(TokenKind::Range));
    let mut sums = Sums::splitting(TokenKind::Range);
    let low = sums.within(binder, what, &bounds)?;
    if !sums.has_rest() && binder.take(TokenKind::Dots).is_none() {
        return Some((low, low));
    }
    let high = sums.within(binder, what, &bounds)?;
    if low > high && is_literal && binder.span_from(start) == start {
        binder.report(start, ValueError::Backwards { swapped: format!("{high}..{low}") });
    }
    Some((low.min(high), low.max(high)))
}

pub fn stretch(binder: &mut Binder) -> Option<Pair> {
    range(binder, "a coordinate", COORDINATE)
}

fn decimal(
    binder: &mut Binder,
    what: &'static str,
    fits: impl Fn(f64) -> bool,
    rule: &'static str,
) -> Option<f64> {
    let start = binder.next_span();
    let value = match binder.take(TokenKind::Number) {
        Some(digits) => digits.value.parse().ok(),
        None => Some(Sums::default().any(binder, what)?.unwrap_or(1) as f64),
    };
    value.filter(|&value: &f64| value.is_finite() && fits(value)).or_else(|| {
        binder.report(binder.span_from(start), ValueError::BadValue { rule });
        None
    })
}

pub fn wait(binder: &mut Binder) -> Option<f64> {
    decimal(
        binder,
        "a number of seconds",
        |seconds| limits::WAIT_SECONDS.contains(&seconds),
        "a wait is from 0 to 10 seconds",
    )
}

pub fn pause(binder: &mut Binder) -> Option<f64> {
    decimal(binder, "a number of seconds", |seconds| seconds >= 0.0, "a pause is 0 seconds or more")
}

pub fn hours(binder: &mut Binder) -> Option<f64> {
    decimal(binder, "a number of hours", |hours| hours > 0.0, "a berry tree takes more than 0 hours to grow")
}

pub fn rate(binder: &mut Binder) -> Option<f64> {
    if let Some(number) = binder.take(TokenKind::Number) {
        return binder.derail(
            number.span,
            ValueError::NoPercentSign { number: number.value.parse().unwrap_or_default() },
        );
    }
    let percent = binder.expect(TokenKind::Percent, "a percentage, like `12%`")?;
    // Moving the point in the text keeps `7%` from becoming 0.07000000000000001.
    let rate = percent.value.replace('%', "e-2").parse().ok();
    rate.filter(|&rate| rate > 0.0 && rate <= 1.0).or_else(|| {
        binder.report(
            percent.span,
            ValueError::BadValue {
                rule: "a rate is above 0%, which DreamMist would make 10%, and at most 100%",
            },
        );
        None
    })
}
