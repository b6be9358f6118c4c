//! Recognises trees, and the walls and woods that they stand in.

use super::{Canvas, cover};
use crate::catalog::Layer::{Decor, Solid};
use crate::catalog::{Brush, Layer, Tree};
use crate::city::{Point, Rect, TileSet};
use crate::lower::{Paint, TREE};

/// A tree may stand partly under the `hidden` tiles, or have an object on its trunk.
pub fn paint(canvas: &mut Canvas, hidden: &TileSet) {
    for tree in Brush::trees() {
        let has_solid_top = |corner: &Point| {
            [0, 1].iter().all(|&x| canvas.target[Solid].get(*corner + Point::new(x, 0)) != 0)
        };
        let (walled, open): (Vec<_>, Vec<_>) =
            corners(canvas, tree, hidden).points().partition(has_solid_top);
        // A lone tree has a walkable top without being told.
        let (lone, woods): (Vec<_>, Vec<_>) =
            rectangles(&open).into_iter().partition(|rect| rect.size == TREE);
        let mut plain = [rectangles(&walled), lone].concat();
        plain.sort_by_key(|rect| (rect.origin.y, rect.origin.x));
        canvas.stroke(Paint::Trees { tree, walk_behind: false }, plain);
        canvas.stroke(Paint::Trees { tree, walk_behind: true }, woods);
    }
}

/// The top left tile of each tree that is still to be painted.
fn corners(canvas: &Canvas, tree: Tree, hidden: &TileSet) -> TileSet {
    let parts = tree.pieces().map(|((x, y), layer, tile)| (Point::new(x, y), layer, tile));
    let is_object = |tile| Brush::all().iter().any(|&(_, brush)| brush == Brush::Object(tile));
    let stands = |corner: Point| {
        let fits = |&(offset, layer, tile): &(Point, Layer, u32)| {
            let (at, found) = (corner + offset, canvas.target[layer].get(corner + offset));
            found == tile || hidden.contains(at) || layer == Decor && is_object(found)
        };
        canvas.target.bounds().encloses(TREE.at(corner)) && parts.iter().all(fits)
    };
    let mut corners = TileSet::default();
    for (offset, layer, tile) in parts {
        let missing = canvas.missing(layer, tile);
        let found = missing.points().map(|at| at - offset).filter(|&corner| stands(corner));
        corners = corners.or(&found.map(Rect::tile).collect());
    }
    corners
}

/// The trees of one rectangle stand two tiles apart, so there are four lattices to cover.
fn rectangles(corners: &[Point]) -> Vec<Rect> {
    let on_lattice = |shift: Point| {
        let own = corners.iter().filter(|corner| (corner.x % 2, corner.y % 2) == (shift.x, shift.y));
        let halved = own.map(|corner| Rect::new(corner.x / 2, corner.y / 2, 1, 1)).collect();
        let rects = cover::tighten(&cover::rectangles(&halved, &TileSet::default()), &[]);
        rects.into_iter().map(move |Rect { origin, size }| {
            Rect::new(origin.x * 2, origin.y * 2, size.width * 2, size.height * 2).moved(shift)
        })
    };
    TREE.at_zero().points().flat_map(on_lattice).collect()
}
