//! The author's own names, and the names of checks.

use super::texts;
use crate::ast::error::ValueError;
use crate::ast::values::{Anchor, Constant, Name, NameKind, Place, Type};
use crate::ast::{Binder, Expected, Reference, Word};
use crate::diagnostic::Code;
use crate::source::Spanned;
use crate::syntax::TokenKind;

const RESERVED: [&str; 3] = ["player", "narrator", "all"];

/// A word. One that was put in quotes, as JSON would have it, is reported and taken all the same.
pub fn word(binder: &mut Binder, what: &'static str) -> Option<Name> {
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    let Some(text) = texts::inside_next(binder).filter(|text| is_word(text)) else {
        return binder.expect_name(what);
    };
    let span = binder.take(TokenKind::Text)?.span;
    binder.report(span, ValueError::QuotedWord { word: text.into() });
    Some(Spanned::new(text.into(), span))
}

pub fn declared(binder: &mut Binder) -> Option<Name> {
    if binder.word_at(0) == Some("at") && binder.kind_at(1) == Some(TokenKind::Pair) {
        return binder.expected("a name");
    }
    let name = binder.expect_name("a name")?;
    if RESERVED.contains(&&*name.value) {
        binder.report(name.span, ValueError::Reserved { word: name.value.clone() });
    }
    Some(name)
}

fn reference(binder: &mut Binder, kind: NameKind, what: &'static str) -> Option<Name> {
    if let Some(value) = binder.take_value(Type::Name(kind)) {
        return if let Constant::Name(_, name) = value? { Some(name) } else { None };
    }
    binder.could_take(|| [Expected::Name(kind)]);
    let name = word(binder, what)?;
    binder.bound.references.push(Reference { kind, name: name.clone() });
    Some(name)
}

pub fn step(binder: &mut Binder) -> Option<Name> {
    reference(binder, NameKind::Step, "the name of a step")
}

pub fn map(binder: &mut Binder) -> Option<Name> {
    reference(binder, NameKind::Map, "the name of a map")
}

pub fn zone(binder: &mut Binder) -> Option<Name> {
    reference(binder, NameKind::Zone, "the name of a zone")
}

pub fn stamp(binder: &mut Binder) -> Option<Name> {
    reference(binder, NameKind::Stamp, "the name of a stamp")
        .inspect(|name| binder.call(NameKind::Stamp, name))
}

pub fn cutscene(binder: &mut Binder) -> Option<Name> {
    reference(binder, NameKind::Cutscene, "the name of a cutscene")
        .inspect(|name| binder.call(NameKind::Cutscene, name))
}

pub fn character(binder: &mut Binder) -> Option<Name> {
    reference(binder, NameKind::Character, "the name of a character")
}

/// The value of a parameter.
pub fn of(binder: &mut Binder, kind: NameKind) -> Option<Name> {
    match kind {
        NameKind::Map => map(binder),
        NameKind::Zone => zone(binder),
        _ => step(binder),
    }
}

/// The names that the first word of a path stands for, if it is a parameter.
fn of_parameter(constant: &Constant, has_parts: bool) -> Option<Vec<Name>> {
    match constant {
        Constant::Person(path) => Some(path.clone()),
        Constant::Name(NameKind::Map, name) if has_parts => Some(vec![name.clone()]),
        Constant::Place(Place { anchor: Anchor::Named(path), offset: None, .. }) if has_parts => {
            Some(path.clone())
        }
        _ => None,
    }
}

/// Names joined by dots.
pub fn path(
    binder: &mut Binder,
    what: &'static str,
    expected: fn(Vec<String>) -> Expected,
) -> Option<Vec<Name>> {
    binder.could_take(|| [expected(Vec::new())]);
    binder.could_take_value(Type::Person);
    let has_parts = binder.kind_at(1) == Some(TokenKind::Dot);
    let mut names = match binder.argument_ahead().and_then(|value| of_parameter(value, has_parts)) {
        Some(names) => binder.use_value().map(|_| names)?,
        None => vec![binder.expect_name(what)?],
    };
    while binder.take(TokenKind::Dot).is_some() {
        binder.could_take(|| [expected(names.iter().map(|name| name.value.clone()).collect())]);
        names.push(binder.expect_name("a name after the `.`")?);
    }
    Some(names)
}

pub fn who(binder: &mut Binder) -> Option<Vec<Name>> {
    path(binder, "the name of someone on this map", Expected::Person)
}

pub fn codes(binder: &mut Binder) -> Option<Vec<Code>> {
    Some(binder.separated(TokenKind::Comma, |_, word| Code::named(word).is_some(), code))
}

fn code(binder: &mut Binder) -> Option<Code> {
    binder.could_take(|| [Expected::Code]);
    let name = word(binder, "the code of a check")?;
    let error = match Code::named(&name.value) {
        Some(code) if !code.leaves_hole() => {
            binder.saw(name.span, Word::Code(code));
            return Some(code);
        }
        Some(code) => ValueError::CannotAllow(code),
        None => {
            let guess = binder.suggester().nearest(&name.value, Code::ALL.iter().map(|code| code.name()));
            ValueError::UnknownCode { word: name.value, guess }
        }
    };
    binder.report(name.span, error);
    None
}
