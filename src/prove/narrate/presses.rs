//! A leg as words that a program can follow. `docs/playthrough.md` lists them.

use crate::catalog::{Item, Term, fold};
use crate::engine::{Input, Outcome};
use crate::prove::replay::{Leg, Pick};

pub fn of(leg: &Leg) -> Vec<String> {
    let walk = leg.walk.iter().map(|dir| dir.word().into());
    let turn = leg.turn.map(Input::Face);
    walk.chain(turn.into_iter().chain(leg.input).map(input))
        .chain(leg.picks.iter().copied().map(pick))
        .collect()
}

fn name(item: Item) -> String {
    fold(item.key()).to_string()
}

/// Places in the party, in the box and among a map's `npcs` count from 0.
fn input(input: Input) -> String {
    match input {
        Input::Walk(dir) => dir.word().into(),
        Input::Face(dir) => format!("face_{}", dir.word()),
        Input::Talk => "talk".into(),
        Input::Use(item) => format!("use_{}", name(item)),
        Input::UseOn(item, slot) => format!("use_{}_on_{slot}", name(item)),
        Input::Hold(slot, Some(item)) => format!("give_{}_to_{slot}", name(item)),
        Input::Hold(slot, None) => format!("take_from_{slot}"),
        Input::Deposit(slot) => format!("deposit_{slot}"),
        Input::Withdraw(slot) => format!("withdraw_{slot}"),
        Input::Lead(slot) => format!("lead_{slot}"),
        Input::Save => "save".into(),
        Input::Reopen => "reopen".into(),
        Input::Roam(index) => format!("wait_for_{index}"),
        Input::Wait => "wait".into(),
    }
}

fn pick(pick: Pick) -> String {
    match pick {
        Pick::Answer(true) => "yes".into(),
        Pick::Answer(false) => "no".into(),
        Pick::Partner(species) => format!("pick_{}", species.key()),
        Pick::Period(period) => format!("at_{}", period.word()),
        Pick::Encounter(_, species, _) => format!("meet_{}", species.key()),
        Pick::Wander(dir, true) => format!("steps_{}", dir.word()),
        Pick::Wander(dir, false) => format!("turns_{}", dir.word()),
        Pick::Purchase(item, count) => format!("buy_{count}_{}", name(item)),
        Pick::Train(slot, level) => format!("train_{slot}_to_{level}"),
        Pick::Waste(item, count) => format!("waste_{count}_{}", name(item)),
        Pick::Faint(slot) => format!("faint_{slot}"),
        Pick::Outcome(Outcome::Won) => "win".into(),
        Pick::Outcome(Outcome::Caught) => "catch".into(),
        Pick::Outcome(Outcome::Fled) => "flee".into(),
        Pick::Outcome(Outcome::Lost) => "lose".into(),
        Pick::Evolve(species) => format!("evolve_{}", species.key()),
        Pick::Board(slot) => format!("leave_{slot}"),
    }
}
