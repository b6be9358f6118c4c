use crate::catalog::{Dir, Term};
use crate::city::{City, Map, OUTSIDE, Point, Rect, TileSet};

/// What lies past the edges of one map.
#[derive(Default)]
pub struct Seams {
    /// The tiles of its edges from which a player can walk on to another map.
    pub crossings: TileSet,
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

    /// `offset` is the far map's corner, from that of the near one.
    fn add(&mut self, near: &Map, side: Dir, far: &Map, offset: Point) {
        for at in near.edge_facing(side, far, offset).into_iter().flat_map(Rect::points) {
            if near.lets_cross(at) && far.lets_cross(at.step(side) - offset) {
                self.crossings.insert(at);
            }
        }
    }
}
