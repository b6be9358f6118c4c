//! The prover on whole games: those kept outside the project, and generated ones of real size.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::naive::City;
use super::{check_whole_game, json_of, real_size, seeds};
use crate::support::{Game, assert_none, files_in, in_project, shared};

/// The verdicts that a game's first line allows.
fn expected(path: &Path) -> Vec<&'static str> {
    let source = fs::read_to_string(path).unwrap();
    let label = source.lines().next().and_then(|line| line.strip_prefix("// expect: ")).unwrap();
    let known = |word| ["safe", "softlock", "unfinishable"].into_iter().find(|&own| own == word).unwrap();
    label.split(" or ").map(known).collect()
}

#[test]
fn each_corner_case_gets_its_verdict() {
    let paths = files_in(&in_project("tests/fixtures/verdicts"), "mist");
    assert!(!paths.is_empty());
    for path in paths {
        let report = Game::read(&path).report();
        assert_eq!([report["playthrough"].as_str().unwrap()][..], expected(&path), "{}", path.display());
    }
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_of_each_labelled_game_to_its_verdict() {
    let paths =
        ["playthrough", "verdicts", "dungeons"].map(|folder| files_in(&shared(folder), "mist")).concat();
    assert!(paths.len() >= 50);
    assert_none(&Vec::from_iter(
        paths.iter().filter_map(|path| check_whole_game(&Game::read(path), &expected(path)).err()),
    ));
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_of_each_whole_game_to_being_finishable() {
    let mut paths = vec![shared("games/lanternfall")];
    for (folder, extension) in [("conformance", "mist"), ("conformance", "json"), ("games", "json")] {
        paths.extend(files_in(&shared(folder), extension));
    }
    assert!(paths.len() >= 17);
    assert_none(&Vec::from_iter(
        paths.iter().filter_map(|path| check_whole_game(&Game::read(path), &["safe", "softlock"]).err()),
    ));
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_of_each_mistake_in_a_whole_game_to_its_map() {
    let (table, mut failures) =
        (fs::read_to_string(shared("games/lanternfall.mistakes.tsv")).unwrap(), Vec::new());
    assert!(table.lines().count() >= 10);
    for row in table.lines() {
        let [name, file, map, old, new] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let mut game = Game::read(&shared("games/lanternfall"));
        let before = game.diagnostics();
        let (_, text) = game.files.iter_mut().find(|(own, _)| own == file).unwrap();
        assert!(text.contains(old), "{name}");
        *text = text.replacen(old, new, 1);

        // An Escape Rope can get round a mistake, and then only a player with none is stuck.
        let report = game.report();
        let is_found = ["unfinishable", "softlock"].contains(&report["playthrough"].as_str().unwrap());
        let is_new = |found: &&serde_json::Value| before.iter().all(|own| own["message"] != found["message"]);
        let mut fresh = report["diagnostics"].as_array().unwrap().iter().filter(is_new);
        let is_there = |found: &serde_json::Value| {
            found["map"] == map || found["message"].as_str().unwrap().contains(&format!("`{map}`"))
        };
        if !is_found || !fresh.any(is_there) {
            failures.push(format!(
                "{name} is {}, and should point at {map}: {}",
                report["playthrough"], report["diagnostics"]
            ));
        }
    }
    assert_none(&failures);
}

#[test]
fn generated_games_are_of_real_size() {
    let mut most_boulders = 0;
    for seed in seeds(20) {
        let city = City::read(&json_of(&real_size::source(seed)));
        assert!((20..=40).contains(&city.maps.len()), "seed {seed} has {} maps", city.maps.len());
        let boulders =
            city.maps.iter().map(|map| map.npcs.iter().filter(|npc| npc.hm() == "hm-strength").count());
        most_boulders = boulders.fold(most_boulders, usize::max);
    }
    assert_eq!(most_boulders, 12);
}

/// `MISTC_SOAK=250` plays 1,000.
#[test]
fn all_but_one_in_a_thousand_games_of_real_size_are_decided() {
    let play = |seed| {
        (seed, check_whole_game(&Game::new(&real_size::source(seed)), &["safe", "softlock", "undecided"]))
    };
    let (mut tally, mut failures) = (BTreeMap::<String, Vec<u64>>::new(), Vec::new());
    for (seed, result) in seeds(4).into_par_iter().map(play).collect::<Vec<_>>() {
        match result {
            Ok(verdict) => tally.entry(verdict).or_default().push(seed),
            Err(why) => failures.push(format!("seed {seed}: {why}")),
        }
    }
    println!("{:?}", Vec::from_iter(tally.iter().map(|(verdict, seeds)| (verdict, seeds.len()))));
    assert_none(&failures);
    let undecided = tally.remove("undecided").unwrap_or_default();
    assert!(undecided.len() * 1000 <= seeds(4).count(), "undecided: {undecided:?}");
}
