//! Filling a room with the furniture of its theme, the same way every time.

use super::Painter;
use super::brushes::Paint;
use super::scatter::splitmix64;
use crate::ast::{Field, Keyword, key};
use crate::catalog::themes::Interior;
use crate::catalog::{Brush, BrushId, Dir, Layer, Part, Picture, Term, tiles};
use crate::city::{Point, Rect, Size, TileSet};
use crate::lower::Located;
use crate::lower::error::ShapeError;
use crate::lower::layout::Placed;

/// A room gets one thing in the open for so many tiles.
const TILES_TO_A_THING: usize = 30;
/// How far a trainer sees and walks up.
const SIGHT: i32 = 4;

/// One `furnish` at work.
struct Furnisher<'f, 'p, 'c, 'a> {
    painter: &'f mut Painter<'p, 'c, 'a>,
    by: Located,
    /// The tiles that must stay as they are.
    needed: TileSet,
    /// Those and their neighbours, which must stay open.
    kept: TileSet,
    dice: u64,
}

impl<'a> Painter<'_, '_, 'a> {
    pub(super) fn furnish(&mut self, placed: &Placed<'a>, all: &[Placed<'a>]) {
        let (by, bounds) = (self.located(placed), self.map.bounds());
        let Some(interior) = self.painted.style.theme.map(|theme| theme.interior()) else {
            return self.cx.report(by.span, ShapeError::NothingToFurnish);
        };
        if self.cx.visit_tiles(bounds.size.tiles() * 64, by.span).is_none() {
            return;
        }
        let dice = u64::from(placed.statement().value(key::Seed).copied().unwrap_or(0)) << 32;
        let needed = self.needed_tiles(all);
        let mut furnisher =
            Furnisher { kept: needed.or(&needed.neighbours()), needed, painter: self, by, dice };
        furnisher.line_wall(interior);
        furnisher.fill_the_open(interior);
        furnisher.fill_corners(interior);
    }

    /// Where people stand, look and walk, where the player slides or lands, and every place that the source names.
    fn needed_tiles(&self, all: &[Placed]) -> TileSet {
        let places = self
            .cx
            .places
            .iter()
            .filter(|place| place.map == self.layout.map && place.bounds.size == Size::TILE);
        let mut needed = self.in_the_way.or(&places.map(|place| place.bounds).collect());
        for placed in all {
            let (statement, bounds) = (placed.statement(), placed.area.bounds());
            if statement.keyword == Keyword::Trainer || statement.has(Field::Approach) {
                let facing = statement
                    .value(key::Facing)
                    .copied()
                    .or(self.layout.facing_at(bounds.origin))
                    .unwrap_or_default();
                needed.add(Rect::between(bounds.origin, bounds.origin.towards(facing, SIGHT)));
            } else if matches!(statement.keyword, Keyword::Mark | Keyword::Trigger) {
                needed.add(bounds);
            }
        }
        let acting = self.map[Layer::Behavior].select(|_| true).or(&self.map[Layer::Gate].select(|_| true));
        needed.or(&acting)
    }
}

impl Furnisher<'_, '_, '_, '_> {
    fn draw(&mut self) -> u64 {
        self.dice += 1;
        splitmix64(self.dice)
    }

    fn roll(&mut self, sides: usize) -> usize {
        (self.draw() % sides.max(1) as u64) as usize
    }

    /// The floor within the walls.
    fn floor(&self) -> Rect {
        Rect::between(Point::new(1, tiles::WALL_ROWS), self.painter.map.bounds().last() - Point::new(1, 1))
    }

    /// The brushes take turns, and stand at uneven heights, so that one side is no mirror of the other.
    fn fill_corners(&mut self, interior: &Interior) {
        let brushes: Vec<_> = interior.in_corners.iter().filter_map(|word| BrushId::named(word)).collect();
        let (floor, first, raised) = (self.floor(), self.roll(brushes.len()), self.roll(2));
        let mut in_turn = brushes.iter().copied().cycle().skip(first);
        for side in 0..2 {
            for is_north in [false, true].into_iter().take(if interior.along_wall.len() < 3 { 2 } else { 1 })
            {
                let Some(brush) = in_turn.next() else { return };
                let size = brush.picture().size();
                let x = if side == 1 { floor.columns().end - size.width } else { floor.origin.x };
                let lift = if side == raised && brushes.len() > 1 { 1 + self.roll(2) as i32 } else { 0 };
                let lowest = floor.rows().end - size.height;
                let rows = if is_north { [floor.origin.y; 2] } else { [lowest - lift, lowest] };
                rows.into_iter().any(|y| self.put(brush, Point::new(x, y)));
            }
        }
    }

    /// Things of one use are listed together, and most walls begin with the first of them.
    fn line_wall(&mut self, interior: &Interior) {
        let brushes: Vec<_> = interior.along_wall.iter().filter_map(|word| BrushId::named(word)).collect();
        let (mut x, mut next) = (1, self.roll(3) / 2 * self.roll(brushes.len()));
        while self.floor().columns().contains(&x) {
            let in_turn = (next..next + brushes.len()).map(|turn| (turn, brushes[turn % brushes.len()]));
            let corner = |brush: BrushId| Point::new(x, tiles::WALL_ROWS - brush.picture().wall_rows());
            match in_turn.into_iter().find(|&(_, brush)| self.put(brush, corner(brush))) {
                Some((turn, brush)) => {
                    // A wall with few kinds of thing on it is left barer.
                    let gap = if brushes.len() < 3 { 2 } else { self.roll(4) as i32 / 3 };
                    (x, next) = (x + brush.picture().width + gap, turn + 1);
                }
                None => x += 1,
            }
        }
    }

    /// Each brush is used once before any is used again.
    fn fill_the_open(&mut self, interior: &Interior) {
        let floor = self.floor();
        let mut corners: Vec<_> = floor.points().map(|at| (self.draw(), at)).collect();
        corners.sort_unstable();
        let mut brushes: Vec<_> =
            interior.in_the_open.iter().filter_map(|word| BrushId::named(word)).collect();
        let (mut room_left, mut corners) = (floor.size.tiles(), vec![corners.into_iter(); brushes.len()]);
        let (mut turn, mut last) = (0, None);
        while room_left > TILES_TO_A_THING / 3 && !brushes.is_empty() {
            turn %= brushes.len();
            let brush = brushes[turn];
            let size = brush.picture().size();
            // Things stand in rows where they can.
            let in_line = last.into_iter().flat_map(|last: Rect| {
                floor.columns().map(move |x| Point::new(x, last.rows().end - size.height))
            });
            let mut places = in_line.chain(corners[turn].by_ref().map(|(_, corner)| corner));
            if let Some(corner) = places.find(|&corner| self.put_in_the_open(brush, corner)) {
                last = Some(size.at(corner));
                let share = TILES_TO_A_THING.max(if brush.word() == "table" { 60 } else { size.tiles() * 4 });
                (room_left, turn) = (room_left.saturating_sub(share), turn + 1);
            } else {
                drop(places);
                brushes.remove(turn);
                drop(corners.remove(turn));
            }
        }
    }

    /// With open floor all round it, and a table with its chairs.
    fn put_in_the_open(&mut self, brush: BrushId, corner: Point) -> bool {
        let Some(block) = solid_part(brush.picture(), corner) else { return false };
        let (map, is_table) = (&self.painter.map, brush.word() == "table");
        let is_clear = |at| map[Layer::Solid].get(at) == 0;
        let margin = if is_table {
            Rect::between(block.origin - Point::new(2, 1), block.last() + Point::new(2, 1))
        } else {
            block.grown(1)
        };
        if !margin.points().all(is_clear) || !self.put(brush, corner) {
            return false;
        }
        for (word, x) in [("chair", corner.x - 1), ("chair_west", block.columns().end)] {
            if let Some(chair) = BrushId::named(word).filter(|_| is_table) {
                for y in block.rows() {
                    self.put(chair, Point::new(x, y));
                }
            }
        }
        true
    }

    /// Puts a brush down if it fits, and says whether it did.
    fn put(&mut self, brush: BrushId, corner: Point) -> bool {
        let picture = brush.picture();
        let paint = match brush.brush() {
            Brush::Object(tile) => Paint::Object(tile),
            _ => Paint::Thing(picture),
        };
        let fits = self.has_room(picture, corner) && self.leaves_a_way_round(picture, corner);
        if fits {
            self.painter.stroke(paint, picture.size().at(corner).into(), self.by.clone());
        }
        fits
    }

    fn has_room(&self, picture: &Picture, corner: Point) -> bool {
        let (map, floor) = (&*self.painter.map, self.floor());
        picture.at(corner).all(|(at, piece)| match piece.part {
            Part::Wall => {
                let is_bare = map[Layer::Solid].get(at) != 0 && map[Layer::Decor].get(at) == tiles::EMPTY;
                let faces_floor = map[Layer::Solid].get(Point::new(at.x, floor.origin.y)) == 0;
                is_bare
                    && faces_floor
                    && floor.columns().contains(&at.x)
                    && !self.painter.in_the_way.contains(at)
            }
            Part::Underfoot => {
                floor.contains(at) && self.painter.is_free(at, false) && !self.needed.contains(at)
            }
            _ => floor.contains(at) && self.painter.is_free(at, false) && !self.kept.contains(at),
        })
    }

    /// Whether the open tiles round its solid part hang together, so that any way through it can go round.
    /// Whoever stands there counts as a wall.
    fn leaves_a_way_round(&self, picture: &Picture, corner: Point) -> bool {
        let Some(block) = solid_part(picture, corner) else { return true };
        let map = &*self.painter.map;
        let is_open = |at: &Point| {
            !block.contains(*at) && map.bounds().contains(*at) && map[Layer::Solid].get(*at) == 0
        };
        let ring: TileSet = block.grown(1).points().filter(is_open).map(Rect::tile).collect();
        let beside: TileSet = Dir::ALL.iter().map(|&dir| block.moved(Point::default().step(dir))).collect();
        let mut round = TileSet::default();
        if let Some(start) = ring.and(&beside).first() {
            round.insert(start);
        }
        round.flood(&ring.without(&self.painter.in_the_way));
        ring.and(&beside).without(&round).is_empty()
    }
}

/// What stands on the floor of a picture, as one rectangle.
fn solid_part(picture: &Picture, corner: Point) -> Option<Rect> {
    let solid = picture.at(corner).filter(|(_, piece)| piece.part == Part::Solid);
    solid.map(|(at, _)| Rect::tile(at)).reduce(Rect::around)
}
