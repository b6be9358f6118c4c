//! Recognises furniture, and the other things of a fixed size.

use super::Canvas;
use crate::catalog::{Brush, Layer, Part, Picture};
use crate::city::{Point, Rect, TileSet};
use crate::lower::Paint;

/// What is walked on goes first, since other things may stand on it.
pub fn paint(canvas: &mut Canvas) {
    let things = Brush::all()
        .iter()
        .filter_map(|&(_, brush)| if let Brush::Thing(picture) = brush { Some(picture) } else { None });
    let (flat, upright): (Vec<_>, Vec<_>) =
        things.partition(|picture| picture.pieces.iter().all(|piece| piece.part == Part::Underfoot));
    for picture in flat.into_iter().chain(upright) {
        let mut corners = TileSet::default();
        for piece in &picture.pieces {
            let found = canvas.missing(piece.layer(), piece.tile);
            corners = corners.or(&found.points().map(|at| Rect::tile(at - piece.offset())).collect());
        }
        let standing = corners.points().filter(|&corner| stands(canvas, picture, corner));
        let areas = standing.map(|corner| picture.size().at(corner)).collect();
        canvas.stroke(Paint::Thing(picture), areas);
    }
}

/// Whether all of it is there, but for walkable tiles that have something solid on them.
fn stands(canvas: &Canvas, picture: &Picture, corner: Point) -> bool {
    let map = canvas.target;
    map.bounds().encloses(picture.size().at(corner))
        && picture.at(corner).all(|(at, piece)| {
            let (found, is_solid) = (map[piece.layer()].get(at), map[Layer::Solid].get(at) != 0);
            match piece.is_solid() {
                true => found == piece.tile && is_solid,
                false => found == piece.tile || found != 0 && is_solid && piece.part == Part::Underfoot,
            }
        })
}
