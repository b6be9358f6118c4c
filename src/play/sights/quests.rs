//! Side quests that cannot be finished, or can be lost.

use super::Survey;
use crate::check::Finding;
use crate::check::subject::quest_site;
use crate::diagnostic::{Code, quoted};
use crate::play::explain::{Blocked, Horizon};
use crate::play::graph::START;
use crate::play::search::{Aim, Prospect};
use crate::play::{Exhausted, stuck};

impl Survey<'_, '_> {
    pub(super) fn quests(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        let subject = self.search.game.subject;
        let mut steps = vec![Vec::new(); subject.city.quests.len()];
        (0..subject.city.story.len()).for_each(|step| {
            subject.world.quest_of(step).into_iter().for_each(|quest| steps[quest].push(step))
        });
        for (quest, steps) in steps.iter().enumerate() {
            let (mut search, name) = (self.search.clone(), quoted(&subject.city.quests[quest].name));
            // A player who is stuck in the main story has lost the side quests too, which is no news.
            let prospect = match self.is_safe {
                true => search.prospect(steps)?,
                _ if search.can_attain(Aim::completing(steps))? => Prospect::Certain,
                _ => Prospect::Impossible,
            };
            let finding = match prospect {
                Prospect::Certain => None,
                Prospect::Losable(route, node) => Some(stuck::finding(
                    &search,
                    &route,
                    node,
                    steps,
                    Code::LosableQuest,
                    &format!("loses the side quest {name}"),
                )?),
                Prospect::Impossible => {
                    let is_known = self.checked_as(&[Code::ImpossibleSideStep]).next().is_some();
                    let cause = Horizon::seen_from(&search, START, false)?
                        .first_blocked(steps)
                        .filter(|blocked| !(blocked.cause.is_in_plot && is_known));
                    cause.map(|Blocked { cause, .. }| {
                        cause.to_finding(
                            Code::ImpossibleSideStep,
                            &format!("the side quest {name} can never be finished"),
                        )
                    })
                }
            };
            found
                .extend(finding.map(|finding| finding.also(quest_site(quest), "the quest is declared here")));
        }
        Ok(())
    }
}
