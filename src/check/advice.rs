//! Matters of craft.

use std::collections::BTreeSet;

use super::context::{Context, Owner, Who, door_site, zone_site};
use super::explore::Explored;
use super::{Finding, Site, texts, zones};
use crate::catalog::Look;
use crate::catalog::{Dir, Layer, Role, kit};
use crate::city::{Action, Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::{MapId, Pool};

/// A route usually adds three levels, and a Gym Leader up to five.
const STEEPEST_CLIMB: i32 = 7;
/// How far a path may run from anything to meet, read, enter or pick up.
const LONGEST_LULL: usize = 12;

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    if let Some(explored) = context.in_story_order() {
        level_jumps(context, explored, found);
        found.extend(context.everyone().filter_map(|who| gym_without_healer(context, explored, who)).take(1));
    }
    texts::long_pages(context, found);
    for map in MapId::range(context.city.maps.len()).filter(|&map| context.wide_open().reaches(map)) {
        if context.world.region(map).is_some() {
            paths(context, map, found);
        }
    }
}

/// Within one stage of the story a player takes on the weakest first.
fn level_jumps(context: &Context, explored: &Explored, found: &mut Vec<Finding>) {
    let mut foes: Vec<(usize, i32, Site, String)> = Vec::new();
    let mut best = i32::from(kit::PARTNER_LEVEL);
    for &(map, stage) in &explored.order {
        for who in context.people_of(map).filter(|who| who.npc.has_team()) {
            let level =
                who.npc.trainer.iter().flat_map(|trainer| &trainer.team).map(|member| member.level).max();
            // An understudy is never there to be met.
            let met = explored.met[map][who.index].filter(|_| !who.npc.is_understudy());
            let first = met.into_iter().chain(explored.battled.get(&who.id()).copied()).min();
            foes.extend(first.zip(level).map(|(stage, level)| {
                let name = format!("{} in {}", context.name(who), context.map_name(map));
                (stage, level, who.site().key("trainer").key("team"), name)
            }));
        }
        let zones: BTreeSet<_> =
            context.city.maps[map][Layer::Zone].runs().map(|(_, number)| number as usize - 1).collect();
        for (zone, content) in
            zones.into_iter().filter_map(|zone| Some((zone, context.city.zones.get(zone)?)))
        {
            let pool = |period| Pool { creatures: &content.creatures, method: None, rod: None, period };
            let wilds = zones::periods(context, map).into_iter().flat_map(|period| pool(period).entries());
            foes.extend(
                wilds
                    .map(|wild| wild.highest)
                    .max()
                    .map(|level| (stage, level.into(), zone_site(zone), "this".into())),
            );
        }
    }
    for scene in &context.scenes {
        scene.each_action(|action, _| {
            if let Action::Starter { level, .. } = action {
                best = best.max(*level);
            }
        });
    }
    foes.sort_by_key(|&(stage, level, ..)| (stage, level));
    for (_, level, site, name) in foes {
        if level > best.saturating_add(STEEPEST_CLIMB) {
            let finding = Finding::new(
                Code::LevelJump,
                site,
                format!("{name} reaches level {level}, and nothing before it is above {best}"),
            );
            found.push(finding.help("lower it, or put a route or some trainers in between"));
        }
        best = best.max(level);
    }
}

fn gym_without_healer(context: &Context, explored: &Explored, leader: Who) -> Option<Finding> {
    leader.npc.trainer.as_ref().filter(|trainer| trainer.gym)?;
    let stage = explored.met[leader.map][leader.index]?;
    context.afford(explored.met.iter().map(Vec::len).sum())?;
    let heals = |who: &Who| {
        who.npc.role == Role::Healer || Action::any(who.npc.actions(), &mut |action| *action == Action::Heal)
    };
    let has_healer = context
        .everyone()
        .filter(heals)
        .any(|healer| explored.met[healer.map][healer.index].is_some_and(|met| met <= stage))
        || context.scenes.iter().any(|scene| {
            matches!(scene.owner, Owner::Trigger(index, _) if explored.played[scene.map][index])
                && Action::any(scene.actions, &mut |action| *action == Action::Heal)
        });
    (!has_healer).then(|| {
        let message = format!("there is nowhere to heal before the Gym Leader {}", context.name(leader));
        Finding::new(Code::GymWithoutHealer, leader.site(), message)
            .help("add a `pokemon_center at X,Y staffed` on the way")
    })
}

fn paths(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let content = &context.city.maps[map];
    let reached = context.wide_open().tiles(map);
    let paths_on = |layer| content[layer].select(|tile| Look::of(tile) == Some(Look::Path));
    let paved = paths_on(Layer::Ground).or(&paths_on(Layer::Decor));
    let trodden = paved.or(&content[Layer::Decor].select(|tile| Look::of(tile) == Some(Look::Floor)));
    let is_building = |at| Look::of(content[Layer::Decor].get(at)) == Some(Look::Building);
    for (index, door) in content
        .doors
        .iter()
        .enumerate()
        .filter(|(_, door)| is_building(door.at) && !trodden.meets(Rect::tile(door.at).grown(1)))
    {
        let finding = Finding::new(
            Code::DoorWithoutPath,
            door_site(map, index, door.at),
            format!("no path leads to the door at {}", door.at),
        );
        found.push(finding.help(format!(
            "add one from the tile in front, such as `path {} -> X,Y`",
            door.at.step(Dir::Down)
        )));
    }

    // A dirt floor has the same tile as gravel.
    if paved.count() * 2 > content.size.tiles() {
        return;
    }
    let things = content
        .npcs
        .iter()
        .map(|npc| Rect::tile(npc.at))
        .chain(content.doors.iter().map(|door| Rect::tile(door.at)));
    let lively = things
        .chain(content.triggers.iter().map(|trigger| trigger.area))
        .collect::<TileSet>()
        .or(&content[Layer::Zone].select(|_| true));
    let near = (0..LONGEST_LULL).fold(lively, |near, _| near.or(&near.neighbours()));
    for at in
        paved.and(&reached).without(&near).patches().filter_map(|patch| patch.points().nth(patch.count() / 2))
    {
        let message =
            format!("the path at {at} is more than {LONGEST_LULL} tiles from anything to meet, read or find");
        found.push(
            Finding::new(Code::EmptyStretch, Site::painted(map, at, Layer::Ground), message)
                .help("add a sign, an item, a trainer or some tall grass"),
        );
    }
}
