//! Which differences between a map and its file need not be kept. Each that is kept multiplies the nodes.

use super::layout::is_bypassed;
use super::places::{Boulders, Phase};
use super::precision::Level;
use super::probe::Probe;
use crate::catalog::Role;
use crate::engine::{Body, Flag, NpcId, Pose, Visit};

impl Probe<'_, '_> {
    /// The phase at the end of a run that has not left its map. `roamer` is who has just taken a turn.
    pub(super) fn phase_of(&mut self, visit: &mut Visit, boulders: Boulders, roamer: Option<usize>) -> Phase {
        let (map, layout) = (visit.map, self.layout);
        if layout.level == Level::Assumed {
            return Phase { map, poses: layout.fresh_poses.clone(), boulders: Boulders::Still };
        }
        let mut poses = std::mem::take(&mut visit.poses);
        poses.retain_mut(|pose| !layout.parts[pose.index].is_extra && self.keeps(pose, visit, roamer));
        self.note_restless(&poses);
        // Two who each leave room can close a way between them.
        let all = poses.clone();
        let has_company = |pose: &Pose| {
            let is_beside =
                |other: &Pose| (other.at.x - pose.at.x).abs().max((other.at.y - pose.at.y).abs()) <= 1;
            all.iter().any(|other| other.index != pose.index && !other.is_cleared && is_beside(other))
        };
        poses.retain(|pose| {
            self.lets_by(pose) || !self.is_harmless(pose) || !pose.is_cleared && has_company(pose)
        });
        let mut visit = Visit { poses, ..Visit::default() };
        match boulders {
            Boulders::Still => {}
            Boulders::Followed => self.sort_boulders(&mut visit),
            Boulders::Loose(_) => {
                for &index in &layout.boulders {
                    let npc = self.world.people[map][index].npc;
                    visit.set_pose(Pose { is_cleared: true, ..Pose::home(index, npc) }, npc);
                }
            }
        }
        Phase { map, poses: visit.poses, boulders }
    }

    /// Notes those who have moved, or were met on their round, and can be walked or turned again from there.
    fn note_restless(&mut self, poses: &[Pose]) {
        let (map, layout) = (self.setting.map, self.layout);
        let is_on_a_round =
            |&index: &usize| self.world.people[map][index].npc.roams() && !layout.parts[index].roams;
        let met = self.run.notes.person.filter(is_on_a_round);
        for index in poses.iter().map(|pose| pose.index).chain(self.run.unseen.clone()).chain(met) {
            let (id, part) = (NpcId { map, index }, layout.parts[index]);
            let person = self.world.person(id);
            let is_restless = part.is_rewalked
                || (Some(index) != met || person.npc.role == Role::Trainer) && self.may_watch(id);
            if is_restless
                && person.body == Body::Figure
                && !part.drifts_unseen
                && (part.is_followed
                    || part.matters
                    || !part.is_forgettable
                    || layout.can_interfere(self.world, id))
            {
                self.run.restless.push(index);
            }
        }
    }

    /// Takes from a pose what can no longer matter, and says whether anything is left.
    fn keeps(&mut self, pose: &mut Pose, visit: &Visit, roamer: Option<usize>) -> bool {
        let id = NpcId { map: visit.map, index: pose.index };
        let (person, layout) = (self.world.person(id), self.layout);
        let (npc, home) = (person.npc, Pose::home(pose.index, person.npc));
        let has_left = person.until.is_some_and(|step| self.knows(Flag::Done(step)))
            || npc.role == Role::Wild && self.knows(Flag::Beaten(id));
        if !self.may_watch(id) {
            pose.dir = home.dir;
        }
        // A wanderer can go home while another takes a turn, if neither that one nor the player is near.
        let can_go_home = roamer.filter(|&other| other != pose.index).is_some_and(|other| {
            let (own, others) = (npc.wander_area(), self.world.people[id.map][other].npc.wander_area());
            layout.parts[pose.index].roams
                && npc.patrol.is_none()
                && !npc.watches()
                && own.contains(pose.at)
                && own.overlap(others).is_none()
                && !own.grown(2).contains(visit.at)
        });
        *pose != home && !can_go_home && (pose.lingers || !has_left)
    }

    fn may_watch(&mut self, id: NpcId) -> bool {
        let npc = self.world.person(id).npc;
        let has_met = if npc.role == Role::Trainer { Flag::Beaten(id) } else { Flag::Approached(id) };
        npc.watches() && !self.knows(has_met)
    }

    /// Whether someone who is still on watch no longer sees the way that they guard.
    fn lets_by(&mut self, pose: &Pose) -> bool {
        self.layout.parts[pose.index].guards
            && self.may_watch(NpcId { map: self.setting.map, index: pose.index })
    }

    /// Whether a player can do no more and no less with someone there than with them at home.
    fn is_harmless(&self, pose: &Pose) -> bool {
        let (layout, map) = (self.layout, self.setting.map);
        let person = &self.world.people[map][pose.index];
        layout.parts[pose.index].is_forgettable
            && (person.body != Body::Figure
                || pose.at == person.npc.at
                || layout.open.contains(pose.at)
                    && !layout.fragile.contains(pose.at)
                    && is_bypassed(&layout.open, pose.at)
                    && layout.leads_to_nothing(self.world, map, pose.at, pose.index)
                    && layout.is_on_same_floor(person.npc.at, pose.at))
    }

    /// Boulders that are always there are interchangeable.
    fn sort_boulders(&self, visit: &mut Visit) {
        let people = &self.world.people[self.setting.map];
        let alike = || {
            self.layout
                .boulders
                .iter()
                .copied()
                .filter(|&index| people[index].after.is_none() && people[index].until.is_none())
        };
        let mut tiles: Vec<_> = alike().map(|index| visit.pose(index, people[index].npc).at).collect();
        tiles.sort_unstable();
        for (index, at) in alike().zip(tiles) {
            visit.set_pose(Pose { at, ..Pose::home(index, people[index].npc) }, people[index].npc);
        }
    }
}
