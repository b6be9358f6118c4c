//! Stats, and the damage of a hit.

use mistc::battle::Place::{Ally, Foe};
use mistc::battle::{Ability, Choice, Creature, Event, Member, Stat, Weather};
use mistc::engine::Species;

use super::arena::{Fixed, creature, damage, duel, has_chance, moves_of};

#[test]
fn stats_have_ivs_of_fifteen_and_a_nature() {
    // Torchic has 45, 60, 40, 70, 50 and 45. At level 37 Attack is ⌊(⌊135 × 0.37⌋ + 5) × 1.1⌋.
    let torchic = creature("torchic 37 nature=adamant");
    let stats = [Stat::Hp, Stat::Attack, Stat::Defense, Stat::SpAttack, Stat::SpDefense, Stat::Speed];
    assert_eq!(stats.map(|stat| torchic.stat(stat)), [85, 59, 40, 55, 47, 43]);
    assert_eq!([creature("shedinja 20").hp, creature("mew").into_raid_boss().hp], [33, 835]);
}

#[test]
fn a_pokemon_knows_its_last_four_moves_and_always_an_attack() {
    let known =
        |key, level| moves_of(&Creature::new(Species::with_key(key).unwrap(), level, &mut Fixed(0.0)));
    assert_eq!(known("bulbasaur", 15), ["growl", "vine-whip", "poison-powder", "sleep-powder"]);
    assert_eq!(known("metapod", 9), ["tackle", "harden"]);
    assert_eq!(known("abra", 9), ["tackle"]);
    assert_eq!(known("clefairy", 37), ["double-slap", "defense-curl", "cosmic-power", "moonlight"]);
}

#[test]
fn a_team_names_moves_an_ability_and_an_item_and_what_it_names_wrongly_is_ignored() {
    let make = |ability: &str, held: &str, moves: &[&str], roll| {
        let (ability, held, moves) =
            (Some(ability.into()), Some(held.into()), moves.iter().map(|&own| own.into()).collect());
        let member = Member { species: 19, level: 5, ability, held, moves, ..Member::default() };
        let rattata = Creature::of_team(&member, 4, &mut Fixed(roll)).unwrap();
        (rattata.level(), rattata.ability, rattata.held.is_some(), moves_of(&rattata).join(" "))
    };
    let moves = ["rest", "surf", "fly", "cut", "dig", "peck"];
    assert_eq!(make("guts", "magnet", &moves, 0.0), (9, Ability::Guts, true, "surf fly cut dig".into()));
    let usual = "tackle tail-whip quick-attack".to_owned();
    assert_eq!(make("sturdy", "potion", &["rest"], 0.49), (9, Ability::RunAway, false, usual));
    assert_eq!(make("", "", &[], 0.5).1, Ability::Guts);
}

#[test]
fn damage_follows_the_formula() {
    assert_eq!(damage("strength", ""), 34);
    // ⌊⌊10 × 40 × 36 / 26⌋ / 50⌋ + 2 = 13, and 13 × 1.5 × 2 × 0.925 = 36.1. Ember is special.
    assert_eq!(damage("torchic 20 ember", "bulbasaur 15"), 36);
    assert_eq!([0.0, 0.999].map(|roll| duel("strength", "").rolling(roll).turns(1).hits(Foe)), [[62], [36]]);
}

#[test]
fn the_users_type_and_each_of_the_targets_count() {
    assert_eq!(damage("x-scissor", ""), 68);
    assert_eq!(damage("psyshock", ""), 25, "1.5 for the user's type, and 0.5 for the target's");
    assert_eq!(damage("x-scissor", "celebi"), 136);
    assert_eq!([damage("strength", "gastly"), damage("2 tackle", "aggron 100")], [0, 1]);
}

#[test]
fn a_critical_hit_has_the_chance_of_its_move_and_ignores_nothing() {
    for (used, chance) in [("strength", 1.0 / 16.0), ("slash", 1.0 / 8.0), ("storm-throw", 0.5)] {
        let is_critical = |event| matches!(event, Event::Hit { is_critical: true, .. });
        assert!(
            has_chance(chance, |roll| duel(used, "").rolling(roll).turns(1).events(Foe).any(is_critical)),
            "{used}"
        );
    }
    assert_eq!(duel("strength", "iron-defense").rolling(0.0).turns(2).hits(Foe), [62, 32]);
}

#[test]
fn stages_multiply_stop_at_six_and_are_lost_on_switching() {
    let (dance, strike) = (Choice::Move(1, Foe), Choice::Move(0, Foe));
    let boosted = |choices: &[Choice]| {
        duel("strength swords-dance, mew", "").choosing(choices).turns(choices.len()).dealt(Foe)
    };
    assert_eq!(boosted(&[dance, strike]), 66);
    assert_eq!(boosted(&[dance, dance, dance, dance, strike]), 131);
    assert_eq!(boosted(&[dance, Choice::Switch(1), Choice::Switch(0), strike]), 34);
    assert_eq!(duel("growl", "strength").turns(1).dealt(Ally), 23);
}

#[test]
fn a_burn_halves_only_physical_attacks() {
    assert_eq!([damage("strength burn", ""), damage("scald burn", "")], [17, 34]);
}

#[test]
fn rain_helps_water_and_hinders_fire() {
    let in_rain = |used| duel(used, "").in_weather(Weather::Rain).turns(1).dealt(Foe);
    assert_eq!(["scald", "lava-plume", "strength"].map(in_rain), [49, 17, 34]);
}

#[test]
fn accuracy_has_stages_of_a_third_and_no_move_is_sure() {
    let hits = |user, target, roll| duel(user, target).rolling(roll).turns(1).dealt(Foe) > 0;
    assert!(has_chance(0.75, |roll| hits("slam", "", roll)));
    assert!(has_chance(0.75, |roll| hits("49 swift", "double-team", roll)));
    assert!(has_chance(0.75, |roll| hits("49 swift", "sand-attack", roll)));
    assert!(has_chance(0.75, |roll| !duel("double-team", "")
        .rolling(roll)
        .turns(2)
        .saw(Ally, Event::Missed)));
    assert!(!hits("tachyon-cutter", "", 0.0));
}
