//! Paints one map, a statement at a time.

mod border;
mod brushes;
mod furnish;
mod generated;
mod scatter;

pub use border::ring;
pub use brushes::Paint;
pub use generated::{is_backdrop, rehearse};

use super::area::Area;
use super::doors::Doorway;
use super::error::{DoorError, GenerateError, ShapeError};
use super::layout::{Layout, Placed};
use super::origins::Stroke;
use super::{Context, Located, parts};
use crate::ast::values::NameKind;
use crate::ast::{Field, Keyword, Statement, key};
use crate::autotile::Style;
use crate::catalog::{Behavior, Layer, tiles};
use crate::city::{Map, Point, Rect, TileSet};
use crate::resolve::MapDeclaration;

/// What painting leaves, beside the map's grids.
#[derive(Default)]
pub struct Painted<'a> {
    pub strokes: Vec<Stroke>,
    /// The people, things and triggers, in order. Stamps that a border or a scatter puts down add to them.
    pub cast: Vec<Placed<'a>>,
    pub style: Style,
}

struct Painter<'p, 'c, 'a> {
    cx: &'p mut Context<'c, 'a>,
    layout: &'p mut Layout<'a>,
    map: &'p mut Map,
    floor: u32,
    /// The tiles that a scatter leaves alone.
    in_the_way: TileSet,
    painted: Painted<'a>,
}

/// Floor and walls first, then the statements as written, then the doors and their gates, and last `furnish`.
pub fn paint<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    map: &mut Map,
    doors: &[Doorway<'a>],
) -> Painted<'a> {
    let declaration = &cx.game.maps[layout.map];
    let statement = declaration.body.statement;
    let floor = super::maps::floor_of(statement);
    let placed = layout.placed.clone();
    let mut in_the_way = scatter::in_the_way(layout, map.spawn, doors);
    placed
        .iter()
        .flat_map(|placed| parts::later_tiles(cx, layout, placed))
        .for_each(|at| in_the_way.add(Rect::tile(at)));
    let mut painter = Painter {
        cx,
        layout,
        map,
        floor,
        in_the_way,
        painted: Painted {
            strokes: Vec::new(),
            cast: Vec::new(),
            style: Style { theme: super::maps::theme_of(statement), ..Style::default() },
        },
    };

    let (bounds, by) = (painter.map.bounds(), Located::of(statement, &None));
    painter.stroke(Paint::Raw(Layer::Ground, floor), bounds.into(), by.clone());
    if has_walls(declaration) {
        painter.stroke(Paint::Raw(Layer::Solid, 1), bounds.room_walls().collect(), by);
    }
    painter.with_generators(&placed);
    doors.iter().for_each(|door| painter.map[Layer::Solid].set(door.at, 0));
    placed.iter().for_each(|placed| painter.gate_option(placed));
    if let Some(furnish) = placed.iter().find(|placed| placed.statement().keyword == Keyword::Furnish) {
        painter.furnish(furnish, &placed);
    }
    painter.check_puzzles(&placed);
    painter.painted
}

pub fn has_walls(map: &MapDeclaration) -> bool {
    !map.is_outdoor() && !map.body.statement.has(Field::Bare)
}

impl<'a> Painter<'_, '_, 'a> {
    fn located(&self, placed: &Placed) -> Located {
        Located::of(placed.statement(), self.layout.via(placed.id.frame))
    }

    fn stroke(&mut self, paint: Paint, area: Area, by: Located) {
        if self.cx.visit_tiles(area.cost(), by.span).is_some() {
            paint.apply(self.map, &area, self.floor);
            self.record(paint, area, by);
        }
    }

    fn record(&mut self, paint: Paint, area: Area, by: Located) {
        if paint == Paint::Plain {
            self.painted.style.plain = self.painted.style.plain.or(&area.to_set());
        }
        self.painted.strokes.push(Stroke { area, layers: paint.layers(), by });
    }

    fn statement(&mut self, placed: &Placed<'a>) {
        let statement = placed.statement();
        let (area, by) = (placed.area.clone(), self.located(placed));
        if statement.keyword.is_thing() || statement.keyword == Keyword::Trigger {
            self.painted.cast.push(placed.clone());
        }
        if statement.has(Field::Bare)
            && !matches!(statement.keyword, Keyword::Sign | Keyword::Border | Keyword::Scatter)
        {
            self.stroke(Paint::Plain, area.clone(), by.clone());
        }
        match statement.keyword {
            Keyword::Sign if !statement.has(Field::Bare) => {
                let later = parts::later_tiles(self.cx, self.layout, placed);
                let posts = area.rects().iter().copied().chain(later.into_iter().map(Rect::tile)).collect();
                self.stroke(Paint::Object(tiles::SIGN_POST), posts, by)
            }
            Keyword::Border => self.border(placed),
            Keyword::Scatter => self.scatter(placed),
            Keyword::Paint if !statement.content.is_empty() => self.rows(statement, area, by),
            Keyword::UseStamp => {
                self.options_over_stamp(statement, &area, &by);
                if let Some(entrance) = placed.door {
                    self.stroke(Paint::Raw(Layer::Solid, 1), Rect::tile(entrance).into(), by);
                }
            }
            _ => {
                if let Some(paint) = Paint::of(self.cx, statement, statement) {
                    self.stroke(paint, area, by);
                }
            }
        }
    }

    /// A stamp that replaces a brush still takes that brush's options.
    fn options_over_stamp(&mut self, statement: &Statement, area: &Area, by: &Located) {
        if let Some(zone) = self.cx.number(NameKind::Zone, statement.value(key::Zone)) {
            self.stroke(Paint::Raw(Layer::Zone, zone), area.clone(), by.clone());
        }
        if statement.has(Field::Surf) {
            self.stroke(Paint::Raw(Layer::Behavior, Behavior::Surf.value()), area.clone(), by.clone());
        }
        if let Some(option) = statement.span_of(Field::WalkBehind) {
            self.cx.report(option, ShapeError::WalkBehindStamp);
        }
    }

    /// Paints one copy of the stamp that a border or a scatter uses.
    fn stamp_at(&mut self, user: &Placed<'a>, rect: Rect) {
        for placed in self.layout.put_down(self.cx, user, rect.origin) {
            if placed.item.target(self.cx.game).is_some() {
                self.cx
                    .report(placed.statement().head, DoorError::DoorInBrush { user: user.statement().head });
            }
            if placed.statement().keyword == Keyword::Generate {
                self.cx.report(placed.statement().head, GenerateError::InBrush);
            }
            if placed.statement().keyword.is_thing() {
                self.in_the_way.add(placed.area.bounds());
            }
            self.statement(&placed);
        }
        self.options_over_stamp(user.statement(), &rect.into(), &self.located(user));
    }

    fn rows(&mut self, statement: &Statement, area: Area, by: Located) {
        let Some(&layer) = statement.value(key::Grid) else { return };
        let corner = area.bounds().origin;
        if self.cx.visit_tiles(area.cost() * 4, by.span).is_none() {
            return;
        }
        for (y, row) in (0..).zip(&statement.content) {
            for (x, &value) in (0..).zip(row.value(key::Cells).into_iter().flatten()) {
                if let Some(value) = brushes::raw_value(self.cx, statement, layer, value, row.span) {
                    self.map[layer].set(corner + Point::new(x, y), value);
                }
            }
        }
        self.painted.strokes.push(Stroke { area, layers: Paint::Raw(layer, 0).layers(), by });
    }

    /// The `gate` option of a door, a building or an exit.
    fn gate_option(&mut self, placed: &Placed) {
        let Some(gate) = placed.statement().get(key::Gate) else { return };
        let area = placed.door.map_or_else(|| placed.area.clone(), |door| Rect::tile(door).into());
        if let Some(step) = self.cx.number(NameKind::Step, Some(gate.value)) {
            self.stroke(
                Paint::Raw(Layer::Gate, step),
                area,
                Located { span: gate.span, ..self.located(placed) },
            );
        }
    }
}
