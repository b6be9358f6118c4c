use std::collections::BTreeMap;

use super::World;
use crate::catalog::{Behavior, Dir, Layer, Term};
use crate::city::{Map, Point, Rect, TileSet};

/// How far a trainer sees.
const SIGHT: i32 = 4;

/// The tiles of one map that bear on movement, as sets that can be searched a row at a time.
#[derive(Default)]
pub struct Board {
    pub all: TileSet,
    pub solid: TileSet,
    pub ledges: TileSet,
    pub surf: TileSet,
    pub ice: TileSet,
    pub push: TileSet,
    pub counters: TileSet,
    /// Those that lead to a map that exists.
    pub doors: TileSet,
    /// By the step that opens them.
    pub gates: BTreeMap<usize, TileSet>,
}

impl Board {
    /// Without its doors and gates, which need the rest of the city.
    pub fn of_tiles(map: &Map) -> Self {
        let mut board = Self { all: map.bounds().into(), ..Self::default() };
        board.solid = map[Layer::Solid].runs().map(|(run, _)| run).collect();
        for (run, value) in map[Layer::Behavior].runs() {
            match Behavior::from_value(value) {
                Behavior::Ledge(_) => board.ledges.add(run),
                Behavior::Surf => board.surf.add(run),
                Behavior::Ice => board.ice.add(run),
                Behavior::Push(_) => board.push.add(run),
                Behavior::Counter => board.counters.add(run),
                Behavior::Normal => {}
            }
        }
        board
    }

    pub(super) fn new(map: &Map, world: &World) -> Self {
        let mut board = Self::of_tiles(map);
        board.doors = map
            .doors
            .iter()
            .filter(|door| world.map(&door.to).is_some())
            .map(|door| Rect::tile(door.at))
            .collect();
        for (run, step) in
            map[Layer::Gate].runs().filter_map(|(run, number)| Some((run, world.gate(number)?)))
        {
            board.gates.entry(step).or_default().add(run);
        }
        board
    }

    /// The gates of the steps that are not done.
    pub fn closed_gates(&self, is_done: impl Fn(usize) -> bool) -> TileSet {
        self.gates
            .iter()
            .filter(|&(&step, _)| !is_done(step))
            .fold(TileSet::default(), |closed, (_, tiles)| closed.or(tiles))
    }

    /// The tiles that are not solid, and all surf water.
    pub fn passable(&self) -> TileSet {
        self.all.without(&self.solid).or(&self.surf)
    }

    /// Whether a tile is on the map and not solid.
    pub fn is_open(&self, at: Point) -> bool {
        self.all.contains(at) && !self.solid.contains(at)
    }

    /// Whether people can walk on a tile. They keep off ledges and surf water.
    pub fn bears_people(&self, at: Point) -> bool {
        self.is_open(at) && !self.ledges.contains(at) && !self.surf.contains(at)
    }

    /// The tiles that someone sees. Only solid ones stop the view.
    pub fn sight(&self, from: Point, dir: Dir) -> impl Iterator<Item = Point> {
        (1..=SIGHT).map(move |tiles| from.towards(dir, tiles)).take_while(|&at| self.is_open(at))
    }

    /// The tile that a player addresses: the next one, or the one beyond a counter.
    pub fn addressed(&self, from: Point, dir: Dir) -> Option<Point> {
        [1, 2].into_iter().map(|tiles| from.towards(dir, tiles)).find(|&at| !self.counters.contains(at))
    }

    /// The tiles from which someone can be talked to, each with the way to face.
    pub fn ways_to_address(&self, to: Point) -> impl Iterator<Item = (Point, Dir)> {
        let ways = Dir::ALL.iter().flat_map(move |&dir| [1, 2].map(|tiles| (to.towards(dir, -tiles), dir)));
        ways.filter(move |&(from, dir)| self.addressed(from, dir) == Some(to))
    }

    pub fn talking_tiles(&self, to: Point) -> impl Iterator<Item = Point> {
        self.ways_to_address(to).map(|(from, _)| from)
    }
}
