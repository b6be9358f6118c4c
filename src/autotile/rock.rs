//! Cliffs and the walls of caves, which rise in steps.

use super::Canvas;
use super::materials::around;
use crate::catalog::edges::Edges;
use crate::catalog::{Dir, Layer};
use crate::city::TileSet;

/// How far each step stands behind the one below it. The first makes a face two tiles high, as a mouth needs.
const SETBACKS: [usize; 2] = [1, 2];

/// Some open tiles, with the rock between them that is only one tile thick. Rock goes on beyond the map.
pub fn with_thin_rock(open: &TileSet) -> TileSet {
    let pairs = open.or(&open.shifted(Dir::Right));
    let squares = pairs.or(&pairs.shifted(Dir::Down));
    let pairs = squares.and(&squares.shifted(Dir::Left));
    pairs.and(&pairs.shifted(Dir::Up)).or(open)
}

/// Draws the steps above the `foot`, which is all that they must stand back from, and the lowest face.
pub fn terrace(canvas: &mut Canvas, layer: Layer, edges: &Edges, rock: &TileSet, mut foot: TileSet) {
    let bounds = TileSet::from(canvas.map.bounds());
    for setback in SETBACKS {
        foot = with_thin_rock(&(1..setback).fold(foot, |foot, _| around(&foot)));
        let step = bounds.without(&foot);
        if step.is_empty() {
            return;
        }
        canvas.outline(layer, edges, &step.and(rock), &step, |_| true);
        foot = around(&foot);
    }
}
