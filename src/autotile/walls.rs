//! The walls of rooms and caves. They go on `ground`, so that furniture can stand in front of them.

use super::{Canvas, rock};
use crate::catalog::Layer::{Above, Behavior, Decor, Ground, Solid};
use crate::catalog::edges::Edges;
use crate::catalog::themes::{Built, Interior, VOID, WALL_TOP, Walls};
use crate::catalog::{Brush, Dir, Look, Terrain, tiles};
use crate::city::{Point, Rect, TileSet};

/// The solid tiles that show nothing for it.
pub fn unseen(canvas: &Canvas) -> TileSet {
    let map = &*canvas.map;
    let solid = map[Solid].select(|_| true).without(&map[Behavior].select(|_| true));
    canvas.blank(&solid).without(&map[Above].select(|_| true))
}

/// The walls with the doors that are set in them.
pub fn with_doors(canvas: &Canvas, walls: &TileSet) -> TileSet {
    let map = &*canvas.map;
    let is_wall =
        |at| walls.contains(at) || !map.bounds().contains(at) || map.doors.iter().any(|door| door.at == at);
    let is_set_in = |at: Point| {
        let sides = |dirs: [Dir; 2]| dirs.iter().filter(|&&dir| is_wall(at.step(dir))).count();
        let is_by_a_wall = at.neighbours().any(|near| walls.contains(near));
        is_by_a_wall && sides([Dir::Left, Dir::Right]) + sides([Dir::Up, Dir::Down]) >= 3
    };
    walls.or(&map
        .doors
        .iter()
        .map(|door| door.at)
        .filter(|&at| map.bounds().contains(at) && is_set_in(at))
        .map(Rect::tile)
        .collect())
}

/// Gives the walls, with the doors that are set in them.
pub fn draw(canvas: &mut Canvas, interior: &Interior) -> TileSet {
    if let Walls::Rock(_) = interior.walls {
        fuse_boulders(canvas);
    }
    let (map, unseen) = (&*canvas.map, unseen(canvas));
    // Furniture may hide a room's own walls. Trees stand in for them, and so do tiles that an author paints.
    let is_furniture =
        |tile| matches!(Look::of(tile), Some(Look::Object(_) | Look::Floor)) && !Terrain::is_piece(tile);
    let furnished = map[Decor].select(is_furniture).and(&map[Solid].select(|_| true)).and(&canvas.floor);
    let hidden = map[Decor].select(Brush::shows_wall).or(&map.bounds().room_walls().collect());
    let walls = with_doors(canvas, &unseen.or(&furnished.and(&hidden)));
    canvas.put(Decor, &unseen, tiles::EMPTY);
    match &interior.walls {
        Walls::Rock(edges) => hew(canvas, interior, edges, &walls, &unseen),
        Walls::Built(built) => build(canvas, built, interior.floor, &walls),
    }
    walls
}

/// Rock that is too thin for a face and a top is a row of `rock`.
fn hew(canvas: &mut Canvas, interior: &Interior, edges: &Edges, walls: &TileSet, unseen: &TileSet) {
    let (bounds, drawn) = (TileSet::from(canvas.map.bounds()), walls.and(&canvas.floor));
    let low = rock::with_thin_rock(&bounds.without(walls));
    canvas.outline(Ground, edges, &drawn.without(&low), &bounds.without(&low), |_| true);
    canvas.put(Decor, &unseen.and(&low), tiles::ROCK);
    let terrace = interior.terrace.as_ref().unwrap_or(edges);
    rock::terrace(canvas, Ground, (terrace, interior.crag), &drawn, low.dilated(1));
}

/// Boulders that stand side by side in a cave are meant as its walls.
fn fuse_boulders(canvas: &mut Canvas) {
    let boulders = canvas.map[Decor].select(|tile| tile == tiles::BOULDER || tile == tiles::ROCKS);
    if !boulders.is_empty() {
        let boulders = boulders.and(&canvas.floor).and(&canvas.map[Solid].select(|_| true));
        let boulders = boulders.without(&canvas.map[Behavior].select(|_| true));
        canvas.put(Decor, &boulders.and(&boulders.neighbours()), tiles::EMPTY);
    }
}

fn build(canvas: &mut Canvas, built: &Built, floor: u32, walls: &TileSet) {
    let (bounds, drawn) = (canvas.map.bounds(), walls.and(&canvas.floor));
    let frame: TileSet = bounds.room_walls().collect();
    let high = if built.partitions.is_some() { walls.and(&frame) } else { walls.clone() };
    let feet = high.and(&TileSet::from(bounds).without(&high).shifted(Dir::Up));
    let lower_row = feet.and(&high.shifted(Dir::Down));
    canvas.put(Ground, &high.and(&drawn), VOID);
    canvas.put(Ground, &lower_row.shifted(Dir::Up).and(&drawn), built.faces[0]);
    canvas.put(Ground, &feet.without(&lower_row).and(&drawn), built.low_face);
    canvas.put(Ground, &lower_row.and(&drawn), built.faces[1]);
    let inner = walls.without(&frame);
    if let Some(partitions) = &built.partitions {
        canvas.outline(Ground, &partitions.walls, &drawn.and(&inner), &inner, |_| false);
    } else if !inner.is_empty() {
        // Black is what lies round a room. A wall that is thin or stands free has a top.
        let unfaced = walls.without(&feet).without(&lower_row.shifted(Dir::Up));
        let wide = unfaced.shifted(Dir::Left).or(&unfaced.shifted(Dir::Right));
        let mut round = frame;
        round.flood(walls);
        let rim = [Dir::Left, Dir::Right, Dir::Down].map(|side| bounds.side(side, 1));
        let tops = unfaced.without(&round.and(&wide)).without(&rim.into_iter().collect());
        canvas.outline(Ground, &WALL_TOP, &tops.and(&drawn), &tops, |_| false);
    }

    let bare = canvas.map[Ground].tiles_of(floor).without(walls);
    let [north, west] = built.shadows;
    canvas.put(Ground, &bare.and(&walls.shifted(Dir::Right)), west);
    canvas.put(Ground, &bare.and(&walls.shifted(Dir::Down)), north);
    if let Some(partitions) = &built.partitions {
        let behind = inner.shifted(Dir::Up).without(&inner);
        canvas.outline(Ground, &partitions.rim, &bare.and(&behind), &behind, |_| false);
    }
}
