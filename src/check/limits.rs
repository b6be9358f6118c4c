//! The limits that import does not enforce: those of battles and of the editor, and that ids are unique.

use std::collections::HashMap;
use std::hash::Hash;

use super::context::{Context, quest_site, step_site};
use super::{Finding, Site};
use crate::catalog::limits;
use crate::diagnostic::Code;
use crate::engine::{MapId, StepId};

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let mut limiter = Limiter { found };
    limiter.maps(context);
    limiter.people(context);
    limiter.ids(context);
}

struct Limiter<'f> {
    found: &'f mut Vec<Finding>,
}

impl Limiter<'_> {
    fn text(&mut self, what: &str, text: &str, most: usize, site: impl FnOnce() -> Site) {
        let length = limits::text_length(text);
        if length > most {
            let message = format!("{what} is {length} characters long, and DreamMist cuts it to {most}");
            let emoji = if length > text.chars().count() { "; an emoji counts as two" } else { "" };
            self.found.push(
                Finding::new(Code::TooLong, site(), message)
                    .help(format!("shorten it by {}{emoji}", length - most)),
            );
        }
    }

    fn list(&mut self, what: &str, count: usize, most: usize, site: impl FnOnce() -> Site, cure: &str) {
        if count > most {
            let message = format!("there are {count} {what}, and DreamMist keeps only the first {most}");
            self.found.push(Finding::new(Code::TooMany, site(), message).help(cure));
        }
    }

    fn editor(&mut self, what: &str, count: usize, unit: &str, most: usize, site: impl FnOnce() -> Site) {
        if count > most {
            let message = format!("{what} has {count} {unit}, and DreamMist is made for {most}");
            self.found.push(
                Finding::new(Code::EditorLimit, site(), message).help(format!("take out {}", count - most)),
            );
        }
    }

    fn maps(&mut self, context: &Context) {
        for (index, map) in MapId::enumerate(&context.city.maps) {
            if ![map.size.width, map.size.height].iter().all(|side| limits::MAP_SIDE.contains(side)) {
                let message = format!("this map is {}, and each side must be from 6 to 128", map.size);
                self.found.push(
                    Finding::new(Code::InvalidField, Site::map(index).key("width"), message)
                        .help("split a large map into outdoor maps that touch"),
                );
            }
        }
    }

    fn people(&mut self, context: &Context) {
        for who in context.everyone() {
            self.editor(
                "this name",
                limits::text_length(&who.npc.name),
                "characters",
                limits::PERSON_NAME_LENGTH,
                || who.site().key("name"),
            );
            let Some(trainer) = &who.npc.trainer else { continue };
            self.editor("this team", trainer.team.len(), "Pokémon", limits::TEAM, || {
                who.site().key("trainer").key("team")
            });
            for (index, member) in trainer.team.iter().enumerate() {
                let site = || who.site().key("trainer").item("team", index);
                self.text(
                    "this nickname",
                    member.nickname.as_deref().unwrap_or_default(),
                    limits::NICKNAME_LENGTH,
                    || site().key("nickname"),
                );
                self.list("moves", member.moves.len(), limits::MOVES, || site().key("moves"), "keep four");
            }
        }
    }

    fn ids(&mut self, context: &Context) {
        let city = context.city;
        let inner_maps = MapId::enumerate(&city.maps).skip(1).map(|(index, map)| (index, &map.id));
        self.unique(inner_maps, "map has this id, so no door can lead to this one", |index| {
            Site::map(index).key("id")
        });
        self.unique(
            StepId::enumerate(&city.story).map(|(index, step)| (index, &step.id)),
            "step has this id, so doing one does both",
            |index| step_site(index).key("id"),
        );
        self.unique(
            StepId::enumerate(&city.story).map(|(index, step)| (index, step.n)),
            "step has this number, so its gates are this one's too",
            |index| step_site(index).key("n"),
        );
        self.unique(
            city.quests.iter().map(|quest| &quest.id).enumerate(),
            "quest has this id, so it takes this one's steps",
            |index| quest_site(index).key("id"),
        );
        for (index, map) in MapId::enumerate(&city.maps) {
            let ids =
                map.triggers.iter().map(|trigger| &trigger.id).enumerate().filter(|(_, id)| !id.is_empty());
            self.unique(ids, "trigger of this map has this id, so playing one spends both", |position| {
                Site::map(index).item("triggers", position).key("id")
            });
        }
    }

    fn unique<Id: Copy + Eq, K: Eq + Hash>(
        &mut self,
        keys: impl Iterator<Item = (Id, K)>,
        outcome: &str,
        site: impl Fn(Id) -> Site,
    ) {
        let mut firsts = HashMap::new();
        for (index, key) in keys {
            let first = *firsts.entry(key).or_insert(index);
            if first != index {
                self.found.push(
                    Finding::new(Code::DuplicateId, site(index), format!("another {outcome}"))
                        .also(site(first), "the other is here")
                        .help("give each its own"),
                );
            }
        }
    }
}
