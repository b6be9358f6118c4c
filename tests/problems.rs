//! Whatever DreamMist's editor lists under Problems, mistc reports too.

use serde_json::{Value, json};

use crate::support::{Game, assert_none};

const CLEAN: &str = r#"
step meet; step beat
quest errand { step fetch }
zone verge { bidoof 2..4 }
city town 12x12 {
  border fence; exit east 5..6 to lane; door at 2,2 to den
  tall_grass 2,8 2x2 zone verge
  person ann lass at 5,2 completes meet say "Hello."
  trainer bo youngster at 8,2 completes beat { say "Go."; team zubat 3; defeat "Oh." }
  wild zubat 3 at 8,9
  item potion at 5,9 completes fetch
  trigger hint at 4,4 { say "Hm." }
}
map lane 12x12 { border fence }
room den
"#;

/// Each problem as a change to the clean city, with the code that it gets.
fn problems() -> Vec<(&'static str, Value, &'static str)> {
    let action = "/triggers/0/actions/0";
    let everywhere = |number: u32| json!(vec![number; 144]);
    vec![
        ("/doors/0/to", json!("?"), "unfinished_door"),
        ("/doors/0/to", json!("attic"), "unknown_map"),
        ("/interiors/0/region/x", json!(11), "maps_overlap"),
        ("/interiors/0/region/y", json!(6), "blocked_exit"),
        ("/interiors/0/region/x", json!(40), "unreachable_map"),
        ("/doors", json!([]), "unreachable_map"),
        ("/interiors/1/doors", json!([]), "no_way_out"),
        ("/npcs/1/trainer/team", json!([]), "no_team"),
        ("/npcs/2/creature/species", json!(5000), "unknown_species"),
        ("/npcs/3/gift", Value::Null, "invalid_field"),
        ("/npcs/3/gift/count", json!(0), "invalid_field"),
        ("/npcs/0/dialogue", json!(" "), "nothing_to_say"),
        (action, json!({ "do": "come", "who": 9 }), "unknown_person"),
        (action, json!({ "do": "come", "who": 3 }), "absent_actor"),
        (action, json!({ "do": "battle", "who": 0 }), "cannot_battle"),
        (action, json!({ "do": "step", "step": "" }), "unknown_step"),
        (
            action,
            json!({ "do": "if", "check": { "has": "step", "step": "x" }, "then": [], "else": [] }),
            "unknown_step",
        ),
        (action, json!({ "do": "warp", "to": "attic", "x": 1, "y": 1 }), "unknown_map"),
        ("/triggers/0/actions", json!([]), "empty_script"),
        ("/triggers/0/until", json!("x"), "unknown_step"),
        ("/spawn/x", json!(12), "blocked_start"),
        ("/spawn/x", json!(0), "blocked_start"),
        ("/zones/0/creatures", json!([]), "empty_zone"),
        ("/npcs/0/story", json!({}), "impossible_step"),
        ("/npcs/0/story/requires", json!("meet"), "story_cycle"),
        ("/quests/0/after", json!("fetch"), "impossible_side_step"),
        ("/story/2/quest", Value::Null, "empty_quest"),
        ("/npcs/0/story/after", json!("x"), "unknown_step"),
        ("/gate", everywhere(9), "unknown_number"),
    ]
}

#[test]
fn each_problem_of_the_editor_is_reported() {
    let clean = Game::new(CLEAN).city();
    let codes = |city: &Value| Game::named("town.json", &city.to_string()).codes();
    assert_eq!(codes(&clean), [""; 0]);
    let mut failures = Vec::new();
    for (path, value, code) in problems() {
        let (mut city, (parent, key)) = (clean.clone(), path.rsplit_once('/').unwrap());
        match city.pointer_mut(parent).unwrap() {
            Value::Array(list) => list[key.parse::<usize>().unwrap()] = value.clone(),
            object => object[key] = value.clone(),
        }
        let found = codes(&city);
        if !found.iter().any(|own| own == code) {
            failures.push(format!("{path} = {value}: expected {code}, found {found:?}"));
        }
    }
    assert_none(&failures);
}
