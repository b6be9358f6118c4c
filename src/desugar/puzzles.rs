//! Switches and quizzes, and the gates that they open.

use super::choices::MOST_ANSWERS;
use super::error::PatternError;
use super::{Rewriter, person, sign, text_or};
use crate::ast::values::{Name, Solution, Test};
use crate::ast::{Field, Keyword, Statement, Value, key};
use crate::source::Spanned;

impl Rewriter<'_, '_> {
    pub(super) fn switch(&mut self, switch: &Statement, map: Option<&Name>) -> Vec<Statement> {
        if !switch.has(Field::Opens) && !switch.has(Field::Completes) {
            self.report(switch.head, PatternError::OpensNothing);
        }
        let Some(step) = self.step_of(switch, map) else { return vec![sign(switch)] };
        let text = switch.dialogue().unwrap_or_else(|| Spanned::new("Click!".into(), switch.head));
        let sign =
            sign(switch).with_spanned(Value::Text(text.value), text.span).copying(switch, &[Field::Done]);
        [sign.with_spanned(Value::Completes(step.clone()), step.span)]
            .into_iter()
            .chain(gate(switch, &step))
            .collect()
    }

    pub(super) fn quiz(&mut self, quiz: &Statement, map: Option<&Name>) -> Vec<Statement> {
        let asker = if quiz.has(Field::Look) { person(quiz) } else { sign(quiz) };
        let Some(step) = self.step_of(quiz, map) else { return vec![asker] };
        let praise = text_or(quiz, quiz.get(key::Right), "Correct!");
        let right = vec![quiz.speech(Keyword::Say, praise.clone()), quiz.completion(&step)];
        let mut wrong =
            vec![quiz.speech(Keyword::Say, text_or(quiz, quiz.get(key::Wrong), "Wrong. Try again."))];
        wrong.extend(quiz.value(key::Arrive).map(|place| quiz.derive(Keyword::Warp).at(place.clone())));
        let question = self.question(quiz, right, wrong).unwrap_or_default();
        let afterwards = quiz.speech(Keyword::Say, quiz.get(key::Done).map_or(praise, Spanned::cloned));
        let script = quiz.check(Test::Done(step.clone())).holding([afterwards]).otherwise(question);
        [asker.playing([script])].into_iter().chain(gate(quiz, &step)).collect()
    }

    fn question(
        &mut self,
        quiz: &Statement,
        right: Vec<Statement>,
        wrong: Vec<Statement>,
    ) -> Option<Vec<Statement>> {
        let (question, solution) = (quiz.dialogue()?, quiz.get(key::Solution)?);
        let choices = if quiz.has(Field::Alternatives) { &quiz.value(key::Alternatives)?[..] } else { &[] };
        let [yes, no] = match (*solution.value, choices.len()) {
            (Solution::Yes, 0) => [right, wrong],
            (Solution::No, 0) => [wrong, right],
            (Solution::Choice(number), count) if number <= count => {
                let ask = |(own, text): (usize, &Spanned<String>)| {
                    quiz.speech(Keyword::Ask, text.clone()).holding(if own == number {
                        right.clone()
                    } else {
                        wrong.clone()
                    })
                };
                let asks = (1..).zip(choices).take(MOST_ANSWERS + 1).map(ask).collect();
                return Some(
                    [vec![quiz.speech(Keyword::Say, question)], self.in_turn(asks, Vec::new())].concat(),
                );
            }
            (_, count) => {
                self.report(solution.span, PatternError::NoSuchChoice(count));
                return None;
            }
        };
        Some(vec![quiz.speech(Keyword::Ask, question).holding(yes).otherwise(no)])
    }
}

fn gate(opener: &Statement, step: &Name) -> Option<Statement> {
    let area = opener.get(key::Opens)?;
    let gate = Statement { head: area.span, ..opener.derive(Keyword::Gate) };
    Some(gate.with(Value::OfStep(step.clone())).with(Value::At(area.value.clone())))
}
