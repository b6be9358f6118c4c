//! A rename is whole and keeps players' saves, or is refused with the reason.

use std::fs;

use serde_json::{Value, json};

use super::editor::{Editor, offset};
use super::{LAB_FILE, MAIN, sample};
use crate::support::Game;

const LOCK: &str = "town.mist.lock";

/// Applies the edits, saves all files, and gives what the server has shown. An editor tells the server nothing of a lock file.
pub fn rename(editor: &mut Editor, place: &str, name: &str) -> Result<String, String> {
    let mut response = editor.respond("textDocument/rename", place, json!({ "newName": name }));
    if let Some(message) = response["error"]["message"].as_str() {
        return Err(message.into());
    }
    let shown = editor.client.unread.iter().filter(|message| message["method"] == "window/showMessage");
    let shown = shown.map(|message| message["params"]["message"].as_str().unwrap()).collect();
    let changes = response["result"]["changes"].as_object_mut().unwrap();
    for uri in Vec::from_iter(changes.keys().filter(|uri| uri.ends_with(".lock")).cloned()) {
        let mut text = editor.folder.text(&editor.name(&uri));
        for edit in changes.remove(&uri).unwrap().as_array().unwrap().iter().rev() {
            let bytes = offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
            text.replace_range(bytes, edit["newText"].as_str().unwrap());
        }
        fs::write(editor.folder.path(&editor.name(&uri)), text).unwrap();
    }
    editor.apply(&response["result"]);
    for (name, text) in &editor.texts {
        fs::write(editor.folder.path(name), text).unwrap();
    }
    editor.client.send(json!({ "method": "workspace/didChangeWatchedFiles", "params": { "changes": [] } }));
    Ok(shown)
}

pub fn compiled(editor: &Editor, main: &str) -> Value {
    editor.folder.run(&[main, "-o", "out.json"]).assert(0, "wrote");
    serde_json::from_slice(&editor.folder.bytes("out.json")).unwrap()
}

/// An editor on a game that has a lock file, and the city.
pub fn released(game: &Game) -> (Editor, Value) {
    let mut editor = Editor::of(game, game.main());
    let city = compiled(&editor, game.main());
    editor.client.send(json!({ "method": "workspace/didChangeWatchedFiles", "params": { "changes": [] } }));
    (editor, city)
}

#[test]
fn no_rename_changes_the_city_and_each_leaves_the_lock_file_current() {
    let (mut editor, city) = released(&sample());
    let prepared = editor.ask("prepareRename", "gate meet|_prof");
    assert_eq!(editor.covered("town.mist", &prepared), "meet_prof");
    for (place, name) in [
        ("gate meet|_prof", "greet"),
        ("gate gre|et", "welcome"),
        ("come a|nn", "bea"),
        ("west.cl|erk", "émile"),
        ("as we|st", "east"),
        ("at pl|aza", "square"),
        ("stamp st|all", "booth"),
        ("zone mea|dow", "field"),
        ("city to|wn", "port"),
    ] {
        assert_eq!(rename(&mut editor, place, name).unwrap(), "");
        let lock = editor.folder.text(LOCK);
        assert!(editor.text().contains(name) && compiled(&editor, "town.mist") == city, "{}", editor.text());
        assert_eq!(editor.folder.text(LOCK), lock, "{name}");
    }
    assert!(
        editor.text().contains("step welcome \"Meet Prof\" goal")
            && editor.text().contains("path port_center.front")
    );
    assert!(editor.text_of(LAB_FILE).contains("completes welcome "));
}

const STAMPED: &str =
    "stamp post 1x1 { trigger alrm at 0,0 { heal } }\ncity town 8x8 { post at 1,1; post at 5,1 }\n";

#[test]
fn a_misspelt_name_takes_its_title_along_and_copies_keep_their_ids() {
    let (mut editor, _) = released(&Game::new(STAMPED));
    rename(&mut editor, "trigger al|rm", "alarm").unwrap();
    assert_eq!(editor.text(), STAMPED.replace("alrm", "alarm"));
    let triggers = compiled(&editor, "town.mist")["triggers"].take();
    assert_eq!(
        [&triggers[0]["id"], &triggers[1]["id"], &triggers[1]["name"]],
        ["town.alrm", "town.alrm.2", "Alarm"]
    );
}

#[test]
fn without_a_lock_file_it_warns_or_relies_on_the_compiled_city_or_refuses() {
    let mut editor = Editor::new(STAMPED);
    assert_eq!(rename(&mut editor, "stamp po|st", "pole").unwrap(), "");
    assert!(
        rename(&mut editor, "city to|wn", "port")
            .unwrap()
            .contains("has no lock file yet, so this changes an id")
    );

    let mut editor = Editor::new(STAMPED);
    fs::write(editor.folder.path("town.city.json"), Game::new(STAMPED).compile().unwrap()).unwrap();
    assert!(rename(&mut editor, "trigger al|rm", "alarm").unwrap_err().contains("compile `town.mist` first"));
    rename(&mut editor, "trigger al|rm", "bell").unwrap();
    assert_eq!(compiled(&editor, "town.mist"), Game::new(STAMPED).city());
}

#[test]
fn a_file_that_two_games_import_is_renamed_in_both() {
    let game = |name: &str| {
        format!(
            "import \"shared.mist\"\nstep own\ncity {name} 8x8 {{ post at 4,1; sign at 1,1 \"Hi\" completes win }}"
        )
    };
    let shared = "step win\nstamp post 1x1 { sign at 0,0 \"Ho\" completes own }";
    let files = [("a.mist", game("a")), ("b.mist", game("b")), ("shared.mist", shared.into())];
    let (mut editor, _) = released(&Game { files: files.map(|(name, text)| (name.into(), text)).into() });
    let other = compiled(&editor, "b.mist");
    // The first is declared in the shared file, and the second in each game.
    for (place, name) in [("completes w|in", "triumph"), ("step o|wn", "mine")] {
        rename(&mut editor, place, name).unwrap();
        assert!(
            editor.folder.text("b.mist").contains(name) && editor.folder.text("b.mist.lock").contains(name)
        );
        assert_eq!(compiled(&editor, "b.mist"), other);
    }
    editor.open("b.mist");
    editor.replace("city b", "step taken\ncity b");
    editor.open("a.mist");
    let refusal = rename(&mut editor, "completes tri|umph", "taken").unwrap_err();
    assert!(refusal.starts_with("in the game `b.mist`") && refusal.contains("already a step"), "{refusal}");
}

#[test]
fn a_use_that_the_compiler_cannot_see_refuses_the_rename() {
    let cases = [
        ("sign at 2,2 \"Hi after win", "`win` on line 4 of `town.mist` would be missed"),
        ("wibble wobble { after win }", "line 4"),
        ("} import \"missing.mist\"; room r {", "not all of the game can be read"),
    ];
    for (line, reason) in cases {
        let line = line.replace("} import", "}\nimport");
        let mut editor = Editor::new(&format!(
            "step win\ncity town 8x8 {{\n  sign at 1,1 \"Hi\" completes win\n  {line}\n}}"
        ));
        let refusal = rename(&mut editor, "step w|in", "triumph").unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let mut editor =
        Editor::new("stamp s 2x1 { person ann lass at 0,0; trigger t at 1,0 { come ann } }\ncity town 8x8");
    assert!(rename(&mut editor, "person a|nn", "bea").unwrap_err().contains("put its stamp on a map first"));
}

#[test]
fn an_error_elsewhere_does_not_stop_it() {
    let mut editor =
        Editor::new("step win\ncity town 8x8 {\n  sign at 1,1 \"win\" completes win\n  sign at 2,2 \"Oh\n}");
    rename(&mut editor, "step w|in", "triumph").unwrap();
    assert!(editor.text().contains("\"win\" completes triumph"));
}

#[test]
fn a_lock_file_with_a_conflict_refuses_the_rename() {
    let game =
        Game { files: vec![("town.mist".into(), STAMPED.into()), (LOCK.into(), "<<<<<<< HEAD\n".into())] };
    let mut editor = Editor::of(&game, "town.mist");
    assert_eq!(editor.codes_in(LOCK), ["bad_lock"]);
    assert!(rename(&mut editor, "city to|wn", "port").unwrap_err().contains("merge conflict"));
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
