//! Paths, water, lava, cliffs, fences and hedges, which pick their sides and corners from their neighbours.

use super::{Canvas, rock, walls};
use crate::catalog::Layer::{Above, Decor, Ground};
use crate::catalog::edges::{self, Edges};
use crate::catalog::themes::Interior;
use crate::catalog::{Brush, Dir, Look, Sheet, plain_tile, tiles};
use crate::city::{Rect, TileSet};

/// A `wall` outdoors is a cliff too. Gives the cliffs, with the doors that are set in them.
pub fn draw_cliffs(canvas: &mut Canvas) -> TileSet {
    let unseen = walls::unseen(canvas);
    canvas.put(Decor, &unseen, tiles::CLIFF);
    merge_cave_mouths(canvas);
    cliffs(canvas)
}

/// A `cave_mouth` that stands against a cliff is part of it.
fn merge_cave_mouths(canvas: &mut Canvas) {
    let decor = &canvas.map[Decor];
    let mouths = canvas.map.doors.iter().filter(|door| decor.get(door.at) == edges::MOUTH[1]);
    let rocks = mouths.map(|door| Rect::tile(door.at.step(Dir::Up)).grown(1)).filter(|rock| {
        rock.points().all(|at| plain_tile(decor.get(at)) == tiles::CLIFF)
            && rock.grown(1).points().any(|at| !rock.contains(at) && decor.get(at) == tiles::CLIFF)
    });
    canvas.put(Decor, &rocks.collect(), tiles::CLIFF);
}

fn cliffs(canvas: &mut Canvas) -> TileSet {
    let (seams, own) = (canvas.seams, canvas.map[Decor].tiles_of(tiles::CLIFF));
    let mut all = walls::with_doors(canvas, &own);
    if !own.is_empty() {
        let (bounds, goes_on) = (canvas.map.bounds(), |at| seams.beyond(at).is_none_or(|far| far.is_rock()));
        if !canvas.plain.is_empty() {
            all =
                all.or(&canvas.map[Decor].select(|tile| plain_tile(tile) == tiles::CLIFF).and(canvas.plain));
        }
        canvas.outline(Decor, &edges::CLIFF, &own, &all, goes_on);
        let mut foot = TileSet::from(bounds).without(&all).dilated(1);
        for at in own.without(&bounds.grown(-1).into()).points().filter(|at| !at.neighbours().all(goes_on)) {
            foot.insert(at);
        }
        rock::terrace(canvas, Decor, (&edges::TERRACE, edges::CRAG), &own, foot);
    }
    all
}

pub fn draw(canvas: &mut Canvas, interior: Option<&Interior>) {
    if interior.is_some() {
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
        } else if !own.is_empty() && tile == tiles::HEDGE {
            part_hedges(canvas, &own);
            cap_hedges(canvas, &own);
        }
    }
    let banked = banks(canvas, interior);
    paths(canvas);
    if !banked.is_empty() {
        let south = banked.shifted(Dir::Down);
        canvas.put(Ground, &south.and(&canvas.map[Ground].tiles_of(tiles::GRASS)), edges::BRINK);
        if let Some(cave) = interior.filter(|own| own.built().is_none()) {
            let bare = canvas.map[Ground].tiles_of(cave.floor).without(&canvas.map[Decor].select(|_| true));
            canvas.put(Decor, &south.and(&bare), edges::LIP);
        }
    }
    let pavement = canvas.map[Ground].tiles_of(tiles::PAVEMENT);
    let goes_on = |at| seams.beyond(at).is_none_or(|far| far.ground == tiles::PAVEMENT);
    canvas.outline(Ground, &edges::PAVEMENT, &pavement, &pavement, goes_on);
}

/// Gives the water that has no beach.
fn banks(canvas: &mut Canvas, interior: Option<&Interior>) -> TileSet {
    let (map, seams) = (&*canvas.map, canvas.seams);
    let [water, shoal, sand] = map[Ground].tiles_of_each([tiles::WATER, tiles::SHOAL, tiles::PATH]);
    if water.is_empty() {
        return water;
    }
    let goes_on = |at| seams.beyond(at).is_none_or(|far| [tiles::WATER, tiles::SHOAL].contains(&far.ground));
    let open = water.without(&map[Decor].select(|_| true));
    // Water runs on under a bridge.
    let spans = ["bridge", "pier"].map(Brush::named);
    let wet = water.or(&shoal).or(&map[Ground].select(|tile| spans.contains(&Some(Brush::Ground(tile)))));
    let dry = TileSet::from(map.bounds()).without(&wet);
    let by_bank = dry.without(&sand).dilated(1);
    let wading = shoal.without(&map[Decor].select(|_| true));
    let beach = open.or(&wading).and(&sand.dilated(1)).without(&by_bank);
    // Water that has a bank, no way to the edge and nothing afloat is a pond. Its tiles would hide a beach or a boat.
    let mut ponds = open.and(&by_bank);
    let mut sea = water.without(&open.and(&map.bounds().grown(-1).into())).or(&shoal);
    sea.flood(&wet);
    ponds.flood(&wet);
    let ponds = if interior.is_none() { ponds.without(&sea).and(&open) } else { TileSet::default() };
    let bank = if interior.and_then(Interior::built).is_some() { edges::KERB } else { edges::BANK };
    let (beach, banked) = (beach.without(&ponds), open.without(&beach).without(&ponds));
    for (edges, tiles) in [(bank, &banked), (edges::POND, &ponds), (edges::BEACH, &beach)] {
        canvas.outline(Decor, &edges, tiles, &wet, goes_on);
    }
    if !shoal.is_empty() {
        let fringe = banked.and(&shoal.dilated(1)).without(&by_bank);
        canvas.outline(Decor, &edges::SHALLOWS, &fringe, &wet.without(&shoal), |_| true);
    }
    banked.or(&ponds)
}

/// A fence that runs south stands to one side of its tiles, which must be that of the corner that it meets.
fn align_posts(canvas: &mut Canvas, fence: &TileSet, edges: &Edges) {
    let (has_west, has_east) = (fence.and(&fence.shifted(Dir::Right)), fence.and(&fence.shifted(Dir::Left)));
    let upright = fence.without(&has_west).without(&has_east);
    let mut eastern = has_west.without(&has_east);
    eastern.flood(&upright);
    canvas.put(Decor, &eastern.and(&upright), edges.block[5]);
}

/// A hedge has no pieces for a mass, which is drawn as rows of it.
fn part_hedges(canvas: &mut Canvas, hedge: &TileSet) {
    let thick =
        hedge.without(&rock::with_thin_rock(&TileSet::from(canvas.map.bounds().grown(1)).without(hedge)));
    let amid = |dir: Dir| thick.and(&thick.shifted(dir)).and(&thick.shifted(dir.opposite()));
    for (dir, strip) in [(Dir::Down, edges::HEDGE.down), (Dir::Right, edges::HEDGE.across)] {
        if let Some([_, piece, _]) = strip {
            canvas.put(Decor, &amid(dir), piece);
        }
    }
}

/// The top of a hedge that runs across reaches into the tile north of it.
fn cap_hedges(canvas: &mut Canvas, hedge: &TileSet) {
    let across = hedge.and(&hedge.shifted(Dir::Left).or(&hedge.shifted(Dir::Right))).shifted(Dir::Up);
    let bare = across.and(&canvas.floor).without(&canvas.map[Decor].select(|_| true));
    // Where a plant or a patch has `decor` it goes above, but never on an edge, where that would close a crossing.
    let inland = canvas.blank(&across).without(&bare).and(&canvas.map.bounds().grown(-1).into());
    let planted = inland.without(&canvas.map[Above].select(|_| true));
    for (layer, tiles) in [(Decor, bare), (Above, planted)] {
        canvas.outline(layer, &edges::HEDGE_CAP, &tiles, &across, |_| false);
    }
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
