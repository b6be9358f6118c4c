//! Experience, caps, new moves, friendship and evolving.

use mistc::battle::{Ability, Choice, Creature, Kind, Stat};
use mistc::engine::Species;

use super::arena::{Arena, Cues, creature, duel, moves_of};

/// What each member of a party of level 50 has gained.
fn gains(arena: Arena) -> Vec<u32> {
    arena.finished().party.iter().map(|own| own.experience - 125_000).collect()
}

/// Its base experience is 64, so it is worth ⌊64 × 10 / 7⌋ = 91, or 137 from a trainer.
const FOE: &str = "bulbasaur 10";

#[test]
fn a_foe_is_worth_its_base_by_its_level_and_half_as_much_again_from_a_trainer() {
    assert_eq!(
        [gains(duel("strength", FOE).of_kind(Kind::Wild)), gains(duel("strength", FOE))],
        [[91], [137]]
    );
}

#[test]
fn those_who_were_in_since_the_last_foe_came_share_it() {
    let switched = |party, foes: &str| gains(duel(party, foes).choosing(&[Choice::Switch(1)]));
    assert_eq!(switched("mew, strength, mew", &format!("{FOE}, {FOE}")), [68, 68 + 137, 0]);
    assert_eq!(gains(duel("hp=1 poison, strength", FOE)), [0, 137]);
}

#[test]
fn an_exp_share_gives_the_others_half_at_no_cost() {
    assert_eq!(gains(duel("strength, mew, hp=0", FOE).with("exp-share")), [137, 68, 0]);
    let mut arena = duel("take-down hp=1, 5", FOE).with("exp-share");
    arena.rules.cap = 60;
    assert_eq!(arena.finished().party[1].level(), 60, "with nobody to share it, it is endless");
}

#[test]
fn one_at_the_cap_gains_nothing_but_counts_and_one_that_reaches_it_stops_short_of_the_next() {
    let mut arena = duel("51, strength", FOE).choosing(&[Choice::Switch(1)]);
    arena.rules.cap = 51;
    assert_eq!(gains(arena), [51 * 51 * 51 - 125_000, 68]);
    let mut mew = creature("5");
    mew.gain(9999, 7, &mut Cues::default());
    assert_eq!((mew.level(), mew.experience), (7, 511));
}

#[test]
fn a_level_takes_its_cube_and_raises_hp_as_much_as_its_maximum() {
    let mut mew = creature("9 hp=20");
    mew.gain(270, 100, &mut Cues::default());
    assert_eq!(mew.level(), 9);
    mew.gain(1, 100, &mut Cues::default());
    assert_eq!((mew.level(), mew.hp, mew.max_hp()), (10, 23, 41));
}

fn grown(text: &str, level: u8, forgets: Option<usize>) -> Creature {
    let mut own = creature(text);
    own.grow_to(level, &mut Cues { forgets, ..Cues::default() });
    own
}

#[test]
fn a_fifth_move_replaces_the_one_picked_but_never_the_last_attack() {
    assert_eq!(moves_of(&grown("bulbasaur 9 cut", 10, None)), ["cut", "vine-whip"]);
    let full = "bulbasaur 24 cut growl leer toxic";
    assert_eq!(moves_of(&grown(full, 25, Some(1))), ["cut", "sweet-scent", "leer", "toxic"]);
    for forgets in [None, Some(0)] {
        assert_eq!(moves_of(&grown(full, 25, forgets)), ["cut", "growl", "leer", "toxic"]);
    }
}

#[test]
fn friendship_grows_by_five_three_and_two_and_faster_with_a_soothe_bell() {
    // From 70 it takes 6 levels to 100, and 34 more to 202.
    assert_eq!([11, 45, 46].map(|level| grown("eevee 5", level, None).friendship), [100, 202, 204]);
    assert_eq!(grown("eevee 5 held=soothe-bell", 6, None).friendship, 78);
    assert_eq!(duel("eevee hp=1", "strength").finished().party[0].friendship, 69);
}

#[test]
fn evolving_keeps_nature_ability_and_damage_and_brings_the_new_forms_moves() {
    let mut own = creature("mudkip 20 cut nature=adamant ability=sturdy hp=45");
    own.evolve(Species::with_key("marshtomp").unwrap(), &mut Cues::default());
    assert_eq!((own.hp, own.max_hp(), own.stat(Stat::Attack), own.ability), (53, 61, 46, Ability::Sturdy));
    assert_eq!(moves_of(&own), ["cut", "mud-shot"]);
}

#[test]
fn some_evolutions_need_friendship_a_move_or_a_balance_of_stats() {
    let ready = |own: &Creature| {
        Vec::from_iter(
            own.species().evolutions().filter(|way| own.is_ready_for(way)).map(|way| way.into.key()),
        )
    };
    let mut golbat = creature("golbat");
    golbat.friendship = 219;
    assert_eq!(ready(&golbat), [""; 0]);
    golbat.befriend(1);
    assert_eq!(ready(&golbat), ["crobat"]);
    assert_eq!([ready(&creature("steenee stomp")), ready(&creature("steenee"))], [vec!["tsareena"], vec![]]);
    let tyrogues =
        ["adamant", "bold", "hardy"].map(|nature| ready(&creature(&format!("tyrogue nature={nature}"))));
    assert_eq!(tyrogues, [["hitmonlee"], ["hitmonchan"], ["hitmontop"]]);
}
