//! A game being played with the engine, by a player whose every choice is set beforehand.

use std::collections::VecDeque;

use mistc::engine::{
    self, ActionId, Bag, Battle, Choices, Dir, Event, Evolution, Flag, Foe, Health, Input, Item, Line, MapId,
    NpcId, Outcome, PartOfDay, Point, Pokemon, Pool, Question, Species, State, StepId, World,
};

use crate::playing::{imported, json_of};

pub fn item(key: &str) -> Item {
    Item::with_key(key).unwrap()
}

pub fn species(key: &str) -> Species {
    Species::with_key(key).unwrap()
}

/// One of the town's `npcs`.
pub fn npc(index: usize) -> NpcId {
    NpcId { map: MapId::OUTSIDE, index }
}

/// A town of 10x10 with the player at 1,1, and the steps `a`, `b` and `c`.
pub fn town(body: &str) -> Session {
    town_and(body, "")
}

/// The same, with more maps, zones or quests.
pub fn town_and(body: &str, rest: &str) -> Session {
    Session::of(&format!("step a; step b; step c\ncity town 10x10 spawn 1,1 {{\n{body}\n}}\n{rest}"))
}

/// With an empty queue the answer is Yes, a battle is won, and nothing is bought.
#[derive(Default)]
pub struct Cues {
    pub answers: VecDeque<bool>,
    pub outcomes: VecDeque<Outcome>,
    pub purchases: VecDeque<(&'static str, u32)>,
    pub wander: Option<Dir>,
    pub clock: Option<PartOfDay>,
    /// The levels that each member of the party would gain in a battle.
    pub growth: u8,
    /// Which members end a battle fainted.
    pub faints: Vec<usize>,
    /// What is thrown or used in a battle.
    pub used: Option<(&'static str, u32)>,
    pub cancels_evolution: bool,
    pub is_female: bool,
    /// What the engine has offered: each pool with its chance, and the last shop's stock.
    pub pools: Vec<(Vec<&'static str>, f64)>,
    pub stock: Vec<&'static str>,
}

impl Choices for Cues {
    fn answer(&mut self, _: Question) -> bool {
        self.answers.pop_front().unwrap_or(true)
    }

    fn partner(&mut self, among: &[Species]) -> usize {
        1 % among.len()
    }

    fn period(&mut self) -> PartOfDay {
        self.clock.unwrap_or(PartOfDay::Day)
    }

    fn encounter(&mut self, pool: Pool, chance: f64) -> Option<(Species, u8)> {
        self.pools.push((pool.entries().map(|wild| wild.species.key()).collect(), chance));
        pool.entries().next().map(|wild| (wild.species, wild.lowest))
    }

    fn wander(&mut self, _: NpcId) -> (Dir, bool) {
        (self.wander.unwrap(), true)
    }

    fn purchase(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        self.stock = stock.iter().map(|item| item.key()).collect();
        self.purchases.pop_front().map(|(key, count)| (item(key), count))
    }

    fn battle(&mut self, _: &Battle, party: &mut [Pokemon], bag: &mut Bag) -> Outcome {
        for (slot, pokemon) in party.iter_mut().enumerate() {
            pokemon.level += self.growth;
            pokemon.health = if self.faints.contains(&slot) { Health::Fainted } else { pokemon.health };
        }
        if let Some((key, count)) = self.used {
            bag[item(key)] -= count;
        }
        self.outcomes.pop_front().unwrap_or(Outcome::Won)
    }

    fn is_female(&mut self, _: Species) -> bool {
        self.is_female
    }

    fn evolution(&mut self, _: &Pokemon, _: &[Evolution]) -> Option<usize> {
        (!self.cancels_evolution).then_some(0)
    }

    fn boarder(&mut self, _: &[Pokemon]) -> Option<usize> {
        Some(0)
    }
}

pub struct Session {
    pub world: &'static World<'static>,
    pub state: State,
    pub cues: Cues,
    /// Those of the last call of `press` or `input`.
    pub events: Vec<Event>,
}

impl Session {
    /// The free partner, if there is one, is Torchic.
    pub fn of(source: &str) -> Self {
        let city = Box::leak(Box::new(imported(&json_of(source))));
        let world = &*Box::leak(Box::new(World::new(city)));
        let (mut cues, mut events) = (Cues::default(), Vec::new());
        Self { state: State::new(world, &mut cues, &mut events), world, cues, events }
    }

    /// `UDLR` walk, `^v<>` turn on the spot, and `a` talks.
    pub fn press(&mut self, buttons: &str) -> &mut Self {
        let dirs = [Dir::Up, Dir::Down, Dir::Left, Dir::Right];
        self.events.clear();
        for button in buttons.chars() {
            let input = match ("UDLR".find(button), "^v<>".find(button)) {
                (Some(way), _) => Input::Walk(dirs[way]),
                (_, Some(way)) => Input::Face(dirs[way]),
                _ if button == 'a' => Input::Talk,
                _ => panic!("there is no button {button}"),
            };
            engine::step(self.world, &mut self.state, input, &mut self.cues, &mut self.events);
        }
        self
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.events.clear();
        engine::step(self.world, &mut self.state, input, &mut self.cues, &mut self.events);
        self
    }

    pub fn use_item(&mut self, key: &str) -> &mut Self {
        self.input(Input::Use(item(key)))
    }

    /// On the first of the party.
    pub fn use_on(&mut self, key: &str) -> &mut Self {
        self.input(Input::UseOn(item(key), 0))
    }

    pub fn reload(&mut self) -> &mut Self {
        self.input(Input::Save).input(Input::Reopen)
    }

    pub fn give(&mut self, key: &str, count: u32) -> &mut Self {
        self.state.save.bag[item(key)] += count;
        self
    }

    pub fn with_party(&mut self, members: &[(&str, u8)]) -> &mut Self {
        let member = |&(key, level)| Pokemon {
            species: species(key),
            level,
            health: Health::Full,
            held: None,
            is_female: Some(false),
        };
        self.state.save.party = members.iter().map(member).collect();
        self
    }

    pub fn with_health(&mut self, health: Health) -> &mut Self {
        for pokemon in &mut self.state.save.party {
            pokemon.health = health;
        }
        self
    }

    /// Sets a step as done, with nothing following from it.
    pub fn finish(&mut self, step: &str) -> &mut Self {
        self.state.save.set(self.world, Flag::Done(self.world.step(step).unwrap()), true);
        self
    }

    /// Leaves the active Repel with one step.
    pub fn with_spent_repel(&mut self) -> &mut Self {
        self.state.save.repel = Some((item("repel"), 1));
        self
    }

    pub fn refusing(&mut self) -> &mut Self {
        self.cues.answers.push_back(false);
        self
    }

    pub fn ending(&mut self, outcome: Outcome) -> &mut Self {
        self.cues.outcomes.push_back(outcome);
        self
    }

    pub fn at(&self) -> (i32, i32) {
        (self.state.visit.at.x, self.state.visit.at.y)
    }

    /// The map, the tile and the way that the player faces.
    pub fn place(&self) -> (usize, (i32, i32), Dir) {
        (self.state.visit.map.0, self.at(), self.state.visit.facing)
    }

    /// The tile of one of this map's `npcs`, and the way that they face.
    pub fn pose(&self, index: usize) -> ((i32, i32), Dir) {
        let pose = self.state.visit.pose(index, self.world.people[self.state.visit.map][index].npc);
        let Point { x, y } = pose.at;
        ((x, y), pose.dir)
    }

    pub fn tile_of(&self, index: usize) -> (i32, i32) {
        self.pose(index).0
    }

    pub fn count(&self, key: &str) -> u32 {
        self.state.save.bag[item(key)]
    }

    pub fn money(&self) -> u32 {
        self.state.save.money
    }

    pub fn party(&self) -> Vec<&'static str> {
        self.state.save.party.iter().map(|pokemon| pokemon.species.key()).collect()
    }

    /// The steps that are done, in the story's order.
    pub fn done(&self) -> String {
        let story = StepId::enumerate(&self.world.city.story);
        let done = story.filter(|&(step, _)| self.state.save.has(self.world, Flag::Done(step)));
        done.map(|(_, step)| &*step.id).collect()
    }

    pub fn saw(&self, event: Event) -> bool {
        self.events.contains(&event)
    }

    pub fn said(&self) -> Vec<Line> {
        let line = |event: &Event| if let Event::Said(line) = *event { Some(line) } else { None };
        self.events.iter().filter_map(line).collect()
    }

    pub fn foes(&self) -> Vec<Foe> {
        let foe = |event: &Event| if let Event::Battled(foe, _) = *event { Some(foe) } else { None };
        self.events.iter().filter_map(foe).collect()
    }

    pub fn battles(&self) -> usize {
        self.foes().len()
    }

    pub fn actions(&self) -> Vec<ActionId> {
        let action = |event: &Event| if let Event::Acted(id) = *event { Some(id) } else { None };
        self.events.iter().filter_map(action).collect()
    }
}
