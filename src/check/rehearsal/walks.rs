//! Reads from the events of a run who walked where, and what stopped them.

use rustc_hash::FxHashMap;

use super::Run;
use crate::catalog::limits;
use crate::check::cast::walker;
use crate::check::context::Context;
use crate::city::{Actor, Point};
use crate::engine::{ActionId, Event, MapId, Obstruction, Op};

/// A `move`, a `come` or a `back`, as it went.
pub struct Walk {
    pub action: ActionId,
    pub who: Actor,
    /// The tiles that they were on, from the first to the last.
    pub trail: Vec<Point>,
    /// Where the player is as it begins.
    pub player: Point,
    /// The steps that were skipped.
    pub bumps: Vec<(Point, Obstruction)>,
    /// A `come` or a `back` ended before its goal.
    pub fell_short: bool,
    /// Those who are away from their own tiles as it begins.
    pub places: FxHashMap<usize, Point>,
}

impl Walk {
    pub fn end(&self) -> Point {
        self.trail.last().copied().unwrap_or_default()
    }

    pub fn steps(&self) -> usize {
        self.trail.len() - 1 + self.bumps.len()
    }
}

impl Run {
    /// In order. Those of anyone who is absent are left out.
    pub fn walks(&self, context: &Context, map: MapId) -> Vec<Walk> {
        let (mut walks, Some(mut player)) = (Vec::<Walk>::new(), self.start) else { return Vec::new() };
        let mut places: FxHashMap<_, _> = self.roamers.iter().copied().collect();
        let mut is_walking = false;
        for &event in &self.trace.events {
            let current = walks.last_mut().filter(|_| is_walking);
            match event {
                Event::Acted(action) => {
                    let op = &context.world.action(action).op;
                    let who = if let Op::Back(index) = *op { Some(Actor::Npc(index)) } else { walker(op) };
                    // A walk that is too long for one `move` is cut into several.
                    let goes_on = matches!(op, Op::Move(..))
                        && current.is_some_and(|walk| {
                            Some(walk.who) == who
                                && walk.steps() > 0
                                && walk.steps() % limits::STEPS_IN_A_MOVE == 0
                        });
                    let from = who.and_then(|who| match who {
                        Actor::Player => Some(player),
                        Actor::Npc(index) => {
                            places.get(&index).copied().or(Some(context.who(map, index)?.npc.at))
                        }
                    });
                    is_walking = from.is_some();
                    if let Some((who, from)) = who.zip(from).filter(|_| !goes_on) {
                        let (trail, bumps, places) = (vec![from], Vec::new(), places.clone());
                        walks.push(Walk { action, who, trail, player, bumps, fell_short: false, places });
                    }
                }
                Event::Moved { who, to, .. } => {
                    match who {
                        Actor::Player => player = to,
                        Actor::Npc(index) => drop(places.insert(index, to)),
                    }
                    if let Some(walk) = current {
                        walk.trail.push(to);
                    }
                }
                Event::Blocked { at, by, .. } => {
                    if let Some(walk) = current {
                        walk.bumps.push((at, by));
                    }
                }
                Event::FellShort(_) => {
                    if let Some(walk) = current {
                        walk.fell_short = true;
                    }
                }
                Event::Absent(_) if is_walking => (_, is_walking) = (walks.pop(), false),
                _ => {}
            }
        }
        walks
    }
}
