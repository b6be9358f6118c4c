//! The map as painted so far, beside the map that is wanted.

use std::collections::BTreeSet;

use super::{Coat, Given, Stroke, cover, ground};
use crate::catalog::{Floor, Layer, Term, tiles};
use crate::city::{Map, Rect, TileSet};
use crate::lower::Paint;

pub struct Canvas<'a> {
    pub target: &'a Map,
    pub given: &'a Given,
    pub painted: Map,
    pub floor: u32,
    /// `None` for the usual one.
    pub named_floor: Option<Floor>,
    pub coats: Vec<Coat>,
    /// The numbers other than 0 in each grid of the target, so that no absent brush is searched for.
    values: [BTreeSet<u32>; 7],
    /// The target's [`Grid::runs`](crate::city::Grid::runs), which are far fewer than its tiles.
    runs: [Vec<(Rect, u32)>; 7],
}

impl<'a> Canvas<'a> {
    /// Starts with the floor that comes nearest, and a room's walls.
    pub fn new(target: &'a Map, given: &'a Given, is_bare: bool) -> Self {
        let (named_floor, floor) = commonest_floor(target, given.usual_floor);
        let mut painted = Map::empty(target.size);
        painted[Layer::Ground].fill(target.bounds(), floor);
        if given.is_room && !is_bare {
            target.bounds().room_walls().for_each(|wall| painted[Layer::Solid].fill(wall, 1));
        }
        let runs: [Vec<_>; 7] = target.grids.each_ref().map(|grid| grid.runs().collect());
        let values = runs.each_ref().map(|runs| runs.iter().map(|&(_, value)| value).collect());
        Self { target, given, painted, floor, named_floor, coats: Vec::new(), values, runs }
    }

    pub fn all(&self) -> TileSet {
        self.target.bounds().into()
    }

    /// The numbers other than 0 that a grid should have.
    pub fn values(&self, layer: Layer) -> Vec<u32> {
        self.values[layer as usize].iter().copied().collect()
    }

    pub fn has(&self, layer: Layer, value: u32) -> bool {
        self.values[layer as usize].contains(&value)
    }

    /// The zones of the map that have a name.
    pub fn zones(&self) -> Vec<u32> {
        self.values[Layer::Zone as usize].range(..=self.given.zones).copied().collect()
    }

    /// The tiles that should have a number.
    pub fn wanted(&self, layer: Layer, value: u32) -> TileSet {
        match value {
            0 => self.all().without(&self.wanted_if(layer, |_| true)),
            _ if self.has(layer, value) => self.wanted_if(layer, |own| own == value),
            _ => TileSet::default(),
        }
    }

    /// The tiles that should have a number other than 0 that passes a test.
    pub fn wanted_if(&self, layer: Layer, test: impl Fn(u32) -> bool) -> TileSet {
        self.runs[layer as usize].iter().filter(|&&(_, value)| test(value)).map(|&(run, _)| run).collect()
    }

    /// The tiles that should have a number other than 0, and do not yet.
    pub fn missing(&self, layer: Layer, value: u32) -> TileSet {
        let wanted = self.wanted(layer, value);
        if wanted.is_empty() {
            wanted
        } else {
            wanted.without(&self.painted[layer].select(|own| own == value))
        }
    }

    /// The tiles that do not yet have the number that they should.
    pub fn wrong(&self, layer: Layer) -> TileSet {
        self.target[layer].differences(&self.painted[layer])
    }

    /// The tiles that have been given anything in any of some grids.
    pub fn marked(&self, layers: &[Layer]) -> TileSet {
        layers.iter().flat_map(|&layer| self.painted[layer].runs()).map(|(run, _)| run).collect()
    }

    /// Paints all of `need` in few rectangles, which may also take in the `spare` tiles.
    pub fn cover(&mut self, paint: Paint, need: &TileSet, spare: &TileSet) {
        self.stroke(paint, cover::rectangles(need, spare));
    }

    pub fn stroke(&mut self, paint: Paint, rects: Vec<Rect>) {
        if !rects.is_empty() {
            self.apply(paint, &rects);
            self.coats.push(Coat::Stroke(Stroke { paint, rects }));
        }
    }

    pub fn apply(&mut self, paint: Paint, rects: &[Rect]) {
        paint.apply(&mut self.painted, &rects.iter().copied().collect(), self.floor);
    }

    /// Paints what signs, doors and exits will paint after all brushes, which thus need not.
    pub fn anticipate(&mut self) {
        self.apply(Paint::Object(tiles::SIGN_POST), &self.given.sign_posts.runs().collect::<Vec<_>>());
        self.given.doors.iter().for_each(|&door| self.painted[Layer::Solid].set(door, 0));
        for at in self.given.gated.points() {
            self.painted[Layer::Gate].set(at, self.target[Layer::Gate].get(at));
        }
    }
}

fn commonest_floor(map: &Map, usual: u32) -> (Option<Floor>, u32) {
    let mut counts: Vec<_> =
        Floor::ALL.iter().map(|&floor| (Some(floor), floor.tile(), 0)).chain([(None, usual, 0)]).collect();
    for (run, value) in map[Layer::Ground].runs() {
        counts.iter_mut().filter(|entry| entry.1 == value).for_each(|entry| entry.2 += run.size.width);
    }
    // A floor that no brush paints takes raw numbers, so it wins unless it is rare.
    let weight = |tile, count: i32| if ground::has_brush(tile) { count } else { count * 16 };
    let best = counts.into_iter().max_by_key(|&(floor, tile, count)| (weight(tile, count), floor.is_none()));
    best.map_or((None, usual), |(floor, tile, _)| (floor, tile))
}
