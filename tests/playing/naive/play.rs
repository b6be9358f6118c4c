//! One input being played. The rules are in `moving`, `people`, `talking`, `scripts`, `fighting` and `menu`.

use std::cell::Cell;
use std::rc::Rc;

use super::city::{City, DOWN, Map, Npc, Tile};
use super::facts::{self, FREE_PARTNERS, Item};
use super::log::{Entry, Foe, Outcome, Question};
use super::state::{Health, Mark, Person, Pokemon, Profile, State};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    NewGame,
    Go(Tile),
    Turn(Tile),
    Talk,
    Use(Item),
    /// On the member of the party at a position, here and below.
    UseOn(Item, usize),
    Hold(usize, Option<Item>),
    Deposit(usize),
    Withdraw(usize),
    Lead(usize),
    Save,
    Reopen,
    /// Someone who wanders or patrols takes a turn.
    Roam(usize),
    /// Days pass.
    Wait,
}

/// A species that can appear, with its lowest and highest level.
pub type Candidate = (u16, u8, u8);

/// Whoever settles what the rules leave to the player or to chance. A list to choose from is never empty.
pub trait Decider {
    fn answer(&mut self, question: Question) -> bool;
    fn partner(&mut self, among: &[u16]) -> usize;
    /// `morning`, `day` or `night`.
    fn clock(&mut self) -> &'static str;
    fn encounter(&mut self, among: &[Candidate]) -> Option<(u16, u8)>;
    /// The way that a wanderer turns, and whether they step.
    fn wander(&mut self) -> (Tile, bool);
    /// Asked again until it gives `None`.
    fn purchase(&mut self, clerk: &Npc, stock: &[Item], money: i64) -> Option<(Item, i64)>;
    /// It takes what is thrown or used from the bag, and sets the party's levels and health.
    fn battle(&mut self, foe: Foe, profile: &mut Profile, cap: u8) -> Outcome;
    fn is_female(&mut self) -> bool;
    /// Which of some species a Pokémon that has gained a level becomes, if any.
    fn evolution(&mut self, into: &[u16]) -> Option<usize>;
    fn boarder(&mut self, party: &[Pokemon]) -> Option<usize>;
}

pub struct Play<'a> {
    pub(super) city: &'a City,
    pub(super) decider: &'a mut dyn Decider,
    pub state: State,
    pub log: Vec<Entry>,
    /// The way that ice or a push tile moves the player next.
    pub(super) force: Option<Tile>,
    /// A warp fades out first, so the talk that it is part of ends on the old map.
    pub(super) warp: Option<(&'a str, Tile)>,
    /// Whether another choice of party could have made a difference.
    pub(super) has_looked_at_species: Cell<bool>,
    pub(super) has_looked_at_health: Cell<bool>,
}

impl<'a> Play<'a> {
    pub fn new(city: &'a City, state: State, decider: &'a mut dyn Decider) -> Self {
        let (has_looked_at_species, has_looked_at_health) = Default::default();
        let log = Vec::new();
        Self {
            city,
            decider,
            state,
            log,
            force: None,
            warp: None,
            has_looked_at_species,
            has_looked_at_health,
        }
    }

    pub fn input(&mut self, input: Input) {
        match input {
            Input::NewGame => self.new_game(),
            Input::Reopen => self.reopen(),
            _ if self.state.is_spinning => {}
            Input::Go(dir) => self.go(dir),
            Input::Turn(dir) => self.state.facing = dir,
            Input::Talk => self.press_talk(),
            Input::Use(item) => self.use_item(item),
            Input::UseOn(item, member) => self.use_on(item, member),
            Input::Hold(member, item) => self.hold(member, item),
            Input::Deposit(member) => self.deposit(member),
            Input::Withdraw(position) => self.withdraw(position),
            Input::Lead(member) => self.put_first(member),
            Input::Save => self.save(),
            Input::Roam(who) => self.roam(who),
            Input::Wait => self.let_days_pass(),
        }
    }

    fn new_game(&mut self) {
        let bag = [("poke-ball", 10), ("potion", 5)].into();
        self.state =
            State { profile: Profile { bag, money: 3000, ..Profile::default() }.into(), ..State::default() };
        let has_starter = self.city.actions().iter().any(|action| action.r#do == "starter");
        if !has_starter && self.city.rules.partner != Some(false) {
            self.pick_partner(&FREE_PARTNERS, 5);
        }
        self.go_to_start("new game");
        // The place is told first.
        self.log.rotate_right(1);
    }

    pub(super) fn go_to_start(&mut self, how: &'static str) {
        let map = self.city.map(&self.city.start).unwrap_or(0);
        self.load(map, self.city.maps[map].spawn.tile(), DOWN, how);
    }

    pub(super) fn map(&self) -> &'a Map {
        &self.city.maps[self.state.map]
    }

    pub(super) fn npc(&self, who: usize) -> &'a Npc {
        &self.map().npcs[who]
    }

    pub(super) fn profile(&mut self) -> &mut Profile {
        Rc::make_mut(&mut self.state.profile)
    }

    pub(super) fn person(&mut self, who: usize) -> &mut Person {
        &mut Rc::make_mut(&mut self.state.people)[who]
    }

    pub(super) fn is_done(&self, step: &str) -> bool {
        self.state.profile.done.contains(step)
    }

    /// Whether the story is between two steps, of which either may be left out.
    pub(super) fn is_between(&self, after: &str, until: &str) -> bool {
        (after.is_empty() || self.is_done(after)) && !self.is_done(until)
    }

    pub(super) fn is(&self, mark: Mark, who: usize) -> bool {
        self.state.profile.marks.contains(&(mark, self.state.map, who))
    }

    pub(super) fn mark(&mut self, mark: Mark, who: usize) {
        let map = self.state.map;
        self.profile().marks.insert((mark, map, who));
    }

    pub(super) fn has(&self, item: &str) -> bool {
        self.state.profile.bag.contains_key(item)
    }

    pub(super) fn can_fight(&self) -> bool {
        self.has_looked_at_health.set(true);
        self.state.profile.lead().is_some()
    }

    pub(super) fn party_has(&self, test: impl Fn(u16) -> bool) -> bool {
        self.has_looked_at_species.set(true);
        self.state.profile.party.iter().any(|pokemon| test(pokemon.species))
    }

    pub(super) fn say(&mut self, kind: &'static str) {
        self.log.push(Entry::Said(kind));
    }

    pub(super) fn ask(&mut self, question: Question) -> bool {
        let answer = self.decider.answer(question);
        self.log.push(Entry::Answered(question, answer));
        answer
    }

    /// A negative count takes as many as there are.
    pub(super) fn give(&mut self, item: Item, count: i64) {
        let change = count.max(-self.state.profile.count(item));
        self.profile().add(item, change);
        self.note_change(item, change);
    }

    pub(super) fn give_money(&mut self, amount: i64) {
        let change = amount.max(-self.state.profile.money);
        self.profile().money += change;
        self.note_change("money", change);
    }

    pub(super) fn note_change(&mut self, what: &'static str, change: i64) {
        match change {
            0 => {}
            1.. => self.log.push(Entry::Got(what, change)),
            _ => self.log.push(Entry::Spent(what, -change)),
        }
    }

    pub(super) fn hatch(&mut self, species: u16, level: u8) -> Pokemon {
        let is_female = facts::species(species).females.map(|females| match females {
            0 => false,
            8 => true,
            _ => self.decider.is_female(),
        });
        Pokemon { species, level, first_level: level, health: Health::Full, held: None, is_female }
    }

    pub(super) fn keep(&mut self, pokemon: Pokemon) {
        let Profile { party, boxed, .. } = self.profile();
        if party.len() < 6 { party } else { boxed }.push(pokemon);
        self.log.push(Entry::Received(pokemon.species));
    }

    pub(super) fn pick_partner(&mut self, among: &[u16], level: u8) {
        let mut species = among[0];
        if among.len() > 1 {
            species = among[self.decider.partner(among)];
            self.log.push(Entry::Picked(species));
        }
        let pokemon = self.hatch(species, level);
        self.keep(pokemon);
    }

    pub(super) fn heal(&mut self) {
        for pokemon in &mut self.profile().party {
            pokemon.health = Health::Full;
        }
        self.log.push(Entry::Healed);
    }
}
