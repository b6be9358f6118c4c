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

use crate::check::subject::{Scene, Subject, Who};
use crate::check::{Finding, Site};
use crate::city::{Action, OUTSIDE};
use crate::diagnostic::{Code, Verdict};
use explain::{Horizon, Mend};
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
    let mut session = Session { checked, with_advice, found: Vec::new(), mends: 0, has_grants: false };
    (session.judge(subject, &Budget::new(MAIN_BUDGET)), session.found)
}

struct Session<'s> {
    checked: &'s [Finding],
    with_advice: bool,
    found: Vec<Finding>,
    /// How many things in the way have been mended in the city that is being played.
    mends: usize,
    /// Whether any of those mends hands something out. A player can walk past that, so getting stuck in the
    /// copy says nothing of the author's game.
    has_grants: bool,
}

impl Session<'_> {
    fn judge(&mut self, subject: &Subject, budget: &Budget) -> Verdict {
        let (game, steps) = (Game::new(subject, budget), main_steps(subject));
        let coarse = match Search::new(&game) {
            Ok(search) => search,
            Err(exhausted) => return self.give_up(subject, exhausted, false),
        };
        let mut search = coarse.clone();
        let prospect = match self.has_grants {
            true => search
                .can_attain(Aim::completing(&steps))
                .map(|can| if can { Prospect::Certain } else { Prospect::Impossible }),
            false => search.prospect(&steps),
        };
        if self.mends == 0 {
            budget.refill(SURVEY_BUDGET);
        }
        let verdict = match prospect {
            Ok(Prospect::Certain) => Verdict::Safe,
            Ok(Prospect::Losable(route, node)) => {
                match stuck::finding(&search, &route, node, &steps, Code::Softlock, "is stuck for good") {
                    Ok(finding) => {
                        self.found.push(finding);
                        Verdict::Softlock
                    }
                    Err(exhausted) => self.give_up(subject, exhausted, true),
                }
            }
            Ok(Prospect::Impossible) => {
                self.play_on(&search, &steps);
                return Verdict::Unfinishable;
            }
            Err(exhausted) => {
                let exhausted = search.blame(exhausted);
                search = coarse;
                let can_finish = search.can_attain(Aim::completing(&steps));
                if can_finish.is_ok_and(|can| !can) {
                    self.play_on(&search, &steps);
                    return Verdict::Unfinishable;
                }
                self.give_up(subject, exhausted, can_finish.is_ok())
            }
        };
        let known: Vec<_> = self.checked.iter().chain(&self.found).collect();
        let (is_safe, is_original) = (verdict == Verdict::Safe && !self.has_grants, self.mends == 0);
        let found =
            Survey { search, main_steps: &steps, is_safe, is_original, known }.findings(self.with_advice);
        self.found.extend(found);
        verdict
    }

    /// Reports the first thing in the way, and plays a copy of the city in which that is mended.
    fn play_on(&mut self, search: &Search, steps: &[usize]) {
        let subject = search.game.subject;
        let Some(blocked) =
            Horizon::seen_from(search, START, false).ok().and_then(|horizon| horizon.first_blocked(steps))
        else {
            let finding = Finding::new(
                Code::Unfinishable,
                Site::map(OUTSIDE),
                "no one game completes all steps of the story",
            );
            return self.found.extend((self.mends == 0).then_some(finding));
        };
        let cause = blocked.cause;
        let finding = cause.to_finding(Code::Unfinishable, &blocked.outcome);
        let is_same =
            |other: &Finding| (&other.site.path, other.site.tile) == (&finding.site.path, finding.site.tile);
        if self.found.iter().any(is_same) || self.mends == MOST_BLOCKERS {
            return;
        }
        let is_about_plot =
            |checked: &Finding| matches!(checked.code(), Code::ImpossibleStep | Code::StoryCycle);
        let is_known = cause.is_in_plot && self.checked.iter().any(is_about_plot);
        if !is_known {
            self.found.push(finding);
        }
        let (mut city, mut labels) = (subject.city.clone(), subject.labels.clone());
        cause.mend.apply(&mut city, &mut labels);
        self.mends += 1;
        self.has_grants |= matches!(cause.mend, Mend::Grant(_));
        // The verdict stands, however the copy fares.
        self.judge(&Subject::new(&city, &labels), search.game.budget);
    }

    fn give_up(&mut self, subject: &Subject, Exhausted { map }: Exhausted, can_finish: bool) -> Verdict {
        let doubt = if can_finish {
            "this game can be finished, but it is not known whether a player can get stuck"
        } else {
            "it is not known whether this game can be finished"
        };
        let cause = map.map_or("its story".into(), |map| subject.map_name(map));
        let has = |test: &dyn Fn(Who) -> bool| map.is_some_and(|map| subject.people_of(map).any(test));
        let shares_step = |who: Who| {
            let is_rival =
                |other: Who| other.index != who.index && other.npc.story.completes == who.npc.story.completes;
            who.npc.has_team() && who.npc.story.completes.is_some() && has(&is_rival)
        };
        let help = if has(&|who| who.npc.is_boulder()) {
            "each boulder multiplies them by the floor that it can be pushed over, so fence the boulders in"
        } else if has(&shares_step) {
            "a trainer whose step someone else has completed is never beaten, and walks up again and again; give each step one trainer"
        } else {
            "everyone who can be left standing in a narrow place multiplies them; give trainers room, and send actors `back`"
        };
        let finding = Finding::new(
            Code::Undecided,
            Site::map(map.unwrap_or_default()),
            format!("{doubt}: {cause} has too many states to search"),
        );
        let charges = |scene: &&Scene| {
            !scene.once
                && Action::any(scene.actions, &mut |action| matches!(action, Action::Money { amount: ..0 }))
        };
        let finding = match subject.scenes.iter().find(charges) {
            Some(scene) => finding.also(scene.site(), "this takes money each time").help("a fee that can be paid again and again multiplies them by every sum that a player may have left; charge it once, with a step for a ticket, or let those who cannot pay through too"),
            None => finding,
        };
        self.found.extend((self.mends == 0).then(|| finding.help(help)));
        Verdict::Undecided
    }
}
