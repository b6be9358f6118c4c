//! `mistc diff`

use serde_json::{Value, json};

use crate::support::{Folder, Game, Random, rounds};

const OLD: &str = r#"step win goal "Beat Bo"
zone field { bidoof 3 }
city town 24x18 spawn 12,14 {
  border tree
  house at 3,3 to den
  tall_grass 14,3 3x2 zone field
  stone 4,10 3x3
  sign at 9,4 "Welcome."
  person elder "Old Ann" lass at 10,6 gift potion say "Take it."
  trainer bo hiker at 18,8 completes win { say "Go!"; team geodude 4; defeat "Oh." }
  trigger hello at 12,12 { say elder "Hello." }
}
room den { item repel at 3,3 }
"#;

fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.into(), |source: String, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

fn printed(folder: &Folder, arguments: &[&str]) -> String {
    let outcome = folder.run(&[&["diff"], arguments].concat());
    outcome.assert(0, "");
    String::from_utf8(outcome.stdout).unwrap()
}

fn snapshot(name: &str, text: String) {
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(name, text) });
}

/// Pastes the lines of a diff of additions into `OLD`, and gives what still differs.
fn after_pasting(city: &Value) -> String {
    let folder = Game::new(OLD).saved().with("new.json", city.to_string());
    let diff = folder.run(&["diff", "town.mist", "new.json", "--format", "json"]).json();
    let mut source = OLD.to_owned();
    for change in diff["changes"].as_array().unwrap() {
        let mist = change["mist"].as_str().unwrap_or_default();
        match change["map"].as_str().filter(|_| change["subject"] != "map" || change["kind"] != "added") {
            Some("town") => source = source.replace("}\nroom den", &format!("{mist}}}\nroom den")),
            _ => source += mist,
        }
    }
    let left = printed(&folder.with("town.mist", &source), &["town.mist", "new.json"]);
    if left.is_empty() { left } else { format!("{source}\n{left}") }
}

#[test]
fn a_game_is_the_same_in_all_its_forms() {
    for game in Game::examples() {
        let folder = game.saved().with("city.json", format!("{:#}", game.city()));
        let link = String::from_utf8(folder.run(&["share", game.main()]).stdout).unwrap();
        let folder = folder.with("link.txt", link);
        for [old, new] in [
            [game.main(); 2],
            [game.main(), "city.json"],
            ["city.json", "link.txt"],
            ["link.txt", game.main()],
        ] {
            assert_eq!(printed(&folder, &[old, new]), "", "{old} and {new}");
        }
    }
    let same = Game::new(OLD).saved().run(&["diff", "town.mist", "town.mist", "--format", "json"]).json();
    assert_eq!(same, json!({ "version": 1, "same": true, "changes": [], "saves": [], "returning": "safe" }));
}

#[test]
fn what_import_does_and_what_the_editor_adds_to_an_export_is_no_change() {
    let mut city = Game::new(OLD).city();
    (city["sprites"], city["music"], city["updated"]) = (json!([]), json!({}), json!(17));
    let unused = json!({ "id": "x", "url": "/game/tilesets/emerald/lab.png", "tile": 16 });
    city["tilesets"].as_array_mut().unwrap().push(unused);
    city["interiors"][0]["v"] = 1.into();
    let folder = Game::new(OLD).saved().with("export.json", city.to_string());
    assert_eq!(printed(&folder, &["town.mist", "export.json"]), "");
    city["id"] = "k3x9q2".into();
    let said = printed(&folder.with("export.json", city.to_string()), &["town.mist", "export.json"]);
    assert!(
        said.starts_with("saves\n  the city's id changes from `town-") && said.lines().count() == 2,
        "{said}"
    );
}

fn rework() -> String {
    edited(
        OLD,
        &[
            ("step win goal \"Beat Bo\"", "step greet\nstep win goal \"Beat Big Bo\""),
            ("spawn 12,14 {", "spawn 12,14 weather rain {\n  item hm_cut at 6,14 completes greet"),
            ("  sign at 9,4 \"Welcome.\"\n", "  water 16,12 3x2\n  gate greet 12,9\n"),
            ("at 18,8", "at 19,8"),
            ("geodude 4", "geodude 6"),
            ("gift potion", "gift antidote"),
            ("bidoof 3", "bidoof 3; starly 4"),
            ("{ say elder \"Hello.\" }", "{ say elder \"Hello.\"; give repel }"),
        ],
    )
}

#[test]
fn two_sources_differ_in_the_authors_words_and_in_what_they_do_to_saves() {
    let new = rework().replace("  trainer bo", "  sign at 9,14 \"New.\"\n  trainer bo");
    let folder = Folder::new().with("old.mist", OLD).with("new.mist", &new);
    let without_lock = printed(&folder, &["old.mist", "new.mist"]);
    assert!(without_lock.contains("`bo` has a new index, and is met afresh"));
    folder.run(&["old.mist"]).assert(0, "wrote");
    let lock = folder.bytes("old.mist.lock");
    let with_lock =
        printed(&folder.with("new.mist.lock", lock), &["old.mist", "new.mist", "--format", "short"]);
    assert!(!with_lock.contains("index"));
    snapshot("sources", format!("{without_lock}----- short, with a lock file\n{with_lock}"));
}

#[test]
fn one_who_takes_anothers_index_is_named_with_them() {
    let new = edited(OLD, &[("room den { ", "room den { item hm_cut at 5,3; ")]);
    let folder = Folder::new().with("old.json", Game::new(OLD).compile().unwrap()).with("new.mist", new);
    let saves = folder.run(&["diff", "old.json", "new.mist", "--format", "json"]).json()["saves"].take();
    let message = "in `den`, the item hm_cut at 5,3 has index 0, and with it what players did with the item repel at 3,3";
    assert_eq!(saves[0], json!({ "effect": "inherited", "message": message }));
    assert_eq!(saves[1]["effect"], "reset");
}

#[test]
fn a_city_differs_from_its_source_by_lines_to_paste() {
    let folder = Game::new(OLD).saved();
    folder.run(&["town.mist"]).assert(0, "wrote");
    let folder = folder.with("town.mist", rework());
    folder.run(&["town.mist", "-o", "new.json"]).assert(0, "wrote");
    let folder = folder.with("town.mist", OLD);
    let json = folder.run(&["diff", "town.mist", "new.json", "--format", "json"]).json();
    let moved = json["changes"].as_array().unwrap().iter().find(|change| change["x"] == 19).unwrap();
    assert_eq!(
        moved["fields"][0],
        json!({ "field": "at", "old": { "x": 18, "y": 8 }, "new": { "x": 19, "y": 8 } })
    );
    assert_eq!([&moved["kind"], &moved["subject"], &moved["source"]], ["changed", "person", "town.mist:10"]);
    snapshot("city", printed(&folder, &["town.mist", "new.json"]));
}

#[test]
fn pasting_new_people_doors_maps_and_story_gives_the_city() {
    let additions = r#"  time night
  small_house at 16,11 to hut
  sign at 20,15 "Hut."
  person helper "Elder" hiker at 8,8 after win completes help { script { say elder "Mind him."; come bo } }
  trigger late at 13,12 after win { say helper "Boo." }
}
room den"#;
    let new = edited(OLD, &[("}\nroom den", additions)])
        + "quest errand after win { step help }\nzone pond { lotad 5 }\nroom hut { tall_grass 2,3 zone pond; item potion at 4,4 }";
    assert_eq!(after_pasting(&Game::new(&new).city()), "");
}

#[test]
fn pasting_random_painting_gives_the_city() {
    let brushes = [
        "path",
        "water",
        "flowers",
        "fence",
        "clear",
        "stone",
        "pine",
        "tree",
        "ice",
        "wall",
        "gate win",
        "paint decor 900 at",
    ];
    for seed in 0..rounds(25) {
        let mut random = Random::new(seed);
        let mut stroke = || {
            let size = [random.within(1..=2) * 2, random.within(1..=2) * 2];
            let corner = [random.within(0..=24 - size[0]), random.within(0..=5) + random.pick(&[0, 8])];
            format!("  {} {},{} {}x{}\n", random.pick(&brushes), corner[0], corner[1], size[0], size[1])
        };
        let strokes: String = (0..3).map(|_| stroke()).collect();
        let Ok(city) =
            Game::new(&edited(OLD, &[("}\nroom den", &format!("{strokes}}}\nroom den"))])).compile()
        else {
            continue;
        };
        assert_eq!(after_pasting(&serde_json::from_slice(&city).unwrap()), "", "seed {seed}:\n{strokes}");
    }
}

#[test]
fn a_side_with_a_hole_gets_its_report_and_no_diff() {
    let folder = Game::new(OLD)
        .saved()
        .with("broken.mist", OLD.replace("to den", "to nowhere"))
        .with("empty.json", "{}");
    for (file, code, message) in [
        ("broken.mist", 1, "unknown_map"),
        ("empty.json", 1, "import_fails"),
        ("none.json", 2, "cannot read"),
    ] {
        for arguments in [["diff", file, "town.mist"], ["diff", "town.mist", file]] {
            let outcome = folder.run(&arguments);
            outcome.assert(code, message);
            assert!(outcome.stdout.is_empty());
        }
    }
    folder.run(&["diff", "-", "-"]).assert(2, "only one");
}

#[test]
fn no_control_character_of_an_author_reaches_the_terminal() {
    let mut city = Game::new(OLD).city();
    let hostile = "\u{1b}]0;x\u{7}\n\u{202e}";
    (city["name"], city["npcs"][1]["name"], city["npcs"][0][hostile]) =
        (hostile.into(), hostile.into(), 1.into());
    let folder =
        Folder::new().with("old.json", Game::new(OLD).compile().unwrap()).with("new.json", city.to_string());
    for format in ["human", "short", "json"] {
        let said = printed(&folder, &["old.json", "new.json", "--format", format]);
        assert!(said.contains("]0;x") && !said.contains(['\u{1b}', '\u{7}', '\u{202e}']), "{said:?}");
    }
}

#[test]
fn a_flag_that_the_city_leaves_out_is_no_change() {
    let folder =
        Game::new(&format!("flag met \"Met Ann\"\n{}", OLD.replace("gift potion", "completes met"))).saved();
    folder.run(&["town.mist"]).assert(0, "wrote");
    assert_eq!(printed(&folder, &["town.mist", "town.city.json"]), "");
}
