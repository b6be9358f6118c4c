//! The box, the Day Care, items, evolution and level caps.

use mistc::engine::{Health, Input, Outcome};

use super::session::{Session, item, town};

#[test]
fn the_box_opens_anywhere_and_one_pokemon_must_stay() {
    let mut game = town("");
    game.with_party(&[("ralts", 5), ("lotad", 5)]).state.save.party[1].health = Health::Fainted;
    assert_eq!(game.input(Input::Deposit(0)).input(Input::Deposit(0)).party(), ["lotad"]);
    assert_eq!(game.input(Input::Withdraw(0)).input(Input::Lead(1)).party(), ["ralts", "lotad"]);
    game.input(Input::Deposit(0)).with_party(&[("zubat", 5); 6]).input(Input::Withdraw(0));
    assert_eq!(game.party().len(), 6);
}

#[test]
fn healing_does_not_reach_the_box() {
    let mut game = town("healer p at 2,1");
    game.with_party(&[("ralts", 5); 2]).with_health(Health::Fainted).input(Input::Deposit(0)).press(">a");
    assert_eq!(
        [game.state.save.party[0].health, game.state.save.boxed[0].health],
        [Health::Full, Health::Fainted]
    );
}

#[test]
fn the_day_care_takes_one_of_two_and_any_gives_it_back_for_a_fee_by_level() {
    let mut game = town("caps 7\ndaycare p at 2,1; daycare q at 0,1");
    assert_eq!(game.press(">a").party(), ["torchic"]);
    assert_eq!(game.with_party(&[("wurmple", 5), ("ralts", 5)]).press("a").party(), ["ralts"]);
    // Level 6 is 91 steps away, level 7 is 218, and level 8 is past the cap.
    for (steps, level, fee) in [(90, 5, 100), (92, 6, 200), (1000, 7, 300)] {
        let boarded = game.state.clone();
        game.press(&"DU".repeat(steps / 2)).press("<a");
        assert_eq!((game.party(), game.state.save.party[1].level), (vec!["ralts", "wurmple"], level));
        assert_eq!(game.money(), 3000 - fee);
        game.state = boarded;
    }
    game.state.save.money = 99;
    assert_eq!(game.press("a").party(), ["ralts"]);
}

#[test]
fn medicine_is_used_up_only_when_it_helps() {
    for (medicine, before, after) in [
        ("antidote", Health::Full, None),
        ("antidote", Health::Fainted, None),
        ("super-potion", Health::Hurt, Some(Health::Full)),
        ("oran-berry", Health::Hurt, None),
        ("revive", Health::Hurt, None),
        ("revive", Health::Fainted, Some(Health::Hurt)),
        ("max-revive", Health::Fainted, Some(Health::Full)),
        ("rare-candy", Health::Fainted, Some(Health::Hurt)),
        ("water-stone", Health::Full, None),
    ] {
        let mut game = town("");
        game.with_health(before).give(medicine, 1).use_on(medicine);
        let expected = (after.unwrap_or(before), u32::from(after.is_none()));
        assert_eq!((game.state.save.party[0].health, game.count(medicine)), expected, "{medicine}");
    }
}

#[test]
fn a_rare_candy_is_refused_at_the_cap_and_can_bring_an_evolution() {
    let mut game = town("caps 16");
    game.with_party(&[("torchic", 15)]).give("rare-candy", 2).use_on("rare-candy").use_on("rare-candy");
    assert_eq!(
        (game.party(), game.state.save.party[0].level, game.count("rare-candy")),
        (vec!["combusken"], 16, 1)
    );
}

#[test]
fn balls_are_used_up_only_against_wild_pokemon_and_a_catch_needs_one() {
    for (foe, left) in [("wild zubat 5", 7), ("trainer p lass team zubat 5", 10)] {
        let mut game = town(&format!("{foe} at 2,1"));
        game.cues.used = Some(("poke-ball", 3));
        assert_eq!(game.press(">a").count("poke-ball"), left, "{foe}");
    }
    assert_eq!(town("wild zubat 5 at 2,1").ending(Outcome::Caught).press(">a").party(), ["torchic"]);
}

#[test]
fn winning_a_raid_throws_the_best_ball_unasked() {
    let mut game = town("raid zubat 5 at 2,1");
    game.give("master-ball", 1).give("ultra-ball", 1).press(">a");
    assert_eq!(["master-ball", "ultra-ball", "poke-ball"].map(|ball| game.count(ball)), [0, 1, 10]);
}

#[test]
fn a_held_item_leaves_the_bag_and_can_be_taken_back() {
    let mut game = town("");
    assert_eq!(game.give("magnet", 1).input(Input::Hold(0, Some(item("magnet")))).count("magnet"), 0);
    assert_eq!(game.input(Input::Hold(0, Some(item("potion")))).count("potion"), 5);
    assert_eq!(game.input(Input::Hold(0, None)).count("magnet"), 1);
}

/// A game in which a talk starts a battle that is worth a level to everyone.
fn training(options: &str, party: &[(&str, u8)]) -> Session {
    let mut game = town(&format!("{options}\nwild zubat 5 at 2,1; wild zubat 5 at 1,2"));
    game.with_party(party).press(">").cues.growth = 1;
    game
}

fn holding<'g>(game: &'g mut Session, key: &str) -> &'g mut Session {
    game.give(key, 1).input(Input::Hold(0, Some(item(key))))
}

#[test]
fn evolving_needs_a_level_gained_while_conscious_in_a_battle_not_lost() {
    let torchic = |level| training("", &[("torchic", level), ("zubat", 5)]);
    assert_eq!(torchic(15).press("a").party()[0], "combusken");
    assert_eq!(torchic(15).ending(Outcome::Fled).press("a").party()[0], "combusken");
    assert_eq!(torchic(14).press("a").party()[0], "torchic");
    assert_eq!(torchic(15).ending(Outcome::Lost).press("a").party()[0], "torchic");
    let (mut idle, mut fainted) = (torchic(30), torchic(30));
    (idle.cues.growth, fainted.cues.faints) = (0, vec![0]);
    assert_eq!([idle.press("a").party()[0], fainted.press("a").party()[0]], ["torchic"; 2]);
}

#[test]
fn a_cancelled_evolution_is_offered_again_and_an_everstone_stops_it() {
    let mut game = training("", &[("torchic", 15)]);
    game.cues.cancels_evolution = true;
    assert_eq!(game.press("a").party(), ["torchic"]);
    game.cues.cancels_evolution = false;
    assert_eq!(game.press("va").party(), ["combusken"]);
    assert_eq!(holding(&mut training("", &[("torchic", 15)]), "everstone").press("a").party(), ["torchic"]);
}

#[test]
fn an_evolution_can_need_a_time_and_a_held_item_which_it_uses_up() {
    for (time, form) in [("time night", "weavile"), ("time morning", "sneasel"), ("", "sneasel")] {
        let mut game = training(time, &[("sneasel", 20)]);
        assert_eq!(holding(&mut game, "razor-claw").press("a").party(), [form], "{time}");
        assert_eq!(game.state.save.party[0].held.is_none(), form == "weavile");
    }
    assert_eq!(training("time night", &[("sneasel", 20)]).press("a").party(), ["sneasel"]);
    assert_eq!(training("time morning", &[("budew", 20)]).press("a").party(), ["roselia"]);
}

#[test]
fn an_evolution_can_need_a_move_a_gender_or_a_companion() {
    assert_eq!(training("", &[("yanma", 90)]).press("a").party(), ["yanma"], "it never learns Ancient Power");
    assert_eq!(training("", &[("steenee", 5), ("steenee", 40)]).press("a").party(), ["steenee", "tsareena"]);
    let mut game = training("", &[("combee", 30); 2]);
    game.state.save.party[1].is_female = Some(true);
    assert_eq!(game.press("a").party(), ["combee", "vespiquen"]);
    assert_eq!(training("", &[("mantyke", 5)]).press("a").party(), ["mantyke"]);
    assert_eq!(training("", &[("mantyke", 5), ("remoraid", 5)]).press("a").party()[0], "mantine");
}

#[test]
fn a_new_pokemon_has_a_gender_that_its_species_allows() {
    let mut game = town("trigger t at 2,1 { give ralts level 5; give tauros level 5; give ditto level 5 }");
    game.cues.is_female = true;
    let genders: Vec<_> = game.press("R").state.save.party[1..].iter().map(|own| own.is_female).collect();
    assert_eq!(genders, [Some(true), Some(false), None]);
}

#[test]
fn shedinja_takes_a_ball_and_a_place_in_the_party() {
    let mut game = training("", &[("nincada", 19)]);
    assert_eq!((game.press("a").party(), game.count("poke-ball")), (vec!["ninjask", "shedinja"], 9));
    let mut game = training("", &[("nincada", 19)]);
    game.state.save.bag[item("poke-ball")] = 0;
    assert_eq!(game.press("a").party(), ["ninjask"]);
    let mut game = training("", &[("nincada", 19); 6]);
    assert_eq!(game.press("a").count("poke-ball"), 10);
}

#[test]
fn a_stone_cannot_be_cancelled_and_an_everstone_stops_only_the_cord() {
    let mut game = training("", &[("eevee", 5)]);
    game.cues.cancels_evolution = true;
    holding(&mut game, "everstone").give("water-stone", 1).use_on("water-stone");
    assert_eq!((game.party(), game.count("water-stone")), (vec!["vaporeon"], 0));
    let mut game = training("", &[("kadabra", 20)]);
    assert_eq!(
        holding(&mut game, "everstone").give("linking-cord", 1).use_on("linking-cord").party(),
        ["kadabra"]
    );
    assert_eq!(game.input(Input::Hold(0, None)).use_on("linking-cord").party(), ["alakazam"]);
}

#[test]
fn the_cord_needs_the_trades_item_held() {
    let mut game = training("", &[("onix", 20)]);
    assert_eq!(game.give("linking-cord", 1).use_on("linking-cord").party(), ["onix"]);
    assert_eq!(holding(&mut game, "metal-coat").use_on("linking-cord").party(), ["steelix"]);
}

#[test]
fn the_cap_goes_by_badges_and_does_not_bring_anyone_down() {
    for (badges, cap) in [(0, 10), (1, 12), (5, 12)] {
        let mut game = training("caps 10, 12", &[("torchic", 5), ("torchic", 40)]);
        (game.cues.growth, game.state.save.badges) = (30, badges);
        let levels: Vec<_> = game.press("a").state.save.party.iter().map(|own| own.level).collect();
        assert_eq!((levels, game.party()), (vec![cap, 40], vec!["torchic"; 2]));
    }
    assert_eq!(
        town("caps 10\ntrigger t at 2,1 { give ralts level 50 }").press("R").state.save.party[1].level,
        50
    );
}
