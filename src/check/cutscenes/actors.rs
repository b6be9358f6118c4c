//! Actions for someone who is not there, or cannot do them.

use std::collections::BTreeSet;

use super::{Review, by_action};
use crate::catalog::Role;
use crate::check::Finding;
use crate::check::context::Who;
use crate::check::rehearsal::Run;
use crate::diagnostic::Code;
use crate::engine::{ActionId, Event, Flag, NpcId, Op, StepId};

/// Why someone is not there.
#[derive(Clone, Copy)]
enum Absence {
    Before(StepId),
    After(StepId),
    /// The cutscene itself has completed their `until` step.
    SentAway(StepId),
    Beaten,
}

impl Review<'_, '_> {
    /// Each actor is reported once.
    pub(super) fn actors(&mut self) {
        let (context, rehearsal) = (self.context, self.rehearsal);
        let mut reported = BTreeSet::new();
        context.world.each_action(rehearsal.cue.actions(&context.world), &mut |id, op| {
            let actor =
                context.world.action(id).source.who().and_then(|who| context.who(self.scene.map, who));
            if let Some((who, (cause, help))) = actor.and_then(|who| Some((who, miscast(who, op)?)))
                && reported.insert(who.index)
            {
                self.report_absent(id, who, cause, help);
            }
        });
        let absences: Vec<_> = rehearsal.runs.iter().flat_map(|run| self.absences(run)).collect();
        for (action, absences) in by_action(absences.into_iter()) {
            let who = context.npc(absences[0].1);
            if reported.contains(&who.index) {
                continue;
            }
            let seen = self.feasibility.first(action, &absences, |ask, own| ask.can_play(own.0, action, &[]));
            let Some(&(_, _, absence)) = seen else { continue };
            let (cause, help) = match absence {
                Absence::Before(step) => (
                    format!("is not there before {}, and this can play earlier", context.step_name(step)),
                    "give the cutscene the same `after`",
                ),
                Absence::SentAway(step) => (
                    format!(
                        "has left by now, since {} is done, so this does nothing",
                        context.step_name(step)
                    ),
                    "move them before the step is completed; beating someone completes their own step at once",
                ),
                Absence::After(step) => (
                    format!("is gone once {} is done, and this can play later", context.step_name(step)),
                    "give the cutscene the same `until`, or move them before the step is completed",
                ),
                Absence::Beaten => (
                    "is gone once beaten or caught, and this can play later".into(),
                    "let them complete a step, and give the cutscene that step as `until`",
                ),
            };
            reported.insert(who.index);
            self.report_absent(action, who, &cause, help);
        }
    }

    fn absences<'r>(&self, run: &'r Run) -> Vec<(ActionId, (&'r Run, NpcId, Absence))> {
        let (events, mut absences) = (&run.trace.events, Vec::new());
        for (position, pair) in events.windows(2).enumerate() {
            let &[Event::Acted(action), Event::Absent(id)] = pair else { continue };
            let is_new = |step: &StepId| events[..position].contains(&Event::Completed(*step));
            let is_done =
                |step: &StepId| run.trace.assumed.contains(&(Flag::Done(*step), true)) || is_new(step);
            let person = self.context.world.person(id);
            let early = person.after.filter(|step| !is_done(step)).map(Absence::Before);
            let absence = early
                .or(person.until.filter(is_new).map(Absence::SentAway))
                .or(person.until.filter(is_done).map(Absence::After));
            absences.push((action, (run, id, absence.unwrap_or(Absence::Beaten))));
        }
        absences
    }

    fn report_absent(&mut self, action: ActionId, who: Who, cause: &str, help: &str) {
        let (site, name) = (self.context.action_site(action).key("who"), self.context.name(who));
        let finding = Finding::new(Code::AbsentActor, site, format!("{name} {cause}"));
        self.found.push(finding.also(who.site(), "declared here").help(help));
    }
}

/// Why something can never do an action, and a help.
fn miscast(who: Who, op: &Op) -> Option<(&'static str, &'static str)> {
    match op {
        Op::Say | Op::Ask { .. } => (who.npc.role == Role::Item)
            .then_some(("is an item, and cannot speak", "let the `narrator` say it")),
        Op::Come(_) | Op::Move(..) | Op::Face(..) | Op::Back(_) => (!who.npc.can_walk())
            .then_some(("cannot move, so this does nothing", "only people and Pokémon walk and turn")),
        Op::If { .. }
        | Op::Battle(_)
        | Op::Apply(_)
        | Op::Starter(..)
        | Op::Step(_)
        | Op::Warp(_)
        | Op::Nothing => None,
    }
}
