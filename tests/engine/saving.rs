//! What a save keeps, and where a player comes back.

use mistc::engine::{Dir, Input, MapId, Point, Spot};

use super::session::{town, town_and};

#[test]
fn with_no_save_the_player_comes_back_to_the_start_with_all_their_progress() {
    let mut game = town("item repel at 2,1 completes a; trainer p lass at 3,1 team zubat 5");
    let progress = game.press(">aRa").state.save.clone();
    assert_eq!((game.done(), game.count("repel"), game.money()), ("a".into(), 1, 3200));
    assert_eq!(game.input(Input::Reopen).place(), (0, (1, 1), Dir::Down));
    assert_eq!(game.state.save, progress);
}

#[test]
fn continue_leads_to_the_map_the_tile_and_the_facing_of_the_last_save() {
    let mut game = town_and("door at 2,1 to hut arrive 3,3", "room hut 8x8 bare { door at 6,3 to town }");
    assert_eq!(game.press("RR").input(Input::Save).press("RR").place().0, 0);
    assert_eq!(game.input(Input::Reopen).place(), (1, (4, 3), Dir::Right));
}

#[test]
fn continue_does_not_check_the_tile_and_brings_a_tree_back_onto_it() {
    let mut game = town("obstacle cut at 2,1");
    assert_eq!(game.give("hm-cut", 1).press(">aR").reload().at(), (2, 1));
    assert_eq!(game.press("RL").at(), (3, 1));
}

#[test]
fn a_saved_tile_that_is_off_the_map_leads_to_its_spawn() {
    let mut game = town("");
    game.state.save.place = Some((Spot { map: MapId::OUTSIDE, at: Point::new(40, 2) }, Dir::Left));
    assert_eq!(game.input(Input::Reopen).place(), (0, (1, 1), Dir::Down));
}

#[test]
fn people_are_remembered_by_map_and_position_and_their_scripts_apart() {
    let giver = "person p lass at 2,1 gift repel script { give repel 10 }; person q lass at 1,2 gift repel";
    let mut game = town_and(
        &format!("{giver}; door at 0,1 to hut arrive 1,1"),
        &format!("room hut 8x8 bare {{ {giver} }}"),
    );
    assert_eq!([game.press(">aaavaa").count("repel"), game.press("L>aaavaa").count("repel")], [12, 24]);
}

#[test]
fn triggers_of_one_map_with_the_same_id_are_spent_together() {
    let trigger = |name, x| format!(r#"trigger {name} at {x},1 {{ give money 1; extra "id" "\"same\"" }}"#);
    let body = format!("{}\n{}\ndoor at 4,1 to hut arrive 1,1", trigger("t", 2), trigger("u", 3));
    let mut game = town_and(&body, &format!("room hut 8x8 bare {{ {} }}", trigger("t", 2)));
    assert_eq!([game.press("RR").money(), game.press("RR").money()], [3001, 3002]);
}
