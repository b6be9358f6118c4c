//! Where someone can be while no cutscene moves them, and what they see from there.

use std::collections::BTreeSet;
use std::iter;

use super::{Board, ways_towards};
use crate::catalog::{Dir, Term};
use crate::city::{Npc, Patrol, Point, Rect, TileSet};

/// Each list is sorted.
#[derive(Default)]
pub struct Range {
    /// Each tile that they stand on, with each way that they face there.
    pub stances: Vec<(Point, Dir)>,
    pub tiles: Vec<Point>,
    /// The tiles from which they can be addressed.
    pub talking: Vec<Point>,
    /// The tiles that they see, if they are one who walks up.
    pub sight: Vec<Point>,
    pub jam: Option<Jam>,
}

/// Where a patrol waits for ever.
#[derive(Clone, Copy, Debug)]
pub struct Jam {
    /// The position in `points` of the stop that they head for, or `None` for their own tile.
    pub stop: Option<usize>,
    /// The tile that they cannot step onto.
    pub at: Point,
}

fn sorted(tiles: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

impl Board {
    /// With every gate open, and nobody about but on the `occupied` tiles.
    pub fn range(&self, npc: &Npc, occupied: &TileSet) -> Range {
        let mut stances = BTreeSet::from([(npc.at, npc.dir)]);
        let is_free = |at| self.bears_people(at) && !occupied.contains(at);
        let mut jam = None;
        match npc.patrol.as_ref().filter(|patrol| !patrol.points.is_empty()) {
            _ if !npc.roams() => {}
            Some(patrol) => jam = walk_round(npc.at, patrol, is_free, &mut stances),
            None => {
                let mut tiles = TileSet::from(Rect::tile(npc.at));
                tiles.flood(&npc.wander_area().points().filter(|&at| is_free(at)).map(Rect::tile).collect());
                stances.extend(tiles.points().flat_map(|at| Dir::ALL.iter().map(move |&dir| (at, dir))));
            }
        }
        let tiles = sorted(stances.iter().map(|&(at, _)| at));
        let watching = stances.iter().filter(|_| npc.watches());
        Range {
            talking: sorted(tiles.iter().flat_map(|&at| self.talking_tiles(at))),
            sight: sorted(watching.flat_map(|&(at, dir)| self.sight(at, dir))),
            stances: stances.into_iter().collect(),
            tiles,
            jam,
        }
    }
}

/// The way back can differ from the way out, since both go across first.
fn walk_round(
    home: Point,
    patrol: &Patrol,
    is_free: impl Fn(Point) -> bool,
    stances: &mut BTreeSet<(Point, Dir)>,
) -> Option<Jam> {
    let out = 0..patrol.points.len();
    let back = out.clone().rev().skip(1).filter(|_| !patrol.looped);
    let mut at = home;
    for stop in out.chain(back).map(Some).chain(iter::once(None)) {
        let goal = stop.map_or(home, |stop| patrol.points[stop]);
        while let Some(ahead) = ways_towards(at, goal).next() {
            let Some(dir) = ways_towards(at, goal).find(|&dir| is_free(at.step(dir))) else {
                stances.insert((at, ahead));
                return Some(Jam { stop, at: at.step(ahead) });
            };
            at = at.step(dir);
            stances.insert((at, dir));
        }
    }
    None
}
