//! Which of mistc's own drawings stands in for each tile that the catalog knows.
//!
//! A stand-in goes by the tile's value alone, so it shows nothing that the real tile would not.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::ground::{Ends, Surface};
use super::scenery::Scenery;
use super::walls::Wall;
use crate::catalog::edges::{self, Edges};
use crate::catalog::themes::{Interior, VOID, WALL_TOP, Walls};
use crate::catalog::{Behavior, Brush, Dir, Floor, Part, Term, Theme, tiles};

pub fn of(tile: u32) -> Scenery {
    static KNOWN: LazyLock<Table> = LazyLock::new(Table::new);
    KNOWN.0.get(&tile).copied().unwrap_or(Scenery::Unknown(tile))
}

/// A tile with several uses goes by the first.
struct Table(FxHashMap<u32, Scenery>);

impl Table {
    fn new() -> Self {
        let mut table = Self(FxHashMap::default());
        table.add(tiles::BARE_SPOT, Scenery::Patch(Surface::Floor(Floor::Sand), [true; 4]));
        table.add(VOID, Scenery::Wall(Wall::Void));
        table.add_edges(&WALL_TOP, |_| Scenery::Wall(Wall::Top));
        table.add_materials();
        table.add_marks();
        for &theme in Theme::ALL {
            table.add_interior(theme, theme.interior());
        }
        for &(name, brush) in Brush::all() {
            table.add_brush(name, brush);
        }
        for column in 0..2 {
            let round = |row| Scenery::Tree { is_pine: false, column: column as i32, row };
            table.add(tiles::TREE_CROWN[column], round(-1));
            table.add(tiles::TREE_JOINT[column], round(1));
        }
        for tile in [tiles::LONG_GRASS_TOP, tiles::LONG_GRASS_FOOT] {
            table.add(tile, Scenery::Small(tiles::TALL_GRASS));
        }
        for &(_, own, themed) in Brush::themed() {
            if let Some(&scenery) = table.0.get(&own) {
                table.add(themed, scenery);
            }
        }
        table
    }

    fn add(&mut self, tile: u32, scenery: Scenery) {
        self.0.entry(tile).or_insert(scenery);
    }

    fn add_edges(&mut self, edges: &Edges, scenery: impl Fn(Ends) -> Scenery) {
        self.add(edges.middle(), scenery([false; 4]));
        for (tile, ends) in edges.pieces() {
            self.add(tile, scenery(ends));
        }
    }

    fn add_materials(&mut self) {
        // The strips of a path lie on grass, and the pieces of its block have grass drawn in.
        for (tile, ends) in edges::PATH.pieces() {
            let is_strip = !edges::PATH.block.contains(&tile);
            self.add(
                tile,
                if is_strip {
                    Scenery::Patch(Surface::Path, ends)
                } else {
                    Scenery::Ground(Surface::Path, ends)
                },
            );
        }
        self.add_edges(&edges::PAVEMENT, |ends| Scenery::Ground(Surface::Pavement, ends));
        self.add_edges(&edges::LAVA, |ends| Scenery::Ground(Surface::Lava, ends));
        for bank in [edges::BANK, edges::POND] {
            self.add_edges(&bank, |[_, up, left, right]| Scenery::Bank([false, up, left, right]));
        }
        for tile in edges::SHADE.into_iter().flatten().chain([edges::BRINK]) {
            self.add(tile, Scenery::Ground(Surface::Floor(Floor::Grass), [false; 4]));
        }
        self.add_edges(&edges::KERB, Scenery::Bank);
        self.add_edges(&edges::BEACH, Scenery::Bank);
        for faint in [edges::SHALLOWS, edges::HEDGE_CAP, Edges::of([edges::LIP; 9])] {
            self.add_edges(&faint, |_| Scenery::Bank([false; 4]));
        }
        let cliff = Edges { down: None, alone: None, ..edges::CLIFF };
        for rock in [cliff, edges::TERRACE] {
            self.add_edges(&rock, |ends| Scenery::Wall(Wall::Rock(None, ends)));
        }
        for tile in [edges::MOUTH[0], edges::CRAG] {
            self.add(tile, Scenery::Wall(Wall::Rock(None, [false; 4])));
        }
        for (set, plain) in
            [(edges::FENCE, tiles::FENCE), (edges::POSTS, tiles::POSTS), (edges::HEDGE, tiles::HEDGE)]
        {
            self.add_edges(&set, |_| Scenery::Small(plain));
        }
    }

    fn add_marks(&mut self) {
        for &dir in Dir::ALL {
            self.add_edges(&edges::ledge(dir), |_| Scenery::Mark(Behavior::Ledge(dir)));
            self.add(edges::arrow(dir), Scenery::Mark(Behavior::Push(dir)));
        }
        self.add(edges::ICE, Scenery::Mark(Behavior::Ice));
        self.add(edges::COUNTER, Scenery::Mark(Behavior::Counter));
        self.add(edges::WARP_PAD, Scenery::Pad);
        self.add(edges::HOLE, Scenery::Doorway);
        self.add(edges::MOUTH[1], Scenery::Doorway);
    }

    fn add_interior(&mut self, theme: Theme, interior: &Interior) {
        let floor = Scenery::Ground(Surface::Indoors(theme), [false; 4]);
        self.add(interior.floor, floor);
        for (dir, tile) in interior.own_ledges() {
            self.add(tile, Scenery::Mark(Behavior::Ledge(dir)));
        }
        let frame = match &interior.walls {
            Walls::Rock(edges) => {
                self.add_edges(edges, |ends| Scenery::Wall(Wall::Rock(Some(theme), ends)));
                self.add(interior.crag, Scenery::Wall(Wall::Rock(Some(theme), [false; 4])));
                [[false; 4], [true, false, false, false], [false, true, false, false]]
                    .map(|ends| Wall::Rock(Some(theme), ends))
            }
            Walls::Built(built) => {
                let faces = [false, true].map(|is_lower| Wall::Face { theme, is_lower });
                for (tile, face) in built.faces.into_iter().zip(faces) {
                    self.add(tile, Scenery::Wall(face));
                }
                self.add(built.low_face, Scenery::Wall(faces[0]));
                if let Some(partitions) = &built.partitions {
                    self.add_edges(&partitions.walls, |[down, ..]| {
                        Scenery::Wall(if down { faces[1] } else { Wall::Top })
                    });
                }
                for tile in built.floors() {
                    self.add(tile, floor);
                }
                for tile in built.mat {
                    self.add(tile, Scenery::Mat);
                }
                [faces[0], faces[1], Wall::Void]
            }
        };
        for tile in [interior.north_door[1][1], interior.south_door[1], interior.side_door, interior.stairs] {
            self.add(tile, Scenery::Doorway);
        }
        for (row, wall) in interior.north_door.into_iter().chain([interior.south_door]).zip(frame) {
            for tile in row {
                self.add(tile, Scenery::Wall(wall));
            }
        }
        for tile in interior.counters {
            self.add(tile, Scenery::Mark(Behavior::Counter));
        }
    }

    fn add_brush(&mut self, name: &'static str, brush: Brush) {
        match brush {
            Brush::Water => self.add(tiles::WATER, Scenery::Ground(Surface::Water, [false; 4])),
            Brush::Ground(tile) => {
                let surface = match tile {
                    tiles::GRASS => Surface::Floor(Floor::Grass),
                    tiles::PATH => Surface::Path,
                    tiles::PAVEMENT => Surface::Pavement,
                    tiles::SHOAL => Surface::Other("puddle"),
                    _ if tile == Floor::Dirt.tile() => Surface::Floor(Floor::Dirt),
                    _ => Surface::Planks,
                };
                self.add(tile, Scenery::Ground(surface, [false; 4]));
            }
            Brush::Plant(tile) | Brush::Object(tile) => self.add(tile, Scenery::Small(tile)),
            Brush::Patch(terrain) => {
                let surface = Floor::from_word(name).map_or(Surface::Other(name), Surface::Floor);
                for (x, y) in (0..9).map(|place| (place % 3, place / 3)) {
                    self.add(terrain.piece(x, y), Scenery::Patch(surface, [y == 2, y == 0, x == 0, x == 2]));
                }
            }
            Brush::Tree(tree) => {
                for ((column, row), _, tile) in tree.pieces() {
                    self.add(tile, Scenery::Tree { is_pine: name == "pine", column, row });
                }
            }
            Brush::Building(picture) => {
                for piece in &picture.pieces {
                    self.add(piece.tile, Scenery::Building { name, column: piece.x, row: piece.y });
                }
            }
            Brush::Thing(picture) => {
                let is_flat = |part| part == Part::Underfoot;
                for piece in &picture.pieces {
                    let goes_on = |dir| {
                        let beside = piece.offset().step(dir);
                        picture.pieces.iter().any(|other| {
                            other.offset() == beside && is_flat(other.part) == is_flat(piece.part)
                        })
                    };
                    let ends = std::array::from_fn(|side| !goes_on(Dir::ALL[side]));
                    self.add(piece.tile, Scenery::Thing { name, is_flat: is_flat(piece.part), ends });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Scenery, of};
    use crate::catalog::{Look, Sheet, Term, tiles};

    #[test]
    fn each_tile_that_the_catalog_knows_has_a_stand_in_and_only_floor_looks_like_floor() {
        let of_sheets =
            Sheet::ALL.iter().flat_map(|sheet| (1..sheet.frames()).map(|frame| sheet.tile(frame)));
        for (tile, look) in
            (1..=tiles::LAST).chain(of_sheets).filter_map(|tile| Some((tile, Look::of(tile)?)))
        {
            let is_floor = matches!(of(tile), Scenery::Patch(..) | Scenery::Thing { is_flat: true, .. })
                || matches!(of(tile), Scenery::Ground(surface, _) if surface.is_walkable());
            assert!(!matches!(of(tile), Scenery::Unknown(_)), "{tile}");
            assert!(!is_floor || look.is_walkable(), "{tile}");
            // The catalog counts the top of a thing as floor too, since players walk under it.
            let is_thing = matches!(of(tile), Scenery::Thing { .. });
            assert!(is_floor || is_thing || !matches!(look, Look::Floor | Look::Path), "{tile}");
        }
    }
}
