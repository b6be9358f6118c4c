//! Cutscenes.

use std::ops::ControlFlow;

use super::Turn;
use crate::catalog::Species;
use crate::city::Actor;
use crate::engine::{
    ActionId, Block, Body, Choices, Effect, Event, Gait, Host, Line, Op, Outcome, Question, Spot, World,
};

/// Where a cutscene leaves the player. A warp fades out first, so its owner's step and reward come before it.
#[must_use]
pub(super) enum Ending {
    Here,
    /// `None` is to a missing map.
    Warp(Option<Spot>),
}

impl World<'_> {
    /// Whether an action ends its cutscene with a warp, whichever branch it takes.
    pub fn always_warps(&self, id: ActionId) -> bool {
        let op = &self.action(id).op;
        let warps = |branch: Block| branch.ids().any(|inner| self.always_warps(inner));
        matches!(op, Op::Warp(_)) || op.branches().next().is_some() && op.branches().all(warps)
    }
}

impl<H: Host> Turn<'_, '_, H> {
    pub(super) fn run(&mut self, block: Block) -> Ending {
        self.sequence(block).break_value().unwrap_or(Ending::Here)
    }

    /// A lost battle or a warp ends the whole cutscene, from any depth.
    fn sequence(&mut self, block: Block) -> ControlFlow<Ending> {
        for id in block.ids() {
            if !self.host.skips(id) {
                self.act(id)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Plays one action, with the branch that it takes. It breaks if that ends the cutscene.
    pub fn perform(&mut self, id: ActionId) -> ControlFlow<()> {
        self.act(id).map_break(|ending| self.warp(ending))
    }

    fn act(&mut self, id: ActionId) -> ControlFlow<Ending> {
        self.host.emit(Event::Acted(id));
        match self.world.action(id).op {
            Op::Say => self.say(Line::Say(id)),
            Op::Ask { yes, no } => {
                let branch = if self.ask(Question::Ask(id)) { yes } else { no };
                return self.sequence(branch);
            }
            Op::If { condition, then, otherwise } => {
                let holds = condition.is_some_and(|condition| self.host.test(condition));
                self.host.emit(Event::Branched(id, holds));
                return self.sequence(if holds { then } else { otherwise });
            }
            Op::Come(index) => {
                if self.check_actor(Actor::Npc(index)) && !self.come(index) {
                    self.host.emit(Event::FellShort(self.id(index)));
                }
            }
            Op::Back(index) => {
                if self.check_actor(Actor::Npc(index)) {
                    self.go_back(index);
                }
            }
            Op::Move(who, steps) => {
                if self.check_actor(who) {
                    for &dir in steps {
                        self.stride(who, dir, Gait::Scripted);
                    }
                }
            }
            Op::Face(who, dir) => {
                if self.check_actor(who) {
                    self.face(who, dir);
                }
            }
            Op::Battle(index) => {
                if self.scripted_battle(index) == Some(Outcome::Lost) {
                    return ControlFlow::Break(Ending::Here);
                }
            }
            Op::Apply(Effect::Receive(species, level)) => self.offer(&[species], level),
            Op::Apply(effect) => self.host.apply(effect),
            Op::Starter(ref among, level) => self.offer(among, level),
            Op::Step(step) => drop(self.complete(step)),
            Op::Warp(to) => return ControlFlow::Break(Ending::Warp(to)),
            Op::Nothing => {}
        }
        ControlFlow::Continue(())
    }

    /// Whether a cutscene can move and turn someone now.
    fn check_actor(&mut self, who: Actor) -> bool {
        let Actor::Npc(index) = who else { return true };
        let Some(person) = self.world.people[self.visit.map].get(index) else { return false };
        let can_act = person.body == Body::Figure && self.is_shown(index);
        if !can_act {
            self.host.emit(Event::Absent(self.id(index)));
        }
        can_act
    }

    fn go_back(&mut self, index: usize) {
        let npc = self.person(index).npc;
        if !self.head_for(index, npc.at) {
            self.host.emit(Event::FellShort(self.id(index)));
        }
        self.face(Actor::Npc(index), npc.dir);
    }

    /// Gives the player the one that they pick.
    pub(super) fn offer(&mut self, among: &[Species], level: u8) {
        let species = match *among {
            [] => return,
            [only] => only,
            [first, ..] => {
                let picked = among.get(self.host.choices().partner(among)).copied().unwrap_or(first);
                self.host.emit(Event::Picked(picked));
                picked
            }
        };
        self.host.apply(Effect::Receive(species, level));
        self.place_follower();
    }
}
