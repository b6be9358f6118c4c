//! Cities come back as the same game.

use std::fs;

use serde_json::{Value, json};

use super::sameness::assert_same;
use super::{city_of, compile, decompile, random_cities};
use crate::support::{Folder, Game, Random, files_in, rounds, shared};

#[test]
fn each_example_comes_back_with_no_way_out_taken() {
    for game in Game::examples().into_iter().chain([Game::wild_survey()]) {
        let (city, name) = (game.city(), game.main());
        let source = decompile(&city);
        assert_same(&city, &Game::new(&source).city(), name);
        for way_out in ["paint ", "extra \"", " id \""] {
            assert!(!source.contains(way_out), "{name} has `{way_out}`:\n{source}");
        }
        assert_eq!(decompile(&Game::new(&source).city()), source, "{name}");
    }
}

#[test]
fn random_exports_come_back() {
    for seed in 0..rounds(60) {
        let city = random_cities::city(seed);
        let folder = Folder::new().with("town.city.json", city.to_string());
        let (arguments, main) =
            if seed % 2 == 0 { (["-o", "t.mist"], "t.mist") } else { (["--split", "t"], "t/main.mist") };
        let outcome = folder.run(&[&["decompile", "town.city.json"], &arguments[..]].concat());
        assert_eq!(outcome.code, Some(0), "seed {seed}: {}", outcome.stderr);
        folder.run(&["fmt", "--check", "."]).assert(0, "");
        assert_same(&city, &compile(&folder, main), &format!("seed {seed}"));
        assert!(!folder.text(main).contains("extra \"layers\""), "seed {seed}");
    }
}

/// Brushes that cut into each other in any order.
fn random_painting(seed: u64) -> String {
    const AREAS: &str = "path,gravel,grass,water,water surf,tall_grass zone z,flowers,meadow,sand,stone,boulder,fence,\
        tree,pine walk_behind,ledge down,ice,counter,wall,clear,encounters z,gate s";
    let mut random = Random::new(seed);
    let border = random.pick(&["", "border tree", "border pine walk_behind; exit east 5..7", "border rocks"]);
    let mut stroke = |_| {
        let (x, y) = (random.below(16), random.below(14));
        if random.percent(15) {
            return format!("{} at {x},{y}", random.pick(&["house", "lab", "poke_mart", "sign \"Hi\""]));
        }
        let brush = random.pick(&AREAS.split(',').collect::<Vec<_>>());
        format!("{brush} at {x},{y} {}x{}", random.within(2..=8), random.within(2..=6))
    };
    let strokes: Vec<_> = (0..seed % 24).map(&mut stroke).collect();
    format!("step s\nzone z {{ zubat 3 }}\ncity town 25x20 {{\n{border}\n{}\n}}", strokes.join("\n"))
}

#[test]
fn random_paintings_come_back_by_brushes_and_raw_paint_alone() {
    for seed in 0..rounds(48) {
        let city = city_of(&random_painting(seed));
        let source = decompile(&city);
        assert!(!source.contains("extra \""), "seed {seed}:\n{source}");
        assert_same(&city, &city_of(&source), &format!("seed {seed}"));
    }
}

#[test]
fn grids_too_large_for_a_source_go_to_files() {
    let rooms: String = (0..8).map(|index| format!("room r{index} 128x128\n")).collect();
    let (mut city, mut random) = (city_of(&format!("city town 6x6\n{rooms}")), Random::new(1));
    for room in city["interiors"].as_array_mut().unwrap() {
        for layer in ["ground", "decor", "above"] {
            room["layers"][layer] = (0..128 * 128).map(|_| json!(90_001 + random.below(900))).collect();
        }
    }
    let folder = Folder::new().with("town.city.json", city.to_string());
    folder.run(&["decompile", "town.city.json"]).assert(0, "wrote town.mist and 1 more file");
    assert!(folder.text("town.mist").contains("extra \"layers\" from \"town.r7_layers.json\""));
    assert_same(&city, &compile(&folder, "town.mist"), "noise");
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_cities_come_back_as_the_same_game_and_small() {
    let cities = files_in(&shared(""), "json");
    assert!(cities.len() >= 9);
    for path in cities {
        let (json, name) = (fs::read(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        let source = decompile(&serde_json::from_slice(&json).unwrap());
        let folder = Game::new(&source).saved();
        folder.run(&["town.mist", "-o", "out.json"]).assert(0, "wrote");
        let mut compare = folder.command(shared("tools/same-game").to_str().unwrap());
        let output = compare.arg(&path).arg("out.json").output().unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stdout));
        if ["mistwood", "harbour", "saltmarsh"].iter().any(|whole| name.starts_with(whole)) {
            assert!(source.len() * 5 <= json.len(), "{name} takes {} bytes", source.len());
        }
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_mistwood_is_about_as_short_as_its_source() {
    let city: Value =
        serde_json::from_slice(&fs::read(shared("conformance/mistwood.city.json")).unwrap()).unwrap();
    let (source, written) = (decompile(&city), fs::read(shared("conformance/mistwood.mist")).unwrap());
    // Its tall grass is the old tile, which no brush paints.
    assert!(!source.replace("paint decor 207", "").contains("paint ") && !source.contains("extra \""));
    assert!(source.len() * 2 <= written.len() * 3, "{} bytes", source.len());
}
