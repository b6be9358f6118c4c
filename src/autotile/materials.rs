//! Paths, water, lava, cliffs, fences and hedges, which pick their sides and corners from their neighbours.

use super::{Canvas, walls};
use crate::catalog::Layer::{Decor, Ground};
use crate::catalog::edges::{self, Edges};
use crate::catalog::{Brush, Dir, Look, Sheet, tiles};
use crate::city::{Rect, TileSet};

/// A `wall` outdoors is a cliff too. Gives the cliffs, with the doors that are set in them.
pub fn draw_cliffs(canvas: &mut Canvas) -> TileSet {
    let unseen = walls::unseen(canvas);
    canvas.put(Decor, &unseen, tiles::CLIFF);
    cliffs(canvas)
}

fn cliffs(canvas: &mut Canvas) -> TileSet {
    let (seams, own) = (canvas.seams, canvas.map[Decor].tiles_of(tiles::CLIFF));
    let all = walls::with_doors(canvas, &own);
    canvas.outline(Decor, &edges::CLIFF, &own, &all, |at| seams.beyond(at).is_none_or(|far| far.is_rock()));
    all
}

pub fn draw(canvas: &mut Canvas, is_indoors: bool) {
    if is_indoors {
        cliffs(canvas);
    }
    let seams = canvas.seams;
    let fences = [(tiles::FENCE, edges::FENCE), (tiles::POSTS, edges::POSTS)];
    for (tile, edges) in fences.into_iter().chain([(tiles::HEDGE, edges::HEDGE), (tiles::LAVA, edges::LAVA)])
    {
        let own = canvas.map[Decor].tiles_of(tile);
        canvas.outline(Decor, &edges, &own, &own, |at| seams.beyond(at).is_some_and(|far| far.decor == tile));
        if !own.is_empty() && fences.iter().any(|fence| fence.0 == tile) {
            align_posts(canvas, &own, &edges);
        }
    }
    let goes_on = |tile| move |at| seams.beyond(at).is_none_or(|far| far.ground == tile);
    let [water, pavement] = [tiles::WATER, tiles::PAVEMENT].map(|tile| canvas.map[Ground].tiles_of(tile));
    if !water.is_empty() {
        let open = water.without(&canvas.map[Decor].select(|_| true));
        // Water runs on under a bridge.
        let spans = ["bridge", "pier"].map(Brush::named);
        let wet = water.or(&canvas.map[Ground].select(|tile| spans.contains(&Some(Brush::Ground(tile)))));
        let sand = canvas.map[Ground].tiles_of(tiles::PATH);
        let beach = open.and(&around(&sand));
        let beach = if beach.is_empty() {
            beach
        } else {
            beach.without(&around(&TileSet::from(canvas.map.bounds()).without(&wet).without(&sand)))
        };
        canvas.outline(Decor, &edges::BANK, &open.without(&beach), &wet, goes_on(tiles::WATER));
        canvas.outline(Decor, &edges::BEACH, &beach, &wet, goes_on(tiles::WATER));
    }
    paths(canvas);
    canvas.outline(Ground, &edges::PAVEMENT, &pavement, &pavement, goes_on(tiles::PAVEMENT));
}

/// The tiles that touch some others, by a side or a corner.
fn around(tiles: &TileSet) -> TileSet {
    let rows = tiles.or(&tiles.shifted(Dir::Left)).or(&tiles.shifted(Dir::Right));
    rows.or(&rows.shifted(Dir::Up)).or(&rows.shifted(Dir::Down))
}

/// A fence that runs south stands to one side of its tiles, which must be that of the corner that it meets.
fn align_posts(canvas: &mut Canvas, fence: &TileSet, edges: &Edges) {
    let (has_west, has_east) = (fence.and(&fence.shifted(Dir::Right)), fence.and(&fence.shifted(Dir::Left)));
    let upright = fence.without(&has_west).without(&has_east);
    let mut eastern = has_west.without(&has_east);
    eastern.flood(&upright);
    canvas.put(Decor, &eastern.and(&upright), edges.block[5]);
}

/// A path has an edge only towards grass, and runs on under buildings and into doors.
fn paths(canvas: &mut Canvas) {
    let (map, seams) = (&*canvas.map, canvas.seams);
    let own = map[Ground].tiles_of(tiles::PATH);
    if own.is_empty() {
        return;
    }
    let doors: TileSet = map.doors.iter().map(|door| Rect::tile(door.at)).collect();
    let same = TileSet::from(map.bounds()).without(&map[Ground].tiles_of(tiles::GRASS)).or(&doors);
    let goes_on = |at| seams.beyond(at).is_none_or(|far| far.ground != tiles::GRASS);
    let pieces = canvas.pick(&edges::PATH, &own, &same, goes_on);
    canvas.put(Ground, &own, edges::PATH.middle());
    for (at, piece) in pieces.into_iter().filter(|&(_, piece)| piece != edges::PATH.middle()) {
        if Sheet::of(piece).is_some() {
            canvas.set(Ground, at, piece);
        } else if Look::of(canvas.map[Decor].get(at)) == Some(Look::Nothing) {
            canvas.set(Ground, at, tiles::GRASS);
            canvas.set(Decor, at, piece);
        }
    }
}
