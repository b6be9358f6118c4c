//! Round trees get the crowns that import would give them. Nobody can cross to another map under a crown, so a
//! tree whose crown would close a crossing becomes a pine, which has none.

use super::{Canvas, Seams};
use crate::catalog::Layer::{Above, Decor};
use crate::catalog::{Dir, Tree, tiles};
use crate::city::{self, Map, Point, Rect, TileSet};

pub fn draw(canvas: &mut Canvas) {
    let seams = canvas.seams;
    if !seams.crossings.is_empty() {
        let [left, right] = city::crowns(canvas.map).map(|crowns| crowns.and(&seams.crossings));
        for corner in corners_under(&left, &right).points() {
            if !canvas.plain.meets(Rect::new(corner.x, corner.y, 2, 2)) {
                replace(canvas.map, corner, Tree::ROUND, Tree::PINE);
            }
        }
    }
    // The second time, import puts a crown over each joint, and after that it changes nothing.
    for _ in 0..2 {
        city::add_crowns(canvas.map, canvas.plain);
    }
}

pub fn remove_crowns(map: &mut Map) {
    for half in 0..2 {
        let over_tops = map[Above].tiles_of(tiles::TREE_TOP[half]).shifted(Dir::Up);
        let crowns = map[Above].tiles_of(tiles::TREE_CROWN[half]).and(&over_tops);
        map[Above].fill_set(&crowns, tiles::EMPTY);
        let joints = map[Decor].tiles_of(tiles::TREE_JOINT[half]).and(&over_tops);
        map[Decor].fill_set(&joints, tiles::TREE_TRUNK[half]);
    }
}

/// Takes a pine by a crossing to have been a round tree, on a map that has others.
pub fn restore_round_trees(map: &mut Map, seams: &Seams) {
    if seams.crossings.is_empty() || map[Above].tiles_of(Tree::ROUND.top[0]).is_empty() {
        return;
    }
    let [left, right] =
        Tree::PINE.top.map(|top| map[Above].tiles_of(top).shifted(Dir::Up).and(&seams.crossings));
    for corner in corners_under(&left, &right).points() {
        replace(map, corner, Tree::PINE, Tree::ROUND);
    }
}

/// The top left tiles of the trees that have these halves of crowns.
fn corners_under(left: &TileSet, right: &TileSet) -> TileSet {
    left.or(&right.shifted(Dir::Left)).shifted(Dir::Down)
}

fn replace(map: &mut Map, corner: Point, old: Tree, new: Tree) {
    for ((offset, layer, from), (.., to)) in old.pieces().into_iter().zip(new.pieces()) {
        let at = corner + Point::new(offset.0, offset.1);
        if map[layer].get(at) == from {
            map[layer].set(at, to);
        }
    }
}
