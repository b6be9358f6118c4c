//! Triggers, and whether they play again.

use super::{CutsceneBuilder, List, Situation, Whereabouts};
use crate::ast::{Field, key};
use crate::city::{Action, Trigger};
use crate::lower::extra;
use crate::lower::layout::Placed;
use crate::lower::origins::Origin;

impl<'a> CutsceneBuilder<'_, '_, 'a> {
    pub fn trigger(&mut self, placed: &Placed<'a>) -> (Trigger, Origin) {
        let (statement, frame) = (placed.statement(), placed.id.frame);
        if self.cx.copy_text(statement.size(), statement.head).is_none() {
            return Default::default();
        }
        let area = placed.area.bounds();
        let [after, until] =
            [statement.value(key::After), statement.value(key::Until)].map(|step| self.cx.step_id(step));
        let mut known = Situation::new(frame, None, Whereabouts::Within(area));
        known.learn(after.clone(), true);
        known.learn(until.clone(), false);
        let List { actions, origins, .. } = self.actions(&statement.content, &mut known);
        let mut origin = self.origin(statement, frame);
        origin.add_list("actions", origins);
        let repeats =
            statement.has(Field::Always) || until.as_ref().is_some_and(|step| self.completes(&actions, step));
        let mut trigger = Trigger {
            id: statement.value(key::Id).cloned().unwrap_or_else(|| self.trigger_id(placed)),
            area,
            name: statement.title().value,
            once: statement.has(Field::Once) || !repeats,
            after,
            until,
            actions,
            extra: Default::default(),
        };
        extra::apply(self.cx, statement, &mut trigger);
        (trigger, origin)
    }

    /// `map.name`. Copies that a stamp makes with no `as` to tell them apart are numbered from 2.
    fn trigger_id(&mut self, placed: &Placed) -> String {
        let name = placed.statement().value(key::Name).map_or("", |name| &name.value);
        let id = format!(
            "{}.{}{name}",
            self.cx.game.maps[self.map].name,
            self.layouts[self.map].prefix(placed.id.frame)
        );
        let copies = self.trigger_ids.entry(id.clone()).or_default();
        *copies += 1;
        if *copies == 1 { id } else { format!("{id}.{copies}") }
    }

    /// Whether any branch completes a step, or battles someone who does.
    fn completes(&self, actions: &[Action], id: &str) -> bool {
        Action::any(actions, &mut |action| match action {
            Action::Step { step } => step == id,
            Action::Battle { who } => self.step_of(*who, key::Completes).as_deref() == Some(id),
            Action::Say { .. }
            | Action::Ask { .. }
            | Action::If { .. }
            | Action::Come { .. }
            | Action::Move { .. }
            | Action::Face { .. }
            | Action::Back { .. }
            | Action::Wait { .. }
            | Action::Give { .. }
            | Action::Take { .. }
            | Action::Pokemon { .. }
            | Action::Starter { .. }
            | Action::Money { .. }
            | Action::Heal
            | Action::Warp { .. } => false,
        })
    }
}
