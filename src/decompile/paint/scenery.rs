//! Recognises plants, and the objects of one tile.

use super::Canvas;
use crate::catalog::Layer::{Behavior, Decor, Ground, Solid, Zone};
use crate::catalog::{Brush, Terrain, tiles};
use crate::city::{Rect, TileSet};
use crate::lower::Paint;

/// Plants run under whatever is put on them later. All but a building leaves their zone there.
pub fn paint_plants(canvas: &mut Canvas, footprints: &TileSet) {
    let dry = canvas.all().without(&canvas.wanted(Ground, tiles::WATER));
    let unpainted = dry.without(&canvas.marked(&[Solid]));
    let is_put_on = |tile| tile != tiles::TALL_GRASS && !Terrain::is_piece(tile);
    let covered = canvas.wanted_if(Decor, is_put_on).and(&unpainted);
    let flowers = canvas.wanted(Decor, tiles::FLOWERS);
    let plants = Brush::all()
        .iter()
        .filter_map(|&(_, brush)| if let Brush::Plant(tile) = brush { Some((tile, 0)) } else { None });
    let grasses = canvas.zones().into_iter().map(|zone| (tiles::TALL_GRASS, zone));
    let mut planted = TileSet::default();
    for (tile, zone) in grasses.chain(plants) {
        // Older cities use tall grass as a solid bush.
        let missing = canvas.missing(Decor, tile).and(&dry);
        let missing =
            if tile == tiles::TALL_GRASS { missing.without(&canvas.wanted(Solid, 1)) } else { missing };
        if missing.is_empty() {
            continue;
        }
        let in_zone = canvas.wanted(Zone, zone);
        let mut need = if zone == 0 { missing } else { missing.and(&in_zone) };
        if zone != 0 {
            need.flood(&covered.and(&canvas.missing(Zone, zone)));
        }
        let spare = covered.and(&in_zone.or(footprints).or(&flowers)).and(&need.neighbours().or(footprints));
        canvas.cover(Paint::Plant { tile, zone }, &need, &spare.without(&planted));
        planted = planted.or(&need);
    }
}

/// An object that can be walked through is left to raw paint, unless a door or a ledge explains that.
pub fn paint_objects(canvas: &mut Canvas) {
    let doors: TileSet = canvas.given.doors.iter().copied().map(Rect::tile).collect();
    let explained = canvas.wanted(Solid, 1).or(&canvas.wanted_if(Behavior, |_| true)).or(&doors);
    for &(_, brush) in Brush::all() {
        if let Brush::Object(tile) = brush {
            let need = canvas.missing(Decor, tile).and(&explained).without(&canvas.given.sign_posts);
            canvas.cover(Paint::Object(tile), &need, &canvas.given.sign_posts);
        }
    }
}
