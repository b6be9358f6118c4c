//! Shows a city without DreamMist: as text, as a picture, as a page to explore, and as a graph.
//!
//! `things` lists what is on a map, `cells` works out what a player sees on each tile, and `art` draws both. The
//! PNG, the SVG and the page are three ways to hand over the same sprites.

mod art;
mod cells;
pub mod graph;
mod layout;
mod moment;
pub mod page;
mod picture;
pub mod png;
mod snapshot;
pub mod svg;
pub mod text;
mod things;

pub use art::{Image, Sheets};
pub use moment::Moment;
pub use picture::Picture;

use crate::check::context::Context;
use crate::city::TileSet;
use crate::engine::{MapId, StepId};

/// What is to be shown, of a city whose world [is playable](crate::engine::World::is_playable).
pub struct Selection<'s, 'c> {
    pub context: &'s Context<'c>,
    /// `None` is all of them.
    pub map: Option<MapId>,
    /// `None` shows everyone who is ever there, and every gate.
    pub moment: Option<Moment>,
    /// The step that the moment is named after.
    pub after: Option<StepId>,
    pub sheets: &'s Sheets,
}

/// What a picture has beside what a player sees.
#[derive(Clone, Copy, Default)]
pub struct Overlays {
    pub collision: bool,
    /// Triggers, hidden items, the spawn, and gates and signs that have no picture.
    pub hidden: bool,
    /// A title and rulers round a single map. mistc's own drawings always have them.
    pub rulers: bool,
    /// Leaves out weather, the time of day and darkness.
    pub daylight: bool,
}

impl Selection<'_, '_> {
    fn maps(&self) -> impl ExactSizeIterator<Item = MapId> + Clone + use<> {
        self.map.map_or(0..self.context.city.maps.len(), |MapId(map)| map..map + 1).map(MapId)
    }

    fn things(&self, map: MapId) -> Vec<things::Thing> {
        things::of_map(self.context, map)
            .into_iter()
            .filter(|thing| {
                self.moment.as_ref().is_none_or(|now| thing.is_there(&self.context.world, map, now))
            })
            .collect()
    }

    fn reach(&self, map: MapId) -> Option<&TileSet> {
        map.of(self.moment.as_ref()?.reach.as_ref()?)
    }
}
