//! Where each statement of one map stands, with its stamps and sketches expanded.
//!
//! Places may be named before they are declared, so each statement is worked out when it is first
//! asked for, and remembered.

mod generated;
mod lookup;
mod places;
mod spots;
mod ways;

use std::rc::Rc;
use std::sync::Arc;

pub use spots::TREE;

use super::area::Area;
use super::error::{LimitError, LookupError};
use super::region::{Opening, Region};
use super::{Context, Generated, Located};
use crate::ast::{Keyword, Statement, key};
use crate::city::{Door, Point, Rect, Size};
use crate::diagnostic::quoted;
use crate::resolve::{Body, Item};
use crate::source::Span;

/// The frame of the map itself.
pub const MAP: usize = 0;
/// How many places may wait on each other.
pub const LONGEST_CHAIN: usize = 64;

pub struct Layout<'a> {
    pub map: usize,
    pub size: Size,
    pub openings: Vec<Opening<'a>>,
    /// The map that a room's automatic door leads to.
    pub automatic_door: Option<usize>,
    /// Every statement at every place where it stands, in the order that they paint.
    pub placed: Rc<[Placed<'a>]>,
    /// The generators that have run, in that order. `None` stands for one with an error.
    pub generated: Vec<(ItemId, Option<Arc<Generated>>)>,
    wait: generated::Wait,
    frames: Vec<Frame<'a>>,
    /// The statements that are being worked out, outermost first.
    waiting: Vec<Span>,
}

/// The map, or one copy of a stamp on it: what coordinates and names are relative to.
struct Frame<'a> {
    body: &'a Body<'a>,
    bounds: Rect,
    parent: Option<usize>,
    /// The statement that put the stamp here.
    via: Option<Arc<Located>>,
    /// The `as` names that lead here, each followed by a dot.
    prefix: Rc<str>,
    /// One for each item of the body.
    slots: Vec<Slot>,
}

#[derive(Clone)]
enum Slot {
    NotYet,
    UnderWay,
    /// Empty if it has an error.
    Done(Rc<[Spot]>),
}

/// One place where a statement stands. A key, `and` or a repeating stamp can give it several.
#[derive(Clone)]
struct Spot {
    area: Area,
    /// The frame of the stamp that it puts there.
    inner: Option<usize>,
}

/// A statement at one of its places.
#[derive(Clone)]
pub struct Placed<'a> {
    pub item: &'a Item<'a>,
    pub id: ItemId,
    pub area: Area,
    /// The tile of a door or an entrance.
    pub door: Option<Point>,
}

/// An item of a frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    pub frame: usize,
    position: usize,
}

impl<'a> Placed<'a> {
    pub fn statement(&self) -> &'a Statement {
        self.item.statement
    }
}

impl<'a> Layout<'a> {
    pub fn new(cx: &Context<'_, 'a>, map: usize, region: &Region<'a>) -> Self {
        let (body, size) = (&cx.game.maps[map].body, region.sizes[map]);
        let slots = vec![Slot::NotYet; body.items.len()];
        let frame = Frame { body, bounds: size.at_zero(), parent: None, via: None, prefix: "".into(), slots };
        let openings = region.openings.iter().filter(|opening| opening.map == map).cloned().collect();
        Self {
            map,
            size,
            openings,
            automatic_door: None,
            placed: [].into(),
            generated: Vec::new(),
            wait: Default::default(),
            frames: vec![frame],
            waiting: Vec::new(),
        }
    }

    pub fn place_all(&mut self, cx: &mut Context<'_, 'a>) {
        let mut placed = Vec::new();
        self.flatten(cx, MAP, &mut placed);
        self.placed = placed.into();
    }

    /// Puts down a stamp that a border or a scatter paints with.
    pub fn put_down(&mut self, cx: &mut Context<'_, 'a>, by: &Placed<'a>, at: Point) -> Vec<Placed<'a>> {
        let mut placed = Vec::new();
        if let Some(frame) = self.open_frame(cx, by.id, at) {
            self.flatten(cx, frame, &mut placed);
        }
        placed
    }

    /// A stamp comes after what it holds, so that its entrance and its zone are painted over that.
    fn flatten(&mut self, cx: &mut Context<'_, 'a>, frame: usize, placed: &mut Vec<Placed<'a>>) {
        for (position, item) in self.frames[frame].body.items.iter().enumerate() {
            let id = ItemId { frame, position };
            for spot in self.spots(cx, id, item.statement.head).iter() {
                if let Some(inner) = spot.inner {
                    self.flatten(cx, inner, placed);
                }
                placed.push(Placed { item, id, area: spot.area.clone(), door: self.door_of(cx, item, spot) });
            }
        }
    }

    /// Where an item stands. `asked_at` is the text that wants to know.
    fn spots(&mut self, cx: &mut Context<'_, 'a>, id: ItemId, asked_at: Span) -> Rc<[Spot]> {
        let statement = self.item(id).statement;
        match &self.frames[id.frame].slots[id.position] {
            Slot::Done(spots) => return Rc::clone(spots),
            Slot::UnderWay => {
                let circle =
                    self.waiting.iter().copied().skip_while(|&head| head != statement.head).collect();
                return cx.fail(asked_at, LookupError::Circular { circle }).unwrap_or_default();
            }
            Slot::NotYet if self.waiting.len() == LONGEST_CHAIN => {
                return cx.fail(asked_at, LimitError::LongChain).unwrap_or_default();
            }
            Slot::NotYet => {}
        }
        self.frames[id.frame].slots[id.position] = Slot::UnderWay;
        self.waiting.push(statement.head);
        let outer = cx.enter(statement, self.via(id.frame));
        let spots: Option<Rc<[Spot]>> = self.unless_waiting(|own| {
            cx.build(1, statement.head).and_then(|()| own.work_out(cx, id)).unwrap_or_default().into()
        });
        cx.within = outer;
        self.waiting.pop();
        self.frames[id.frame].slots[id.position] = spots.clone().map_or(Slot::NotYet, Slot::Done);
        spots.unwrap_or_default()
    }

    fn item(&self, id: ItemId) -> &'a Item<'a> {
        &self.frames[id.frame].body.items[id.position]
    }

    pub fn via(&self, frame: usize) -> &Option<Arc<Located>> {
        &self.frames[frame].via
    }

    /// The frame whose names and coordinates some words are in. An argument's is that of its use.
    fn frame_of(&self, frame: usize, words: Span) -> usize {
        let is_argument =
            |&frame: &usize| self.via(frame).as_ref().is_some_and(|via| via.statement.contains(words));
        self.outwards(frame)
            .filter(is_argument)
            .last()
            .and_then(|used| self.frames[used].parent)
            .unwrap_or(frame)
    }

    pub fn prefix(&self, frame: usize) -> &str {
        &self.frames[frame].prefix
    }

    /// The tile of a frame's `spawn` or `entrance`, whether an option or a key gives it.
    pub fn own_place(&mut self, cx: &mut Context<'_, 'a>, frame: usize, keyword: Keyword) -> Option<Point> {
        let body = self.frames[frame].body;
        let option = if keyword == Keyword::Spawn {
            body.statement.value(key::Spawn)
        } else {
            body.statement.value(key::Entrance)
        };
        if let Some(place) = option {
            return self.place(cx, frame, place);
        }
        let id = ItemId { frame, position: body.place_key(keyword)? };
        Some(self.spots(cx, id, body.statement.head).first()?.area.middle())
    }

    /// The openings that lead to another map, with their tiles.
    pub fn exits(&self) -> impl Iterator<Item = (&Opening<'a>, Rect)> {
        self.openings
            .iter()
            .filter_map(|opening| Some((opening, opening.to.and(opening.rect(self.size, 1))?)))
    }

    pub fn automatic_door_tile(&self) -> Point {
        Point::new(self.size.width / 2, self.size.height - 1)
    }

    /// The tile that a player steps out onto from a door.
    pub fn front_of(&self, door: Point, statement: Option<&Statement>) -> Point {
        statement
            .and_then(|statement| statement.value(key::Facing))
            .map_or(Door::front(door, self.size), |&dir| door.step(dir))
    }

    /// "the map `x`", or "the stamp `y`"
    fn describe(&self, frame: usize) -> String {
        let statement = self.frames[frame].body.statement;
        let name = statement.value(key::Name).map_or("", |name| &name.value);
        format!("the {} {}", if frame == MAP { "map" } else { "stamp" }, quoted(name))
    }
}
