//! Checks a city as import leaves it and, if it is whole, plays it.

use std::collections::HashSet;
use std::iter;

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
        Played { city, labels, changes, checked: findings }: &Played,
        done: &mut dyn FnMut(&'static str),
    ) -> (Verdict, Vec<Finding>) {
        let (advice, effort) = (self.settings.advice, self.settings.effort);
        let new_context = || Context::new(city, labels).with_effort(effort);
        let context = new_context();
        let (basics, changed): (_, Vec<_>) =
            (check::basics(&context), changes.iter().map(check::of_change).collect());
        let check =
            |context: &Context| [check::rest(context, basics.clone(), advice), changed.clone()].concat();
        let checked = || findings.get_or_init(|| check(&context)).as_slice();
        let is_silent =
            |finding: &Finding| !self.settings.shows(finding.code()) || (self.is_allowed)(finding);
        let forbids_play = |finding: &Finding| {
            finding.code().leaves_hole() || UNPLAYABLE.contains(&finding.code()) && !is_silent(finding)
        };
        let has_lost_content = iter::zip(changes, &changed)
            .any(|(change, finding)| loses_content(change) && !is_silent(finding));
        let is_playable = self.is_whole
            && !has_lost_content
            && context.world.is_playable()
            && !basics.iter().chain(&changed).any(forbids_play);
        if !is_playable || self.settings.skips_play {
            let mut findings = checked().to_vec();
            done("check");
            // What follows from a lost map or action is no mistake of its own, unless the author accepts the loss.
            if has_lost_content {
                findings.retain(|finding| {
                    finding.code() != Code::UnknownMap
                        && !matches!(finding.code().basis(), Basis::World | Basis::Game)
                });
            }
            return (if is_playable { Verdict::Undecided } else { Verdict::NotRun }, findings);
        }

        // The prover asks for the findings late, so a second core can work them out meanwhile.
        let (mut verdict, mut played) = (Verdict::NotRun, Vec::new());
        let mut prove = || {
            let audience = Audience { checked: &checked, is_silent: &is_silent };
            (verdict, played) = match &self.settings.last_proof {
                Some(last) => last.prove(&context, audience, self.settings.budget()),
                None => prove::prove(&context, audience, self.settings.budget()),
            };
        };
        if let Some(workshop) = &self.settings.workshop {
            workshop.join(&mut prove, &|| _ = findings.get_or_init(|| check(&new_context())));
        } else {
            checked();
            done("check");
            prove();
        }
        let mut findings = checked().to_vec();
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
