//! The same luck for the engine and for the naive player.

use mistc::engine::{
    self, Bag, Battle, Choices, Dir, Evolution, Item, NpcId, PartOfDay, Pool, Species, Term,
};

use super::translate;
use crate::playing::naive::city::{Npc, Tile};
use crate::playing::naive::facts;
use crate::playing::naive::log::{Foe, Outcome, Question};
use crate::playing::naive::play::{Candidate, Decider};
use crate::playing::naive::state::{Health, Pokemon, Profile};
use crate::support::Random;

/// The luck of one input. Each side must ask the same things in the same order, but for the time of day.
pub struct Dice {
    random: Random,
    period: usize,
}

/// How a battle goes.
struct Fight {
    outcome: engine::Outcome,
    /// An item that is thrown or used, and how many.
    used: Option<(&'static str, u32)>,
    /// For each member of the party, the levels that it would gain with no cap, and the least harm that it ends with.
    fates: Vec<(u8, engine::Health)>,
}

impl Dice {
    pub fn new(seed: u64, turn: u64) -> Self {
        let mut random = Random::new(seed << 10 | turn);
        Self { period: random.below(3), random }
    }

    fn maybe_below(&mut self, bound: usize) -> Option<usize> {
        self.random.percent(75).then(|| self.random.below(bound))
    }

    fn lure(&mut self, among: &[Candidate]) -> Option<(u16, u8)> {
        let (species, lowest, highest) = self.random.pick(among);
        let level = self.random.within(lowest.into()..=highest.into()) as u8;
        self.random.percent(30).then_some((species, level))
    }

    fn stroll(&mut self) -> (Dir, bool) {
        (self.random.pick(Dir::ALL), self.random.percent(75))
    }

    fn shop(&mut self, stock: usize) -> Option<(usize, u32)> {
        self.random.percent(60).then(|| (self.random.below(stock), self.random.within(1..=3) as u32))
    }

    /// `lead` is the position of the first Pokémon that can fight.
    fn fight(&mut self, foe: Foe, party: usize, lead: usize, count: impl Fn(&str) -> u32) -> Fight {
        use engine::Health::{Fainted, Full, Hurt};
        use engine::Outcome::{Caught, Fled, Lost, Won};
        let is_wild = matches!(foe, Foe::Roaming(..) | Foe::Standing(..));
        let item = self.random.pick(if is_wild {
            &["poke-ball", "poke-ball", "great-ball", "potion"]
        } else {
            &["potion"]
        });
        let used =
            Some((item, count(item).min(self.random.pick(&[0, 1, 1, 3])))).filter(|&(_, count)| count > 0);
        let outcome = match self.random.pick(&[Won, Won, Won, Caught, Caught, Caught, Fled, Lost]) {
            Caught | Fled if matches!(foe, Foe::Trainer(..)) => Won,
            Caught if is_wild && used.is_none_or(|(item, _)| item == "potion") => Won,
            outcome => outcome,
        };
        let fates = (0..party).map(|member| {
            let harms = if member == lead { &[Full, Hurt][..] } else { &[Full, Hurt, Fainted] };
            (
                self.random.pick(&[0, 1, 3, 16]),
                if outcome == Lost { Fainted } else { self.random.pick(harms) },
            )
        });
        Fight { outcome, used, fates: fates.collect() }
    }
}

impl Choices for Dice {
    fn answer(&mut self, _: engine::Question) -> bool {
        self.random.percent(75)
    }

    fn partner(&mut self, among: &[Species]) -> usize {
        self.random.below(among.len())
    }

    fn period(&mut self) -> PartOfDay {
        [PartOfDay::Morning, PartOfDay::Day, PartOfDay::Night][self.period]
    }

    fn encounter(&mut self, pool: Pool, _: f64) -> Option<(Species, u8)> {
        let among: Vec<_> =
            pool.entries().map(|wild| (wild.species.number() as u16, wild.lowest, wild.highest)).collect();
        self.lure(&among).map(|(species, level)| (Species::numbered(species.into()).unwrap(), level))
    }

    fn wander(&mut self, _: NpcId) -> (Dir, bool) {
        self.stroll()
    }

    fn purchase(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        self.shop(stock.len()).map(|(position, count)| (stock[position], count))
    }

    fn battle(&mut self, battle: &Battle, party: &mut [engine::Pokemon], bag: &mut Bag) -> engine::Outcome {
        let lead = party.iter().position(|pokemon| pokemon.health != engine::Health::Fainted).unwrap();
        let fight = self
            .fight(translate::foe(battle.foe), party.len(), lead, |key| bag[Item::with_key(key).unwrap()]);
        if let Some((key, count)) = fight.used {
            bag[Item::with_key(key).unwrap()] -= count;
        }
        for (pokemon, (levels, harm)) in party.iter_mut().zip(fight.fates) {
            (pokemon.level, pokemon.health) = (pokemon.level + levels, pokemon.health.max(harm));
        }
        fight.outcome
    }

    fn is_female(&mut self, _: Species) -> bool {
        self.random.percent(50)
    }

    fn evolution(&mut self, _: &engine::Pokemon, ways: &[Evolution]) -> Option<usize> {
        self.maybe_below(ways.len())
    }

    fn boarder(&mut self, party: &[engine::Pokemon]) -> Option<usize> {
        self.maybe_below(party.len())
    }
}

impl Decider for Dice {
    fn answer(&mut self, _: Question) -> bool {
        self.random.percent(75)
    }

    fn partner(&mut self, among: &[u16]) -> usize {
        self.random.below(among.len())
    }

    fn clock(&mut self) -> &'static str {
        ["morning", "day", "night"][self.period]
    }

    fn encounter(&mut self, among: &[Candidate]) -> Option<(u16, u8)> {
        self.lure(among)
    }

    fn wander(&mut self) -> (Tile, bool) {
        let (dir, steps) = self.stroll();
        (translate::dir(dir), steps)
    }

    fn purchase(&mut self, _: &Npc, stock: &[facts::Item], _: i64) -> Option<(facts::Item, i64)> {
        self.shop(stock.len()).map(|(position, count)| (stock[position], count.into()))
    }

    fn battle(&mut self, foe: Foe, profile: &mut Profile, cap: u8) -> Outcome {
        let lead = profile.party.iter().position(|pokemon| pokemon.health != Health::Fainted).unwrap();
        let fight = self.fight(foe, profile.party.len(), lead, |key| profile.count(key) as u32);
        if let Some((item, count)) = fight.used {
            profile.add(item, -i64::from(count));
        }
        for (pokemon, (levels, harm)) in profile.party.iter_mut().zip(fight.fates) {
            pokemon.level += levels.min(cap.saturating_sub(pokemon.level));
            pokemon.health = pokemon.health.max(translate::health(harm));
        }
        translate::outcome(fight.outcome)
    }

    fn is_female(&mut self) -> bool {
        self.random.percent(50)
    }

    fn evolution(&mut self, into: &[u16]) -> Option<usize> {
        self.maybe_below(into.len())
    }

    fn boarder(&mut self, party: &[Pokemon]) -> Option<usize> {
        self.maybe_below(party.len())
    }
}
