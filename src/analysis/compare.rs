//! An analysed game as `diff` takes it.

use super::Analysis;
use crate::city::FieldPath;
use crate::diff::{Diff, Version};
use crate::prove::Budget;

impl Analysis {
    /// `None` if there is no city, or one with a hole, which is not the game that was written.
    pub(crate) fn version(&self) -> Option<Version> {
        self.is_whole().then(|| Version::new(&self.city, &self.labels, &self.keys, !self.is_json))
    }

    /// `own` is its [`version`](Self::version).
    pub(crate) fn diff(&self, own: &Version, (other, new): (&Version, &Self), budget: Budget) -> Diff {
        let line_of = |path: &FieldPath| {
            let span = (!self.is_json).then(|| self.origins.locate(path).span)?;
            Some(format!("{}:{}", self.sources[span.file].name, self.sources.start(span).line))
        };
        Diff::of(own, other, &line_of, new.is_json, budget)
    }
}
