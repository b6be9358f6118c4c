//! Cut, Rock Smash and Strength.

use mistc::engine::{Health, Line};

use super::session::{Session, npc, town, town_and};

#[test]
fn clearing_needs_the_right_hm_a_pokemon_and_a_yes() {
    for (kind, hm, other) in [("cut", "hm-cut", "hm-rock-smash"), ("smash", "hm-rock-smash", "hm-cut")] {
        let mut game = town(&format!("obstacle {kind} at 2,1"));
        assert_eq!(game.give(other, 1).press(">aR").said(), [Line::Obstacle(npc(0))]);
        assert_eq!(game.give(hm, 1).refusing().press("aR").at(), (1, 1));
        assert_eq!(game.with_party(&[]).press("aR").at(), (1, 1));
        game.with_party(&[("zubat", 5)]).with_health(Health::Fainted).press("aR");
        assert_eq!((game.at(), game.count(hm)), ((2, 1), 1));
    }
}

#[test]
fn an_obstacle_of_no_kind_is_cut_and_has_no_part_in_the_story() {
    let story = r#"extra "story" "{\"requires\":\"b\",\"completes\":\"a\"}""#;
    let mut game = town(&format!(r#"item potion at 2,1 extra "role" "\"obstacle\"" {story}"#));
    assert_eq!((game.give("hm-cut", 1).press(">aR").at(), game.done()), ((2, 1), String::new()));
}

#[test]
fn one_smashed_rock_in_four_hides_a_walking_pokemon_of_its_tile() {
    let zone = "zone wilds rate 90% { geodude 2; wingull 3 surf }";
    let mut game = town_and("encounters wilds 2,1; obstacle smash at 2,1", zone);
    game.give("hm-rock-smash", 1).give("repel", 1).use_item("repel").press(">a");
    assert_eq!((game.battles(), game.cues.pools), (1, vec![(vec!["geodude"], 0.25)]));
}

fn strong(things: &str) -> Session {
    let mut game = town_and(&format!("obstacle strength at 2,1\n{things}"), "");
    game.give("hm-strength", 1).press(">a");
    game
}

#[test]
fn strength_is_switched_on_at_a_boulder_for_one_visit() {
    let mut game = town("obstacle strength at 2,1");
    assert_eq!(game.press(">aR").tile_of(0), (2, 1));
    assert_eq!(game.give("hm-strength", 1).refusing().press("aR").tile_of(0), (2, 1));
    assert_eq!([game.press("aR").tile_of(0), game.at()], [(3, 1), (1, 1)]);
    assert_eq!(game.reload().press("R").tile_of(0), (2, 1));
}

#[test]
fn a_boulder_goes_only_onto_free_floor() {
    for thing in [
        "fence 3,1",
        "gate a at 3,1",
        "paint behavior 5 3,1",
        "ledge right 3,1",
        "person p lass at 3,1",
        "obstacle strength at 3,1",
    ] {
        assert_eq!(strong(thing).press("R").tile_of(0), (2, 1), "{thing}");
    }
    assert_eq!(strong("").press(&"R".repeat(20)).tile_of(0), (9, 1));
}

#[test]
fn a_boulder_does_not_slide_and_can_cover_a_door() {
    assert_eq!(strong("ice 3,1 3x1").press("R").tile_of(0), (3, 1));
    assert_eq!(strong("door at 3,1 to town arrive 7,7; fence 4,1").press("RRR").at(), (2, 1));
}
