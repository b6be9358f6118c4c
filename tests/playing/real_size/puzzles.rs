//! Random puzzles that can be solved, as sketches. Each is entered at the bottom, and has its prize at the top.

use std::collections::BTreeSet;

use crate::support::Random;

type Tile = (usize, usize);

const UP: (isize, isize) = (0, -1);
const DIRS: [(isize, isize); 4] = [UP, (0, 1), (-1, 0), (1, 0)];
/// The free row with the prize and the way out. A wall with one gap parts it from the puzzle.
const GALLERY: usize = 1;

pub struct Puzzle {
    /// `#` is a wall, `O` a boulder, `~` ice and `.` floor.
    pub rows: Vec<Vec<char>>,
    /// The player arrives here, above the door that they came in by.
    pub entry: Tile,
}

fn step((x, y): Tile, (dx, dy): (isize, isize)) -> Tile {
    (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy))
}

impl Puzzle {
    /// Walls round a field of `fill`.
    fn blank(random: &mut Random, fill: char) -> Self {
        let (width, height) = (random.within(10..=18), random.within(12..=20));
        let mut rows = vec![vec!['#'; width]; height];
        rows[GALLERY][1..width - 1].fill('.');
        for row in &mut rows[GALLERY + 2..height - 2] {
            row[1..width - 1].fill(fill);
        }
        let entry = (random.within(1..=width - 2), height - 2);
        rows[entry.1][entry.0] = '.';
        Self { rows, entry }
    }

    fn at(&self, (x, y): Tile) -> char {
        self.rows[y][x]
    }

    fn fill(&mut self, from: char, mut with: impl FnMut() -> char) {
        for tile in self.rows.iter_mut().flatten().filter(|tile| **tile == from) {
            *tile = with();
        }
    }

    /// Made by playing it: a walker wanders through a field that is not decided yet, and now and then finds a
    /// boulder ahead and pushes it. What they never touch becomes wall or floor.
    pub fn of_boulders(random: &mut Random, most: usize) -> Self {
        loop {
            let mut puzzle = Self::blank(random, '?');
            let (mut at, mut boulders) = (puzzle.entry, Vec::new());
            for _ in 0..400 {
                let dir = if random.percent(8) { UP } else { random.pick(&DIRS) };
                let next = step(at, dir);
                if puzzle.at(next) == '#' {
                    continue;
                }
                let beyond = step(next, dir);
                let has_room = puzzle.at(beyond) != '#' && !boulders.contains(&beyond);
                if puzzle.at(next) == '?' && has_room && boulders.len() < most && random.percent(35) {
                    puzzle.rows[next.1][next.0] = 'O';
                    boulders.push(next);
                }
                let touched = match boulders.iter_mut().find(|boulder| **boulder == next) {
                    Some(_) if !has_room || beyond == puzzle.entry => continue,
                    Some(boulder) => {
                        *boulder = beyond;
                        beyond
                    }
                    None => {
                        at = next;
                        next
                    }
                };
                if puzzle.at(touched) == '?' {
                    puzzle.rows[touched.1][touched.0] = '.';
                }
                if at.1 == GALLERY + 2 {
                    puzzle.rows[GALLERY + 1][at.0] = '.';
                    let walls = random.pick(&[40, 70, 90, 100]);
                    puzzle.fill('?', || if random.percent(walls) { '#' } else { '.' });
                    return puzzle;
                }
            }
        }
    }

    pub fn of_ice(random: &mut Random) -> Self {
        loop {
            let mut puzzle = Self::blank(random, '?');
            puzzle.fill('?', || random.pick(&['#', '~', '~', '~', '~', '~', '~', '~']));
            let gap = random.within(1..=puzzle.rows[0].len() - 2);
            puzzle.rows[GALLERY + 1][gap] = '.';
            if puzzle.stops().contains(&(gap, GALLERY + 1)) {
                return puzzle;
            }
        }
    }

    /// Where slides from the entry can end.
    fn stops(&self) -> BTreeSet<Tile> {
        let (mut stops, mut waiting) = (BTreeSet::new(), vec![self.entry]);
        while let Some(from) = waiting.pop() {
            for dir in DIRS {
                let mut at = from;
                while self.at(step(at, dir)) != '#' && (at == from || self.at(at) == '~') {
                    at = step(at, dir);
                }
                waiting.extend(stops.insert(at).then_some(at));
            }
        }
        stops
    }

    pub fn sketch(&self) -> String {
        let rows: Vec<String> =
            self.rows.iter().map(|row| format!("    |{}|\n", String::from_iter(row))).collect();
        let keys = [('#', "posts"), ('O', "obstacle strength"), ('~', "ice")].into_iter();
        let used = keys.filter(|&(key, _)| rows.iter().any(|row| row.contains(key)));
        let keys: String = used.map(|(key, brush)| format!("    key \"{key}\" {brush}\n")).collect();
        format!("sketch {{\n{keys}{}  }}", rows.concat())
    }
}
