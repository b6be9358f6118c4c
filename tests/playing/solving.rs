//! `mistc solve`, and the options of `mistc walkthrough`.

use serde_json::{Value, json};

use crate::support::Game;

const QUARRY: &str = r##"
step meet
city town 9x8 spawn 1,1 {
  item hm_strength at 2,0
  sketch at 0,2 {
    key "#" fence
    key "O" obstacle strength
    |#.#######|
    |#O......O|
    |#.#######|
    |#......##|
    |#.#######|
    |#########|
  }
  person miner hiker at 6,5 completes meet say "Hello."
}"##;

fn solved(source: &str) -> Value {
    Game::new(source).saved().run(&["solve", "town.mist", "--format", "json"]).json()["puzzles"][0].take()
}

#[test]
fn a_boulder_puzzle_gets_its_shortest_solution_and_its_idle_piece() {
    let puzzle = solved(QUARRY);
    let way = &puzzle["ways"][0];
    assert_eq!((&way["to"]["name"], &way["is_shortest"]), (&json!("`miner`"), &json!(true)));
    let pushes = [3, 4, 5].map(|y| json!({ "x": 1, "y": y, "dir": "down" }));
    assert_eq!(way["pushes"], json!(pushes));
    // A push leaves the player where they are, so each takes a press of its own.
    assert_eq!(way["moves"], json!([["down"; 7].as_slice(), &["right"; 4]].concat()));
    assert_eq!(way["trail"].as_array().unwrap().last(), Some(&json!({ "x": 5, "y": 5 })));
    assert_eq!(puzzle["unneeded"].as_array().unwrap().iter().map(|own| &own["x"]).collect::<Vec<_>>(), [8]);
}

#[test]
fn a_boulder_that_keeps_a_way_shut_is_needed() {
    // It plugs the corner before the lower door, which is thus only a way in.
    let source = r##"
step meet
city town 6x6 spawn 0,0 {
  item hm_strength at 1,0
  sketch at 0,0 {
    key "#" fence
    key "O" obstacle strength
    |......|
    |......|
    |##O###|
    |##...#|
    |######|
    |######|
  }
  door at 5,0 to hut
  sign at 0,1 "Hi." completes meet
  door at 4,3 to hut
}
room hut 6x6 bare { door at 0,0 to town arrive 4,0; door at 5,5 to town arrive 3,3 }"##;
    let puzzle = solved(source);
    assert!(puzzle["ways"].as_array().unwrap().iter().any(|way| way["status"] == "impossible"), "{puzzle}");
    assert_eq!(puzzle["unneeded"], json!([]));
}

#[test]
fn a_puzzle_with_no_solution_says_so() {
    let broken = QUARRY.replace("|#.#######|\n    |#########|", "|#########|\n    |#########|");
    assert_eq!(solved(&broken)["ways"][0]["status"], "impossible");
}

#[test]
fn slides_are_counted_as_one_move_and_their_stops_are_listed() {
    let rink = "step meet\ncity town 8x6 spawn 0,1 { ice 1,0 6x3; fence 0,3 8x3; sign at 7,0 \"Hi.\" completes meet }";
    let puzzle = solved(rink);
    assert_eq!(puzzle["ways"][0]["moves"], json!(["right"]));
    let stops: Vec<_> =
        puzzle["stops"].as_array().unwrap().iter().map(|stop| stop["x"].as_i64().unwrap()).collect();
    // The sign stops a slide on the ice, and from there the fence does.
    assert_eq!(stops.iter().filter(|&&x| x == 6).count(), 2);
    assert!(stops.iter().all(|x| [0, 6, 7].contains(x)), "{stops:?}");
}

#[test]
fn a_push_that_shuts_the_way_is_a_jam_and_a_trap() {
    // Pushed right it leaves the way down open. Pushed down from above, it plugs that.
    let source = r##"
step meet
city town 6x6 spawn 0,1 {
  item hm_strength at 0,0
  sketch at 0,0 {
    key "#" fence
    key "O" obstacle strength
    |...###|
    |..O.##|
    |##.###|
    |##...#|
    |######|
    |######|
  }
  person miner hiker at 4,3 completes meet say "Hello."
}"##;
    assert_eq!(solved(source)["jams"][0]["pushes"], json!([{ "x": 2, "y": 1, "dir": "down" }]));
    let report = Game::new(source).report();
    assert_eq!(report["playthrough"], "safe");
    assert!(Game::new(source).codes().iter().any(|code| code == "trap"), "{report}");
}

#[test]
fn a_walkthrough_covers_side_quests_and_can_start_after_a_step() {
    let source = "step first\nstep last\nquest errand { step aside }
city town 8x8 { sign at 1,1 \"A\" completes first; sign at 6,1 \"B\" completes last after first; sign at 1,6 \"C\" completes aside }";
    let completed = |options: &[&str]| {
        let told = Game::new(source)
            .saved()
            .run(&[&["walkthrough", "town.mist", "--format", "json"], options].concat())
            .json();
        let lists =
            told["walkthrough"].as_array().unwrap().iter().filter_map(|own| own["completes"].as_array());
        let mut steps: Vec<_> = lists.flatten().map(|step| step.as_str().unwrap().to_owned()).collect();
        steps.sort();
        steps
    };
    assert_eq!(completed(&[]), ["aside", "first", "last"]);
    assert_eq!(completed(&["--story-only"]), ["first", "last"]);
    assert_eq!(completed(&["--story-only", "--after", "first"]), ["last"]);
}
