//! All that a player can do, as a graph of states with most details left open.
//!
//! A node is a state whose tile stands for all that the player can freely walk to from there. A move has an
//! outcome for each way that the open details might be.

mod areas;
mod bounds;
mod deeds;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ledger::Facts;
use super::state::{Precision, State};
use super::turn::{self, Choice, Deed, Given, Note};
use super::{Exhausted, Game};
use crate::city::{Point, Rect, TileSet};
use areas::Areas;

pub type NodeId = usize;

/// A new game, before the first move.
pub const START: NodeId = 0;

pub struct Graph {
    pub precision: Precision,
    pub nodes: Vec<Node>,
    /// For each fact that can hold, those that hold whenever it does.
    pub implied: Vec<Option<Facts>>,
}

pub struct Node {
    pub state: State,
    /// All its tiles, if it has more than that of its state.
    pub area: Option<Rc<TileSet>>,
    pub moves: Vec<Move>,
    /// `None` if no player gets here.
    pub bounds: Option<Bounds>,
}

/// What is known of the facts of every real state that a node stands for.
#[derive(Clone)]
pub struct Bounds {
    /// These hold.
    pub least: Facts,
    /// No others do.
    pub most: Facts,
}

/// A deed, with the answers that the player is to give.
pub struct Move {
    pub deed: Deed,
    /// Those that are not the first.
    pub answers: Vec<Choice>,
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, PartialEq)]
pub struct Outcome {
    pub target: NodeId,
    pub notes: Vec<Note>,
    /// Whether its node's bounds leave room for what it assumes.
    pub is_possible: bool,
    /// What holds afterwards, if it is.
    pub known: Facts,
}

/// Makes nodes, and gives a node its moves once a player may get there.
struct Builder<'b, 'c> {
    game: &'b Game<'c>,
    graph: Graph,
    ids: FxHashMap<State, NodeId>,
    areas: Areas,
}

/// What a node costs beside its bounds.
const NODE_COST: usize = 80;

impl Graph {
    pub fn new(game: &Game, precision: Precision) -> Result<Self, Exhausted> {
        let graph = Self { precision, nodes: Vec::new(), implied: vec![None; game.ledger.facts] };
        let mut builder = Builder { game, graph, ids: FxHashMap::default(), areas: Areas::default() };
        match builder.node(State::default()).and_then(|_| builder.settle()) {
            Ok(()) => Ok(builder.graph),
            Err(_) => Err(builder.graph.blame_largest_map()),
        }
    }

    pub fn blame_largest_map(&self) -> Exhausted {
        let mut sizes = vec![0; self.precision.poses.len()];
        self.nodes.iter().for_each(|node| sizes[node.state.spot.map] += 1);
        Exhausted { map: (0..sizes.len()).rev().max_by_key(|&map| sizes[map]) }
    }

    /// The nodes that a player may get to, nearer ones first.
    pub fn reached(&self) -> impl Iterator<Item = (NodeId, &Node, &Bounds)> {
        self.nodes.iter().enumerate().filter_map(|(id, node)| Some((id, node, node.bounds.as_ref()?)))
    }
}

impl Node {
    pub fn has_tile(&self, at: Point) -> bool {
        self.area.as_ref().map_or(self.state.spot.at == at, |area| area.contains(at))
    }

    pub fn add_tiles_to(&self, tiles: &mut TileSet) {
        match &self.area {
            Some(area) => *tiles = tiles.or(area),
            None => tiles.add(Rect::tile(self.state.spot.at)),
        }
    }

    /// Where its moves can lead with no battle lost.
    pub fn onward_targets(&self) -> impl Iterator<Item = NodeId> {
        self.outcomes().filter(|outcome| !outcome.is_blackout()).map(|outcome| outcome.target)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.moves.iter().flat_map(Move::possible)
    }
}

impl Move {
    pub fn possible(&self) -> impl Iterator<Item = &Outcome> + Clone {
        self.outcomes.iter().filter(|outcome| outcome.is_possible)
    }
}

impl Outcome {
    pub fn is_blackout(&self) -> bool {
        self.notes.contains(&Note::BlackedOut)
    }

    pub fn gains(&self) -> impl Iterator<Item = usize> {
        self.notes.iter().filter_map(|note| if let Note::Gains(fact) = note { Some(*fact) } else { None })
    }

    fn choices(&self) -> impl Iterator<Item = Choice> {
        self.notes.iter().filter_map(|note| if let Note::Chose(choice) = note { Some(*choice) } else { None })
    }
}

impl Builder<'_, '_> {
    fn node(&mut self, mut state: State) -> Result<NodeId, Exhausted> {
        let area = self.areas.around(self.game, &state)?;
        state.spot.at = area.as_ref().and_then(|area| area.first()).unwrap_or(state.spot.at);
        state.has_stepped = area.is_some();
        if let Some(&id) = self.ids.get(&state) {
            return Ok(id);
        }
        self.game.budget.spend(NODE_COST + self.game.ledger.facts / 32)?;
        self.ids.insert(state.clone(), self.graph.nodes.len());
        self.graph.nodes.push(Node { state, area, moves: Vec::new(), bounds: None });
        Ok(self.graph.nodes.len() - 1)
    }

    fn moves_of(&mut self, id: NodeId, given: &mut Given) -> Result<Vec<Move>, Exhausted> {
        let mut moves: Vec<Move> = Vec::new();
        for deed in deeds::worth_trying(self.game, &self.graph.nodes[id], &mut self.areas)? {
            let played =
                turn::outcomes(self.game, &self.graph.precision, &self.graph.nodes[id].state, deed, given)?;
            let outcomes = played.into_iter().map(|played| {
                Ok(Outcome {
                    target: self.node(played.state)?,
                    notes: played.notes,
                    is_possible: false,
                    known: Facts::default(),
                })
            });
            let outcomes: Vec<_> = outcomes.collect::<Result<_, _>>()?;
            for new in self.by_answers(deed, outcomes)? {
                let does_something = |outcome: &Outcome| {
                    outcome.target != id
                        || outcome.notes.iter().any(|note| matches!(note, Note::Gains(_) | Note::Played(_)))
                };
                let is_twin = |other: &Move| other.outcomes == new.outcomes;
                if new.outcomes.iter().any(does_something) && !moves.iter().rev().take(8).any(is_twin) {
                    moves.push(new);
                }
            }
        }
        Ok(moves)
    }

    /// One move for each set of answers that the player could have made up their mind to give.
    fn by_answers(&self, deed: Deed, outcomes: Vec<Outcome>) -> Result<Vec<Move>, Exhausted> {
        if outcomes.iter().all(|outcome| outcome.choices().next().is_none()) {
            return Ok(vec![Move { deed, answers: Vec::new(), outcomes }]);
        }
        let mut moves: Vec<Move> = Vec::new();
        for outcome in &outcomes {
            self.game.budget.spend(outcomes.len())?;
            let answers: Vec<_> = outcome.choices().filter(|choice| choice.answer != 0).collect();
            if moves.iter().all(|other| other.answers != answers) {
                let agrees =
                    |outcome: &&Outcome| outcome.choices().all(|choice| choice.agrees_with(&answers));
                let outcomes: Vec<_> = outcomes.iter().filter(agrees).cloned().collect();
                self.game.budget.spend(outcomes.len() * 8)?;
                moves.push(Move { deed, answers, outcomes });
            }
        }
        Ok(moves)
    }
}
