//! A choice among several answers. DreamMist only asks yes or no, so each is offered in turn.

use super::Rewriter;
use super::error::PatternError;
use crate::ast::{Field, Keyword, Statement, key};

pub const MOST_ANSWERS: usize = 12;

impl Rewriter<'_, '_> {
    pub(super) fn choose(&mut self, mut choose: Statement) -> Vec<Statement> {
        let answers = std::mem::take(&mut choose.content);
        if answers.is_empty() {
            self.report(choose.head, PatternError::NoAnswers);
        }
        let asks = answers
            .into_iter()
            .map(|answer| Statement { keyword: Keyword::Ask, ..answer }.copying(&choose, &[Field::Who]));
        let none = choose.value(key::Else).map(|branch| branch.content.clone()).unwrap_or_default();
        let prompt =
            choose.dialogue().map(|text| choose.speech(Keyword::Say, text).copying(&choose, &[Field::Who]));
        prompt.into_iter().chain(self.in_turn(asks.collect(), none)).collect()
    }

    /// Puts each `ask` in the `else` of the one before, and `none` in that of the last.
    pub(super) fn in_turn(&mut self, mut asks: Vec<Statement>, none: Vec<Statement>) -> Vec<Statement> {
        if let Some(excess) = asks.get(MOST_ANSWERS) {
            self.report(excess.head, PatternError::TooManyAnswers);
            asks.truncate(MOST_ANSWERS);
        }
        asks.into_iter().rfold(none, |later, ask| vec![ask.otherwise(later)])
    }
}
