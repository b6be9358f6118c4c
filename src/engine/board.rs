use std::collections::BTreeMap;

use super::{Obstruction, StepId, World};
use crate::catalog::{Behavior, Dir, Layer, Term, tiles};
use crate::city::{Actor, Door, Map, Point, Rect, TileSet};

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
    /// The doors that do anything, which those to a missing map do too.
    pub doorways: TileSet,
    /// By the step that opens them.
    pub gates: BTreeMap<StepId, TileSet>,
    /// All the gates together.
    pub gated: TileSet,
    pub triggers: TileSet,
    pub zones: TileSet,
    /// Where the file puts any of the `npcs`.
    pub homes: TileSet,
}

impl Board {
    /// How far a trainer sees.
    pub const SIGHT: i32 = 4;

    /// Without its doors and gates, which need the rest of the city.
    pub fn of_tiles(map: &Map) -> Self {
        let mut board = Self { all: map.bounds().into(), ..Self::default() };
        board.solid = map[Layer::Solid].select(|_| true);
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
            board.gated.add(run);
        }
        board.doorways = map
            .doors
            .iter()
            .filter(|door| door.to != Door::UNFINISHED)
            .map(|door| Rect::tile(door.at))
            .collect();
        board.triggers =
            map.triggers.iter().filter(|own| !own.actions.is_empty()).map(|own| own.area).collect();
        board.zones = map[Layer::Zone].select(|_| true);
        board.homes = map.npcs.iter().map(|npc| Rect::tile(npc.at)).collect();
        board
    }

    /// The gates of the steps that are not done.
    pub fn closed_gates(&self, is_done: impl Fn(StepId) -> bool) -> TileSet {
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
        self.check_terrain(at, Actor::Npc(0)).is_ok()
    }

    /// Whether the tiles allow a plain step onto one. Only the player's may end on a ledge or on surf water.
    pub fn check_terrain(&self, at: Point, mover: Actor) -> Result<(), Obstruction> {
        match mover {
            _ if !self.all.contains(at) => Err(Obstruction::Border),
            _ if self.solid.contains(at) => Err(Obstruction::Solid),
            Actor::Npc(_) if self.ledges.contains(at) => Err(Obstruction::Ledge),
            Actor::Npc(_) if self.surf.contains(at) => Err(Obstruction::Water),
            _ => Ok(()),
        }
    }

    /// All the tiles that pass [`Self::check_terrain`].
    pub fn floor(&self, mover: Actor) -> TileSet {
        let open = self.all.without(&self.solid);
        if mover == Actor::Player { open } else { open.without(&self.ledges).without(&self.surf) }
    }

    /// Whether someone sees a tile. Only solid ones stop the view, and the first of those is still seen.
    pub fn sees(&self, from: Point, dir: Dir, target: Point) -> bool {
        let distance = from.distance(target).min(Self::SIGHT as u32 + 1) as i32;
        (1..=Self::SIGHT).contains(&distance)
            && from.towards(dir, distance) == target
            && (1..distance).all(|tiles| self.is_open(from.towards(dir, tiles)))
    }

    /// The tiles that someone sees and that a player can step onto.
    pub fn sight(&self, from: Point, dir: Dir) -> impl Iterator<Item = Point> {
        let ahead = (1..=Self::SIGHT).map(move |tiles| from.towards(dir, tiles));
        ahead.filter(move |&at| self.sees(from, dir, at) && (self.is_open(at) || self.surf.contains(at)))
    }

    /// Whether a rod can be cast at a tile.
    pub fn is_fishable(&self, map: &Map, at: Point) -> bool {
        self.surf.contains(at) || tiles::is_water(map[Layer::Ground].get(at))
    }

    /// The tile that a player addresses: the next one, or the one beyond a counter.
    pub fn addressed(&self, from: Point, dir: Dir) -> Point {
        from.towards(dir, if self.counters.contains(from.step(dir)) { 2 } else { 1 })
    }

    /// The tiles from which someone can be talked to, each with the way to face.
    pub fn ways_to_address(&self, to: Point) -> impl Iterator<Item = (Point, Dir)> {
        let ways = Dir::ALL.iter().flat_map(move |&dir| [1, 2].map(|tiles| (to.towards(dir, -tiles), dir)));
        ways.filter(move |&(from, dir)| self.addressed(from, dir) == to)
    }

    pub fn talking_tiles(&self, to: Point) -> impl Iterator<Item = Point> {
        self.ways_to_address(to).map(|(from, _)| from)
    }
}
