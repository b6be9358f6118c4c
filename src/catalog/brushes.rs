use super::{Floor, Layer, tiles};

/// Something that the built-in tileset can draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Ground(u32),
    Water,
    /// Walkable decoration.
    Plant(u32),
    Patch(Terrain),
    /// A solid object of one tile.
    Object(u32),
    Tree(Tree),
    Building(&'static Building),
}

/// A patch with a rounded border: a block of three by three in the tileset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terrain {
    top_left: u32,
}

/// A tree of two by two tiles. Its top is drawn over the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    pub top: [u32; 2],
    pub trunk: [u32; 2],
}

/// A building, by its rows of tiles.
#[derive(Debug, PartialEq)]
pub struct Building {
    pub rows: &'static [&'static [u32]],
    /// The door is in the last row.
    pub door_column: i32,
}

const MEADOW: Terrain = Terrain { top_left: 2488 };
const SAND: Terrain = Terrain { top_left: 2491 };
const DIRT: Terrain = Terrain { top_left: 2494 };
const STONE: Terrain = Terrain { top_left: 2500 };
const TILES: Terrain = Terrain { top_left: 2503 };
const BRICK: Terrain = Terrain { top_left: 2506 };

const HOUSE: Building = Building {
    rows: &[
        &[2735, 2736, 2736, 2736, 2741],
        &[2848, 2849, 2849, 2849, 2854],
        &[2961, 2962, 2962, 2962, 2967],
        &[3074, 3077, 3078, 3075, 3080],
        &[3187, 3190, 3191, 3188, 3193],
    ],
    door_column: 3,
};
const SMALL_HOUSE: Building = Building {
    rows: &[
        &[3650, 3651, 3651, 3653],
        &[3763, 3764, 3764, 3766],
        &[3876, 3877, 3878, 3879],
        &[3989, 3990, 3991, 3992],
    ],
    door_column: 1,
};
const LAB: Building = Building {
    rows: &[
        &[475, 477, 478, 476, 476, 476, 479],
        &[588, 590, 591, 589, 589, 589, 592],
        &[588, 589, 589, 589, 589, 589, 592],
        &[701, 703, 703, 707, 702, 706, 705],
        &[814, 816, 816, 820, 815, 819, 818],
    ],
    door_column: 4,
};
const POKEMON_CENTER: Building = Building {
    rows: &[&[23, 24, 25, 26], &[136, 137, 138, 139], &[249, 250, 251, 252], &[362, 363, 364, 365]],
    door_column: 1,
};
const POKE_MART: Building = Building {
    rows: &[&[27, 28, 28, 30], &[140, 141, 142, 143], &[253, 254, 255, 256], &[362, 363, 368, 369]],
    door_column: 1,
};

impl Brush {
    /// Every brush, by its word in Mist.
    pub const ALL: &[(&str, Self)] = &[
        ("path", Self::Ground(tiles::PATH)),
        ("gravel", Self::Ground(tiles::GRAVEL)),
        ("pavement", Self::Ground(tiles::PAVEMENT)),
        ("grass", Self::Ground(tiles::GRASS)),
        ("water", Self::Water),
        ("tall_grass", Self::Plant(tiles::TALL_GRASS)),
        ("flowers", Self::Plant(tiles::FLOWERS)),
        ("meadow", Self::Patch(MEADOW)),
        ("sand", Self::Patch(SAND)),
        ("dirt", Self::Patch(DIRT)),
        ("stone", Self::Patch(STONE)),
        ("tiles", Self::Patch(TILES)),
        ("brick", Self::Patch(BRICK)),
        ("small_tree", Self::Object(tiles::SMALL_TREE)),
        ("dry_bush", Self::Object(tiles::DRY_BUSH)),
        ("boulder", Self::Object(tiles::BOULDER)),
        ("rocks", Self::Object(tiles::ROCKS)),
        ("fence", Self::Object(tiles::FENCE)),
        ("posts", Self::Object(tiles::POSTS)),
        ("sign_post", Self::Object(tiles::SIGN_POST)),
        ("tree", Self::Tree(Tree::ROUND)),
        ("pine", Self::Tree(Tree::PINE)),
        ("house", Self::Building(&HOUSE)),
        ("small_house", Self::Building(&SMALL_HOUSE)),
        ("lab", Self::Building(&LAB)),
        ("pokemon_center", Self::Building(&POKEMON_CENTER)),
        ("poke_mart", Self::Building(&POKE_MART)),
    ];

    pub fn buildings() -> impl Iterator<Item = (&'static str, &'static Building)> {
        Self::ALL.iter().filter_map(|&(name, brush)| {
            if let Self::Building(building) = brush { Some((name, building)) } else { None }
        })
    }

    pub fn trees() -> impl Iterator<Item = Tree> {
        Self::ALL
            .iter()
            .filter_map(|&(_, brush)| if let Self::Tree(tree) = brush { Some(tree) } else { None })
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(name, _)| *name == word).map(|&(_, brush)| brush)
    }
}

impl Terrain {
    /// A piece by its column and row in the block, each from 0 to 2.
    pub fn piece(self, column: u32, row: u32) -> u32 {
        self.top_left + row * tiles::TILESET_ROW + column
    }

    fn has(self, tile: u32) -> bool {
        let offset = tile.checked_sub(self.top_left);
        offset.is_some_and(|offset| offset / tiles::TILESET_ROW < 3 && offset % tiles::TILESET_ROW < 3)
    }

    /// Whether a tile is a piece of any terrain.
    pub fn is_piece(tile: u32) -> bool {
        [MEADOW, SAND, DIRT, STONE, TILES, BRICK].iter().any(|terrain| terrain.has(tile))
    }
}

impl Tree {
    pub const ROUND: Self = Self { top: tiles::TREE_TOP, trunk: tiles::TREE_TRUNK };
    pub const PINE: Self = Self { top: [216, 217], trunk: [329, 330] };

    /// Each of its tiles, with its column and row and its layer.
    pub fn pieces(self) -> [((i32, i32), Layer, u32); 4] {
        [
            ((0, 0), Layer::Above, self.top[0]),
            ((1, 0), Layer::Above, self.top[1]),
            ((0, 1), Layer::Decor, self.trunk[0]),
            ((1, 1), Layer::Decor, self.trunk[1]),
        ]
    }
}

impl Building {
    pub fn width(&self) -> i32 {
        self.rows[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }
}

impl Floor {
    pub fn tile(self) -> u32 {
        let terrain = match self {
            Self::Grass => return tiles::GRASS,
            Self::Meadow => MEADOW,
            Self::Sand => SAND,
            Self::Dirt => DIRT,
            Self::Stone => STONE,
            Self::Tiles => TILES,
            Self::Brick => BRICK,
        };
        terrain.piece(1, 1)
    }
}
