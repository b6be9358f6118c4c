//! What each kind of statement makes of the area that it is given.

use std::rc::Rc;
use std::sync::Arc;

use super::{Frame, ItemId, Layout, Slot, Spot};
use crate::ast::values::Shape;
use crate::ast::{Field, Keyword, Statement, key, sets};
use crate::catalog::Brush;
use crate::city::{Point, Rect, Size, TileSet};
use crate::lower::area::{Area, point, size};
use crate::lower::error::{DoorError, ShapeError};
use crate::lower::region::Opening;
use crate::lower::{Context, Located};
use crate::resolve::Item;
use crate::source::Span;

pub const TREE: Size = Size::new(2, 2);

/// One shape of an `at`, or one tile of a key.
struct Piece {
    area: Area,
    /// Whether it was written as a place, so that even a named area can mean one tile.
    is_place: bool,
    span: Span,
}

impl Spot {
    fn flat(area: impl Into<Area>) -> Self {
        Self { area: area.into(), inner: None }
    }
}

impl<'a> Layout<'a> {
    pub(super) fn work_out(&mut self, cx: &mut Context<'_, 'a>, id: ItemId) -> Option<Vec<Spot>> {
        let (item, frame) = (self.item(id), id.frame);
        let statement = item.statement;
        match statement.keyword {
            Keyword::Exit => {
                let is_own =
                    |opening: &&Opening| opening.is_written && opening.statement.span == statement.span;
                return Some(vec![Spot::flat(self.openings.iter().find(is_own)?.rect(self.size, 1)?)]);
            }
            Keyword::Border | Keyword::Furnish => return Some(vec![Spot::flat(self.frames[frame].bounds)]),
            Keyword::Sketch => return Some(vec![Spot::flat(self.sketch(cx, frame, statement)?)]),
            _ => {}
        }
        let pieces = self.pieces(cx, id)?;
        match (statement.keyword, statement.keyword.drawing()) {
            (Keyword::UseStamp, _) => self.stamp_spots(cx, id, &pieces),
            (_, Some(Brush::Tree(_))) => {
                pieces.iter().map(|piece| self.trees(cx, frame, piece).map(Spot::flat)).collect()
            }
            (_, Some(Brush::Building(picture) | Brush::Thing(picture))) => {
                let size = picture.size();
                pieces.iter().map(|piece| self.footprint(cx, frame, piece, size).map(Spot::flat)).collect()
            }
            (Keyword::Paint, _) if !statement.content.is_empty() => {
                let widest =
                    statement.content.iter().filter_map(|row| row.value(key::Cells)).map(Vec::len).max()?;
                let size = Size::new(widest as i32, statement.content.len() as i32);
                pieces.iter().map(|piece| self.footprint(cx, frame, piece, size).map(Spot::flat)).collect()
            }
            (keyword, _)
                if sets::ON_A_TILE.has(keyword) || matches!(keyword, Keyword::Spawn | Keyword::Entrance) =>
            {
                let is_one_place = item.drawn.is_some()
                    || item.host.is_some()
                    || matches!(pieces[..], [Piece { is_place: true, .. }]);
                if !is_one_place {
                    return cx.fail(statement.span_of(Field::At)?, ShapeError::NotAPlace(keyword));
                }
                Some(pieces.iter().map(|piece| Spot::flat(Rect::tile(piece.area.middle()))).collect())
            }
            (keyword, _) => {
                let area = union(pieces);
                if keyword == Keyword::Trigger && area.as_rect().is_none() {
                    return cx.fail(
                        statement.span_of(Field::At).unwrap_or(statement.head),
                        ShapeError::TriggerNotARectangle,
                    );
                }
                Some(vec![Spot::flat(area)])
            }
        }
    }

    fn pieces(&mut self, cx: &mut Context<'_, 'a>, id: ItemId) -> Option<Vec<Piece>> {
        let Item { statement, drawn, host, .. } = self.item(id);
        if let Some((generator, _)) = *host {
            let seat = |at| Piece { area: Rect::tile(at).into(), is_place: true, span: statement.head };
            return Some(self.seats(cx, id, generator)?.into_iter().map(seat).collect());
        }
        let Some((sketch, tiles)) = drawn else {
            let shapes = statement.value(key::At)?.iter().map(|shape| {
                let area = self.shape(cx, id.frame, shape)?;
                Some(Piece { area, is_place: matches!(shape.value, Shape::Place(_)), span: shape.span })
            });
            // Every shape has its say, even after one has failed.
            return shapes.collect::<Vec<_>>().into_iter().collect();
        };
        let span = statement.head;
        let corner = self.spots(cx, ItemId { position: *sketch, ..id }, span).first()?.area.bounds().origin;
        let one_by_one = sets::ON_A_TILE.union(sets::TREES).has(statement.keyword);
        if one_by_one {
            cx.build(tiles.len(), span)?;
        } else {
            cx.visit_tiles(tiles.len() * 16, span)?;
        }
        Some(
            tiles
                .iter()
                .map(|&tile| Piece { area: Rect::tile(corner + point(tile)).into(), is_place: true, span })
                .collect(),
        )
    }

    /// The rectangle from a sketch's corner to the last of what it draws.
    fn sketch(&mut self, cx: &mut Context<'_, 'a>, frame: usize, sketch: &'a Statement) -> Option<Rect> {
        let corner = match sketch.get(key::At) {
            Some(at) => self.only_place(cx, frame, at, Keyword::Sketch)?,
            None => self.frames[frame].bounds.origin,
        };
        let mut covered = Rect::tile(corner);
        for (y, row) in (0..).zip(sketch.content.iter().filter_map(|row| row.value(key::Characters))) {
            for (x, character) in
                (0..).zip(row).filter(|(_, character)| !matches!(character.value, '.' | ' '))
            {
                let tile = Rect::tile(corner + Point::new(x, y));
                covered = covered.around(self.inside(cx, frame, tile, character.span)?);
            }
            cx.visit_tiles(row.len(), sketch.head)?;
        }
        Some(covered)
    }

    fn trees(&self, cx: &mut Context, frame: usize, piece: &Piece) -> Option<Rect> {
        match piece.area.as_rect() {
            Some(rect) if rect.size == Size::TILE => self.inside(cx, frame, TREE.at(rect.origin), piece.span),
            Some(rect) => Some(rect),
            None => cx.fail(piece.span, ShapeError::NotARectangle("a wall of trees")),
        }
    }

    /// What a thing of a fixed size covers from its top left corner.
    fn footprint(&self, cx: &mut Context, frame: usize, piece: &Piece, size: Size) -> Option<Rect> {
        match piece.area.as_rect() {
            _ if piece.is_place => self.inside(cx, frame, size.at(piece.area.middle()), piece.span),
            Some(rect) if rect.size == size => Some(rect),
            _ => cx.fail(piece.span, ShapeError::FixedSize(size)),
        }
    }

    fn stamp_spots(&mut self, cx: &mut Context<'_, 'a>, id: ItemId, pieces: &[Piece]) -> Option<Vec<Spot>> {
        let Item { statement, stamp, .. } = self.item(id);
        let stamp = &cx.game.stamps[(*stamp)?];
        let size = size(*stamp.statement.value(key::StampSize)?);
        let is_building = stamp.has_entrance();
        if let Some(option) =
            statement.span_of(Field::To).or(statement.span_of(Field::Staffed)).filter(|_| !is_building)
        {
            return cx.fail(option, DoorError::NoEntrance { stamp: stamp.statement.head });
        }
        let mut corners = Vec::new();
        for piece in pieces {
            match piece.area.as_rect() {
                rect if is_building || rect.is_some_and(|rect| rect.size == Size::TILE) => {
                    corners.push(self.footprint(cx, id.frame, piece, size)?.origin);
                }
                _ if size == Size::TILE => corners.extend(piece.area.to_set().points()),
                Some(rect) if rect.size.width % size.width == 0 && rect.size.height % size.height == 0 => {
                    let columns = || rect.columns().step_by(size.width as usize);
                    corners.extend(
                        rect.rows()
                            .step_by(size.height as usize)
                            .flat_map(|y| columns().map(move |x| Point::new(x, y))),
                    );
                }
                rect => {
                    return cx.fail(
                        piece.span,
                        ShapeError::DoesNotRepeat { stamp: size, area: rect.map(|rect| rect.size) },
                    );
                }
            }
            cx.visit_tiles(piece.area.cost() * 16, piece.span)?;
        }
        corners
            .into_iter()
            .map(|at| Some(Spot { area: size.at(at).into(), inner: Some(self.open_frame(cx, id, at)?) }))
            .collect()
    }

    /// Starts a copy of the stamp that an item uses.
    pub(super) fn open_frame(&mut self, cx: &mut Context<'_, 'a>, user: ItemId, at: Point) -> Option<usize> {
        let Item { statement, stamp, .. } = self.item(user);
        let body = &cx.game.stamps[(*stamp)?];
        cx.build(1 + body.items.len() / 8, statement.head)?;
        let outer = &self.frames[user.frame];
        let prefix = match statement.value(key::As) {
            Some(name) => format!("{}{}.", outer.prefix, name.value).into(),
            None => Rc::clone(&outer.prefix),
        };
        cx.copy_text(prefix.len(), statement.head)?;
        self.frames.push(Frame {
            body,
            bounds: size(*body.statement.value(key::StampSize)?).at(at),
            parent: Some(user.frame),
            via: Some(Arc::new(Located::of(statement, &outer.via))),
            prefix,
            slots: vec![Slot::NotYet; body.items.len()],
        });
        Some(self.frames.len() - 1)
    }

    /// The tile of a door, or of the entrance of a building or a stamp.
    pub(super) fn door_of(&mut self, cx: &mut Context<'_, 'a>, item: &Item, spot: &Spot) -> Option<Point> {
        let keyword = item.statement.keyword;
        if !sets::DOORWAYS.has(keyword) {
            return None;
        }
        let corner = spot.area.bounds().origin;
        match (spot.inner, keyword.drawing()) {
            (Some(inner), _) => self.own_place(cx, inner, Keyword::Entrance),
            (_, Some(Brush::Building(building))) => Some(corner + building.door()?.offset()),
            _ => Some(corner),
        }
    }
}

/// Many rectangles are merged, since areas that name each other would otherwise double at every step.
fn union(mut pieces: Vec<Piece>) -> Area {
    if pieces.len() == 1 {
        return pieces.swap_remove(0).area;
    }
    let rects = pieces.iter().flat_map(|piece| piece.area.rects()).copied();
    if rects.clone().count() > 16 { rects.collect::<TileSet>().runs().collect() } else { rects.collect() }
}
