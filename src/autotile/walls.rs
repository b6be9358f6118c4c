//! The walls of rooms and caves. They go on `ground`, so that furniture can stand in front of them.

use super::Canvas;
use crate::catalog::Layer::{Above, Behavior, Decor, Ground, Solid};
use crate::catalog::themes::{Built, Interior, VOID, Walls};
use crate::catalog::{Dir, Look, Terrain, tiles};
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
    let walls = with_doors(canvas, &unseen.or(&furnished.and(&map.bounds().room_walls().collect())));
    canvas.put(Decor, &unseen, tiles::EMPTY);
    match &interior.walls {
        Walls::Rock(edges) => canvas.outline(Ground, edges, &walls.and(&canvas.floor), &walls, |_| true),
        Walls::Built(built) => build(canvas, built, interior.floor, &walls),
    }
    walls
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
    let (outer, inner) = (drawn.and(&frame), drawn.without(&frame));
    let within = TileSet::from(bounds).without(&frame.and(walls));
    let lower_row = outer.and(&within.shifted(Dir::Up));
    canvas.put(Ground, &outer, VOID);
    canvas.put(Ground, &outer.and(&lower_row.shifted(Dir::Up)), built.faces[0]);
    canvas.put(Ground, &lower_row, built.faces[1]);
    canvas.outline(Ground, &built.partitions, &inner, &walls.without(&frame), |_| false);

    let bare = canvas.map[Ground].tiles_of(floor).without(walls);
    let [north, west] = built.shadows;
    canvas.put(Ground, &bare.and(&walls.shifted(Dir::Right)), west);
    canvas.put(Ground, &bare.and(&walls.shifted(Dir::Down)), north);
}
