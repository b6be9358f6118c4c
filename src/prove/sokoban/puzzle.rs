//! A map as tables of tiles, and where a player can walk among its boulders.

use crate::catalog::{Dir, FieldMove, Role, Term};
use crate::city::{Point, TileSet};
use crate::engine::{Body, Ground, Input, MapId, Person, Pose, Spot, World};
use crate::prove::hash::hash_of;

/// A tile, by its position in reading order.
pub type Cell = u16;

const NOWHERE: Cell = Cell::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile {
    /// For each direction, where a step ends.
    steps: [Cell; 4],
    /// For each direction of coming onto it, the one in which it sends the player on.
    onward: [Option<Dir>; 4],
    /// Stepping onto it ends the puzzle, as with a door.
    is_exit: bool,
    holds_boulder: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    width: i32,
    tiles: Vec<Tile>,
    pub start: Position,
    /// The first tile of each pair counts towards a goal only while no piece is on the second.
    steps_ahead: Vec<(Cell, Cell)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub player: Cell,
    /// Sorted.
    pub boulders: Vec<Cell>,
    /// The trees and rocks that can still be cleared. Sorted.
    pub rocks: Vec<Cell>,
}

/// A press of a direction that moves a boulder, or the clearing of a rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Cell,
    pub dir: Dir,
    /// Where the player is afterwards, which a slide makes another tile.
    pub end: Cell,
    pub piece: Cell,
    /// Where a boulder goes. A rock is gone.
    pub to: Option<Cell>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Piece {
    #[default]
    None,
    Boulder,
    Rock,
}

/// All that a player can do in one position. It is used again and again, to save allocations.
#[derive(Default)]
pub struct Reach {
    /// Where they can come to rest, nearest first.
    pub stood: Vec<Cell>,
    /// What they can only slide over, or leave by.
    pub passed: Vec<Cell>,
    /// Where their slides end.
    pub stops: Vec<Cell>,
    pub pushes: Vec<Push>,
    /// Where standing does not count towards a goal.
    barred: Vec<Cell>,
    /// Each exit that they can step or slide onto, with the tile and the press that lead there.
    departures: Vec<(Cell, Cell, Dir)>,
    /// For each tile of `stood`, the one before it and the press that leads on from there.
    came_by: Vec<Option<(Cell, Dir)>>,
    pieces: Vec<Piece>,
}

impl Tile {
    fn is_plain(&self) -> bool {
        !self.is_exit && self.onward[0].is_none()
    }
}

impl Position {
    fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.boulders
            .iter()
            .map(|&cell| (cell, Piece::Boulder))
            .chain(self.rocks.iter().map(|&cell| (cell, Piece::Rock)))
    }

    pub fn after(&self, push: Push) -> Self {
        let mut next = Self { player: push.end, ..self.clone() };
        match push.to {
            Some(to) => {
                next.boulders
                    .iter_mut()
                    .filter(|cell| **cell == push.piece)
                    .take(1)
                    .for_each(|cell| *cell = to);
                next.boulders.sort_unstable();
            }
            None => next.rocks.retain(|&cell| cell != push.piece),
        }
        next
    }
}

impl Reach {
    pub fn contains(&self, cell: Cell) -> bool {
        self.came_by[usize::from(cell)].is_some()
    }

    pub fn attains(&self, goal: Cell) -> bool {
        self.contains(goal) && !self.barred.contains(&goal)
    }

    /// The same for all positions with these pieces from which the same tiles can be walked to.
    pub fn fingerprint(&self, position: &Position) -> u64 {
        let mix = |cell: &Cell| {
            (u64::from(*cell) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_pow(3)
        };
        let pieces = position.boulders.iter().chain(&position.rocks).copied().map(u64::from);
        let region = self.stood.iter().map(mix).fold(0, u64::wrapping_add);
        hash_of(pieces.chain([position.boulders.len() as u64, region]))
    }

    /// The shortest row of presses to a tile of `stood`.
    pub fn way_to(&self, mut cell: Cell) -> Vec<Dir> {
        let mut way = Vec::new();
        while let Some((before, dir)) = self.came_by[usize::from(cell)].filter(|&(before, _)| before != cell)
        {
            way.push(dir);
            cell = before;
        }
        way.reverse();
        way
    }
}

impl Puzzle {
    /// `ground` has no boulder or rock among what is occupied. A step onto one of the `exits` is the last.
    pub fn new(ground: &Ground, exits: &TileSet, player: Point, boulders: &[Point], rocks: &[Point]) -> Self {
        let (board, bounds) = (ground.board, ground.map.bounds());
        let blank = Tile { steps: [NOWHERE; 4], onward: [None; 4], is_exit: false, holds_boulder: false };
        let start = Position { player: 0, boulders: Vec::new(), rocks: Vec::new() };
        let mut puzzle = Self {
            width: bounds.size.width,
            tiles: vec![blank; bounds.size.tiles()],
            start,
            steps_ahead: Vec::new(),
        };
        for at in board.passable().or(&crate::city::Rect::tile(player).into()).and(&board.all).points() {
            let mut tile = Tile { is_exit: exits.contains(at), ..blank };
            tile.holds_boulder =
                board.bears_people(at) && !ground.closed.contains(at) && !ground.occupied.contains(at);
            for &dir in Dir::ALL {
                tile.steps[dir as usize] = ground.step(at, dir).map_or(NOWHERE, |to| puzzle.cell(to));
                tile.onward[dir as usize] = board.forced(ground.map, at, dir);
            }
            let cell = puzzle.cell(at);
            puzzle.tiles[usize::from(cell)] = tile;
        }
        let cells = |points: &[Point]| {
            let mut cells: Vec<_> =
                points.iter().filter(|&&at| bounds.contains(at)).map(|&at| puzzle.cell(at)).collect();
            cells.sort_unstable();
            cells
        };
        puzzle.start = Position {
            player: cells(&[player]).first().copied().unwrap_or(0),
            boulders: cells(boulders),
            rocks: cells(rocks),
        };
        puzzle
    }

    /// The puzzle of a map on which some of the `npcs` stand. `can_clear` says which obstacles give way.
    pub fn among(
        world: &World,
        map: MapId,
        mut ground: Ground,
        occupants: &[Pose],
        can_clear: impl Fn(FieldMove) -> bool,
        exits: &TileSet,
        player: Point,
    ) -> Self {
        let (mut boulders, mut rocks) = (Vec::new(), Vec::new());
        for pose in occupants {
            match world.people[map][pose.index].body {
                Body::Obstacle(field) if can_clear(field) => {
                    if field == FieldMove::Strength {
                        boulders.push(pose.at)
                    } else {
                        rocks.push(pose.at)
                    }
                }
                _ => drop(ground.occupied.insert(pose.at)),
            }
        }
        Self::new(&ground, exits, player, &boulders, &rocks)
    }

    /// With everyone who is always there at home, every gate open and every HM in the bag.
    pub fn at_home(world: &World, Spot { map, at }: Spot, exits: &TileSet) -> Self {
        let is_there = |own: &Person| {
            own.body != Body::None
                && (own.npc.role == Role::Obstacle || !own.npc.can_be_cleared())
                && own.after.is_none()
                && own.until.is_none()
        };
        let people = world.people[map].iter().enumerate().filter(|(_, own)| is_there(own));
        let poses: Vec<_> = people.map(|(index, own)| Pose::home(index, own.npc)).collect();
        let board = &world.boards[map];
        Self::among(
            world,
            map,
            Ground::open(&world.city.maps[map], board),
            &poses,
            |_| true,
            &exits.or(&board.doorways),
            at,
        )
    }

    /// The same with no boulder or rock on a tile.
    pub fn without_piece(&self, at: Point) -> Self {
        let (mut puzzle, gone) = (self.clone(), self.cell(at));
        puzzle.start.boulders.retain(|&cell| cell != gone);
        puzzle.start.rocks.retain(|&cell| cell != gone);
        puzzle
    }

    /// The same with plain floor for ice and arrows, on which a player can do all that they could, and more.
    pub fn without_slides(&self) -> Self {
        Self {
            tiles: self.tiles.iter().map(|&tile| Tile { onward: [None; 4], ..tile }).collect(),
            ..self.clone()
        }
    }

    /// The same for a player who is to take one of some steps at their goal.
    pub fn before_steps(self, steps: &[(Point, Dir)]) -> Self {
        let steps_ahead = steps
            .iter()
            .filter_map(|&(at, dir)| Some((self.cell(at), self.next_to(self.cell(at), dir)?)))
            .collect();
        Self { steps_ahead, ..self }
    }

    pub fn cell(&self, at: Point) -> Cell {
        (at.y * self.width + at.x) as Cell
    }

    pub fn point(&self, cell: Cell) -> Point {
        Point::new(i32::from(cell) % self.width, i32::from(cell) / self.width)
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    pub fn tiles_of(&self, cells: &[Cell]) -> TileSet {
        cells.iter().map(|&cell| crate::city::Rect::tile(self.point(cell))).collect()
    }

    pub fn has_slides(&self) -> bool {
        self.tiles.iter().any(|tile| tile.onward[0].is_some())
    }

    /// How many of some inputs it takes to stand beside a boulder, and the way to face it.
    pub fn first_beside_boulder(&self, inputs: &[Input]) -> Option<(usize, Dir)> {
        let mut reach = Reach { pieces: vec![Piece::None; self.len()], ..Reach::default() };
        let mut at = self.start.player;
        for (position, &input) in inputs.iter().enumerate() {
            let is_boulder =
                |&&dir: &&Dir| self.next_to(at, dir).is_some_and(|next| self.start.boulders.contains(&next));
            let ahead = if let Input::Walk(dir) = input { Some(dir) } else { None };
            if let Some(&dir) = ahead.iter().chain(Dir::ALL).find(is_boulder) {
                return Some((position, dir));
            }
            at = ahead.map_or(Some(at), |dir| self.press(at, dir, &mut reach))?;
        }
        None
    }

    fn next_to(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        let at = self.point(cell).step(dir);
        let is_on_map =
            (0..self.width).contains(&at.x) && at.y >= 0 && usize::from(self.cell(at)) < self.len();
        is_on_map.then(|| self.cell(at))
    }

    /// Each tile that some inputs take the player onto, from the start.
    pub fn trail(&self, inputs: &[Input]) -> Vec<Point> {
        let (mut position, mut cells, mut facing) = (self.start.clone(), vec![self.start.player], Dir::Down);
        for &input in inputs {
            let mut reach = Reach { pieces: vec![Piece::None; self.len()], ..Reach::default() };
            position.pieces().for_each(|(cell, piece)| reach.pieces[usize::from(cell)] = piece);
            if let Input::Walk(dir) | Input::Face(dir) = input {
                facing = dir;
            }
            if !matches!(input, Input::Face(_)) {
                position.player = self.press(position.player, facing, &mut reach).unwrap_or(position.player);
                position = reach.pushes.iter().fold(position, |position, &push| position.after(push));
                cells.extend(
                    reach.passed.into_iter().chain(reach.departures.is_empty().then_some(position.player)),
                );
            }
        }
        cells.dedup();
        cells.into_iter().map(|cell| self.point(cell)).collect()
    }

    pub fn explore(&self, position: &Position, reach: &mut Reach) {
        reach.came_by.resize(self.len(), None);
        reach.pieces.resize(self.len(), Piece::None);
        for cell in reach.stood.drain(..) {
            reach.came_by[usize::from(cell)] = None;
        }
        reach.passed.clear();
        reach.stops.clear();
        reach.departures.clear();
        reach.pushes.clear();
        for (cell, piece) in position.pieces() {
            reach.pieces[usize::from(cell)] = piece;
        }
        reach.stood.push(position.player);
        reach.came_by[usize::from(position.player)] = Some((position.player, Dir::Down));
        let mut next = 0;
        while let Some(&from) = reach.stood.get(next) {
            next += 1;
            let steps = self.tiles[usize::from(from)].steps;
            for dir in [Dir::Up, Dir::Down, Dir::Left, Dir::Right] {
                // Nearly every press is into a wall, or one step onto plain floor.
                let mut end = steps[dir as usize];
                let Some(tile) = self.tiles.get(usize::from(end)) else { continue };
                if !tile.is_plain() || reach.pieces[usize::from(end)] != Piece::None {
                    let passed = reach.passed.len();
                    let Some(stop) = self.press(from, dir, reach) else { continue };
                    if reach.passed.len() > passed {
                        reach.stops.push(stop);
                    }
                    end = stop;
                }
                if !reach.contains(end) {
                    reach.came_by[usize::from(end)] = Some((from, dir));
                    reach.stood.push(end);
                }
            }
        }
        reach.barred.clear();
        reach.barred.extend(
            self.steps_ahead
                .iter()
                .filter(|&&(_, ahead)| reach.pieces[usize::from(ahead)] != Piece::None)
                .map(|&(cell, _)| cell),
        );
        for (cell, _) in position.pieces() {
            reach.pieces[usize::from(cell)] = Piece::None;
        }
    }

    /// Where a press leaves the player, unless it pushes a boulder or ends the puzzle.
    fn press(&self, from: Cell, pressed: Dir, reach: &mut Reach) -> Option<Cell> {
        let (mut at, mut dir) = (from, pressed);
        // A ride that is longer than this goes round in a loop.
        for _ in 0..=4 * self.len() {
            let to = self.tiles[usize::from(at)].steps[dir as usize];
            if to == NOWHERE {
                return Some(at);
            }
            let piece = reach.pieces[usize::from(to)];
            if piece != Piece::None {
                let is_beside = self.next_to(at, dir) == Some(to);
                let is_free = |&cell: &Cell| {
                    self.tiles[usize::from(cell)].holds_boulder
                        && reach.pieces[usize::from(cell)] == Piece::None
                };
                let beyond = self.next_to(to, dir).filter(is_free).filter(|_| piece == Piece::Boulder);
                if is_beside && (beyond.is_some() || piece == Piece::Rock && at == from) {
                    reach.pushes.push(Push { from, dir: pressed, end: at, piece: to, to: beyond });
                    return None;
                }
                return Some(at);
            }
            let tile = &self.tiles[usize::from(to)];
            match tile.onward[dir as usize] {
                None if !tile.is_exit => return Some(to),
                Some(onward) if !tile.is_exit => (at, dir) = (to, onward),
                _ => {
                    reach.passed.push(to);
                    reach.departures.push((to, from, pressed));
                    return None;
                }
            }
            reach.passed.push(to);
        }
        None
    }

    /// The position after some pushes, each made from wherever it can be. `None` if one cannot.
    pub fn follow(&self, pushes: &[Push], mut visit: impl FnMut(&Reach, Push)) -> Option<Position> {
        let (mut position, mut reach) = (self.start.clone(), Reach::default());
        for push in pushes {
            self.explore(&position, &mut reach);
            let alike = reach.pushes.iter().filter(|own| (own.piece, own.to) == (push.piece, push.to));
            let &own = alike.min_by_key(|&own| own != push)?;
            visit(&reach, own);
            position = position.after(own);
        }
        Some(position)
    }

    /// What to press, once Strength is on, to make some pushes.
    pub fn presses(&self, pushes: &[Push]) -> Option<Vec<Input>> {
        self.play(pushes).map(|(inputs, _)| inputs)
    }

    fn play(&self, pushes: &[Push]) -> Option<(Vec<Input>, Position)> {
        let mut inputs = Vec::new();
        let end = self.follow(pushes, |reach, push| {
            inputs.extend(reach.way_to(push.from).into_iter().map(Input::Walk));
            match push.to {
                Some(_) => inputs.push(Input::Walk(push.dir)),
                None => inputs.extend([Input::Face(push.dir), Input::Talk]),
            }
        })?;
        Some((inputs, end))
    }

    /// The same, and then to walk to the nearest tile of a goal.
    pub fn inputs(&self, pushes: &[Push], goal: &TileSet) -> Option<Vec<Input>> {
        let (mut inputs, end) = self.play(pushes)?;
        let mut reach = Reach::default();
        self.explore(&end, &mut reach);
        inputs.extend(self.last_stretch(&reach, goal)?.into_iter().map(Input::Walk));
        Some(inputs)
    }

    /// The fewest presses that lead onto a goal with no push. It may be an exit.
    pub fn last_stretch(&self, reach: &Reach, goal: &TileSet) -> Option<Vec<Dir>> {
        let stood = reach
            .stood
            .iter()
            .find(|&&cell| goal.contains(self.point(cell)) && reach.attains(cell))
            .map(|&cell| reach.way_to(cell));
        let left = reach.departures.iter().find(|&&(exit, ..)| goal.contains(self.point(exit)));
        let left = left.map(|&(_, from, dir)| [reach.way_to(from), vec![dir]].concat());
        stood.into_iter().chain(left).min_by_key(Vec::len)
    }
}
