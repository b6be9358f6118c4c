//! The damage of one hit.

use super::{Ability, Creature, Move, Stat, Status, Type};
use crate::catalog::{Item, Weather};

const BOOSTERS: [(Item, Type); 7] = [
    (Item::known("charcoal"), Type::Fire),
    (Item::known("mystic-water"), Type::Water),
    (Item::known("miracle-seed"), Type::Grass),
    (Item::known("magnet"), Type::Electric),
    (Item::known("silk-scarf"), Type::Normal),
    (Item::known("metal-coat"), Type::Steel),
    (Item::known("dragon-scale"), Type::Dragon),
];

impl Creature {
    /// Whether holding an item would help it in any battle that it fights.
    pub fn fights_better_with(&self, item: Item) -> bool {
        let is_boosted = |kind| self.types().contains(&kind) && BOOSTERS.contains(&(item, kind));
        matches!(item.key(), "leftovers" | "quick-claw")
            || self.moves.iter().any(|known| is_boosted(known.which.kind))
    }
}

/// All that bears on a hit, beside the two Pokémon and the move.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub weather: Weather,
    pub attack_stage: i8,
    pub defense_stage: i8,
    /// Whether it has more than one target.
    pub is_spread: bool,
    pub is_critical: bool,
    /// From 0.85 up to 1.
    pub roll: f64,
}

/// What a stage multiplies by. `base` is 2, or 3 for accuracy.
pub(super) fn stage_factor(stage: i8, base: f64) -> f64 {
    if stage >= 0 { (base + f64::from(stage)) / base } else { base / (base - f64::from(stage)) }
}

fn factor(applies: bool, by: f64) -> f64 {
    if applies { by } else { 1.0 }
}

pub(super) fn same_type_bonus(user: &Creature, used: Move) -> f64 {
    factor(user.types().contains(&used.kind), 1.5)
}

/// The attacking and the defending stat.
pub(super) fn stats_for(used: Move) -> (Stat, Stat) {
    if used.is_physical { (Stat::Attack, Stat::Defense) } else { (Stat::SpAttack, Stat::SpDefense) }
}

/// What a hard trainer expects of one hit. They overlook stages and a burn.
pub fn estimate(user: &Creature, target: &Creature, used: Move, weather: Weather) -> u16 {
    let hit =
        Hit { weather, attack_stage: 0, defense_stage: 0, is_spread: false, is_critical: false, roll: 0.925 };
    hit.with_burn(user, target, used, false)
}

impl Hit {
    pub fn damage(self, user: &Creature, target: &Creature, used: Move) -> u16 {
        self.with_burn(user, target, used, user.status == Some(Status::Burn))
    }

    fn with_burn(self, user: &Creature, target: &Creature, used: Move, is_burned: bool) -> u16 {
        let effectiveness = used.kind.against(target.types());
        if effectiveness == 0.0 {
            return 0;
        }
        let physical = match user.ability {
            Ability::Guts => factor(user.status.is_some(), 1.5),
            ability => factor(is_burned, 0.5) * factor(ability == Ability::DoublesAttack, 2.0),
        };
        let (attacking, defending) = stats_for(used);
        let attack = f64::from(user.stat(attacking))
            * (stage_factor(self.attack_stage, 2.0) * factor(used.is_physical, physical));
        let defense = f64::from(target.stat(defending)) * stage_factor(self.defense_stage, 2.0);
        let power = f64::from(used.power) * self.power_factor(user, target, used.kind);
        // A cast rounds down, and needs no call where the processor has no instruction for `floor`.
        let base = (f64::from(2 * user.level / 5 + 2) * power * attack / defense) as u32 / 50 + 2;
        let critical = factor(self.is_critical, 2.0);
        ((f64::from(base) * same_type_bonus(user, used) * effectiveness * critical * self.roll) as u16).max(1)
    }

    fn power_factor(self, user: &Creature, target: &Creature, kind: Type) -> f64 {
        let rain = match (self.weather, kind) {
            (Weather::Rain, Type::Water) => 1.5,
            (Weather::Rain, Type::Fire) => 0.5,
            _ => 1.0,
        };
        factor(user.ability == Ability::Pinch(kind) && user.hp * 3 <= user.max_hp(), 1.5)
            * factor(user.held.is_some_and(|held| BOOSTERS.contains(&(held, kind))), 1.2)
            * rain
            * factor(target.ability == Ability::ThickFat && matches!(kind, Type::Fire | Type::Ice), 0.5)
            * factor(self.is_spread, 0.75)
    }
}
