//! What import would cut off, and what the editor has no room for.

use std::collections::HashMap;
use std::hash::Hash;

use super::subject::{Subject, quest_site, step_site, trigger_site, zone_site};
use super::{Finding, Site};
use crate::catalog::{Layer, limits, tiles};
use crate::city::{Action, FieldPath, OUTSIDE};
use crate::diagnostic::Code;

pub fn check(subject: &Subject, found: &mut Vec<Finding>) {
    let mut limiter = Limiter { found };
    limiter.shared(subject);
    limiter.maps(subject);
    limiter.people(subject);
    limiter.scenes(subject);
    limiter.ids(subject);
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

    fn shared(&mut self, subject: &Subject) {
        let (city, root) = (subject.city, Site::shared(FieldPath::default()));
        self.text("the author's name", &city.author, limits::TITLE_LENGTH, || root.key("author"));
        let first_lost = || Site::map(limits::INNER_MAPS + 1);
        self.list(
            "maps beside the city",
            city.maps.len() - 1,
            limits::INNER_MAPS,
            first_lost,
            "merge or remove some; each `staffed` building adds a room",
        );
        self.list(
            "level caps",
            city.rules.caps.len(),
            limits::LEVEL_CAPS,
            || root.key("rules").key("caps"),
            "the last cap holds for all later badges",
        );
        let intro = city.intro.as_ref().map_or(0, |intro| limits::text_length(&intro.speech));
        self.editor("the intro", intro, "characters", limits::INTRO_LENGTH, || root.key("intro"));
        for (index, zone) in city.zones.iter().enumerate() {
            self.text("this zone's title", &zone.name, limits::TITLE_LENGTH, || zone_site(index).key("name"));
        }
        for (index, quest) in city.quests.iter().enumerate() {
            self.text("this quest's title", &quest.name, limits::TITLE_LENGTH, || {
                quest_site(index).key("name")
            });
        }
    }

    fn maps(&mut self, subject: &Subject) {
        for (index, map) in subject.city.maps.iter().enumerate() {
            self.text("this map's title", &map.name, limits::TITLE_LENGTH, || Site::map(index).key("name"));
            if ![map.size.width, map.size.height].iter().all(|side| limits::MAP_SIDE.contains(side)) {
                let message = format!("this map is {}, and each side must be from 6 to 128", map.size);
                self.found.push(
                    Finding::new(Code::InvalidField, Site::map(index).key("width"), message)
                        .help("split a large map into outdoor maps that touch"),
                );
            }
            let misplaced = |&(_, tile): &(_, u32)| tile == tiles::TALL_GRASS;
            if let Some((run, _)) = map[Layer::Ground].runs().find(misplaced) {
                let site = Site::painted(index, run.origin, Layer::Ground);
                self.found.push(
                    Finding::new(
                        Code::ImportAlters,
                        site,
                        "tall grass lies on `ground` here, so import moves it to `decor`",
                    )
                    .help("use the `tall_grass` brush, or put it on `decor`"),
                );
            }
            for (position, trigger) in map.triggers.iter().enumerate() {
                let site = || trigger_site(index, position, trigger.area.origin);
                self.text("this trigger's title", &trigger.name, limits::TITLE_LENGTH, || site().key("name"));
                if !map.bounds().encloses(trigger.area) {
                    let message = format!(
                        "this trigger at {} leaves the map, so import moves or shrinks it",
                        trigger.area
                    );
                    self.found.push(
                        Finding::new(Code::ImportAlters, site(), message)
                            .help(format!("keep it within 0,0 to {}", map.bounds().last())),
                    );
                }
            }
        }
    }

    fn people(&mut self, subject: &Subject) {
        for who in subject.everyone() {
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

    fn scenes(&mut self, subject: &Subject) {
        for scene in &subject.scenes {
            scene.each_list(&mut |actions, list| {
                let first_lost = || list.index(limits::ACTIONS_IN_A_LIST);
                self.list(
                    "actions in this list",
                    actions.len(),
                    limits::ACTIONS_IN_A_LIST,
                    first_lost,
                    "join neighbouring `say`s into pages, or split the cutscene",
                );
            });
            scene.each_action(|action, site| match action {
                Action::Say { text, .. } | Action::Ask { text, .. } => {
                    self.text("this text", text, limits::SCRIPT_TEXT_LENGTH, || site().key("text"))
                }
                Action::Move { steps, .. } => self.list(
                    "steps in this move",
                    steps.len(),
                    limits::STEPS_IN_A_MOVE,
                    site,
                    "split it into several moves",
                ),
                Action::Starter { species, .. } => {
                    self.list("starters", species.len(), limits::STARTERS, site, "offer fewer")
                }
                _ => {}
            });
        }
    }

    fn ids(&mut self, subject: &Subject) {
        let city = subject.city;
        let inner_maps = city.maps.iter().enumerate().skip(OUTSIDE + 1).map(|(index, map)| (index, &map.id));
        self.unique(inner_maps, "map has this id, so no door can lead to this one", |index| {
            Site::map(index).key("id")
        });
        self.unique(
            city.story.iter().map(|step| &step.id).enumerate(),
            "step has this id, so doing one does both",
            |index| step_site(index).key("id"),
        );
        self.unique(
            city.story.iter().map(|step| step.n).enumerate(),
            "step has this number, so its gates are this one's too",
            |index| step_site(index).key("n"),
        );
        self.unique(
            city.quests.iter().map(|quest| &quest.id).enumerate(),
            "quest has this id, so it takes this one's steps",
            |index| quest_site(index).key("id"),
        );
        for (index, map) in city.maps.iter().enumerate() {
            let ids =
                map.triggers.iter().map(|trigger| &trigger.id).enumerate().filter(|(_, id)| !id.is_empty());
            self.unique(ids, "trigger of this map has this id, so playing one spends both", |position| {
                Site::map(index).item("triggers", position).key("id")
            });
        }
    }

    fn unique<K: Eq + Hash>(
        &mut self,
        keys: impl Iterator<Item = (usize, K)>,
        outcome: &str,
        site: impl Fn(usize) -> Site,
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
