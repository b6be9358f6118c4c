//! A second player, who walks a city's JSON tile by tile and keeps everything in mind.
//!
//! It is written from the engine's rules alone and shares no code with the prover, which must agree with it.

mod city;
mod moving;
mod talking;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;
use serde_json::Value;

pub use city::City;
use city::{DIRS, Tile};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Save {
    map: usize,
    at: Tile,
    done: BTreeSet<u16>,
    /// What has happened with whom or with which trigger, by map and position.
    marks: BTreeSet<(Mark, u8, u16)>,
    bag: BTreeMap<u8, i64>,
    /// How many of an item can be had again and again.
    on_tap: BTreeMap<u8, i64>,
    money: i64,
    pokemon: BTreeSet<u16>,
    /// Those of the present map.
    people: Vec<Standing>,
    has_strength: bool,
    is_spinning: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mark {
    Beaten,
    Taken,
    Met,
    ScriptPlayed,
    TriggerPlayed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Standing {
    at: Tile,
    facing: Tile,
    is_cleared: bool,
    lingers: bool,
}

/// Picks one of some answers, by position.
type Decide<'a> = &'a mut dyn FnMut(&[String]) -> usize;

/// One button press being played.
struct Play<'a> {
    city: &'a City,
    save: Save,
    decide: Decide<'a>,
    has_loaded: bool,
    has_blacked_out: bool,
}

#[derive(Clone, Copy)]
enum Input {
    Begin,
    Go(Tile),
    Talk(Tile),
}

/// The save afterwards, and whether a battle was lost.
fn play(city: &City, save: &Save, input: Input, decide: Decide) -> (Save, bool) {
    let mut play = Play { city, save: save.clone(), decide, has_loaded: false, has_blacked_out: false };
    match input {
        Input::Begin => play.begin(),
        _ if save.is_spinning => {}
        Input::Go(dir) => play.go(dir),
        Input::Talk(dir) => play.talk(dir),
    }
    (play.save, play.has_blacked_out)
}

fn every_way(city: &City, save: &Save, input: Input) -> Vec<(Save, bool)> {
    let (mut ends, mut untried) = (Vec::new(), vec![Vec::new()]);
    while let Some(given) = untried.pop() {
        let mut answers: Vec<usize> = Vec::new();
        ends.push(play(city, save, input, &mut |offered| {
            if answers.len() >= given.len() {
                untried.extend((1..offered.len()).map(|other| [&answers[..], &[other]].concat()));
            }
            answers.push(given.get(answers.len()).copied().unwrap_or(0));
            answers[answers.len() - 1]
        }));
    }
    ends
}

/// Every state that a player can get into.
pub struct Exhaustive {
    saves: Vec<Save>,
    /// For each, those from which one press leads to it with no battle lost.
    sources: Vec<Vec<usize>>,
    starts: usize,
}

impl Exhaustive {
    /// `None` if there are more than `limit`.
    pub fn of(city: &City, limit: usize) -> Option<Self> {
        let mut search = Self { saves: Vec::new(), sources: Vec::new(), starts: 0 };
        let mut ids = FxHashMap::default();
        let mut id_of = |search: &mut Self, save: Save| {
            *ids.entry(save).or_insert_with_key(|save| {
                search.saves.push(save.clone());
                search.sources.push(Vec::new());
                search.saves.len() - 1
            })
        };
        for (save, _) in every_way(city, &Save::default(), Input::Begin) {
            search.starts = search.starts.max(id_of(&mut search, save) + 1);
        }
        for from in 0..limit {
            let Some(save) = search.saves.get(from).cloned() else { return Some(search) };
            for input in DIRS.into_iter().flat_map(|(_, dir)| [Input::Go(dir), Input::Talk(dir)]) {
                for (next, has_lost) in
                    every_way(city, &save, input).into_iter().filter(|(next, _)| *next != save)
                {
                    let to = id_of(&mut search, next);
                    search.sources[to].extend((!has_lost).then_some(from));
                }
            }
        }
        None
    }

    fn winners(&self, steps: &[u16]) -> Vec<bool> {
        let mut wins: Vec<_> = self.saves.iter().map(|save| save.has_done(steps)).collect();
        let mut fresh: Vec<_> = (0..wins.len()).filter(|&id| wins[id]).collect();
        while let Some(id) = fresh.pop() {
            fresh.extend(
                self.sources[id].iter().filter(|&&source| !std::mem::replace(&mut wins[source], true)),
            );
        }
        wins
    }

    pub fn verdict(&self, steps: &[u16]) -> &'static str {
        match self.winners(steps) {
            wins if !wins[..self.starts].contains(&true) => "unfinishable",
            wins if wins.contains(&false) => "softlock",
            _ => "safe",
        }
    }
}

impl Save {
    pub fn has_done(&self, steps: &[u16]) -> bool {
        steps.iter().all(|step| self.done.contains(step))
    }
}

/// Presses the buttons of a walkthrough, and gives the save at its end.
pub fn follow(city: &City, walkthrough: &Value) -> Result<Save, String> {
    let instructions = walkthrough.as_array().ok_or("there is no walkthrough")?;
    let presses = instructions.iter().flat_map(|instruction| instruction["presses"].as_array().unwrap());
    let mut presses: VecDeque<_> = presses.map(|press| press.as_str().unwrap()).collect();
    let dir = |word: &str| {
        DIRS.into_iter()
            .find(|&(name, _)| name == word)
            .map(|(_, dir)| dir)
            .ok_or(format!("`{word}` was not asked for"))
    };
    let (mut save, mut input) = (Save::default(), Input::Begin);
    loop {
        let mut unanswered = None;
        (save, _) = play(city, &save, input, &mut |offered| {
            // Nothing is pressed for a wild Pokémon of a zone.
            let answer = offered
                .iter()
                .position(|answer| presses.front() == Some(&&**answer) && offered[0] != "go_on");
            if answer.is_some() {
                presses.pop_front();
            } else if offered[0] != "go_on" {
                unanswered = Some(format!("no answer to {offered:?}"));
            }
            answer.unwrap_or(0)
        });
        unanswered.map_or(Ok(()), Err)?;
        let Some(press) = presses.pop_front() else { return Ok(save) };
        input = match press.strip_prefix("face_") {
            Some(word) if presses.pop_front() == Some("talk") => Input::Talk(dir(word)?),
            _ => Input::Go(dir(press)?),
        };
    }
}
