//! The wall round a map, open exactly at its exits.

use super::Painter;
use super::brushes::{self, Paint};
use crate::ast::key;
use crate::catalog::{Dir, Term, tiles};
use crate::city::{Point, Rect, Size, TileSet};
use crate::lower::area::size;
use crate::lower::error::LowerError;
use crate::lower::layout::{MAP, Placed, TREE};
use crate::lower::origins::Stroke;

/// What a border or a scatter paints with.
#[derive(Clone, Copy)]
pub enum Lent {
    Paint(Paint),
    Stamp(Size),
}

impl Lent {
    pub fn size(self) -> Size {
        match self {
            Self::Stamp(size) => size,
            Self::Paint(Paint::Trees { .. }) => TREE,
            Self::Paint(Paint::Building(building)) => Size::new(building.width(), building.height()),
            Self::Paint(_) => Size::TILE,
        }
    }
}

impl<'a> Painter<'_, '_, 'a> {
    /// The brush of a border or a scatter, if it has one of the sizes that they can use.
    pub(super) fn lent(&mut self, user: &Placed, sizes: &'static [Size]) -> Option<Lent> {
        let statement = user.statement();
        let brush = statement.value(key::Brush)?;
        let lent = match user.item.stamp {
            Some(stamp) => Lent::Stamp(size(*self.cx.game.stamps[stamp].statement.value(key::StampSize)?)),
            None => Lent::Paint(Paint::of(self.cx, brush, statement)?),
        };
        if !sizes.contains(&lent.size()) {
            return self.cx.fail(
                brush.head,
                LowerError::BrushTooLarge { user: statement.keyword, found: lent.size(), sizes },
            );
        }
        Some(lent)
    }

    pub(super) fn border(&mut self, placed: &Placed<'a>) {
        let Some(brush) = self.lent(placed, &[Size::TILE, TREE]) else { return };
        let (bounds, depth, by) = (placed.area.bounds(), brush.size().width, self.located(placed));
        let mut ring: TileSet =
            Dir::ALL.iter().filter_map(|&side| bounds.side(side, depth).overlap(bounds)).collect();
        for opening in self.layout.openings.iter().filter(|_| placed.id.frame == MAP) {
            opening.rect(bounds.size, depth).into_iter().for_each(|gap| ring.remove(gap));
        }
        if self.cx.visit_tiles(ring.count() * 4 + self.layout.openings.len(), by.span).is_none() {
            return;
        }
        match brush {
            Lent::Paint(paint) if depth == 1 => self.stroke(paint, ring.runs().collect(), by),
            Lent::Stamp(Size::TILE) => ring.points().for_each(|at| self.stamp_at(placed, Rect::tile(at))),
            _ => {
                self.painted.strokes.push(Stroke {
                    area: ring.runs().collect(),
                    layers: brushes::TREE_LAYERS,
                    by,
                });
                self.tree_ring(placed, brush, ring);
            }
        }
    }

    /// Whole trees on even tiles, the last ones against the edge, and small trees on what is left.
    fn tree_ring(&mut self, placed: &Placed<'a>, brush: Lent, mut ring: TileSet) {
        let bounds = placed.area.bounds();
        let starts = |length: i32| (0..length - 3).step_by(2).chain([length - 2]);
        for y in starts(bounds.size.height) {
            let is_whole_row = y == 0 || y == bounds.size.height - 2;
            for x in
                starts(bounds.size.width).filter(|&x| is_whole_row || x == 0 || x == bounds.size.width - 2)
            {
                let spot = TREE.at(bounds.origin + Point::new(x, y));
                if !spot.points().all(|at| ring.contains(at)) {
                    continue;
                }
                ring.remove(spot);
                match brush {
                    Lent::Paint(Paint::Trees { tree, walk_behind }) => {
                        brushes::one_tree(self.map, spot.origin, tree, !walk_behind)
                    }
                    _ => self.stamp_at(placed, spot),
                }
            }
        }
        ring.runs().for_each(|rest| brushes::object(self.map, rest, tiles::SMALL_TREE));
    }
}
