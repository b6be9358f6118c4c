//! What a bot does beside its route: detours, healing, shopping and training.

use std::cmp::Reverse;
use std::iter;

use super::bot::Bot;
use super::party::{Roster, fitness, strength};
use super::paths::Goal;
use super::route;
use crate::catalog::{Item, Role, Species, kit};
use crate::duel::{POTIONS, health_for_engine};
use crate::engine::{Event, Flag, Input, NpcId, Spot};
use crate::prove::Leg;

const REVIVES: [Item; 2] = [Item::known("revive"), Item::known("max-revive")];
/// How long it looks for one more Pokémon.
const RECRUITING_STEPS: u64 = 200;
/// One bout of training ends after so many steps in the grass.
const MOST_PACES: u32 = 2000;

impl Bot<'_, '_> {
    /// All that it does before it sets out on a leg.
    pub fn prepare(&mut self, leg: &Leg) {
        let (world, blackouts) = (self.course.world, self.hands.record.blackouts);
        let (map, roster) = (self.state.visit.map, self.roster_for(leg));
        for index in (0..world.people[map].len()).filter(|_| map == leg.spot.map) {
            if self.is_tempting(NpcId { map, index }, leg) {
                self.recover(leg.spot, false);
                self.pick_lead(world.people[map][index].npc.has_team());
                self.go(Goal::Person(NpcId { map, index }), Some(leg.spot));
            }
            if self.hands.record.blackouts > blackouts {
                return;
            }
        }
        self.muster(&roster);
        self.equip();
        // Once boulders are moved, leaving for a healer would undo that.
        self.recover(leg.spot, route::is_showdown(leg) || leg.events.contains(&Event::Strengthened));
        self.pick_lead(leg.events.iter().any(|event| matches!(event, Event::Battled(..))));
    }

    /// A trainer or an item near the way, with no part in the story.
    fn is_tempting(&self, id: NpcId, leg: &Leg) -> bool {
        let (world, save, detour) = (self.course.world, &self.state.save, self.hands.habits.detour);
        let person = world.person(id);
        let is_untouched = match person.npc.role {
            Role::Trainer => {
                person.npc.has_team() && !save.has(world, Flag::Beaten(id)) && !self.hands.team.is_empty()
            }
            Role::Item => {
                !person.npc.is_berry_tree()
                    && !save.has(world, Flag::Taken(id))
                    && (!person.npc.hidden || detour == u32::MAX)
            }
            _ => false,
        };
        let back = leg.walk.iter().rev().scan(leg.spot.at, |at, dir| {
            *at = at.step(dir.opposite());
            Some(*at)
        });
        is_untouched
            && person.completes.is_none()
            && person.script.is_empty()
            && self.hands.record.fought(id).is_none_or(|earlier| earlier.tries < 2)
            && iter::once(leg.spot.at).chain(back).any(|at| at.distance(person.npc.at) < detour)
    }

    /// Goes to a healer if it is worn out, or when wary if it is not fresh. With none it uses medicine.
    pub fn recover(&mut self, home: Spot, is_wary: bool) {
        if strength(&self.hands.team) >= if is_wary { 0.9 } else { self.hands.habits.heals_below } {
            return;
        }
        if self.go(Goal::Healer, Some(home)) {
            return self.shop(home);
        }
        self.hands.stretch.has_lacked_healer |= self.hands.is_worn_out();
        self.patch_up();
    }

    /// Gives medicine to those who are badly hurt.
    pub fn patch_up(&mut self) {
        for slot in 0..self.hands.team.len() {
            for item in
                REVIVES.into_iter().chain(POTIONS).filter(|item| !self.hands.needs.items.contains(item))
            {
                let (own, bag) = (&mut self.hands.team[slot], &mut self.state.save.bag);
                // The engine keeps no hit points, so the medicine is given here.
                while own.vigour() < 0.6 && bag[item] > 0 && own.take_medicine(item) {
                    bag[item] -= 1;
                }
            }
            self.state.save.party[slot].health = health_for_engine(&self.hands.team[slot]);
        }
    }

    pub fn shop(&mut self, home: Spot) {
        let wanted = self.hands.habits.stock.div_ceil(2);
        let is_low = self.count(&POTIONS) < wanted || self.count(&kit::BALLS) < wanted;
        if is_low && self.course.world.has_shop && self.state.save.money >= 600 {
            self.hands.basket = Some((self.state.save.money, self.state.save.bag.clone()));
            self.go(Goal::Shop, Some(home));
            self.hands.basket = None;
        }
    }

    /// Trains for a level. From the second bout in a row it also looks for better Pokémon and brings up two of the
    /// others, and from the third it makes its party larger. Says whether there was anywhere to train.
    pub fn build_up(&mut self, bout: u32) -> bool {
        let experience = |bot: &Self| bot.hands.owned().map(|own| u64::from(own.experience)).sum::<u64>();
        let earned = experience(self);
        let (victor, before, home) = (self.victor, self.hands.record.seconds, self.state.visit.spot());
        let goal = self.course.world.cap(self.state.save.badges).min(self.hands.level() + 1);
        self.train(home, None, |bot| bot.hands.level() >= goal);
        if bout >= 2 {
            self.hands.recruits += usize::from(bout >= 3);
            self.shop(home);
            let (owned, paces) = (self.hands.owned().count(), self.state.save.steps + RECRUITING_STEPS);
            let is_looking = |bot: &Self| {
                bot.hands.party_size() > 1 && bot.count(&kit::BALLS) > 0 && bot.state.save.steps < paces
            };
            self.train(home, None, |bot| bot.hands.owned().count() > owned || !is_looking(bot));
            self.muster(&Roster::default());
            let mut core: Vec<_> = self.hands.team.iter().map(|own| (own.level(), own.species())).collect();
            core.sort_by_key(|&(level, _)| Reverse(level));
            for (level, pupil) in
                core.into_iter().take(self.hands.party_size()).filter(|&(level, _)| level + 1 < goal).take(2)
            {
                let level = level.midpoint(goal) + 1;
                self.train(home, Some(pupil), |bot| {
                    bot.hands.team.iter().all(|own| own.species() != pupil || own.level() >= level)
                });
            }
        }
        self.recover(home, true);
        self.shop(home);
        let spent = self.hands.record.seconds - before;
        if let Some(fought) = self.hands.record.battles.iter_mut().find(|own| Some(own.npc) == victor) {
            fought.training += spent;
        }
        experience(self) > earned
    }

    /// Walks up and down in the nearest grass, with one species or else the strongest in the lead.
    pub fn train(&mut self, home: Spot, pupil: Option<Species>, is_enough: impl Fn(&Self) -> bool) {
        self.hands.is_training = true;
        for _ in 0..MOST_PACES {
            if is_enough(self) || self.is_out_of_time() {
                break;
            }
            self.recover(home, false);
            match self.hands.team.iter().position(|own| Some(own.species()) == pupil) {
                Some(slot) if fitness(&self.hands.team[slot]) < 0.4 => {
                    if !self.go(Goal::Healer, Some(home)) {
                        break;
                    }
                }
                Some(slot @ 1..) => self.press(Input::Lead(slot)),
                Some(_) => {}
                None => self.pick_lead(true),
            }
            let blackouts = self.hands.record.blackouts;
            if !self.go(Goal::Grass, Some(home)) && self.hands.record.blackouts == blackouts {
                break;
            }
        }
        self.hands.is_training = false;
    }
}
