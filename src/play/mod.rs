//! Plays a city: proves that its story can be finished from wherever a player can get, or shows why not.
//!
//! 1. `ledger` numbers what a save can hold, and `stage` finds the tiles where anything can happen.
//! 2. `turn` has the engine's rules for one deed of the player's.
//! 3. `graph` plays every deed from every place, with most details of the save left open.
//! 4. `search` settles questions on that graph, and tracks a detail only when an answer hangs on it.
//! 5. `explain`, `stuck` and `sights` put the answers into words; `replay` and `narrate` give the way there.

mod explain;
mod game;
mod graph;
mod ledger;
mod narrate;
mod replay;
mod search;
mod sights;
mod stage;
mod state;
mod stuck;
mod turn;
mod walkthrough;

pub use walkthrough::Walkthrough;

use crate::check::subject::Subject;
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, Severity, Verdict};
use explain::Horizon;
use game::{Budget, Exhausted, Game};
use graph::START;
use search::{Aim, Prospect, Search};
use sights::Survey;

/// About a second's work, all told, for the verdict and for what else playing shows.
const MAIN_BUDGET: usize = 24_000_000;
const SURVEY_BUDGET: usize = 8_000_000;

/// How many things in the way one report names.
const MOST_BLOCKERS: usize = 10;

fn main_steps(subject: &Subject) -> Vec<usize> {
    (0..subject.city.story.len()).filter(|&step| subject.world.quest_of(step).is_none()).collect()
}

/// `checked` is what the checks have found, which is not said again.
pub fn play(subject: &Subject, checked: &[Finding], with_advice: bool) -> (Verdict, Vec<Finding>) {
    let mut session =
        Session { checked, with_advice, budget: Budget::new(MAIN_BUDGET), found: Vec::new(), blockers: 0 };
    let verdict = session.judge(subject).unwrap_or_else(|Exhausted { map }| {
        session.found.push(undecided(subject, map));
        Verdict::Undecided
    });
    (verdict, session.found)
}

struct Session<'s> {
    checked: &'s [Finding],
    with_advice: bool,
    budget: Budget,
    found: Vec<Finding>,
    /// How many have been mended in the city that is being played.
    blockers: usize,
}

impl Session<'_> {
    fn judge(&mut self, subject: &Subject) -> Result<Verdict, Exhausted> {
        let budget = self.budget.clone();
        let (game, steps) = (Game::new(subject, &budget), main_steps(subject));
        let mut search = Search::new(&game)?;
        let prospect = match self.blockers {
            0 => search.prospect(&steps).map_err(|exhausted| search.blame(exhausted))?,
            _ if search.can_attain(Aim::completing(&steps))? => Prospect::Certain,
            _ => Prospect::Impossible,
        };
        let verdict = match prospect {
            Prospect::Certain if self.blockers == 0 => Verdict::Safe,
            Prospect::Certain => Verdict::Unfinishable,
            Prospect::Losable(route, node) => {
                budget.refill(SURVEY_BUDGET);
                self.found.push(stuck::finding(
                    &search,
                    &route,
                    node,
                    &steps,
                    Code::Softlock,
                    "is stuck for good",
                )?);
                Verdict::Softlock
            }
            Prospect::Impossible => {
                self.play_on(&search, &steps);
                return Ok(Verdict::Unfinishable);
            }
        };
        budget.refill(SURVEY_BUDGET);
        self.found.extend(
            Survey { search, main_steps: &steps, verdict, checked: self.checked }.findings(self.with_advice),
        );
        Ok(verdict)
    }

    /// Reports the first thing in the way, and plays a copy of the city in which that is mended.
    fn play_on(&mut self, search: &Search, steps: &[usize]) {
        let subject = search.game.subject;
        self.budget = search.game.budget.clone();
        search.game.budget.refill(SURVEY_BUDGET);
        let Some((step, cause)) =
            Horizon::from(search, START, false).ok().and_then(|horizon| horizon.first_blocked(steps))
        else {
            let finding = Finding::new(
                Code::Unfinishable,
                Site::map(0),
                "no one game completes all steps of the story",
            );
            return self.found.extend((self.blockers == 0).then_some(finding));
        };
        let finding = cause
            .to_finding(Code::Unfinishable, &format!("{} can never be completed", subject.step_name(step)));
        let is_same =
            |other: &Finding| (&other.site.path, other.site.tile) == (&finding.site.path, finding.site.tile);
        if self.found.iter().any(is_same) || self.blockers == MOST_BLOCKERS {
            return;
        }
        let mut errors = self.checked.iter().filter(|checked| checked.code().severity() == Severity::Error);
        if !errors
            .any(|error| cause.is_in_plot && matches!(error.code(), Code::ImpossibleStep | Code::StoryCycle))
        {
            self.found.push(finding);
        }
        let (mut city, mut labels) = (subject.city.clone(), subject.labels.clone());
        cause.mend.apply(&mut city, &mut labels);
        self.blockers += 1;
        // The verdict stands, however the copy fares.
        let _ = self.judge(&Subject::new(&city, &labels));
    }
}

fn undecided(subject: &Subject, map: Option<usize>) -> Finding {
    let cause = map.map_or("its story".into(), |map| subject.map_name(map));
    let message = format!(
        "it is not known whether this game can always be finished: {cause} has too many states to search"
    );
    let help = "each boulder multiplies them by the floor that it can be pushed over, so fence boulders in; people whom cutscenes leave standing elsewhere add to that";
    Finding::new(Code::Undecided, Site::map(map.unwrap_or_default()), message).help(help)
}
