//! Foes whom the story cannot do without, and whom the level cap keeps the player far below.

use crate::catalog::{Item, Layer, Role};
use crate::check::context::{Context, Who};
use crate::check::explore::{Explored, Fact, Restrictions};
use crate::check::{Finding, Site};
use crate::city::Rect;
use crate::diagnostic::{Code, counted};
use crate::engine::{Flag, StepId};

const MASTER_BALL: Item = Item::known("master-ball");

/// The highest level that a team of some level can be expected to beat.
fn match_for(level: i32) -> i32 {
    level.saturating_add((level / 4).max(5))
}

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let caps = 0..context.city.rules.caps.len() as u32;
    let Some(lowest) = caps.map(|badges| context.world.cap(badges)).min() else { return };
    for who in context.everyone() {
        if let Some((level, site)) = strongest(who).filter(|&(level, _)| level > match_for(lowest.into())) {
            found.extend(above_cap(context, who, level, site));
        }
    }
}

fn strongest(who: Who) -> Option<(i32, Site)> {
    if matches!(who.npc.role, Role::Raid | Role::Wild) {
        return Some((who.npc.creature.as_ref()?.level, who.site().key("creature").key("level")));
    }
    let team = &who.npc.trainer.as_ref().filter(|_| who.npc.has_team())?.team;
    let (index, member) = team.iter().enumerate().rev().max_by_key(|(_, member)| member.level)?;
    Some((member.level, who.site().key("trainer").item("team", index)))
}

fn above_cap(context: &Context, who: Who, level: i32, site: Site) -> Option<Finding> {
    let (world, id, person) = (&context.world, who.id(), context.world.person(who.id()));
    let (with, beaten) = (context.in_story_order()?, |id| Fact::Flag(Flag::Beaten(id)));
    let cap_with = |badges: usize| (0..=badges as u32).map(|badges| world.cap(badges)).max();
    // Most foes are a match for those with the badges that come first anyway, and that takes no search to see.
    let earlier = context.gyms.iter().filter(|&&gym| with.precedes(beaten(gym), beaten(id))).count();
    if level <= match_for(cap_with(earlier)?.into()) {
        return None;
    }
    // Whoever always watches the same tiles closes them until beaten.
    let is_posted = !who.npc.roams() && [person.after, person.until, person.requires] == [None; 3];
    let sight = context.cast(who.map).ranges[who.index].sight.iter().map(|&at| Rect::tile(at));
    let restrictions = Restrictions {
        shunned: is_posted.then(|| (who.map, sight.collect())),
        ..Restrictions::never([Flag::Beaten(id), Flag::Harvested(id)].map(Fact::Flag))
    };
    let without = Explored::by_story(context, &restrictions)?;
    let badges = context.gyms.iter().filter(|&&gym| without.has(beaten(gym))).count();
    let cap = cap_with(badges)?;
    let step = StepId::range(with.done.len())
        .find(|&step| world.quest_of(step).is_none() && with.done[step] && !without.done[step]);
    let raises_cap = person.is_gym() && with.has(beaten(id)) && world.cap(badges as u32 + 1) > cap;
    let stake = step.map(|step| context.step_name(step)).or(raises_cap.then(|| "the next cap".into()))?;
    let is_sure_catch = who.npc.role == Role::Wild && without.has(Fact::Item(MASTER_BALL));
    if is_sure_catch || level <= match_for(best_to_be_had(context, &without).max(cap.into())) {
        return None;
    }
    let message = format!(
        "{} has level {level} and must be beaten for {stake}, but with {} the player's Pokémon stop growing at {cap}",
        context.name(who),
        if badges == 0 { "no badge".into() } else { counted(badges, "badge") },
    );
    let finding = Finding::new(Code::FoeAboveCap, site, message)
        .also(Site::default().key("rules").key("caps"), "the caps are set here");
    Some(finding.help("lower the level, or raise that cap; the first of `caps` holds until the first badge"))
}

/// The cap does not limit what is caught or given.
fn best_to_be_had(context: &Context, explored: &Explored) -> i32 {
    let given =
        explored.facts().filter_map(|fact| if let Fact::Pokemon(level) = fact { Some(level) } else { None });
    let mut best = given.max().map_or(0, i32::from);
    for &(map, _) in &explored.order {
        let tiles = explored.tiles(map);
        let near = tiles.or(&tiles.neighbours());
        for (_, number) in context.city.maps[map][Layer::Zone].runs().filter(|&(run, _)| near.meets(run)) {
            let zone = context.city.zones.get(number as usize - 1);
            best = zone.iter().flat_map(|zone| &zone.creatures).map(|wild| wild.max).fold(best, i32::max);
        }
    }
    best
}
