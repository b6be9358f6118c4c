//! A patch is on `decor`, so whatever is painted on it cuts a hole in it. The ground fills that hole.

use super::Canvas;
use crate::catalog::Layer::{Decor, Ground};
use crate::catalog::{Dir, Look, Term, Terrain};
use crate::city::Map;

pub fn draw(canvas: &mut Canvas) {
    let decor = &canvas.map[Decor];
    let pieces = decor.select(Terrain::is_piece);
    if pieces.is_empty() {
        return;
    }
    let is_standing =
        |tile| !Terrain::is_piece(tile) && Look::of(tile).is_some_and(|look| look != Look::Path);
    let ground = canvas.map[Ground].select(|tile| Look::of(tile) == Some(Look::Floor));
    for at in decor.select(is_standing).and(&pieces.neighbours()).and(&ground).points() {
        let reaching = Dir::ALL.iter().find_map(|&side| {
            let piece = canvas.map[Decor].get(at.step(side));
            Terrain::of(piece).filter(|terrain| terrain.goes_on(piece, side.opposite()))
        });
        if let Some(terrain) = reaching {
            canvas.set(Ground, at, terrain.piece(1, 1));
        }
    }
}

pub fn undo(map: &mut Map, floor: u32) {
    let beside = map[Decor].select(Terrain::is_piece).neighbours();
    let holes = beside.and(&map[Decor].select(|tile| !Terrain::is_piece(tile)));
    let filled = holes.and(&map[Ground].select(Terrain::is_piece));
    map[Ground].fill_set(&filled, floor);
}
