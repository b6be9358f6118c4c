//! The places of a land that have names.
//!
//! Each has a way round it and none is beside another, so that taking any or all of them blocks nobody.

use std::cmp::Reverse;

use super::land::Land;
use crate::catalog::{Dir, Term};
use crate::city::{Point, Rect, TileSet};
use crate::diagnostic::counted;
use crate::generate::paths::Distances;
use crate::generate::shapes::has_way_round;
use crate::generate::{Feature, Spot, SpotKind};

const MOST_OF_A_KIND: usize = 48;
const FEWEST_WATCHES: usize = 3;
/// The longest that the floor ahead of a trainer may be.
const LONGEST_LANE: usize = 16;

struct Surveyor<'l, 'r> {
    land: &'l Land<'r>,
    /// Where nothing more may be put.
    taken: TileSet,
    spots: Vec<Spot>,
}

/// Also gives the land's figures, and a tile for a spawn.
pub fn find(land: &Land) -> (Vec<Spot>, String, Option<Point>) {
    let home = land.home();
    let from_home = Distances::new(&Rect::tile(home).into(), &land.open);
    let trees = land.plan.layers.iter().filter(|(feature, _)| matches!(feature, Feature::Trees(_)));
    let under_crowns =
        trees.fold(TileSet::default(), |all, (_, corners)| all.or(&corners.squares().shifted(Dir::Up)));
    let unfit = land.needed.or(&land.request.site.painted).or(&Rect::tile(home).into());
    let mut surveyor =
        Surveyor { land, taken: unfit, spots: vec![Spot { kind: SpotKind::Start, at: home, facing: None }] };

    let walled = |dir: Dir| land.open.without(&land.open.shifted(dir.opposite()));
    let corners = walled(Dir::Left).or(&walled(Dir::Right)).and(&walled(Dir::Up).or(&walled(Dir::Down)));
    let mut corners: Vec<_> = corners
        .without(&under_crowns)
        .points()
        .filter_map(|at| Some((Reverse(from_home.to(at)?), at)))
        .collect();
    corners.sort_unstable();
    let ways = land
        .request
        .site
        .ways
        .iter()
        .filter_map(|way| way.tiles.points().find(|&at| from_home.to(at).is_some()));
    let ways: Vec<_> = ways.collect();
    // A door there is left southwards, and is not right beside another way out.
    let suits_a_door =
        |at: &Point| land.open.contains(at.step(Dir::Down)) && ways.iter().all(|way| way.distance(*at) > 6);
    let furthest = || corners.iter().map(|&(_, at)| at);
    let far = furthest().filter(suits_a_door).chain(furthest()).find(|&at| surveyor.take(SpotKind::Far, at));

    let goals = ways.iter().copied().skip(1).chain(far.filter(|_| ways.len() < 2));
    let mut trail: TileSet =
        goals.clone().flat_map(|goal| from_home.way_back(goal)).map(Rect::tile).collect();
    if !land.roads.is_empty() {
        trail = land.roads.and(&land.open);
    }
    let mut along: Vec<_> = trail.points().filter_map(|at| Some((from_home.to(at)?, at))).collect();
    along.sort_unstable();

    let hidden = trail.or(&under_crowns);
    for &(kind, middle) in &land.landmarks {
        let mut near: Vec<_> =
            Rect::tile(middle).grown(2).points().filter(|&at| from_home.to(at).is_some()).collect();
        near.sort_by_key(|&at| (under_crowns.contains(at), at.distance(middle)));
        near.into_iter().any(|at| surveyor.take(kind, at));
    }
    surveyor.spread(along.iter().map(|&(_, at)| at).skip(4), 3, |own, at| own.watch(at, &trail, &hidden));

    let from_trail = Distances::new(&trail.or(&Rect::tile(home).into()), &land.open);
    corners.sort_by_key(|&(_, at)| Reverse(from_trail.to(at)));
    // Narrow corridors leave few such places, so there trainers also wait down the side passages.
    for &(_, at) in corners.iter().rev() {
        if surveyor.spots.iter().filter(|spot| spot.kind == SpotKind::Watch).count() < FEWEST_WATCHES {
            Dir::ALL.iter().any(|&dir| !hidden.contains(at) && surveyor.post(at, dir, at.step(dir)));
        }
    }
    let dead_ends = corners.iter().map(|&(_, at)| at).filter(|&at| from_trail.to(at) > Some(1));
    surveyor.spread(dead_ends, 4, |own, at| own.take(SpotKind::DeadEnd, at));

    let verge =
        trail.dilated(1).without(&hidden).without(&land.covered).without(&land.filled.shifted(Dir::Down));
    surveyor.spread(along.iter().map(|&(_, at)| at), 3, |own, at| {
        let mut sides = [Dir::Up, Dir::Left, Dir::Right, Dir::Down].into_iter().map(|dir| at.step(dir));
        sides.any(|side| verge.contains(side) && own.take(SpotKind::Wayside, side))
    });

    let middle = land.bounds.middle();
    let spawn = trail.without(&surveyor.taken).points().min_by_key(|at| at.distance(middle));
    let mut spots = surveyor.spots;
    let is_landmark =
        |spot: &Spot| matches!(spot.kind, SpotKind::Room | SpotKind::Clearing | SpotKind::Island);
    spots.sort_by_key(|spot| from_home.to(spot.at).filter(|_| is_landmark(spot)));
    let count = |kind| spots.iter().filter(|spot| spot.kind == kind).count();
    let steps = goals.filter_map(|goal| from_home.to(goal)).max().unwrap_or(0) as usize;
    let share = 100 * land.open.count() / land.request.site.area.count();
    let figures = format!(
        "{}, {}, {share}% floor",
        counted(steps, "step"),
        counted(count(SpotKind::DeadEnd), "dead end")
    );
    (spots, figures, spawn.or(Some(home)))
}

impl Surveyor<'_, '_> {
    fn is_open(&self, at: Point) -> bool {
        self.land.open.contains(at)
    }

    fn take(&mut self, kind: SpotKind, at: Point) -> bool {
        let fits = self.is_open(at)
            && !self.taken.contains(at)
            && has_way_round(Rect::tile(at), |near| self.is_open(near));
        if fits {
            self.taken.add(Rect::tile(at).grown(1));
            let facing = Dir::ALL.iter().copied().find(|&dir| self.is_open(at.step(dir)));
            self.spots.push(Spot { kind, at, facing });
        }
        fits
    }

    /// Tries each tile in turn, but for those within `gap` of one where that worked.
    fn spread(
        &mut self,
        tiles: impl Iterator<Item = Point>,
        gap: i32,
        mut attempt: impl FnMut(&mut Self, Point) -> bool,
    ) {
        let (mut near, most) = (TileSet::default(), self.spots.len() + MOST_OF_A_KIND);
        for at in tiles {
            if self.spots.len() < most && !near.contains(at) && attempt(self, at) {
                near.add(Rect::tile(at).grown(gap));
            }
        }
    }

    /// Finds a place from which a trainer sees across the trail at a tile.
    fn watch(&mut self, seen: Point, trail: &TileSet, hidden: &TileSet) -> bool {
        let crosses = |dir: &Dir| {
            let sides = if dir.is_vertical() { [Dir::Left, Dir::Right] } else { [Dir::Up, Dir::Down] };
            sides.iter().all(|&side| trail.contains(seen.towards(side, 1)))
                && sides.iter().any(|&side| trail.contains(seen.towards(side, 2)))
        };
        let stands = [2, 1, 3]
            .into_iter()
            .flat_map(|away| Dir::ALL.iter().map(move |&dir| (seen.towards(dir, -away), dir)));
        stands.into_iter().any(|(at, dir)| !hidden.contains(at) && crosses(&dir) && self.post(at, dir, seen))
    }

    fn post(&mut self, at: Point, dir: Dir, seen: Point) -> bool {
        let Some(lane) = self.lane(at, dir).filter(|lane| lane.contains(seen)) else { return false };
        self.taken.add(lane.grown(1));
        self.spots.push(Spot { kind: SpotKind::Watch, at, facing: Some(dir) });
        true
    }

    /// The floor ahead of a trainer, if they plug nothing wherever they stop on it. That is all the way to the wall,
    /// since after a lost battle they watch from where they stand.
    fn lane(&self, home: Point, dir: Dir) -> Option<Rect> {
        let length = (0..=LONGEST_LANE as i32)
            .find(|&ahead| !self.is_open(home.towards(dir, ahead)))
            .filter(|&length| length > 1)?;
        let (end, lane) = (home.towards(dir, length), Rect::between(home, home.towards(dir, length - 1)));
        let site = &self.land.request.site;
        let ends_at_wall =
            (site.area.contains(end) || site.walled.contains(end)) && !self.land.overlooked.contains(end);
        let stops = || (0..length - 1).map(|ahead| home.towards(dir, ahead));
        let is_alcove =
            || stops().all(|at| at.neighbours().all(|near| lane.contains(near) || !self.is_open(near)));
        let is_passable = || stops().all(|at| has_way_round(Rect::tile(at), |near| self.is_open(near)));
        (ends_at_wall && !self.taken.meets(lane) && (is_passable() || is_alcove())).then_some(lane)
    }
}
