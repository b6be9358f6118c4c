//! Judges a board of ice or arrows, and anneals one towards its length.

use std::collections::VecDeque;

use super::Search;
use super::board::{Board, Cell, Tile};
use crate::catalog::{Dir, Term};
use crate::generate::dice::Dice;

/// How many changes are tried before starting afresh, for each tile that can change.
const CHANGES_TO_A_TILE: usize = 24;

/// Changes a design at random, keeping what brings it nearer to a sound puzzle and now and then what does not.
pub fn anneal<Design: Clone>(
    search: &mut Search,
    mut board: Board,
    design: &mut Design,
    change: impl Fn(&mut Design, &mut Board, &mut Dice),
) -> Option<(Board, i32)> {
    let (mut least, mut kept) = (i32::MAX - 8, None);
    for _ in 0..CHANGES_TO_A_TILE * board.free.len() {
        let before = (design.clone(), board.tiles.clone());
        change(design, &mut board, &mut search.dice);
        // Many changes move no tile. They count as work all the same.
        let verdict = kept.filter(|_| board.tiles == before.1).unwrap_or_else(|| {
            let mut work = 0;
            (judge(&board, &mut work), work)
        });
        let ((moves, flaws), work) = verdict;
        search.work += work;
        if let (Some(moves), 0) = (moves, flaws)
            && search.accepts(moves)
        {
            return Some((board, moves));
        }
        // A target that is out of reach must not outweigh the flaws, or no sound puzzle would be seen to offer.
        let miss = moves.map_or(search.target + 6, |moves| (moves - search.target).abs());
        let cost = 2 * miss + flaws.min(1) * 2 + flaws;
        if cost <= least + if search.dice.chance(4) { 4 } else { 0 } {
            (least, kept) = (cost, Some(verdict));
        } else {
            (*design, board.tiles) = before;
        }
        if !search.has_budget() {
            break;
        }
    }
    None
}

/// The length of the shortest solution, and how many tiles are flawed.
///
/// From every tile there must be a way back to the start, since a Repel that runs out can leave a player
/// anywhere. All floor must be within reach, and every arrow must be ridden and must end on floor.
pub fn judge(board: &Board, work: &mut usize) -> (Option<i32>, i32) {
    let open: Vec<Cell> = (0..board.tiles.len()).filter(|&cell| !board.is_solid(cell)).collect();
    let mut ends = vec![[0; 4]; board.tiles.len()];
    let mut flaws = 0;
    for &cell in &open {
        for &dir in Dir::ALL {
            let end = ride(board, cell, dir).take(open.len()).inspect(|_| *work += 1).last().unwrap_or(cell);
            flaws += i32::from(end != cell && matches!(board.tiles[end], Tile::Arrow(_)));
            ends[cell][dir as usize] = end;
        }
    }

    let mut moves = vec![None; board.tiles.len()];
    let (mut queue, mut done) = (vec![board.from], 0);
    moves[board.from] = Some(0);
    while let Some(&cell) = queue.get(done) {
        for end in ends[cell] {
            if moves[end].is_none() {
                moves[end] = moves[cell].map(|moves| moves + 1);
                queue.push(end);
            }
        }
        done += 1;
    }

    let (mut gets_back, mut stranded) = (vec![false; board.tiles.len()], open.clone());
    gets_back[board.from] = true;
    loop {
        let before = stranded.len();
        *work += before;
        stranded.retain(|&cell| {
            gets_back[cell] |= ends[cell].iter().any(|&end| gets_back[end]);
            !gets_back[cell]
        });
        if stranded.len() == before {
            break;
        }
    }
    let unreached = open.iter().filter(|&&cell| board.tiles[cell] == Tile::Floor && moves[cell].is_none());
    *work += 4 * board.tiles.len();
    (moves[board.to], (flaws + 3) / 4 + (stranded.len() as i32 + 3) / 4 + unreached.count() as i32)
}

/// How many rides on arrows a player cannot get across without, however far they walk. The board must be sound.
pub fn fewest_rides(board: &Board) -> i32 {
    let (mut is_seen, mut waiting) = (vec![false; board.tiles.len()], VecDeque::from([(board.from, 0)]));
    while let Some((cell, rides)) = waiting.pop_front() {
        if cell == board.to {
            return rides;
        }
        if std::mem::replace(&mut is_seen[cell], true) {
            continue;
        }
        for &dir in Dir::ALL {
            match ride(board, cell, dir).take(board.tiles.len()).enumerate().last() {
                Some((0, end)) => waiting.push_front((end, rides)),
                Some((_, end)) => waiting.push_back((end, rides + 1)),
                None => {}
            }
        }
    }
    0
}

/// The tiles that one press of a direction takes a player over. On a loop of arrows it never ends.
fn ride(board: &Board, mut cell: Cell, dir: Dir) -> impl Iterator<Item = Cell> {
    let mut heading = Some(dir);
    std::iter::from_fn(move || {
        cell = Some(board.step(cell, heading?)).filter(|&next| !board.is_solid(next))?;
        heading = match board.tiles[cell] {
            Tile::Ice => heading,
            Tile::Arrow(dir) => Some(dir),
            _ => None,
        };
        Some(cell)
    })
}
