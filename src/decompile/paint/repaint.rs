//! The brushes that turn one version of a map into another.

use super::{
    Canvas, Coat, Given, Plan, Site, buildings, ground, patches, raw, rules, scenery, sketch, things, trees,
};
use crate::catalog::Layer;
use crate::city::{Map, TileSet};

/// The stages of a whole map, but for its border and doors, on a canvas that starts as `earlier`.
pub fn repaint(map: &Map, earlier: &Map, given: &Given) -> Plan {
    let mut canvas = Canvas::new(map, given, true);
    canvas.painted.grids.clone_from(&earlier.grids);
    let (mut sites, wrong) = (buildings::find(&canvas), canvas.wrong(Layer::Decor));
    sites.retain(|site| wrong.and(&site.footprint().into()).count() * 2 > site.footprint().size.tiles());
    let footprints: TileSet = sites.iter().map(Site::footprint).collect();

    ground::paint_under_patches(&mut canvas);
    patches::paint(&mut canvas);
    ground::paint_water(&mut canvas);
    ground::paint(&mut canvas);
    scenery::paint_plants(&mut canvas, &footprints);
    trees::paint(&mut canvas, &footprints);
    buildings::paint(&mut canvas, sites);
    things::paint(&mut canvas);
    scenery::paint_objects(&mut canvas);
    rules::paint(&mut canvas);
    raw::paint(&mut canvas);

    let coats = canvas.coats.into_iter().filter_map(|coat| match coat {
        Coat::Door(_, site) => site.map(Coat::Building),
        other => Some(other),
    });
    Plan::of(canvas.named_floor, sketch::gather(coats.collect()))
}
