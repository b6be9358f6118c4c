//! The tiles that a player can walk between with nothing happening, found a row at a time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::city::{Rect, TileSet};
use crate::play::state::{Phase, Pose, State, entry};
use crate::play::{Exhausted, Game};

/// What it costs to keep a way that people stand, beside its rows.
const LAYOUT_COST: usize = 100;

/// The areas found so far, for each map and way that its people stand.
#[derive(Default)]
pub struct Areas(Vec<FxHashMap<Vec<(usize, Pose)>, Layout>>);

struct Layout {
    /// Where someone who moves about stands or looks.
    busy: TileSet,
    found: Vec<Rc<TileSet>>,
}

impl Areas {
    /// `None` if the player's tile has to be searched on its own.
    pub fn around(&mut self, game: &Game, state: &State) -> Result<Option<Rc<TileSet>>, Exhausted> {
        let (map, at) = (state.spot.map, state.spot.at);
        let terrain = game.stages[map].terrains.iter().find(|terrain| terrain.tiles.contains(at));
        let Some(terrain) = terrain
            .filter(|terrain| state.phase == Phase::Playing && (state.has_stepped || !terrain.has_catch))
        else {
            return Ok(None);
        };
        let rows = game.subject.city.maps[map].size.height as usize;
        self.0.resize_with(game.stages.len(), FxHashMap::default);
        if !self.0[map].contains_key(&state.poses) {
            game.budget.spend(LAYOUT_COST + rows + game.stages[map].movers.len())?;
            self.0[map]
                .insert(state.poses.clone(), Layout { busy: busy_tiles(game, state), found: Vec::new() });
        }
        let Some(layout) = self.0[map].get_mut(&state.poses).filter(|layout| !layout.busy.contains(at))
        else {
            return Ok(None);
        };
        if let Some(area) = layout.found.iter().find(|area| area.contains(at)) {
            return Ok(Some(Rc::clone(area)));
        }
        game.budget.spend(rows * 2 + layout.found.len())?;
        let mut area = TileSet::from(Rect::tile(at));
        area.flood(&terrain.tiles.without(&layout.busy));
        layout.found.push(Rc::new(area));
        Ok(layout.found.last().cloned())
    }
}

fn busy_tiles(game: &Game, state: &State) -> TileSet {
    let (map, mut busy) = (state.spot.map, TileSet::default());
    let posed = state.poses.iter().map(|&(index, _)| index);
    for who in
        game.stages[map].movers.iter().copied().chain(posed).filter_map(|index| game.subject.who(map, index))
    {
        let (at, dir) =
            entry(&state.poses, who.index).map_or((who.npc.at, who.npc.dir), |pose| (pose.at, pose.dir));
        let seen = game.subject.world.boards[map].sight(at, dir).filter(|_| who.npc.watches());
        seen.chain([at]).for_each(|at| busy.add(Rect::tile(at)));
    }
    busy
}
