//! The player whom a verdict is about, and every move that they have.
//!
//! They play by the real rules, with these idealisations, which the prover shares:
//!
//! - They win, lose or flee any battle at will. Any won battle may raise any Pokémon to the cap in force, and
//!   evolving is optional. A Pokémon can always gain a level if the cap is above the level at which it was got.
//! - Friendship, stats, gender and the follower never stand in the way.
//! - A Repel in the bag can be timed to run out on any one step.
//! - Medicine can be used up in any battle, and afterwards until healed, or for a Revive once one has fainted.
//! - Any number of balls can be missed.
//! - With two or more Pokémon, a battle that is not lost can leave one fainted for good. From then on any
//!   input can be played with nobody able to fight.
//! - Any Pokémon can be boxed or fetched between inputs. One holds an item only to evolve with it.
//! - The VS Seeker is always charged, every rematch pays as the first does, the Day Care costs 100, and
//!   berries and raids are always back.

use std::fmt::Write;
use std::rc::Rc;

use super::bounds::Bounds;
use super::city::{City, DIRS, DOWN, Npc, Role, Tile};
use super::facts::{self, BALLS, Item, Kind};
use super::log::{Entry, Foe, Outcome, Question};
use super::play::{Candidate, Decider, Input, Play};
use super::state::{Health, Mark, Pokemon, Profile, State};

/// What a move counts as. Each also counts as those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    ToFinish,
    Out,
    ToGetStuck,
}

#[derive(Clone, Default)]
pub struct Position {
    pub state: State,
    pub is_hurt: bool,
    pub has_fainted: bool,
}

/// Some inputs in a row, and how the player prepares for them.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    inputs: &'a [Input],
    /// A bit for each Pokémon that is in the box.
    boxed: u32,
    is_all_fainted: bool,
    /// A Repel, and the step on which it runs out.
    repel: Option<(Item, u16)>,
}

pub struct Move<'a> {
    pub to: Position,
    pub counts_as: Way,
    plan: Plan<'a>,
    log: &'a [Entry],
}

/// What the plays of a plan have depended on.
#[derive(Default)]
struct Dependence {
    species: bool,
    health: bool,
    steps: u64,
}

pub struct Ideal<'a> {
    city: &'a City,
    bounds: Bounds,
    /// How many more times the rules may be played. At 0 moves are missing.
    pub budget: usize,
}

type Report<'a> = &'a mut dyn FnMut(Move);

impl<'a> Plan<'a> {
    fn of(inputs: &'a [Input]) -> Self {
        Self { inputs, boxed: 0, is_all_fainted: false, repel: None }
    }
}

impl<'a> Ideal<'a> {
    pub fn new(city: &'a City, slack: i64, budget: usize) -> Self {
        Self { city, bounds: Bounds::of(city, slack), budget }
    }

    pub fn starts(&mut self, report: Report) {
        self.every_way(&Position::default(), Plan::of(&[Input::NewGame]), report);
    }

    /// This player, in a state that was reached by the real rules.
    pub fn taking_over(&self, state: State) -> Position {
        let owned = || state.profile.party.iter().chain(&state.profile.boxed);
        let is_hurt = owned().any(|own| own.health != Health::Full);
        let has_fainted = owned().any(|own| own.health == Health::Fainted);
        Position { state: self.settled(state, &State::default()), is_hurt, has_fainted }
    }

    /// The same state with all the money, balls and Escape Ropes that can matter, and with each smaller sum.
    pub fn better_off(&self, state: &State) -> Vec<State> {
        let with = |money: i64| {
            let mut state = state.clone();
            let profile = Rc::make_mut(&mut state.profile);
            let is_supply = |item: Item| facts::kind(item) == Kind::Ball || item == "escape-rope";
            profile.money = money;
            profile.bag.extend(self.bounds.items.iter().filter(|(item, _)| is_supply(item)));
            state
        };
        (0..=(self.bounds.money + 999) / 1000).rev().map(|thousands| with(1000 * thousands)).collect()
    }

    /// Closing the game and coming back to a place where it was saved.
    pub fn reopenings(&mut self, from: &Position, (map, at): (usize, Tile), report: Report) {
        let mut from = from.clone();
        from.state.saved = Some((map, at, DOWN));
        self.every_party(&from, &[Input::Reopen], report);
    }

    /// All but the return to an earlier Save, which the search keeps track of.
    pub fn moves(&mut self, from: &Position, report: Report) {
        let State { profile, map, is_spinning: false, .. } = &from.state else { return };
        for (_, dir) in DIRS {
            self.every_party(from, &[Input::Go(dir)], report);
            self.every_party(from, &[Input::Turn(dir), Input::Talk], report);
        }
        for (who, _) in self.city.maps[*map].npcs.iter().enumerate().filter(|(_, npc)| npc.roams()) {
            self.every_party(from, &[Input::Roam(who)], report);
        }
        self.every_party(from, &[Input::Save, Input::Reopen], report);
        for &item in profile.bag.keys() {
            match facts::kind(item) {
                _ if item == "escape-rope" || item == "vs-seeker" => {
                    self.every_party(from, &[Input::Use(item)], report)
                }
                Kind::Repel(_) => self.every_party(from, &[Input::Use(item)], report),
                Kind::Remedy if !from.is_hurt => {}
                Kind::Revive if !from.has_fainted => {}
                Kind::Remedy | Kind::Revive => {
                    let mut patient = from.clone();
                    let health =
                        if facts::kind(item) == Kind::Revive { Health::Fainted } else { Health::Hurt };
                    Rc::make_mut(&mut patient.state.profile).party[0].health = health;
                    self.every_way(&patient, Plan::of(&[Input::UseOn(item, 0)]), report);
                }
                Kind::Stone | Kind::Candy => {
                    for (member, pokemon) in profile.party.iter().enumerate() {
                        let held =
                            facts::species(pokemon.species).ways.iter().filter_map(|way| way.need("held"));
                        for held in held.map(Some).chain([None]) {
                            self.every_way(
                                from,
                                Plan::of(&[Input::Hold(member, held), Input::UseOn(item, member)]),
                                report,
                            );
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// With the whole party first, and with each other party if that could change anything.
    fn every_party(&mut self, from: &Position, inputs: &[Input], report: Report) {
        let party = &from.state.profile.party;
        let mut has_species_mattered = false;
        for boxed in 0..(1u32 << party.len()).max(2) - 1 {
            let mut plan = Plan { boxed, ..Plan::of(inputs) };
            let mut found = self.every_timing(from, plan, report);
            if found.health && from.has_fainted {
                plan.is_all_fainted = true;
                found.species |= self.every_timing(from, plan, report).species;
            }
            has_species_mattered |= found.species;
            if !has_species_mattered {
                break;
            }
        }
    }

    fn every_timing(&mut self, from: &Position, plan: Plan, report: Report) -> Dependence {
        let mut found = self.every_way(from, plan, report);
        let steps = found.steps as u16;
        for &item in from
            .state
            .profile
            .bag
            .keys()
            .filter(|item| steps > 0 && matches!(facts::kind(item), Kind::Repel(_)))
        {
            for step in 1..=steps {
                let timed = self.every_way(from, Plan { repel: Some((item, step)), ..plan }, report);
                found.species |= timed.species;
                found.health |= timed.health;
            }
        }
        found
    }

    /// Plays a plan once for each list of decisions that it can meet.
    fn every_way(&mut self, from: &Position, plan: Plan, report: Report) -> Dependence {
        let (mut found, mut trail) = (Dependence::default(), Vec::new());
        while self.budget > 0 {
            self.budget -= 1;
            let mut decider = Enumerator::new(&self.bounds, &mut trail);
            let mut play = Play::new(self.city, prepared(&from.state, plan), &mut decider);
            for &input in plan.inputs {
                play.input(input);
            }
            found.species |= play.has_looked_at_species.get();
            found.health |= play.has_looked_at_health.get();
            found.steps = found.steps.max(play.state.steps);
            let Play { mut state, log, .. } = play;

            let is_mishap =
                decider.has_missed || decider.losses > 0 || plan.is_all_fainted || plan.repel.is_some();
            let counts_as = match plan.inputs {
                _ if is_mishap => Way::ToGetStuck,
                [Input::Reopen] => Way::ToGetStuck,
                [Input::Save, Input::Reopen] => Way::Out,
                _ => Way::ToFinish,
            };
            let is_hurt = log.iter().fold(from.is_hurt, |is_hurt, entry| match entry {
                Entry::Battled(..) => self.bounds.items.keys().any(|item| is_medicine(item)),
                Entry::Healed => false,
                _ => is_hurt,
            });
            let has_fainted = from.has_fainted || decider.can_leave_one_fainted;
            if let [.., Input::UseOn("rare-candy", member)] = *plan.inputs {
                let grown = &mut Rc::make_mut(&mut state.profile).party[member];
                grown.first_level = grown.level;
            }
            let state = self.settled(state, &from.state);
            report(Move { to: Position { state, is_hurt, has_fainted }, counts_as, plan, log: &log });

            while trail.pop_if(|(chosen, options)| *chosen + 1 == *options).is_some() {}
            let Some((chosen, _)) = trail.last_mut() else { break };
            *chosen += 1;
        }
        found
    }

    /// Forgets all that makes no difference to this player.
    fn settled(&self, mut state: State, before: &State) -> State {
        if !Rc::ptr_eq(&state.profile, &before.profile) {
            self.bounds.apply(Rc::make_mut(&mut state.profile));
        }
        for (who, npc) in self.city.maps[state.map].npcs.iter().enumerate() {
            let mark = if npc.role == Role::Trainer { Mark::Beaten } else { Mark::WalkedUp };
            let watches = || {
                (npc.role == Role::Trainer || npc.approach)
                    && !state.profile.marks.contains(&(mark, state.map, who))
            };
            if state.people[who].facing != npc.facing() && !watches() {
                Rc::make_mut(&mut state.people)[who].facing = npc.facing();
            }
        }
        State {
            facing: DOWN,
            follower: None,
            steps: 0,
            repel: None,
            seeker_used_at: None,
            saved: None,
            ..state
        }
    }
}

fn is_medicine(item: Item) -> bool {
    matches!(facts::kind(item), Kind::Remedy | Kind::Revive)
}

fn prepared(state: &State, plan: Plan) -> State {
    let mut state = State { repel: plan.repel, ..state.clone() };
    if plan.boxed != 0 || plan.is_all_fainted || plan.repel.is_some() {
        let profile = Rc::make_mut(&mut state.profile);
        for member in (0..profile.party.len()).rev() {
            if plan.boxed >> member & 1 == 1 {
                profile.boxed.push(profile.party.remove(member));
            } else if plan.is_all_fainted {
                profile.party[member].health = Health::Fainted;
            }
        }
        if let Some((item, _)) = plan.repel {
            profile.add(item, -1);
        }
    }
    state
}

impl Move<'_> {
    pub fn describe(&self) -> String {
        let Plan { inputs, boxed, is_all_fainted, repel } = self.plan;
        let mut text = format!("{inputs:?}");
        if boxed != 0 {
            write!(text, ", with {boxed:#b} boxed").unwrap();
        }
        if is_all_fainted {
            text += ", with all fainted";
        }
        if let Some((item, step)) = repel {
            write!(text, ", with a {item} that runs out on step {step}").unwrap();
        }
        format!("{text}: {:?}", self.log)
    }
}

/// Repeats the decisions of a trail, and then takes the first option of each further one.
struct Enumerator<'a> {
    bounds: &'a Bounds,
    /// The option taken, and how many there are.
    trail: &'a mut Vec<(usize, usize)>,
    made: usize,
    /// The position in the stock from which more may be bought.
    shelf: usize,
    losses: usize,
    has_missed: bool,
    can_leave_one_fainted: bool,
}

impl<'a> Enumerator<'a> {
    fn new(bounds: &'a Bounds, trail: &'a mut Vec<(usize, usize)>) -> Self {
        Self { bounds, trail, made: 0, shelf: 0, losses: 0, has_missed: false, can_leave_one_fainted: false }
    }

    fn below(&mut self, options: usize) -> usize {
        if self.made == self.trail.len() {
            self.trail.push((0, options));
        }
        self.made += 1;
        self.trail[self.made - 1].0
    }

    fn up_to(&mut self, most: i64) -> i64 {
        self.below(most as usize + 1) as i64
    }

    fn maybe_below(&mut self, options: usize) -> Option<usize> {
        self.below(options + 1).checked_sub(1)
    }

    fn grow(&mut self, profile: &mut Profile, cap: u8) {
        for member in 0..profile.party.len() {
            let Pokemon { species, first_level, .. } = profile.party[member];
            if first_level < cap && self.bounds.is_distinct(species) {
                profile.party[member].level = cap;
                let ways = facts::species(species).ways.iter().filter(|way| way.stone().is_none());
                if let Some(item) =
                    ways.filter_map(|way| way.need("held")).find(|item| profile.count(item) > 0)
                    && profile.party[member].held.is_none()
                    && self.below(2) == 1
                {
                    profile.add(item, -1);
                    profile.party[member].held = Some(item);
                }
            }
        }
    }
}

impl Decider for Enumerator<'_> {
    fn answer(&mut self, question: Question) -> bool {
        question != Question::AnotherRepel && self.below(2) == 0
    }

    fn partner(&mut self, among: &[u16]) -> usize {
        self.below(among.len())
    }

    fn clock(&mut self) -> &'static str {
        ["morning", "day", "night"][self.below(3)]
    }

    fn encounter(&mut self, among: &[Candidate]) -> Option<(u16, u8)> {
        let (species, lowest, highest) = among[self.maybe_below(among.len())?];
        let matters = lowest < highest && self.bounds.is_distinct(species);
        Some((species, if matters && self.below(2) == 1 { highest } else { lowest }))
    }

    fn wander(&mut self) -> (Tile, bool) {
        (DIRS[self.below(4)].1, self.below(2) == 1)
    }

    fn purchase(&mut self, clerk: &Npc, stock: &[Item], money: i64) -> Option<(Item, i64)> {
        let position = self.shelf + self.maybe_below(stock.len() - self.shelf)?;
        let item = stock[position];
        // One thing at a talk is enough, if the talk can be had again.
        if clerk.story.completes.is_empty() && !clerk.approach {
            self.shelf = stock.len();
            return Some((item, 1));
        }
        self.shelf = position + 1;
        let most =
            money.checked_div(facts::price(item)).or(self.bounds.items.get(item).copied()).unwrap_or(0);
        Some((item, 1 + self.up_to((most - 1).max(0))))
    }

    fn battle(&mut self, foe: Foe, profile: &mut Profile, cap: u8) -> Outcome {
        for (item, count) in profile.bag.clone() {
            if is_medicine(item) || item.ends_with("-berry") {
                profile.add(item, -self.up_to(count));
            } else if facts::kind(item) == Kind::Ball && matches!(foe, Foe::Roaming(..) | Foe::Standing(..)) {
                let missed = if item == "master-ball" { 0 } else { self.up_to(count) };
                self.has_missed |= missed > 0;
                profile.add(item, -missed);
            }
        }
        let balls: Vec<_> = BALLS.into_iter().filter(|ball| profile.count(ball) > 0).collect();
        let mut outcomes = match foe {
            Foe::Trainer(..) => vec![Outcome::Won],
            Foe::Roaming(..) | Foe::Standing(..) if balls.is_empty() => vec![Outcome::Won, Outcome::Fled],
            _ => vec![Outcome::Won, Outcome::Fled, Outcome::Caught],
        };
        // A slide can go on from a blackout into the same battle, without end.
        outcomes.extend((self.losses < 2).then_some(Outcome::Lost));
        let outcome = outcomes[self.below(outcomes.len())];
        match (outcome, foe) {
            (Outcome::Won, _) | (Outcome::Caught, Foe::Raid(..)) => self.grow(profile, cap),
            (Outcome::Caught, _) => profile.add(balls[self.below(balls.len())], -1),
            (Outcome::Fled, _) => {}
            (Outcome::Lost, _) => self.losses += 1,
        }
        // Without a Revive to use up it only adds ways to get stuck, so the player whom it spares need not be tried.
        let has_revives = self.bounds.items.keys().any(|item| facts::kind(item) == Kind::Revive);
        self.can_leave_one_fainted |= outcome != Outcome::Lost
            && profile.party.len() + profile.boxed.len() >= 2
            && (!has_revives || self.below(2) == 1);
        outcome
    }

    fn is_female(&mut self) -> bool {
        false
    }

    fn evolution(&mut self, into: &[u16]) -> Option<usize> {
        self.maybe_below(into.len())
    }

    fn boarder(&mut self, party: &[Pokemon]) -> Option<usize> {
        self.maybe_below(party.len())
    }
}
