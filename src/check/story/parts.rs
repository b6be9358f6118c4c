//! Options of one person that undo each other, given the order in which DreamMist tries them on a talk:
//! `requires`, `done`, the script, the battle, and last the dialogue, the service and the gift.

use super::steps::Completer;
use crate::catalog::Role;
use crate::check::Finding;
use crate::check::context::{Context, Owner, Who};
use crate::city::{Action, Reward};
use crate::diagnostic::Code;
use crate::engine::StepId;

pub fn check(context: &Context, who: Who, completers: &[Vec<Completer>], found: &mut Vec<Finding>) {
    let step = context.world.step_in(&who.npc.story.completes);
    let part = Part { context, who, step, ways: step.map_or(&[], |step| &completers[step]) };
    found.extend(
        [part.silent(), part.ignored(), part.hidden(), part.lost_gift(), part.lost_reward()]
            .into_iter()
            .flatten(),
    );
}

struct Part<'p, 'c> {
    context: &'p Context<'c>,
    who: Who<'c>,
    /// The step that they complete, and all the ways to complete it.
    step: Option<StepId>,
    ways: &'p [Completer<'c>],
}

impl Part<'_, '_> {
    fn name(&self) -> String {
        self.context.name(self.who)
    }

    fn has_script(&self, once: bool) -> bool {
        !self.who.npc.actions().is_empty()
            && self.who.npc.script.as_ref().is_some_and(|script| script.once == once)
    }

    fn battles_in(&self, actions: &[Action]) -> bool {
        Action::any(actions, &mut |action| *action == Action::Battle { who: self.who.index })
    }

    /// A way to complete their step that has nothing to do with them.
    fn bypass(&self) -> Option<&Completer<'_>> {
        let Who { map, index, .. } = self.who;
        self.ways.iter().take(64).find(|way| match (way.who, way.scene) {
            (Some(other), _) => (other.map, other.index) != (map, index),
            (None, Some(scene)) => {
                scene.map != map
                    || !self.battles_in(scene.actions)
                        && !matches!(scene.owner, Owner::Npc(owner, _) if owner == index)
            }
            (None, None) => false,
        })
    }

    fn silent(&self) -> Option<Finding> {
        let npc = self.who.npc;
        let is_talker = matches!(npc.role, Role::Talk | Role::Healer) && npc.creature.is_none();
        (is_talker && npc.dialogue.trim().is_empty() && npc.actions().is_empty()).then(|| {
            let help = if npc.is_sign() { "give it a text" } else { "add `say \"…\"`" };
            Finding::new(Code::NothingToSay, self.who.site(), format!("{} has nothing to say", self.name()))
                .help(help)
        })
    }

    fn ignored(&self) -> Option<Finding> {
        let (npc, story) = (self.who.npc, &self.who.npc.story);
        let is_thing = matches!(npc.role, Role::Item | Role::Obstacle);
        let (site, message, help) = if is_thing && story.requires.is_some() {
            (
                self.who.story_site("requires"),
                "items and obstacles ignore `requires`",
                "use `after` to keep it away until then",
            )
        } else if is_thing && npc.script.as_ref().is_some_and(|script| !script.actions.is_empty()) {
            (self.who.site().key("script"), "items and obstacles play no script", "use a trigger beside it")
        } else if npc.role == Role::Obstacle && story.completes.is_some() {
            (
                self.who.story_site("completes"),
                "clearing an obstacle completes nothing",
                "use a trigger behind it",
            )
        } else if npc.approach && npc.role == Role::Trainer {
            (
                self.who.site().key("approach"),
                "a trainer walks up anyway, so `approach` adds nothing",
                "remove it",
            )
        } else if story.done.is_some() && story.completes.is_none() {
            (
                self.who.story_site("done"),
                "this `done` text is never said, since they complete no step",
                match npc.has_team() {
                    true => {
                        "a beaten trainer repeats their `defeat` text, so put it there, or add `completes STEP`"
                    }
                    false => "add `completes STEP`, or remove it",
                },
            )
        } else {
            return None;
        };
        Some(Finding::new(Code::NoEffect, site, message).help(help))
    }

    fn hidden(&self) -> Option<Finding> {
        let npc = self.who.npc;
        let service = match npc.role {
            Role::Shop => Some("shop"),
            Role::Daycare => Some("day care"),
            _ => None,
        };
        // No cutscene can stand in for a raid.
        let battle = (npc.role == Role::Raid || npc.can_battle() && !self.battles_in(npc.actions()))
            .then_some("battle");
        let heals = || Action::any(npc.actions(), &mut |action| *action == Action::Heal);
        if let Some(part) = service
            .or(battle)
            .or((npc.role == Role::Healer && !heals()).then_some("healing"))
            .filter(|_| self.has_script(false))
        {
            let message =
                format!("this script plays on every talk, so the {part} of {} never comes", self.name());
            return Some(
                Finding::new(Code::HiddenPart, self.who.site().key("script"), message)
                    .help("remove `always`, or put the script on someone else"),
            );
        }
        let step = self.context.step_name(self.step.filter(|_| self.who.npc.has_done_text())?);
        let at_once = service
            .or(self.has_script(false).then_some("script"))
            .or(battle.filter(|_| self.has_script(true)));
        let finding = |message| Finding::new(Code::HiddenPart, self.who.story_site("done"), message);
        if let Some(part) = at_once {
            let message =
                format!("after the first talk {} only says this, and their {part} is gone", self.name());
            return Some(finding(message).help("remove `done`, or let someone else complete the step"));
        }
        let (part, other) = (self.has_script(true).then_some("script").or(battle)?, self.bypass()?);
        let site =
            other.who.map(|who| who.story_site("completes")).or(other.scene.map(|scene| scene.site()))?;
        let message = format!(
            "if {step} is completed elsewhere first, {} only says this, and their {part} never comes",
            self.name()
        );
        Some(
            finding(message)
                .also(site, "this completes it too")
                .help("remove `done`, or give them a step of their own"),
        )
    }

    fn lost_gift(&self) -> Option<Finding> {
        let npc = self.who.npc;
        npc.gift.as_ref().filter(|_| npc.role != Role::Item)?;
        let leaves = self.step.is_some() && self.context.world.step_in(&npc.story.until) == self.step;
        let cause = if npc.has_team() || matches!(npc.role, Role::Wild | Role::Raid | Role::Obstacle) {
            "whoever battles hands over no gift"
        } else if self.has_script(false) {
            "their script plays instead, every time"
        } else if self.has_script(true) && (self.who.npc.has_done_text() || leaves) {
            "their script takes the first talk, and there is no second one like it"
        } else {
            return None;
        };
        let message = format!("{} never gives this: {cause}", self.name());
        let cure = match npc.has_team() {
            true => "write `reward` for `gift`, with `completes STEP`: it is then given after a won battle",
            false => "hand it over with `give` in a script or a trigger",
        };
        Some(Finding::new(Code::NeverGiven, self.who.site().key("gift"), message).help(cure))
    }

    fn lost_reward(&self) -> Option<Finding> {
        let (npc, site) = (self.who.npc, self.who.story_site("reward"));
        if npc.story.reward == Reward::default() {
            return None;
        }
        let Some(id) = &npc.story.completes else {
            let finding = Finding::new(
                Code::NeverGiven,
                site,
                format!("{} never gives this reward, since they complete no step", self.name()),
            );
            return Some(finding.help("add `completes STEP`, or make it a `gift`"));
        };
        let mut before_battle =
            npc.actions().iter().take_while(|action| !self.battles_in(std::slice::from_ref(action)));
        let completes = |action: &Action| {
            Action::any(
                std::slice::from_ref(action),
                &mut |action| matches!(action, Action::Step { step } if step == id),
            )
        };
        let index = before_battle.position(completes)?;
        let message = format!(
            "{} never gives this reward: their script completes the step first, and that pays nothing",
            self.name()
        );
        let finding = Finding::new(Code::NeverGiven, site, message)
            .also(self.who.site().key("script").item("actions", index), "it is completed here");
        Some(finding.help("remove the `complete`: their own `completes` follows the script"))
    }
}
