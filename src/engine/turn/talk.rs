//! Addressing what the player faces.

use super::Turn;
use crate::catalog::{FieldMove, Role, kit};
use crate::city::{Actor, Point};
use crate::engine::{
    Asset, Body, Choices, Condition, Effect, Event, Flag, Host, Line, NpcId, Pose, Question, StepId,
};

/// The most of one item that a shop sells at a time.
const MOST_BOUGHT: u32 = 99;

impl<H: Host> Turn<'_, '_, H> {
    pub fn talk(&mut self) {
        let (facing, next) = (self.visit.facing, self.visit.at.step(self.visit.facing));
        let addressed = self.board().addressed(self.visit.at, facing);
        let can_answer =
            |turn: &mut Self, index| turn.person(index).npc.role != Role::Obstacle && turn.is_present(index);
        if let Some(index) = self.obstacle_at(next) {
            self.use_field_move(index, next);
        } else if self.visit.follower == Some(next)
            && !self.visit.is_surfing
            && self.host.test(Condition::CanFight)
        {
            self.say(Line::Follower);
        } else if let Some(index) = self.find_at(addressed, can_answer) {
            if self.person(index).body == Body::Figure {
                self.face(Actor::Npc(index), facing.opposite());
            }
            self.talk_to(index);
        } else if self.den_at(next).is_some() {
            self.say(Line::EmptyDen);
        } else {
            self.fish(next);
        }
    }

    /// Talks to someone or uses a field move on an obstacle, wherever the player stands.
    pub fn address(&mut self, index: usize) {
        match self.person(index).body {
            Body::Obstacle(_) => self.use_field_move(index, self.pose(index).at),
            Body::None | Body::Item | Body::Figure => self.talk_to(index),
        }
    }

    pub(super) fn say(&mut self, line: Line) {
        self.host.emit(Event::Said(line));
    }

    /// Plays someone's part, wherever they and the player stand.
    pub fn talk_to(&mut self, index: usize) {
        let (id, person) = (self.id(index), self.person(index));
        self.host.emit(Event::Met(id));
        if person.npc.role == Role::Item {
            self.pick_up(id);
        } else if !self.has_passed(person.requires) {
            self.say(Line::Locked(id));
        } else if person.npc.has_done_text() && self.has_passed(person.completes) {
            self.say(Line::Done(id));
        } else if !(person.script.is_empty() || person.plays_once() && self.has(Flag::Played(id))) {
            if person.plays_once() {
                self.host.apply(Effect::Set(Flag::Played(id)));
            }
            let ending = self.run(person.script);
            self.complete_part(id);
            self.warp(ending);
        } else if !self.offer_battle(id) {
            self.serve(id);
        }
    }

    /// The dialogue, a service, the gift and the step of someone who does not battle.
    fn serve(&mut self, id: NpcId) {
        let person = self.world.person(id);
        self.say(Line::Dialogue(id));
        match person.npc.role {
            Role::Healer => self.heal(),
            Role::Shop => self.shop(id),
            Role::Daycare => self.host.visit_day_care(),
            Role::Talk | Role::Trainer | Role::Wild | Role::Raid | Role::Item | Role::Obstacle => {}
        }
        if let Some((item, count)) = person.gift
            && !self.has(Flag::Taken(id))
        {
            self.host.apply(Effect::Give(Asset::Item(item), count));
            self.host.apply(Effect::Set(Flag::Taken(id)));
        }
        self.complete_part(id);
    }

    fn heal(&mut self) {
        self.host.apply(Effect::Heal);
        if !self.world.has_shop {
            for (item, _) in kit::STARTING_ITEMS {
                self.host.apply(Effect::TopUp(item, kit::REFILL));
            }
        }
    }

    fn shop(&mut self, id: NpcId) {
        let stock = self.world.person(id).stock();
        while let Some((item, count)) = self.host.choices().purchase(&stock) {
            let cost = item.price().unwrap_or(0).saturating_mul(count);
            let is_offered = stock.contains(&item) && (1..=MOST_BOUGHT).contains(&count);
            if !is_offered || !self.host.test(Condition::AtLeast(Asset::Money, cost)) {
                return;
            }
            self.host.apply(Effect::Take(Asset::Money, cost));
            self.host.apply(Effect::Give(Asset::Item(item), count));
        }
    }

    fn pick_up(&mut self, id: NpcId) {
        let person = self.world.person(id);
        let Some((item, count)) = person.gift else { return };
        let flag = if person.npc.is_berry_tree() { Flag::Harvested(id) } else { Flag::Taken(id) };
        if self.has(flag) {
            return self.say(Line::Unripe);
        }
        if person.npc.is_berry_tree() && !self.ask(Question::PickBerries(id)) {
            return;
        }
        self.host.apply(Effect::Give(Asset::Item(item), count));
        self.host.apply(Effect::Set(flag));
        self.refresh();
        self.complete_part(id);
    }

    fn use_field_move(&mut self, index: usize, at: Point) {
        let (id, npc) = (self.id(index), self.person(index).npc);
        let field = npc.field.unwrap_or_default();
        let is_on_already = field == FieldMove::Strength && self.visit.has_strength;
        if is_on_already
            || !self.host.test(Condition::AtLeast(Asset::Item(field.hm()), 1))
            || !self.host.test(Condition::HasPokemon)
        {
            return self.say(Line::Obstacle(id));
        }
        if !self.ask(Question::FieldMove(id)) {
            return;
        }
        if field == FieldMove::Strength {
            self.visit.has_strength = true;
            return self.host.emit(Event::Strengthened);
        }
        self.set_pose(Pose { is_cleared: true, ..self.pose(index) });
        self.host.emit(Event::Cleared(id));
        if field == FieldMove::Smash {
            self.disturb_wild(at);
        }
    }

    /// Says whether the step is newly done. One of a quest that is not open yet stays undone.
    pub(super) fn complete(&mut self, step: StepId) -> bool {
        let is_new = !self.has(Flag::Done(step)) && self.has_passed(self.world.prerequisite(step));
        if is_new {
            self.host.apply(Effect::Set(Flag::Done(step)));
            self.host.emit(Event::Completed(step));
            self.refresh();
        }
        is_new
    }

    /// Completes someone's own step. Only that brings their reward.
    pub(super) fn complete_part(&mut self, id: NpcId) {
        let person = self.world.person(id);
        if person.completes.is_some_and(|step| self.complete(step)) {
            for effect in person.reward() {
                self.host.apply(effect);
            }
        }
    }
}
