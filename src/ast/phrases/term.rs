//! One of a few fixed words.

use crate::ast::error::ValueError;
use crate::ast::values::{Constant, Type};
use crate::ast::{Binder, Expected, Word};
use crate::catalog::{Dir, Term, Weather};
use crate::diagnostic::Suggestion;
use crate::syntax::TokenKind;

/// Reads one of the words, and gives what it stands for.
pub fn choice<T: Copy>(
    binder: &mut Binder,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Option<T> {
    let find = |word: &str| choices.clone().find(|choice| choice.0 == word).map(|choice| choice.1);
    binder.could_take(|| choices.clone().map(|(word, _)| Expected::Choice(word)));
    if binder.option_ahead().is_some() && binder.word_at(0).and_then(find).is_none() {
        return binder.expected("its value");
    }
    let word = super::names::word(binder, "a word")?;
    binder.saw(word.span, Word::Choice);
    find(&word.value).or_else(|| {
        let choices: Vec<_> = choices.map(|choice| choice.0).collect();
        let side = match &*word.value {
            "top" => Some("north"),
            "bottom" => Some("south"),
            _ => None,
        };
        let synonym =
            side.filter(|side| choices.contains(side)).map(|side| Suggestion::synonym(&word.value, side));
        let guess = synonym.or_else(|| binder.suggester().nearest(&word.value, &choices));
        binder.report(word.span, ValueError::UnknownValue { word: word.value, choices, guess });
        None
    })
}

pub fn any<T: Term>(binder: &mut Binder) -> Option<T> {
    choice(binder, T::ALL.iter().map(|&term| (term.word(), term)))
}

pub fn directions() -> impl Iterator<Item = (&'static str, Dir)> + Clone {
    let spelt = |spell: fn(Dir) -> &'static str| Dir::ALL.iter().map(move |&dir| (spell(dir), dir));
    spelt(Dir::word).chain(spelt(Dir::compass))
}

pub fn direction(binder: &mut Binder) -> Option<Dir> {
    if let Some(value) = binder.take_value(Type::Direction) {
        return if let Constant::Direction(dir) = value? { Some(dir) } else { None };
    }
    if !binder.next_is(TokenKind::Word) && !binder.next_is(TokenKind::Text) {
        return binder.expected("a direction");
    }
    choice(binder, directions())
}

pub fn battle_weather(binder: &mut Binder) -> Option<Weather> {
    choice(
        binder,
        Weather::ALL
            .iter()
            .filter(|&&weather| weather != Weather::Fog)
            .map(|&weather| (weather.word(), weather)),
    )
}
