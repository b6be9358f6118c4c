use rustc_hash::FxHashMap;

use crate::catalog::{Dir, Layer, Term, tiles};
use crate::city::{City, Map, OUTSIDE, Point, Rect, TileSet};

/// What lies past the edges of one map.
#[derive(Default)]
pub struct Seams {
    /// The tiles of its edges from which a player can walk on to another map.
    pub crossings: TileSet,
    beyond: FxHashMap<Point, FarTile>,
}

/// A tile of another map, as its brushes painted it.
#[derive(Clone, Copy)]
pub struct FarTile {
    pub ground: u32,
    pub decor: u32,
    is_solid: bool,
}

impl FarTile {
    /// A cliff may end against anything solid.
    pub fn is_rock(self) -> bool {
        self.is_solid && self.ground != tiles::WATER
    }
}

impl Seams {
    pub fn of_all(city: &City) -> Vec<Self> {
        let corner =
            |index: usize| if index == OUTSIDE { Some(Point::default()) } else { city.maps[index].region };
        let placed: Vec<_> = (0..city.maps.len()).filter_map(|index| Some((index, corner(index)?))).collect();
        let mut all: Vec<Self> = city.maps.iter().map(|_| Self::default()).collect();
        for &(near, here) in &placed {
            for &(far, there) in placed.iter().filter(|&&(far, _)| far != near) {
                for &side in Dir::ALL {
                    all[near].add(&city.maps[near], side, &city.maps[far], there - here);
                }
            }
        }
        all
    }

    /// The tile just off the map, if another map has it.
    pub fn beyond(&self, at: Point) -> Option<FarTile> {
        self.beyond.get(&at).copied()
    }

    /// `offset` is the far map's corner, from that of the near one.
    fn add(&mut self, near: &Map, side: Dir, far: &Map, offset: Point) {
        for at in near.edge_facing(side, far, offset).into_iter().flat_map(Rect::points) {
            let there = at.step(side) - offset;
            let [ground, decor, solid] =
                [Layer::Ground, Layer::Decor, Layer::Solid].map(|layer| far[layer].get(there));
            self.beyond.insert(at.step(side), FarTile { ground, decor, is_solid: solid != 0 });
            if solid == 0 && near.lets_cross(at) && far.lets_cross(there) {
                self.crossings.insert(at);
            }
        }
    }
}
