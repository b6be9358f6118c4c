//! No command destroys bytes that mistc did not write, and its own outputs are replaced without litter.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, Game, in_project};

const TOWN: &str = "city town 8x8 { sign at 1,1 \"Welcome.\" }\n";
/// Each with the file that it writes. `tests/fixtures/0.1` has what mistc 0.1 made of each.
const WRITERS: [(&str, &str); 7] = [
    ("town.mist", "town.city.json"),
    ("preview town.mist", "town.txt"),
    ("preview town.mist", "town.png"),
    ("preview town.mist", "town.svg"),
    ("preview town.mist", "town.html"),
    ("graph town.mist", "story.mmd"),
    ("graph town.mist --maps", "maps.mmd"),
];

/// The bytes of each file that has been kept, by the order of their names.
fn kept(folder: &Folder) -> Vec<Vec<u8>> {
    folder.names().iter().filter(|name| name.contains(".kept")).map(|name| folder.bytes(name)).collect()
}

fn write(folder: &Folder, command: &str, file: &str) -> String {
    let outcome = folder.run(&command.split(' ').chain(["-o", file]).collect::<Vec<_>>());
    outcome.assert(0, "wrote");
    outcome.stderr
}

fn released(file: &str) -> Vec<u8> {
    fs::read(in_project("tests/fixtures/0.1").join(file)).unwrap()
}

#[test]
fn outputs_of_this_version_and_of_the_first_are_replaced_without_litter() {
    for (command, file) in WRITERS {
        let mut folder = Folder::new().with(file, released(file));
        for source in [TOWN, "city town 9x9 { sign at 2,2 \"Goodbye.\" }", TOWN] {
            folder = folder.with("town.mist", source);
            write(&folder, command, file);
            assert!(kept(&folder).is_empty() && folder.bytes(file) != released(file), "{file}");
        }
    }
}

#[test]
fn an_output_that_was_edited_by_hand_is_kept_under_the_name_that_is_given() {
    for (command, file) in WRITERS {
        let folder = Game::new(TOWN).saved();
        write(&folder, command, file);
        let (own, mut edited) = (folder.bytes(file), folder.bytes(file));
        edited[own.len() / 2] ^= 1;
        let folder = folder.with(file, &edited);
        let (stem, extension) = file.rsplit_once('.').unwrap();
        let backup = format!("{stem}.kept.{extension}");
        assert!(write(&folder, command, file).contains(&format!("kept as `{backup}`")), "{file}");
        assert!(folder.bytes(&backup) == edited && folder.bytes(file) == own, "{file}");
    }
}

#[test]
fn a_city_that_another_program_has_saved_is_kept() {
    let own = String::from_utf8(Game::new(TOWN).compile().unwrap()).unwrap();
    let first = String::from_utf8(released("town.city.json")).unwrap();
    let mut exported: Value = serde_json::from_str(&first).unwrap();
    (exported["id"], exported["tilesets"]) = (json!("k3x9q2"), json!([]));
    let forms = [
        // A tool that keeps the order of fields, and drops only the seal.
        own.replace("Welcome", "Hello").replace([' ', '\t'], ""),
        exported.to_string(),
        first.replace(r#""updated":0"#, r#""updated":1767225600123"#),
        first.replace(r#""updated":0"#, r#""updated":0,"tilesets":[],"sprites":[],"music":{}"#),
        first.replace(",", ", "),
        "my notes".into(),
    ];
    for foreign in forms {
        let folder = Game::new(TOWN).saved().with("town.city.json", &foreign);
        folder.run(&["town.mist"]).assert(0, "kept as `town.city.kept.json`");
        assert_eq!(folder.text("town.city.kept.json"), foreign);
    }
}

#[test]
fn a_kept_file_is_never_replaced_or_kept_twice() {
    let mut folder = Game::new(TOWN).saved();
    for (text, backup) in [("one", "out.kept.json"), ("two", "out.kept-2.json"), ("one", "out.kept.json")] {
        folder = folder.with("out.json", text);
        assert!(write(&folder, "town.mist", "out.json").contains(backup));
    }
    assert_eq!(kept(&folder), [b"two", b"one"]);
}

#[test]
fn every_form_of_the_report_names_the_kept_file() {
    let folder = Game::new(TOWN).saved().with("a.json", "mine").with("b.json", "mine");
    let short = folder.run(&["town.mist", "-o", "a.json", "--format", "short", "--strict"]);
    short.assert(0, "a.kept.json: note[kept]: `a.json` is not as mistc wrote it");
    let report = folder.run(&["town.mist", "-o", "b.json", "--format", "json"]).json();
    assert_eq!([&report["notes"][0]["kind"], &report["notes"][0]["file"]], ["kept", "b.kept.json"]);
}

#[test]
fn an_empty_file_and_changed_line_ends_are_nobodys_work() {
    let folder = Game::new(TOWN).saved().with("out.json", "");
    write(&folder, "town.mist", "out.json");
    write(&folder, "graph town.mist", "out.mmd");
    let (city, graph) = (folder.text("out.json") + "\n", folder.text("out.mmd").replace('\n', "\r\n"));
    let folder = folder.with("out.json", city).with("out.mmd", graph);
    write(&folder, "town.mist", "out.json");
    write(&folder, "graph town.mist", "out.mmd");
    assert!(kept(&folder).is_empty());
}

#[test]
fn a_source_or_a_lock_file_is_never_an_output() {
    let folder =
        Game::new(TOWN).saved().with("b.mist", "mine").with("C.MIST", "mine").with("b.mist.lock", "mine");
    let mut cases = vec![("b.mist", "is a source"), ("C.MIST", "is a source"), ("new.mist", "is a source")];
    cases.push(("b.mist.lock", "lock file"));
    fs::hard_link(folder.path("town.mist"), folder.path("hard.json")).unwrap();
    cases.push(("hard.json", "own files"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("b.mist", folder.path("soft.json")).unwrap();
        cases.push(("soft.json", "is a source"));
    }
    let contents = || folder.names().iter().map(|name| folder.bytes(name)).collect::<Vec<_>>();
    let before = contents();
    for (file, objection) in cases {
        folder.run(&["town.mist", "-o", file]).assert(2, objection);
        folder.run(&["graph", "town.mist", "-o", file]).assert(2, objection);
    }
    assert_eq!(contents(), before);
}

#[test]
fn the_original_of_a_decompiled_city_survives_compiling_it() {
    let original = format!("{:#}", Game::new(TOWN).city());
    let folder = Folder::new().with("town.city.json", &original);
    folder.run(&["decompile", "town.city.json"]).assert(0, "wrote");
    folder.run(&["town.mist"]).assert(0, "kept as");
    assert_eq!(folder.text("town.city.kept.json"), original);
}

#[test]
fn decompiling_by_force_keeps_the_source_that_it_replaces() {
    let source = format!("// My notes.\n{TOWN}");
    let folder = Game::new(&source).saved().with("town.json", Game::new(TOWN).compile().unwrap());
    folder.run(&["decompile", "town.json", "--force"]).assert(0, "kept as `town.mist.kept`");
    folder.run(&["decompile", "town.json", "--force"]).assert(0, "wrote");
    assert_eq!(kept(&folder), [source.as_bytes()]);
}

#[test]
fn fix_and_fmt_rewrite_only_sources() {
    let notes = "# Notes\nfirst\n    second\n";
    let folder = Folder::new().with("README.md", notes);
    for command in ["fix", "fmt"] {
        folder.run(&[command, "README.md"]).assert(2, "does not end in `.mist`");
        assert_eq!(folder.text("README.md"), notes);
    }
}
