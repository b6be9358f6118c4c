//! The second half of analysing Mist: checking and playing its city. It changes nothing, so it can run
//! beside other work.

use super::allow::Allowed;
use super::examine::Examination;
use super::locate::{self, Locator};
use super::poison::Poisoned;
use super::{Analysis, Settings};
use crate::city::Map;
use crate::diagnostic::{Code, Diagnostic, Verdict};

/// What the source says about which findings to believe.
#[derive(Debug)]
pub struct Suppression {
    pub poisoned: Poisoned,
    pub allowed: Allowed,
    /// Whether the city is all that its source says, with no hole.
    pub is_whole: bool,
}

/// All that there is to report of a game.
#[derive(Debug, Default)]
pub struct Outcome {
    pub verdict: Verdict,
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    /// What checking and playing a [lowered](super::lower) game show, with the diagnostics that it has.
    pub(crate) fn outcome(&self, settings: &Settings) -> Outcome {
        self.examine(settings, &mut |_| {}).after(self.diagnostics.clone(), settings)
    }

    /// Makes a lowered game the same as an analysed one.
    pub(crate) fn conclude(&mut self, examined: Outcome, settings: &Settings) {
        let earlier = std::mem::take(&mut self.diagnostics);
        Outcome { verdict: self.verdict, diagnostics: self.diagnostics } = examined.after(earlier, settings);
    }

    /// Only what checking and playing add.
    pub(crate) fn examine(&self, settings: &Settings, done: &mut dyn FnMut(&'static str)) -> Outcome {
        let Some(Suppression { poisoned, allowed, is_whole }) = &self.suppression else {
            return Outcome { verdict: self.verdict, diagnostics: Vec::new() };
        };
        let (Self { labels, origins, .. }, played) = (self, self.played());
        let city = &played.city;
        let examination = Examination {
            settings,
            is_whole: *is_whole,
            is_allowed: &|finding| {
                allowed.silences(finding.code(), finding.sites().map(|site| locate::span_of(site, origins)))
            },
        };
        let (verdict, mut findings) = examination.of(played, done);
        // Lowering reports the overlaps of its own making, since it knows which exit to move.
        let is_moved =
            |map: &Map| ["region", "outdoor", "interiors"].iter().any(|key| map.extra.contains_key(*key));
        findings.retain(|finding| finding.code() != Code::MapsOverlap || city.maps.iter().any(is_moved));
        let located = Locator::new(city, labels).in_source(findings, origins, poisoned, allowed, &self.keys);
        Outcome {
            verdict,
            diagnostics: located.into_iter().map(|found| self.with_translation(found)).collect(),
        }
    }
}

impl Outcome {
    fn after(self, mut diagnostics: Vec<Diagnostic>, settings: &Settings) -> Self {
        diagnostics.extend(self.diagnostics);
        settings.arrange(&mut diagnostics);
        Self { diagnostics, ..self }
    }
}
