//! Where each map lies in a picture of the whole game: the region as it is, and the rooms beside it.

use crate::catalog::Dir;
use crate::city::{Point, Rect, Size};
use crate::engine::{MapId, World};

/// The tiles round a map that stands alone, which hold its title and its rulers.
const MARGIN: i32 = 2;
/// A region that spreads over more tiles is mostly gaps, and is not kept.
const LARGEST_REGION: usize = 4_000_000;

pub struct Layout {
    pub size: Size,
    pub maps: Vec<Placement>,
}

pub struct Placement {
    pub map: MapId,
    pub area: Rect,
    /// Whether there is room above it for a title.
    pub stands_alone: bool,
}

impl Layout {
    pub fn new(world: &World, maps: impl ExactSizeIterator<Item = MapId> + Clone) -> Self {
        let mut placed: Vec<Placement> = Vec::new();
        let mut region: Option<Rect> = None;
        for (map, area) in
            maps.clone().filter_map(|map| Some((map, world.region(map).filter(|_| maps.len() > 1)?)))
        {
            let wider = region.map_or(area, |region| region.around(area));
            if wider.size.tiles() <= LARGEST_REGION
                && placed.iter().all(|other| other.area.overlap(area).is_none())
            {
                placed.push(Placement { map, area, stands_alone: false });
                region = Some(wider);
            }
        }
        let corner = Point::new(MARGIN, MARGIN);
        let region = region.unwrap_or(Rect::new(0, 0, -MARGIN, 0));
        for own in &mut placed {
            own.area.origin = own.area.origin - region.origin + corner;
        }
        let areas: Vec<_> = placed.iter().map(|own| own.area).collect();
        let is_free = |area: Rect| {
            areas.iter().all(|other| other.overlap(area.side(Dir::Up, 1).moved(Point::new(0, -1))).is_none())
        };
        for own in &mut placed {
            own.stands_alone = is_free(own.area);
        }

        let rooms: Vec<_> = maps
            .filter(|&map| placed.iter().all(|own| own.map != map))
            .map(|map| (map, world.city.maps[map].size))
            .collect();
        let floor_space: usize = rooms.iter().map(|(_, size)| size.at_zero().grown(1).size.tiles()).sum();
        let bottom = MARGIN + region.size.height.max((floor_space * 2 / 3).isqrt() as i32);
        let (mut at, mut column_width) = (corner + Point::new(region.size.width + MARGIN, 0), 0);
        for (map, size) in rooms {
            if at.y > MARGIN && at.y + size.height > bottom {
                (at, column_width) = (Point::new(at.x + column_width + MARGIN, MARGIN), 0);
            }
            placed.push(Placement { map, area: size.at(at), stands_alone: true });
            (at.y, column_width) = (at.y + size.height + MARGIN, column_width.max(size.width));
        }
        placed.sort_by_key(|own| own.map);
        let last = placed.iter().map(|own| own.area).reduce(Rect::around).unwrap_or_default().last();
        Self { size: Size::new(last.x + 2, last.y + 2), maps: placed }
    }
}
