//! The player's steps, and the ways from map to map.

use std::rc::Rc;

use super::city::{DOWN, Map, Role, Tile, UP, beside, reverse};
use super::facts;
use super::log::{Entry, Obstacle, Question, Who};
use super::play::Play;
use super::state::{Follower, Mark, Person};

impl Play<'_> {
    pub(super) fn go(&mut self, dir: Tile) {
        self.state.facing = dir;
        let ahead = beside(self.state.at, dir);
        if !self.map().has(ahead) && self.cross_edge(ahead, dir) {
            return;
        }
        if self.attempt(dir, "walk") {
            self.finish_step();
            self.slide();
        } else if self.is_gate_shut(self.map(), ahead) {
            self.say("gate");
        }
    }

    fn slide(&mut self) {
        let (mut passed, mut read) = (Vec::new(), 0);
        while let Some(dir) = self.force {
            // A battle that is lost need not be lost again, so what came before it is no loop.
            if self.log[read..].iter().any(|entry| matches!(entry, Entry::Arrived(..))) {
                passed.clear();
            }
            read = self.log.len();
            let (state, profile) = (&self.state, &self.state.profile);
            let progress = (profile.done.len(), profile.marks.len(), state.repel);
            let moment = (state.at, state.facing, dir, state.is_surfing, state.people.clone(), progress);
            if passed.contains(&moment) {
                self.state.is_spinning = true;
                return self.log.push(Entry::Spun);
            }
            passed.push(moment);

            if self.map().arrow(self.state.at).is_some() {
                self.state.facing = dir;
            }
            if self.attempt(dir, "slide") { self.finish_step() } else { self.force = None }
        }
    }

    /// Whether the player moved.
    fn attempt(&mut self, dir: Tile, gait: &'static str) -> bool {
        let (map, ahead) = (self.map(), beside(self.state.at, dir));
        let outcome = if let Some(way_down) = map.ledge(ahead) {
            let landing = beside(ahead, dir);
            let is_jump = way_down == dir
                && !self.state.is_surfing
                && !map.is_surf(landing)
                && map.ledge(landing).is_none();
            match self.obstacle(landing, Who::Player) {
                _ if !is_jump => Err(Obstacle::Ledge),
                Some(Obstacle::Border | Obstacle::Solid) => Err(Obstacle::Ledge),
                Some(obstacle) => Err(obstacle),
                None if self.is_taken(ahead, Who::Player) => Err(Obstacle::Someone),
                None => Ok((landing, "jump")),
            }
        } else if map.is_surf(ahead) {
            if !self.can_surf() {
                Err(Obstacle::Water)
            } else if self.is_gate_shut(map, ahead) {
                Err(Obstacle::Gate)
            } else if self.is_taken(ahead, Who::Player) {
                Err(Obstacle::Someone)
            } else {
                Ok((ahead, if self.state.is_surfing { gait } else { "embark" }))
            }
        } else if let Some(boulder) = self.boulder_to_push(ahead) {
            self.push(boulder, dir);
            return false;
        } else {
            self.obstacle(ahead, Who::Player).map_or(Ok((ahead, gait)), Err)
        };
        match outcome {
            Ok((to, gait)) => {
                self.state.is_surfing = map.is_surf(to);
                self.place(Who::Player, to, gait);
            }
            Err(obstacle) => self.log.push(Entry::Blocked(Who::Player, ahead, obstacle)),
        }
        outcome.is_ok()
    }

    fn can_surf(&self) -> bool {
        self.party_has(|species| facts::species(species).is_water)
    }

    fn boulder_to_push(&self, at: Tile) -> Option<usize> {
        self.field_obstacle(at).filter(|&who| self.state.has_strength && self.npc(who).field == "strength")
    }

    fn push(&mut self, boulder: usize, dir: Tile) {
        let from = self.state.people[boulder].at;
        if self.obstacle(beside(from, dir), Who::Npc(boulder)).is_some() {
            return self.log.push(Entry::Blocked(Who::Player, from, Obstacle::Someone));
        }
        self.person(boulder).at = beside(from, dir);
        self.log.push(Entry::Pushed(boulder, from, dir));
    }

    /// The tree, rock or boulder on a tile.
    pub(super) fn field_obstacle(&self, at: Tile) -> Option<usize> {
        let mut people = self.state.people.iter().zip(&self.map().npcs);
        people.position(|(person, npc)| person.at == at && person.is_drawn && npc.role == Role::Obstacle)
    }

    pub(super) fn place(&mut self, who: Who, to: Tile, gait: &'static str) {
        match who {
            Who::Npc(who) => self.person(who).at = to,
            Who::Player => {
                if let Some(follower) = &mut self.state.follower {
                    (follower.at, follower.is_drawn) = (self.state.at, !self.state.is_surfing);
                }
                self.state.at = to;
            }
        }
        self.log.push(Entry::Moved(who, to, gait));
    }

    /// What keeps someone from walking onto a tile.
    pub(super) fn obstacle(&self, at: Tile, who: Who) -> Option<Obstacle> {
        let map = self.map();
        if !map.has(at) {
            Some(Obstacle::Border)
        } else if map.is_solid(at) {
            Some(Obstacle::Solid)
        } else if who != Who::Player && map.is_surf(at) {
            Some(Obstacle::Water)
        } else if who != Who::Player && map.ledge(at).is_some() {
            Some(Obstacle::Ledge)
        } else if self.is_gate_shut(map, at) {
            Some(Obstacle::Gate)
        } else {
            self.is_taken(at, who).then_some(Obstacle::Someone)
        }
    }

    fn is_gate_shut(&self, map: &Map, at: Tile) -> bool {
        let number = map.get(&map.gate, at);
        number != 0
            && self
                .city
                .story
                .iter()
                .find(|step| step.n == number)
                .is_some_and(|step| !self.is_done(&step.id))
    }

    /// Whether anyone or anything but `asker` is on a tile.
    fn is_taken(&self, at: Tile, asker: Who) -> bool {
        let is_there = |(who, person): (usize, &Person)| {
            let npc = self.npc(who);
            let has_body = || match npc.role {
                Role::Item => npc.grow > 0.0 || !npc.hidden,
                Role::Obstacle => true,
                _ => npc.is_figure(),
            };
            person.at == at && person.is_drawn && asker != Who::Npc(who) && has_body() || self.is_den(who, at)
        };
        asker != Who::Player && self.state.at == at || self.state.people.iter().enumerate().any(is_there)
    }

    pub(super) fn is_den(&self, who: usize, at: Tile) -> bool {
        let npc = self.npc(who);
        npc.role == Role::Raid
            && npc.home() == at
            && npc.is_figure()
            && self.is_between(&npc.story.after, &npc.story.until)
    }

    fn finish_step(&mut self) {
        self.state.steps += 1;
        if self.wear_repel() {
            return;
        }
        let (map, at) = (self.map(), self.state.at);
        self.force = map.arrow(at).or(map.is_ice(at).then_some(self.state.facing));
        if let Some(door) = map.doors.iter().find(|door| (door.x, door.y) == at && door.to != "?") {
            self.travel(&door.to, (door.tx, door.ty), "door");
        } else if let Some(trigger) = (0..map.triggers.len()).find(|&trigger| self.fires(trigger)) {
            self.force = None;
            if map.triggers[trigger].once {
                self.mark(Mark::TriggerPlayed, self.first_namesake(trigger));
            }
            self.log.push(Entry::Triggered(trigger));
            self.run(&map.triggers[trigger].actions);
            self.finish_warp();
        } else if let Some(watcher) = (0..map.npcs.len()).find(|&who| self.notices(who)) {
            self.walk_up(watcher);
        } else {
            self.rustle();
        }
    }

    /// Whether it ran out.
    fn wear_repel(&mut self) -> bool {
        let Some((item, left)) = self.state.repel else { return false };
        self.state.repel = (left > 1).then(|| (item, left - 1));
        if left <= 1 {
            self.log.push(Entry::RepelRanOut);
            if self.has(item) && self.ask(Question::AnotherRepel) {
                self.spray(item);
            }
        }
        left <= 1
    }

    fn fires(&self, index: usize) -> bool {
        let (trigger, (x, y)) = (&self.map().triggers[index], self.state.at);
        (trigger.x..trigger.x + trigger.w).contains(&x)
            && (trigger.y..trigger.y + trigger.h).contains(&y)
            && !trigger.actions.is_empty()
            && self.is_between(&trigger.after, &trigger.until)
            && !(trigger.once && self.is(Mark::TriggerPlayed, self.first_namesake(index)))
    }

    /// A save knows a trigger by its id.
    fn first_namesake(&self, trigger: usize) -> usize {
        let triggers = &self.map().triggers;
        triggers.iter().position(|other| other.id == triggers[trigger].id).unwrap()
    }

    fn cross_edge(&mut self, ahead: Tile, dir: Tile) -> bool {
        let here = self.map();
        let is_open = |map: &Map, at| !map.is_solid(at) && map.get(&map.layers.above, at) == 0;
        let on = |map: &Map| beside(beside(here.region.tile(), ahead), reverse(map.region.tile()));
        let mut maps = self.city.maps.iter().enumerate();
        let Some((index, there)) = maps.find(|(_, map)| here.outdoor && map.outdoor && map.has(on(map)))
        else {
            return false;
        };
        let last = (ahead.0.clamp(0, here.width - 1), ahead.1.clamp(0, here.height - 1));
        let can_cross =
            is_open(here, last) && is_open(there, on(there)) && !self.is_gate_shut(there, on(there));
        if can_cross {
            self.load(index, on(there), dir, "edge");
        }
        can_cross
    }

    pub(super) fn finish_warp(&mut self) {
        if let Some((to, tile)) = self.warp.take() {
            self.travel(to, tile, "warp");
        }
    }

    /// A negative `tile` leaves the arrival to the door that leads back.
    fn travel(&mut self, to: &str, tile: Tile, how: &'static str) {
        let Some(index) = self.city.map(to) else {
            return self.load(self.state.map, self.map().spawn.tile(), DOWN, how);
        };
        let there = &self.city.maps[index];
        let (at, facing) = match there.doors.iter().find(|door| door.to == self.map().id) {
            _ if tile.0 >= 0 => (tile, DOWN),
            Some(back) => {
                let away = if back.y >= there.height - 1 { UP } else { DOWN };
                ((back.x, (back.y + away.1).clamp(0, there.height - 1)), away)
            }
            None => (there.spawn.tile(), DOWN),
        };
        self.load(index, at, facing, how);
    }

    pub(super) fn load(&mut self, map: usize, at: Tile, facing: Tile, how: &'static str) {
        (self.state.map, self.state.at, self.state.facing) = (map, at, facing);
        let people = self.map().npcs.iter().enumerate().map(|(who, npc)| Person {
            at: npc.home(),
            facing: npc.facing(),
            is_drawn: self.is_present(who),
            is_cleared: false,
            next_stop: 1,
            is_heading_back: false,
        });
        self.state.people = Rc::new(people.collect());
        (self.force, self.state.has_strength, self.state.is_spinning) = (None, false, false);
        self.state.is_surfing = self.map().is_surf(at) && self.can_surf();
        self.call_follower();
        self.log.push(Entry::Arrived(map, at, how));
    }

    /// Puts the lead Pokémon behind the player.
    pub(super) fn call_follower(&mut self) {
        let lead = self.state.profile.lead().filter(|_| self.city.rules.followers != Some(false));
        self.state.follower = lead.map(|_| {
            let behind = beside(self.state.at, reverse(self.state.facing));
            let fits =
                self.map().has(behind) && !self.map().is_solid(behind) && !self.is_taken(behind, Who::Player);
            let at = if fits { behind } else { self.state.at };
            Follower { at, is_drawn: fits && !self.state.is_surfing }
        });
    }
}
