//! Searches every position of a small boulder puzzle.
//!
//! A position is the set of boulders and the region that the player can walk to, each as a mask of 128 tiles.

use rustc_hash::FxHashMap;

use super::board::{Board, Cell, Tile};

/// What a cell is to the puzzle. The near and the far part of the way back each count as one tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Near,
    Far,
    Puzzle,
}

const NEAR: u8 = 0;
const FAR: u8 = 1;
const SOLID: u8 = u8::MAX;

pub struct Solution {
    /// Each as the cell of the boulder before and after.
    pub pushes: Vec<(Cell, Cell)>,
    /// The floor that is open at any point along it.
    pub seen: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Position {
    boulders: u128,
    region: u128,
    /// The position before, and the push from there.
    came_by: Option<(u16, u8, u8)>,
    /// Another position with the same boulders.
    sibling: Option<u16>,
}

pub struct Solver {
    cells: Vec<Cell>,
    steps: Vec<[u8; 4]>,
    adjacent: Vec<u128>,
    /// Where no boulder may ever get to.
    barred: u128,
    needed: u128,
    homes: u128,
    positions: Vec<Position>,
    by_boulders: FxHashMap<u128, u16>,
    /// Each push, by the positions before and after it.
    pushes: Vec<(u16, u16)>,
    expanded: usize,
    most_positions: usize,
    pub work: usize,
}

fn members(mut mask: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(first)
    })
}

impl Solver {
    /// `None` if it has too much floor.
    pub fn new(board: &Board, parts: &[Part], most_positions: usize) -> Option<Self> {
        let (mut cells, mut tiles) = (vec![board.from, board.to], vec![SOLID; parts.len()]);
        let (mut barred, mut homes) = (1 << NEAR | 1 << FAR, 0);
        for (cell, &tile) in board.tiles.iter().enumerate() {
            tiles[cell] = match (tile, parts[cell]) {
                (Tile::Floor, Part::Near) => NEAR,
                (Tile::Floor, Part::Far) => FAR,
                (Tile::Floor | Tile::Boulder, _) if cells.len() == 128 => return None,
                (Tile::Floor | Tile::Boulder, _) => {
                    barred |= u128::from(!board.is_free[cell]) << cells.len();
                    homes |= u128::from(tile == Tile::Boulder) << cells.len();
                    cells.push(cell);
                    cells.len() as u8 - 1
                }
                _ => continue,
            };
        }
        let steps: Vec<_> =
            cells.iter().map(|&cell| board.neighbours(cell).map(|next| tiles[next])).collect();
        let mut adjacent = vec![0; cells.len()];
        for (tile, steps) in steps.iter().enumerate().skip(2) {
            for &next in steps.iter().filter(|&&next| next != SOLID) {
                adjacent[tile] |= 1 << next;
                adjacent[usize::from(next)] |= 1 << tile;
            }
        }
        Some(Self {
            needed: board.needed.iter().fold(0, |all, &cell| all | 1_u128.unbounded_shl(tiles[cell].into())),
            work: parts.len() + 4 * cells.len(),
            cells,
            steps,
            adjacent,
            barred,
            homes,
            positions: Vec::with_capacity(most_positions),
            by_boulders: FxHashMap::with_capacity_and_hasher(64, Default::default()),
            pushes: Vec::new(),
            expanded: 0,
            most_positions,
        })
    }

    /// Breadth first. `None` if there is no solution, or the puzzle is unsound as far as this has looked.
    pub fn solve(&mut self) -> Option<Solution> {
        self.reach(self.homes, NEAR.into(), None);
        let mut goal = 0;
        while self.positions.get(goal)?.region & 1 << FAR == 0 {
            goal += 1;
            while goal == self.positions.len() && self.expanded < goal {
                self.expand()?;
            }
        }
        let before = |own: &&Position| Some(&self.positions[usize::from(own.came_by?.0)]);
        let way: Vec<_> = std::iter::successors(Some(&self.positions[goal]), before).collect();
        let pushes: Vec<_> = way.iter().rev().filter_map(|own| own.came_by).collect();
        let idle = pushes.iter().fold(self.homes, |idle, &(_, from, _)| idle & !(1 << from));
        let seen = way.iter().fold(0, |seen, own| seen | own.region | own.boulders);
        let cell = |tile: u8| self.cells[usize::from(tile)];
        (idle == 0).then(|| Solution {
            pushes: pushes.iter().map(|&(_, from, to)| (cell(from), cell(to))).collect(),
            seen: members(seen >> 2 << 2).map(|tile| self.cells[tile]).collect(),
        })
    }

    /// Whether a player can get to one of the ends from every position that pushes lead to, and from wherever they
    /// stand when saving and continuing has put the boulders back.
    pub fn has_no_trap(&mut self) -> Option<()> {
        self.reach(self.homes, FAR.into(), None);
        self.finish()?;
        let (reached, mut must_be_free) = (self.stood(), Vec::from_iter(0..self.positions.len() as u16));
        let is_boxed_in = |home: usize| self.adjacent[home] & !self.homes == 0;
        if self.needed & !reached != 0 || members(self.homes).any(is_boxed_in) {
            return None;
        }
        let beside_homes = members(self.homes).fold(0, |all, home| all | self.adjacent[home]);
        must_be_free.extend(
            members((reached | beside_homes) & !self.homes).map(|tile| self.reach(self.homes, tile, None)),
        );
        self.finish()?;
        let mut is_free: Vec<_> =
            self.positions.iter().map(|own| own.region & (1 << NEAR | 1 << FAR) != 0).collect();
        let mut open = self.pushes.clone();
        loop {
            let count = open.len();
            self.work += count;
            open.retain(|&(before, after)| {
                is_free[usize::from(before)] |= is_free[usize::from(after)];
                !is_free[usize::from(before)]
            });
            if open.len() == count {
                return must_be_free.iter().all(|&own| is_free[usize::from(own)]).then_some(());
            }
        }
    }

    /// The cells that a boulder can ever be on, and those that it or the player can.
    pub fn in_use(&self) -> [Vec<Cell>; 2] {
        let boulders = self.positions.iter().fold(0, |all, own| all | own.boulders);
        [boulders, boulders | self.stood()].map(|mask| members(mask).map(|tile| self.cells[tile]).collect())
    }

    fn stood(&self) -> u128 {
        self.positions.iter().fold(0, |all, own| all | own.region)
    }

    fn finish(&mut self) -> Option<()> {
        while self.expanded < self.positions.len() {
            let Position { boulders, region, .. } = self.positions[self.expanded];
            self.expand()?;
            // The ledge of the way back.
            if region & 1 << FAR != 0 {
                self.reach(boulders, NEAR.into(), None);
            }
        }
        Some(())
    }

    /// Tries each push of the next position.
    fn expand(&mut self) -> Option<()> {
        let (before, Position { boulders, region, .. }) =
            (self.expanded as u16, self.positions[self.expanded]);
        self.expanded += 1;
        for boulder in members(boulders) {
            let steps = self.steps[boulder];
            // Opposite directions are next to each other.
            for (behind, ahead) in (0..4).map(|dir| (steps[dir ^ 1], steps[dir])) {
                if behind == SOLID
                    || ahead == SOLID
                    || region >> behind & 1 == 0
                    || boulders >> ahead & 1 == 1
                {
                    continue;
                }
                if self.barred >> ahead & 1 == 1 {
                    return None;
                }
                let moved = boulders ^ 1 << boulder ^ 1 << ahead;
                let after = self.reach(moved, behind.into(), Some((before, boulder as u8, ahead)));
                self.pushes.push((before, after));
            }
            self.work += 8;
        }
        (self.positions.len() <= self.most_positions).then_some(())
    }

    /// The position with some boulders and the player on a tile, which is added if it is new.
    fn reach(&mut self, boulders: u128, player: usize, came_by: Option<(u16, u8, u8)>) -> u16 {
        let sibling = self.by_boulders.get(&boulders).copied();
        let mut siblings = std::iter::successors(sibling, |&own| self.positions[usize::from(own)].sibling);
        if let Some(known) = siblings.find(|&own| self.positions[usize::from(own)].region >> player & 1 == 1)
        {
            return known;
        }
        let (mut region, mut frontier) = (0, 1 << player);
        while frontier != 0 {
            region |= frontier;
            frontier = members(frontier).fold(0, |all, tile| all | self.adjacent[tile]) & !boulders & !region;
        }
        self.work += 16 + region.count_ones() as usize;
        self.by_boulders.insert(boulders, self.positions.len() as u16);
        self.positions.push(Position { boulders, region, came_by, sibling });
        self.positions.len() as u16 - 1
    }
}
