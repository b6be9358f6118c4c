//! The tiles of each theme.

use super::edges::Edges;
use super::{Dir, Sheet, Term, Theme};

/// What a room or a cave is built of.
pub struct Interior {
    pub floor: u32,
    pub walls: Walls,
    /// One that runs from west to east, and one from north to south.
    pub counters: [u32; 2],
    /// An opening in a north wall, three tiles wide and two high. The door is the middle of its lower row.
    pub north_door: [[u32; 3]; 2],
    /// The same for a south wall, one tile high.
    pub south_door: [u32; 3],
    pub side_door: u32,
    /// Those that are jumped down, left and right, if the ones for outdoors would clash.
    ledges: Option<[u32; 3]>,
    /// A door in the floor.
    pub stairs: u32,
    /// The brushes that `furnish` puts along the north wall, in the corners, and in the open, where the first
    /// that fits leads.
    pub along_wall: &'static [&'static str],
    pub in_corners: &'static [&'static str],
    pub in_the_open: &'static [&'static str],
}

pub enum Walls {
    Built(Built),
    Rock(Edges),
}

/// A room's walls are seen only from the south, and black lies round it.
pub struct Built {
    /// The upper and the lower row of the north wall.
    pub faces: [u32; 2],
    /// The walls within the room.
    pub partitions: Edges,
    /// The floor south of a wall, and east of one.
    pub shadows: [u32; 2],
    /// The two halves of the mat before a way out.
    pub mat: [u32; 2],
}

const ANY_ROOM: Sheet = Sheet::known("primary_building");
const HOMES: Sheet = Sheet::known("generic_building");
const LAB: Sheet = Sheet::known("lab");
const SHOP: Sheet = Sheet::known("shop");
const CENTER: Sheet = Sheet::known("pokemon_center");
const GYM: Sheet = Sheet::known("rustboro_gym");
const SHIP: Sheet = Sheet::known("inside_ship");
const BASE: Sheet = Sheet::known("facility");
const CAVE: Sheet = Sheet::known("cave");
const VOLCANO: Sheet = Sheet::known("lavaridge");

/// The black that lies round a room.
pub const VOID: u32 = HOMES.tile(1);

/// `floors` are the plain one, its two shadows, and the threshold of a door.
const fn room(sheet: Sheet, floors: [u32; 4], faces: [u32; 2], mat: [u32; 2]) -> Interior {
    let ([floor, north, west, threshold], faces) = (sheet.tiles(floors), sheet.tiles(faces));
    let (top, face) = (VOID, faces[1]);
    let partitions = Edges {
        across: Some([face; 3]),
        down: Some([top, top, face]),
        alone: Some(face),
        ..Edges::of([top, top, top, top, top, top, face, face, face])
    };
    Interior {
        floor,
        walls: Walls::Built(Built { faces, partitions, shadows: [north, west], mat }),
        counters: SHOP.tiles([163, 58]),
        north_door: [BASE.tiles([195, 196, 197]), BASE.tiles([203, 204, 205])],
        south_door: [0, threshold, 0],
        side_door: threshold,
        ledges: None,
        stairs: BASE.tile(188),
        along_wall: &[],
        in_corners: &["plant"],
        in_the_open: &["table"],
    }
}

/// `inner` are the corners of a face that has rock to its east, and to its west.
const fn cave(sheet: Sheet, floor: u32, block: [u32; 9], inner: [u32; 2], rubble: u32) -> Interior {
    let (block, [east, west], rubble) = (sheet.tiles(block), sheet.tiles(inner), sheet.tile(rubble));
    Interior {
        floor: sheet.tile(floor),
        walls: Walls::Rock(Edges {
            across: Some([block[6], block[7], block[8]]),
            down: Some([rubble; 3]),
            alone: Some(rubble),
            inner: Some([block[4], block[4], west, east]),
            ..Edges::of(block)
        }),
        north_door: [[0; 3], CAVE.tiles([0, 20, 0])],
        south_door: CAVE.tiles([88, 89, 90]),
        side_door: CAVE.tile(61),
        stairs: CAVE.tile(63),
        in_corners: &["rock"],
        in_the_open: &["rock"],
        ..room(sheet, [floor; 4], [0; 2], [0; 2])
    }
}

/// In the order of [`Theme`].
static INTERIORS: [Interior; Theme::ALL.len()] = [
    Interior {
        north_door: [HOMES.tiles([2, 3, 4]), HOMES.tiles([10, 11, 12])],
        along_wall: &[
            "bookshelf",
            "window",
            "cupboard",
            "tv",
            "curtains",
            "drawers",
            "sink",
            "fridge",
            "dresser",
            "sofa",
        ],
        in_corners: &["plant"],
        in_the_open: &["dining_set", "table"],
        ..room(HOMES, [35, 36, 57, 46], [5, 13], HOMES.tiles([8, 9]))
    },
    Interior {
        along_wall: &["bookshelf", "computer", "desk"],
        in_corners: &["plant", "boxes", "books", "crate"],
        in_the_open: &["machine", "bookcase", "table"],
        ..{
            let mut lab = room(LAB, [2, 62, 4, 78], [8, 10], LAB.tiles([6, 7]));
            // By itself, the foot of its wall would pass for floor.
            if let Walls::Built(built) = &mut lab.walls {
                built.partitions = Edges::unbroken([VOID; 9]);
            }
            lab
        }
    },
    Interior {
        counters: SHOP.tiles([65, 58]),
        north_door: [SHOP.tiles([0, 17, 0]), SHOP.tiles([0, 25, 0])],
        along_wall: &["cooler", "cooler", "display", "display"],
        in_the_open: &["shelves"],
        ..room(SHOP, [1, 8, 10, 9], [18, 26], SHOP.tiles([22, 23]))
    },
    Interior {
        counters: [CENTER.tile(33), SHOP.tile(58)],
        north_door: [CENTER.tiles([179, 180, 181]), CENTER.tiles([187, 188, 189])],
        along_wall: &["wall_map", "bookshelf", "monitor"],
        ..room(CENTER, [2, 29, 32, 37], [11, 19], CENTER.tiles([3, 4]))
    },
    {
        let mut gym = room(GYM, [1, 3, 22, 55], [6, 14], ANY_ROOM.tiles([6, 7]));
        if let Walls::Built(built) = &mut gym.walls {
            built.partitions = Edges {
                across: Some(GYM.tiles([40, 41, 42])),
                down: Some(GYM.tiles([35, 35, 43])),
                alone: Some(GYM.tile(43)),
                ..Edges::of(GYM.tiles([32, 33, 34, 32, 33, 34, 40, 41, 42]))
            };
        }
        Interior { in_corners: &["statue"], in_the_open: &[], ..gym }
    },
    Interior {
        north_door: [SHIP.tiles([0, 35, 0]), SHIP.tiles([0, 43, 0])],
        along_wall: &["lifebuoy"],
        in_corners: &["bed", "bin"],
        ..room(SHIP, [56, 57, 61, 59], [108, 116], ANY_ROOM.tiles([6, 7]))
    },
    Interior {
        along_wall: &["boiler"],
        in_corners: &["crate", "bin"],
        in_the_open: &["console", "whiteboard"],
        ..room(BASE, [41, 40, 41, 161], [25, 33], BASE.tiles([6, 7]))
    },
    {
        let mut plain = cave(CAVE, 1, [8, 9, 10, 16, 17, 18, 24, 25, 26], [27, 28], 3);
        if let Walls::Rock(Edges { inner: Some(corners), .. }) = &mut plain.walls {
            (corners[0], corners[1]) = (CAVE.tile(36), CAVE.tile(35));
        }
        Interior {
            north_door: [CAVE.tiles([11, 12, 13]), CAVE.tiles([19, 20, 21])],
            ledges: Some(CAVE.tiles([77, 56, 57])),
            ..plain
        }
    },
    Interior {
        north_door: [CAVE.tiles([0, 375, 0]), CAVE.tiles([0, 383, 0])],
        south_door: CAVE.tiles([0, 355, 0]),
        side_door: CAVE.tile(395),
        stairs: CAVE.tile(395),
        ..cave(CAVE, 391, [376, 377, 378, 384, 385, 386, 392, 393, 394], [379, 380], 382)
    },
    Interior {
        north_door: [[0, 465, 0], [0, 578, 0]],
        south_door: VOLCANO.tiles([13, 14, 15]),
        ledges: Some([1029, 915, 917]),
        ..cave(VOLCANO, 12, [104, 105, 106, 112, 113, 114, 120, 121, 122], [123, 124], 254)
    },
    Interior {
        north_door: [CAVE.tiles([301, 302, 303]), CAVE.tiles([309, 310, 311])],
        south_door: CAVE.tiles([312, 313, 314]),
        side_door: CAVE.tile(316),
        stairs: CAVE.tile(317),
        in_corners: &["crystal"],
        in_the_open: &["crystal"],
        ..cave(CAVE, 291, [280, 281, 282, 288, 289, 290, 296, 297, 298], [283, 284], 305)
    },
];

impl Theme {
    pub fn interior(self) -> &'static Interior {
        &INTERIORS[self as usize]
    }
}

impl Interior {
    pub fn wall_tiles(&self) -> Vec<u32> {
        match &self.walls {
            Walls::Built(built) => built.partitions.tiles().chain(built.faces).chain([VOID]).collect(),
            Walls::Rock(edges) => edges.tiles().collect(),
        }
    }

    pub fn built(&self) -> Option<&Built> {
        if let Walls::Built(built) = &self.walls { Some(built) } else { None }
    }

    pub fn own_ledges(&self) -> impl Iterator<Item = (Dir, u32)> + use<> {
        [Dir::Down, Dir::Left, Dir::Right].into_iter().zip(self.ledges.into_iter().flatten())
    }

    /// Those of its doors, mats, counters and ledges.
    pub fn marks(&self) -> impl Iterator<Item = u32> + use<> {
        let doors =
            self.north_door.concat().into_iter().chain(self.south_door).chain([self.side_door, self.stairs]);
        doors
            .chain(self.counters)
            .chain(self.own_ledges().map(|(_, tile)| tile))
            .chain(self.built().map_or([0; 2], |built| built.mat))
            .filter(|&tile| tile != 0)
    }
}

#[cfg(test)]
pub(super) fn wall_edges() -> impl Iterator<Item = Edges> {
    INTERIORS.iter().map(|interior| match &interior.walls {
        Walls::Built(built) => built.partitions,
        Walls::Rock(edges) => *edges,
    })
}

#[cfg(test)]
mod tests {
    use super::INTERIORS;
    use crate::catalog::{Brush, Look};

    #[test]
    fn each_theme_has_its_furniture_and_no_wall_or_mark_looks_like_floor() {
        for interior in &INTERIORS {
            for word in [interior.along_wall, interior.in_corners, interior.in_the_open].concat() {
                assert!(matches!(Brush::named(word), Some(Brush::Thing(_) | Brush::Object(_))), "{word}");
            }
            assert_eq!(Look::of(interior.floor), Some(Look::Floor));
            for tile in interior.wall_tiles().into_iter().chain(interior.marks()) {
                assert!(matches!(Look::of(tile), Some(Look::Wall | Look::Mark)), "{tile}");
            }
        }
    }
}
