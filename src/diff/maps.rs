//! The maps: their options, tiles, doors, people and triggers.

use super::change::{Change, Kind, Subject};
use super::lists::Lists;
use super::{Comparison, fields, removed};
use crate::catalog::{Layer, Term, limits};
use crate::city::{FieldPath, Map, Point, Rect, TileSet};
use crate::decompile::Part;
use crate::diagnostic::{counted, quoted};
use crate::saves::Matcher;

/// The rectangles that a line of text names. The JSON has them all.
const MOST_AREAS_NAMED: usize = 6;
/// What is compared apart. An `extra` can put any of these among a map's options.
const NO_OPTIONS: [&str; 19] = [
    "v",
    "id",
    "updated",
    "layers",
    "solid",
    "behavior",
    "zone",
    "gate",
    "npcs",
    "doors",
    "triggers",
    "interiors",
    "story",
    "quests",
    "zones",
    "author",
    "start",
    "intro",
    "rules",
];

impl Comparison<'_> {
    pub(super) fn maps(&mut self) {
        let mut changes = Vec::new();
        for old in removed(self.old.city.maps.len(), &self.pairing.maps) {
            let change =
                Change { earlier: Some(FieldPath::map(old)), ..Change::removed(Subject::Map, "the map") };
            changes.push(Change { map: Some(self.map_name(Some(old), None).into()), ..change });
        }
        for (new, &old) in self.pairing.maps.iter().enumerate() {
            let map = &self.new.city.maps[new];
            let added =
                || vec![Change::added(Subject::Map, &format!("the map, {}", map.size), Part::Map(new))];
            let found = old.map_or_else(added, |old| self.within_map(old, new));
            changes.extend(
                found
                    .into_iter()
                    .map(|change| Change { map: Some(self.map_name(old, Some(new)).into()), ..change }),
            );
        }
        self.changes.extend(changes);
    }

    pub(super) fn map_name(&self, old: Option<usize>, new: Option<usize>) -> &str {
        self.name(old, new, |version| &version.labels.maps)
    }

    fn within_map(&self, old: usize, new: usize) -> Vec<Change> {
        let (before, after) = (&self.restated.maps[old], &self.new.city.maps[new]);
        let fields = fields::between(&self.old.options[old], &self.new.options[new], &NO_OPTIONS);
        let is_resized = before.size != after.size;
        let part = if is_resized {
            Part::Map(new)
        } else {
            Part::Options { map: new, fields: fields::top_level(&fields) }
        };
        let options = Change::changed(Subject::Map, "the map", fields, part);
        let mut changes =
            Vec::from_iter(options.map(|change| Change { earlier: Some(FieldPath::map(old)), ..change }));
        let first_inside = changes.len();
        changes.extend(
            tiles(before, after)
                .map(|change| Change { part: Some(Part::Tiles { map: new, earlier: old }), ..change }),
        );
        changes.extend(
            self.doors(old, new).into_iter().chain(self.people(old, new)).chain(self.triggers(old, new)),
        );
        // Borders and exits follow a map's size, so it is written out anew.
        for change in changes.iter_mut().skip(first_inside).filter(|_| is_resized) {
            change.part = None;
        }
        changes
    }

    fn doors(&self, old_map: usize, map: usize) -> Vec<Change> {
        let (old, new) = (&self.restated.maps[old_map].doors, &self.new.city.maps[map].doors);
        let mut matcher = Matcher::new(old, new, |door| [door.at.x, door.at.y]);
        matcher.pass(|_| true, |door| Some((door.at, &door.to)));
        matcher.pass(|_| true, |door| Some(&door.to));
        matcher.pass(|_| true, |door| Some(door.at));
        let doors = Lists {
            subject: Subject::Door,
            old: Vec::from_iter(old),
            new,
            matches: &matcher.matches,
            ignored: &[],
        };
        let describe = |old, new| {
            let Some(door) = doors.either(old, new) else { return String::new() };
            let target =
                self.new.city.map_with_id(&door.to).map(|to| self.map_name(self.pairing.maps[to], Some(to)));
            format!("the door to {} at {}", quoted(target.unwrap_or(&door.to)), door.at)
        };
        placed(&doors, doors.changes(describe, |door| Part::Door { map, door }), (old_map, "doors"), |door| {
            door.at
        })
    }

    fn people(&self, old_map: usize, map: usize) -> Vec<Change> {
        // Restating has moved each to their new position, and those who left to the end.
        let (restated, new, matches) =
            (&self.restated.maps[old_map].npcs, &self.new.city.maps[map].npcs, &self.pairing.people[map]);
        let mut old = Vec::from_iter(&self.old.city.maps[old_map].npcs);
        for (earlier, person) in super::restate::pairs(matches) {
            old[earlier] = &restated[person];
        }
        let people = Lists { subject: Subject::Person, old, new, matches, ignored: &[] };
        let describe = |old: Option<usize>, new: Option<usize>| {
            self.person_name(old.map(|old| (old_map, old)), new.map(|new| (map, new)))
        };
        placed(
            &people,
            people.changes(describe, |person| Part::Person { map, person }),
            (old_map, "npcs"),
            |npc| npc.at,
        )
    }

    /// Each side is a map and a position in its `npcs`.
    pub(super) fn person_name(&self, old: Option<(usize, usize)>, new: Option<(usize, usize)>) -> String {
        let [old, new] = [(self.old, old), (self.new, new)]
            .map(|(version, place)| place.map(|(map, person)| &version.roster.maps[map].people[person]));
        let person = if self.prefers_old_names() { old.or(new) } else { new.or(old) };
        person.map(|person| person.describe()).unwrap_or_default()
    }

    fn triggers(&self, old_map: usize, map: usize) -> Vec<Change> {
        let (old, new) =
            (Vec::from_iter(&self.restated.maps[old_map].triggers), &self.new.city.maps[map].triggers);
        let triggers = Lists {
            subject: Subject::Trigger,
            old,
            new,
            matches: &self.pairing.triggers[map],
            ignored: &["id"],
        };
        let describe = |old: Option<usize>, new: Option<usize>| {
            self.trigger_name(old.map(|old| (old_map, old)), new.map(|new| (map, new)))
        };
        let found = triggers.changes(describe, |trigger| Part::Trigger { map, trigger });
        let mut changes = placed(&triggers, found, (old_map, "triggers"), |trigger| trigger.area.origin);
        changes.extend(triggers.reordering("triggers"));
        changes
    }

    pub(super) fn trigger_name(&self, old: Option<(usize, usize)>, new: Option<(usize, usize)>) -> String {
        let [old, new] = [(self.old, old), (self.new, new)]
            .map(|(version, place)| place.map(|(map, trigger)| &version.labels.triggers[map][trigger]));
        let name = if self.prefers_old_names() { old.or(new) } else { new.or(old) };
        format!("the trigger {}", quoted(name.map_or("", String::as_str)))
    }
}

/// Gives each change its tile, and its path in the old city.
fn placed<T: serde::Serialize>(
    lists: &Lists<T>,
    changes: Vec<(Change, Option<usize>, Option<usize>)>,
    (map, list): (usize, &'static str),
    tile: fn(&T) -> Point,
) -> Vec<Change> {
    let place = |(change, old, new): (Change, Option<usize>, _)| Change {
        tile: lists.either(old, new).map(tile),
        earlier: old.map(|old| FieldPath::map(map).item(list, old)),
        ..change
    };
    changes.into_iter().map(place).collect()
}

fn tiles(old: &Map, new: &Map) -> Option<Change> {
    let layers: Vec<_> =
        Layer::ALL.iter().filter(|&&layer| !old[layer].runs().eq(new[layer].runs())).collect();
    if layers.is_empty() {
        return None;
    }
    // A set of tiles holds no more than the largest map that DreamMist's editor makes.
    let areas = match new.size.width.max(new.size.height) <= *limits::MAP_SIDE.end() {
        true => layers
            .iter()
            .fold(TileSet::default(), |all, &&layer| all.or(&new[layer].differences(&old[layer])))
            .rects(),
        false => vec![new.bounds()],
    };
    let others = areas.len().checked_sub(MOST_AREAS_NAMED).filter(|&others| others > 0);
    let named = areas
        .iter()
        .take(MOST_AREAS_NAMED)
        .map(Rect::to_string)
        .chain(others.map(|others| counted(others, "other area")));
    let layers: Vec<_> = layers.iter().map(|layer| layer.word()).collect();
    let message =
        format!("changed the tiles at {} ({})", named.collect::<Vec<_>>().join(" and "), layers.join(", "));
    (!areas.is_empty()).then(|| Change {
        areas: areas.into_iter().map(Into::into).collect(),
        ..Change::new(Kind::Changed, Subject::Tiles, message)
    })
}
