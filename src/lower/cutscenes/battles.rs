//! Battles in cutscenes, trainers who wait for one, and the items that a win brings.
//!
//! DreamMist's rewards hold no items, so a script hands those over. A script's owner completes their step
//! even after a lost battle, so such a trainer's script also takes over their `completes` and the rest of
//! the reward.

use std::iter;

use super::{CutsceneBuilder, List, Situation};
use crate::ast::values::Prize;
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::{kit, limits};
use crate::city::{Action, NpcStory, Reward};
use crate::lower::error::{CutsceneError, OptionError};
use crate::lower::origins::Origin;
use crate::source::{Span, Spanned};

fn prizes(statement: &Statement) -> impl Iterator<Item = &Spanned<Prize>> {
    statement.all(key::Reward).flat_map(|prizes| prizes.value)
}

fn first_item(statement: &Statement) -> Option<Span> {
    prizes(statement).find(|prize| matches!(prize.value, Prize::Items(_))).map(|prize| prize.span)
}

fn hand_over(prize: Prize) -> Vec<Action> {
    let give = |item: &str, count: i32| {
        let most = *limits::SCRIPT_ITEMS.end();
        let rests = iter::successors(Some(count), |rest| Some(rest - most)).take_while(|&rest| rest > 0);
        rests.map(|rest| Action::Give { item: item.into(), count: rest.min(most) }).collect()
    };
    match prize {
        Prize::Money(amount) => vec![Action::Money { amount }],
        Prize::Balls(count) => give(kit::BALL.key(), count),
        Prize::Potions(count) => give(kit::POTION.key(), count),
        Prize::Pokemon(species, level) => vec![Action::Pokemon { species: species.number(), level }],
        Prize::Items(items) => give(items.item, items.count),
    }
}

impl CutsceneBuilder<'_, '_, '_> {
    pub(super) fn battle(
        &mut self,
        statement: &Statement,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let Some(phases) = self.someone(statement, known) else {
            self.cued.fill(true);
            return None;
        };
        let parts = self.parts;
        let has_team = |phase: &usize| {
            parts[*phase].statement.has(Field::Team) || !parts[*phase].understudies.is_empty()
        };
        let mut foes: Vec<_> = self.likely(phases.clone(), known).filter(has_team).collect();
        if foes.is_empty() {
            foes.push(phases.clone().find(has_team).unwrap_or(phases.start));
        }
        let list = self.by_phase(foes.iter().copied(), origin, |builder, who| {
            match parts[who].understudies.clone() {
                understudies if understudies.is_empty() => Some(builder.fight(who, origin)),
                understudies => {
                    builder.by_phase(understudies, origin, |builder, who| Some(builder.fight(who, origin)))
                }
            }
        });
        for foe in &mut foes {
            *foe = parts[*foe].understudies.clone().next().unwrap_or(*foe);
        }
        match foes[..] {
            [only] => known.learn(self.step_of(only, key::Completes), true),
            _ => {
                for &foe in &foes {
                    known.forget(self.step_of(foe, key::Completes));
                }
            }
        }
        list
    }

    fn fight(&mut self, who: usize, origin: &Origin) -> List {
        self.cued[who] = true;
        match self.prize_step(who) {
            Some(step) => List::if_done(&step, [List::default(), self.win(who, &step, origin)], origin),
            None => List::of([Action::Battle { who }], origin),
        }
    }

    /// The step of a trainer whose reward has items.
    fn prize_step(&self, who: usize) -> Option<String> {
        let statement = &self.parts[who].statement;
        first_item(statement).filter(|_| statement.keyword == Keyword::Trainer)?;
        self.step_of(who, key::Completes)
    }

    /// The battle and its prizes. The step stays undone if its quest is not open.
    fn win(&self, who: usize, step: &str, origin: &Origin) -> List {
        let statement = &self.parts[who].statement;
        let keeps_own_step = statement.has(Field::OnCue);
        let mut given = List::default();
        for prize in
            prizes(statement).filter(|prize| !keeps_own_step || matches!(prize.value, Prize::Items(_)))
        {
            given = given.then(List::of(hand_over(prize.value), &origin.part(prize.span)));
        }
        let complete = (!keeps_own_step).then(|| Action::Step { step: step.into() });
        List::of(iter::once(Action::Battle { who }).chain(complete), origin).then(List::if_done(
            step,
            [given, List::default()],
            origin,
        ))
    }

    /// The script that a reward with items needs, if it does. It takes from `story` what it stands in for.
    pub fn prize_script(
        &mut self,
        who: usize,
        challenge: &str,
        story: &mut NpcStory,
        origin: &Origin,
    ) -> Option<List> {
        let statement = &*self.parts[who].statement;
        let item = first_item(statement)?;
        if statement.keyword != Keyword::Trainer {
            return self.cx.fail(item, OptionError::ItemWithoutBattle);
        } else if let Some(script) = statement.span_of(Field::Script) {
            return self.cx.fail(item, OptionError::ItemBesideScript { script });
        } else if !statement.has(Field::Completes) {
            return self.cx.fail(item, OptionError::ItemWithoutStep);
        } else if statement.has(Field::OnCue) {
            return None;
        }
        let (step, origin) = (story.completes.take()?, origin.part(item));
        story.reward = Reward::default();
        let say = |text: Option<&str>| {
            let text = text.filter(|text| !text.is_empty());
            List::of(text.map(|text| Action::Say { text: text.into(), who: Some(who) }), &origin)
        };
        let afterwards = say(story.done.take().as_ref().or(statement.value(key::Defeat)).map(String::as_str));
        // With only fainted Pokémon the battle is skipped and the step is done all the same. So where the badge
        // counts, it can still be won afterwards. DreamMist skips this battle for whoever has won it.
        let is_owed = self.cx.game.counts_badges && statement.has(Field::Badge);
        let afterwards = List::of(is_owed.then_some(Action::Battle { who }), &origin).then(afterwards);
        let at_first = say(Some(challenge)).then(self.win(who, &step, &origin));
        Some(List::if_done(&step, [afterwards, at_first], &origin))
    }

    /// Whoever waits for a step sees nobody and only talks, yet a cutscene can battle them.
    pub fn wait_for_cue(&mut self, who: usize, talk: &str, story: &mut NpcStory) {
        let statement = &self.parts[who].statement;
        let Some(option) = statement.span_of(Field::OnCue) else { return };
        if let Some(script) = statement.span_of(Field::Script) {
            self.cued[who] = true;
            self.cx.report(script, OptionError::CueBesideScript { cue: option });
        } else if !statement.has(Field::Completes) && !statement.has(Field::Until) {
            self.cued[who] = true;
            self.cx.report(option, OptionError::CueWithoutStep);
        }
        story.requires = story.completes.clone().or(story.until.clone());
        story.locked = Some(talk.into()).filter(|talk: &String| !talk.is_empty());
    }

    /// Reports the trainers who wait in vain, once all cutscenes are lowered.
    pub fn check_cues(&mut self) {
        for (part, _) in self.parts.iter().zip(&self.cued).filter(|&(_, &is_cued)| !is_cued) {
            if let Some(option) = part.statement.span_of(Field::OnCue) {
                let name = part.statement.name().map(|name| name.value.clone()).unwrap_or_default();
                let map = self.cx.game.maps[self.map].name.to_string();
                let outer = self.cx.enter(&part.statement, &self.via(part.frame()));
                self.cx.report(option, CutsceneError::NeverCued { name, map });
                self.cx.within = outer;
            }
        }
    }
}
