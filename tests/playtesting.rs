//! `mistc playtest` and `mistc battle`.

use std::fs;

use regex_lite::Regex;
use serde_json::Value;

use crate::support::{Game, assert_none, in_project};

/// Enough for the intervals to tell a planted fault from chance.
const RUNS: &str = "180";

fn playtest(game: &Game, runs: &str) -> Value {
    game.saved().run(&["playtest", game.main(), "--runs", runs, "--format", "json"]).json()
}

fn codes(report: &Value) -> Vec<&str> {
    report["diagnostics"].as_array().unwrap().iter().map(|found| found["code"].as_str().unwrap()).collect()
}

fn stops(report: &Value) -> Vec<&str> {
    report["playtest"]["stops"]
        .as_array()
        .unwrap()
        .iter()
        .map(|stop| stop["reason"].as_str().unwrap())
        .collect()
}

fn finishes(report: &Value) -> Vec<f64> {
    report["playtest"]["bots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bot| bot["finished"]["value"].as_f64().unwrap())
        .collect()
}

#[test]
fn the_examples_are_balanced_and_bots_finish_them() {
    for game in Game::examples().into_iter().chain([Game::lanternfall()]) {
        let report = playtest(&game, RUNS);
        assert_eq!(codes(&report), [""; 0], "{}: {}", game.main(), report["diagnostics"]);
        assert!(
            finishes(&report).iter().all(|&share| share >= 0.95),
            "{}: {:?}",
            game.main(),
            stops(&report)
        );
    }
}

/// An example with a fault, which is planted by replacing some texts.
fn planted(replacements: &[(&str, &str)]) -> Game {
    let mut game = Game::read(&in_project("examples/cinder_trail"));
    for (old, new) in replacements {
        let (_, text) = game.files.iter_mut().find(|(_, text)| text.contains(old)).expect(old);
        *text = text.replacen(old, new, 1);
    }
    game
}

/// The fault must be found on the line of `marker`, and its fix must cure it. Gives that line as the fix leaves it.
fn assert_found_and_cured(code: &str, mut game: Game, marker: &str) -> String {
    let report = playtest(&game, RUNS);
    let found = report["diagnostics"].as_array().unwrap().iter().find(|found| found["code"] == code);
    let found = found.unwrap_or_else(|| panic!("{}", report["diagnostics"]));
    let (_, text) = game.files.iter_mut().find(|(name, _)| found["file"] == **name).unwrap();
    let number = |value: &Value| value.as_u64().unwrap() as usize - 1;
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    assert!(lines[number(&found["line"])].contains(marker), "{found}");

    assert_eq!(found["fixes"][0]["safe"], false, "{found}");
    for edit in found["fixes"][0]["edits"].as_array().unwrap().iter().rev() {
        let columns = number(&edit["column"])..number(&edit["end_column"]);
        lines[number(&edit["line"])].replace_range(columns, edit["text"].as_str().unwrap());
    }
    *text = lines.join("\n");
    let cured = playtest(&game, RUNS);
    assert!(!codes(&cured).contains(&code) && cured["ok"] == true, "{}", cured["diagnostics"]);
    lines.swap_remove(number(&found["line"]))
}

#[test]
fn a_planted_wall_is_found_and_cured() {
    assert_found_and_cured(
        "difficulty_wall",
        planted(&[("team slugma 11, sizzlipede 12", "team slugma 22, sizzlipede 24")]),
        "trainer aldous",
    );
}

#[test]
fn a_planted_pushover_is_found_and_cured() {
    assert_found_and_cured(
        "pushover",
        planted(&[("lotad 6", "lotad 2"), ("panpour 8", "panpour 2")]),
        "trainer marisol",
    );
}

#[test]
fn a_planted_unfair_starter_is_found_and_cured() {
    assert_found_and_cured(
        "unfair_starter",
        planted(&[("team growlithe 4", "team { slugma 8 moves ember }")]),
        "trainer tolly",
    );
}

#[test]
fn a_planted_fare_is_found_and_cured() {
    let toll = "if money 4200 { take money 4200; complete fetch_coal }";
    assert_found_and_cured("unaffordable_fare", planted(&[("complete fetch_coal", toll)]), "if money 4200");
}

/// The wrong example on a code's page.
fn example_of(code: &str) -> Game {
    let page = fs::read_to_string(in_project(&format!("docs/codes/{code}.md"))).unwrap();
    Game::new(page.split_once("<<'END'\n").unwrap().1.split_once("END\n").unwrap().0)
}

#[test]
fn grinding_and_a_row_of_trainers_are_cured_by_their_levels() {
    assert_found_and_cured("forced_grinding", example_of("forced_grinding"), "trainer rex");
    assert_found_and_cured("no_healing", example_of("no_healing"), "trainer t6");
}

#[test]
fn a_long_walk_through_grass_with_no_healer_is_blamed_on_its_zone() {
    let source = "step partner; step cross
        zone moor rate 30% { zigzagoon 19 }
        city town 70x6 spawn 1,2 {
          person aide lass at 1,1 completes partner script { starter linoone level 24 }
          gate partner at 3,0 1x6; tall_grass 4,0 62x6 zone moor
          person friend lass at 68,2 completes cross }";
    assert_found_and_cured("no_healing", Game::new(source), "zone moor");
}

#[test]
fn a_fix_changes_levels_and_no_other_number() {
    let mut game = example_of("zone_out_of_band");
    game.files[0].1 = game.files[0]
        .1
        .replace("rate 30% { zigzagoon 9..11 }", "rate 30% { zigzagoon 9..11 weight 9; wurmple 10 }");
    let line = assert_found_and_cured("zone_out_of_band", game, "zone meadow");
    assert_eq!(line, "zone meadow rate 30% { zigzagoon 3..5 weight 9; wurmple 4 }");
}

#[test]
fn a_fix_keeps_the_way_in_which_a_number_is_written() {
    let wall = |trainer: &str| {
        let source = format!(
            "step win; let top 14
            character kit wally {{ team zigzagoon -1, wurmple }}
            city town 14x10 spawn 2,2 level top {{\n{trainer}\n}}"
        );
        assert_found_and_cured("difficulty_wall", Game::new(&source), "trainer")
    };
    let shape = |line: String| {
        Regex::new(r"\d+").unwrap().replace_all(&line.replace("at 11,7 completes win", "…"), "N").into_owned()
    };
    assert_eq!(
        shape(wall("trainer rex hiker at 11,7 completes win team zigzagoon -1, wurmple, lotad top")),
        "trainer rex hiker … team zigzagoon -N, wurmple -N, lotad top - N"
    );
    assert_eq!(shape(wall("trainer kit at 11,7 completes win level top + 1")), "trainer kit … level top - N");
    assert_eq!(shape(wall("trainer kit at 11,7 completes win")), "trainer kit level N …");

    let mut game = example_of("unaffordable_fare");
    game.files[0].1 = format!("let toll 2500\n{}", game.files[0].1.replace("2500", "toll"));
    let line = shape(assert_found_and_cured("unaffordable_fare", game, "if money toll"));
    assert!(line.contains("if money toll - N { take money toll - N;"), "{line}");
}

#[test]
fn a_rival_with_a_team_for_each_starter_is_one_battle() {
    let game = Game::new(
        "step partner; step win
        city town 14x10 spawn 2,8 {
          person oak scientist at 1,6 completes partner script { starter charmander, squirtle level 9 }
          trainer kit wally at 9,2 after partner completes win {
            team { onix 40 against charmander; magikarp 2 against squirtle } } }",
    );
    let report = playtest(&game, "18");
    let [battle] = &report["playtest"]["battles"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([0, 1].map(|starter| &battle["by_starter"][starter]["wins"]["value"]), [0.0, 1.0]);

    assert_eq!(stops(&report), ["it keeps losing to `kit`"; 3]);

    let wins = |party| {
        let arguments = ["battle", "town.mist", "kit", "--party", party, "--runs", "20", "--format", "json"];
        game.saved().run(&arguments).json()["battle"]["wins"]["value"].take()
    };
    assert_eq!(["charmeleon 9", "squirtle 9", "rattata 9"].map(wins), [0.0, 1.0, 0.5]);
}

#[test]
fn a_fare_that_is_soon_earned_is_affordable() {
    let with = |more: &str| {
        let mut game = example_of("unaffordable_fare");
        game.files[0].1 = game.files[0].1.replace("spawn 2,2 {", &format!("spawn 2,2 {{\n  {more}"));
        playtest(&game, "45")
    };
    let job = r#"person cook lass at 1,8 script always { ask "Wash up?" { give money 200 } }"#;
    let (idle, working) = (with(""), with(job));
    assert!(codes(&idle).contains(&"unaffordable_fare") && finishes(&idle).iter().all(|&share| share < 0.9));
    assert!(
        !codes(&working).contains(&"unaffordable_fare") && finishes(&working) == [1.0; 3],
        "{:?}",
        stops(&working)
    );
}

#[test]
fn a_gift_that_went_to_the_box_is_fetched_to_fight() {
    let source = "step gifts; step win
        city town 14x10 spawn 2,2 {
          person aunt lass at 3,2 completes gifts script {
            give magikarp level 2; give magikarp level 2; give magikarp level 2; give magikarp level 2
            give magikarp level 2; give swampert level 70 }
          trainer rex hiker at 11,7 after gifts completes win { team onix 40 } }";
    assert_eq!(playtest(&Game::new(source), "9")["playtest"]["battles"][0]["first_try"], 1.0);
}

const WALL: &str = "step win\ncity town 14x10 spawn 2,2 {
  trainer rex \"Hiker Rex\" hiker at 11,7 completes win { say \"Go!\"; team onix 40; defeat \"Oh.\" }\n}";

#[test]
fn a_run_that_gets_nowhere_ends_with_its_place_and_reason() {
    let report = playtest(&Game::new(WALL), "9");
    assert_eq!(stops(&report), ["it keeps losing to `rex`"; 3]);
    let (stop, battle) = (&report["playtest"]["stops"][0], &report["playtest"]["battles"][0]);
    assert_eq!(
        [&stop["map"], &battle["map"], &battle["foe"], &battle["file"]],
        ["town", "town", "rex", "town.mist"]
    );
    assert_eq!((&battle["first_try"], &battle["line"]), (&0.0.into(), &3.into()));
}

#[test]
fn a_game_that_cannot_be_finished_is_played_as_far_as_it_goes() {
    let source = WALL.replace("onix 40", "magikarp 1").replace("step win", "step win; step never");
    let report = playtest(&Game::new(&source), "9");
    assert_eq!(
        (&report["playthrough"], &report["playtest"]["steps"][0]["step"]),
        (&"unfinishable".into(), &"win".into())
    );
    assert_eq!(stops(&report), ["the game goes no further"; 3]);
}

#[test]
fn bots_catch_evolve_buy_surf_and_earn_where_the_story_needs_it() {
    let games = [
        "zone pond { lotad 3 }
        city town 14x10 spawn 2,2 { healer nurse at 0,0; tall_grass 1,5 3x2 zone pond; water 7,0 1x10 surf
          person friend lass at 11,2 completes goal }",
        "zone lawn { caterpie 4 }
        city town 14x10 spawn 2,2 { healer nurse at 0,0; tall_grass 1,5 3x2 zone lawn
          person friend lass at 11,2 script always { if has metapod { complete goal } } }",
        "city town 14x10 spawn 2,2 { shop clerk at 0,0 sells water_stone
          person aunt lass at 5,5 script { give eevee level 5 }
          person friend lass at 11,2 script always { if has vaporeon { complete goal } } }",
        "city town 14x10 spawn 2,2 { healer nurse at 0,0; item vs_seeker at 2,4
          person aunt lass at 5,5 completes gift script { give swampert level 50 }
          trainer rex hiker at 8,5 after gift { team magikarp 5 }
          person friend lass at 11,2 after gift script always { if money 5000 { complete goal } } }
        step gift",
        "city town 14x10 spawn 2,2 { person aunt lass at 5,5 completes gift script { give lotad level 5 }
          person friend lass at 11,2 after gift script always { if not has lotad { complete goal } } }
        step gift",
    ];
    let failures = games.iter().filter_map(|game| {
        let report = playtest(&Game::new(&format!("step goal\n{game}")), "45");
        finishes(&report).iter().any(|&share| share < 0.9).then(|| format!("{game}\n{:?}", stops(&report)))
    });
    assert_none(&failures.collect::<Vec<_>>());
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_cores() {
    let folder = Game::read(&in_project("examples/cinder_trail")).saved();
    let run = |cores, seed| {
        let arguments =
            ["playtest", "main.mist", "--runs", "36", "--seed", seed, "--format", "json", "-o", "out.html"];
        (
            folder.mistc(&arguments).env("RAYON_NUM_THREADS", cores).output().unwrap().stdout,
            folder.text("out.html"),
        )
    };
    let first = run("1", "7");
    assert!(first == run("5", "7") && first != run("1", "8"));
}

#[test]
fn one_battle_is_fought_many_times_or_told_turn_by_turn() {
    let folder = Game::new(WALL).saved();
    let battle = |more: &[&str]| folder.run(&[&["battle", "town.mist"], more].concat());
    let wins = |party| {
        battle(&["Hiker Rex", "--party", party, "--runs", "50", "--format", "json"]).json()["battle"]["wins"]
            ["value"]
            .take()
    };
    assert_eq!([wins("torchic 5"), wins("Mr Mime 2, swampert 80")], [0.0, 1.0]);
    let told = String::from_utf8(battle(&["rex", "--runs", "1"]).stdout).unwrap();
    assert!(told.contains("Turn 1\n  The foe's Onix uses") && told.contains("You lose after"), "{told}");

    battle(&["rax"]).assert(2, "did you mean `rex`?");
    battle(&["rex", "--party", "torchik 5"]).assert(2, "did you mean `torchic`?");
    battle(&["rex", "--party", "torchic"]).assert(2, "a level from 1 to 100");
    battle(&["rex", "--runs", "0"]).assert(2, "--runs");
}
