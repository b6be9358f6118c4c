//! How a bot fights.

use crate::battle::{
    Choice, Creature, Field, Kind, Learner, Luck, Move, Place, Player, catch_chance, estimate,
};
use crate::catalog::{Item, Weather, kit};

/// The [`Tactics::slips`] of most players.
pub const USUAL_SLIPS: f64 = 0.1;
/// Weakest first.
pub const POTIONS: [Item; 5] = [
    kit::POTION,
    Item::known("super-potion"),
    Item::known("hyper-potion"),
    Item::known("max-potion"),
    Item::known("full-restore"),
];
/// The share of its HP below which a Pokémon gets a potion, or runs from a wild one.
const DANGER: f64 = 0.3;

/// A Pokémon whose `advantage` is below this gives way to one whose is as far above 1.
const OUTMATCHED: f64 = 0.6;

/// What a bot wants of a battle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Win,
    /// Wins if that is safe, and else runs.
    Train,
    Escape,
    /// Catches it, but keeps this many balls.
    Catch {
        spare: u32,
    },
    /// The story needs it, so it is worth a Master Ball, and is not to be knocked out.
    Keep,
}

pub struct Tactics<'t> {
    /// The chance that it picks any attack, and not the best.
    pub slips: f64,
    pub aim: Aim,
    /// Items that the story needs.
    pub reserved: &'t [Item],
    pub luck: fastrand::Rng,
}

/// The damage that a move does on average.
fn expected(user: &Creature, target: &Creature, used: Move, weather: Weather) -> f64 {
    if !used.is_attack() || target.ability.stops(used.kind) {
        return 0.0;
    }
    let hits = if used.hits.0 == used.hits.1 { used.hits.0 } else { 3 };
    f64::from(estimate(user, target, used, weather)) * f64::from(hits)
}

/// Each move that has PP, by its position, with its damage.
fn options(user: &Creature, target: &Creature, weather: Weather) -> impl Iterator<Item = (usize, f64)> {
    let usable = user.moves.iter().enumerate().filter(|(_, known)| known.pp > 0);
    usable.map(move |(slot, known)| (slot, expected(user, target, known.which, weather)))
}

/// The best move, with the share of the target's present HP that it is likely to take.
fn best_move(user: &Creature, target: &Creature, weather: Weather) -> (usize, f64) {
    let worth = |(slot, damage): (usize, f64)| {
        (slot, (damage / f64::from(target.hp)).min(1.0) * f64::from(user.moves[slot].which.accuracy) / 100.0)
    };
    options(user, target, weather).map(worth).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
}

/// How much faster one Pokémon would knock out another than the other way round.
fn advantage(own: &Creature, foe: &Creature, weather: Weather) -> f64 {
    best_move(own, foe, weather).1 / best_move(foe, own, weather).1.max(0.01)
}

impl Tactics<'_> {
    fn can_use(&self, field: &Field, item: Item) -> bool {
        !field.rules.shuts_bag && field.bag[item] > 0 && !self.reserved.contains(&item)
    }

    /// The weakest ball that is good enough, or else the best.
    fn ball(&self, field: &Field) -> Option<Item> {
        let balls = match self.aim {
            Aim::Keep => &kit::BALLS[..],
            Aim::Catch { spare } if kit::BALLS.iter().map(|&ball| field.bag[ball]).sum::<u32>() > spare => {
                &kit::BALLS[..3]
            }
            Aim::Catch { .. } | Aim::Win | Aim::Train | Aim::Escape => &[],
        };
        let mut owned =
            balls.iter().copied().filter(|&ball| self.can_use(field, ball) && field.rules.kind == Kind::Wild);
        owned.clone().find(|&ball| catch_chance(&field[Place::Foe], ball) > 0.5).or(owned.next_back())
    }

    /// Weakens it for as long as that is safe, and then throws.
    fn catch(&self, field: &Field, ball: Item) -> Choice {
        let (own, wild) = (&field[Place::Ally], &field[Place::Foe]);
        // A critical hit does twice the damage.
        let margin = if self.aim == Aim::Keep { 2.2 } else { 1.1 };
        let gentle = options(own, wild, field.rules.weather)
            .filter(|&(_, damage)| damage > 0.0 && damage * margin < f64::from(wild.hp));
        match gentle.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((slot, _)) if wild.vigour() > DANGER && catch_chance(wild, ball) < 0.5 => {
                Choice::Move(slot, Place::Foe)
            }
            _ => Choice::Use(ball),
        }
    }

    /// One that gives back more than the foe's next hit takes.
    fn potion(&self, field: &Field, own: &Creature, foe: &Creature) -> Option<Item> {
        let threat = options(foe, own, field.rules.weather).map(|(_, damage)| damage).fold(0.0, f64::max);
        POTIONS
            .into_iter()
            .find(|&potion| self.can_use(field, potion) && f64::from(own.effect_of(potion).0) > threat)
    }
}

impl Player for Tactics<'_> {
    fn choose(&mut self, field: &Field, place: Place) -> Choice {
        let (own, weather) = (&field[place], field.rules.weather);
        let aimed = field.facing(place).map(|aim| (aim, best_move(own, &field[aim], weather)));
        let (aim, (slot, share)) =
            aimed.max_by(|a, b| a.1.1.total_cmp(&b.1.1)).unwrap_or((Place::Foe, (0, 0.0)));
        let (is_in_danger, ball) = (own.vigour() < DANGER && share < 0.9, self.ball(field));
        let runs = match self.aim {
            Aim::Win => false,
            Aim::Escape => true,
            Aim::Keep => ball.is_none(),
            Aim::Train | Aim::Catch { .. } => is_in_danger || share == 0.0 && ball.is_none(),
        };
        if runs {
            return Choice::Run;
        }
        if let Some(potion) = is_in_danger.then(|| self.potion(field, own, &field[aim])).flatten() {
            return Choice::Use(potion);
        }
        if let Some(ball) = ball {
            return self.catch(field, ball);
        }
        let can_hurt = |&member: &usize| best_move(&field.party[member], &field[aim], weather).1 > 0.0;
        if let Some(member) = (share == 0.0).then(|| field.reserves(place).find(can_hurt)).flatten() {
            return Choice::Switch(member);
        }
        if matches!(self.aim, Aim::Win | Aim::Train)
            && share < 0.9
            && advantage(own, &field[aim], weather) < OUTMATCHED
            && field.reserves(place).next().is_some()
        {
            let member = self.replace(field, place);
            if advantage(&field.party[member], &field[aim], weather) > 1.0 / OUTMATCHED {
                return Choice::Switch(member);
            }
        }
        let slip = self.luck.chance(self.slips).then(|| self.luck.below(own.moves.len()));
        Choice::Move(slip.filter(|&other| own.moves[other].which.is_attack()).unwrap_or(slot), aim)
    }

    fn replace(&mut self, field: &Field, place: Place) -> usize {
        let foe = &field[field.facing(place).next().unwrap_or(Place::Foe)];
        let rated = field
            .reserves(place)
            .map(|member| (member, advantage(&field.party[member], foe, field.rules.weather)));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(member, _)| member)
    }
}

impl Learner for Tactics<'_> {
    fn forget(&mut self, creature: &Creature, new: Move) -> Option<usize> {
        Pupil.forget(creature, new)
    }
}

/// Keeps its strongest attacks, of as many types as it can.
pub struct Pupil;

impl Learner for Pupil {
    fn forget(&mut self, creature: &Creature, new: Move) -> Option<usize> {
        let strength = |own: Move| {
            u32::from(own.power)
                * u32::from(own.accuracy)
                * u32::from(own.hits.0)
                * if creature.types().contains(&own.kind) { 3 } else { 2 }
        };
        let all = || creature.moves.iter().map(|known| known.which).chain([new]);
        let worth = |own: Move| {
            let is_outdone = all().any(|other| other.kind == own.kind && strength(other) > strength(own));
            strength(own) / if is_outdone { 3 } else { 1 }
        };
        let (slot, weakest) =
            creature.moves.iter().enumerate().min_by_key(|(_, known)| worth(known.which))?;
        (worth(new) > worth(weakest.which)).then_some(slot)
    }
}
