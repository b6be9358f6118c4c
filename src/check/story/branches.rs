//! Tests that come out the same for every player who gets to them.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::fold;
use crate::check::Finding;
use crate::check::context::{Context, Cue, Owner, Scene};
use crate::check::explore::{Explored, Fact};
use crate::check::rehearsal::{self, Rehearsal, Run};
use crate::diagnostic::{Code, counted, quoted};
use crate::engine::{ActionId, Asset, Condition, Event, Flag, Op, StepId};

struct Judge<'j, 'c> {
    context: &'j Context<'c>,
    explored: &'j Explored,
    /// The steps that a player may get past undone in ways that no exploration tries: by losing a battle, or by
    /// crossing a trigger as a Repel runs out.
    avoidable: BTreeSet<StepId>,
}

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let Some(explored) = context.in_story_order() else { return };
    // Much stays out of reach in a story that cannot be finished, and that is the one mistake.
    if context.city.story.iter().zip(&explored.done).any(|(step, is_done)| step.quest.is_none() && !is_done) {
        return;
    }
    let can_be_cut_short = |scene: &&Scene| scene.cue().owner().is_none() || has_battle(context, scene);
    let judge = Judge {
        context,
        explored,
        avoidable: context
            .scenes
            .iter()
            .filter(can_be_cut_short)
            .flat_map(|own| steps_of(context, own))
            .collect(),
    };
    let slice = rehearsal::slice(&context.world, true);
    for scene in context.scenes.iter().filter(|scene| judge.is_worth_playing(scene)) {
        let rehearsal = Rehearsal::of_slice(context, scene.cue(), &slice);
        if rehearsal.is_exhaustive {
            found.extend(
                judge.constant_tests(&rehearsal).filter_map(|(id, holds)| judge.finding(scene, id, holds)),
            );
        } else if !context.is_out_of_budget() {
            let message =
                "it is not known whether each test here can go both ways: there are too many cases to try";
            let finding = Finding::new(Code::Undecided, context.cue_site(scene.cue()), message);
            found.push(finding.help("try more with `--effort 10`, or split the cutscene"));
        }
    }
}

fn has(context: &Context, scene: &Scene, is_sought: impl Fn(&Op) -> bool) -> bool {
    let mut is_found = false;
    context.world.each_action(scene.cue().actions(&context.world), &mut |_, op| is_found |= is_sought(op));
    is_found
}

fn has_battle(context: &Context, scene: &Scene) -> bool {
    has(context, scene, |op| matches!(op, Op::Battle(_)))
}

/// Those that its actions can complete.
fn steps_of(context: &Context, scene: &Scene) -> Vec<StepId> {
    let mut steps = Vec::new();
    context.world.each_action(scene.cue().actions(&context.world), &mut |_, op| {
        steps.extend(context.completed_by(scene.map, op).map(|(step, _)| step));
    });
    steps
}

fn steps(run: &Run, are_done: bool) -> impl Iterator<Item = StepId> {
    run.trace.flags(are_done).filter_map(|flag| if let Flag::Done(step) = flag { Some(step) } else { None })
}

impl Judge<'_, '_> {
    /// It is played from one tile, which says nothing of the others if another trigger goes first there.
    fn is_worth_playing(&self, scene: &Scene) -> bool {
        let is_covered = || match scene.owner {
            Owner::Trigger(index, own) => self.context.city.maps[scene.map].triggers[..index]
                .iter()
                .any(|other| other.area.overlap(own.area).is_some()),
            Owner::Npc(..) => false,
        };
        self.explored.starts(scene.cue())
            && has(self.context, scene, |op| matches!(op, Op::If { .. }))
            && !self.context.is_out_of_budget()
            && !is_covered()
    }

    /// Each `if` that is played and goes only one way, with that way.
    fn constant_tests(&self, rehearsal: &Rehearsal) -> impl Iterator<Item = (ActionId, bool)> + use<> {
        let mut outcomes: BTreeMap<ActionId, [bool; 2]> = BTreeMap::new();
        for run in &rehearsal.runs {
            let tests = || {
                run.trace.events.iter().filter_map(|event| match *event {
                    Event::Branched(id, holds) => Some((id, holds)),
                    _ => None,
                })
            };
            let is_new = |(id, holds)| outcomes.get(&id).is_none_or(|seen| !seen[usize::from(holds)]);
            if tests().any(is_new)
                && tests().all(|(id, holds)| !holds || self.can_hold(id))
                && self.can_start(rehearsal.cue, run)
            {
                tests().for_each(|(id, holds)| outcomes.entry(id).or_default()[usize::from(holds)] = true);
            }
        }
        outcomes.into_iter().filter(|(_, [fails, holds])| fails != holds).map(|(id, [_, holds])| (id, holds))
    }

    fn condition(&self, id: ActionId) -> Option<Condition> {
        if let Op::If { condition, .. } = self.context.world.action(id).op { condition } else { None }
    }

    /// Whether the game has what a test asks for at all.
    fn can_hold(&self, id: ActionId) -> bool {
        match self.condition(id) {
            Some(Condition::AtLeast(Asset::Item(item), 1..)) => self.explored.has(Fact::Item(item)),
            Some(Condition::AtLeast(Asset::Badges, count)) => count as usize <= self.context.gyms.len(),
            _ => true,
        }
    }

    /// False only if it is certain that no player gets to a cue with the steps that a run starts from.
    fn can_start(&self, cue: Cue, run: &Run) -> bool {
        let (context, done) = (self.context, steps(run, true).collect::<Vec<_>>());
        let can_be_done = |(position, &step): (usize, &StepId)| {
            self.explored.has(Fact::done(step))
                && done[..position].iter().all(|&other| !context.are_exclusive(step, other))
        };
        let can_be_undone = |step| {
            let comes_first = |&other: &StepId| self.explored.precedes(Fact::done(other), Fact::done(step));
            self.avoidable.contains(&step)
                || self.explored.starts_before(cue, Fact::done(step)) && done.iter().all(comes_first)
                || context.without_step(step).is_none_or(|explored| {
                    explored.starts(cue) && done.iter().all(|&other| explored.has(Fact::done(other)))
                })
        };
        done.iter().enumerate().all(can_be_done) && steps(run, false).all(can_be_undone)
    }

    fn finding(&self, scene: &Scene, id: ActionId, holds: bool) -> Option<Finding> {
        let (context, mut site) = (self.context, self.context.action_site(id).key("check"));
        let (what, lack) = match self.condition(id)? {
            // A rehearsal wins or loses each battle, but a player can also flee, or have nobody fit to fight.
            Condition::Flag(Flag::Done(step))
                if step.0 < context.city.story.len()
                    && !(has_battle(context, scene) && steps_of(context, scene).contains(&step)) =>
            {
                site = site.key("step");
                let lack = (!self.explored.has(Fact::done(step))).then(|| "nothing ever completes it".into());
                (format!("done {}", context.step_name(step)), lack)
            }
            Condition::AtLeast(Asset::Item(item), count) => {
                let name = quoted(&fold(item.key()));
                let lack = (!self.can_hold(id)).then(|| "nothing in reach gives or sells it".into());
                (if count == 1 { name } else { format!("{count} of {name}") }, lack)
            }
            Condition::AtLeast(Asset::Badges, count) => {
                let lack = (!self.can_hold(id))
                    .then(|| format!("the game has {} to win", counted(self.context.gyms.len(), "badge")));
                (counted(count as usize, "badge"), lack)
            }
            Condition::AtLeast(Asset::Money, amount) => (format!("{amount} money"), None),
            _ => return None,
        };
        let message = match (holds, lack) {
            (true, _) => format!("every player who gets here has {what}"),
            (false, None) => format!("no player who gets here has {what}"),
            (false, Some(lack)) => format!("no player has {what}, since {lack}"),
        };
        let help = "so this test always goes the same way; correct it, or remove it";
        let finding = Finding::new(Code::DeadBranch, site, message).help(help);
        let untaken = context.world.action(id).op.branches().nth(usize::from(holds))?;
        Some(match untaken.ids().next() {
            Some(first) => finding.also(context.action_site(first), "so it never leads here"),
            None => finding,
        })
    }
}
