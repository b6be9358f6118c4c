//! A picture as sprites and the rectangles that they fill, whatever file it is to become.

use rustc_hash::FxHashMap;

use super::art::{Cell, Color, Figure, Sheets, Sprite, TILE, rgb, sky};
use super::layout::Layout;
use super::things::{Kind, Thing};
use super::{Overlays, Selection, cells};
use crate::catalog::{TimeOfDay, Weather};
use crate::check::context::Context;
use crate::city::{Map, Point, Rect, Size, TileSet};
use crate::engine::MapId;

pub const BACKGROUND: Color = rgb(0x232733);
/// The width of a letter of a caption, in pixels.
pub const LETTER: i32 = 8;

/// Each sprite once.
pub struct Atlas<'s> {
    pub sheets: &'s Sheets,
    pub sprites: Vec<Sprite>,
    cells: FxHashMap<Cell, usize>,
    figures: FxHashMap<Figure, usize>,
}

pub struct Picture<'s> {
    /// In tiles.
    pub size: Size,
    pub atlas: Atlas<'s>,
    /// Those that cover the maps, and so never each other.
    pub terrain: Vec<Patch>,
    /// What is laid over that, in order.
    pub figures: Vec<Patch>,
    pub captions: Vec<Caption>,
}

pub struct Patch {
    pub area: Rect,
    pub sprite: usize,
    /// What to say when it is pointed at.
    pub text: Option<String>,
}

pub struct Caption {
    /// Its top left corner, in pixels.
    pub at: Point,
    pub text: String,
    pub is_title: bool,
}

impl<'s> Atlas<'s> {
    pub fn new(sheets: &'s Sheets) -> Self {
        Self { sheets, sprites: Vec::new(), cells: FxHashMap::default(), figures: FxHashMap::default() }
    }

    pub fn figure(&mut self, figure: Figure) -> usize {
        *self.figures.entry(figure).or_insert_with(|| {
            self.sprites.push(figure.draw(self.sheets));
            self.sprites.len() - 1
        })
    }

    /// The sprite of each tile of a map, in reading order.
    pub fn terrain(&mut self, context: &Context, map: MapId) -> Vec<usize> {
        let (mut previous, sheets) = (None, self.sheets);
        let sprite = |cell: Cell| match previous {
            Some((same, sprite)) if same == cell => sprite,
            _ => previous.insert((cell, self.cell(cell))).1,
        };
        cells::of_map(context.city, &context.city.maps[map], sheets).map(sprite).collect()
    }

    fn cell(&mut self, cell: Cell) -> usize {
        *self.cells.entry(cell).or_insert_with(|| {
            self.sprites.push(cell.draw(self.sheets));
            self.sprites.len() - 1
        })
    }
}

impl<'s> Picture<'s> {
    fn empty(size: Size, sheets: &'s Sheets) -> Self {
        Self {
            size,
            atlas: Atlas::new(sheets),
            terrain: Vec::new(),
            figures: Vec::new(),
            captions: Vec::new(),
        }
    }

    /// One map of each of several games, in rows, each under its two lines.
    pub fn contact_sheet(
        sheets: &'s Sheets,
        games: &[(Selection, &[String; 2])],
        overlays: Overlays,
    ) -> Self {
        let maps: Vec<_> =
            games.iter().filter_map(|(own, caption)| Some((own, own.map?, *caption))).collect();
        let size = maps.first().map_or(Size::TILE, |(own, map, _)| own.context.city.maps[*map].size);
        let letters =
            maps.iter().flat_map(|(.., caption)| caption.iter().map(String::len)).max().unwrap_or(0);
        let cell = Size::new(size.width.max(letters as i32 * LETTER / TILE + 1) + 1, size.height + 3);
        let count = maps.len() as i32;
        let rows =
            (1..count).find(|rows| rows * rows * cell.height * 2 >= count * cell.width).unwrap_or(count);
        let columns = (count + rows - 1) / rows.max(1);
        let mut picture = Self::empty(
            Size::new(columns * cell.width + 1, (count + columns - 1) / columns.max(1) * cell.height),
            sheets,
        );
        for (position, (selection, map, caption)) in (0..).zip(maps) {
            let corner =
                Point::new(1 + position % columns * cell.width, 2 + position / columns * cell.height);
            picture.add_map(selection, overlays, map, size.at(corner));
            for (lift, text) in [23, 11].into_iter().zip(caption) {
                let at = Point::new(corner.x * TILE, corner.y * TILE - lift);
                picture.captions.push(Caption { at, text: text.clone(), is_title: true });
            }
        }
        picture
    }

    pub fn of(selection: &Selection<'s, '_>, overlays: Overlays) -> Self {
        let layout = Layout::new(&selection.context.world, selection.maps());
        let mut picture = Self::empty(layout.size, selection.sheets);
        if let Some(map) = selection.map.filter(|_| !selection.sheets.is_empty() && !overlays.rulers) {
            picture.size = selection.context.city.maps[map].size;
            picture.add_map(selection, overlays, map, picture.size.at_zero());
            return picture;
        }
        for placed in layout.maps {
            picture.add_map(selection, overlays, placed.map, placed.area);
            let corner = Point::new(placed.area.origin.x * TILE, placed.area.origin.y * TILE);
            let lift = match (selection.map, placed.stands_alone) {
                (Some(_), _) => Point::new(0, -26),
                (None, true) => Point::new(0, -13),
                (None, false) => Point::new(4, 4),
            };
            let room = (placed.area.size.width * TILE / LETTER) as usize;
            let title = selection.context.city.maps[placed.map]
                .name
                .chars()
                .map(|letter| if letter.is_control() { ' ' } else { letter })
                .take(room);
            picture.captions.push(Caption { at: corner + lift, text: title.collect(), is_title: true });
            if selection.map.is_some() {
                picture.add_rulers(corner, placed.area.size);
            }
        }
        picture
    }

    fn add_map(&mut self, selection: &Selection, overlays: Overlays, map: MapId, place: Rect) {
        let sprites = self.atlas.terrain(selection.context, map);
        for (y, row) in place.rows().zip(sprites.chunks(place.size.width as usize)) {
            let mut x = place.origin.x;
            for run in row.chunk_by(PartialEq::eq) {
                self.terrain.push(Patch {
                    area: Rect::new(x, y, run.len() as i32, 1),
                    sprite: run[0],
                    text: None,
                });
                x += run.len() as i32;
            }
        }
        let things = selection.things(map);
        let dimmed = dimmed(selection, map, &things);
        let figures =
            things.into_iter().filter_map(|thing| Some((thing.area, thing.figure?, Some(thing.text))));
        let (hidden, seen): (Vec<_>, Vec<_>) = figures.partition(|(_, figure, _)| figure.is_hidden());
        let content = &selection.context.city.maps[map];
        let sky = if overlays.daylight { Vec::new() } else { sky_over(content) };
        let solid = overlays.collision.then(|| selection.context.world.boards[map].solid.rects());
        let solid = solid.into_iter().flatten().map(|area| (area, Figure::Solid));
        let marks = sky
            .into_iter()
            .chain(solid)
            .chain(dimmed.rects().into_iter().map(|area| (area, Figure::OutOfReach)));
        let marks = marks.map(|(area, figure)| (area, figure, None));
        for (area, figure, text) in
            seen.into_iter().chain(marks).chain(hidden.into_iter().filter(|_| overlays.hidden))
        {
            let on_the_map = area.moved(place.origin).overlap(place);
            self.figures.extend(on_the_map.map(|area| Patch {
                area,
                sprite: self.atlas.figure(figure),
                text,
            }));
        }
    }

    fn add_rulers(&mut self, corner: Point, size: Size) {
        let mut number = |number: i32, at: fn(i32, i32) -> Point| {
            let text = number.to_string();
            self.captions.push(Caption {
                at: corner + at(number * TILE, text.len() as i32 * LETTER),
                text,
                is_title: false,
            });
        };
        for x in (0..size.width).step_by(2) {
            number(x, |along, width| Point::new(along + (TILE - width) / 2, -11));
        }
        for y in (0..size.height).step_by(2) {
            number(y, |along, width| Point::new(-width - 4, along + 4));
        }
    }
}

/// Weather and the time of day, and the darkness round a player who stands on the spawn.
pub fn sky_over(map: &Map) -> Vec<(Rect, Figure)> {
    let mut patches = Vec::new();
    if map.dark {
        let lit = Rect::tile(map.spawn).overlap(map.bounds()).map(|spawn| spawn.grown(sky::LIGHT_REACH));
        let (lit, far) =
            (lit.map(TileSet::from).unwrap_or_default(), Point::new(sky::LIGHT_REACH, sky::LIGHT_REACH));
        let all = TileSet::from(map.bounds());
        patches.extend(lit.and(&all).points().map(|at| (Rect::tile(at), Figure::Darkness(at - map.spawn))));
        patches.extend(all.without(&lit).rects().into_iter().map(|area| (area, Figure::Darkness(far))));
    }
    if map.weather != Weather::Clear || !matches!(map.time, TimeOfDay::Day | TimeOfDay::Clock) {
        patches.push((map.bounds(), Figure::Sky(map.weather, map.time)));
    }
    patches
}

/// What is out of reach, and the walls that touch nothing else. Whoever a player can walk up to is not.
fn dimmed(selection: &Selection, map: MapId, things: &[Thing]) -> TileSet {
    let Some(reach) = selection.reach(map) else { return TileSet::default() };
    let board = &selection.context.world.boards[map];
    let standing: TileSet = things
        .iter()
        .filter(|thing| thing.npc.is_some() || thing.kind == Kind::Gate)
        .map(|thing| thing.area)
        .collect();
    let mut lit = reach.clone();
    lit.flood(&board.solid.without(&board.surf).or(&board.ledges).or(&standing));
    board.all.without(&lit)
}
