//! A game as a graph of places, whose edges test and change a few variables.
//!
//! The edges come from running the engine on a symbolic save, so no rule of the map is written here. Detail that
//! cannot bear on an answer is left out, and an edge that may be false for that carries a [`Doubt`].

mod choreography;
mod contraction;
mod draft;
mod edge;
mod errands;
mod forget;
mod graph;
mod handover;
mod layout;
mod moves;
mod order;
mod party;
mod perform;
mod places;
mod precision;
mod probe;
mod quotient;
mod relevance;
mod strays;
mod topic;
mod variables;

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

pub use edge::{Decision, Edge, EdgeId, Growth, Label, Move, Notes, Role, Tactics, Waste};
pub use graph::TooLarge;
pub use handover::Handover;
pub use layout::{Layout, is_bypassed};
pub use places::{Boulders, Node, NodeId};
pub use precision::{Doubt, Level, Precision};
pub use quotient::ClassId;
pub use relevance::{Kind, Relevance, is_plain_trainer};
pub use topic::Topic;
pub use variables::{Quantity, Variables};

use super::Budget;
use super::symbolic::{Change, Diagrams, Set, TransferId, Transfers, Update};
use crate::check::context::Cue;
use crate::city::{Rect, TileSet};
use crate::engine::{Asset, Flag, NpcId, Save, Spot, StepId, TriggerId, World};
use graph::Graph;
use order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArcId(pub u32);

/// All the edges between two classes that have one label.
#[derive(Clone, Copy)]
pub struct Arc {
    pub from: ClassId,
    pub to: ClassId,
    pub label: Label,
    /// Whether it brings in money.
    pub earns: bool,
    /// One of those edges.
    pub edge: EdgeId,
}

#[derive(Clone, Default)]
pub struct Class {
    pub exits: Vec<ArcId>,
    pub entries: Vec<ArcId>,
    /// Whether a game can be saved in it, and then be opened to the same.
    pub is_fresh: bool,
    /// Whether it is among loose boulders, which saving and continuing puts back.
    pub is_loose: bool,
}

pub struct Model<'w, 'c> {
    pub world: &'w World<'c>,
    pub relevance: Relevance,
    pub layouts: Vec<Layout>,
    pub variables: Variables,
    /// One for each variable.
    pub topics: Vec<Topic>,
    pub sets: Diagrams,
    /// The values before a new game begins.
    pub initial: Vec<u32>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    exits: Vec<[Range<u32>; 2]>,
    pub classes: Vec<Class>,
    pub arcs: Vec<Arc>,
    class_of: Vec<ClassId>,
    /// For each node, what a save needs to get there from anywhere in its class.
    guards: Vec<TransferId>,
    /// For each edge. One that changes neither the class nor the save has none.
    arc_of: Vec<Option<ArcId>>,
    known_arcs: FxHashMap<(ClassId, ClassId, Label), ArcId>,
    can_close: bool,
}

impl<'w, 'c> Model<'w, 'c> {
    pub fn new(world: &'w World<'c>, precision: &mut Precision, budget: Budget) -> Result<Self, TooLarge> {
        let handover = precision.handover.clone().unwrap_or_default();
        let mut relevance = Relevance::new(world, precision.counts_money, &handover);
        if relevance.tests_money && !precision.counts_money {
            precision.counts_money = true;
            relevance = Relevance::new(world, true, &handover);
        }
        if precision.counts_others {
            relevance.count_others();
        }
        let mut graph = Graph::new(world, &relevance, precision, budget)?;
        let save = Save::new(world);
        let topics = topic::topics(world, &relevance, &graph);
        let mut order = Order::of(&graph, &graph.variables.values(world, &relevance, &save, 0), &topics);
        if !handover.entrances.is_empty() {
            order.include_all(&graph);
        }
        let mut class_of = quotient::classes(&graph, &order);
        if precision.handover.is_none() {
            errands::count(&mut graph, &mut order, &class_of, &topics);
        }
        let renamed = graph.variables.reorder(&order.vars);
        graph.transfers.rewrite(|own| {
            own.iter().map(|update| Update { var: renamed[update.var.index()], ..*update }).collect()
        });
        let initial = graph.variables.values(world, &relevance, &save, 0);
        let topics: Vec<_> = order.vars.iter().map(|var| topics[var.index()]).collect();
        let guards = match precision.handover {
            None => contraction::contract(&mut graph, &order, &mut class_of, &initial, &topics),
            Some(_) => vec![TransferId::FREE; class_of.len()],
        };
        let Graph { nodes, edges, exits, layouts, variables, transfers } = graph;
        let count = class_of.iter().max().map_or(0, |last| last.index() + 1);
        let mut model = Self {
            world,
            initial,
            sets: Diagrams::new(variables.all().map(|var| variables.max(var)).collect(), transfers),
            topics,
            relevance,
            layouts,
            variables,
            nodes,
            edges,
            exits: exits.into_iter().map(|own| [own, 0..0]).collect(),
            classes: vec![Class { is_loose: true, ..Class::default() }; count],
            arcs: Vec::new(),
            class_of,
            guards,
            arc_of: Vec::new(),
            known_arcs: FxHashMap::default(),
            can_close: false,
        };
        for node in order.nodes {
            let (class, node) =
                (&mut model.classes[model.class_of[node.index()].index()], &model.nodes[node.index()]);
            class.is_fresh |= node.is_fresh;
            // Nobody can save while they spin.
            class.is_loose &= node.is_loose() && !node.is_spinning;
        }
        for is_live in order.is_live {
            model.add_arc(is_live);
        }
        Ok(model)
    }

    /// For the first edge that has not been seen to.
    fn add_arc(&mut self, is_live: bool) {
        let id = EdgeId(self.arc_of.len() as u32);
        let &Edge { from, to, label, .. } = self.edge(id);
        let (guard, from, to) = (self.guards[from.index()], self.class(from), self.class(to));
        let (transfers, variables) = (&mut self.sets.transfers, &self.variables);
        let is_of_use =
            |transfers: &Transfers, transfer| is_live && (from != to || transfers.changes_anything(transfer));
        let guarded = is_of_use(transfers, label.transfer)
            .then(|| transfers.guarded(label.transfer, guard, |var| variables.max(var)));
        let Some(transfer) = guarded.flatten().filter(|&transfer| is_of_use(transfers, transfer)) else {
            return self.arc_of.push(None);
        };
        let label = Label { transfer, ..label };
        let new = ArcId(self.arcs.len() as u32);
        let arc = *self.known_arcs.entry((from, to, label)).or_insert(new);
        self.arc_of.push(Some(arc));
        if arc == new {
            let is_income = |update: &Update| {
                Some(update.var) == self.variables.asset(Asset::Money)
                    && update.apply(update.low) > update.low
            };
            let earns = self.sets.transfers[label.transfer].iter().any(is_income);
            self.arcs.push(Arc { from, to, label, earns, edge: id });
            self.classes[from.index()].exits.push(arc);
            self.classes[to.index()].entries.push(arc);
        }
    }

    /// Adds the moves that save the game, close it, and open it where it was saved.
    pub fn allow_closing(&mut self) {
        let Some(saved) = self.variables.get(Quantity::Saved).filter(|_| !self.can_close) else { return };
        self.can_close = true;
        let places =
            (0..self.nodes.len() as u32).map(NodeId).filter(|&node| self.class(node) > ClassId::CLOSED);
        let (mut reopenings, mut is_bookmarked) = (Vec::new(), vec![false; self.classes.len()]);
        for node in places.collect::<Vec<_>>() {
            let (mut moves, ClassId(bookmark)) =
                (vec![(NodeId::CLOSED, Move::Close, None)], self.class(node));
            if self.node(node).is_fresh && bookmark < Variables::SAVED_ELSEWHERE {
                let save = Update {
                    change: Some(Change::to(bookmark)),
                    ..Update::guard(saved, 0, Variables::SAVED_ELSEWHERE)
                };
                moves.push((node, Move::Save, Some(save)));
                if !std::mem::replace(&mut is_bookmarked[bookmark as usize], true) {
                    reopenings.push((node, Move::Reopen, Some(Update::guard(saved, bookmark, bookmark))));
                }
            }
            self.add_closing_moves(node, moves);
        }
        self.add_closing_moves(NodeId::CLOSED, reopenings);
    }

    fn add_closing_moves(&mut self, from: NodeId, moves: Vec<(NodeId, Move, Option<Update>)>) {
        let first = self.edges.len() as u32;
        for (to, action, mut update) in moves {
            let transfer = self.sets.transfers.intern(update.as_mut_slice());
            let label = Label { transfer, role: Role::Closing, ..Label::default() };
            self.edges.push(Edge {
                from,
                to,
                label,
                action,
                starts: Vec::new(),
                decisions: Vec::new(),
                notes: Notes::default(),
            });
            self.add_arc(true);
        }
        self.exits[from.index()][1] = first..self.edges.len() as u32;
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn edge(&self, id: EdgeId) -> &Edge {
        &self.edges[id.0 as usize]
    }

    /// The trigger or the person that a move is about.
    pub fn cue(&self, edge: &Edge) -> Option<Cue> {
        let map = self.node(edge.from).phase.map;
        let trigger = edge.notes.trigger.map(|index| Cue::Trigger(TriggerId { map, index }));
        trigger.or(edge.notes.person.map(|index| Cue::Talk(NpcId { map, index })))
    }

    pub fn arc(&self, id: ArcId) -> Arc {
        self.arcs[id.0 as usize]
    }

    /// Whether a move sets someone adrift, or takes it that they are.
    pub fn is_adrift(&self, id: ArcId) -> bool {
        matches!(self.arc(id).label.doubt, Some(Doubt::Adrift(_)))
    }

    pub fn arc_ids(&self) -> impl Iterator<Item = ArcId> + use<> {
        (0..self.arcs.len() as u32).map(ArcId)
    }

    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    pub fn class(&self, node: NodeId) -> ClassId {
        self.class_of[node.index()]
    }

    /// Those of a class's saves with which a player can be in one of its nodes.
    pub fn at_node(&mut self, node: NodeId, saves: Set) -> Set {
        self.sets.preimage(saves, self.guards[node.index()])
    }

    pub fn arc_of(&self, edge: EdgeId) -> Option<ArcId> {
        self.arc_of[edge.0 as usize]
    }

    pub fn exit_ids(&self, node: NodeId) -> impl Iterator<Item = EdgeId> + use<> {
        self.exits[node.index()].clone().into_iter().flatten().map(EdgeId)
    }

    pub fn exits(&self, node: NodeId) -> impl Iterator<Item = (EdgeId, &Edge)> {
        self.exit_ids(node).map(|id| (id, self.edge(id)))
    }

    /// The values that stand for a real save. `saved` is that of [`Quantity::Saved`].
    pub fn values(&self, save: &Save, saved: u32) -> Vec<u32> {
        self.variables.values(self.world, &self.relevance, save, saved)
    }

    /// The tiles on which a player might talk to someone, or be seen by them.
    pub fn meeting_tiles(&self, id: NpcId) -> TileSet {
        let (board, npc) = (&self.world.boards[id.map], self.world.person(id).npc);
        let range =
            if npc.roams() { self.layouts[id.map].range(self.world, id) } else { Rect::tile(npc.at).into() };
        let seen = board.sight(npc.at, npc.dir).filter(|_| npc.watches());
        range.points().flat_map(|at| board.talking_tiles(at)).chain(seen).map(Rect::tile).collect()
    }

    /// The first tile of each place from which boulders can be set loose.
    pub fn puzzle_origins(&self) -> Vec<Spot> {
        let doubts = self.arcs.iter().filter_map(|arc| arc.label.doubt);
        let origins: BTreeSet<_> = doubts
            .filter_map(|doubt| if let Doubt::Boulders(origin) = doubt { Some(origin) } else { None })
            .collect();
        origins.into_iter().collect()
    }

    /// The saves in which a step is done, or is not.
    pub fn with_step(&mut self, step: StepId, is_done: bool) -> Set {
        self.variables
            .flag(Flag::Done(step))
            .map_or(Set::ALL, |var| self.sets.range(var, is_done.into(), is_done.into()))
    }

    /// The saves that have these values for the variables of some topics.
    pub fn agreeing_with(&mut self, values: &[u32], is_fixed: impl Fn(Topic) -> bool) -> Set {
        self.sets.cube(values, |var| is_fixed(self.topics[var.index()]))
    }

    pub fn with_nobody_adrift(&mut self) -> Set {
        self.agreeing_with(&vec![0; self.initial.len()], |topic| topic == Topic::Adrift)
    }

    /// The saves in which all of some steps are done.
    pub fn with_done(&mut self, steps: &[StepId]) -> Set {
        let mut vars: Vec<_> =
            steps.iter().filter_map(|&step| self.variables.flag(Flag::Done(step))).collect();
        vars.sort_unstable();
        vars.into_iter().rev().fold(Set::ALL, |rest, var| {
            let done = self.sets.range(var, 1, 1);
            self.sets.and(done, rest)
        })
    }
}
