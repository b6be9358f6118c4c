//! People in walls, on each other, and on rounds that they cannot walk.

use std::collections::HashMap;

use super::{Hindrance, nearest_free};
use crate::catalog::Role;
use crate::check::Finding;
use crate::check::context::{Context, Who, door_site};
use crate::city::{Door, Point};
use crate::diagnostic::Code;
use crate::engine::{Jam, MapId};

/// Each newcomer to a tile is compared with this many of those before it.
const MOST_COMPARED: usize = 16;

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let mut doors = HashMap::new();
    for (map, content) in MapId::enumerate(&context.city.maps) {
        for (index, door) in content.doors.iter().enumerate().filter(|(_, door)| door.to != Door::UNFINISHED)
        {
            let (site, first) =
                (door_site(map, index, door.at), *doors.entry((map, door.at)).or_insert(index));
            if first != index {
                let finding = Finding::new(
                    Code::SharedDoor,
                    site,
                    format!("there are two doors at {}, and only the first works", door.at),
                );
                found.push(
                    finding
                        .also(door_site(map, first, door.at), "the first is here")
                        .help("move one; a room's automatic door is in the middle of its bottom row"),
                );
            }
        }
    }
    let mut tiles: HashMap<(MapId, Point), Vec<Who>> = HashMap::new();
    for who in context.everyone().filter(|who| !who.npc.is_understudy()) {
        let earlier = tiles.entry((who.map, who.npc.at)).or_default();
        let on_door = doors.get(&(who.map, who.npc.at)).and_then(|&door| on_door(context, who, door));
        found.extend(
            in_wall(context, who).or(on_door).or_else(|| {
                earlier.iter().take(MOST_COMPARED).find_map(|&other| shared(context, who, other))
            }),
        );
        found.extend(patrol(context, who));
        earlier.push(who);
    }
}

fn in_wall(context: &Context, who: Who) -> Option<Finding> {
    let hindrance = Hindrance::of_tile(context, who.map, who.npc.at)?;
    if hindrance.culprit.is_some() && !who.npc.blocks() {
        return None;
    }
    let message = format!("{} stands at {}, {}", context.name(who), who.npc.at, hindrance.cause);
    let finding = Finding::new(Code::StandsInWall, who.site().key("x"), message).help(nearest_free(
        context,
        who.map,
        who.npc.at,
        "choose a walkable tile",
    ));
    Some(hindrance.explain(finding))
}

fn on_door(context: &Context, who: Who, door: usize) -> Option<Finding> {
    (context.cast(who.map).fixed_by_tile.get(&who.npc.at) == Some(&who.index)).then(|| {
        let message = format!(
            "{} stands on the door at {} for good, so nobody can use it",
            context.name(who),
            who.npc.at
        );
        let finding = Finding::new(Code::SharedTile, who.site().key("x"), message)
            .also(door_site(who.map, door, who.npc.at), "the door is here");
        finding.help("move them, or let them leave with `until STEP`")
    })
}

fn shared(context: &Context, who: Who, other: Who) -> Option<Finding> {
    let step = |field: &Option<String>| context.world.step_in(field);
    let takes_over = |leaves: Who, comes: Who| {
        // An item is gone once it has completed its step.
        let picked_up = step(&leaves.npc.story.completes)
            .filter(|_| leaves.npc.role == Role::Item && leaves.npc.grow.is_none());
        step(&leaves.npc.story.until)
            .or(picked_up)
            .zip(step(&comes.npc.story.after))
            .is_some_and(|(until, after)| context.follows(after, until) != Some(false))
    };
    // An item may be hidden under something that can be cleared away.
    let is_buried = |under: Who, over: Who| {
        under.npc.role == Role::Item && under.npc.hidden && over.npc.role == Role::Obstacle
    };
    // Whether the phases of one figure can meet is found by playing.
    let between = &context.city.maps[who.map].npcs[other.index..=who.index];
    if between.windows(2).all(|pair| pair[1].continues(&pair[0])) {
        return None;
    }
    if [(who, other), (other, who)].into_iter().any(|(a, b)| takes_over(a, b) || is_buried(a, b)) {
        return None;
    }
    let comings = step(&who.npc.story.after).zip(step(&other.npc.story.after));
    if comings.is_some_and(|(own, others)| context.are_exclusive(own, others)) {
        return None;
    }
    let message = format!(
        "{} and {} are both at {}, and only one can be talked to",
        context.name(other),
        context.name(who),
        who.npc.at
    );
    let finding = Finding::new(Code::SharedTile, who.site().key("x"), message)
        .also(other.site().key("x"), "the other is here");
    Some(
        finding
            .help(nearest_free(context, who.map, who.npc.at, "move one"))
            .help("or let them take turns, with `until STEP` and `after STEP`"),
    )
}

fn patrol(context: &Context, who: Who) -> Option<Finding> {
    let (patrol, board) = (who.npc.patrol.as_ref()?, &context.world.boards[who.map]);
    let Jam { stop, at } =
        context.cast(who.map).ranges[who.index].jam.filter(|_| board.bears_people(who.npc.at))?;
    let hindrance = |at| {
        Hindrance::of_player(context, who.map, at).or_else(|| {
            (!board.bears_people(at))
                .then(|| Hindrance { cause: "a ledge or water, which people keep off".into(), culprit: None })
        })
    };
    let goal = stop.map_or(who.npc.at, |stop| patrol.points[stop]);
    let (at, hindrance, what) = match hindrance(goal) {
        Some(hindrance) => (goal, hindrance, "they are to stop at"),
        None => (
            at,
            hindrance(at)?,
            if stop.is_some() { "their way leads over" } else { "their way home leads over" },
        ),
    };
    let message = format!("{} gets stuck: {what} {at}, which is {}", context.name(who), hindrance.cause);
    let site = who.site().key("path").item("points", stop.unwrap_or(patrol.points.len() - 1));
    let finding = Finding::new(Code::BlockedPatrol, site.at(at), message)
        .help("they walk across first and then up or down; move the stop, or add one that leads round");
    Some(hindrance.explain(finding))
}
