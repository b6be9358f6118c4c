//! Who is where, whom they see, and how they walk.

use super::Turn;
use crate::catalog::{Dir, Layer, Role};
use crate::city::{Actor, Patrol, Point};
use crate::engine::{Body, Choices, Condition, Effect, Event, Flag, Gait, Host, Obstruction, Pose, StepId};

/// A `come` or a `back` gives up after so many steps.
const LONGEST_WALK: usize = 60;

/// The ways that lead nearer to a tile: across first, and then up or down.
pub fn ways_towards(from: Point, to: Point) -> impl Iterator<Item = Dir> {
    let ways = [
        (to.x > from.x, Dir::Right),
        (to.x < from.x, Dir::Left),
        (to.y > from.y, Dir::Down),
        (to.y < from.y, Dir::Up),
    ];
    ways.into_iter().filter_map(|(leads_nearer, dir)| leads_nearer.then_some(dir))
}

impl<H: Host> Turn<'_, '_, H> {
    pub(in crate::engine) fn pose(&self, index: usize) -> Pose {
        self.visit.pose(index, self.person(index).npc)
    }

    pub(super) fn set_pose(&mut self, pose: Pose) {
        self.visit.set_pose(pose, self.person(pose.index).npc);
    }

    fn is_staged(&mut self, index: usize) -> bool {
        let person = self.person(index);
        self.is_between(person.after, person.until)
    }

    /// Whether the story has someone there, and they have not been beaten or picked up.
    pub fn is_present(&mut self, index: usize) -> bool {
        let id = self.id(index);
        let gone = match self.person(index).npc.role {
            Role::Wild => Some(Flag::Beaten(id)),
            Role::Item => Some(Flag::Taken(id)),
            Role::Raid => Some(Flag::Harvested(id)),
            Role::Talk | Role::Trainer | Role::Healer | Role::Shop | Role::Obstacle | Role::Daycare => None,
        };
        self.is_staged(index) && gone.is_none_or(|flag| !self.has(flag))
    }

    /// Whether someone is drawn on the map, and so takes up their tile.
    pub fn is_shown(&mut self, index: usize) -> bool {
        let pose = self.pose(index);
        self.person(index).body != Body::None && !pose.is_cleared && (pose.lingers || self.is_present(index))
    }

    /// Whether someone is shown, or their den is.
    pub fn takes_up_tile(&mut self, index: usize) -> bool {
        if self.person(index).has_den() { self.is_staged(index) } else { self.is_shown(index) }
    }

    /// Takes away those who were beaten in a cutscene.
    pub(super) fn refresh(&mut self) {
        while let Some(&pose) = self.visit.poses.iter().find(|pose| pose.lingers) {
            self.set_pose(Pose { lingers: false, ..pose });
        }
    }

    /// The first of the `npcs` whose tile this is now, present or not, who passes a test.
    pub(super) fn find_at(
        &mut self,
        at: Point,
        mut test: impl FnMut(&mut Self, usize) -> bool,
    ) -> Option<usize> {
        let residents = self.world.residents(self.visit.map, at);
        let mut least = 0;
        loop {
            let at_home = residents.clone().find(|&index| index >= least && self.pose(index).at == at);
            let moved = self.visit.poses.iter().find(|pose| pose.index >= least && pose.at == at);
            let index = at_home.into_iter().chain(moved.map(|pose| pose.index)).min()?;
            if test(self, index) {
                return Some(index);
            }
            least = index + 1;
        }
    }

    pub(super) fn obstacle_at(&mut self, at: Point) -> Option<usize> {
        self.find_at(at, |turn, index| {
            matches!(turn.person(index).body, Body::Obstacle(_)) && turn.is_shown(index)
        })
    }

    pub(super) fn den_at(&mut self, at: Point) -> Option<usize> {
        self.world
            .residents(self.visit.map, at)
            .find(|&index| self.person(index).has_den() && self.is_staged(index))
    }

    /// Whoever takes up a tile, other than the one who wants to go there.
    pub(super) fn occupant(&mut self, at: Point, mover: Actor) -> Option<Actor> {
        if mover != Actor::Player && self.visit.at == at {
            return Some(Actor::Player);
        }
        if !self.board().homes.contains(at) && self.visit.poses.iter().all(|pose| pose.at != at) {
            return None;
        }
        let shown = self.find_at(at, |turn, index| Actor::Npc(index) != mover && turn.is_shown(index));
        shown.or_else(|| self.den_at(at)).map(Actor::Npc)
    }

    pub(super) fn closed_gate(&mut self, at: Point) -> Option<StepId> {
        if !self.board().gated.contains(at) {
            return None;
        }
        self.world.gate(self.map()[Layer::Gate].get(at)).filter(|&step| !self.has(Flag::Done(step)))
    }

    pub(super) fn check_unoccupied(&mut self, at: Point, mover: Actor) -> Result<(), Obstruction> {
        match self.occupant(at, mover) {
            Some(occupant) => Err(Obstruction::Occupant(occupant)),
            None if mover == Actor::Player && self.host.is_obstructed(at) => Err(Obstruction::Unknown),
            None => Ok(()),
        }
    }

    /// Whether a tile has no closed gate and nobody on it.
    pub fn check_free(&mut self, at: Point, mover: Actor) -> Result<(), Obstruction> {
        match self.closed_gate(at) {
            Some(step) => Err(Obstruction::Gate(step)),
            None => self.check_unoccupied(at, mover),
        }
    }

    /// Whether a plain step onto a tile can be taken. Only the player's may end on a ledge or on surf water.
    pub(super) fn check_step(&mut self, at: Point, mover: Actor) -> Result<(), Obstruction> {
        self.board().check_terrain(at, mover)?;
        self.check_free(at, mover)
    }

    /// Turns someone, and takes a step unless it is blocked.
    pub(super) fn stride(&mut self, who: Actor, dir: Dir, gait: Gait) -> bool {
        let from = self.tile_of(who);
        self.face(who, dir);
        let to = from.step(dir);
        if let Err(by) = self.check_step(to, who) {
            self.host.emit(Event::Blocked { who, at: to, by });
            return false;
        }
        match who {
            Actor::Player => (self.visit.at, self.visit.follower) = (to, self.visit.follower.map(|_| from)),
            Actor::Npc(index) => self.set_pose(Pose { at: to, ..self.pose(index) }),
        }
        self.host.emit(Event::Moved { who, to, gait });
        true
    }

    fn tile_of(&self, who: Actor) -> Point {
        match who {
            Actor::Player => self.visit.at,
            Actor::Npc(index) => self.pose(index).at,
        }
    }

    pub fn face(&mut self, who: Actor, dir: Dir) {
        match who {
            Actor::Player => self.visit.facing = dir,
            Actor::Npc(index) => self.set_pose(Pose { dir, ..self.pose(index) }),
        }
    }

    /// The first free way that leads someone nearer to a tile. DreamMist has no path finding.
    fn free_way(&mut self, index: usize, goal: Point) -> Option<Dir> {
        let from = self.pose(index).at;
        ways_towards(from, goal).find(|&dir| self.check_step(from.step(dir), Actor::Npc(index)).is_ok())
    }

    /// Says whether they got there.
    pub(super) fn head_for(&mut self, index: usize, goal: Point) -> bool {
        for _ in 0..LONGEST_WALK {
            let Some(dir) = self.free_way(index, goal) else { break };
            self.stride(Actor::Npc(index), dir, Gait::Scripted);
        }
        self.pose(index).at == goal
    }

    /// Walks someone to the nearest free tile beside the player. Says whether they end beside them.
    pub(super) fn come(&mut self, index: usize) -> bool {
        let (player, from) = (self.visit.at, self.pose(index).at);
        let mut sides = [Dir::Up, Dir::Down, Dir::Left, Dir::Right].map(|dir| player.step(dir));
        sides.sort_by_key(|side| side.distance(from));
        let goal =
            sides.into_iter().find(|&side| side == from || self.check_step(side, Actor::Npc(index)).is_ok());
        if let Some(goal) = goal {
            self.head_for(index, goal);
        }
        let end = self.pose(index).at;
        let towards_player = ways_towards(end, player).next().filter(|_| end.distance(player) == 1);
        if let Some(dir) = towards_player {
            self.face(Actor::Npc(index), dir);
            self.face(Actor::Player, dir.opposite());
        }
        towards_player.is_some()
    }

    /// Whether someone sees the player and wants to walk up.
    fn spots(&mut self, index: usize) -> bool {
        let Pose { at, dir, .. } = self.pose(index);
        self.board().sees(at, dir, self.visit.at) && self.is_watching(index)
    }

    /// Whether someone would walk up to a player that they saw.
    pub fn is_watching(&mut self, index: usize) -> bool {
        let (person, id) = (self.person(index), self.id(index));
        let is_trainer = person.npc.role == Role::Trainer;
        person.npc.watches()
            && self.is_shown(index)
            && self.has_passed(person.requires)
            && !self.has(if is_trainer { Flag::Beaten(id) } else { Flag::Approached(id) })
            && (!is_trainer || self.host.test(Condition::CanFight))
            && !self.host.overlooks(id)
    }

    pub(super) fn first_watcher(&mut self) -> Option<usize> {
        self.world.watchers[self.visit.map].iter().copied().find(|&index| self.spots(index))
    }

    /// A watcher walks up, through anything, and stays there.
    pub fn challenge(&mut self, index: usize) {
        self.host.emit(Event::Spotted(self.id(index)));
        let mut pose = self.pose(index);
        while pose.at.distance(self.visit.at) > pose.at.step(pose.dir).distance(self.visit.at).max(1) {
            pose.at = pose.at.step(pose.dir);
            self.host.emit(Event::Moved { who: Actor::Npc(index), to: pose.at, gait: Gait::Walk });
        }
        self.set_pose(pose);
        self.visit.facing = pose.dir.opposite();
        self.greet(index);
    }

    /// The talk with a watcher who has walked up.
    pub fn greet(&mut self, index: usize) {
        if self.person(index).npc.role != Role::Trainer {
            self.host.apply(Effect::Set(Flag::Approached(self.id(index))));
        }
        self.talk_to(index);
    }

    /// One turn of someone who wanders or patrols. They look for the player after each step.
    pub fn roam(&mut self, index: usize) {
        let Some(person) = self.world.people[self.visit.map].get(index) else { return };
        if !person.npc.roams() || !self.is_shown(index) {
            return;
        }
        let has_stepped = match person.npc.patrol.as_ref().filter(|patrol| !patrol.points.is_empty()) {
            Some(patrol) => self.patrol(index, patrol),
            None => self.wander(index),
        };
        if has_stepped && self.spots(index) {
            self.challenge(index);
        }
    }

    fn wander(&mut self, index: usize) -> bool {
        let (id, who) = (self.id(index), Actor::Npc(index));
        let (dir, steps) = self.host.choices().wander(id);
        self.face(who, dir);
        let is_in_range = self.person(index).npc.wander_area().contains(self.pose(index).at.step(dir));
        steps && is_in_range && self.stride(who, dir, Gait::Walk)
    }

    fn patrol(&mut self, index: usize, patrol: &Patrol) -> bool {
        let (mut pose, last) = (self.pose(index), patrol.points.len() as u32);
        let goal =
            pose.stop.checked_sub(1).map_or(self.person(index).npc.at, |stop| patrol.points[stop as usize]);
        let Some(ahead) = ways_towards(pose.at, goal).next() else {
            if patrol.looped {
                pose.stop = (pose.stop + 1) % (last + 1);
            } else {
                pose.is_returning = pose.stop == last || pose.is_returning && pose.stop > 0;
                pose.stop = if pose.is_returning { pose.stop - 1 } else { pose.stop + 1 };
            }
            self.set_pose(pose);
            return false;
        };
        let dir = self.free_way(index, goal).unwrap_or(ahead);
        self.stride(Actor::Npc(index), dir, Gait::Walk)
    }
}
