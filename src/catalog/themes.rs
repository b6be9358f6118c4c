//! The tiles of each theme.

use super::edges::{CRAG, Edges, TERRACE};
use super::{Dir, Sheet, Term, Theme};

/// What a room or a cave is built of.
pub struct Interior {
    pub floor: u32,
    pub walls: Walls,
    /// The higher steps of its rock, if the lowest has too much floor drawn in.
    pub terrace: Option<Edges>,
    /// A rock on top of the highest.
    pub crag: u32,
    /// The west end, the middle and the east end of one that runs across, and one that runs from north to south.
    pub counters: [u32; 4],
    /// An opening in a north wall, three tiles wide and two high. The door is the middle of its lower row.
    pub north_door: [[u32; 3]; 2],
    /// The same for a south wall, one tile high.
    pub south_door: [u32; 3],
    pub side_door: u32,
    /// Those that are jumped down, left and right. Where there is none, the one for outdoors serves.
    ledges: [u32; 3],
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
    /// A wall that is one tile thick, with its top.
    pub low_face: u32,
    /// Without them, the walls within the room are as high as its own.
    pub partitions: Option<Partitions>,
    /// The floor south of a wall, and east of one.
    pub shadows: [u32; 2],
    /// The two halves of the mat before a way out.
    pub mat: [u32; 2],
}

/// Low walls within a room.
pub struct Partitions {
    pub walls: Edges,
    /// The floor north of them, which has their rim.
    pub rim: Edges,
}

const ANY_ROOM: Sheet = Sheet::known("primary_building");
const HOMES: Sheet = Sheet::known("generic_building");
const LAB: Sheet = Sheet::known("lab");
const SHOP: Sheet = Sheet::known("shop");
const CENTER: Sheet = Sheet::known("pokemon_center");
const GYM: Sheet = Sheet::known("rustboro_gym");
const SHIP: Sheet = Sheet::known("inside_ship");
const BASE: Sheet = Sheet::known("facility");
const WORKSHOP: Sheet = Sheet::known("bike_shop");
const MUSEUM: Sheet = Sheet::known("oceanic_museum");
const TOWER: Sheet = Sheet::known("mossdeep_gym");
const SCHOOL: Sheet = Sheet::known("pokemon_school");
const GENERAL: Sheet = Sheet::known("primary_general");
const QUARRY: Sheet = Sheet::known("fallarbor");
const CAVE: Sheet = Sheet::known("cave");
const VOLCANO: Sheet = Sheet::known("lavaridge");

/// The black that lies round a room.
pub const VOID: u32 = HOMES.tile(1);

/// The top of a wall that stands within a room.
pub const WALL_TOP: Edges = Edges {
    down: Some(BASE.tiles([9, 10, 10])),
    alone: Some(BASE.tile(9)),
    ..Edges::row(SHIP.tiles([48, 49, 50]))
};

/// A north door that suits any wall.
const STAIRWAY: [[u32; 3]; 2] = [WORKSHOP.tiles([0, 110, 0]), WORKSHOP.tiles([0, 118, 0])];

/// `floors` are the plain one, its two shadows, and the threshold of a door.
const fn room(sheet: Sheet, floors: [u32; 4], faces: [u32; 2], mat: [u32; 2]) -> Interior {
    let ([floor, north, west, threshold], faces) = (sheet.tiles(floors), sheet.tiles(faces));
    Interior {
        floor,
        walls: Walls::Built(Built {
            faces,
            low_face: faces[0],
            partitions: None,
            shadows: [north, west],
            mat,
        }),
        terrace: None,
        crag: VOID,
        counters: SCHOOL.tiles([48, 49, 51, 50]),
        north_door: [BASE.tiles([195, 196, 197]), BASE.tiles([203, 204, 205])],
        south_door: [0, threshold, 0],
        side_door: threshold,
        ledges: [1466, 0, 0],
        stairs: BASE.tile(188),
        along_wall: &[],
        in_corners: &["plant"],
        in_the_open: &["table"],
    }
}

/// `inner` are the corners of a face that has rock to its east, and to its west.
const fn cave(sheet: Sheet, floor: u32, block: [u32; 9], inner: [u32; 2], crag: u32) -> Interior {
    let (block, [east, west]) = (sheet.tiles(block), sheet.tiles(inner));
    Interior {
        floor: sheet.tile(floor),
        walls: Walls::Rock(Edges { inner: Some([block[4], block[4], west, east]), ..Edges::unbroken(block) }),
        crag: sheet.tile(crag),
        north_door: [[0; 3], CAVE.tiles([0, 20, 0])],
        south_door: CAVE.tiles([88, 89, 90]),
        side_door: CAVE.tile(61),
        stairs: CAVE.tile(63),
        in_corners: &["rock"],
        in_the_open: &["rock"],
        ledges: [0; 3],
        ..room(sheet, [floor; 4], [0; 2], [0; 2])
    }
}

/// In the order of [`Theme`].
static INTERIORS: [Interior; Theme::ALL.len()] = [
    Interior {
        north_door: [HOMES.tiles([2, 3, 4]), HOMES.tiles([10, 11, 12])],
        along_wall: &[
            "fridge",
            "sink",
            "cupboard",
            "window",
            "tv",
            "cabinet",
            "curtains",
            "bookshelf",
            "drawers",
            "picture",
            "dresser",
        ],
        in_corners: &["plant", "bed"],
        in_the_open: &["dining_set", "lounge_set", "table"],
        ..room(HOMES, [35, 36, 57, 46], [5, 13], HOMES.tiles([8, 9])).with_low_face(HOMES.tile(259))
    },
    Interior {
        along_wall: &["bookshelf", "computer", "desk", "bookshelf", "computer"],
        in_corners: &["plant", "boxes", "side_desk"],
        in_the_open: &["machine", "bookcase", "table", "bookcase"],
        ..room(LAB, [2, 62, 4, 78], [8, 10], LAB.tiles([6, 7]))
    },
    Interior {
        counters: SHOP.tiles([64, 65, 66, 58]),
        north_door: [SHOP.tiles([0, 17, 0]), SHOP.tiles([0, 25, 0])],
        along_wall: &["cooler", "cooler", "display", "display"],
        in_the_open: &["shelves"],
        ..room(SHOP, [1, 8, 10, 9], [18, 26], SHOP.tiles([22, 23]))
    },
    Interior {
        counters: [CENTER.tile(33), CENTER.tile(33), CENTER.tile(33), SHOP.tile(58)],
        north_door: [CENTER.tiles([179, 180, 181]), CENTER.tiles([187, 188, 189])],
        along_wall: &["wall_map", "bookshelf", "monitor"],
        ..room(CENTER, [2, 29, 32, 37], [11, 19], CENTER.tiles([3, 4]))
    },
    {
        let mut gym = room(GYM, [1, 3, 22, 55], [6, 14], ANY_ROOM.tiles([6, 7]));
        if let Walls::Built(built) = &mut gym.walls {
            built.partitions = Some(Partitions {
                walls: Edges {
                    across: Some(GYM.tiles([40, 41, 42])),
                    down: Some(GYM.tiles([35, 35, 43])),
                    alone: Some(GYM.tile(43)),
                    ..Edges::of(GYM.tiles([32, 33, 34, 32, 33, 34, 40, 41, 42]))
                },
                rim: Edges::row(GYM.tiles([24, 25, 26])).or_alone(GYM.tile(27)),
            });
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
        along_wall: &["boiler", "switchboard", "boiler", "crane_hook"],
        in_corners: &["crate", "bin"],
        in_the_open: &["console"],
        ..room(BASE, [40, 41, 42, 161], [25, 33], BASE.tiles([6, 7]))
    },
    Interior {
        north_door: STAIRWAY,
        along_wall: &[
            "fridge",
            "sink",
            "cupboard",
            "window",
            "tv",
            "drawers",
            "scroll",
            "dresser",
            "bookshelf",
        ],
        in_corners: &["plant", "jar"],
        ..room(HOMES, [41, 33, 214, 277], [21, 29], HOMES.tiles([16, 17]))
    },
    Interior {
        north_door: [HOMES.tiles([296, 297, 298]), HOMES.tiles([304, 305, 306])],
        along_wall: &[
            "fridge",
            "sink",
            "cupboard",
            "window",
            "sofa",
            "drawers",
            "window",
            "bookshelf",
            "dresser",
        ],
        in_corners: &["plant", "bed"],
        ..room(HOMES, [308, 302, 307, 309], [312, 320], HOMES.tiles([332, 333]))
    },
    Interior {
        north_door: [BASE.tiles([0, 196, 0]), BASE.tiles([0, 204, 0])],
        along_wall: &["tool_shelf", "tools", "drawing_desk", "rack", "window", "tank", "panels"],
        in_corners: &["crate", "drum"],
        in_the_open: &["workbench"],
        ..room(WORKSHOP, [66, 126, 117, 109], [31, 39], ANY_ROOM.tiles([6, 7]))
            .with_low_face(WORKSHOP.tile(207))
    },
    Interior {
        counters: MUSEUM.tiles([50, 51, 52, 66]),
        north_door: [MUSEUM.tiles([0, 6, 7]), MUSEUM.tiles([0, 14, 15])],
        along_wall: &["showcase", "plaque", "globe", "aquarium", "plaque"],
        in_corners: &["pillar"],
        in_the_open: &["model_ship", "terminal"],
        ..room(MUSEUM, [1, 2, 67, 75], [4, 12], MUSEUM.tiles([10, 11]))
    },
    Interior {
        north_door: [BASE.tiles([179, 180, 181]), BASE.tiles([187, 188, 189])],
        in_corners: &["statue"],
        in_the_open: &[],
        ..room(TOWER, [10, 2, 9, 11], [14, 22], ANY_ROOM.tiles([6, 7]))
    },
    Interior {
        north_door: [SHIP.tiles([0, 174, 0]), SHIP.tiles([0, 182, 0])],
        along_wall: &["porthole", "broken_porthole"],
        in_corners: &["bin", "broken_floor"],
        ..room(SHIP, [186, 187, 188, 194], [206, 214], ANY_ROOM.tiles([6, 7]))
    },
    {
        let mut plain = cave(CAVE, 1, [8, 9, 10, 16, 17, 18, 24, 25, 26], [27, 28], 102);
        if let Walls::Rock(Edges { inner: Some(corners), .. }) = &mut plain.walls {
            (corners[0], corners[1]) = (CAVE.tile(36), CAVE.tile(35));
        }
        Interior {
            north_door: [CAVE.tiles([11, 12, 13]), CAVE.tiles([19, 20, 21])],
            ledges: CAVE.tiles([77, 56, 57]),
            ..plain
        }
    },
    Interior {
        north_door: [CAVE.tiles([0, 375, 0]), CAVE.tiles([0, 383, 0])],
        south_door: CAVE.tiles([0, 355, 0]),
        side_door: CAVE.tile(395),
        stairs: CAVE.tile(395),
        ..cave(CAVE, 391, [376, 377, 378, 384, 385, 386, 392, 393, 394], [379, 380], 385)
    },
    Interior {
        north_door: [[0, 465, 0], [0, 578, 0]],
        south_door: VOLCANO.tiles([13, 14, 15]),
        ledges: [1029, 915, 917],
        ..cave(VOLCANO, 264, [104, 105, 106, 112, 113, 114, 120, 121, 122], [123, 124], 269)
    },
    Interior {
        north_door: [CAVE.tiles([301, 302, 303]), CAVE.tiles([309, 310, 311])],
        south_door: CAVE.tiles([312, 313, 314]),
        side_door: CAVE.tile(316),
        stairs: CAVE.tile(317),
        in_corners: &["crystal", "rock"],
        ..cave(CAVE, 291, [280, 281, 282, 288, 289, 290, 296, 297, 298], [283, 284], 289)
    },
    {
        // Its floor is the ground that DreamMist draws into its boulders.
        let mut quarry = cave(GENERAL, 0, [0, 0, 0, 0, 113, 0, 0, 121, 0], [116, 137], 0);
        if let Walls::Rock(Edges { block, .. }) = &mut quarry.walls {
            [block[0], block[1], block[2], block[3], block[5], block[6], block[8]] =
                QUARRY.tiles([1, 2, 3, 9, 11, 17, 19]);
        }
        Interior {
            floor: QUARRY.tile(24),
            terrace: Some(TERRACE),
            crag: CRAG,
            north_door: [GENERAL.tiles([0, 159, 0]), GENERAL.tiles([0, 167, 0])],
            south_door: BASE.tiles([200, 201, 202]),
            side_door: 567,
            stairs: 567,
            ..quarry
        }
    },
];

impl Theme {
    pub fn interior(self) -> &'static Interior {
        &INTERIORS[self as usize]
    }
}

impl Built {
    /// The tiles that its floor has beside a wall.
    pub fn floors(&self) -> impl Iterator<Item = u32> {
        self.partitions.iter().flat_map(|own| own.rim.tiles()).chain(self.shadows)
    }
}

impl Interior {
    const fn with_low_face(mut self, tile: u32) -> Self {
        if let Walls::Built(built) = &mut self.walls {
            built.low_face = tile;
        }
        self
    }

    pub fn wall_tiles(&self) -> Vec<u32> {
        match &self.walls {
            Walls::Built(built) => built
                .partitions
                .iter()
                .flat_map(|own| own.walls.tiles())
                .chain(WALL_TOP.tiles())
                .chain(built.faces)
                .chain([built.low_face, VOID])
                .collect(),
            Walls::Rock(edges) => edges.tiles().chain((self.crag != CRAG).then_some(self.crag)).collect(),
        }
    }

    pub fn built(&self) -> Option<&Built> {
        if let Walls::Built(built) = &self.walls { Some(built) } else { None }
    }

    pub fn own_ledges(&self) -> impl Iterator<Item = (Dir, u32)> + use<> {
        [Dir::Down, Dir::Left, Dir::Right].into_iter().zip(self.ledges).filter(|&(_, tile)| tile != 0)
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
    INTERIORS.iter().filter_map(|interior| match &interior.walls {
        Walls::Built(built) => built.partitions.as_ref().map(|own| own.walls),
        Walls::Rock(edges) => Some(*edges),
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
