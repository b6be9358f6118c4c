//! What a player meets too early, or never, given the order in which the story opens the maps.

use std::collections::BTreeSet;

use crate::catalog::{Layer, Role};
use crate::check::context::{Context, Owner, Scene, Who};
use crate::check::explore::{Explored, Fact, Restrictions};
use crate::check::{Finding, Site};
use crate::city::Action;
use crate::diagnostic::Code;
use crate::engine::StepId;

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    for who in
        context.everyone().filter(|who| !who.npc.is_understudy() || !context.cast(who.map).acts[who.index])
    {
        let story = &who.npc.story;
        let name = || context.name(who);
        let earlier = who.index.checked_sub(1).and_then(|index| context.who(who.map, index));
        let site = |key| who.story_site(key);
        let outcome = || match earlier.is_some_and(|earlier| who.npc.continues(earlier.npc)) {
            true => format!("this phase of {} never comes", name()),
            false => format!("{} is never there", name()),
        };
        if let Some(absent) = never(context, &story.after, &story.until, "after", &site, &outcome) {
            found.push(absent);
        } else if !context.cast(who.map).acts[who.index] {
            // For an actor, a `requires` that is never met is the way to keep them for a cutscene.
            let outcome = || format!("{} never gets past `requires`", name());
            found.extend(never(context, &story.requires, &story.until, "requires", &site, &outcome));
        }
    }
    for scene in &context.scenes {
        if let Owner::Trigger(_, trigger) = scene.owner {
            found.extend(never(
                context,
                &trigger.after,
                &trigger.until,
                "after",
                &|key| scene.site().key(key),
                &|| format!("{} never plays", context.scene_name(scene)),
            ));
        }
        let mut introduced = BTreeSet::new();
        scene.each_action(|action, _| {
            if let Action::Battle { who } | Action::Come { who } = action {
                introduced.insert(*who);
            }
        });
        found.extend(
            introduced
                .into_iter()
                .filter_map(|index| early_trainer(context, scene, context.who(scene.map, index)?)),
        );
    }
    found.extend(before_starter(context));
}

/// Something that ends no later than it begins.
fn never(
    context: &Context,
    from: &Option<String>,
    until: &Option<String>,
    from_key: &'static str,
    site: &dyn Fn(&'static str) -> Site,
    outcome: &dyn Fn() -> String,
) -> Option<Finding> {
    let (from, until) = (context.world.step_in(from)?, context.world.step_in(until)?);
    let cause = match from == until {
        true => format!("{} both begins and ends it", context.step_name(from)),
        false if context.in_story_order()?.done[from] && context.follows(from, until)? => {
            format!("{} is always done before {}", context.step_name(until), context.step_name(from))
        }
        false => return None,
    };
    let finding = Finding::new(Code::NeverThere, site("until"), format!("{}: {cause}", outcome()))
        .also(site(from_key), "this comes too late");
    Some(finding.help("make `until` a later step, or remove one of the two"))
}

/// A trainer whose sight line the player can cross before the cutscene that brings them on.
fn early_trainer(context: &Context, scene: &Scene, who: Who) -> Option<Finding> {
    let (npc, world) = (who.npc, &context.world);
    let is_own = matches!(scene.owner, Owner::Npc(owner, _) if owner == who.index);
    let sight = &context.cast(who.map).ranges[who.index].sight;
    if !npc.has_team() || npc.is_understudy() || is_own || sight.is_empty() {
        return None;
    }
    let mut never = Vec::from_iter(world.step_in(&npc.story.completes));
    scene.each_action(|action, _| {
        if let Action::Step { step } = action {
            never.extend(world.step(step));
        }
    });
    let without = |steps: &[StepId]| Restrictions::never(steps.iter().copied().map(Fact::done));
    let restrictions = match scene.owner {
        Owner::Npc(_, owner) => {
            never.extend(world.step_in(&owner.story.completes));
            vec![without(&never)]
        }
        Owner::Trigger(_, trigger) => {
            let avoided = Restrictions { shunned: Some((scene.map, trigger.area.into())), ..without(&never) };
            [avoided]
                .into_iter()
                .chain(world.step_in(&trigger.after).map(|after| without(&[after])))
                .collect()
        }
    };
    let seen_at = restrictions.iter().find_map(|restrictions| {
        let explored = Explored::by_story(context, restrictions)?;
        let is_watching = [&npc.story.after, &npc.story.requires]
            .into_iter()
            .all(|field| world.step_in(field).is_none_or(|step| explored.done[step]));
        sight.iter().copied().find(|&at| is_watching && explored.spreads[who.map].stepped.contains(at))
    })?;
    let message = format!(
        "{} sees the player at {seen_at} and battles, before {} brings them on",
        context.name(who),
        context.scene_name(scene)
    );
    let finding =
        Finding::new(Code::EarlyTrainer, who.site(), message).also(scene.site(), "the cutscene is here");
    Some(finding.help(
        "give them `on_cue`, so that they battle only when a cutscene says so, or turn them to face a wall",
    ))
}

/// A game with a `starter` begins with no Pokémon.
fn before_starter(context: &Context) -> Option<Finding> {
    let gives_starter =
        |scene: &&Scene| Action::any(scene.actions, &mut |action| matches!(action, Action::Starter { .. }));
    let starter = context.scenes.iter().find(gives_starter)?;
    let explored = Explored::by_story(
        context,
        &Restrictions { no_partner: true, whole_cutscenes: true, ..Restrictions::default() },
    )?;
    let (site, what) = explored.order.iter().find_map(|&(map, _)| {
        let is_met = |who: &Who| {
            explored.met[map][who.index].is_some() && (who.npc.can_battle() || who.npc.role == Role::Raid)
        };
        let foe = context.people_of(map).find(is_met);
        let zones = context.city.maps[map][Layer::Zone].select(|_| true);
        let grass =
            explored.spreads[map].stepped.and(&zones).without(&context.world.boards[map].surf).first();
        foe.map(|who| (who.site(), context.name(who)))
            .or(grass.map(|at| (Site::painted(map, at, Layer::Zone), format!("the wild Pokémon at {at}"))))
    })?;
    let finding = Finding::new(
        Code::BeforeStarter,
        site,
        format!("a player can get to {what} before they have a Pokémon, and nothing happens then"),
    );
    Some(
        finding
            .also(starter.site(), "they get their first one here")
            .help("close the way with a `gate` for a step that this cutscene completes"),
    )
}
