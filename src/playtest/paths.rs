//! Finding the way to a tile, a person, a healer, a shop or some grass, by trying steps in the engine.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::{Dir, FieldMove, Item, ItemKind, Method, Role, Species, Term};
use crate::city::Actor;
use crate::engine::{
    self, Asset, Body, Choices, Event, Flag, Health, Input, NpcId, Obstruction, Person, Pokemon, Pool,
    Question, Spot, State, Visit, World,
};

/// How many of the nearest places are tried for a way back.
const MOST_CANDIDATES: usize = 4;
const MOST_CACHED: usize = 20_000;
/// Stand-ins for any party that can surf, and for any other.
const SWIMMER: i32 = 131;
const WALKER: i32 = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Goal {
    Tile(Spot),
    /// A talk with someone of this map, or being seen by them.
    Person(NpcId),
    Healer,
    Shop,
    /// A talk with any trainer who then battles.
    Trainer,
    /// A talk with one who is beaten, and whom the VS Seeker can wake.
    Veteran,
    /// A talk that brings money, if each answer is yes.
    Job,
    /// Any step.
    Stroll,
    /// A step on which a wild Pokémon can appear.
    Grass,
}

impl Goal {
    /// In presses.
    fn furthest(self) -> u32 {
        match self {
            Self::Tile(_) => 1000,
            Self::Trainer | Self::Veteran | Self::Job => 300,
            Self::Healer | Self::Grass => 150,
            Self::Person(_) => 100,
            Self::Shop => 60,
            Self::Stroll => 1,
        }
    }
}

/// Each input, and where it leaves the player.
pub type Path = Arc<[(Input, Spot)]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Errand {
    pub goal: Goal,
    /// There must be a way on from the goal to here.
    pub home: Option<Spot>,
    /// Whether trainers and the story may be set off on the way.
    pub is_bold: bool,
}

/// Remembers ways for all runs. An answer depends on its question alone, so it is the same whoever asks first.
#[derive(Default)]
pub struct Atlas(RwLock<FxHashMap<(State, Errand), Option<Path>>>);

impl Atlas {
    /// It goes by what runs have in common, so a cutscene that asks for money or a species may upset it.
    pub fn path(&self, world: &World, state: &State, errand: Errand) -> Option<Path> {
        let question = (outline(state), errand);
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&question) {
            return known.clone();
        }
        let path = find(world, &question.0, errand);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_CACHED {
            known.clear();
        }
        known.insert(question, path.clone());
        path
    }
}

/// A state without what luck has changed.
fn outline(state: &State) -> State {
    let State { mut save, visit } = state.clone();
    let can_surf = save.party.iter().any(|own| own.species.is_water());
    let stand_in =
        Species::numbered(if can_surf { SWIMMER } else { WALKER }).filter(|_| !save.party.is_empty());
    save.party.clear();
    save.party.extend(stand_in.map(|species| Pokemon {
        species,
        level: 1,
        health: Health::Full,
        held: None,
        is_female: None,
    }));
    save.boxed.clear();
    save.rematches.clear();
    (save.money, save.steps, save.seeker_ready_at, save.repel, save.place, save.boarder) =
        (0, 0, 0, None, None, None);
    for item in Item::all().filter(|item| !matches!(item.kind(), ItemKind::Key | ItemKind::Rod)) {
        save.bag[item] = 0;
    }
    State { save, visit: Visit { facing: Dir::Down, follower: None, ..visit } }
}

/// Clears what is in the way, and agrees to nothing else unless it looks for a job.
struct Scout {
    is_agreeable: bool,
    is_in_grass: bool,
}

impl Choices for Scout {
    fn answer(&mut self, question: Question) -> bool {
        self.is_agreeable || matches!(question, Question::FieldMove(_))
    }

    fn encounter(&mut self, pool: Pool, _: f64) -> Option<(Species, u8)> {
        self.is_in_grass |= pool.method != Some(Method::Fish);
        None
    }
}

struct Node {
    visit: Visit,
    /// The node before, and what is pressed there.
    parent: Option<(usize, Press)>,
    distance: u32,
}

#[derive(Clone, Copy)]
enum Press {
    Walk(Dir),
    Talk(Dir),
    /// Cuts or smashes what is ahead, and steps onto its tile.
    Clear(Dir),
}

impl Press {
    fn inputs(self) -> impl Iterator<Item = Input> {
        let (dir, talks, walks) = match self {
            Self::Walk(dir) => (dir, false, true),
            Self::Talk(dir) => (dir, true, false),
            Self::Clear(dir) => (dir, true, true),
        };
        let talk = talks.then_some([Input::Face(dir), Input::Talk]);
        talk.into_iter().flatten().chain(walks.then_some(Input::Walk(dir)))
    }
}

/// A breadth-first search over tiles. Each is tried with the visit in which it was first reached.
struct Search<'s, 'c> {
    world: &'s World<'c>,
    start: &'s State,
    errand: Errand,
    /// Where the last try has left things.
    trial: State,
    events: Vec<Event>,
    scout: Scout,
    nodes: Vec<Node>,
}

pub fn find(world: &World, start: &State, errand: Errand) -> Option<Path> {
    if errand.goal == Goal::Tile(start.visit.spot()) {
        return Some(Arc::new([]));
    }
    let nodes = vec![Node { visit: start.visit.clone(), parent: None, distance: 0 }];
    let scout = Scout { is_agreeable: errand.goal == Goal::Job, is_in_grass: false };
    Search { world, start, errand, trial: start.clone(), events: Vec::new(), scout, nodes }.run()
}

impl Search<'_, '_> {
    fn run(&mut self) -> Option<Path> {
        let (mut seen, mut candidates) = (FxHashSet::from_iter([self.start.visit.spot()]), 0);
        // Leaving the map would put its boulders back.
        let stays = self.start.visit.has_strength || matches!(self.errand.goal, Goal::Person(_));
        let mut next = 0;
        while self.nodes.get(next)?.distance < self.errand.goal.furthest() {
            for &dir in Dir::ALL {
                let talk = self.is_worth_addressing(next, dir).then_some(Press::Talk(dir));
                for press in talk.into_iter().chain([Press::Walk(dir)]) {
                    let press = self.attempt(next, press);
                    let has_left = self.events.iter().any(|event| matches!(event, Event::Arrived(..)));
                    if stays && has_left {
                        continue;
                    }
                    if self.is_at_goal() {
                        if self.has_way_home() {
                            return Some(self.path(next, press));
                        }
                        candidates += 1;
                        if candidates == MOST_CANDIDATES {
                            return None;
                        }
                    }
                    if self.is_harmless() && seen.insert(self.trial.visit.spot()) {
                        let (visit, distance) = (self.trial.visit.clone(), self.nodes[next].distance + 1);
                        self.nodes.push(Node { visit, parent: Some((next, press)), distance });
                    }
                }
            }
            next += 1;
        }
        None
    }

    fn is_veteran(&self, id: NpcId) -> bool {
        self.world.person(id).can_be_woken() && self.start.save.has(self.world, Flag::Beaten(id))
    }

    fn is_worth_addressing(&self, node: usize, dir: Dir) -> bool {
        let visit = &self.nodes[node].visit;
        let is_wanted = |index: usize, person: &Person| match self.errand.goal {
            Goal::Person(id) => id.index == index,
            Goal::Healer => person.npc.role == Role::Healer,
            Goal::Shop => person.npc.role == Role::Shop,
            Goal::Trainer => person.npc.role == Role::Trainer,
            Goal::Veteran => self.is_veteran(NpcId { map: visit.map, index }),
            Goal::Job => !person.script.is_empty(),
            Goal::Tile(_) | Goal::Stroll | Goal::Grass => false,
        };
        let mut people = self.world.people[visit.map].iter().enumerate();
        people.any(|(index, person)| {
            is_wanted(index, person)
                && visit.pose(index, person.npc).at == self.world.boards[visit.map].addressed(visit.at, dir)
        })
    }

    /// Gives what was pressed in the end: a step against a tree or a rock becomes clearing it.
    fn attempt(&mut self, from: usize, press: Press) -> Press {
        if !self
            .events
            .iter()
            .all(|event| matches!(event, Event::Moved { .. } | Event::Blocked { .. } | Event::Arrived(..)))
        {
            self.trial.save.clone_from(&self.start.save);
        }
        self.trial.visit.clone_from(&self.nodes[from].visit);
        self.events.clear();
        self.scout.is_in_grass = false;
        for input in press.inputs() {
            engine::step(self.world, &mut self.trial, input, &mut self.scout, &mut self.events);
        }
        if let (Press::Walk(dir), [Event::Blocked { by: Obstruction::Occupant(Actor::Npc(index)), .. }]) =
            (press, &self.events[..])
            && matches!(
                self.world.people[self.trial.visit.map][*index].body,
                Body::Obstacle(FieldMove::Cut | FieldMove::Smash)
            )
        {
            let cleared = self.attempt(from, Press::Clear(dir));
            self.scout.is_in_grass = false;
            return cleared;
        }
        press
    }

    fn is_harmless(&self) -> bool {
        self.events.iter().all(|event| match event {
            Event::Pushed { .. } | Event::Spun => false,
            Event::Battled(..)
            | Event::Completed(_)
            | Event::Got(..)
            | Event::Spent(..)
            | Event::Received(_) => self.errand.is_bold,
            _ => true,
        })
    }

    fn is_at_goal(&self) -> bool {
        let any = |test: &dyn Fn(Event) -> bool| self.events.iter().any(|&event| test(event));
        let meets =
            |role| any(&|event| matches!(event, Event::Met(id) if self.world.person(id).npc.role == role));
        let is_story = || any(&|event| matches!(event, Event::Completed(_) | Event::Triggered(_)));
        match self.errand.goal {
            Goal::Tile(spot) => self.trial.visit.spot() == spot && self.is_harmless(),
            Goal::Person(id) => self.events.contains(&Event::Met(id)),
            Goal::Healer => self.events.contains(&Event::Healed) && !is_story(),
            Goal::Shop => meets(Role::Shop) && self.is_harmless(),
            Goal::Trainer => any(&|event| matches!(event, Event::Battled(..))) && !is_story(),
            Goal::Veteran => {
                any(&|event| matches!(event, Event::Met(id) if self.is_veteran(id))) && !is_story()
            }
            Goal::Job => {
                let has_catch = any(&|event| matches!(event, Event::Spent(..) | Event::Battled(..)));
                any(&|event| matches!(event, Event::Got(Asset::Money, _))) && !has_catch && !is_story()
            }
            Goal::Stroll => matches!(self.events[..], [Event::Moved { .. }]),
            Goal::Grass => self.scout.is_in_grass && self.is_harmless(),
        }
    }

    fn has_way_home(&self) -> bool {
        let way_to = |home| {
            find(self.world, &self.trial, Errand { goal: Goal::Tile(home), home: None, is_bold: false })
        };
        self.errand.home.is_none_or(|home| way_to(home).is_some())
    }

    /// It ends with the last try.
    fn path(&self, mut from: usize, mut press: Press) -> Path {
        let (mut inputs, mut end) = (Vec::new(), self.trial.visit.spot());
        loop {
            let (node, first) = (&self.nodes[from], inputs.len());
            inputs.extend(
                press
                    .inputs()
                    .map(|input| (input, if let Input::Walk(_) = input { end } else { node.visit.spot() })),
            );
            inputs[first..].reverse();
            let Some(parent) = node.parent else { return inputs.into_iter().rev().collect() };
            ((from, press), end) = (parent, node.visit.spot());
        }
    }
}
