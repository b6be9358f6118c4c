//! Boulders to push with Strength.
//!
//! A way back runs along one side, with a ledge in it, so the far end is never a trap. The puzzle starts as a bare
//! corridor, and is changed a few tiles at a time. A change is kept if the puzzle is still sound and no shorter.

use super::Search;
use super::board::{Board, Cell, Tile, can_spare};
use super::sokoban::{Part, Solution, Solver};
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size};
use crate::generate::dice::Dice;
use crate::generate::paths::cheapest;

/// How many changes may bring no gain before starting afresh, for each push gained so far.
const PATIENCE: usize = 60;

pub fn search(blank: &Board, search: &mut Search) -> Option<(Board, i32)> {
    let mut found = None;
    while found.is_none() && search.has_budget() {
        search.work += 200 * blank.tiles.len();
        let mut board = blank.clone();
        if let Some(parts) = lay_way_back(&mut board, &mut search.dice) {
            dig_corridor(&mut board, &parts, &mut search.dice);
            found = climb(board, &parts, search);
        }
    }
    found
}

fn is_passable(board: &Board, at: Point) -> bool {
    board.bounds.contains(at) && (board.is_free[board.cell(at)] || board.tiles[board.cell(at)] == Tile::Floor)
}

fn lay_way_back(board: &mut Board, dice: &mut Dice) -> Option<Vec<Part>> {
    let noise = dice.noise(12);
    let cost = |at: Point, _| {
        let hugs_wall = || Rect::tile(at).grown(1).points().any(|near| !is_passable(board, near));
        is_passable(board, at).then(|| if hugs_wall() { 20 + noise.at(at) / 20 } else { 200 })
    };
    let way = cheapest([board.point(board.from)].into_iter(), |at| at == board.point(board.to), 6, cost)?;
    let cells: Vec<_> = way.iter().map(|&at| board.cell(at)).collect();
    // A ledge that is jumped upwards barely shows, so that comes last.
    let ledges = [Dir::Down, Dir::Left, Dir::Right, Dir::Up].into_iter().map(|dir| {
        let is_straight = |&at: &usize| way[at - 1].step(dir) == way[at] && way[at].step(dir) == way[at + 1];
        (dir, Vec::from_iter((1..way.len() - 1).filter(is_straight).filter(|&at| board.is_free[cells[at]])))
    });
    let (dir, places) = ledges.into_iter().find(|(_, places)| !places.is_empty())?;
    let ledge = dice.pick(&places)?;
    let mut parts = vec![Part::Puzzle; board.tiles.len()];
    for (position, &cell) in cells.iter().enumerate() {
        board.put(cell, if position == ledge { Tile::Ledge(dir) } else { Tile::Floor });
        (board.is_free[cell], parts[cell]) = (false, if position < ledge { Part::Far } else { Part::Near });
    }
    board.free.retain(|&cell| board.is_free[cell]);
    let touches_far = |&cell: &Cell| board.neighbours(cell).iter().any(|&next| parts[next] == Part::Far);
    (!cells[ledge + 2..].iter().any(touches_far)).then_some(parts)
}

/// From the near part to the far one by way of some tile, with a branch to the author's floor.
fn dig_corridor(board: &mut Board, parts: &[Part], dice: &mut Dice) {
    let room = |&cell: &Cell| {
        let way_back = (0..parts.len()).filter(|&own| parts[own] != Part::Puzzle);
        way_back.map(|own| board.point(own).distance(board.point(cell))).min()
    };
    let Some(via) = (0..6).filter_map(|_| dice.pick(&board.free)).max_by_key(room) else { return };
    let branches = board.needed.iter().map(|&cell| (cell, Part::Near));
    for (start, goal) in Vec::from_iter([(via, Part::Near), (via, Part::Far)].into_iter().chain(branches)) {
        let noise = dice.noise(2);
        let cost = |at: Point, _| {
            let cell = is_passable(board, at).then(|| board.cell(at))?;
            let is_astray = |cell: Cell| parts[cell] != goal && parts[cell] != Part::Puzzle;
            let detour = if board.neighbours(cell).into_iter().any(is_astray) { 60 } else { 0 };
            (!is_astray(cell)).then(|| 11 + noise.at(at) / 10 + detour)
        };
        let way = cheapest([board.point(start)].into_iter(), |at| parts[board.cell(at)] == goal, 0, cost);
        for at in way.into_iter().flatten() {
            board.put(board.cell(at), Tile::Floor);
        }
    }
}

fn climb(mut board: Board, parts: &[Part], search: &mut Search) -> Option<(Board, i32)> {
    let mut solution = Solver::new(&board, parts, most_positions(0))?.solve()?;
    let (mut idle, mut best, mut rolled) = (0, 0, Vec::new());
    while idle < PATIENCE * (2 + solution.pushes.len()) && search.has_budget() {
        idle += 1;
        let before = board.tiles.clone();
        change(&mut board, &solution, &mut search.dice);
        search.work += 16;
        let solver =
            if board.tiles == before { None } else { Solver::new(&board, parts, most_positions(best)) };
        let sound = solver.and_then(|mut solver| {
            let is_no_worse =
                |own: &Solution| own.pushes.len() as i32 <= search.range.1 && merit(own) >= best;
            let next = solver.solve().filter(is_no_worse).filter(|_| solver.has_no_trap().is_some());
            search.work += solver.work;
            Some((next?, solver))
        });
        let Some((next, solver)) = sound else {
            board.tiles = before;
            continue;
        };
        solution = next;
        let [pushed_over, in_use] = solver.in_use();
        for cell in board.free.clone().into_iter().filter(|cell| !in_use.contains(cell)) {
            board.tiles[cell] = Tile::Wall;
        }
        if merit(&solution) > best {
            (idle, best) = (0, merit(&solution));
        }
        let pushes = solution.pushes.len() as i32;
        rolled = pushed_over;
        if pushes >= search.target {
            break;
        }
    }
    let pushes = solution.pushes.len() as i32;
    (pushes > 0 && (search.accepts(pushes) || pushes > search.target)).then(|| {
        widen(&mut board, &rolled, &mut search.dice);
        (board, pushes)
    })
}

/// More would be mostly idle pushes, and would slow both this search and the prover.
fn most_positions(pushes: usize) -> usize {
    12 + 3 * (pushes.min(30) + 2).pow(2)
}

/// Its pushes, of which no more than three in a straight line count: more take no thought.
fn merit(solution: &Solution) -> usize {
    let goes_on = |first: &(Cell, Cell), second: &(Cell, Cell)| {
        first.1 == second.0 && first.0 + second.1 == 2 * first.1
    };
    let lines = solution.pushes.chunk_by(goes_on);
    lines.map(|line| if line.len() > 3 { 0 } else { line.len() }).sum()
}

/// Changes a few tiles round one that the solution comes by.
fn change(board: &mut Board, solution: &Solution, dice: &mut Dice) {
    if let Some((home, _)) =
        dice.pick(&solution.pushes).filter(|&(from, _)| board.tiles[from] == Tile::Boulder && dice.chance(60))
    {
        return pull(board, home, dice);
    }
    let is_new = solution.pushes.is_empty() || dice.chance(40);
    let pushed = dice.pick(&solution.pushes).filter(|_| !is_new && dice.chance(70)).map(|(_, to)| to);
    let Some(mut cell) = pushed.or_else(|| dice.pick(&solution.seen)) else { return };
    let beside = |board: &Board, cell: Cell, dice: &mut Dice| {
        Some(board.neighbours(cell)[dice.below(4) as usize])
            .filter(|&next| board.is_free[next])
            .unwrap_or(cell)
    };
    if is_new {
        // A new boulder, with room to push it.
        board.put(cell, Tile::Boulder);
        let side = dice.below(4) as usize;
        for next in [side, side ^ 1].map(|side| board.neighbours(cell)[side]) {
            if board.tiles[next] == Tile::Wall {
                board.put(next, Tile::Floor);
            }
        }
    } else if board.tiles[cell] == Tile::Boulder || dice.chance(30) {
        cell = beside(board, cell, dice);
    }
    for _ in 0..dice.within(1..=4) {
        let next = beside(board, cell, dice);
        match board.tiles[next] {
            Tile::Wall => board.put(next, Tile::Floor),
            Tile::Boulder => {
                board.put(next, Tile::Floor);
                board.put(beside(board, next, dice), Tile::Boulder);
            }
            _ if dice.chance(50) => board.put(next, Tile::Wall),
            _ => {}
        }
        cell = next;
    }
}

/// Undoes a push that the solution does not have yet, and digs a few tiles from where the player would stand.
fn pull(board: &mut Board, home: Cell, dice: &mut Dice) {
    let side = dice.below(4) as usize;
    let mut cell = board.neighbours(home)[side];
    if !board.is_free[cell] {
        return;
    }
    board.put(home, Tile::Floor);
    board.put(cell, Tile::Boulder);
    cell = board.neighbours(cell)[side];
    for _ in 0..dice.within(1..=4) {
        if board.tiles[cell] != Tile::Wall || !board.is_free[cell] {
            break;
        }
        board.put(cell, Tile::Floor);
        cell = board.neighbours(cell)[dice.below(4) as usize];
    }
}

/// Opens the rock that has no part in the puzzle. A tile that is beside no boulder's and touches only one stretch
/// of floor can neither take a boulder, nor be pushed from, nor make a short cut. Masses of rock
/// go a few tiles at a time, and stay masses.
fn widen(board: &mut Board, pushed_over: &[Cell], dice: &mut Dice) {
    let mut stretches: Vec<Option<Cell>> = vec![None; board.tiles.len()];
    let is_plain =
        |board: &Board, cell: Cell| board.tiles[cell] == Tile::Floor && !pushed_over.contains(&cell);
    for first in (0..board.tiles.len()).filter(|&cell| is_plain(board, cell)) {
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if stretches[cell].is_none() && is_plain(board, cell) {
                stretches[cell] = Some(first);
                waiting.extend(board.neighbours(cell));
            }
        }
    }
    let mut cells = board.free.clone();
    dice.shuffle(&mut cells);
    let mut walls = board.walls();
    for size in [(2, 2), (2, 2), (2, 1), (1, 2), (1, 1)].map(|(width, height)| Size::new(width, height)) {
        for &cell in &cells {
            let rect = size.at(board.point(cell));
            let within = || rect.points().map(|at| board.cell(at));
            if !within().all(|cell| board.is_free[cell] && board.is_solid(cell)) {
                continue;
            }
            let Some(own) = within().flat_map(|cell| board.neighbours(cell)).find_map(|next| stretches[next])
            else {
                continue;
            };
            let mut round = rect.grown(1).points().map(|at| board.cell(at));
            if round.all(|near| board.is_solid(near) || stretches[near] == Some(own))
                && can_spare(&walls, rect)
            {
                walls.remove(rect);
                for cell in Vec::from_iter(within()) {
                    (board.tiles[cell], stretches[cell]) = (Tile::Floor, Some(own));
                }
            }
        }
    }
}
