//! One map from start to finish, and the options of the city.

use super::cast::Cast;
use super::declaration::Declaration;
use super::names::{pin, titled};
use super::node::{self, Node};
use super::paint::{Coat, Writer};
use super::survey::gate_on;
use super::{Draft, literals};
use crate::ast::{Field, Keyword};
use crate::catalog::{Catalog, Term};
use crate::city::{Backdrop, FieldPath, OUTSIDE};
use crate::lower::{self, ROOM_SIZE};

impl Draft<'_> {
    pub fn map(&mut self, index: usize) -> Node {
        self.map_with(&Cast::of(self.city, index, self.names))
    }

    pub fn map_with(&mut self, cast: &Cast) -> Node {
        let index = cast.map;
        let (map, survey, name) = (&self.city.maps[index], &self.surveys[index], &self.names.maps[index]);
        let mut arguments = titled(name, &map.name);
        arguments.extend((!survey.given.is_room || map.size != ROOM_SIZE).then(|| format!(" {}", map.size)));
        let mut written = self.declare(survey.keyword, &arguments, &FieldPath::map(index), &map.extra);
        if index == OUTSIDE {
            self.city_options(&mut written);
        }
        self.map_options(index, &mut written);

        let painting = self.painting(index);
        let people = (0..map.npcs.len()).map(|position| self.npc(cast, position)).collect();
        let triggers = (0..map.triggers.len()).map(|position| self.trigger(cast, position)).collect();
        let owner = if index == OUTSIDE { "" } else { name };
        written.finish(node::paragraphs([painting, people, triggers]), owner, 0, &mut self.attachments)
    }

    pub fn city_options(&self, written: &mut Declaration) {
        let (city, rules) = (self.city, &self.city.rules);
        written.brief("author", Field::By, (!city.author.is_empty()).then(|| literals::string(&city.author)));
        let start = self.names.map_with_id(&city.start).filter(|&map| map != OUTSIDE);
        written.line("start", Field::Start, start.map(|map| &self.names.maps[map]));
        written.text("intro", Field::Intro, city.intro.as_ref().map(|intro| &intro.speech));
        written.line("rules", Field::Difficulty, unusual(rules.difficulty));
        written.line(
            "rules",
            Field::Caps,
            literals::list(rules.caps.iter().map(|&cap| literals::level(cap))),
        );
        written.flag("rules", Field::NoFollowers, rules.followers == Some(false));
        written.flag("rules", Field::NoPartner, rules.partner == Some(false));
    }

    pub fn map_options(&self, index: usize, written: &mut Declaration) {
        let (map, survey) = (&self.city.maps[index], &self.surveys[index]);
        let theme = survey.theme.filter(|_| survey.theme != lower::usual_theme(survey.keyword, map.kind));
        written.brief("(theme)", Field::Theme, theme.map(Term::word));
        written.flag("(walls)", Field::Bare, survey.plan.is_bare);
        written.brief("(floor)", Field::Floor, survey.plan.floor.map(Term::word));
        written.brief(
            "type",
            Field::Kind,
            map.kind.filter(|_| survey.keyword != Keyword::Cave).map(Term::word),
        );
        written.brief("weather", Field::Weather, unusual(map.weather));
        written.brief("time", Field::Time, unusual(map.time));
        written.flag("dark", Field::Dark, map.dark);
        match map.battle.as_ref().and_then(scene) {
            Some(scene) => written.brief("battle", Field::Scene, Some(scene)),
            None => written.line("battle", Field::Backdrop, map.battle.as_ref().map(backdrop)),
        }
        written.line("song", Field::Song, map.song.as_deref().map(literals::string));
        written.brief("region", Field::Region, survey.region);
        let spawn = literals::place(map.spawn, map.size).filter(|_| self.corrections.spawns.contains(&index));
        written.brief("spawn", Field::Spawn, spawn);
        let id = match index {
            OUTSIDE => literals::id(&map.id).filter(|_| self.corrections.pins_city),
            _ => pin(&map.id, &self.names.maps[index]),
        };
        written.brief("id", Field::Id, id);
    }

    /// The brushes and doors, with the exits first or right after the border that they open.
    fn painting(&mut self, index: usize) -> Vec<Node> {
        let (map, survey) = (&self.city.maps[index], &self.surveys[index]);
        let writer = Writer { map, given: &survey.given, names: self.names, fronts: self.fronts(index) };
        let mut nodes = Vec::new();
        for coat in &survey.plan.coats {
            nodes.extend(writer.coat(coat, |position, site| self.door(index, position, site)));
        }
        let after_border = usize::from(matches!(survey.plan.coats.first(), Some(Coat::Border(_))));
        nodes.splice(after_border..after_border, self.exits(index).into_iter().map(Node::new));
        nodes
    }

    fn exits(&self, index: usize) -> Vec<String> {
        let (map, survey) = (&self.city.maps[index], &self.surveys[index]);
        let exits = survey.exits.iter().map(|exit| {
            let mut line = format!("{} to {}", exit.opening.statement(), self.names.maps[exit.to]);
            let gate = gate_on(map, exit.opening.tiles, &survey.given.gates);
            line.extend(gate.map(|step| format!(" gate {}", self.names.steps[step])));
            line
        });
        exits.chain(survey.plan.gaps.iter().map(|gap| gap.statement())).collect()
    }
}

/// The word of a term that is not the default.
pub fn unusual<T: Term + Default + PartialEq>(term: T) -> Option<&'static str> {
    (term != T::default()).then(|| term.word())
}

fn scene(backdrop: &Backdrop) -> Option<String> {
    let scene = backdrop.image.strip_prefix("/game/battle/")?.strip_suffix(".png")?;
    literals::word(Catalog::Scene, scene).filter(|_| !backdrop.platforms)
}

fn backdrop(backdrop: &Backdrop) -> String {
    literals::string(&backdrop.image) + if backdrop.platforms { " platforms" } else { "" }
}
