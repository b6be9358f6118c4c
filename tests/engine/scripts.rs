//! The actions of a cutscene.

use mistc::engine::{Dir, Event, Health, Input, Line, Outcome};

use super::session::{Session, item, npc, town, town_and};

/// A trigger at 2,1, which one step to the right plays.
fn scene(actions: &str, things: &str) -> Session {
    town_and(&format!("{things}\ntrigger t at 2,1 {{ {actions} }}"), "zone wilds { zubat 3 }")
}

fn played(actions: &str, things: &str) -> Session {
    let mut game = scene(actions, things);
    game.press("R");
    game
}

const RIVAL: &str = "trainer p lass at 8,8 team zubat 5";

#[test]
fn once_is_spent_before_the_first_action() {
    let mut game = scene("battle p; complete a", RIVAL);
    assert_eq!((game.ending(Outcome::Lost).press("RR").battles(), game.done()), (1, String::new()));
    let mut game = town(&format!("{RIVAL}\nperson q lass at 2,1 script {{ battle p; complete a }}"));
    assert_eq!((game.ending(Outcome::Lost).press(">a>a").battles(), game.done()), (1, String::new()));
}

#[test]
fn a_lost_battle_or_a_warp_ends_a_script_from_any_depth() {
    for end in ["battle p", "warp town at 5,5"] {
        let actions =
            format!(r#"complete a; if money 1 {{ ask "Well?" {{ {end} }}; complete b }}; complete c"#);
        assert_eq!(scene(&actions, RIVAL).ending(Outcome::Lost).press("R").done(), "a", "{end}");
    }
}

#[test]
fn a_speaker_need_not_be_present_and_no_takes_the_other_branch() {
    let mut game = scene(
        r#"say p "Hi."; ask p "Well?" { complete a } else { complete b }"#,
        "person p lass at 8,8 after c",
    );
    game.refusing().press("R");
    assert_eq!((game.said(), game.done()), (vec![Line::Say(game.actions()[0])], "b".into()));
}

#[test]
fn a_blocked_step_is_skipped_and_later_ones_are_tried() {
    assert_eq!(played("move player right 2, down", "fence 3,1").at(), (2, 2));
    assert_eq!(played("move p left 3, down", "person p lass at 4,1").tile_of(0), (3, 2));
}

#[test]
fn the_players_scripted_steps_set_off_nothing() {
    let things =
        "door at 3,1 to town arrive 7,7; trigger u at 3,1 { complete a }; ice 3,1; encounters wilds 3,1
        trainer p lass at 3,3 facing up team zubat 5";
    let game = played("move player right", things);
    assert_eq!((game.at(), game.done(), game.battles()), ((3, 1), String::new(), 0));
}

#[test]
fn the_players_scripted_steps_never_jump_or_surf() {
    assert_eq!(played("move player right", "ledge right 3,1; paint solid 0 3,1").at(), (3, 1));
    assert_eq!(
        scene("move player right", "water 3,1 surf").with_party(&[("lotad", 5)]).press("R").at(),
        (2, 1)
    );
}

#[test]
fn the_absent_signs_items_and_obstacles_are_not_moved() {
    let actions = r#"heal; extra "actions" "[{\"do\":\"move\",\"who\":0,\"steps\":[\"up\"]},{\"do\":\"come\",\"who\":0},{\"do\":\"face\",\"who\":0,\"dir\":\"left\"}]""#;
    assert_eq!(played(actions, "person p lass at 5,5").pose(0), ((2, 2), Dir::Left));
    for thing in ["person p lass after a", r#"sign "Hi." bare"#, "item potion", "obstacle cut"] {
        assert_eq!(played(actions, &format!("{thing} at 5,5")).pose(0), ((5, 5), Dir::Down), "{thing}");
    }
}

#[test]
fn come_aims_at_the_nearest_free_side_and_both_turn() {
    let game = played("come p", "person p lass at 6,1");
    assert_eq!((game.pose(0), game.place().2), (((3, 1), Dir::Left), Dir::Right));
    let game = played("come p", "person p lass at 2,2");
    assert_eq!((game.pose(0), game.place().2), (((2, 2), Dir::Up), Dir::Down));
}

#[test]
fn ties_of_come_go_above_below_left_and_right() {
    assert_eq!(played("come p", "person p lass at 3,0").tile_of(0), (2, 0));
    assert_eq!(played("come p", "person p lass at 1,2").tile_of(0), (2, 2));
    assert_eq!(played("come p", "person p lass at 3,2; fence 2,2").tile_of(0), (3, 1));
    assert_eq!(played("come p", "person p lass at 2,4; fence 2,2 and 2,0 and 2,3").tile_of(0), (1, 1));
}

#[test]
fn with_no_free_side_come_stays() {
    let things = "person p lass at 6,6; fence 2,0 and 3,1 and 2,2; ledge down 1,1";
    assert_eq!(played("come p", things).tile_of(0), (6, 6));
}

#[test]
fn come_finds_no_way_round_and_the_script_goes_on() {
    let game = played("come p; complete a", "person p lass at 6,1; fence 4,1");
    assert_eq!(
        (game.tile_of(0), game.done(), game.saw(Event::FellShort(npc(0)))),
        ((5, 1), "a".into(), true)
    );
}

#[test]
fn come_gives_up_after_sixty_steps() {
    let mut game =
        Session::of("city town 80x6 spawn 1,1 { person p lass at 75,1; trigger t at 2,1 { come p } }");
    assert_eq!(game.press("R").tile_of(0), (15, 1));
}

#[test]
fn back_goes_home_across_first_and_turns_as_the_file_has_it() {
    assert_eq!(played("come p; back p", "person p lass at 6,5 facing left").pose(0), ((6, 5), Dir::Left));
    assert_eq!(played("move p left 2, up 2; back p", "person p lass at 6,5; fence 6,4").tile_of(0), (6, 3));
}

#[test]
fn a_battle_is_skipped_with_nobody_able_or_nobody_to_fight() {
    let mut game = scene("battle p; complete a", RIVAL);
    assert_eq!((game.with_health(Health::Fainted).press("R").battles(), game.done()), (0, "a".into()));
    let game = played("battle p; battle p; complete a", RIVAL);
    assert_eq!((game.battles(), game.done()), (1, "a".into()));
    let game = played("battle p; complete a", r#"wild zubat 5 as p at 8,8 extra "role" "\"raid\"""#);
    assert_eq!((game.battles(), game.done()), (0, "a".into()));
}

#[test]
fn a_battle_ignores_presence_and_requires_and_brings_the_badge_the_step_and_the_reward() {
    let game = played(
        "battle p",
        &format!(r#"{RIVAL} after b requires c "No." badge "B" completes a reward potions 2"#),
    );
    assert_eq!((game.state.save.badges, game.done(), game.count("potion")), (1, "a".into(), 7));
}

#[test]
fn running_away_lets_a_script_go_on() {
    let mut game = scene("battle p; complete a", "wild zubat 5 as p at 8,8 completes b");
    assert_eq!(game.ending(Outcome::Fled).press("R").done(), "a");
}

#[test]
fn a_pokemon_beaten_in_a_script_blocks_until_a_step_an_item_or_a_load() {
    let things = "wild zubat 5 as p at 3,1; item potion at 2,0; person q lass at 2,2 completes a";
    for (buttons, end) in [("R", (2, 1)), ("^aR", (3, 1)), ("vaR", (3, 1))] {
        assert_eq!(played("battle p", things).press(buttons).at(), end, "{buttons}");
    }
    assert_eq!(played("battle p", things).reload().press("R").at(), (3, 1));
}

#[test]
fn taking_takes_as_much_as_there_is() {
    let game = played("take potion 9; take money 5000; complete a", "");
    assert_eq!((game.count("potion"), game.money(), game.done()), (0, 0, "a".into()));
}

#[test]
fn a_pokemon_goes_to_the_box_from_a_full_party_and_an_unknown_one_is_skipped() {
    let mut game = scene("give lotad level 5", "");
    game.with_party(&[("zubat", 5); 6]).press("R");
    assert_eq!((game.party().len(), game.state.save.boxed.len()), (6, 1));
    let unknown = r#"heal; extra "actions" "[{\"do\":\"pokemon\",\"species\":2000,\"level\":5}]""#;
    assert_eq!(played(unknown, "").party(), ["torchic"]);
}

#[test]
fn a_starter_of_one_species_is_given_with_no_choice() {
    for (among, given, is_picked) in [("ralts", "ralts", false), ("ralts, lotad", "lotad", true)] {
        let game = played(&format!("starter {among} level 5"), "");
        assert_eq!(game.party(), [given]);
        assert_eq!(game.events.iter().any(|event| matches!(event, Event::Picked(_))), is_picked);
    }
}

#[test]
fn a_step_action_gives_no_reward_and_loses_the_owners() {
    let mut game = town("person p lass at 2,1 completes a reward money 5 script { complete a }");
    assert_eq!((game.press(">a").done(), game.money()), ("a".into(), 3000));
    let unknown = r#"heal; extra "actions" "[{\"do\":\"step\",\"step\":\"x\"}]""#;
    assert_eq!(
        played(unknown, r#"person p lass at 3,1 extra "story" "{\"until\":\"x\"}""#).press("R").at(),
        (2, 1)
    );
}

#[test]
fn an_owners_reward_comes_before_their_warp() {
    let mut game =
        town("person p lass at 2,1 completes a reward lotad 5 script { warp town at 5,5 }; water 5,5 surf");
    assert!(game.press(">a").state.visit.is_surfing);
}

#[test]
fn if_counts_the_bag_the_party_the_money_and_the_badges() {
    let holds = |check: &str, prepare: fn(&mut Session)| {
        let mut game = scene(&format!("if {check} {{ complete a }}"), "");
        prepare(game.give("charcoal", 2).with_party(&[("ralts", 5), ("lotad", 5)]));
        game.press("R").done().contains('a')
    };
    assert!(holds("has charcoal 2", |_| {}));
    assert!(!holds("has charcoal 2", |game| _ = game.input(Input::Hold(0, Some(item("charcoal"))))));
    assert!(holds("has lotad", |_| {}) && !holds("has lotad", |game| _ = game.input(Input::Deposit(1))));
    assert!(holds("money 3000", |_| {}) && !holds("money 3001", |_| {}));
    assert!(holds("badges 1", |game| game.state.save.badges = 1) && !holds("badges 1", |_| {}));
    assert!(holds("done b", |game| _ = game.finish("b")) && !holds("done b", |_| {}));
}
