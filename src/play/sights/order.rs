//! Main steps that a player can do before those that the Journal lists above them.

use super::Survey;
use crate::check::Finding;
use crate::check::subject::step_site;
use crate::diagnostic::Code;
use crate::play::Exhausted;
use crate::play::graph::{Graph, NodeId};
use crate::play::search::Aim;
use crate::play::state::Detail;

impl Survey<'_, '_> {
    pub(super) fn steps_out_of_order(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        let subject = self.search.game.subject;
        for (&earlier, &later) in self.main_steps.iter().zip(self.main_steps.iter().skip(1)) {
            if self.search.graph.implied[later].as_ref().is_none_or(|implied| implied.contains(earlier)) {
                continue;
            }
            let mut search = self.search.clone();
            search.track(&[Detail::Fact(earlier)])?;
            let is_early = |graph: &Graph, node: NodeId| !graph.nodes[node].state.facts.contains(&earlier);
            if search.can_attain(Aim { facts: &[later], ..Aim::reaching(&is_early) })? {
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
