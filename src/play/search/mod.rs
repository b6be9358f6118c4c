//! Settles questions about a game, keeping track of more details until the answer is certain.
//!
//! Two searches close in on the truth. The cautious one takes only moves that work however the open details
//! are, so what it attains, a real player can. The hopeful one takes every outcome, so what it does not
//! attain, no player can. Where they differ, the hopeful plan shows which detail has to be tracked.

mod cautious;
mod components;
mod hopeful;
mod round_trips;
mod route;

use std::cell::OnceCell;
use std::rc::Rc;

pub use components::Components;
pub use hopeful::Hope;

use super::graph::{Graph, NodeId, START};
use super::ledger::Fact;
use super::state::{Detail, Precision};
use super::{Exhausted, Game};
use cautious::Plan;
use round_trips::{Overview, Winners};

/// Says whether a node is where a search is to end.
pub type Place<'a> = &'a dyn Fn(&Graph, NodeId) -> bool;

/// What a search is to attain.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub facts: &'a [Fact],
    /// Where the player must be by then.
    pub place: Option<Place<'a>>,
    /// Blackouts can happen to a player, but are never the way to finish.
    pub may_black_out: bool,
}

/// One of a node's moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveId {
    pub node: NodeId,
    pub index: usize,
}

/// What a player can make of some steps.
pub enum Prospect {
    /// They can be completed from every state.
    Certain,
    /// They can be completed, but not from a node. The last of the moves to it is the fatal one.
    Losable(Vec<MoveId>, NodeId),
    Impossible,
}

/// A graph that gets more precise as questions need it.
/// A copy goes its own way, so that what one question tracks does not multiply the work of the next.
#[derive(Clone)]
pub struct Search<'s, 'c> {
    pub game: &'s Game<'c>,
    pub graph: Rc<Graph>,
    overview: Rc<OnceCell<Overview>>,
}

impl<'a> Aim<'a> {
    pub fn completing(facts: &'a [Fact]) -> Self {
        Self { facts, place: None, may_black_out: false }
    }

    pub fn reaching(place: Place<'a>) -> Self {
        Self { facts: &[], place: Some(place), may_black_out: true }
    }

    /// Something that is never attained, so that a search sees all that there is.
    pub fn nowhere(may_black_out: bool) -> Self {
        Self { facts: &[], place: Some(&|_, _| false), may_black_out }
    }

    fn is_at_place(&self, graph: &Graph, node: NodeId) -> bool {
        self.place.is_none_or(|place| place(graph, node))
    }
}

/// How far one try at an aim got.
enum Attempt {
    Attained(Plan),
    Impossible,
    /// The answer hangs on these.
    InDoubt(Vec<Detail>),
}

impl<'s, 'c> Search<'s, 'c> {
    pub fn new(game: &'s Game<'c>) -> Result<Self, Exhausted> {
        Self::with(game, Precision::coarsest(game))
    }

    fn with(game: &'s Game<'c>, precision: Precision) -> Result<Self, Exhausted> {
        Ok(Self { game, graph: Graph::new(game, precision)?.into(), overview: Rc::default() })
    }

    pub fn track(&mut self, details: &[Detail]) -> Result<(), Exhausted> {
        let mut precision = self.graph.precision.clone();
        details.iter().for_each(|&detail| precision.track(self.game, detail));
        *self = Self::with(self.game, precision)?;
        Ok(())
    }

    pub fn blame(&self, exhausted: Exhausted) -> Exhausted {
        if exhausted.map.is_some() { exhausted } else { self.graph.blame_largest_map() }
    }

    fn probe(&self, from: NodeId, aim: Aim, winners: Option<&Winners>) -> Result<Attempt, Exhausted> {
        let got = match cautious::search(self, from, aim, winners)? {
            Ok(plan) => return Ok(Attempt::Attained(plan)),
            Err(got) => got,
        };
        match Hope::new(self, from, aim, Some(&got))?.doubts(self, aim, &got) {
            None => Ok(Attempt::Impossible),
            Some(details) if details.is_empty() => Err(self.graph.blame_largest_map()),
            Some(details) => Ok(Attempt::InDoubt(details)),
        }
    }

    fn plan(&mut self, aim: Aim) -> Result<Option<Plan>, Exhausted> {
        loop {
            match self.probe(START, aim, None)? {
                Attempt::Attained(plan) => return Ok(Some(plan)),
                Attempt::Impossible => return Ok(None),
                Attempt::InDoubt(details) => self.track(&details)?,
            }
        }
    }

    pub fn can_attain(&mut self, aim: Aim) -> Result<bool, Exhausted> {
        Ok(self.plan(aim)?.is_some())
    }

    /// A short way from a new game to an aim, with nothing done that is not needed.
    pub fn route(&mut self, aim: Aim) -> Result<Option<Vec<MoveId>>, Exhausted> {
        self.plan(aim)?.map(|plan| route::shortened(self, &plan, aim)).transpose()
    }

    /// The same for an aim that holds only for this graph. `None` too if the graph had to be refined.
    pub fn route_unless_refined(&mut self, aim: Aim) -> Result<Option<Vec<MoveId>>, Exhausted> {
        match self.probe(START, aim, None)? {
            Attempt::Attained(plan) => route::shortened(self, &plan, aim).map(Some),
            Attempt::Impossible => Ok(None),
            Attempt::InDoubt(details) => self.track(&details).map(|()| None),
        }
    }

    pub fn prospect(&mut self, steps: &[Fact]) -> Result<Prospect, Exhausted> {
        let aim = Aim::completing(steps);
        loop {
            let graph = Rc::clone(&self.graph);
            let mut winners = Winners::new(self, aim)?;
            // Each tracked boulder multiplies its map, so dead ends come first: they are settled without.
            let has_rubble = graph.nodes.iter().any(|node| node.state.rubble.is_some());
            let dead_ends = if has_rubble { self.dead_ends() } else { Vec::new() };
            let nodes: Vec<_> =
                [START].into_iter().chain(dead_ends).chain(graph.reached().map(|(id, ..)| id)).collect();
            for node in nodes {
                if winners.has(node) {
                    continue;
                }
                match self.probe(node, aim, Some(&winners))? {
                    Attempt::Attained(_) => {}
                    Attempt::InDoubt(details) => self.track(&details)?,
                    Attempt::Impossible if node == START => return Ok(Prospect::Impossible),
                    Attempt::Impossible => {
                        if let Some(lost) = self.way_to_lose(node, aim)? {
                            return Ok(lost);
                        }
                    }
                }
                if !Rc::ptr_eq(&graph, &self.graph) {
                    break;
                }
                // It can be won from, or else no player gets there.
                winners.add(self, vec![node])?;
            }
            if Rc::ptr_eq(&graph, &self.graph) {
                return Ok(Prospect::Certain);
            }
        }
    }

    /// The moves to a node from which an aim is lost, unless no player gets there or the graph was refined.
    fn way_to_lose(&mut self, stuck: NodeId, lost: Aim) -> Result<Option<Prospect>, Exhausted> {
        let is_there = |_: &Graph, node| node == stuck;
        let Some(mut moves) = self.route_unless_refined(Aim::reaching(&is_there))? else { return Ok(None) };
        let mut stuck = stuck;
        while let Some(last) = moves.last()
            && !Hope::new(self, last.node, lost, None)?.is_met()
        {
            stuck = last.node;
            moves.pop();
        }
        Ok(Some(Prospect::Losable(moves, stuck)))
    }
}
