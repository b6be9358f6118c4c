use serde_json::Value;

use super::editor::Editor;
use super::{LAB_FILE, sample};

/// Types a line before the end of the first block of a file, and completes at its `|`.
pub fn complete(editor: &mut Editor, line: &str) -> Vec<Value> {
    let at = editor.text().find("\n}").unwrap() + 1;
    let typed = format!("  {}\n", line.replace('|', ""));
    editor.type_at(at..at, &typed);
    let items = editor.ask("completion", &format!("\n  {line}\n}}")).as_array().unwrap().clone();
    editor.type_at(at..at + typed.len(), "");
    items
}

#[test]
fn it_offers_what_can_stand_there_and_nothing_else() {
    let cases: [(&str, &[&str], &[&str]); 26] = [
        ("|", &["person", "path", "stall", "weather"], &["step", "say", "spawn"]),
        ("per|", &["person"], &["meet_prof"]),
        ("person |", &[], &["lass", "at", "person"]),
        ("person bo |", &["lass", "custom"], &["at", "ralts"]),
        ("healer bo |", &["lass", "at"], &[]),
        ("person bo lass at 3,3 wander |", &["say", "facing"], &["wander", "patrol", "at", "team", "and"]),
        ("person bo lass at 3,3 { |", &["say"], &["path"]),
        ("person bo lass at 3,3 facing |", &["left", "west"], &["say"]),
        ("person bo lass at 3,3 completes m| say \"Hi.\"", &["meet_prof", "win"], &["meadow", "lab"]),
        (
            "person bo lass at |",
            &["plaza", "ann", "lab.front", "road.exit", "town_center.door"],
            &["prof", "bo", "all"],
        ),
        ("path lab.|", &["front", "door"], &["exit", "plaza"]),
        ("path 1,1 -> west.|", &["clerk"], &["ann"]),
        ("path 1,1 -> 3,3 |", &["width", "and", "as"], &["plaza"]),
        ("tall_grass 3,3 zone |", &["meadow"], &["win"]),
        ("door at 3,3 to |", &["lab", "road", "town_center"], &["win"]),
        ("door at 3,3 to lab arrive |", &["prof", "town.front"], &["ann"]),
        ("border |", &["tree", "fence", "stall"], &["house", "person"]),
        ("trainer t lass team |", &["ralts", "mr_mime"], &["potion"]),
        ("trainer t lass team { marill 5 moves tackle, |", &["water_gun", "ember"], &["night_shade"]),
        ("trainer t lass team { marill 5 ability | }", &["huge_power", "thick_fat"], &["blaze"]),
        ("trainer t lass team { marill 5 held | }", &["oran_berry"], &["potion"]),
        ("trigger t at 3,3 { |", &["come", "if", "until"], &["person"]),
        ("trigger t at 3,3 { move | }", &["ann", "player", "west"], &["plaza", "narrator"]),
        ("trigger t at 3,3 { if has | }", &["hm_cut", "ralts"], &["win"]),
        ("sketch { key \"x\" | }", &["fence", "spawn"], &["border"]),
        ("sign at 3,3 allow | // and", &["too_long"], &["unknown_step"]),
    ];
    let mut editor = Editor::of(&sample(), "town.mist");
    for (line, offered, absent) in cases {
        let items = complete(&mut editor, line);
        let has = |label: &&str| items.iter().any(|item| item["label"] == **label);
        assert!(
            offered.iter().all(has) && !absent.iter().any(has),
            "{line}: {:?}",
            Vec::from_iter(items.iter().take(60).map(|item| &item["label"]))
        );
    }
    for line in ["// pa|", "sign at 3,3 \"pa|\"", "path 3,3|"] {
        assert_eq!(complete(&mut editor, line), [Value::Null; 0]);
    }
}

#[test]
fn statements_and_options_come_as_snippets() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let cases = [
        ("|", "person", "person ${1:name} ${2:look} at ${4:place}"),
        ("|", "trigger", "trigger ${1:name} at ${3:area} {\n\t$0\n}"),
        ("|", "obstacle", "obstacle ${1|cut,smash,strength|} at ${3:place}"),
        ("person bo lass at 3,3 |", "requires", "requires ${1:step} \"$2\""),
        ("per|sno bo lass at 3,3", "person", "person"),
        ("path |", "plaza", "at plaza"),
        ("path |", "lab.front", "lab.front"),
    ];
    for (line, label, written) in cases {
        let items = complete(&mut editor, line);
        assert_eq!(items.iter().find(|item| item["label"] == label).unwrap()["textEdit"]["newText"], written);
    }
}

#[test]
fn an_import_offers_the_files_of_the_game_and_none_outside() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let mut offered = |path: &str| {
        editor.replace("step win", &format!("import \"{path}\nstep win"));
        let items = editor.ask("completion", &format!("\"{path}|\nstep win"));
        editor.replace(&format!("import \"{path}\n"), "");
        items
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(offered("ma"), ["maps"]);
    assert_eq!(offered("maps/"), [&LAB_FILE[5..]]);
    assert_eq!(offered("../"), [""; 0]);
}

#[test]
fn signature_help_marks_what_is_to_be_written() {
    let mut editor =
        Editor::new("city t 8x8 {\n  person bo \n  wild ralts \n  sign at 1,1 requires \n  item potion \n}");
    let mut active = |place: &str| {
        let help = editor.ask("signatureHelp", place);
        let signature = &help["signatures"][0];
        let [start, end] = [0, 1].map(|end| {
            signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"][end]
                .as_u64()
                .unwrap() as usize
        });
        signature["label"].as_str().unwrap()[start..end].to_owned()
    };
    assert_eq!(
        [active("bo |"), active("ralts |"), active("requires |"), active("potion |")],
        ["LOOK", "LEVEL", "STEP TEXT", "at PLACE"]
    );
}

#[test]
fn the_placeholder_of_a_snippet_matches_all_that_can_stand_there() {
    let mut editor = Editor::new("city t 8x8 {\n}");
    let looks = complete(&mut editor, "person bo look|");
    assert!(looks.len() > 100 && looks.iter().all(|item| item["filterText"] == "look"));
    assert!(complete(&mut editor, "person bo las|").iter().all(|item| item["filterText"].is_null()));
}
