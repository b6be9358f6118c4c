//! Clearings in dense woods, joined by winding trails.

use super::land::{Land, Tunnel};
use super::ledges;
use super::scenery::Setting;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::shapes::ellipse;
use crate::generate::{Shapes, SpotKind};

/// The least distance between the middles of two clearings.
const SPACING: i32 = 8;
const USUAL_LOOPS: i32 = 40;

pub fn generate(land: &mut Land) {
    // Poisson disc sampling, by throwing darts.
    let (mut middles, mut near, mut clearings) = (Vec::new(), TileSet::default(), TileSet::default());
    for _ in 0..land.bounds.size.tiles() / 4 {
        let middle = land.any_point(land.bounds.grown(-2));
        if land.interior.contains(middle) && !near.contains(middle) {
            near.add(Rect::tile(middle).grown(SPACING - 1));
            let size = Size::new(land.dice.within(6..=11), land.dice.within(6..=9));
            let glade = ellipse(size.at(middle - Point::new(size.width / 2, size.height / 2)));
            clearings = clearings.or(&glade.eroded(1).snapped_out());
            middles.push(middle);
        }
    }
    land.clear(&clearings);
    land.landmarks.extend(middles.iter().map(|&middle| (SpotKind::Clearing, middle)));
    land.join(Tunnel::Winding);

    // More trails, which make loops, and some that lead nowhere.
    let (loops, mut trails) = (land.request.loops.unwrap_or(USUAL_LOOPS), TileSet::default());
    for &middle in &middles {
        let neighbours: Vec<_> =
            middles.iter().copied().filter(|&other| other != middle && other.distance(middle) < 20).collect();
        let astray = land.any_point(Rect::tile(middle).grown(8));
        let goal = land.dice.pick(&neighbours).filter(|_| land.dice.chance(loops)).unwrap_or(astray);
        let via = land.any_point(Rect::between(middle, goal));
        for leg in [middle, Point::new(via.x, middle.y), Point::new(via.x, goal.y), goal].windows(2) {
            trails.add(Rect::between(leg[0], leg[1]));
        }
    }
    land.clear(&trails.snapped_out());
    land.close_pockets();

    let ponds = land.one_in(600);
    land.ponds(ponds);
    let count = land.one_in(260);
    ledges::add(land, count);
    land.lone_trees(200);
    let open = land.open.clone();
    land.fields(70, &open);
    land.dot("small_tree", 120, Setting::Against);
    land.flowers(70, &clearings);
}
