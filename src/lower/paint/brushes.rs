//! What each brush does to the seven grids.

use std::slice;

use crate::ast::values::NameKind;
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::Layer::{Above, Behavior as Behaviors, Decor, Gate, Ground, Solid, Zone};
use crate::catalog::{Behavior, Brush, Dir, Layer, Look, Part, Picture, Term, Terrain, Tree, tiles};
use crate::city::{Map, Point, Rect};
use crate::lower::Context;
use crate::lower::area::Area;
use crate::lower::error::ShapeError;
use crate::lower::layout::TREE;
use crate::source::Span;

pub const TREE_LAYERS: &[Layer] = &[Decor, Above, Solid];

/// A brush with its options. A zone is its number, or 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Ground(u32),
    Water {
        surf: bool,
        zone: u32,
    },
    Plant {
        tile: u32,
        zone: u32,
    },
    Patch(Terrain),
    Object(u32),
    /// A lone tree if its rectangle is a tree's size, and otherwise a wall.
    Trees {
        tree: Tree,
        walk_behind: bool,
    },
    Building(&'static Picture),
    Thing(&'static Picture),
    Behavior(Behavior),
    Clear,
    /// Changes no grid.
    Plain,
    Raw(Layer, u32),
}

impl Paint {
    /// What a built-in brush paints. Its options stand on `user`: the brush itself, a border or a scatter.
    pub fn of(cx: &mut Context, brush: &Statement, user: &Statement) -> Option<Self> {
        let zone = cx.number(NameKind::Zone, user.value(key::Zone)).unwrap_or(0);
        let dir = || brush.value(key::Direction).copied();
        Some(match brush.keyword {
            Keyword::Ledge => Self::Behavior(Behavior::Ledge(dir()?)),
            Keyword::Push => Self::Behavior(Behavior::Push(dir()?)),
            Keyword::Ice => Self::Behavior(Behavior::Ice),
            Keyword::Counter => Self::Behavior(Behavior::Counter),
            Keyword::Wall => Self::Raw(Solid, 1),
            Keyword::Clear => Self::Clear,
            Keyword::Plain => Self::Plain,
            Keyword::Encounters => Self::Raw(Zone, cx.number(NameKind::Zone, brush.value(key::OfZone))?),
            Keyword::Gate => Self::Raw(Gate, cx.number(NameKind::Step, brush.value(key::OfStep))?),
            Keyword::Paint => {
                let (layer, raw) = (*brush.value(key::Grid)?, brush.get(key::Raw)?);
                Self::Raw(layer, raw_value(cx, user, layer, *raw.value, raw.span)?)
            }
            keyword => Self::of_brush(keyword.drawing()?, user, zone),
        })
    }

    pub fn of_brush(brush: Brush, user: &Statement, zone: u32) -> Self {
        match brush {
            Brush::Ground(tile) => Self::Ground(tile),
            Brush::Water => Self::Water { surf: user.has(Field::Surf), zone },
            Brush::Plant(tile) => Self::Plant { tile, zone },
            Brush::Patch(terrain) => Self::Patch(terrain),
            Brush::Object(tile) => Self::Object(tile),
            Brush::Tree(tree) => Self::Trees { tree, walk_behind: user.has(Field::WalkBehind) },
            Brush::Building(building) => Self::Building(building),
            Brush::Thing(picture) => Self::Thing(picture),
        }
    }

    /// The grids that it answers for, when a finding asks who painted a tile.
    pub fn layers(self) -> &'static [Layer] {
        match self {
            Self::Ground(_) => &[Ground],
            Self::Water { .. } => &[Ground, Decor, Above, Solid, Behaviors, Zone],
            Self::Plant { .. } | Self::Patch(_) => &[Decor, Solid, Zone],
            Self::Object(_) => &[Decor, Solid],
            Self::Trees { .. } | Self::Thing(_) => TREE_LAYERS,
            Self::Building(_) | Self::Clear => &[Decor, Above, Solid, Behaviors, Zone],
            Self::Behavior(_) => &[Solid, Behaviors],
            Self::Plain => &[],
            Self::Raw(layer, _) => slice::from_ref(&Layer::ALL[layer as usize]),
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(
            self,
            Self::Water { .. } | Self::Object(_) | Self::Behavior(Behavior::Counter) | Self::Raw(Solid, 1..)
        )
    }

    pub fn apply(self, map: &mut Map, area: &Area, floor: u32) {
        if let Self::Patch(terrain) = self {
            return patch(map, area, terrain, floor);
        }
        area.rects().iter().for_each(|&rect| self.apply_to_rect(map, rect, floor));
    }

    fn apply_to_rect(self, map: &mut Map, rect: Rect, floor: u32) {
        match self {
            Self::Ground(tile) => {
                if has_water(map, rect) || map[Decor].has_in(rect, gives_way) {
                    rect.points().for_each(|at| make_way(map, at));
                }
                map[Ground].fill(rect, tile);
            }
            Self::Water { surf, zone } => {
                let behavior = if surf { Behavior::Surf } else { Behavior::Normal };
                fill(
                    map,
                    rect,
                    &[
                        (Ground, tiles::WATER),
                        (Decor, 0),
                        (Above, 0),
                        (Solid, 1),
                        (Behaviors, behavior.value()),
                        (Zone, zone),
                    ],
                );
            }
            Self::Plant { tile, zone } => plant(map, rect, tile, zone, floor),
            // Its pieces depend on the whole area.
            Self::Patch(_) => {}
            Self::Object(tile) => object(map, rect, tile),
            Self::Trees { tree, walk_behind } => trees(map, rect, tree, !walk_behind && rect.size != TREE),
            Self::Building(building) => {
                fill(map, rect, &[(Above, 0), (Solid, 1), (Behaviors, 0), (Zone, 0)]);
                for (at, piece) in building.at(rect.origin) {
                    map[Decor].set(at, piece.tile);
                }
            }
            Self::Thing(picture) => {
                for (at, piece) in picture.at(rect.origin) {
                    match piece.part {
                        Part::Solid | Part::Wall | Part::Door => object(map, Rect::tile(at), piece.tile),
                        Part::Underfoot | Part::Overhead => map[piece.layer()].set(at, piece.tile),
                    }
                }
            }
            Self::Behavior(behavior) => {
                fill(
                    map,
                    rect,
                    &[(Solid, (behavior == Behavior::Counter).into()), (Behaviors, behavior.value())],
                );
            }
            Self::Clear => fill(map, rect, &[(Decor, 0), (Above, 0), (Solid, 0), (Behaviors, 0), (Zone, 0)]),
            Self::Plain => {}
            Self::Raw(layer, value) => map[layer].fill(rect, value),
        }
    }
}

/// What a number of a `paint` puts in its grid. One that the grid or the sheet cannot have is reported.
pub fn raw_value(cx: &mut Context, paint: &Statement, layer: Layer, number: u32, span: Span) -> Option<u32> {
    match paint.get(key::Sheet) {
        Some(sheet) if !Layer::PICTURE.contains(&layer) => cx.fail(sheet.span, ShapeError::NoPicture(layer)),
        Some(sheet) if number >= sheet.value.frames() => {
            cx.fail(span, ShapeError::NoSuchFrame(*sheet.value, number))
        }
        Some(sheet) => Some(sheet.value.tile(number)),
        None if layer == Behaviors && number > Behavior::LAST_VALUE => {
            cx.fail(span, ShapeError::UnknownBehavior(number))
        }
        None => Some(number),
    }
}

fn fill(map: &mut Map, rect: Rect, values: &[(Layer, u32)]) {
    values.iter().for_each(|&(layer, value)| map[layer].fill(rect, value));
}

fn has_water(map: &Map, rect: Rect) -> bool {
    map[Ground].has_in(rect, |tile| tile == tiles::WATER)
}

fn gives_way(decor: u32) -> bool {
    decor != tiles::EMPTY && (Look::of(decor) == Some(Look::Plant) || Terrain::is_piece(decor))
}

/// Readies a tile for new ground: plants and patches go, and water is bridged.
fn make_way(map: &mut Map, at: Point) {
    let decor = map[Decor].get(at);
    if gives_way(decor) {
        fill(map, Rect::tile(at), &[(Decor, 0), (Zone, 0)]);
    }
    if map[Ground].get(at) == tiles::WATER {
        fill(map, Rect::tile(at), &[(Behaviors, 0), (Zone, 0)]);
        if decor == tiles::EMPTY && map[Above].get(at) == tiles::EMPTY {
            map[Solid].set(at, 0);
        }
    }
}

fn plant(map: &mut Map, rect: Rect, tile: u32, zone: u32, floor: u32) {
    if has_water(map, rect) {
        for at in rect.points() {
            if map[Ground].get(at) == tiles::WATER {
                fill(map, Rect::tile(at), &[(Ground, floor), (Behaviors, 0)]);
            }
        }
    }
    fill(map, rect, &[(Decor, tile), (Solid, 0), (Zone, zone)]);
}

fn patch(map: &mut Map, area: &Area, terrain: Terrain, floor: u32) {
    let set = area.to_set();
    set.runs().for_each(|run| plant(map, run, tiles::EMPTY, 0, floor));
    for at in set.points() {
        let position =
            |before: Dir| match (set.contains(at.step(before)), set.contains(at.step(before.opposite()))) {
                (false, _) => 0,
                (true, true) => 1,
                (true, false) => 2,
            };
        map[Decor].set(at, terrain.piece(position(Dir::Left), position(Dir::Up)));
    }
}

pub fn object(map: &mut Map, rect: Rect, tile: u32) {
    fill(map, rect, &[(Decor, tile), (Solid, 1)]);
    if !map[Behaviors].has_in(rect, |value| value == Behavior::Counter.value()) {
        return map[Behaviors].fill(rect, 0);
    }
    for at in rect.points() {
        if map.behavior(at) != Behavior::Counter {
            map[Behaviors].set(at, 0);
        }
    }
}

/// As many whole trees as fit, and small ones on the row and the column left over.
fn trees(map: &mut Map, rect: Rect, tree: Tree, solid_tops: bool) {
    for y in rect.rows().step_by(2).filter(|y| y + 1 < rect.rows().end) {
        for x in rect.columns().step_by(2).filter(|x| x + 1 < rect.columns().end) {
            one_tree(map, Point::new(x, y), tree, solid_tops);
        }
    }
    for (side, length) in [(Dir::Right, rect.size.width), (Dir::Down, rect.size.height)] {
        if length % 2 == 1 {
            object(map, rect.side(side, 1), tiles::SMALL_TREE);
        }
    }
}

pub fn one_tree(map: &mut Map, corner: Point, tree: Tree, solid_top: bool) {
    for (x, (top, trunk)) in (0..).zip(tree.top.into_iter().zip(tree.trunk)) {
        map[Above].set(corner + Point::new(x, 0), top);
        map[Decor].set(corner + Point::new(x, 1), trunk);
    }
    map[Solid].fill(TREE.at(corner).side(Dir::Down, if solid_top { 2 } else { 1 }), 1);
}
