//! Money, badges and items.
//!
//! Most of what a player gets comes once, from a ball, a gift or a won battle. Each such source is a fact,
//! so that the order of collecting does not matter. Only what is taken, or given repeatedly, is a number.

use rustc_hash::FxHashMap;

use super::{ActionId, Fact, Facts, Ledger};
use crate::catalog::{Method, Role, kit};
use crate::check::subject::{Subject, Who};
use crate::city::{Action, Check, Npc};

/// Something that a player has a number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset<'c> {
    Money,
    Badges,
    Item(&'c str),
}

pub struct Counter<'c> {
    pub asset: Asset<'c>,
    pub start: i32,
    /// The facts that each add an amount.
    pub sources: Vec<(Fact, i32)>,
    /// The facts that each mean that so many can be had, whatever has been taken.
    pub supplies: Vec<(Fact, i32)>,
    /// The most that anything asks for.
    pub highest_asked: i32,
    /// All `take`s together.
    pub taken: i32,
    pub is_given_repeatedly: bool,
}

impl<'c> Asset<'c> {
    /// What a check asks for, and how much of it.
    pub fn asked_by(check: &'c Check) -> Option<(Self, i32)> {
        match *check {
            Check::Item { ref item, count } => Some((Self::Item(item), count)),
            Check::Money { amount } => Some((Self::Money, amount)),
            Check::Badges { count } => Some((Self::Badges, count)),
            Check::Step { .. } | Check::Pokemon { .. } => None,
        }
    }

    /// What an action gives or, below 0, takes.
    pub fn changed_by(action: &'c Action) -> Option<(Self, i32)> {
        match *action {
            Action::Give { ref item, count } => Some((Self::Item(item), count)),
            Action::Take { ref item, count } => Some((Self::Item(item), -count)),
            Action::Money { amount } => Some((Self::Money, amount)),
            _ => None,
        }
    }
}

impl Counter<'_> {
    /// What the sources among some facts add up to.
    pub fn sum(&self, has: impl Fn(Fact) -> bool) -> i32 {
        self.sources
            .iter()
            .filter(|&&(fact, _)| has(fact))
            .fold(0, |sum, &(_, amount)| sum.saturating_add(amount))
    }

    pub fn sum_of(&self, facts: &Facts) -> i32 {
        self.sum(|fact| facts.contains(fact))
    }

    pub fn is_only_facts(&self) -> bool {
        self.taken == 0 && !self.is_given_repeatedly
    }
}

/// What someone sells.
pub fn stock_of(npc: &Npc) -> Vec<&str> {
    match npc.role {
        Role::Shop if npc.shop.is_empty() => kit::USUAL_STOCK.map(|item| item.key()).into(),
        Role::Shop => npc.shop.iter().map(String::as_str).collect(),
        _ => Vec::new(),
    }
}

impl<'c> Ledger<'c> {
    pub fn counter(&self, asset: Asset) -> Option<usize> {
        self.counters.iter().position(|counter| counter.asset == asset)
    }

    pub(super) fn ask_for(&mut self, asset: Asset<'c>, amount: i32) {
        if let Some(counter) = self.counter(asset) {
            self.counters[counter].highest_asked = self.counters[counter].highest_asked.max(amount);
            return;
        }
        let kit =
            kit::STARTING_ITEMS.into_iter().map(|(item, count)| (Asset::Item(item.key()), count as i32));
        let start = kit
            .chain([(Asset::Money, kit::STARTING_MONEY as i32)])
            .find(|&(own, _)| own == asset)
            .map_or(0, |(_, start)| start);

        self.counters.push(Counter {
            asset,
            start,
            sources: Vec::new(),
            supplies: Vec::new(),
            highest_asked: amount,
            taken: 0,
            is_given_repeatedly: false,
        });
    }

    pub(super) fn add_counters(&mut self, subject: &Subject<'c>) {
        subject.everyone().filter_map(|who| who.npc.hm()).for_each(|hm| self.ask_for(Asset::Item(hm), 1));
        if subject
            .city
            .zones
            .iter()
            .flat_map(|zone| &zone.creatures)
            .any(|wild| wild.method == Some(Method::Fish))
        {
            kit::RODS.into_iter().for_each(|rod| self.ask_for(Asset::Item(rod.key()), 1));
        }
        let mut changes = Vec::new();
        for scene in &subject.scenes {
            Action::each(scene.actions, &mut |action| match action {
                Action::If { check, .. } if !self.is_idle(action) => {
                    Asset::asked_by(check)
                        .into_iter()
                        .for_each(|(asset, amount)| self.ask_for(asset, amount));
                }
                _ => changes.extend(Asset::changed_by(action).map(|change| (change, action, scene.once))),
            });
        }
        // Takes come first, since they settle whether a gift can be worth having twice.
        changes.sort_by_key(|&((_, amount), ..)| amount);
        changes
            .into_iter()
            .for_each(|((asset, amount), action, once)| self.add_change(asset, amount, action, once));

        let has_shop = subject.everyone().any(|who| who.npc.role == Role::Shop);
        let mut badges = FxHashMap::default();
        for who in subject.everyone() {
            self.add_supplies(who, has_shop);
            self.add_prizes(who);
            let Some(leader) = who.npc.trainer.as_ref().filter(|trainer| trainer.gym && who.npc.has_team())
            else {
                continue;
            };
            let name = if leader.badge.is_empty() { &subject.city.maps[who.map].name } else { &leader.badge };
            self.marks[who.map][who.index].badge =
                *badges.entry(name).or_insert_with(|| self.source(None, &[(Asset::Badges, 1)]));
        }
    }

    fn add_change(&mut self, asset: Asset, amount: i32, action: &Action, once: bool) {
        let Some(index) = self.counter(asset) else { return };
        let counter = &mut self.counters[index];
        if amount <= 0 {
            counter.taken = counter.taken.saturating_sub(amount);
        } else if once || counter.taken == 0 && amount >= counter.highest_asked {
            let fact = self.source(None, &[(asset, amount)]);
            self.single_gives.extend(fact.map(|fact| (ActionId::of(action), fact)));
        } else {
            counter.is_given_repeatedly = true;
        }
    }

    /// Makes a fact add some amounts. If it is not given, there is one only where any of them is counted.
    fn source(&mut self, mut fact: Option<Fact>, amounts: &[(Asset, i32)]) -> Option<Fact> {
        for &(asset, amount) in amounts.iter().filter(|&&(_, amount)| amount > 0) {
            if let Some(counter) = self.counter(asset) {
                let fact = *fact.get_or_insert_with(|| self.fact());
                self.counters[counter].sources.push((fact, amount));
            }
        }
        fact
    }

    fn supply(&mut self, item: &str, amount: i32) -> Option<Fact> {
        let counter = self.counter(Asset::Item(item))?;
        let known = self.counters[counter]
            .supplies
            .iter()
            .find(|&&(_, other)| other == amount)
            .map(|&(fact, _)| fact);
        known.or_else(|| {
            let fact = self.fact();
            self.counters[counter].supplies.push((fact, amount));
            Some(fact)
        })
    }

    fn add_supplies(&mut self, who: Who, has_shop: bool) {
        let npc = who.npc;
        let mut supplies: Vec<_> =
            stock_of(npc).into_iter().filter_map(|item| self.supply(item, i32::MAX)).collect();
        if npc.role == Role::Healer && !has_shop {
            supplies.extend(
                kit::STARTING_ITEMS
                    .into_iter()
                    .filter_map(|(item, _)| self.supply(item.key(), kit::REFILL as i32)),
            );
        }
        supplies.extend(npc.gift.as_ref().and_then(|gift| match npc.role {
            Role::Item if npc.grow.is_some() => self.supply(&gift.item, i32::MAX),
            role => self.source(
                self.marks(who).settled.filter(|_| role == Role::Item),
                &[(Asset::Item(&gift.item), gift.count)],
            ),
        }));
        self.marks[who.map][who.index].supplies = supplies;
    }

    fn add_prizes(&mut self, who: Who) {
        let (balls, reward) = (Asset::Item(kit::BALL.key()), &who.npc.story.reward);
        let amounts = [
            (Asset::Money, reward.money),
            (balls, reward.balls),
            (Asset::Item(kit::POTION.key()), reward.potions),
        ];
        self.marks[who.map][who.index].reward = self.source(None, &amounts);
        if let Some(trainer) = who.npc.trainer.as_ref().filter(|_| who.npc.has_team()) {
            let prize = trainer
                .team
                .iter()
                .map(|member| member.level)
                .max()
                .unwrap_or(0)
                .saturating_mul(kit::PRIZE_MONEY as i32);
            self.source(
                self.marks(who).settled,
                &[(Asset::Money, prize), (balls, kit::GYM_BALLS as i32 * i32::from(trainer.gym))],
            );
        }
    }
}
