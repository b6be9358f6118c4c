//! Dotting a brush over bare floor, the same way every time.

use super::Painter;
use super::border::BrushInUse;
use super::brushes::Paint;
use crate::ast::{Field, Keyword, key};
use crate::catalog::{Floor, Layer, Theme};
use crate::city::{Point, Rect, Size, TileSet};
use crate::lower::doors::Doorway;
use crate::lower::error::ShapeError;
use crate::lower::layout::{Layout, Placed};

/// How far in from an exit stays clear, the edge included.
const EXIT_DEPTH: i32 = 3;

/// The tiles that a player or someone else needs, whenever they are declared.
pub fn in_the_way(layout: &Layout, spawn: Point, doors: &[Doorway]) -> TileSet {
    let people = layout
        .placed
        .iter()
        .filter(|placed| placed.statement().keyword.is_thing())
        .map(|placed| placed.area.bounds());
    let round_doors = doors.iter().map(|door| Rect::tile(door.at).grown(1));
    let exits = layout.openings.iter().filter_map(|opening| opening.rect(layout.size, EXIT_DEPTH));
    people.chain(round_doors).chain(exits).chain([Rect::tile(spawn)]).collect()
}

pub fn splitmix64(state: u64) -> u64 {
    let mixed = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

impl<'a> Painter<'_, '_, 'a> {
    pub(super) fn scatter(&mut self, placed: &Placed<'a>) {
        let statement = placed.statement();
        let (Some(brush), Some(wanted)) = (self.brush_of(placed, &[Size::TILE]), statement.get(key::Times))
        else {
            return;
        };
        if self.cx.visit_tiles(placed.area.cost() * 8, statement.head).is_none() {
            return;
        }
        let seed = u64::from(statement.value(key::Seed).copied().unwrap_or(0)) << 32;
        let mut tiles: Vec<_> = placed
            .area
            .to_set()
            .points()
            .map(|at| (splitmix64(seed + (256 * at.y + at.x) as u64), at))
            .collect();
        tiles.sort_unstable();

        let is_solid = match brush {
            BrushInUse::Paint(paint) => paint.is_solid(),
            BrushInUse::Stamp(_) => placed.item.stamp.is_some_and(|stamp| self.stamp_blocks(stamp)),
        };
        let mut done = 0;
        for (_, at) in tiles {
            if done < *wanted.value
                && self.is_free(at, is_solid)
                && self.cx.build(1, statement.head).is_some()
            {
                done += 1;
                if statement.has(Field::Bare) {
                    self.stroke(Paint::Plain, Rect::tile(at).into(), self.located(placed));
                }
                match brush {
                    BrushInUse::Paint(paint) => {
                        self.stroke(paint, Rect::tile(at).into(), self.located(placed))
                    }
                    BrushInUse::Stamp(_) => self.stamp_at(placed, Rect::tile(at)),
                }
            }
        }
        if done < *wanted.value {
            self.cx.report(wanted.span, ShapeError::NoRoomToScatter { wanted: *wanted.value, done });
        }
    }

    pub(super) fn is_free(&self, at: Point, for_solid: bool) -> bool {
        let map = &*self.map;
        let is_bare = [Layer::Decor, Layer::Above, Layer::Solid, Layer::Behavior]
            .iter()
            .all(|&layer| map[layer].get(at) == 0);
        let is_open = |near| map.bounds().contains(near) && map[Layer::Solid].get(near) == 0;
        let ground = map[Layer::Ground].get(at);
        let is_cave_gravel = self.floor == Theme::Cave.interior().floor && ground == Floor::Dirt.tile();
        is_bare
            && (ground == self.floor || is_cave_gravel)
            && !self.in_the_way.contains(at)
            && (!for_solid || Rect::tile(at).grown(1).points().all(is_open))
    }

    /// Whether a stamp holds anything that a player cannot walk through.
    fn stamp_blocks(&mut self, stamp: usize) -> bool {
        self.cx.game.stamps[stamp].items.iter().any(|item| {
            let statement = item.statement;
            let brush = statement.brush();
            let is_passable_thing = statement.has(Field::Hidden)
                || statement.keyword == Keyword::Sign && statement.has(Field::Bare);
            let paints_solid_rows =
                statement.value(key::Grid) == Some(&Layer::Solid) && !statement.content.is_empty();
            match item.stamp {
                Some(inner) => self.stamp_blocks(inner),
                None if brush.keyword.is_thing() => !is_passable_thing,
                None => {
                    paints_solid_rows
                        || brush.keyword != Keyword::UseStamp
                            && Paint::of(self.cx, brush, statement).is_some_and(Paint::is_solid)
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    pub fn splitmix64_gives_the_published_first_value() {
        assert_eq!(super::splitmix64(0), 0xE220_A839_7B1D_CDAF);
    }
}
