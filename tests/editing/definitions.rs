//! Every feature sees through values, parameters, cutscenes and characters.

use serde_json::Value;

use super::completion::complete;
use super::editor::Editor;
use super::renaming::{compiled, released, rename};
use crate::support::Game;

const TOWN: &str = r#"city town 14x10 {
  trainer kit at 1,1 facing up level cap - 2 on_cue completes won
  trigger duel at 5,8 until won { play meet foe kit line hello }
  post at 8,1 words hello
  guard bob hiker at 11,8 wants done won say "No."
  door at 5,1 to hut
}
room hut { person kit at 2,3 }
let cap 10 + 4
let hello "Hello."
flag won
character kit "Kit Fox" lass say "Hm." team zubat defeat "Oh."
cutscene meet takes person foe, text line, number pause 1 {
  say foe line; wait pause; battle foe
}
stamp post 1x1 takes text words { sign at 0,0 words }
"#;

fn editor() -> Editor {
    Editor::of(&Game::new(TOWN), "town.mist")
}

#[test]
fn completion_offers_values_of_the_right_type_parameters_and_characters() {
    let cases: [(&str, &[&str], &[&str]); 10] = [
        ("pokemon zubat |", &["cap"], &["hello"]),
        ("pokemon zubat 3 + |", &["cap"], &["hello"]),
        ("person a lass at 3,3 say |", &["hello"], &["cap"]),
        ("person |", &["kit"], &["hello"]),
        ("person a like |", &["kit"], &["lass"]),
        ("post at 3,3 |", &["words", "as"], &["foe"]),
        ("trigger t at 3,3 { play |", &["meet"], &["post"]),
        ("trigger t at 3,3 { play meet foe kit |", &["line", "pause"], &["foe"]),
        ("trigger t at 3,3 { play meet foe |", &["kit", "bob"], &["hello"]),
        ("trigger t at 3,3 { if (done |", &["won"], &["cap"]),
    ];
    let mut editor = editor();
    for (line, wanted, unwanted) in cases {
        let items = complete(&mut editor, line);
        let has = |label: &&str| items.iter().any(|item| item["label"] == *label);
        assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{line}: {items:?}");
    }
    let within = editor.ask("completion", "wait pa|use");
    assert_eq!(
        Vec::from_iter(within.as_array().unwrap().iter().map(|item| &item["label"])),
        ["cap", "pause"]
    );
}

#[test]
fn names_lead_through_definitions() {
    let mut editor = editor();
    let mut places = |method: &str, place: &str| {
        let found = editor.ask(method, place);
        editor.places(&found)
    };
    assert_eq!(places("definition", "level c|ap"), ["town.mist:9 cap"]);
    assert_eq!(places("definition", "person k|it"), ["town.mist:12 kit"]);
    assert_eq!(places("definition", "foe k|it"), ["town.mist:2 kit"]);
    assert_eq!(places("definition", "play me|et"), ["town.mist:13 meet"]);
    assert_eq!(places("references", "text li|ne"), [3, 13, 14].map(|line| format!("town.mist:{line} line")));
    assert_eq!(
        places("references", "character k|it"),
        [2, 3, 8, 12].map(|line| format!("town.mist:{line} kit"))
    );
}

#[test]
fn hover_and_signature_help_show_the_definition() {
    let mut editor = editor();
    for (place, part) in [
        ("level c|ap", "It is 14."),
        ("person k|it", "Kit Fox"),
        ("wait pa|use", "number pause 1"),
        ("flag w|on", "Completed by `trainer kit`"),
    ] {
        let hover = editor.ask("hover", place);
        assert!(hover["contents"]["value"].as_str().unwrap().contains(part), "{hover}");
    }
    let help = editor.ask("signatureHelp", "line he|llo");
    assert_eq!(help["signatures"][0]["label"], "meet foe PERSON line TEXT [pause NUMBER]");
    assert_eq!(help["activeParameter"], Value::from(1));
}

#[test]
fn no_rename_of_them_changes_the_city() {
    let (mut editor, city) = released(&Game::new(TOWN));
    for (place, name) in [
        ("level c|ap", "ceiling"),
        ("line he|llo", "greeting"),
        ("person fo|e", "rival"),
        ("8,1 wo|rds", "notice"),
        ("play me|et", "encounter"),
        ("person k|it", "fox"),
        ("flag w|on", "beaten"),
        ("guard b|ob", "robert"),
    ] {
        assert_eq!(rename(&mut editor, place, name).unwrap(), "");
        let mut renamed = compiled(&editor, "town.mist");
        // No save goes by a quest's id.
        renamed["quests"][0]["id"] = city["quests"][0]["id"].clone();
        renamed["story"][0]["quest"] = city["story"][0]["quest"].clone();
        assert!(editor.text().contains(name) && renamed == city, "{}", editor.text());
    }
    assert!(editor.text().contains("play encounter rival fox line greeting"));
}
