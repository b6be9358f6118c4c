use serde::{Serialize, Serializer};

use super::Extra;
use super::record::{Record, is_default};
use crate::catalog::Blocker;

/// A step of the main story or of a side quest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub id: String,
    /// Its number in the `gate` grid.
    pub n: i32,
    pub name: String,
    pub goal: Option<String>,
    pub quest: Option<String>,
    /// What the player reads on bumping into one of its gates.
    pub blocked: String,
    pub blocker: Option<Blocker>,
    /// What an `object` blocker looks like.
    pub tile: Option<i32>,
    pub extra: Extra,
}

/// A side quest.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Quest {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<String>,
}

/// Someone's part in the story. Steps go by their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct NpcStory {
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub until: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub requires: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub locked: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub completes: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub done: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub reward: Reward,
}

/// What is given on completing a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Reward {
    #[serde(skip_serializing_if = "is_default")]
    pub species: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub balls: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub potions: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub money: i32,
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::new(serializer, &self.extra)
            .always("id", &self.id)
            .always("n", &self.n)
            .always("name", &self.name)
            .when_set("goal", &self.goal)
            .when_set("quest", &self.quest)
            .always("blocked", &self.blocked)
            .when_set("blocker", &self.blocker)
            .when_set("tile", &self.tile)
            .end()
    }
}
