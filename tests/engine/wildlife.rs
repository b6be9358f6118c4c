//! Encounters, times of day, fishing and Repels.

use mistc::engine::{Health, Line, PartOfDay};

use super::session::{Session, town_and};

fn met(game: &mut Session, buttons: &str) -> Vec<&'static str> {
    game.cues.pools.clear();
    game.press(buttons).cues.pools.iter().flat_map(|(pool, _)| pool.clone()).collect()
}

fn meadow(zone: &str) -> Session {
    town_and("encounters wilds 2,1 6x1", &format!("zone wilds rate 30% {{ {zone} }}"))
}

#[test]
fn each_step_in_a_zone_can_start_a_battle_at_its_rate() {
    let mut game = meadow("zubat 3");
    assert_eq!(game.press("RRD").battles(), 2);
    assert_eq!(game.cues.pools[0], (vec!["zubat"], 0.3));
}

#[test]
fn with_nobody_able_to_fight_nothing_appears() {
    assert_eq!(meadow("zubat 3").with_health(Health::Fainted).press("RR").battles(), 0);
}

#[test]
fn walkers_and_surfers_meet_their_own_pools() {
    let zone = "zone wilds { zubat 3; wingull 3 surf; feebas 3 fish }";
    let mut game = town_and("encounters wilds 2,1; water 3,1 surf zone wilds", zone);
    assert_eq!(met(game.with_party(&[("lotad", 5)]), "RR"), ["zubat", "wingull"]);
}

const TIMED: &str = "zone wilds { ledyba 3 morning; sentret 3 day; hoothoot 3 night }";

#[test]
fn a_timed_pokemon_goes_by_the_maps_time_and_evening_is_day() {
    for (time, expected) in [
        ("", "sentret"),
        ("time evening", "sentret"),
        ("time morning", "ledyba"),
        ("time night", "hoothoot"),
        ("time clock", "hoothoot"),
    ] {
        let mut game = town_and(&format!("{time}\nencounters wilds 2,1"), TIMED);
        game.cues.clock = Some(PartOfDay::Night);
        assert_eq!(met(&mut game, "R"), [expected], "{time}");
    }
}

#[test]
fn a_map_inherits_no_time_from_the_outside_map() {
    let hut = format!("{TIMED}\nroom hut 8x8 bare {{ encounters wilds 4,3 }}");
    assert_eq!(met(&mut town_and("time night; door at 2,1 to hut arrive 3,3", &hut), "RR"), ["sentret"]);
}

const POND: &str = "zone pond { zubat 3; magikarp 3 fish; feebas 3 good_rod; dratini 3 super_rod }";

#[test]
fn fishing_uses_the_best_rod_and_the_zone_of_the_faced_tile() {
    let mut game = town_and("water 2,1 zone pond", POND);
    assert_eq!(met(&mut game, ">a"), [""; 0]);
    assert_eq!(met(game.give("old-rod", 1), "a"), ["magikarp"]);
    assert_eq!(met(game.give("good-rod", 1), "a"), ["magikarp", "feebas"]);
    assert_eq!(met(game.give("super-rod", 1), "a"), ["magikarp", "feebas", "dratini"]);
    assert_eq!((game.battles(), game.cues.pools[0].1, game.count("super-rod")), (1, 0.75, 1));
}

#[test]
fn fishing_needs_surf_water_or_blue_ground() {
    for (tile, battles) in [("paint behavior 5 2,1", 1), ("paint ground 2376 2,1", 1), ("", 0)] {
        let mut game = town_and(&format!("encounters pond 2,1\n{tile}"), POND);
        assert_eq!(game.give("old-rod", 1).press(">a").battles(), battles, "{tile}");
    }
    assert_eq!(town_and("water 2,1", "").give("old-rod", 1).press(">a").said(), [Line::NoBite]);
}

#[test]
fn a_repel_stops_only_those_below_the_first_pokemon_that_can_fight() {
    for (zone, battles) in [("zubat 9", 0), ("zubat 10", 1)] {
        let mut game = meadow(zone);
        game.with_party(&[("ralts", 50), ("ralts", 10)]).state.save.party[0].health = Health::Fainted;
        assert_eq!(game.give("repel", 1).use_item("repel").press("R").battles(), battles, "{zone}");
    }
    let mut game = town_and("water 2,1 zone pond", POND);
    assert_eq!(game.give("old-rod", 1).give("repel", 1).use_item("repel").press(">a").battles(), 1);
}

#[test]
fn a_repel_lasts_its_steps_over_all_maps_and_refuses_another() {
    for (repel, steps) in [("repel", 100), ("super-repel", 200), ("max-repel", 250)] {
        let mut game = meadow("zubat 3");
        assert_eq!(game.give(repel, 2).use_item(repel).use_item(repel).count(repel), 1);
        game.reload().press(&"DU".repeat(steps / 2 - 1)).press("R");
        assert_eq!((game.battles(), game.refusing().press("RR").battles()), (0, 1), "{repel}");
    }
}
