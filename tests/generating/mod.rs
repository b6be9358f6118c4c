//! `generate`, contact sheets and `mistc new --region`.

mod choosing;
mod puzzles;
mod seeds;
mod stability;
mod wishes;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Game;

pub const KINDS: [&str; 10] =
    ["caverns", "rooms", "maze", "route", "forest", "coast", "town", "ice", "arrows", "boulders"];
/// How many settings each kind has.
const SETTINGS: usize = 4;

type Tile = (i32, i32);

const GUESTS: &str = r#"{
    place 2 item potion
    place trainer kip youngster say "Go!" defeat "Oh." team pidgey 3
    place sign "Here"
  }
  item rare_candy at here.far completes won"#;

fn is_puzzle(kind: &str) -> bool {
    KINDS[7..].contains(&kind)
}

/// The size of a puzzle's area, the columns of its ends, and its range of moves.
fn puzzle_setting(kind: &str, setting: usize) -> (Tile, Tile, Tile) {
    let moves = if kind == "boulders" {
        [(4, 6), (6, 9), (12, 12), (7, 10)]
    } else {
        [(7, 9), (8, 12), (12, 12), (14, 20)]
    };
    let (size, ends) =
        [((11, 10), (6, 3)), ((13, 8), (7, 7)), ((15, 13), (8, 8)), ((20, 16), (3, 17))][setting];
    (size, ends, moves[setting])
}

/// A game whose map `wilds` is generated, and must be crossed.
pub fn source(kind: &str, setting: usize, seed: u64) -> String {
    let start = "step won\ncity start 12x10 spawn 5,6 { border tree; item hm_strength at 3,6";
    let wildlife = "zone wild { pidgey 3 }";
    match kind {
        _ if is_puzzle(kind) => {
            let ((width, height), (from, to), (least, most)) = puzzle_setting(kind, setting);
            let theme = ["ice_cave", "gym", "cave", "base"][setting];
            format!(
                "{start}; cave_mouth at 6,2 to wilds }}\nroom wilds {}x{} theme {theme} {{\n  \
                 generate {kind} 1,3 {width}x{height} from {from},{} to {to},2 moves {least}..{most} seed {seed}\n  \
                 item rare_candy at 1,2 completes won\n}}\n",
                width + 2,
                height + 5,
                height + 3,
            )
        }
        "caverns" | "rooms" => {
            let (size, theme, options) = [
                ("24x20", "cave", ""),
                ("40x30", "grotto", "pools 2"),
                ("33x47", "volcano", "pools"),
                ("64x48", "base", ""),
            ][setting];
            format!(
                "{start}; cave_mouth at 6,2 to wilds }}\n{wildlife}\ncave wilds {size} theme {theme} {{\n  \
                 generate {kind} all seed {seed} zone wild {options} as here {GUESTS}\n}}\n"
            )
        }
        _ => {
            let (size, way) =
                [("26x26", "north"), ("44x24", "east"), ("31x45", "north"), ("60x60", "west")][setting];
            let options = match kind {
                "maze" => [
                    "zone wild",
                    "zone wild width 1 loops 30%",
                    "zone wild walls rock width 3",
                    "zone wild walls tree loops 0%",
                ][setting],
                "town" => ["", "walls pine", "pools 0", "zone wild"][setting],
                _ => ["zone wild", "zone wild walls pine", "zone wild", ""][setting],
            };
            let buildings =
                ["gym", "red_house", "pokemon_center staffed", "2 small_house", "lab", "fountain"];
            let buildings = buildings.iter().take(if kind == "town" { setting + 3 } else { 0 });
            let guests = GUESTS.replacen(
                '\n',
                &(buildings.map(|own| format!("\n    place {own}")).collect::<String>() + "\n"),
                1,
            );
            let wildlife = if options.contains("zone") { wildlife } else { "" };
            format!(
                "{start}; exit {way} to wilds }}\n{wildlife}\nmap wilds {size} {{\n  exit {way} to beyond\n  \
                 generate {kind} all seed {seed} {options} as here {guests}\n}}\nmap beyond 12x10 {{ border tree }}\n"
            )
        }
    }
}

fn wilds(city: &Value) -> &Value {
    city["interiors"].as_array().unwrap().iter().find(|map| map["id"] == "wilds").unwrap()
}

/// One of a map's grids at a tile, or `None` off the map.
fn cell(map: &Value, grid: &str, (x, y): Tile) -> Option<u64> {
    let (width, height) = (map["width"].as_i64().unwrap() as i32, map["height"].as_i64().unwrap() as i32);
    let grid = map.get(grid).unwrap_or(&map["layers"][grid]);
    ((0..width).contains(&x) && (0..height).contains(&y))
        .then(|| grid[(y * width + x) as usize].as_u64().unwrap_or(0))
}

fn tile_of(thing: &Value) -> Tile {
    (thing["x"].as_i64().unwrap() as i32, thing["y"].as_i64().unwrap() as i32)
}

/// The floor that cannot be walked to and back from without jumping a ledge, with everyone standing in the way.
fn pockets(map: &Value) -> Vec<Tile> {
    let people: Vec<_> = map["npcs"].as_array().unwrap().iter().map(tile_of).collect();
    let is_floor = |&at: &Tile| {
        cell(map, "solid", at) == Some(0) && cell(map, "behavior", at) == Some(0) && !people.contains(&at)
    };
    let mut floor: BTreeSet<_> =
        (0..128).flat_map(|x| (0..128).map(move |y| (x, y))).filter(is_floor).collect();
    let mut waiting = vec![tile_of(&map["spawn"])];
    while let Some((x, y)) = waiting.pop() {
        if floor.remove(&(x, y)) {
            waiting.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    floor.into_iter().collect()
}

/// The city of a game that is `safe` and has no diagnostic.
fn clean(source: &str) -> Result<Value, String> {
    let analysis = Game::new(source).analyze();
    let report: Value = serde_json::from_str(&analysis.report(mistc::Format::Json)).unwrap();
    let mut json = Vec::new();
    if report["diagnostics"] != serde_json::json!([])
        || report["playthrough"] != "safe"
        || analysis.write_city(&mut json).is_err()
    {
        return Err(format!("{source}{}", analysis.report(mistc::Format::Short)));
    }
    Ok(serde_json::from_slice(&json).unwrap())
}
