//! From a map's grids to what each of its tiles looks like.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::art::{Cell, Edges, Scenery, Surface};
use crate::catalog::{Behavior, Brush, Dir, Floor, Layer, Look, MapKind, Term, plain_tile, tiles};
use crate::city::{Map, Point, Size};

static SCENERY: LazyLock<FxHashMap<u32, Scenery>> = LazyLock::new(|| {
    let mut known = FxHashMap::default();
    for &(name, brush) in Brush::all() {
        let pieces: Vec<_> = match brush {
            Brush::Ground(_) | Brush::Water | Brush::Thing(_) => Vec::new(),
            Brush::Plant(tile) | Brush::Object(tile) => vec![(tile, Scenery::Small(tile))],
            Brush::Patch(terrain) => {
                let floor = Floor::from_word(name).unwrap_or(Floor::Stone);
                let piece = |Point { x, y }| {
                    (
                        terrain.piece(x as u32, y as u32),
                        Scenery::Patch(floor, [y == 2, y == 0, x == 0, x == 2]),
                    )
                };
                Size::new(3, 3).at_zero().points().map(piece).collect()
            }
            Brush::Tree(tree) => pieces(&[&tree.top, &tree.trunk])
                .map(|(at, tile)| (tile, Scenery::Tree { is_pine: name == "pine", column: at.x, row: at.y }))
                .collect(),
            Brush::Building(building) => building
                .pieces
                .iter()
                .map(|piece| (piece.tile, Scenery::Building { name, column: piece.x, row: piece.y }))
                .collect(),
        };
        for (tile, scenery) in pieces {
            known.entry(tile).or_insert(scenery);
        }
    }
    for column in 0..2 {
        let round = |row| Scenery::Tree { is_pine: false, column: column as i32, row };
        known.extend([(tiles::TREE_CROWN[column], round(-1)), (tiles::TREE_JOINT[column], round(1))]);
    }
    known.extend(
        [tiles::LONG_GRASS_TOP, tiles::LONG_GRASS_FOOT].map(|tile| (tile, Scenery::Small(tiles::TALL_GRASS))),
    );
    known.insert(tiles::BARE_SPOT, Scenery::Patch(Floor::Sand, [true; 4]));
    known
});

fn pieces<'r>(rows: &'r [&[u32]]) -> impl Iterator<Item = (Point, u32)> + 'r {
    (0..).zip(rows).flat_map(|(y, row)| (0..).zip(*row).map(move |(x, &tile)| (Point::new(x, y), tile)))
}

/// In reading order.
pub fn of_map(map: &Map, is_outdoor: bool) -> impl Iterator<Item = Cell> {
    let (grounds, buildings): (Vec<_>, _) =
        (map.bounds().points().map(|at| surface(map, at)).collect(), whole_buildings(map));
    let ground_at =
        move |at: Point| map.bounds().contains(at).then(|| grounds[(at.y * map.size.width + at.x) as usize]);
    let is_rock = is_outdoor || map.kind == Some(MapKind::Cave);
    map.bounds().points().map(move |at| {
        let (ground, behavior) = (ground_at(at).unwrap_or(Surface::Unknown), map.behavior(at));
        let ends = |side: usize| {
            ground.has_edges() && ground_at(at.step(Dir::ALL[side])).is_some_and(|other| other != ground)
        };
        let is_solid = map[Layer::Solid].get(at) != 0;
        let look_of = |layer| {
            let tile = Some(plain_tile(map[layer].get(at)))
                .filter(|tile| ![tiles::EMPTY, tiles::PATH].contains(tile))?;
            Some(SCENERY.get(&tile).copied().unwrap_or(Scenery::Unknown { is_solid }))
        };
        let (decor, above) = (
            look_of(Layer::Decor).map(|own| buildings.get(&at).copied().unwrap_or(own)),
            look_of(Layer::Above),
        );
        let is_bare = above.is_none()
            && matches!(decor, None | Some(Scenery::Patch(..)))
            && ground != Surface::Water
            && behavior == Behavior::Normal;
        let decor = match decor {
            Some(Scenery::Building { .. }) => decor,
            _ if !is_solid && map.doors.iter().any(|door| door.at == at) => Some(Scenery::Doorway),
            _ if is_solid && is_bare && ground == Surface::Unknown => Some(Scenery::Unknown { is_solid }),
            _ if is_solid && is_bare => {
                let below = at.step(Dir::Down);
                let is_wall = |at| {
                    map[Layer::Solid].get(at) != 0
                        && plain_tile(map[Layer::Decor].get(at)) == tiles::EMPTY
                        && ground_at(at) != Some(Surface::Water)
                };
                Some(Scenery::Wall { is_rock, has_face: map.bounds().contains(below) && !is_wall(below) })
            }
            _ => decor,
        };
        let edges: Edges = std::array::from_fn(ends);
        Cell { ground, edges, decor, behavior, above }
    })
}

fn surface(map: &Map, at: Point) -> Surface {
    let [ground, decor] = [Layer::Ground, Layer::Decor].map(|layer| map[layer].get(at));
    match plain_tile(ground) {
        _ if plain_tile(decor) == tiles::PATH => Surface::Path,
        tiles::GRASS => Surface::Floor(Floor::Grass),
        tiles::PATH => Surface::Path,
        tiles::PAVEMENT => Surface::Pavement,
        tiles::WATER => Surface::Water,
        tile => match SCENERY.get(&tile) {
            Some(&Scenery::Patch(floor, _)) => Surface::Floor(floor),
            _ if map.behavior(at) == Behavior::Surf => Surface::Water,
            _ => match Look::of(ground) {
                Some(Look::Path) => Surface::Path,
                Some(_) if map.kind == Some(MapKind::Cave) => Surface::Floor(Floor::Dirt),
                Some(_) => Surface::Floor(Floor::Tiles),
                None => Surface::Unknown,
            },
        },
    }
}

/// Buildings share and repeat tiles, so a tile's place in one shows only from its top left corner.
fn whole_buildings(map: &Map) -> FxHashMap<Point, Scenery> {
    let mut found = FxHashMap::default();
    for (run, tile) in map[Layer::Decor].runs() {
        let Some(&Scenery::Building { name, column: 0, row: 0 }) = SCENERY.get(&tile) else { continue };
        let Some(Brush::Building(building)) = Brush::named(name) else { continue };
        let in_place = building
            .pieces
            .iter()
            .map(|piece| (piece.offset(), piece.tile))
            .filter(|&(offset, tile)| map[Layer::Decor].get(run.origin + offset) == tile);
        found.extend(in_place.map(|(offset, _)| {
            (run.origin + offset, Scenery::Building { name, column: offset.x, row: offset.y })
        }));
    }
    found
}
