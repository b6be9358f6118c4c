//! Who stands where, and under which rules.

use std::ops::{Index, IndexMut};

use super::damage::stage_factor;
use super::{Ability, Creature, Stat, Status};
use crate::catalog::{Difficulty, Weather};
use crate::city::Trainer;
use crate::engine::{Bag, MapId, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Wild,
    Raid,
    Trainer,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub kind: Kind,
    pub difficulty: Difficulty,
    pub weather: Weather,
    /// It holds only if both sides have two Pokémon able to fight.
    pub is_double: bool,
    pub shuts_bag: bool,
    pub cap: u8,
}

impl Rules {
    /// Against a wild Pokémon, in clear weather and with no cap.
    pub const WILD: Self = Self {
        kind: Kind::Wild,
        difficulty: Difficulty::Easy,
        weather: Weather::Clear,
        is_double: false,
        shuts_bag: false,
        cap: 100,
    };

    /// On a map, against a trainer or else a wild Pokémon.
    pub fn on(world: &World, map: MapId, trainer: Option<&Trainer>, badges: u32) -> Self {
        let wild = Self { weather: world.city.maps[map].weather, cap: world.cap(badges), ..Self::WILD };
        trainer.map_or(wild, |Trainer { rules, .. }| Self {
            kind: Kind::Trainer,
            difficulty: rules.difficulty.unwrap_or(world.city.rules.difficulty),
            weather: rules.weather.unwrap_or(wild.weather),
            is_double: rules.double,
            shuts_bag: rules.no_items,
            cap: wild.cap,
        })
    }
}

/// In the order of speed ties and of the end of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Ally,
    SecondAlly,
    Foe,
    SecondFoe,
}

impl Place {
    pub const ALL: [Self; 4] = [Self::Ally, Self::SecondAlly, Self::Foe, Self::SecondFoe];
    pub const ALLIES: [Self; 2] = [Self::Ally, Self::SecondAlly];
    pub const FOES: [Self; 2] = [Self::Foe, Self::SecondFoe];

    pub fn is_foe(self) -> bool {
        matches!(self, Self::Foe | Self::SecondFoe)
    }

    pub(super) fn opposite(self) -> [Self; 2] {
        if self.is_foe() { Self::ALLIES } else { Self::FOES }
    }

    pub(super) fn partner(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// What a Pokémon has only while it stands in a place.
#[derive(Clone, Copy, Default)]
pub(super) struct Stand {
    /// Its position in its team. It is `None` if nobody has stood here.
    pub member: Option<usize>,
    pub stages: [i8; 8],
    pub flinches: bool,
    pub is_protected: bool,
    /// How many Protects in a row have worked.
    pub protects: u8,
}

/// A battle as it stands. A place indexes whoever is or last was in it.
pub struct Field<'f> {
    pub rules: Rules,
    pub party: &'f mut [Creature],
    pub foes: &'f mut [Creature],
    pub bag: &'f mut Bag,
    /// How many have begun.
    pub turns: u32,
    pub(super) stands: [Stand; 4],
}

impl<'f> Field<'f> {
    /// Nobody is out yet.
    pub fn new(rules: Rules, party: &'f mut [Creature], foes: &'f mut [Creature], bag: &'f mut Bag) -> Self {
        Self { rules, party, foes, bag, turns: 0, stands: [Stand::default(); 4] }
    }

    fn team(&self, place: Place) -> &[Creature] {
        if place.is_foe() { self.foes } else { self.party }
    }

    /// The position in its team of whoever is in a place.
    pub fn member(&self, place: Place) -> Option<usize> {
        self.stands[place as usize].member
    }

    pub fn is_standing(&self, place: Place) -> bool {
        self.member(place).is_some_and(|member| self.team(place)[member].is_able())
    }

    /// The places across from one that have someone able in them.
    pub fn facing(&self, place: Place) -> impl Iterator<Item = Place> {
        place.opposite().into_iter().filter(|&other| self.is_standing(other))
    }

    /// The positions of those who could be sent into a place.
    pub fn reserves(&self, place: Place) -> impl Iterator<Item = usize> {
        let (team, out) = (self.team(place), [place, place.partner()].map(|own| self.member(own)));
        (0..team.len()).filter(move |&member| team[member].is_able() && !out.contains(&Some(member)))
    }

    pub fn stage(&self, place: Place, stat: Stat) -> i8 {
        self.stands[place as usize].stages[stat as usize]
    }

    pub fn speed(&self, place: Place) -> f64 {
        let own = &self[place];
        f64::from(own.stat(Stat::Speed))
            * stage_factor(self.stage(place, Stat::Speed), 2.0)
            * if own.status == Some(Status::Paralysis) { 0.5 } else { 1.0 }
            * if own.ability == Ability::Hastened(self.rules.weather) { 2.0 } else { 1.0 }
    }

    /// The chance that the player gets away from a wild Pokémon or a raid. It can be above 1.
    pub fn escape_chance(&self) -> f64 {
        match self[Place::Ally].ability {
            Ability::RunAway => 1.0,
            _ => 0.3 + self.speed(Place::Ally) / (2.0 * self.speed(Place::Foe).max(1.0)),
        }
    }
}

impl Index<Place> for Field<'_> {
    type Output = Creature;

    fn index(&self, place: Place) -> &Creature {
        &self.team(place)[self.member(place).unwrap_or(0)]
    }
}

impl IndexMut<Place> for Field<'_> {
    fn index_mut(&mut self, place: Place) -> &mut Creature {
        let member = self.member(place).unwrap_or(0);
        if place.is_foe() { &mut self.foes[member] } else { &mut self.party[member] }
    }
}
