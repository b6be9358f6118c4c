//! Puzzles whose shortest solution has a given length, found by local search.
//!
//! Each is walled in but for its two ends, so that nothing outside its area bears on its solution.

mod arrows;
mod board;
mod boulders;
mod ice;
mod slides;
mod sokoban;

use board::Board;

use super::dice::Dice;
use super::{Plan, Refusal, Request, Shapes};
use crate::catalog::Generator;
use crate::city::Size;

const LARGEST: Size = Size::new(32, 32);
/// With its walls.
const SMALLEST: Size = Size::new(9, 9);
/// How many tiles one search may look at.
const BUDGET: usize = 100_000_000;

/// A search for a puzzle with so many moves.
struct Search {
    dice: Dice,
    /// Any length from the first to the second will do, but it makes for `target`.
    range: (i32, i32),
    target: i32,
    work: usize,
    /// The length of the sound puzzle that came nearest.
    nearest: Option<i32>,
}

pub fn generate(request: &Request, work: &mut usize) -> Result<Plan, Refusal> {
    let size = request.site.area.bounds().size;
    if size.width > LARGEST.width || size.height > LARGEST.height {
        return Err(Refusal::TooLarge { most: LARGEST });
    }
    let board = Board::new(request)?;
    if board.free.len() < 20 {
        let enough = Size::new(size.width.max(SMALLEST.width), size.height.max(SMALLEST.height));
        return Err(if enough == size {
            Refusal::Crowded
        } else {
            Refusal::TooSmall { enough: Some(enough) }
        });
    }
    let mut run = |range: (i32, i32)| {
        let mut dice = Dice::new(request.seed);
        let mut search =
            Search { target: dice.within(range.0..=range.1), dice, range, work: 0, nearest: None };
        let found = match request.kind {
            Generator::Ice => ice::search(&board, &mut search),
            Generator::Arrows => arrows::search(&board, &mut search),
            _ => boulders::search(&board, &mut search),
        };
        *work += search.work;
        found.map(|(board, moves)| board.plan(request, moves)).ok_or(search.nearest)
    };
    let wished = request.moves.unwrap_or_else(|| usual_moves(request.kind, board.free.len()));
    run(wished).or_else(|nearest| {
        let around = |length: i32| {
            if length < wished.0 { (length - length / 4, length) } else { (length, length + 4) }
        };
        let possible = nearest.map(around).and_then(|range| Some((range, run(range).ok()?)));
        match possible {
            Some((_, plan)) if request.moves.is_none() => Ok(plan),
            _ => Err(Refusal::NoSuchLength { possible: possible.map(|(range, _)| range) }),
        }
    })
}

fn usual_moves(kind: Generator, tiles: usize) -> (i32, i32) {
    let side = tiles.isqrt() as i32;
    let least = if kind == Generator::Boulders { (side * 2 / 3).min(8) } else { side };
    (least, least + 4)
}

impl Search {
    fn has_budget(&self) -> bool {
        self.work < BUDGET
    }

    /// Takes note of a sound puzzle, and says whether its length will do. The longer the search, the less it
    /// holds out for its target.
    fn accepts(&mut self, moves: i32) -> bool {
        let miss = |length: i32| (length - self.target).abs();
        if self.nearest.is_none_or(|nearest| miss(moves) < miss(nearest)) {
            self.nearest = Some(moves);
        }
        (self.range.0..=self.range.1).contains(&moves) && miss(moves) as usize <= self.work / (BUDGET / 400)
    }
}
