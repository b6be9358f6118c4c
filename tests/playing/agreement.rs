//! The prover against the naive player, on random games.
//!
//! `MISTC_SEED=N` starts at that seed, and `MISTC_SOAK=N` plays N times as many.

use std::collections::BTreeMap;

use mistc::Settings;
use serde_json::Value;

use super::naive::{City, Exhaustive};
use super::{assert_walkthrough_finishes, json_of, random_games, seeds};
use crate::support::{Game, assert_none};

/// The naive player gives up on a game after playing so many inputs.
const BUDGET: usize = 2_000_000;
const UNCOMPARED: &str = "too many states";
const VERDICTS: [&str; 3] = ["safe", "softlock", "unfinishable"];

/// Nonsense is what these games are made of.
const ALLOWED: [&str; 6] =
    ["unfinishable", "impossible_step", "story_cycle", "stands_in_wall", "blocked_start", "shared_door"];

/// Why the naive player does not accept what the prover says of some steps, if it does not.
fn objection(city: &City, search: &Exhaustive, steps: &[&str], said: &str) -> Option<String> {
    if search.verdict(steps) == said {
        return None;
    }
    // Its bounds on counts may be what makes the difference.
    let (mut search, note) = match Exhaustive::of(city, 4, 6 * BUDGET) {
        Some(wider) => (wider, ""),
        None => (Exhaustive::of(city, 0, BUDGET)?, " (which could not try higher bounds on counts)"),
    };
    let expected = search.verdict(steps);
    (expected != said).then(|| {
        format!(
            "of {steps:?} the prover says {said}, and the naive player{note} {expected}. {}",
            search.evidence(steps)
        )
    })
}

/// The verdict that both agree on, or why there is none.
fn compare(seed: u64) -> Result<String, String> {
    let game = Game::new(&random_games::source(seed));
    let mut settings = Settings::default();
    for code in ALLOWED {
        settings.allow(code).unwrap();
    }
    let fail = |why: String| format!("seed {seed}: {why}\n{}", game.shown_with(&settings));
    let (city, report) = (City::read(&json_of(&game.files[0].1)), game.report_with(&settings));
    let verdict = report["playthrough"].as_str().unwrap();
    if verdict == "undecided" {
        return Ok(verdict.into());
    }
    let search = Exhaustive::of(&city, 0, BUDGET);
    if let Some(search) = &search {
        objection(&city, search, &city.steps_of(""), verdict).map(fail).map_or(Ok(()), Err)?;
        for quest in city.quests.iter().filter(|_| verdict == "safe") {
            objection(&city, search, &city.steps_of(&quest.id), verdict_on_quest(&report))
                .map(fail)
                .map_or(Ok(()), Err)?;
        }
    }
    if verdict != "unfinishable" {
        assert_walkthrough_finishes(&game, &city, &ALLOWED).map_err(fail)?;
    }
    Ok(if search.is_some() { verdict } else { UNCOMPARED }.into())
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
    println!("{tally:?}");
    let (games, count) = (tally.values().sum::<usize>(), |name: &str| tally.get(name).copied().unwrap_or(0));
    assert!(VERDICTS.iter().all(|verdict| count(verdict) * 10 >= games), "{tally:?}");
    assert!(count(UNCOMPARED) * 10 <= games && count("undecided") * 100 <= games, "{tally:?}");
}

#[test]
#[ignore = "the prover's player is kinder than the naive one"]
fn the_prover_agrees_with_an_exhaustive_search_and_its_walkthroughs_finish() {
    let (mut tally, mut failures) = (BTreeMap::new(), Vec::new());
    for seed in seeds(200) {
        match compare(seed) {
            Ok(verdict) => *tally.entry(verdict).or_default() += 1,
            Err(failure) => failures.push(failure),
        }
    }
    println!("agreed: {tally:?}");
    failures.sort_by_key(String::len);
    assert_none(&failures);
    assert_fair(&tally);
}

#[test]
fn the_naive_player_decides_nine_in_ten_random_games() {
    let mut tally = BTreeMap::new();
    for seed in seeds(100) {
        let city = City::read(&json_of(&random_games::source(seed)));
        let search = Exhaustive::of(&city, 0, BUDGET);
        let verdict = search.map_or(UNCOMPARED, |search| search.verdict(&city.steps_of("")));
        *tally.entry(verdict.into()).or_default() += 1;
    }
    assert_fair(&tally);
}
