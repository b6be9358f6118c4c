//! A press of a direction: steps, jumps, slides and pushes, and what each step sets off.

use super::{Ending, Event, Note, Passage, Question, Turn};
use crate::catalog::{Dir, Layer, Method, Role};
use crate::check::subject::Who;
use crate::city::{Encounter, Point};
use crate::engine::{Spot, Stride};
use crate::play::ledger::Want;
use crate::play::state::{Phase, Pose};

impl<'c> Turn<'_, 'c> {
    pub(super) fn press(&mut self, from: Point, dir: Dir) {
        self.state.spot.at = from;
        if !self.map().bounds().contains(from.step(dir)) {
            self.cross(from, dir);
        } else if self.make_way(from.step(dir), dir) {
            self.glide(dir);
        }
    }

    pub(super) fn arrive(&mut self, spot: Spot, passage: Passage) {
        (self.state.spot.map, self.has_arrived) = (spot.map, true);
        self.move_player(spot.at, false);
        self.state.poses.clear();
        self.state.rubble = None;
        self.tell(Event::Arrived(spot, passage));
    }

    pub(super) fn move_player(&mut self, to: Point, is_step: bool) {
        (self.state.spot.at, self.state.has_stepped, self.state.came_from) = (to, is_step, None);
    }

    pub(super) fn black_out(&mut self) {
        self.notes.push(Note::BlackedOut);
        self.arrive(Spot { at: self.map().spawn, ..self.state.spot }, Passage::Blackout);
    }

    fn cross(&mut self, from: Point, dir: Dir) {
        let crossings = &self.game.subject.world.crossings[self.state.spot.map];
        if let Some(crossing) = crossings.iter().find(|crossing| (crossing.from, crossing.dir) == (from, dir))
            && !self.has_closed_gate(crossing.to)
        {
            self.arrive(crossing.to, Passage::Edge);
        }
    }

    fn has_closed_gate(&mut self, Spot { map, at }: Spot) -> bool {
        let world = &self.game.subject.world;
        world.gate(world.city.maps[map][Layer::Gate].get(at)).is_some_and(|step| !self.holds(step))
    }

    /// Whether a tile of this map has a closed gate or somebody on it.
    pub(super) fn is_shut(&mut self, at: Point) -> bool {
        self.has_closed_gate(Spot { at, ..self.state.spot }) || self.is_occupied(at)
    }

    /// Clears or pushes the obstacles on a tile, and says whether the player may then try to step there.
    fn make_way(&mut self, at: Point, dir: Dir) -> bool {
        for who in self.candidates(at).into_iter().filter(|who| who.npc.role == Role::Obstacle) {
            // One with no pose may be gone already, which comes to the same.
            let is_elsewhere = self.pose(who).at != at || who.npc.is_boulder() && !self.stands_on(who, at);
            if is_elsewhere || self.pose(who).is_cleared || !self.is_present(who) {
                continue;
            }
            if !self.can_use_hm(who) || !who.npc.is_boulder() && self.board().counters.contains(at) {
                return false;
            }
            if who.npc.is_boulder() {
                self.push(who, at, dir);
                return false;
            }
            self.clear(who);
        }
        true
    }

    fn push(&mut self, boulder: Who<'c>, from: Point, dir: Dir) {
        let at = from.step(dir);
        if self.board().bears_people(at) && !self.is_shut(at) {
            self.set_pose(boulder, Pose { at, ..self.pose(boulder) });
            self.state.rubble = self.state.rubble.or((!self.has_pose(boulder)).then_some(boulder.index));
            self.tell(Event::Pushed { boulder, from, dir });
        }
    }

    fn glide(&mut self, first: Dir) {
        let (map, board) = (self.map(), self.board());
        let (mut going, mut steps) = (Some(first), 0);
        // A ride that comes over the same push tile twice, with nobody having moved, goes on for ever.
        let mut pushes = Vec::new();
        while let Some(dir) = going.filter(|&dir| self.take_step(dir)) {
            let at = self.state.spot.at;
            steps += 1;
            let gains = self.notes.len();
            going =
                if self.after_step() || self.state.spot.at != at { None } else { board.forced(map, at, dir) };
            if self.notes[gains..].iter().any(|note| matches!(note, Note::Gains(_))) {
                pushes.clear();
            }
            if going.is_some() && board.push.contains(at) {
                self.work += pushes.len() / 16;
                if pushes.contains(&at) {
                    self.state.phase = Phase::Spinning;
                    return self.tell(Event::Spun);
                }
                pushes.push(at);
            }
        }
        if steps > 1 && !self.has_arrived {
            self.tell(Event::Slid { dir: first, to: self.state.spot.at });
        }
    }

    fn take_step(&mut self, dir: Dir) -> bool {
        self.work += 1;
        let Some(Stride { over, to, needs_surf }) = self.board().stride(self.map(), self.state.spot.at, dir)
        else {
            return false;
        };
        if over.is_some_and(|ledge| self.is_occupied(ledge))
            || self.is_shut(to)
            || needs_surf && !self.owns(Want::Surfer)
        {
            return false;
        }
        let from = self.state.spot.at;
        self.move_player(to, true);
        self.state.came_from = self.is_on_walkers_place_from(from).then_some(from);
        over.into_iter().for_each(|ledge| self.tell(Event::Jumped(ledge)));
        if needs_surf {
            self.tell(Event::Surfed(to));
        }
        true
    }

    /// Plays the first of a door, a trigger, a watcher and a wild Pokémon. Says whether that ends a ride.
    fn after_step(&mut self) -> bool {
        if self.enter_door() || self.play_trigger() {
            return true;
        }
        if !self.be_seen() {
            self.meet_wildlife();
        }
        self.has_arrived
    }

    fn enter_door(&mut self) -> bool {
        let Spot { map, at } = self.state.spot;
        let door =
            self.board().doors.contains(at).then(|| self.map().doors.iter().find(|door| door.at == at));
        let arrival = door.flatten().and_then(|door| self.game.subject.world.arrival(map, door));
        arrival.map(|spot| self.arrive(spot, Passage::Door)).is_some()
    }

    fn play_trigger(&mut self) -> bool {
        let Spot { map, at } = self.state.spot;
        self.work += self.map().triggers.len() / 8;
        for (index, trigger) in self.map().triggers.iter().enumerate() {
            let spent = self.game.ledger.spent_triggers[map][index];
            let is_here = trigger.area.contains(at) && !trigger.actions.is_empty();
            if is_here
                && self.is_done(&trigger.after, true)
                && !self.is_done(&trigger.until, false)
                && !self.is_marked(spent)
            {
                self.notes.push(Note::Played(index));
                self.tell(Event::Triggered { map, index });
                self.gain(spent);
                self.run(&trigger.actions);
                return true;
            }
        }
        false
    }

    fn meet_wildlife(&mut self) {
        let Spot { map, at } = self.state.spot;
        if self.game.stages[map].wild.contains(at) && self.has_partner() {
            let method = self.board().surf.contains(at).then_some(Method::Surf);
            self.encounter(self.wildlife(at).filter(|wild| wild.method == method).map(|wild| wild.species));
        }
    }

    pub(super) fn wildlife(&self, at: Point) -> impl Iterator<Item = &'c Encounter> + use<'c> {
        let zone = (self.map()[Layer::Zone].get(at) as usize).checked_sub(1);
        zone.and_then(|zone| self.game.subject.city.zones.get(zone))
            .into_iter()
            .flat_map(|zone| &zone.creatures)
    }

    /// The player catches all that they could meet, unless they lose.
    pub(super) fn encounter(&mut self, species: impl Iterator<Item = i32>) {
        if self.choose(Question::Encounter, 2) == 1 {
            self.tell(Event::Battled(None, Ending::Lost));
            return self.black_out();
        }
        for species in species {
            self.work += 1;
            let facts = self.game.ledger.facts_of_species(species);
            if facts.iter().any(|&fact| self.known(fact) != Some(true)) {
                self.gain(facts.iter().copied());
                self.tell(Event::Caught(species));
            }
        }
    }
}
