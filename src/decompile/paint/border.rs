//! Recognises the wall round a map.

use super::{Canvas, Coat};
use crate::catalog::{Brush, Dir, Layer, Term, Terrain, tiles};
use crate::city::{Rect, TileSet};
use crate::decompile::exits::Opening;
use crate::lower::{self, Paint, TREE};

pub struct Border {
    paint: Paint,
    ring: TileSet,
    /// Its openings that are no exits.
    pub gaps: Vec<Opening>,
    /// Whether it is painted after the ground and what grows there.
    pub is_late: bool,
    /// How many of its tiles can be seen.
    seen: usize,
}

impl Border {
    pub fn paint(&self, canvas: &mut Canvas) {
        let (bounds, floor) = (canvas.target.bounds(), canvas.floor);
        self.paint.apply_to_ring(&mut canvas.painted, bounds, self.ring.clone(), floor);
        canvas.coats.push(Coat::Border(self.paint));
    }
}

/// The brush that most of the edge shows, if a border of it takes fewer pieces than its stretches would.
pub fn find(canvas: &Canvas, footprints: &TileSet) -> Option<Border> {
    let covered = canvas.wanted(Layer::Ground, tiles::WATER).or(footprints);
    let borders = Brush::all().iter().filter_map(|&(_, brush)| of_brush(canvas, brush, &covered));
    borders.max_by_key(|border| border.seen)
}

/// `covered` tiles will be painted over, so the border may have been there.
fn of_brush(canvas: &Canvas, brush: Brush, covered: &TileSet) -> Option<Border> {
    let bounds = canvas.target.bounds();
    let (paint, depth, shown) = appearance(canvas, brush)?;
    let exits = || canvas.given.exits.iter().map(|exit| exit.rect(depth));
    // Older cities fill in with what is now tall grass.
    let is_filler = |tile| depth > 1 && matches!(tile, tiles::SMALL_TREE | tiles::TALL_GRASS);
    let fillers = canvas.wanted_if(Layer::Decor, is_filler).and(&canvas.wanted(Layer::Solid, 1));
    let accounted_for = shown.or(&fillers).or(covered).or(&exits().collect());
    let (mut gaps, mut stretches) = (Vec::new(), 0);
    for &side in Dir::ALL {
        let edge = bounds.side(side, 1);
        let stretches_that =
            |test: &dyn Fn(Rect) -> bool| Opening::along(edge, side, |tile| test(tile.rect(depth)));
        gaps.extend(stretches_that(&|strip| !accounted_for.meets(strip)));
        let walled = stretches_that(&|strip| shown.meets(strip));
        stretches += walled.iter().filter(|wall| wall.tiles.size.tiles() > depth as usize).count();
    }
    let ring = lower::ring(bounds, depth, exits().chain(gaps.iter().map(|gap| gap.rect(depth))));
    let (seen, stray) = (ring.and(&shown).count(), ring.without(&accounted_for).count());
    let is_late = is_late(canvas, &ring, &shown);
    let is_worth_it = gaps.len() + 1 < stretches && stray * 8 <= seen && seen * 3 >= ring.count();
    is_worth_it.then_some(Border { paint, ring, gaps, is_late, seen })
}

/// Plants, patches and water would each undo a border that stands on them. But it goes first if water has
/// in fact washed some of it away.
fn is_late(canvas: &Canvas, ring: &TileSet, shown: &TileSet) -> bool {
    let is_soft = |tile| tile == tiles::FLOWERS || Terrain::is_piece(tile);
    let overgrown = canvas.wanted_if(Layer::Decor, is_soft).and(&canvas.wanted(Layer::Solid, 1));
    let water = canvas.wanted(Layer::Ground, tiles::WATER).and(ring);
    !overgrown.and(ring).or(&water).is_empty() && water.without(shown).is_empty()
}

/// How a border of a brush would be painted, how deep it would be, and the tiles that show that brush.
fn appearance(canvas: &Canvas, brush: Brush) -> Option<(Paint, i32, TileSet)> {
    match brush {
        Brush::Object(tile) if canvas.has(Layer::Decor, tile) => {
            Some((Paint::Object(tile), 1, canvas.wanted(Layer::Decor, tile)))
        }
        Brush::Tree(tree) if canvas.has(Layer::Decor, tree.trunk[0]) => {
            let tops = canvas.wanted_if(Layer::Above, |tile| tree.top.contains(&tile));
            let trunks = canvas.wanted_if(Layer::Decor, |tile| tree.trunk.contains(&tile));
            let outer_tops = tops.and(&lower::ring(canvas.target.bounds(), TREE.width, [].into_iter()));
            let walk_behind =
                outer_tops.and(&canvas.wanted(Layer::Solid, 1)).count() * 2 < outer_tops.count();
            Some((Paint::Trees { tree, walk_behind }, TREE.width, tops.or(&trunks)))
        }
        _ => None,
    }
}
