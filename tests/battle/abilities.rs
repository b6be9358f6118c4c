//! The abilities that do anything.

use mistc::battle::Place::{Ally, Foe};
use mistc::battle::{Ability, Choice, Event, Stat, Status, Weather};

use super::arena::{damage, duel, has_chance};

#[test]
fn overgrow_and_its_kin_work_at_a_third_of_hp() {
    for (ability, used, strong, weak) in [
        ("overgrow", "seed-bomb", 49, 34),
        ("blaze", "lava-plume", 49, 34),
        ("torrent", "scald", 49, 34),
        ("swarm", "x-scissor", 99, 68),
    ] {
        let with_hp = |hp| damage(&format!("{used} ability={ability} hp={hp}"), "");
        assert_eq!([with_hp(55), with_hp(56)], [strong, weak], "{ability}");
    }
    assert_eq!(damage("strength ability=blaze hp=1", ""), 34);
}

#[test]
fn huge_power_guts_and_thick_fat_change_damage() {
    assert_eq!(
        ["strength ability=huge-power", "strength ability=pure-power", "scald ability=huge-power"]
            .map(|user| damage(user, "")),
        [66, 66, 34]
    );
    assert_eq!(
        ["strength ability=guts burn", "strength ability=guts"].map(|user| damage(user, "")),
        [49, 34]
    );
    assert_eq!(
        ["lava-plume", "ice-spinner", "scald"].map(|user| damage(user, "ability=thick-fat")),
        [17, 17, 34]
    );
}

#[test]
fn compound_eyes_and_veils_change_accuracy() {
    assert!(has_chance(0.975, |roll| duel("slam ability=compound-eyes", "")
        .rolling(roll)
        .turns(1)
        .dealt(Foe)
        > 0));
    for (target, weather) in
        [("ability=sand-veil", Weather::Sandstorm), ("ability=snow-cloak", Weather::Snow)]
    {
        assert!(has_chance(0.8, |roll| duel("strength", target)
            .in_weather(weather)
            .rolling(roll)
            .turns(1)
            .dealt(Foe)
            > 0));
        assert!(duel("strength", target).rolling(0.9).turns(1).dealt(Foe) > 0);
    }
}

#[test]
fn four_abilities_stop_a_type_and_two_of_them_heal() {
    for (ability, used, hp) in [
        ("levitate", "dig", 100),
        ("levitate", "sand-attack", 100),
        ("flash-fire", "will-o-wisp", 100),
        ("water-absorb", "scald", 141),
        ("volt-absorb", "thunder-wave", 141),
    ] {
        let arena = duel(used, &format!("ability={ability} hp=100")).turns(1);
        assert_eq!((arena.saw(Foe, Event::Unaffected), arena.hp()[1]), (true, hp), "{used}");
    }
    assert!(duel("withdraw ability=water-absorb", "").turns(1).saw(Ally, Event::Staged(Stat::Defense, 1)));
}

#[test]
fn five_abilities_prevent_a_status() {
    for (ability, used) in [
        ("insomnia", "spore"),
        ("vital-spirit", "spore"),
        ("limber", "glare"),
        ("immunity", "toxic"),
        ("water-veil", "will-o-wisp"),
    ] {
        assert_eq!(duel(used, &format!("ability={ability}")).turns(1).foes[0].status, None, "{ability}");
    }
}

#[test]
fn any_physical_move_can_bring_a_status_or_rough_skin() {
    for (ability, status) in [
        ("static", Status::Paralysis),
        ("flame-body", Status::Burn),
        ("poison-point", Status::Poison),
        ("effect-spore", Status::Sleep),
    ] {
        let after =
            |used, roll| duel(used, &format!("ability={ability}")).rolling(roll).turns(1).party[0].status;
        assert!(
            has_chance(0.3, |roll| after("rock-throw", roll) == Some(status))
                && after("swift", 0.1).is_none()
        );
    }
    assert_eq!(
        ["rock-throw", "swift"].map(|used| duel(used, "ability=rough-skin").turns(1).hp()[0]),
        [157, 167]
    );
}

#[test]
fn intimidate_acts_on_coming_in_the_foes_first() {
    let arena = duel("strength ability=intimidate", "ability=intimidate").turns(0);
    let lowered: Vec<_> = arena.log[2..].iter().map(|&(who, event)| (who.place.unwrap(), event)).collect();
    assert_eq!(lowered, [Ally, Foe].map(|place| (place, Event::Staged(Stat::Attack, -1))));
    assert_eq!(duel("strength", "hp=1, ability=intimidate").turns(2).hits(Foe), [1, 23]);
}

#[test]
fn guards_stop_only_a_foes_drops() {
    for (ability, stopped) in [
        ("clear-body", [true; 3]),
        ("white-smoke", [true; 3]),
        ("hyper-cutter", [true, false, false]),
        ("keen-eye", [false, true, false]),
    ] {
        let is_stopped = |used| {
            let arena = duel(used, &format!("ability={ability}")).turns(1);
            !arena.events(Foe).any(|event| matches!(event, Event::Staged(_, -1)))
        };
        assert_eq!(["growl", "sand-attack", "leer"].map(is_stopped), stopped, "{ability}");
    }
    assert_eq!(damage("strength ability=hyper-cutter", "ability=intimidate"), 34);
    assert!(duel("superpower ability=clear-body", "").turns(1).saw(Ally, Event::Staged(Stat::Attack, -1)));
}

#[test]
fn sturdy_holds_only_from_full_hp_and_for_one_hit() {
    let left = |used, target| duel(used, target).turns(1).hp()[1];
    assert_eq!(left("strength", "5 ability=sturdy"), 1);
    assert_eq!(
        [left("strength", "5 ability=sturdy hp=24"), left("dual-wingbeat", "5 ability=sturdy")],
        [0, 0]
    );
}

#[test]
fn three_abilities_double_speed_in_their_weather() {
    for (ability, weather) in
        [("swift-swim", Weather::Rain), ("sand-rush", Weather::Sandstorm), ("slush-rush", Weather::Snow)]
    {
        let first = |level, weather| {
            duel(&format!("{level} ability={ability}"), "").in_weather(weather).turns(1).movers()[0]
        };
        assert_eq!([first(24, weather), first(23, weather), first(24, Weather::Clear)], [Ally, Foe, Foe]);
    }
}

#[test]
fn speed_boost_and_shed_skin_act_at_the_end_of_a_turn() {
    assert_eq!(duel("40 ability=speed-boost", "").turns(2).movers(), [Foe, Ally, Ally, Foe]);
    assert!(has_chance(1.0 / 3.0, |roll| duel("burn ability=shed-skin", "").rolling(roll).turns(1).party[0]
        .status
        .is_none()));
}

#[test]
fn natural_cure_works_on_switching_and_not_when_the_battle_ends() {
    let party = "strength burn ability=natural-cure, mew";
    assert_eq!(duel(party, "").choosing(&[Choice::Switch(1)]).turns(1).party[0].status, None);
    assert_eq!(duel(party, "hp=1").finished().party[0].status, Some(Status::Burn));
}

#[test]
fn the_rest_are_only_names() {
    assert_eq!(
        ["wonder-guard", "truant", "drizzle", "rock-head"].map(Ability::with_key),
        [Ability::Nothing; 4]
    );
}
