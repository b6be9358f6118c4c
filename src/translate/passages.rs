//! Finds each text of a city that players read.

use std::collections::HashSet;

use crate::catalog::Layer;
use crate::city::{Action, City, FieldPath, Map, Npc};

/// One text at one place.
pub struct Passage<'p> {
    pub text: &'p mut String,
    /// Who says it, or what it is.
    pub context: &'p str,
    /// Where and when players read it.
    pub occasion: &'p str,
    pub path: FieldPath,
}

/// What an entry is known by: its context and its text.
pub type Key = (String, String);

impl Passage<'_> {
    /// Control characters are left out, since a PO file is shown in terminals and editors.
    pub fn key(&self) -> Key {
        let plain =
            |text: &str| text.chars().filter(|&letter| letter == '\n' || !letter.is_control()).collect();
        (plain(self.context), plain(self.text))
    }
}

struct Reader<'r>(&'r mut dyn FnMut(Passage));

/// The game's opening, each map, and then the Journal.
pub fn each(city: &mut City, visit: &mut dyn FnMut(Passage)) {
    let (mut reader, root) = (Reader(visit), FieldPath::default());
    let (steps, quests) = city.shown_story();
    let ids: HashSet<_> =
        steps.iter().map(|step| step.id.clone()).chain(quests.iter().map(|quest| quest.id.clone())).collect();
    let gates: HashSet<_> = city
        .maps
        .iter()
        .flat_map(|map| map[Layer::Gate].runs())
        .map(|(_, number)| i64::from(number))
        .collect();

    reader.read(
        city.intro.as_mut().map(|intro| &mut intro.speech),
        "Professor",
        "the opening",
        root.key("intro").key("speech"),
    );
    for (index, map) in city.maps.iter_mut().enumerate() {
        reader.map(map, &FieldPath::map(index));
    }
    for (index, step) in city.story.iter_mut().enumerate().filter(|(_, step)| ids.contains(&step.id)) {
        let (path, title) = (root.item("story", index), step.name.clone());
        reader.read(Some(&mut step.name), "journal", "a step's title", path.key("name"));
        reader.read(step.goal.as_mut(), "journal", &format!("what to do for {title}"), path.key("goal"));
        let blocked = Some(&mut step.blocked).filter(|_| gates.contains(&step.n.into()));
        reader.read(blocked, "gate", &format!("until {title} is done"), path.key("blocked"));
    }
    for (index, quest) in city.quests.iter_mut().enumerate().filter(|(_, quest)| ids.contains(&quest.id)) {
        reader.read(
            Some(&mut quest.name),
            "journal",
            "a side quest's title",
            root.item("quests", index).key("name"),
        );
    }
}

impl Reader<'_> {
    fn read(&mut self, text: Option<&mut String>, context: &str, occasion: &str, path: FieldPath) {
        if let Some(text) =
            text.filter(|text| text.chars().any(|letter| !letter.is_whitespace() && !letter.is_control()))
        {
            self.0(Passage { text, context, occasion, path });
        }
    }

    fn map(&mut self, map: &mut Map, path: &FieldPath) {
        let title = map.name.clone();
        let speakers: Vec<_> = map.npcs.iter().map(speaker).collect();
        self.read(Some(&mut map.name), "place", "a map's title", path.key("name"));
        for (index, npc) in map.npcs.iter_mut().enumerate() {
            let (path, place) = (path.item("npcs", index), format!("{title}, at {}", npc.at));
            self.person(npc, &speakers[index], &place, &path);
            if let Some(script) = &mut npc.script {
                self.actions(&mut script.actions, &speakers, &place, &path.key("script").key("actions"));
            }
        }
        for (index, trigger) in map.triggers.iter_mut().enumerate() {
            let place = format!("{title}, in a cutscene at {}", trigger.area.origin);
            self.actions(
                &mut trigger.actions,
                &speakers,
                &place,
                &path.item("triggers", index).key("actions"),
            );
        }
    }

    fn person(&mut self, npc: &mut Npc, speaker: &str, place: &str, path: &FieldPath) {
        let when = |when: &str| format!("{place}, {when}");
        self.read(Some(&mut npc.name), "name", place, path.key("name"));
        self.read(npc.story.locked.as_mut(), speaker, &when("too early"), path.key("story").key("locked"));
        self.read(Some(&mut npc.dialogue), speaker, place, path.key("dialogue"));
        if let Some(trainer) = &mut npc.trainer {
            let path = path.key("trainer");
            self.read(
                trainer.lines.last.as_mut(),
                speaker,
                &when("with one Pokémon left"),
                path.key("lines").key("last"),
            );
            self.read(
                trainer.lines.low.as_mut(),
                speaker,
                &when("nearly beaten"),
                path.key("lines").key("low"),
            );
            self.read(Some(&mut trainer.defeat), speaker, &when("on losing"), path.key("defeat"));
            self.read(Some(&mut trainer.badge), "badge", place, path.key("badge"));
            for (index, member) in trainer.team.iter_mut().enumerate() {
                self.read(
                    member.nickname.as_mut(),
                    "nickname",
                    place,
                    path.item("team", index).key("nickname"),
                );
            }
        }
        self.read(npc.story.done.as_mut(), speaker, &when("afterwards"), path.key("story").key("done"));
    }

    fn actions(&mut self, actions: &mut [Action], speakers: &[String], place: &str, list: &FieldPath) {
        let speaker =
            |who: Option<usize>| who.and_then(|who| speakers.get(who)).map_or("narrator", String::as_str);
        for (index, action) in actions.iter_mut().enumerate() {
            let path = list.index(index);
            let branches = match action {
                Action::Say { text, who } => {
                    self.read(Some(text), speaker(*who), place, path.key("text"));
                    continue;
                }
                Action::Ask { text, who, yes, no } => {
                    self.read(
                        Some(text),
                        speaker(*who),
                        &format!("{place}, answered with Yes or No"),
                        path.key("text"),
                    );
                    [("yes", yes), ("no", no)]
                }
                Action::If { then, otherwise, .. } => [("then", then), ("else", otherwise)],
                Action::Come { .. }
                | Action::Move { .. }
                | Action::Face { .. }
                | Action::Back { .. }
                | Action::Wait { .. }
                | Action::Battle { .. }
                | Action::Give { .. }
                | Action::Take { .. }
                | Action::Pokemon { .. }
                | Action::Starter { .. }
                | Action::Money { .. }
                | Action::Heal
                | Action::Step { .. }
                | Action::Warp { .. } => continue,
            };
            for (key, branch) in branches {
                self.actions(branch, speakers, place, &path.key(key));
            }
        }
    }
}

fn speaker(npc: &Npc) -> String {
    if npc.name.is_empty() { npc.describe() } else { npc.name.clone() }
}
