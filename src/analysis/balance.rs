//! Places what a playtest finds in the input, with the edits that would cure it.

use std::collections::BTreeMap;

use super::locate::Locator;
use super::poison::Poisoned;
use super::{Analysis, Settings};
use crate::check::context::Context;
use crate::city::FieldPath;
use crate::diagnostic::{Diagnostic, Edit, Fix};
use crate::playtest::{Imbalance, Rewrite, Summary};

impl Analysis {
    /// Those that are not allowed, in the order of the source.
    pub(crate) fn place_imbalances(&self, found: Vec<Imbalance>, settings: &Settings) -> Vec<Diagnostic> {
        let locator = Locator::new(&self.played().city, &self.played().labels);
        let place = |Imbalance { finding, title, rewrites }| {
            let Some(own) = &self.suppression else {
                return locator.in_json(vec![finding], &FieldPath::clone, &Poisoned::default()).pop();
            };
            let mut placed = locator
                .in_source(vec![finding], &self.origins, &own.poisoned, &own.allowed, &self.keys)
                .pop()?;
            placed.fixes.extend(self.edits(&rewrites).map(|edits| Fix { title, safe: false, edits }));
            Some(placed)
        };
        let mut diagnostics = found.into_iter().filter_map(place).collect();
        settings.arrange(&mut diagnostics);
        diagnostics
    }

    pub(crate) fn place_battles(&self, context: &Context, summary: &mut Summary) {
        for row in summary.battles.iter_mut().filter(|_| !self.is_json) {
            let span = self.origins.locate(&context.npc(row.npc).site().path).span;
            (row.file, row.line) =
                (Some(self.sources[span.file].name.clone()), Some(self.sources.start(span).line));
        }
    }

    /// Adds them to the report.
    pub(crate) fn add_diagnostics(&mut self, more: Vec<Diagnostic>, settings: &Settings) {
        self.diagnostics.extend(more);
        settings.arrange(&mut self.diagnostics);
    }

    /// `None` unless each number can be changed.
    fn edits(&self, rewrites: &[Rewrite]) -> Option<Vec<Edit>> {
        // Several values can come of one number, by a `weight` or as a character's level.
        let mut edits = BTreeMap::new();
        for rewrite in rewrites.iter().filter(|own| own.old != own.new) {
            let edit = self.edit_for(rewrite)?;
            edits.entry(edit.span).or_insert(edit);
        }
        (!edits.is_empty()).then(|| edits.into_values().collect())
    }
}
