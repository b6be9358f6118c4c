//! What someone on a map is, as far as the rules care.

use super::Body;
use crate::catalog::{FieldMove, Role};
use crate::city::{Action, Npc, Rect};

/// How far from home a wanderer goes, on each axis.
const WANDER_RANGE: i32 = 2;

impl Npc {
    pub fn is_sign(&self) -> bool {
        self.sprite.is_empty() && self.creature.is_none() && !matches!(self.role, Role::Item | Role::Obstacle)
    }

    /// Whether it is the same figure as `earlier`, and takes over from it, as a `from` does.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.story.after.is_some()
            && self.story.after == earlier.story.until
            && (&self.name, &self.sprite) == (&earlier.name, &earlier.sprite)
    }

    /// Whether it is a trainer who never appears, and is only there for a cutscene to battle.
    pub fn is_understudy(&self) -> bool {
        self.has_team() && self.story.after.is_some() && self.story.after == self.story.until
    }

    pub fn body(&self) -> Body {
        match self.role {
            Role::Obstacle => Body::Obstacle(self.field.unwrap_or_default()),
            Role::Item if self.hidden && !self.is_berry_tree() => Body::None,
            Role::Item => Body::Item,
            _ if self.is_sign() => Body::None,
            _ => Body::Figure,
        }
    }

    /// Whether it takes up its tile while it is there.
    pub fn blocks(&self) -> bool {
        self.body() != Body::None
    }

    pub fn is_berry_tree(&self) -> bool {
        self.role == Role::Item && self.grow.is_some_and(|hours| hours.0 != 0.0)
    }

    /// Whether a cutscene can move it.
    pub fn can_walk(&self) -> bool {
        self.body() == Body::Figure
    }

    pub fn roams(&self) -> bool {
        (self.wander || self.patrol.as_ref().is_some_and(|patrol| !patrol.points.is_empty()))
            && self.can_walk()
    }

    /// The tiles that it may step onto when it wanders.
    pub fn wander_area(&self) -> Rect {
        Rect::tile(self.at).grown(WANDER_RANGE)
    }

    pub fn has_team(&self) -> bool {
        self.role == Role::Trainer && self.trainer.as_ref().is_some_and(|trainer| !trainer.team.is_empty())
    }

    /// Whether a cutscene's `battle` can be with it.
    pub fn can_battle(&self) -> bool {
        self.has_team() || self.role == Role::Wild && self.creature.is_some()
    }

    /// Whether it walks up to a player that it sees.
    pub fn watches(&self) -> bool {
        (self.role == Role::Trainer || self.approach) && self.can_walk()
    }

    /// Whether the player can take it off its tile.
    pub fn can_be_cleared(&self) -> bool {
        matches!(self.role, Role::Obstacle | Role::Wild) || self.role == Role::Item && !self.is_berry_tree()
    }

    /// What talking to it plays. Items and obstacles ignore their scripts.
    pub fn actions(&self) -> &[Action] {
        self.script
            .as_ref()
            .filter(|_| !matches!(self.role, Role::Item | Role::Obstacle))
            .map_or(&[], |script| &script.actions)
    }

    /// Whether their `done` text stands in for all else, once their step is done.
    pub fn has_done_text(&self) -> bool {
        self.story.completes.is_some()
            && self.story.done.as_ref().is_some_and(|text| !text.is_empty())
            && self.role != Role::Healer
    }

    /// The key of the HM that clears it, if it is an obstacle.
    pub fn hm(&self) -> Option<&'static str> {
        (self.role == Role::Obstacle).then(|| self.field.unwrap_or_default().hm().key())
    }

    pub fn is_boulder(&self) -> bool {
        self.role == Role::Obstacle && self.field == Some(FieldMove::Strength)
    }
}
