//! Who is where, and who sees the player.

use super::{Event, Turn};
use crate::catalog::{Dir, Role, Term};
use crate::check::subject::Who;
use crate::city::Point;
use crate::play::ledger::Asset;
use crate::play::state::{Detail, Pose, Tracking, entry, set_entry};

fn at_home(who: Who) -> Pose {
    Pose { at: who.npc.at, dir: who.npc.dir, is_cleared: false, lingers: false, is_passing: false }
}

impl<'c> Turn<'_, 'c> {
    pub(super) fn who(&self, index: usize) -> Option<Who<'c>> {
        self.game.subject.who(self.state.spot.map, index)
    }

    fn tracking(&self, who: Who) -> Tracking {
        self.precision.poses[who.map][who.index]
    }

    pub(super) fn has_pose(&self, who: Who) -> bool {
        self.tracking(who) == Tracking::Always || entry(&self.state.poses, who.index).is_some()
    }

    /// Whether a boulder that may be anywhere is taken to be in the way.
    pub(super) fn meets_rubble(&mut self) -> bool {
        self.state.rubble.is_some_and(|index| self.guess(Detail::Rubble { map: self.state.spot.map, index }))
    }

    fn guess_pose(&mut self, Who { map, index, .. }: Who) -> bool {
        self.guess(Detail::Pose { map, index })
    }

    pub(super) fn pose(&self, who: Who) -> Pose {
        entry(&self.state.poses, who.index).unwrap_or(at_home(who))
    }

    pub(super) fn set_pose(&mut self, who: Who, mut pose: Pose) {
        if !self.game.stages[who.map].habits[who.index].can_be_turned {
            pose.dir = who.npc.dir;
        }
        pose.is_passing = self.tracking(who) == Tracking::Nearby;
        if self.tracking(who) != Tracking::Never && !who.npc.roams() {
            set_entry(&mut self.state.poses, who.index, pose, &at_home(who));
        }
    }

    /// Fewer poses make fewer states. Where someone who has left stands, or one who is done watching looks,
    /// is moot.
    pub(super) fn forget_needless_poses(&mut self) {
        for position in (0..self.state.poses.len()).rev() {
            let (index, pose) = self.state.poses[position];
            let Some(who) = self.who(index) else { continue };
            let is_known = |fact: Option<_>| fact.is_some_and(|fact| self.known(fact) == Some(true));
            let marks = self.game.ledger.marks(who);
            let is_beaten_off = who.npc.role == Role::Wild && !pose.lingers && is_known(marks.settled);
            let has_left = is_beaten_off || is_known(self.game.subject.world.step_in(&who.npc.story.until));
            if has_left
                || pose.is_passing && !self.game.stages[who.map].is_beside_range_of(index, self.state.spot.at)
            {
                self.state.poses.remove(position);
            } else if pose.dir != who.npc.dir && is_known(marks.done_watching()) {
                self.set_pose(who, Pose { dir: who.npc.dir, ..pose });
            }
        }
    }

    /// All who might be on a tile, in the order in which talking finds them.
    pub(super) fn candidates(&self, at: Point) -> Vec<Who<'c>> {
        let visitors = self.game.stages[self.state.spot.map].visitors.get(&at).into_iter().flatten().copied();
        let posed = self.state.poses.iter().filter(|(_, pose)| pose.at == at).map(|&(index, _)| index);
        let mut candidates: Vec<_> = visitors.chain(posed).filter_map(|index| self.who(index)).collect();
        candidates.sort_by_key(|who| (who.npc.role != Role::Obstacle, who.npc.roams(), who.index));
        candidates.dedup_by_key(|who| who.index);
        candidates
    }

    fn is_in_story(&mut self, who: Who) -> bool {
        self.is_done(&who.npc.story.after, true) && !self.is_done(&who.npc.story.until, false)
    }

    pub(super) fn is_present(&mut self, who: Who) -> bool {
        let taken = self.game.ledger.marks(who).settled.filter(|_| who.npc.role != Role::Trainer);
        !self.is_marked(taken) && self.is_in_story(who)
    }

    /// Whether one of a tile's candidates, if present, is on it.
    pub(super) fn stands_on(&mut self, who: Who, at: Point) -> bool {
        let marks = self.game.ledger.marks(who);
        if who.npc.roams() {
            true
        } else if self.has_pose(who) {
            self.pose(who).at == at && !self.pose(who).is_cleared
        } else if who.npc.is_boulder() {
            self.state.rubble.is_none() || self.guess_pose(who)
        } else if who.npc.role == Role::Obstacle {
            !self.cleared.contains(&who.index) && (!self.can_use_hm(who) || self.guess_pose(who))
        } else if self.game.stages[who.map].habits[who.index].walks_up
            && self.is_marked(marks.done_watching())
        {
            self.has_walked_to(who, at)
        } else {
            who.npc.at == at
        }
    }

    fn has_walked_to(&mut self, who: Who, at: Point) -> bool {
        let player = self.state.spot.at;
        if self.tracking(who) == Tracking::Never {
            return !(self.state.came_from == Some(at) && player == who.npc.at) && self.guess_pose(who);
        }
        // They stop short of the last tile that they see.
        let seen = self.board().sight(who.npc.at, who.npc.dir).map(|seen| seen.step(who.npc.dir.opposite()));
        let tiles: Vec<_> = seen.collect();
        let stands_at = tiles[self.guess_among(Detail::Pose { map: who.map, index: who.index }, tiles.len())];
        self.set_pose(who, Pose { at: stands_at, ..at_home(who) });
        stands_at == at
    }

    /// Whether the player is on the place of someone with no pose, who might have walked to the tile `from`.
    pub(super) fn is_on_walkers_place_from(&self, from: Point) -> bool {
        let visitors = self.game.stages[self.state.spot.map].visitors.get(&from).into_iter().flatten();
        visitors.filter_map(|&index| self.who(index)).any(|who| {
            who.npc.at == self.state.spot.at && who.npc.watches() && self.tracking(who) == Tracking::Never
        })
    }

    pub(super) fn is_occupied(&mut self, at: Point) -> bool {
        let mut blockers = self.candidates(at).into_iter().filter(|who| who.npc.blocks() && !who.npc.roams());
        blockers.any(|who| {
            self.work += 1;
            let is_there = if self.pose(who).lingers { self.is_in_story(who) } else { self.is_present(who) };
            is_there && self.stands_on(who, at)
        }) || self.meets_rubble()
    }

    pub(super) fn can_use_hm(&mut self, obstacle: Who) -> bool {
        obstacle.npc.hm().is_some_and(|hm| self.has(Asset::Item(hm), 1)) && self.has_partner()
    }

    pub(super) fn clear(&mut self, obstacle: Who<'c>) {
        self.cleared.push(obstacle.index);
        self.set_pose(obstacle, Pose { is_cleared: true, ..self.pose(obstacle) });
        self.tell(Event::Cleared(obstacle));
    }

    /// The first watcher who sees the player walks up and talks. Says whether one did.
    pub(super) fn be_seen(&mut self) -> bool {
        let watchers = &self.game.stages[self.state.spot.map].watchers;
        self.work += watchers.len() / 4;
        for &index in watchers {
            let Some((who, dir)) = self.who(index).and_then(|who| Some((who, self.sees_player(who)?))) else {
                continue;
            };
            let at = self.state.spot.at.step(dir.opposite());
            self.set_pose(who, Pose { at, ..self.pose(who) });
            self.tell(Event::WalkedUp(who, at));
            self.converse(who);
            return true;
        }
        false
    }

    fn sees_player(&mut self, who: Who) -> Option<Dir> {
        let (pose, player, marks) = (self.pose(who), self.state.spot.at, self.game.ledger.marks(who));
        (pose.at.x == player.x || pose.at.y == player.y).then_some(())?;
        let may_look_anywhere =
            !self.has_pose(who) && self.game.stages[who.map].habits[who.index].can_be_turned;
        let mut dirs = Dir::ALL.iter().copied().filter(|&dir| may_look_anywhere || dir == pose.dir);
        let dir = dirs.find(|&dir| self.board().sight(pose.at, dir).any(|at| at == player))?;
        let is_watching = !self.is_marked(marks.done_watching())
            && self.is_present(who)
            && self.is_done(&who.npc.story.requires, true)
            && (!who.npc.has_team() || self.has_partner());
        (is_watching && (!may_look_anywhere || self.guess_pose(who))).then_some(dir)
    }
}
