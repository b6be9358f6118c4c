use serde::{Serialize, Serializer};

use super::Decimal;
use super::record::is_default;
use crate::catalog::Dir;

/// A cutscene that someone plays instead of their usual part.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Script {
    pub actions: Vec<Action>,
    pub once: bool,
}

/// One thing that a cutscene does. `who` is a position in the map's `npcs`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Action {
    Say {
        text: String,
        #[serde(skip_serializing_if = "is_default")]
        who: Option<usize>,
    },
    Ask {
        text: String,
        #[serde(skip_serializing_if = "is_default")]
        who: Option<usize>,
        yes: Vec<Action>,
        no: Vec<Action>,
    },
    If {
        check: Check,
        then: Vec<Action>,
        #[serde(rename = "else")]
        otherwise: Vec<Action>,
    },
    Come {
        who: usize,
    },
    Move {
        who: Actor,
        steps: Vec<Dir>,
    },
    Face {
        who: Actor,
        dir: Dir,
    },
    Back {
        who: usize,
    },
    Wait {
        seconds: Decimal,
    },
    Battle {
        who: usize,
    },
    Give {
        item: String,
        count: i32,
    },
    Take {
        item: String,
        count: i32,
    },
    Pokemon {
        species: i32,
        level: i32,
    },
    Starter {
        species: Vec<i32>,
        level: i32,
    },
    /// Takes money when the amount is below 0.
    Money {
        amount: i32,
    },
    Heal,
    Step {
        step: String,
    },
    Warp {
        to: String,
        x: i32,
        y: i32,
    },
}

/// What an `if` asks of the player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "has", rename_all = "lowercase")]
pub enum Check {
    Item { item: String, count: i32 },
    Step { step: String },
    Money { amount: i32 },
    Pokemon { species: i32 },
    Badges { count: i32 },
}

/// Whoever is moved or turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Actor {
    Player,
    Npc(usize),
}

impl Action {
    /// The two branches of an `ask` or an `if`, each with the name of its field.
    pub fn branches(&self) -> impl Iterator<Item = (&'static str, &[Self])> {
        let both = match self {
            Self::Ask { yes, no, .. } => Some([("yes", &yes[..]), ("no", &no[..])]),
            Self::If { then, otherwise, .. } => Some([("then", &then[..]), ("else", &otherwise[..])]),
            Self::Say { .. }
            | Self::Come { .. }
            | Self::Move { .. }
            | Self::Face { .. }
            | Self::Back { .. }
            | Self::Wait { .. }
            | Self::Battle { .. }
            | Self::Give { .. }
            | Self::Take { .. }
            | Self::Pokemon { .. }
            | Self::Starter { .. }
            | Self::Money { .. }
            | Self::Heal
            | Self::Step { .. }
            | Self::Warp { .. } => None,
        };
        both.into_iter().flatten()
    }

    /// The position in the map's `npcs` of whoever it is about.
    pub fn who(&self) -> Option<usize> {
        match *self {
            Self::Say { who, .. } | Self::Ask { who, .. } => who,
            Self::Come { who } | Self::Back { who } | Self::Battle { who } => Some(who),
            Self::Move { who: Actor::Npc(who), .. } | Self::Face { who: Actor::Npc(who), .. } => Some(who),
            Self::Move { who: Actor::Player, .. }
            | Self::Face { who: Actor::Player, .. }
            | Self::If { .. }
            | Self::Wait { .. }
            | Self::Give { .. }
            | Self::Take { .. }
            | Self::Pokemon { .. }
            | Self::Starter { .. }
            | Self::Money { .. }
            | Self::Heal
            | Self::Step { .. }
            | Self::Warp { .. } => None,
        }
    }

    /// Whether it walks the player elsewhere or warps them, as a guard's trigger does.
    pub fn displaces_player(&self) -> bool {
        matches!(self, Self::Move { who: Actor::Player, .. } | Self::Warp { .. })
    }

    /// Calls `visit` with each of the actions, in every branch.
    pub fn each<'a>(actions: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for action in actions {
            visit(action);
            for (_, branch) in action.branches() {
                Self::each(branch, visit);
            }
        }
    }

    /// Whether any of the actions, in any branch, passes a test.
    pub fn any(actions: &[Self], test: &mut impl FnMut(&Self) -> bool) -> bool {
        actions
            .iter()
            .any(|action| test(action) || action.branches().any(|(_, branch)| Self::any(branch, test)))
    }
}

impl Serialize for Actor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Player => serializer.serialize_str("player"),
            Self::Npc(index) => index.serialize(serializer),
        }
    }
}
