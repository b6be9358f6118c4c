//! Recognises what draws nothing: behaviors, walls, zones and gates.

use super::Canvas;
use crate::catalog::Layer::{Above, Behavior as Behaviors, Decor, Gate, Ground, Solid, Zone};
use crate::catalog::{Behavior, Terrain, tiles};
use crate::city::{Rect, TileSet};
use crate::lower::Paint;

/// A zone on bare ground, as in a cave, goes first: what is painted on it then cuts its own holes.
pub fn paint_open_zones(canvas: &mut Canvas, footprints: &TileSet) {
    let zones = canvas.zones();
    if zones.is_empty() {
        return;
    }
    let zoneless = canvas.wanted_if(Decor, |tile| tile == tiles::FLOWERS || Terrain::is_piece(tile));
    let with_own_zone = canvas.wanted(Ground, tiles::WATER).or(&canvas.wanted(Decor, tiles::TALL_GRASS));
    let bare = canvas.wanted(Decor, tiles::EMPTY);
    for zone in zones {
        let own = canvas.wanted(Zone, zone);
        let need = own.without(&with_own_zone);
        if !need.and(&bare).is_empty() && own.and(&zoneless).is_empty() {
            canvas.cover(Paint::Raw(Zone, zone), &need, &with_own_zone.or(&zoneless).or(footprints));
        }
    }
}

pub fn paint(canvas: &mut Canvas) {
    canvas.anticipate();
    let cleared = [Decor, Above, Solid, Behaviors, Zone];
    let is_empty = |empty: TileSet, &layer| empty.and(&canvas.wanted(layer, 0));
    let empty = cleared.iter().fold(canvas.all(), is_empty);
    canvas.cover(Paint::Clear, &empty.and(&canvas.marked(&cleared)), &TileSet::default());

    for value in canvas.values(Behaviors).into_iter().filter(|&value| value != Behavior::Surf.value()) {
        let paint = Paint::Behavior(Behavior::from_value(value));
        canvas.cover(paint, &canvas.missing(Behaviors, value), &TileSet::default());
    }
    let doors = canvas.given.doors.iter().copied().map(Rect::tile).collect();
    canvas.cover(Paint::Raw(Solid, 1), &canvas.missing(Solid, 1), &canvas.wanted(Solid, 1).or(&doors));

    let zones = canvas.zones().into_iter().map(|zone| (Zone, zone));
    let gates = canvas.values(Gate).into_iter().filter(|gate| canvas.given.gates.contains(gate));
    for (layer, value) in zones.chain(gates.map(|gate| (Gate, gate))) {
        canvas.cover(Paint::Raw(layer, value), &canvas.missing(layer, value), &canvas.wanted(layer, value));
    }
}
