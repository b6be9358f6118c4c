//! Single statements of a city, to paste into the source of an earlier version.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::cast::Cast;
use super::corrections::Corrections;
use super::files::Attachments;
use super::looks::Unstyled;
use super::names::Names;
use super::node::{self, Node};
use super::paint::{self, Writer};
use super::slug::Namer;
use super::staffed::Staffed;
use super::survey::Survey;
use super::{Arrangement, Draft, refuse_sizes};
use crate::catalog::Layer;
use crate::city::{City, FieldPath, Map, OUTSIDE};

/// Something to write, by its positions in the city's lists.
pub enum Part {
    Step(usize),
    Quest(usize),
    Zone(usize),
    Map(usize),
    /// The options that set these fields of a map's JSON.
    Options {
        map: usize,
        fields: Vec<String>,
    },
    /// The brushes that turn a map of the earlier city into this one.
    Tiles {
        map: usize,
        earlier: usize,
    },
    Door {
        map: usize,
        door: usize,
    },
    Person {
        map: usize,
        person: usize,
    },
    Trigger {
        map: usize,
        trigger: usize,
    },
}

/// What the source calls the parts that it has already. Each list is in the order of the city's, or empty.
#[derive(Default)]
pub struct KnownNames {
    pub maps: Vec<Option<String>>,
    pub steps: Vec<Option<String>>,
    pub zones: Vec<Option<String>>,
    pub people: Vec<Vec<Option<String>>>,
    pub triggers: Vec<Vec<Option<String>>>,
}

/// A text for each part, or nothing for a city that no Mist can describe. Both cities are normalised.
pub fn excerpts(city: &City, earlier: &City, known: &KnownNames, parts: &[&Part]) -> Vec<String> {
    if refuse_sizes(city).is_err() || refuse_sizes(earlier).is_err() {
        return Vec::new();
    }
    let mut names = Names::of(city);
    for (own, known) in
        [(&mut names.maps, &known.maps), (&mut names.steps, &known.steps), (&mut names.zones, &known.zones)]
    {
        adopt(own, known);
    }
    let (mut whole, mut repainted, mut repainted_from) = (HashSet::new(), HashSet::new(), HashSet::new());
    for part in parts {
        match **part {
            Part::Map(map) => _ = whole.insert(map),
            Part::Tiles { map, earlier } => _ = (repainted.insert(map), repainted_from.insert(earlier)),
            _ => {}
        }
    }
    let with_doors =
        parts.iter().filter_map(|part| if let Part::Door { map, .. } = part { Some(*map) } else { None });
    let focused = focus(city, &whole.iter().chain(&repainted).copied().chain(with_doors).collect());
    let surveys = Survey::of_some(&focused, &names, &|map| whole.contains(&map));
    let [target, base] = [&focused, &focus(earlier, &repainted_from)].map(Unstyled::of);

    let mut corrections = Corrections::default();
    corrections.spawns.extend(0..city.maps.len());
    let (staffed, attachments) =
        (Staffed { first_room: city.maps.len() }, Attachments::new(&Arrangement::Stream));
    let mut draft =
        Draft { city, names: &names, surveys: &surveys, corrections: &corrections, staffed, attachments };
    let casts: Vec<_> = city.maps.iter().map(|_| OnceCell::new()).collect();
    let cast_of = |map: usize| casts[map].get_or_init(|| Cast::of(city, map, &names).with_known(known));
    let write = |part: &&Part| {
        node::text(&match **part {
            Part::Step(step) => vec![draft.step(step, 0)],
            Part::Quest(quest) => vec![draft.whole_quest(quest)],
            Part::Zone(zone) => vec![draft.zones().swap_remove(zone)],
            Part::Map(map) => vec![draft.map_with(cast_of(map))],
            Part::Options { map, ref fields } => draft.options(map, fields),
            Part::Tiles { map, earlier } => draft.repainting(map, &target, (&base, earlier)),
            Part::Door { map, door } => Vec::from_iter(draft.door(map, door, None)),
            Part::Person { map, person } => vec![draft.npc(cast_of(map), person)],
            Part::Trigger { map, trigger } => vec![draft.trigger(cast_of(map), trigger)],
        })
    };
    parts.iter().map(write).collect()
}

/// Puts in the names that are known, and keeps the others apart from them.
pub(super) fn adopt(names: &mut [String], known: &[Option<String>]) {
    let mut namer = Namer::avoiding(known);
    for (name, known) in names.iter_mut().zip(known) {
        *name = known.clone().unwrap_or_else(|| namer.name(name, "new"));
    }
}

/// The city with only the grids of some maps and of those that touch them, which is quick to survey.
fn focus(city: &City, maps: &HashSet<usize>) -> City {
    let place = |map: usize| {
        let corner = if map == OUTSIDE { Some(Default::default()) } else { city.maps[map].region };
        corner.map(|corner| city.maps[map].size.at(corner))
    };
    let touches = |map, other| {
        place(map).zip(place(other)).is_some_and(|(own, other)| own.grown(1).overlap(other).is_some())
    };
    let mut focused = city.clone();
    for (index, map) in focused.maps.iter_mut().enumerate() {
        if !maps.contains(&index) && !maps.iter().any(|&other| touches(index, other)) {
            map.grids = Map::empty(map.size).grids;
        }
    }
    focused
}

impl Draft<'_> {
    fn whole_quest(&mut self, quest: usize) -> Node {
        let (city, id) = (self.city, &self.city.quests[quest].id);
        let steps = (0..city.story.len()).filter(|&step| city.story[step].quest.as_ref() == Some(id));
        let steps = steps.map(|step| self.step(step, 1)).collect();
        self.quest(quest, steps)
    }

    fn options(&mut self, map: usize, fields: &[String]) -> Vec<Node> {
        let (keyword, extra) = (self.surveys[map].keyword, &self.city.maps[map].extra);
        let mut written = self.declare(keyword, "", &FieldPath::map(map), extra).only(fields);
        if map == OUTSIDE {
            self.city_options(&mut written);
        }
        self.map_options(map, &mut written);
        written.into_options(&mut self.attachments)
    }

    fn repainting(&self, map: usize, target: &Unstyled, (base, earlier): (&Unstyled, usize)) -> Vec<Node> {
        let (after, before) = (&target.city.maps[map], &base.city.maps[earlier]);
        let mut given = self.surveys[map].given.clone();
        // The source's own signs and gates are painted before these lines, and not after them.
        given.sign_posts = given.sign_posts.and(&after[Layer::Decor].differences(&before[Layer::Decor]));
        given.gated = Default::default();
        let mut plan = paint::repaint(after, before, &given);
        plan.add_plain(target.styles[map].plain.without(&base.styles[earlier].plain).rects());
        let writer = Writer { map: after, given: &given, names: self.names, fronts: Vec::new() };
        plan.coats.iter().flat_map(|coat| writer.coat(coat, |_, _| None)).collect()
    }
}
