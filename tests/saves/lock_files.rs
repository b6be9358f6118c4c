//! Who reads and writes the lock file, and what happens when it is missing or wrong.

use std::fs;

use serde_json::Value;

use super::{ANN, Author, BALL, BO, CITY, LOCK, SIGN, cast, town};
use crate::support::in_project;

fn printed_city(author: &Author, arguments: &[&str]) -> Value {
    author.0.run(&[arguments, &["-o", "-"]].concat()).json()
}

fn released(file: &str) -> String {
    fs::read_to_string(in_project("tests/fixtures/0.1").join(file)).unwrap()
}

#[test]
fn it_reads_as_in_its_snapshot_and_changes_only_with_the_keys() {
    let author = Author::new();
    author.compile(&released("town.mist"));
    let source = released("town.mist").replace("item potion", "item repel");
    author.write("town.mist", &source);
    let said = "updated `town.mist.lock`: added the item repel at 3,1 in `town`; retired the item potion at 3,1 in `town`";
    author.0.run(&["town.mist"]).assert(0, said);
    let lock = author.0.text(LOCK) + "# A comment shows that the file is left alone.\n";
    insta::with_settings!({ omit_expression => true, snapshot_path => "../snapshots" }, { insta::assert_snapshot!("lock", author.0.text(LOCK)) });
    author.write(LOCK, &lock);
    author.compile(&source.replace("Fight!", "Battle!").replace("bidoof 4", "bidoof 5"));
    assert_eq!(author.0.text(LOCK), lock);
}

#[test]
fn share_writes_it_and_other_commands_only_read_it() {
    let author = Author::new();
    author.write("town.mist", town(&[BO]));
    author.0.run(&["check", "town.mist"]).assert(0, "checked");
    printed_city(&author, &["town.mist"]);
    assert_eq!(author.0.names(), ["town.mist"]);
    author.0.run(&["share", "town.mist"]).assert(0, "created `town.mist.lock`");

    let lock = author.0.bytes(LOCK);
    author.write("town.mist", town(&[SIGN, BO]));
    assert_eq!(cast(&printed_city(&author, &["town.mist"])), ["bo", "sign"]);
    author
        .0
        .run(&["town.mist", "-o", "-"])
        .assert(0, "`town.mist.lock` is behind the source: added the sign");
    for command in ["check", "preview", "graph", "walkthrough", "fix", "fmt"] {
        author.0.run(&[command, "town.mist"]).assert(0, "");
    }
    assert_eq!(author.0.bytes(LOCK), lock);

    let link = String::from_utf8(author.0.run(&["share", "town.mist"]).stdout).unwrap();
    assert!(author.0.text(LOCK).contains("index = 1, is = \"sign\""));
    let shared = String::from_utf8(author.0.run(&["decompile", link.trim(), "-o", "-"]).stdout).unwrap();
    assert!(shared.find("trainer bo").unwrap() < shared.find("sign at").unwrap());
}

#[test]
fn the_output_of_the_first_release_supplies_it() {
    let author = Author::new();
    author.write(CITY, released(CITY));
    let first = author.city();
    let edited = released("town.mist")
        .replace("town 8x6", "town \"Retitled\" 8x6")
        .replace("  sign at 1,1 \"Welcome.\"\n", "");
    author.write("town.mist", edited.replace("trainer pim", "item repel at 4,1; trainer pim \"Young Pim\""));
    let printed = printed_city(&author, &["town.mist"]);
    author.0.run(&["town.mist"]).assert(0, "created `town.mist.lock` from `town.city.json`");
    let city = author.city();
    assert_eq!(
        (cast(&city), &city["id"], &printed),
        (vec!["-", "potion", "Fight!", "repel"], &first["id"], &city)
    );
    assert_eq!(author.0.names(), [CITY, "town.mist", LOCK]);
}

#[test]
fn a_lost_one_is_made_again_from_a_city_or_a_link_and_without_either_the_game_starts_afresh() {
    let author = Author::new();
    author.compile(&town(&[ANN, BO, SIGN]));
    author.compile(&town(&[BO]));
    let link = author.0.run(&["share", "town.mist"]).stdout;
    for earlier in [author.0.bytes(CITY), link] {
        fs::remove_file(author.0.path(LOCK)).unwrap();
        author.write(CITY, earlier);
        assert_eq!(cast(&author.compile(&town(&[BALL, BO]))), ["-", "bo", "-", "repel"]);
    }
    for file in [LOCK, CITY] {
        fs::remove_file(author.0.path(file)).unwrap();
    }
    author.0.run(&["town.mist"]).assert(0, "created `town.mist.lock`, which");
    assert_eq!(cast(&author.city()), ["repel", "bo"]);
}

#[test]
fn an_export_supplies_the_indices_but_not_the_id_that_import_drew() {
    let author = Author::new();
    let first = author.compile(&town(&[BO]));
    let mut exported = first.clone();
    exported["id"] = "k3x9q2".into();
    fs::remove_file(author.0.path(LOCK)).unwrap();
    author.write(CITY, exported.to_string());
    let city = author.compile(&town(&[SIGN, BO]));
    assert_eq!((cast(&city), &city["id"]), (vec!["bo", "sign"], &first["id"]));
}

#[test]
fn another_games_output_supplies_nothing() {
    let author = Author::new();
    for (name, lines) in [("a.mist", [ANN, BO]), ("b.mist", [SIGN, BALL])] {
        author.write(name, town(&lines));
        author.0.run(&[name, "-o", CITY]).assert(0, ".lock`, which");
    }
    assert_eq!(cast(&author.city()), ["sign", "repel"]);
}

#[test]
fn a_main_file_that_is_renamed_finds_its_old_one() {
    let author = Author::new();
    author.compile(&town(&[ANN, BO]));
    fs::remove_file(author.0.path("town.mist")).unwrap();
    author.write("main.mist", town(&[SIGN, BO, ANN]));
    author
        .0
        .run(&["main.mist", "-o", "new.json"])
        .assert(0, "created `main.mist.lock` from `town.mist.lock`");
    assert_eq!(cast(&printed_city(&author, &["main.mist"])), ["ann", "bo", "sign"]);
}

#[test]
fn one_that_cannot_be_trusted_stops_every_command_that_makes_a_city() {
    let author = Author::new();
    author.compile(&town(&[ANN, BO]));
    let (lock, city) = (author.0.text(LOCK), author.0.bytes(CITY));
    let cases = [
        (lock.replace("people = [", "<<<<<<< HEAD\npeople = ["), "has a merge conflict"),
        (lock.replace("version = 1", "version = 2").replace("people", "folk"), "has version 2"),
        (lock.replace("index = 1", "index = 0"), "gives index 0 of `town` to both `ann` and `bo`"),
        (lock.replace("index = 1", "index = 4000000000"), "add up to more than"),
        (lock.replace("index = 1", "index = -1"), "cannot be read"),
        (lock.replace("people", "peple"), "missing field `people`"),
        (lock[..lock.len() / 2].into(), "cannot be read"),
        (String::new(), "missing field `version`"),
        ("\0".into(), "zero bytes"),
    ];
    for (text, cause) in cases {
        author.write(LOCK, &text);
        for command in
            [&["town.mist"][..], &["town.mist", "-o", "-"], &["share", "town.mist"], &["check", "town.mist"]]
        {
            let outcome = author.0.run(command);
            outcome.assert(1, cause);
            assert!(outcome.stderr.contains("[bad_lock]") && outcome.stdout.is_empty(), "{}", outcome.stderr);
        }
        assert!(author.0.text(LOCK) == text && author.0.bytes(CITY) == city);
    }
}

#[test]
fn it_is_read_and_written_back_however_it_was_saved() {
    type Form = fn(&str) -> Vec<u8>;
    let forms: [Form; 3] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let (author, hostile) = (Author::new(), r#"sign at 1,1 "é\"\\\u{7f}\u{1b}😀\t'''""#);
    author.compile(&town(&[BO]));
    let before = author.0.text(LOCK);
    let city = author.compile(&town(&[hostile, BO]));
    let after = author.0.text(LOCK);
    for form in forms {
        author.write(LOCK, form(&before));
        for _ in 0..2 {
            assert_eq!(author.compile(&town(&[hostile, BO])), city);
            assert_eq!(author.0.bytes(LOCK), form(&after));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_source_in_a_read_only_folder_still_compiles() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let author = Author::new();
    author.compile(&town(&[BO]));
    author.write("town.mist", town(&[SIGN, BO]));
    let script = "cp \"$0\" mistc && mkdir -m 777 out && chmod 555 .";
    assert!(
        author.0.command("sh").args(["-c", script, env!("CARGO_BIN_EXE_mistc")]).status().unwrap().success()
    );
    let mut mistc = author.0.command(author.0.path("mistc").to_str().unwrap());
    // Permissions do not hold for the superuser.
    if fs::metadata(author.0.path("")).unwrap().uid() == 0 {
        mistc.uid(65534);
    }
    let output =
        mistc.args(["town.mist", "-o", "out/a.json", "--strict", "--format", "short"]).output().unwrap();
    assert!(author.0.command("chmod").args(["700", "."]).status().unwrap().success());
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && said.contains("cannot write `town.mist.lock`: permission denied"),
        "{said}"
    );
    assert_eq!(cast(&serde_json::from_slice(&author.0.bytes("out/a.json")).unwrap()), ["bo", "sign"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_its_place_leads_nowhere_outside() {
    let folder = Author::new().0.with("game/town.mist", town(&[])).with("secret", "hush hush");
    let link = |target| {
        let _ = fs::remove_file(folder.path("game/town.mist.lock"));
        std::os::unix::fs::symlink(target, folder.path("game/town.mist.lock")).unwrap();
        folder.run(&["game/town.mist"])
    };
    let refused = link("../secret");
    refused.assert(1, "outside_folder");
    assert!(!refused.stderr.contains("hush"));
    link("../planted").assert(0, "it is a link to nothing");
    assert_eq!(folder.names(), ["game", "secret"]);
}
