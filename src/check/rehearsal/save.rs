//! A save that is decided bit by bit, as a cutscene asks about it, and then stays as decided.

use fixedbitset::FixedBitSet;

use crate::catalog::Species;
use crate::city::Point;
use crate::engine::{
    ActionId, Asset, Battle, Choices, Condition, Effect, Event, Flag, Host, NpcId, Odometer, Op, Outcome,
    Question, World,
};

/// Goes through every way that the decisions can fall, or else picks among them.
#[derive(Default)]
pub struct Decisions {
    pub odometer: Odometer,
    /// The state of a linear congruential generator, once it picks.
    pub seed: Option<u64>,
}

impl Decisions {
    pub fn choose(&mut self, options: usize) -> usize {
        let Some(seed) = &mut self.seed else { return self.odometer.choose(options) };
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (*seed >> 33) as usize % options.max(1)
    }

    /// `false` first, so that the first run is that of the newest save.
    fn flip(&mut self) -> bool {
        self.choose(2) == 1
    }
}

/// What is known of how much the player has of something.
#[derive(Clone, Copy)]
pub struct Amount {
    least: u32,
    /// Set once a test has found less than some amount.
    pub most: Option<u32>,
    /// What the run has given, less what it has taken.
    pub net: i64,
    /// Whether the player had some at the start.
    pub was_had: bool,
}

/// What one run found of the save, and what it did to it.
#[derive(Default)]
pub struct Trace {
    pub events: Vec<Event>,
    /// The flags that were read, with their values at the start.
    pub assumed: Vec<(Flag, bool)>,
    pub set: Vec<Flag>,
    pub amounts: Vec<(Asset, Amount)>,
    /// The species that were looked for in the party, and whether they were there at the start.
    pub party: Vec<(Species, bool)>,
    pub received: Vec<Species>,
    /// The actions that take more than the player is known to have.
    pub overdrafts: Vec<ActionId>,
}

pub struct LazySave<'s, 'c> {
    pub world: &'s World<'c>,
    /// The actions that are worth playing.
    pub slice: &'s FixedBitSet,
    pub decisions: &'s mut Decisions,
    pub trace: Trace,
    pub work: usize,
}

fn lookup<K: PartialEq + Copy>(known: &mut Vec<(K, bool)>, key: K, decisions: &mut Decisions) -> bool {
    if let Some(&(_, value)) = known.iter().find(|(own, _)| *own == key) {
        return value;
    }
    let value = decisions.flip();
    known.push((key, value));
    value
}

impl Trace {
    fn amount(&mut self, asset: Asset) -> &mut Amount {
        let position = self.amounts.iter().position(|&(own, _)| own == asset).unwrap_or_else(|| {
            self.amounts.push((asset, Amount { least: 0, most: None, net: 0, was_had: false }));
            self.amounts.len() - 1
        });
        &mut self.amounts[position].1
    }

    /// The flags that had a value at the start.
    pub fn flags(&self, value: bool) -> impl Iterator<Item = Flag> {
        self.assumed.iter().filter(move |own| own.1 == value).map(|own| own.0)
    }

    pub fn actions(&self) -> impl Iterator<Item = ActionId> {
        self.events.iter().filter_map(|event| if let Event::Acted(id) = *event { Some(id) } else { None })
    }
}

impl Amount {
    fn change(&mut self, by: i64) {
        let add = |amount: u32| (i64::from(amount) + by).clamp(0, u32::MAX.into()) as u32;
        (self.least, self.most, self.net) = (add(self.least), self.most.map(add), self.net + by);
    }

    fn is_at_least(&mut self, wanted: u32, decisions: &mut Decisions) -> bool {
        if self.least >= wanted || self.most.is_some_and(|most| most < wanted) {
            return self.least >= wanted;
        }
        let holds = decisions.flip();
        if holds {
            (self.least, self.was_had) = (wanted, true);
        } else {
            self.most = Some(wanted - 1);
        }
        holds
    }
}

impl Choices for LazySave<'_, '_> {
    fn answer(&mut self, _: Question) -> bool {
        !self.decisions.flip()
    }
}

impl Host for LazySave<'_, '_> {
    fn choices(&mut self) -> &mut impl Choices {
        self
    }

    fn emit(&mut self, event: Event) {
        if let Event::Acted(id) = event
            && let Op::Apply(Effect::Take(asset, count)) = self.world.action(id).op
            && self.trace.amount(asset).least < count
        {
            self.trace.overdrafts.push(id);
        }
        self.work += 1;
        self.trace.events.push(event);
    }

    fn test(&mut self, condition: Condition) -> bool {
        let trace = &mut self.trace;
        self.work += 1 + (trace.assumed.len() + trace.set.len()) / 16;
        match condition {
            Condition::Flag(Flag::Woken(_)) | Condition::HasFollower | Condition::Repels(_) => false,
            Condition::Flag(flag) => {
                trace.set.contains(&flag) || lookup(&mut trace.assumed, flag, self.decisions)
            }
            Condition::AtLeast(asset, wanted) => trace.amount(asset).is_at_least(wanted, self.decisions),
            Condition::InParty(species) => {
                trace.received.contains(&species) || lookup(&mut trace.party, species, self.decisions)
            }
            Condition::HasPokemon | Condition::CanFight | Condition::CanSurf => true,
        }
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Set(flag) => self.trace.set.push(flag),
            Effect::Give(asset, count) => self.trace.amount(asset).change(count.into()),
            Effect::Take(asset, count) => self.trace.amount(asset).change(-i64::from(count)),
            // It costs a player with no money nothing, and keeps any gift of money from piling up.
            Effect::HalveMoney => {
                let money = self.trace.amount(Asset::Money);
                (money.least, money.net) = (money.least / 2, money.net.min(0));
            }
            Effect::Receive(species, _) => self.trace.received.push(species),
            Effect::TopUp(..) | Effect::Heal | Effect::Rematched(_) => {}
        }
    }

    fn count_step(&mut self, _: Point) -> bool {
        false
    }

    fn rematches(&self, _: NpcId) -> u8 {
        0
    }

    fn fight(&mut self, _: &Battle) -> Outcome {
        if self.decisions.flip() { Outcome::Lost } else { Outcome::Won }
    }

    fn visit_day_care(&mut self) {}

    fn skips(&mut self, action: ActionId) -> bool {
        !self.slice.contains(action.index())
    }
}
