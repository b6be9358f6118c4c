//! One move of the model, played in the engine.

use super::edge::{Decision, Move, Role};
use super::layout::Layout;
use super::places::{Boulders, Node, Phase};
use super::precision::{Doubt, Level, Precision};
use super::probe::Probe;
use super::{Quantity, Variables};
use crate::catalog::Dir;
use crate::city::Actor;
use crate::engine::{Condition, Flag, Host, Input, NpcId, Passage, Spot, Turn, Visit};

impl Probe<'_, '_> {
    pub(super) fn perform(&mut self, node: &Node, action: &Move, visit: &mut Visit) {
        let (world, facing) = (self.world, visit.facing);
        // Getting about a patch of water takes a Water type, which can go into the box before the last step.
        let is_afloat = node.is_surfing && node.region.is_some();
        if is_afloat
            && matches!(action, Move::Walk | Move::Talk | Move::Clear)
            && !self.test(Condition::CanSurf)
            && !self.run.decisions.iter().any(|own| matches!(own, Decision::Brings(_, false)))
        {
            // One who has lost theirs and continues at the shore can still step off the water.
            self.draft.is_void |= self.layout.has_shore || !self.relevance.can_lose_swimmer;
            self.doubt(Doubt::Shore(visit.map));
        }
        if let Some(index) = self.setting.provoked {
            self.doubt(Doubt::Person(NpcId { map: visit.map, index }));
        }
        let mut turn = Turn::new(world, visit, self);
        match *action {
            Move::Begin => turn.begin(),
            Move::Walk => turn.walk(facing),
            Move::Talk => turn.talk(),
            Move::Clear => {
                turn.talk();
                // After a blackout the obstacle is somewhere else.
                if self.run.label.role == Role::Play && self.run.notes.person.is_some() {
                    Turn::new(world, visit, self).walk(facing);
                }
            }
            Move::Shove(ref inputs) => {
                for &input in inputs.iter() {
                    if self.run.notes.leaves || self.draft.is_void {
                        break;
                    }
                    let mut turn = Turn::new(world, visit, self);
                    match input {
                        Input::Walk(dir) => turn.walk(dir),
                        Input::Face(dir) => turn.face(Actor::Player, dir),
                        _ => {
                            turn.talk();
                            // What a player without Strength can do, the other moves do.
                            self.draft.is_void |= !visit.has_strength
                                && self.layout.boulder_homes.contains(visit.at.step(visit.facing));
                        }
                    }
                }
                self.draft.is_void |= self.run.notes.leaves || visit.force.is_some();
                self.reload(visit.spot(), visit);
            }
            Move::Roam(index) => {
                turn.roam(index);
                // A wanderer who is blocked goes nowhere, but one on patrol tries the other way.
                if world.people[node.phase.map][index].npc.patrol.is_some() {
                    self.note_walk(index);
                }
            }
            Move::Hail(index, walks_up) => {
                let is_there = if walks_up { turn.is_watching(index) } else { turn.is_present(index) };
                match (is_there, walks_up) {
                    (true, true) => turn.greet(index),
                    (true, false) => turn.talk_to(index),
                    (false, _) => {}
                }
            }
            Move::Spar => self.spar(),
            Move::Rope => {
                turn.use_rope();
                self.run.label.is_waste = true;
            }
            Move::Reload => self.reload(visit.spot(), visit),
            Move::Use(item, target) => self.use_item(item, target),
            Move::Reopen => {
                turn.load(world.start(), Dir::Down, Passage::Reopen);
                self.count_as(Role::Closing);
                self.draft.is_void |=
                    self.var(Quantity::Saved).is_none_or(|saved| self.draft.is_at_least(saved, 1));
            }
            Move::Continue(spot) => {
                turn.load(spot, Dir::Down, Passage::Reopen);
                self.count_as(Role::Closing);
            }
            Move::Save | Move::Close => {}
        }
    }

    pub(super) fn reload(&mut self, spot: Spot, visit: &mut Visit) {
        Turn::new(self.world, visit, self).load(spot, Dir::Down, Passage::Reopen);
        self.count_as(Role::Escape);
        self.run.notes.reloads = true;
        if let Some(saved) = self.var(Quantity::Saved) {
            self.draft.set(saved, Variables::SAVED_ELSEWHERE);
        }
    }

    /// The phase on which a run ends.
    pub(super) fn arrive(
        &mut self,
        node: &Node,
        action: &Move,
        visit: &mut Visit,
        precision: &Precision,
        layouts: &[Layout],
    ) -> Phase {
        let mut unseen = std::mem::take(&mut self.run.unseen);
        unseen.retain(|&index| {
            !self.run.notes.leaves
                && !self.world.people[visit.map][index].until.is_some_and(|step| self.knows(Flag::Done(step)))
        });
        self.run.unseen = unseen;
        if self.run.notes.leaves {
            return Phase {
                map: visit.map,
                poses: layouts[visit.map].fresh_poses.clone(),
                boulders: Boulders::Still,
            };
        }
        let boulders = match node.phase.boulders {
            Boulders::Still if !visit.has_strength || self.layout.boulders.is_empty() => Boulders::Still,
            Boulders::Still if self.layout.level == Level::Coarse => {
                let origin = node.spot();
                self.doubt(Doubt::Boulders(origin));
                precision.loose_from(origin)
            }
            Boulders::Still => Boulders::Followed,
            // From the spawn a player gets at the boulders from a side that the survey has not tried.
            Boulders::Loose(Some(origin)) if self.run.decisions.iter().any(Decision::is_defeat) => {
                self.doubt(Doubt::Boulders(origin));
                Boulders::Loose(None)
            }
            boulders => boulders,
        };
        self.phase_of(visit, boulders, if let Move::Roam(index) = *action { Some(index) } else { None })
    }
}
