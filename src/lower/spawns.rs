//! The spawn of each map: as written, or where a player first arrives.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Context;
use super::doors::Doorway;
use super::layout::{Layout, MAP};
use crate::ast::values::NameKind;
use crate::ast::{self, Keyword, Statement, key};
use crate::city::{OUTSIDE, Point};

/// A door or an exit, as the search sees it.
#[derive(Clone, Copy)]
struct Way {
    to: usize,
    lands: Point,
    /// The step that opens it.
    gate: Option<usize>,
}

pub fn find<'a>(cx: &mut Context<'_, 'a>, layouts: &mut [Layout<'a>], doors: &[Vec<Doorway>]) -> Vec<Point> {
    let mut spawns: Vec<_> =
        layouts.iter_mut().map(|layout| layout.own_place(cx, MAP, Keyword::Spawn)).collect();
    let ways: Vec<_> = (0..layouts.len()).map(|map| ways(cx, layouts, &doors[map], map)).collect();
    for (spawn, arrival) in spawns.iter_mut().zip(first_arrivals(&ways, OUTSIDE)) {
        *spawn = spawn.or(arrival);
    }
    if spawns.iter().skip(OUTSIDE + 1).any(Option::is_none) {
        let placed: Vec<_> = layouts.iter().map(|layout| layout.placed.clone()).collect();
        let mut landings = BTreeSet::new();
        for placed in placed.iter().flat_map(|placed| placed.iter()) {
            take_from_warps(cx, layouts, placed.statement(), &mut spawns, &mut landings);
        }
        // Beyond a pad, a hole or a ferry, the way goes on as it does from the city.
        for landing in landings {
            for (map, arrival) in
                first_arrivals(&ways, landing).into_iter().enumerate().filter(|&(map, _)| map != landing)
            {
                spawns[map] = spawns[map].or(arrival);
            }
        }
    }
    spawns.into_iter().zip(layouts).map(|(spawn, layout)| spawn.unwrap_or_else(|| layout.centre())).collect()
}

/// A map's doors and exits as written, and then those that it was given.
fn ways(cx: &Context, layouts: &[Layout], doors: &[Doorway], map: usize) -> Vec<Way> {
    let gate = |statement: &Statement| cx.find(NameKind::Step, statement.value(key::Gate));
    let layout = &layouts[map];
    let by_door = doors.iter().filter_map(|door| {
        let placed = door.placed.as_ref();
        let written = placed.map(|placed| {
            layout
                .via(placed.id.frame)
                .as_ref()
                .and_then(|via| via.chain().last())
                .map_or(placed.statement().span, |outermost| outermost.span)
        });
        Some((
            written,
            Way { to: door.to, lands: door.lands?, gate: placed.and_then(|placed| gate(placed.statement())) },
        ))
    });
    let by_exit = layout.openings.iter().filter_map(|opening| {
        let far = &layouts[opening.to?];
        let partner = far.openings.iter().find(|other| Some(other.id) == opening.partner)?;
        let way = Way {
            to: far.map,
            lands: partner.rect(far.size, 1)?.middle(),
            gate: gate(opening.statement).max(gate(partner.statement)),
        };
        Some((opening.is_written.then_some(opening.statement.span), way))
    });
    let mut ways: Vec<_> = by_door.chain(by_exit).collect();
    ways.sort_by_key(|&(written, _)| (written.is_none(), written));
    ways.into_iter().map(|(_, way)| way).collect()
}

/// Breadth first from a map. A gated way waits until no other is left, and the earliest step goes first.
fn first_arrivals(ways: &[Vec<Way>], from: usize) -> Vec<Option<Point>> {
    let mut arrivals = vec![None; ways.len()];
    let mut open: VecDeque<Way> = VecDeque::new();
    let mut gated: BTreeMap<usize, VecDeque<Way>> = BTreeMap::new();
    let mut reached = (!ways.is_empty()).then_some(from);
    while let Some(map) = reached.take() {
        for &way in &ways[map] {
            way.gate.map_or(&mut open, |step| gated.entry(step).or_default()).push_back(way);
        }
        while let Some(way) = open.pop_front().or_else(|| gated.values_mut().find_map(VecDeque::pop_front)) {
            if way.to != OUTSIDE && arrivals[way.to].is_none() {
                arrivals[way.to] = Some(way.lands);
                reached = Some(way.to);
                break;
            }
        }
    }
    arrivals
}

/// Gives a map that has no spawn yet the `at` of the first warp to it, and notes where short forms lead.
fn take_from_warps<'a>(
    cx: &mut Context<'_, 'a>,
    layouts: &mut [Layout<'a>],
    statement: &Statement,
    spawns: &mut [Option<Point>],
    landings: &mut BTreeSet<usize>,
) {
    let target = cx.find(NameKind::Map, statement.value(key::OfMap));
    landings.extend(target.filter(|_| statement.is_synthetic));
    if let Some(map) = target.filter(|&map| map != OUTSIDE && spawns[map].is_none()) {
        spawns[map] =
            statement.get(key::At).and_then(|at| layouts[map].only_place(cx, MAP, at, Keyword::Warp));
    }
    let nested =
        statement.value(key::Script).into_iter().chain(statement.value(key::Else)).map(|nested| &**nested);
    let actions = statement.content.iter().filter(|_| statement.keyword.row().holds == ast::Context::Script);
    let played = statement.expansion.as_deref().filter(|_| statement.keyword == Keyword::Play);
    for inner in actions.chain(nested).chain(played) {
        if cx.visit_tiles(4, inner.head).is_some() {
            take_from_warps(cx, layouts, inner, spawns, landings);
        }
    }
}
