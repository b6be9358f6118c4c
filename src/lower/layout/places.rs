//! Places, rectangles and lines, in the coordinates of the map.

use super::Layout;
use crate::ast::values::{self, Anchor, Place, Shape};
use crate::ast::{Field, Keyword, key};
use crate::catalog::Dir;
use crate::city::{Point, Rect};
use crate::lower::Context;
use crate::lower::area::{Area, point, size};
use crate::lower::error::ShapeError;
use crate::lower::origins::WorkedOut;
use crate::source::{Span, Spanned};

/// What a place stands for.
pub(super) struct Named {
    pub area: Area,
    /// The side of the exit that it is, which a line meets head-on.
    pub exit: Option<Dir>,
}

impl<'a> Layout<'a> {
    /// The one tile that a place means.
    pub fn place(&mut self, cx: &mut Context<'_, 'a>, frame: usize, place: &Place) -> Option<Point> {
        self.stop(cx, frame, place).map(|(tile, _)| tile)
    }

    /// The tile of an `at` that cannot be an area.
    pub fn only_place(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        at: Spanned<&values::Area>,
        of: Keyword,
    ) -> Option<Point> {
        match &at.value[..] {
            [Spanned { value: Shape::Place(place), .. }] => self.place(cx, frame, place),
            _ => cx.fail(at.span, ShapeError::NotAPlace(of)),
        }
    }

    fn stop(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        place: &Place,
    ) -> Option<(Point, Option<Dir>)> {
        let frame = self.frame_for(frame, place);
        let Named { area, exit } = self.evaluate(cx, frame, place)?;
        Some((self.inside(cx, frame, Rect::tile(area.middle()), place.span)?.origin, exit))
    }

    fn frame_for(&self, frame: usize, place: &Place) -> usize {
        if matches!(place.anchor, Anchor::All) { frame } else { self.frame_of(frame, place.span) }
    }

    /// What a place stands for, on the map or off it.
    fn evaluate(&mut self, cx: &mut Context<'_, 'a>, frame: usize, place: &Place) -> Option<Named> {
        let bounds = self.frames[frame].bounds;
        let named = match &place.anchor {
            Anchor::Tile(tile) => Named { area: Rect::tile(bounds.origin + point(*tile)).into(), exit: None },
            Anchor::All => Named { area: bounds.into(), exit: None },
            Anchor::Named(path) => self.named_place(cx, frame, path)?,
        };
        let named = match place.offset {
            Some(offset) => Named { area: named.area.moved(point(offset)), exit: None },
            None => named,
        };
        let is_computed = place.offset.is_some() || matches!(place.anchor, Anchor::Named(_));
        cx.note_place(WorkedOut {
            span: place.span,
            map: self.map,
            bounds: named.area.bounds(),
            is_computed,
        });
        Some(named)
    }

    pub(super) fn shape(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        shape: &Spanned<Shape>,
    ) -> Option<Area> {
        let area = match &shape.value {
            Shape::Place(place) => {
                let frame = self.frame_for(frame, place);
                let named = self.evaluate(cx, frame, place)?.area;
                // A building or a person takes only the middle of a named area, but all of it must fit.
                self.inside(cx, frame, named.bounds(), shape.span).map(|_| named)?
            }
            Shape::Rectangle(corner, extent) => {
                let frame = self.frame_for(frame, corner);
                let corner = self.evaluate(cx, frame, corner)?.area.middle();
                self.inside(cx, frame, size(*extent).at(corner), shape.span)?.into()
            }
            Shape::Line { stops, width } => {
                let stops: Vec<_> = stops.iter().map(|stop| self.stop(cx, frame, stop)).collect();
                line(&stops.into_iter().collect::<Option<Vec<_>>>()?, *width, self.frames[frame].bounds)
            }
        };
        cx.build(area.rects().len() / 8, shape.span).map(|()| area)
    }

    /// A rectangle, if it lies wholly within a frame.
    pub(super) fn inside(&self, cx: &mut Context, frame: usize, rect: Rect, span: Span) -> Option<Rect> {
        let bounds = self.frames[frame].bounds;
        if bounds.encloses(rect) {
            return Some(rect);
        }
        let statement = self.frames[frame].body.statement;
        if statement.has(Field::Size) && statement.value(key::Size).is_none() {
            return None;
        }
        let declared = statement.head;
        let rect = rect.moved(Point::default() - bounds.origin);
        cx.fail(span, ShapeError::OffMap { rect, size: bounds.size, what: self.describe(frame), declared })
    }
}

/// Each leg runs across and then up or down, unless the other order meets an exit head-on.
fn line(stops: &[(Point, Option<Dir>)], width: i32, bounds: Rect) -> Area {
    let widened = |from, to| {
        let thin = Rect::between(from, to);
        Rect::between(thin.origin, thin.last() + Point::new(width - 1, width - 1)).overlap(bounds)
    };
    let legs = stops.iter().zip(&stops[1..]).flat_map(|(&(from, leaves), &(to, meets))| {
        let upright_first =
            leaves.is_some_and(Dir::is_vertical) || meets.is_some_and(|side| !side.is_vertical());
        let bend = if upright_first { Point::new(from.x, to.y) } else { Point::new(to.x, from.y) };
        [widened(from, bend), widened(bend, to)]
    });
    legs.flatten().collect()
}
