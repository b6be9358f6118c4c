//! One revision of a game, and how far the prover has come with it.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::analysis::{Analysis, Outcome, Settings};
use crate::cli::Watched;
use crate::diagnostic::Verdict;
use crate::diagnostic::render::Report;
use crate::os::Instant;
use crate::preview::page::Routes;

#[derive(Default)]
pub struct Game {
    /// Only lowered. What checking and playing add is in the [report](Self::report).
    pub analysis: Arc<Analysis>,
    /// Only once the client has asked for a preview.
    pub routes: Routes,
    /// When the client is to be told of this revision, unless it has been.
    pub report_at: Option<Instant>,
    pub revision: u64,
    pub is_current: bool,
    pub disk: Watched,
    pub awaits_proof: bool,
    /// Whether the last playthrough of any revision took too long to wait for.
    pub is_slow: bool,
    /// For checking without playing, when the report is needed before the prover is done.
    pub quick_settings: Settings,
    pub outcome: OnceCell<Outcome>,
}

impl Game {
    pub fn report(&self) -> Report<'_> {
        let outcome = self.outcome.get_or_init(|| self.analysis.outcome(&self.quick_settings));
        self.analysis.report_of(outcome.verdict, &outcome.diagnostics)
    }

    pub fn is_being_played(&self) -> bool {
        self.awaits_proof && self.report().verdict == Verdict::Undecided
    }

    pub fn take_proof(&mut self, outcome: Outcome, routes: Routes) {
        // Of a game that cannot be played, the prover knows no more than the client was told.
        if self.report_at.is_some() || self.is_being_played() {
            self.report_at = Some(Instant::now());
        }
        (self.outcome, self.routes, self.awaits_proof) = (outcome.into(), routes, false);
    }
}
