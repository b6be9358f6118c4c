//! What is known of a map before it is played: where anything can happen, and who can be where.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::{Asset, Ledger};
use crate::catalog::{Dir, Layer, Method, Role, Term, tiles};
use crate::check::subject::{Subject, Who};
use crate::city::{Action, Actor, Point, Rect, TileSet};

/// On a map with more of either, each is tracked only once an answer is seen to hang on them.
const MOST_WALKERS: usize = 16;
const MOST_TIGHT_SPOTS: usize = 3;

#[derive(Default)]
pub struct Stage {
    /// One for each of its `npcs`.
    pub habits: Vec<Habit>,
    /// Who may be on each tile without a pose that says so.
    pub visitors: FxHashMap<Point, Vec<usize>>,
    pub watchers: Vec<usize>,
    /// Those whose tiles change from one pose to the next, and so are in none of the sets below.
    pub movers: Vec<usize>,
    /// The tiles worth talking to.
    pub partners: BTreeSet<Point>,
    /// The tiles that a press of a direction can lead onto, or push or clear something on.
    pub enterable: TileSet,
    /// Sets of tiles within which walking is all the same. Each tile that is in none is searched on its own.
    pub terrains: Vec<Terrain>,
    /// Where a step can meet a wild Pokémon.
    pub wild: TileSet,
    /// For each zone that can be fished, the water where nobody is in the way of that.
    pub fishing: Vec<TileSet>,
}

pub struct Terrain {
    pub tiles: TileSet,
    /// Whether the story may ask for something that lives here.
    pub has_catch: bool,
}

/// How one of a map's `npcs` gets about.
#[derive(Clone, Copy, Default)]
pub struct Habit {
    /// Whether it can get to so many places that the search must always know where it is.
    pub needs_pose: bool,
    /// Whether it can be left facing another way while it still watches.
    pub can_be_turned: bool,
    /// Whether it can end up on another tile by walking up to the player.
    pub walks_up: bool,
    pub is_in_tight_spot: bool,
}

/// What the people and cutscenes of one map do.
#[derive(Default)]
struct Doings {
    moved: FxHashSet<usize>,
    completes: FxHashSet<usize>,
    gives_partner: bool,
}

impl Stage {
    pub fn of_all(subject: &Subject, ledger: &Ledger) -> Vec<Self> {
        let world = &subject.world;
        let mut doings: Vec<Doings> = subject.city.maps.iter().map(|_| Doings::default()).collect();
        let mut completers = vec![0_usize; subject.city.story.len()];
        for who in subject.everyone() {
            let step = world.step_in(&who.npc.story.completes);
            step.into_iter().for_each(|step| completers[step] += 1);
            doings[who.map].completes.extend(step);
            doings[who.map].gives_partner |= who.npc.story.reward.species.is_some();
        }
        for scene in &subject.scenes {
            let doings = &mut doings[scene.map];
            Action::each(scene.actions, &mut |action| match *action {
                Action::Come { who } | Action::Move { who: Actor::Npc(who), .. } => {
                    doings.moved.extend([who])
                }
                // Only a watcher can have turned or left home by itself.
                Action::Face { who: Actor::Npc(who), .. } | Action::Back { who } => {
                    doings
                        .moved
                        .extend(subject.who(scene.map, who).filter(|who| who.npc.watches()).map(|_| who));
                }
                Action::Battle { who } => {
                    doings.moved.extend(
                        subject.who(scene.map, who).filter(|who| who.npc.role == Role::Wild).map(|_| who),
                    );
                }
                Action::Step { ref step } => {
                    world.step(step).into_iter().for_each(|step| completers[step] += 1);
                    doings.completes.extend(world.step(step));
                }
                Action::Pokemon { .. } | Action::Starter { .. } => doings.gives_partner = true,
                _ => {}
            });
        }
        let stage = |(map, doings): (usize, &mut Doings)| {
            doings.gives_partner &= ledger.partner.is_some();
            let habits =
                subject.people_of(map).map(|who| Habit::of(subject, ledger, who, doings, &completers));
            Self::new(subject, ledger, map, habits.collect(), doings.gives_partner)
        };
        doings.iter_mut().enumerate().map(stage).collect()
    }

    /// Whether a tile is searched on its own, and is on or beside one that someone may have walked to.
    pub fn is_beside_range_of(&self, index: usize, at: Point) -> bool {
        let has_them = |near| self.visitors.get(&near).is_some_and(|visitors| visitors.contains(&index));
        self.terrains.iter().all(|terrain| !terrain.tiles.contains(at))
            && at.neighbours().chain([at]).any(has_them)
    }

    fn new(subject: &Subject, ledger: &Ledger, map: usize, habits: Vec<Habit>, gives_partner: bool) -> Self {
        let (content, board) = (&subject.city.maps[map], &subject.world.boards[map]);
        let passable = board.passable();
        let mut stage = Self { habits, enterable: passable.or(&board.ledges), ..Self::default() };
        let mut special =
            board.closed_gates(|_| false).or(&board.doors).or(&board.ledges).or(&board.ice).or(&board.push);
        content.triggers.iter().for_each(|trigger| special.add(trigger.area));
        subject.people_of(map).for_each(|who| stage.add_person(subject, ledger, who, &mut special));
        // An obstacle can be cleared even off a tile that nobody could then enter.
        subject
            .people_of(map)
            .filter(|who| who.npc.role == Role::Obstacle)
            .for_each(|who| stage.enterable.add(Rect::tile(who.npc.at)));

        stage.find_tight_spots(subject, map, &passable);

        let mut rest = passable.without(&special);
        for catching in stage.add_zones(subject, ledger, map) {
            // Where the first Pokémon can be got, it matters which tile of the grass the player is on.
            if !gives_partner {
                stage.terrains.push(Terrain { tiles: rest.and(&catching), has_catch: true });
            }
            rest = rest.without(&catching);
        }
        stage.terrains.extend(
            [rest.without(&board.surf), rest.and(&board.surf)]
                .map(|tiles| Terrain { tiles, has_catch: false }),
        );
        stage
    }

    /// Marks those who might close a way by walking up, since the search would come to track them anyway.
    fn find_tight_spots(&mut self, subject: &Subject, map: usize, passable: &TileSet) {
        let walkers: Vec<_> = subject
            .people_of(map)
            .filter(|who| self.habits[who.index].walks_up && !self.habits[who.index].needs_pose)
            .collect();
        if walkers.is_empty() || walkers.len() > MOST_WALKERS {
            return;
        }
        let range = |who: &Who| -> TileSet {
            self.visitors
                .iter()
                .filter(|(_, visitors)| visitors.contains(&who.index))
                .map(|(&at, _)| Rect::tile(at))
                .collect()
        };
        let ranges: Vec<_> = walkers.iter().map(range).collect();
        let board = &subject.world.boards[map];
        let floor = [&board.surf, &board.ledges, &board.ice, &board.push]
            .into_iter()
            .fold(passable.and(&self.enterable), |floor, tiles| floor.without(tiles));
        let free = ranges.iter().fold(floor.clone(), |free, range| free.without(range));
        let is_tight = |range: &TileSet| {
            let around = range.neighbours().and(&free);
            let mut joined: TileSet = around.first().map(Rect::tile).into_iter().collect();
            joined.flood(&free);
            !around.without(&joined).is_empty() || range.and(&floor).without(&free.neighbours()).count() > 1
        };
        let tight: Vec<_> = walkers
            .iter()
            .zip(&ranges)
            .filter(|(_, range)| is_tight(range))
            .map(|(who, _)| who.index)
            .collect();
        if tight.len() <= MOST_TIGHT_SPOTS {
            tight.into_iter().for_each(|index| self.habits[index].is_in_tight_spot = true);
        }
    }

    fn add_person(&mut self, subject: &Subject, ledger: &Ledger, who: Who, special: &mut TileSet) {
        let (npc, habit, board) = (who.npc, self.habits[who.index], &subject.world.boards[who.map]);
        let mut tiles = vec![npc.at];
        if npc.roams() {
            tiles.extend(npc.patrol.iter().flat_map(|patrol| &patrol.points));
        } else if npc.watches() {
            self.watchers.push(who.index);
            for &dir in
                Dir::ALL.iter().filter(|&&dir| !habit.needs_pose && (habit.can_be_turned || dir == npc.dir))
            {
                // They stop beside the player, so never on the last tile that they see.
                let seen = board.sight(npc.at, dir).inspect(|&at| special.add(Rect::tile(at)));
                tiles.extend(seen.skip(1).map(|at| at.step(dir.opposite())));
            }
        }
        tiles.iter().for_each(|&at| self.visitors.entry(at).or_default().push(who.index));

        let marks = ledger.marks(who);
        let does_something = npc.story.completes.is_some()
            || marks.settled.is_some()
            || marks.met.is_some()
            || !marks.supplies.is_empty();
        if does_something
            || !npc.actions().is_empty()
            || npc.role == Role::Raid
            || npc.hm().is_some() && !npc.is_boulder()
        {
            // A trainer who has walked up is beaten, and has no more to offer.
            let places = if npc.has_team() && !npc.roams() { 1 } else { tiles.len() };
            self.partners.extend(&tiles[..places]);
        }
        let comes_or_goes = npc.story.after.is_some() || npc.story.until.is_some() || npc.can_be_cleared();
        if habit.needs_pose || npc.is_boulder() {
            self.movers.push(who.index);
        } else if npc.blocks() && !npc.roams() {
            special.add(Rect::tile(npc.at));
            if !comes_or_goes && !habit.walks_up {
                self.enterable.remove(Rect::tile(npc.at));
            }
        }
    }

    /// Returns the tiles of each zone and way of meeting that has something that the story may ask for.
    fn add_zones(&mut self, subject: &Subject, ledger: &Ledger, map: usize) -> Vec<TileSet> {
        let (content, board) = (&subject.city.maps[map], &subject.world.boards[map]);

        let mut catching = Vec::new();
        for (number, tiles) in content[Layer::Zone].tiles_by_number() {
            let Some(zone) = subject.city.zones.get(number as usize - 1) else { continue };
            let living = |method| zone.creatures.iter().filter(move |wild| wild.method == method);
            for (method, tiles) in
                [(None, tiles.without(&board.surf)), (Some(Method::Surf), tiles.and(&board.surf))]
            {
                if living(method).next().is_some() {
                    self.wild = self.wild.or(&tiles);
                }
                if living(method).any(|wild| !ledger.facts_of_species(wild.species).is_empty()) {
                    catching.push(tiles);
                }
            }
            if living(Some(Method::Fish)).next().is_some() {
                let mut water =
                    tiles.and(&content[Layer::Ground].select(|tile| tile == tiles::WATER).or(&board.surf));
                for &at in self.visitors.keys().filter(|&&at| tiles.contains(at)) {
                    water.remove(Rect::tile(at));
                    self.partners.insert(at);
                }
                self.fishing.push(water.without(&board.counters));
            }
        }
        catching
    }
}

impl Habit {
    fn of(subject: &Subject, ledger: &Ledger, who: Who, doings: &Doings, completers: &[usize]) -> Self {
        let (npc, world) = (who.npc, &subject.world);
        if npc.roams() {
            return Self::default();
        }
        let is_hidden_by_done = npc.has_done_text()
            && world.step_in(&npc.story.completes).is_some_and(|step| completers[step] > 1);
        let keeps_watching = npc.has_team() && (!npc.actions().is_empty() || is_hidden_by_done);
        let is_moved = npc.can_walk() && doings.moved.contains(&who.index);
        let is_unlocked_here =
            world.step_in(&npc.story.requires).is_some_and(|step| doings.completes.contains(&step));
        let hm = npc.hm().and_then(|hm| ledger.counter(Asset::Item(hm)));
        let can_be_turned = npc.watches()
            && (keeps_watching || is_moved || is_unlocked_here || npc.has_team() && doings.gives_partner);
        Self {
            needs_pose: is_moved
                || keeps_watching
                || !npc.is_boulder() && hm.is_some_and(|hm| ledger.counters[hm].taken > 0),
            can_be_turned,
            is_in_tight_spot: false,
            walks_up: npc.watches()
                && (can_be_turned || world.boards[who.map].sight(npc.at, npc.dir).count() > 1),
        }
    }
}
