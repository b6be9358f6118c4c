//! Makes every reference to a step, a map or a person follow its new key.

use std::collections::HashMap;

use crate::city::{Action, Actor, Check, City, Extra, Json, Map};

/// The fields of an `extra` that DreamMist reads references from.
const REFERRING_EXTRAS: [&str; 12] = [
    "script",
    "story",
    "actions",
    "after",
    "until",
    "to",
    "start",
    "quests",
    "doors",
    "triggers",
    "npcs",
    "interiors",
];

/// The new id for each old one.
#[derive(Default)]
pub struct Ids<'a> {
    pub steps: HashMap<&'a String, &'a String>,
    pub maps: HashMap<&'a String, &'a String>,
}

impl Ids<'_> {
    /// The references that are in no map.
    pub fn rewrite_shared(&self, city: &mut City) {
        self.map(&mut city.start);
        for after in city.quests.iter_mut().filter_map(|quest| quest.after.as_mut()) {
            self.step(after);
        }
    }

    fn step(&self, id: &mut String) {
        if let Some(new) = self.steps.get(id) {
            id.clone_from(new);
        }
    }

    fn map(&self, id: &mut String) {
        if let Some(new) = self.maps.get(id) {
            id.clone_from(new);
        }
    }
}

/// `index` gives the new index for each old one.
pub fn references(map: &mut Map, ids: &Ids, index: &dyn Fn(usize) -> usize) {
    let rewriter = Rewriter { ids, index };
    rewriter.extra(&mut map.extra);
    for door in &mut map.doors {
        ids.map(&mut door.to);
        rewriter.extra(&mut door.extra);
    }
    for npc in &mut map.npcs {
        let story = &mut npc.story;
        for step in [&mut story.after, &mut story.until, &mut story.requires, &mut story.completes]
            .into_iter()
            .flatten()
        {
            ids.step(step);
        }
        if let Some(script) = &mut npc.script {
            rewriter.actions(&mut script.actions);
        }
        rewriter.extra(&mut npc.extra);
    }
    for trigger in &mut map.triggers {
        for step in [&mut trigger.after, &mut trigger.until].into_iter().flatten() {
            ids.step(step);
        }
        rewriter.actions(&mut trigger.actions);
        rewriter.extra(&mut trigger.extra);
    }
}

struct Rewriter<'r> {
    ids: &'r Ids<'r>,
    index: &'r dyn Fn(usize) -> usize,
}

impl Rewriter<'_> {
    fn actions(&self, actions: &mut [Action]) {
        for action in actions {
            match action {
                Action::Say { who, .. } => *who = who.map(self.index),
                Action::Ask { who, yes, no, .. } => {
                    *who = who.map(self.index);
                    self.actions(yes);
                    self.actions(no);
                }
                Action::If { check, then, otherwise } => {
                    if let Check::Step { step } = check {
                        self.ids.step(step);
                    }
                    self.actions(then);
                    self.actions(otherwise);
                }
                Action::Come { who }
                | Action::Back { who }
                | Action::Battle { who }
                | Action::Move { who: Actor::Npc(who), .. }
                | Action::Face { who: Actor::Npc(who), .. } => *who = (self.index)(*who),
                Action::Step { step } => self.ids.step(step),
                Action::Warp { to, .. } => self.ids.map(to),
                Action::Move { who: Actor::Player, .. }
                | Action::Face { who: Actor::Player, .. }
                | Action::Wait { .. }
                | Action::Give { .. }
                | Action::Take { .. }
                | Action::Pokemon { .. }
                | Action::Starter { .. }
                | Action::Money { .. }
                | Action::Heal => {}
            }
        }
    }

    /// An `extra` counts people in the order of the source, and calls things by the ids that it derives.
    fn extra(&self, extra: &mut Extra) {
        for (key, value) in extra {
            if REFERRING_EXTRAS.contains(&key.as_str()) {
                // The people of inner maps that are given whole have not moved.
                let index = if key == "interiors" { &|who| who } else { self.index };
                Rewriter { ids: self.ids, index }.json(key, value);
            }
        }
    }

    fn json(&self, key: &str, value: &mut Json) {
        match (key, value) {
            ("after" | "until" | "requires" | "completes" | "step", Json::Text(id)) => self.ids.step(id),
            ("to" | "start", Json::Text(id)) => self.ids.map(id),
            ("who", Json::Number(who)) => {
                if let Some(old) = who.as_u64().and_then(|old| usize::try_from(old).ok()) {
                    *who = (self.index)(old).into();
                }
            }
            (_, Json::List(items)) => {
                for item in items {
                    self.json("", item);
                }
            }
            (_, Json::Object(fields)) => {
                for (key, value) in fields {
                    self.json(key, value);
                }
            }
            _ => {}
        }
    }
}
