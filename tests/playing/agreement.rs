//! The prover against the naive player, on random games.
//!
//! `MISTC_SEED=N` starts at that seed, and `MISTC_SOAK=N` plays N times as many. With `MISTC_SOAK=0` it plays one,
//! and shrinks it if it fails. Each game that fails is printed as it does, and is saved in `target/tmp/`. In
//! `tests/fixtures/verdicts/` it is tried again by itself.

use std::collections::BTreeMap;
use std::{fs, panic};

use mistc::Settings;
use rayon::iter::{IntoParallelIterator, IntoParallelRefIterator, ParallelIterator};
use serde_json::Value;

use super::naive::{City, Exhaustive};
use super::shrink::shrink;
use super::{assert_walkthrough_finishes, assert_ways_get_stuck, json_of, random_games, seeds};
use crate::support::{Game, assert_none, files_in, in_project};

/// The naive player gives up on a game after playing so many inputs.
const BUDGET: usize = 2_000_000;
const UNCOMPARED: &str = "too many states";
const UNDECIDED: &str = "undecided";
const VERDICTS: [&str; 3] = ["safe", "softlock", "unfinishable"];

/// Nonsense is what these games are made of.
const ALLOWED: [&str; 6] =
    ["unfinishable", "impossible_step", "story_cycle", "stands_in_wall", "blocked_start", "shared_door"];

#[derive(Debug)]
struct Fault {
    /// It stays the same as a game is shrunk.
    kind: String,
    detail: String,
}

/// Whether the naive player accepts what the prover says of some steps.
fn check_verdict(
    city: &City,
    search: &Exhaustive,
    steps: &[&str],
    said: &str,
    is_hasty: bool,
) -> Result<(), Fault> {
    // A side quest that is lost only by waste is not reported.
    let is_quest = steps != city.steps_of("");
    let agrees = |search: &Exhaustive| match (search.verdict(steps), said) {
        ("softlock", "safe") => is_quest && search.is_lost_only_by_waste(city, steps),
        (expected, _) => expected == said,
    };
    if agrees(search) {
        return Ok(());
    }
    // Its bounds on counts may be what makes the difference.
    let (mut search, note) = match Exhaustive::of(city, 4, if is_hasty { 0 } else { 6 * BUDGET }) {
        Some(wider) => (wider, ""),
        None => (Exhaustive::of(city, 0, BUDGET).unwrap(), " (it could not try higher bounds on counts)"),
    };
    if agrees(&search) {
        return Ok(());
    }
    let expected = search.verdict(steps);
    let kind = format!("the prover says {said}, and the naive player {expected}");
    Err(Fault { kind, detail: format!("That is of {steps:?}{note}. {}", search.evidence(steps)) })
}

fn settings() -> Settings {
    let mut settings = Settings::default();
    for code in ALLOWED {
        settings.allow(code).unwrap();
    }
    settings
}

/// The verdict that both agree on, or why there is none, and how many ways to get stuck were confirmed.
/// In haste a fault is not checked against higher bounds.
fn compare(source: &str, is_hasty: bool) -> Result<(String, usize), Fault> {
    let game = Game::new(source);
    let panicked = |_| Fault { kind: "mistc panics".into(), detail: String::new() };
    let report = panic::catch_unwind(|| game.report_with(&settings())).map_err(panicked)?;
    let verdict = report["playthrough"].as_str().unwrap();
    if verdict == "not_run" || report["ok"] == false {
        return Ok(("refused".into(), 0));
    }
    // In a game that is safe, the side quest is compared too.
    let is_open = |found: &&Value| {
        let is_of_quests = verdict == "safe" && found["message"].as_str().unwrap().contains("side quest");
        found["code"] == "undecided" && (verdict == "undecided" || is_of_quests)
    };
    if let Some(found) = report["diagnostics"].as_array().unwrap().iter().find(is_open) {
        return Err(Fault { kind: UNDECIDED.into(), detail: found["message"].to_string() });
    }
    let city = City::read(&json_of(source));
    let search = Exhaustive::of(&city, 0, BUDGET);
    if let Some(search) = &search {
        check_verdict(&city, search, &city.steps_of(""), verdict, is_hasty)?;
        for quest in city.quests.iter().filter(|_| verdict == "safe") {
            check_verdict(&city, search, &city.steps_of(&quest.id), verdict_on_quest(&report), is_hasty)?;
        }
    }
    let mut ways = 0;
    if verdict != "unfinishable" {
        let fault = |kind: &'static str| move |detail| Fault { kind: kind.into(), detail };
        assert_walkthrough_finishes(&game, &city, &ALLOWED).map_err(fault("the walkthrough fails"))?;
        ways = assert_ways_get_stuck(&report, &city, BUDGET).map_err(fault("a way to get stuck fails"))?;
    }
    Ok((if search.is_some() { verdict } else { UNCOMPARED }.into(), ways))
}

/// A lone game is shrunk. Among many, an undecided one counts as not compared.
fn try_seed(seed: u64) -> Result<(String, usize), String> {
    let mut source = random_games::source(seed);
    compare(&source, false).or_else(|mut fault| {
        if seeds(2).count() == 1 {
            source =
                shrink(&source, |smaller| compare(smaller, true).is_err_and(|own| own.kind == fault.kind));
            fault = compare(&source, true).unwrap_err();
        } else if fault.kind == UNDECIDED {
            println!("seed {seed} is undecided: {}", fault.detail);
            return Ok((fault.kind, 0));
        }
        let path = format!("{}/seed_{seed}.mist", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&path, &source).unwrap();
        println!("seed {seed} fails, and is in {path}: {}", fault.kind);
        Err(format!("seed {seed}: {}. {}\n{source}", fault.kind, fault.detail))
    })
}

/// These games have one side quest at most.
fn verdict_on_quest(report: &Value) -> &'static str {
    let has =
        |code: &str| report["diagnostics"].as_array().unwrap().iter().any(|found| found["code"] == code);
    if has("impossible_side_step") {
        "unfinishable"
    } else if has("losable_quest") {
        "softlock"
    } else {
        "safe"
    }
}

/// Each verdict is common, and few games are left without one.
fn assert_fair(tally: &BTreeMap<String, usize>) {
    let (games, count) = (tally.values().sum::<usize>(), |name: &str| tally.get(name).copied().unwrap_or(0));
    assert!(VERDICTS.iter().all(|verdict| count(verdict) * 10 >= games), "{tally:?}");
    assert!((count(UNCOMPARED) + count(UNDECIDED)) * 10 <= games, "{tally:?}");
    assert_eq!(count("refused"), 0);
}

#[test]
fn the_prover_agrees_with_an_exhaustive_search_and_its_ways_replay() {
    let (mut tally, mut ways, mut failures) = (BTreeMap::new(), 0, Vec::new());
    for result in seeds(200).into_par_iter().map(try_seed).collect::<Vec<_>>() {
        match result {
            Ok((verdict, confirmed)) => {
                *tally.entry(verdict).or_default() += 1;
                ways += confirmed;
            }
            Err(failure) => failures.push(failure),
        }
    }
    println!("{tally:?}, with {ways} ways to get stuck confirmed");
    failures.sort_by_key(String::len);
    assert_none(&failures);
    if seeds(2).count() > 1 {
        assert_fair(&tally);
        assert!(ways >= tally["softlock"]);
    }
}

#[test]
fn the_naive_player_agrees_on_each_corner_case() {
    let paths = files_in(&in_project("tests/fixtures/verdicts"), "mist");
    assert!(!paths.is_empty());
    let failures = paths.par_iter().filter_map(|path| {
        let Fault { kind, detail } = compare(&fs::read_to_string(path).unwrap(), true).err()?;
        Some(format!("{}: {kind}. {detail}", path.display()))
    });
    assert_none(&failures.collect::<Vec<_>>());
}
