//! Recognises water, and paths and the like.

use std::sync::LazyLock;

use super::{Canvas, cover};
use crate::catalog::Layer::{Above, Behavior as Behaviors, Decor, Ground, Solid, Zone};
use crate::catalog::{Behavior, Brush, Terrain, tiles};
use crate::city::TileSet;
use crate::lower::Paint;

/// Each may run under those after it, so grass goes first and paths last.
static GROUNDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let grounds = Brush::all()
        .iter()
        .rev()
        .filter_map(|&(_, brush)| if let Brush::Ground(tile) = brush { Some(tile) } else { None });
    let mut grounds: Vec<_> = grounds.collect();
    grounds.sort_by_key(|&tile| tile != tiles::GRASS);
    grounds
});

pub fn has_brush(tile: u32) -> bool {
    tile == tiles::WATER || GROUNDS.contains(&tile)
}

/// Ground removes patches, so any that has one on it goes first.
pub fn paint_under_patches(canvas: &mut Canvas) {
    let patches = canvas.wanted_if(Decor, Terrain::is_piece);
    for tile in GROUNDS.iter().copied().filter(|_| !patches.is_empty()) {
        let missing = canvas.missing(Ground, tile);
        let mut under = missing.and(&patches);
        under.flood(&missing);
        canvas.cover(Paint::Ground(tile), &under, &TileSet::default());
    }
}

pub fn paint(canvas: &mut Canvas) {
    let patches = canvas.painted[Decor].select(Terrain::is_piece);
    let kept = patches.and(&canvas.wanted_if(Decor, Terrain::is_piece));
    let to_be_bared = patches.and(&canvas.wanted(Decor, tiles::EMPTY));
    for (position, tile) in GROUNDS.iter().copied().enumerate() {
        let own = canvas.wanted(Ground, tile).without(&kept);
        let need = canvas.missing(Ground, tile).or(&to_be_bared).and(&own);
        if !need.is_empty() {
            let later = GROUNDS[position + 1..].iter().map(|&tile| canvas.missing(Ground, tile));
            canvas.cover(Paint::Ground(tile), &need, &later.fold(own, |spare, later| spare.or(&later)));
        }
    }
}

pub fn paint_water(canvas: &mut Canvas) {
    if !canvas.has(Ground, tiles::WATER) {
        return;
    }
    let surfed = canvas.wanted(Behaviors, Behavior::Surf.value());
    // What stands in the water has wiped out whether it was for surfing.
    let in_doubt = canvas.wanted_if(Decor, |_| true);
    for zone in canvas.zones().into_iter().chain([0]) {
        for surf in [true, false] {
            let dry = canvas.missing(Ground, tiles::WATER);
            let dry = if zone == 0 { dry } else { dry.and(&canvas.wanted(Zone, zone)) };
            let mut need = if surf { dry.and(&surfed) } else { dry.clone() };
            need.flood(&dry.and(&in_doubt));
            if !need.is_empty() {
                flood(canvas, Paint::Water { surf, zone }, &need);
            }
        }
    }
}

/// Water runs under bridges. It also runs under islands of grass, if putting those back takes less.
fn flood(canvas: &mut Canvas, paint: Paint, need: &TileSet) {
    let untouched = canvas.all().without(&canvas.marked(&[Decor, Above, Solid, Zone]));
    let to_come = [tiles::WATER].iter().chain(GROUNDS.iter()).map(|&tile| canvas.missing(Ground, tile));
    let bridges = to_come.fold(TileSet::default(), |all, more| all.or(&more)).and(&untouched);
    let grass = canvas.wanted(Ground, tiles::GRASS).and(&untouched);
    let around = cover::rectangles(need, &bridges);
    let under = cover::rectangles(need, &bridges.or(&grass));
    let islands = cover::rectangles(&grass.and(&under.iter().copied().collect()), &bridges.without(need));
    let is_simpler = under.len() + islands.len() + 1 < around.len();
    canvas.stroke(paint, if is_simpler { under } else { around });
}
