//! Tiles in words, and a few rows of a map as text.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::catalog::{Behavior, Dir, Floor, Layer, Look, MapKind, Role, Term, Terrain, tiles};
use crate::city::{Map, Npc, Point, Rect};

/// How far an excerpt reaches from its tile.
const COLUMNS: i32 = 6;
const ROWS: i32 = 3;

/// "a tree", "a `fence`", "water" or "a wall"
pub fn solid_thing(map: &Map, at: Point) -> String {
    match [Layer::Decor, Layer::Above, Layer::Ground].map(|layer| Look::of(map[layer].get(at))) {
        [Some(Look::Object(name)), ..] => format!("the `{name}`"),
        [Some(Look::Building), ..] => "a building".into(),
        [Some(Look::Tree), ..] | [_, Some(Look::Tree), _] => "a tree".into(),
        [.., Some(Look::Water)] => "water".into(),
        _ => "a wall".into(),
    }
}

/// The rows round a tile, which is put in brackets, under a ruler and over a legend.
pub fn excerpt(map: &Map, focus: Point, route: &[Point]) -> Vec<String> {
    let around = Rect::between(focus - Point::new(COLUMNS, ROWS), focus + Point::new(COLUMNS, ROWS));
    let Some(window) = around.overlap(map.bounds()) else { return Vec::new() };
    let mut legend = BTreeMap::new();
    let mut rows = vec![window.columns().fold("   ".to_owned(), |ruler, x| format!("{ruler}{x:>3}"))];
    for y in window.rows() {
        let mut row = format!("{y:>3} ");
        for at in window.columns().map(|x| Point::new(x, y)) {
            let (symbol, meaning) =
                if route.contains(&at) { ('*', "the way taken") } else { symbol(map, at) };
            legend.insert(symbol, meaning);
            let (open, close) = if at == focus { ('[', ']') } else { (' ', ' ') };
            // Writing to a `String` cannot fail.
            let _ = write!(row, "{open}{symbol}{close}");
        }
        rows.push(row.trim_end().into());
    }
    rows.push(format!(
        "    {}",
        legend
            .into_iter()
            .map(|(symbol, meaning)| format!("{symbol} {meaning}"))
            .collect::<Vec<_>>()
            .join("  ")
    ));
    rows
}

/// A character for a tile, and what it means.
pub type Symbol = (char, &'static str);

fn symbol(map: &Map, at: Point) -> Symbol {
    let terrain = symbol_of_terrain(map, at);
    let is_plain =
        map[Layer::Solid].get(at) == 0 && matches!(map.behavior(at), Behavior::Normal | Behavior::Ice);
    match map.npcs.iter().find(|npc| npc.at == at) {
        Some(npc) => symbol_of_npc(npc),
        _ if map.doors.iter().any(|door| door.at == at) => ('D', "door"),
        _ if map[Layer::Gate].get(at) != 0 && map[Layer::Solid].get(at) == 0 => ('G', "gate"),
        _ if is_plain && map.triggers.iter().any(|trigger| trigger.area.contains(at)) => ('!', "trigger"),
        _ => terrain,
    }
}

pub fn symbol_of_npc(npc: &Npc) -> Symbol {
    match npc.role {
        Role::Item => ('i', "item"),
        Role::Obstacle => ('O', "obstacle"),
        _ if npc.is_sign() => ('s', "sign"),
        _ => ('P', "someone"),
    }
}

/// For what the grids hold, but for gates.
pub fn symbol_of_terrain(map: &Map, at: Point) -> Symbol {
    let arrow =
        |arrows: [char; 4], dir: Dir| arrows[Dir::ALL.iter().position(|&other| other == dir).unwrap_or(0)];
    let is_solid = map[Layer::Solid].get(at) != 0;
    let looks = [Layer::Decor, Layer::Above, Layer::Ground].map(|layer| Look::of(map[layer].get(at)));
    match (map.behavior(at), looks) {
        (Behavior::Ledge(dir), _) => (arrow(['v', '^', '<', '>'], dir), "ledge"),
        (Behavior::Push(dir), _) => (arrow(['↓', '↑', '←', '→'], dir), "push"),
        (Behavior::Counter, _) => ('=', "counter"),
        (Behavior::Surf, _) => ('w', "surf water"),
        (_, [Some(Look::Nothing), _, Some(Look::Water)]) => ('~', "water"),
        (_, [Some(Look::Building), ..]) if is_solid => ('B', "building"),
        (_, [Some(Look::Tree), ..] | [_, Some(Look::Tree), _]) if is_solid => ('T', "tree"),
        _ if is_solid => ('#', "solid"),
        (Behavior::Ice, _) => ('_', "ice"),
        (_, [_, Some(Look::Tree), _]) => ('t', "walkable tree top"),
        // Only at an edge does a crown stop anyone.
        (_, [_, Some(Look::Crown), _]) if !map.bounds().grown(-1).contains(at) => ('t', "walkable tree top"),
        _ if map[Layer::Decor].get(at) == tiles::TALL_GRASS => ('"', "tall grass"),
        _ if map[Layer::Zone].get(at) != 0 => (';', "wild Pokémon"),
        (_, [Some(Look::Plant), ..]) => ('%', "flowers"),
        (_, [Some(Look::Floor), ..]) if Terrain::is_piece(map[Layer::Decor].get(at)) => (',', "patch"),
        (_, [Some(Look::Path), ..]) => (':', "path"),
        // A dirt floor has the same tile as gravel.
        (_, [.., Some(Look::Path)])
            if map.kind != Some(MapKind::Cave) || map[Layer::Ground].get(at) != Floor::Dirt.tile() =>
        {
            (':', "path")
        }
        _ => ('.', "floor"),
    }
}
