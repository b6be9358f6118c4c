//! What belongs to the whole game: its options, steps, quests and zones.

use serde_json::json;

use super::change::{Change, Subject};
use super::lists::Lists;
use super::{Comparison, Version, fields};
use crate::city::{City, OUTSIDE};
use crate::decompile::Part;
use crate::diagnostic::quoted;

impl Comparison<'_> {
    pub(super) fn story(&mut self) {
        let (old, new) = (&*self.restated, &self.new.city);
        let options = |city: &City| json!({ "author": city.author, "start": city.start, "intro": city.intro, "rules": city.rules });
        let fields = fields::between(&options(old), &options(new), &[]);
        let part = Part::Options { map: OUTSIDE, fields: fields::top_level(&fields) };
        let mut changes = Vec::from_iter(Change::changed(Subject::Game, "the city", fields, part));

        let matches = &self.pairing.steps;
        let steps = Lists {
            subject: Subject::Step,
            old: Vec::from_iter(&old.story),
            new: &new.story,
            matches,
            ignored: &["id", "n"],
        };
        let of_steps =
            steps.changes(|old, new| format!("the step {}", quoted(self.step_name(old, new))), Part::Step);
        // A new quest's statement holds its steps.
        let is_in_new_quest = |step: usize| {
            let quest = new.quests.iter().position(|quest| Some(&quest.id) == new.story[step].quest.as_ref());
            quest.is_some_and(|quest| self.quests[quest].is_none())
        };
        changes.extend(of_steps.into_iter().map(|(mut change, _, step)| {
            change.part.take_if(|_| step.is_some_and(is_in_new_quest));
            change
        }));
        changes.extend(steps.reordering("steps in the Journal"));

        let quests = Lists {
            subject: Subject::Quest,
            old: Vec::from_iter(&old.quests),
            new: &new.quests,
            matches: &self.quests,
            ignored: &["id"],
        };
        let title =
            |old, new| quests.either(old, new).map(|quest| format!("the quest {}", quoted(&quest.name)));
        changes.extend(
            quests
                .changes(|old, new| title(old, new).unwrap_or_default(), Part::Quest)
                .into_iter()
                .map(|found| found.0),
        );

        // A zone's colour shows only in the editor, and by default follows from its position.
        let zones = Lists {
            subject: Subject::Zone,
            old: Vec::from_iter(&old.zones),
            new: &new.zones,
            matches: &self.zones,
            ignored: &["color"],
        };
        let name =
            |old, new| format!("the zone {}", quoted(self.name(old, new, |version| &version.labels.zones)));
        changes.extend(zones.changes(name, Part::Zone).into_iter().map(|found| found.0));
        self.changes.extend(changes);
    }

    pub(super) fn step_name(&self, old: Option<usize>, new: Option<usize>) -> &str {
        self.name(old, new, |version| &version.labels.steps)
    }

    /// The name that a source has for something, and failing that its title.
    pub(super) fn name(
        &self,
        old: Option<usize>,
        new: Option<usize>,
        list: fn(&Version) -> &Vec<String>,
    ) -> &str {
        let [old, new] =
            [(self.old, old), (self.new, new)].map(|(version, position)| list(version).get(position?));
        let name = if self.prefers_old_names() { old.or(new) } else { new.or(old) };
        name.map_or("", String::as_str)
    }

    pub(super) fn prefers_old_names(&self) -> bool {
        self.old.is_source && !self.new.is_source
    }
}
