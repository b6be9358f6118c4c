//! A bot's answers to the engine: its luck, its battles and its purchases.

use super::party::strength;
use super::record::{Fought, Record, Stretch, seconds};
use super::route::Needs;
use super::style::Habits;
use crate::battle::{Creature, Luck};
use crate::catalog::{Dir, Evolution, Item, PartOfDay, Species, Term, kit};
use crate::duel::{Aim, Entrant, Match, POTIONS, Pupil, Tactics, health_for_engine};
use crate::engine::{
    Bag, Battle, Choices, Foe, Health, NpcId, Outcome, Pokemon, Pool, Question, Save, World,
};
use crate::prove::Pick;

/// A Pokémon that is this much below the party's best is not worth catching.
const OUTCLASSED: u8 = 8;
/// One that is this much above a member of the party takes its place.
const UPGRADE: u8 = 5;
/// So many balls are kept for each Pokémon that the story needs.
const BALLS_FOR_A_CATCH: u32 = 5;

pub struct Hands<'h, 'c> {
    pub world: &'h World<'c>,
    pub habits: &'static Habits,
    pub luck: fastrand::Rng,
    /// The engine's party, with all that the engine does not keep.
    pub team: Vec<Creature>,
    pub boxed: Vec<Creature>,
    pub record: Record,
    pub stretch: Stretch,
    pub keeps_entrants: bool,
    pub badges: u32,
    pub needs: &'h Needs,
    /// The route's choices for the present input.
    pub picks: Vec<Pick>,
    /// What the route catches with it.
    pub quarry: Option<Species>,
    /// The money and the bag, while it shops for supplies.
    pub basket: Option<(u32, Bag)>,
    pub is_training: bool,
    /// Whether it runs from wild Pokémon, on its way back to a battle that it has lost.
    pub saves_strength: bool,
    /// As the last battle began.
    pub was_worn_out: bool,
    /// Whether it says yes to whatever is asked.
    pub is_agreeable: bool,
    /// How many more Pokémon than usual it wants, after being beaten.
    pub recruits: usize,
    /// The level of the last foe.
    pub foe_level: u8,
    caught: Option<Creature>,
    /// On maps that follow the clock.
    period: PartOfDay,
}

impl<'h, 'c> Hands<'h, 'c> {
    pub fn new(world: &'h World<'c>, record: Record, needs: &'h Needs, mut luck: fastrand::Rng) -> Self {
        Self {
            world,
            habits: record.style.habits(),
            period: PartOfDay::ALL[luck.below(PartOfDay::ALL.len())],
            luck,
            team: Vec::new(),
            boxed: Vec::new(),
            record,
            stretch: Stretch::default(),
            keeps_entrants: false,
            badges: 0,
            needs,
            picks: Vec::new(),
            quarry: None,
            basket: None,
            is_training: false,
            saves_strength: false,
            was_worn_out: false,
            is_agreeable: false,
            recruits: 0,
            foe_level: 0,
            caught: None,
        }
    }

    pub fn level(&self) -> u8 {
        self.team.iter().map(Creature::level).max().unwrap_or(0)
    }

    /// Does to the team what the engine has done to its party: gifts, catches, levels, evolving and healing.
    pub fn catch_up(&mut self, party: &mut [Pokemon]) {
        for (slot, pokemon) in party.iter_mut().enumerate() {
            if let Some(own) = self.team.get_mut(slot) {
                own.grow_to(pokemon.level, &mut Pupil);
                if own.species() != pokemon.species {
                    own.evolve(pokemon.species, &mut Pupil);
                }
                if pokemon.health == Health::Full {
                    own.heal_fully();
                }
            } else {
                let newcomer = self.newcomer(pokemon);
                self.team.push(newcomer);
            }
            self.team[slot].held = pokemon.held;
            pokemon.health = health_for_engine(&self.team[slot]);
        }
    }

    pub fn newcomer(&mut self, pokemon: &Pokemon) -> Creature {
        let caught = self.caught.take_if(|own| own.species() == pokemon.species);
        caught.unwrap_or_else(|| Creature::new(pokemon.species, pokemon.level, &mut self.luck))
    }

    pub fn is_worn_out(&self) -> bool {
        strength(&self.team) < self.habits.heals_below
    }

    /// The party, and then the box.
    pub fn owned(&self) -> impl Iterator<Item = &Creature> {
        self.team.iter().chain(&self.boxed)
    }

    /// Whether the story can do with the one in place of the other.
    pub fn may_evolve(&self, from: Species, into: Species) -> bool {
        let is_needed =
            self.needs.species.contains(&from) || self.needs.swimmer && from.is_water() && !into.is_water();
        !is_needed || self.needs.evolutions.contains(&(from, into))
    }

    fn entrant(&self, bag: &Bag, is_wanted: bool) -> Option<Box<Entrant>> {
        let copy = || Entrant { party: self.team.clone(), bag: bag.clone(), badges: self.badges };
        (is_wanted && self.keeps_entrants).then(copy).map(Box::new)
    }

    pub fn end_stretch(&mut self) {
        let stretch = std::mem::take(&mut self.stretch);
        if stretch.has_lacked_healer && stretch.length() > self.record.drought.length() {
            self.record.drought = stretch;
        }
    }

    fn take<T>(&mut self, read: impl Fn(Pick) -> Option<T>) -> Option<T> {
        let position = self.picks.iter().position(|&pick| read(pick).is_some())?;
        read(self.picks.remove(position))
    }

    /// How many Pokémon it means to fight with.
    pub fn party_size(&self) -> usize {
        (self.habits.party + self.recruits).min(Save::PARTY_SIZE)
    }

    /// Whether a wild Pokémon would fill a place in the party, or is much better than one that has it.
    fn is_welcome(&self, species: Species, level: u8) -> bool {
        let rivals = self.owned().filter(|own| own.level() + UPGRADE > level).count();
        let is_of_use = level + OUTCLASSED >= self.level() || self.is_training;
        rivals < self.party_size()
            && is_of_use
            && self.owned().all(|own| own.species() != species || own.level() + UPGRADE <= level)
    }

    fn aim(&mut self, foe: Foe) -> Aim {
        let planned = foe
            .npc()
            .and_then(|_| self.take(|pick| if let Pick::Outcome(own) = pick { Some(own) } else { None }));
        let Foe::Wild { species, level, npc } = foe else { return Aim::Win };
        match npc {
            _ if self.quarry == Some(species) => Aim::Keep,
            Some(_) if planned == Some(Outcome::Fled) => Aim::Escape,
            Some(_) => Aim::Win,
            None if self.is_welcome(species, level) => {
                Aim::Catch { spare: self.needs.catches * BALLS_FOR_A_CATCH }
            }
            None if self.habits.fights_wild && !self.saves_strength || self.is_training => Aim::Train,
            None => Aim::Escape,
        }
    }

    /// The best potion of which it can pay for a few, and then balls. It spends at most half its money on each.
    fn supplies(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        let wants_balls = self.party_size() > 1 || self.needs.catches > 0;
        let strongest = self.team.iter().map(Creature::max_hp).max().unwrap_or(0);
        let potions = &POTIONS[..1 + usize::from(strongest > 50) + usize::from(strongest > 120)];
        let (money, bag) = self.basket.as_mut()?;
        let cheapest_ball = kit::BALLS.into_iter().find(|ball| wants_balls && stock.contains(ball));
        let kinds = [potions, cheapest_ball.as_slice()];
        kinds.into_iter().find_map(|kind| {
            let item = kind.iter().copied().rfind(|item| stock.contains(item))?;
            let price = item.price()?;
            let owned = if kind == potions {
                bag[item]
            } else {
                kit::BALLS.iter().map(|&ball| bag[ball]).fold(0, u32::saturating_add)
            };
            let count = self.habits.stock.saturating_sub(owned).min(*money / 2 / price);
            (*money, bag[item]) = (*money - count * price, self.habits.stock);
            (count > 0).then_some((item, count))
        })
    }
}

impl Choices for Hands<'_, '_> {
    fn answer(&mut self, question: Question) -> bool {
        let planned = self.take(|pick| if let Pick::Answer(yes) = pick { Some(yes) } else { None });
        planned.unwrap_or(
            self.is_agreeable || matches!(question, Question::FieldMove(_) | Question::PickBerries(_)),
        )
    }

    fn partner(&mut self, among: &[Species]) -> usize {
        self.take(|pick| among.iter().position(|&own| pick == Pick::Partner(own))).unwrap_or(0)
    }

    fn period(&mut self) -> PartOfDay {
        let planned =
            self.picks.iter().find_map(|&pick| if let Pick::Period(own) = pick { Some(own) } else { None });
        planned.unwrap_or(if self.picks.is_empty() { self.period } else { PartOfDay::Day })
    }

    fn encounter(&mut self, pool: Pool, chance: f64) -> Option<(Species, u8)> {
        if !self.luck.chance(chance) {
            return None;
        }
        let wild = pool.entries().nth(self.luck.below(pool.entries().count()))?;
        Some((wild.species, self.luck.u8(wild.lowest..=wild.highest)))
    }

    fn wander(&mut self, _: NpcId) -> (Dir, bool) {
        self.take(|pick| if let Pick::Wander(dir, steps) = pick { Some((dir, steps)) } else { None })
            .unwrap_or_default()
    }

    fn purchase(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        let planned =
            self.take(|pick| if let Pick::Purchase(item, count) = pick { Some((item, count)) } else { None });
        planned.or_else(|| self.supplies(stock))
    }

    fn battle(&mut self, &battle: &Battle, party: &mut [Pokemon], bag: &mut Bag) -> Outcome {
        self.catch_up(party);
        let (aim, level, at) = (self.aim(battle.foe), self.level(), self.record.seconds);
        self.was_worn_out = self.is_worn_out();
        let is_rematch = matches!(battle.foe, Foe::Trainer { boost: 1.., .. });
        let npc = battle.foe.npc().filter(|_| !is_rematch && aim != Aim::Escape);
        let is_first = npc.is_some_and(|npc| self.record.fought(npc).is_none());
        let entrant = self.entrant(bag, is_first);
        if !self.is_training && aim != Aim::Escape {
            if self.stretch.battles.is_empty() {
                self.stretch.entrant = self.entrant(bag, true);
            }
            self.stretch.battles.push(battle);
        }

        let mut tactics =
            Tactics { slips: self.habits.slips, aim, reserved: &self.needs.items, luck: self.luck.fork() };
        let contest = Match { world: self.world, battle, shift: 0, badges: self.badges };
        let duel = contest.play(&mut self.team, bag, &mut tactics, &mut ());
        for (pokemon, own) in party.iter_mut().zip(&self.team) {
            (pokemon.level, pokemon.health, pokemon.held) = (own.level(), health_for_engine(own), own.held);
        }
        self.foe_level = duel.foe.as_ref().map_or(0, Creature::level);
        self.caught = duel.foe.filter(|_| duel.outcome == Outcome::Caught);

        self.record.seconds += seconds::BATTLE + seconds::TURN * f64::from(duel.turns);
        if let Some(earlier) = self.record.battles.iter_mut().find(|own| Some(own.npc) == npc) {
            earlier.tries += 1;
        } else if let Some(npc) = npc {
            let (is_won, health) = (duel.outcome.is_victory(), duel.health);
            let steps_done =
                self.record.milestones.iter().filter(|own| self.world.quest_of(own.step).is_none()).count();
            self.record.battles.push(Fought {
                npc,
                battle,
                tries: 1,
                training: 0.0,
                is_won,
                at,
                steps_done,
                level,
                health,
                entrant,
            });
        }
        duel.outcome
    }

    fn is_female(&mut self, species: Species) -> bool {
        self.luck.u8(..8) < species.female_eighths().unwrap_or(0)
    }

    fn evolution(&mut self, pokemon: &Pokemon, ways: &[Evolution]) -> Option<usize> {
        let own = self
            .team
            .iter()
            .find(|own| own.species() == pokemon.species && own.level() + 1 >= pokemon.level)?;
        let open: Vec<_> = (0..ways.len())
            .filter(|&way| own.is_ready_for(&ways[way]) && self.may_evolve(pokemon.species, ways[way].into))
            .collect();
        open.get(self.luck.below(open.len())).copied()
    }

    fn boarder(&mut self, party: &[Pokemon]) -> Option<usize> {
        let slot = self.take(|pick| if let Pick::Board(slot) = pick { Some(slot) } else { None })?;
        (slot < party.len().min(self.team.len())).then(|| self.team.remove(slot)).map(|_| slot)
    }
}
