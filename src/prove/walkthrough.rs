//! How to finish a game.

use std::fmt::Write;

use serde::Serialize;

use super::narrate::{Instruction, narrate};
use super::refine::Prover;
use super::{Budget, main_steps};
use crate::catalog::{Dir, Term};
use crate::check::context::Context;
use crate::diagnostic::counted;
use crate::diagnostic::render::printable;
use crate::engine::StepId;

/// From a new game to the last step.
#[derive(Debug, Serialize)]
pub struct Walkthrough(Vec<Instruction>);

/// What a walkthrough covers.
#[derive(Clone, Copy, Default)]
pub struct Itinerary {
    pub skips_quests: bool,
    /// It starts once this step is done.
    pub after: Option<StepId>,
}

impl Walkthrough {
    /// `None` if the game cannot be finished, or finding out takes too long. It covers each side quest that can be
    /// done in one game with the story and with those above it.
    pub fn of(context: &Context, itinerary: Itinerary, budget: Budget) -> Option<Self> {
        let world = &context.world;
        let mut prover = Prover::new(world, budget).ok()?;
        let mut play = |steps: &[StepId]| {
            prover.ask(|prover| prover.tour(steps)).ok()?.filter(|way| way.assumed.is_none())
        };
        let mut steps = main_steps(world);
        steps.extend(itinerary.after.filter(|step| !steps.contains(step)));
        let mut way = play(&steps)?;
        let is_wanted = |&step: &StepId| !world.city.story[step].is_flag() || Some(step) == itinerary.after;
        let all = Vec::from_iter(StepId::range(world.city.story.len()).filter(is_wanted));
        if !itinerary.skips_quests && steps.len() < all.len() {
            match play(&all) {
                Some(whole) => way = whole,
                None => {
                    for quest in
                        (0..world.city.quests.len()).filter(|&quest| !world.city.quests[quest].is_flag())
                    {
                        let own = all.iter().copied().filter(|&step| {
                            world.quest_of(step) == Some(quest) && Some(step) != itinerary.after
                        });
                        let more: Vec<_> = steps.iter().copied().chain(own).collect();
                        if let Some(longer) = play(&more) {
                            (way, steps) = (longer, more);
                        }
                    }
                }
            }
        }
        let mut instructions = narrate(context, &way.legs);
        if let Some(step) = itinerary.after {
            instructions.drain(..=instructions.iter().position(|own| own.steps.contains(&step))?);
        }
        Some(Self(instructions))
    }

    pub fn instructions(&self) -> &[Instruction] {
        &self.0
    }

    pub fn to_text(&self) -> String {
        let (mut text, mut map) = (String::new(), None);
        for (number, instruction) in (1..).zip(&self.0) {
            // Writing to a `String` cannot fail.
            if map.replace(&instruction.map) != Some(&instruction.map) {
                let _ = writeln!(text, "{}", printable(&instruction.map));
            }
            let _ = writeln!(text, "{number:>4}. {}", printable(&instruction.text));
        }
        let sum = |count: fn(&Instruction) -> usize| self.0.iter().map(count).sum();
        let moves = sum(|instruction| {
            instruction.presses.iter().filter(|press| Dir::from_word(press).is_some()).count()
        });
        let battles = sum(|instruction| instruction.battles.len());
        format!("{text}\n{}, {}\n", counted(moves, "move"), counted(battles, "battle"))
    }
}
