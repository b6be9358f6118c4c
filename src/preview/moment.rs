//! The world at one point of the story.

use super::snapshot::Snapshot;
use crate::catalog::{Dir, Item, ItemKind};
use crate::check::context::Context;
use crate::check::{Explored, Fact, Restrictions};
use crate::city::TileSet;
use crate::engine::{Flag, Health, MapId, Op, Plain, Pokemon, Spot, State, StepId};

pub struct Moment {
    /// For each step.
    pub done: Vec<bool>,
    pub(super) save: Snapshot,
    /// One that a player might be in.
    pub(super) state: State,
    /// For each map, where a player might get to before any further step is done, and the tiles of those whom
    /// they can meet. It is empty at a moment that never comes, and `None` if that takes too long to say.
    pub reach: Option<Vec<TileSet>>,
}

impl Moment {
    /// The player sets off from wherever the `last` step leaves them.
    pub fn new(context: &Context, done: Vec<bool>, last: Option<StepId>) -> Self {
        let (steps, undone): (Vec<_>, Vec<_>) = StepId::range(done.len()).partition(|&step| done[step]);
        let save = Snapshot::of(context, steps.iter().copied());
        let never = Restrictions::never(undone.into_iter().map(Fact::done));
        let restrictions = Restrictions { since: last.map(Fact::done), done: steps, ..never };
        let explored = Explored::by_story(context, &restrictions);
        let state = likely_state(context, &save, explored.as_ref(), last.is_some());
        let reach = explored.map(|explored| {
            let reach = |map| {
                if explored.done == done {
                    within_reach(context, &explored, &save, map)
                } else {
                    TileSet::default()
                }
            };
            MapId::range(context.city.maps.len()).map(reach).collect()
        });
        Self { done, save, state, reach }
    }

    /// Done are the step, what the Journal lists above it, and what any of these cannot be done without. With
    /// no step it is a new game.
    pub fn after(context: &Context, last: Option<StepId>) -> Self {
        let (world, steps) = (&context.world, StepId::range(context.city.story.len()));
        let can_be_done = |step: StepId| context.in_story_order().is_some_and(|explored| explored.done[step]);
        let needs = |later, earlier| can_be_done(later) && context.follows(later, earlier) == Some(true);
        let (mut done, mut worklist) = (vec![false; steps.len()], Vec::from_iter(last));
        while let Some(step) = worklist.pop() {
            if std::mem::replace(&mut done[step], true) {
                continue;
            }
            let is_above = |other| {
                other < step
                    && world.quest_of(other) == world.quest_of(step)
                    && last.is_none_or(|last| !needs(other, last) && !context.are_exclusive(other, last))
            };
            let comes_first =
                |other| world.opener_of(step) == Some(other) || needs(step, other) || is_above(other);
            worklist.extend(steps.clone().filter(|&other| !done[other] && comes_first(other)));
        }
        Self::new(context, done, last)
    }
}

/// With the flags of the moment, each key item that can be had by then, and a partner if one can.
fn likely_state(context: &Context, flags: &Snapshot, explored: Option<&Explored>, has_begun: bool) -> State {
    let world = &context.world;
    let mut state = State::new(world, &mut Plain, &mut ());
    for flag in flags.flags() {
        state.save.set(world, flag, true);
    }
    state.save.badges =
        context.gyms.iter().filter(|&&gym| state.save.has(world, Flag::Beaten(gym))).count() as u32;
    let Some(explored) = explored.filter(|_| has_begun) else { return state };
    for item in Item::all().filter(|item| matches!(item.kind(), ItemKind::Key | ItemKind::Rod)) {
        state.save.bag[item] = explored.has(Fact::Item(item)).into();
    }
    let starter = world.action_ids().find_map(|id| {
        let Op::Starter(ref among, level) = world.action(id).op else { return None };
        let species = *among.first().filter(|_| explored.has(Fact::Pokemon(level)))?;
        Some(Pokemon { species, level, health: Health::Full, held: None, is_female: None })
    });
    state.save.party.extend(starter);
    let spot = explored.order.first().and_then(|&(map, _)| {
        let (stood, spawn) = (&explored.spreads[map].stood, context.city.maps[map].spawn);
        let free = stood.without(&world.boards[map].homes);
        Some(Spot { map, at: free.points().min_by_key(|at| at.distance(spawn))? })
    });
    state.warp(world, spot.unwrap_or(world.start()), Dir::Down);
    state
}

fn within_reach(context: &Context, explored: &Explored, save: &Snapshot, map: MapId) -> TileSet {
    let mut tiles = explored.tiles(map);
    let stood = &explored.spreads[map].stood;
    for (who, range) in context.people_of(map).zip(&context.cast(map).ranges) {
        let is_met =
            explored.met[map][who.index].is_some() || range.talking.iter().any(|&at| stood.contains(at));
        if is_met && save.ask(&context.world, map, |turn| turn.is_present(who.index)) {
            tiles.insert(who.npc.at);
        }
    }
    tiles
}
