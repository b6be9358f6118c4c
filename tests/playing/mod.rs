//! The prover and the walkthrough.

mod agreement;
mod limits;
pub mod naive;
mod random_games;
mod real_size;
pub mod scaled_games;
mod shrink;
mod solving;
mod verdicts;
mod walks;

use std::fs;
use std::ops::Range;
use std::slice;

use mistc::{Format, Input, MemoryLoader, Settings, engine};
use naive::{City, Exhaustive};
use serde_json::Value;

use crate::support::{Game, assert_none, files_in, rounds, shared};

/// Those that a random test tries. `MISTC_SEED=N` starts at N, and `MISTC_SOAK=0` tries only that one.
pub fn seeds(usual: u64) -> Range<u64> {
    let first = std::env::var("MISTC_SEED").map_or(0, |seed| seed.parse().unwrap());
    first..first + rounds(usual).max(1)
}

/// The city that a source makes, whatever the checks and the prover would say of it.
pub fn json_of(source: &str) -> Vec<u8> {
    let input = Input::Text { name: "town.mist", bytes: source.as_bytes() };
    let (analysis, mut json) =
        (mistc::lower(input, &MemoryLoader::default(), &Settings::default()), Vec::new());
    analysis.write_city(&mut json).unwrap_or_else(|_| panic!("{source}\n{}", analysis.report(Format::Human)));
    json
}

/// A city's JSON as the engine takes it.
pub fn imported(json: &[u8]) -> engine::City {
    engine::import(&engine::Json::parse(str::from_utf8(json).unwrap()).unwrap()).city.imported().city
}

/// Has the naive player press the buttons that the real binary prints.
fn assert_walkthrough_finishes(game: &Game, city: &City, allowed: &[&str]) -> Result<(), String> {
    let allowances = allowed.iter().flat_map(|code| ["--allow", code]);
    let arguments: Vec<_> =
        ["walkthrough", game.main(), "--format", "json"].into_iter().chain(allowances).collect();
    let walkthrough = game.saved().run(&arguments).json()["walkthrough"].take();
    let instructions = walkthrough.as_array().ok_or("there is no walkthrough")?;
    let end = naive::follow(city, instructions).map_err(|why| format!("{why} in {walkthrough}"))?;
    end.profile
        .has_done(&city.steps_of(""))
        .then_some(())
        .ok_or(format!("this does not finish it: {walkthrough}"))
}

/// Has the naive player go each way to get stuck that a report gives, and look for a way out at its end, for at
/// most `budget` plays. Gives how many were shown to have none.
fn assert_ways_get_stuck(report: &Value, city: &City, budget: usize) -> Result<usize, String> {
    let mut shown = 0;
    for found in report["diagnostics"].as_array().unwrap() {
        let steps = match found["code"].as_str().unwrap() {
            "softlock" | "can_be_squandered" => city.steps_of(""),
            "losable_quest" => city.story.iter().map(|step| &*step.id).collect(),
            _ => continue,
        };
        // One that takes it that an undecided map can be got through has no presses.
        if found["message"].as_str().unwrap().ends_with("can be got through") {
            continue;
        }
        let end = naive::follow(city, slice::from_ref(found)).map_err(|why| format!("{why} in {found}"))?;
        match naive::has_way_out(city, end, &steps, 0, budget) {
            Some(true) => return Err(format!("there is a way out of {found}")),
            Some(false) => shown += 1,
            None => {}
        }
    }
    Ok(shown)
}

/// Gives its verdict, which must be one of those listed.
fn check_whole_game(game: &Game, verdicts: &[&str]) -> Result<String, String> {
    let report = game.report();
    let verdict = report["playthrough"].as_str().unwrap().to_owned();
    let json = if game.main().ends_with(".json") { game.files[0].1.clone().into() } else { game.compile()? };
    let as_json = Game::named("city.json", str::from_utf8(&json).unwrap()).report()["playthrough"].take();
    if !verdicts.contains(&&*verdict) || as_json != verdict {
        return Err(format!("{} is {verdict}, and its JSON {as_json}", game.main()));
    }
    if verdict == "unfinishable" || verdict == "undecided" {
        return Ok(verdict);
    }
    let city = City::read(&json);
    assert_ways_get_stuck(&report, &city, 50_000)
        .and_then(|_| assert_walkthrough_finishes(game, &city, &[]))
        .map(|()| verdict)
        .map_err(|why| format!("{}: {why}", game.main()))
}

#[test]
fn each_example_is_safe_and_its_walkthrough_finishes_it() {
    assert_none(&Vec::from_iter(
        Game::examples()
            .iter()
            .chain([&Game::wild_survey()])
            .filter_map(|game| check_whole_game(game, &["safe"]).err()),
    ));
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_of_the_naive_player_to_the_verdicts_of_small_games() {
    let (mut decided, mut failures) = (0, Vec::new());
    for path in [files_in(&shared("playthrough"), "mist"), files_in(&shared("verdicts"), "mist")].concat() {
        let source = fs::read_to_string(&path).unwrap();
        let city = City::read(&json_of(&source));
        let Some(mut search) = Exhaustive::of(&city, 0, 5_000_000) else {
            println!("{} has too many states", path.display());
            continue;
        };
        decided += 1;
        let steps = city.steps_of("");
        if source.lines().next() != Some(&format!("// expect: {}", search.verdict(&steps))) {
            failures.push(format!("{source}{}", search.evidence(&steps)));
        }
    }
    assert_none(&failures);
    assert!(decided >= 30);
}

#[test]
fn independent_side_quests_and_items_do_not_multiply() {
    for are_needed in [false, true] {
        let game = Game::new(&scaled_games::side_quests(40, 5, are_needed));
        assert_eq!(check_whole_game(&game, &["safe"]).err(), None);
    }
}

#[test]
fn the_last_of_many_side_quests_is_still_looked_at() {
    let source = scaled_games::side_quests(40, 5, false).replace("after ask39", "");
    assert_eq!(Game::new(&source).codes(), ["losable_quest"]);
}

#[test]
fn a_walkthrough_enters_a_wide_trigger_where_it_is_nearest() {
    let town =
        "step seen\ncity town 16x8 spawn 11,6 { trigger line at 0,3 16x1 until seen { complete seen } }";
    let told = Game::new(town).saved().run(&["walkthrough", "town.mist", "--format", "json"]).json();
    assert_eq!(told["walkthrough"][1]["presses"], serde_json::json!(["up", "up", "up"]));
}

#[test]
fn boulders_on_open_floor_are_decided() {
    assert_eq!(check_whole_game(&Game::new(&scaled_games::room_of_boulders(30)), &["safe"]).err(), None);
}

#[test]
fn a_door_far_off_the_map_is_not_blamed_for_a_softlock() {
    let source = "step a\ncity town 12x10 spawn 4,4 { door at 6,4 to pit arrive 3,3; sign at 3,6 \"Hi.\" completes a }\nroom pit bare";
    let mut city = Game::new(source).city();
    let mut far = city["doors"][0].clone();
    (far["x"], far["y"]) = (i32::MIN.into(), (i32::MAX - 2).into());
    city["doors"].as_array_mut().unwrap().push(far);
    let found = Game::named("town.json", &city.to_string()).diagnostics();
    assert_eq!(found.iter().find(|found| found["code"] == "softlock").unwrap()["path"], "doors[0]");
}

#[test]
fn after_an_unfinishable_only_ways_that_the_real_game_has_are_reported() {
    let with_pit = |row: i32| {
        let town = format!(
            "step a\ncity town 8x9 spawn 0,5 {{ fence 0,3 8x1; sign at 1,1 \"Hi.\" completes a; door at 6,{row} to pit arrive 3,3 }}\nroom pit bare"
        );
        let codes = Game::new(&town).codes();
        ["unfinishable", "softlock"].map(|code| codes.iter().any(|own| own == code))
    };
    assert_eq!([with_pit(6), with_pit(1)], [[true, true], [true, false]]);
}

#[test]
fn a_fare_is_named_as_it_is_written_though_a_prize_pays_part_of_it() {
    let town = "step a\ncity town 8x8 { trainer guard lass team ralts 12 at 0,0 facing up
      trigger toll at 6,6 until a { battle guard; if money 3400 { complete a } } }";
    let found = Game::new(town).diagnostics();
    let waste = Vec::from_iter(found.iter().filter(|found| found["code"] == "can_be_squandered"));
    assert!(!waste.is_empty(), "{found:?}");
    assert!(
        waste.iter().all(|found| found["message"].as_str().unwrap().contains("needs 3400 money")),
        "{waste:?}"
    );
}

#[test]
fn a_side_quest_that_takes_saving_and_continuing_is_impossible() {
    let town =
        "step a\nquest errand { step b }\ncity town 6x6 spawn 0,5 no_partner { ledge down 0,2 6x1; water 0,0 6x2 surf
      person giver lass at 1,5 script { give zubat level 5; give lotad level 5 }
      person ferry lass at 3,5 script always { if has lotad { complete far; warp town at 2,0 } }
      person host lass at 5,3 requires far \"No.\" completes b; sign at 5,5 \"Hi.\" completes a }\nflag far";
    assert!(Game::new(town).codes().iter().any(|code| code == "impossible_side_step"));
}

#[test]
fn each_quest_that_one_ledge_costs_is_reported() {
    let town =
        "step end\nquest red { step a }\nquest blue { step b }\ncity town 6x6 spawn 2,1 { ledge down 0,2 6x1
      sign at 0,0 \"A.\" completes a; sign at 5,0 \"B.\" completes b; sign at 5,5 \"End.\" completes end }";
    assert_eq!(Game::new(town).codes().iter().filter(|code| *code == "losable_quest").count(), 2);
}

#[test]
fn a_walkthrough_does_errands_as_it_passes_them() {
    let signs = [(3, 1), (27, 4), (11, 2), (35, 5), (19, 3)];
    let steps: String = signs.iter().map(|(_, step)| format!("quest q{step} {{ step s{step} }}\n")).collect();
    let signs: String =
        signs.iter().map(|(x, step)| format!("sign at {x},0 \"Hi.\" completes s{step}; ")).collect();
    let town = format!(
        "step last\n{steps}city town 40x6 spawn 0,1 {{ {signs}sign at 39,0 \"End.\" completes last }}"
    );
    let told = Game::new(&town).saved().run(&["walkthrough", "town.mist", "--format", "json"]).json();
    let walked: u64 =
        told["walkthrough"].as_array().unwrap().iter().map(|own| own["walked"].as_u64().unwrap()).sum();
    assert!((39..45).contains(&walked), "{walked}");
}

#[test]
fn a_cutscene_with_too_many_cases_to_look_for_dead_branches_says_so() {
    let tests: String = (0..20).map(|flag| format!("if done f{flag} {{ say \"Hm.\" }}; ")).collect();
    let flags: String = (0..20).map(|flag| format!("flag f{flag}\n")).collect();
    let signs: String = (0..20).map(|flag| format!("sign at {flag},0 \"Hi.\" completes f{flag}; ")).collect();
    let town = format!(
        "step a\n{flags}city town 20x6 {{ {signs}sign at 0,5 \"Hi.\" completes a; person sage lass at 5,5 script always {{ {tests} }} }}"
    );
    let found = Game::new(&town).diagnostics();
    let is_told = |found: &Value| {
        found["code"] == "undecided" && found["message"].as_str().unwrap().contains("both ways")
    };
    assert!(found.iter().any(is_told), "{found:?}");
}
