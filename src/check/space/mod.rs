//! Where things stand, and whether a player can get to them or round them.

mod arrivals;
mod detours;
mod looks;
mod reach;
mod return_doors;
mod standing;
mod terrain;
mod unseen;

use super::context::Context;
use super::{Finding, Site, picture};
use crate::catalog::Layer;
use crate::city::{Point, Rect};
use crate::engine::MapId;

/// Whether people stand, and players arrive, where they can.
pub fn check_footing(context: &Context, found: &mut Vec<Finding>) {
    standing::check(context, found);
    arrivals::check(context, found);
}

/// The checks that look at the tiles of one map at a time.
pub fn check_maps(context: &Context, found: &mut Vec<Finding>) {
    for map in MapId::range(context.city.maps.len()) {
        terrain::check(context, map, found);
        looks::check(context, map, found);
    }
}

/// The checks that walk the whole game from its start.
pub fn check_reach(context: &Context, found: &mut Vec<Finding>) {
    reach::check(context, found);
    return_doors::check(context, found);
    detours::check(context, found);
    for map in MapId::range(context.city.maps.len()) {
        unseen::check(context, map, found);
    }
}

/// Why nobody can ever stand on a tile.
struct Hindrance {
    /// What follows "which is", such as "inside a tree".
    cause: String,
    culprit: Option<Site>,
}

impl Hindrance {
    /// The edge of the map or a solid tile. Surf water bears the player.
    fn of_tile(context: &Context, map: MapId, at: Point) -> Option<Self> {
        let board = &context.world.boards[map];
        if !board.all.contains(at) {
            return Some(Self {
                cause: format!("outside the map, which ends at {}", context.city.maps[map].bounds().last()),
                culprit: None,
            });
        }
        (board.solid.contains(at) && !board.surf.contains(at)).then(|| Self::solid(context, map, at))
    }

    fn solid(context: &Context, map: MapId, at: Point) -> Self {
        let cause = format!("inside {}", picture::solid_thing(&context.city.maps[map], at));
        Self { cause, culprit: Some(Site::painted(map, at, Layer::Solid)) }
    }

    /// What [`Self::of_tile`] finds, or someone who never leaves.
    fn of_player(context: &Context, map: MapId, at: Point) -> Option<Self> {
        Self::of_tile(context, map, at).or_else(|| {
            let who = context.who(map, *context.cast(map).fixed_by_tile.get(&at)?)?;
            Some(Self {
                cause: format!("taken by {} for good", context.name(who)),
                culprit: Some(who.site()),
            })
        })
    }

    fn explain(self, finding: Finding) -> Finding {
        self.culprit.into_iter().fold(finding, |finding, culprit| finding.also(culprit, "this is in the way"))
    }
}

fn is_free(context: &Context, map: MapId, at: Point) -> bool {
    let (board, cast) = (&context.world.boards[map], context.cast(map));
    board.bears_people(at)
        && !board.doors.contains(at)
        && !cast.fixed.contains(at)
        && !cast.passing.contains(at)
}

/// A help that names the nearest free tile, or `otherwise` if none is near.
fn nearest_free(context: &Context, map: MapId, near: Point, otherwise: &str) -> String {
    let free = Rect::tile(near).grown(4).points().filter(|&at| is_free(context, map, at));
    free.min_by_key(|at| at.distance(near))
        .map_or(otherwise.into(), |at| format!("the nearest free tile is {at}"))
}
