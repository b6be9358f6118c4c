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
mod rules;
mod scenery;
mod sketch;
mod trees;
mod write;

pub use buildings::Site;
use canvas::Canvas;
use sketch::Sketch;
pub use write::Writer;

use super::exits::Opening;
use crate::catalog::{Floor, Layer};
use crate::city::{Map, Point, Rect, TileSet};
use crate::lower::Paint;

/// What a map's other statements paint, and which numbers its brushes have names for.
pub struct Given {
    pub usual_floor: Floor,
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
    pub floor: Floor,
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
    /// A block of a grid's own numbers.
    Rows(Layer, Rect),
}

/// One brush over some rectangles, which may overlap.
pub struct Stroke {
    paint: Paint,
    rects: Vec<Rect>,
}

impl Stroke {
    fn tiles(&self) -> TileSet {
        self.rects.iter().copied().collect()
    }

    fn bounds(&self) -> Rect {
        self.rects.iter().copied().reduce(Rect::around).unwrap_or_default()
    }
}

/// Paints from the ground up, so that each stroke may run under what comes later.
pub fn plan(map: &Map, given: &Given) -> Plan {
    let mut canvas = Canvas::new(map, given);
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
    scenery::paint_objects(&mut canvas);
    rules::paint(&mut canvas);
    raw::paint(&mut canvas);

    let gaps = border.map(|border| border.gaps).unwrap_or_default();
    Plan { floor: canvas.floor, is_bare: canvas.is_bare, gaps, coats: sketch::gather(canvas.coats) }
}
