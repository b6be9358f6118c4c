//! Cutscenes that leave people away from their own tiles, where the next one of the same visit finds them.

use std::collections::BTreeSet;

use super::{Rehearsal, Run};
use crate::check::context::{Context, Cue};
use crate::city::{Point, TileSet};
use crate::engine::{Event, Flag, Ground, Pose, Spread};

/// How a cutscene leaves its map.
pub struct Prelude {
    pub cue: Cue,
    /// Of those whom it has moved, and who then stay where they are.
    pub(super) poses: Vec<Pose>,
    /// All that is then known to be true.
    pub(super) flags: BTreeSet<Flag>,
    /// Those of them that it has set itself.
    achieved: Vec<Flag>,
    /// Where the player can then walk, without setting off any other trigger first.
    reach: TileSet,
}

impl Prelude {
    /// One for each arrangement of people that a cue can leave behind.
    pub fn all_of(context: &Context, rehearsal: &Rehearsal) -> Vec<Self> {
        let (cue, mut preludes) = (rehearsal.cue, Vec::<Self>::new());
        let people = &context.world.people[cue.map()];
        let loads_map = |run: &&Run| run.trace.events.iter().any(|event| matches!(event, Event::Arrived(..)));
        for run in rehearsal.runs.iter().filter(|run| run.start.is_some() && !loads_map(run)) {
            let flags: BTreeSet<_> = run.trace.flags(true).chain(run.trace.set.iter().copied()).collect();
            let stays_away = |pose: &&Pose| {
                let person = &people[pose.index];
                let has_left = person.until.is_some_and(|step| flags.contains(&Flag::Done(step)));
                pose.at != person.npc.at && !person.npc.roams() && !has_left
            };
            let poses: Vec<_> = run.end.poses.iter().filter(stays_away).copied().collect();
            if !poses.is_empty() && preludes.iter().all(|own| own.poses != poses) {
                let reach = reach_from(context, run, &poses, &flags);
                preludes.push(Self { cue, poses, flags, achieved: run.trace.set.clone(), reach });
            }
        }
        preludes
    }

    pub fn place_of(&self, index: usize) -> Option<Point> {
        self.poses.iter().find(|pose| pose.index == index).map(|pose| pose.at)
    }

    pub fn sets(&self, flag: Flag) -> bool {
        self.achieved.contains(&flag)
    }

    /// Whether a run needs nothing more than a walk to its start.
    pub(super) fn leads_to(&self, run: &Run) -> bool {
        run.trace.flags(true).all(|flag| self.flags.contains(&flag))
            && run.start.is_some_and(|at| self.reach.contains(at))
    }
}

fn reach_from(context: &Context, run: &Run, poses: &[Pose], flags: &BTreeSet<Flag>) -> TileSet {
    let map = run.end.map;
    let (content, board, cast) = (&context.city.maps[map], &context.world.boards[map], context.cast(map));
    context.can_rehearse(content.size.height as usize * 8);
    let mut taken = cast.fixed.or(&cast.passing);
    for pose in poses {
        taken.insert(pose.at);
    }
    let closed = board.closed_gates(|step| flags.contains(&Flag::Done(step)));
    let occupied = taken.or(&board.triggers);
    let mut ground = Ground { closed, occupied, can_surf: false, ..Ground::open(content, board) };
    let mut spread = Spread::starting_at(run.end.at);
    ground.spread(&mut spread);
    ground.occupied = taken;
    spread.stood.or(&ground.fringe(&spread.stood))
}
