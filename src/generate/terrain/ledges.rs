//! Ledges that are short cuts home. Each can be walked round, so none is a trap.

use super::land::Land;
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::Feature;
use crate::generate::paths::Distances;
use crate::generate::shapes::has_way_round;

const LENGTHS: std::ops::RangeInclusive<i32> = 3..=12;
/// How many ledges from wall to wall may be checked by a flood.
const MOST_FLOODS: usize = 12;

pub fn add(land: &mut Land, count: i32) {
    let from_home = Distances::new(&Rect::tile(land.home()).into(), &land.open);
    let (spare, mut candidates) = (land.spare(), Vec::new());
    // A ledge that is jumped upwards barely shows, so there are none.
    for dir in [Dir::Down, Dir::Left, Dir::Right] {
        let fit = spare.and(&land.open.shifted(dir)).and(&land.open.shifted(dir.opposite()));
        let leads_home = |ledge: &Rect| {
            let gain = |at: Point| Some(from_home.to(at.step(dir.opposite()))? - from_home.to(at.step(dir))?);
            ledge.points().all(|at| gain(at).is_some_and(|gain| gain > 0))
        };
        let mut runs: Vec<_> =
            straight_runs(&fit, dir).into_iter().filter(leads_home).map(|run| (dir, run)).collect();
        land.dice.shuffle(&mut runs);
        // Those that are jumped downwards come first, and of each kind the longer ones.
        runs.sort_by_key(|(_, run)| run.size.tiles() < 5);
        candidates.extend(runs);
    }
    let (mut near, mut left, mut floods) = (TileSet::default(), count, 0);
    for (dir, ledge) in candidates {
        let is_open = |at| land.open.contains(at);
        let along = if dir.is_vertical() { Dir::Right } else { Dir::Down };
        let stands_free = is_open(ledge.origin.step(along.opposite())) && is_open(ledge.last().step(along));
        if left == 0 || near.meets(ledge) || stands_free {
            continue;
        }
        if !has_way_round(ledge, is_open) {
            floods += 1;
            let mut reached = TileSet::from(Rect::tile(ledge.origin.step(dir)));
            if floods <= MOST_FLOODS {
                reached.flood(&land.open.without(&ledge.into()));
            }
            if !ledge
                .points()
                .flat_map(Point::neighbours)
                .all(|at| reached.contains(at) || !is_open(at) || ledge.contains(at))
            {
                continue;
            }
        }
        land.fill(&ledge.into());
        land.overlooked.add(ledge);
        for side in [dir, dir.opposite()] {
            land.needed.add(ledge.moved(Point::default().step(side)));
        }
        land.plan.add(Feature::Ledge(dir), ledge.into());
        near.add(ledge.grown(4));
        left -= 1;
    }
}

/// The stretches that lie across a direction.
fn straight_runs(tiles: &TileSet, dir: Dir) -> Vec<Rect> {
    let column = |top: Point| {
        let length = (0..).take_while(|&down| tiles.contains(top.towards(Dir::Down, down))).count();
        Size::new(1, length as i32).at(top)
    };
    let mut runs: Vec<_> = match dir.is_vertical() {
        true => tiles.runs().collect(),
        false => tiles.without(&tiles.shifted(Dir::Down)).points().map(column).collect(),
    };
    runs.retain(|run| LENGTHS.contains(&(run.size.tiles() as i32)));
    runs
}
