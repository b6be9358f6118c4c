//! Which files are written, and what is refused.

use serde_json::{Value, json};

use super::sameness::assert_same;
use super::{city_of, compile};
use crate::support::Folder;

fn town() -> Value {
    let mut city = city_of("city town 12x12 { house at 2,2 to home }\nroom home { sign at 3,3 \"Hi\" }");
    city["tilesets"] = json!([{ "id": "mine", "url": "data:".repeat(100) }]);
    city["interiors"][0]["npcs"][0]["notes"] = json!("long ".repeat(100));
    city
}

fn folder_with(city: &Value) -> Folder {
    Folder::new().with("town.city.json", city.to_string())
}

#[test]
fn the_source_goes_beside_the_city_and_large_values_beside_the_source() {
    let folder = folder_with(&town());
    folder
        .run(&["decompile", "town.city.json"])
        .assert(0, "wrote town.mist and 2 more files: 2 maps, 0 steps");
    assert_eq!(folder.names(), ["town.city.json", "town.mist", "town.sign_notes.json", "town.tilesets.json"]);
    assert_same(&town(), &compile(&folder, "town.mist"), "town");
}

#[test]
fn standard_output_takes_everything() {
    let folder = folder_with(&town());
    let source = folder.run(&["decompile", "town.city.json", "-o", "-"]).stdout;
    assert_eq!(folder.names(), ["town.city.json"]);
    assert_same(&town(), &city_of(&String::from_utf8(source).unwrap()), "town");
}

#[test]
fn split_writes_a_file_for_each_map() {
    let folder = folder_with(&town());
    folder.run(&["decompile", "town.city.json", "--split", "new/town"]).assert(0, "and 3 more files");
    assert!(folder.text("new/town/main.mist").ends_with("import \"maps/01_home.mist\"\n"));
    assert!(folder.text("new/town/maps/01_home.mist").contains("from \"../data/sign_notes.json\""));
    assert_same(&town(), &compile(&folder, "new/town/main.mist"), "town");
}

#[test]
fn nothing_is_written_if_any_file_exists_unless_forced() {
    for existing in ["town.mist", "town.tilesets.json"] {
        let folder = folder_with(&town()).with(existing, "mine");
        folder.run(&["decompile", "town.city.json"]).assert(2, "pass `--force`");
        assert_eq!((folder.names().len(), &*folder.text(existing)), (2, "mine"));
        folder.run(&["decompile", "town.city.json", "--force"]).assert(0, "wrote");
        assert_ne!(folder.text(existing), "mine");
    }
}

#[test]
fn the_city_is_never_written_over() {
    let folder = folder_with(&town());
    folder
        .run(&["decompile", "town.city.json", "-o", "./town.city.json", "--force"])
        .assert(2, "the city itself");
    assert_eq!((folder.names().len(), folder.text("town.city.json")), (1, town().to_string()));
}

#[test]
fn new_files_are_taken_away_if_one_cannot_be_written() {
    let folder = folder_with(&town()).with("out/maps", "a file in the way");
    folder.run(&["decompile", "town.city.json", "--split", "out"]).assert(2, "cannot write");
    assert!(!folder.path("out/main.mist").exists() && !folder.path("out/data/tilesets.json").exists());
}

#[test]
fn what_is_no_city_is_refused() {
    let folder = Folder::new().with("town.mist", "city town 8x8").with("a.json", "{").with("b.json", "{}");
    folder.run(&["decompile", "town.mist", "-o", "-"]).assert(2, "not a city's JSON");
    folder.run(&["decompile", "gone.json"]).assert(2, "unreadable_file");
    folder.run(&["decompile", "a.json"]).assert(1, "invalid_json");
    folder.run(&["decompile", "b.json"]).assert(1, "import_fails");
    folder.run(&["decompile", "b.json", "--format", "json"]).assert(2, "no JSON report");
    assert_eq!(folder.names().len(), 3);
}

#[test]
fn a_city_beyond_the_limits_of_mist_is_refused() {
    let (mut wide, mut crowded, mut wordy) = (town(), town(), town());
    wide["interiors"][0]["width"] = json!(2_000_000_000);
    crowded["interiors"] = json!(vec![&town()["interiors"][0]; 200]);
    wordy["interiors"][0]["npcs"][0]["dialogue"] = json!("la".repeat(3 << 20));
    for (city, reason) in [
        (wide, "interiors[0] (\"Home\") is 2000000000x10 tiles"),
        (crowded, "it has 201 maps"),
        (wordy, "may be at most 4 MB"),
    ] {
        let folder = folder_with(&city);
        folder.run(&["decompile", "town.city.json"]).assert(1, reason);
        assert_eq!(folder.names(), ["town.city.json"]);
    }
}

#[test]
fn repairs_and_errors_of_the_city_are_noted() {
    let mut city = town();
    city["solid"] = json!([1]);
    city["start"] = json!("nowhere");
    let outcome = folder_with(&city).run(&["decompile", "town.city.json"]);
    outcome.assert(0, "import would change or make up 1 value of the city");
    outcome.assert(0, "the city has 1 error, and the source keeps");
}
