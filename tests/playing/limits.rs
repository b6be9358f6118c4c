//! What is still said of a game with a map that is too hard.

use super::scaled_games::hopeless_puzzle;
use crate::support::Game;

#[test]
fn a_hopeless_search_names_its_map_and_hides_no_impossible_step() {
    let report = Game::new(&hopeless_puzzle()).report();
    let found =
        report["diagnostics"].as_array().unwrap().iter().find(|found| found["code"] == "undecided").unwrap();
    assert_eq!([&report["playthrough"], &found["map"]], ["undecided", "town"]);
    assert!(found["message"].as_str().unwrap().contains("12 boulders"), "{found}");

    let walled_in = "fence 0,13 3x1 and 2,14 1x2; sign at 0,15 \"Hi.\" completes read_sign\n  item hm";
    let broken = Game::new(&format!("step read_sign\n{}", hopeless_puzzle().replace("item hm", walled_in)));
    assert_eq!(broken.report()["playthrough"], "unfinishable");
}
