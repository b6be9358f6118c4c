//! What each kind of edit does to the keys.

use serde_json::{Value, json};

use super::{ANN, Author, BALL, BO, LOCK, SIGN, cast, town};

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect()
}

#[test]
fn newcomers_take_new_indices_and_leavers_leave_a_placeholder() {
    let author = Author::new();
    assert_eq!(cast(&author.compile(&town(&[ANN, BO]))), ["ann", "bo"]);
    assert_eq!(cast(&author.compile(&town(&[SIGN, BO, ANN]))), ["ann", "bo", "sign"]);
    assert_eq!(cast(&author.compile(&town(&[BO]))), ["-", "bo", "-"]);
    assert_eq!(cast(&author.compile(&town(&[BALL, BO]))), ["-", "bo", "-", "repel"]);
    assert_eq!(cast(&author.compile(&town(&[BALL, BO, SIGN, ANN]))), ["ann", "bo", "sign", "repel"]);
}

#[test]
fn a_placeholder_is_inert_and_no_command_sees_it() {
    let author = Author::new();
    let scene = r#"trigger hello at 9,9 { come ann; say ann "Hello." }"#;
    author.compile(&town(&[BO, ANN, scene]));
    let city = author.compile(&town(&[ANN, scene]));
    // A sign blocks nothing, and this one is in no row or column. DreamMist reports one that is blank.
    let fields = ["x", "y", "sprite", "role", "story", "script"].map(|key| city["npcs"][0][key].clone());
    assert_eq!(Value::from(fields.to_vec()), json!([-1, -1, "", "talk", null, null]));
    assert!(city["npcs"][0]["dialogue"].as_str().unwrap().len() > 9);

    let printed = |arguments: &[&str]| {
        let outcome = author.0.run(&[arguments, &["--strict", "--format", "short"]].concat());
        assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
        String::from_utf8(outcome.stdout).unwrap()
    };
    assert!(!printed(&["preview", "town.city.json"]).contains("-1,-1"));
    assert!(printed(&["decompile", "town.city.json", "-o", "back.mist"]).is_empty());
    let source = author.0.text("back.mist");
    assert!(source.contains("come ann") && !source.contains("removed"), "{source}");
    assert_eq!(printed(&["back.mist", "-o", "-"]), author.0.text("town.city.json"));
}

#[test]
fn a_report_gives_the_path_in_the_written_city() {
    let author = Author::new();
    author.compile(&town(&[ANN]));
    author.compile(&town(&["person cy lass at 9,1"]));
    for file in ["town.mist", "town.city.json"] {
        let report = author.0.run(&["check", file, "--format", "json"]).json();
        assert!(report["diagnostics"][0]["path"].as_str().unwrap().starts_with("npcs[1]"), "{report}");
    }
}

#[test]
fn what_has_no_name_keeps_its_index_when_it_is_moved_reworded_or_reordered() {
    let author = Author::new();
    let tiles = |lines: &[&str]| {
        let city = author.compile(&town(lines));
        city["npcs"].as_array().unwrap().iter().map(|npc| npc["x"].as_i64().unwrap()).collect::<Vec<_>>()
    };
    let (east, west) = (r#"sign at 9,1 "East""#, r#"sign at 1,1 "West""#);
    assert_eq!(tiles(&["item potion at 2,5", "item potion at 12,5", west, east]), [2, 12, 1, 9]);
    assert_eq!(
        tiles(&[east, "item potion at 7,5", "item potion at 12,5", west, "item potion at 2,5"]),
        [2, 12, 1, 9, 7]
    );
    // All move four tiles, which takes each nearer to where another was.
    let moved = ["item potion at 16,5", "item potion at 11,5", "item potion at 6,5"];
    let signs = [r#"sign at 18,1 "West""#, r#"sign at 9,1 "Reworded""#];
    assert_eq!(tiles(&[&moved[..], &signs].concat()), [6, 16, 18, 9, 11]);
    assert_eq!(tiles(&["item potion at 16,5 as loot", "item potion 3 at 6,5"]), [6, 16, -1, -1, -1]);
}

#[test]
fn an_item_with_other_contents_is_another_item() {
    let author = Author::new();
    author.compile(&town(&[BALL]));
    assert_eq!(cast(&author.compile(&town(&["item hm_cut at 7,1"]))), ["-", "hm-cut"]);
}

#[test]
fn a_from_is_a_newcomer_and_an_index_follows_its_battle() {
    let author = Author::new();
    let with_story = |lines: &[&str]| {
        format!("step met\n{}", town(&[lines, &[r#"sign at 1,1 "sign" completes met"#]].concat()))
    };
    author.compile(&with_story(&[ANN, BO]));
    let ann = r#"person ann lass at 3,1 gift potion say "ann" { from met say "ann later" }"#;
    assert_eq!(cast(&author.compile(&with_story(&[ann, BO]))), ["ann", "bo", "sign", "ann later"]);
    let bo =
        r#"trainer bo hiker at 5,1 say "not yet" { from met { say "bo"; team geodude 4; defeat "Oh." } }"#;
    assert_eq!(cast(&author.compile(&with_story(&[ann, bo]))), ["ann", "bo", "sign", "ann later", "not yet"]);
}

#[test]
fn scripts_follow_the_indices_also_in_an_extra() {
    let author = Author::new();
    author.compile(&town(&[ANN, BO]));
    let scene = r#"trigger hello at 9,9 { ask ann "Well?" { come bo; face ann up } else { battle bo } }"#;
    let raw =
        r#"sign at 1,1 "sign" extra "script" "{\"once\":false,\"actions\":[{\"do\":\"come\",\"who\":1}]}""#;
    let city = author.compile(&town(&[raw, BO, ANN, scene]));
    let ask = &city["triggers"][0]["actions"][0];
    assert_eq!(
        [&ask["who"], &ask["yes"][0]["who"], &ask["yes"][1]["who"], &ask["no"][0]["who"]],
        [0, 1, 0, 1]
    );
    assert_eq!(city["npcs"][2]["script"]["actions"][0]["who"], 1);
}

const STORY: &str = r#"step win; quest errand after win { step fetch }
city town "Town" 20x16 by "Ada" spawn 10,14 start lab {
  house at 1,5 to lab
  trigger hello at 9,9 after win { if done win { complete fetch; warp lab } }
}
room lab { trainer bo hiker at 3,3 completes win { say "bo"; team geodude 4; defeat "Oh." } }"#;

#[test]
fn retitling_and_renaming_by_hand_change_no_id() {
    let author = Author::new();
    let first = author.compile(STORY);
    let mut source = STORY.replace("trigger hello", "trigger greeting \"Hello\"");
    for (old, new) in [("town \"Town\"", "port \"Port\""), ("Ada", "Eve"), ("win", "beat_bo"), ("lab", "den")]
    {
        source = source.replace(old, new);
    }
    let mut second = author.compile(&source);
    assert_eq!(
        [&second["name"], &second["story"][0]["name"], &second["interiors"][0]["name"]],
        ["Port", "Beat Bo", "Den"]
    );
    (second["name"], second["author"]) = ("Town".into(), "Ada".into());
    (second["story"][0]["name"], second["interiors"][0]["name"]) = ("Win".into(), "Lab".into());
    assert_eq!(second, first);
}

#[test]
fn an_id_that_was_given_out_goes_to_nothing_else() {
    let author = Author::new();
    author.compile(STORY);
    let renamed = STORY.replace("win", "beat_bo");
    author.compile(&renamed);
    let city = author.compile(&format!(
        "step win\n{}",
        renamed.replace("house at", "sign at 9,1 \"Hi\" completes win; house at")
    ));
    assert_eq!(ids(&city["story"]), ["win.2", "win", "fetch"]);
    assert_eq!([&city["npcs"][0]["story"]["completes"], &city["triggers"][0]["after"]], ["win.2", "win"]);
}

#[test]
fn a_pin_overrules_the_lock_and_says_so() {
    let author = Author::new();
    author.compile(STORY);
    author.write("town.mist", STORY.replace("step win", "step win id \"victory\""));
    let outcome = author.0.run(&["town.mist", "--format", "short"]);
    outcome.assert(0, "note[saves]: `id` changes the step `win` from `win` to `victory`");
    assert_eq!(ids(&author.city()["story"]), ["victory", "fetch"]);
}

#[test]
fn a_stamp_that_is_used_once_more_leaves_the_other_copies_their_keys() {
    let author = Author::new();
    let stamp = r#"stamp post 2x2 { person guard hiker at 0,0 gift potion say "guard"; trigger alarm at 1,1 { heal } }"#;
    let copies = |lines: &[&str]| {
        let city = author.compile(&format!("{stamp}\n{}", town(lines)));
        let triggers = city["triggers"].as_array().unwrap().iter();
        let people = city["npcs"].as_array().unwrap().iter().map(|npc| npc["x"].to_string());
        people
            .chain(triggers.map(|own| format!("{} {}", own["x"], own["id"].as_str().unwrap())))
            .collect::<Vec<_>>()
    };
    assert_eq!(copies(&["post at 5,1", "post at 9,1"]), ["5", "9", "6 town.alarm", "10 town.alarm.2"]);
    assert_eq!(
        copies(&["post at 1,1", "post at 5,1 as west", "post at 9,1"]),
        ["5", "9", "1", "2 town.alarm.3", "6 town.alarm", "10 town.alarm.2"]
    );
}

#[test]
fn the_order_on_a_shared_tile_stays_that_of_the_source() {
    let author = Author::new();
    let (hidden, sign) =
        ("item repel at 1,1 hidden allow shared_tile", r#"sign at 1,1 "sign" allow shared_tile"#);
    author.compile(&town(&[sign]));
    // A save holds nothing of a sign, so it can make way.
    assert_eq!(cast(&author.compile(&town(&[hidden, sign]))), ["-", "repel", "sign"]);

    let before = (author.0.bytes(LOCK), author.city());
    author.write("town.mist", town(&[sign, hidden]));
    author.0.run(&["town.mist"]).assert(1, "error[save_order]");
    assert_eq!((author.0.bytes(LOCK), author.city()), before);
    let without_item: String =
        author.0.text(LOCK).split_inclusive('\n').filter(|line| !line.contains("repel")).collect();
    author.write(LOCK, without_item);
    assert_eq!(cast(&author.compile(&town(&[sign, hidden]))), ["-", "-", "sign", "repel"]);
}

#[test]
fn the_order_of_two_who_see_one_tile_changes_only_if_that_is_allowed() {
    let author = Author::new();
    author.compile(&town(&[BO]));
    let cy = r#"trainer cy lass at 3,3 facing right { say "cy"; team bidoof 3; defeat "Oh." }"#;
    author.write("town.mist", town(&[cy, BO]));
    author.0.run(&["check", "town.mist"]).assert(1, "`cy` and `bo` both see 5,3");
    assert_eq!(
        cast(&author.compile(&town(&[&cy.replace("facing", "allow save_order facing"), BO]))),
        ["bo", "cy"]
    );
    assert_eq!(cast(&author.compile(&town(&[cy, "wall 4,3", BO]))), ["bo", "cy"]);
}

#[test]
fn lines_that_move_into_definitions_keep_their_keys() {
    let author = Author::new();
    let pim = r#"trainer pim "Pim" lass at 9,1 team zubat 4 say "pim" defeat "Oh.""#;
    let before = author.compile(&town(&[r#"sign at 1,1 "west""#, pim, "trigger rest at 5,5 { heal }"]));
    let definitions = r#"let words "west"; cutscene nap { heal }
        stamp post 1x1 takes text line { sign at 0,0 line }
        character pim "Pim" lass team zubat say "pim" defeat "Oh."
"#;
    let uses = ["trigger rest at 5,5 { play nap }", "trainer pim at 9,1 level 4", "post at 1,1 line words"];
    assert_eq!(author.compile(&format!("{definitions}{}", town(&uses))), before);
}

#[test]
fn another_starter_leaves_the_rivals_other_teams_their_indices() {
    let author = Author::new();
    let teams = |starters: &str| {
        let oak =
            format!("person oak scientist at 1,1 completes partner script {{ starter {starters} level 5 }}");
        let kit = r#"trainer kit lass at 9,2 after partner completes duel say "Hm." defeat "Oh." {
            team { zubat 5; onix 5 against squirtle } }"#;
        let city = author.compile(&format!("step partner; step duel\n{}", town(&[&oak, kit])));
        let steps = city["npcs"].as_array().unwrap().iter().filter_map(|npc| npc["story"]["until"].as_str());
        steps.map(|step| step.replace("flag:starter.", "")).collect::<Vec<_>>()
    };
    assert_eq!(teams("charmander, squirtle"), ["charmander", "squirtle"]);
    assert_eq!(teams("bulbasaur, squirtle, charmander"), ["charmander", "squirtle", "bulbasaur"]);
}
