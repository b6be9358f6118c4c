//! The `allow` option.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::ast::Allowance;
use crate::diagnostic::Code;
use crate::source::Span;

/// For each code, the statements that silence it: in order, and none within another.
#[derive(Debug)]
pub struct Allowed(HashMap<Code, Vec<Span>>);

impl Allowed {
    /// `imported` has the files that each import brings in, which count as what it holds.
    pub fn new(allowances: &[Allowance], imported: &BTreeMap<Span, Vec<Span>>) -> Self {
        let mut by_code: HashMap<Code, Vec<Span>> = HashMap::new();
        for &Allowance { code, within } in allowances {
            let files = imported.range(within.before()..within.after()).flat_map(|(_, files)| files);
            by_code.entry(code).or_default().extend(files.chain([&within]));
        }
        for statements in by_code.values_mut() {
            statements.sort_by_key(|span| (span.before(), Reverse(span.end)));
            statements.dedup_by(|inner, outer| outer.contains(*inner));
        }
        Self(by_code)
    }

    /// Whether any of the places that a diagnostic involves allows it.
    pub fn silences(&self, code: Code, mut involved: impl Iterator<Item = Span>) -> bool {
        self.0.get(&code).is_some_and(|statements| involved.any(|span| span.is_within(statements)))
    }
}
