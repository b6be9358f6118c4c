//! Steps, quests, rewards and the free partner.

use mistc::engine::{Input, Line};

use super::session::{Session, npc, town, town_and};

const QUEST: &str = "quest errand after a { step x; step y }";

#[test]
fn steps_complete_in_any_order_and_the_game_goes_on() {
    let mut game = town("trigger t at 2,1 { complete c; complete b }; trigger u at 3,1 { complete a }");
    assert_eq!((game.press("R").done(), game.press("RR").at()), ("bc".into(), (4, 1)));
}

#[test]
fn a_quests_steps_wait_only_for_its_start() {
    let mut game = town_and("trigger t at 2,1 always { complete y }", QUEST);
    assert_eq!([game.press("R").done(), game.finish("a").press("LR").done()], ["", "ay"]);
}

#[test]
fn a_step_of_an_unknown_quest_is_main_story() {
    let body = r#"extra "quests" "[]"; person p lass at 2,1 completes x"#;
    assert_eq!(town_and(body, QUEST).press(">a").done(), "x");
}

#[test]
fn one_shot_completers_are_wasted_before_their_quest_and_the_others_try_again() {
    for (completer, done) in [
        ("trainer p lass at 2,1 team zubat 5 completes x", "a"),
        ("wild zubat 5 at 2,1 completes x", "a"),
        ("item potion at 2,1 completes x", "a"),
        ("person p lass at 2,1 script { complete x }", "a"),
        ("person p lass at 2,1 script always { complete x }", "ax"),
        ("person p lass at 2,1 completes x", "ax"),
        ("healer p at 2,1 completes x", "ax"),
        ("shop p at 2,1 completes x", "ax"),
    ] {
        assert_eq!(town_and(completer, QUEST).press(">a").finish("a").press("a").done(), done, "{completer}");
    }
}

#[test]
fn a_beaten_trainer_says_only_their_defeat() {
    assert_eq!(
        town("trainer p lass at 2,1 team zubat 5").press(">a").press("a").said(),
        [Line::Defeat(npc(0))]
    );
}

#[test]
fn a_reward_goes_to_whoever_completes_first() {
    let mut game = town(
        "person p lass at 2,1 completes a reward money 5, balls 1, potions 2, lotad 9
        person q lass at 1,2 completes a reward money 70",
    );
    game.press(">aava");
    assert_eq!((game.money(), game.count("poke-ball"), game.count("potion")), (3005, 11, 7));
    assert_eq!((game.party(), game.state.save.party[1].level), (vec!["torchic", "lotad"], 9));
}

#[test]
fn a_rewards_level_is_five_by_default() {
    let mut game =
        town(r#"person p lass at 2,1 extra "story" "{\"completes\":\"a\",\"reward\":{\"species\":1}}""#);
    assert_eq!(game.press(">a").state.save.party[1].level, 5);
}

#[test]
fn an_unknown_step_is_done_only_by_whoever_completes_that_id() {
    let person =
        |at, field| format!(r#"person {field}_x lass at {at} extra "story" "{{\"{field}\":\"x\"}}""#);
    let mut game =
        town(&[person("2,1", "until"), person("1,2", "after"), person("1,0", "completes")].join("\n"));
    assert_eq!([game.press("R").at(), game.press("DU").at()], [(1, 1), (1, 1)]);
    assert_eq!([game.press("^aD").at(), game.press("R").at()], [(1, 1), (2, 1)]);
}

#[test]
fn a_new_player_has_the_kit_and_a_free_partner() {
    let game = town("");
    assert_eq!((game.money(), game.count("poke-ball"), game.count("potion")), (3000, 10, 5));
    assert_eq!((game.party(), game.state.save.party[0].level), (vec!["torchic"], 5));
}

#[test]
fn a_starter_anywhere_or_the_citys_rule_removes_the_free_partner() {
    for reason in ["no_partner", "trigger t at 8,8 after c { if money 1 { starter ralts level 5 } }"] {
        assert_eq!(town(reason).input(Input::Reopen).party(), [""; 0], "{reason}");
    }
}

#[test]
fn a_game_begins_at_the_spawn_of_its_start() {
    let game = Session::of("city town 8x8 start hut\nroom hut 8x8 bare spawn 2,5");
    assert_eq!((game.place().0, game.at()), (1, (2, 5)));
}
