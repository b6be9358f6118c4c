//! `move`, `come`, `back` and `leave`.

use std::iter;
use std::ops::Range;

use super::actors::{is_word, who_is};
use super::floors::facing;
use super::{CutsceneBuilder, List, Situation, Whereabouts};
use crate::ast::values::{Anchor, Place, Walk};
use crate::ast::{Field, Statement, key};
use crate::catalog::{Dir, limits};
use crate::city::{Action, Actor, Point};
use crate::lower::error::CutsceneError;
use crate::lower::origins::Origin;
use crate::source::Span;

/// A `move`, cut into as many as DreamMist needs.
fn moves(who: Actor, steps: &[Dir]) -> impl Iterator<Item = Action> {
    steps.chunks(limits::STEPS_IN_A_MOVE).map(move |steps| Action::Move { who, steps: steps.to_vec() })
}

/// The steps, and then a turn towards a goal that they end beside.
fn arriving(who: Actor, steps: &[Dir], end: Point, goal: Option<Point>) -> impl Iterator<Item = Action> {
    let turn = goal.and_then(|goal| facing(end, goal)).filter(|dir| steps.last() != Some(dir));
    moves(who, steps).chain(turn.map(|dir| Action::Face { who, dir }))
}

impl CutsceneBuilder<'_, '_, '_> {
    pub(super) fn come(
        &mut self,
        phases: Range<usize>,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        self.by_phase(phases, origin, |_, who| {
            known.put(who, None);
            Some(List::of([Action::Come { who }], origin))
        })
    }

    pub(super) fn back(
        &mut self,
        statement: &Statement,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let phases = self.present(statement, known)?;
        self.by_phase(phases, origin, |builder, who| {
            known.put(who, Some(builder.parts[who].at));
            Some(List::of([Action::Back { who }], origin))
        })
    }

    pub(super) fn walk(
        &mut self,
        statement: &Statement,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let phases = if who_is(statement, "player") { None } else { Some(self.present(statement, known)?) };
        match (statement.value(key::Walk)?, phases) {
            (Walk::Legs(legs), phases) => {
                self.cx.build(
                    legs.iter().map(|&(_, tiles)| tiles as usize).sum::<usize>() / 16,
                    statement.head,
                )?;
                let steps: Vec<_> =
                    legs.iter().flat_map(|&(dir, tiles)| iter::repeat_n(dir, tiles as usize)).collect();
                let Some(phases) = phases else {
                    self.note_steps(Actor::Player, &steps, known);
                    return Some(List::of(moves(Actor::Player, &steps), origin));
                };
                self.by_phase(phases, origin, |builder, who| {
                    builder.note_steps(Actor::Npc(who), &steps, known);
                    Some(List::of(moves(Actor::Npc(who), &steps), origin))
                })
            }
            (Walk::To(Place { anchor: Anchor::Named(path), offset: None, .. }), Some(phases))
                if is_word(path, "player") =>
            {
                self.come(phases, origin, known)
            }
            (Walk::To(place), phases) => {
                let goal = self.layouts[self.map].place(self.cx, known.frame, place)?;
                let Some(phases) = phases else { return self.lead_player(goal, place.span, origin, known) };
                self.by_phase(phases, origin, |builder, who| {
                    builder.send(who, Some(goal), place.span, origin, known)
                })
            }
        }
    }

    pub(super) fn leave(
        &mut self,
        statement: &Statement,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let phases = self.someone(statement, known)?;
        let span = statement.span_of(Field::Destination).unwrap_or(statement.head);
        let goal = if statement.has(Field::Destination) {
            let place = statement.value(key::Destination)?;
            Some(self.layouts[self.map].place(self.cx, known.frame, place)?)
        } else {
            None
        };
        let (parts, likely) = (self.parts, self.likely(phases, known));
        let mut leavers: Vec<_> =
            likely.clone().filter(|&who| parts[who].statement.has(Field::Until)).collect();
        if leavers.is_empty() {
            return self.cx.fail(
                statement.head,
                CutsceneError::NeverGone { declared: parts[likely.start].statement.head },
            );
        }
        let list = self.by_phase(leavers.iter().copied(), origin, |builder, who| {
            let step = builder.step_of(who, key::Until)?;
            // The owner's own step follows their script, and only then brings its reward.
            let is_paid_later = known.owner == Some(who)
                && parts[who].statement.has(Field::Reward)
                && builder.step_of(who, key::Completes).as_ref() == Some(&step);
            let walk = builder.send(who, goal, span, origin, known)?;
            Some(walk.then(List::of((!is_paid_later).then_some(Action::Step { step }), origin)))
        });
        let first = leavers.remove(0);
        for &who in &leavers {
            known.forget(self.step_of(who, key::Until));
        }
        known.learn(self.step_of(first, key::Until), true);
        list
    }

    /// Walks someone to a tile, or towards the nearest way out.
    fn send(
        &mut self,
        who: usize,
        goal: Option<Point>,
        span: Span,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let (start, player) = (known.moved(who).flatten(), self.player_tiles(known));
        let mut floor = self.floor(Actor::Npc(who), known, span)?;
        for &at in &player {
            floor.doubtful.insert(at);
        }
        let goals = goal.map_or_else(|| self.ways_out(), |goal| floor.beside_or_on(goal));
        let routes = floor.routes_to(&goals);
        self.cx.visit_tiles(routes.tiles_searched() * 16, span)?;
        let from = start.unwrap_or(self.parts[who].at);
        let Some(mut steps) = routes.past_player(from, &player) else {
            return self.cx.fail(span, CutsceneError::NoRoute { from, goal });
        };
        if goal.is_none() {
            steps = self.departure(who, from, steps, &floor, span, known)?;
        }
        let end = floor.follow(from, &steps, None);
        known.put(who, Some(end));
        // An earlier cutscene may have left them anywhere, and only `back` finds its way from there.
        let back = start.is_none().then_some(Action::Back { who });
        Some(List::of(back.into_iter().chain(arriving(Actor::Npc(who), &steps, end, goal)), origin))
    }

    fn lead_player(
        &mut self,
        goal: Point,
        span: Span,
        origin: &Origin,
        known: &mut Situation,
    ) -> Option<List> {
        let floor = self.floor(Actor::Player, known, span)?;
        let mut starts = self.player_tiles(known);
        starts.retain(|&at| floor.dry.contains(at));
        let routes = floor.routes_to(&floor.beside_or_on(goal));
        let reachable: Vec<_> = starts.iter().copied().filter(|&at| routes.way_from(at).is_some()).collect();
        let (steps, tries) = match reachable[..] {
            [] => (None, 0),
            [only] => (routes.way_from(only), 0),
            _ => routes.gathering(&reachable),
        };
        self.cx.visit_tiles((routes.tiles_searched() + tries * reachable.len()) * 16, span)?;
        let Some(steps) = steps else {
            let error = match starts.first().filter(|_| reachable.is_empty()) {
                Some(&from) => CutsceneError::NoRoute { from, goal: Some(goal) },
                None => CutsceneError::PlayerAnywhere { tiles: reachable.len() },
            };
            return self.cx.fail(span, error);
        };
        let mut ends: Vec<_> = reachable.iter().map(|&at| floor.follow(at, &steps, None)).collect();
        ends.sort_unstable();
        ends.dedup();
        let facing = Some(goal).filter(|_| ends.len() == 1);
        let list = List::of(arriving(Actor::Player, &steps, *ends.first()?, facing), origin);
        known.player = Whereabouts::Among(ends);
        Some(list)
    }

    pub(super) fn ways_out(&self) -> Vec<Point> {
        let exits = self.layouts[self.map].exits().flat_map(|(_, tiles)| tiles.points());
        self.tiles.doors.iter().map(|door| door.at).chain(exits).collect()
    }
}
