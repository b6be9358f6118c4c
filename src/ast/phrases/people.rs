//! The values that people and things take.

use super::{areas, catalog, levels, names, next, numbers, texts};
use crate::ast::error::KeywordError;
use crate::ast::values::{Constant, Items, Level, Look, Patrol, Portrait, Prize, Requirement, Type};
use crate::ast::{Binder, Context, Field, Keyword, Statement, Value};
use crate::catalog::{Catalog, Species, limits};
use crate::source::Spanned;
use crate::syntax::TokenKind;

const PRIZES: [&str; 3] = ["money", "balls", "potions"];

pub fn spanned<T>(binder: &mut Binder, read: impl FnOnce(&mut Binder) -> Option<T>) -> Option<Spanned<T>> {
    let start = binder.next_span();
    read(binder).map(|value| Spanned::new(value, binder.span_from(start)))
}

pub fn look(binder: &mut Binder) -> Option<Look> {
    if binder.take_word("custom") {
        return texts::single(binder).map(Look::Custom);
    }
    catalog::entry(binder, &[Catalog::Look], &["custom"], "a look, like `lass` or `hiker`")
        .map(|(_, key)| Look::BuiltIn(key))
}

pub fn portrait(binder: &mut Binder) -> Option<Portrait> {
    if next::text(binder) {
        texts::single(binder).map(Portrait::Url)
    } else {
        look(binder).map(Portrait::Look)
    }
}

pub fn items(binder: &mut Binder) -> Option<Items> {
    let (item, count) = (catalog::item(binder), numbers::count(binder, limits::BAG_ITEMS));
    Some(Items { item: item?, count: count? })
}

pub fn stock(binder: &mut Binder) -> Option<Vec<Spanned<&'static str>>> {
    Some(catalog::list(binder, Catalog::Item, |binder| spanned(binder, catalog::item)))
}

pub fn moves(binder: &mut Binder) -> Option<Vec<Spanned<&'static str>>> {
    Some(catalog::list(binder, Catalog::Move, |binder| spanned(binder, catalog::battle_move)))
}

pub fn patrol(binder: &mut Binder) -> Option<Box<Patrol>> {
    let stops = areas::stops(binder);
    let mut given = Vec::new();
    let mut pause = Some(0.0);
    while let Some(Spanned { value: word, span }) = binder.take_any(&["loop", "run", "pause"]) {
        match given.iter().find(|&&(earlier, _)| earlier == word) {
            Some(&(_, first)) => {
                binder.report(span, KeywordError::Repeated { what: format!("`{word}`"), first })
            }
            None => given.push((word, span)),
        }
        if word == "pause" {
            pause = numbers::pause(binder);
        }
    }
    let has = |word| given.iter().any(|&(given, _)| given == word);
    Some(Box::new(Patrol { stops: stops?, looped: has("loop"), run: has("run"), pause: pause? }))
}

pub fn requirement(binder: &mut Binder) -> Option<Box<Requirement>> {
    let step = names::step(binder)?;
    binder.could_take_value(Type::Text);
    if !next::text(binder) {
        return binder.expected("what they say until that step is done");
    }
    Some(Box::new(Requirement { step, text: texts::pages(binder)? }))
}

pub fn prizes(binder: &mut Binder) -> Option<Vec<Spanned<Prize>>> {
    let fits = |_: &Binder, word: &str| {
        PRIZES.contains(&word)
            || [Catalog::Species, Catalog::Item].iter().any(|catalog| catalog.find(word).is_some())
    };
    Some(binder.separated(TokenKind::Comma, fits, |binder| spanned(binder, prize)))
}

fn prize(binder: &mut Binder) -> Option<Prize> {
    if binder.take_word("money") {
        numbers::money(binder).map(Prize::Money)
    } else if binder.take_word("balls") {
        numbers::whole(binder, "a count", limits::BAG_ITEMS).map(Prize::Balls)
    } else if binder.take_word("potions") {
        numbers::whole(binder, "a count", limits::BAG_ITEMS).map(Prize::Potions)
    } else {
        let what = "`money`, `balls`, `potions`, a species or an item";
        match catalog::entry(binder, &[Catalog::Species, Catalog::Item], &PRIZES, what) {
            Some((Catalog::Item, item)) => {
                Some(Prize::Items(Items { item, count: numbers::count(binder, limits::BAG_ITEMS)? }))
            }
            Some((_, species)) => Some(Prize::Pokemon(Species::with_key(species)?, levels::level(binder)?)),
            None => skip_amount(binder),
        }
    }
}

pub fn phase(binder: &mut Binder) -> Option<Box<Statement>> {
    Some(Box::new(binder.phase()))
}

/// Passes over the count or the level of something that is not known.
pub fn skip_amount<T>(binder: &mut Binder) -> Option<T> {
    binder.take_word("level");
    let signs = [TokenKind::Number, TokenKind::Plus, TokenKind::Minus];
    while signs.into_iter().any(|kind| binder.take(kind).is_some())
        || binder.value_follows(Type::Number) && binder.take_value(Type::Number).is_some()
    {}
    None
}

pub fn team(binder: &mut Binder) -> Option<Box<Statement>> {
    let team = binder.nested(Keyword::Team, binder.previous_span(), |binder, team| {
        if binder.next_is_block() {
            return binder.expect_block(team);
        }
        let member =
            |binder: &mut Binder| Some(binder.within(Keyword::Member, Context::Team, Binder::arguments));
        team.content = catalog::list(binder, Catalog::Species, member);
        share_last_level(binder, &mut team.content);
    });
    Some(Box::new(team))
}

/// In `zubat, onix level 12` both are of that level, as in a `starter`.
fn share_last_level(binder: &Binder, members: &mut [Statement]) {
    let Some((last, others)) = members.split_last_mut() else { return };
    let Some(entry) = last.entries.last().filter(|entry| binder.text_of(entry.span).starts_with("level"))
    else {
        return;
    };
    if let Some(Value::MemberLevel(Level::Absolute(_))) = entry.value {
        for member in others.iter_mut().filter(|member| !member.has(Field::MemberLevel)) {
            member.entries.push(entry.clone());
        }
    }
}

pub fn named_team(binder: &mut Binder) -> Option<Box<Statement>> {
    if let Constant::Team(team) = binder.use_value()? { Some(team) } else { None }
}
