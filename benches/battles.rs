//! How many battles mistc plays in a second, beside @pkmn/sim. `tools/peers` must have been built.

use std::time::Instant;

use mistc::battle::{
    Choice, Creature, Field, Fight, Kind, Learner, Luck, Member, Move, Place, Player, Rules,
};
use mistc::engine::{Bag, Species};

use crate::process::{bare_command, median, rounds};

const BATTLES: u32 = 20_000;

/// Each member is `SPECIES LEVEL ABILITY MOVE…`. Both sides use random moves.
const MATCHES: [(&str, [&str; 2]); 2] = [
    (
        "one against one",
        [
            "treecko 12 overgrow pound leer absorb quick-attack",
            "zigzagoon 12 pickup tackle growl tail-whip headbutt",
        ],
    ),
    (
        "three against three",
        [
            "grovyle 30 overgrow leaf-blade quick-attack pursuit screech,swellow 30 guts wing-attack quick-attack \
             double-team growl,manectric 30 static spark bite thunder-wave howl",
            "combusken 30 blaze double-kick ember peck bulk-up,linoone 30 pickup headbutt tackle sand-attack growl,\
             gyarados 30 intimidate bite surf leer twister",
        ],
    ),
];

struct Careless(fastrand::Rng);

impl Learner for Careless {
    fn forget(&mut self, _: &Creature, _: Move) -> Option<usize> {
        None
    }
}

impl Player for Careless {
    fn choose(&mut self, field: &Field, place: Place) -> Choice {
        Choice::Move(self.0.below(field[place].moves.len()), Place::Foe)
    }

    fn replace(&mut self, field: &Field, place: Place) -> usize {
        field.reserves(place).next().unwrap()
    }
}

fn member(text: &str) -> Member {
    let words: Vec<String> = text.split(' ').map(String::from).collect();
    Member {
        species: Species::with_key(&words[0]).unwrap().number(),
        level: words[1].parse().unwrap(),
        ability: Some(words[2].clone()),
        moves: words[3..].into(),
        nature: Some("hardy".into()),
        ..Member::default()
    }
}

/// Battles a second, and their mean turns. As in the peer, each battle makes its teams anew.
fn own(teams: [&str; 2]) -> [f64; 2] {
    let teams = teams.map(|team| Vec::from_iter(team.split(',').map(member)));
    let (mut luck, mut player) = (fastrand::Rng::with_seed(1), Careless(fastrand::Rng::with_seed(2)));
    let mut turns = 0;
    let play = |_| {
        let start = Instant::now();
        turns = 0;
        for _ in 0..BATTLES {
            let make = |team: &Vec<_>| {
                Vec::from_iter(team.iter().filter_map(|own| Creature::of_team(own, 0, &mut luck)))
            };
            let ([mut party, mut foes], mut bag, mut log) = (teams.each_ref().map(make), Bag::default(), ());
            let field =
                Field::new(Rules { kind: Kind::Trainer, ..Rules::WILD }, &mut party, &mut foes, &mut bag);
            let mut fight = Fight::begin(field, &mut player, &mut luck, &mut log).unwrap();
            fight.play();
            turns += fight.field.turns;
        }
        f64::from(BATTLES) / start.elapsed().as_secs_f64()
    };
    [median(rounds().map(play).collect()), f64::from(turns) / f64::from(BATTLES)]
}

fn peer(teams: [&str; 2]) -> [f64; 2] {
    let output = bare_command("node").arg("tools/peers/build/speed.js").args(teams).output().unwrap();
    assert!(output.status.success(), "run `npm ci && npm run build` in tools/peers");
    let figures = String::from_utf8(output.stdout).unwrap();
    Vec::from_iter(figures.split_whitespace().map(|own| own.parse().unwrap())).try_into().unwrap()
}

pub fn print() {
    println!(
        "\n| Battles a second | mistc | Turns | @pkmn/sim | Turns | Times as fast |\n| --- |{}",
        " --: |".repeat(5)
    );
    for (name, teams) in MATCHES {
        let ([ours, our_turns], [theirs, their_turns]) = (own(teams), peer(teams));
        println!(
            "| {name} | {ours:.0} | {our_turns:.1} | {theirs:.0} | {their_turns:.1} | {:.0} |",
            ours / theirs
        );
    }
}
