//! What DreamMist accepts without cutting or clamping. Text lengths count UTF-16 units.

use std::ops::RangeInclusive;

pub const MAP_SIDE: RangeInclusive<i32> = 6..=128;
pub const INNER_MAPS: usize = 40;
/// How many maps mistc lowers or walks: far more than DreamMist keeps, and few enough to fit in memory.
pub const MAPS_HANDLED: usize = 200;

/// The name of a city, author, map, zone, quest or trigger.
pub const TITLE_LENGTH: usize = 40;
pub const PERSON_NAME_LENGTH: usize = 24;
pub const NICKNAME_LENGTH: usize = 12;
pub const SCRIPT_TEXT_LENGTH: usize = 1000;
pub const INTRO_LENGTH: usize = 2000;

pub const ACTIONS_IN_A_LIST: usize = 100;
pub const STEPS_IN_A_MOVE: usize = 50;
pub const STARTERS: usize = 6;
pub const TEAM: usize = 6;
pub const MOVES: usize = 4;
pub const LEVEL_CAPS: usize = 17;

pub const LEVEL: RangeInclusive<i32> = 1..=100;
/// How many items one `give` or `take` moves.
pub const SCRIPT_ITEMS: RangeInclusive<i32> = 1..=99;
/// How many items a check can ask for.
pub const BAG_ITEMS: RangeInclusive<i32> = 1..=999;
pub const MONEY: RangeInclusive<i32> = 0..=999_999;
pub const BADGES: RangeInclusive<i32> = 0..=99;
pub const WARP_COORDINATE: RangeInclusive<i32> = 0..=999;
pub const WAIT_SECONDS: RangeInclusive<f64> = 0.0..=10.0;

/// A text or a list that import cuts short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Author,
    MapTitle,
    ZoneTitle,
    QuestTitle,
    TriggerTitle,
    Intro,
    ScriptText,
    InnerMaps,
    LevelCaps,
    Actions,
    Steps,
    Starters,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Self::Author | Self::MapTitle | Self::ZoneTitle | Self::QuestTitle | Self::TriggerTitle => {
                TITLE_LENGTH
            }
            Self::Intro => INTRO_LENGTH,
            Self::ScriptText => SCRIPT_TEXT_LENGTH,
            Self::InnerMaps => INNER_MAPS,
            Self::LevelCaps => LEVEL_CAPS,
            Self::Actions => ACTIONS_IN_A_LIST,
            Self::Steps => STEPS_IN_A_MOVE,
            Self::Starters => STARTERS,
        }
    }
}

/// The length of a text as DreamMist counts it.
pub fn text_length(text: &str) -> usize {
    text.encode_utf16().count()
}
