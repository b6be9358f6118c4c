//! Doors that are no building's: doorways, mats, stairs and the mouths of caves.

use super::Canvas;
use crate::catalog::Layer::{Above, Behavior, Decor, Solid};
use crate::catalog::themes::{Interior, VOID};
use crate::catalog::{Dir, Look, edges, plain_tile, tiles};
use crate::city::{Point, TileSet};

/// `walls` has the doors that are set in them too.
pub fn draw(canvas: &mut Canvas, interior: Option<&Interior>, walls: &TileSet) {
    let doors: Vec<Point> = canvas.map.doors.iter().map(|door| door.at).collect();
    let bounds = canvas.map.bounds();
    for &at in &doors {
        let decor = canvas.map[Decor].get(at);
        let is_hidden =
            Look::of(decor).is_some_and(|look| look.is_walkable() || matches!(look, Look::Object(_)));
        if !canvas.floor.contains(at)
            || !is_hidden
            || canvas.map[Above].get(at) != tiles::EMPTY
            || canvas.plain.contains(at)
        {
            continue;
        }
        let opens = |dir| bounds.contains(at.step(dir)) && !walls.contains(at.step(dir));
        let mut frame = Vec::new();
        let tile = match interior {
            None if walls.contains(at) && opens(Dir::Down) => {
                frame.push((at.step(Dir::Up), edges::MOUTH[0]));
                edges::MOUTH[1]
            }
            None if plain_tile(decor) != decor || matches!(Look::of(decor), Some(Look::Object(_))) => {
                edges::MOUTH[1]
            }
            None => edges::HOLE,
            Some(interior) if !walls.contains(at) => interior.stairs,
            Some(interior) if opens(Dir::Down) => {
                for (y, row) in (-1..).zip(interior.north_door) {
                    frame.extend((-1..).zip(row).map(|(x, tile)| (at + Point::new(x, y), tile)));
                }
                interior.north_door[1][1]
            }
            Some(interior) if opens(Dir::Up) => {
                frame.extend((-1..).zip(interior.south_door).map(|(x, tile)| (at + Point::new(x, 0), tile)));
                let has_mat =
                    interior.built().is_some_and(|built| lay_mat(canvas, at.step(Dir::Up), built.mat));
                // As in Emerald, players step off the mat into the black round the room.
                match interior.built() {
                    Some(_) if !has_mat => interior.stairs,
                    Some(_) if !bounds.contains(at.step(Dir::Down)) => VOID,
                    _ => interior.south_door[1],
                }
            }
            Some(interior) => interior.side_door,
        };
        for (near, piece) in frame {
            let is_bare = matches!(plain_tile(canvas.map[Decor].get(near)), tiles::EMPTY | tiles::CLIFF);
            if piece != tiles::EMPTY && walls.contains(near) && is_bare && !doors.contains(&near) {
                canvas.set(Decor, near, piece);
            }
        }
        canvas.set(Decor, at, tile);
    }
}

/// A mat is two tiles wide. It lies on the tile before a door and on the one beside that, if both are bare.
fn lay_mat(canvas: &mut Canvas, front: Point, halves: [u32; 2]) -> bool {
    let is_bare = |at: Point| {
        canvas.floor.contains(at)
            && !canvas.plain.contains(at)
            && [Decor, Solid, Behavior].iter().all(|&layer| canvas.map[layer].get(at) == 0)
            && canvas.map.doors.iter().all(|door| door.at != at)
    };
    let places = [front, front.step(Dir::Left)].map(|west| [west, west.step(Dir::Right)]);
    let Some(tiles) = places.into_iter().find(|tiles| tiles.iter().all(|&at| is_bare(at))) else {
        return false;
    };
    for (at, half) in tiles.into_iter().zip(halves) {
        canvas.set(Decor, at, half);
    }
    true
}
