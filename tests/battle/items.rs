//! Held items and medicine.

use mistc::battle::Place::Ally;
use mistc::battle::{Choice, Status};

use super::arena::{damage, duel, item};

#[test]
fn a_berry_is_eaten_at_half_hp_after_an_attack() {
    for (target, hp, is_eaten) in [
        ("oran-berry hp=117", 93, true),
        ("oran-berry hp=118", 84, false),
        ("sitrus-berry hp=117", 124, true),
    ] {
        let foe = &duel("strength", &format!("held={target}")).turns(1).foes[0];
        assert_eq!((foe.hp, foe.held.is_none()), (hp, is_eaten), "{target}");
    }
    assert!(duel("poison hp=30 held=oran-berry", "").turns(1).party[0].held.is_some());
}

#[test]
fn a_lum_berry_cures_a_new_status() {
    let foe = &duel("toxic", "held=lum-berry").turns(1).foes[0];
    assert_eq!((foe.status, foe.held), (None, None));
}

#[test]
fn a_booster_adds_a_fifth_to_its_type() {
    for (held, used) in [
        ("charcoal", "lava-plume"),
        ("mystic-water", "scald"),
        ("miracle-seed", "seed-bomb"),
        ("magnet", "zing-zap"),
        ("silk-scarf", "strength"),
        ("metal-coat", "iron-head"),
        ("dragon-scale", "dragon-claw"),
    ] {
        assert_eq!(
            [used, "poison-jab"].map(|used| damage(&format!("{used} held={held}"), "")),
            [40, 34],
            "{held}"
        );
    }
}

#[test]
fn potions_heal_their_amount_at_once_and_take_the_turn() {
    for (potion, hp) in [
        ("potion", 21),
        ("super-potion", 51),
        ("hyper-potion", 201),
        ("max-potion", 325),
        ("full-restore", 325),
    ] {
        let arena = duel("100 hp=1", "").using(potion).turns(1);
        assert_eq!((arena.hp()[0], arena.bag[item(potion)], arena.used(Ally).len()), (hp, 0, 0), "{potion}");
    }
}

#[test]
fn a_cure_is_used_only_if_it_helps() {
    for (medicine, status, helps) in [
        ("antidote", "poison", true),
        ("antidote", "burn", false),
        ("burn-heal", "burn", true),
        ("paralyze-heal", "paralysis", true),
        ("awakening", "sleep", true),
        ("full-heal", "burn", true),
        ("full-restore", "burn", true),
        ("potion", "burn", false),
    ] {
        let arena = duel(status, "").using(medicine).turns(1);
        let expected = (Status::with_key(status).filter(|_| !helps), u32::from(!helps));
        assert_eq!((arena.party[0].status, arena.bag[item(medicine)]), expected, "{medicine}");
    }
}

#[test]
fn a_revive_goes_to_any_fainted_member() {
    for (revive, hp) in [("revive", 83), ("max-revive", 167)] {
        assert_eq!(
            duel("mew, hp=0", "").with(revive).choosing(&[Choice::Revive(item(revive), 1)]).turns(1).party[1]
                .hp,
            hp
        );
    }
}

#[test]
fn a_trainer_can_shut_the_bag_but_not_held_items() {
    let mut arena = duel("hp=1 held=leftovers", "").using("potion");
    arena.rules.shuts_bag = true;
    assert_eq!(arena.turns(1).hp()[0], 11);
}
