//! A Pokémon with all that battles need to know of it.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::dex::SpeciesData;
use super::{Ability, Luck, Move, Type};
use crate::catalog::{Item, Species, natures};
use crate::city::Member;

/// Every IV is this, and there are no EVs.
const IV: u32 = 15;
const RAID_HP: u16 = 5;

/// The first six are in the order of a species' base stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Hp,
    Attack,
    Defense,
    SpAttack,
    SpDefense,
    Speed,
    Accuracy,
    Evasion,
}

impl Stat {
    pub(super) fn with_key(key: &str) -> Option<Self> {
        Some(match key {
            "atk" => Self::Attack,
            "def" => Self::Defense,
            "spa" => Self::SpAttack,
            "spd" => Self::SpDefense,
            "spe" => Self::Speed,
            "accuracy" => Self::Accuracy,
            "evasion" => Self::Evasion,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Sleep,
    Poison,
    Burn,
    Paralysis,
}

impl Status {
    pub fn key(self) -> &'static str {
        match self {
            Self::Sleep => "sleep",
            Self::Poison => "poison",
            Self::Burn => "burn",
            Self::Paralysis => "paralysis",
        }
    }

    pub fn with_key(key: &str) -> Option<Self> {
        [Self::Sleep, Self::Poison, Self::Burn, Self::Paralysis].into_iter().find(|own| own.key() == key)
    }
}

/// The stat that it raises and the one that it lowers, unless it is neutral.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nature(Option<(Stat, Stat)>);

static NATURES: LazyLock<Vec<(&str, Nature)>> = LazyLock::new(|| {
    natures().map(|[key, up, down]| (key, Nature(Stat::with_key(up).zip(Stat::with_key(down))))).collect()
});

impl Nature {
    fn factor(self, stat: Stat) -> f64 {
        match self.0 {
            Some((raised, _)) if raised == stat => 1.1,
            Some((_, lowered)) if lowered == stat => 0.9,
            _ => 1.0,
        }
    }
}

/// A move that a Pokémon knows, and the PP that it has left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Known {
    pub which: Move,
    pub pp: u8,
}

impl From<Move> for Known {
    fn from(which: Move) -> Self {
        Self { which, pp: which.pp }
    }
}

#[derive(Clone, Debug)]
pub struct Creature {
    pub(super) species: Species,
    pub(super) data: &'static SpeciesData,
    pub(super) level: u8,
    pub(super) nature: Nature,
    /// They follow from the three above.
    stats: [u16; 6],
    pub experience: u32,
    pub hp: u16,
    pub status: Option<Status>,
    /// While it sleeps, one more than the moves that it will lose.
    pub(super) sleep: u8,
    pub moves: ArrayVec<Known, 4>,
    pub ability: Ability,
    pub held: Option<Item>,
    pub friendship: u8,
}

impl Creature {
    /// With a random nature and ability.
    pub fn new(species: Species, level: u8, luck: &mut impl Luck) -> Self {
        let data = SpeciesData::of(species);
        let mut creature = Self {
            species,
            data,
            level,
            nature: NATURES[luck.below(NATURES.len())].1,
            stats: [0; 6],
            experience: u32::from(level).pow(3),
            hp: 0,
            status: None,
            sleep: 0,
            moves: usual_moves(data, level),
            ability: data.abilities[luck.below(data.abilities.len())],
            held: None,
            friendship: data.base.friendship,
        };
        creature.update_stats();
        creature
    }

    /// One of a trainer's team, with `boost` added to its level. What the team names wrongly is left to chance.
    pub fn of_team(member: &Member, boost: i32, luck: &mut impl Luck) -> Option<Self> {
        let level = member.level.saturating_add(boost).clamp(1, 100) as u8;
        let mut creature = Self::new(Species::numbered(member.species)?, level, luck);
        if let Some(&(_, nature)) = NATURES.iter().find(|&&(key, _)| member.nature.as_deref() == Some(key)) {
            creature.nature = nature;
            creature.update_stats();
        }
        if let Some(key) =
            member.ability.as_deref().filter(|&key| creature.species.abilities().any(|own| own == key))
        {
            creature.ability = Ability::with_key(key);
        }
        creature.held = member.held.as_deref().and_then(Item::with_key).filter(|item| item.can_be_held());
        let chosen: ArrayVec<_, 4> =
            member.moves.iter().filter_map(|key| Move::with_key(key)).take(4).map(Known::from).collect();
        if !chosen.is_empty() {
            creature.moves = chosen;
        }
        Some(creature)
    }

    pub fn into_raid_boss(mut self) -> Self {
        self.stats[Stat::Hp as usize] *= RAID_HP;
        self.hp = self.max_hp();
        self
    }

    /// It keeps the damage that it has taken.
    pub(super) fn update_stats(&mut self) {
        let (level, damage) = (u32::from(self.level), self.max_hp() - self.hp);
        for stat in [Stat::Hp, Stat::Attack, Stat::Defense, Stat::SpAttack, Stat::SpDefense, Stat::Speed] {
            let core = (2 * u32::from(self.data.base.stats[stat as usize]) + IV) * level / 100;
            self.stats[stat as usize] = match stat {
                Stat::Hp => (core + level + 10) as u16,
                _ => (f64::from(core + 5) * self.nature.factor(stat)) as u16,
            };
        }
        self.hp = self.max_hp().saturating_sub(damage).max(1);
    }

    pub fn species(&self) -> Species {
        self.species
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    pub fn types(&self) -> &'static [Type] {
        &self.data.types
    }

    /// Accuracy and evasion are only stages, and have 0.
    pub fn stat(&self, stat: Stat) -> u16 {
        self.stats.get(stat as usize).copied().unwrap_or(0)
    }

    pub fn max_hp(&self) -> u16 {
        self.stat(Stat::Hp)
    }

    /// The share of its HP that it has left.
    pub fn vigour(&self) -> f64 {
        f64::from(self.hp) / f64::from(self.max_hp())
    }

    pub fn is_able(&self) -> bool {
        self.hp > 0
    }

    /// Whether a healer would change nothing.
    pub fn is_fresh(&self) -> bool {
        self.hp == self.max_hp()
            && self.status.is_none()
            && self.moves.iter().all(|own| own.pp == own.which.pp)
    }

    pub fn heal_fully(&mut self) {
        (self.hp, self.status) = (self.max_hp(), None);
        for known in &mut self.moves {
            known.pp = known.which.pp;
        }
    }

    /// Gives what it really gained.
    pub(super) fn restore(&mut self, amount: u16) -> u16 {
        let gained = amount.min(self.max_hp() - self.hp);
        self.hp += gained;
        gained
    }

    /// One in `parts` of its maximum HP, and at least 1.
    pub(super) fn share(&self, parts: u16) -> u16 {
        (self.max_hp() / parts).max(1)
    }

    pub fn can_get(&self, status: Status) -> bool {
        let immune: &[Type] = match status {
            Status::Sleep => &[],
            Status::Poison => &[Type::Poison, Type::Steel],
            Status::Burn => &[Type::Fire],
            Status::Paralysis => &[Type::Electric],
        };
        self.status.is_none()
            && self.ability != Ability::Prevents(status)
            && !self.types().iter().any(|own| immune.contains(own))
    }
}

/// The last four that it has learnt, of which one is an attack.
fn usual_moves(data: &SpeciesData, level: u8) -> ArrayVec<Known, 4> {
    let learnt = data.learnset.iter().filter(|&&(_, at)| at <= level).map(|&(which, _)| which);
    let mut moves: ArrayVec<_, 4> = learnt.clone().rev().take(4).map(Known::from).collect();
    if !moves.iter().any(|own| own.which.is_attack()) {
        moves.truncate(3);
        moves.extend(
            learnt.rev().find(|own| own.is_attack()).or_else(|| Move::with_key("tackle")).map(Known::from),
        );
    }
    moves.reverse();
    moves
}
