//! Triggers.

use super::cast::Cast;
use super::names::{pin, titled};
use super::node::Node;
use super::{Draft, literals};
use crate::ast::{Field, Keyword};
use crate::city::{Action, FieldPath, Map, Rect, Trigger};

impl Draft<'_> {
    pub fn trigger(&mut self, cast: &Cast, position: usize) -> Node {
        let (map, names) = (&self.city.maps[cast.map], self.names);
        let (trigger, name) = (&map.triggers[position], &cast.triggers[position]);
        let [first, last] =
            [trigger.area.origin, trigger.area.last()].map(|at| literals::nearest(at, map.size));
        let arguments = format!("{} at {}", titled(name, &trigger.name), Rect::between(first, last));
        let object = FieldPath::map(cast.map).item("triggers", position);
        let mut written = self.declare(Keyword::Trigger, &arguments, &object, &trigger.extra);
        written.brief("after", Field::After, names.optional_step(trigger.after.as_ref()));
        written.brief("until", Field::Until, names.optional_step(trigger.until.as_ref()));
        let actions = self.actions(cast, &trigger.actions).filter(|_| !written.is_overridden("actions"));
        let repeats_by_itself = actions.is_some() && completes_its_until(map, trigger);
        written.flag("once", Field::Once, trigger.once && repeats_by_itself);
        written.flag("once", Field::Always, !trigger.once && !repeats_by_itself);
        written.brief("id", Field::Id, pin(&trigger.id, &format!("{}.{name}", names.maps[cast.map])));
        written.finish(actions.unwrap_or_default(), name, 1, &mut self.attachments)
    }
}

fn completes_its_until(map: &Map, trigger: &Trigger) -> bool {
    let Some(until) = &trigger.until else { return false };
    Action::any(&trigger.actions, &mut |action| match action {
        Action::Step { step } => step == until,
        Action::Battle { who } => {
            map.npcs.get(*who).is_some_and(|npc| npc.story.completes.as_ref() == Some(until))
        }
        _ => false,
    })
}
