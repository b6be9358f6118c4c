//! How foes choose. They never use items, switch or run.

use arrayvec::ArrayVec;

use super::damage::{estimate, same_type_bonus};
use super::{Creature, Luck, Move};
use crate::catalog::{Difficulty, Weather};

/// The position of the move to use, or `None` with no PP left.
pub(super) fn pick(
    user: &Creature,
    target: &Creature,
    difficulty: Difficulty,
    weather: Weather,
    luck: &mut impl Luck,
) -> Option<usize> {
    let usable: ArrayVec<usize, 4> = (0..user.moves.len()).filter(|&slot| user.moves[slot].pp > 0).collect();
    let scored = |is_hard| -> ArrayVec<(usize, f64), 4> {
        usable
            .iter()
            .map(|&slot| (slot, score(user, target, user.moves[slot].which, is_hard, weather)))
            .collect()
    };
    match difficulty {
        Difficulty::Easy => usable.get(luck.below(usable.len())).copied(),
        Difficulty::Normal => {
            let scores = scored(false);
            let mut left = luck.roll() * scores.iter().map(|&(_, score)| score).sum::<f64>();
            let mut is_drawn = |score| {
                left -= score;
                left < 0.0
            };
            scores.iter().find(|&&(_, score)| is_drawn(score)).or(scores.first()).map(|&(slot, _)| slot)
        }
        // Of equals `max_by` takes the last.
        Difficulty::Hard => {
            scored(true).into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
        }
    }
}

fn score(user: &Creature, target: &Creature, used: Move, is_hard: bool, weather: Weather) -> f64 {
    let (is_useful, normal, hard) = match used.ailment {
        _ if target.ability.stops(used.kind) && !used.is_on_user => return 0.0,
        _ if used.heal > 0 => (user.vigour() < if is_hard { 0.4 } else { 0.5 }, 70.0, 0.9),
        _ if used.protects => (true, 15.0, 0.05),
        _ if used.is_attack() && is_hard => {
            let share = f64::from(estimate(user, target, used, weather)) / f64::from(target.hp);
            let worth = if share >= 1.0 { 2.0 + 0.1 * f64::from(used.priority) } else { share };
            return worth * f64::from(used.accuracy) / 100.0;
        }
        _ if used.is_attack() => {
            let effectiveness = used.kind.against(target.types()).max(0.1);
            return f64::from(used.power) * effectiveness * same_type_bonus(user, used);
        }
        Some(status) => (target.can_get(status), 60.0, 0.3),
        None => (!is_hard || user.hp == user.max_hp(), 25.0, 0.15),
    };
    match (is_useful, is_hard) {
        (false, _) => 0.0,
        (true, false) => normal,
        (true, true) => hard,
    }
}
