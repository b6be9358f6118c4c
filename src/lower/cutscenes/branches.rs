//! `ask` and `if`.

use std::mem;

use super::{CutsceneBuilder, List, Situation};
use crate::ast::values::{Condition, Test};
use crate::ast::{Statement, key};
use crate::city::{Action, Check};
use crate::lower::error::LimitError;
use crate::lower::origins::Origin;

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
            self.learn(condition, &mut inner);
        }
        let otherwise = statement.value(key::Else).map_or(&[][..], |branch| &branch.content);
        let branches =
            [self.actions(&statement.content, &mut inner[0]), self.actions(otherwise, &mut inner[1])];
        *known = Situation::either(inner);

        let Some(condition) = condition else {
            let (who, text) = (speaker??, statement.value(key::Text)?.clone());
            return Some(List::branching(["yes", "no"], branches, origin, |yes, no| Action::Ask {
                text,
                who,
                yes,
                no,
            }));
        };
        if branches[0].depth.max(branches[1].depth) + condition.clauses.len() > DEEPEST_BRANCH {
            return self.cx.fail(statement.head, LimitError::DeepBranches);
        }
        self.nested_checks(statement, condition, branches, &origin)
    }

    /// All checks of an `and` have passed in the first branch, and all of an `or` have failed in the second.
    fn learn(&self, condition: &Condition, [passed, failed]: &mut [Situation; 2]) {
        for clause in &condition.clauses {
            let Test::Done(step) = &clause.test else { continue };
            if !condition.any {
                passed.learn(self.cx.step_id(Some(step)), !clause.negated);
            }
            if condition.any || condition.clauses.len() == 1 {
                failed.learn(self.cx.step_id(Some(step)), clause.negated);
            }
        }
    }

    /// `and` goes on checking while its checks pass, and `or` while they fail. The other branch is
    /// reached from every check, so each gets a copy.
    fn nested_checks(
        &mut self,
        statement: &Statement,
        condition: &Condition,
        mut branches: [List; 2],
        origin: &Origin,
    ) -> Option<List> {
        let (onward, shared) = if condition.any { (1, 0) } else { (0, 1) };
        let copies = condition.clauses.len() - 1;
        self.cx.build(branches[shared].weight.saturating_add(1).saturating_mul(copies), statement.head)?;
        for (position, clause) in condition.clauses.iter().enumerate().rev() {
            let check = self.check(&clause.test)?;
            let mut own = [List::default(), List::default()];
            own[onward] = mem::take(&mut branches[onward]);
            own[shared] =
                if position == 0 { mem::take(&mut branches[shared]) } else { branches[shared].clone() };
            if clause.negated {
                own.reverse();
            }
            branches[onward] = List::checking(check, own, origin.part(clause.span));
        }
        Some(mem::take(&mut branches[onward]))
    }

    fn check(&self, test: &Test) -> Option<Check> {
        Some(match *test {
            Test::Items(items) => Check::Item { item: items.item.into(), count: items.count },
            Test::Pokemon(species) => Check::Pokemon { species: species.number() },
            Test::Money(amount) => Check::Money { amount },
            Test::Badges(count) => Check::Badges { count },
            Test::Done(ref step) => Check::Step { step: self.cx.step_id(Some(step))? },
        })
    }
}
