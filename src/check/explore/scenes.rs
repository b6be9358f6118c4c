//! Plays a talk or a trigger on the relaxed save, with the set of tiles that the player may be on.

use std::cell::RefCell;

use super::Fact;
use super::explorer::Explorer;
use super::relaxed::{Entry, Relaxed};
use crate::check::context::Cue;
use crate::city::{Actor, TileSet};
use crate::engine::{ActionId, Ground, MapId, NpcId, Odometer, Op, Spot, Turn, Visit};

/// What came of a cue.
pub struct Played {
    pub has_started: bool,
    /// Where it can leave the player on the same map.
    pub ends: TileSet,
}

/// Where the player may be after some actions.
#[derive(Default)]
struct Flow {
    /// If the cutscene goes on.
    tiles: TileSet,
    /// If it has ended.
    warps: Vec<Spot>,
}

impl Flow {
    /// Whether every way has stopped short of something that is withheld.
    fn is_dead(&self) -> bool {
        self.tiles.is_empty() && self.warps.is_empty()
    }

    fn merge(&mut self, mut other: Self) {
        self.tiles = self.tiles.or(&other.tiles);
        self.warps.append(&mut other.warps);
    }
}

/// One cue as it is being played.
struct Scene<'s, 'e, 'c> {
    explorer: &'s mut Explorer<'e, 'c>,
    cue: Cue,
    ground: &'s Ground<'s>,
    gains: Vec<Fact>,
    has_moved_player: bool,
    has_moved_others: bool,
    is_turning_point: bool,
}

impl Explorer<'_, '_> {
    /// Runs some of the engine for every way that its decisions can go.
    fn runs<R>(
        &mut self,
        map: MapId,
        play: impl Fn(&mut Turn<Relaxed>) -> R,
    ) -> Option<Vec<(R, Vec<Entry>)>> {
        let mut host = Relaxed {
            gyms: &self.context.gyms,
            facts: self.restrictions.map(|_| &self.explored.facts),
            done: &self.done,
            has_partner: self.restrictions.is_none_or(|own| !own.no_partner),
            odometer: Odometer::default(),
            log: RefCell::default(),
            missing: &mut self.missing,
        };
        let mut runs = Vec::new();
        loop {
            let mut visit = Visit { map, ..Visit::default() };
            let result = play(&mut Turn::new(&self.context.world, &mut visit, &mut host));
            runs.push((result, host.log.take()));
            if !host.odometer.advance() {
                break;
            }
        }
        self.afford(runs.len() * 8)?;
        Some(runs)
    }

    /// Whether the engine says so, however its tests go.
    pub(super) fn always(&mut self, map: MapId, ask: impl Fn(&mut Turn<Relaxed>) -> bool) -> Option<bool> {
        Some(self.runs(map, ask)?.iter().all(|&(holds, _)| holds))
    }

    pub(super) fn play(&mut self, cue: Cue, ground: &Ground, from: &TileSet) -> Option<Played> {
        let runs = self.runs(cue.map(), |turn| match cue {
            Cue::Talk(id) => turn.is_present(id.index).then(|| turn.address(id.index)),
            Cue::Trigger(id) => turn.is_armed(id.index).then(|| turn.play_trigger(id)),
        })?;
        let mut logs = Vec::new();
        for (has_begun, log) in runs {
            if has_begun.is_some() && !log.contains(&Entry::Locked) && !logs.contains(&log) {
                logs.push(log);
            }
        }
        let mut scene = Scene {
            explorer: self,
            cue,
            ground,
            gains: Vec::new(),
            has_moved_player: false,
            has_moved_others: false,
            is_turning_point: false,
        };
        let flow = scene.follow_each(&logs, from)?;
        let Scene { gains, has_moved_player, is_turning_point, .. } = scene;
        // These two depend on the tiles that the player comes from, of which there may yet be more.
        if is_turning_point {
            self.turning_points.insert(cue, from.clone());
        } else if !has_moved_player {
            self.settle(cue);
        }
        self.await_missing(cue.map(), Some(cue));
        for fact in gains {
            self.gain(fact);
        }
        self.stand(cue.map(), &flow.tiles);
        for spot in flow.warps {
            self.arrive(spot);
        }
        Some(Played { has_started: !logs.is_empty(), ends: flow.tiles })
    }
}

impl Scene<'_, '_, '_> {
    fn follow_each(&mut self, logs: &[Vec<Entry>], from: &TileSet) -> Option<Flow> {
        let mut all = Flow::default();
        for log in logs {
            let before = self.gains.len();
            let flow = self.follow(log, from)?;
            if flow.is_dead() && self.explorer.restrictions.is_some_and(|own| own.whole_cutscenes) {
                self.gains.truncate(before);
            }
            all.merge(flow);
        }
        Some(all)
    }

    /// All that happens between two actions happens together, or not at all.
    fn follow(&mut self, log: &[Entry], from: &TileSet) -> Option<Flow> {
        let mut flow = Flow { tiles: from.clone(), warps: Vec::new() };
        let is_action = |entry: &Entry| matches!(entry, Entry::Deferred(_));
        for together in log.chunk_by(|first, second| !is_action(first) && !is_action(second)) {
            let stops = |entry: &Entry| matches!(*entry, Entry::Gained(fact) if self.stops_at(fact));
            if flow.is_dead() || together.iter().any(stops) {
                return Some(Flow::default());
            }
            for &entry in together {
                match (entry, self.cue) {
                    (Entry::Gained(fact), _) => self.gains.push(fact),
                    (Entry::Deferred(id), _) if !flow.tiles.is_empty() => {
                        let tiles = std::mem::take(&mut flow.tiles);
                        flow.merge(self.act(id, tiles)?);
                    }
                    (Entry::Warped(spot), _) => flow = Flow { warps: vec![spot], ..Flow::default() },
                    (Entry::Cleared, Cue::Talk(id)) => self.gains.push(Fact::Displaced(id)),
                    (Entry::Deferred(_) | Entry::Cleared | Entry::Locked, _) => {}
                }
            }
        }
        Some(flow)
    }

    fn stops_at(&mut self, fact: Fact) -> bool {
        let Some(restrictions) = self.explorer.restrictions else { return false };
        match fact {
            Fact::Flag(_) | Fact::Action(_) => {
                let is_withheld = self.explorer.withheld.contains(&fact);
                self.is_turning_point |= is_withheld && restrictions.since == Some(fact);
                is_withheld
            }
            Fact::Pokemon(_) => restrictions.no_partner,
            Fact::Item(_) | Fact::Displaced(_) => false,
        }
    }

    fn act(&mut self, id: ActionId, tiles: TileSet) -> Option<Flow> {
        if self.stops_at(Fact::Action(id)) {
            return Some(Flow::default());
        }
        let (context, map) = (self.explorer.context, self.cue.map());
        self.explorer.afford(4)?;
        if let Op::Battle(index) = context.world.action(id).op {
            self.explorer.explored.battled.entry(NpcId { map, index }).or_insert(self.explorer.stage);
        }
        let tiles = match context.world.action(id).op {
            Op::Move(Actor::Player, steps) => {
                self.explorer.afford(steps.len() * 16)?;
                self.has_moved_player = true;
                let (board, cast) = (self.ground.board, context.cast(map));
                let people = if self.has_moved_others { &board.all } else { &cast.roamed };
                self.ground.scripted(&tiles, steps, &people.or(&cast.passing).or(&board.gated))
            }
            Op::Come(index) | Op::Move(Actor::Npc(index), _) => {
                self.has_moved_others = true;
                if context.cast(map).moves.get(index) == Some(&true) {
                    self.gains.push(Fact::Displaced(NpcId { map, index }));
                }
                tiles
            }
            Op::Say | Op::Face(..) | Op::Back(_) | Op::Nothing => tiles,
            Op::Ask { .. }
            | Op::If { .. }
            | Op::Battle(_)
            | Op::Apply(_)
            | Op::Starter(..)
            | Op::Step(_)
            | Op::Warp(_) => {
                let runs = self.explorer.runs(map, |turn| turn.perform(id))?;
                self.gains.push(Fact::Action(id));
                return self.follow_each(&runs.into_iter().map(|(_, log)| log).collect::<Vec<_>>(), &tiles);
            }
        };
        Some(Flow { tiles, warps: Vec::new() })
    }
}
