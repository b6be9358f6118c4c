//! The player's own steps, and what each sets off.

use super::Turn;
use crate::catalog::{Behavior, Dir, FieldMove, Layer, Method};
use crate::city::{Actor, Point};
use crate::engine::{
    Body, Condition, Effect, Event, Gait, Host, Line, Obstruction, Passage, Pose, Spot, TriggerId,
};

/// A slide that goes on from the spawn into the same battle ends when that is won. It is cut off after so many losses.
const MOST_BLACKOUTS: usize = 100;

impl<H: Host> Turn<'_, '_, H> {
    pub fn walk(&mut self, dir: Dir) {
        self.visit.facing = dir;
        let next = self.visit.at.step(dir);
        if !self.map().bounds().contains(next) && self.cross_edge(dir) {
            return;
        }
        if self.try_step(dir, Gait::Walk) {
            self.after_step();
            self.slide();
        } else if let Some(step) = self.closed_gate(next) {
            self.host.emit(Event::Said(Line::Gate(step)));
        }
    }

    /// Goes on for as long as ice and push tiles move the player, or until that repeats itself.
    pub fn slide(&mut self) {
        // Brent's cycle detection. A watcher may change what follows, so each may start it over, and so may a blackout.
        let (mut landmark, mut steps, mut horizon) = (None, 0_u32, 1);
        let (mut restarts, mut blackouts) = (self.world.watchers[self.visit.map].len(), 0);
        while let Some(dir) = self.visit.force {
            let here = Some((self.visit.at, self.visit.facing, dir));
            if here == landmark {
                return self.host.emit(Event::Spun);
            }
            steps += 1;
            if steps >= horizon {
                (landmark, steps, horizon) = (here, 0, horizon * 2);
            }
            if self.board().push.contains(self.visit.at) {
                self.visit.facing = dir;
            }
            if !self.try_step(dir, Gait::Slide) {
                self.visit.force = None;
                continue;
            }
            self.has_blacked_out = false;
            let is_met = self.after_step();
            if self.has_blacked_out && blackouts < MOST_BLACKOUTS {
                (landmark, blackouts) = (None, blackouts + 1);
            } else if is_met && restarts > 0 {
                (landmark, restarts) = (None, restarts - 1);
            }
        }
    }

    /// Says whether the player moved.
    fn try_step(&mut self, dir: Dir, gait: Gait) -> bool {
        let from = self.visit.at;
        match self.destination(dir, gait) {
            Ok((to, gait)) => {
                self.visit.at = to;
                self.visit.follower = self.visit.follower.map(|_| from);
                self.host.emit(Event::Moved { who: Actor::Player, to, gait });
                true
            }
            Err(by) => {
                if !self.push_boulder(by, dir) {
                    self.host.emit(Event::Blocked { who: Actor::Player, at: from.step(dir), by });
                }
                false
            }
        }
    }

    fn destination(&mut self, dir: Dir, gait: Gait) -> Result<(Point, Gait), Obstruction> {
        let (board, next) = (self.board(), self.visit.at.step(dir));
        if board.ledges.contains(next) {
            // A ledge's own `solid` and gate are ignored.
            let landing = next.step(dir);
            let is_jump = self.map().behavior(next) == Behavior::Ledge(dir) && !self.visit.is_surfing;
            if !is_jump || !board.bears_people(landing) {
                return Err(Obstruction::Ledge);
            }
            self.check_free(landing, Actor::Player)?;
            self.check_unoccupied(next, Actor::Player)?;
            Ok((landing, Gait::Jump))
        } else if board.surf.contains(next) {
            if !self.host.test(Condition::CanSurf) {
                return Err(Obstruction::Water);
            }
            self.check_free(next, Actor::Player)?;
            let was_surfing = std::mem::replace(&mut self.visit.is_surfing, true);
            Ok((next, if was_surfing { gait } else { Gait::Embark }))
        } else {
            // A boulder can be pushed even off a solid tile or a closed gate.
            if self.visit.has_strength
                && let Some(boulder) = self.boulder_at(next)
            {
                return Err(Obstruction::Occupant(Actor::Npc(boulder)));
            }
            self.check_step(next, Actor::Player)?;
            self.visit.is_surfing = false;
            Ok((next, gait))
        }
    }

    fn boulder_at(&mut self, at: Point) -> Option<usize> {
        self.obstacle_at(at).filter(|&index| self.person(index).body == Body::Obstacle(FieldMove::Strength))
    }

    /// Says whether what stopped the player is a boulder, and moved.
    fn push_boulder(&mut self, by: Obstruction, dir: Dir) -> bool {
        let (board, from) = (self.board(), self.visit.at.step(dir));
        let Obstruction::Occupant(Actor::Npc(index)) = by else { return false };
        let is_on_floor = !board.ledges.contains(from) && !board.surf.contains(from);
        if !self.visit.has_strength
            || !is_on_floor
            || self.boulder_at(from) != Some(index)
            || self.check_step(from.step(dir), Actor::Npc(index)).is_err()
        {
            return false;
        }
        self.set_pose(Pose { at: from.step(dir), ..self.pose(index) });
        self.host.emit(Event::Pushed { boulder: self.id(index), from, dir });
        true
    }

    /// The first of a door, a trigger, a watcher and a wild Pokémon. Says whether it was a watcher.
    fn after_step(&mut self) -> bool {
        let (board, at) = (self.board(), self.visit.at);
        if self.host.count_step(at) {
            return false;
        }
        self.visit.force = if board.ice.contains(at) {
            Some(self.visit.facing)
        } else if board.push.contains(at) {
            board.forced(self.map(), at, self.visit.facing)
        } else {
            None
        };
        if board.doorways.contains(at) {
            self.take_door();
        } else if let Some(trigger) = self.trigger_at(at) {
            self.play_trigger(trigger);
        } else if let Some(watcher) = self.first_watcher() {
            self.challenge(watcher);
            return true;
        } else if board.zones.contains(at) {
            self.meet_wild(at, self.visit.is_surfing.then_some(Method::Surf));
        }
        false
    }

    /// The trigger that a step onto a tile would play.
    pub fn trigger_at(&mut self, at: Point) -> Option<TriggerId> {
        if !self.board().triggers.contains(at) {
            return None;
        }
        let map = self.visit.map;
        let mut triggers = self.world.triggers[map].iter().enumerate();
        let (index, _) =
            triggers.find(|&(index, own)| own.trigger.area.contains(at) && self.is_armed(index))?;
        Some(TriggerId { map, index })
    }

    /// Whether one of this map's triggers is ready to play.
    pub fn is_armed(&mut self, index: usize) -> bool {
        let own = &self.world.triggers[self.visit.map][index];
        !own.actions.is_empty()
            && self.is_between(own.after, own.until)
            && own.spent.is_none_or(|flag| !self.has(flag))
    }

    /// Plays a trigger of this map, wherever the player stands.
    pub fn play_trigger(&mut self, id: TriggerId) {
        let trigger = &self.world.triggers[id.map][id.index];
        self.visit.force = None;
        if let Some(flag) = trigger.spent {
            self.host.apply(Effect::Set(flag));
        }
        self.host.emit(Event::Triggered(id));
        let ending = self.run(trigger.actions);
        self.warp(ending);
    }

    fn cross_edge(&mut self, dir: Dir) -> bool {
        let Some(to @ Spot { map, at }) = self.world.crossing(self.visit.spot(), dir) else { return false };
        let is_open = self.has_passed(self.world.gate(self.world.city.maps[map][Layer::Gate].get(at)));
        if is_open {
            self.load(to, dir, Passage::Edge);
        }
        is_open
    }
}
