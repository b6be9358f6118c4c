//! The engine against the naive player: both get the same random inputs and the same luck in a random game,
//! and must tell of the same events and end in the same state.
//!
//! `MISTC_SEED=N` starts at that seed, and `MISTC_SOAK=N` plays N times as many.

mod dice;
mod translate;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use dice::Dice;
use mistc::engine::{self, Dir, Input, Item, Term, World};

use super::naive::log::Entry;
use super::naive::play::{self, Play};
use super::naive::{City, state};
use super::{imported, json_of, random_games, seeds};
use crate::support::{Random, assert_none};

const INPUTS_IN_A_WALK: u64 = 250;

/// What a player may bring from another game. A short walk would seldom find it all.
const LUGGAGE: [&str; 16] = [
    "hm-cut",
    "hm-strength",
    "hm-rock-smash",
    "old-rod",
    "super-rod",
    "vs-seeker",
    "escape-rope",
    "repel",
    "max-repel",
    "rare-candy",
    "water-stone",
    "dawn-stone",
    "linking-cord",
    "metal-coat",
    "razor-claw",
    "revive",
];

/// What must come up: each input that changed something, and each kind of event.
const EXPECTED: &str = "Walk, Face, Talk, Use, UseOn, Hold, Deposit, Withdraw, Lead, Save, Reopen, Roam, Wait,
    Arrived new game, Arrived door, Arrived edge, Arrived warp, Arrived rope, Arrived reopen, Arrived blackout,
    Moved walk, Moved jump, Moved embark, Moved slide, Moved scripted,
    Blocked Border, Blocked Solid, Blocked Ledge, Blocked Water, Blocked Gate, Blocked Someone,
    Said script, Said dialogue, Said locked, Said done, Said defeat, Said gate, Said obstacle, Said too tired,
    Said follower, Said empty den, Said unripe, Said no bite,
    Answered Script, Answered FieldMove, Answered Berries, Answered Raid, Answered AnotherRepel, Answered TakeBack,
    Battled Trainer, Battled Roaming, Battled Standing, Battled Raid, Won, Caught, Fled, Lost, Rematch,
    FellShort, Spun, Pushed, Cleared, Strengthened, Triggered, Spotted, Met, Acted, Branched, Absent, Picked, Got,
    Spent, Received, Boarded, Evolved, Healed, Completed, RepelRanOut, Woken, Saved";

#[test]
fn the_engine_and_the_naive_player_agree_event_by_event() {
    let mut seen = BTreeSet::new();
    let mut failures: Vec<_> = seeds(1000).filter_map(|seed| walk(seed, &mut seen).err()).take(5).collect();
    failures.sort_by_key(String::len);
    assert_none(&failures);
    let expected = EXPECTED.split(',').map(|kind| kind.trim().to_owned());
    assert_eq!(Vec::from_iter(expected.filter(|kind| !seen.contains(kind))), [""; 0], "these never came up");
}

fn walk(seed: u64, seen: &mut BTreeSet<String>) -> Result<(), String> {
    let source = random_games::crowded(seed);
    let json = json_of(&source);
    let (city, naive_city) = (imported(&json), City::read(&json));
    let (world, mut random) = (World::new(&city), Random::new(!seed));

    let mut events = Vec::new();
    let mut state = engine::State::new(&world, &mut Dice::new(seed, 0), &mut events);
    let (mut naive, mut log) =
        play_naively(&naive_city, state::State::default(), play::Input::NewGame, Dice::new(seed, 0));
    let mut history = Vec::new();
    for turn in 1..=INPUTS_IN_A_WALK {
        let told: Vec<_> = events.drain(..).map(|event| translate::event(&world, event)).collect();
        let is_spun = told.contains(&Entry::Spun) || log.contains(&Entry::Spun);
        let difference = if is_spun {
            (!spin_alike(&told, &log, naive.repel.is_some() || state.save.repel.is_some())).then(String::new)
        } else {
            translate::difference(&world, &state, &naive).or((told != log).then(String::new))
        };
        if let Some(mut text) = difference {
            write!(text, "\nafter {history:?}\nengine: {told:?}\nnaive:  {log:?}").unwrap();
            return Err(format!("seed {seed}: {text}\n{source}"));
        }
        seen.extend(told.iter().flat_map(kinds_of));
        if is_spun {
            break;
        }

        hurry(&mut random, turn, &mut state, &mut naive);
        let (input, before) = (random_input(&mut random, &world, &state), state.clone());
        engine::step(&world, &mut state, input, &mut Dice::new(seed, turn), &mut events);
        (naive, log) = play_naively(&naive_city, naive, translate::input(input), Dice::new(seed, turn));
        history.push(input);
        seen.extend((state != before).then(|| name_of(&input)));
    }
    Ok(())
}

fn play_naively(
    city: &City,
    state: state::State,
    input: play::Input,
    mut dice: Dice,
) -> (state::State, Vec<Entry>) {
    let mut play = Play::new(city, state, &mut dice);
    play.input(input);
    (play.state, play.log)
}

/// The two go round an endless loop for different lengths of time, so one may see it broken and the other not.
fn spin_alike(told: &[Entry], log: &[Entry], has_repel: bool) -> bool {
    let can_break =
        |entry: &Entry| matches!(entry, Entry::Battled(..) | Entry::Spotted(_) | Entry::RepelRanOut);
    told.iter().zip(log).all(|(one, other)| one == other || *one == Entry::Spun || *other == Entry::Spun)
        && (told.last() == log.last() || has_repel || told.iter().chain(log).any(can_break))
}

/// Brings about, in both, what would take a long walk.
fn hurry(random: &mut Random, turn: u64, state: &mut engine::State, naive: &mut state::State) {
    for key in LUGGAGE.into_iter().filter(|_| turn == 1 && random.percent(35)) {
        state.save.bag[Item::with_key(key).unwrap()] += 2;
        Rc::make_mut(&mut naive.profile).add(key, 2);
    }
    if random.percent(4) {
        let steps = random.within(40..=100) as u16;
        state.save.steps += u64::from(steps);
        naive.steps += u64::from(steps);
        for left in state
            .save
            .repel
            .iter_mut()
            .map(|own| &mut own.1)
            .chain(naive.repel.iter_mut().map(|own| &mut own.1))
        {
            *left = left.saturating_sub(steps).max(1);
        }
    }
}

fn random_input(random: &mut Random, world: &World, state: &engine::State) -> Input {
    let (save, people) = (&state.save, &world.people[state.visit.map]);
    let item = |random: &mut Random| {
        let owned: Vec<_> =
            Item::all().filter(|&item| save.bag[item] > 0 || item.key() == "escape-rope").collect();
        random.pick(&owned)
    };
    let (dir, member) = (random.pick(Dir::ALL), random.below(save.party.len() + 1));
    match random.below(100) {
        0..35 => Input::Walk(dir),
        35..45 => Input::Walk(state.visit.facing),
        45..50 => Input::Face(dir),
        50..72 => Input::Talk,
        72..78 => Input::Use(item(random)),
        78..84 => Input::UseOn(item(random), member),
        84..87 => Input::Hold(member, random.percent(80).then(|| item(random))),
        87 => Input::Deposit(member),
        88 => Input::Withdraw(random.below(save.boxed.len() + 1)),
        89 => Input::Lead(member),
        90 => Input::Save,
        91 => Input::Reopen,
        92 => Input::Wait,
        _ => {
            let roamers = (0..people.len()).filter(|&index| people[index].npc.roams());
            let anyone = random.below(people.len() + 1);
            Input::Roam(random.pick(&Vec::from_iter(roamers.chain([anyone]))))
        }
    }
}

fn name_of(variant: &impl std::fmt::Debug) -> String {
    format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

fn kinds_of(entry: &Entry) -> Vec<String> {
    match entry {
        Entry::Arrived(_, _, how) => vec![format!("Arrived {how}")],
        Entry::Moved(_, _, gait) => vec![format!("Moved {gait}")],
        Entry::Blocked(_, _, obstacle) => vec![format!("Blocked {obstacle:?}")],
        Entry::Said(kind) => vec![format!("Said {kind}")],
        Entry::Answered(question, _) => vec![format!("Answered {question:?}")],
        Entry::Battled(super::naive::log::Foe::Trainer(_, 1..), _) => vec!["Rematch".into()],
        Entry::Battled(foe, outcome) => vec![format!("Battled {}", name_of(foe)), name_of(outcome)],
        _ => vec![name_of(entry)],
    }
}
