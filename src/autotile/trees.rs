//! Round trees get the crowns that import would give them, and shade between them.

use super::Canvas;
use crate::catalog::Layer::{Above, Decor, Ground, Solid};
use crate::catalog::{Dir, edges, tiles};
use crate::city::{self, Map};

pub fn draw(canvas: &mut Canvas) {
    let tops = canvas.map[Above].tiles_of_each(tiles::TREE_TOP);
    if tops.iter().all(|tops| tops.is_empty()) {
        return;
    }
    if !canvas.seams.crossings.is_empty() {
        lower_crowns(canvas);
    }
    // The second time, import puts a crown over each joint, and after that it changes nothing.
    for _ in 0..2 {
        city::add_crowns(canvas.map, canvas.plain);
    }
    let map = &*canvas.map;
    let dense = map[Solid].select(|_| true).and(&map[Ground].tiles_of(tiles::GRASS));
    let ([west_joint, east_joint], [west_trunk, east_trunk]) = (tiles::TREE_JOINT, tiles::TREE_TRUNK);
    let feet = map[Decor].tiles_of_each([west_joint, east_joint, west_trunk, east_trunk]);
    let joints = feet[0].or(&feet[1]);
    let trunks = joints.or(&feet[2]).or(&feet[3]);
    let whole = tops.map(|tops| tops.and(&dense).and(&trunks.and(&dense).shifted(Dir::Up)));
    for (half, towards) in [(0, Dir::Right), (1, Dir::Left)] {
        let tops = whole[half].and(&whole[1 - half].shifted(towards));
        let feet = tops.shifted(Dir::Down);
        let behind = whole[half].shifted(Dir::Down).shifted(Dir::Down);
        canvas.put(Ground, &tops.and(&behind), edges::SHADE[0][half]);
        canvas.put(Ground, &feet.and(&joints), edges::SHADE[1][half]);
        canvas.put(Ground, &feet.without(&joints), edges::SHADE[2][half]);
    }
}

/// Nobody can cross to another map under anything on `above`, so there a crown goes on `decor`. Import adds none to a
/// tree that stands on a joint.
fn lower_crowns(canvas: &mut Canvas) {
    for (half, crowns) in city::crowns(canvas.map).into_iter().enumerate() {
        for at in crowns.and(&canvas.seams.crossings).points() {
            let trunk = at.towards(Dir::Down, 2);
            canvas.set(Decor, trunk, tiles::TREE_JOINT[half]);
            if canvas.map[Decor].get(at) == tiles::EMPTY && !canvas.plain.contains(trunk) {
                canvas.set(Decor, at, tiles::TREE_CROWN[half]);
            }
        }
    }
}

pub fn remove_crowns(map: &mut Map) {
    for half in 0..2 {
        let tops = map[Above].tiles_of(tiles::TREE_TOP[half]);
        for layer in [Above, Decor] {
            let crowns = map[layer].tiles_of(tiles::TREE_CROWN[half]).and(&tops.shifted(Dir::Up));
            map[layer].fill_set(&crowns, tiles::EMPTY);
        }
        let joints = map[Decor].tiles_of(tiles::TREE_JOINT[half]).and(&tops.neighbours());
        map[Decor].fill_set(&joints, tiles::TREE_TRUNK[half]);
    }
}
