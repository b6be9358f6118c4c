//! Clearings in dense woods, joined by winding trails.

use super::land::{Land, Tunnel};
use super::ledges;
use super::scenery::Setting;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::shapes::{coarse, ellipse};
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
            let size = Size::new(land.dice.within(4..=9), land.dice.within(4..=7));
            let glade = ellipse(size.at(middle - Point::new(size.width / 2, size.height / 2)));
            glade.runs().for_each(|run| clearings.add(run));
            middles.push(middle);
        }
    }
    let clearings = clearings.snapped_out();
    land.clear(&clearings);
    land.landmarks.extend(middles.iter().map(|&middle| (SpotKind::Clearing, middle)));

    // Trails that join them all, more that make loops, and some that lead nowhere.
    let (loops, mut ends) = (land.request.loops.unwrap_or(USUAL_LOOPS), spanning_tree(&middles));
    for &middle in &middles {
        let neighbours: Vec<_> =
            middles.iter().copied().filter(|&other| other != middle && other.distance(middle) < 20).collect();
        let astray = land.any_point(Rect::tile(middle).grown(8));
        ends.push((
            middle,
            land.dice.pick(&neighbours).filter(|_| land.dice.chance(loops)).unwrap_or(astray),
        ));
    }
    let mut trails = TileSet::default();
    for (start, goal) in ends {
        let via = land.any_point(Rect::between(start, goal));
        for leg in [start, Point::new(via.x, start.y), Point::new(via.x, goal.y), goal].windows(2) {
            trails.add(Rect::between(leg[0], leg[1]));
        }
    }
    land.clear(&trails.snapped_out());
    land.join(Tunnel::Winding);

    let ponds = land.one_in(600);
    land.ponds(ponds);
    let count = land.one_in(260);
    ledges::add(land, count);
    land.dot("oak", 220, Setting::Apart);
    land.lone_trees(300);
    let open = land.open.clone();
    land.fields(70, &open);
    if land.request.has_wildlife {
        let weeds = land.dice.noise(6);
        land.grow(&coarse(land.bounds, |at| weeds.at(at) > 20).and(&land.spare()).without(&clearings));
    }
    land.dot("small_tree", 45, Setting::Against);
    land.flowers(70, &clearings);
}

/// Prim's algorithm.
fn spanning_tree(points: &[Point]) -> Vec<(Point, Point)> {
    let Some((&root, rest)) = points.split_first() else { return Vec::new() };
    // Each point that is not yet in the tree, with the nearest that is.
    let (mut outside, mut links) = (Vec::from_iter(rest.iter().map(|&at| (at, root))), Vec::new());
    while let Some(next) = (0..outside.len()).min_by_key(|&own| outside[own].0.distance(outside[own].1)) {
        let link = outside.swap_remove(next);
        for (at, nearest) in &mut outside {
            if at.distance(link.0) < at.distance(*nearest) {
                *nearest = link.0;
            }
        }
        links.push(link);
    }
    links
}
