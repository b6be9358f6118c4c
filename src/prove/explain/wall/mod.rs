//! What stands between all that a player can get to and somewhere that they cannot.
//!
//! The cheapest way there is found as if anything could be walked through at a price. What the author meant
//! to open, such as a gate, is cheap, and a wall is dear.

mod cheapest;
mod closed;

use super::source::Source;
use super::{Cause, Horizon, Need};
use crate::catalog::{Behavior, Dir, Layer, Term};
use crate::check::Site;
use crate::check::context::{Cue, Who};
use crate::city::{Action, TileSet};
use crate::engine::{Asset, MapId, Op, Spot, TriggerId, Tripwire};
use cheapest::{Link, PRICE_OF_A_STEP, price};

pub enum Wall {
    /// It opens to a key that the player never has.
    Locked { name: String, site: Site, key: Need, spot: Spot },
    /// Nothing would open it.
    Closed(Cause),
    /// The way leads through a warp that never plays.
    Warp(Source),
}

/// `None` if no way leads to the map at all.
pub fn first(horizon: &Horizon, map: MapId, tiles: &TileSet) -> Option<Wall> {
    let way = cheapest::way(horizon, map, tiles)?;
    let world = &horizon.context.world;
    let mut spots = Vec::new();
    for &(link, spot) in &way {
        if let Link::Warp(_, cue) = link
            && spots.is_empty()
        {
            return warp_of(horizon, cue).map(Wall::Warp);
        }
        // Nobody comes to rest on a door or on a ledge that they jump.
        let is_passed =
            world.boards[spot.map].doors.contains(spot.at) || world.boards[spot.map].ledges.contains(spot.at);
        if !spots.is_empty() || !is_passed || price(horizon, link, spot) > PRICE_OF_A_STEP {
            spots.push((link, spot));
        }
    }
    let (Link::From(before) | Link::Warp(before, _), spot) = *spots.first()?;
    let rest: Vec<_> = spots.iter().map(|&(_, spot)| spot).collect();
    Some(lock(horizon, before, spot).unwrap_or_else(|| Wall::Closed(closed::cause(horizon, before, &rest))))
}

fn warp_of(horizon: &Horizon, cue: Cue) -> Option<Source> {
    horizon.scene(cue, &|op| matches!(op, Op::Warp(_)))
}

/// The tile and the grid that forbid a step, whatever the story.
fn terrain_in_the_way(horizon: &Horizon, from: Spot, to: Spot) -> Option<(Spot, Layer)> {
    let world = &horizon.context.world;
    let (content, board) = (&world.city.maps[to.map], &world.boards[to.map]);
    let dir = Dir::ALL.iter().copied().find(|&dir| from.map == to.map && from.at.step(dir) == to.at);
    match (dir, content.behavior(to.at)) {
        (None, _) if world.boards[from.map].doors.contains(from.at) => None,
        (None, _) => [from, to].into_iter().find(|&end| !world.is_open_edge(end)).map(|end| {
            (end, if world.boards[end.map].solid.contains(end.at) { Layer::Solid } else { Layer::Above })
        }),
        (Some(dir), _) if board.stride(content, from.at, dir).is_some() => None,
        (_, Behavior::Ledge(_)) => Some((to, Layer::Behavior)),
        _ => Some((to, Layer::Solid)),
    }
}

/// Whoever has their place on a tile and does not get out of the way.
fn blocker_at<'c>(horizon: &Horizon<'_, 'c>, Spot { map, at }: Spot) -> Option<Who<'c>> {
    let mut residents =
        horizon.context.world.residents(map, at).filter_map(|index| horizon.context.who(map, index));
    residents.find(|who| {
        who.npc.blocks() && (!who.npc.can_be_cleared() || who.npc.hm().is_some() || who.npc.can_battle())
    })
}

/// A trigger on a tile that sends the player away.
fn guard_at(horizon: &Horizon, Spot { map, at }: Spot) -> Option<TriggerId> {
    let world = &horizon.context.world;
    let is_guard = |own: &Tripwire| {
        own.trigger.area.contains(at) && Action::any(&own.trigger.actions, &mut Action::displaces_player)
    };
    let index =
        world.boards[map].triggers.contains(at).then(|| world.triggers[map].iter().position(is_guard))??;
    Some(TriggerId { map, index })
}

/// What bars a step until the player has something that they never get.
fn lock(horizon: &Horizon, from: Spot, spot: Spot) -> Option<Wall> {
    let (context, Spot { map, at }) = (horizon.context, spot);
    let (world, surf) = (&context.world, &context.world.boards[map].surf);
    let locked = |key: Need, what: &dyn Fn() -> (String, Site)| {
        (!horizon.has(key)).then(what).map(|(name, site)| Wall::Locked {
            name: format!("{name} at {at}"),
            site,
            key,
            spot,
        })
    };
    let gate = world.gate(context.city.maps[map][Layer::Gate].get(at));
    let by_gate = gate.and_then(|step| {
        locked(Need::Step(step), &|| ("the gate".into(), Site::painted(map, at, Layer::Gate)))
    });
    let by_water = || {
        (from.map == map && surf.contains(at) && !surf.contains(from.at)).then_some(())?;
        locked(Need::Surfer, &|| ("the water".into(), Site::painted(map, at, Layer::Behavior)))
    };
    let by_someone = || {
        let who = blocker_at(horizon, spot)?;
        let hm = who.npc.hm().map(|_| Need::Amount(Asset::Item(who.npc.field.unwrap_or_default().hm()), 1));
        let partner = who.npc.can_be_cleared().then_some(Need::Partner);
        let keys = world.step_in(&who.npc.story.until).map(Need::Step).into_iter().chain(hm).chain(partner);
        let name = || match who.npc.hm() {
            Some(_) => context.name(who),
            None => format!("getting past {}", context.name(who)),
        };
        keys.into_iter().find_map(|key| locked(key, &|| (name(), who.site())))
    };
    let by_trigger = || {
        let id = guard_at(horizon, spot)?;
        let own = &world.triggers[id.map][id.index];
        let mut keys = Vec::from_iter(world.step_in(&own.trigger.until).map(Need::Step));
        world.each_action(own.actions, &mut |_, op| {
            if let Op::If { condition: Some(condition), .. } = *op {
                keys.extend(Need::of(condition));
            }
        });
        let guard = horizon.cue(Cue::Trigger(id));
        keys.into_iter()
            .find_map(|key| locked(key, &|| (format!("getting past {}", guard.name), guard.site.clone())))
    };
    by_gate.or_else(by_water).or_else(by_someone).or_else(by_trigger)
}
