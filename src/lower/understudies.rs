//! Trainers whose team depends on the player's starter.
//!
//! A DreamMist trainer has one team, and one `after`, which the story needs. But a cutscene can battle someone who
//! is not there. So the one on the map only talks, and for each starter an understudy who never appears has the
//! battle, with its step and its reward.

use std::borrow::Cow;

use super::error::TeamError;
use super::parts::Part;
use super::{Context, teams};
use crate::ast::values::{Test, starter_flag};
use crate::ast::{Field, Keyword, Statement, Value, key};
use crate::source::Spanned;

/// What goes with the battle, beside the options that only a trainer has.
const OF_THE_BATTLE: [Field; 5] =
    [Field::BaseLevel, Field::Difficulty, Field::Scene, Field::Completes, Field::Reward];
const LOOKS: [Field; 6] =
    [Field::Name, Field::Title, Field::Look, Field::At, Field::Portrait, Field::NoPortrait];

/// Adds them after all others.
pub fn add(cx: &mut Context, parts: &mut Vec<Part>) {
    let starters = cx.game.starters;
    for lead in 0..if starters.is_empty() { 0 } else { parts.len() } {
        if !parts[lead].statement.value(key::Team).is_some_and(|team| teams::depends_on_starter(team)) {
            continue;
        }
        let (trainer, placed, at, first) =
            (parts[lead].statement.clone(), parts[lead].placed, parts[lead].at, parts.len());
        if ![Field::Script, Field::OnCue, Field::Completes].into_iter().any(|field| trainer.has(field)) {
            cx.report(trainer.head, TeamError::NoStep);
            parts[lead].statement = Cow::Owned(talker(cx, &trainer));
            continue;
        }
        if cx.copy_text(trainer.size().saturating_mul(starters.len()), trainer.head).is_none() {
            return;
        }
        for &starter in starters {
            let flag = Spanned::new(starter_flag(starter), trainer.head);
            let mut understudy = trainer.clone().into_owned();
            understudy.entries.retain(|entry| is_of_battle(entry.field) || LOOKS.contains(&entry.field));
            let understudy =
                understudy.with(Value::OnCue(())).with(Value::After(flag.clone())).with(Value::Until(flag));
            parts.push(Part { starter: Some(starter), ..Part::new(placed, Cow::Owned(understudy), at) });
        }
        parts[lead].statement = Cow::Owned(talker(cx, &trainer));
        parts[lead].understudies = first..parts.len();
    }
}

fn is_of_battle(field: Field) -> bool {
    field.is_for_battle() || OF_THE_BATTLE.contains(&field)
}

/// The one who is seen. Unless they wait for a cutscene, they walk up once, and battle whenever they are talked to.
fn talker(cx: &mut Context, trainer: &Statement) -> Statement {
    let mut talker = Statement { keyword: Keyword::Person, ..trainer.clone() };
    talker.entries.retain(|entry| !is_of_battle(entry.field) && entry.field != Field::Done);
    let is_cued = trainer.has(Field::OnCue);
    if let Some(script) = trainer.get(key::Script) {
        if !script.value.has(Field::Always) {
            cx.report(script.span, TeamError::ScriptPlaysOnce);
        }
        return talker;
    }
    let Some((step, name)) = trainer.value(key::Completes).zip(trainer.name()) else { return talker };
    let say = |text| trainer.speech(Keyword::Say, text);
    let battle = (!is_cued).then(|| trainer.derive(Keyword::Battle).with(Value::Who(vec![name.clone()])));
    let afterwards = trainer.get(key::Done).or(trainer.get(key::Defeat)).map(Spanned::cloned).map(say);
    let script = trainer
        .check(Test::Done(step.clone()))
        .holding(afterwards)
        .otherwise(trainer.dialogue().map(say).into_iter().chain(battle));
    talker.entries.retain(|entry| entry.field != Field::Say);
    if is_cued { talker } else { talker.with(Value::Approach(())) }.playing([script])
}
