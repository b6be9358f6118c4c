use super::{Stat, Status, Type};
use crate::catalog::Weather;

/// What an ability does. Most do nothing in DreamMist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    Nothing,
    /// Strengthens moves of a type at a third of its HP or less.
    Pinch(Type),
    DoublesAttack,
    Guts,
    ThickFat,
    CompoundEyes,
    /// Moves of a type do nothing to it.
    Ignores(Type),
    /// The same, and they heal it.
    Absorbs(Type),
    Prevents(Status),
    /// May give a status to whoever hits it with a physical move.
    Afflicts(Status),
    RoughSkin,
    Intimidate,
    /// Foes cannot lower this stat, or with `None` any.
    Guards(Option<Stat>),
    Sturdy,
    /// Twice as fast in a weather.
    Hastened(Weather),
    /// Harder to hit in a weather.
    Veiled(Weather),
    IceBody,
    SpeedBoost,
    ShedSkin,
    NaturalCure,
    RunAway,
}

impl Ability {
    pub fn with_key(key: &str) -> Self {
        match key {
            "overgrow" => Self::Pinch(Type::Grass),
            "blaze" => Self::Pinch(Type::Fire),
            "torrent" => Self::Pinch(Type::Water),
            "swarm" => Self::Pinch(Type::Bug),
            "huge-power" | "pure-power" => Self::DoublesAttack,
            "guts" => Self::Guts,
            "thick-fat" => Self::ThickFat,
            "compound-eyes" => Self::CompoundEyes,
            "levitate" => Self::Ignores(Type::Ground),
            "flash-fire" => Self::Ignores(Type::Fire),
            "water-absorb" => Self::Absorbs(Type::Water),
            "volt-absorb" => Self::Absorbs(Type::Electric),
            "insomnia" | "vital-spirit" => Self::Prevents(Status::Sleep),
            "limber" => Self::Prevents(Status::Paralysis),
            "immunity" => Self::Prevents(Status::Poison),
            "water-veil" => Self::Prevents(Status::Burn),
            "static" => Self::Afflicts(Status::Paralysis),
            "flame-body" => Self::Afflicts(Status::Burn),
            "poison-point" => Self::Afflicts(Status::Poison),
            "effect-spore" => Self::Afflicts(Status::Sleep),
            "rough-skin" => Self::RoughSkin,
            "intimidate" => Self::Intimidate,
            "clear-body" | "white-smoke" => Self::Guards(None),
            "hyper-cutter" => Self::Guards(Some(Stat::Attack)),
            "keen-eye" => Self::Guards(Some(Stat::Accuracy)),
            "sturdy" => Self::Sturdy,
            "swift-swim" => Self::Hastened(Weather::Rain),
            "sand-rush" => Self::Hastened(Weather::Sandstorm),
            "slush-rush" => Self::Hastened(Weather::Snow),
            "sand-veil" => Self::Veiled(Weather::Sandstorm),
            "snow-cloak" => Self::Veiled(Weather::Snow),
            "ice-body" => Self::IceBody,
            "speed-boost" => Self::SpeedBoost,
            "shed-skin" => Self::ShedSkin,
            "natural-cure" => Self::NaturalCure,
            "run-away" => Self::RunAway,
            _ => Self::Nothing,
        }
    }

    pub fn stops(self, kind: Type) -> bool {
        self == Self::Ignores(kind) || self == Self::Absorbs(kind)
    }

    pub(super) fn guards(self, stat: Stat) -> bool {
        self == Self::Guards(None) || self == Self::Guards(Some(stat))
    }

    pub(super) fn shelters_from(self, weather: Weather) -> bool {
        self == Self::Hastened(weather)
            || self == Self::Veiled(weather)
            || self == Self::IceBody && weather == Weather::Snow
    }
}
