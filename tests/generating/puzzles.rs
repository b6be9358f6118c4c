//! The naive player on a generated puzzle.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use serde_json::Value;

use super::{Tile, cell, wilds};
use crate::playing::naive::City;
use crate::playing::naive::log::{Entry, Foe, Outcome, Question};
use crate::playing::naive::play::{Candidate, Decider, Input, Play};
use crate::playing::naive::state::{Pokemon, Profile, State};
use crate::playing::naive::{city::Npc, facts::Item};

const DIRS: [Tile; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

/// A puzzle leaves nothing open but the first partner.
struct Walker;

#[rustfmt::skip]
impl Decider for Walker {
    fn partner(&mut self, _: &[u16]) -> usize { 0 }
    fn is_female(&mut self) -> bool { true }
    fn answer(&mut self, _: Question) -> bool { unreachable!() }
    fn clock(&mut self) -> &'static str { unreachable!() }
    fn encounter(&mut self, _: &[Candidate]) -> Option<(u16, u8)> { unreachable!() }
    fn wander(&mut self) -> (Tile, bool) { unreachable!() }
    fn purchase(&mut self, _: &Npc, _: &[Item], _: i64) -> Option<(Item, i64)> { unreachable!() }
    fn battle(&mut self, _: Foe, _: &mut Profile, _: u8) -> Outcome { unreachable!() }
    fn evolution(&mut self, _: &[u16]) -> Option<usize> { unreachable!() }
    fn boarder(&mut self, _: &[Pokemon]) -> Option<usize> { unreachable!() }
}

/// Just after loading the map, with Strength in use.
fn standing_at(city: &City, at: Tile) -> State {
    let mut walker = Walker;
    let mut play = Play::new(city, State::default(), &mut walker);
    play.input(Input::NewGame);
    play.state.saved = Some((city.map("wilds").unwrap(), at, DIRS[0]));
    play.input(Input::Reopen);
    State { has_strength: true, ..play.state }
}

#[derive(Clone, Copy)]
enum Count<'m> {
    Moves,
    Pushes,
    /// The steps onto an arrow of this map.
    Rides(&'m Value),
}

/// The fewest moves, pushes or rides from a state to one of some tiles. Each tile stood on is added to `stood`.
fn fewest(
    city: &City,
    start: State,
    goals: &[Tile],
    count: Count,
    stood: &mut BTreeSet<Tile>,
) -> Option<i32> {
    let key = |state: &State| (state.at, BTreeSet::from_iter(state.people.iter().map(|own| own.at)));
    let (map, mut least, mut waiting) = (start.map, HashMap::new(), VecDeque::from([(start, 0)]));
    while let Some((state, so_far)) = waiting.pop_front() {
        if *least.entry(key(&state)).or_insert(i32::MAX) <= so_far {
            continue;
        }
        least.insert(key(&state), so_far);
        stood.insert(state.at);
        if goals.contains(&state.at) {
            return Some(so_far);
        }
        for dir in DIRS {
            let mut walker = Walker;
            let mut play = Play::new(city, state.clone(), &mut walker);
            play.input(Input::Go(dir));
            let counts = match count {
                Count::Moves => true,
                Count::Pushes => play.log.iter().any(|entry| matches!(entry, Entry::Pushed(..))),
                Count::Rides(map) => {
                    cell(map, "behavior", (state.at.0 + dir.0, state.at.1 + dir.1)) != Some(0)
                }
            };
            match counts {
                _ if play.state.map != map || play.state.is_spinning => {}
                true => waiting.push_back((play.state, so_far + 1)),
                false => waiting.push_front((play.state, so_far)),
            }
        }
    }
    None
}

pub fn flaw(
    kind: &str,
    json: &Value,
    ((_, height), ends, (least, most)): (Tile, Tile, Tile),
) -> Option<String> {
    let city = City::read(json.to_string().as_bytes());
    let (from, to) = ((ends.0, height + 3), (ends.1, 2));
    let npcs = city.maps[city.map("wilds").unwrap()].npcs.iter().enumerate();
    let boulders: Vec<_> =
        npcs.filter(|(_, npc)| npc.home().1 > 2).map(|(who, npc)| (who, npc.home())).collect();
    let count = if boulders.is_empty() { Count::Moves } else { Count::Pushes };
    let solve = |start, goals: &[Tile]| fewest(&city, start, goals, count, &mut BTreeSet::new());

    let mut stood = BTreeSet::new();
    let length = fewest(&city, standing_at(&city, from), &[to], count, &mut stood);
    if !length.is_some_and(|length| (least..=most).contains(&length)) {
        return Some(format!("the shortest solution has {length:?}"));
    }
    if kind == "arrows" {
        let rides =
            fewest(&city, standing_at(&city, from), &[to], Count::Rides(wilds(json)), &mut BTreeSet::new());
        if rides < length.map(|length| (length / 3).min(6)) {
            return Some(format!("it can be crossed with {rides:?} rides"));
        }
    }
    for &(who, at) in &boulders {
        let mut without = standing_at(&city, from);
        Rc::make_mut(&mut without.people)[who].at = (0, 0);
        if solve(without, &[to]) >= length {
            return Some(format!("the boulder at {at:?} is not needed"));
        }
    }
    // As after saving and continuing. From `to`, that is also the way back.
    let stuck = stood.into_iter().find(|&at| solve(standing_at(&city, at), &[from]).is_none());
    stuck.map(|at| format!("there is no way back from {at:?}"))
}
