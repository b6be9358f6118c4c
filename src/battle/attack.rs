//! Playing one move.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::damage::{stage_factor, stats_for};
use super::dex::Spread;
use super::fight::Flow;
use super::{Ability, Cause, Event, Fight, Hit, Log, Luck, Move, Place, Player, Stat, Status};
use crate::catalog::Item;

const ORAN_BERRY: Item = Item::known("oran-berry");
const SITRUS_BERRY: Item = Item::known("sitrus-berry");
const LUM_BERRY: Item = Item::known("lum-berry");
const MOST_STAGES: i8 = 6;

/// So many percent of an amount, and at least 1.
fn percent_of(amount: u16, percent: u8) -> u16 {
    ((u32::from(amount) * u32::from(percent) / 100) as u16).max(1)
}

impl<P: Player, L: Luck, G: Log> Fight<'_, P, L, G> {
    pub(super) fn use_move(&mut self, user: Place, used: Move, aim: Place) -> Flow {
        if let Some(hindrance) = self.hindrance(user) {
            self.tell(user, hindrance);
            return Continue(());
        }
        self.tell(user, Event::Used(used));
        let stand = &mut self.field.stands[user as usize];
        stand.is_protected = used.protects && self.luck.chance(0.5_f64.powi(stand.protects.into()));
        stand.protects = if stand.is_protected { stand.protects.saturating_add(1) } else { 0 };
        if used.protects {
            let event = if stand.is_protected { Event::Protected } else { Event::Failed };
            self.tell(user, event);
        } else if used.heal > 0 {
            self.restore(user, percent_of(self.field[user].max_hp(), used.heal));
        } else {
            let (targets, member) = (self.targets(user, used, aim), self.field.member(user));
            for &target in &targets {
                if self.field.member(user) == member && self.field.is_standing(user) {
                    self.strike(user, target, used, targets.len() > 1)?;
                }
            }
        }
        Continue(())
    }

    /// Why someone loses their move, if they do.
    fn hindrance(&mut self, user: Place) -> Option<Event> {
        let own = &mut self.field[user];
        if own.status == Some(Status::Sleep) {
            own.sleep = own.sleep.saturating_sub(1);
            if own.sleep > 0 {
                return Some(Event::Hindered(Status::Sleep));
            }
            self.cure(user);
        } else if own.status == Some(Status::Paralysis) && self.luck.percent(25) {
            return Some(Event::Hindered(Status::Paralysis));
        }
        self.field.stands[user as usize].flinches.then_some(Event::Flinched)
    }

    /// A move aims at a place. If that is empty it goes to the other foe.
    fn targets(&self, user: Place, used: Move, aim: Place) -> ArrayVec<Place, 3> {
        let (foes, partner) = (self.field.facing(user), Some(user.partner()));
        match used.spread {
            _ if used.is_for_user() => [user].into_iter().collect(),
            Spread::One => foes.min_by_key(|&foe| foe != aim).into_iter().collect(),
            Spread::Foes => foes.collect(),
            Spread::All => foes.chain(partner.filter(|&own| self.field.is_standing(own))).collect(),
        }
    }

    fn strike(&mut self, user: Place, target: Place, used: Move, is_spread: bool) -> Flow {
        let ability = self.field[target].ability;
        if user != target && self.field.stands[target as usize].is_protected {
            self.tell(target, Event::Unaffected);
        } else if !self.luck.chance(self.hit_chance(user, target, used)) {
            self.tell(user, Event::Missed);
        } else if user != target && ability.stops(used.kind) {
            self.tell(target, Event::Unaffected);
            if ability == Ability::Absorbs(used.kind) {
                self.restore(target, self.field[target].max_hp() / 4);
            }
        } else if used.is_attack() {
            return self.attack(user, target, used, is_spread);
        } else {
            self.take_effect(user, target, used);
        }
        Continue(())
    }

    fn hit_chance(&self, user: Place, target: Place, used: Move) -> f64 {
        let field = &self.field;
        let stage = field.stage(user, Stat::Accuracy) - field.stage(target, Stat::Evasion);
        f64::from(used.accuracy) / 100.0
            * stage_factor(stage.clamp(-MOST_STAGES, MOST_STAGES), 3.0)
            * if field[user].ability == Ability::CompoundEyes { 1.3 } else { 1.0 }
            * if field[target].ability == Ability::Veiled(field.rules.weather) { 0.8 } else { 1.0 }
    }

    fn attack(&mut self, user: Place, target: Place, used: Move, is_spread: bool) -> Flow {
        let is_immune = used.kind.against(self.field[target].types()) == 0.0;
        let dealt = if is_immune { 0 } else { self.land_hits(user, target, used, is_spread) };
        match used.drain {
            _ if is_immune => self.tell(target, Event::Unaffected),
            0 => {}
            1.. => self.restore(user, percent_of(dealt, used.drain.unsigned_abs())),
            _ => drop(self.hurt(user, percent_of(dealt, used.drain.unsigned_abs()), Cause::Recoil)),
        }
        let fallen: ArrayVec<Place, 2> =
            [target, user].into_iter().filter(|&own| !self.field.is_standing(own)).collect();
        if !fallen.is_empty() {
            return fallen.into_iter().try_for_each(|place| self.faint(place));
        }
        if used.flinch > 0 && self.luck.percent(used.flinch) {
            self.field.stands[target as usize].flinches = true;
        }
        self.eat_berry(target);
        if is_immune {
            return Continue(());
        }
        let ability = self.field[target].ability;
        match ability {
            Ability::RoughSkin
                if used.is_physical && self.hurt(user, self.field[user].share(16), Cause::RoughSkin) =>
            {
                return self.faint(user);
            }
            Ability::Afflicts(status) if used.is_physical && self.luck.percent(30) => {
                self.afflict(user, status);
            }
            _ => {}
        }
        if (used.ailment.is_some() || !used.stages.is_empty()) && self.luck.percent(used.chance) {
            self.take_effect(user, target, used);
        }
        Continue(())
    }

    /// Gives the HP that was really taken.
    fn land_hits(&mut self, user: Place, target: Place, used: Move, is_spread: bool) -> u16 {
        let hits = match used.hits {
            (fewest, most) if fewest == most => most,
            (fewest, most) => most.min(fewest + [0, 0, 0, 1, 1, 1, 2, 3][self.luck.below(8)]),
        };
        let ((attacking, defending), before) = (stats_for(used), self.field[target].hp);
        let one_in = [16.0, 8.0, 4.0, 3.0, 2.0][usize::from(used.crit.min(4))];
        for _ in 0..hits {
            let hit = Hit {
                weather: self.field.rules.weather,
                attack_stage: self.field.stage(user, attacking),
                defense_stage: self.field.stage(target, defending),
                is_spread,
                is_critical: self.luck.chance(1.0 / one_in),
                roll: 0.85 + 0.15 * self.luck.roll(),
            };
            let own = &self.field[target];
            let endures = own.ability == Ability::Sturdy && own.hp == own.max_hp();
            let damage = hit.damage(&self.field[user], own, used).min(own.hp - u16::from(endures));
            self.field[target].hp -= damage;
            self.tell(target, Event::Hit { damage, is_critical: hit.is_critical });
            if !self.field.is_standing(target) {
                break;
            }
        }
        before - self.field[target].hp
    }

    fn take_effect(&mut self, user: Place, target: Place, used: Move) {
        if used.ailment.is_some_and(|status| !self.afflict(target, status)) && !used.is_attack() {
            self.tell(target, Event::Unaffected);
        }
        for &(stat, change) in &used.stages {
            if used.is_on_user {
                self.change_stage(user, stat, change);
            } else {
                self.lower_or_raise(target, stat, change);
            }
        }
    }

    /// Says whether it took.
    fn afflict(&mut self, place: Place, status: Status) -> bool {
        let takes = self.field[place].can_get(status);
        if takes {
            self.field[place].status = Some(status);
            if status == Status::Sleep {
                self.field[place].sleep = 2 + self.luck.below(3) as u8;
            }
            self.tell(place, Event::Afflicted(status));
            self.eat_berry(place);
        }
        takes
    }

    /// A change that someone else makes.
    pub(super) fn lower_or_raise(&mut self, place: Place, stat: Stat, change: i8) {
        if change > 0 || !self.field[place].ability.guards(stat) {
            self.change_stage(place, stat, change);
        }
    }

    pub(super) fn change_stage(&mut self, place: Place, stat: Stat, change: i8) {
        let before = self.field.stage(place, stat);
        let after = (before + change).clamp(-MOST_STAGES, MOST_STAGES);
        if after != before {
            self.field.stands[place as usize].stages[stat as usize] = after;
            self.tell(place, Event::Staged(stat, after - before));
        }
    }

    fn eat_berry(&mut self, place: Place) {
        let own = &self.field[place];
        let is_weak = own.hp * 2 <= own.max_hp();
        let (berry, gain) = match own.held {
            Some(ORAN_BERRY) if is_weak => (ORAN_BERRY, 10),
            Some(SITRUS_BERRY) if is_weak => (SITRUS_BERRY, own.max_hp() / 4),
            Some(LUM_BERRY) if own.status.is_some() => (LUM_BERRY, 0),
            _ => return,
        };
        self.field[place].held = None;
        self.tell(place, Event::Item(berry));
        if berry == LUM_BERRY { self.cure(place) } else { self.restore(place, gain) }
    }

    /// Says whether it faints.
    pub(super) fn hurt(&mut self, place: Place, amount: u16, cause: Cause) -> bool {
        let lost = amount.min(self.field[place].hp);
        self.field[place].hp -= lost;
        self.tell(place, Event::Hurt(lost, cause));
        !self.field.is_standing(place)
    }

    pub(super) fn restore(&mut self, place: Place, amount: u16) {
        let gained = self.field[place].restore(amount);
        if gained > 0 {
            self.tell(place, Event::Restored(gained));
        }
    }

    pub(super) fn cure(&mut self, place: Place) {
        if self.field[place].status.take().is_some() {
            self.tell(place, Event::Cured);
        }
    }
}
