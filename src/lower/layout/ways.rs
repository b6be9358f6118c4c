//! `x.door`, `x.front` and `x.exit`: the parts of a way out of a map.

use super::lookup::{Matches, Role};
use super::places::Named;
use super::{ItemId, Layout, MAP};
use crate::ast::values::{Name, NameKind};
use crate::ast::{Field, Keyword, Statement, key};
use crate::city::{Point, Rect};
use crate::diagnostic::Suggester;
use crate::lower::Context;
use crate::lower::area::Area;
use crate::lower::error::LookupError;
use crate::resolve::{Body, Entry};
use crate::source::Span;

pub const PARTS: &[&str] = &["door", "front", "exit"];
pub const PARTS_OF_DOOR: &[&str] = &["door", "front"];
pub const PARTS_OF_EXIT: &[&str] = &["exit"];

/// Reports a name after a dot that is none of the parts that its owner `has`.
pub fn misspelt_part<T>(cx: &mut Context, part: &Name, has: &'static [&'static str]) -> Option<T> {
    let guess = Suggester::default().nearest(&part.value, has);
    cx.fail(part.span, LookupError::NoSuchPart { part: part.value.clone(), has, guess })
}

impl<'a> Layout<'a> {
    /// Whether a name is a map's, and no stamp here goes by it too.
    pub(super) fn is_only_a_map(&mut self, cx: &mut Context<'_, 'a>, frame: usize, name: &Name) -> bool {
        cx.find(NameKind::Map, Some(name)).is_some()
            && self
                .visible(cx, frame, name, Role::Whole)
                .iter()
                .flatten()
                .all(|&id| self.item(id).stamp.is_none())
    }

    /// `whole` is all that stands before the part. It ends in `owner`, which is an `as` name or a map.
    pub(super) fn part_of_way(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        whole: &[Name],
        owner: &Name,
        part: &Name,
    ) -> Option<Named> {
        let wants_exit = part.value == "exit";
        let map = cx.find(NameKind::Map, Some(owner)).filter(|_| whole.len() == 1);
        let named = match map {
            Some(_) => self.visible(cx, frame, owner, Role::Whole),
            None => vec![Some(self.follow(cx, frame, whole, Role::Whole)?)],
        };
        let has_part = |id: &Option<ItemId>| {
            id.is_none_or(|id| (self.item(id).statement.keyword == Keyword::Exit) == wants_exit)
        };
        let mut items: Matches = named.iter().copied().filter(has_part).collect();
        if let Some(map) = map {
            if let Some(declared) = cx.game.declaration(NameKind::Map, &owner.value) {
                cx.names.link(owner.span, declared);
            }
            if !wants_exit {
                items.extend(self.doors_to(cx, frame, map, owner.span));
            }
        }
        let mut found: Vec<(Span, Named)> = Vec::new();
        for id in items {
            let id = id?;
            let (item, spots) = (self.item(id), self.spots(cx, id, owner.span));
            if spots.is_empty() {
                return None;
            }
            let exit = item.statement.value(key::Direction).copied();
            for spot in spots.iter() {
                let area = if wants_exit {
                    Some(spot.area.clone())
                } else {
                    self.door_of(cx, item, spot).map(|door| self.door_part(door, Some(item.statement), part))
                };
                found.extend(area.map(|area| (item.statement.head, Named { area, exit })));
            }
        }
        if map.is_some() && wants_exit {
            for opening in self.openings.iter().filter(|opening| opening.to == map) {
                let area = opening.rect(self.size, 1)?.into();
                found.push((opening.statement.head, Named { area, exit: Some(opening.side) }));
            }
        } else if map.is_some() && self.automatic_door == map {
            let area = self.door_part(self.automatic_door_tile(), None, part);
            found.push((self.frames[MAP].body.statement.head, Named { area, exit: None }));
        }
        found.sort_by_key(|(head, named)| (*head, named.area.middle()));
        found.dedup_by_key(|(head, named)| (*head, named.area.middle()));
        match (found.len(), map) {
            (1, _) => found.pop().map(|(_, named)| named),
            (0, Some(map)) => self.no_way(cx, map, owner, part),
            (0, None) => self.no_part(cx, named.first().copied()??, part),
            _ => {
                let name = format!("{}.{}", owner.value, part.value);
                cx.fail(
                    owner.span.to(part.span),
                    LookupError::Ambiguous { name, places: found.iter().map(|found| found.0).collect() },
                )
            }
        }
    }

    fn door_part(&self, door: Point, statement: Option<&Statement>, part: &Name) -> Area {
        Rect::tile(if part.value == "front" { self.front_of(door, statement) } else { door }).into()
    }

    fn no_part<T>(&self, cx: &mut Context, id: ItemId, part: &Name) -> Option<T> {
        let item = self.item(id);
        let has = match item.statement.keyword {
            Keyword::Exit => PARTS_OF_EXIT,
            _ if item.stamp.is_some_and(|stamp| !cx.game.stamps[stamp].has_entrance()) => &[],
            // Its entrance has an error of its own.
            _ if part.value != "exit" => return None,
            _ => PARTS_OF_DOOR,
        };
        cx.fail(part.span, LookupError::NoSuchPart { part: part.value.clone(), has, guess: None })
    }

    /// Reports that nothing here leads to a map, unless a door or an exit with an error may be meant to.
    fn no_way<T>(&self, cx: &mut Context, map: usize, owner: &Name, part: &Name) -> Option<T> {
        let body = self.frames[MAP].body;
        let door_targets = || body.scope.doors.keys().map(|target| target.map(self.map, cx.game));
        let (is_in_doubt, other_way) = if part.value == "exit" {
            let leads_on = |exit: &&Statement| exit.keyword == Keyword::Exit && exit.has(Field::To);
            let written = body.statement.content.iter().filter(leads_on).count();
            let sound = self.openings.iter().filter(|opening| opening.is_written && opening.to.is_some());
            let has_door = self.automatic_door == Some(map) || door_targets().any(|to| to == Some(map));
            (written > sound.count(), has_door.then_some("front"))
        } else {
            let has_exit = self.openings.iter().any(|opening| opening.to == Some(map));
            (door_targets().any(|to| to.is_none()), has_exit.then_some("exit"))
        };
        let error = LookupError::NoWay {
            map: owner.value.clone(),
            from: self.describe(MAP),
            part: part.clone(),
            other_way,
        };
        if is_in_doubt { None } else { cx.fail(owner.span.to(part.span), error) }
    }

    /// The doors that lead to a map, from the innermost frame that has any.
    fn doors_to(&mut self, cx: &mut Context<'_, 'a>, frame: usize, map: usize, asked_at: Span) -> Matches {
        let (game, from) = (cx.game, self.map);
        let entries = |body: &'a Body<'a>| -> Vec<Entry> {
            let doors = body.scope.doors.iter().filter(|(target, _)| target.map(from, game) == Some(map));
            doors.flat_map(|(_, doors)| doors.entries.iter().copied()).collect()
        };
        let frames: Vec<_> = self.outwards(frame).collect();
        frames
            .into_iter()
            .map(|frame| self.gather(cx, frame, &entries, asked_at))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }
}
