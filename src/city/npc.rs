use serde::{Serialize, Serializer};

use super::record::{Record, is_default};
use super::{Decimal, Extra, NpcStory, Point, Script};
use crate::catalog::{Difficulty, Dir, FieldMove, Role, Weather};

/// Anyone or anything that stands on a map: a person, a Pokémon, a sign, an item or an obstacle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Npc {
    pub at: Point,
    /// A look, `custom:ID`, or `""` for whatever is not a person.
    pub sprite: String,
    pub creature: Option<Creature>,
    pub dir: Dir,
    pub name: String,
    /// Pages are parted by an empty line.
    pub dialogue: String,
    pub role: Role,
    pub wander: bool,
    pub patrol: Option<Patrol>,
    pub approach: bool,
    /// What they hand over on the first talk, or what an item ball holds.
    pub gift: Option<Gift>,
    pub hidden: bool,
    /// The hours that a berry tree takes to grow back.
    pub grow: Option<Decimal>,
    pub field: Option<FieldMove>,
    pub script: Option<Script>,
    pub shop: Vec<String>,
    pub trainer: Option<Box<Trainer>>,
    pub portrait: Option<String>,
    pub hide_portrait: bool,
    pub story: NpcStory,
    pub extra: Extra,
}

/// The Pokémon that someone on a map is.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Creature {
    pub species: i32,
    pub level: i32,
    /// The id of an uploaded sprite.
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<String>,
}

/// A round that someone walks, starting from their own tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Patrol {
    pub points: Vec<Point>,
    #[serde(rename = "loop")]
    pub looped: bool,
    pub run: bool,
    pub pause: Decimal,
}

/// Some number of one item.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Gift {
    pub item: String,
    pub count: i32,
}

/// What makes someone a trainer.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Trainer {
    pub team: Vec<Member>,
    pub gym: bool,
    pub badge: String,
    pub defeat: String,
    #[serde(skip_serializing_if = "is_default")]
    pub lines: BattleLines,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: BattleRules,
}

/// A Pokémon in a trainer's team.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Member {
    pub species: i32,
    pub level: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub held: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub ability: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub nature: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub nickname: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub shiny: bool,
}

/// What a trainer says during the battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BattleLines {
    #[serde(skip_serializing_if = "is_default")]
    pub last: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub low: Option<String>,
}

/// How one trainer's battle differs from the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BattleRules {
    #[serde(skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "is_default")]
    pub weather: Option<Weather>,
    #[serde(skip_serializing_if = "is_default")]
    pub scene: Option<String>,
    #[serde(rename = "noItems", skip_serializing_if = "is_default")]
    pub no_items: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub double: bool,
}

impl Serialize for Npc {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::new(serializer, &self.extra)
            .always("x", &self.at.x)
            .always("y", &self.at.y)
            .always("sprite", &self.sprite)
            .when_set("creature", &self.creature)
            .always("dir", &self.dir)
            .always("name", &self.name)
            .always("dialogue", &self.dialogue)
            .always("role", &self.role)
            .always("wander", &self.wander)
            .when_set("path", &self.patrol)
            .when_set("approach", &self.approach)
            .when_set("gift", &self.gift)
            .when_set("hidden", &self.hidden)
            .when_set("grow", &self.grow)
            .when_set("field", &self.field)
            .when_set("script", &self.script)
            .when_set("shop", &self.shop)
            .when_set("trainer", &self.trainer)
            .when_set("portrait", &self.portrait)
            .when_set("hidePortrait", &self.hide_portrait)
            .when_set("story", &self.story)
            .end()
    }
}
