//! A real game, and the record of what is pressed in it.

use std::sync::Arc;

use super::Replay;
use super::script::Script;
use crate::catalog::{Dir, Item, PartOfDay, Species};
use crate::city::{Actor, Point};
use crate::engine::{self, Event, Gait, Input, Spot, State, World};
use crate::prove::model::{Decision, Model, Relevance};

/// A walk on which nothing happens, and then one input that does something.
#[derive(Clone)]
pub struct Leg {
    pub walk: Vec<Dir>,
    /// Where the walk ends.
    pub spot: Spot,
    /// The way that the player turns first, if they do.
    pub turn: Option<Dir>,
    /// `None` begins the game.
    pub input: Option<Input>,
    /// The Pokémon that the input is about.
    pub subject: Option<Species>,
    pub events: Vec<Event>,
    /// Each outside choice, in the order in which the engine asked for it.
    pub picks: Vec<Pick>,
    /// What those were made from.
    decisions: Vec<Decision>,
    pub end: Spot,
    pub after: Arc<State>,
}

/// A choice that a walkthrough has to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Answer(bool),
    Partner(Species),
    Period(PartOfDay),
    /// It appears on the roll with this number, from 0.
    Encounter(u32, Species, u8),
    Wander(Dir, bool),
    Purchase(Item, u32),
    /// A Pokémon of the party, by its position, is brought to a level.
    Train(usize, u8),
    /// So many of an item are used up to no purpose.
    Waste(Item, u32),
    Faint(usize),
    Outcome(engine::Outcome),
    Evolve(Species),
    Board(usize),
}

impl Replay {
    /// Whether the same buttons do the same in another version of the city.
    pub fn holds_in(&self, world: &World, relevance: &Relevance) -> bool {
        self.legs.windows(2).all(|pair| {
            let (state, leg) = (State::clone(&pair[0].after), &pair[1]);
            let mut player = Player::at_state(world, relevance, state, Vec::new());
            let is_calm = leg.walk.iter().all(|&dir| !player.press(Input::Walk(dir)));
            if let Some(dir) = leg.turn {
                player.press(Input::Face(dir));
            }
            let is_eventful = leg.input.is_some_and(|input| player.press_with(input, &leg.decisions));
            is_calm
                && player.state.visit.spot() == leg.end
                && (!is_eventful && leg.events.is_empty() || player.events == leg.events)
        })
    }
}

pub struct Player<'p, 'c> {
    pub world: &'p World<'c>,
    pub relevance: &'p Relevance,
    pub state: State,
    pub legs: Vec<Leg>,
    walk: Vec<Dir>,
    turn: Option<Dir>,
    events: Vec<Event>,
}

impl<'p, 'c> Player<'p, 'c> {
    pub fn begin(world: &'p World<'c>, relevance: &'p Relevance, decisions: &[Decision]) -> Self {
        let (mut script, mut events) = (Script::new(relevance, decisions), Vec::new());
        let state = State::new(world, &mut script, &mut events);
        let spot = state.visit.spot();
        let leg = Leg {
            walk: Vec::new(),
            spot,
            turn: None,
            input: None,
            subject: None,
            events,
            picks: script.picks,
            decisions: decisions.to_vec(),
            end: spot,
            after: state.clone().into(),
        };
        Self::at_state(world, relevance, state, vec![leg])
    }

    fn at_state(world: &'p World<'c>, relevance: &'p Relevance, state: State, legs: Vec<Leg>) -> Self {
        Self { world, relevance, state, legs, walk: Vec::new(), turn: None, events: Vec::new() }
    }

    /// Goes on with a game.
    pub fn resume(model: &'p Model<'p, 'c>, replay: Replay) -> Self {
        Self::at_state(model.world, &model.relevance, replay.end, replay.legs)
    }

    /// A copy to try something in, with no record.
    pub fn trial(&self) -> Self {
        Self { state: self.state.clone(), legs: Vec::new(), walk: Vec::new(), events: Vec::new(), ..*self }
    }

    pub fn at(&self) -> Point {
        self.state.visit.at
    }

    /// Says whether anything happened but a step or a turn.
    pub fn press(&mut self, input: Input) -> bool {
        self.press_with(input, &[])
    }

    pub fn press_with(&mut self, input: Input, decisions: &[Decision]) -> bool {
        let (spot, save) = (self.state.visit.spot(), &self.state.save);
        let subject = match input {
            Input::UseOn(_, slot) | Input::Hold(slot, _) | Input::Deposit(slot) | Input::Lead(slot) => {
                save.party.get(slot)
            }
            Input::Withdraw(slot) => save.boxed.get(slot),
            _ => None,
        };
        let (subject, mut script) = (subject.map(|own| own.species), Script::new(self.relevance, decisions));
        // A player steps round their follower without being told to.
        self.state.visit.follower = None;
        self.events.clear();
        engine::step(self.world, &mut self.state, input, &mut script, &mut self.events);
        match (input, &self.events[..]) {
            (Input::Walk(dir), [Event::Moved { who: Actor::Player, gait: Gait::Walk, .. }]) => {
                self.walk.push(dir);
                self.turn = None;
            }
            (Input::Face(dir), _) => self.turn = Some(dir),
            _ => {
                let (walk, turn, events) =
                    (std::mem::take(&mut self.walk), self.turn.take(), self.events.clone());
                let end = self.state.visit.spot();
                self.legs.push(Leg {
                    walk,
                    spot,
                    turn,
                    input: Some(input),
                    subject,
                    events,
                    picks: script.picks,
                    decisions: decisions.to_vec(),
                    end,
                    after: self.state.clone().into(),
                });
                return true;
            }
        }
        false
    }

    /// The record, with a walk that is still open as its last leg.
    pub fn into_legs(mut self) -> Vec<Leg> {
        if let Some(dir) = self.walk.pop() {
            let end = self.state.visit.spot();
            let spot = Spot { at: end.at.step(dir.opposite()), ..end };
            let (events, picks) = (Vec::new(), Vec::new());
            self.legs.push(Leg {
                walk: self.walk,
                spot,
                turn: None,
                input: Some(Input::Walk(dir)),
                subject: None,
                events,
                picks,
                decisions: Vec::new(),
                end,
                after: self.state.into(),
            });
        }
        self.legs
    }
}
