//! Works out the brushes that paint a map.
//!
//! Each stage proposes strokes for what it recognises, and paints them with the compiler's own brushes. The
//! next stage sees what is still wrong, and the last sets that right with raw numbers. So a poor guess
//! costs a longer source, and never a different map.

mod border;
mod buildings;
mod canvas;
mod cover;
mod ground;
mod lines;
mod patches;
mod raw;
mod repaint;
mod rules;
mod scenery;
mod sketch;
mod things;
mod trees;
mod write;

pub use buildings::Site;
use canvas::Canvas;
pub use cover::rectangles;
pub use repaint::repaint;
use sketch::Sketch;
pub use write::Writer;

use super::exits::Opening;
use crate::catalog::{Floor, Layer};
use crate::city::{Map, Point, Rect, TileSet};
use crate::lower::Paint;

/// What a map's other statements paint, and which numbers its brushes have names for.
#[derive(Clone)]
pub struct Given {
    pub usual_floor: u32,
    pub is_room: bool,
    /// The tile of each door as it is written, which ends up walkable.
    pub doors: Vec<Point>,
    pub exits: Vec<Opening>,
    /// The tiles that the `gate` option of a door or an exit closes.
    pub gated: TileSet,
    pub sign_posts: TileSet,
    pub zones: u32,
    pub gates: Vec<u32>,
}

/// How to paint a map.
pub struct Plan {
    /// `None` for the usual one.
    pub floor: Option<Floor>,
    pub is_bare: bool,
    /// The openings of its border that lead nowhere.
    pub gaps: Vec<Opening>,
    pub coats: Vec<Coat>,
}

/// One statement of a [`Plan`].
pub enum Coat {
    Border(Paint),
    Stroke(Stroke),
    Sketch(Sketch),
    Building(Site),
    /// One of the map's doors, by its position, with the building that it belongs to.
    Door(usize, Option<Site>),
    /// A block of a grid's own numbers, in reading order.
    Rows(Layer, Rect, Vec<u32>),
}

/// One brush over some rectangles, which may overlap.
pub struct Stroke {
    paint: Paint,
    rects: Vec<Rect>,
}

impl Plan {
    pub fn of(floor: Option<Floor>, coats: Vec<Coat>) -> Self {
        Self { floor, is_bare: false, gaps: Vec::new(), coats }
    }

    /// Roughly how much text it takes.
    pub fn bytes(&self) -> usize {
        let of_coat = |coat: &Coat| match coat {
            Coat::Stroke(stroke) => 12 + stroke.rects.len() * 14,
            Coat::Sketch(sketch) => sketch.keys.len() * 20 + sketch.bounds.size.tiles() * 4,
            Coat::Rows(_, rect, _) => 24 + rect.size.tiles() * 6,
            Coat::Border(_) | Coat::Building(_) | Coat::Door(..) => 20,
        };
        self.coats.iter().map(of_coat).sum::<usize>() + self.gaps.len() * 20
    }

    pub fn add_plain(&mut self, rects: Vec<Rect>) {
        if !rects.is_empty() {
            self.coats.push(Coat::Stroke(Stroke { paint: Paint::Plain, rects }));
        }
    }

    /// Leaves the grids to `extra`.
    pub fn abandon(&mut self) {
        self.coats.retain(|coat| matches!(coat, Coat::Door(..)));
        self.gaps.clear();
    }
}

impl Stroke {
    fn tiles(&self) -> TileSet {
        self.rects.iter().copied().collect()
    }

    fn bounds(&self) -> Rect {
        self.rects.iter().copied().reduce(Rect::around).unwrap_or_default()
    }
}

pub fn plan(map: &Map, given: &Given) -> Plan {
    let usual = paint(Canvas::new(map, given, false));
    let is_closed = |at| map[Layer::Solid].get(at) != 0 || given.doors.contains(&at);
    if !given.is_room || map.bounds().room_walls().flat_map(Rect::points).all(is_closed) {
        return usual;
    }
    let bare = Plan { is_bare: true, ..paint(Canvas::new(map, given, true)) };
    if bare.bytes() < usual.bytes() { bare } else { usual }
}

/// Paints from the ground up, so that each stroke may run under what comes later.
fn paint(mut canvas: Canvas) -> Plan {
    let sites = buildings::find(&canvas);
    let footprints: TileSet = sites.iter().map(Site::footprint).collect();
    let border = border::find(&canvas, &footprints);
    let border_if = |is_late| border.iter().filter(move |border| border.is_late == is_late);

    border_if(false).for_each(|border| border.paint(&mut canvas));
    rules::paint_open_zones(&mut canvas, &footprints);
    ground::paint_under_patches(&mut canvas);
    patches::paint(&mut canvas);
    ground::paint_water(&mut canvas);
    ground::paint(&mut canvas);
    scenery::paint_plants(&mut canvas, &footprints);
    border_if(true).for_each(|border| border.paint(&mut canvas));
    trees::paint(&mut canvas, &footprints);
    buildings::paint(&mut canvas, sites);
    trees::paint(&mut canvas, &TileSet::default());
    things::paint(&mut canvas);
    scenery::paint_objects(&mut canvas);
    rules::paint(&mut canvas);
    raw::paint(&mut canvas);

    let gaps = border.map(|border| border.gaps).unwrap_or_default();
    Plan { floor: canvas.named_floor, is_bare: false, gaps, coats: sketch::gather(canvas.coats) }
}
