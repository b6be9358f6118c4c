//! Checks a city as import leaves it and, if it is whole, plays it.

use std::collections::HashSet;

use super::{Played, Settings};
use crate::catalog::limits::Limit;
use crate::check::context::Context;
use crate::check::{self, Finding};
use crate::city::{Change, ChangeKind};
use crate::diagnostic::{Basis, Code, Verdict};
use crate::prove::{self, Audience};

/// Errors that leave it open how the engine would play the city, unless the author has allowed them.
const UNPLAYABLE: [Code; 4] = [Code::DuplicateId, Code::MapsOverlap, Code::BlockedStart, Code::InvalidField];

/// What playing explains better, where it is about the same thing.
const SUPERSEDED: [Code; 3] = [Code::Unreachable, Code::MissingHm, Code::BlockedExit];

pub struct Examination<'a> {
    pub settings: &'a Settings,
    /// Whether the city is all that its source says, with no hole.
    pub is_whole: bool,
    pub is_allowed: &'a dyn Fn(&Finding) -> bool,
}

impl Examination<'_> {
    pub fn of(
        &self,
        Played { city, labels, changes }: &Played,
        done: &mut dyn FnMut(&'static str),
    ) -> (Verdict, Vec<Finding>) {
        let context = Context::new(city, labels).with_effort(self.settings.effort);
        let mut findings = check::check(&context, self.settings.advice);
        findings.extend(changes.iter().map(check::of_change));
        done("check");
        let is_silent =
            |finding: &Finding| !self.settings.shows(finding.code()) || (self.is_allowed)(finding);
        // What follows from a lost map or action is no mistake of its own, unless the author accepts the loss.
        if changes.iter().any(|change| loses_content(change) && !is_silent(&check::of_change(change))) {
            findings.retain(|finding| {
                finding.code() != Code::UnknownMap
                    && !matches!(finding.code().basis(), Basis::World | Basis::Game)
            });
            return (Verdict::NotRun, findings);
        }
        let forbids_play = |finding: &Finding| {
            finding.code().leaves_hole() || UNPLAYABLE.contains(&finding.code()) && !is_silent(finding)
        };
        if !self.is_whole || !context.world.is_playable() || findings.iter().any(forbids_play) {
            return (Verdict::NotRun, findings);
        }
        if self.settings.skips_play {
            return (Verdict::Undecided, findings);
        }
        let (verdict, played) = prove::prove(
            &context,
            Audience { checked: &findings, is_silent: &is_silent },
            self.settings.budget(),
        );
        let explained =
            played.iter().filter(|finding| finding.code() == Code::Unfinishable && !is_silent(finding));
        let explained: HashSet<_> = explained
            .flat_map(Finding::sites)
            .map(|site| (site.path.object(), site.painted_tile()))
            .collect();
        findings.retain(|finding| {
            !SUPERSEDED.contains(&finding.code())
                || !finding.sites().any(|site| explained.contains(&(site.path.object(), site.painted_tile())))
        });
        findings.extend(played);
        done("play");
        (verdict, findings)
    }
}

fn loses_content(change: &Change) -> bool {
    matches!(change.kind, ChangeKind::Cut { limit: Limit::InnerMaps | Limit::Actions | Limit::Steps, .. })
}
