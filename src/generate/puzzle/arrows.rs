//! One-way belts on a lattice, with floor to stop on at some of its crossings.

use super::board::{Board, Cell, Tile};
use super::{Search, slides};
use crate::catalog::Dir;
use crate::city::{Point, Rect};
use crate::generate::dice::Dice;

/// The tiles between two crossings, of which the second lies to the right of the first or below it.
struct Belt {
    ends: [usize; 2],
    dir: Dir,
    cells: Vec<Cell>,
}

struct Lattice {
    crossings: Vec<Cell>,
    belts: Vec<Belt>,
}

#[derive(Clone)]
struct Design {
    /// For each belt, which way it runs, if it is there.
    runs: Vec<Option<Dir>>,
    /// For each crossing, whether it is floor even if only one belt leaves it.
    stops: Vec<bool>,
}

/// In tenths of a tile: the closest that lines can be with blocks between them that pass for walls, and at all.
const ROOMY: i32 = 30;
const TIGHT: i32 = 20;
/// How many lattices of each pitch are tried before a closer one.
const TRIES_TO_A_PITCH: i32 = 4;

pub fn search(blank: &Board, search: &mut Search) -> Option<(Board, i32)> {
    // A solution takes in about every other crossing.
    let widest = (blank.free.len() as i32 * 75 / search.target.max(8)).isqrt().clamp(ROOMY, 60);
    for attempt in 0.. {
        if !search.has_budget() {
            break;
        }
        let pitches = (widest - TIGHT) / 5 + 1;
        let pitch = (widest - attempt / TRIES_TO_A_PITCH % (pitches + 1) * 5).max(TIGHT);
        let lattice = Lattice::new(blank, &mut search.dice, pitch);
        let mut design = Design {
            runs: lattice.belts.iter().map(|belt| belt.any_run(&mut search.dice)).collect(),
            stops: lattice.crossings.iter().map(|_| search.dice.chance(40)).collect(),
        };
        let found = slides::anneal(search, blank.clone(), &mut design, |design, board, dice| {
            let belt = dice.below(lattice.belts.len() as i32) as usize;
            match lattice.belts.get(belt) {
                Some(own) if dice.chance(70) => design.runs[belt] = own.any_run(dice),
                Some(own) => design.stops[own.ends[dice.below(2) as usize]] ^= true,
                None => {}
            }
            lattice.draw(design, board);
        });
        if let Some((mut board, moves)) = found {
            thin_out(&lattice, design, &mut board, moves, search);
            lay_floor(&mut board, moves, search);
            return Some((board, moves));
        }
    }
    None
}

/// Takes away belts that the puzzle is as sound and as long without. Some stay, to lead players astray.
fn thin_out(lattice: &Lattice, mut design: Design, board: &mut Board, moves: i32, search: &mut Search) {
    let mut belts: Vec<_> = (0..lattice.belts.len()).filter(|&belt| design.runs[belt].is_some()).collect();
    search.dice.shuffle(&mut belts);
    for &belt in &belts[..belts.len() * 3 / 4] {
        let run = design.runs[belt].take();
        lattice.draw(&design, board);
        if slides::judge(board, &mut search.work) != (Some(moves), 0) {
            design.runs[belt] = run;
        }
    }
    lattice.draw(&design, board);
}

/// Makes floor of some arrows, and of some walls beside floor, where the puzzle is as sound and as long for it.
fn lay_floor(board: &mut Board, moves: i32, search: &mut Search) {
    let mut cells = board.free.clone();
    search.dice.shuffle(&mut cells);
    for cell in cells {
        let before = board.tiles[cell];
        let is_by_floor = board.neighbours(cell).iter().any(|&next| board.tiles[next] == Tile::Floor);
        if before != Tile::Floor && is_by_floor && search.dice.chance(50) {
            board.tiles[cell] = Tile::Floor;
            if slides::judge(board, &mut search.work) != (Some(moves), 0) {
                board.tiles[cell] = before;
            }
        }
    }
}

impl Belt {
    fn any_run(&self, dice: &mut Dice) -> Option<Dir> {
        let dir = if dice.chance(50) { self.dir } else { self.dir.opposite() };
        dice.chance(80).then_some(dir)
    }
}

impl Lattice {
    /// Its lines run through the two thresholds and the author's floor. `pitch` is how far apart they are on
    /// average, in tenths of a tile.
    fn new(board: &Board, dice: &mut Dice, pitch: i32) -> Self {
        let points = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| board.point(cell)));
        let bounds = board.free_bounds();
        let mut pins = points(&board.thresholds);
        pins.extend(points(&board.needed).into_iter().chain([bounds.origin, bounds.last()]));
        let columns = lines(pins.iter().map(|at| at.x), dice, pitch);
        let rows = lines(pins.iter().map(|at| at.y), dice, pitch);
        let crossings: Vec<_> =
            rows.iter().flat_map(|&y| columns.iter().map(move |&x| Point::new(x, y))).collect();
        let mut belts = Vec::new();
        for (first, &at) in crossings.iter().enumerate() {
            let east = Some(first + 1).filter(|next| next % columns.len() > 0);
            let south = Some(first + columns.len()).filter(|&next| next < crossings.len());
            for (second, dir) in [(east, Dir::Right), (south, Dir::Down)] {
                let Some(second) = second else { continue };
                let all: Vec<_> =
                    Rect::between(at, crossings[second]).points().map(|at| board.cell(at)).collect();
                if all.iter().all(|&cell| board.is_free[cell] || !board.is_solid(cell)) {
                    belts.push(Belt { ends: [first, second], dir, cells: all[1..all.len() - 1].to_vec() });
                }
            }
        }
        Self { crossings: crossings.into_iter().map(|at| board.cell(at)).collect(), belts }
    }

    fn draw(&self, design: &Design, board: &mut Board) {
        let mut tiles = vec![Tile::Wall; self.crossings.len()];
        for (belt, &run) in self.belts.iter().zip(&design.runs) {
            for &cell in &belt.cells {
                board.put(cell, run.map_or(Tile::Wall, Tile::Arrow));
            }
            if let Some(dir) = run {
                let tail = belt.ends[usize::from(dir != belt.dir)];
                let is_choice = tiles[tail] != Tile::Wall || design.stops[tail];
                tiles[tail] = if is_choice { Tile::Floor } else { Tile::Arrow(dir) };
            }
        }
        // A turn that no belt leads to would never be ridden. As floor, it counts as out of reach.
        let mut is_led_to = vec![false; tiles.len()];
        for (belt, run) in self.belts.iter().zip(&design.runs) {
            if let Some(dir) = run {
                is_led_to[belt.ends[usize::from(*dir == belt.dir)]] = true;
            }
        }
        for ((&cell, tile), is_led_to) in self.crossings.iter().zip(tiles).zip(is_led_to) {
            board.put(cell, if is_led_to == (tile == Tile::Wall) { Tile::Floor } else { tile });
        }
        for cell in board.thresholds {
            board.put(cell, Tile::Floor);
        }
    }
}

/// The pins, but for those too near another, and lines about `pitch` apart between them.
fn lines(pins: impl Iterator<Item = i32>, dice: &mut Dice, pitch: i32) -> Vec<i32> {
    let pins: Vec<_> = pins.collect();
    let mut kept: Vec<i32> = Vec::new();
    for (position, &pin) in pins.iter().enumerate() {
        // The thresholds come first, and must be on a line even if they are side by side. The corners come last.
        let gap =
            if position + 2 >= pins.len() { pitch.min(ROOMY) / 10 } else { 1 + i32::from(position > 1) };
        if kept.iter().all(|own| (own - pin).abs() >= gap) {
            kept.push(pin);
        }
    }
    kept.sort_unstable();
    let mut lines = Vec::from_iter(kept.first().copied());
    for pair in kept.windows(2) {
        let length = pair[1] - pair[0];
        let parts = (length * 10 / pitch).max(1);
        let slack = dice.below(parts);
        lines.extend((1..=parts).map(|part| pair[0] + (length * part + slack) / parts));
    }
    lines
}
