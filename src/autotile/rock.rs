//! Cliffs and the walls of caves, which rise in steps.

use super::{Canvas, speckle};
use crate::catalog::Layer;
use crate::catalog::edges::Edges;
use crate::city::TileSet;

/// How far each step stands behind the one below it. The first makes a face two tiles high, as a mouth needs.
const SETBACKS: [i32; 2] = [1, 2];

/// Some open tiles, with the rock between them that is only one tile thick. Rock goes on beyond the map.
pub fn with_thin_rock(open: &TileSet) -> TileSet {
    open.squares().square_corners().or(open)
}

/// Draws the steps above the `foot`, which is all that they must stand back from, and the lowest face. A `crag`
/// stands here and there on the highest.
pub fn terrace(
    canvas: &mut Canvas,
    layer: Layer,
    (edges, crag): (&Edges, u32),
    rock: &TileSet,
    mut foot: TileSet,
) {
    let [bounds, inland] = [0, -1].map(|by| TileSet::from(canvas.map.bounds().grown(by)));
    for setback in SETBACKS {
        foot = with_thin_rock(&foot.dilated(setback - 1));
        // A step with no room for a top would be a heap on the one below.
        let high = bounds.without(&foot);
        let mut step = high.eroded(1).or(&high.without(&inland));
        step.flood(&high);
        foot = bounds.without(&step);
        if step.is_empty() {
            return;
        }
        canvas.outline(layer, edges, &step.and(rock), &step, |_| true);
        foot = foot.dilated(1);
    }
    canvas.put(layer, &speckle(&rock.without(&foot), 4), crag);
}
