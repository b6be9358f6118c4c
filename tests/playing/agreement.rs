//! The prover against the naive player, on random games. `MISTC_SOAK=N` plays N times as many.

use std::collections::BTreeMap;

use mistc::Settings;
use serde_json::Value;

use super::naive::{City, Exhaustive};
use super::{assert_walkthrough_finishes, random_games};
use crate::support::{Game, assert_none, rounds};

/// The naive player gives up on a game with more states, such as one that gives money for ever.
const MOST_STATES: usize = 12_000;

/// Seeds that have shown a fault.
const ONCE_WRONG: [u64; 1] = [3956];

/// Nonsense is what these games are made of.
const ALLOWED: [&str; 6] =
    ["unfinishable", "impossible_step", "story_cycle", "stands_in_wall", "blocked_start", "shared_door"];

/// The verdict that both agree on, or why there is none.
fn compare(seed: u64) -> Result<String, String> {
    let game = Game::new(&random_games::source(seed));
    let mut settings = Settings::default();
    ALLOWED.iter().for_each(|code| settings.allow(code).unwrap());
    let (analysis, mut json) = (game.analyze_with(&settings), Vec::new());
    let fail = |why: String| format!("seed {seed}: {why}\n{}", game.shown_with(&settings));
    analysis.write_city(&mut json).map_err(|_| fail("it does not compile".into()))?;
    let report: Value = serde_json::from_str(&analysis.report(mistc::Format::Json)).unwrap();
    let (city, verdict) = (City::read(&json), report["playthrough"].as_str().unwrap());
    if matches!(verdict, "safe" | "softlock") {
        assert_walkthrough_finishes(&game, &city, &ALLOWED).map_err(fail)?;
    }
    let Some(states) = Exhaustive::of(&city, MOST_STATES) else {
        return Ok("too many states for the naive player".into());
    };
    let expected = states.verdict(&city.steps_of(""));
    if verdict != expected && verdict != "undecided" {
        return Err(fail(format!("the prover says {verdict}, and the naive player {expected}")));
    }
    let has =
        |code: &str| report["diagnostics"].as_array().unwrap().iter().any(|found| found["code"] == code);
    for quest in city.quests.iter().filter(|_| verdict == "safe") {
        let said = if has("impossible_side_step") {
            "unfinishable"
        } else if has("losable_quest") {
            "softlock"
        } else {
            "safe"
        };
        let expected = states.verdict(&city.steps_of(&quest.id));
        (said == expected)
            .then_some(())
            .ok_or_else(|| fail(format!("{} is said to be {said}, and is {expected}", quest.name)))?;
    }
    Ok(verdict.into())
}

#[test]
fn the_prover_agrees_with_an_exhaustive_search_and_its_walkthroughs_finish() {
    let (mut tally, mut failures) = (BTreeMap::<String, u64>::new(), Vec::new());
    let (first, games) = (std::env::var("MISTC_SEED").map_or(0, |seed| seed.parse().unwrap()), rounds(300));
    for seed in ONCE_WRONG.into_iter().chain(first..first + games) {
        match compare(seed) {
            Ok(verdict) => *tally.entry(verdict).or_default() += 1,
            Err(failure) => failures.push(failure),
        }
    }
    println!("{tally:?}");
    failures.sort_by_key(String::len);
    assert_none(&failures);
    let agreed = ["safe", "softlock", "unfinishable"].map(|verdict| tally[verdict]);
    assert!(agreed.iter().all(|&count| count * 20 >= games));
    assert!(tally.get("undecided").is_none_or(|undecided| undecided * 100 <= games));
}
