//! Flags: story state that is no part of the story.
//!
//! In the model a flag is a side quest of one step. DreamMist also marks an id as done that no step has, if a
//! person `completes` it, and then shows nothing. So where no cutscene completes a flag and no gate waits for it,
//! its step and its quest are left out of the JSON, and put back when that is read.

use std::collections::{BTreeSet, HashSet};

use super::{Action, City, Quest, Step};
use crate::catalog::Layer;

/// What the ids of a flag's step and quest start with.
pub const FLAG_PREFIX: &str = "flag:";

impl Quest {
    pub fn is_flag(&self) -> bool {
        self.id.starts_with(FLAG_PREFIX)
    }
}

impl Step {
    pub fn is_flag(&self) -> bool {
        self.quest.as_ref().is_some_and(|quest| quest.starts_with(FLAG_PREFIX))
    }
}

impl City {
    /// The flags' ids that people complete and no cutscene does.
    fn flags_of_people(&self) -> BTreeSet<&String> {
        let people = || self.maps.iter().flat_map(|map| &map.npcs);
        let mut ids: BTreeSet<_> = people()
            .filter_map(|npc| npc.story.completes.as_ref())
            .filter(|id| id.starts_with(FLAG_PREFIX))
            .collect();
        if !ids.is_empty() {
            let scripts = people().filter_map(|npc| Some(&npc.script.as_ref()?.actions));
            for actions in
                scripts.chain(self.maps.iter().flat_map(|map| &map.triggers).map(|trigger| &trigger.actions))
            {
                Action::each(actions, &mut |action| {
                    if let Action::Step { step } = action {
                        ids.remove(step);
                    }
                });
            }
        }
        ids
    }

    /// The steps and the quests that DreamMist has to know of.
    pub fn shown_story(&self) -> (Vec<&Step>, Vec<&Quest>) {
        let ids = self.flags_of_people();
        let gates = self.maps.iter().filter(|_| !ids.is_empty()).flat_map(|map| map[Layer::Gate].runs());
        let gates: HashSet<_> = gates.map(|(_, number)| i64::from(number)).collect();
        let (hidden, steps): (Vec<_>, Vec<_>) = (self.story.iter())
            .partition(|step| step.is_flag() && ids.contains(&step.id) && !gates.contains(&step.n.into()));
        let mut emptied: HashSet<_> = hidden.iter().filter_map(|step| step.quest.as_ref()).collect();
        for quest in steps.iter().filter_map(|step| step.quest.as_ref()) {
            emptied.remove(quest);
        }
        (steps, self.quests.iter().filter(|quest| !emptied.contains(&quest.id)).collect())
    }

    /// Leaves of the hidden flags what their JSON would.
    pub fn forget_hidden_flags(&mut self) {
        let (steps, quests) = self.shown_story();
        (self.story, self.quests) =
            (steps.into_iter().cloned().collect(), quests.into_iter().cloned().collect());
        self.restore_flags();
    }

    /// The inverse of [`shown_story`](Self::shown_story), but for titles and numbers, which nobody sees.
    pub(super) fn restore_flags(&mut self) {
        let known: HashSet<_> =
            self.story.iter().map(|step| &step.id).chain(self.quests.iter().map(|quest| &quest.id)).collect();
        let ids: Vec<String> =
            self.flags_of_people().into_iter().filter(|id| !known.contains(id)).cloned().collect();
        let last = self.story.iter().map(|step| step.n).max().unwrap_or(0);
        for (later, id) in (1..).zip(ids) {
            let name = id[FLAG_PREFIX.len()..].to_owned();
            self.quests.push(Quest { id: id.clone(), name: name.clone(), after: None });
            self.story.push(Step {
                quest: Some(id.clone()),
                id,
                n: last.saturating_add(later),
                name,
                ..Step::default()
            });
        }
    }
}
