//! Doors, edges, warps, blackouts and Escape Ropes.

use mistc::engine::{Dir, Health, Outcome};

use super::session::{Session, town, town_and};

/// The town's north edge, at 1,0, meets the road at 1,9.
fn town_and_road(town: &str, road: &str) -> Session {
    let body = format!("exit north 0..9 to road\n{town}");
    town_and(&body, &format!("map road 10x10 {{ exit south 0..9 to town\n{road} }}"))
}

fn crosses(town: &str, road: &str) -> bool {
    town_and_road(town, road).with_party(&[("lotad", 5)]).press("UU").place().0 == 1
}

#[test]
fn arriving_is_not_a_step() {
    let things =
        "door at 4,4 to town arrive 7,7; trigger t at 4,4 { complete a }; push right 4,4; paint solid 1 4,4
        trainer p lass at 4,6 facing up team zubat 5";
    for way in ["door at 2,1 to hut arrive 4,4", "trigger t at 2,1 { warp hut at 4,4 }"] {
        let mut game = town_and(way, &format!("room hut 8x8 bare {{ {things} }}"));
        game.press("R");
        assert_eq!((game.place(), game.done(), game.battles()), ((1, (4, 4), Dir::Down), String::new(), 0));
    }
    assert_eq!(town("trigger t at 1,1 { complete a }").done(), "");
    assert_eq!(town_and_road("", "trigger t at 1,9 { complete a }").press("UU").done(), "");
}

/// Where a door at 2,1 with no tile of arrival leads, in a hut with these doors back.
fn automatic_arrival(doors_back: &[(i32, i32)]) -> (usize, (i32, i32), Dir) {
    let door = |to: &str, (x, y)| format!(r#"{{\"x\":{x},\"y\":{y},\"to\":\"{to}\",\"tx\":-1,\"ty\":-1}}"#);
    let back: Vec<_> = doors_back.iter().map(|&at| door("", at)).collect();
    let hut = format!(r#"room hut 8x8 bare spawn 6,2 id "hut" extra "doors" "[{}]""#, back.join(","));
    town_and(&format!(r#"extra "doors" "[{}]""#, door("hut", (2, 1))), &hut).press("R").place()
}

#[test]
fn an_automatic_door_leads_below_the_first_door_back() {
    assert_eq!(automatic_arrival(&[(0, 3), (5, 5)]), (1, (0, 4), Dir::Down));
}

#[test]
fn or_above_it_on_the_last_row() {
    assert_eq!(automatic_arrival(&[(3, 7)]), (1, (3, 6), Dir::Up));
}

#[test]
fn or_to_the_spawn_with_no_door_back() {
    assert_eq!(automatic_arrival(&[]), (1, (6, 2), Dir::Down));
}

#[test]
fn a_door_or_a_warp_to_a_missing_map_reloads_this_one_at_its_spawn() {
    for way in [
        r#"door at 3,1 to town arrive 5,5 extra "to" "\"gone\"""#,
        r#"trigger t at 3,1 { heal; extra "actions" "[{\"do\":\"warp\",\"to\":\"gone\",\"x\":5,\"y\":5}]" }"#,
    ] {
        let mut game = town(&format!("{way}\nobstacle cut at 2,1"));
        assert_eq!(game.give("hm-cut", 1).press(">aRR").place(), (0, (1, 1), Dir::Down));
        assert_eq!(game.press("R").at(), (1, 1), "the tree is back");
    }
}

#[test]
fn an_unfinished_door_does_nothing() {
    assert_eq!(town(r#"door at 2,1 to town arrive 5,5 extra "to" "\"?\"""#).press("R").at(), (2, 1));
}

#[test]
fn an_edge_is_crossed_to_the_facing_tile() {
    let mut game = town_and_road("", "");
    assert_eq!(
        [game.press("UU").place(), game.press("D").place()],
        [(1, (1, 9), Dir::Up), (0, (1, 0), Dir::Down)]
    );
}

#[test]
fn an_edge_needs_both_tiles_clear_and_no_gate_on_the_far_one() {
    for far in ["paint solid 1 1,9", "paint above 95 1,9", "gate a at 1,9", "water 1,9 surf"] {
        assert!(!crosses("", far), "{far}");
    }
    for near in ["paint above 95 1,0", "water 1,0 surf"] {
        assert!(!crosses(near, ""), "{near}");
    }
}

#[test]
fn an_edge_ignores_who_and_what_is_on_the_far_tile() {
    for far in ["person p lass at 1,9", "obstacle cut at 1,9", "paint behavior 1 1,9"] {
        assert!(crosses("", far), "{far}");
    }
}

#[test]
fn no_slide_jump_or_script_crosses_an_edge() {
    for way in ["ice 1,0", "ledge up 1,0", "trigger t at 1,0 { move player up }"] {
        assert_eq!(town_and_road(way, "").press("U").place().0, 0, "{way}");
    }
}

#[test]
fn loading_a_map_puts_everything_back() {
    let things =
        "obstacle cut at 2,1; obstacle strength at 1,2; person p lass at 0,1 script { move p down 3 }";
    type Passage = fn(&mut Session) -> &mut Session;
    let ways: [(&str, Passage); 4] = [
        ("door at 1,0 to town arrive 1,1", |game| game.press("U")),
        ("trigger t at 1,0 { warp town at 1,1 }", |game| game.press("U")),
        ("", |game| game.press("UUDD")),
        ("", Session::reload),
    ];
    for (way, take) in ways {
        let mut game = town_and_road(&format!("{things}\n{way}"), "");
        game.give("hm-cut", 1).give("hm-strength", 1).press(">avaD<a");
        assert_eq!([game.tile_of(1), game.tile_of(2)], [(1, 3), (0, 4)]);
        take(&mut game).press("RD");
        assert_eq!([game.at(), game.tile_of(1), game.tile_of(2)], [(1, 1), (1, 2), (0, 1)], "{way}");
    }
}

#[test]
fn a_blackout_heals_halves_the_money_and_leads_to_the_spawn_of_this_map() {
    let hut =
        "room hut 8x8 bare spawn 6,6 { gate a at 0,5 8x1; trainer p lass at 2,1 facing up team zubat 5 }";
    let mut game = town_and("door at 2,1 to hut arrive 1,1", hut);
    (game.state.save.money, game.cues.faints) = (101, vec![0]);
    game.ending(Outcome::Lost).press("R>a");
    assert_eq!((game.place().0, game.at(), game.money()), (1, (6, 6), 51));
    assert_eq!(game.state.save.party[0].health, Health::Full);
}

#[test]
fn a_blackout_does_not_load_the_map_again() {
    let mut game =
        town("obstacle cut at 2,1; obstacle strength at 1,2; trainer p lass at 3,5 facing up team zubat 5");
    game.give("hm-cut", 1).give("hm-strength", 1).ending(Outcome::Lost).press("vaD>aRR");
    assert_eq!([game.at(), game.tile_of(1), game.tile_of(2)], [(1, 1), (1, 3), (3, 2)]);
    assert_eq!([game.press("DD").tile_of(1), game.press("UR").at()], [(1, 4), (2, 1)]);
}

#[test]
fn a_slide_goes_on_from_the_spawn_after_a_blackout() {
    let mut game = town_and("ice 1,3; encounters wilds 1,3", "zone wilds { zubat 3 }");
    assert_eq!(game.press("D").ending(Outcome::Lost).press("D").at(), (1, 2));
}

#[test]
fn a_rope_leads_below_the_first_door_in_from_the_open_air_whatever_the_gates() {
    let rooms =
        "room hut 8x8 bare { door at 3,3 to town; door at 2,1 to cellar arrive 4,4 }\ncave cellar 8x8 bare";
    let mut game = town_and("door at 7,7 to hut; door at 2,1 to hut arrive 1,1; gate a at 7,8", rooms);
    assert_eq!(game.give("escape-rope", 2).press("RR").place().0, 2);
    assert_eq!(
        (game.use_item("escape-rope").place(), game.count("escape-rope")),
        ((0, (7, 8), Dir::Down), 1)
    );
}

#[test]
fn with_no_door_in_a_rope_leads_to_the_outside_spawn() {
    let mut game = town_and("trigger t at 2,1 { warp hut at 4,4 }", "room hut 8x8 bare");
    assert_eq!(game.press("R").use_item("escape-rope").place().0, 1, "there is no rope yet");
    assert_eq!(game.give("escape-rope", 1).use_item("escape-rope").place(), (0, (1, 1), Dir::Down));
}

#[test]
fn a_rope_goes_by_the_type_of_the_map() {
    for (kind, at, left) in [("", (2, 1), 1), (r#"extra "type" "\"cave\"""#, (1, 1), 0)] {
        let mut game = town(kind);
        game.give("escape-rope", 1).press("R").use_item("escape-rope");
        assert_eq!((game.at(), game.count("escape-rope")), (at, left));
    }
}
