//! A search over the positions of a puzzle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::puzzle::{Cell, Position, Push, Puzzle, Reach};
use crate::city::{Rect, TileSet};
use crate::prove::Exhausted;

/// Breadth first finds the fewest pushes, and is given this share of a budget before the rest goes to any way.
const SHARE_FOR_SHORTEST: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    BreadthFirst,
    /// Takes first the pushes that have been tried least, so boulders that have nothing to do with each other
    /// add to the work and do not multiply it.
    Novelty,
}

struct Step {
    position: Position,
    /// How many of the goals are behind.
    stage: usize,
    parent: usize,
    push: Option<Push>,
}

/// A position that is yet to be looked at: its priority, the step before it, and the push or the goal's tile.
type Waiting = Reverse<(u32, usize, usize)>;

pub struct Search<'p> {
    puzzle: &'p Puzzle,
    strategy: Strategy,
    /// A boulder that is pushed out of it is gone, which can only help the player.
    window: Option<Rect>,
    steps: Vec<Step>,
    waiting: BinaryHeap<Waiting>,
    options: Vec<Result<Push, Cell>>,
    seen: FxHashSet<(u64, usize)>,
    tries: FxHashMap<(Cell, Option<Cell>, usize), u32>,
    pub reach: Reach,
}

impl<'p> Search<'p> {
    pub fn new(puzzle: &'p Puzzle, start: Position, strategy: Strategy, window: Option<Rect>) -> Self {
        let options = vec![Err(start.player)];
        Self {
            puzzle,
            strategy,
            window,
            steps: vec![Step { position: start, stage: usize::MAX, parent: 0, push: None }],
            waiting: [Reverse((0, 0, 0))].into(),
            options,
            seen: FxHashSet::default(),
            tries: FxHashMap::default(),
            reach: Reach::default(),
        }
    }

    /// Goes on to a new position, whose reach is then in `self.reach`, and gives its stage. `None` once there is
    /// no other. A unit of the budget is one tile that is walked to.
    pub fn next(&mut self, budget: &mut u64) -> Result<Option<usize>, Exhausted> {
        while let Some(&Reverse((_, option, parent))) = self.waiting.peek() {
            if *budget == 0 {
                return Err(Exhausted);
            }
            self.waiting.pop();
            let (before, push) = (&self.steps[parent], self.options[option].ok());
            let (mut position, stage) = match self.options[option] {
                Ok(push) => (before.position.after(push), before.stage),
                Err(player) => (Position { player, ..before.position.clone() }, before.stage.wrapping_add(1)),
            };
            if let Some(window) = self.window {
                position.boulders.retain(|&cell| window.contains(self.puzzle.point(cell)));
            }
            self.puzzle.explore(&position, &mut self.reach);
            *budget = budget.saturating_sub(self.reach.stood.len() as u64 + 30);
            if self.seen.insert((self.reach.fingerprint(&position), stage)) {
                self.steps.push(Step { position, stage, parent, push });
                for position in 0..self.reach.pushes.len() {
                    self.offer(Ok(self.reach.pushes[position]), stage);
                }
                return Ok(Some(stage));
            }
        }
        Ok(None)
    }

    fn offer(&mut self, option: Result<Push, Cell>, stage: usize) {
        let priority = match (self.strategy, option) {
            (Strategy::Novelty, Ok(push)) => {
                let tries = self.tries.entry((push.piece, push.to, stage)).or_default();
                *tries += 1;
                *tries
            }
            _ => 0,
        };
        self.waiting.push(Reverse((priority, self.options.len(), self.steps.len() - 1)));
        self.options.push(option);
    }

    pub fn position(&self) -> &Position {
        &self.steps[self.steps.len() - 1].position
    }

    /// Those that lead to the present position, up to the first goal.
    pub fn pushes(&self) -> Vec<Push> {
        let way = std::iter::successors(Some(self.steps.len() - 1), |&step| {
            (step > 0).then(|| self.steps[step].parent)
        });
        let mut pushes: Vec<_> = way
            .map(|step| &self.steps[step])
            .filter(|step| step.stage == 0)
            .filter_map(|step| step.push)
            .collect();
        pushes.reverse();
        pushes
    }

    /// Whether each of some goals can be stood on in turn.
    fn visit_all(&mut self, goals: &[TileSet], budget: &mut u64) -> Result<bool, Exhausted> {
        let cells = |goal: &TileSet| {
            goal.points()
                .map(|at| self.puzzle.cell(at))
                .filter(|&cell| usize::from(cell) < self.puzzle.len())
                .collect()
        };
        let goals: Vec<Vec<Cell>> = goals.iter().map(cells).collect();
        while let Some(stage) = self.next(budget)? {
            let met: Vec<_> =
                goals[stage].iter().copied().filter(|&cell| self.reach.attains(cell)).take(4).collect();
            if !met.is_empty() && stage + 1 == goals.len() {
                return Ok(true);
            }
            for cell in met {
                self.offer(Err(cell), stage);
            }
        }
        Ok(false)
    }
}

impl Puzzle {
    /// Pushes that lead to the first of some goals, and leave a way to each of the others in turn.
    pub fn solve(&self, goals: &[TileSet], budget: &mut u64) -> Result<Option<Vec<Push>>, Exhausted> {
        let mut search = Search::new(self, self.start.clone(), Strategy::BreadthFirst, None);
        if let Ok(is_solved) = search.visit_all(goals, &mut (*budget / SHARE_FOR_SHORTEST).min(100_000)) {
            return Ok(is_solved.then(|| search.pushes()));
        }
        let mut search = Search::new(self, self.start.clone(), Strategy::Novelty, None);
        let pushes = search.visit_all(goals, budget)?.then(|| search.pushes());
        // A push that the first goal does without may be what the next one needs.
        Ok(pushes.map(|pushes| if let [goal] = goals { self.without_idle(pushes, goal) } else { pushes }))
    }

    /// Leaves out each push that a goal does without.
    pub fn without_idle(&self, mut pushes: Vec<Push>, goal: &TileSet) -> Vec<Push> {
        for position in (0..pushes.len()).rev() {
            let push = pushes.remove(position);
            if self.inputs(&pushes, goal).is_none() {
                pushes.insert(position, push);
            }
        }
        pushes
    }
}
