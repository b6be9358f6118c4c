//! Finds the exits: the stretches where a player can walk from one outdoor map to the next.

use std::ops::RangeInclusive;

use crate::catalog::{Dir, Term};
use crate::city::{City, Map, OUTSIDE, Point, Rect};

/// What `region` takes.
const COORDINATE: RangeInclusive<i32> = -1_000_000..=1_000_000;

/// A stretch of a map's edge.
#[derive(Clone, Copy)]
pub struct Opening {
    pub side: Dir,
    pub tiles: Rect,
}

pub struct Exit {
    pub opening: Opening,
    pub to: usize,
}

impl Opening {
    /// The unbroken stretches of an edge whose tiles each pass a test.
    pub fn along(edge: Rect, side: Dir, test: impl Fn(Self) -> bool) -> Vec<Self> {
        let tested: Vec<_> =
            edge.points().map(|at| (at, test(Self { side, tiles: Rect::tile(at) }))).collect();
        let passing = tested.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
        passing.map(|run| Self { side, tiles: Rect::between(run[0].0, run[run.len() - 1].0) }).collect()
    }

    /// Its tiles, `depth` in from the edge.
    pub fn rect(self, depth: i32) -> Rect {
        self.tiles.around(self.tiles.moved(Point::default().towards(self.side.opposite(), depth - 1)))
    }

    /// `exit north 3..6`
    pub fn statement(self) -> String {
        let range = if self.side.is_vertical() { self.tiles.columns() } else { self.tiles.rows() };
        let (side, first, last) = (self.side.compass(), range.start, range.end - 1);
        if first == last { format!("exit {side} {first}") } else { format!("exit {side} {first}..{last}") }
    }
}

/// Where a map lies, if it is outdoors and `region` could put it there.
fn position(city: &City, index: usize) -> Option<Point> {
    let position = if index == OUTSIDE { Point::default() } else { city.maps[index].region? };
    (COORDINATE.contains(&position.x) && COORDINATE.contains(&position.y)).then_some(position)
}

/// The exits of each map. Both ends of each are listed, so their ranges place the maps beyond doubt.
pub fn find(city: &City) -> Vec<Vec<Exit>> {
    let placed: Vec<_> =
        (0..city.maps.len()).filter_map(|index| Some((index, position(city, index)?))).collect();
    let mut exits: Vec<Vec<Exit>> = city.maps.iter().map(|_| Vec::new()).collect();
    for &(from, here) in &placed {
        for &(to, there) in placed.iter().filter(|&&(to, _)| to != from) {
            let openings = Dir::ALL
                .iter()
                .flat_map(|&side| crossings(&city.maps[from], side, &city.maps[to], there - here));
            exits[from].extend(openings.map(|opening| Exit { opening, to }));
        }
    }
    exits
}

/// `offset` is the far map's corner, from that of the near one.
fn crossings(near: &Map, side: Dir, far: &Map, offset: Point) -> Vec<Opening> {
    let crosses = |Opening { tiles, .. }| {
        near.lets_cross(tiles.origin) && far.lets_cross(tiles.origin.step(side) - offset)
    };
    near.edge_facing(side, far, offset).map_or(Vec::new(), |shared| Opening::along(shared, side, crosses))
}

/// The `region` of each map: only the first of each group that no exits join to the city needs one.
pub fn regions(city: &City, exits: &[Vec<Exit>]) -> Vec<Option<Point>> {
    let mut is_placed = vec![false; exits.len()];
    let region = |index: usize| {
        let region = position(city, index).filter(|_| index != OUTSIDE && !is_placed[index]);
        let mut waiting = vec![index];
        while let Some(map) = waiting.pop() {
            if !std::mem::replace(&mut is_placed[map], true) {
                waiting.extend(exits[map].iter().map(|exit| exit.to));
            }
        }
        region
    };
    (0..exits.len()).map(region).collect()
}
