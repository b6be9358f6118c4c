//! A city with its ids looked up, and the ways between its maps.

use rustc_hash::FxHashMap;

use super::Board;
use crate::catalog::{Dir, Layer, Term, limits};
use crate::city::{City, Door, Map, OUTSIDE, Point, Rect};

/// A tile of one of the city's maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub map: usize,
    pub at: Point,
}

/// A step over a map's edge that leads onto another map, unless a gate is closed there.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub from: Point,
    pub dir: Dir,
    pub to: Spot,
}

/// A city, ready to be walked.
pub struct World<'c> {
    pub city: &'c City,
    /// One for each map.
    pub boards: Vec<Board>,
    pub crossings: Vec<Vec<Crossing>>,
    maps: FxHashMap<&'c str, usize>,
    steps: FxHashMap<&'c str, usize>,
    gates: FxHashMap<u32, usize>,
    quests: FxHashMap<&'c str, usize>,
    /// For two maps, the tile of the first door from one to the other.
    first_doors: FxHashMap<(usize, usize), Point>,
}

/// Positions by key. Where two have the same key the first wins, as in the engine.
fn index<K: Eq + std::hash::Hash>(
    keys: impl DoubleEndedIterator<Item = K> + ExactSizeIterator,
) -> FxHashMap<K, usize> {
    keys.enumerate().rev().map(|(position, key)| (key, position)).collect()
}

impl<'c> World<'c> {
    pub fn new(city: &'c City) -> Self {
        let mut world = Self {
            city,
            boards: Vec::new(),
            crossings: Vec::new(),
            maps: index(
                city.maps.iter().enumerate().map(|(index, map)| if index == OUTSIDE { "" } else { &map.id }),
            ),
            steps: index(city.story.iter().map(|step| step.id.as_str())),
            gates: index(city.story.iter().map(|step| step.n as u32)),
            quests: index(city.quests.iter().map(|quest| quest.id.as_str())),
            first_doors: FxHashMap::default(),
        };
        for (from, map) in city.maps.iter().enumerate() {
            for door in &map.doors {
                if let Some(to) = world.map(&door.to) {
                    world.first_doors.entry((from, to)).or_insert(door.at);
                }
            }
        }
        if world.is_playable() {
            world.boards = city.maps.iter().map(|map| Board::new(map, &world)).collect();
            world.crossings = (0..city.maps.len()).map(|map| world.find_crossings(map)).collect();
        }
        world
    }

    /// Whether its maps are few and small enough to walk. If not, it has no boards.
    pub fn is_playable(&self) -> bool {
        let fits = |map: &Map| map.size.width.max(map.size.height) <= *limits::MAP_SIDE.end();
        (1..=limits::MAPS_HANDLED).contains(&self.city.maps.len()) && self.city.maps.iter().all(fits)
    }

    pub fn map(&self, id: &str) -> Option<usize> {
        self.maps.get(id).copied()
    }

    pub fn step(&self, id: &str) -> Option<usize> {
        self.steps.get(id).copied()
    }

    /// The step in a field that may be left out.
    pub fn step_in(&self, field: &Option<String>) -> Option<usize> {
        self.step(field.as_ref()?)
    }

    /// The step that opens a gate. A number that no step has is open from the start.
    pub fn gate(&self, number: u32) -> Option<usize> {
        self.gates.get(&number).copied().filter(|_| number != 0)
    }

    /// The side quest that a step is in. With an unknown one it counts as main story.
    pub fn quest_of(&self, step: usize) -> Option<usize> {
        self.quests.get(self.city.story[step].quest.as_deref()?).copied()
    }

    /// The step that must be done before this one's quest opens.
    pub fn opener_of(&self, step: usize) -> Option<usize> {
        self.step_in(&self.city.quests[self.quest_of(step)?].after)
    }

    pub fn start(&self) -> Spot {
        let map = self.map(&self.city.start).unwrap_or(OUTSIDE);
        Spot { map, at: self.city.maps[map].spawn }
    }

    /// The first door that leads from one map to another.
    pub fn door_between(&self, from: usize, to: usize) -> Option<Point> {
        self.first_doors.get(&(from, to)).copied()
    }

    /// Where a door of the map `from` puts the player.
    pub fn arrival(&self, from: usize, door: &Door) -> Option<Spot> {
        let map = self.map(&door.to)?;
        let far = &self.city.maps[map];
        let automatic =
            || self.door_between(map, from).map_or(far.spawn, |back| Door::automatic_arrival(back, far.size));
        Some(Spot { map, at: if door.arrival.x >= 0 { door.arrival } else { automatic() } })
    }

    /// Where an outdoor map lies on the region.
    pub fn region(&self, index: usize) -> Option<Rect> {
        let map = &self.city.maps[index];
        (index == OUTSIDE || map.outdoor)
            .then(|| map.size.at(map.region.filter(|_| index != OUTSIDE).unwrap_or_default()))
    }

    /// Each edge tile of a map that faces a tile of another, with the direction and that tile.
    pub fn facing_tiles(&self, map: usize) -> impl Iterator<Item = (Point, Dir, Spot)> {
        let neighbours = (0..self.city.maps.len())
            .filter_map(move |other| Some((self.region(map)?, other, self.region(other)?)));
        neighbours.flat_map(|(here, other, there)| {
            Dir::ALL.iter().flat_map(move |&dir| {
                let beyond = here.side(dir, 1).moved(Point::default().step(dir)).overlap(there);
                beyond.into_iter().flat_map(Rect::points).map(move |far| {
                    (far.step(dir.opposite()) - here.origin, dir, Spot { map: other, at: far - there.origin })
                })
            })
        })
    }

    /// Whether a tile at an edge can be crossed from or onto. A tree top can be walked behind, but not that.
    pub fn is_open_edge(&self, Spot { map, at }: Spot) -> bool {
        let map = &self.city.maps[map];
        map[Layer::Solid].get(at) == 0 && map[Layer::Above].get(at) == 0
    }

    fn find_crossings(&self, map: usize) -> Vec<Crossing> {
        let is_open = |&(from, _, to): &(Point, Dir, Spot)| {
            self.is_open_edge(Spot { map, at: from }) && self.is_open_edge(to)
        };
        self.facing_tiles(map).filter(is_open).map(|(from, dir, to)| Crossing { from, dir, to }).collect()
    }
}
