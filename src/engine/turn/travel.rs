//! Arriving on a map. It is not a step, so nothing happens on the tile of arrival.

use super::Turn;
use super::script::Ending;
use crate::catalog::{Dir, Item, kit};
use crate::city::{Actor, Door};
use crate::engine::{Asset, Condition, Effect, Event, Host, Passage, Spot, Visit};

const ROPE: Asset = Asset::Item(Item::known("escape-rope"));

impl<H: Host> Turn<'_, '_, H> {
    pub fn begin(&mut self) {
        self.load(self.world.start(), Dir::Down, Passage::NewGame);
        if self.world.has_free_partner {
            self.offer(&self.world.free_partners, kit::PARTNER_LEVEL);
            // The partner is handed over before the map is shown.
            self.mount();
        }
    }

    /// Puts everyone on a map back where its file has them, and the player on a tile.
    pub fn load(&mut self, spot: Spot, facing: Dir, passage: Passage) {
        let mut poses = std::mem::take(&mut self.visit.poses);
        poses.clear();
        *self.visit = Visit { map: spot.map, at: spot.at, facing, poses, ..Visit::default() };
        self.mount();
        self.host.emit(Event::Arrived(spot, passage));
        self.place_follower();
    }

    /// A player who arrives on surf water with a Water type is afloat.
    fn mount(&mut self) {
        self.visit.is_surfing =
            self.board().surf.contains(self.visit.at) && self.host.test(Condition::CanSurf);
    }

    /// Leaves the map, if that is how a cutscene ended.
    pub(super) fn warp(&mut self, ending: Ending) {
        match ending {
            Ending::Warp(Some(spot)) => self.load(spot, Dir::Down, Passage::Warp),
            Ending::Warp(None) => self.reload_at_spawn(Passage::Warp),
            Ending::Here => {}
        }
    }

    /// What a door or a warp to a missing map does.
    fn reload_at_spawn(&mut self, passage: Passage) {
        self.load(Spot { map: self.visit.map, at: self.map().spawn }, Dir::Down, passage);
    }

    pub(super) fn take_door(&mut self) {
        let is_here = |(_, door): &(usize, &Door)| door.at == self.visit.at && door.to != Door::UNFINISHED;
        let Some((index, door)) = self.map().doors.iter().enumerate().find(is_here) else { return };
        match self.world.landing(self.visit.map, door) {
            Some((spot, facing)) => self.load(spot, facing, Passage::Door(index)),
            None => self.reload_at_spawn(Passage::Door(index)),
        }
    }

    pub fn use_rope(&mut self) {
        if let Some(exit) = self.world.rope_exit(self.visit.map)
            && self.host.test(Condition::AtLeast(ROPE, 1))
        {
            self.host.apply(Effect::Take(ROPE, 1));
            self.load(exit, Dir::Down, Passage::Rope);
        }
    }

    /// The map is not loaded again, and a slide goes on from the spawn.
    pub(super) fn black_out(&mut self) {
        self.host.apply(Effect::HalveMoney);
        self.host.apply(Effect::Heal);
        (self.visit.at, self.has_blacked_out) = (self.map().spawn, true);
        self.host.emit(Event::Arrived(self.visit.spot(), Passage::Blackout));
        self.place_follower();
    }

    /// Behind the player where there is room, and else out of sight on their tile.
    pub(super) fn place_follower(&mut self) {
        let (at, behind) = (self.visit.at, self.visit.at.step(self.visit.facing.opposite()));
        let follows =
            self.world.city.rules.followers != Some(false) && self.host.test(Condition::HasFollower);
        self.visit.follower = follows.then(|| {
            let has_room = self.board().is_open(behind) && self.occupant(behind, Actor::Player).is_none();
            if has_room { behind } else { at }
        });
    }
}
