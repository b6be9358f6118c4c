//! A save in which whatever has come about may be true or false, and all else is false.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Fact;
use crate::catalog::Item;
use crate::city::Point;
use crate::engine::{
    ActionId, Asset, Battle, Choices, Condition, Effect, Event, Flag, Foe, Host, Line, NpcId, Odometer,
    Outcome, Passage, Question, Spot, StepId,
};

/// What matters of one run, in order.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Gained(Fact),
    /// An action was due. Each is played apart, so that decisions add up and do not multiply.
    Deferred(ActionId),
    Warped(Spot),
    /// The obstacle that was addressed can be got out of the way.
    Cleared,
    /// A `requires` was not met.
    Locked,
}

pub struct Relaxed<'r> {
    /// Each gives one badge.
    pub gyms: &'r [NpcId],
    /// With `None` anything may be true.
    pub facts: Option<&'r FxHashMap<Fact, usize>>,
    /// The steps that cannot be false.
    pub done: &'r FxHashSet<StepId>,
    pub has_partner: bool,
    pub odometer: Odometer,
    pub log: RefCell<Vec<Entry>>,
    /// What was asked for, and has not come about.
    pub missing: &'r mut Vec<Fact>,
}

impl Relaxed<'_> {
    fn decide(&mut self, fact: Fact) -> bool {
        if self.facts.is_none_or(|facts| facts.contains_key(&fact)) {
            return self.odometer.flip();
        }
        if !self.missing.contains(&fact) {
            self.missing.push(fact);
        }
        false
    }

    fn may_have_badges(&mut self, count: u32) -> bool {
        let Some(facts) = self.facts else { return true };
        let wins = self.gyms.iter().map(|&gym| Fact::Flag(Flag::Beaten(gym)));
        let (won, missing): (Vec<_>, Vec<_>) = wins.partition(|win| facts.contains_key(win));
        let has_enough = won.len() >= count as usize;
        if !has_enough {
            self.missing.extend(missing);
        }
        has_enough
    }

    fn record(&mut self, entry: Entry) {
        self.log.get_mut().push(entry);
    }
}

impl Choices for Relaxed<'_> {
    fn answer(&mut self, _: Question) -> bool {
        self.odometer.flip()
    }

    fn purchase(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        self.log.get_mut().extend(stock.iter().map(|&item| Entry::Gained(Fact::Item(item))));
        None
    }
}

impl Host for Relaxed<'_> {
    fn choices(&mut self) -> &mut impl Choices {
        self
    }

    fn emit(&mut self, event: Event) {
        match event {
            Event::Arrived(spot, Passage::Warp) => self.record(Entry::Warped(spot)),
            Event::Cleared(_) | Event::Strengthened => self.record(Entry::Cleared),
            Event::Said(Line::Locked(_)) => self.record(Entry::Locked),
            _ => {}
        }
    }

    fn test(&mut self, condition: Condition) -> bool {
        match condition {
            Condition::Flag(Flag::Done(step)) if self.done.contains(&step) => true,
            Condition::Flag(flag) => self.decide(Fact::Flag(flag)),
            Condition::AtLeast(_, 0) | Condition::CanSurf => true,
            Condition::AtLeast(Asset::Item(item), _) => self.decide(Fact::Item(item)),
            Condition::AtLeast(Asset::Badges, count) => self.may_have_badges(count) && self.odometer.flip(),
            Condition::AtLeast(Asset::Money, _) => self.odometer.flip(),
            Condition::InParty(_) => self.has_partner && self.odometer.flip(),
            Condition::HasPokemon | Condition::CanFight => self.has_partner,
            Condition::HasFollower | Condition::Repels(_) => false,
        }
    }

    fn apply(&mut self, effect: Effect) {
        let fact = match effect {
            Effect::Set(flag) => Fact::Flag(flag),
            Effect::Give(Asset::Item(item), _) | Effect::TopUp(item, _) => Fact::Item(item),
            Effect::Receive(_, level) => Fact::Pokemon(level),
            Effect::Give(Asset::Money | Asset::Badges, _)
            | Effect::Take(..)
            | Effect::HalveMoney
            | Effect::Heal
            | Effect::Rematched(_) => return,
        };
        self.record(Entry::Gained(fact));
    }

    fn count_step(&mut self, _: Point) -> bool {
        false
    }

    fn rematches(&self, _: NpcId) -> u8 {
        0
    }

    fn fight(&mut self, battle: &Battle) -> Outcome {
        if matches!(battle.foe, Foe::Wild { .. }) && !self.odometer.flip() {
            return Outcome::Fled;
        }
        if let Some((_, level)) = battle.foe.pokemon() {
            self.record(Entry::Gained(Fact::Pokemon(level)));
        }
        Outcome::Won
    }

    fn visit_day_care(&mut self) {}

    fn skips(&mut self, action: ActionId) -> bool {
        self.log.borrow_mut().push(Entry::Deferred(action));
        true
    }
}
