//! Which tiles and people of one map the model has to look at.
//!
//! Most tiles are quiet: a step onto one does nothing that matters, so those that hang together are one place.
//! Most people stand on open floor, where it makes no difference whether they are there or a few tiles on.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::choreography::{Choreography, haunt};
use super::precision::{Level, Precision};
use super::relevance::{Relevance, is_plain_trainer};
use crate::catalog::{Behavior, Dir, Layer, Role, Term, kit};
use crate::city::{Actor, Point, Rect, TileSet};
use crate::engine::{ActionId, Asset, Board, Body, MapId, NpcId, Person, Pose, World};
use crate::prove::sokoban::pushable_boulders;

pub struct Layout {
    pub level: Level,
    /// Boulders aside, where a step does nothing that the model follows. It is land and surf water.
    pub quiet: TileSet,
    /// Where a step can set something off that the model follows.
    pub eventful: TileSet,
    /// What a step can be aimed at to some purpose.
    pub enterable: TileSet,
    /// Land with nothing on it, though someone may be looking.
    pub open: TileSet,
    /// What a player can stand on, if all that can go has gone.
    pub floor: TileSet,
    /// Where a player can be put, which may be in a wall.
    arrivals: TileSet,
    /// Where someone standing can stop a slide or a scripted step, and so send a player somewhere new.
    pub fragile: TileSet,
    /// Whether anything moves the player but their own steps and jumps.
    pub moves_player: bool,
    /// Whether a cutscene does.
    pub walks_player: bool,
    pub parts: Vec<Part>,
    /// For each trigger, whether it is ever of any account.
    pub live_triggers: Vec<bool>,
    /// The positions of the boulders that can be pushed at all.
    pub boulders: Vec<usize>,
    pub boulder_homes: TileSet,
    /// The tiles of water before a ledge, which only a player who is not afloat can jump.
    pub wading: TileSet,
    /// Whether leaving the Water types in the box can take a player somewhere new.
    pub minds_swimmers: bool,
    /// Whether the water that is quiet has only water round it.
    pub has_shore: bool,
    pub has_rope_exit: bool,
    /// The actions that walk someone who leaves in the same cutscene, and who that is. They are not played.
    pub passing_walks: FxHashMap<ActionId, usize>,
    /// The tiles of zones on which a wild Pokémon adds nothing to those that can be met on quiet tiles on the way.
    pub near_hunts: TileSet,
    pub has_detailed_battles: bool,
    /// The poses on loading the map. An assumed map has all that can move out of the way.
    pub fresh_poses: Vec<Pose>,
}

/// What one of the `npcs` is to the model.
#[derive(Clone, Copy, Default)]
pub struct Part {
    /// Whether talking to them can change anything that matters.
    pub matters: bool,
    /// Whether a talk plays out differently from different sides.
    pub is_staged: bool,
    /// Whether their flags are followed. If not, they are a wall that sees nobody.
    pub is_tracked: bool,
    /// Whether their leaving their tile opens no way.
    pub is_forgettable: bool,
    /// Whether the model never forgets where they are.
    pub is_followed: bool,
    /// Whether their looking elsewhere can let a player by unseen.
    pub guards: bool,
    /// Whether they can be somewhere else than at home.
    pub can_move: bool,
    /// Whether each step of their wandering or patrol is followed.
    pub roams: bool,
    /// All that the cutscenes which walk them may cover.
    pub scenes: Option<Rect>,
    /// Whether they are a trainer whose battle changes nothing but the money, and are taken to be beaten. A player
    /// who is stopped by one wins, saves and continues, and is then in the state that the model has.
    pub is_extra: bool,
    /// Whether their leaving their tile can uncover someone, or water to fish in.
    pub is_cover: bool,
    /// Whether a cutscene may walk them on from where they have come to.
    pub is_rewalked: bool,
    /// Whether they can be led all over their floor, where all that they can do is to be in the way. They are then
    /// never adrift. A battle that a player has with them there could as well be had at home, since closing the game
    /// leads back there with any later progress.
    pub drifts_unseen: bool,
    /// Whether their own script walks the player.
    pub leads: bool,
}

/// Whether taking a tile out of a set leaves its neighbours joined, right round it.
pub fn is_bypassed(tiles: &TileSet, at: Point) -> bool {
    const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let ring = RING.map(|(x, y)| tiles.contains(at + Point::new(x, y)));
    let is_last_of_its_arc = |&side: &usize| ring[side] && !(ring[side + 1] && ring[(side + 2) % 8]);
    [0, 2, 4, 6].iter().filter(|side| is_last_of_its_arc(side)).count() <= 1
}

impl Layout {
    pub fn new(world: &World, relevance: &Relevance, precision: &Precision, map: MapId) -> Self {
        let (board, people, level) = (&world.boards[map], &world.people[map], precision.level(map));
        let dance = Choreography::of(world, map);
        let mut parts: Vec<_> = people.iter().map(|person| Part::of(world, relevance, person)).collect();
        let handover = precision.handover.as_ref();
        for id in handover.iter().flat_map(|own| &own.people).filter(|id| id.map == map) {
            (parts[id.index].matters, parts[id.index].is_tracked) = (true, true);
        }
        for &index in &dance.walkers {
            parts[index].can_move |= people[index].body == Body::Figure;
        }
        for (index, (person, part)) in
            people.iter().zip(&mut parts).enumerate().filter(|_| !dance.walkers.is_empty())
        {
            part.is_rewalked = dance.rewalked.contains(&index)
                || dance.walkers.contains(&index) && (person.npc.watches() || person.npc.roams());
        }
        for &index in dance.foes.iter().filter(|&&index| index < people.len()) {
            parts[index].is_tracked = true;
        }
        for &(owner, area, ref actors) in &dance.scenes {
            if let Some(owner) = owner {
                (parts[owner].is_staged, parts[owner].leads) = (true, actors.contains(&Actor::Player));
            }
            for &actor in actors {
                if let Actor::Npc(index) = actor
                    && let Some(part) = parts.get_mut(index)
                {
                    part.scenes = Some(part.scenes.map_or(area, |known| known.around(area)));
                }
            }
        }

        let slides = board.ice.or(&board.push);
        let counts_money = relevance.assets.contains(&Asset::Money);
        for (index, (person, part)) in people.iter().zip(&mut parts).enumerate() {
            part.is_cover = is_cover(world, NpcId { map, index });
            part.is_tracked |= part.is_cover;
            part.is_followed = precision.follows(NpcId { map, index });
            // Being stopped turns a player, and so steers a slide.
            let sees_slides = if person.npc.roams() {
                !slides.is_empty()
            } else {
                board.sight(person.npc.at, person.npc.dir).any(|at| slides.contains(at))
            };
            part.is_extra = relevance.has_many_trainers
                && is_plain_trainer(person)
                && !(part.is_tracked || part.scenes.is_some() || sees_slides)
                && !(precision.people.contains(&NpcId { map, index })
                    || level != Level::Coarse
                    || counts_money && precision.counts_prizes);
        }
        let mut live_triggers = live_triggers(world, relevance, map, &slides);
        for id in handover.iter().flat_map(|own| &own.triggers).filter(|id| id.map == map) {
            live_triggers[id.index] = true;
        }
        let mut special = slides.or(&board.ledges).or(&board.doorways).or(&board.gated);
        for (own, _) in world.triggers[map].iter().zip(&live_triggers).filter(|&(_, &is_live)| is_live) {
            special.add(own.trigger.area);
        }
        let content = &world.city.maps[map];
        let is_before_ledge =
            |&at: &Point| Dir::ALL.iter().any(|&dir| content.behavior(at.step(dir)) == Behavior::Ledge(dir));
        let wading: TileSet = board
            .ledges
            .neighbours()
            .and(&board.surf)
            .points()
            .filter(is_before_ledge)
            .map(Rect::tile)
            .collect();
        special = special.or(&wading);
        let has_shore = precision.shores.contains(&map);
        if has_shore {
            let land = board.all.without(&board.surf).or(&board.homes);
            let edges: TileSet = world.crossings[map].iter().map(|own| Rect::tile(own.from)).collect();
            special = special.or(&land.neighbours().or(&edges).and(&board.surf));
        }
        let is_fixed = |index: usize| !parts[index].can_move && !can_vanish(&people[index]);
        let homes = |test: &dyn Fn(usize) -> bool| -> TileSet {
            let bodies = (0..people.len()).filter(|&index| people[index].body != Body::None && test(index));
            bodies.map(|index| Rect::tile(people[index].npc.at)).collect()
        };
        let passable = board.passable();
        let floor = passable.without(&board.ledges).without(&homes(&is_fixed));
        let open = passable.without(&board.surf).without(&special).without(&homes(&|_| true));
        let walks_player = dance.scenes.iter().any(|(.., actors)| actors.contains(&Actor::Player));
        let mut layout = Self {
            level,
            quiet: passable.without(&special),
            eventful: slides.or(&board.doorways).or(&special.and(&board.triggers)),
            enterable: passable.or(&board.ledges),
            open,
            floor,
            arrivals: world.arrivals(map).map(Rect::tile).collect(),
            fragile: if slides.is_empty() { TileSet::default() } else { slides.or(&slides.neighbours()) },
            moves_player: !slides.is_empty() || walks_player,
            walks_player,
            boulder_homes: homes(&|index| people[index].npc.is_boulder()),
            parts,
            live_triggers,
            boulders: Vec::new(),
            minds_swimmers: !wading.is_empty() || !slides.neighbours().and(&board.surf).is_empty(),
            wading,
            has_shore,
            has_rope_exit: world.rope_exit(map).is_some(),
            passing_walks: dance
                .passing_walks
                .iter()
                .copied()
                .filter(|&(_, index)| !precision.follows(NpcId { map, index }))
                .collect(),
            near_hunts: TileSet::default(),
            has_detailed_battles: precision.battles.contains(&map),
            fresh_poses: Vec::new(),
        };
        for (_, area, actors) in &dance.scenes {
            let is_delicate = |&actor: &Actor| match actor {
                Actor::Player => true,
                Actor::Npc(index) => {
                    index < people.len() && !layout.stands_aside(world, NpcId { map, index })
                }
            };
            if actors.iter().any(is_delicate) {
                layout.fragile.add(*area);
            }
        }
        for index in 0..people.len() {
            layout.settle(world, relevance, precision, NpcId { map, index });
        }
        layout.mark_tiles(world, map);
        layout.near_hunts = layout.find_near_hunts(world, map);
        layout.boulders = pushable_boulders(world, map, &layout.floor);
        for (index, person) in people.iter().enumerate().filter(|_| level == Level::Assumed) {
            let part = layout.parts[index];
            if part.can_move || person.npc.role == Role::Obstacle && !part.is_forgettable {
                layout.fresh_poses.push(Pose { is_cleared: true, ..Pose::home(index, person.npc) });
            }
        }
        layout
    }

    /// Whether someone's tile is plain floor that leads to nothing but the open floor round it.
    pub fn stands_aside(&self, world: &World, id: NpcId) -> bool {
        let (board, at) = (&world.boards[id.map], world.person(id).npc.at);
        board.bears_people(at)
            && self.quiet.contains(at)
            && world.residents(id.map, at).all(|index| {
                index == id.index
                    || world.people[id.map][index].body == Body::Figure
                        && !world.people[id.map][index].npc.can_be_cleared()
            })
            && self.leads_to_nothing(world, id.map, at, id.index)
            && at.neighbours().any(|next| self.open.contains(next))
            && is_bypassed(&self.open, at)
    }

    /// Whether someone on watch sees all the ways to anything.
    fn guards(&self, world: &World, id: NpcId) -> bool {
        let npc = world.person(id).npc;
        let sight: TileSet = world.boards[id.map].sight(npc.at, npc.dir).map(Rect::tile).collect();
        let (line, floor) = (sight.or(&Rect::tile(npc.at).into()), self.open.without(&sight));
        let sides = line.neighbours().and(&floor);
        let mut joined: TileSet = sides.first().into_iter().map(Rect::tile).collect();
        joined.flood(&floor);
        let is_plain =
            |at: Point| self.open.contains(at) && self.leads_to_nothing(world, id.map, at, id.index);
        !sides.without(&joined).is_empty() || !sight.points().all(is_plain)
    }

    /// Whether a player has nothing to do on a tile but walk on over open floor, or talk to `occupant`.
    pub fn leads_to_nothing(&self, world: &World, map: MapId, at: Point, occupant: usize) -> bool {
        let board = &world.boards[map];
        at.neighbours().all(|next| {
            let is_idle = |index: usize| index == occupant || !self.parts[index].matters;
            let is_wall = !self.floor.contains(next)
                && !self.arrivals.contains(next)
                && !board.ledges.contains(next)
                && !board.counters.contains(next);
            let is_home = world.people[map][occupant].npc.at == next;
            world.residents(map, next).all(is_idle)
                && (self.open.contains(next) || is_home || is_wall && !board.zones.contains(next))
                && (board.all.contains(next) || world.crossings[map].iter().all(|own| own.from != at))
        })
    }

    /// Whether open floor joins someone's home to a tile.
    pub fn is_on_same_floor(&self, home: Point, at: Point) -> bool {
        let mut tiles = TileSet::from(Rect::tile(home));
        tiles.flood(&self.open);
        tiles.contains(at)
    }

    /// Decides how closely someone is followed.
    fn settle(&mut self, world: &World, relevance: &Relevance, precision: &Precision, id: NpcId) {
        let (board, person, mut part) = (&world.boards[id.map], world.person(id), self.parts[id.index]);
        let npc = person.npc;
        if !part.matters && !part.can_move && !part.is_tracked && !can_vanish(person) && !npc.watches() {
            // A sign or a hidden item still answers in place of whoever shares its tile.
            self.parts[id.index].is_tracked = world.residents(id.map, npc.at).count() > 1;
            return;
        }
        let is_coarse = !precision.people.contains(&id)
            && (matches!(self.level, Level::Coarse | Level::Assumed)
                || self.level == Level::Exact
                    && npc.roams()
                    && !npc.watches()
                    && self.boulder_homes.is_empty());
        let is_harmless = match person.body {
            Body::None => world.residents(id.map, npc.at).count() == 1,
            // It can be cleared again from any side, unless the HM can be lost or a jump lands on it.
            Body::Obstacle(field) => {
                !npc.is_boulder()
                    && !relevance.named.contains(&Asset::Item(field.hm()))
                    && board.bears_people(npc.at)
                    && self.quiet.contains(npc.at)
                    && world.residents(id.map, npc.at).count() == 1
                    && npc.at.neighbours().all(|next| !board.ledges.contains(next))
            }
            Body::Item | Body::Figure => self.stands_aside(world, id),
        };
        part.is_forgettable =
            is_coarse && is_harmless && !part.is_cover && !self.fragile.meets(haunt(person));
        part.roams =
            npc.roams() && !part.is_forgettable && precision.follows(id) && self.level != Level::Assumed;
        let is_open_floor =
            |at: Point| self.open.contains(at) && !self.fragile.contains(at) && is_bypassed(&self.open, at);
        let sees_open_floor = || npc.roams() || board.sight(npc.at, npc.dir).all(is_open_floor);
        part.drifts_unseen = npc.watches()
            && !part.is_followed
            && part.scenes.is_none()
            && (is_plain_trainer(person) || !part.matters && part.is_forgettable && sees_open_floor());
        if part.is_extra {
            part.matters &= relevance.counts(kit::VS_SEEKER);
            part.is_forgettable &= sees_open_floor();
            return self.parts[id.index] = part;
        }
        part.is_tracked |= part.matters || !part.is_forgettable || npc.watches() && !sees_open_floor();
        part.guards = part.is_tracked && npc.watches() && self.guards(world, id);
        // Whoever is in the way or on watch may leave or stop that when they are talked to.
        part.matters |= part.is_tracked && (npc.watches() || npc.role == Role::Item);
        self.parts[id.index] = part;
    }

    fn mark_tiles(&mut self, world: &World, map: MapId) {
        let board = &world.boards[map];
        let (mut noisy, mut walls) = (TileSet::default(), TileSet::default());
        for (index, (person, part)) in world.people[map]
            .iter()
            .zip(&self.parts)
            .enumerate()
            .filter(|(_, (person, _))| person.body != Body::None)
        {
            let npc = person.npc;
            if !(npc.is_boulder() || self.level == Level::Assumed && part.can_move) {
                noisy.insert(npc.at);
                if !part.is_tracked && (part.is_forgettable || !part.is_extra)
                    || !part.can_move && !can_vanish(person)
                {
                    walls.insert(npc.at);
                }
            }
            for at in board.sight(npc.at, npc.dir).filter(|_| npc.watches()) {
                if part.is_tracked && !npc.roams() {
                    noisy.insert(at);
                    self.eventful.insert(at);
                }
            }
            if part.roams {
                let range = self.range(world, NpcId { map, index });
                noisy = noisy.or(&if npc.watches() { in_view(board, &range) } else { range });
            }
        }
        self.quiet = self.quiet.without(&noisy);
        // A boulder can be pushed off any tile.
        self.enterable = self.enterable.without(&walls).or(&self.boulder_homes);
    }

    /// A patch of quiet tiles with a zone in it serves the tiles round it, and the whole map if every way in leads
    /// to such a patch.
    fn find_near_hunts(&self, world: &World, map: MapId) -> TileSet {
        let (board, zones, mut served) =
            (&world.boards[map], &world.city.maps[map][Layer::Zone], TileSet::default());
        let edges = || world.crossings[map].iter().map(|crossing| crossing.from);
        for number in zones.runs().map(|(_, number)| number).collect::<BTreeSet<_>>() {
            let zone = zones.select(|own| own == number);
            for medium in [board.all.without(&board.surf), board.surf.clone()] {
                let quiet = self.quiet.without(&self.boulder_homes).and(&medium);
                let mut ground = zone.and(&quiet).and(&quiet.neighbours());
                ground.flood(&quiet);
                let near = ground.or(&ground.neighbours()).and(&medium);
                let is_on_every_way =
                    !ground.is_empty() && self.arrivals.points().chain(edges()).all(|at| near.contains(at));
                served = served.or(&zone.and(if is_on_every_way { &medium } else { &near }));
            }
        }
        served
    }

    /// All that someone can be led to. One who walks up is stopped only by what stops their sight.
    pub fn floor_of(&self, world: &World, id: NpcId) -> TileSet {
        let (board, npc) = (&world.boards[id.map], world.person(id).npc);
        let mut tiles = TileSet::from(Rect::tile(npc.at));
        tiles.flood(&board.floor(if npc.watches() { Actor::Player } else { Actor::Npc(id.index) }));
        tiles
    }

    /// Whether someone's being led about could change where a slide or a walk ends.
    pub fn can_interfere(&self, world: &World, id: NpcId) -> bool {
        let has_walks =
            || self.parts.iter().any(|part| part.roams || part.scenes.is_some() && part.minds_detours());
        has_walks() || !self.fragile.is_empty() && !self.floor_of(world, id).and(&self.fragile).is_empty()
    }

    /// All that someone might stand on after one walk. One who watches can be turned any way by a talk.
    pub fn range(&self, world: &World, id: NpcId) -> TileSet {
        let (board, person) = (&world.boards[id.map], world.person(id));
        let (mut range, mut area) = (TileSet::from(Rect::tile(person.npc.at)), TileSet::from(haunt(person)));
        area.add(self.parts[id.index].scenes.unwrap_or_default());
        range.flood(&self.floor.without(&board.surf).and(&area));
        if person.npc.watches() && !person.npc.roams() { in_view(board, &range) } else { range }
    }
}

impl Part {
    /// Whether it can make a difference that a walk of theirs ends somewhere else than planned.
    pub fn minds_detours(self) -> bool {
        !self.is_forgettable || self.matters
    }

    fn of(world: &World, relevance: &Relevance, person: &Person) -> Self {
        let npc = person.npc;
        Self {
            matters: person.completes.is_some()
                || relevance.has_live(person.script)
                || relevance.has_service(world, person),
            can_move: npc.roams() || npc.is_boulder() || npc.watches(),
            ..Self::default()
        }
    }
}

fn is_cover(world: &World, id: NpcId) -> bool {
    let (person, board) = (world.person(id), &world.boards[id.map]);
    // A figure who takes over from another at some step is not there with them.
    let takes_turns = |first: &Person, second: &Person| first.until.is_some() && first.until == second.after;
    let may_meet = |index: usize| {
        let other = &world.people[id.map][index];
        index != id.index
            && !other.npc.is_understudy()
            && !takes_turns(person, other)
            && !takes_turns(other, person)
    };
    let at = person.npc.at;
    !person.npc.is_understudy()
        && (world.residents(id.map, at).any(may_meet)
            || board.zones.contains(at) && board.is_fishable(&world.city.maps[id.map], at))
}

fn can_vanish(person: &Person) -> bool {
    person.after.is_some() || person.until.is_some() || person.npc.can_be_cleared()
}

/// Some tiles, and all that can be seen from them.
pub fn in_view(board: &Board, tiles: &TileSet) -> TileSet {
    let mut seen = tiles.clone();
    for from in tiles.points() {
        for at in Dir::ALL.iter().flat_map(|&dir| board.sight(from, dir)) {
            seen.insert(at);
        }
    }
    seen
}

/// A trigger that only talks still hides whatever else would happen on its tiles.
fn live_triggers(world: &World, relevance: &Relevance, map: MapId, slides: &TileSet) -> Vec<bool> {
    let (board, triggers) = (&world.boards[map], &world.triggers[map]);
    if triggers.is_empty() {
        return Vec::new();
    }
    let mut busy = slides.clone();
    for person in world.watchers[map].iter().map(|&index| &world.people[map][index]) {
        if person.npc.roams() {
            busy.add(haunt(person).grown(Board::SIGHT));
        }
        for at in board.sight(person.npc.at, person.npc.dir) {
            busy.insert(at);
        }
    }
    for own in triggers.iter().filter(|own| relevance.has_live(own.actions)) {
        busy.add(own.trigger.area);
    }
    triggers.iter().map(|own| !own.actions.is_empty() && busy.meets(own.trigger.area)).collect()
}
