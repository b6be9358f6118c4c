//! Steps that a player can do before those that are written above them.

use super::Survey;
use crate::check::Finding;
use crate::check::subject::{Who, step_site};
use crate::diagnostic::Code;
use crate::play::Exhausted;
use crate::play::graph::{Graph, NodeId};
use crate::play::search::Aim;
use crate::play::state::Detail;

impl Survey<'_, '_> {
    fn can_come_first(&self, later: usize, earlier: usize) -> Result<bool, Exhausted> {
        if self.search.graph.implied[later].as_ref().is_none_or(|implied| implied.contains(earlier)) {
            return Ok(false);
        }
        let mut search = self.search.clone();
        search.track(&[Detail::Fact(earlier)])?;
        let is_early = |graph: &Graph, node: NodeId| !graph.nodes[node].state.facts.contains(&earlier);
        search.can_attain(Aim { facts: &[later], ..Aim::reaching(&is_early) })
    }

    /// A phase that begins before the one above it has, so that the one above that has not ended.
    pub(super) fn phases_out_of_order(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        let subject = self.search.game.subject;
        let everyone: Vec<_> = subject.everyone().collect();
        for phases in everyone.windows(3) {
            let &[first, second, third] = phases else { continue };
            let begins = |who: Who| subject.world.step_in(&who.npc.story.after);
            if first.map == third.map
                && second.npc.continues(first.npc)
                && third.npc.continues(second.npc)
                && let Some((earlier, later)) = begins(second).zip(begins(third))
                && self.can_come_first(later, earlier)?
            {
                let message = format!(
                    "{} can be there twice at once, since {} can be done before {}",
                    subject.name(first),
                    subject.step_name(later),
                    subject.step_name(earlier)
                );
                let finding = Finding::new(Code::TwoAtOnce, third.story_site("after"), message)
                    .also(second.story_site("after"), "this is written first");
                found.push(finding.help("write the phases in the order of the story, or force that order with a `gate`, `after` or `requires`"));
            }
        }
        Ok(())
    }

    pub(super) fn steps_out_of_order(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        let subject = self.search.game.subject;
        for (&earlier, &later) in self.main_steps.iter().zip(self.main_steps.iter().skip(1)) {
            if self.can_come_first(later, earlier)? {
                let message = format!(
                    "{} can be done before {}, which the Journal lists first",
                    subject.step_name(later),
                    subject.step_name(earlier)
                );
                let finding = Finding::new(Code::OutOfOrder, step_site(later), message)
                    .also(step_site(earlier), "this is listed first");
                found.push(finding.help("force the order with a `gate`, `after` or `requires`, unless the player is meant to choose"));
            }
        }
        Ok(())
    }
}
