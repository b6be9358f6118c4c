//! What the names within a map refer to. A stamp's own come first, and then those of whatever it is put on.

use std::iter;

use super::places::Named;
use super::{ItemId, LONGEST_CHAIN, Layout, MAP, Spot};
use crate::ast::values::{Name, NameKind};
use crate::ast::{Field, Keyword, Statement, key, sets};
use crate::catalog::Catalog;
use crate::city::{Point, Rect};
use crate::diagnostic::Suggester;
use crate::lower::Context;
use crate::lower::area::Area;
use crate::lower::error::{LimitError, LookupError};
use crate::resolve::{Body, Dangling, Entry, Item, Sought, Target, noun_of};
use crate::source::Span;

const PARTS: [&str; 3] = ["door", "front", "exit"];

/// What a name must be to count.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Person,
    Place,
    /// Something that has parts: a door, a building, a stamp or an exit.
    Whole,
}

/// What a name was found to be. `None` stands for a stamp that has an error and may have held it.
type Matches = Vec<Option<ItemId>>;

impl<'a> Layout<'a> {
    /// The person or thing that a cutscene names.
    pub fn person(&mut self, cx: &mut Context<'_, 'a>, frame: usize, path: &[Name]) -> Option<ItemId> {
        let id = self.follow(cx, frame, path, Role::Person)?;
        self.only_spot(cx, id, path.last()?).map(|_| id)
    }

    pub(super) fn named_place(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        path: &[Name],
    ) -> Option<Named> {
        let (last, whole) = path.split_last()?;
        if let Some(owner) = whole.last().filter(|_| PARTS.contains(&&*last.value)) {
            return self.part(cx, frame, whole, owner, last);
        }
        if let [owner] = whole
            && self.is_only_a_map(cx, frame, owner)
        {
            let guess = Suggester::default().nearest(&last.value, PARTS);
            return cx
                .fail(last.span, LookupError::NoSuchPart { part: last.value.clone(), has: &PARTS, guess });
        }
        let id = self.follow(cx, frame, path, Role::Place)?;
        let statement = self.item(id).statement;
        let area = if statement.keyword.is_brush() {
            let spots = self.spots(cx, id, last.span);
            spots.first().map(|_| spots.iter().flat_map(|spot| spot.area.rects()).copied().collect())?
        } else {
            self.only_spot(cx, id, last)?.area
        };
        Some(Named {
            area,
            exit: statement.value(key::Direction).copied().filter(|_| statement.keyword == Keyword::Exit),
        })
    }

    fn is_only_a_map(&mut self, cx: &mut Context<'_, 'a>, frame: usize, name: &Name) -> bool {
        cx.find(NameKind::Map, Some(name)).is_some()
            && self
                .visible(cx, frame, name, Role::Whole)
                .iter()
                .flatten()
                .all(|&id| self.item(id).stamp.is_none())
    }

    /// `x.door`, `x.front` or `x.exit`, where `x` is an `as` name or a map.
    fn part(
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
            cx.game
                .declaration(NameKind::Map, &owner.value)
                .into_iter()
                .for_each(|declared| cx.names.link(owner.span, declared));
            items.extend(if wants_exit { Vec::new() } else { self.doors_to(cx, frame, map, owner.span) });
        }
        let mut found: Vec<(Span, Named)> = Vec::new();
        for id in items {
            let (id, exit) = (id?, self.item(id?).statement.value(key::Direction).copied());
            let spots = self.spots(cx, id, owner.span);
            for spot in spots.first().map(|_| spots.iter())? {
                let area = if wants_exit {
                    Some(spot.area.clone())
                } else {
                    self.door_of(cx, self.item(id), spot)
                        .map(|door| self.door_part(door, Some(self.item(id).statement), part))
                };
                found.extend(area.map(|area| (self.item(id).statement.head, Named { area, exit })));
            }
        }
        for opening in self.openings.iter().filter(|opening| wants_exit && map.is_some() && opening.to == map)
        {
            found.push((
                opening.statement.head,
                Named { area: opening.rect(self.size, 1)?.into(), exit: Some(opening.side) },
            ));
        }
        if !wants_exit && map.is_some() && self.automatic_door == map {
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
        let has: &[&str] = match item.statement.keyword {
            Keyword::Exit => &PARTS[2..],
            _ if item.stamp.is_some_and(|stamp| !cx.game.stamps[stamp].has_entrance()) => &[],
            // Its entrance has an error of its own.
            _ if part.value != "exit" => return None,
            _ => &PARTS[..2],
        };
        cx.fail(part.span, LookupError::NoSuchPart { part: part.value.clone(), has, guess: None })
    }

    /// Reports that nothing here leads to a map, unless a door or an exit with an error may be meant to.
    fn no_way<T>(&self, cx: &mut Context, map: usize, owner: &Name, part: &Name) -> Option<T> {
        let body = self.frames[MAP].body;
        let leads_there = |target: &Target| target.map(self.map, cx.game);
        let broken_door = body.scope.doors.keys().any(|target| leads_there(target).is_none());
        let exits = body
            .statement
            .content
            .iter()
            .filter(|statement| statement.keyword == Keyword::Exit && statement.has(Field::To));
        let broken_exit = exits.count()
            > self.openings.iter().filter(|opening| opening.is_written && opening.to.is_some()).count();
        let (is_in_doubt, other_way) = if part.value == "exit" {
            (
                broken_exit,
                (self.automatic_door == Some(map)
                    || body.scope.doors.keys().any(|target| leads_there(target) == Some(map)))
                .then_some("front"),
            )
        } else {
            (broken_door, self.openings.iter().any(|opening| opening.to == Some(map)).then_some("exit"))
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

    /// Follows a dotted name through the stamps that it names.
    fn follow(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        path: &[Name],
        role: Role,
    ) -> Option<ItemId> {
        let (name, outer) = path.split_last()?;
        let (within, matches) = match outer.last() {
            None => (frame, self.visible(cx, frame, name, role)),
            // Each stamp takes a level of the stack, and no more of them can be nested.
            Some(_) if outer.len() > LONGEST_CHAIN => return cx.fail(name.span, LimitError::LongChain),
            Some(stamp) => {
                let user = self.follow(cx, frame, outer, Role::Whole)?;
                let Some(inner) = self.only_spot(cx, user, stamp)?.inner else {
                    let has = if self.item(user).statement.keyword == Keyword::Exit {
                        &PARTS[2..]
                    } else {
                        &PARTS[..2]
                    };
                    let guess = Suggester::default().nearest(&name.value, has);
                    return cx
                        .fail(name.span, LookupError::NoSuchPart { part: name.value.clone(), has, guess });
                };
                (inner, self.declared_in(cx, inner, name, role))
            }
        };
        match matches.into_iter().collect::<Option<Vec<_>>>()?[..] {
            [] => self.unknown(cx, within, name, role, outer.is_empty()),
            [only] => {
                let declared = self.item(only).names().find(|declared| declared.value == name.value);
                cx.names.link(
                    name.span,
                    declared.map_or(self.item(only).statement.head, |declared| declared.span),
                );
                Some(only)
            }
            ref several => {
                let places = several.iter().map(|&id| {
                    self.via(id.frame).as_ref().map_or(self.item(id).statement.head, |via| via.span)
                });
                cx.fail(
                    name.span,
                    LookupError::Ambiguous { name: name.value.clone(), places: places.collect() },
                )
            }
        }
    }

    fn only_spot(&mut self, cx: &mut Context<'_, 'a>, id: ItemId, name: &Name) -> Option<Spot> {
        match &*self.spots(cx, id, name.span) {
            [] => None,
            [only] => Some(only.clone()),
            _ => cx.fail(
                name.span,
                LookupError::Ambiguous {
                    name: name.value.clone(),
                    places: vec![self.item(id).statement.head],
                },
            ),
        }
    }

    fn outwards(&self, frame: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(frame), |&frame| self.frames[frame].parent)
    }

    /// What a name means in the innermost frame that has it.
    fn visible(&mut self, cx: &mut Context<'_, 'a>, frame: usize, name: &Name, role: Role) -> Matches {
        let found = self.declared_in(cx, frame, name, role);
        match self.frames[frame].parent {
            Some(parent) if found.is_empty() => self.visible(cx, parent, name, role),
            _ => found,
        }
    }

    fn declared_in(&mut self, cx: &mut Context<'_, 'a>, frame: usize, name: &Name, role: Role) -> Matches {
        let entries = |body: &'a Body<'a>| -> Vec<Entry> {
            let by_species = || body.scope.names.get(Catalog::Species.find(&name.value)?);
            let all = body.scope.names.get(&*name.value).or_else(by_species).into_iter().flatten().copied();
            all.filter(|entry| !matches!(*entry, Entry::Own(position) if !plays(&body.items[position], &name.value, role))).collect()
        };
        self.gather(cx, frame, &entries, name.span)
    }

    /// The items that a scope's entries lead to, through the stamps that hold them.
    fn gather(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        entries: &impl Fn(&'a Body<'a>) -> Vec<Entry>,
        asked_at: Span,
    ) -> Matches {
        let mut found = Matches::new();
        for entry in entries(self.frames[frame].body) {
            if cx.visit_tiles(16, asked_at).is_none() {
                return vec![None];
            }
            match entry {
                Entry::Own(position) => found.push(Some(ItemId { frame, position })),
                Entry::Inside(position) => {
                    let spots = self.spots(cx, ItemId { frame, position }, asked_at);
                    found.extend(spots.is_empty().then_some(None));
                    for inner in spots.iter().filter_map(|spot| spot.inner) {
                        found.extend(self.gather(cx, inner, entries, asked_at));
                    }
                }
            }
        }
        found
    }

    fn unknown<T>(
        &self,
        cx: &mut Context,
        frame: usize,
        name: &Name,
        role: Role,
        looks_outwards: bool,
    ) -> Option<T> {
        let game = cx.game;
        let frames = self.outwards(frame).take(if looks_outwards { usize::MAX } else { 1 });
        let bodies: Vec<_> = frames.map(|frame| self.frames[frame].body).collect();
        let has_hole = |item: &Item| {
            let statement = item.statement;
            let is_nameless = statement.entries.iter().any(|entry| {
                entry.value.is_none() && matches!(entry.field, Field::Name | Field::As | Field::Species)
            });
            is_nameless || statement.keyword == Keyword::UseStamp && item.stamp.is_none()
        };
        cx.visit_tiles(bodies.iter().map(|body| body.items.len()).sum(), name.span)?;
        if bodies.iter().flat_map(|body| &body.items).any(has_hole) {
            return None;
        }
        let declared = || {
            bodies
                .iter()
                .flat_map(|body| &body.items)
                .flat_map(|item| item.names().map(move |declared| (item, declared)))
        };
        let same_name = declared().find(|(_, declared)| declared.value == name.value);
        let is_a = same_name
            .map(|(item, declared)| (noun_of(item.statement, declared.span), declared.span))
            .or_else(|| game.kind_of(&name.value));
        let joined = bodies.iter().flat_map(|body| {
            body.scope.names.iter().filter_map(|(&known, entries)| {
                let (Entry::Own(position) | Entry::Inside(position)) = entries[0];
                let item = &body.items[position];
                let span = item.names().next().map_or(item.statement.head, |declared| declared.span);
                (entries[0] == Entry::Inside(position) || plays(item, known, role)).then_some((known, span))
            })
        });
        let maps = game.names_of(NameKind::Map).filter(|_| role == Role::Whole && looks_outwards);
        let within = format!("in {}", self.describe(if looks_outwards { MAP } else { frame }));
        let sought = if role == Role::Person { Sought::Person { within } } else { Sought::Place { within } };
        cx.names.dangling(Dangling { name, sought, is_a }, joined.chain(maps));
        None
    }
}

/// Whether an item, going by a name, can be what is asked for.
fn plays(item: &Item, name: &str, role: Role) -> bool {
    let statement = item.statement;
    match role {
        Role::Person => statement.keyword.is_thing(),
        Role::Whole => sets::DOORWAYS.and(&[Keyword::Exit]).has(statement.keyword),
        Role::Place => {
            statement.keyword != Keyword::Trigger
                || statement.value(key::As).is_some_and(|place| place.value == name)
        }
    }
}
