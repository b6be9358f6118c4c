//! The three kinds of foe.

use mistc::battle::Difficulty::{self, Easy, Hard, Normal};
use mistc::battle::Place::Foe;
use mistc::battle::{Kind, Rules, Weather};
use mistc::engine::{MapId, World};

use super::arena::{duel, has_chance};
use crate::playing::{imported, json_of};

fn choice(difficulty: Difficulty, foe: &str, target: &str, roll: f64) -> &'static str {
    let arena = duel(target, foe).against(difficulty).rolling(roll).turns(1);
    arena.foes[0].moves.iter().find(|known| known.pp < known.which.pp).unwrap().which.key
}

#[test]
fn an_easy_foe_picks_evenly_among_moves_with_pp() {
    assert_eq!(
        [0.32, 0.34, 0.67].map(|roll| choice(Easy, "recover tackle growl", "gastly", roll)),
        ["recover", "tackle", "growl"]
    );
    assert_eq!(duel("", "recover growl").against(Easy).rolling(0.0).turns(6).used(Foe)[5], "growl");
}

#[test]
fn a_normal_foe_picks_by_weight() {
    // The other move is Pound, which weighs 40 against a Mew.
    for (foe, target, weight, other) in [
        ("x-scissor", "", 160.0, 40.0),
        ("psyshock", "", 60.0, 40.0),
        ("shadow-ball", "snorlax", 8.0, 40.0),
        ("recover hp=83", "", 70.0, 40.0),
        ("protect", "", 15.0, 40.0),
        ("toxic", "", 60.0, 40.0),
        ("growl", "", 25.0, 40.0),
    ] {
        let is_picked = |roll| choice(Normal, &format!("{foe} pound"), target, roll) != "pound";
        assert!(has_chance(weight / (weight + other), is_picked), "{foe}");
    }
    for (foe, target) in [("recover hp=84", ""), ("toxic", "burn"), ("dig", "ability=levitate")] {
        assert_eq!(choice(Normal, &format!("{foe} pound"), target, 0.0), "pound", "{foe}");
    }
    assert_eq!(choice(Normal, "recover toxic", "burn", 0.9), "recover");
}

#[test]
fn a_hard_foe_takes_the_best_score_and_the_first_of_equals() {
    // Against 167 HP, Pound scores 17 / 167 = 0.10, Strength 0.20 and X-Scissor 0.41.
    for (foe, target, expected) in [
        ("pound tackle", "", "pound"),
        ("slam strength", "", "strength"),
        ("strength quick-attack", "hp=17", "quick-attack"),
        ("quick-attack strength", "hp=18", "strength"),
        ("strength toxic", "", "toxic"),
        ("toxic x-scissor", "", "x-scissor"),
        ("pound growl", "", "growl"),
        ("growl pound hp=166", "", "pound"),
        ("protect pound", "", "pound"),
        ("pound protect", "gastly", "protect"),
        ("x-scissor recover hp=66", "", "recover"),
        ("recover pound hp=67", "", "pound"),
        ("strength water-pulse burn", "", "strength"),
        ("scald pound", "ability=water-absorb", "pound"),
        ("strength scald held=mystic-water", "", "scald"),
    ] {
        assert_eq!(choice(Hard, foe, target, 0.5), expected, "{foe} at {target}");
    }
}

#[test]
fn a_trainers_rules_win_over_those_of_the_map_and_the_city() {
    let city = imported(&json_of(
        "city town 8x8 weather rain difficulty hard caps 10, 20 {
            trainer p lass at 1,1 team zubat 5
            trainer q lass at 3,1 team zubat 5, zubat 5 difficulty easy weather clear double no_items }",
    ));
    let rules = |index: usize, badges| {
        let trainer = city.maps[0].npcs.get(index).and_then(|npc| npc.trainer.as_deref());
        let Rules { kind, difficulty, weather, is_double, shuts_bag, cap } =
            Rules::on(&World::new(&city), MapId::OUTSIDE, trainer, badges);
        (kind, difficulty, weather, is_double, shuts_bag, cap)
    };
    assert_eq!(rules(0, 0), (Kind::Trainer, Hard, Weather::Rain, false, false, 10));
    assert_eq!(rules(1, 1), (Kind::Trainer, Easy, Weather::Clear, true, true, 20));
    assert_eq!(rules(2, 9), (Kind::Wild, Easy, Weather::Rain, false, false, 20));
}
