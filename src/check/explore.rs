//! How far a player could get, given the benefit of every doubt.
//!
//! Nothing is ever lost or used up here, every question may be answered either way, and whoever might
//! step aside does. So what this does not reach, no player can; what it does reach, one probably can.

use std::collections::{HashSet, VecDeque};

use super::subject::{Subject, Who};
use crate::catalog::{Layer, Role};
use crate::city::{Action, Actor, Check, Point, Rect, TileSet};
use crate::engine::{Ground, Spot, Spread};

/// What the player is kept from.
#[derive(Default)]
pub struct Restrictions {
    /// Steps that are never done.
    pub never: Vec<usize>,
    /// Steps that are done from the start.
    pub done: Vec<usize>,
    /// An item that is never had.
    pub lacking: Option<&'static str>,
    /// A trigger that is never stepped into.
    pub shunned: Option<(usize, Rect)>,
    /// No cutscene that hands out a Pokémon is played.
    pub no_partner: bool,
}

/// What was reached.
pub struct Explored {
    pub spreads: Vec<Spread>,
    pub done: Vec<bool>,
    /// For each map and each of its `npcs`, the stage of the story at which they were first met.
    pub met: Vec<Vec<Option<usize>>>,
    /// For each map and each of its triggers, whether it was played.
    pub played: Vec<Vec<bool>>,
    /// The maps in the order that they were reached, each with that stage.
    pub order: Vec<(usize, usize)>,
}

struct Explorer<'e, 'c> {
    subject: &'e Subject<'c>,
    /// `None` opens everything from the start.
    restrictions: Option<&'e Restrictions>,
    explored: Explored,
    items: HashSet<&'c str>,
    waiting: VecDeque<usize>,
    /// It rises each time that all there is to reach has been, and a step or an item opens more.
    stage: usize,
    earned_steps: Vec<usize>,
    earned_items: Vec<&'c str>,
}

impl Explored {
    pub fn wide_open(subject: &Subject) -> Self {
        let mut explorer = Explorer::new(subject, None);
        explorer.explored.done.fill(true);
        while let Some(map) = explorer.waiting.pop_front() {
            explorer.visit(map);
        }
        explorer.explored
    }

    /// Gates, obstacles and people yield only once their step or HM has been reached.
    pub fn by_story(subject: &Subject, restrictions: &Restrictions) -> Option<Self> {
        subject.afford(
            subject.city.story.len() + subject.city.maps.iter().map(|map| 16 + map.npcs.len()).sum::<usize>(),
        )?;
        let mut explorer = Explorer::new(subject, Some(restrictions));
        restrictions.done.iter().for_each(|&step| explorer.explored.done[step] = true);
        while !explorer.waiting.is_empty() {
            while let Some(map) = explorer.waiting.pop_front() {
                let content = &subject.city.maps[map];
                subject.afford(
                    content.size.height as usize * 8
                        + (content.npcs.len() + content.triggers.len()) * 16
                        + subject.cast(map).actions,
                )?;
                explorer.visit(map);
            }
            explorer.next_stage();
        }
        Some(explorer.explored)
    }

    pub fn reaches(&self, map: usize) -> bool {
        !self.spreads[map].stood.is_empty()
    }

    /// Every tile that the player can be on, if only in passing.
    pub fn tiles(&self, map: usize) -> TileSet {
        self.spreads[map].stood.or(&self.spreads[map].stepped)
    }
}

impl<'e, 'c> Explorer<'e, 'c> {
    fn new(subject: &'e Subject<'c>, restrictions: Option<&'e Restrictions>) -> Self {
        let maps = &subject.city.maps;
        let explored = Explored {
            spreads: vec![Spread::default(); maps.len()],
            done: vec![false; subject.city.story.len()],
            met: maps.iter().map(|map| vec![None; map.npcs.len()]).collect(),
            played: maps.iter().map(|map| vec![false; map.triggers.len()]).collect(),
            order: Vec::new(),
        };

        let mut explorer = Self {
            subject,
            restrictions,
            explored,
            items: HashSet::new(),
            waiting: VecDeque::new(),
            stage: 0,
            earned_steps: Vec::new(),
            earned_items: Vec::new(),
        };
        explorer.arrive(subject.world.start());
        explorer
    }

    fn next_stage(&mut self) {
        let mut has_changed = false;
        for step in self.earned_steps.drain(..) {
            has_changed |= !std::mem::replace(&mut self.explored.done[step], true);
        }
        for item in self.earned_items.drain(..) {
            has_changed |= self.items.insert(item);
        }
        if has_changed {
            self.stage += 1;
            self.waiting.extend(self.explored.order.iter().map(|&(map, _)| map));
        }
    }

    fn arrive(&mut self, Spot { map, at }: Spot) {
        // An arrival off the map is reported as that, and is taken for one at its edge.
        let last = self.subject.city.maps[map].bounds().last();
        let at = Point::new(at.x.clamp(0, last.x), at.y.clamp(0, last.y));
        if !self.explored.reaches(map) {
            self.explored.order.push((map, self.stage));
        }
        if self.explored.spreads[map].stood.insert(at) && !self.waiting.contains(&map) {
            self.waiting.push_back(map);
        }
    }

    fn has_passed(&self, step: &Option<String>) -> bool {
        self.subject.world.step_in(step).is_none_or(|step| self.explored.done[step])
    }

    fn has_item(&self, item: &str) -> bool {
        self.restrictions
            .is_none_or(|restrictions| self.items.contains(item) && restrictions.lacking != Some(item))
    }

    fn ground(&self, map: usize) -> Ground<'e> {
        let (content, board, cast) =
            (&self.subject.city.maps[map], &self.subject.world.boards[map], self.subject.cast(map));
        let mut ground = Ground { occupied: cast.fixed.clone(), ..Ground::open(content, board) };
        ground.closed = board.closed_gates(|step| self.explored.done[step]);
        for (index, npc) in
            content.npcs.iter().enumerate().filter(|(_, npc)| npc.blocks() && npc.story.after.is_none())
        {
            let stays = npc.story.until.is_none() || !self.has_passed(&npc.story.until);
            let holds_out = match npc.hm() {
                Some(hm) => !self.has_item(hm),
                None => !npc.can_be_cleared() && !cast.moves[index],
            };
            if stays && holds_out {
                ground.occupied.insert(npc.at);
            }
        }
        if let Some((_, area)) =
            self.restrictions.and_then(|restrictions| restrictions.shunned).filter(|shunned| shunned.0 == map)
        {
            ground.occupied.add(area);
        }
        if !board.ice.is_empty() || !board.push.is_empty() {
            let triggers: TileSet = content.triggers.iter().map(|trigger| trigger.area).collect();
            let anywhere = if cast.moves.contains(&true) { board.all.clone() } else { TileSet::default() };
            ground.doubtful =
                cast.passing.or(&board.closed_gates(|_| false)).or(&board.surf).or(&triggers).or(&anywhere);
        }
        ground
    }

    fn visit(&mut self, map: usize) {
        let (world, content) = (&self.subject.world, &self.subject.city.maps[map]);
        let ground = self.ground(map);
        ground.spread(&mut self.explored.spreads[map]);
        let Spread { stood, stepped } = self.explored.spreads[map].clone();

        for door in content.doors.iter().filter(|door| stepped.contains(door.at)) {
            world.arrival(map, door).into_iter().for_each(|spot| self.arrive(spot));
        }
        for crossing in world.crossings[map].iter().filter(|crossing| stood.contains(crossing.from)) {
            let gate = world.gate(self.subject.city.maps[crossing.to.map][Layer::Gate].get(crossing.to.at));
            if gate.is_none_or(|step| self.explored.done[step]) {
                self.arrive(crossing.to);
            }
        }
        let floor = stepped.without(&ground.board.doors);
        for (index, trigger) in
            content.triggers.iter().enumerate().filter(|(_, trigger)| floor.meets(trigger.area))
        {
            if self.has_passed(&trigger.after) && self.may_play(&trigger.actions) {
                self.explored.played[map][index] = true;
                self.play(&trigger.actions, &ground, map, &|| floor.and(&trigger.area.into()));
            }
        }
        for (index, npc) in content.npcs.iter().enumerate() {
            let is_near = || match npc.roams() {
                true => {
                    stood.meets(Rect::tile(npc.at).grown(3))
                        || npc
                            .patrol
                            .iter()
                            .flat_map(|patrol| &patrol.points)
                            .any(|&stop| stood.meets(Rect::tile(stop).grown(1)))
                }
                false => ground.board.talking_tiles(npc.at).any(|at| stood.contains(at)),
            };
            let sees = || npc.watches() && ground.board.sight(npc.at, npc.dir).any(|at| floor.contains(at));
            if self.has_passed(&npc.story.after) && (is_near() || sees()) {
                self.meet(Who { map, index, npc }, &ground, &|| {
                    stood.and(&Rect::tile(npc.at).grown(4).into())
                });
            }
        }
    }

    fn may_play(&self, actions: &[Action]) -> bool {
        let gives_pokemon =
            &mut |action: &Action| matches!(action, Action::Starter { .. } | Action::Pokemon { .. });
        !(self.restrictions.is_some_and(|restrictions| restrictions.no_partner)
            && Action::any(actions, gives_pokemon))
    }

    fn meet(&mut self, who: Who<'c>, ground: &Ground, nearby: &dyn Fn() -> TileSet) {
        let npc = who.npc;
        let is_locked = !self.has_passed(&npc.story.requires) && npc.role != Role::Item;
        if is_locked || !self.may_play(npc.actions()) {
            return;
        }
        self.explored.met[who.map][who.index].get_or_insert(self.stage);
        self.play(npc.actions(), ground, who.map, nearby);
        self.earned_items.extend(
            npc.gift.iter().map(|gift| gift.item.as_str()).chain(npc.shop.iter().map(String::as_str)),
        );
        let needs_partner = npc.can_battle() || npc.role == Role::Raid;
        if !(needs_partner && self.restrictions.is_some_and(|restrictions| restrictions.no_partner)) {
            self.complete(&npc.story.completes);
        }
    }

    fn complete(&mut self, step: &Option<String>) {
        self.subject.world.step_in(step).into_iter().for_each(|step| self.earn(step));
    }

    fn earn(&mut self, step: usize) {
        let is_open = self.subject.world.opener_of(step).is_none_or(|opener| self.explored.done[opener]);
        if is_open && self.restrictions.is_some_and(|restrictions| !restrictions.never.contains(&step)) {
            self.earned_steps.push(step);
        }
    }

    /// `from` gives the tiles where the player may be when it starts.
    fn play(&mut self, actions: &'c [Action], ground: &Ground, map: usize, from: &dyn Fn() -> TileSet) {
        let world = &self.subject.world;
        let mut player: Option<TileSet> = None;
        for action in actions {
            match action {
                Action::Step { step } => world.step(step).into_iter().for_each(|step| self.earn(step)),
                Action::Give { item, .. } => self.earned_items.push(item),
                Action::Battle { who } => self
                    .subject
                    .who(map, *who)
                    .into_iter()
                    .for_each(|foe| self.complete(&foe.npc.story.completes)),
                Action::Warp { to, x, y } => world
                    .map(to)
                    .into_iter()
                    .for_each(|map| self.arrive(Spot { map, at: Point::new(*x, *y) })),
                Action::Move { who: Actor::Player, steps } => {
                    let floor = ground
                        .board
                        .all
                        .without(&ground.board.solid)
                        .without(&ground.closed)
                        .without(&ground.occupied);
                    let player = player.get_or_insert_with(from);
                    steps.iter().for_each(|&dir| *player = player.or(&player.shifted(dir).and(&floor)));
                    player
                        .without(&self.explored.spreads[map].stood)
                        .points()
                        .for_each(|at| self.arrive(Spot { map, at }));
                }
                Action::If { check: Check::Step { step }, otherwise, .. }
                    if world.step(step).is_some_and(|step| !self.explored.done[step]) =>
                {
                    self.play(otherwise, ground, map, from);
                }
                _ => action.branches().for_each(|(_, branch)| self.play(branch, ground, map, from)),
            }
        }
    }
}
