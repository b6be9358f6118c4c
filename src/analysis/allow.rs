//! The `allow` option.

use std::collections::HashMap;

use crate::ast::Allowance;
use crate::diagnostic::Code;
use crate::source::Span;

/// For each code, the statements that silence it: in order, and none within another.
pub struct Allowed(HashMap<Code, Vec<Span>>);

impl Allowed {
    pub fn new(allowances: &[Allowance]) -> Self {
        let mut by_code: HashMap<Code, Vec<Span>> = HashMap::new();
        allowances
            .iter()
            .for_each(|allowance| by_code.entry(allowance.code).or_default().push(allowance.within));
        for statements in by_code.values_mut() {
            statements.sort();
            statements.dedup_by(|inner, outer| outer.contains(*inner));
        }
        Self(by_code)
    }

    /// Whether any of the places that a diagnostic involves allows it.
    pub fn silences(&self, code: Code, mut involved: impl Iterator<Item = Span>) -> bool {
        self.0.get(&code).is_some_and(|statements| involved.any(|span| span.is_within(statements)))
    }
}
