//! Each layer uses only what the table in `ARCHITECTURE.md` lets it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex_lite::Regex;

use crate::support::{assert_none, files_in, in_project};

/// For each layer, its folder and what its row names.
fn table() -> BTreeMap<String, (String, Vec<String>)> {
    let row = Regex::new(r"(?m)^\| `((?:src/)?(\w+))/` \|.*\|([^|]*)\|$").unwrap();
    let page = fs::read_to_string(in_project("ARCHITECTURE.md")).unwrap();
    let layers = row.captures_iter(&page).filter(|row| row[1].starts_with("src/") || &row[1] == "lsp");
    let names =
        |cell: &str| cell.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect();
    layers.map(|row| (row[2].into(), (row[1].into(), names(&row[3])))).collect()
}

/// Each file of a folder without its tests.
fn code_in(folder: &str) -> impl Iterator<Item = (String, String)> {
    let files = files_in(&in_project(folder), "rs").into_iter();
    // These two write files from the tables, and are compiled only as tests.
    files
        .filter(|path| {
            !path.ends_with("vocabulary/reference.rs") && !path.ends_with("vocabulary/textmate.rs")
        })
        .map(|path| {
            let text = fs::read_to_string(&path).unwrap();
            (path.display().to_string(), text.split("#[cfg(test)]\nmod tests").next().unwrap().into())
        })
}

#[test]
fn every_folder_is_in_the_table() {
    let folders = fs::read_dir(in_project("src"))
        .unwrap()
        .map(|entry| entry.unwrap())
        .filter(|entry| entry.path().is_dir());
    let names: BTreeSet<_> =
        folders.map(|entry| entry.file_name().into_string().unwrap()).chain(["lsp".into()]).collect();
    assert_eq!(names, table().into_keys().collect());
}

#[test]
fn each_layer_imports_only_what_it_may() {
    let (table, import) = (table(), Regex::new(r"\bcrate::(\w+|\{[^}]*\})").unwrap());
    let mut failures = Vec::new();
    for (layer, (folder, _)) in &table {
        let (mut allowed, mut waiting) = (BTreeSet::new(), vec![layer]);
        while let Some(next) = waiting.pop() {
            if allowed.insert(next.as_str()) {
                waiting.extend(&table[next].1);
            }
        }
        for (path, code) in code_in(folder) {
            for found in import.captures_iter(&code) {
                let used = found[1].split(['{', '}', ',']).filter_map(|path| path.trim().split("::").next());
                let forbidden = used.filter(|name| !name.is_empty() && !allowed.contains(name));
                failures.extend(forbidden.map(|name| format!("{path} uses {name}")));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn only_the_command_line_and_the_server_touch_the_outside() {
    let outside =
        Regex::new(r"\b(os|fs|env|process|time|thread|net)::|\bstd(in|out|err)\(\)|\be?println!").unwrap();
    let inner = table().into_iter().filter(|(layer, _)| !["os", "cli", "lsp"].contains(&&**layer));
    let files = inner.flat_map(|(_, (folder, _))| code_in(&folder).collect::<Vec<_>>());
    let touches = files.filter_map(|(path, code)| Some(format!("{path}: {}", outside.find(&code)?.as_str())));
    assert_none(&touches.collect::<Vec<_>>());
}

/// Anything else would build for WebAssembly, and then fail or see no file.
#[test]
fn they_touch_it_only_through_the_layer_that_a_host_can_stand_in_for() {
    let direct = r"\bstd::(fs|env|net)\b|\bstd::\{[^}]*\b(fs|env|net)\b|\bio::std(in|out|err)\(|\btime::.*\bInstant\b|\.(exists|canonicalize|symlink_metadata)\(\)|\b(path|file|folder|out)\.is_(file|dir|symlink)\(\)";
    let (direct, mut failures) = (Regex::new(direct).unwrap(), Vec::new());
    for (path, code) in code_in("src/cli").chain(code_in("lsp")) {
        failures.extend(direct.find(&code).map(|found| format!("{path}: {}", found.as_str())));
    }
    assert_none(&failures);
}
