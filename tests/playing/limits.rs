//! What is still said of a game with a part that is too hard.

use super::real_size;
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

#[test]
fn a_question_that_is_left_open_names_its_cause_and_hides_no_softlock() {
    for (seed, cause) in [(352, "a Repel can be timed"), (624, "8 boulders")] {
        let report = Game::new(&real_size::source(seed)).report();
        let mut messages =
            report["diagnostics"].as_array().unwrap().iter().map(|found| found["message"].as_str().unwrap());
        assert_eq!(report["playthrough"], "softlock");
        assert!(messages.any(|own| own.contains("more ways to get stuck") && own.contains(cause)), "{seed}");
    }
}

/// Each has fares and errands in any order, or several counts of things that lie all over it.
#[test]
fn stories_with_many_orders_are_decided() {
    for seed in [498, 740, 857] {
        let report = Game::new(&real_size::source(seed)).report();
        let is_open =
            report["diagnostics"].as_array().unwrap().iter().any(|found| found["code"] == "undecided");
        assert!(report["playthrough"] == "softlock" && !is_open, "{seed}");
    }
}

/// Only the first who sees the player walks up. While that is the trainer, the other can be led out of the gap.
#[test]
fn a_way_past_one_watcher_by_means_of_another_is_not_ruled_out() {
    let source = "step meet; step read
city town 6x6 spawn 1,1 {
  fence 0,3 6x1 and 4,0 2x6; clear 1,3
  trainer first lass at 3,1 patrol 2,2 team ralts 5
  person second lass at 1,4 approach completes meet say \"Hi.\"
  sign at 3,5 \"Hi.\" completes read
}";
    let report = Game::new(source).report();
    assert!(["softlock", "undecided"].contains(&report["playthrough"].as_str().unwrap()), "{report}");
}
