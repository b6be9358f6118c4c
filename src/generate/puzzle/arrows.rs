//! One-way belts on a lattice, with a landing of floor at most of its crossings.

use super::board::{Board, Cell, Tile, can_spare};
use super::{Search, slides};
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::dice::Dice;

/// The tiles between two crossings, of which the second lies to the right of the first or below it.
struct Belt {
    ends: [usize; 2],
    dir: Dir,
    cells: Vec<Cell>,
}

struct Lattice {
    crossings: Vec<Cell>,
    /// For each crossing, the tiles that are floor if it is.
    landings: Vec<Vec<Cell>>,
    belts: Vec<Belt>,
}

#[derive(Clone)]
struct Design {
    /// For each belt, which way it runs, if it is there.
    runs: Vec<Option<Dir>>,
    /// For each crossing, whether it is floor even if only one belt leaves it.
    stops: Vec<bool>,
}

/// In tenths of a tile: the closest that lines can be with landings on them, and at all.
const ROOMY: i32 = 40;
const TIGHT: i32 = 20;
/// How many lattices of each pitch are tried before a closer one.
const TRIES_TO_A_PITCH: i32 = 4;
/// A puzzle must take a ride for so many of its moves, up to the second figure.
const MOVES_TO_A_RIDE: i32 = 3;
const MOST_RIDES: i32 = 6;
/// Below so many tiles there are few lattices.
const SMALL: usize = 120;

pub fn search(blank: &Board, search: &mut Search) -> Option<(Board, i32)> {
    // A solution takes in about every other crossing.
    let widest = (blank.free.len() as i32 * 150 / search.target.max(8)).isqrt().clamp(ROOMY, 60);
    for attempt in 0.. {
        if !search.has_budget() {
            break;
        }
        let pitches = (widest - TIGHT) / 5 + 1;
        let pitch = (widest - attempt / TRIES_TO_A_PITCH % (pitches + 1) * 5).max(TIGHT);
        let lattice = Lattice::new(blank, &mut search.dice, pitch);
        let mut design = Design {
            runs: lattice.belts.iter().map(|belt| belt.any_run(&mut search.dice)).collect(),
            stops: lattice.crossings.iter().map(|_| search.dice.chance(60)).collect(),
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
        if let Some((mut board, moves)) = found.filter(|(board, moves)| takes_rides(board, *moves)) {
            thin_out(&lattice, design, &mut board, moves, search);
            lay_floor(&mut board, moves, search);
            if board.free.len() < SMALL {
                vary_corners(&mut board, moves, search);
            }
            return Some((board, moves));
        }
    }
    None
}

/// Whether every way across takes enough rides to be a puzzle, and not a walk.
fn takes_rides(board: &Board, moves: i32) -> bool {
    slides::fewest_rides(board) >= moves.min(MOST_RIDES * MOVES_TO_A_RIDE) / MOVES_TO_A_RIDE
}

/// Whether a change has left it as sound and as long.
fn still_holds(board: &Board, moves: i32, search: &mut Search) -> bool {
    slides::judge(board, &mut search.work) == (Some(moves), 0) && takes_rides(board, moves)
}

/// Takes away belts that the puzzle is as sound and as long without. Some stay, to lead players astray.
fn thin_out(lattice: &Lattice, mut design: Design, board: &mut Board, moves: i32, search: &mut Search) {
    let mut belts: Vec<_> = (0..lattice.belts.len()).filter(|&belt| design.runs[belt].is_some()).collect();
    search.dice.shuffle(&mut belts);
    for &belt in &belts[..belts.len() / 2] {
        let run = design.runs[belt].take();
        lattice.draw(&design, board);
        if !still_holds(board, moves, search) {
            design.runs[belt] = run;
        }
    }
    lattice.draw(&design, board);
}

/// Widens the landings where the puzzle is as sound and as long for it, and no two of them join.
fn lay_floor(board: &mut Board, moves: i32, search: &mut Search) {
    let (mut cells, mut floor, mut walls) = (board.free.clone(), board.all(Tile::Floor), board.walls());
    search.dice.shuffle(&mut cells);
    for cell in cells {
        let size = Size::new(search.dice.within(2..=4), search.dice.within(2..=3));
        let (rect, before) = (size.at(board.point(cell)), board.tiles.clone());
        if !rect.points().all(|at| board.bounds.contains(at) && board.is_free[board.cell(at)]) {
            continue;
        }
        let touched = TileSet::from(rect).neighbours().and(&floor);
        let Some(mut landing) = touched.first().map(|at| TileSet::from(Rect::tile(at))) else { continue };
        landing.flood(&floor);
        if !touched.without(&landing).is_empty() || !can_spare(&walls, rect) {
            continue;
        }
        rect.points().for_each(|at| board.put(board.cell(at), Tile::Floor));
        if still_holds(board, moves, search) {
            floor.add(rect);
            walls.remove(rect);
        } else {
            board.tiles = before;
        }
    }
}

/// Opens some corners of the walls and fills some of the floor, or small puzzles would repeat each other.
fn vary_corners(board: &mut Board, moves: i32, search: &mut Search) {
    let mut walls = board.walls();
    for cell in board.free.clone() {
        let (before, tile) = (board.tiles[cell], Rect::tile(board.point(cell)));
        let is_wall = board.neighbours(cell).map(|next| board.tiles[next] == Tile::Wall);
        let is_a_corner = is_wall[0] != is_wall[1] && is_wall[2] != is_wall[3];
        board.tiles[cell] = match before {
            _ if !is_a_corner || search.dice.chance(55) => continue,
            Tile::Wall if can_spare(&walls, tile) => Tile::Floor,
            Tile::Floor => Tile::Wall,
            _ => continue,
        };
        if still_holds(board, moves, search) {
            walls = board.walls();
        } else {
            board.tiles[cell] = before;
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
        let reaches = [reaches(&columns, dice), reaches(&rows, dice)];
        let landing = |(crossing, &at): (usize, &Point)| {
            let ([west, east], [north, south]) =
                (reaches[0][crossing % columns.len()], reaches[1][crossing / columns.len()]);
            let landing = Rect::between(at - Point::new(west, north), at + Point::new(east, south));
            let cells: Vec<_> = landing.points().map(|at| board.cell(at)).collect();
            if cells.iter().all(|&cell| board.is_free[cell]) { cells } else { Vec::new() }
        };
        let landings = crossings.iter().enumerate().map(landing).collect();
        Self { crossings: crossings.into_iter().map(|at| board.cell(at)).collect(), landings, belts }
    }

    fn draw(&self, design: &Design, board: &mut Board) {
        let mut tiles = vec![Tile::Wall; self.crossings.len()];
        for &cell in self.landings.iter().flatten() {
            board.put(cell, Tile::Wall);
        }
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
        for (&crossing, landing) in self.crossings.iter().zip(&self.landings) {
            if board.tiles[crossing] == Tile::Floor {
                landing.iter().for_each(|&cell| board.put(cell, Tile::Floor));
            }
        }
    }
}

/// How far the landings on each line reach before it and after it. Two tiles stay between them, for a block of wall.
fn reaches(lines: &[i32], dice: &mut Dice) -> Vec<[i32; 2]> {
    let mut reaches = vec![[0; 2]; lines.len()];
    for (first, pair) in lines.windows(2).enumerate() {
        let spare = pair[1] - pair[0] - 3;
        let is_narrow = reaches[first][0] == 0;
        reaches[first][1] = i32::from(spare > 0 && is_narrow || spare > 1 && dice.chance(60));
        reaches[first + 1][0] = i32::from(spare > reaches[first][1]);
    }
    reaches
}

/// The pins, but for those too near another, and lines about `pitch` apart between them.
fn lines(pins: impl Iterator<Item = i32>, dice: &mut Dice, pitch: i32) -> Vec<i32> {
    let pins: Vec<_> = pins.collect();
    let mut kept: Vec<i32> = Vec::new();
    for (position, &pin) in pins.iter().enumerate() {
        // The thresholds come first, and must be on a line even if they are side by side. The corners come last.
        let gap = if position + 2 >= pins.len() { (pitch / 10).min(3) } else { 1 + i32::from(position > 1) };
        if kept.iter().all(|own| (own - pin).abs() >= gap) {
            kept.push(pin);
        }
    }
    kept.sort_unstable();
    let mut lines = Vec::from_iter(kept.first().copied());
    for pair in kept.windows(2) {
        let length = pair[1] - pair[0];
        let parts =
            ((length * 10 + dice.below(pitch * 2 / 3)) / pitch).min(length * 10 / pitch.min(30)).max(1);
        let slack = dice.below(parts);
        lines.extend((1..=parts).map(|part| pair[0] + (length * part + slack) / parts));
    }
    lines
}
