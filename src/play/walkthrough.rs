//! How to finish a game.

use std::fmt::Write;

use serde::Serialize;

use super::graph::{Graph, START};
use super::narrate::{Instruction, narrate};
use super::replay::replay;
use super::search::{Aim, Search};

use super::{Budget, Game, MAIN_BUDGET, main_steps};
use crate::catalog::{Dir, Term};
use crate::check::subject::Subject;
use crate::diagnostic::counted;
use crate::diagnostic::render::printable;

/// From a new game to the last step of the main story.
#[derive(Debug, Serialize)]
pub struct Walkthrough(Vec<Instruction>);

impl Walkthrough {
    /// `None` if the game cannot be finished, or finding out takes too long.
    pub fn of(subject: &Subject) -> Option<Self> {
        // Shortening the route takes more than finding one.
        let budget = Budget::new(4 * MAIN_BUDGET);
        let game = Game::new(subject, &budget);
        let mut search = Search::new(&game).ok()?;
        let is_playing = |_: &Graph, node| node != START;
        let steps = main_steps(subject);
        let route = search.route(Aim { place: Some(&is_playing), ..Aim::completing(&steps) }).ok()??;
        Some(Self(narrate(subject, &replay(&search, &route).ok()?)))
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
