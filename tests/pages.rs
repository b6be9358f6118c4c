//! The page of each code: `mistc explain` prints it, its wrong example gives the code and its right one nothing.

use std::fs;
use std::path::Path;

use mistc::{Format, Settings};

use crate::support::{Folder, Game, assert_none, files_in, in_project};

/// The fenced blocks of some Markdown, each with its language.
pub fn blocks(markdown: &str) -> Vec<(String, String)> {
    let mut lines = markdown.lines();
    let mut blocks = Vec::new();
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let language = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - language.len()];
        let content = lines.by_ref().take_while(|line| *line != fence).map(|line| format!("{line}\n"));
        blocks.push((language.into(), content.collect()));
    }
    blocks
}

fn pages() -> Vec<(String, String)> {
    let read =
        |path: &Path| (path.file_stem().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap());
    files_in(&in_project("docs/codes"), "md").iter().map(|path| read(path)).collect()
}

/// Whether an example passes, and its source above its report.
fn run((language, text): &(String, String)) -> (bool, String) {
    if language == "sh" {
        let binaries = Path::new(env!("CARGO_BIN_EXE_mistc")).parent().unwrap().display().to_string();
        let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
        let output = Folder::new().command("sh").args(["-ec", text]).env("PATH", path).output().unwrap();
        return (
            output.status.success(),
            format!("{text}----- report\n{}", String::from_utf8_lossy(&output.stderr)),
        );
    }
    let mut settings = Settings::default();
    settings.advice = true;
    let game = Game::named(if language == "json" { "town.city.json" } else { "town.mist" }, text);
    (game.analyze_with(&settings).report(Format::Short).is_empty(), game.shown_with(&settings))
}

fn runnable_examples() -> impl Iterator<Item = (String, [(String, String); 2])> {
    let examples = pages().into_iter().map(|(code, page)| (code, <[_; 2]>::try_from(blocks(&page)).unwrap()));
    examples.filter(|(_, examples)| cfg!(unix) || examples.iter().all(|(language, _)| language != "sh"))
}

#[test]
fn each_wrong_example_gives_its_code_and_each_right_one_nothing() {
    let mut failures = Vec::new();
    for (code, [wrong, right]) in runnable_examples() {
        let ((_, wrong), (passes, right)) = (run(&wrong), run(&right));
        failures.extend((!wrong.contains(&format!("[{code}]"))).then(|| format!("{code}, wrong:\n{wrong}")));
        failures.extend((!passes).then(|| format!("{code}, right:\n{right}")));
    }
    assert_none(&failures);
}

#[test]
fn each_wrong_example_reads_as_in_its_snapshot() {
    for (code, [wrong, _]) in runnable_examples() {
        insta::with_settings!({ omit_expression => true, snapshot_path => "snapshots/codes", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(code, run(&wrong).1);
        });
    }
}

#[test]
fn explain_prints_each_page_and_lists_them_all() {
    let folder = Folder::new();
    let printed = |arguments: &[&str]| String::from_utf8(folder.run(arguments).stdout).unwrap();
    let list = printed(&["explain"]);
    assert_eq!(list.lines().count(), pages().len());
    for (code, page) in pages() {
        assert!(printed(&["explain", &code]).contains(page.split_once("\n\n").unwrap().1), "{code}");
        assert!(list.contains(page.lines().nth(2).unwrap()), "{code}");
    }
    folder.run(&["explain", "unknown_stpe"]).assert(2, "did you mean `unknown_step`?");
}
