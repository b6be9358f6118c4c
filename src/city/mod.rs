//! The City model, which is the game as DreamMist stores it, and its JSON.

mod flags;
mod game;
mod geometry;
mod grid;
mod imported;
mod json;
mod labels;
mod map;
mod npc;
mod path;
pub mod read;
mod record;
mod script;
pub mod share;
mod story;
mod tile_set;
mod tilesets;
mod zone;

pub use flags::FLAG_PREFIX;
pub use game::{City, Intro, OUTSIDE, Rules};
pub use geometry::{Point, Rect, Size};
pub use grid::Grid;
pub use imported::{AsImported, Change, ChangeKind, add_crowns, crowns};
pub use json::{Decimal, Json};
pub use labels::Labels;
pub use map::{Backdrop, Door, Map, Trigger};
pub use npc::{BattleLines, BattleRules, Creature, Gift, Member, Npc, Patrol, Trainer};
pub use path::{FieldPath, Segment};
pub use record::Extra;
pub use script::{Action, Actor, Check, Script};
pub use story::{NpcStory, Quest, Reward, Step};
pub use tile_set::TileSet;
pub use tilesets::TILESETS;
pub use zone::{Encounter, Zone};
