//! Running away, balls and raids.

use mistc::battle::{Choice, Kind, catch_chance};
use mistc::engine::Outcome;

use super::arena::{creature, duel, has_chance, item};

fn runs(party: &str, kind: Kind, roll: f64) -> bool {
    duel(party, "").of_kind(kind).choosing(&[Choice::Run; 3]).rolling(roll).turns(3).outcome
        == Some(Outcome::Fled)
}

#[test]
fn running_goes_by_speed_and_never_works_on_a_trainer() {
    assert!(
        has_chance(0.8, |roll| runs("", Kind::Wild, roll))
            && has_chance(0.55, |roll| runs("24", Kind::Raid, roll))
    );
    assert!(runs("5 ability=run-away", Kind::Wild, 0.999) && !runs("ability=run-away", Kind::Trainer, 0.0));
}

#[test]
fn a_catch_comes_to_about_a_in_255() {
    // Mew's capture rate is 45, so a is 15 at full HP and 45 × 499 / 501 at 1 HP.
    for (wild, ball, rate) in [
        ("", "poke-ball", 15.0),
        ("", "great-ball", 22.5),
        ("", "ultra-ball", 30.0),
        ("hp=1", "poke-ball", 44.82),
        ("sleep", "poke-ball", 30.0),
        ("burn", "poke-ball", 22.5),
        ("mewtwo", "master-ball", 255.0),
        ("caterpie hp=1", "great-ball", 255.0),
    ] {
        assert!((catch_chance(&creature(wild), item(ball)) - rate / 255.0).abs() < 0.0001, "{wild} {ball}");
    }
}

#[test]
fn a_ball_works_only_on_a_wild_pokemon_which_keeps_its_state_and_gives_no_experience() {
    let throw = |kind, roll| duel("", "paralysis").of_kind(kind).using("ultra-ball").rolling(roll).turns(1);
    assert!(has_chance(45.0 / 255.0, |roll| throw(Kind::Wild, roll).outcome == Some(Outcome::Caught)));
    let caught = throw(Kind::Wild, 0.0);
    assert_eq!((caught.foes[0].status.is_some(), caught.party[0].experience), (true, 125_000));
    let left = [Kind::Wild, Kind::Raid, Kind::Trainer].map(|kind| throw(kind, 0.9).bag[item("ultra-ball")]);
    assert_eq!(left, [0, 1, 1]);
}

#[test]
fn a_beaten_raid_boss_gets_one_throw_of_double_worth_with_the_best_ball() {
    for (ball, chance) in [("potion", 89.64 / 255.0), ("ultra-ball", 179.28 / 255.0)] {
        let raid = |roll| {
            let mut arena = duel("100 x-scissor", "").of_kind(Kind::Raid).with(ball).rolling(roll);
            arena.foes[0] = creature("").into_raid_boss();
            arena.finished()
        };
        assert!(has_chance(chance, |roll| raid(roll).outcome == Some(Outcome::Caught)));
        let missed = raid(0.9);
        assert_eq!(
            (missed.outcome, missed.foes[0].hp, missed.foes[0].max_hp()),
            (Some(Outcome::Won), 1, 167)
        );
    }
}
