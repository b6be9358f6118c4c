//! `ask` and `if`.

use std::mem;

use super::{CutsceneBuilder, List, Situation};
use crate::ast::values::{Clause, Condition, Test};
use crate::ast::{Statement, key};
use crate::city::{Action, Check};
use crate::lower::error::LimitError;
use crate::lower::origins::Origin;
use crate::lower::teams;

/// Each check of an `if` nests its branches one deeper, and JSON is written and read by recursion.
pub const DEEPEST_BRANCH: usize = 100;

impl CutsceneBuilder<'_, '_, '_> {
    pub(super) fn branch(
        &mut self,
        statement: &Statement,
        origin: Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let condition = statement.value(key::Condition);
        let speaker = condition.is_none().then(|| self.speaker(statement, known));
        let mut inner = [known.clone(), known.clone()];
        if let Some(condition) = condition {
            self.learn(condition, true, &mut inner[0]);
            self.learn(condition, false, &mut inner[1]);
        }
        let otherwise = statement.value(key::Else).map_or(&[][..], |branch| &branch.content);
        let branches =
            [self.actions(&statement.content, &mut inner[0]), self.actions(otherwise, &mut inner[1])];
        *known = Situation::either(inner);

        if branches[0].depth.max(branches[1].depth) + condition.map_or(1, Condition::clauses) > DEEPEST_BRANCH
        {
            return self.cx.fail(statement.head, LimitError::DeepBranches);
        }
        let Some(condition) = condition else {
            let (who, text) = (speaker??, statement.value(key::Text)?.clone());
            return Some(List::branching(["yes", "no"], branches, origin, |yes, no| Action::Ask {
                text,
                who,
                yes,
                no,
            }));
        };
        self.nested_checks(statement, condition, branches, &origin)
    }

    /// All parts of an `and` have passed if it holds, and all of an `or` have failed if it does not.
    fn learn(&self, condition: &Condition, holds: bool, known: &mut Situation) {
        match condition {
            Condition::Clause(Clause { test: Test::Done(step), negated, .. }) => {
                known.learn(self.cx.step_id(Some(step)), holds != *negated);
            }
            Condition::Joined { any, parts } if *any != holds => {
                for part in parts {
                    self.learn(part, holds, known);
                }
            }
            Condition::Clause(_) | Condition::Joined { .. } => {}
        }
    }

    /// `and` goes on checking while its parts hold, and `or` while they fail. The other branch is reached from
    /// every part, so each gets a copy.
    fn nested_checks(
        &mut self,
        statement: &Statement,
        condition: &Condition,
        mut branches: [List; 2],
        origin: &Origin,
    ) -> Option<List> {
        let (any, parts) = match condition {
            Condition::Joined { any, parts } => (*any, parts),
            Condition::Clause(clause) => {
                if clause.negated {
                    branches.reverse();
                }
                return Some(List::checking(self.check(clause)?, branches, origin.part(clause.span)));
            }
        };
        let (onward, shared) = if any { (1, 0) } else { (0, 1) };
        self.cx.build(
            branches[shared].weight.saturating_add(1).saturating_mul(parts.len() - 1),
            statement.head,
        )?;
        for (position, part) in parts.iter().enumerate().rev() {
            let mut own = [List::default(), List::default()];
            own[onward] = mem::take(&mut branches[onward]);
            own[shared] =
                if position == 0 { mem::take(&mut branches[shared]) } else { branches[shared].clone() };
            branches[onward] = self.nested_checks(statement, part, own, origin)?;
        }
        Some(mem::take(&mut branches[onward]))
    }

    fn check(&mut self, clause: &Clause) -> Option<Check> {
        Some(match clause.test {
            Test::Items(items) => Check::Item { item: items.item.into(), count: items.count },
            Test::Pokemon(species) => Check::Pokemon { species: species.number() },
            Test::Money(amount) => Check::Money { amount },
            Test::Badges(count) => Check::Badges { count },
            Test::Chose(species) => Check::Step { step: teams::starter_step(self.cx, species, clause.span)? },
            Test::Done(ref step) => Check::Step { step: self.cx.step_id(Some(step))? },
        })
    }
}
