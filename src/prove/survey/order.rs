//! Steps that a player can do before those that are written above them.

use super::Survey;
use crate::check::Finding;
use crate::check::context::{Who, step_site};
use crate::diagnostic::Code;
use crate::engine::StepId;
use crate::prove::refine::{Prover, Setback};

fn can_come_first(prover: &mut Prover, later: StepId, earlier: StepId) -> Result<bool, Setback> {
    let model = &mut prover.model;
    let (done, undone) = (model.with_step(later, true), model.with_step(earlier, false));
    let early = model.sets.and(done, undone);
    prover.can_have(early, &[later, earlier])
}

impl Survey<'_, '_> {
    /// A phase that begins before the one above it has, so that the one above that has not ended.
    pub(super) fn phases_out_of_order(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        let (context, mut found) = (self.context, Vec::new());
        let everyone: Vec<_> = context.everyone().collect();
        for phases in everyone.windows(3) {
            let &[first, second, third] = phases else { continue };
            let begins = |who: Who| context.world.step_in(&who.npc.story.after);
            if first.map == third.map
                && second.npc.continues(first.npc)
                && third.npc.continues(second.npc)
                && let Some((earlier, later)) = begins(second).zip(begins(third))
                && can_come_first(prover, later, earlier)?
            {
                let message = format!(
                    "{} can be there twice at once, since {} can be done before {}",
                    context.name(first),
                    context.step_name(later),
                    context.step_name(earlier)
                );
                let finding = Finding::new(Code::TwoAtOnce, third.story_site("after"), message)
                    .also(second.story_site("after"), "this is written first");
                found.push(finding.help("write the phases in the order of the story, or force that order with a `gate`, `after` or `requires`"));
            }
        }
        Ok(found)
    }

    pub(super) fn steps_out_of_order(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        let (context, mut found) = (self.context, Vec::new());
        for (&earlier, &later) in self.main_steps.iter().zip(self.main_steps.iter().skip(1)) {
            if can_come_first(prover, later, earlier)? {
                let message = format!(
                    "{} can be done before {}, which the Journal lists first",
                    context.step_name(later),
                    context.step_name(earlier)
                );
                let finding = Finding::new(Code::OutOfOrder, step_site(later), message)
                    .also(step_site(earlier), "this is listed first");
                found.push(finding.help("force the order with a `gate`, `after` or `requires`, unless the player is meant to choose"));
            }
        }
        Ok(found)
    }
}
