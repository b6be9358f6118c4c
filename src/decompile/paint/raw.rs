//! Sets right with raw numbers whatever the brushes have left wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Canvas, Coat, cover};
use crate::catalog::{Layer, Term};
use crate::city::{Rect, TileSet};
use crate::lower::Paint;

/// How many of a grid's commonest numbers are tried as fills.
const MOST_FILLS: usize = 24;
/// A rectangle takes about as much text as this many numbers of a block.
const RECTANGLE: usize = 4;

pub fn paint(canvas: &mut Canvas) {
    canvas.anticipate();
    for &layer in Layer::ALL {
        let wrong = canvas.wrong(layer);
        if !wrong.is_empty() {
            let rest = fill(canvas, layer, wrong);
            blocks(canvas, layer, &rest);
        }
    }
}

/// Paints the numbers that come in large rectangles, and gives what is still wrong.
fn fill(canvas: &mut Canvas, layer: Layer, mut wrong: TileSet) -> TileSet {
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    wrong.points().for_each(|at| *counts.entry(canvas.target[layer].get(at)).or_default() += 1);
    let mut commonest: Vec<_> = counts.into_iter().collect();
    commonest.sort_by_key(|&(_, count)| Reverse(count));
    for (value, count) in commonest.into_iter().take(MOST_FILLS) {
        let own = canvas.wanted(layer, value);
        let rects = cover::rectangles(&wrong.and(&own), &wrong.or(&own));
        // A number that is scattered among others is in their block anyway.
        let spanned: usize = rects.iter().map(|rect| rect.size.tiles()).sum();
        if count >= (rects.len() + 1) * RECTANGLE && count * 2 > spanned {
            canvas.stroke(Paint::Raw(layer, value), rects);
            wrong = wrong.without(&own);
        }
    }
    wrong
}

/// A block of rows for each clump of several numbers. Clumps of one number share a statement.
fn blocks(canvas: &mut Canvas, layer: Layer, wrong: &TileSet) {
    let grid = &canvas.target[layer];
    let (mut plain, mut written) = (BTreeMap::<u32, TileSet>::new(), TileSet::default());
    for clump in wrong.patches() {
        let clump = clump.without(&written);
        let Some(bounds) = clump.runs().reduce(Rect::around) else { continue };
        let values = || clump.points().map(|at| grid.get(at));
        if values().min() != values().max() && clump.count() * RECTANGLE * 2 > bounds.size.tiles() {
            written.add(bounds);
            canvas.coats.push(Coat::Rows(layer, bounds, bounds.points().map(|at| grid.get(at)).collect()));
        } else {
            clump.points().for_each(|at| plain.entry(grid.get(at)).or_default().add(Rect::tile(at)));
        }
    }
    for (value, tiles) in plain {
        canvas.cover(Paint::Raw(layer, value), &tiles.without(&written), &TileSet::default());
    }
}
