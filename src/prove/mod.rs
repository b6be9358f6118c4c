//! Proves that a city's story can be finished from wherever a player can get, or shows why not.
//!
//! 1. `model` runs the engine on a symbolic save, which gives a graph of places with few details.
//! 2. `search` finds fixed points over that graph, in the sets of saves that `symbolic` has.
//! 3. `replay` plays what was found in the real engine, and `sokoban` solves the boulders on the way.
//! 4. Where an answer hangs on a detail that was left out, `refine` adds it, and the question is asked again.
//! 5. `safety` and `survey` ask the questions. `explain`, `stuck` and `narrate` put the answers into words.

mod budget;
mod explain;
mod hash;
mod model;
mod narrate;
mod refine;
mod replay;
mod safety;
mod search;
mod sokoban;
mod solve;
mod stuck;
mod survey;
mod symbolic;
mod undecided;
mod update;
mod walkthrough;
mod ways;

pub use budget::{Budget, Workshop};
pub use replay::{Leg, Pick};
pub use sokoban::{Survey as PuzzleSurvey, Surveyor};
pub use solve::{Answer, Shove, Solved};
pub use update::{Returning, returning};
pub use walkthrough::{Itinerary, Walkthrough};
pub use ways::{Extent, Ways};

use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, Verdict};
use crate::engine::{MapId, StepId, World};
use budget::Exhausted;
use explain::{Blocked, Patch};
use model::{NodeId, Role};
use refine::Prover;
use stuck::Stakes;
use survey::Survey;
use undecided::{GaveUp, Unknown};

/// How many things in the way one report names.
const MOST_BLOCKERS: usize = 10;

fn main_steps(world: &World) -> Vec<StepId> {
    StepId::range(world.city.story.len()).filter(|&step| world.quest_of(step).is_none()).collect()
}

/// What is to be reported.
#[derive(Clone, Copy)]
pub struct Audience<'a> {
    /// What the checks have found, which is not said again.
    pub checked: &'a dyn Fn() -> &'a [Finding],
    /// What would not be shown is not searched for, unless the verdict hangs on it.
    pub is_silent: &'a dyn Fn(&Finding) -> bool,
}

pub fn prove<'p>(context: &Context, audience: Audience<'p>, budget: Budget<'p>) -> (Verdict, Vec<Finding>) {
    let mut proof = Proof { audience, budget, found: Vec::new(), patches: 0, has_grants: false };
    (proof.judge(context, None), proof.found)
}

struct Proof<'p> {
    audience: Audience<'p>,
    budget: Budget<'p>,
    found: Vec<Finding>,
    /// How many things in the way have been patched in the city that is being judged.
    patches: usize,
    /// Whether any of those patches hands something out. A player can walk past that, so getting stuck in the
    /// copy says nothing of the author's game.
    has_grants: bool,
}

impl Proof<'_> {
    /// `original` is the author's game, if this is a patched copy.
    fn judge<'c>(&mut self, context: &Context<'c>, original: Option<&World<'c>>) -> Verdict {
        let steps = main_steps(&context.world);
        let mut prover = match Prover::new(&context.world, self.budget) {
            Ok(prover) => prover,
            Err(gave_up) => return self.give_up(context, Unknown::Finish, gave_up),
        };
        prover.original = original;
        let mut verdict = match prover.ask(Prover::finish) {
            Ok(None) => return self.explain(context, &mut prover, &steps),
            Ok(Some(way)) if way.assumed.is_some() => Verdict::Undecided,
            Ok(Some(_)) => Verdict::Safe,
            Err(gave_up) => self.give_up(context, Unknown::Finish, gave_up),
        };
        let mut unknown = if verdict == Verdict::Safe { Unknown::Stuck } else { Unknown::Finish };
        if !self.has_grants {
            match prover.ask(|prover| {
                prover
                    .story()
                    .and_then(|story| stuck::findings(context, prover, &story, &steps, Stakes::Story))
            }) {
                Ok(losses) => {
                    if verdict == Verdict::Safe && losses.is_proved {
                        (verdict, unknown) = (Verdict::Softlock, Unknown::OtherSoftlocks);
                    }
                    self.found.extend(losses.findings);
                    self.note(context, Unknown::OtherSoftlocks, losses.cut_short);
                }
                Err(gave_up) if verdict == Verdict::Safe => verdict = self.give_up(context, unknown, gave_up),
                Err(_) => {}
            }
        }
        let assumed: Vec<_> = prover.assumed_maps().collect();
        self.note(context, unknown, assumed.iter().map(|&map| GaveUp::Map(map)));
        if verdict == Verdict::Safe && !assumed.is_empty() {
            verdict = Verdict::Undecided;
        }
        let known = (self.audience.checked)().iter().chain(&self.found).collect();
        let survey = Survey {
            context,
            main_steps: &steps,
            is_original: self.patches == 0,
            has_grants: self.has_grants,
            known,
            is_silent: self.audience.is_silent,
        };
        let found = survey.findings(&mut prover);
        self.found.extend(found);
        verdict
    }

    /// Reports the first thing in the way, and judges a copy of the city in which that is patched.
    fn explain(&mut self, context: &Context, prover: &mut Prover, steps: &[StepId]) -> Verdict {
        let start = prover.model.initial.clone();
        let blocked = explain::first_blocked(context, prover, NodeId::START, &start, Role::Play, steps);
        let Some(Blocked { cause, outcome, .. }) = blocked else {
            let message = "no one game completes all steps of the story";
            self.found.extend(
                (self.patches == 0)
                    .then(|| Finding::new(Code::Unfinishable, Site::map(MapId::OUTSIDE), message)),
            );
            return Verdict::Unfinishable;
        };
        let finding = cause.to_finding(Code::Unfinishable, &outcome);
        let is_same =
            |other: &Finding| (&other.site.path, other.site.tile) == (&finding.site.path, finding.site.tile);
        if self.found.iter().any(is_same) || self.patches == MOST_BLOCKERS {
            return Verdict::Unfinishable;
        }
        let is_about_plot =
            |checked: &Finding| matches!(checked.code(), Code::ImpossibleStep | Code::StoryCycle);
        if !(cause.is_in_plot && (self.audience.checked)().iter().any(is_about_plot)) {
            self.found.push(finding);
        }
        let (mut city, mut labels) = (context.city.clone(), context.labels.clone());
        cause.patch.apply(&mut city, &mut labels);
        self.patches += 1;
        self.has_grants |= matches!(cause.patch, Patch::Grant(_) | Patch::WayBack(_));
        // The verdict stands, however the copy fares, and no state of the copy can be played in the game.
        let known = self.found.len();
        self.judge(&Context::new(&city, &labels), prover.original.or(Some(&context.world)));
        for finding in &mut self.found[known..] {
            finding.diagnostic.checkpoint = None;
        }
        Verdict::Unfinishable
    }

    fn give_up(&mut self, context: &Context, unknown: Unknown, gave_up: GaveUp) -> Verdict {
        self.note(context, unknown, [gave_up]);
        Verdict::Undecided
    }

    fn note(&mut self, context: &Context, unknown: Unknown, causes: impl IntoIterator<Item = GaveUp>) {
        let unknown = if self.patches > 0 { Unknown::OtherBlockers } else { unknown };
        self.found.extend(causes.into_iter().map(|cause| cause.finding(context, unknown)));
    }
}
