//! Ice and push tiles.

use mistc::engine::{Dir, Event, Input};

use super::session::town;

#[test]
fn a_slide_ends_off_the_ice_or_before_what_blocks() {
    assert_eq!(town("ice 2,1 3x1").press("R").at(), (5, 1));
    assert_eq!(town("ice 2,1 3x1; fence 5,1").press("R").at(), (4, 1));
}

#[test]
fn a_door_or_a_trigger_ends_a_slide() {
    assert_eq!(town("ice 2,1 5x1; trigger t at 3,1 { heal }").press("R").at(), (3, 1));
    assert_eq!(town("door at 3,1 to town arrive 5,5; ice 2,1 5x1").press("R").at(), (5, 5));
}

#[test]
fn a_slide_can_jump_a_ledge_or_start_surfing() {
    assert_eq!(town("ice 2,1; ledge right 3,1").press("R").at(), (4, 1));
    assert_eq!(town("ice 2,1; water 3,1 2x1 surf").with_party(&[("lotad", 5)]).press("R").at(), (3, 1));
}

#[test]
fn with_strength_on_a_slide_moves_a_boulder_one_tile_and_ends() {
    for floor in ["ice 2,1 6x1", "push right 2,1 2x1"] {
        let mut game = town(&format!("{floor}; obstacle strength at 4,1; obstacle strength at 1,2"));
        game.give("hm-strength", 1).press("aR");
        assert_eq!([game.at(), game.tile_of(0)], [(3, 1), (5, 1)], "{floor}");
    }
}

#[test]
fn a_push_tile_is_entered_from_any_side() {
    assert_eq!(town("push down 2,1").press("R").place(), (0, (2, 2), Dir::Down));
    assert_eq!(town("push left 2,1").press("R").place(), (0, (1, 1), Dir::Left));
}

#[test]
fn a_push_that_is_blocked_leaves_the_player_free() {
    let mut game = town("push down 2,1; fence 2,2");
    assert_eq!([game.press("R").at(), game.press("U").at()], [(2, 1), (2, 0)]);
}

#[test]
fn a_loop_of_push_tiles_never_ends_until_the_game_is_closed() {
    let mut game = town("push right 2,1; push left 3,1");
    assert!(game.press("R").saw(Event::Spun) && game.press("D").saw(Event::Spun));
    assert!(!game.input(Input::Save).saw(Event::Saved));
    assert_eq!(game.input(Input::Reopen).press("D").at(), (1, 2));
}

#[test]
fn a_repel_that_runs_out_does_not_end_a_slide() {
    let mut game = town("ice 2,1");
    game.with_spent_repel().state.save.repel.as_mut().unwrap().1 = 2;
    assert_eq!(game.press("R").at(), (4, 1));
}

#[test]
fn after_a_watcher_a_slide_takes_one_tile_the_old_way_and_goes_on_as_the_player_faces() {
    let mut game = town("ice 2,1 2x3; person p lass at 2,5 facing up approach");
    assert_eq!(game.press("R").at(), (3, 4));
}
