//! Experience, levels, new moves, friendship and evolving.

use super::dex::SpeciesData;
use super::{Creature, Move, Stat, Type};
use crate::catalog::{Evolution, Item, Species};

const SOOTHE_BELL: Item = Item::known("soothe-bell");
/// The friendship at which some Pokémon evolve.
const FRIENDLY: u8 = 220;

/// Whoever decides what a Pokémon with four moves forgets.
pub trait Learner {
    /// The position of the move that gives way, or `None` to decline.
    fn forget(&mut self, creature: &Creature, new: Move) -> Option<usize>;
}

impl Creature {
    /// What it is worth when it faints.
    pub(super) fn worth(&self, is_trainers: bool) -> u32 {
        u32::from(self.data.base.experience) * u32::from(self.level) * if is_trainers { 3 } else { 2 } / 14
    }

    /// Level L takes L³. At or above the cap it gains nothing.
    pub fn gain(&mut self, experience: u32, cap: u8, learner: &mut impl Learner) {
        if self.level >= cap {
            return;
        }
        let needed = |level: u8| u32::from(level).pow(3);
        self.experience = self.experience.saturating_add(experience).min(needed(cap + 1) - 1);
        while self.experience >= needed(self.level + 1) {
            self.level += 1;
            self.update_stats();
            self.befriend(match self.friendship {
                ..100 => 5,
                100..200 => 3,
                _ => 2,
            });
            let level = self.level;
            for &(new, _) in self.data.learnset.iter().filter(|&&(_, at)| at == level) {
                self.learn(new, learner);
            }
        }
    }

    /// As Rare Candies do.
    pub fn grow_to(&mut self, level: u8, learner: &mut impl Learner) {
        self.gain(u32::from(level).pow(3).saturating_sub(self.experience), level, learner);
    }

    /// It must keep an attack.
    fn learn(&mut self, new: Move, learner: &mut impl Learner) {
        if self.moves.iter().any(|own| own.which == new) || self.moves.try_push(new.into()).is_ok() {
            return;
        }
        let keeps_attack = |&slot: &usize| {
            let mut others = self.moves.iter().enumerate().filter(|&(other, _)| other != slot);
            new.is_attack() || others.any(|(_, own)| own.which.is_attack())
        };
        if let Some(slot) = learner.forget(self, new).filter(keeps_attack)
            && let Some(known) = self.moves.get_mut(slot)
        {
            *known = new.into();
        }
    }

    pub fn befriend(&mut self, amount: u8) {
        let bonus = if self.held == Some(SOOTHE_BELL) { amount.div_ceil(2) } else { 0 };
        self.friendship = self.friendship.saturating_add(amount).saturating_add(bonus);
    }

    /// The conditions of an evolution that the overworld's engine cannot judge.
    pub fn is_ready_for(&self, way: &Evolution) -> bool {
        let knows = |test: &dyn Fn(Move) -> bool| self.moves.iter().any(|own| test(own.which));
        (!way.friendship || self.friendship >= FRIENDLY)
            && way.known_move.is_none_or(|key| knows(&|own| own.key == key))
            && way.move_type.is_none_or(|kind| knows(&|own| Some(own.kind) == Type::with_key(kind)))
            && way
                .attack_against_defense
                .is_none_or(|order| self.stat(Stat::Attack).cmp(&self.stat(Stat::Defense)) == order)
    }

    /// It keeps its nature, its ability and its damage, and learns what the new form would have by now.
    pub fn evolve(&mut self, into: Species, learner: &mut impl Learner) {
        let (before, level) = (self.data, self.level);
        (self.species, self.data) = (into, SpeciesData::of(into));
        self.update_stats();
        for &(new, at) in &self.data.learnset {
            let was_learnt = before.learnset.iter().any(|&(own, at)| own == new && at <= level);
            if at == level || !was_learnt && at != 1 && at <= level {
                self.learn(new, learner);
            }
        }
    }
}
