//! A city with its ids looked up, and the ways between its maps.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Board, Choices, Flag, Instruction, MapId, NpcId, Op, Parent, Person, StepId, TriggerId, Tripwire,
};
use crate::catalog::{Dir, Item, Layer, MapKind, PartOfDay, Role, Species, Term, TimeOfDay, kit, limits};
use crate::city::{Action, City, Door, Map, Point, Rect};

/// The kinds of [`Flag`] that are about one of the `npcs`.
const FLAGS_OF_A_PERSON: usize = 6;

/// A tile of one of the city's maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Spot {
    pub map: MapId,
    pub at: Point,
}

/// A step over a map's edge that leads onto another map, unless a gate is closed there.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub from: Point,
    pub dir: Dir,
    pub to: Spot,
}

/// A city, ready to be walked.
pub struct World<'c> {
    pub city: &'c City,
    /// One for each map.
    pub boards: Vec<Board>,
    pub crossings: Vec<Vec<Crossing>>,
    pub people: Vec<Vec<Person<'c>>>,
    pub triggers: Vec<Vec<Tripwire<'c>>>,
    /// For each map, the positions of those who walk up to a player that they see.
    pub watchers: Vec<Vec<usize>>,
    pub actions: Vec<Instruction<'c>>,
    /// Whether the Professor offers one, before the game starts.
    pub has_free_partner: bool,
    /// Those that the Professor has, if so.
    pub free_partners: Vec<Species>,
    pub has_shop: bool,
    /// For each map, the tile and the position of each of its `npcs`, sorted.
    residents: Vec<Vec<(Point, usize)>>,
    /// For each map, the numbers of its first flags of people and of triggers. The last entry ends them.
    first_flags: Vec<(usize, usize)>,
    /// For each step of the story, the step that opens its quest.
    prerequisites: Vec<Option<StepId>>,
    maps: FxHashMap<&'c str, MapId>,
    /// It also has the ids that are used and that no step has.
    steps: FxHashMap<&'c str, StepId>,
    step_count: usize,
    gates: FxHashMap<u32, StepId>,
    quests: FxHashMap<&'c str, usize>,
    /// For two maps, the tile of the first door from one to the other.
    first_doors: FxHashMap<(MapId, MapId), Point>,
}

/// Positions by key. Where two have the same key the first wins, as in the engine.
fn index<K: Eq + std::hash::Hash, Id>(
    id: fn(usize) -> Id,
    keys: impl DoubleEndedIterator<Item = K> + ExactSizeIterator,
) -> FxHashMap<K, Id> {
    keys.enumerate().rev().map(|(position, key)| (key, id(position))).collect()
}

impl<'c> World<'c> {
    pub fn new(city: &'c City) -> Self {
        let mut world = Self {
            city,
            boards: Vec::new(),
            crossings: Vec::new(),
            people: Vec::new(),
            triggers: Vec::new(),
            watchers: Vec::new(),
            actions: Vec::new(),
            has_free_partner: false,
            free_partners: kit::FREE_PARTNERS.into_iter().filter_map(Species::numbered).collect(),
            has_shop: city.maps.iter().flat_map(|map| &map.npcs).any(|npc| npc.role == Role::Shop),
            residents: Vec::new(),
            first_flags: Vec::new(),
            prerequisites: Vec::new(),
            step_count: city.story.len(),
            maps: index(
                MapId,
                MapId::enumerate(&city.maps)
                    .map(|(index, map)| if index == MapId::OUTSIDE { "" } else { &map.id }),
            ),
            steps: index(StepId, city.story.iter().map(|step| step.id.as_str())),
            gates: index(StepId, city.story.iter().map(|step| step.n as u32)),
            quests: index(usize::from, city.quests.iter().map(|quest| quest.id.as_str())),
            first_doors: FxHashMap::default(),
        };
        for (from, map) in MapId::enumerate(&city.maps) {
            for door in &map.doors {
                if let Some(to) = world.map(&door.to) {
                    world.first_doors.entry((from, to)).or_insert(door.at);
                }
            }
        }
        if world.is_playable() {
            world.boards = city.maps.iter().map(|map| Board::new(map, &world)).collect();
            world.crossings = MapId::range(city.maps.len()).map(|map| world.find_crossings(map)).collect();
            world.link();
        }
        world
    }

    /// Looks up the names in people, triggers, cutscenes and quests.
    fn link(&mut self) {
        let city = self.city;
        for (id, map) in MapId::enumerate(&city.maps) {
            let people =
                (0..map.npcs.len()).map(|index| self.link_person(NpcId { map: id, index })).collect();
            self.people.push(people);
            let firsts = index(usize::from, map.triggers.iter().map(|trigger| &trigger.id));
            let triggers = map.triggers.iter().enumerate().map(|(index, trigger)| Tripwire {
                trigger,
                after: self.intern(trigger.after.as_ref()),
                until: self.intern(trigger.until.as_ref()),
                spent: trigger
                    .once
                    .then(|| Flag::Triggered(TriggerId { map: id, index: firsts[&trigger.id] })),
                actions: self.compile(&trigger.actions, Parent::Trigger(TriggerId { map: id, index })),
            });
            let triggers = triggers.collect();
            self.triggers.push(triggers);
            self.watchers.push((0..map.npcs.len()).filter(|&index| map.npcs[index].watches()).collect());
            let mut residents: Vec<_> = map.npcs.iter().map(|npc| npc.at).zip(0..).collect();
            residents.sort_unstable();
            self.residents.push(residents);
        }
        self.prerequisites = StepId::range(city.story.len())
            .map(|step| self.quest_of(step).and_then(|quest| self.intern(city.quests[quest].after.as_ref())))
            .collect();
        let has_starter = self.actions.iter().any(|own| matches!(own.source, Action::Starter { .. }));
        self.has_free_partner = !has_starter && city.rules.partner != Some(false);
        let mut next = self.step_count;
        for map in &city.maps {
            self.first_flags.push((next, next + map.npcs.len() * FLAGS_OF_A_PERSON));
            next += map.npcs.len() * FLAGS_OF_A_PERSON + map.triggers.len();
        }
        self.first_flags.push((next, next));
    }

    fn link_person(&mut self, id: NpcId) -> Person<'c> {
        let npc = &self.city.maps[id.map].npcs[id.index];
        let gift = npc.gift.as_ref().filter(|gift| gift.count > 0);
        Person {
            npc,
            body: npc.body(),
            after: self.intern(npc.story.after.as_ref()),
            until: self.intern(npc.story.until.as_ref()),
            requires: self.intern(npc.story.requires.as_ref()),
            completes: self.intern(npc.story.completes.as_ref()),
            gift: gift.and_then(|gift| Some((Item::with_key(&gift.item)?, gift.count.unsigned_abs()))),
            script: self
                .compile(npc.script.as_ref().map_or(&[], |script| &script.actions), Parent::Script(id)),
        }
    }

    /// An id that no step has still gets a number, since someone's `completes` can mark it as done.
    pub(super) fn intern(&mut self, id: Option<&'c String>) -> Option<StepId> {
        let step = *self.steps.entry(id.filter(|id| !id.is_empty())?).or_insert(StepId(self.step_count));
        self.step_count = self.step_count.max(step.0 + 1);
        Some(step)
    }

    pub fn flag_count(&self) -> usize {
        self.first_flags.last().map_or(0, |&(end, _)| end)
    }

    /// A number of its own for each flag, below [`Self::flag_count`].
    pub fn flag_index(&self, flag: Flag) -> usize {
        let of_person =
            |id: NpcId, kind: usize| self.first_flags[id.map].0 + id.index * FLAGS_OF_A_PERSON + kind;
        match flag {
            Flag::Done(step) => step.0,
            Flag::Triggered(id) => self.first_flags[id.map].1 + id.index,
            Flag::Beaten(id) => of_person(id, 0),
            Flag::Taken(id) => of_person(id, 1),
            Flag::Approached(id) => of_person(id, 2),
            Flag::Played(id) => of_person(id, 3),
            Flag::Harvested(id) => of_person(id, 4),
            Flag::Woken(id) => of_person(id, 5),
        }
    }

    pub fn person(&self, id: NpcId) -> &Person<'c> {
        &self.people[id.map][id.index]
    }

    pub fn npc_ids(&self) -> impl Iterator<Item = NpcId> + use<'c> {
        let maps = MapId::enumerate(&self.city.maps);
        maps.flat_map(|(map, content)| (0..content.npcs.len()).map(move |index| NpcId { map, index }))
    }

    /// The positions of the `npcs` that the file puts on a tile, in order.
    pub fn residents(&self, map: MapId, at: Point) -> impl Iterator<Item = usize> + Clone {
        let all = &self.residents[map];
        let from_first = all[all.partition_point(|&(home, _)| home < at)..].iter();
        from_first.take_while(move |&&(home, _)| home == at).map(|&(_, index)| index)
    }

    /// The step without which another cannot be completed, because it opens its quest.
    pub fn prerequisite(&self, step: StepId) -> Option<StepId> {
        *step.of(&self.prerequisites)?
    }

    /// The level at which Pokémon stop growing.
    pub fn cap(&self, badges: u32) -> u8 {
        let caps = &self.city.rules.caps;
        caps.get(badges as usize).or(caps.last()).map_or(100, |&cap| super::battle::level(cap))
    }

    /// A map inherits no time from the outside map, and its evening counts as day.
    pub fn period(&self, map: MapId, choices: &mut impl Choices) -> PartOfDay {
        match self.city.maps[map].time {
            TimeOfDay::Day | TimeOfDay::Evening => PartOfDay::Day,
            TimeOfDay::Morning => PartOfDay::Morning,
            TimeOfDay::Night => PartOfDay::Night,
            TimeOfDay::Clock => choices.period(),
        }
    }

    /// Whether its maps are few and small enough to walk. If not, it has no boards.
    pub fn is_playable(&self) -> bool {
        let fits = |map: &Map| map.size.width.max(map.size.height) <= *limits::MAP_SIDE.end();
        (1..=limits::MAPS_HANDLED).contains(&self.city.maps.len()) && self.city.maps.iter().all(fits)
    }

    pub fn map(&self, id: &str) -> Option<MapId> {
        self.maps.get(id).copied()
    }

    pub fn step(&self, id: &str) -> Option<StepId> {
        self.steps.get(id).copied().filter(|&step| step.0 < self.city.story.len())
    }

    /// Every id that can be done, whether or not a step has it.
    pub fn step_ids(&self) -> impl Iterator<Item = (&'c str, StepId)> {
        self.steps.iter().map(|(&id, &step)| (id, step))
    }

    /// Whether the story has a step with this id, which a flag that only people set lacks.
    pub fn has_step(&self, step: StepId) -> bool {
        step.0 < self.city.story.len()
    }

    /// The step in a field that may be left out.
    pub fn step_in(&self, field: &Option<String>) -> Option<StepId> {
        self.step(field.as_ref()?)
    }

    /// The step that opens a gate. A number that no step has is open from the start.
    pub fn gate(&self, number: u32) -> Option<StepId> {
        self.gates.get(&number).copied().filter(|_| number != 0)
    }

    /// The side quest that a step is in. With an unknown one it counts as main story.
    pub fn quest_of(&self, step: StepId) -> Option<usize> {
        self.quests.get(self.city.story[step].quest.as_deref()?).copied()
    }

    /// The step that must be done before this one's quest opens.
    pub fn opener_of(&self, step: StepId) -> Option<StepId> {
        self.step_in(&self.city.quests[self.quest_of(step)?].after)
    }

    pub fn start(&self) -> Spot {
        let map = self.map(&self.city.start).unwrap_or(MapId::OUTSIDE);
        Spot { map, at: self.city.maps[map].spawn }
    }

    /// The first door that leads from one map to another.
    pub fn door_between(&self, from: MapId, to: MapId) -> Option<Point> {
        self.first_doors.get(&(from, to)).copied()
    }

    /// Where a door of the map `from` puts the player.
    pub fn arrival(&self, from: MapId, door: &Door) -> Option<Spot> {
        self.landing(from, door).map(|(spot, _)| spot)
    }

    /// The same, with the way that they then face.
    pub fn landing(&self, from: MapId, door: &Door) -> Option<(Spot, Dir)> {
        let map = self.map(&door.to)?;
        let far = &self.city.maps[map];
        let (at, facing) = match self.door_between(map, from) {
            _ if door.arrival.x >= 0 => (door.arrival, Dir::Down),
            Some(back) => {
                let at = Door::automatic_arrival(back, far.size);
                (at, if at.y < back.y { Dir::Up } else { Dir::Down })
            }
            None => (far.spawn, Dir::Down),
        };
        Some((Spot { map, at }, facing))
    }

    /// Each tile of a map that the game can put a player on, other than by a step or from a Save.
    pub fn arrivals(&self, map: MapId) -> impl Iterator<Item = Point> {
        let maps = MapId::enumerate(&self.city.maps);
        let doors = maps
            .flat_map(move |(from, own)| own.doors.iter().filter_map(move |door| self.arrival(from, door)));
        let warps = self.actions.iter().filter_map(|own| if let Op::Warp(to) = own.op { to } else { None });
        let ropes = MapId::range(self.city.maps.len()).filter_map(|from| self.rope_exit(from));
        let all = doors.chain(warps).chain(ropes).filter(move |spot| spot.map == map);
        all.map(|spot| spot.at).chain([self.city.maps[map].spawn])
    }

    fn is_outdoors(&self, map: MapId) -> bool {
        self.city.maps[map].kind.map_or(self.region(map).is_some(), |kind| kind == MapKind::Outdoor)
    }

    /// Where an Escape Rope leads from a map, unless that is outdoors. It follows the first door into each map
    /// back to the open air, whatever gates are closed.
    pub fn rope_exit(&self, mut map: MapId) -> Option<Spot> {
        if self.is_outdoors(map) {
            return None;
        }
        let maps = &self.city.maps;
        // Doors name the outside map by no id, so none is found that leads into it.
        for _ in maps {
            let way_in =
                MapId::range(maps.len()).find_map(|from| Some((from, self.door_between(from, map)?)));
            let Some((from, door)) = way_in.filter(|_| map != MapId::OUTSIDE) else { break };
            if self.is_outdoors(from) {
                let y = door.y.saturating_add(1).min(maps[from].size.height - 1);
                return Some(Spot { map: from, at: Point::new(door.x, y) });
            }
            map = from;
        }
        Some(Spot { map: MapId::OUTSIDE, at: maps[MapId::OUTSIDE].spawn })
    }

    /// Where a step over the edge of a map leads, unless a gate is closed there.
    pub fn crossing(&self, from: Spot, dir: Dir) -> Option<Spot> {
        let mut crossings = self.crossings[from.map].iter();
        crossings.find(|crossing| (crossing.from, crossing.dir) == (from.at, dir)).map(|crossing| crossing.to)
    }

    /// Where an outdoor map lies on the region.
    pub fn region(&self, index: MapId) -> Option<Rect> {
        let map = &self.city.maps[index];
        (index == MapId::OUTSIDE || map.outdoor)
            .then(|| map.size.at(map.region.filter(|_| index != MapId::OUTSIDE).unwrap_or_default()))
    }

    /// Each edge tile of a map that faces a tile of another, with the direction and that tile.
    pub fn facing_tiles(&self, map: MapId) -> impl Iterator<Item = (Point, Dir, Spot)> {
        let neighbours = MapId::range(self.city.maps.len())
            .filter_map(move |other| Some((self.region(map)?, other, self.region(other)?)));
        neighbours.flat_map(|(here, other, there)| {
            Dir::ALL.iter().flat_map(move |&dir| {
                let beyond = here.side(dir, 1).moved(Point::default().step(dir)).overlap(there);
                beyond.into_iter().flat_map(Rect::points).map(move |far| {
                    (far.step(dir.opposite()) - here.origin, dir, Spot { map: other, at: far - there.origin })
                })
            })
        })
    }

    /// Whether a tile at an edge can be crossed from or onto. A tree top can be walked behind, but not that.
    pub fn is_open_edge(&self, Spot { map, at }: Spot) -> bool {
        let map = &self.city.maps[map];
        map[Layer::Solid].get(at) == 0 && map[Layer::Above].get(at) == 0
    }

    fn find_crossings(&self, map: MapId) -> Vec<Crossing> {
        let is_open = |&(from, _, to): &(Point, Dir, Spot)| {
            self.is_open_edge(Spot { map, at: from }) && self.is_open_edge(to)
        };
        self.facing_tiles(map).filter(is_open).map(|(from, dir, to)| Crossing { from, dir, to }).collect()
    }
}
