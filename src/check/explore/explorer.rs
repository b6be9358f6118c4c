//! The fixed point: a worklist of maps, each visited again only when something that it waits for comes about.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Explored, Fact, Restrictions};
use crate::catalog::{Layer, kit};
use crate::check::context::{Context, Cue};
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Flag, Ground, MapId, NpcId, Spot, Spread, StepId, TriggerId};

pub struct Explorer<'e, 'c> {
    pub(super) context: &'e Context<'c>,
    /// `None` opens everything from the start.
    pub(super) restrictions: Option<&'e Restrictions>,
    pub(super) explored: Explored,
    pub(super) withheld: FxHashSet<Fact>,
    /// The steps that cannot be undone any more.
    pub(super) done: FxHashSet<StepId>,
    worklist: VecDeque<MapId>,
    /// It rises each time that all there is to reach has been, and a step or an item opens more.
    pub(super) stage: usize,
    /// The steps and items that the next stage begins with.
    earned: Vec<Fact>,
    /// For each fact that has not come about, the maps and cues that asked for it.
    waiting: FxHashMap<Fact, Vec<(MapId, Option<Cue>)>>,
    /// The cues that would do nothing new.
    settled: FxHashSet<Cue>,
    /// The triggers that can leave the player standing where they stepped in.
    passable: FxHashSet<TriggerId>,
    /// The cues that bring about `since`, each with where the player may be at its start.
    pub(super) turning_points: BTreeMap<Cue, TileSet>,
    /// What the cue that is being played has asked for in vain.
    pub(super) missing: Vec<Fact>,
}

impl<'e, 'c> Explorer<'e, 'c> {
    pub fn new(context: &'e Context<'c>, restrictions: Option<&'e Restrictions>) -> Self {
        let maps = &context.city.maps;
        let withheld = restrictions.iter().flat_map(|own| own.never.iter().copied().chain(own.since));
        let explored = Explored {
            spreads: vec![Spread::default(); maps.len()],
            done: vec![restrictions.is_none(); context.city.story.len()],
            met: maps.iter().map(|map| vec![None; map.npcs.len()]).collect(),
            battled: FxHashMap::default(),
            played: maps.iter().map(|map| vec![false; map.triggers.len()]).collect(),
            order: Vec::new(),
            facts: kit::STARTING_ITEMS.iter().map(|&(item, _)| (Fact::Item(item), 0)).collect(),
        };
        Self {
            context,
            restrictions,
            explored,
            withheld: withheld.collect(),
            done: FxHashSet::default(),
            worklist: VecDeque::new(),
            stage: 0,
            earned: Vec::new(),
            waiting: FxHashMap::default(),
            settled: FxHashSet::default(),
            passable: FxHashSet::default(),
            turning_points: BTreeMap::new(),
            missing: Vec::new(),
        }
    }

    pub(super) fn afford(&self, effort: usize) -> Option<()> {
        if self.restrictions.is_some() { self.context.afford(effort) } else { Some(()) }
    }

    pub fn saturate(&mut self) -> Option<()> {
        loop {
            while let Some(map) = self.worklist.pop_front() {
                self.visit(map)?;
            }
            if !self.next_stage() {
                return Some(());
            }
        }
    }

    /// Forgets where the player has been, and goes on from wherever `since` can leave them.
    pub fn restart_from(&mut self, since: Fact, done: &[StepId]) -> Option<()> {
        self.withheld.remove(&since);
        let turning_points = mem::take(&mut self.turning_points);
        self.explored.spreads.fill(Spread::default());
        self.explored.order.clear();
        // What a cutscene brings about can open the way for its own later steps.
        loop {
            let known = self.explored.facts.len();
            for (&cue, from) in &turning_points {
                let ground = self.ground(cue.map())?;
                self.play(cue, &ground, from)?;
            }
            self.next_stage();
            if self.explored.facts.len() == known {
                break;
            }
        }
        self.done = done.iter().copied().filter(|&step| self.explored.has(Fact::done(step))).collect();
        self.explored.facts.retain(|fact, _| !matches!(fact, Fact::Action(_)));
        self.settled.clear();
        self.passable.clear();
        for (met, played) in self.explored.met.iter_mut().zip(&mut self.explored.played) {
            met.fill(None);
            played.fill(false);
        }
        Some(())
    }

    /// Says whether there is one.
    fn next_stage(&mut self) -> bool {
        let known = self.explored.facts.len();
        for fact in mem::take(&mut self.earned) {
            self.establish(fact);
        }
        self.stage += 1;
        self.explored.facts.len() > known
    }

    pub(super) fn gain(&mut self, fact: Fact) {
        match fact {
            _ if self.restrictions.is_none() || self.withheld.contains(&fact) => {}
            Fact::Flag(Flag::Done(_)) | Fact::Item(_) => self.earned.push(fact),
            Fact::Flag(_) | Fact::Pokemon(_) | Fact::Action(_) | Fact::Displaced(_) => self.establish(fact),
        }
    }

    fn establish(&mut self, fact: Fact) {
        self.explored.facts.entry(fact).or_insert(self.stage);
        if let Fact::Flag(Flag::Done(step)) = fact
            && let Some(done) = self.explored.done.get_mut(step.0)
        {
            *done = true;
        }
        for (map, cue) in self.waiting.remove(&fact).unwrap_or_default() {
            if let Some(cue) = cue {
                self.settled.remove(&cue);
            }
            self.enqueue(map);
        }
    }

    /// Has a map visited again once any of what was asked for in vain comes about.
    pub(super) fn await_missing(&mut self, map: MapId, cue: Option<Cue>) {
        for fact in self.missing.drain(..) {
            self.waiting.entry(fact).or_default().push((map, cue));
        }
    }

    pub(super) fn settle(&mut self, cue: Cue) {
        self.settled.insert(cue);
    }

    fn enqueue(&mut self, map: MapId) {
        if self.explored.reaches(map) && !self.worklist.contains(&map) {
            self.worklist.push_back(map);
        }
    }

    pub fn arrive(&mut self, Spot { map, at }: Spot) {
        // An arrival off the map is reported as that, and is taken for one at its edge.
        let last = self.context.city.maps[map].bounds().last();
        let at = Point::new(at.x.clamp(0, last.x), at.y.clamp(0, last.y));
        if !self.explored.spreads[map].stood.contains(at) {
            self.stand(map, &Rect::tile(at).into());
        }
    }

    pub(super) fn stand(&mut self, map: MapId, tiles: &TileSet) {
        if tiles.without(&self.explored.spreads[map].stood).is_empty() {
            return;
        }
        if !self.explored.reaches(map) {
            self.explored.order.push((map, self.stage));
        }
        let stood = &mut self.explored.spreads[map].stood;
        *stood = stood.or(tiles);
        self.enqueue(map);
    }

    fn is_open(&mut self, gate: StepId) -> bool {
        if !self.explored.done[gate] {
            self.missing.push(Fact::done(gate));
        }
        self.explored.done[gate]
    }

    /// The map with only what is certainly in the way.
    fn ground(&mut self, map: MapId) -> Option<Ground<'e>> {
        let context = self.context;
        let (content, board, cast) = (&context.city.maps[map], &context.world.boards[map], context.cast(map));
        self.afford(content.size.height as usize * 8 + content.triggers.len() * 16 + cast.size)?;
        let mut ground = Ground { occupied: cast.fixed.clone(), ..Ground::open(content, board) };
        if !board.ice.is_empty() || !board.push.is_empty() {
            let anywhere = if cast.moves.contains(&true) { &board.all } else { &cast.passing };
            ground.doubtful = anywhere.or(&board.gated).or(&board.surf).or(&board.triggers);
        }
        let Some(restrictions) = self.restrictions else { return Some(ground) };
        for (&step, tiles) in &board.gates {
            if !self.is_open(step) {
                ground.closed = ground.closed.or(tiles);
            }
        }
        self.await_missing(map, None);
        for (index, npc) in content.npcs.iter().enumerate() {
            let displaced = Fact::Displaced(NpcId { map, index });
            let may_block = npc.blocks() && !npc.roams() && !ground.occupied.contains(npc.at);
            if may_block && !self.explored.has(displaced) {
                if self.always(map, |turn| turn.takes_up_tile(index))? {
                    ground.occupied.insert(npc.at);
                    self.missing.push(displaced);
                    self.await_missing(map, None);
                }
                self.missing.clear();
            }
        }
        if let Some((_, tiles)) = restrictions.shunned.as_ref().filter(|shunned| shunned.0 == map) {
            ground.occupied = ground.occupied.or(tiles);
        }
        Some(ground)
    }

    /// The triggers that are certain to play, and are not yet known to let the player walk on. Each comes
    /// with the tiles where no door and no other trigger goes first.
    fn checkpoints(&mut self, map: MapId) -> Option<Vec<(TriggerId, TileSet)>> {
        let (context, mut checkpoints) = (self.context, Vec::new());
        if self.restrictions.is_none() {
            return Some(checkpoints);
        }
        let mut taken = context.world.boards[map].doorways.clone();
        for (index, trigger) in context.city.maps[map].triggers.iter().enumerate() {
            let id = TriggerId { map, index };
            if !self.passable.contains(&id) && self.always(map, |turn| turn.is_armed(index))? {
                checkpoints.push((id, TileSet::from(trigger.area).without(&taken)));
                self.await_missing(map, None);
            }
            self.missing.clear();
            taken.add(trigger.area);
        }
        Some(checkpoints)
    }

    fn visit(&mut self, map: MapId) -> Option<()> {
        let (mut ground, checkpoints) = (self.ground(map)?, self.checkpoints(map)?);
        let halts = checkpoints.iter().fold(TileSet::default(), |all, (_, tiles)| all.or(tiles));
        let (spread, walled) = (&mut self.explored.spreads[map], ground.occupied.or(&halts));
        let occupied = mem::replace(&mut ground.occupied, walled);
        ground.spread(spread);
        ground.occupied = occupied;
        if !halts.is_empty() {
            spread.stepped = spread.stepped.or(&ground.fringe(&spread.stood).and(&halts));
        }
        let spread = spread.clone();
        self.leave(map, &spread);
        let floor = spread.stepped.without(&ground.board.doors);
        self.play_triggers(map, &ground, &floor, &checkpoints)?;
        self.meet_people(map, &ground, &spread.stood, &floor)
    }

    fn leave(&mut self, map: MapId, Spread { stood, stepped }: &Spread) {
        let (world, maps) = (&self.context.world, &self.context.city.maps);
        let doors = maps[map].doors.iter().filter(|door| stepped.contains(door.at));
        for spot in doors.filter_map(|door| world.arrival(map, door)) {
            self.arrive(spot);
        }
        for crossing in world.crossings[map].iter().filter(|crossing| stood.contains(crossing.from)) {
            let gate = world.gate(maps[crossing.to.map][Layer::Gate].get(crossing.to.at));
            if gate.is_none_or(|step| self.is_open(step)) {
                self.arrive(crossing.to);
            }
        }
        self.missing.dedup();
        self.await_missing(map, None);
    }

    fn play_triggers(
        &mut self,
        map: MapId,
        ground: &Ground,
        floor: &TileSet,
        checkpoints: &[(TriggerId, TileSet)],
    ) -> Option<()> {
        for (index, trigger) in ground.map.triggers.iter().enumerate() {
            let id = TriggerId { map, index };
            if self.settled.contains(&Cue::Trigger(id)) || !floor.meets(trigger.area) {
                continue;
            }
            let from = floor.and(&trigger.area.into());
            let played = self.play(Cue::Trigger(id), ground, &from)?;
            self.explored.played[map][index] |= played.has_started || trigger.actions.is_empty();
            let is_checkpoint = checkpoints.binary_search_by_key(&id, |own| own.0).is_ok();
            if is_checkpoint && !played.ends.and(&from).is_empty() {
                self.passable.insert(id);
                self.enqueue(map);
            }
        }
        Some(())
    }

    fn meet_people(&mut self, map: MapId, ground: &Ground, stood: &TileSet, floor: &TileSet) -> Option<()> {
        let cast = self.context.cast(map);
        for (index, range) in cast.ranges.iter().enumerate() {
            let id = NpcId { map, index };
            let mut from: TileSet =
                range.sight.iter().filter(|&&at| floor.contains(at)).map(|&at| Rect::tile(at)).collect();
            if !from.is_empty() && self.always(map, |turn| !turn.is_watching(index))? {
                from = TileSet::default();
                self.await_missing(map, None);
            }
            self.missing.clear();
            if !from.is_empty() && cast.moves[index] {
                self.gain(Fact::Displaced(id));
            }
            if self.settled.contains(&Cue::Talk(id)) {
                continue;
            }
            for &at in range.talking.iter().filter(|&&at| stood.contains(at)) {
                from.insert(at);
            }
            if !from.is_empty() && self.play(Cue::Talk(id), ground, &from)?.has_started {
                self.explored.met[map][index].get_or_insert(self.stage);
            }
        }
        Some(())
    }
}
