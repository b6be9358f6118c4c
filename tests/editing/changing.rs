//! The features that edit the text.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{LAB_FILE, MAIN, sample};
use crate::support::Game;

fn rename(editor: &mut Editor, place: &str, name: &str) -> Result<(), String> {
    let response = editor.respond("textDocument/rename", place, json!({ "newName": name }));
    if let Some(message) = response["error"]["message"].as_str() {
        return Err(message.into());
    }
    editor.apply(&response["result"]);
    Ok(())
}

fn compiled(editor: &Editor) -> Vec<u8> {
    Game {
        files: sample().files.into_iter().map(|(name, _)| (name.clone(), editor.text_of(&name))).collect(),
    }
    .compile()
    .unwrap()
}

#[test]
fn a_rename_keeps_the_title_and_offers_to_keep_the_id() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let prepared = editor.ask("prepareRename", "gate meet|_prof");
    assert_eq!(editor.covered("town.mist", &prepared), "meet_prof");
    rename(&mut editor, "gate meet|_prof", "greet").unwrap();
    assert!(
        editor.text().contains("step greet \"Meet Prof\" goal")
            && editor.text_of(LAB_FILE).contains("completes greet ")
    );
    let offer = editor.client.wait_for(|message| message["method"] == "window/showMessageRequest");
    assert!(offer["params"]["message"].as_str().unwrap().contains("the id `meet_prof` to `greet`"));
    editor.client.send(json!({ "id": offer["id"], "result": offer["params"]["actions"][0] }));
    let pin = editor.client.wait_for(|message| message["method"] == "workspace/applyEdit");
    editor.apply(&pin["params"]["edit"]);
    assert!(compiled(&editor) == sample().compile().unwrap());
}

#[test]
fn names_that_are_in_no_save_change_nothing_in_the_city() {
    let mut editor = Editor::of(&sample(), "town.mist");
    for (place, name) in [
        ("come a|nn", "bea"),
        ("west.cl|erk", "émile"),
        ("as we|st", "east"),
        ("at pl|aza", "square"),
        ("stamp st|all", "booth"),
        ("zone mea|dow", "field"),
    ] {
        rename(&mut editor, place, name).unwrap();
        assert!(
            editor.text().contains(name) && compiled(&editor) == sample().compile().unwrap(),
            "{}",
            editor.text()
        );
    }
    assert!(editor.client.unread.iter().all(|message| message["method"] != "window/showMessageRequest"));
}

#[test]
fn a_room_that_is_named_after_a_map_follows_it() {
    let mut editor = Editor::of(&sample(), "town.mist");
    rename(&mut editor, "city to|wn", "port").unwrap();
    assert!(editor.text().contains("path port_center.front") && editor.verdict == "safe");
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let cases = [
        ("step w|in", "meet_prof", "already a step"),
        ("person a|nn", "player", "cannot be a name"),
        ("person a|nn", "two words", "is no name"),
        ("mark pl|aza", "ann", "more than one"),
        ("stamp st|all", "flowers", "stamp"),
        ("stamp st|all", "lab", "entrance"),
        ("town_c|enter", "clinic", "`as NAME`"),
        ("bor|der", "edge", "only a name"),
    ];
    for (place, name, why) in cases {
        let refusal = rename(&mut editor, place, name).unwrap_err();
        assert!(refusal.contains(why), "{name}: {refusal}");
    }
    assert_eq!(editor.text(), MAIN);
}

fn take_action(editor: &mut Editor, place: &str, title: &str) {
    let actions = editor.ask("codeAction", place);
    let action = actions
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["title"] == title)
        .unwrap_or_else(|| panic!("{actions}"));
    editor.apply(&action["edit"]);
}

#[test]
fn quick_fixes_mend_one_mistake_or_all() {
    let mut editor = Editor::of(&sample(), "town.mist");
    editor.replace("after meet_prof", "after meet_porf");
    take_action(&mut editor, "meet_po|rf", "write `meet_prof`");
    assert_eq!(editor.text(), MAIN);
    editor.replace("ralts", "rlats");
    editor.open(LAB_FILE);
    editor.replace("scientist", "sceintist");
    let all =
        editor.respond("textDocument/codeAction", "", json!({ "context": { "only": ["source.fixAll"] } }));
    assert_eq!((&all["result"][0]["kind"], &all["result"][1]), (&"source.fixAll.mist".into(), &Value::Null));
    take_action(&mut editor, "scei|ntist", "apply all safe fixes of the game");
    assert!(compiled(&editor) == sample().compile().unwrap());
}

#[test]
fn a_missing_step_map_or_zone_can_be_declared() {
    let mut editor = Editor::new(
        "step a // first\r\ncity t 12x12 {\r\n  gate later 1,1; tall_grass 9,9 zone wilds; house at 2,2 to inn; exit east to far\r\n}",
    );
    for (kind, name) in [("step", "later"), ("zone", "wilds"), ("room", "inn"), ("map", "far")] {
        take_action(&mut editor, &format!(" |{name}"), &format!("declare the {kind} `{name}`"));
    }
    assert!(
        editor.text().starts_with("step a // first\r\nstep later\r\n")
            && editor.text().contains("}\r\n\r\nroom inn {}")
    );
    assert!(!editor.codes_in("town.mist").iter().any(|code| code.starts_with("unknown")));
}

#[test]
fn formatting_is_that_of_the_command_line() {
    let mut editor = Editor::of(&sample(), "town.mist");
    assert_eq!(editor.ask("formatting", ""), json!([]));
    editor.replace("  mark plaza 14,11", "mark   plaza 14, 11");
    let edit = json!({ "changes": { editor.uri("town.mist"): editor.ask("formatting", "") } });
    editor.apply(&edit);
    assert_eq!(editor.text(), MAIN);
    editor.replace("step win", "step  win {");
    assert_eq!(editor.ask("formatting", ""), Value::Null);
}
