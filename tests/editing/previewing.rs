//! `mist/preview`, and what a stranger's source can bring into an editor.

use serde_json::{Value, json};

use super::editor::Editor;
use super::{LAB_FILE, sample};
use crate::support::Game;

fn preview(editor: &mut Editor) -> Value {
    editor.respond("mist/preview", "", json!({}))["result"].take()
}

#[test]
fn the_preview_is_of_the_whole_game_as_it_is_typed() {
    let mut editor = Editor::of(&sample(), LAB_FILE);
    editor.replace("room lab {", "room lab \"Typed just now\" {");
    let shown = preview(&mut editor);
    assert!(shown["game"]["maps"].to_string().contains("Typed just now"));
    assert_eq!(shown["game"]["maps"].as_array().unwrap().len(), 4);
    let files: Vec<_> = shown["files"].as_object().unwrap().values().collect();
    assert_eq!(json!(files), json!([editor.uri(LAB_FILE), editor.uri("town.mist")]));
    assert_eq!(preview(&mut Editor::new("step alone")), Value::Null);
}

#[test]
fn no_file_outside_the_folder_of_a_game_gets_into_an_answer() {
    let files = [("game/town.mist", "city town 8x8\n"), ("secret.mist", "step hush_hush; hush_hush")];
    let game = Game { files: files.map(|(name, text)| (name.into(), text.into())).into() };
    let mut editor = Editor::of(&game, "game/town.mist");
    let mut paths = vec![
        "../secret.mist".into(),
        editor.folder.path("secret.mist").display().to_string().replace('\\', "/"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.mist", editor.folder.path("game/link.mist")).unwrap();
        paths.push("link.mist".into());
    }
    for path in paths {
        let (old, new) = (
            editor.text().to_owned(),
            format!("import \"{path}\"\ncity town 8x8 extra \"music\" from \"{path}\" {{ gate x 1,1 }}"),
        );
        editor.replace(&old, &new);
        assert_eq!(
            editor.codes_in("game/town.mist").iter().filter(|&&code| code == "outside_folder").count(),
            2,
            "{path}"
        );
        let answers = [
            preview(&mut editor),
            editor.ask("completion", "gate |x"),
            editor.ask("documentLink", ""),
            editor.client.request("workspace/symbol", json!({ "query": "" })),
            json!(editor.client.diagnostics),
        ];
        assert!(!json!(answers).to_string().contains("hush"), "{path}: {answers:?}");
    }
}
