//! Each rule of import, from JSON to the city that is played.

use serde_json::{Value, json};

use crate::city::{Json, read};

fn map(id: &str) -> Value {
    let grid = || json!(vec![0; 36]);
    json!({
        "id": id, "name": "Town", "width": 6, "height": 6, "spawn": { "x": 1, "y": 1 },
        "layers": { "ground": vec![114; 36], "decor": grid(), "above": grid() },
        "solid": grid(), "behavior": grid(), "zone": grid(), "gate": grid(),
    })
}

/// A small city with some fields replaced, where `null` leaves one out. It is `null` if import fails.
fn imported(fields: Value) -> Value {
    let mut city = map("town");
    city["zones"] = json!([]);
    for (key, value) in fields.as_object().unwrap() {
        match value {
            Value::Null => drop(city.as_object_mut().unwrap().remove(key)),
            _ => city[key] = value.clone(),
        }
    }
    let mut text = Vec::new();
    read::import(&Json::parse(&city.to_string()).unwrap()).city.imported().city.write(&mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

fn grid(tiles: &[(usize, usize, u32)]) -> Value {
    let mut cells = [0; 36];
    for &(x, y, tile) in tiles {
        cells[y * 6 + x] = tile;
    }
    json!(cells[..])
}

fn actions(list: Value) -> Value {
    imported(json!({ "triggers": [{ "id": "t", "x": 0, "y": 0, "actions": list }] }))["triggers"][0]["actions"].take()
}

fn zone(zone: Value) -> Value {
    imported(json!({ "zones": [zone] }))["zones"][0].take()
}

fn length(value: &Value) -> usize {
    value.as_str().map_or_else(|| value.as_array().unwrap().len(), |text| text.encode_utf16().count())
}

#[test]
fn a_map_with_no_size_or_layers_fails_the_whole_import() {
    let mut flat = map("flat");
    flat["height"] = json!(0);
    for fields in [json!({ "width": null }), json!({ "layers": null }), json!({ "interiors": [flat] })] {
        assert_eq!(imported(fields), Value::Null);
    }
    assert_eq!(imported(json!({ "v": 7, "width": 3, "height": 12 }))["layers"]["ground"][35], 114);
}

#[test]
fn grids_lose_what_they_cannot_hold() {
    assert_eq!(imported(json!({ "zone": [1, 1] }))["zone"], grid(&[]));
    let mut odd = grid(&[(2, 0, 70_000)]);
    (odd[0], odd[1]) = (json!("x"), json!(-0.5));
    let city = imported(json!({ "gate": odd, "solid": odd, "behavior": grid(&[(0, 0, 12), (1, 0, 11)]) }));
    assert_eq!(city["gate"], grid(&[(2, 0, 70_000)]));
    assert_eq!(city["solid"], grid(&[(1, 0, 1), (2, 0, 1)]));
    assert_eq!(city["behavior"], grid(&[(1, 0, 11)]));
}

#[test]
fn grass_on_the_ground_moves_up_unless_something_stands_there() {
    let (ground, decor) = (grid(&[(0, 0, 95), (1, 0, 207), (2, 0, 95)]), grid(&[(2, 0, 546)]));
    let layers = &imported(json!({ "layers": { "ground": ground, "decor": decor } }))["layers"];
    assert_eq!(layers["ground"], grid(&[(0, 0, 114), (1, 0, 114), (2, 0, 95)]));
    assert_eq!(layers["decor"], grid(&[(0, 0, 95), (1, 0, 95), (2, 0, 546)]));
}

#[test]
fn old_tall_grass_is_redrawn_unless_it_is_the_foot_of_long_grass() {
    let decor = |lone| grid(&[(0, 1, lone), (1, 1, 207), (2, 1, 207), (3, 0, 94), (3, 1, 207)]);
    let layers = json!({ "ground": grid(&[(1, 0, 94)]), "decor": decor(207), "above": grid(&[(2, 0, 94)]) });
    assert_eq!(imported(json!({ "layers": layers }))["layers"]["decor"], decor(95));
}

#[test]
fn round_trees_get_crowns_that_join_the_trunks_behind_them() {
    // A column of two trees, half a tree under a roof, a top with no trunk, and a pine.
    let above = [
        (0, 1, 212),
        (1, 1, 213),
        (0, 3, 212),
        (1, 3, 213),
        (2, 0, 5),
        (2, 1, 212),
        (3, 1, 213),
        (4, 1, 216),
    ];
    let decor = |[left, right]: [u32; 2]| {
        grid(&[(0, 2, left), (1, 2, right), (0, 4, 325), (1, 4, 326), (2, 2, 325), (4, 2, 329)])
    };
    let city = imported(json!({ "layers": { "above": grid(&above), "decor": decor([325, 326]) } }));
    assert_eq!(city["layers"]["above"], grid(&[&above[..], &[(0, 0, 99), (1, 0, 100)]].concat()));
    assert_eq!(city["layers"]["decor"], decor([438, 439]));
    assert_eq!(city["solid"], grid(&[]));
}

#[test]
fn titles_and_the_intro_are_cut_by_utf_16_units() {
    let long = "🌲".repeat(1001);
    let mut room = map("room");
    room["name"] = json!(long);
    let city = imported(json!({
        "name": long, "author": long, "interiors": [room], "intro": { "speech": long },
        "zones": [{ "name": long }], "quests": [{ "id": "q", "name": long }], "triggers": [{ "name": long }],
    }));
    for title in
        ["/name", "/author", "/interiors/0/name", "/zones/0/name", "/quests/0/name", "/triggers/0/name"]
    {
        assert_eq!(city.pointer(title).unwrap(), &json!("🌲".repeat(20)), "{title}");
    }
    assert_eq!(length(&city["intro"]["speech"]), 2000);
}

#[test]
fn forty_inner_maps_stay_whatever_their_ids() {
    assert_eq!(length(&imported(json!({ "interiors": vec![map("twin"); 41] }))["interiors"]), 40);
}

#[test]
fn only_an_outdoor_inner_map_has_a_region() {
    let [mut room, mut route] = [map("room"), map("route")];
    (room["region"], route["outdoor"]) = (json!({ "x": 6, "y": 0 }), json!(true));
    let city = imported(json!({ "outdoor": true, "region": { "x": 1, "y": 1 }, "interiors": [room, route] }));
    assert_eq!([&city["outdoor"], &city["region"], &city["interiors"][0]["region"]], [&Value::Null; 3]);
    assert_eq!(city["interiors"][1]["region"], json!({ "x": 0, "y": 0 }));
}

#[test]
fn a_city_with_no_zones_gets_one() {
    let painted = grid(&[(0, 0, 1)]);
    assert_eq!(length(&imported(json!({ "zones": null, "zone": painted }))["zones"][0]["creatures"]), 4);
    assert_eq!(imported(json!({ "zone": painted }))["zones"], json!([]));
}

#[test]
fn a_zone_gets_a_rate_and_a_colour() {
    for (rate, expected) in [(json!(0), 0.1), (json!("often"), 0.1), (json!(3), 1.0), (json!(0.5), 0.5)] {
        assert_eq!(zone(json!({ "rate": rate }))["rate"].as_f64(), Some(expected));
    }
    assert_eq!(zone(json!({ "color": 0 }))["color"], 0x2e_cc40);
}

#[test]
fn wild_pokemon_are_cleaned() {
    let written = json!([
        { "species": 0, "min": 1, "max": 1 },
        { "species": 1, "min": -3, "max": 300, "method": "fly", "time": "noon", "rod": "good" },
        { "species": 2, "min": 7, "max": 0, "method": "fish", "rod": "good" },
    ]);
    let kept = json!([
        { "species": 1, "min": 1, "max": 100 },
        { "species": 2, "min": 7, "max": 7, "method": "fish", "rod": "good" },
    ]);
    assert_eq!(zone(json!({ "creatures": written }))["creatures"], kept);
}

#[test]
fn people_are_not_cleaned_but_for_their_scripts() {
    let script = json!({ "actions": vec![json!({ "do": "heal" }); 101], "once": 0 });
    let npc =
        json!({ "x": 90, "y": 1, "name": "n".repeat(50), "role": "dancer", "mood": 3, "script": script });
    let kept = &imported(json!({ "npcs": [npc] }))["npcs"][0];
    for key in ["x", "name", "role", "mood"] {
        assert_eq!(kept[key], npc[key]);
    }
    assert_eq!((length(&kept["script"]["actions"]), &kept["script"]["once"]), (100, &json!(true)));
}

#[test]
fn the_spawn_is_as_written_or_else_the_centre() {
    assert_eq!(imported(json!({ "spawn": { "x": -4, "y": 9 } }))["spawn"], json!({ "x": -4, "y": 9 }));
    assert_eq!(imported(json!({ "spawn": null }))["spawn"], json!({ "x": 3, "y": 3 }));
}

#[test]
fn doors_need_a_place_and_steps_and_quests_an_id() {
    let ids = json!([{ "name": "Lost" }, { "id": "kept", "own": 1 }]);
    let doors = json!([{ "x": "1", "y": 1 }, { "x": 70, "y": 1, "own": 1 }]);
    let city = imported(json!({ "doors": doors, "story": ids, "quests": ids }));
    assert_eq!(["doors", "story", "quests"].map(|list| length(&city[list])), [1; 3]);
    assert_eq!(
        ["doors", "story", "quests"].map(|list| city[list][0].get("own").is_some()),
        [true, true, false]
    );
}

#[test]
fn triggers_are_pulled_into_the_map_and_play_once() {
    for (area, expected) in [([-2, 4, 3, 9], [0, 4, 3, 2]), ([8, 0, 2, 0], [5, 0, 1, 1])] {
        let [x, y, w, h] = area;
        let trigger = &imported(json!({ "triggers": [{ "x": x, "y": y, "w": w, "h": h }] }))["triggers"][0];
        assert_eq!(["x", "y", "w", "h"].map(|key| trigger[key].as_i64().unwrap()), expected);
        assert_eq!(trigger["once"], true);
    }
    assert_eq!(imported(json!({ "triggers": [{ "once": false }] }))["triggers"][0]["once"], false);
    assert_eq!(imported(json!({ "battle": { "image": "a.png" } }))["battle"]["platforms"], true);
}

#[test]
fn unknown_and_usual_looks_of_a_map_are_no_field() {
    for [weather, time] in [["hail", "dusk"], ["clear", "day"]] {
        let city = imported(json!({ "weather": weather, "time": time, "type": "attic" }));
        assert_eq!(["weather", "time", "type"].map(|key| city.get(key)), [None; 3]);
    }
}

#[test]
fn rules_are_cleaned() {
    let caps = [&[0, -5, 120][..], &[9; 15]].concat();
    let rules = json!({ "caps": caps, "difficulty": "brutal", "followers": false, "partner": false });
    let caps = [&[100, 1, 100][..], &[9; 14]].concat();
    assert_eq!(
        imported(json!({ "rules": rules }))["rules"],
        json!({ "caps": caps, "followers": false, "partner": false })
    );
}

#[test]
fn the_start_and_the_tilesets_are_not_checked() {
    let city = imported(json!({ "start": "nowhere", "tilesets": [7] }));
    assert_eq!([&city["start"], &city["tilesets"]], [&json!("nowhere"), &json!([7])]);
}

#[test]
fn each_list_of_actions_keeps_a_hundred_and_each_text_a_thousand() {
    let many = vec![json!({ "do": "say", "text": "a".repeat(1001) }); 101];
    let branch = json!({ "do": "if", "check": { "has": "badges", "count": 1 }, "then": many, "else": many });
    let kept = actions(json!([{ "do": "ask", "text": "a".repeat(1001), "yes": [branch], "no": many }]));
    for (part, expected) in
        [("text", 1000), ("no", 100), ("yes/0/then", 100), ("yes/0/else", 100), ("no/0/text", 1000)]
    {
        assert_eq!(length(kept[0].pointer(&format!("/{part}")).unwrap()), expected, "{part}");
    }
}

#[test]
fn actions_are_clamped() {
    let steps = [&["sideways"][..], &["up"; 51]].concat();
    let check = |check: Value| json!({ "do": "if", "check": check, "then": [], "else": [] });
    for (written, kept) in [
        (json!({ "do": "say", "text": "", "who": "player" }), json!({ "do": "say", "text": "" })),
        (
            json!({ "do": "move", "who": 9, "steps": steps }),
            json!({ "do": "move", "who": 9, "steps": vec!["up"; 50] }),
        ),
        (
            json!({ "do": "face", "who": "player", "dir": "in" }),
            json!({ "do": "face", "who": "player", "dir": "down" }),
        ),
        (
            json!({ "do": "give", "item": "potion", "count": 100 }),
            json!({ "do": "give", "item": "potion", "count": 99 }),
        ),
        (
            json!({ "do": "take", "item": "potion", "count": 0 }),
            json!({ "do": "take", "item": "potion", "count": 1 }),
        ),
        (
            json!({ "do": "pokemon", "species": 5000, "level": 0 }),
            json!({ "do": "pokemon", "species": 5000, "level": 1 }),
        ),
        (
            json!({ "do": "starter", "species": vec![1; 7], "level": 101 }),
            json!({ "do": "starter", "species": vec![1; 6], "level": 100 }),
        ),
        (json!({ "do": "money", "amount": -1_000_000 }), json!({ "do": "money", "amount": -999_999 })),
        (json!({ "do": "wait", "seconds": 10.5 }), json!({ "do": "wait", "seconds": 10 })),
        (json!({ "do": "wait", "seconds": 0.5, "own": 1 }), json!({ "do": "wait", "seconds": 0.5 })),
        (
            json!({ "do": "warp", "to": "", "x": -1, "y": 1000 }),
            json!({ "do": "warp", "to": "", "x": 0, "y": 999 }),
        ),
        (
            check(json!({ "has": "item", "item": "potion", "count": 1000 })),
            check(json!({ "has": "item", "item": "potion", "count": 999 })),
        ),
        (check(json!({ "has": "money", "amount": -1 })), check(json!({ "has": "money", "amount": 0 }))),
        (check(json!({ "has": "badges", "count": 100 })), check(json!({ "has": "badges", "count": 99 }))),
    ] {
        assert_eq!(actions(json!([written])), json!([kept]));
    }
}

#[test]
fn actions_that_make_no_sense_are_dropped() {
    let branches =
        |check: Value| json!({ "do": "if", "check": check, "then": [{ "do": "heal" }], "else": [] });
    for action in [
        json!({ "do": "dance" }),
        json!({ "do": "come", "who": "player" }),
        json!({ "do": "battle", "who": -1 }),
        json!({ "do": "move", "who": 0.5, "steps": [] }),
        json!({ "do": "give", "item": "sword", "count": 1 }),
        json!({ "do": "starter", "species": [], "level": 5 }),
        branches(json!({ "has": "luck" })),
        branches(json!({ "has": "item", "item": "sword", "count": 1 })),
    ] {
        assert_eq!(actions(json!([action])), json!([]), "{action}");
    }
}
