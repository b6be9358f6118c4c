//! The order of a turn, PP, fainting and weather.

use mistc::battle::Place::{Ally, Foe};
use mistc::battle::{Cause, Choice, Event, Place, Status, Weather};
use mistc::engine::Outcome;

use super::arena::{duel, has_chance};

fn first(party: &str, foes: &str) -> Place {
    duel(party, foes).turns(1).movers()[0]
}

#[test]
fn priority_comes_before_speed_and_ties_go_to_the_player() {
    assert_eq!(
        [first("", ""), first("49", ""), first("5 quick-attack", ""), first("vital-throw", "5")],
        [Ally, Foe, Ally, Foe]
    );
}

#[test]
fn a_quick_claw_works_one_turn_in_five_and_not_against_priority() {
    assert!(has_chance(0.2, |roll| duel("5 held=quick-claw", "").rolling(roll).turns(1).movers()[0] == Ally));
    assert_eq!(duel("held=quick-claw", "5 quick-attack").rolling(0.0).turns(1).movers()[0], Foe);
}

#[test]
fn speed_goes_by_its_stage_and_paralysis_halves_it() {
    // A Mew of level 24 has a speed of 56, and one of level 25 has 58.
    assert_eq!([first("paralysis", "24"), first("paralysis", "25")], [Ally, Foe]);
    assert_eq!(duel("24 agility", "").turns(2).movers(), [Foe, Ally, Ally, Foe]);
}

#[test]
fn the_foe_chooses_after_a_switch_which_takes_the_turn() {
    let arena = duel("mew, gastly", "strength water-gun").choosing(&[Choice::Switch(1)]).turns(1);
    assert_eq!((arena.used(Ally), arena.used(Foe)), (vec![], vec!["water-gun"]));
}

#[test]
fn pp_is_spent_on_choosing_by_both_sides() {
    let arena = duel("strength", "fake-out").turns(1);
    assert_eq!((arena.used(Ally), arena.party[0].moves[0].pp, arena.foes[0].moves[0].pp), (vec![], 14, 9));
}

#[test]
fn with_no_pp_a_pokemon_struggles_with_no_recoil() {
    let arena = duel("recover", "").turns(6);
    assert_eq!((arena.used(Ally)[5], arena.hp()), ("struggle", [167, 167 - 22]));
}

#[test]
fn a_battle_that_nobody_can_win_ends() {
    assert_eq!(duel("gastly", "gastly").finished().outcome, Some(Outcome::Lost));
}

#[test]
fn a_replacement_comes_in_at_once_has_no_move_and_takes_the_end_of_the_turn() {
    let arena = duel("strength", "hp=1, poison, 5").turns(1);
    assert_eq!((arena.movers(), arena.foes[1].hp), (vec![Ally], 147));
    let arena = duel("hp=1 49, 5, 6", "strength").turns(1);
    assert_eq!((arena.movers(), arena.log.last().unwrap().0.level), (vec![Foe], 6));
}

#[test]
fn the_first_pokemon_able_to_fight_starts_and_the_last_to_faint_loses() {
    let arena = duel("hp=0, 49 hp=1", "strength").finished();
    assert_eq!((arena.log[1].0.level, arena.outcome), (49, Some(Outcome::Lost)));
}

#[test]
fn when_both_faint_the_target_counts_first() {
    let arena = duel("take-down hp=1", "hp=1").finished();
    assert_eq!((arena.hp(), arena.outcome), ([0, 0], Some(Outcome::Won)));
    assert_eq!(duel("49 hp=1", "take-down hp=1").finished().outcome, Some(Outcome::Lost));
}

#[test]
fn a_turn_ends_with_status_then_weather_then_leftovers_the_players_first() {
    let arena = duel("poison held=leftovers", "").in_weather(Weather::Snow).turns(1);
    let ending: Vec<_> = arena.events(Ally).skip(3).collect();
    assert_eq!(
        ending,
        [
            Event::Hurt(20, Cause::Status(Status::Poison)),
            Event::Hurt(10, Cause::Weather),
            Event::Restored(10)
        ]
    );
    assert_eq!(duel("poison hp=1", "poison hp=1").finished().outcome, Some(Outcome::Lost));
}

#[test]
fn sand_and_snow_hurt_all_but_their_own() {
    for (weather, own, is_hurt) in [
        (Weather::Sandstorm, "mew", true),
        (Weather::Sandstorm, "nosepass", false),
        (Weather::Sandstorm, "diglett", false),
        (Weather::Sandstorm, "registeel", false),
        (Weather::Sandstorm, "ability=sand-veil", false),
        (Weather::Sandstorm, "ability=sand-rush", false),
        (Weather::Sandstorm, "ability=ice-body", true),
        (Weather::Snow, "diglett", true),
        (Weather::Snow, "snorunt", false),
        (Weather::Snow, "ability=snow-cloak", false),
        (Weather::Snow, "ability=slush-rush", false),
        (Weather::Snow, "ability=ice-body", false),
        (Weather::Fog, "mew", false),
    ] {
        assert_eq!(
            duel(own, "").in_weather(weather).turns(1).party[0].vigour() < 1.0,
            is_hurt,
            "{own} in {weather:?}"
        );
    }
}
