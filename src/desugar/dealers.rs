//! People who want something: guards, traders and collectors.
//!
//! Their scripts play on every talk and check before they act, so a No or an empty bag costs nothing.

use super::{Rewriter, person, saying, text_or};
use crate::ast::values::{Condition, Goods, Name, Test};
use crate::ast::{Field, Keyword, Statement, Value, key};
use crate::source::Spanned;

impl Rewriter<'_, '_> {
    pub(super) fn guard(&mut self, guard: &Statement, map: Option<&Name>) -> Statement {
        let Some((step, refusal)) = self.step_of(guard, map).zip(guard.dialogue()) else {
            return person(guard);
        };
        let Some(demand) = guard.get(key::Demand) else { return person(guard) };
        let thanks = text_or(guard, guard.get(key::Thanks), "All in order. Go ahead.");
        let check = guard
            .derive(Keyword::If)
            .with_spanned(Value::Condition(demand.value.clone()), demand.span)
            .holding([guard.speech(Keyword::Say, thanks.clone()), guard.completion(&step)])
            .otherwise([guard.speech(Keyword::Say, refusal)]);
        let person = person(guard).playing([check]);
        let Some(aside) = guard.value(key::Aside) else { return person.with(Value::Until(step)) };
        let words = guard.get(key::Done).map_or(thanks, Spanned::cloned);
        let phase = guard
            .derive(Keyword::Phase)
            .with(Value::OfStep(step))
            .at(aside.clone())
            .copying(guard, &[Field::Facing]);
        person.with(Value::From(phase.with_spanned(Value::Say(words.value), words.span).into()))
    }

    /// A trader or a collector.
    pub(super) fn trader(&mut self, trader: &Statement, map: Option<&Name>) -> Statement {
        let is_once = trader.keyword == Keyword::Collector || trader.has(Field::Completes);
        let step = is_once.then(|| self.step_of(trader, map)).flatten();
        let Some((price, request)) = trader.value(key::Price).zip(trader.dialogue()) else {
            return person(trader);
        };
        let price = merged(price);
        let checks = price.iter().filter_map(|part| Some(Condition::of(test_of(part.value)?, part.span)));
        let can_pay =
            trader.derive(Keyword::If).with(Value::Condition(Condition::joined(false, checks.collect())));
        let (deal, declined) =
            (deal(trader, &price, step.as_ref()), saying(trader, trader.get(key::Declined)));
        let mut actions = if trader.keyword == Keyword::Trader {
            let lacking = trader.speech(
                Keyword::Say,
                text_or(trader, trader.get(key::Lacking), "You do not have enough for that."),
            );
            vec![
                trader
                    .speech(Keyword::Ask, request)
                    .holding([can_pay.holding(deal).otherwise([lacking])])
                    .otherwise(declined),
            ]
        } else {
            let offer = trader.speech(
                Keyword::Ask,
                text_or(trader, trader.get(key::Offer), "You have all of it! May I take it?"),
            );
            vec![
                trader.speech(Keyword::Say, request),
                can_pay.holding([offer.holding(deal).otherwise(declined)]),
            ]
        };
        if let Some(step) = step {
            let afterwards =
                trader.speech(Keyword::Say, text_or(trader, trader.get(key::Done), "Thank you again!"));
            actions = vec![trader.check(Test::Done(step)).holding([afterwards]).otherwise(actions)];
        }
        person(trader).playing(actions)
    }
}

/// DreamMist stores each action as it happens, and the game can be closed between two. So the player gets all
/// before they pay anything.
fn deal(trader: &Statement, price: &[Spanned<Goods>], step: Option<&Name>) -> Vec<Statement> {
    let action = |keyword, value: fn(Goods) -> Value, goods: &Spanned<Goods>| {
        Statement { head: goods.span, ..trader.derive(keyword) }.with(value(goods.value))
    };
    let gifts = trader
        .value(key::Gives)
        .into_iter()
        .flatten()
        .map(|goods| action(Keyword::Give, Value::Given, goods));
    let payments = price.iter().map(|goods| action(Keyword::Take, Value::Taken, goods));
    let thanks = saying(trader, trader.get(key::Thanks));
    thanks.into_iter().chain(gifts).chain(step.map(|step| trader.completion(step))).chain(payments).collect()
}

/// Each kind once, so that one check covers all that is taken of it.
fn merged(price: &[Spanned<Goods>]) -> Vec<Spanned<Goods>> {
    let mut merged: Vec<Spanned<Goods>> = Vec::new();
    for part in price {
        let is_added = merged.iter_mut().any(|earlier| match (&mut earlier.value, part.value) {
            (Goods::Money(sum), Goods::Money(more)) => {
                *sum = sum.saturating_add(more);
                true
            }
            (Goods::Items(sum), Goods::Items(more)) if sum.item == more.item => {
                sum.count = sum.count.saturating_add(more.count);
                true
            }
            _ => false,
        });
        merged.extend((!is_added).then_some(*part));
    }
    merged
}

fn test_of(goods: Goods) -> Option<Test> {
    match goods {
        Goods::Items(items) => Some(Test::Items(items)),
        Goods::Money(amount) => Some(Test::Money(amount)),
        Goods::Pokemon(..) => None,
    }
}
