//! Two Pokémon on each side.

use mistc::battle::Place::{self, Ally, Foe, SecondAlly, SecondFoe};
use mistc::battle::{Choice, Difficulty};
use mistc::engine::Outcome;

use super::arena::duel;

#[test]
fn a_battle_is_double_only_with_two_able_on_each_side() {
    assert_eq!(duel("mew, mew", "mew, mew").double().turns(1).movers(), Place::ALL);
    for (party, foes) in [("mew, hp=0", "mew, mew"), ("mew, mew", "mew")] {
        assert_eq!(duel(party, foes).double().turns(1).movers(), [Ally, Foe]);
    }
}

#[test]
fn a_hard_trainer_aims_at_the_lowest_share_of_hp_and_others_at_random() {
    let struck = |party, difficulty, roll| {
        duel(party, "strength, mew").double().against(difficulty).rolling(roll).turns(1).dealt(SecondAlly) > 0
    };
    assert!(struck("20, hp=160", Difficulty::Hard, 0.2) && !struck("mew, mew", Difficulty::Hard, 0.7));
    assert!(struck("mew, mew", Difficulty::Normal, 0.51) && !struck("mew, hp=99", Difficulty::Normal, 0.49));
}

#[test]
fn a_move_hits_a_replacement_or_else_the_other_foe() {
    let arena = duel("strength, strength", "hp=1, mew, mew").double().turns(1);
    assert_eq!([arena.foes[1].hp, arena.foes[2].hp], [167, 133]);
    let arena = duel("strength, strength", "hp=1, mew").double().turns(1);
    assert_eq!((arena.foes[1].hp, arena.outcome), (133, None));
    let arena = duel("strength, mew", "mew, mew").double().choosing(&[Choice::Move(0, SecondAlly)]).turns(1);
    assert_eq!([arena.dealt(SecondAlly), arena.dealt(Foe)], [0, 34]);
}

#[test]
fn a_spread_move_has_three_quarters_of_its_power_with_more_than_one_target() {
    let dealt = |party, foes| {
        let arena = duel(party, foes).double().turns(1);
        [Foe, SecondFoe, SecondAlly].map(|place| arena.dealt(place))
    };
    assert_eq!(dealt("dazzling-gleam, mew", "mew, mew"), [25, 25, 0]);
    assert_eq!(dealt("lava-plume, mew", "mew, mew"), [25, 25, 25]);
    assert_eq!(dealt("strength, dazzling-gleam", "hp=1, mew"), [1, 34, 0]);
}

#[test]
fn a_side_fights_on_with_one() {
    assert_eq!(duel("hp=1, x-scissor", "pound, mew").double().finished().outcome, Some(Outcome::Won));
}
