//! Import cuts long texts and lists, and pulls triggers into their maps.

use crate::catalog::limits::{self, Limit};
use crate::city::{Action, City, FieldPath, Map, OUTSIDE, Point, Rect, Segment};

/// One thing that import does to a city behind its author's back.
#[derive(Debug)]
pub struct Change {
    /// The value, or the first entry that is lost.
    pub path: FieldPath,
    /// The map that it is in, and the tile of the person or the trigger that has it.
    pub map: Option<usize>,
    pub tile: Option<Point>,
    pub kind: ChangeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    Cut {
        limit: Limit,
        length: usize,
        /// Whether some characters count as two.
        has_pairs: bool,
    },
    TriggerMoved {
        from: Rect,
        bounds: Rect,
    },
    GrassMoved,
}

impl Change {
    pub(super) fn grass_moved(map: usize, at: Point) -> Self {
        Self { path: FieldPath::map(map), map: Some(map), tile: Some(at), kind: ChangeKind::GrassMoved }
    }
}

pub fn enforce(city: &mut City) -> Vec<Change> {
    let mut cutter = Cutter::default();
    cutter.shared(city);
    for (index, map) in city.maps.iter_mut().enumerate() {
        (cutter.path, cutter.map, cutter.tile) = (FieldPath::map(index), Some(index), None);
        cutter.map(map);
    }
    let length = city.maps.len().saturating_sub(OUTSIDE + 1);
    if length > Limit::InnerMaps.most() {
        city.maps.truncate(OUTSIDE + 1 + Limit::InnerMaps.most());
        (cutter.path, cutter.map, cutter.tile) =
            (FieldPath::map(city.maps.len()), Some(city.maps.len()), None);
        cutter.record(&[], ChangeKind::Cut { limit: Limit::InnerMaps, length, has_pairs: false });
    }
    cutter.changes
}

/// Knows where in the city it is.
#[derive(Default)]
struct Cutter {
    path: FieldPath,
    map: Option<usize>,
    tile: Option<Point>,
    changes: Vec<Change>,
}

impl Cutter {
    fn record(&mut self, keys: &[&'static str], kind: ChangeKind) {
        let path = keys.iter().fold(self.path.clone(), |path, key| path.key(key));
        self.changes.push(Change { path, map: self.map, tile: self.tile, kind });
    }

    fn within(&mut self, segment: Segment, cut: impl FnOnce(&mut Self)) {
        self.path.0.push(segment);
        cut(self);
        self.path.0.pop();
    }

    fn each<T>(&mut self, key: &'static str, list: &mut [T], mut cut: impl FnMut(&mut Self, &mut T)) {
        self.within(Segment::Key(key.into()), |cutter| {
            for (index, entry) in list.iter_mut().enumerate() {
                cutter.within(Segment::Index(index), |cutter| cut(cutter, entry));
            }
        });
    }

    fn text(&mut self, keys: &[&'static str], text: &mut String, limit: Limit) {
        // No character has more UTF-16 units than bytes.
        if text.len() <= limit.most() {
            return;
        }
        let length = limits::text_length(text);
        if length > limit.most() {
            self.record(keys, ChangeKind::Cut { limit, length, has_pairs: length > text.chars().count() });
            let kept: Vec<u16> = text.encode_utf16().take(limit.most()).collect();
            *text = String::from_utf16_lossy(&kept);
        }
    }

    fn list<T>(&mut self, keys: &[&'static str], list: &mut Vec<T>, limit: Limit) {
        if list.len() > limit.most() {
            self.record(keys, ChangeKind::Cut { limit, length: list.len(), has_pairs: false });
            list.truncate(limit.most());
        }
    }

    fn shared(&mut self, city: &mut City) {
        self.text(&["author"], &mut city.author, Limit::Author);
        self.list(&["rules", "caps"], &mut city.rules.caps, Limit::LevelCaps);
        if let Some(intro) = &mut city.intro {
            self.text(&["intro"], &mut intro.speech, Limit::Intro);
        }
        self.each("zones", &mut city.zones, |cutter, zone| {
            cutter.text(&["name"], &mut zone.name, Limit::ZoneTitle)
        });
        self.each("quests", &mut city.quests, |cutter, quest| {
            cutter.text(&["name"], &mut quest.name, Limit::QuestTitle);
        });
    }

    fn map(&mut self, map: &mut Map) {
        self.text(&["name"], &mut map.name, Limit::MapTitle);
        self.each("npcs", &mut map.npcs, |cutter, npc| {
            cutter.tile = Some(npc.at);
            if let Some(script) = &mut npc.script {
                cutter.within(Segment::Key("script".into()), |cutter| {
                    cutter.actions("actions", &mut script.actions)
                });
            }
        });
        let bounds = map.bounds();
        self.each("triggers", &mut map.triggers, |cutter, trigger| {
            cutter.tile = Some(trigger.area.origin);
            cutter.text(&["name"], &mut trigger.name, Limit::TriggerTitle);
            if !bounds.encloses(trigger.area) {
                cutter.record(&[], ChangeKind::TriggerMoved { from: trigger.area, bounds });
                trigger.area = pulled_into(trigger.area, bounds);
            }
            cutter.actions("actions", &mut trigger.actions);
        });
    }

    fn actions(&mut self, key: &'static str, actions: &mut Vec<Action>) {
        self.within(Segment::Key(key.into()), |cutter| {
            cutter.within(Segment::Index(Limit::Actions.most()), |cutter| {
                cutter.list(&[], actions, Limit::Actions)
            });
        });
        self.each(key, actions, Self::action);
    }

    fn action(&mut self, action: &mut Action) {
        match action {
            Action::Say { text, .. } => self.text(&["text"], text, Limit::ScriptText),
            Action::Ask { text, yes, no, .. } => {
                self.text(&["text"], text, Limit::ScriptText);
                self.actions("yes", yes);
                self.actions("no", no);
            }
            Action::If { then, otherwise, .. } => {
                self.actions("then", then);
                self.actions("else", otherwise);
            }
            Action::Move { steps, .. } => self.list(&[], steps, Limit::Steps),
            Action::Starter { species, .. } => self.list(&[], species, Limit::Starters),
            Action::Come { .. }
            | Action::Face { .. }
            | Action::Back { .. }
            | Action::Wait { .. }
            | Action::Battle { .. }
            | Action::Give { .. }
            | Action::Take { .. }
            | Action::Pokemon { .. }
            | Action::Money { .. }
            | Action::Heal
            | Action::Step { .. }
            | Action::Warp { .. } => {}
        }
    }
}

/// Its corner moves to the nearest tile of the map, and then it loses what still sticks out.
fn pulled_into(area: Rect, bounds: Rect) -> Rect {
    let last = bounds.last();
    let corner = Point::new(area.origin.x.min(last.x).max(0), area.origin.y.min(last.y).max(0));
    area.size.at(corner).overlap(bounds).unwrap_or(Rect::tile(corner))
}
