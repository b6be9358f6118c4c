//! Words for what is in the way, where no key would open it.

use super::{blocker_at, guard_at, terrain_in_the_way};
use crate::catalog::Layer;
use crate::check::context::{Cue, door_site};
use crate::check::{Site, solid_thing};
use crate::diagnostic::quoted;
use crate::engine::Spot;
use crate::prove::explain::{Cause, Horizon, Patch};
use crate::prove::model::Boulders;

/// `way` is the rest of the way, from the first tile that is out of reach.
pub fn cause(horizon: &Horizon, before: Spot, way: &[Spot]) -> Cause {
    let (context, spot @ Spot { map, at }) = (horizon.context, way[0]);
    let is_slippery = |spot: &Spot| {
        [&context.world.boards[spot.map].ice, &context.world.boards[spot.map].push]
            .iter()
            .any(|tiles| tiles.contains(spot.at))
    };
    let open = |tiles: usize| Patch::Open([before].iter().chain(way.iter().take(tiles)).copied().collect());
    if let Some((culprit, layer)) = terrain_in_the_way(horizon, before, spot) {
        let (what, help) = match layer {
            Layer::Behavior => {
                ("the ledge".into(), "a ledge is jumped one way only, onto free ground; leave a gap in it")
            }
            Layer::Above => (
                "the tree top or roof".into(),
                "an edge cannot be crossed under one; keep the tiles on both sides clear",
            ),
            _ => (
                solid_thing(&context.city.maps[culprit.map], culprit.at),
                "open a way through, or move what lies beyond",
            ),
        };
        let thickness =
            way.windows(2).take_while(|pair| terrain_in_the_way(horizon, pair[0], pair[1]).is_some()).count();
        let text = format!("{what} at {} in {} is in the way", culprit.at, context.map_name(culprit.map));
        return Cause::new(Site::painted(culprit.map, culprit.at, layer), text, help, open(thickness + 1));
    }
    if let Some(id) = guard_at(horizon, spot) {
        let (guard, world) = (horizon.cue(Cue::Trigger(id)), &context.world);
        // A `pad` or a `hole` is a trigger that only warps, and is named after it.
        let only_warps = Cue::Trigger(id).actions(world).ids().all(|own| world.always_warps(own));
        let (text, help) = if only_warps {
            let name = quoted(&context.labels.triggers[id.map][id.index]);
            (
                format!("the only way leads over the {name} at {at}"),
                "it warps all who step on it; move it aside, or open a way past it",
            )
        } else {
            (format!("{} always turns the player away at {at}", guard.name), "end it with `until STEP`")
        };
        return Cause::new(guard.site.at(at), text, help, open(1));
    }
    if let Some(door) = context.city.maps[before.map].doors.iter().position(|door| door.at == before.at) {
        let (text, help) = match before.map == map {
            true => (
                format!(
                    "the only way on in {} is across the door at {}, which leads away",
                    context.map_name(map),
                    before.at
                ),
                "players come out on the wrong side of it; turn it with `facing DIR`, or open a way past it",
            ),
            false => (
                format!("the door at {} takes nobody there", before.at),
                "a door works on being stepped onto, and only the first on its tile",
            ),
        };
        return Cause::new(door_site(before.map, door, before.at), text, help, open(1));
    }
    let phases = || horizon.nodes().map(|node| &node.phase).filter(|phase| phase.map == map);
    let displaced = phases()
        .flat_map(|phase| &phase.poses)
        .find(|pose| pose.at == at)
        .and_then(|pose| context.who(map, pose.index));
    let boulders = || context.people_of(map).filter(|who| who.npc.is_boulder());
    // A boulder that is pushed along a passage still blocks it.
    let is_pushed = !is_slippery(&spot)
        && !is_slippery(&before)
        && phases().any(|phase| phase.boulders != Boulders::Still);
    let pushed = || boulders().filter(|_| is_pushed).min_by_key(|who| who.npc.at.distance(at));
    if let Some(who) = blocker_at(horizon, spot).or(displaced).or_else(pushed) {
        let place = format!("{at} in {}", context.map_name(map));
        let (text, help) = match context.name(who) {
            _ if who.npc.is_boulder() => (
                format!("no way of pushing the boulders lets a player get to {place}"),
                "a boulder needs free floor beyond it, and cannot be pulled",
            ),
            name if who.npc.roams() => (
                format!("{name} never steps out of the only way, at {place}"),
                "give them room to step aside, or move them",
            ),
            name if who.npc.at == at => (
                format!("{name} stands at {place}, in the only way"),
                "move them, or let them leave with `until STEP`",
            ),
            name => (
                format!("{name} walks up to {place} and blocks the only way"),
                "they stay where they stop; widen the passage, or turn them",
            ),
        };
        let gone =
            if who.npc.is_boulder() { boulders().map(|own| own.id()).collect() } else { vec![who.id()] };
        return Cause::new(who.site().at(at), text, help, Patch::Remove(gone));
    }
    let slippery = way.iter().take_while(|spot| is_slippery(spot)).count();
    let has_push = way[..slippery]
        .iter()
        .chain([&before])
        .any(|spot| context.world.boards[spot.map].push.contains(spot.at));
    let cure = if has_push {
        "a push tile carries the player on its own way; turn it, or leave plain floor"
    } else {
        "a slide stops only where something is in its way; add a rock"
    };
    let (text, help) = match way.get(slippery) {
        _ if slippery == 0 && !is_slippery(&before) => (
            format!("no player ever gets onto {at}"),
            "look at who can stand there, and at what moves the player",
        ),
        Some(exit) if slippery > 0 => (format!("no slide leads to or stops beside {}", exit.at), cure),
        _ => (format!("no slide stops at {}", way[slippery.saturating_sub(1)].at), cure),
    };
    let last = way[slippery.saturating_sub(1)];
    let text = format!("{text} in {}", context.map_name(last.map));
    Cause::new(Site::painted(last.map, last.at, Layer::Behavior), text, help, open(slippery + 1))
}
