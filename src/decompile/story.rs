//! Steps and quests.

use super::names::{pin, titled};
use super::node::Node;
use super::{Draft, literals};
use crate::ast::{Field, Keyword};
use crate::catalog::{Blocker, Brush, Term};
use crate::city::{FieldPath, Step};
use crate::lower::BLOCKED;

impl Draft<'_> {
    /// The main story, and then each quest.
    pub fn story(&mut self) -> Vec<Vec<Node>> {
        let mut main = Vec::new();
        let mut of_quests: Vec<Vec<Node>> = self.city.quests.iter().map(|_| Vec::new()).collect();
        for (index, step) in self.city.story.iter().enumerate() {
            match step.quest.as_ref().and_then(|id| self.names.quest_with_id(id)) {
                Some(quest) => of_quests[quest].push(self.step(index, 1)),
                None => main.push(self.step(index, 0)),
            }
        }
        let quests = of_quests.into_iter().enumerate().map(|(index, steps)| vec![self.quest(index, steps)]);
        [main].into_iter().chain(quests).collect()
    }

    pub fn step(&mut self, index: usize, depth: usize) -> Node {
        let (step, name) = (&self.city.story[index], &self.names.steps[index]);
        let object = FieldPath::default().item("story", index);
        let mut written = self.declare(Keyword::Step, &titled(name, &step.name), &object, &step.extra);
        written.brief("id", Field::Id, pin(&step.id, name));
        written.text("goal", Field::Goal, step.goal.as_ref());
        let blocked =
            (step.blocked != BLOCKED).then(|| Node::new(Field::Blocked.word()).saying(&step.blocked));
        written.node("blocked", Field::Blocked, blocked);
        written.line("blocker", Field::Blocker, blocker(step));
        written.finish(Vec::new(), name, depth, &mut self.attachments)
    }

    pub fn quest(&self, index: usize, steps: Vec<Node>) -> Node {
        let (quest, name) = (&self.city.quests[index], &self.names.quests[index]);
        let mut head = format!("quest {}", titled(name, &quest.name));
        head.extend(self.names.optional_step(quest.after.as_ref()).map(|step| format!(" after {step}")));
        head.extend(pin(&quest.id, name).map(|id| format!(" id {id}")));
        Node::new(head).holding(steps)
    }
}

fn blocker(step: &Step) -> Option<String> {
    if step.blocker? != Blocker::Object {
        return step.blocker.map(|blocker| blocker.word().into());
    }
    let tile = step.tile?;
    let object = Brush::all().iter().find(|(_, brush)| *brush == Brush::Object(tile.unsigned_abs()));
    literals::within(tile, 1..=i32::MAX).map(|number| object.map_or(number, |&(word, _)| word.into()))
}
