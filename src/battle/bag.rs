//! Medicine and balls.

use std::ops::ControlFlow::{Break, Continue};

use super::fight::Flow;
use super::{Creature, Event, Fight, Kind, Log, Luck, Place, Player, Status};
use crate::catalog::{Item, ItemKind, kit};
use crate::engine::Outcome;

/// How well each of [`kit::BALLS`] catches.
const BALL_FACTORS: [f64; 4] = [1.0, 1.5, 2.0, 255.0];

fn ball_factor(ball: Item) -> f64 {
    kit::BALLS.into_iter().zip(BALL_FACTORS).find(|&(own, _)| own == ball).map_or(0.0, |(_, factor)| factor)
}

/// The chance that a ball holds a wild Pokémon.
pub fn catch_chance(wild: &Creature, ball: Item) -> f64 {
    chance_with(wild, ball_factor(ball))
}

fn chance_with(wild: &Creature, ball: f64) -> f64 {
    let status = match wild.status {
        None => 1.0,
        Some(Status::Sleep) => 2.0,
        Some(_) => 1.5,
    };
    let (full, hp) = (3.0 * f64::from(wild.max_hp()), f64::from(wild.hp));
    let rate = (full - 2.0 * hp) * f64::from(wild.data.base.capture) * ball * status / full;
    let shake = 1_048_560.0 / (16_711_680.0 / rate.max(1.0)).sqrt().sqrt() / 65_536.0;
    if rate >= 255.0 { 1.0 } else { shake * shake * shake * shake }
}

impl Creature {
    /// The HP that medicine would restore, and whether it would cure.
    pub fn effect_of(&self, medicine: Item) -> (u16, bool) {
        let (hp, cures) = match (medicine.key(), self.status) {
            ("revive", _) if !self.is_able() => (self.share(2), true),
            ("max-revive", _) if !self.is_able() => (u16::MAX, true),
            _ if !self.is_able() => (0, false),
            ("potion", _) => (20, false),
            ("super-potion", _) => (50, false),
            ("hyper-potion", _) => (200, false),
            ("max-potion", _) => (u16::MAX, false),
            ("full-restore", _) => (u16::MAX, true),
            ("full-heal", _)
            | ("antidote", Some(Status::Poison))
            | ("paralyze-heal", Some(Status::Paralysis))
            | ("awakening", Some(Status::Sleep))
            | ("burn-heal", Some(Status::Burn)) => (0, true),
            _ => (0, false),
        };
        (hp.min(self.max_hp() - self.hp), cures && self.status.is_some())
    }

    /// Says whether it helped.
    pub fn take_medicine(&mut self, medicine: Item) -> bool {
        let (hp, cures) = self.effect_of(medicine);
        self.hp += hp;
        self.status = self.status.filter(|_| !cures);
        hp > 0 || cures
    }
}

impl<P: Player, L: Luck, G: Log> Fight<'_, P, L, G> {
    /// Medicine goes to a member of the party, and is used up only if it helps.
    pub(super) fn use_item(&mut self, item: Item, member: usize) -> Flow {
        let field = &mut self.field;
        if field.rules.shuts_bag || field.bag[item] == 0 {
            return Continue(());
        }
        if item.kind() == ItemKind::Ball && field.rules.kind == Kind::Wild {
            field.bag[item] -= 1;
            if self.throw(item, 1.0) {
                return Break(Outcome::Caught);
            }
        } else if field.party.get_mut(member).is_some_and(|own| own.take_medicine(item)) {
            field.bag[item] -= 1;
            self.tell_of_member(member, Event::Item(item));
        }
        Continue(())
    }

    /// A miss is still a win. The overworld's engine takes the ball from the bag.
    pub(super) fn throw_at_raid_boss(&mut self) -> Outcome {
        let best = kit::BALLS.into_iter().rfind(|&ball| self.field.bag[ball] > 0);
        self.field[Place::Foe].update_stats();
        if self.throw(best.unwrap_or(kit::BALL), 2.0) { Outcome::Caught } else { Outcome::Won }
    }

    fn throw(&mut self, ball: Item, bonus: f64) -> bool {
        self.tell(Place::Foe, Event::Item(ball));
        let holds = self.luck.chance(chance_with(&self.field[Place::Foe], ball_factor(ball) * bonus));
        if holds {
            self.tell(Place::Foe, Event::Caught);
        }
        holds
    }
}
