//! Getting about one map in a real game.

use super::player::Player;
use crate::catalog::{Dir, FieldMove, Term};
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Flag, Ground, Input, Pose};
use crate::prove::Exhausted;
use crate::prove::model::Decision;
use crate::prove::sokoban::Puzzle;

/// How a walk ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walked {
    There,
    /// Something happened on the way.
    Interrupted,
    NoWay,
}

/// A shortest walk over some tiles to any of a goal. It keeps its direction for as long as it can.
fn shortest_walk(from: Point, goal: &TileSet, floor: &TileSet) -> Option<Vec<Dir>> {
    let (mut left, mut layers) = (floor.or(&Rect::tile(from).into()), Vec::new());
    let mut layer = goal.and(&left);
    left = left.without(&layer);
    while !layer.contains(from) {
        let next = layer.advance_into(&mut left);
        layers.push(std::mem::replace(&mut layer, next));
        if layer.is_empty() {
            return None;
        }
    }
    let (mut walk, mut at) = (Vec::new(), from);
    for layer in layers.iter().rev() {
        let &dir = walk.last().into_iter().chain(Dir::ALL).find(|&&dir| layer.contains(at.step(dir)))?;
        walk.push(dir);
        at = at.step(dir);
    }
    Some(walk)
}

impl Player<'_, '_> {
    /// `calm` has the tiles on which the model has nothing happen.
    pub fn walk_to(&mut self, goal: &TileSet, calm: &TileSet) -> Walked {
        if goal.contains(self.at()) {
            return Walked::There;
        }
        let occupied = self.state.occupants(self.world).iter().map(|pose| Rect::tile(pose.at)).collect();
        let Some(walk) = shortest_walk(self.at(), goal, &calm.without(&occupied)) else {
            return Walked::NoWay;
        };
        for dir in walk {
            let from = self.at();
            if self.press(Input::Walk(dir)) {
                return if self.at() == from { Walked::NoWay } else { Walked::Interrupted };
            }
        }
        Walked::There
    }

    /// The map as it stands. A step onto one of the `exits` is the last.
    pub fn puzzle(&mut self, exits: &TileSet) -> Puzzle {
        let (world, map, occupants) = (self.world, self.state.visit.map, self.state.occupants(self.world));
        let (board, save) = (&world.boards[map], &self.state.save);
        let ground = Ground {
            closed: board.closed_gates(|step| save.has(world, Flag::Done(step))),
            can_surf: save.party.iter().any(|own| own.species.is_water()),
            ..Ground::open(&world.city.maps[map], board)
        };
        let has_hm = |field: FieldMove| {
            save.bag[field.hm()] > 0 && (field != FieldMove::Strength || self.state.visit.has_strength)
        };
        Puzzle::among(world, map, ground, &occupants, has_hm, exits, self.at())
    }

    /// Whether walking and sliding lead onto some tiles, whatever would happen on the way.
    pub fn can_walk_to(&mut self, goal: &TileSet) -> bool {
        self.puzzle(&self.world.boards[self.state.visit.map].doorways).inputs(&[], goal).is_some()
    }

    /// Pushes boulders to get to the first of some goals, and so that the others can be got to after it.
    pub fn push_to(
        &mut self,
        goals: &[TileSet],
        steps: &[(Point, Dir)],
        calm: &TileSet,
        budget: u64,
    ) -> Result<Walked, Exhausted> {
        let board = &self.world.boards[self.state.visit.map];
        let puzzle = self
            .puzzle(&board.all.without(calm).without(&board.ice).without(&board.push).or(&board.doorways))
            .before_steps(steps);
        // What is done at one goal can change the way to the next, so the later ones are only a hint.
        let mut pushes = None;
        for count in [goals.len(), 2].into_iter().filter(|&count| count > 1 && count <= goals.len()) {
            pushes = pushes.or_else(|| puzzle.solve(&goals[..count], &mut (budget / 8)).ok().flatten());
        }
        let pushes = if pushes.is_some() { pushes } else { puzzle.solve(&goals[..1], &mut { budget })? };
        let Some(inputs) = pushes.and_then(|pushes| puzzle.inputs(&pushes, &goals[0])) else {
            return Ok(Walked::NoWay);
        };
        for input in inputs {
            let has_met = |player: &Self| {
                player.legs.last().is_some_and(|leg| {
                    leg.events.iter().any(|event| matches!(event, crate::engine::Event::Met(_)))
                })
            };
            if self.press(input) && has_met(self) {
                return Ok(Walked::Interrupted);
            }
        }
        Ok(if goals[0].contains(self.at()) { Walked::There } else { Walked::NoWay })
    }

    /// Waits until someone who wanders is on a tile.
    pub fn wait_for(&mut self, wanted: Pose) -> Option<()> {
        let (world, map) = (self.world, self.state.visit.map);
        let npc = world.people[map][wanted.index].npc;
        let from = self.state.visit.pose(wanted.index, npc).at;
        if from == wanted.at {
            return Some(());
        }
        let occupied: TileSet = self
            .state
            .occupants(world)
            .iter()
            .map(|pose| pose.at)
            .chain([self.at()])
            .map(Rect::tile)
            .collect();
        let floor = npc
            .wander_area()
            .points()
            .filter(|&at| world.boards[map].bears_people(at))
            .map(Rect::tile)
            .collect::<TileSet>();
        for dir in shortest_walk(from, &Rect::tile(wanted.at).into(), &floor.without(&occupied))? {
            self.press_with(Input::Roam(wanted.index), &[Decision::Wander(dir, true)]);
        }
        Some(())
    }
}
