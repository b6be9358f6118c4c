//! Folds nested checks back into `and`, `or` and `not`.

use crate::city::{Action, Check};

/// An `if` as Mist writes it.
pub struct Condition<'a> {
    /// Each check, and whether it has a `not`.
    pub clauses: Vec<(&'a Check, bool)>,
    /// Whether they are joined by `or`.
    pub any: bool,
    pub then: &'a [Action],
    pub otherwise: &'a [Action],
}

impl<'a> Condition<'a> {
    /// Of the readings that take in most checks, one whose first block is not empty, with fewest `not`s.
    pub fn of(check: &'a Check, then: &'a [Action], otherwise: &'a [Action]) -> Self {
        let passing = Self { clauses: vec![(check, false)], any: false, then, otherwise }.extended();
        let failing =
            Self { clauses: vec![(check, true)], any: false, then: otherwise, otherwise: then }.extended();
        let others = [passing.opposite(), failing.opposite(), failing];
        others
            .into_iter()
            .fold(passing, |best, other| if other.merit() > best.merit() { other } else { best })
    }

    /// Takes in each further check that stands alone in the first block and has the same way out.
    fn extended(mut self) -> Self {
        while let [Action::If { check, then, otherwise }] = self.then {
            let (is_negated, onward) = match self.otherwise {
                shared if shared == otherwise => (false, then),
                shared if shared == then => (true, otherwise),
                _ => break,
            };
            self.clauses.push((check, is_negated));
            self.then = onward;
        }
        self
    }

    /// The same by De Morgan's law.
    fn opposite(&self) -> Self {
        let clauses = self.clauses.iter().map(|&(check, is_negated)| (check, !is_negated)).collect();
        Self { clauses, any: !self.any, then: self.otherwise, otherwise: self.then }
    }

    fn merit(&self) -> impl Ord + use<> {
        let plain = self.clauses.iter().filter(|&&(_, is_negated)| !is_negated).count();
        let is_lone_if = |branch: &[Action]| matches!(branch, [Action::If { .. }]);
        // `else if` keeps a ladder flat.
        (self.clauses.len(), !self.then.is_empty(), is_lone_if(self.otherwise), plain)
    }
}
