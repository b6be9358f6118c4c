//! Status, and what moves do beside their damage.

use mistc::battle::Place::{Ally, Foe};
use mistc::battle::{Choice, Event, Stat, Status};

use super::arena::{duel, has_chance};

#[test]
fn sleep_costs_one_to_three_moves() {
    for (roll, lost) in [(0.0, 1), (0.5, 2), (0.7, 3)] {
        let choices = [1, 0, 0, 0].map(|slot| Choice::Move(slot, Foe));
        let arena = duel("swords-dance spore", "").choosing(&choices).rolling(roll).turns(4);
        assert_eq!((arena.used(Foe).len(), arena.foes[0].status), (4 - lost, None));
    }
}

#[test]
fn poison_takes_an_eighth_even_from_toxic_and_a_burn_a_sixteenth() {
    assert_eq!(duel("toxic", "").turns(3).hp()[1], 167 - 3 * 20);
    assert_eq!(duel("will-o-wisp", "").turns(3).hp()[1], 167 - 3 * 10);
}

#[test]
fn paralysis_loses_one_move_in_four() {
    assert!(has_chance(0.25, |roll| duel("paralysis", "").rolling(roll).turns(1).used(Ally).is_empty()));
}

#[test]
fn a_status_needs_a_target_with_none_and_no_immunity_but_ignores_the_type_chart() {
    for (used, target, status) in [
        ("toxic", "grimer", None),
        ("toxic", "registeel", None),
        ("will-o-wisp", "torchic", None),
        ("glare", "pikachu", None),
        ("thunder-wave", "diglett", Some(Status::Paralysis)),
        ("thunder-wave", "burn", Some(Status::Burn)),
    ] {
        assert_eq!(duel(used, target).turns(1).foes[0].status, status, "{used} at {target}");
    }
}

#[test]
fn a_status_outlasts_a_switch_and_the_battle() {
    let arena = duel("burn, strength", "hp=1").choosing(&[Choice::Switch(1)]).finished();
    assert_eq!(arena.party[0].status, Some(Status::Burn));
}

#[test]
fn an_attacks_effect_has_its_chance_and_its_side() {
    assert!(has_chance(0.3, |roll| duel("scald", "").rolling(roll).turns(1).foes[0].status.is_some()));
    assert!(has_chance(0.2, |roll| duel("crunch", "100")
        .rolling(roll)
        .turns(1)
        .saw(Foe, Event::Staged(Stat::Defense, -1))));
    assert!(duel("overheat", "").turns(1).saw(Ally, Event::Staged(Stat::SpAttack, -2)));
    assert!(
        duel("torch-song", "").turns(1).saw(Foe, Event::Staged(Stat::SpAttack, 1)),
        "DreamMist has it on the wrong side"
    );
}

#[test]
fn a_knockout_or_an_immunity_spares_the_effect_and_the_ability() {
    let arena = duel("superpower", "hp=1 ability=rough-skin, mew").turns(1);
    assert_eq!((arena.hp()[0], arena.saw(Ally, Event::Staged(Stat::Attack, -1))), (167, false));
    assert_eq!(duel("nuzzle", "diglett ability=rough-skin").turns(1).foes[0].status, None);
}

#[test]
fn two_to_five_hits_come_in_eighths_and_stop_at_a_knockout() {
    let hits = |used, target, roll| duel(used, target).rolling(roll).turns(1).hits(Foe).len();
    assert_eq!(
        [0.37, 0.38, 0.74, 0.76, 0.87, 0.88].map(|roll| hits("bullet-seed", "", roll)),
        [2, 3, 3, 4, 4, 5]
    );
    assert_eq!([hits("double-kick", "", 0.9), hits("bullet-seed", "hp=13", 0.9)], [2, 2]);
}

#[test]
fn drain_and_recoil_go_by_the_hp_really_taken() {
    assert_eq!(duel("leech-life hp=50", "").turns(1).hp(), [50 + 34, 167 - 68]);
    assert_eq!(duel("leech-life hp=50", "hp=9").turns(1).hp(), [54, 0]);
    // Power 120 gives ⌊54 × 0.925⌋ = 49.
    assert_eq!(duel("double-edge", "").turns(1).hp(), [167 - 16, 167 - 49]);
}

#[test]
fn healing_is_always_the_users_never_misses_and_stops_at_full() {
    let healed = |user| duel(user, "hp=1 100 kinesis").rolling(0.79).turns(1).hp();
    assert_eq!(
        ["heal-pulse hp=10", "swallow hp=10", "recover hp=160"].map(healed),
        [[93, 1], [51, 1], [167, 1]]
    );
}

#[test]
fn flinching_needs_a_target_that_has_not_moved_even_an_immune_one() {
    assert!(has_chance(0.3, |roll| duel("headbutt", "").rolling(roll).turns(1).used(Foe).is_empty()));
    assert_eq!(duel("49 headbutt", "").rolling(0.1).turns(2).used(Foe).len(), 2);
    assert_eq!(duel("fake-out", "gastly").turns(3).used(Foe).len(), 0);
}

#[test]
fn protect_stops_every_move_and_halves_its_chance_each_time() {
    let through =
        |roll, turns| duel("5 protect", "thunder-wave").rolling(roll).turns(turns).party[0].status.is_some();
    assert!(!through(0.8, 1));
    assert!(has_chance(0.5, |roll| !through(roll, 2)) && has_chance(0.25, |roll| !through(roll, 3)));
    assert_eq!(duel("protect", "strength").rolling(0.6).turns(3).hits(Ally).len(), 1);
}

#[test]
fn nothing_charges_recharges_or_costs_the_user() {
    for used in ["solar-beam", "hyper-beam", "dream-eater", "explosion"] {
        let arena = duel(used, "100").turns(2);
        assert_eq!((arena.hits(Foe).len(), arena.hp()[0]), (2, 167), "{used}");
    }
    assert_eq!(duel("false-swipe", "hp=1").turns(1).hp()[1], 0);
}
