//! The bag, the party, saving and coming back.

use super::city::{DOWN, Role};
use super::facts::{self, Item, Kind};
use super::fighting::suits;
use super::log::Entry;
use super::play::Play;
use super::state::{Health, Mark};

impl Play<'_> {
    pub(super) fn use_item(&mut self, item: Item) {
        match item {
            _ if !self.has(item) => {}
            "escape-rope" => self.escape(),
            "vs-seeker" => self.seek(),
            _ => self.spray(item),
        }
    }

    pub(super) fn spray(&mut self, item: Item) {
        if let (Kind::Repel(steps), None) = (facts::kind(item), self.state.repel) {
            self.give(item, -1);
            self.state.repel = Some((item, steps));
        }
    }

    fn escape(&mut self) {
        if self.map().is_open_air() {
            return;
        }
        self.give("escape-rope", -1);
        let (maps, mut inner) = (&self.city.maps, self.state.map);
        for _ in 0..maps.len() {
            // The rope looks for the outside map under the city's id, which no door uses.
            let mut doors = maps
                .iter()
                .enumerate()
                .flat_map(|(index, map)| map.doors.iter().map(move |door| (index, door)));
            let Some((outer, door)) = doors.find(|(_, door)| inner != 0 && door.to == maps[inner].id) else {
                break;
            };
            if maps[outer].is_open_air() {
                return self.load(outer, (door.x, (door.y + 1).min(maps[outer].height - 1)), DOWN, "rope");
            }
            inner = outer;
        }
        self.load(0, maps[0].spawn.tile(), DOWN, "rope");
    }

    fn seek(&mut self) {
        if self.state.seeker_used_at.is_some_and(|then| self.state.steps < then + 100) {
            return;
        }
        for (who, npc) in self.map().npcs.iter().enumerate() {
            let (there, here) = (self.state.people[who].at, self.state.at);
            let is_near = (there.0 - here.0).abs() <= 8 && (there.1 - here.1).abs() <= 8;
            if is_near
                && npc.role == Role::Trainer
                && !npc.trainer.gym
                && self.can_move(who)
                && self.is(Mark::Beaten, who)
            {
                self.state.seeker_used_at = Some(self.state.steps);
                self.mark(Mark::WantsRematch, who);
                self.log.push(Entry::Woken(who));
            }
        }
    }

    pub(super) fn use_on(&mut self, item: Item, member: usize) {
        let Some(&pokemon) = self.state.profile.party.get(member).filter(|_| self.has(item)) else { return };
        match (facts::kind(item), pokemon.health) {
            // No hit points are kept, so one dose heals in full, and a plain Revive leaves it hurt.
            (Kind::Remedy, Health::Hurt) | (Kind::Revive, Health::Fainted) => {
                self.give(item, -1);
                self.profile().party[member].health =
                    if item == "revive" { Health::Hurt } else { Health::Full };
            }
            (Kind::Candy, _) if pokemon.level < self.cap() => {
                self.give(item, -1);
                // A level adds hit points, even to none.
                let grown = &mut self.profile().party[member];
                (grown.level, grown.health) = (pokemon.level + 1, pokemon.health.min(Health::Hurt));
                self.offer_evolution(member);
            }
            (Kind::Stone, _) if item != "linking-cord" || pokemon.held != Some("everstone") => {
                let mut ways = facts::species(pokemon.species).ways.iter();
                if let Some(way) = ways.find(|way| way.stone() == Some(item) && suits(&pokemon, way)) {
                    self.give(item, -1);
                    self.evolve(member, way);
                }
            }
            _ => {}
        }
    }

    pub(super) fn hold(&mut self, member: usize, item: Option<Item>) {
        let can_hold = item.is_none_or(|item| facts::kind(item) == Kind::Held && self.has(item));
        if can_hold && member < self.state.profile.party.len() {
            if let Some(item) = item {
                self.profile().add(item, -1);
            }
            if let Some(old) = std::mem::replace(&mut self.profile().party[member].held, item) {
                self.profile().add(old, 1);
            }
        }
    }

    pub(super) fn deposit(&mut self, member: usize) {
        let profile = self.profile();
        if profile.party.len() > member.max(1) {
            profile.boxed.push(profile.party.remove(member));
        }
    }

    pub(super) fn withdraw(&mut self, position: usize) {
        let profile = self.profile();
        if position < profile.boxed.len() && profile.party.len() < 6 {
            profile.party.push(profile.boxed.remove(position));
        }
    }

    pub(super) fn put_first(&mut self, member: usize) {
        if let Some(front) = self.profile().party.get_mut(..=member) {
            front.rotate_right(1);
        }
    }

    pub(super) fn save(&mut self) {
        self.state.saved = Some((self.state.map, self.state.at, self.state.facing));
        self.log.push(Entry::Saved);
    }

    pub(super) fn reopen(&mut self) {
        match self.state.saved {
            Some((map, at, facing)) if self.city.maps[map].has(at) => self.load(map, at, facing, "reopen"),
            Some((map, ..)) => self.load(map, self.city.maps[map].spawn.tile(), DOWN, "reopen"),
            None => self.go_to_start("reopen"),
        }
    }

    pub(super) fn let_days_pass(&mut self) {
        self.profile().marks.retain(|&(mark, ..)| mark != Mark::Resting);
        for who in 0..self.state.people.len() {
            if self.npc(who).role == Role::Raid {
                self.person(who).is_drawn = self.is_present(who);
            }
        }
    }
}
