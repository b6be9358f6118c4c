//! Follows each cutscene through its branches, with what is known at each action.

use std::slice;

use crate::catalog::{Role, fold};
use crate::check::explore::Explored;
use crate::check::subject::{Owner, Scene, Subject, Who};
use crate::check::{Finding, Site};
use crate::city::{Action, Check};
use crate::diagnostic::Code;

pub fn check(subject: &Subject, scene: &Scene, can_ask: bool, found: &mut Vec<Finding>) {
    if scene.actions.is_empty() {
        let finding = Finding::new(
            Code::EmptyScript,
            scene.site(),
            format!("{} has no actions, so nothing happens", subject.scene_name(scene)),
        );
        return found.push(finding.help("put some in its block, such as `say \"…\"`, or remove it"));
    }
    let step = |field| subject.world.step_in(field);
    let done = match scene.owner {
        Owner::Npc(_, npc) => [step(&npc.story.after), step(&npc.story.requires)],
        Owner::Trigger(_, trigger) => [step(&trigger.after), None],
    };
    let known = Known { done: done.into_iter().flatten().collect(), ..Known::default() };
    let mut reader = Reader { subject, scene, can_ask, found, has_reported_loss: false, absent: Vec::new() };
    reader.list(scene.actions, &scene.site().key("actions"), known);
}

/// What holds whenever an action is played.
#[derive(Clone, Default)]
struct Known<'c> {
    done: Vec<usize>,
    /// The steps that an `if` has found not to be done.
    undone: Vec<usize>,
    /// What the player has been seen to have, with `None` for money.
    owned: Vec<(Option<&'c str>, i32)>,
    /// A battle that may have been lost, and with whom.
    battle: Option<(Site, usize)>,
}

impl<'c> Known<'c> {
    fn amount(&mut self, of: Option<&'c str>) -> &mut i32 {
        let position = self.owned.iter().position(|&(owned, _)| owned == of).unwrap_or_else(|| {
            self.owned.push((of, 0));
            self.owned.len() - 1
        });
        &mut self.owned[position].1
    }
}

struct Reader<'r, 'c> {
    subject: &'r Subject<'c>,
    scene: &'r Scene<'c>,
    can_ask: bool,
    found: &'r mut Vec<Finding>,
    has_reported_loss: bool,
    /// Those who have been reported as absent.
    absent: Vec<usize>,
}

fn ends_in_warp(actions: &[Action]) -> bool {
    actions.iter().any(|action| {
        matches!(action, Action::Warp { .. })
            || action.branches().next().is_some() && action.branches().all(|(_, branch)| ends_in_warp(branch))
    })
}

impl<'c> Reader<'_, 'c> {
    /// Returns a battle that may have been lost by the end.
    fn list(&mut self, actions: &'c [Action], list: &Site, mut known: Known<'c>) -> Option<(Site, usize)> {
        for (index, action) in actions.iter().enumerate() {
            self.subject.afford(4 + list.path.0.len() + known.done.len())?;
            let site = list.index(index);
            self.lost_with_battle(action, &site, &known);
            self.action(action, &site, &mut known);
            if index + 1 < actions.len() && ends_in_warp(slice::from_ref(action)) {
                let finding = Finding::new(
                    Code::AfterWarp,
                    list.index(index + 1),
                    "this is never played, since a warp ends the cutscene",
                );
                self.found.push(
                    finding
                        .also(site, "it ends here")
                        .help("put it before the `warp`, or in a trigger on the other map"),
                );
                break;
            }
        }
        known.battle
    }

    fn action(&mut self, action: &'c Action, site: &Site, known: &mut Known<'c>) {
        let (subject, world) = (self.subject, &self.subject.world);
        let actor = action.who().and_then(|index| subject.who(self.scene.map, index));
        match action {
            Action::Step { step } => known.done.extend(world.step(step)),
            Action::Battle { who } => {
                known.done.extend(actor.and_then(|foe| world.step_in(&foe.npc.story.completes)));
                known.battle = known.battle.take().or(Some((site.clone(), *who)));
            }
            Action::Give { item, count } => *known.amount(Some(item)) += count,
            Action::Take { item, count } => self.take(Some(item), *count, site, known),
            Action::Money { amount: gained @ 0.. } => {
                *known.amount(None) = known.amount(None).saturating_add(*gained)
            }
            Action::Money { amount } => self.take(None, -amount, site, known),
            Action::Come { .. } | Action::Back { .. } | Action::Move { .. } | Action::Face { .. } => {
                actor.into_iter().for_each(|who| self.actor(who, site, known))
            }
            Action::Say { .. } | Action::Ask { .. } => {
                if let Some(who) = actor.filter(|who| who.npc.role == Role::Item) {
                    self.report_absent(
                        who,
                        site,
                        "is an item, and cannot speak",
                        "let the `narrator` say it",
                    );
                }
            }
            _ => {}
        }
        for (key, branch) in action.branches().filter(|(_, branch)| !branch.is_empty()) {
            let mut inner = known.clone();
            match action {
                Action::If { check, .. } if key == "then" => self.learn(check, &mut inner),
                Action::If { check: Check::Step { step }, .. } => inner.undone.extend(world.step(step)),
                _ => {}
            }
            known.battle = self.list(branch, &site.key(key), inner).or(known.battle.take());
        }
        // `if not has … { warp … }` is a check too.
        if let Action::If { check, otherwise, .. } = action
            && ends_in_warp(otherwise)
        {
            self.learn(check, known);
        }
    }

    fn learn(&self, check: &'c Check, known: &mut Known<'c>) {
        match check {
            Check::Step { step } => known.done.extend(self.subject.world.step(step)),
            Check::Item { item, count } => *known.amount(Some(item)) = *count.max(known.amount(Some(item))),
            Check::Money { amount } => *known.amount(None) = *amount.max(known.amount(None)),
            _ => {}
        }
    }

    fn take(&mut self, item: Option<&'c str>, count: i32, site: &Site, known: &mut Known<'c>) {
        let owned = known.amount(item);
        if *owned < count {
            let check = item.map_or(format!("money {count}"), |item| format!("has {} {count}", fold(item)));
            let finding = Finding::new(
                Code::UncheckedTake,
                site.clone(),
                "nothing checks that the player has this, and one who has less pays less",
            );
            self.found.push(finding.help(format!("put it inside `if {check} {{ … }}`")));
        }
        *owned = (*owned - count).max(0);
    }

    /// `once` is spent before the first action, so losing loses the rest for good.
    fn lost_with_battle(&mut self, action: &Action, site: &Site, known: &Known) {
        let Some((battle, foe)) =
            known.battle.as_ref().filter(|_| self.scene.once && !self.has_reported_loss)
        else {
            return;
        };
        let is_lasting = match action {
            Action::Step { step } => {
                // Beating the foe later does it too, and the owner's step follows however the script ends.
                let owner = if let Owner::Npc(index, _) = self.scene.owner { Some(index) } else { None };
                let mut also = [Some(*foe), owner]
                    .into_iter()
                    .flatten()
                    .filter_map(|index| self.subject.who(self.scene.map, index));
                also.all(|who| who.npc.story.completes.as_ref() != Some(step))
            }
            Action::Give { .. }
            | Action::Pokemon { .. }
            | Action::Starter { .. }
            | Action::Warp { .. }
            | Action::Money { amount: 1.. } => true,
            _ => false,
        };
        if is_lasting {
            self.has_reported_loss = true;
            let message = format!(
                "{} plays only once, so losing this battle loses what follows it for good",
                self.subject.scene_name(self.scene)
            );
            let cure = match self.scene.owner {
                Owner::Trigger(..) => {
                    "give the trigger `until STEP` and `complete` that step after the battle, so that it plays until won"
                }
                Owner::Npc(..) => {
                    "write `script always` with `if not done STEP { … }` round it, or put `completes` and `reward` on the foe"
                }
            };
            self.found.push(
                Finding::new(Code::LosableScript, battle.clone(), message)
                    .also(site.clone(), "this would be lost")
                    .help(cure),
            );
        }
    }

    fn actor(&mut self, who: Who, site: &Site, known: &Known) {
        let (subject, story) = (self.subject, &who.npc.story);
        if !who.npc.can_walk() {
            return self.report_absent(
                who,
                site,
                "cannot move, so this does nothing",
                "only people and Pokémon walk and turn",
            );
        }
        if matches!(self.scene.owner, Owner::Npc(owner, _) if owner == who.index)
            && subject.world.step_in(&story.until).is_none_or(|until| !known.done.contains(&until))
        {
            return;
        }
        let implies = |step: usize| {
            known.done.contains(&step)
                || self.can_ask && !known.undone.contains(&step) && self.plays_without(step) == Some(false)
        };
        if let Some(until) = subject.world.step_in(&story.until).filter(|&until| implies(until)) {
            let cause =
                format!("has left by now, since {} is done, so this does nothing", subject.step_name(until));
            self.report_absent(
                who,
                site,
                &cause,
                "move them before the step is completed; beating someone completes their own step at once",
            );
        } else if let Some(after) =
            subject.world.step_in(&story.after).filter(|after| !known.done.contains(after) && self.can_ask)
            && self.plays_without(after) == Some(true)
        {
            let cause =
                format!("is not there before {}, and this can play earlier", subject.step_name(after));
            self.report_absent(who, site, &cause, "give the cutscene the same `after`");
        }
    }

    /// Whether the cutscene can start while a step is not done. One that is never reached has no answer.
    fn plays_without(&self, step: usize) -> Option<bool> {
        let plays = |explored: &Explored| match self.scene.owner {
            Owner::Npc(index, _) => explored.met[self.scene.map][index].is_some(),
            Owner::Trigger(index, _) => explored.played[self.scene.map][index],
        };
        if !plays(self.subject.in_story_order()?) {
            return None;
        }
        self.subject.without_step(step).map(|explored| plays(&explored))
    }

    fn report_absent(&mut self, who: Who, site: &Site, cause: &str, help: &str) {
        if !self.absent.contains(&who.index) {
            self.absent.push(who.index);
            let finding = Finding::new(
                Code::AbsentActor,
                site.key("who"),
                format!("{} {cause}", self.subject.name(who)),
            );
            self.found.push(finding.also(who.site(), "declared here").help(help));
        }
    }
}
