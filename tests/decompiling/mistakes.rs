//! A city with mistakes decompiles too, and keeps them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{city_of, decompile};
use crate::support::{Folder, Game, Random, rounds};

const TOWN: &str = r#"
step one; step two blocker rocks
quest side after one { step three }
zone z { zubat 3..4 }
city town 16x12 start home {
  caps 9
  house at 2,2 to home
  exit east 4..7 to lane gate two
  tall_grass 9,8 2x2 zone z
  person ann lass at 9,3 completes one reward money 5 patrol 9,5 gift potion { say "Hi" }
  trainer bo hiker at 12,9 completes two { say "Go"; team { zubat 3 moves astonish }; defeat "Oh" }
  wild zubat 4 at 13,2 after one
  trigger hello at 7,8 until three { come ann; if done one { warp home }; give zubat 3; complete three }
}
room home { item repel at 3,3; sign at 5,3 "Hm" }
map lane 8x12 scene rock
"#;

fn errors(game: &Game) -> BTreeSet<String> {
    let errors = game.diagnostics().into_iter().filter(|found| found["severity"] == "error");
    errors.map(|found| found["code"].as_str().unwrap().into()).collect()
}

#[test]
fn what_mist_cannot_say_goes_through_extra_and_gets_the_same_errors() {
    let town = city_of(TOWN);
    for (pointer, value, written) in [
        ("/npcs/2/story/after", json!("gone"), r#"extra "story" "{\"after\":\"gone\"}""#),
        ("/npcs/2/creature/species", json!(5000), r#"wild unown 4"#),
        ("/npcs/0/x", json!(-40), r#"extra "x" "-40""#),
        ("/npcs/0/sprite", json!("dragon"), r#"extra "sprite" "\"dragon\"""#),
        ("/npcs/0/role", json!("juggler"), r#"extra "role" "\"juggler\"""#),
        ("/npcs/0/gift", json!({ "item": "repel", "count": 1, "wrapped": true }), r#"\"wrapped\":true"#),
        ("/triggers/0/actions/0/who", json!(9), r#"extra "actions""#),
        ("/doors/0/to", json!("nowhere"), r#"extra "to" "\"nowhere\"""#),
        ("/doors/0/to", json!("?"), r#"extra "to" "\"?\"""#),
        ("/zone/0", json!(7), "paint zone 7 at 0,0"),
        ("/gate/0", json!(40), "paint gate 40 at 0,0"),
        ("/solid/101", json!(1), r#"extra "x" "5""#),
        ("/story/1/n", json!(1), r#"extra "n" "1""#),
        ("/story/1/id", json!("one"), r#"id "one""#),
        ("/interiors/1/id", json!("?"), r#"extra "id" "\"?\"""#),
        ("/interiors/1/region/x", json!(3), "region 3,"),
        ("/zones/0/creatures/0/min", json!(9), r#"extra "zones""#),
        ("/quests/0/after", json!("gone"), r#"extra "quests""#),
        ("/spawn/y", json!(99), r#"extra "spawn""#),
    ] {
        let mut city = town.clone();
        *city.pointer_mut(pointer).unwrap() = value;
        let source = decompile(&city);
        assert!(source.contains(written), "{pointer}:\n{source}");
        let of_city = errors(&Game::named("town.json", &city.to_string()));
        assert_eq!(errors(&Game::new(&source)), of_city, "{pointer}:\n{source}");
    }
}

/// The pointers to all values but the tiles of grids.
fn pointers(value: &Value, here: &str, found: &mut Vec<String>) {
    found.push(here.into());
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, inner)| pointers(inner, &format!("{here}/{key}"), found))
        }
        Value::Array(items) if items.len() < 36 => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, inner)| pointers(inner, &format!("{here}/{index}"), found));
        }
        _ => {}
    }
}

#[test]
fn a_city_with_any_values_decompiles_unless_it_cannot_be_imported_or_has_no_size_of_mist() {
    let (town, mut places) = (city_of(TOWN), Vec::new());
    pointers(&town, "", &mut places);
    let values = json!([
        null,
        true,
        0,
        -1,
        1,
        7,
        0.5,
        2_147_483_647,
        -2_147_483_648_i64,
        1e300,
        "",
        "?",
        "home",
        "one",
        [],
        [3],
        {},
        [{}]
    ]);
    let folder = Folder::new();
    for seed in 0..rounds(150) {
        let (mut city, mut random) = (town.clone(), Random::new(seed));
        for _ in 0..random.within(1..=8) {
            let value = random.pick(values.as_array().unwrap());
            if let Some(place) = city.pointer_mut(&random.pick(&places[1..])) {
                *place = value.clone();
            }
        }
        let outcome = folder.pipe(&["decompile", "-"], city.to_string().as_bytes());
        let is_refused =
            ["import_fails", "each side of a map"].iter().any(|why| outcome.stderr.contains(why));
        assert_eq!(outcome.code, Some(is_refused.into()), "seed {seed}: {}", outcome.stderr);
    }
}

#[test]
fn a_script_nested_deeper_than_mist_allows_is_kept() {
    let mut city = city_of(TOWN);
    for (depth, is_mist) in [(55, true), (70, false)] {
        let ask = |inner, _| format!(r#"[{{"do":"ask","text":"Sure?","yes":{inner},"no":[]}}]"#);
        city["triggers"][0]["actions"] = json!("nested");
        let text = city.to_string().replace("\"nested\"", &(0..depth).fold("[]".to_owned(), ask));
        let outcome = Folder::new().pipe(&["decompile", "-"], text.as_bytes());
        outcome.assert(0, "wrote");
        let source = String::from_utf8(outcome.stdout).unwrap();
        assert_eq!((source.matches("Sure?").count(), source.contains("ask \"")), (depth, is_mist));
    }
}
