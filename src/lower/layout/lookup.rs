//! What the names within a map refer to. A stamp's own come first, and then those of whatever it is put on.

use std::iter;

use super::places::Named;
use super::ways::{PARTS, PARTS_OF_DOOR, PARTS_OF_EXIT, misspelt_part};
use super::{ItemId, LONGEST_CHAIN, Layout, MAP, Spot};
use crate::ast::values::{Name, NameKind};
use crate::ast::{Field, Keyword, key, sets};
use crate::catalog::Catalog;
use crate::city::Rect;
use crate::lower::Context;
use crate::lower::error::{LimitError, LookupError};
use crate::resolve::{Body, Dangling, Entry, Item, Sought, noun_of};
use crate::source::Span;

/// What a name must be to count.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Person,
    Place,
    /// Something that has parts: a door, a building, a stamp, an exit or a generator.
    Whole,
}

/// What a name was found to be. `None` stands for a stamp that has an error and may have held it.
pub(super) type Matches = Vec<Option<ItemId>>;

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
            return self.part_of_way(cx, frame, whole, owner, last);
        }
        if let Some(generator) = self.generator_named(cx, frame, whole) {
            let at = self.generated_place(cx, generator, last, path[0].span.to(last.span))?;
            return Some(Named { area: Rect::tile(at).into(), exit: None });
        }
        if let [owner] = whole
            && self.is_only_a_map(cx, frame, owner)
        {
            return misspelt_part(cx, last, PARTS);
        }
        let id = self.follow(cx, frame, path, Role::Place)?;
        let statement = self.item(id).statement;
        let area = if statement.keyword.is_brush() {
            let spots = self.spots(cx, id, last.span);
            if spots.is_empty() {
                return None;
            }
            spots.iter().flat_map(|spot| spot.area.rects()).copied().collect()
        } else {
            self.only_spot(cx, id, last)?.area
        };
        Some(Named {
            area,
            exit: statement.value(key::Direction).copied().filter(|_| statement.keyword == Keyword::Exit),
        })
    }

    /// The `generate` that some names lead to, if they do.
    fn generator_named(&mut self, cx: &mut Context<'_, 'a>, frame: usize, path: &[Name]) -> Option<ItemId> {
        let (first, rest) = path.split_first()?;
        let mut found = self.visible(cx, self.frame_of(frame, first.span), first, Role::Whole);
        for name in rest {
            let inner = self.spots(cx, (*found.first()?)?, name.span).first()?.inner?;
            found = self.declared_in(cx, inner, name, Role::Whole);
        }
        found.into_iter().flatten().find(|&id| self.item(id).statement.keyword == Keyword::Generate)?;
        self.follow(cx, frame, path, Role::Whole)
    }

    /// Follows a dotted name through the stamps that it names.
    pub(super) fn follow(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        path: &[Name],
        role: Role,
    ) -> Option<ItemId> {
        let (name, outer) = path.split_last()?;
        let (within, matches) = match outer.last() {
            None => {
                let frame = self.frame_of(frame, name.span);
                (frame, self.visible(cx, frame, name, role))
            }
            // Each stamp takes a level of the stack, and no more of them can be nested.
            Some(_) if outer.len() > LONGEST_CHAIN => return cx.fail(name.span, LimitError::LongChain),
            Some(stamp) => {
                let user = self.follow(cx, frame, outer, Role::Whole)?;
                let Some(inner) = self.only_spot(cx, user, stamp)?.inner else {
                    let is_exit = self.item(user).statement.keyword == Keyword::Exit;
                    return misspelt_part(cx, name, if is_exit { PARTS_OF_EXIT } else { PARTS_OF_DOOR });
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

    pub(super) fn outwards(&self, frame: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(frame), |&frame| self.frames[frame].parent)
    }

    /// What a name means in the innermost frame that has it.
    pub(super) fn visible(
        &mut self,
        cx: &mut Context<'_, 'a>,
        frame: usize,
        name: &Name,
        role: Role,
    ) -> Matches {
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
            let suits = |entry: &Entry| match *entry {
                Entry::Own(position) => plays(&body.items[position], &name.value, role),
                Entry::Inside(_) => true,
            };
            all.filter(suits).collect()
        };
        self.gather(cx, frame, &entries, name.span)
    }

    /// The items that a scope's entries lead to, through the stamps that hold them.
    pub(super) fn gather(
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

    /// Reports a name that leads nowhere, unless a statement with an error may have declared it.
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
        let via = cx.within.as_ref().map(|within| within.trail(name.span)).unwrap_or_default();
        cx.names.dangling(Dangling { name, sought, is_a, via }, joined.chain(maps));
        None
    }
}

/// Whether an item, going by a name, can be what is asked for.
fn plays(item: &Item, name: &str, role: Role) -> bool {
    let statement = item.statement;
    match role {
        Role::Person => statement.keyword.is_thing(),
        Role::Whole => sets::DOORWAYS.and(&[Keyword::Exit, Keyword::Generate]).has(statement.keyword),
        Role::Place => {
            statement.keyword != Keyword::Trigger
                || statement.value(key::As).is_some_and(|place| place.value == name)
        }
    }
}
