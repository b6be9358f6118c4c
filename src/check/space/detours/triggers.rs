//! Triggers that are laid across a way, and do not span it.

use super::{moves, route, shut_ground, walked_round};
use crate::catalog::Dir;
use crate::check::Finding;
use crate::check::context::{Context, Owner, Scene};
use crate::city::{Action, Actor, Point};
use crate::engine::{Spot, Spread};

/// A trigger is meant to catch every player if it is a strip, or one tile by a wall that stops them.
pub fn check(context: &Context, scene: &Scene) -> Option<Finding> {
    let Owner::Trigger(index, trigger) = scene.owner else { return None };
    let (map, area) = (scene.map, trigger.area);
    let (content, board) = (&context.city.maps[map], &context.world.boards[map]);
    let (short, long) = (area.size.width.min(area.size.height), area.size.width.max(area.size.height));
    let stops = Action::any(scene.actions, &mut |action| {
        matches!(action, Action::Battle { .. } | Action::Move { who: Actor::Player, .. })
    });
    let is_pit = Action::any(scene.actions, &mut |action| matches!(action, Action::Warp { .. }));
    let is_in_a_gap = area.grown(1).points().any(|at| !board.bears_people(at));
    let is_strip = short <= 2 && long >= 2 * short || long == 1 && stops && is_in_a_gap;
    if !is_strip || is_pit || !context.wide_open().played[map][index] || board.doors.meets(area.grown(1)) {
        return None;
    }
    context.afford(content.triggers.len() + content.size.height as usize * 16)?;
    let mut ground = shut_ground(context, map);
    for trigger in &content.triggers {
        ground.occupied.add(trigger.area);
    }
    let is_free =
        |at: Point| board.bears_people(at) && !ground.occupied.contains(at) && !ground.closed.contains(at);
    let across = [Dir::Down, Dir::Right]
        .into_iter()
        .filter(|dir| long == 1 || dir.is_vertical() == (area.size.width == long));
    let pairs = across.flat_map(|dir| {
        area.side(dir.opposite(), 1).points().map(move |at| (at.step(dir.opposite()), at.towards(dir, short)))
    });
    let (near, far) = pairs.filter(|&(near, far)| is_free(near) && is_free(far)).last()?;
    let reaches = |from: Point, to: Point| {
        let mut spread = Spread::starting_at(from);
        ground.spread(&mut spread);
        spread.stood.contains(to)
    };
    if !reaches(near, far) || !reaches(far, near) {
        return None;
    }
    let next = |spot: Spot| {
        moves(&ground, spot.at).filter(|&at| !board.doors.contains(at)).map(|at| Spot { map, at }).collect()
    };
    let route = route(context, Spot { map, at: near }, Spot { map, at: far }, next)?;
    Some(walked_round(context, &context.scene_name(scene), scene.site().key("x"), &route))
}
