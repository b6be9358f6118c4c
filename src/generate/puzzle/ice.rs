//! A rink with rocks to bump into.

use super::board::{Board, Tile};
use super::{Search, slides};
use crate::generate::dice::Dice;

/// The share of the rink that is rocks, in percent. One more is tried only below the second figure.
const ROCKS: (usize, usize) = (9, 16);

pub fn search(blank: &Board, search: &mut Search) -> Option<(Board, i32)> {
    let mut found = None;
    while found.is_none() && search.has_budget() {
        let mut board = blank.clone();
        for &cell in &blank.free {
            board.tiles[cell] = if search.dice.chance(ROCKS.0 as i32 + 2) { Tile::Rock } else { Tile::Ice };
        }
        found = slides::anneal(search, board, (), |(), board, dice| change(board, dice));
    }
    found
}

/// Adds, moves or removes a rock, or a patch of floor.
fn change(board: &mut Board, dice: &mut Dice) {
    // On nothing but ice the moves turn by turns, so only every other length could be had.
    if dice.chance(10) {
        let floor: Vec<_> =
            board.free.iter().copied().filter(|&cell| board.tiles[cell] == Tile::Floor).collect();
        if let Some(cell) =
            dice.pick(&floor).filter(|_| floor.len() > board.free.len() / 100 || dice.chance(70))
        {
            board.tiles[cell] = Tile::Ice;
        }
        if let Some(cell) = dice.pick(&board.free).filter(|_| dice.chance(50)) {
            board.tiles[cell] = Tile::Floor;
        }
        return;
    }
    let rocks: Vec<_> = board.free.iter().copied().filter(|&cell| board.tiles[cell] == Tile::Rock).collect();
    let share = 100 * rocks.len() / board.free.len();
    let (removes, adds) = match dice.below(4) {
        0 if share > ROCKS.0 => (true, false),
        1 if share < ROCKS.1 => (false, true),
        _ => (true, true),
    };
    if let Some(cell) = dice.pick(&rocks).filter(|_| removes) {
        board.tiles[cell] = Tile::Ice;
    }
    if let Some(cell) = dice.pick(&board.free).filter(|_| adds) {
        board.tiles[cell] = Tile::Rock;
    }
}
