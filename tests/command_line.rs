//! The real binary: its arguments, streams, files and exit codes.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, Game};

const CLEAN: &str = "city town 12x10 { border tree }\n";
const BROKEN: &str =
    "step meet_prof\ncity town 8x8 {\n  person é lass at 2,2 say \"Hi\" completes meet_porf\n}\n";
const WARNED: &str = "city town 8x8 { tall_grass 1,1 2x2 }\n";

fn town(source: &str) -> Folder {
    Game::new(source).saved()
}

#[test]
fn the_city_is_written_beside_its_source_by_default() {
    let folder = Folder::new().with("games/town.mist", CLEAN);
    folder.run(&["games/town.mist"]).assert(0, "town.city.json: 1 map, 0 steps");
    assert_eq!(folder.bytes("games/town.city.json"), Game::new(CLEAN).compile().unwrap());
}

#[test]
fn a_dash_is_standard_input_and_output() {
    let (folder, city) = (town(CLEAN), Game::new(CLEAN).compile().unwrap());
    assert_eq!(folder.run(&["town.mist", "-o", "-"]).stdout, city);
    assert_eq!(folder.pipe(&["-"], CLEAN.as_bytes()).stdout, city);
    assert_eq!(folder.pipe(&["-"], b"import \"town.mist\"").stdout, city);
    folder.pipe(&["check", "-"], &city).assert(0, "checked");
    folder.pipe(&["check", "-"], BROKEN.as_bytes()).assert(1, "<stdin>:3:43");
    assert_eq!(folder.names(), ["town.mist"]);
}

#[test]
fn an_error_leaves_the_earlier_output_as_it_was() {
    let folder = town(BROKEN).with("town.city.json", "earlier");
    folder.run(&["town.mist"]).assert(1, "unknown_step");
    assert_eq!(folder.text("town.city.json"), "earlier");
    assert_eq!(folder.names(), ["town.city.json", "town.mist"]);
    assert_eq!(folder.run(&["town.mist", "-o", "-"]).stdout, b"");
}

#[test]
fn no_input_is_written_over() {
    let main = "import \"part.mist\"\ncity town 8x8 extra \"music\" from \"music.json\"";
    let folder = town(main).with("part.mist", "// a part").with("music.json", "{}");
    for input in ["town.mist", "./part.mist", "music.json"] {
        let before = folder.bytes(input);
        folder.run(&["town.mist", "-o", input]).assert(2, "one of the game's own files");
        assert_eq!(folder.bytes(input), before);
    }
}

#[test]
fn wrong_usage_and_file_trouble_exit_with_2() {
    let folder = town(CLEAN);
    folder.run(&[]).assert(2, "Usage");
    folder.run(&["town.mist", "--loud"]).assert(2, "--loud");
    folder.run(&["missing.mist"]).assert(2, "cannot read `missing.mist`");
    folder.run(&["town.mist", "-o", "no/such/folder.json"]).assert(2, "cannot write");
    folder.run(&["town.mist", "-o", "-", "--format", "json"]).assert(2, "standard output");
    folder.run(&["town.mist", "--allow", "walked_rund"]).assert(2, "did you mean `walked_round`?");
    assert_eq!(folder.names(), ["town.mist"]);
}

#[test]
fn help_and_version_go_to_standard_output() {
    let printed = |flag| String::from_utf8(Folder::new().run(&[flag]).stdout).unwrap();
    assert_eq!(printed("--version"), format!("mistc {}\n", env!("CARGO_PKG_VERSION")));
    assert!(printed("--help").contains("Exit codes"));
}

#[test]
fn a_warning_fails_only_when_strict_and_not_allowed() {
    let folder = town(WARNED);
    folder.run(&["town.mist", "--strict"]).assert(1, "grass_without_zone");
    folder.run(&["check", "town.mist", "--strict"]).assert(1, "refused by `--strict`: 1 map, 0 steps; safe");
    assert_eq!(folder.names(), ["town.mist"]);
    folder.run(&["town.mist"]).assert(0, "grass_without_zone");
    let allowed =
        folder.run(&["town.mist", "--strict", "--allow", "grass_without_zone", "--format", "short"]);
    assert_eq!((allowed.code, &*allowed.stderr), (Some(0), ""));
}

#[test]
fn a_dangling_name_cannot_be_allowed() {
    town(BROKEN).run(&["town.mist", "--allow", "unknown_step"]).assert(1, "unknown_step");
}

#[test]
fn a_rival_whose_team_follows_the_starter_counts_from_when_they_are_battled() {
    let jumps = |level: u8| {
        let source = format!(
            r#"step partner; step duel; flag halfway
            character kit lass on_cue say "Hm." defeat "Oh." {{ team {{ mudkip against torchic; torchic against mudkip }} }}
            city town 14x12 spawn 1,10 {{
              person yew scientist at 1,1 completes partner script {{ starter torchic, mudkip level 5 }}
              person aide lass at 3,1 script always {{ if badges 1 {{ complete halfway }} }}
              trainer kit at 9,5 level {level} after halfway until duel
              trigger meet at 9,7 after halfway until duel {{ battle kit; complete duel }}
              trainer gus hiker at 5,1 after partner badge "Rock" {{ say "Go!"; team geodude 11; defeat "Oh." }}
            }}"#
        );
        let report =
            Game::new(&source).saved().run(&["check", "town.mist", "--advice", "--format", "json"]).json();
        let found = report["diagnostics"].as_array().unwrap().iter();
        found.filter(|own| own["code"] == "level_jump").map(|own| own["line"].clone()).collect::<Vec<_>>()
    };
    assert!(jumps(16).is_empty());
    assert_eq!(jumps(25), [6]);
}

#[test]
fn advice_is_shown_only_when_asked_for_and_never_fails() {
    let folder = town("city town 8x8 spawn 1,6 { small_house at 2,1 to hut }; room hut");
    assert!(!folder.run(&["check", "town.mist"]).stderr.contains("door_without_path"));
    folder.run(&["check", "town.mist", "--advice", "--strict"]).assert(0, "door_without_path");
}

#[test]
fn the_short_form_is_a_line_a_diagnostic() {
    assert_eq!(
        town(BROKEN).run(&["check", "town.mist", "--format", "short"]).stderr,
        "town.mist:3:43: error[unknown_step]: there is no step called `meet_porf` (did you mean `meet_prof`?)\n"
    );
}

#[test]
fn the_json_form_is_one_document_on_standard_output() {
    let outcome = town(BROKEN).run(&["check", "town.mist", "--format", "json"]);
    assert_eq!((outcome.code, &*outcome.stderr), (Some(1), ""));
    let expected = json!({ "version": 1, "ok": false, "playthrough": "not_run", "diagnostics": [{
        "code": "unknown_step", "severity": "error",
        "message": "there is no step called `meet_porf`", "help": "did you mean `meet_prof`?",
        "file": "town.mist", "line": 3, "column": 43, "end_line": 3, "end_column": 52,
        "related": [{ "message": "`meet_prof` is declared here",
            "file": "town.mist", "line": 1, "column": 6, "end_line": 1, "end_column": 15 }],
        "fixes": [{ "title": "write `meet_prof`", "safe": true, "edits": [{
            "file": "town.mist", "line": 3, "column": 43, "end_line": 3, "end_column": 52, "text": "meet_prof" }] }],
    }] });
    assert_eq!(outcome.json(), expected);
}

#[test]
fn a_city_is_checked_by_path_map_and_tile() {
    let mut city = Game::new(
        "city town 14x14 { house 1,1 to home }\nroom home { sign at 3,3 \"Hi\"; item potion at 5,5 }",
    )
    .city();
    city["interiors"][0]["npcs"][1]["y"] = 0.into();
    let report = Folder::new()
        .with("t.city.json", city.to_string())
        .run(&["check", "t.city.json", "--format", "json"])
        .json();
    let found = &report["diagnostics"][0];
    let place = ["code", "path", "map", "x", "y", "line"].map(|key| found[key].clone());
    assert_eq!(
        Value::from(place.to_vec()),
        json!(["stands_in_wall", "interiors[0].npcs[1].x", "Home", 5, 0, null])
    );
    assert!(found["excerpt"][1].as_str().unwrap().contains("[i]"));
}

#[test]
fn colour_is_used_only_when_asked_for_or_on_a_terminal() {
    let folder = town(BROKEN);
    assert!(folder.run(&["check", "town.mist", "--color", "always"]).stderr.contains('\u{1b}'));
    assert!(!folder.run(&["check", "town.mist"]).stderr.contains('\u{1b}'));
}

#[test]
fn no_control_character_of_an_author_reaches_the_terminal() {
    let hostile = "\u{1b}]0;x\u{7}\u{9b}2J\u{202e}";
    let mut city = Game::new("city town 8x8 { person p lass at 2,2 }").city();
    (city["name"], city["npcs"][0]["name"], city[hostile]) = (hostile.into(), hostile.into(), 1.into());
    let source = format!("import \"{hostile}\"\ncity town 8x8 {{ {hostile}\n sign at 99,9 \"{hostile}\" }}");
    let folder = town(&source).with("town.json", city.to_string());
    for (file, format) in ["town.mist", "town.json"]
        .into_iter()
        .flat_map(|file| ["human", "short", "json"].map(|format| (file, format)))
    {
        let outcome = folder.run(&["check", file, "--format", format]);
        let printed = outcome.stderr + str::from_utf8(&outcome.stdout).unwrap();
        assert!(printed.contains("]0;x"), "{printed}");
        assert!(!printed.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{printed:?}");
    }
}

#[test]
fn a_flood_is_capped_with_a_count() {
    let signs: String = (0..300).map(|index| format!("sign at {},99 \"Hi\"\n", index + 10)).collect();
    let folder = town(&format!("city town 8x8 {{\n{signs}}}"));
    folder.run(&["check", "town.mist"]).assert(1, "300 errors (250 not shown)");
    let report = folder.run(&["check", "town.mist", "--format", "json"]).json();
    assert_eq!((report["diagnostics"].as_array().unwrap().len(), &report["omitted"]), (50, &json!(250)));
}

#[test]
fn source_date_epoch_stamps_the_city() {
    let folder = town(CLEAN);
    let output =
        folder.mistc(&["town.mist", "-o", "-"]).env("SOURCE_DATE_EPOCH", "1700000000").output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["updated"], 1_700_000_000_000_u64);
}

#[test]
fn files_outside_the_folder_are_read_only_when_allowed() {
    let folder = Folder::new().with("secret.mist", "hush hush");
    let absolute = folder.path("secret.mist").display().to_string().replace('\\', "/");
    fs::create_dir(folder.path("game")).unwrap();
    let mut paths = vec!["../secret.mist", "..", &absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.mist", folder.path("game/link.mist")).unwrap();
        paths.extend(["link.mist", "."]);
    }
    for path in paths {
        let data =
            if path.ends_with(".mist") { format!("extra \"music\" from \"{path}\"") } else { String::new() };
        fs::write(folder.path("game/town.mist"), format!("import \"{path}\"\ncity town 8x8 {data}")).unwrap();
        let refused = folder.run(&["game/town.mist"]);
        refused.assert(1, "outside_folder");
        assert!(!refused.stderr.contains("hush"), "{}", refused.stderr);
        folder.run(&["game/town.mist", "--allow-outside"]).assert(1, "hush");
    }
}

#[test]
fn of_a_field_that_comes_twice_only_the_last_counts() {
    let city = String::from_utf8(Game::new(CLEAN).compile().unwrap()).unwrap();
    let twice = city.replacen(r#""triggers":"#, r#""triggers":[0,0],"triggers":[0],"triggers":"#, 1);
    assert!(twice != city && Game::named("town.json", &twice).diagnostics().is_empty());
}
