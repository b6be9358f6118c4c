//! Steps and quests.

use super::context::id_of;
use super::origins::Origin;
use super::{Context, extra};
use crate::ast::{key, values};
use crate::catalog::Blocker;
use crate::city::{City, Quest, Step};

/// What a gate says if its step has no `blocked`.
pub const BLOCKED: &str = "The way is blocked for now.";

pub fn lower(cx: &mut Context, city: &mut City, root: &mut Origin) {
    let game = cx.game;
    for (n, &(statement, quest)) in (1..).zip(&game.steps) {
        let (blocker, tile) = match statement.value(key::Blocker) {
            None => (None, None),
            Some(values::Blocker::Wall) => (Some(Blocker::Wall), None),
            Some(values::Blocker::Person) => (Some(Blocker::Person), None),
            Some(&values::Blocker::Tile(tile)) => (Some(Blocker::Object), Some(tile)),
        };
        let mut step = Step {
            id: id_of(statement),
            n,
            name: statement.title().value,
            goal: statement.value(key::Goal).cloned(),
            quest: quest.map(|quest| id_of(game.quests[quest])),
            blocked: statement.value(key::Blocked).map_or(BLOCKED, String::as_str).into(),
            blocker,
            tile,
            extra: Default::default(),
        };
        extra::apply(cx, statement, &mut step);
        city.story.push(step);
    }
    for statement in &game.quests {
        city.quests.push(Quest {
            id: id_of(statement),
            name: statement.title().value,
            after: cx.step_id(statement.value(key::After)),
        });
    }
    root.add_list("story", game.steps.iter().map(|(step, _)| Origin::of(step, &None)).collect());
    root.add_list("quests", game.quests.iter().map(|quest| Origin::of(quest, &None)).collect());
}
