//! Everyone on a map. Import takes them unseen, so whatever is wrong here reaches the game.

use super::reader::{Fields, Read, Reader, read_by_fields};
use crate::city::{
    BattleLines, BattleRules, Creature, Extra, Gift, Json, Member, Npc, NpcStory, Patrol, Reward, Trainer,
};

/// Implements [`Fields`] and [`Read`] for an object whose fields are all read as they are.
macro_rules! plain_fields {
    ($($object:ty, needs $required:expr, { $($key:literal => $field:ident),* })*) => {$(
        read_by_fields!($object);

        impl Fields for $object {
            const REQUIRED: &[&str] = &$required;

            fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
                match key {
                    $($key => reader.put(&mut self.$field, json),)*
                    _ => return false,
                }
                true
            }
        }
    )*};
}

plain_fields! {
    Creature, needs ["species", "level"], { "species" => species, "level" => level, "look" => look }
    Patrol, needs ["points"], { "points" => points, "loop" => looped, "run" => run, "pause" => pause }
    Gift, needs ["item", "count"], { "item" => item, "count" => count }
    Trainer, needs ["team", "defeat"], {
        "team" => team, "gym" => gym, "badge" => badge, "defeat" => defeat, "lines" => lines, "rules" => rules
    }
    Member, needs ["species", "level"], {
        "species" => species, "level" => level, "held" => held, "moves" => moves, "ability" => ability,
        "nature" => nature, "nickname" => nickname, "shiny" => shiny
    }
    BattleLines, needs [], { "last" => last, "low" => low }
    BattleRules, needs [], {
        "difficulty" => difficulty, "weather" => weather, "scene" => scene, "noItems" => no_items, "double" => double
    }
    NpcStory, needs [], {
        "after" => after, "until" => until, "requires" => requires, "locked" => locked, "completes" => completes,
        "done" => done, "reward" => reward
    }
    Reward, needs [], {
        "species" => species, "level" => level, "balls" => balls, "potions" => potions, "money" => money
    }
}

impl Read for Npc {
    /// A bad entry keeps its place, since scripts count people by position.
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        Some(reader.object(json, Self::default()).unwrap_or_default())
    }
}

impl Fields for Npc {
    const REQUIRED: &[&str] = &["x", "y", "sprite", "dir", "name", "dialogue", "role", "wander"];

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "sprite" => reader.put(&mut self.sprite, json),
            "creature" => reader.put(&mut self.creature, json),
            "dir" => reader.put(&mut self.dir, json),
            "name" => reader.put(&mut self.name, json),
            "dialogue" => reader.put(&mut self.dialogue, json),
            "role" => reader.put(&mut self.role, json),
            "wander" => reader.put(&mut self.wander, json),
            "path" => reader.put(&mut self.patrol, json),
            "approach" => reader.put(&mut self.approach, json),
            "gift" => reader.put(&mut self.gift, json),
            "hidden" => reader.put(&mut self.hidden, json),
            "grow" => reader.put(&mut self.grow, json),
            "field" => reader.put(&mut self.field, json),
            "script" => reader.put(&mut self.script, json),
            "shop" => reader.put(&mut self.shop, json),
            "trainer" => self.trainer = Option::read(json, reader).flatten().map(Box::new),
            "portrait" => reader.put(&mut self.portrait, json),
            "hidePortrait" => reader.put(&mut self.hide_portrait, json),
            "story" => self.story = Option::read(json, reader).flatten().unwrap_or_default(),
            _ => return self.at.set(key, json, reader),
        }
        true
    }

    fn takes_unseen(key: &str) -> bool {
        key != "script"
    }

    fn extra(&mut self) -> Option<&mut Extra> {
        Some(&mut self.extra)
    }
}
