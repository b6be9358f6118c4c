//! Automatic doors, and where each door lands.

use std::collections::HashMap;

use super::error::DoorError;
use super::layout::{Layout, MAP, Placed};
use super::{Context, extra};
use crate::ast::{Field, key};
use crate::city::{Door, Point};
use crate::source::Span;

/// A door whose place and target are known.
pub struct Doorway<'a> {
    /// `None` for a room's automatic door.
    pub placed: Option<Placed<'a>>,
    pub at: Point,
    pub to: usize,
    /// `None` if that has an error.
    pub lands: Option<Point>,
    /// Whether the engine finds that tile by itself.
    is_found_by_engine: bool,
}

/// Gives each room a door back to the first map that leads into it and has none.
pub fn add_automatic(cx: &Context, layouts: &mut [Layout]) {
    let maps = &cx.game.maps;
    let ways = |from: usize| {
        maps[from].body.scope.doors.iter().map(move |(target, doors)| (target.map(from, cx.game), doors))
    };
    for from in 0..maps.len() {
        for to in ways(from).filter_map(|(to, doors)| to.filter(|_| doors.need_door_back)) {
            if super::paint::has_walls(&maps[to]) && ways(to).all(|(back, _)| back != Some(from)) {
                layouts[to].automatic_door.get_or_insert(from);
            }
        }
    }
}

/// The doors of each map: as written, and then the automatic one.
pub fn pair<'a>(cx: &mut Context<'_, 'a>, layouts: &mut [Layout<'a>]) -> Vec<Vec<Doorway<'a>>> {
    let mut doors: Vec<_> = layouts.iter().map(|layout| collect(cx, layout)).collect();
    // Each door with its front.
    let mut between: HashMap<(usize, usize), Vec<(Point, Point)>> = HashMap::new();
    for (from, doors) in doors.iter().enumerate() {
        for door in doors {
            let front = layouts[from].front_of(door.at, door.placed.as_ref().map(Placed::statement));
            between.entry((from, door.to)).or_default().push((door.at, front));
        }
    }
    for (from, doors) in doors.iter_mut().enumerate() {
        let mut taken = vec![0; layouts.len()];
        for door in doors {
            let (nth, far) = (taken[door.to], &mut layouts[door.to]);
            taken[door.to] += 1;
            let statement = door.placed.as_ref().map(Placed::statement);
            if let Some(statement) = statement.filter(|statement| statement.has(Field::Arrive)) {
                door.lands = statement.value(key::Arrive).and_then(|place| far.place(cx, MAP, place));
            } else if let Some(back) = between.get(&(door.to, from)) {
                let (_, front) = back[nth.min(back.len() - 1)];
                door.lands = Some(front);
                door.is_found_by_engine = front == Door::automatic_arrival(back[0].0, far.size);
            } else if let Some(statement) = statement {
                no_door_back(cx, statement.span_of(Field::To).unwrap_or(statement.head), from, far);
            }
        }
    }
    doors
}

fn collect<'a>(cx: &mut Context<'_, 'a>, layout: &Layout<'a>) -> Vec<Doorway<'a>> {
    let doorway = |placed, at, to| Doorway { placed, at, to, lands: None, is_found_by_engine: false };
    let mut doors: Vec<Doorway> = Vec::new();
    for placed in layout.placed.iter() {
        let Some((at, target)) = placed.door.and_then(|at| Some((at, placed.item.target(cx.game)?))) else {
            continue;
        };
        let is_repeat =
            doors.last().and_then(|door| door.placed.as_ref()).is_some_and(|last| last.id == placed.id);
        if let Some(staffed) = placed.statement().span_of(Field::Staffed).filter(|_| is_repeat) {
            cx.report(staffed, DoorError::StaffedTwice);
        }
        doors.extend(target.map(layout.map, cx.game).map(|to| doorway(Some(placed.clone()), at, to)));
    }
    doors.extend(layout.automatic_door.map(|to| doorway(None, layout.automatic_door_tile(), to)));
    doors
}

/// Stays quiet if the far map has a door with an error, which may be the one.
fn no_door_back(cx: &mut Context, span: Span, from: usize, far: &Layout) {
    let maps = &cx.game.maps;
    let body = &maps[far.map].body;
    if body.scope.doors.keys().all(|target| target.map(far.map, cx.game).is_some_and(|to| to != from)) {
        let [from, to] = [from, far.map].map(|map| maps[map].name.to_owned());
        let automatic = far.automatic_door.map(|map| maps[map].name.to_owned());
        cx.report(span, DoorError::NoDoorBack { from, to, declared: body.statement.head, automatic });
    }
}

impl Doorway<'_> {
    pub fn lower(&self, cx: &mut Context) -> Door {
        let arrival = self.lands.filter(|_| !self.is_found_by_engine).unwrap_or(Door::AUTOMATIC);
        let mut door = Door { at: self.at, to: cx.map_id(self.to), arrival, ..Door::default() };
        if let Some(placed) = &self.placed {
            extra::apply(cx, placed.statement(), &mut door);
        }
        door
    }
}
