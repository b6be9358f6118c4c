//! The way through a game that the prover has found, and what a bot must keep for it.

use super::record::Halt;
use crate::catalog::{Item, ItemKind, Species};
use crate::engine::{Asset, Condition, Event, Flag, Foe, Gait, Input, NpcId, Op, Outcome, Save, World};
use crate::prove::{Leg, Pick};

pub struct Route {
    pub legs: Vec<Leg>,
    /// Why it ends before the story does, if so.
    pub halt: Option<Halt>,
    /// For each leg, what it and the later ones need.
    needs: Vec<Needs>,
}

#[derive(Clone, Default)]
pub struct Needs {
    /// These must not evolve, but as in `evolutions`.
    pub species: Vec<Species>,
    pub evolutions: Vec<(Species, Species)>,
    pub items: Vec<Item>,
    /// How many Pokémon are still to be caught.
    pub catches: u32,
    pub swimmer: bool,
}

impl Route {
    pub fn new(world: &World, legs: Vec<Leg>, halt: Option<Halt>) -> Self {
        let mut later = Needs::default();
        let add = |leg: &Leg| {
            later.add(world, leg);
            later.clone()
        };
        let mut needs: Vec<_> = legs.iter().rev().map(add).collect();
        needs.reverse();
        Self { legs, halt, needs }
    }

    pub fn needs(&self, leg: usize) -> &Needs {
        &self.needs[leg]
    }

    /// Those who are beaten or caught on the way.
    pub fn foes(&self) -> impl Iterator<Item = NpcId> {
        self.legs.iter().flat_map(|leg| &leg.events).filter_map(|event| match event {
            Event::Battled(foe, outcome) if outcome.is_victory() => foe.npc(),
            _ => None,
        })
    }

    /// The first leg after the last arrival on a map before `leg`.
    pub fn last_arrival(&self, leg: usize) -> usize {
        let arrives = |leg: &Leg| leg.events.iter().any(|event| matches!(event, Event::Arrived(..)));
        self.legs[..leg].iter().rposition(arrives).unwrap_or(0) + 1
    }
}

impl Needs {
    fn add(&mut self, world: &World, leg: &Leg) {
        if let Some(Input::UseOn(item, _) | Input::Hold(_, Some(item))) = leg.input {
            self.items.push(item);
        }
        for &event in &leg.events {
            match event {
                Event::Branched(id, true) => match world.action(id).op {
                    Op::If { condition: Some(Condition::InParty(species)), .. } => self.species.push(species),
                    Op::If { condition: Some(Condition::AtLeast(Asset::Item(item), _)), .. } => {
                        self.items.push(item)
                    }
                    _ => {}
                },
                Event::Evolved(from, into) => {
                    self.species.push(from);
                    self.evolutions.push((from, into));
                }
                Event::Battled(_, Outcome::Caught) => self.catches += 1,
                Event::Moved { gait: Gait::Embark, .. } => self.swimmer = true,
                _ => {}
            }
        }
    }
}

/// The species that a leg catches.
pub fn quarry(leg: &Leg) -> Option<Species> {
    leg.events.iter().find_map(|event| match event {
        Event::Battled(foe, Outcome::Caught) => foe.pokemon().map(|(species, _)| species),
        _ => None,
    })
}

/// Whether a leg has a battle that completes a step.
pub fn is_showdown(leg: &Leg) -> bool {
    let has = |test: fn(&Event) -> bool| leg.events.iter().any(test);
    has(|event| matches!(event, Event::Battled(..))) && has(|event| matches!(event, Event::Completed(_)))
}

/// Whether a leg waits for a wild Pokémon to appear.
pub fn is_hunt(leg: &Leg) -> bool {
    leg.picks.iter().any(|pick| matches!(pick, Pick::Encounter(..)))
}

/// Whether a save has all that a leg brings for good.
pub fn has_fruits_of(world: &World, leg: &Leg, save: &Save) -> bool {
    let owns = |species| save.owned().any(|own| own.species == species);
    let is_left_behind =
        |species| leg.events.iter().any(|event| matches!(*event, Event::Evolved(from, _) if from == species));
    leg.events.iter().all(|&event| match event {
        Event::Completed(step) => save.has(world, Flag::Done(step)),
        Event::Received(species) => owns(species) || is_left_behind(species),
        Event::Evolved(_, into) => owns(into) || is_left_behind(into),
        Event::Got(Asset::Item(item), _) => {
            matches!(item.kind(), ItemKind::Ball | ItemKind::Medicine) || save.bag[item] > 0
        }
        _ => true,
    })
}

/// Whether a leg has nothing left to give, because it has been played or a detour has done its work.
pub fn is_spent(world: &World, leg: &Leg, save: &Save) -> bool {
    // A bot arranges its party for itself.
    if matches!(leg.input, Some(Input::Deposit(_) | Input::Withdraw(_) | Input::Lead(_))) {
        return true;
    }
    let mut marks = leg.events.iter().filter_map(|&event| match event {
        Event::Battled(Foe::Trainer { npc, boost }, _) => {
            Some(boost == 0 && save.has(world, Flag::Beaten(npc)))
        }
        Event::Completed(_) | Event::Evolved(..) | Event::Battled(_, Outcome::Caught) => Some(true),
        _ => None,
    });
    marks.next().is_some_and(|first| first && marks.all(|is_done| is_done)) && has_fruits_of(world, leg, save)
}
