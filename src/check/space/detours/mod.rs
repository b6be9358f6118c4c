//! Gates, obstacles and triggers that a player can simply walk round.

mod barriers;
mod triggers;

use pathfinding::prelude::bfs;

use crate::catalog::{Dir, Layer, Role, Term};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::city::{Action, Point, Rect};
use crate::diagnostic::{Code, counted};
use crate::engine::{Ground, MapId, Spot};

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    barriers::check(context, found);
    found.extend(context.scenes.iter().filter_map(|scene| triggers::check(context, scene)));
}

/// A map with every gate closed and every obstacle and guard in place.
fn shut_ground<'s>(context: &'s Context, map: MapId) -> Ground<'s> {
    let (content, board, cast) = (&context.city.maps[map], &context.world.boards[map], context.cast(map));
    let guards = content
        .npcs
        .iter()
        .filter(|npc| npc.blocks() && !npc.roams() && (npc.role != Role::Item || npc.is_berry_tree()));
    let mut occupied = cast.fixed.or(&guards.map(|npc| Rect::tile(npc.at)).collect());
    // A trigger that turns the player back or sends them away guards its tiles too.
    for trigger in &content.triggers {
        if !trigger.once && Action::any(&trigger.actions, &mut Action::displaces_player) {
            occupied.add(trigger.area);
        }
    }
    Ground {
        closed: board.closed_gates(|_| false),
        occupied,
        can_surf: false,
        ..Ground::open(content, board)
    }
}

/// Where each press of a direction ends. A ride that goes on for longer than a map is wide ends nowhere.
fn moves(ground: &Ground, from: Point) -> impl Iterator<Item = Point> {
    Dir::ALL.iter().filter_map(move |&dir| ground.glide(from, dir).take(512).last().map(|(at, _)| at))
}

/// The shortest walk, both ends included.
fn route(context: &Context, from: Spot, to: Spot, next: impl Fn(Spot) -> Vec<Spot>) -> Option<Vec<Spot>> {
    bfs(&from, |&spot| context.afford(32).map_or(Vec::new(), |()| next(spot)), |&spot| spot == to)
}

fn walked_round(context: &Context, name: &str, site: Site, route: &[Spot]) -> Finding {
    let (map, at) = (site.map.unwrap_or_default(), site.tile.unwrap_or_default());
    let steps = counted(route.len() - 1, "step");
    if let Some(elsewhere) =
        route.iter().find(|spot| spot.map != map && spot.map != route[route.len() - 1].map)
    {
        let message =
            format!("{name} can be walked round in {steps}, by way of {}", context.map_name(elsewhere.map));
        return Finding::new(Code::WalkedRound, site, message)
            .help("close that way too, or `allow walked_round` if this is a short cut")
            .marking(route);
    }
    // The gap is where the way round passes the barrier's own row or column, furthest from it.
    let here = || route[1..route.len() - 1].iter().filter(|spot| spot.map == map).map(|spot| spot.at);
    let distance = |tile: &Point| tile.distance(at);
    let gap = here()
        .filter(|tile| tile.x == at.x || tile.y == at.y)
        .max_by_key(distance)
        .or_else(|| here().max_by_key(distance))
        .unwrap_or(route[0].at);
    let above = context.city.maps[map][Layer::Above].get(gap);
    let is_tree_top = above != 0 && !crate::catalog::tiles::TREE_CROWN.contains(&above);
    let (layer, how) =
        if is_tree_top { (Layer::Above, "behind the tree top at") } else { (Layer::Solid, "through") };
    let finding =
        Finding::new(Code::WalkedRound, site, format!("{name} can be walked round in {steps}, {how} {gap}"));
    finding
        .also(Site::painted(map, gap, layer), format!("the way round passes {gap}"))
        .help("close the gap, so that it spans the whole way; or `allow walked_round`")
        .marking(route)
}
