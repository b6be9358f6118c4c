//! All that a player might get to and have from some point on.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::context::Context;
use crate::city::TileSet;
use crate::engine::{NpcId, TriggerId};
use crate::prove::Exhausted;
use crate::prove::model::{Model, Node, NodeId, Role};
use crate::prove::search::{Moves, States};
use crate::prove::symbolic::Bounds;

pub struct Horizon<'h, 'c> {
    pub(super) context: &'h Context<'c>,
    pub(super) model: &'h Model<'h, 'h>,
    /// Those of all the saves.
    pub(super) bounds: Rc<Bounds>,
    pub reached: Reached,
}

/// The part of the model's graph that some states allow.
pub struct Reached {
    pub nodes: FixedBitSet,
    /// For each map, where a player can come to rest.
    pub tiles: Vec<TileSet>,
    pub played: FxHashSet<TriggerId>,
}

impl Reached {
    /// A class may hold tiles that only some of its states can step onto, so the edges are followed one by one.
    pub fn from(model: &mut Model, start: NodeId, states: &States, up_to: Role) -> Result<Self, Exhausted> {
        let mut reached = Self {
            nodes: FixedBitSet::with_capacity(model.nodes.len()),
            tiles: vec![TileSet::default(); model.layouts.len()],
            played: FxHashSet::default(),
        };
        let (mut waiting, mut is_open) = (vec![start], FxHashMap::default());
        reached.nodes.insert(start.index());
        while let Some(node) = waiting.pop() {
            let (saves, map) = (states[model.class(node)], model.node(node).phase.map);
            if node.is_place() {
                model.node(node).add_tiles_to(&mut reached.tiles[map]);
            }
            for id in model.exit_ids(node) {
                let edge = model.edge(id);
                let (to, label, trigger) =
                    (edge.to, edge.label, edge.notes.trigger.map(|index| TriggerId { map, index }));
                let is_new = !reached.nodes.contains(to.index())
                    || trigger.is_some_and(|id| !reached.played.contains(&id));
                if is_new
                    && Moves::possible(up_to).admits(label)
                    && *is_open
                        .entry((saves, label.transfer))
                        .or_insert_with(|| model.sets.allows_any(saves, label.transfer))
                {
                    reached.played.extend(trigger);
                    waiting.extend((!reached.nodes.put(to.index())).then_some(to));
                }
            }
        }
        model.sets.check().map(|()| reached)
    }

    /// Whether a player can talk to someone, or be seen by them, if they are there.
    pub fn is_near(&self, model: &Model, id: NpcId) -> bool {
        let (board, tiles) = (&model.world.boards[id.map], &self.tiles[id.map]);
        board.talking_tiles(model.world.person(id).npc.at).any(|at| tiles.contains(at))
            || !model.meeting_tiles(id).and(tiles).is_empty()
    }
}

impl<'h, 'c> Horizon<'h, 'c> {
    pub fn new(
        context: &'h Context<'c>,
        model: &'h mut Model,
        start: NodeId,
        states: &States,
        up_to: Role,
    ) -> Result<Self, Exhausted> {
        let saves = states.saves(model);
        let reached = Reached::from(model, start, states, up_to)?;
        Ok(Self { context, bounds: model.sets.bounds(saves), model, reached })
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.reached
            .nodes
            .ones()
            .filter(|&node| NodeId(node as u32).is_place())
            .map(|node| &self.model.nodes[node])
    }
}
