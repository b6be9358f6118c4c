//! The values of trades and quizzes.

use super::people::spanned;
use super::{actions, numbers, term, texts};
use crate::ast::Binder;
use crate::ast::values::{Goods, Solution, Type};
use crate::catalog::Catalog;
use crate::source::Spanned;
use crate::syntax::TokenKind;

fn list(binder: &mut Binder, read: fn(&mut Binder) -> Option<Goods>) -> Option<Vec<Spanned<Goods>>> {
    let fits = |_: &Binder, word: &str| {
        word == "money"
            || [Catalog::Species, Catalog::Item].iter().any(|catalog| catalog.find(word).is_some())
    };
    binder.separated(TokenKind::Comma, fits, |binder| Some(spanned(binder, read))).into_iter().collect()
}

pub fn price(binder: &mut Binder) -> Option<Vec<Spanned<Goods>>> {
    list(binder, actions::taken)
}

pub fn goods(binder: &mut Binder) -> Option<Vec<Spanned<Goods>>> {
    list(binder, actions::given)
}

pub fn solution(binder: &mut Binder) -> Option<Solution> {
    if binder.next_is(TokenKind::Number) || binder.value_follows(Type::Number) {
        return numbers::whole(binder, "the number of a choice", 1..=99)
            .map(|number| Solution::Choice(number as usize));
    }
    term::choice(binder, [("yes", Solution::Yes), ("no", Solution::No)].into_iter())
}

pub fn alternatives(binder: &mut Binder) -> Option<Vec<Spanned<String>>> {
    binder
        .separated(TokenKind::Comma, |_, _| false, |binder| Some(spanned(binder, texts::pages)))
        .into_iter()
        .collect()
}
