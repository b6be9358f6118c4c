//! The nodes of the model. Each is a place on a map, with how the map then differs from its file.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::Layout;
use crate::catalog::Dir;
use crate::city::{Point, Rect, TileSet};
use crate::engine::{MapId, Pose, Spot, Visit, World};
use crate::prove::sokoban::Survey;

/// While a map has fewer phases and nodes than these, everyone on it is followed.
const FEW_PHASES: usize = 4;
const FEW_NODES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    /// Before the game has begun.
    pub const START: Self = Self(0);
    /// While the game is closed.
    pub const CLOSED: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_place(self) -> bool {
        self > Self::CLOSED
    }
}

/// How a map stands, apart from the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phase {
    pub map: MapId,
    pub poses: Vec<Pose>,
    pub boulders: Boulders,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Boulders {
    /// Strength is off.
    #[default]
    Still,
    /// Each is where its pose says.
    Followed,
    /// They may be anywhere, so none is in the way. A survey from the given place says how far that can lead.
    Loose(Option<Spot>),
}

#[derive(Clone, Default)]
pub struct Node {
    pub phase: Rc<Phase>,
    /// Its first tile.
    pub at: Point,
    /// Its tiles, if it is a patch of quiet ones.
    pub region: Option<Rc<TileSet>>,
    pub is_surfing: bool,
    /// On a loop of push tiles.
    pub is_spinning: bool,
    /// Whether it is as loading the map leaves it.
    pub is_fresh: bool,
}

impl Node {
    pub fn spot(&self) -> Spot {
        Spot { map: self.phase.map, at: self.at }
    }

    pub fn contains(&self, at: Point) -> bool {
        self.region.as_ref().map_or(self.at == at, |region| region.contains(at))
    }

    pub fn add_tiles_to(&self, tiles: &mut TileSet) {
        match &self.region {
            Some(region) => *tiles = tiles.or(region),
            None => drop(tiles.insert(self.at)),
        }
    }

    pub fn tiles(&self) -> TileSet {
        self.region.as_deref().cloned().unwrap_or_else(|| Rect::tile(self.at).into())
    }

    /// Whether a player can walk to and fro in it.
    pub fn has_room(&self) -> bool {
        self.region.as_ref().is_some_and(|tiles| tiles.count() > 1)
    }

    pub fn is_loose(&self) -> bool {
        matches!(self.phase.boulders, Boulders::Loose(_))
    }

    pub fn visit(&self, at: Point, facing: Dir) -> Visit {
        Visit {
            map: self.phase.map,
            at,
            facing,
            is_surfing: self.is_surfing,
            has_strength: self.phase.boulders != Boulders::Still,
            poses: self.phase.poses.clone(),
            ..Visit::default()
        }
    }
}

/// The nodes of one phase.
struct Floor {
    phase: Rc<Phase>,
    quiet: TileSet,
    regions: Vec<NodeId>,
    tiles: FxHashMap<(Point, bool, bool), NodeId>,
}

/// Every node, once.
pub struct Places {
    pub nodes: Vec<Node>,
    floors: Vec<Floor>,
    ids: FxHashMap<Rc<Phase>, usize>,
}

impl Places {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default(); 2], floors: Vec::new(), ids: FxHashMap::default() }
    }

    /// Whether a phase is known, or its map is still so small that one more costs little.
    pub fn has_room_for(&self, phase: &Phase) -> bool {
        let nodes = || {
            self.floors
                .iter()
                .filter(|floor| floor.phase.map == phase.map)
                .map(|floor| 2 + floor.regions.len() + floor.tiles.len())
        };
        self.ids.contains_key(phase) || nodes().count() < FEW_PHASES && nodes().sum::<usize>() < FEW_NODES
    }

    /// The node of a visit, whose map is as `phase` says.
    pub fn find(
        &mut self,
        world: &World,
        layout: &Layout,
        survey: Option<&Survey>,
        phase: Phase,
        visit: &Visit,
    ) -> NodeId {
        let (board, at, is_spinning) = (&world.boards[phase.map], visit.at, visit.force.is_some());
        let floor = self.ids.get(&phase).copied().unwrap_or_else(|| {
            let (quiet, phase) = (quiet_tiles(world, layout, survey, &phase), Rc::new(phase));
            self.ids.insert(phase.clone(), self.floors.len());
            self.floors.push(Floor { phase, quiet, regions: Vec::new(), tiles: FxHashMap::default() });
            self.floors.len() - 1
        });
        let (floor, new) = (&mut self.floors[floor], NodeId(self.nodes.len() as u32));
        let is_settled = visit.is_surfing == board.surf.contains(at) && !is_spinning;
        let mut region = None;
        if is_settled && floor.quiet.contains(at) {
            if let Some(&known) = floor.regions.iter().find(|id| self.nodes[id.index()].contains(at)) {
                return known;
            }
            let mut tiles = TileSet::from(Rect::tile(at));
            tiles.flood(&if visit.is_surfing {
                floor.quiet.and(&board.surf)
            } else {
                floor.quiet.without(&board.surf)
            });
            floor.regions.push(new);
            region = Some(Rc::new(tiles));
        } else {
            let id = *floor.tiles.entry((at, visit.is_surfing, is_spinning)).or_insert(new);
            if id != new {
                return id;
            }
        }
        self.nodes.push(Node {
            phase: floor.phase.clone(),
            at: region.as_ref().and_then(|tiles| tiles.first()).unwrap_or(at),
            region,
            is_surfing: visit.is_surfing,
            is_spinning,
            is_fresh: is_settled
                && floor.phase.boulders == Boulders::Still
                && floor.phase.poses == layout.fresh_poses,
        });
        new
    }
}

fn quiet_tiles(world: &World, layout: &Layout, survey: Option<&Survey>, phase: &Phase) -> TileSet {
    let (board, people) = (&world.boards[phase.map], &world.people[phase.map]);
    let mut quiet = survey.map_or_else(|| layout.quiet.clone(), |survey| layout.quiet.and(&survey.stood));
    for (index, person) in people.iter().enumerate() {
        let moved = phase.poses.iter().find(|pose| pose.index == index);
        let Some(pose) = moved.copied().or(person.npc.is_boulder().then(|| Pose::home(index, person.npc)))
        else {
            continue;
        };
        if !pose.is_cleared {
            quiet.remove(Rect::tile(pose.at));
            for at in board.sight(pose.at, pose.dir).filter(|_| person.npc.watches()) {
                quiet.remove(Rect::tile(at));
            }
        }
    }
    quiet
}
