//! Quick fixes and formatting.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{LAB_FILE, MAIN, sample};
use crate::generating::{KINDS, source};
use crate::support::Game;

fn compiled(editor: &Editor) -> Vec<u8> {
    Game {
        files: sample().files.into_iter().map(|(name, _)| (name.clone(), editor.text_of(&name))).collect(),
    }
    .compile()
    .unwrap()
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
fn a_generator_gets_another_seed_or_becomes_sketches_that_give_the_same_game() {
    for kind in KINDS {
        let unseeded = source(kind, 0, 0).replace(" seed 0", "");
        let mut editor = Editor::new(&unseeded);
        take_action(&mut editor, "gene|rate", "try the next seed, 1");
        take_action(&mut editor, "gene|rate", "try the next seed, 2");
        let before = Game::new(editor.text()).city();
        assert!(before == Game::new(&source(kind, 0, 2)).city(), "{}", editor.text());

        take_action(&mut editor, "gene|rate", "turn it into a sketch, to edit by hand");
        let after = Game::new(editor.text());
        assert!(!editor.text().contains("generate") && after.codes().is_empty(), "{}", editor.text());
        assert!(after.city() == before, "{}", editor.text());
    }
}

#[test]
fn quick_fixes_fix_one_mistake_or_all() {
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
