//! Cutscenes.

use super::{Event, Note, Passage, Question, Turn};
use crate::catalog::Dir;
use crate::check::subject::Who;
use crate::city::{Action, Actor, Check, Point};
use crate::engine::Spot;
use crate::play::ledger::{ActionId, Asset, Want};
use crate::play::state::Pose;

/// After this many steps, `come` and `back` give up.
const LONGEST_APPROACH: usize = 60;

impl<'c> Turn<'_, 'c> {
    /// Only a lost battle or a warp ends it early.
    pub(super) fn run(&mut self, actions: &'c [Action]) {
        for action in actions {
            self.work += 1;
            if self.has_arrived {
                return;
            }
            self.act(action);
        }
    }

    fn act(&mut self, action: &'c Action) {
        let (world, id) = (&self.game.subject.world, ActionId::of(action));
        match action {
            Action::If { .. } if self.game.ledger.is_idle(action) => {}
            Action::If { check, then, .. } if self.passes(check) => {
                self.notes.push(Note::Passed(id));
                self.run(then);
            }
            Action::If { otherwise, .. } => self.run(otherwise),
            Action::Ask { text, yes, no, .. } => {
                let is_yes = self.game.ledger.is_idle(action) || self.choose(Question::Action(id), 2) == 0;
                self.tell(Event::Answered { question: text, yes: is_yes });
                self.run(if is_yes { yes } else { no });
            }
            Action::Give { .. } | Action::Take { .. } | Action::Money { .. } => self.change(action),
            Action::Pokemon { species, .. } => self.receive(*species),
            Action::Starter { species, .. } => self.pick(Question::Action(id), species),
            Action::Step { step } => {
                world.step(step).map(|step| self.complete(step));
            }
            Action::Battle { who } => self
                .who(*who)
                .filter(|foe| foe.npc.can_battle())
                .into_iter()
                .for_each(|foe| self.battle(foe, true)),
            Action::Warp { to, x, y } => {
                world
                    .map(to)
                    .into_iter()
                    .for_each(|map| self.arrive(Spot { map, at: Point::new(*x, *y) }, Passage::Warp));
            }
            Action::Move { who: Actor::Player, steps } => self.lead_player(steps),
            Action::Come { .. } | Action::Back { .. } | Action::Move { .. } | Action::Face { .. } => {
                self.direct(action)
            }
            Action::Say { .. } | Action::Wait { .. } | Action::Heal => {}
        }
    }

    fn passes(&mut self, check: &Check) -> bool {
        match check {
            Check::Step { step } => self.game.subject.world.step(step).is_some_and(|step| self.holds(step)),
            Check::Pokemon { species } => self.owns(Want::Species(*species)),
            _ => Asset::asked_by(check).is_some_and(|(asset, amount)| self.has(asset, amount)),
        }
    }

    /// These steps set nothing off, never jump or surf, and are skipped where they are blocked.
    fn lead_player(&mut self, steps: &[Dir]) {
        let from = self.state.spot.at;
        for &dir in steps {
            self.work += 1;
            let at = self.state.spot.at.step(dir);
            if self.board().is_open(at) && !self.board().surf.contains(at) && !self.is_shut(at) {
                self.move_player(at, false);
            }
        }
        if self.state.spot.at != from {
            self.tell(Event::Led(self.state.spot.at));
        }
    }

    fn direct(&mut self, action: &Action) {
        let Some(who) = action.who().and_then(|index| self.who(index)) else { return };
        if !who.npc.can_walk()
            || !self.game.stages[who.map].habits[who.index].needs_pose
            || !self.is_present(who)
        {
            return;
        }
        let player = self.state.spot.at;
        let dir = match action {
            Action::Come { .. } => {
                self.approach(who, player, 1);
                ways_towards(self.pose(who).at, player).next()
            }
            Action::Back { .. } => {
                self.approach(who, who.npc.at, 0);
                Some(who.npc.dir)
            }
            Action::Move { steps, .. } => {
                for &dir in steps {
                    self.walk(who, dir);
                }
                steps.last().copied()
            }
            Action::Face { dir, .. } => Some(*dir),
            _ => None,
        };
        dir.into_iter().for_each(|dir| self.set_pose(who, Pose { dir, ..self.pose(who) }));
    }

    /// There is no path finding: across if that is free, and otherwise up or down.
    fn approach(&mut self, who: Who, goal: Point, distance: u32) {
        for _ in 0..LONGEST_APPROACH {
            let at = self.pose(who).at;
            let is_there = at.distance(goal) <= distance;
            if is_there || !ways_towards(at, goal).any(|dir| self.walk(who, dir)) {
                return;
            }
        }
    }

    fn walk(&mut self, who: Who, dir: Dir) -> bool {
        self.work += 2;
        let at = self.pose(who).at.step(dir);
        let is_free = at != self.state.spot.at && self.board().bears_people(at) && !self.is_shut(at);
        if is_free {
            self.set_pose(who, Pose { at, ..self.pose(who) });
        }
        is_free
    }
}

fn ways_towards(from: Point, to: Point) -> impl Iterator<Item = Dir> {
    let ways = [
        (to.x < from.x, Dir::Left),
        (to.x > from.x, Dir::Right),
        (to.y < from.y, Dir::Up),
        (to.y > from.y, Dir::Down),
    ];
    ways.into_iter().filter_map(|(is_closer, dir)| is_closer.then_some(dir))
}
