//! Whom a talk addresses, and which of their parts it plays.

use mistc::engine::{Dir, Event, Foe, Health, Input, Line, Outcome};

use super::session::{Session, npc, town, town_and};

/// After one talk with someone who is east of the player.
fn talked(person: &str) -> Session {
    let mut game = town(person);
    game.press(">a");
    game
}

#[test]
fn an_obstacle_comes_before_the_follower_a_person_a_den_and_water() {
    let things = "person p lass at 2,1; obstacle cut at 2,1";
    assert_eq!(talked(things).said(), [Line::Obstacle(npc(1))]);
    assert_eq!(town(r#"sign "Hi." bare at 1,1"#).press("R<a").said(), [Line::Follower]);
    assert_eq!(town("no_followers\nsign \"Hi.\" bare at 1,1").press("R<a").said(), [Line::Dialogue(npc(0))]);
    let mut game = town(r#"water 2,1; raid zubat 5 at 2,1; sign "Hi." bare at 2,1 until a"#);
    assert_eq!(game.give("old-rod", 1).press(">a").press("a").said(), [Line::Dialogue(npc(1))]);
    assert_eq!(game.finish("a").press("a").said(), [Line::EmptyDen]);
}

#[test]
fn the_first_who_is_present_answers_even_on_a_solid_tile_and_stays_turned() {
    let mut game =
        talked("fence 2,1; person p lass at 2,1 after a; person q lass at 2,1; person r lass at 2,1");
    assert_eq!(game.said(), [Line::Dialogue(npc(1))]);
    assert_eq!(game.press("D").pose(1).1, Dir::Left);
}

#[test]
fn a_counter_is_talked_across_by_exactly_one_tile() {
    assert_eq!(talked("counter 2,1; person p lass at 3,1").said(), [Line::Dialogue(npc(0))]);
    assert_eq!(talked("counter 2,1 2x1; person p lass at 4,1").said(), []);
    assert_eq!(talked("counter 2,1; person p lass at 2,1").said(), []);
}

#[test]
fn an_item_is_picked_up_once_and_ignores_requires_and_script() {
    let extras = r#"extra "story" "{\"requires\":\"b\",\"completes\":\"a\"}"
        extra "script" "{\"actions\":[{\"do\":\"step\",\"step\":\"c\"}]}""#;
    let mut game = talked(&format!("item repel 2 at 2,1 hidden {{ {extras} }}"));
    assert_eq!((game.press("a").count("repel"), game.done()), (2, "a".into()));
}

#[test]
fn a_berry_tree_asks_first_and_must_be_ripe() {
    let mut game = town("item oran_berry at 2,1 grow 1");
    assert_eq!(game.refusing().press(">a").count("oran-berry"), 0);
    assert_eq!((game.press("aa").count("oran-berry"), game.said()), (1, vec![Line::Unripe]));
    assert_eq!(game.input(Input::Wait).press("a").count("oran-berry"), 2);
}

#[test]
fn requires_comes_before_all_else() {
    let mut game =
        talked(r#"person p lass at 2,1 requires b "No." completes a done "Done." script { heal }"#);
    assert_eq!((game.said(), game.done()), (vec![Line::Locked(npc(0))], String::new()));
    assert_eq!(game.finish("a").press("a").said(), [Line::Locked(npc(0))]);
}

#[test]
fn done_text_hides_a_script_a_shop_a_day_care_a_gift_and_a_battle() {
    for person in [
        "person p lass script always { heal }",
        "shop p",
        "daycare p",
        "person p lass gift repel",
        "trainer p lass team zubat 5",
    ] {
        let (head, script) = person.split_at(person.find("script").unwrap_or(person.len()));
        let mut game = town(&format!(r#"{head} at 2,1 completes a done "Done." {script}"#));
        game.finish("a").press(">a");
        assert_eq!(game.events, [Event::Met(npc(0)), Event::Said(Line::Done(npc(0)))], "{person}");
    }
}

#[test]
fn done_text_does_not_hide_a_healer_and_no_text_hides_nothing() {
    assert!(town(r#"healer p at 2,1 completes a done "Done.""#).finish("a").press(">a").saw(Event::Healed));
    assert_eq!(town("person p lass at 2,1 completes a gift repel").finish("a").press(">a").count("repel"), 1);
}

#[test]
fn a_script_completes_its_owners_step_however_it_ends() {
    for script in [r#"ask "Well?" { heal }"#, "battle q", "warp hut at 3,3"] {
        let people =
            format!("person p lass at 2,1 completes a script {{ {script} }}\nwild zubat 5 as q at 8,8");
        let mut game = town_and(&people, "room hut 8x8 bare");
        assert_eq!(game.refusing().ending(Outcome::Lost).press(">a").done(), "a", "{script}");
    }
}

#[test]
fn a_gift_comes_once_and_only_after_a_script_is_spent() {
    let mut game = talked("person p lass at 2,1 gift repel script { heal }");
    assert_eq!(
        [game.count("repel"), game.press("a").count("repel"), game.press("a").count("repel")],
        [0, 1, 1]
    );
    let gift = r#"extra "gift" "{\"item\":\"repel\",\"count\":1}""#;
    for person in ["trainer p lass team zubat 5", "raid zubat 5"] {
        assert_eq!(talked(&format!("{person} at 2,1 {gift}")).press("aa").count("repel"), 0, "{person}");
    }
}

#[test]
fn a_wild_pokemon_goes_and_completes_only_on_a_win_or_a_catch() {
    for (outcome, is_gone) in
        [(Outcome::Won, true), (Outcome::Caught, true), (Outcome::Fled, false), (Outcome::Lost, false)]
    {
        let mut game = town("wild zubat 5 at 2,1 completes a");
        game.cues.used = Some(("poke-ball", 1));
        game.ending(outcome).press(">aR");
        assert_eq!([game.done() == "a", game.at() == (2, 1)], [is_gone; 2], "{outcome:?}");
        assert_eq!(game.party().contains(&"zubat"), outcome == Outcome::Caught);
    }
}

#[test]
fn a_raid_asks_first_and_returns_in_time() {
    let mut game = town("raid zubat 5 at 2,1 completes a");
    assert_eq!(game.refusing().press(">a").battles(), 0);
    assert_eq!((game.press("aa").battles(), game.done()), (1, "a".into()));
    assert_eq!(game.input(Input::Wait).press("a").battles(), 1);
}

#[test]
fn with_nobody_able_to_fight_a_talk_starts_no_battle() {
    for foe in ["trainer p lass team zubat 5", "wild zubat 5", "raid zubat 5"] {
        let mut game = town(&format!("{foe} at 2,1"));
        assert_eq!(game.with_health(Health::Fainted).press(">a").battles(), 0, "{foe}");
    }
}

#[test]
fn a_trainer_pays_by_their_highest_level_and_a_gym_adds_a_badge_and_five_balls() {
    let game = talked("trainer p lass at 2,1 team zubat 9, zubat 5 completes a");
    assert_eq!(
        (game.money(), game.state.save.badges, game.count("poke-ball"), game.done()),
        (3360, 0, 10, "a".into())
    );
    let game = talked(r#"trainer p lass at 2,1 team zubat 5 badge "Stone""#);
    assert_eq!((game.state.save.badges, game.count("poke-ball")), (1, 15));
}

#[test]
fn a_trainer_whose_battle_is_hidden_walks_up_after_every_step() {
    let mut game = town("trainer p lass at 5,1 facing left team zubat 5 script always { heal }");
    assert!(game.press("R").saw(Event::Healed) && game.press("L").saw(Event::Healed));
}

#[test]
fn the_vs_seeker_wakes_beaten_trainers_within_eight_tiles_but_no_gyms() {
    for (options, walk, is_woken) in
        [("", "RRRRRRR", true), ("", "RRRRRRRR", false), (r#"badge "B""#, "", false)]
    {
        let mut game = town(&format!("trainer p lass at 0,1 facing up team zubat 5 {options}"));
        assert!(!game.give("vs-seeker", 1).use_item("vs-seeker").saw(Event::Woken(npc(0))));
        assert_eq!(game.press("<a").press(walk).use_item("vs-seeker").saw(Event::Woken(npc(0))), is_woken);
    }
}

#[test]
fn a_rematch_takes_a_hundred_steps_and_adds_four_levels_up_to_twenty() {
    let mut game = talked("trainer p lass at 2,1 team zubat 5");
    game.give("vs-seeker", 1);
    for boost in [4, 8, 12, 16, 20, 20] {
        let money = game.money();
        assert_eq!(game.use_item("vs-seeker").press(">aa").foes(), [Foe::Trainer { npc: npc(0), boost }]);
        assert_eq!(game.money() - money, 40 * (5 + u32::from(boost)));
        game.press(&"UD".repeat(49)).press("U");
        assert!(!game.use_item("vs-seeker").saw(Event::Woken(npc(0))));
        game.press("D");
    }
}

#[test]
fn a_healer_tops_up_balls_and_potions_only_in_a_city_with_no_shop() {
    for (shop, left) in [("", 5), ("shop q at 8,8", 2)] {
        let mut game =
            town(&format!("healer p at 2,1\ntrigger t at 1,2 {{ take poke_ball 8; take potion 3 }}\n{shop}"));
        game.press("DU>a");
        assert_eq!([game.count("poke-ball"), game.count("potion")], [left; 2]);
    }
    assert_eq!(talked("healer p at 2,1").count("poke-ball"), 10);
}

#[test]
fn a_shop_sells_its_stock_for_money_and_up_to_99_at_a_time() {
    for (order, bought, money) in [
        (("repel", 8), 8, 200),
        (("repel", 9), 0, 3000),
        (("antidote", 1), 0, 3000),
        (("rare-candy", 99), 99, 3000),
        (("rare-candy", 100), 0, 3000),
    ] {
        let mut game = town(r#"shop p at 2,1 extra "shop" "[\"repel\",\"unknown\",\"rare-candy\"]""#);
        game.cues.purchases.push_back(order);
        assert_eq!((game.press(">a").count(order.0), game.money()), (bought, money), "{order:?}");
    }
    assert_eq!(talked(r#"shop p at 2,1 extra "shop" "[]""#).cues.stock.len(), 11);
}
