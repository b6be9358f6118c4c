use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};

use super::record::Record;
use super::{Action, Extra, Grid, Npc, Point, Rect, Size};
use crate::catalog::{Behavior, Dir, Layer, MapKind, TimeOfDay, Weather};

/// The outside map, an interior or an outdoor map. Index it by [`Layer`] for its grids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub id: String,
    pub name: String,
    pub size: Size,
    pub grids: [Grid; 7],
    pub npcs: Vec<Npc>,
    pub doors: Vec<Door>,
    pub triggers: Vec<Trigger>,
    pub spawn: Point,
    pub weather: Weather,
    pub time: TimeOfDay,
    pub kind: Option<MapKind>,
    pub dark: bool,
    pub song: Option<String>,
    pub battle: Option<Backdrop>,
    /// Whether it is joined to other maps by its edges. The outside map is, without saying so.
    pub outdoor: bool,
    /// An outdoor map's top left corner, in tiles from the outside map's.
    pub region: Option<Point>,
    pub extra: Extra,
}

/// The picture behind battles.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Backdrop {
    pub image: String,
    pub platforms: bool,
}

/// A tile that moves the player to another map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Door {
    pub at: Point,
    /// A map's id, or `""` for the outside map.
    pub to: String,
    /// Where the player lands, or [`Door::AUTOMATIC`].
    pub arrival: Point,
    pub extra: Extra,
}

/// A rectangle that plays a cutscene when the player steps into it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    pub id: String,
    pub area: Rect,
    pub name: String,
    pub once: bool,
    pub after: Option<String>,
    pub until: Option<String>,
    pub actions: Vec<Action>,
    pub extra: Extra,
}

impl Door {
    /// Leaves the arrival to the engine.
    pub const AUTOMATIC: Point = Point::new(-1, -1);

    /// The `to` of a door that the editor has not joined to a map yet.
    pub const UNFINISHED: &str = "?";

    /// The tile that a player steps out onto from a door.
    pub fn front(door: Point, map: Size) -> Point {
        door + match door {
            Point { y, .. } if y == map.height - 1 => Point::new(0, -1),
            Point { x: 0, .. } => Point::new(1, 0),
            Point { x, .. } if x == map.width - 1 => Point::new(-1, 0),
            _ => Point::new(0, 1),
        }
    }

    /// Where the engine then lands, given the first door back and the size of its map.
    pub fn automatic_arrival(back: Point, map: Size) -> Point {
        back + Point::new(0, if back.y == map.height - 1 { -1 } else { 1 })
    }
}

impl Map {
    pub fn empty(size: Size) -> Self {
        Self {
            size,
            grids: std::array::from_fn(|_| Grid::empty(size)),
            spawn: size.centre(),
            ..Self::default()
        }
    }

    pub fn bounds(&self) -> Rect {
        self.size.at_zero()
    }

    /// The tiles of one edge that touch another map, whose corner is `offset` from this one's.
    pub fn edge_facing(&self, side: Dir, far: &Self, offset: Point) -> Option<Rect> {
        let facing = far.bounds().side(side.opposite(), 1).moved(offset.step(side.opposite()));
        self.bounds().side(side, 1).overlap(facing)
    }

    /// Whether a tile of an edge lets a player cross to or from another map, gates aside.
    pub fn lets_cross(&self, at: Point) -> bool {
        self[Layer::Solid].get(at) == 0 && self[Layer::Above].get(at) == 0
    }

    pub fn behavior(&self, at: Point) -> Behavior {
        Behavior::from_value(self[Layer::Behavior].get(at))
    }

    pub(super) fn write_fields<'a, S: Serializer>(&self, record: Record<'a, S>) -> Record<'a, S> {
        #[derive(Serialize)]
        struct Layers<'a> {
            ground: &'a Grid,
            decor: &'a Grid,
            above: &'a Grid,
        }
        let [ground, decor, above, solid, behavior, zone, gate] = &self.grids;
        record
            .always("id", &self.id)
            .always("name", &self.name)
            .always("width", &self.size.width)
            .always("height", &self.size.height)
            .always("layers", &Layers { ground, decor, above })
            .always("solid", solid)
            .always("behavior", behavior)
            .always("zone", zone)
            .always("gate", gate)
            .always("npcs", &self.npcs)
            .always("doors", &self.doors)
            .always("triggers", &self.triggers)
            .always("spawn", &self.spawn)
            .when_set("weather", &self.weather)
            .when_set("time", &self.time)
            .when_set("type", &self.kind)
            .when_set("dark", &self.dark)
            .when_set("song", &self.song)
            .when_set("battle", &self.battle)
            .when_set("outdoor", &self.outdoor)
            .when_set("region", &self.region)
    }
}

impl Index<Layer> for Map {
    type Output = Grid;

    fn index(&self, layer: Layer) -> &Grid {
        &self.grids[layer as usize]
    }
}

impl IndexMut<Layer> for Map {
    fn index_mut(&mut self, layer: Layer) -> &mut Grid {
        &mut self.grids[layer as usize]
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write_fields(Record::new(serializer, &self.extra)).end()
    }
}

impl Serialize for Door {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::new(serializer, &self.extra)
            .always("x", &self.at.x)
            .always("y", &self.at.y)
            .always("to", &self.to)
            .always("tx", &self.arrival.x)
            .always("ty", &self.arrival.y)
            .end()
    }
}

impl Serialize for Trigger {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::new(serializer, &self.extra)
            .always("id", &self.id)
            .always("x", &self.area.origin.x)
            .always("y", &self.area.origin.y)
            .always("w", &self.area.size.width)
            .always("h", &self.area.size.height)
            .always("name", &self.name)
            .always("once", &self.once)
            .when_set("after", &self.after)
            .when_set("until", &self.until)
            .always("actions", &self.actions)
            .end()
    }
}
