//! Plays one talk or trigger on the engine, from every tile and in every state that it tells apart.
//!
//! The states are made up, so some are ones that no player is ever in. `feasible` weeds those out.

mod completions;
mod feasible;
mod preludes;
mod save;
mod walks;

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

pub use completions::Completions;
pub use feasible::Feasibility;
pub use preludes::Prelude;
pub use save::Trace;
use save::{Decisions, LazySave};
pub use walks::Walk;

use super::cast::walker;
use super::context::{Context, Cue};
use crate::catalog::Dir;
use crate::city::{Actor, Point};
use crate::engine::{Op, Pose, Turn, Visit, World};

/// The tests and events that one cue may take to try every way. Past it, as much again goes on a sample.
const EFFORT: usize = 50_000;
/// The perimeter of the largest trigger fits.
const MOST_STARTS: usize = 512;

pub struct Rehearsal {
    pub cue: Cue,
    pub runs: Vec<Run>,
    /// Whether the runs are all that there are.
    pub is_exhaustive: bool,
}

/// One way that a cue can go.
pub struct Run {
    /// Where the player is at the start, if that makes a difference.
    pub start: Option<Point>,
    /// Where those are at the start who roam and have a part, or whom an earlier cutscene has moved.
    pub roamers: Vec<(usize, Point)>,
    pub trace: Trace,
    /// The visit as it is left.
    end: Visit,
}

#[derive(Clone, Copy)]
struct Start {
    player: Point,
    /// The owner's tile.
    owner: Point,
    /// The way that the owner faces, if they see the player and walk up.
    spotting: Option<Dir>,
}

/// The actions that can make a difference to a check. To leave out the rest saves trying their branches.
/// `with_tests` keeps every `if`, whatever it holds.
pub fn slice(world: &World, with_tests: bool) -> FixedBitSet {
    let mut slice = FixedBitSet::with_capacity(world.actions.len());
    for id in world.action_ids().rev() {
        let op = &world.action(id).op;
        let matters = match op {
            Op::Say | Op::Nothing => false,
            Op::If { .. } if with_tests => true,
            Op::Ask { .. } | Op::If { .. } => {
                op.branches().any(|branch| branch.ids().any(|inner| slice.contains(inner.index())))
            }
            Op::Come(_)
            | Op::Move(..)
            | Op::Face(..)
            | Op::Back(_)
            | Op::Battle(_)
            | Op::Apply(_)
            | Op::Starter(..)
            | Op::Step(_)
            | Op::Warp(_) => true,
        };
        slice.set(id.index(), matters);
    }
    slice
}

struct Director<'d, 'c> {
    context: &'d Context<'c>,
    cue: Cue,
    /// The actions that are played.
    slice: &'d FixedBitSet,
    /// Whether anyone walks in it.
    has_walks: bool,
    /// Those who walk in it and roam, but for its owner.
    roamers: Vec<usize>,
    prelude: Option<&'d Prelude>,
    runs: Vec<Run>,
}

impl Rehearsal {
    /// With `follows_walks` it is tried from every tile, and without from one.
    pub fn of(context: &Context, cue: Cue, follows_walks: bool) -> Self {
        Self::directed_by(Director::new(context, cue, follows_walks))
    }

    /// From one tile, with the actions of another [`slice`].
    pub fn of_slice(context: &Context, cue: Cue, slice: &FixedBitSet) -> Self {
        Self::directed_by(Director { slice, ..Director::new(context, cue, false) })
    }

    /// The runs that can follow another cutscene on the same visit, with nothing else done in between.
    pub fn after(context: &Context, cue: Cue, prelude: &Prelude) -> Self {
        let mut rehearsal =
            Self::directed_by(Director { prelude: Some(prelude), ..Director::new(context, cue, true) });
        rehearsal.runs.retain(|run| prelude.leads_to(run));
        Self { is_exhaustive: false, ..rehearsal }
    }

    fn directed_by(mut director: Director) -> Self {
        let (context, cue) = (director.context, director.cue);
        let mut starts = director.starts();
        let mut is_exhaustive = !director.has_walks || starts.len() <= MOST_STARTS;
        starts.truncate(if director.has_walks { MOST_STARTS } else { 1 });
        for &start in &starts {
            is_exhaustive &=
                director.try_every_way(start, EFFORT.saturating_mul(context.effort) / starts.len());
            if !context.can_rehearse(0) {
                is_exhaustive = false;
                break;
            }
        }
        Self { cue, runs: director.runs, is_exhaustive }
    }
}

impl<'d, 'c> Director<'d, 'c> {
    fn new(context: &'d Context<'c>, cue: Cue, follows_walks: bool) -> Self {
        let (npcs, mut has_walks, mut roamers) = (&context.city.maps[cue.map()].npcs, false, BTreeSet::new());
        context.world.each_action(cue.actions(&context.world), &mut |_, op| {
            let Some(who) = walker(op).filter(|_| follows_walks) else { return };
            has_walks = true;
            if let Actor::Npc(index) = who
                && cue.owner() != Some(index)
                && npcs.get(index).is_some_and(|npc| npc.roams())
            {
                roamers.insert(index);
            }
        });
        Self {
            context,
            cue,
            slice: context.slice(),
            has_walks,
            roamers: roamers.into_iter().collect(),
            prelude: None,
            runs: Vec::new(),
        }
    }

    /// There is at least one, so that a cue which nobody can get to is still looked at.
    fn starts(&self) -> Vec<Start> {
        let (context, map) = (self.context, self.cue.map());
        let (board, cast) = (&context.world.boards[map], context.cast(map));
        let (mut starts, fallback) = match self.cue {
            Cue::Trigger(id) => {
                let area = context.city.maps[map].triggers[id.index].area;
                let start = |player| Start { player, owner: player, spotting: None };
                let tiles =
                    || area.overlap(context.city.maps[map].bounds()).into_iter().flat_map(|own| own.points());
                let is_inner = |at: &Point| area.grown(-1).contains(*at);
                let tiles = tiles().filter(|at| !is_inner(at)).chain(tiles().filter(is_inner));
                let wanted = if self.has_walks { MOST_STARTS + 1 } else { 1 };
                (
                    tiles.filter(|&at| self.bears_player(at)).take(wanted).map(start).collect(),
                    start(area.origin),
                )
            }
            Cue::Talk(id) => {
                let (range, npc) = (&cast.ranges[id.index], context.npc(id).npc);
                let moved = self.prelude.and_then(|prelude| prelude.place_of(id.index));
                let tiles = if moved.is_some() { moved.as_slice() } else { &range.tiles };
                let talks = tiles.iter().flat_map(|&owner| {
                    board.talking_tiles(owner).map(move |player| Start { player, owner, spotting: None })
                });
                let sightings = range.stances.iter().filter(|_| npc.watches() && moved.is_none()).flat_map(
                    |&(owner, dir)| {
                        board.sight(owner, dir).map(move |player| Start {
                            player,
                            owner,
                            spotting: Some(dir),
                        })
                    },
                );
                let starts: Vec<_> =
                    talks.chain(sightings).filter(|own| self.bears_player(own.player)).collect();
                (starts, Start { player: npc.at.step(npc.dir), owner: npc.at, spotting: None })
            }
        };
        if starts.is_empty() {
            starts.push(fallback);
        }
        starts
    }

    fn bears_player(&self, at: Point) -> bool {
        let (board, cast) = (&self.context.world.boards[self.cue.map()], self.context.cast(self.cue.map()));
        (board.bears_people(at) || board.surf.contains(at)) && !cast.fixed.contains(at)
    }

    /// Says whether it did. If not, it has tried a sample.
    fn try_every_way(&mut self, start: Start, effort: usize) -> bool {
        let (mut decisions, mut spent) = (Decisions::default(), 0);
        loop {
            let work = self.run(start, &mut decisions);
            spent += work;
            let can_go_on = self.context.can_rehearse(work);
            if decisions.seed.is_none() && !decisions.odometer.advance() {
                return true;
            } else if !can_go_on || spent > 2 * effort {
                return false;
            } else if spent > effort {
                decisions.seed.get_or_insert(self.runs.len() as u64);
            }
        }
    }

    /// Says how much work it was.
    fn run(&mut self, start: Start, decisions: &mut Decisions) -> usize {
        let (context, cue, map) = (self.context, self.cue, self.cue.map());
        let (npcs, cast) = (&context.city.maps[map].npcs, context.cast(map));
        let mut visit = Visit { map, at: start.player, ..Visit::default() };
        let (mut roamers, mut trace) = (Vec::new(), Trace::default());
        if let Some(prelude) = self.prelude {
            visit.poses.clone_from(&prelude.poses);
            roamers.extend(prelude.poses.iter().map(|pose| (pose.index, pose.at)));
            trace.assumed.extend(prelude.flags.iter().map(|&flag| (flag, true)));
        }
        if let Some(index) = cue.owner() {
            let home = Pose::home(index, &npcs[index]);
            visit.set_pose(
                Pose { at: start.owner, dir: start.spotting.unwrap_or(home.dir), ..home },
                &npcs[index],
            );
            roamers.extend(npcs[index].roams().then_some((index, start.owner)));
        }
        for &index in &self.roamers {
            let (tiles, home) = (&cast.ranges[index].tiles, Pose::home(index, &npcs[index]));
            let at = tiles.get(decisions.choose(tiles.len())).copied().unwrap_or(home.at);
            visit.set_pose(Pose { at, ..home }, &npcs[index]);
            roamers.push((index, at));
        }
        let (world, slice) = (&context.world, self.slice);
        let mut save = LazySave { world, slice, decisions, trace, work: 16 + roamers.len() };
        let mut turn = Turn::new(world, &mut visit, &mut save);
        let has_room = !self.has_walks || turn.check_free(start.player, Actor::Player).is_ok();
        let played = match (cue, start.spotting) {
            _ if !has_room => None,
            (Cue::Trigger(id), _) => {
                (turn.trigger_at(start.player) == Some(id)).then(|| turn.play_trigger(id))
            }
            (Cue::Talk(id), None) => turn.is_present(id.index).then(|| turn.address(id.index)),
            (Cue::Talk(id), Some(_)) => turn.is_watching(id.index).then(|| turn.challenge(id.index)),
        };
        if played.is_some() {
            self.runs.push(Run {
                start: self.has_walks.then_some(start.player),
                roamers,
                trace: save.trace,
                end: visit,
            });
        }
        save.work
    }
}
