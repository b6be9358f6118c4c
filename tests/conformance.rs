//! The cases that are kept outside the project. `MISTC_SHARED` names their folder.

use std::fs;

use mistc::Settings;
use regex_lite::Regex;
use serde_json::Value;

use crate::support::{Folder, Game, assert_none, files_in, shared};

#[test]
#[ignore = "needs the shared cases"]
fn each_source_gives_the_same_game_as_its_city() {
    let sources = files_in(&shared("conformance"), "mist");
    assert!(!sources.is_empty());
    for source in sources {
        let folder = Game::read(&source).saved();
        folder.run(&[source.file_name().unwrap().to_str().unwrap(), "-o", "out.json"]).assert(0, "wrote");
        let mut compare = folder.command(shared("tools/same-game").to_str().unwrap());
        let output =
            compare.args(["--rules", "out.json"]).arg(source.with_extension("city.json")).output().unwrap();
        assert!(output.status.success(), "{}: {}", source.display(), String::from_utf8_lossy(&output.stdout));
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn no_city_differs_from_itself() {
    let cities = files_in(&shared(""), "json");
    let cities: Vec<_> =
        cities.iter().filter_map(|path| path.to_str()).filter(|path| path.ends_with(".city.json")).collect();
    assert!(!cities.is_empty());
    for city in cities {
        let outcome = Folder::new().run(&["diff", city, city]);
        assert!(outcome.code == Some(0) && outcome.stdout.is_empty(), "{city}: {}", outcome.stderr);
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn each_mistake_of_the_draft_is_reported_and_none_in_the_repaired_game() {
    let draft = Game::read(&shared("games/saltmarsh-draft.city.json")).diagnostics();
    let places = |found: &Value| {
        let related = found["related"].as_array().cloned().unwrap_or_default();
        let place =
            |place: &Value| format!("{}\t{},{}\t", place["map"].as_str().unwrap(), place["x"], place["y"]);
        related.iter().chain([found]).map(place).collect::<Vec<_>>()
    };
    for row in fs::read_to_string(shared("games/saltmarsh-draft.mistakes.tsv")).unwrap().lines() {
        let code = if row.contains("\tLooks") { "camouflaged_obstacle" } else { "walked_round" };
        let mut reported = draft.iter().filter(|found| found["code"] == code).flat_map(places);
        assert!(reported.any(|place| row.starts_with(&place)), "{row}");
    }
    let repaired = Game::read(&shared("games/saltmarsh.city.json")).codes();
    assert!(
        !repaired.iter().any(|code| code == "camouflaged_obstacle" || code == "walked_round"),
        "{repaired:?}"
    );
}

/// A case says on its first line whether the line marked `// here` is to be reported.
#[test]
#[ignore = "needs the shared cases"]
fn each_finding_is_reported_on_its_line_or_stays_quiet() {
    let cases = files_in(&shared("findings"), "mist");
    assert!(!cases.is_empty());
    let mut failures = Vec::new();
    for case in cases {
        let (game, text) = (Game::read(&case), fs::read_to_string(&case).unwrap());
        let marked = text.lines().position(|line| line.ends_with("// here")).unwrap() as u64 + 1;
        let diagnostics = game.diagnostics();
        let is_here = |place: &Value| place["line"] == marked;
        let mut related = diagnostics.iter().filter_map(|found| found["related"].as_array()).flatten();
        let holds = match text.lines().next().unwrap() {
            "// expect: reported" => diagnostics.iter().any(is_here),
            "// expect: quiet" => !diagnostics.iter().any(is_here) && !related.any(is_here),
            other => panic!("{}: {other}", case.display()),
        };
        failures.extend((!holds).then(|| game.shown_with(&Settings::default())));
    }
    assert_none(&failures);
}

/// Those outside texts, sketch rows and comments.
fn words_of(game: &Game) -> usize {
    let unspoken = Regex::new(r#"(?m)^\s*\|.*|"(\\.|[^"\\])*"|//.*"#).unwrap();
    let is_word = |word: &&str| word.contains(char::is_alphanumeric);
    let count = |text: &str| unspoken.replace_all(text, " ").split_whitespace().filter(is_word).count();
    game.files.iter().map(|(_, text)| count(text)).sum()
}

#[test]
#[ignore = "needs the shared cases"]
fn lanternfall_takes_at_most_four_fifths_of_the_words_that_it_did_without_definitions() {
    let (now, before) = (words_of(&Game::lanternfall()), words_of(&Game::read(&shared("games/lanternfall"))));
    assert!(now * 5 <= before * 4, "{now} words against {before}");
}
