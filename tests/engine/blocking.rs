//! What stops a step, and what a step sets off.

use mistc::engine::{Dir, Event, Health, Line, StepId};

use super::session::{npc, town, town_and};

const HUT: &str = "room hut 8x8 bare { door at 3,3 to town arrive 7,7 }";

fn lets_pass(thing: &str) -> bool {
    town(thing).press("R").at() == (2, 1)
}

#[test]
fn the_border_blocks() {
    assert_eq!(town("").press("LLUU").at(), (0, 0));
}

#[test]
fn solid_tiles_gates_people_and_things_block() {
    for thing in [
        "paint solid 1 2,1",
        "gate a at 2,1",
        "person p lass at 2,1",
        "pokemon zubat 5 at 2,1",
        "item potion at 2,1",
        "item oran_berry at 2,1 grow 1",
        "obstacle cut at 2,1",
        "raid zubat 5 at 2,1",
        r#"person p lass at 2,1 extra "sprite" "\"unknown\"""#,
    ] {
        assert!(!lets_pass(thing), "{thing}");
    }
}

#[test]
fn signs_hidden_items_tree_tops_bare_counters_and_the_absent_do_not_block() {
    for thing in [
        r#"sign "Hi." bare at 2,1"#,
        "item potion hidden at 2,1",
        "paint above 212 2,1",
        "paint behavior 11 2,1",
        "person p lass at 2,1 after a",
        "obstacle cut at 2,1 after a",
    ] {
        assert!(lets_pass(thing), "{thing}");
    }
}

#[test]
fn the_follower_does_not_block() {
    assert_eq!(town("").press("RL").at(), (1, 1));
}

#[test]
fn a_taken_ball_frees_its_tile_and_a_picked_tree_or_a_beaten_raid_does_not() {
    assert_eq!(town("item potion at 2,1").press(">aR").at(), (2, 1));
    assert_eq!(town("item oran_berry at 2,1 grow 1").press(">aR").at(), (1, 1));
    assert_eq!(town("raid zubat 5 at 2,1").press(">aR").at(), (1, 1));
}

#[test]
fn until_takes_away_people_items_and_obstacles() {
    for thing in ["person p lass", "item potion", "obstacle cut"] {
        let mut game = town(&format!("{thing} at 2,1 until a"));
        assert_eq!([game.press("R").at(), game.finish("a").press("R").at()], [(1, 1), (2, 1)], "{thing}");
    }
}

#[test]
fn a_gate_opens_with_its_step_and_one_of_no_step_is_open() {
    let mut game = town("gate b at 2,1");
    assert_eq!(game.finish("a").press("R").said(), [Line::Gate(StepId(1))]);
    assert_eq!(game.finish("b").press("R").at(), (2, 1));
    assert!(lets_pass("paint gate 9 2,1"));
}

#[test]
fn a_gate_goes_by_the_first_step_with_its_number() {
    let step = |id| {
        format!(
            r#"{{\"id\":\"{id}\",\"n\":7,\"name\":\"\",\"goal\":\"\",\"blocked\":\"\",\"blocker\":\"wall\"}}"#
        )
    };
    let mut game = town(&format!(r#"paint gate 7 2,1; extra "story" "[{},{}]""#, step("x"), step("y")));
    assert_eq!([game.finish("y").press("R").at(), game.finish("x").press("R").at()], [(1, 1), (2, 1)]);
}

#[test]
fn a_step_sets_off_only_the_first_of_a_door_a_trigger_a_watcher_and_a_wild_pokemon() {
    let things = [
        "door at 2,1 to hut",
        "trigger t at 2,1 { complete a }",
        "person p lass at 2,3 facing up approach",
        "encounters wilds 2,1",
    ];
    for first in 0..things.len() {
        let mut game = town_and(&things[first..].join("\n"), &format!("{HUT}\nzone wilds {{ zubat 3 }}"));
        game.press("R");
        let happened =
            [game.place().0 == 1, game.done() == "a", game.saw(Event::Spotted(npc(0))), game.battles() > 0];
        assert_eq!(happened, std::array::from_fn(|index| index == first));
    }
}

#[test]
fn the_first_door_of_a_tile_is_taken() {
    let mut game = town_and("door at 2,1 to hut arrive 1,1; door at 2,1 to hut arrive 5,5", HUT);
    assert_eq!(game.press("R").place(), (1, (1, 1), Dir::Down));
}

#[test]
fn the_first_trigger_that_is_ready_plays() {
    let mut game = town(
        r#"trigger empty at 2,1 always { heal; extra "actions" "[]" }
        trigger early at 2,1 after c { give money 1 }
        trigger late at 2,1 until a always { give money 10 }
        trigger single at 2,1 { give money 100 }
        trigger last at 2,1 always { give money 1000 }"#,
    );
    assert_eq!(game.press("R").money(), 3010);
    assert_eq!([game.finish("a").press("LR").money(), game.press("LR").money()], [3110, 4110]);
}

#[test]
fn a_repeating_trigger_plays_on_every_step_inside_it() {
    assert_eq!(town("trigger t at 2,1 3x1 always { give money 1 }").press("RRRR").money(), 3003);
}

#[test]
fn watchers_come_in_the_order_of_the_file() {
    let mut game = town("person far lass at 2,5 facing up approach; person near lass at 2,0 approach");
    assert!(game.press("R").saw(Event::Spotted(npc(0))) && !game.saw(Event::Spotted(npc(1))));
}

#[test]
fn the_step_on_which_a_repel_runs_out_sets_off_nothing() {
    let things = "door at 2,1 to hut; trigger t at 2,1 { complete a }; ice 2,1; encounters wilds 2,1
        trainer p lass at 2,3 facing up team zubat 5";
    let mut game = town_and(things, &format!("{HUT}\nzone wilds {{ zubat 50 }}"));
    game.with_spent_repel().press("R");
    assert_eq!((game.place(), game.done(), game.battles()), ((0, (2, 1), Dir::Right), String::new(), 0));
    assert_eq!(town("gate a at 2,1").with_spent_repel().press("R").at(), (1, 1));
}

#[test]
fn a_ledge_is_jumped_only_its_own_way() {
    let mut game = town("ledge right 2,1");
    assert_eq!(
        [game.press("R").at(), game.press("L").at(), game.press("DLU").at()],
        [(3, 1), (3, 1), (2, 2)]
    );
}

#[test]
fn a_jump_ignores_the_ledges_own_solid_gate_door_and_trigger() {
    let things = "door at 2,1 to hut; ledge right 2,1; paint solid 1 2,1; gate a at 2,1
        trigger t at 2,1 { complete b }";
    let mut game = town_and(things, HUT);
    assert_eq!((game.press("R").place(), game.done()), ((0, (3, 1), Dir::Right), String::new()));
}

#[test]
fn a_jump_needs_a_free_ledge_and_a_free_landing() {
    for thing in [
        "person p lass at 2,1",
        "person p lass at 3,1",
        "fence 3,1",
        "gate a at 3,1",
        "ledge right 3,1",
        "paint behavior 5 3,1",
    ] {
        let mut game = town(&format!("ledge right 2,1; {thing}"));
        assert_eq!(game.with_party(&[("lotad", 5)]).press("R").at(), (1, 1), "{thing}");
    }
    assert_eq!(town("ledge left 0,1").press("L").at(), (1, 1));
}

#[test]
fn a_surfer_cannot_jump() {
    assert_eq!(town("water 2,1 surf; ledge right 3,1").with_party(&[("lotad", 5)]).press("RR").at(), (2, 1));
}

#[test]
fn surfing_needs_a_water_type_in_the_party_even_a_fainted_one() {
    let mut game = town("water 2,1 2x1 surf");
    assert_eq!(game.press("R").at(), (1, 1));
    game.with_party(&[("lotad", 5)]).with_health(Health::Fainted).press("RR");
    assert_eq!((game.at(), game.state.visit.is_surfing), ((3, 1), true));
    assert!(!game.press("R").state.visit.is_surfing);
}

#[test]
fn afloat_with_no_water_type_the_player_can_only_step_ashore() {
    let mut game = town("water 2,1 2x1 surf");
    game.with_party(&[("lotad", 5)]).press("R").with_party(&[("zubat", 5)]);
    assert_eq!([game.press("R").at(), game.press("L").at()], [(2, 1), (1, 1)]);
}

#[test]
fn gates_and_people_block_a_surfer() {
    for thing in ["gate a at 2,1", "person p lass at 2,1"] {
        let mut game = town(&format!("water 2,1 surf; {thing}"));
        assert_eq!(game.with_party(&[("lotad", 5)]).press("R").at(), (1, 1), "{thing}");
    }
}
