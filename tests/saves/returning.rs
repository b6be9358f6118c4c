//! Whether those who saved in one version can finish the next.

use super::Author;
use crate::support::Game;

const OLD: &str = r#"step meet
step leave
city town 12x10 spawn 1,1 {
  small_house at 6,0 to den
  fence 0,6 4x1 and 5,6 7x1
  person ann lass at 2,3 completes meet say "Hello."
  trainer bo hiker at 0,4 facing left { say "Go!"; team geodude 4; defeat "Oh." }
  item moon_stone at 3,1
  sign at 2,5 "Harbour" after meet completes leave
}
room den { sign at 3,3 "Home." }
"#;

/// The verdict, and what is said of who is stuck.
fn after(edits: &[(&str, &str)]) -> (String, String) {
    let author = Author::new();
    author.compile(OLD);
    let source = edits.iter().fold(OLD.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    });
    assert_eq!(Game::new(&source).report()["playthrough"], "safe", "for new players");
    author.write("town.mist", source);
    let diff = author.0.run(&["diff", "town.city.json", "town.mist", "--format", "json"]).json();
    let stuck = diff["saves"].as_array().unwrap().iter().find(|loss| loss["effect"] == "stuck");
    let message = stuck.map_or("", |loss| loss["message"].as_str().unwrap());
    (diff["returning"].as_str().unwrap().into(), message.into())
}

#[track_caller]
fn assert_stuck(edits: &[(&str, &str)], words: &[&str]) {
    let (verdict, message) = after(edits);
    assert!(verdict == "softlock" && words.iter().all(|word| message.contains(word)), "{verdict}: {message}");
}

#[test]
fn new_people_and_a_map_that_is_gone_strand_nobody() {
    let edits =
        [("  person ann", "  sign at 9,8 \"New.\"\n  person ann"), (" to den", ""), ("room den", "// ")];
    assert_eq!(after(&edits), ("safe".into(), String::new()));
}

#[test]
fn a_wall_strands_those_who_saved_behind_it() {
    assert_stuck(&[("0,6 4x1 and 5,6 7x1", "0,6 12x1")], &["saved at 0,7 in `Town`"]);
}

#[test]
fn a_new_step_on_a_trainer_strands_those_who_have_beaten_them() {
    assert_stuck(
        &[("step leave", "step leave\nstep duel"), ("facing left {", "facing left completes duel {")],
        &["`duel`"],
    );
}

#[test]
fn a_step_that_closes_before_a_new_one_strands_those_who_are_past_it() {
    let early = "sign at 9,8 \"Read me.\" until meet completes read\n  person ann lass at 2,3 after read";
    assert_stuck(
        &[("step meet", "step read\nstep meet"), ("person ann lass at 2,3", early)],
        &["after `Meet`", "`read`"],
    );
}

#[test]
fn an_item_that_is_now_needed_is_still_in_the_bag() {
    let clerk = "person clerk lass at 4,4 script always { if has moon_stone { complete leave } }";
    assert_eq!(after(&[("sign at 2,5 \"Harbour\" after meet completes leave", clerk)]).0, "safe");
}
