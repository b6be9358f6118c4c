//! What each tile that mistc paints shows, and which plain tile it was redrawn from.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::edges::{self, Edges};
use super::themes::Built;
use super::{Brush, Dir, Term, Theme, tiles};

/// What a tile shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Nothing,
    Floor,
    Path,
    Plant,
    Water,
    Object(&'static str),
    Tree,
    /// The tip of a round tree, which hangs over the tile north of it.
    Crown,
    Building,
    /// Of a room or a cave.
    Wall,
    /// A door, a ledge, ice, an arrow, a counter or a warp pad.
    Mark,
}

/// Each tile's look and its plain tile. A tile with several uses goes by the first.
static KNOWN: LazyLock<FxHashMap<u32, (Look, u32)>> = LazyLock::new(|| {
    let mut known = FxHashMap::default();
    let mut add = |tile, look, plain| _ = known.entry(tile).or_insert((look, plain));
    for tile in [tiles::EMPTY, tiles::BARE_SPOT] {
        add(tile, if tile == tiles::EMPTY { Look::Nothing } else { Look::Floor }, tile);
    }
    // A lone piece of cliff is the `rock`, and stays one.
    let cliff = Edges { down: None, alone: None, ..edges::CLIFF };
    for (set, look, plain) in [
        (edges::PATH, Look::Path, tiles::PATH),
        (edges::PAVEMENT, Look::Path, tiles::PAVEMENT),
        (edges::BANK, Look::Nothing, tiles::EMPTY),
        (edges::POND, Look::Nothing, tiles::EMPTY),
        (Edges::of([edges::LIP; 9]), Look::Nothing, tiles::EMPTY),
        (edges::KERB, Look::Nothing, tiles::EMPTY),
        (edges::BEACH, Look::Nothing, tiles::EMPTY),
        (edges::SHALLOWS, Look::Nothing, tiles::EMPTY),
        (edges::HEDGE_CAP, Look::Nothing, tiles::EMPTY),
        (cliff, Look::Object("cliff"), tiles::CLIFF),
        (edges::TERRACE, Look::Object("cliff"), tiles::CLIFF),
        (edges::LAVA, Look::Object("lava"), tiles::LAVA),
        (edges::FENCE, Look::Object("fence"), tiles::FENCE),
        (edges::POSTS, Look::Object("posts"), tiles::POSTS),
        (edges::HEDGE, Look::Object("hedge"), tiles::HEDGE),
    ] {
        for tile in set.tiles() {
            add(tile, look, plain);
        }
    }
    for tile in edges::SHADE.into_iter().flatten().chain([edges::BRINK]) {
        add(tile, Look::Floor, tiles::GRASS);
    }
    for tile in [edges::MOUTH[0], edges::CRAG] {
        add(tile, Look::Object("cliff"), tiles::CLIFF);
    }
    add(edges::MOUTH[1], Look::Mark, tiles::CLIFF);
    let by_direction = Dir::ALL.iter().flat_map(|&dir| edges::ledge(dir).tiles().chain([edges::arrow(dir)]));
    for tile in by_direction.chain([edges::ICE, edges::WARP_PAD, edges::COUNTER, edges::HOLE]) {
        add(tile, Look::Mark, tiles::EMPTY);
    }
    for interior in Theme::ALL.iter().map(|theme| theme.interior()) {
        for tile in interior.built().into_iter().flat_map(Built::floors).chain([interior.floor]) {
            add(tile, Look::Floor, interior.floor);
        }
        for tile in interior.wall_tiles() {
            add(tile, Look::Wall, tiles::EMPTY);
        }
        for tile in interior.marks() {
            add(tile, Look::Mark, tiles::EMPTY);
        }
    }
    for (tile, look) in Brush::all().iter().flat_map(|&(name, brush)| tiles_of(name, brush)) {
        add(tile, look, tile);
    }
    for (tiles, look) in [
        (tiles::TREE_CROWN, Look::Crown),
        (tiles::TREE_JOINT, Look::Tree),
        ([tiles::LONG_GRASS_TOP, tiles::LONG_GRASS_FOOT], Look::Plant),
    ] {
        for tile in tiles {
            add(tile, look, tile);
        }
    }
    for &(_, own, themed) in Brush::themed() {
        if let Some(&look) = known.get(&own) {
            known.entry(themed).or_insert(look);
        }
    }
    known
});

fn tiles_of(name: &'static str, brush: Brush) -> Vec<(u32, Look)> {
    match brush {
        Brush::Ground(tiles::GRASS) => vec![(tiles::GRASS, Look::Floor)],
        Brush::Ground(tile) => vec![(tile, Look::Path)],
        Brush::Water => vec![(tiles::WATER, Look::Water)],
        Brush::Plant(tile) => vec![(tile, Look::Plant)],
        Brush::Patch(terrain) => {
            (0..9).map(|piece| (terrain.piece(piece % 3, piece / 3), Look::Floor)).collect()
        }
        Brush::Object(tile) => vec![(tile, Look::Object(name))],
        Brush::Tree(tree) => tree.pieces().map(|(.., tile)| (tile, Look::Tree)).into(),
        Brush::Building(picture) => picture.pieces.iter().map(|piece| (piece.tile, Look::Building)).collect(),
        Brush::Thing(picture) => {
            let look = |is_solid| if is_solid { Look::Object(name) } else { Look::Floor };
            picture.pieces.iter().map(|piece| (piece.tile, look(piece.is_solid()))).collect()
        }
    }
}

impl Look {
    /// `None` for the editor's other tiles, of which nothing is known.
    pub fn of(tile: u32) -> Option<Self> {
        KNOWN.get(&tile).map(|&(look, _)| look)
    }

    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Nothing | Self::Floor | Self::Path | Self::Plant)
    }
}

/// The tile that a brush painted where autotiling has put this one. Walls and marks are drawn where there is none.
pub fn plain_tile(tile: u32) -> u32 {
    KNOWN.get(&tile).map_or(tile, |&(_, plain)| plain)
}
