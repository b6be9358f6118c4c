//! The course of a battle: turns, switching, fainting and experience.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::field::Stand;
use super::{
    Ability, Cause, Event, Field, Kind, Learner, Log, Luck, Move, Place, Stat, Status, Type, Who, ai,
};
use crate::catalog::{Difficulty, Item, Weather};
use crate::engine::Outcome;

const QUICK_CLAW: Item = Item::known("quick-claw");
const LEFTOVERS: Item = Item::known("leftovers");
const EXP_SHARE: Item = Item::known("exp-share");
/// Two Ghosts with no PP cannot hurt each other. A battle that lasts this long counts as lost.
const MOST_TURNS: u32 = 1000;

/// It breaks when the battle is over.
pub(super) type Flow = ControlFlow<Outcome>;

/// What one of the player's Pokémon does with its turn. What cannot be done loses the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// A move by its position, and the foe to aim at. With no PP for that move, the first that has any is used.
    Move(usize, Place),
    /// A ball, or medicine for itself.
    Use(Item),
    /// A Revive, for a member of the party.
    Revive(Item, usize),
    Switch(usize),
    Run,
}

pub trait Player: Learner {
    fn choose(&mut self, field: &Field, place: Place) -> Choice;

    /// Which of the [reserves](Field::reserves) takes the place of one that has fainted.
    fn replace(&mut self, field: &Field, place: Place) -> usize;
}

/// A move that is waiting to be played.
struct Action {
    place: Place,
    member: Option<usize>,
    used: Move,
    aim: Place,
    /// Priority, then a Quick Claw, then speed.
    haste: (i8, bool, f64),
}

pub struct Fight<'f, P, L, G> {
    pub field: Field<'f>,
    pub(super) player: &'f mut P,
    pub(super) luck: &'f mut L,
    pub(super) log: &'f mut G,
    /// The members of the party that have been out since the last foe came in.
    participants: Vec<usize>,
}

impl<'f, P: Player, L: Luck, G: Log> Fight<'f, P, L, G> {
    /// Sends out the first Pokémon of each side. It is `None` if a side has none able to fight.
    pub fn begin(field: Field<'f>, player: &'f mut P, luck: &'f mut L, log: &'f mut G) -> Option<Self> {
        let able = [Place::Foe, Place::Ally].map(|place| field.reserves(place).count());
        let is_double = field.rules.is_double && able.iter().all(|&count| count >= 2);
        let mut fight = Self { field, player, luck, log, participants: Vec::new() };
        let places: &[Place] = match is_double {
            true => &[Place::Foe, Place::SecondFoe, Place::Ally, Place::SecondAlly],
            false => &[Place::Foe, Place::Ally],
        };
        for &place in places {
            let first = fight.field.reserves(place).next()?;
            fight.put(place, first);
        }
        for &place in places {
            fight.intimidate(place);
        }
        Some(fight)
    }

    pub fn play(&mut self) -> Outcome {
        while self.field.turns < MOST_TURNS {
            match self.turn().break_value() {
                Some(Outcome::Won) if self.field.rules.kind == Kind::Raid => {
                    return self.throw_at_raid_boss();
                }
                Some(outcome) => return outcome,
                None => {}
            }
        }
        Outcome::Lost
    }

    pub fn turn(&mut self) -> ControlFlow<Outcome> {
        self.field.turns += 1;
        for stand in &mut self.field.stands {
            (stand.flinches, stand.is_protected) = (false, false);
        }
        let mut actions = ArrayVec::<Action, 4>::new();
        for place in Place::ALL {
            if self.field.is_standing(place) {
                let chosen =
                    if place.is_foe() { self.foes_choice(place) } else { self.players_choice(place)? };
                actions.extend(chosen.map(|(slot, aim)| self.commit(place, slot, aim)));
            }
        }
        for action in &mut actions {
            action.haste.2 = self.field.speed(action.place);
        }
        actions.sort_by(|a, b| b.haste.partial_cmp(&a.haste).unwrap_or(std::cmp::Ordering::Equal));
        for Action { place, member, used, aim, .. } in actions {
            if self.field.member(place) == member && self.field.is_standing(place) {
                self.use_move(place, used, aim)?;
            }
        }
        Place::ALL.into_iter().try_for_each(|place| self.end_turn(place))
    }

    /// All but a move happens at once.
    fn players_choice(&mut self, place: Place) -> ControlFlow<Outcome, Option<(Option<usize>, Place)>> {
        match self.player.choose(&self.field, place) {
            Choice::Move(slot, aim) => {
                let moves = &self.field[place].moves;
                let mut slots = [slot].into_iter().chain(0..moves.len());
                let slot = slots.find(|&slot| moves.get(slot).is_some_and(|known| known.pp > 0));
                return ControlFlow::Continue(Some((slot, aim)));
            }
            Choice::Use(item) => self.use_item(item, self.field.member(place).unwrap_or(0))?,
            Choice::Revive(item, member) => self.use_item(item, member)?,
            Choice::Switch(member) if self.field.reserves(place).any(|own| own == member) => {
                self.switch(place, member)
            }
            Choice::Run if self.field.rules.kind != Kind::Trainer => {
                let gets_away = self.luck.chance(self.field.escape_chance());
                self.tell(place, Event::Ran(gets_away));
                if gets_away {
                    return ControlFlow::Break(Outcome::Fled);
                }
            }
            Choice::Switch(_) | Choice::Run => {}
        }
        ControlFlow::Continue(None)
    }

    fn foes_choice(&mut self, place: Place) -> Option<(Option<usize>, Place)> {
        let (field, rules) = (&self.field, self.field.rules);
        let targets: ArrayVec<Place, 2> = field.facing(place).collect();
        let aim = match targets[..] {
            [] => return None,
            [only] => only,
            [first, second] if rules.difficulty == Difficulty::Hard => {
                if field[second].vigour() < field[first].vigour() { second } else { first }
            }
            _ => targets[self.luck.below(targets.len())],
        };
        Some((ai::pick(&field[place], &field[aim], rules.difficulty, rules.weather, self.luck), aim))
    }

    /// PP is spent on choosing, even if the move never happens.
    fn commit(&mut self, place: Place, slot: Option<usize>, aim: Place) -> Action {
        let user = &mut self.field[place];
        let used = slot.map_or_else(Move::struggle, |slot| {
            user.moves[slot].pp -= 1;
            user.moves[slot].which
        });
        let is_quick = user.held == Some(QUICK_CLAW) && self.luck.percent(20);
        Action { place, member: self.field.member(place), used, aim, haste: (used.priority, is_quick, 0.0) }
    }

    fn end_turn(&mut self, place: Place) -> Flow {
        if !self.field.is_standing(place) {
            return ControlFlow::Continue(());
        }
        let (own, weather) = (&self.field[place], self.field.rules.weather);
        let ailing = match own.status {
            Some(Status::Poison) => Some((8, Cause::Status(Status::Poison))),
            Some(Status::Burn) => Some((16, Cause::Status(Status::Burn))),
            Some(Status::Sleep | Status::Paralysis) | None => None,
        };
        let is_any = |types: &[Type]| own.types().iter().any(|own| types.contains(own));
        let is_exposed = match weather {
            Weather::Sandstorm => !is_any(&[Type::Rock, Type::Ground, Type::Steel]),
            Weather::Snow => !is_any(&[Type::Ice]),
            Weather::Clear | Weather::Rain | Weather::Fog => false,
        };
        let weathered = (is_exposed && !own.ability.shelters_from(weather)).then_some((16, Cause::Weather));
        for (parts, cause) in ailing.into_iter().chain(weathered) {
            if self.hurt(place, self.field[place].share(parts), cause) {
                return self.faint(place);
            }
        }
        if self.field[place].held == Some(LEFTOVERS) {
            self.restore(place, self.field[place].share(16));
        }
        match self.field[place].ability {
            Ability::SpeedBoost => self.change_stage(place, Stat::Speed, 1),
            Ability::ShedSkin if self.field[place].status.is_some() && self.luck.chance(1.0 / 3.0) => {
                self.cure(place)
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn put(&mut self, place: Place, member: usize) {
        self.field.stands[place as usize] = Stand { member: Some(member), ..Stand::default() };
        if !place.is_foe() && !self.participants.contains(&member) {
            self.participants.push(member);
        }
        self.tell(place, Event::SentOut);
    }

    fn switch(&mut self, place: Place, member: usize) {
        if self.field[place].ability == Ability::NaturalCure && self.field.is_standing(place) {
            self.cure(place);
        }
        self.put(place, member);
        self.intimidate(place);
    }

    fn intimidate(&mut self, place: Place) {
        for other in place.opposite() {
            if self.field[place].ability == Ability::Intimidate && self.field.is_standing(other) {
                self.lower_or_raise(other, Stat::Attack, -1);
            }
        }
    }

    /// The replacement comes in at once, in the middle of the turn.
    pub(super) fn faint(&mut self, place: Place) -> Flow {
        self.tell(place, Event::Fainted);
        if place.is_foe() {
            self.pay_experience(place);
        } else {
            self.field[place].friendship = self.field[place].friendship.saturating_sub(1);
        }
        let next = self.field.reserves(place).next();
        match next {
            Some(next) if place.is_foe() => {
                self.participants.clear();
                self.participants.extend(self.field.facing(place).filter_map(|own| self.field.member(own)));
                self.switch(place, next);
            }
            Some(next) => {
                let picked = self.player.replace(&self.field, place);
                let picked = self.field.reserves(place).find(|&own| own == picked);
                self.switch(place, picked.unwrap_or(next));
            }
            None if self.field.is_standing(place.partner()) => {}
            None => return ControlFlow::Break(if place.is_foe() { Outcome::Won } else { Outcome::Lost }),
        }
        ControlFlow::Continue(())
    }

    /// An Exp. Share in the bag is taken to be switched on.
    fn pay_experience(&mut self, fallen: Place) {
        let Field { rules, party, bag, .. } = &self.field;
        let (cap, has_share) = (rules.cap, bag[EXP_SHARE] > 0);
        let sharers = self.participants.iter().filter(|&&member| party[member].is_able()).count() as u32;
        // With nobody to share it DreamMist divides by 0, and the Exp. Share takes the others to the cap.
        let each =
            self.field[fallen].worth(rules.kind == Kind::Trainer).checked_div(sharers).unwrap_or(u32::MAX);
        for member in 0..self.field.party.len() {
            let (own, took_part) = (&mut self.field.party[member], self.participants.contains(&member));
            if own.is_able() && own.level < cap && (took_part || has_share) {
                let amount = (if took_part { each } else { each / 2 }).max(1);
                own.gain(amount, cap, self.player);
                self.tell_of_member(member, Event::Gained(amount));
            }
        }
    }

    pub(super) fn tell(&mut self, place: Place, event: Event) {
        self.log.push(who(&self.field[place], Some(place), self.field.turns), event);
    }

    pub(super) fn tell_of_member(&mut self, member: usize, event: Event) {
        let place = Place::ALLIES.into_iter().find(|&place| self.field.member(place) == Some(member));
        self.log.push(who(&self.field.party[member], place, self.field.turns), event);
    }
}

fn who(own: &super::Creature, place: Option<Place>, turn: u32) -> Who {
    Who { place, species: own.species, level: own.level, hp: own.hp, max_hp: own.max_hp(), turn }
}
