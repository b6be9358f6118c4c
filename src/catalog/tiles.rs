//! Single tiles, by the values that a city stores: the tileset's frame plus one.

use std::sync::LazyLock;

use super::Sheet;

pub const EMPTY: u32 = 0;
/// The last of the built-in sheet.
pub const LAST: u32 = 6328;
pub const GRASS: u32 = 114;
/// DreamMist also draws a Cut tree with it.
pub const TALL_GRASS: u32 = 95;
pub const LONG_GRASS_TOP: u32 = 94;
pub const LONG_GRASS_FOOT: u32 = 207;
pub const PATH: u32 = 4978;
pub const PAVEMENT: u32 = 4975;
pub const WATER: u32 = 2375;
pub const SHOAL: u32 = Sheet::known("primary_general").tile(414);
pub const FLOWERS: u32 = 659;
pub const BARE_SPOT: u32 = 93;
pub const SIGN_POST: u32 = 206;
pub const NOTICE_BOARD: u32 = 92;
pub const SMALL_TREE: u32 = 89;
pub const DRY_BUSH: u32 = 208;
pub const BOULDER: u32 = 546;
pub const ROCKS: u32 = 547;
pub const ROCK: u32 = 907;
pub const FENCE: u32 = 1901;
pub const POSTS: u32 = 1907;
pub const HEDGE: u32 = 884;
pub const LAVA: u32 = 2393;
pub const CLIFF: u32 = 116;

// The left and the right half of each row of a round tree.
pub const TREE_CROWN: [u32; 2] = [99, 100];
pub const TREE_TOP: [u32; 2] = [212, 213];
pub const TREE_TRUNK: [u32; 2] = [325, 326];
/// A trunk with the crown of the next tree in front of it.
pub const TREE_JOINT: [u32; 2] = [438, 439];

/// How high a room's north wall is.
pub const WALL_ROWS: i32 = 2;

/// The distance between a tile's value and that of the tile below it in the tileset.
pub const TILESET_ROW: u32 = 113;

/// Whether a tile of the `ground` layer can be fished in.
///
/// DreamMist goes by the picture. The list has each built-in tile in which over 60% of the pixels have
/// alpha > 200, blue > red + 60 and blue > green + 15, unless over half of them are magenta.
pub fn is_water(tile: u32) -> bool {
    static BLUE: LazyLock<Vec<u32>> = LazyLock::new(|| {
        include_str!("data/water_tiles.txt").split_whitespace().filter_map(|tile| tile.parse().ok()).collect()
    });
    BLUE.binary_search(&tile).is_ok()
}
