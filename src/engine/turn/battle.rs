//! When a battle starts, and what follows from its outcome.

use super::Turn;
use crate::catalog::{Layer, Method, PartOfDay, Rod, Role, Species, kit};
use crate::city::Point;
use crate::engine::{
    Asset, Battle, Choices, Condition, Effect, Event, Flag, Foe, Host, Line, NpcId, Outcome, Pool, Pose,
    Question,
};

const BITE_CHANCE: f64 = 0.75;
const ROCK_CHANCE: f64 = 0.25;
/// Each rematch adds this to every level, up to the last.
const REMATCH_BOOST: u8 = 4;
const LAST_REMATCH: u8 = 5;

impl<H: Host> Turn<'_, '_, H> {
    /// The part of a talk with someone who battles. Says whether they are such a one.
    pub(super) fn offer_battle(&mut self, id: NpcId) -> bool {
        let person = self.world.person(id);
        match (person.npc.role, person.pokemon()) {
            (Role::Wild, Some((species, level))) => {
                self.cry(id);
                if self.check_able() {
                    self.battle_standing(id, Foe::Wild { species, level, npc: Some(id) }, Flag::Beaten(id));
                }
            }
            (Role::Raid, Some((species, level))) => {
                self.cry(id);
                if self.check_able() && self.ask(Question::Raid(id)) {
                    self.battle_standing(id, Foe::Raid { species, level, npc: id }, Flag::Harvested(id));
                }
            }
            _ if person.npc.has_team() => self.offer_trainer_battle(id),
            _ => return false,
        }
        true
    }

    /// Unlike a person, a Pokémon has no words to fall back on.
    fn cry(&mut self, id: NpcId) {
        if !self.world.person(id).npc.dialogue.is_empty() {
            self.say(Line::Dialogue(id));
        }
    }

    fn check_able(&mut self) -> bool {
        let is_able = self.host.test(Condition::CanFight);
        if !is_able {
            self.say(Line::TooTired);
        }
        is_able
    }

    fn offer_trainer_battle(&mut self, id: NpcId) {
        let is_rematch = self.has(Flag::Beaten(id));
        if is_rematch && !self.has(Flag::Woken(id)) {
            return self.say(Line::Defeat(id));
        }
        if self.check_able() {
            self.say(Line::Dialogue(id));
            let round =
                if is_rematch { self.host.rematches(id).saturating_add(1).min(LAST_REMATCH) } else { 0 };
            if self.battle_trainer(id, round * REMATCH_BOOST) == Outcome::Won && is_rematch {
                self.host.apply(Effect::Rematched(id));
            }
        }
    }

    fn fight(&mut self, foe: Foe) -> Outcome {
        let outcome = self.host.fight(&Battle { foe, map: self.visit.map });
        self.host.emit(Event::Battled(foe, outcome));
        if outcome == Outcome::Lost {
            self.black_out();
        }
        outcome
    }

    fn battle_trainer(&mut self, id: NpcId, boost: u8) -> Outcome {
        let (person, outcome) = (self.world.person(id), self.fight(Foe::Trainer { npc: id, boost }));
        if outcome == Outcome::Won {
            self.host.apply(Effect::Give(Asset::Money, person.prize(boost)));
            self.host.apply(Effect::Set(Flag::Beaten(id)));
            if person.is_gym() {
                self.host.apply(Effect::Give(Asset::Badges, 1));
                self.host.apply(Effect::Give(Asset::Item(kit::BALL), kit::GYM_BALLS));
            }
            self.say(Line::Defeat(id));
            self.complete_part(id);
        }
        outcome
    }

    /// A wild or raid Pokémon that was talked to. `gone` is what takes it off the map.
    fn battle_standing(&mut self, id: NpcId, foe: Foe, gone: Flag) {
        if self.fight(foe).is_victory() {
            self.host.apply(Effect::Set(gone));
            self.complete_part(id);
            self.refresh();
        }
    }

    /// A cutscene's `battle`, which ignores presence and `requires`. `None` if it is skipped.
    pub(super) fn scripted_battle(&mut self, index: usize) -> Option<Outcome> {
        let (id, person) = (self.id(index), self.world.people[self.visit.map].get(index)?);
        let wild = person.pokemon().filter(|_| person.npc.role == Role::Wild);
        if !(person.npc.has_team() || wild.is_some())
            || self.has(Flag::Beaten(id))
            || !self.host.test(Condition::CanFight)
        {
            return None;
        }
        let Some((species, level)) = wild else { return Some(self.battle_trainer(id, 0)) };
        let outcome = self.fight(Foe::Wild { species, level, npc: Some(id) });
        if outcome.is_victory() {
            let lingers = self.is_shown(index);
            self.set_pose(Pose { lingers, ..self.pose(index) });
            self.host.apply(Effect::Set(Flag::Beaten(id)));
            self.complete_part(id);
        }
        Some(outcome)
    }

    /// The Pokémon that appears on a tile, if one does. With no `chance` the zone's own rate applies.
    fn roll(
        &mut self,
        at: Point,
        method: Option<Method>,
        rod: Option<Rod>,
        chance: Option<f64>,
    ) -> Option<(Species, u8)> {
        let zone = self.world.city.zones.get((self.map()[Layer::Zone].get(at) as usize).checked_sub(1)?)?;
        let is_timed = zone.creatures.iter().any(|wild| wild.time.is_some());
        let period =
            if is_timed { self.world.period(self.visit.map, self.host.choices()) } else { PartOfDay::Day };
        let pool = Pool { creatures: &zone.creatures, method, rod, period };
        pool.entries().next()?;
        self.host.choices().encounter(pool, chance.unwrap_or(zone.rate.0))
    }

    /// After a step in a zone.
    pub(super) fn meet_wild(&mut self, at: Point, method: Option<Method>) {
        if let Some((species, level)) = self.roll(at, method, None, None)
            && !self.host.test(Condition::Repels(level))
            && self.host.test(Condition::CanFight)
        {
            self.fight(Foe::Wild { species, level, npc: None });
        }
    }

    /// After a rock is smashed.
    pub(super) fn disturb_wild(&mut self, at: Point) {
        if let Some((species, level)) = self.roll(at, None, None, Some(ROCK_CHANCE))
            && self.host.test(Condition::CanFight)
        {
            self.fight(Foe::Wild { species, level, npc: None });
        }
    }

    pub(super) fn fish(&mut self, at: Point) {
        if !self.board().is_fishable(self.map(), at) {
            return;
        }
        let mut rods = kit::RODS.into_iter().zip([None, Some(Rod::Good), Some(Rod::Super)]).rev();
        let Some((_, rod)) = rods.find(|&(item, _)| self.host.test(Condition::AtLeast(Asset::Item(item), 1)))
        else {
            return;
        };
        let Some((species, level)) = self.roll(at, Some(Method::Fish), rod, Some(BITE_CHANCE)) else {
            return self.say(Line::NoBite);
        };
        if self.check_able() {
            self.fight(Foe::Wild { species, level, npc: None });
        }
    }
}
