//! The words of DreamMist's catalog.

use super::names;
use crate::ast::error::ValueError;
use crate::ast::values::{Constant, Type};
use crate::ast::{Binder, Expected, Word};
use crate::catalog::{Catalog, Species, fold};
use crate::syntax::TokenKind;

/// Reads a word of one of the catalogs, and says which. `keywords` could have stood there too.
pub fn entry(
    binder: &mut Binder,
    catalogs: &'static [Catalog],
    keywords: &[&str],
    what: &'static str,
) -> Option<(Catalog, &'static str)> {
    let find = |catalogs: &[Catalog], word: &str| {
        catalogs.iter().find_map(|&catalog| Some((catalog, catalog.find(word)?)))
    };
    if let Some(value) = catalogs.iter().find_map(|&catalog| binder.take_value(Type::Catalog(catalog))) {
        return if let Constant::Catalog(catalog, key) = value? { Some((catalog, key)) } else { None };
    }
    binder.could_take(|| catalogs.iter().copied().map(Expected::Catalog));
    let is_entry =
        binder.word_at(0).is_some_and(|word| binder.type_ahead().is_none() || find(catalogs, word).is_some());
    if !is_entry && binder.misnamed_value(Type::Catalog(catalogs[0]), what) {
        return None;
    }
    if catalogs.contains(&Catalog::Species)
        && let Some(number) = binder.take(TokenKind::Number)
    {
        if let Some(species) = binder
            .word_at(0)
            .filter(|word| find(catalogs, word).is_some() && binder.kind_at(1) != Some(TokenKind::Number))
        {
            binder.advance();
            return binder.derail(
                binder.span_from(number.span),
                ValueError::NumberFirst { swapped: format!("{species} {}", number.value) },
            );
        }
        binder.report(
            number.span,
            ValueError::PokedexNumber(number.value.parse().ok().and_then(Species::numbered)),
        );
        return None;
    }
    if binder.option_ahead().is_some() && binder.word_at(0).and_then(|word| find(catalogs, word)).is_none() {
        return binder.expected(what);
    }
    let mut word = names::word(binder, what)?;
    if let Some(joined) = binder
        .word_at(0)
        .map(|next| format!("{}_{next}", word.value))
        .filter(|joined| find(catalogs, &word.value).is_none() && find(catalogs, joined).is_some())
    {
        binder.advance();
        binder.report(binder.span_from(word.span), ValueError::TwoWords { joined: joined.clone() });
        word.value = joined;
    }
    let found = find(catalogs, &word.value);
    found.inspect(|&(catalog, key)| binder.saw(word.span, Word::Catalog(catalog, key))).or_else(|| {
        let known = catalogs
            .iter()
            .flat_map(|catalog| catalog.keys())
            .chain(keywords)
            .map(|key| key.replace('-', "_"));
        let guess = binder
            .suggester()
            .nearest(&fold(&word.value), known.chain(binder.value_names().map(String::from)));
        let guess = guess.map(|guess| {
            if Catalog::ALL.iter().any(|own| own.find(guess.best()).is_some())
                || keywords.contains(&guess.best())
            {
                guess
            } else {
                guess.of_own_name()
            }
        });
        let is_a = find(&Catalog::ALL, &word.value).map(|found| found.0);
        let guess = guess.map(|guess| guess.doubted_if(is_a.is_some()));
        binder.report(word.span, ValueError::UnknownWord { catalogs, word: word.value, is_a, guess });
        None
    })
}

fn key(binder: &mut Binder, catalog: &'static [Catalog; 1], what: &'static str) -> Option<&'static str> {
    entry(binder, catalog, &[], what).map(|(_, key)| key)
}

pub fn species(binder: &mut Binder) -> Option<Species> {
    Species::with_key(key(binder, &[Catalog::Species], "a species")?)
}

/// One that the player may have chosen as their first partner.
pub fn starter(binder: &mut Binder) -> Option<Species> {
    binder.bound.asks_for_starter = true;
    species(binder)
}

/// The value of a parameter.
pub fn of(binder: &mut Binder, catalog: Catalog) -> Option<&'static str> {
    match catalog {
        Catalog::Species => species(binder).map(Species::key),
        Catalog::Item => item(binder),
        _ => key(binder, &[Catalog::Look], "a look"),
    }
}

pub fn item(binder: &mut Binder) -> Option<&'static str> {
    key(binder, &[Catalog::Item], "an item")
}

pub fn battle_move(binder: &mut Binder) -> Option<&'static str> {
    key(binder, &[Catalog::Move], "a move")
}

pub fn ability(binder: &mut Binder) -> Option<&'static str> {
    key(binder, &[Catalog::Ability], "an ability")
}

pub fn nature(binder: &mut Binder) -> Option<&'static str> {
    key(binder, &[Catalog::Nature], "a nature")
}

pub fn scene(binder: &mut Binder) -> Option<&'static str> {
    key(binder, &[Catalog::Scene], "a scene")
}

/// Reads a list of one catalog's words.
pub fn list<T>(binder: &mut Binder, catalog: Catalog, read: impl FnMut(&mut Binder) -> Option<T>) -> Vec<T> {
    binder.separated(TokenKind::Comma, |_, word| catalog.find(word).is_some(), read)
}
