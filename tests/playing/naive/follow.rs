//! Pressing the buttons of a walkthrough or of a way to get stuck, under the real rules.

use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::Value;

use super::city::{City, DOWN, Npc, Tile, direction};
use super::facts::{self, BALLS, Item, Kind};
use super::log::{Foe, Outcome, Question};
use super::play::{Candidate, Decider, Input, Play};
use super::state::{Health, Pokemon, Profile, State};

/// Takes the `presses` of each part in turn. Gives the state at the end, or the first press that does not fit.
pub fn follow(city: &City, parts: &[Value]) -> Result<State, String> {
    let presses = parts.iter().filter_map(|part| part["presses"].as_array()).flatten();
    let presses = presses.map(|press| press.as_str().unwrap()).collect();
    let mut reader = Reader { presses, period: "day", fault: None };
    let (mut state, mut input) = (State::default(), Input::NewGame);
    loop {
        // A walkthrough does not step round the follower, and takes a Pokémon to be of the right gender.
        for pokemon in &mut Rc::make_mut(&mut state.profile).party {
            pokemon.is_female = None;
        }
        reader.period = "day";
        let before = state.profile.clone();
        let mut play = Play::new(city, State { follower: None, ..state }, &mut reader);
        play.input(input);
        state = play.state;
        // No hit points are kept, so there may be more to heal.
        if let Input::UseOn(item, member) = input
            && matches!(facts::kind(item), Kind::Remedy | Kind::Revive)
        {
            Rc::make_mut(&mut state.profile).party[member].health = before.party[member].health;
        }
        reader.note_period();
        let place =
            format!("on map {} at {:?}, {} presses from the end", state.map, state.at, reader.presses.len());
        if let Some(fault) = reader.fault {
            return Err(format!("{fault} {place}"));
        }
        let Some(press) = reader.presses.pop_front() else { return Ok(state) };
        input = read_input(press).ok_or(format!("`{press}` was not asked for {place}"))?;
    }
}

fn item(words: &[&str]) -> Option<Item> {
    facts::item(&words.join("-"))
}

fn read_input(press: &str) -> Option<Input> {
    Some(match press.split('_').collect::<Vec<_>>()[..] {
        ["talk"] => Input::Talk,
        ["save"] => Input::Save,
        ["reopen"] => Input::Reopen,
        ["wait"] => Input::Wait,
        [way] => Input::Go(direction(way)?),
        ["face", way] => Input::Turn(direction(way)?),
        ["use", ref name @ .., "on", member] => Input::UseOn(item(name)?, member.parse().ok()?),
        ["use", ref name @ ..] => Input::Use(item(name)?),
        ["give", ref name @ .., "to", member] => Input::Hold(member.parse().ok()?, Some(item(name)?)),
        ["take", "from", member] => Input::Hold(member.parse().ok()?, None),
        ["deposit", member] => Input::Deposit(member.parse().ok()?),
        ["withdraw", position] => Input::Withdraw(position.parse().ok()?),
        ["lead", member] => Input::Lead(member.parse().ok()?),
        ["wait", "for", who] => Input::Roam(who.parse().ok()?),
        _ => return None,
    })
}

/// Takes each decision from the next press. What a walkthrough does not mention does not happen.
struct Reader<'a> {
    presses: VecDeque<&'a str>,
    /// It holds for the rest of the input.
    period: &'static str,
    fault: Option<String>,
}

impl Reader<'_> {
    fn note_period(&mut self) {
        let is_next = |period: &&str| self.presses.front() == Some(&&*format!("at_{period}"));
        if let Some(period) = ["morning", "night"].into_iter().find(is_next) {
            self.period = period;
            self.presses.pop_front();
        }
    }

    /// Takes the next press if `read` makes something of its words.
    fn take<T>(&mut self, read: impl FnOnce(&[&str]) -> Option<T>) -> Option<T> {
        self.note_period();
        let value = read(&self.presses.front()?.split('_').collect::<Vec<_>>())?;
        self.presses.pop_front();
        Some(value)
    }

    /// The position among some species of the one that the next press names after a verb.
    fn take_species(&mut self, verb: &str, mut among: impl Iterator<Item = u16>) -> Option<usize> {
        self.take(|words| among.position(|own| words == [verb, facts::species(own).key]))
    }

    fn complain(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }

    fn require(&mut self, answers: &[&str]) -> usize {
        self.take(|words| answers.iter().position(|&own| words == [own])).unwrap_or_else(|| {
            self.complain(format!("no answer to {answers:?}"));
            0
        })
    }
}

impl Decider for Reader<'_> {
    fn answer(&mut self, question: Question) -> bool {
        let is_told = self.presses.front().is_some_and(|next| ["yes", "no"].contains(next));
        matches!(question, Question::FieldMove) && !is_told || self.require(&["yes", "no"]) == 0
    }

    fn partner(&mut self, among: &[u16]) -> usize {
        self.take_species("pick", among.iter().copied()).unwrap_or_else(|| {
            self.complain(format!("no partner is picked from {among:?}"));
            0
        })
    }

    fn clock(&mut self) -> &'static str {
        self.note_period();
        self.period
    }

    fn encounter(&mut self, among: &[Candidate]) -> Option<(u16, u8)> {
        let (species, lowest, _) = among[self.take_species("meet", among.iter().map(|own| own.0))?];
        Some((species, lowest))
    }

    fn wander(&mut self) -> (Tile, bool) {
        let turn = self.take(|words| match *words {
            [verb @ ("steps" | "turns"), way] => Some((direction(way)?, verb == "steps")),
            _ => None,
        });
        turn.unwrap_or((DOWN, false))
    }

    fn purchase(&mut self, _: &Npc, stock: &[Item], _: i64) -> Option<(Item, i64)> {
        self.take(|words| match *words {
            ["buy", count, ref name @ ..] => {
                Some((item(name).filter(|own| stock.contains(own))?, count.parse().ok()?))
            }
            _ => None,
        })
    }

    fn battle(&mut self, foe: Foe, profile: &mut Profile, cap: u8) -> Outcome {
        while let Some((member, level)) = self.take(|words| match *words {
            ["train", member, "to", level] => {
                Some((member.parse::<usize>().ok()?, level.parse::<u8>().ok()?))
            }
            _ => None,
        }) {
            if level > cap {
                self.complain(format!("level {level} is above the cap of {cap}"));
            }
            profile.party[member].level = level;
        }
        while let Some((used, count)) = self.take(|words| match *words {
            ["waste", count, ref name @ ..] => Some((item(name)?, count.parse::<i64>().ok()?)),
            _ => None,
        }) {
            profile.add(used, -count.min(profile.count(used)));
        }
        if let Some(member) = self.take(|words| match *words {
            ["faint", member] => member.parse::<usize>().ok(),
            _ => None,
        }) {
            profile.party[member].health = Health::Fainted;
        }
        // Medicine can be used after any battle.
        if let Some(lead) = profile.party.iter_mut().find(|own| own.health == Health::Full) {
            lead.health = Health::Hurt;
        }
        let words = if matches!(foe, Foe::Trainer(..)) {
            &["win", "lose"][..]
        } else {
            &["win", "lose", "flee", "catch"]
        };
        let outcome = [Outcome::Won, Outcome::Lost, Outcome::Fled, Outcome::Caught][self.require(words)];
        if outcome == Outcome::Caught && !matches!(foe, Foe::Raid(..)) {
            match BALLS.into_iter().rfind(|ball| profile.count(ball) > 0) {
                Some(ball) => profile.add(ball, -1),
                None => self.complain("there is no ball to throw".into()),
            }
        }
        outcome
    }

    fn is_female(&mut self) -> bool {
        false
    }

    fn evolution(&mut self, into: &[u16]) -> Option<usize> {
        self.take_species("evolve", into.iter().copied())
    }

    fn boarder(&mut self, _: &[Pokemon]) -> Option<usize> {
        self.take(|words| if let ["leave", member] = *words { member.parse().ok() } else { None })
    }
}
