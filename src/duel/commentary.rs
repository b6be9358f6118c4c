//! A battle in words, turn by turn.

use super::Duel;
use crate::battle::{Cause, Event, Place, Stat, Who};
use crate::catalog::fold;
use crate::diagnostic::counted;
use crate::engine::Outcome;

pub fn commentary(log: &[(Who, Event)], duel: &Duel) -> Vec<String> {
    let (mut lines, mut turn) = (Vec::new(), 0);
    for &(who, event) in log {
        if who.turn > turn {
            turn = who.turn;
            lines.push(format!("Turn {turn}"));
        }
        let side = if who.place.is_some_and(Place::is_foe) { "The foe's" } else { "Your" };
        lines.push(format!("  {side} {} {}.", who.species.name(), predicate(who, event)));
    }
    let end = match duel.outcome {
        Outcome::Won | Outcome::Caught => "win",
        Outcome::Fled => "get away",
        Outcome::Lost => "lose",
    };
    lines.push(format!("You {end} after {}.", counted(duel.turns as usize, "turn")));
    lines
}

fn predicate(Who { level, hp, max_hp, .. }: Who, event: Event) -> String {
    let left = format!("{hp}/{max_hp} HP");
    match event {
        Event::SentOut => format!("comes out, at level {level} with {left}"),
        Event::Used(used) => format!("uses {}", fold(used.key)),
        Event::Hindered(status) => format!("loses its move to {}", status.key()),
        Event::Flinched => "flinches".into(),
        Event::Missed => "misses".into(),
        Event::Unaffected => "is not affected".into(),
        Event::Failed => "fails".into(),
        Event::Protected => "is protected".into(),
        Event::Hit { damage, is_critical: false } => format!("takes {damage}, and has {left}"),
        Event::Hit { damage, is_critical: true } => format!("takes a critical {damage}, and has {left}"),
        Event::Hurt(amount, cause) => format!("loses {amount} to {}, and has {left}", cause_name(cause)),
        Event::Restored(amount) => format!("regains {amount}, and has {left}"),
        Event::Afflicted(status) => format!("suffers {}", status.key()),
        Event::Cured => "is cured".into(),
        Event::Staged(stat, change) => format!("has its {} changed by {change:+}", stat_name(stat)),
        Event::Item(item) => format!("gets the {}, and has {left}", fold(item.key())),
        Event::Fainted => "faints".into(),
        Event::Gained(amount) => format!("gains {amount} experience, and is at level {level}"),
        Event::Caught => "is caught".into(),
        Event::Ran(true) => "gets away".into(),
        Event::Ran(false) => "cannot get away".into(),
    }
}

fn cause_name(cause: Cause) -> &'static str {
    match cause {
        Cause::Status(status) => status.key(),
        Cause::Weather => "the weather",
        Cause::Recoil => "recoil",
        Cause::RoughSkin => "Rough Skin",
    }
}

fn stat_name(stat: Stat) -> &'static str {
    match stat {
        Stat::Hp => "HP",
        Stat::Attack => "Attack",
        Stat::Defense => "Defense",
        Stat::SpAttack => "Sp. Atk",
        Stat::SpDefense => "Sp. Def",
        Stat::Speed => "Speed",
        Stat::Accuracy => "accuracy",
        Stat::Evasion => "evasion",
    }
}
