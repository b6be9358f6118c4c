//! The wall round a map, open exactly at its exits.

use super::Painter;
use super::brushes::{self, Paint};
use crate::ast::{Field, key};
use crate::catalog::{Dir, Term, tiles};
use crate::city::{Map, Point, Rect, Size, TileSet};
use crate::lower::area::size;
use crate::lower::error::ShapeError;
use crate::lower::layout::{MAP, Placed, TREE};
use crate::lower::origins::Stroke;

/// What a border or a scatter paints with.
#[derive(Clone, Copy)]
pub enum BrushInUse {
    Paint(Paint),
    Stamp(Size),
}

impl BrushInUse {
    pub fn size(self) -> Size {
        match self {
            Self::Stamp(size) => size,
            Self::Paint(Paint::Trees { .. }) => TREE,
            Self::Paint(Paint::Building(picture) | Paint::Thing(picture)) => picture.size(),
            Self::Paint(_) => Size::TILE,
        }
    }
}

impl<'a> Painter<'_, '_, 'a> {
    /// The brush of a border or a scatter, if it has one of the sizes that they can use.
    pub(super) fn brush_of(&mut self, user: &Placed, sizes: &'static [Size]) -> Option<BrushInUse> {
        let statement = user.statement();
        let brush = statement.value(key::Brush)?;
        let found = match user.item.stamp {
            Some(stamp) => {
                BrushInUse::Stamp(size(*self.cx.game.stamps[stamp].statement.value(key::StampSize)?))
            }
            None => BrushInUse::Paint(Paint::of(self.cx, brush, statement)?),
        };
        // A border would take a thing of a tree's size for a tree.
        let sizes = if matches!(found, BrushInUse::Paint(Paint::Thing(_))) { &[Size::TILE] } else { sizes };
        if !sizes.contains(&found.size()) {
            return self.cx.fail(
                brush.head,
                ShapeError::BrushTooLarge { user: statement.keyword, found: found.size(), sizes },
            );
        }
        Some(found)
    }

    pub(super) fn border(&mut self, placed: &Placed<'a>) {
        let Some(brush) = self.brush_of(placed, &[Size::TILE, TREE]) else { return };
        let (bounds, depth, by) = (placed.area.bounds(), brush.size().width, self.located(placed));
        let openings = self.layout.openings.iter().filter(|_| placed.id.frame == MAP);
        let ring = ring(bounds, depth, openings.filter_map(|opening| opening.rect(bounds.size, depth)));
        if self.cx.visit_tiles(ring.count() * 4 + self.layout.openings.len(), by.span).is_none() {
            return;
        }
        match brush {
            BrushInUse::Paint(paint) => {
                if depth > 1 || self.cx.visit_tiles(ring.count(), by.span).is_some() {
                    if placed.statement().has(Field::Bare) {
                        self.record(Paint::Plain, ring.runs().collect(), by.clone());
                    }
                    self.record(paint, ring.runs().collect(), by);
                    paint.apply_to_ring(self.map, bounds, ring, self.floor);
                }
            }
            BrushInUse::Stamp(Size::TILE) => {
                for at in ring.points() {
                    self.stamp_at(placed, Rect::tile(at));
                }
            }
            BrushInUse::Stamp(_) => {
                let (area, layers) = (ring.runs().collect(), brushes::TREE_LAYERS);
                self.painted.strokes.push(Stroke { area, layers, by });
                let (spots, rest) = tree_spots(bounds, ring);
                for spot in spots {
                    self.stamp_at(placed, spot);
                }
                fill_in(self.map, &rest);
            }
        }
    }
}

impl Paint {
    /// Paints the [`ring`] of a border.
    pub fn apply_to_ring(self, map: &mut Map, bounds: Rect, ring: TileSet, floor: u32) {
        let Self::Trees { tree, walk_behind } = self else {
            return self.apply(map, &ring.runs().collect(), floor);
        };
        let (spots, rest) = tree_spots(bounds, ring);
        for spot in spots {
            brushes::one_tree(map, spot.origin, tree, !walk_behind);
        }
        fill_in(map, &rest);
    }
}

/// The tiles of a border.
pub fn ring(bounds: Rect, depth: i32, gaps: impl Iterator<Item = Rect>) -> TileSet {
    let mut ring: TileSet =
        Dir::ALL.iter().filter_map(|&side| bounds.side(side, depth).overlap(bounds)).collect();
    gaps.for_each(|gap| ring.remove(gap));
    ring
}

/// Where whole trees stand: on even tiles, and the last ones against the edge. Also what that leaves over.
fn tree_spots(bounds: Rect, mut ring: TileSet) -> (Vec<Rect>, TileSet) {
    let starts = |length: i32| (0..length - 3).step_by(2).chain([length - 2]);
    let mut spots = Vec::new();
    for y in starts(bounds.size.height) {
        let is_whole_row = y == 0 || y == bounds.size.height - 2;
        for x in starts(bounds.size.width).filter(|&x| is_whole_row || x == 0 || x == bounds.size.width - 2) {
            let spot = TREE.at(bounds.origin + Point::new(x, y));
            if spot.points().all(|at| ring.contains(at)) {
                ring.remove(spot);
                spots.push(spot);
            }
        }
    }
    (spots, ring)
}

fn fill_in(map: &mut Map, rest: &TileSet) {
    rest.runs().for_each(|run| brushes::object(map, run, tiles::SMALL_TREE));
}
