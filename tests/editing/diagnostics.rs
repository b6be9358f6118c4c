use std::fs;

use serde_json::{Value, json};

use super::client::Client;
use super::editor::{Editor, offset};
use super::{LAB, LAB_FILE, sample};
use crate::support::{Folder, Game, Random, rounds};

#[test]
fn a_file_opened_alone_finds_its_game_and_unsaved_text_counts() {
    let mut editor = Editor::of(&sample(), LAB_FILE);
    assert_eq!((editor.codes_in(LAB_FILE), &*editor.verdict), (vec![], "safe"));
    editor.replace("completes meet_prof", "completes meet_porf");
    let found = editor.client.diagnostics[&editor.uri(LAB_FILE)][0].clone();
    assert_eq!(editor.covered(LAB_FILE, &found["range"]), "meet_porf");
    assert_eq!(
        editor.places(&json!([found["relatedInformation"][0]["location"]])),
        ["town.mist:4 meet_prof"]
    );
    editor.replace("completes meet_porf", "");
    assert!(
        editor.codes_in(LAB_FILE).is_empty() && editor.codes_in("town.mist").contains(&"impossible_step")
    );
    let uri = editor.uri(LAB_FILE);
    editor.client.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    let main = editor.uri("town.mist");
    editor.client.wait_for(|message| {
        message["params"]["uri"] == main && message["params"]["diagnostics"] == json!([])
    });
}

#[test]
fn the_playthrough_reports_and_unused_things_fade() {
    let mut editor =
        Editor::new("step a\ncity t 8x8 spawn 1,1 {\n  person p lass at 3,1 completes a say \"Hi.\"\n}\n");
    editor.replace("\n}", "\n  ledge down 0,4 8x1\n  mark idle 2,2\n}");
    let found = &editor.client.diagnostics[&editor.uri("town.mist")];
    assert_eq!(
        (editor.codes_in("town.mist"), &*editor.verdict),
        (vec!["softlock", "unused_mark"], "softlock")
    );
    assert!(found[0]["message"].as_str().unwrap().contains("Jump the ledge"));
    assert_eq!([&found[0]["tags"], &found[1]["tags"]], [&Value::Null, &json!([1])]);
}

#[test]
fn changes_on_disk_are_noticed_without_a_word_from_the_client() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let mut wait_for = |change: &dyn Fn(&Folder), file: &str, code: Option<&str>| {
        change(&editor.folder);
        while editor.codes_in(file).first().copied() != code {
            editor.wait_for_verdict();
        }
    };
    let save_by_rename = |folder: &Folder| {
        fs::write(folder.path("new"), LAB.replace("marill", "marrill")).unwrap();
        fs::rename(folder.path("new"), folder.path(LAB_FILE)).unwrap();
    };
    wait_for(&save_by_rename, LAB_FILE, Some("unknown_species"));
    wait_for(
        &|folder| fs::write(folder.path("maps/more.mist"), "stpe x").unwrap(),
        "maps/more.mist",
        Some("unknown_keyword"),
    );
    wait_for(&|folder| fs::remove_file(folder.path("maps/more.mist")).unwrap(), "maps/more.mist", None);
}

#[test]
fn a_file_joins_a_game_when_an_import_is_typed() {
    let files = [("town.mist", "city t 8x8 {}\n"), ("part.mist", "step a\n"), ("all.mist", "")];
    let mut editor =
        Editor::of(&Game { files: files.map(|(name, text)| (name.into(), text.into())).into() }, "part.mist");
    assert_eq!(editor.codes_in("part.mist"), ["missing_city"]);
    editor.open("town.mist");
    editor.replace("city", "import \"part.mist\"\ncity");
    assert_eq!(editor.codes_in("part.mist"), ["impossible_step"]);
}

#[test]
fn a_main_file_may_import_its_city() {
    let files = [
        ("all.mist", "import \"town.mist\"\nroom inn {}\n"),
        ("town.mist", "city t 9x9 spawn 7,7 { house at 1,1 to inn }\n"),
    ];
    let editor =
        Editor::of(&Game { files: files.map(|(name, text)| (name.into(), text.into())).into() }, "town.mist");
    assert_eq!((editor.codes_in("town.mist"), &*editor.verdict), (vec![], "safe"));
}

#[test]
fn a_drive_has_one_spelling_and_a_document_need_not_be_a_file() {
    let mut client = Client::start();
    client.open("file:///C:/no%20such/part.mist", 1, "zone z { rlats 3 }");
    client.open(
        "file:///c%3A/no%20such/town.mist",
        2,
        "import \"part.mist\"\r\ncity t 8x8 { sign at 1,1 \"😀😀\" hiden }",
    );
    client.open("untitled:Untitled-1", 3, "import \"/etc/hostname\"");
    client.wait_for_version(3);
    client.request("workspace/symbol", json!({ "query": "" }));
    let first = |uri: &str| {
        (client.diagnostics[uri][0]["code"].clone(), client.diagnostics[uri][0]["range"]["start"].clone())
    };
    assert_eq!(
        first("file:///C:/no%20such/part.mist"),
        ("unknown_species".into(), json!({ "line": 0, "character": 9 }))
    );
    assert_eq!(
        first("file:///c%3A/no%20such/town.mist"),
        ("unknown_keyword".into(), json!({ "line": 1, "character": 32 }))
    );
    assert_eq!(first("untitled:Untitled-1").0, "outside_folder");
}

/// `FILE LINE:COLUMN CODE MESSAGE`, as the command line counts.
fn shown(editor: &Editor) -> Vec<String> {
    let mut all = Vec::new();
    for (uri, list) in &editor.client.diagnostics {
        let (name, text) = (editor.name(uri), editor.text_of(&editor.name(uri)));
        all.extend(list.as_array().unwrap().iter().map(|found| {
            let before = &text[..offset(&text, &found["range"]["start"])];
            let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
            format!(
                "{name} {}:{column} {} {}",
                before.matches('\n').count() + 1,
                found["code"],
                found["message"].as_str().unwrap().lines().next().unwrap()
            )
        }));
    }
    all.sort();
    all
}

fn checked_afresh(editor: &Editor, game: &Game) -> (Vec<String>, Value) {
    let files = game.files.iter().map(|(name, _)| (name.clone(), editor.text_of(name))).collect();
    let mut report = Game { files }.saved().run(&["check", game.main(), "--format", "json"]).json();
    let line = |found: &Value| {
        let text = |key: &str| found[key].as_str().unwrap().replace('\r', "\\r").replace('\t', "\\t");
        format!(
            "{} {}:{} {} {}",
            text("file"),
            found["line"],
            found["column"],
            found["code"],
            text("message")
        )
    };
    let mut all: Vec<_> = report["diagnostics"].as_array().unwrap().iter().map(line).collect();
    all.sort();
    (all, report["playthrough"].take())
}

#[test]
fn after_any_edits_the_diagnostics_are_those_of_a_fresh_check() {
    let pieces = [
        "",
        "",
        "x",
        " ",
        "\n",
        "\r\n",
        "{",
        "}",
        "\"",
        "😀",
        "é",
        "7",
        ",",
        ".",
        "//",
        " at 3,3",
        "; wall 0,5 9x1\n",
    ];
    let features = [
        "completion",
        "hover",
        "signatureHelp",
        "definition",
        "codeAction",
        "semanticTokens/full",
        "inlayHint",
        "foldingRange",
        "documentSymbol",
        "formatting",
    ];
    for (seed, game) in (0..rounds(1))
        .flat_map(|seed| Game::examples().into_iter().chain([sample()]).map(move |game| (seed, game)))
    {
        let (mut editor, mut random) = (Editor::of(&game, game.main()), Random::new(seed));
        for _ in 0..25 {
            editor.open(&random.pick(&game.files).0);
            let before = editor.text().to_owned();
            for _ in 0..random.within(1..=3) {
                // An edit of an import could move a file out of the game, and no editor parts a `\r\n`.
                let text = editor.text();
                let first = text
                    .rfind("import \"")
                    .map_or(0, |import| import + text[import..].find('\n').unwrap() + 1);
                let places: Vec<_> = (first..=text.len())
                    .filter(|&at| text.is_char_boundary(at) && !text[..at].ends_with('\r'))
                    .collect();
                let start = random.below(places.len());
                editor.type_at(
                    places[start]..places[(start + random.pick(&[0, 0, 1, 5])).min(places.len() - 1)],
                    random.pick(&pieces),
                );
                let place = format!("{}|", &editor.text()[..places[start]].replace('|', "\0"));
                if !place.contains('\0') {
                    editor.ask(random.pick(&features), &place);
                }
            }
            editor.settle();
            assert_eq!(
                (shown(&editor), editor.verdict.clone().into()),
                checked_afresh(&editor, &game),
                "{}",
                editor.text()
            );
            if random.percent(70) {
                editor.type_at(0..editor.text().len(), &before);
                editor.settle();
            }
        }
    }
}
