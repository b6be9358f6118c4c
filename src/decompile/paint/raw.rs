//! Sets right with raw numbers whatever the brushes have left wrong.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Canvas, Coat, cover};
use crate::catalog::{Layer, Sheet, Term};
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
    let mut foreign = BTreeMap::<u32, TileSet>::new();
    for clump in wrong.patches() {
        let clump = clump.without(&written);
        let Some(bounds) = clump.runs().reduce(Rect::around) else { continue };
        let values = || clump.points().map(|at| grid.get(at));
        if values().min() != values().max() && clump.count() * RECTANGLE * 2 > bounds.size.tiles() {
            written.add(bounds);
            // A block has one sheet, so the tiles of any other are painted over it.
            let mut counts = BTreeMap::<Option<Sheet>, usize>::new();
            for value in values() {
                *counts.entry(in_sheet(layer, value).0).or_default() += 1;
            }
            let sheet = counts.into_iter().max_by_key(|&(_, count)| count).and_then(|(sheet, _)| sheet);
            let mut cells = Vec::new();
            for at in bounds.points() {
                let (value, is_own) = (grid.get(at), in_sheet(layer, grid.get(at)).0 == sheet);
                cells.push(if is_own { value } else { 0 });
                if !is_own && value != 0 {
                    foreign.entry(value).or_default().insert(at);
                }
            }
            canvas.coats.push(Coat::Rows(layer, bounds, cells));
        } else {
            clump.points().for_each(|at| plain.entry(grid.get(at)).or_default().add(Rect::tile(at)));
        }
    }
    for (value, tiles) in plain {
        canvas.cover(Paint::Raw(layer, value), &tiles.without(&written), &TileSet::default());
    }
    for (value, tiles) in foreign {
        canvas.cover(Paint::Raw(layer, value), &tiles, &TileSet::default());
    }
}

/// A number of a grid as Mist writes it: as a frame of a sheet, if it is a tile of one.
pub fn in_sheet(layer: Layer, value: u32) -> (Option<Sheet>, u32) {
    let found = Sheet::of(value).filter(|_| Layer::PICTURE.contains(&layer));
    found.map_or((None, value), |(sheet, frame)| (Some(sheet), frame))
}
