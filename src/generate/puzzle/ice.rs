//! A rink with rocks to bump into.

use super::board::{Board, Tile};
use super::{Search, slides};
use crate::catalog::Dir;
use crate::generate::dice::Dice;

/// The share of the rink that is rocks, in percent. One more is tried only below the second figure.
const ROCKS: (usize, usize) = (9, 16);

pub fn search(blank: &Board, search: &mut Search) -> Option<(Board, i32)> {
    let mut found = None;
    while found.is_none() && search.has_budget() {
        let mut board = blank.clone();
        cut_corners(&mut board, &mut search.dice);
        for cell in board.free.clone() {
            board.tiles[cell] = if search.dice.chance(ROCKS.0 as i32 + 2) { Tile::Rock } else { Tile::Ice };
        }
        found = slides::anneal(search, board, &mut (), |(), board, dice| change(board, dice));
    }
    found
}

/// Leaves some corners as wall, so that the rink is no box.
fn cut_corners(board: &mut Board, dice: &mut Dice) {
    let bounds = board.free_bounds();
    for (across, down) in
        [(Dir::Left, Dir::Up), (Dir::Right, Dir::Up), (Dir::Left, Dir::Down), (Dir::Right, Dir::Down)]
    {
        let width = dice.within(2..=(bounds.size.width * 2 / 5).max(2));
        let corner = bounds
            .side(across, width)
            .side(down, 1 + i32::from(width * 4 <= bounds.size.width) * dice.below(bounds.size.height / 3));
        let is_in_the_way = |&cell| corner.grown(1).contains(board.point(cell));
        if dice.chance(85) && !board.thresholds.iter().chain(&board.needed).any(is_in_the_way) {
            for at in corner.points() {
                let cell = board.cell(at);
                board.is_free[cell] = false;
            }
        }
    }
    board.free.retain(|&cell| board.is_free[cell]);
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
