//! Ledges that cannot be jumped, push tiles that never let go, and slides that are interrupted.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::Hindrance;
use crate::catalog::{Behavior, Layer};
use crate::check::context::{Context, Who};
use crate::check::{Finding, Site};
use crate::city::{Point, Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::{Ground, MapId};

pub fn check(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let board = &context.world.boards[map];
    if !board.ledges.is_empty() {
        ledges(context, map, found);
    }
    if !board.push.is_empty() {
        push_loops(context, map, found);
    }
    if !board.ice.is_empty() {
        found.extend(context.people_of(map).filter_map(|who| sight_over_ice(context, who)));
    }
}

fn sight_over_ice(context: &Context, who: Who) -> Option<Finding> {
    let board = &context.world.boards[who.map];
    let on_ice = context.cast(who.map).ranges[who.index].sight.iter().filter(|&&at| board.ice.contains(at));
    let at = on_ice.min_by_key(|at| at.distance(who.npc.at))?;
    let message = format!(
        "{} sees onto the ice at {at}, and a slide that is stopped for them may go on in another direction",
        context.name(who)
    );
    Some(
        Finding::new(Code::SightOverIce, who.site(), message)
            .help("turn them away from the ice, or put a rock in their sight"),
    )
}

fn ledges(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let (content, board) = (&context.city.maps[map], &context.world.boards[map]);
    let hindrance = |ledge: Point| {
        let Behavior::Ledge(dir) = content.behavior(ledge) else { return None };
        let landing = board.bears_people(ledge.step(dir.opposite())).then(|| ledge.step(dir))?;
        let unfit = || {
            (!board.bears_people(landing)).then(|| Hindrance {
                cause: "a ledge or water".into(),
                culprit: Some(Site::painted(map, landing, Layer::Behavior)),
            })
        };
        Some((landing, Hindrance::of_player(context, map, landing).or_else(unfit)?))
    };
    let blocked: TileSet =
        board.ledges.points().filter(|&ledge| hindrance(ledge).is_some()).map(Rect::tile).collect();
    for (ledge, (landing, hindrance)) in blocked
        .patches()
        .filter_map(|patch| patch.first())
        .filter_map(|ledge| Some((ledge, hindrance(ledge)?)))
    {
        let message =
            format!("the ledge at {ledge} cannot be jumped: its landing at {landing} is {}", hindrance.cause);
        let finding = Finding::new(Code::BlockedLedge, Site::painted(map, ledge, Layer::Behavior), message)
            .help("keep the tile beyond a ledge clear, or end the ledge before it");
        found.push(hindrance.explain(finding));
    }
}

fn push_loops(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let (content, board) = (&context.city.maps[map], &context.world.boards[map]);
    let ground = Ground { occupied: context.cast(map).fixed.clone(), ..Ground::open(content, board) };
    // For each push tile, the ride that first came over it.
    let mut rides: HashMap<Point, usize> = HashMap::new();
    for (ride, start) in board.push.without(&board.solid).points().enumerate() {
        let Some(dir) = board
            .forced(content, start, Default::default())
            .filter(|_| *rides.entry(start).or_insert(ride) == ride)
        else {
            continue;
        };
        let mut pushes = ground.glide(start, dir).map(|(at, _)| at).filter(|&at| board.push.contains(at));
        let ridden = pushes.find(|&at| match rides.entry(at) {
            Entry::Occupied(_) => true,
            Entry::Vacant(unridden) => {
                unridden.insert(ride);
                false
            }
        });
        // A ride that runs into an earlier one ends as that did.
        let Some(again) = ridden.filter(|at| rides[at] == ride) else { continue };
        let message =
            format!("the push tiles at {again} form a loop, so a player who steps on them never stops");
        found.push(
            Finding::new(Code::PushLoop, Site::painted(map, again, Layer::Behavior), message)
                .help("turn one of them, so that the ride ends on plain floor"),
        );
    }
}
