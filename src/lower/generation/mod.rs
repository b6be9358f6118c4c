//! Runs a map's generators, between working out its places and painting it.
//!
//! A generator needs to know where all else stands, and some of that stands on places which it makes. So the map is
//! laid out in rounds: whatever waits for a generator is left out of the rounds before that one has run.

mod guests;
mod site;

use std::sync::Arc;

use super::Context;
use super::error::GenerateError;
use super::layout::{Layout, Placed};
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::Generator::{
    self, Arrows, Boulders, Caverns, Coast, Forest, Ice, Maze, Rooms, Route, Town,
};
use crate::city::{Point, Rect};
use crate::generate::{Memo, Outcome, Plan, Request, Shapes, Spot};
use crate::source::Span;

/// So many tiles that a generator looks at count as one that is painted.
const WORK_TO_A_TILE: usize = 32;

/// The options that only some kinds take.
const OPTIONS: [(Field, &[Generator]); 7] = [
    (Field::Length, &[Ice, Arrows, Boulders]),
    (Field::Width, &[Maze]),
    (Field::Loops, &[Rooms, Maze, Forest]),
    (Field::Pools, &[Caverns, Rooms, Route, Forest, Town]),
    (Field::Surf, &[Caverns, Rooms, Route, Forest, Town, Coast]),
    (Field::Fishing, &[Caverns, Rooms, Route, Forest, Town, Coast]),
    (Field::Zone, &[Caverns, Rooms, Maze, Route, Forest, Town, Coast]),
];

/// What generators need beside the source.
#[derive(Clone, Copy)]
pub struct Generators<'g> {
    pub memo: &'g Memo,
    /// A map, and a seed that stands in for those of its generators.
    pub reseed: Option<(&'g str, u32)>,
}

/// What one `generate` came to.
#[derive(Debug)]
pub struct Generated {
    pub statement: Span,
    pub map: usize,
    pub request: Request,
    outcome: Arc<Outcome>,
    /// What its block puts down, and where.
    pub guests: Vec<guests::Seated>,
    /// The places that are left for the author, by what follows the dot.
    pub names: Vec<(String, Spot)>,
}

impl Generated {
    pub fn plan(&self) -> Option<&Plan> {
        self.outcome.plan.as_ref().ok()
    }

    pub fn bounds(&self) -> Rect {
        self.request.site.area.bounds()
    }

    pub fn spot_at(&self, at: Point) -> Option<&Spot> {
        self.plan()?.spots.iter().find(|spot| spot.at == at)
    }
}

/// Works out where every statement of a map stands.
pub fn lay_out<'a>(cx: &mut Context<'_, 'a>, layout: &mut Layout<'a>) {
    loop {
        layout.place_all(cx);
        let all = layout.placed.clone();
        let mut pending = all.iter().filter(|own| own.statement().keyword == Keyword::Generate);
        let Some((placed, ends)) = pending.find_map(|own| Some((own, ends_if_ready(cx, layout, own)?)))
        else {
            if layout.stop_waiting() {
                continue;
            }
            return;
        };
        let generated = run(cx, layout, placed, ends).map(Arc::new);
        layout.generated.push((placed.id, generated));
        cx.visit_tiles(16 * all.len(), placed.statement().head);
    }
}

/// Its `from` and `to`, unless it has run or they wait for another generator.
fn ends_if_ready<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    placed: &Placed,
) -> Option<[Option<Point>; 2]> {
    if layout.generated.iter().any(|(id, _)| *id == placed.id) {
        return None;
    }
    layout.unless_waiting(|layout| ends(cx, layout, placed))
}

fn ends<'a>(cx: &mut Context<'_, 'a>, layout: &mut Layout<'a>, placed: &Placed) -> [Option<Point>; 2] {
    let statement = placed.statement();
    [statement.value(key::WayIn), statement.value(key::WayOut)]
        .map(|end| layout.place(cx, placed.id.frame, end?))
}

fn run<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    placed: &Placed<'a>,
    [from, to]: [Option<Point>; 2],
) -> Option<Generated> {
    let statement = placed.statement();
    let kind = *statement.value(key::Generator)?;
    check_options(cx, statement, kind)?;
    if statement.has(Field::WayIn) != from.is_some() || statement.has(Field::WayOut) != to.is_some() {
        return None;
    }
    let guests = guests::of(cx, layout, placed, kind);
    let reseed = cx.generators.reseed.filter(|&(map, _)| map == cx.game.maps[layout.map].name);
    let request = Request {
        kind,
        seed: reseed.map(|(_, seed)| seed).or(statement.value(key::Seed).copied()).unwrap_or(0),
        site: site::of(cx, layout, placed, [from, to])?,
        theme: super::maps::theme_of(cx.game.maps[layout.map].body.statement),
        walls: statement.value(key::Walls).copied(),
        width: statement.value(key::Width).copied(),
        loops: statement.value(key::Loops).copied(),
        pools: statement.value(key::Pools).copied(),
        has_wildlife: statement.has(Field::Zone),
        is_surfable: statement.has(Field::Surf),
        moves: statement.value(key::Length).copied(),
        lots: guests::lots(&guests),
    };
    let outcome = cx.generators.memo.generate(&request);
    cx.visit_tiles(outcome.work / WORK_TO_A_TILE, statement.head)?;
    match &outcome.plan {
        Ok(plan) => {
            let (guests, names) = guests::seat(cx, &guests, plan);
            Some(Generated { statement: statement.span, map: layout.map, request, guests, names, outcome })
        }
        &Err(refusal) => {
            let (error, span) = GenerateError::refused(statement, &request, refusal);
            cx.fail(span, error)
        }
    }
}

fn check_options(cx: &mut Context, statement: &Statement, kind: Generator) -> Option<()> {
    for (option, kinds) in OPTIONS.into_iter().filter(|(_, kinds)| !kinds.contains(&kind)) {
        if let Some(span) = statement.span_of(option) {
            cx.report(span, GenerateError::ForeignOption { option, kind, kinds });
        }
    }
    if kind.is_puzzle() && !(statement.has(Field::WayIn) && statement.has(Field::WayOut)) {
        return cx.fail(statement.head, GenerateError::NoEnds(kind));
    }
    // An option that could not be read has been reported.
    statement.entries.iter().all(|entry| entry.value.is_some()).then_some(())
}
