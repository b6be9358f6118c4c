//! Import redraws the grass and the trees of cities from older editors. It leaves `solid` alone.

use crate::catalog::Layer::{Above, Decor, Ground};
use crate::catalog::{Dir, tiles};
use crate::city::{Map, Point, TileSet};

/// Gives the first tile of old tall grass that lay on `ground`.
pub fn update(map: &mut Map) -> Option<Point> {
    let first_moved = lift_grass(map);
    renew_grass(map);
    add_crowns(map, &TileSet::default());
    first_moved
}

/// Grass has see-through edges, which show black on `ground`.
fn lift_grass(map: &mut Map) -> Option<Point> {
    let mut lift = |tile| {
        let mut lying = map[Ground].tiles_of(tile);
        if !lying.is_empty() {
            lying = lying.without(&map[Decor].select(|_| true));
            map[Decor].fill_set(&lying, tile);
            map[Ground].fill_set(&lying, tiles::GRASS);
        }
        lying.first()
    };
    lift(tiles::TALL_GRASS);
    lift(tiles::LONG_GRASS_FOOT)
}

/// The foot of long grass once served as tall grass, with no top over it.
fn renew_grass(map: &mut Map) {
    let mut feet = map[Decor].tiles_of(tiles::LONG_GRASS_FOOT);
    if feet.is_empty() {
        return;
    }
    for layer in [Ground, Decor, Above] {
        feet = feet.without(&map[layer].tiles_of(tiles::LONG_GRASS_TOP).shifted(Dir::Down));
    }
    map[Decor].fill_set(&feet, tiles::TALL_GRASS);
}

/// The tiles that get the left and the right half of a round tree's crown: those north of its top, unless
/// they have something on `above`.
pub fn crowns(map: &Map) -> [TileSet; 2] {
    crowns_over(map, map[Above].tiles_of_each(tiles::TREE_TOP), &map[Decor].tiles_of_each(tiles::TREE_TRUNK))
}

fn crowns_over(map: &Map, tops: [TileSet; 2], trunks: &[TileSet; 2]) -> [TileSet; 2] {
    let covered = map[Above].select(|_| true);
    [0, 1].map(|half| tops[half].and(&trunks[half].shifted(Dir::Up)).shifted(Dir::Up).without(&covered))
}

/// Crowns the round trees, except on the `kept` tiles. A crown that falls on a trunk becomes one tile with it.
pub fn add_crowns(map: &mut Map, kept: &TileSet) {
    let ([left_top, right_top], [left_crown, right_crown]) = (tiles::TREE_TOP, tiles::TREE_CROWN);
    let [left, right, old @ ..] = map[Above].tiles_of_each([left_top, right_top, left_crown, right_crown]);
    if [&left, &right].into_iter().chain(&old).all(TileSet::is_empty) {
        return;
    }
    let trunks = map[Decor].tiles_of_each(tiles::TREE_TRUNK);
    for (half, new) in crowns_over(map, [left, right], &trunks).into_iter().enumerate() {
        let all = new.or(&old[half]).without(kept);
        let joined = all.and(&trunks[half]);
        map[Above].fill_set(&all.without(&joined).without(&old[half]), tiles::TREE_CROWN[half]);
        map[Above].fill_set(&joined.and(&old[half]), tiles::EMPTY);
        map[Decor].fill_set(&joined, tiles::TREE_JOINT[half]);
    }
}
