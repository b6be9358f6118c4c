//! Ids and numbers that lead nowhere. In Mist only `extra` and `paint` can write such things.

use std::collections::HashSet;

use super::context::{Context, Owner, door_site, quest_site, step_site};
use super::{Finding, Site};
use crate::catalog::{Layer, Role};
use crate::city::{Action, Check, Door, FieldPath};
use crate::diagnostic::{Code, Suggester, quoted};
use crate::engine::{MapId, StepId};

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let mut checker = Checker { context, found, suggester: Suggester::default() };
    checker.steps();
    checker.maps();
    checker.actors();
    checker.grids();
}

struct Checker<'s, 'c> {
    context: &'s Context<'c>,
    found: &'s mut Vec<Finding>,
    suggester: Suggester,
}

impl Checker<'_, '_> {
    fn dangling<'k>(
        &mut self,
        code: Code,
        site: Site,
        message: String,
        id: &str,
        known: impl Iterator<Item = &'k String>,
    ) {
        let help = match self.suggester.nearest(id, known) {
            Some(guess) => format!("did you mean {}?", quoted(guess.best())),
            None => "write the `id` of one that exists".into(),
        };
        self.found.push(Finding::new(code, site, message).help(help));
    }

    fn step(&mut self, id: Option<&String>, outcome: &str, site: impl FnOnce() -> Site) {
        if let Some(id) = id.filter(|id| self.context.world.step(id).is_none()) {
            let known = self.context.city.story.iter().map(|step| &step.id);
            self.dangling(
                Code::UnknownStep,
                site(),
                format!("no step has the id {}, so {outcome}", quoted(id)),
                id,
                known,
            );
        }
    }

    fn map(&mut self, id: &str, outcome: &str, site: impl FnOnce() -> Site) {
        if self.context.world.map(id).is_none() {
            let known = self.context.city.maps.iter().skip(1).map(|map| &map.id);
            let message = format!("no map has the id {}, so {outcome}", quoted(id));
            self.dangling(Code::UnknownMap, site(), message, id, known);
        }
    }

    fn steps(&mut self) {
        let city = self.context.city;
        for who in self.context.everyone() {
            let story = &who.npc.story;
            self.step(story.after.as_ref(), "they never appear", || who.story_site("after"));
            self.step(story.until.as_ref(), "they never leave", || who.story_site("until"));
            self.step(story.requires.as_ref(), "they never help", || who.story_site("requires"));
            self.step(story.completes.as_ref(), "they complete nothing", || who.story_site("completes"));
        }
        for scene in &self.context.scenes {
            if let Owner::Trigger(_, trigger) = scene.owner {
                self.step(trigger.after.as_ref(), "this never plays", || scene.site().key("after"));
                self.step(trigger.until.as_ref(), "this never stops", || scene.site().key("until"));
            }
            scene.each_action(|action, site| match action {
                Action::Step { step } => {
                    self.step(Some(step), "this completes nothing", || site().key("step"))
                }
                Action::If { check: Check::Step { step }, .. } => {
                    self.step(Some(step), "this check never passes", || site().key("check").key("step"))
                }
                Action::If { .. }
                | Action::Say { .. }
                | Action::Ask { .. }
                | Action::Come { .. }
                | Action::Move { .. }
                | Action::Face { .. }
                | Action::Back { .. }
                | Action::Wait { .. }
                | Action::Battle { .. }
                | Action::Give { .. }
                | Action::Take { .. }
                | Action::Pokemon { .. }
                | Action::Starter { .. }
                | Action::Money { .. }
                | Action::Heal
                | Action::Warp { .. } => {}
            });
        }
        for (index, quest) in city.quests.iter().enumerate() {
            self.step(quest.after.as_ref(), "this quest never opens", || quest_site(index).key("after"));
        }
        for (index, step) in StepId::enumerate(&city.story) {
            if let Some(id) = step.quest.as_ref().filter(|_| self.context.world.quest_of(index).is_none()) {
                let message =
                    format!("no quest has the id {}, so this step counts as main story", quoted(id));
                self.dangling(
                    Code::UnknownQuest,
                    step_site(index).key("quest"),
                    message,
                    id,
                    city.quests.iter().map(|quest| &quest.id),
                );
            }
        }
    }

    fn maps(&mut self) {
        let city = self.context.city;
        self.map(&city.start, "the game cannot start there", || {
            Site::shared(FieldPath::default().key("start"))
        });
        for (index, map) in MapId::enumerate(&city.maps) {
            for (position, door) in map.doors.iter().enumerate() {
                let site = || door_site(index, position, door.at).key("to");
                if door.to == Door::UNFINISHED {
                    let message = "this door is unfinished, and stepping on it does nothing";
                    let finding = Finding::new(Code::UnfinishedDoor, site(), message);
                    self.found.push(finding.help("choose the map that it leads to, or remove it"));
                } else {
                    self.map(&door.to, "this door shows an error", site);
                }
            }
        }
        for scene in &self.context.scenes {
            scene.each_action(|action, site| {
                if let Action::Warp { to, .. } = action {
                    self.map(to, "this warp shows an error", || site().key("to"));
                }
            });
        }
    }

    fn actors(&mut self) {
        let context = self.context;
        for scene in &context.scenes {
            scene.each_action(|action, site| {
                let Some(index) = action.who() else { return };
                let Some(who) = context.who(scene.map, index) else {
                    let count = context.city.maps[scene.map].npcs.len();
                    let message = format!(
                        "`who` is {index}, and this map has {count} `npcs`, so the action does nothing"
                    );
                    return self.found.push(
                        Finding::new(Code::UnknownPerson, site().key("who"), message)
                            .help("`who` is a position in the same map's `npcs`, from 0"),
                    );
                };
                // A trainer with no team is reported as that.
                if matches!(action, Action::Battle { .. })
                    && !who.npc.can_battle()
                    && who.npc.role != Role::Trainer
                {
                    let message =
                        format!("{} cannot battle in a cutscene, so DreamMist skips this", context.name(who));
                    let finding = Finding::new(Code::CannotBattle, site().key("who"), message)
                        .also(who.site(), "declared here");
                    self.found.push(finding.help("only a `trainer` or a `wild` Pokémon can"));
                }
            });
        }
    }

    fn grids(&mut self) {
        let (city, world) = (self.context.city, &self.context.world);
        for (index, map) in MapId::enumerate(&city.maps) {
            let mut seen = HashSet::new();
            let gates = map[Layer::Gate]
                .runs()
                .filter(|&(_, number)| world.gate(number).is_none())
                .map(|run| (Layer::Gate, run));
            let zones = map[Layer::Zone]
                .runs()
                .filter(|&(_, number)| number as usize > city.zones.len())
                .map(|run| (Layer::Zone, run));
            for (layer, (run, number)) in
                gates.chain(zones).filter(|&(layer, (_, number))| seen.insert((layer, number))).take(100)
            {
                let (message, help) = match layer {
                    Layer::Gate => (
                        format!("no step has the number {number}, so this gate is always open"),
                        "a gate holds the `n` of its step; `gate STEP` works that out",
                    ),
                    _ => (
                        format!("there is no zone number {number}, so nothing is met here"),
                        "zones count from 1; `encounters ZONE` works that out",
                    ),
                };
                self.found.push(
                    Finding::new(Code::UnknownNumber, Site::painted(index, run.origin, layer), message)
                        .help(help),
                );
            }
        }
    }
}
