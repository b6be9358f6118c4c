//! Places and areas.

use super::{names, numbers};
use crate::ast::values::{Anchor, Area, Constant, Pair, Place, Shape, Type};
use crate::ast::{Binder, Expected};
use crate::source::Spanned;
use crate::syntax::TokenKind;

pub fn place(binder: &mut Binder) -> Option<Place> {
    let start = binder.next_span();
    if let Some(value) = binder.take_value(Type::Place) {
        // It keeps its own span, which says whose coordinates it is in.
        let Constant::Place(place) = value? else { return None };
        return Some(Place { offset: offset(binder, place.offset)?, ..place });
    }
    let anchor = if binder.next_is(TokenKind::Pair) {
        numbers::pair(binder).map(Anchor::Tile)
    } else if binder.take_word("all") {
        Some(Anchor::All)
    } else {
        Some(Anchor::Named(names::path(binder, "a place, like `3,4` or `lab.front`", Expected::Place)?))
    };
    let offset = offset(binder, None)?;
    Some(Place { anchor: anchor?, offset, span: binder.span_from(start) })
}

fn offset(binder: &mut Binder, mut offset: Option<Pair>) -> Option<Option<Pair>> {
    while binder.take(TokenKind::Plus).is_some() {
        let ((x, y), (across, down)) = (offset.unwrap_or((0, 0)), numbers::pair(binder)?);
        offset = Some((across.saturating_add(x), down.saturating_add(y)));
    }
    Some(offset)
}

/// Places joined by `->`, or nothing unless all could be read.
pub fn stops(binder: &mut Binder) -> Option<Vec<Place>> {
    // A keyword that starts a line is a name only if its place ends there or goes on as one.
    let fits = |binder: &Binder, _: &str| match binder.kind_at(1) {
        None | Some(TokenKind::Plus | TokenKind::Arrow) => true,
        _ => matches!(
            binder.word_at(1),
            Some("width" | "and" | "loop" | "run" | "pause" | "as" | "zone" | "say" | "facing")
        ),
    };
    binder.separated(TokenKind::Arrow, fits, |binder| Some(place(binder))).into_iter().collect()
}

fn shape(binder: &mut Binder) -> Option<Shape> {
    let mut stops = stops(binder)?;
    if stops.len() > 1 {
        let width = if binder.take_word("width") { numbers::width(binder)? } else { 1 };
        return Some(Shape::Line { stops, width });
    }
    let place = stops.pop()?;
    Some(if binder.next_is(TokenKind::Size) {
        Shape::Rectangle(place, numbers::size(binder)?)
    } else {
        Shape::Place(place)
    })
}

pub fn area(binder: &mut Binder) -> Option<Area> {
    let mut shapes = Vec::new();
    loop {
        let start = binder.next_span();
        shapes.push(shape(binder).map(|shape| Spanned::new(shape, binder.span_from(start))));
        if !binder.take_word("and") {
            return shapes.into_iter().collect();
        }
    }
}
