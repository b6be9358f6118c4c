//! Steps, with what they need and what they open.
//!
//! Each need that is drawn is certain for a player who wins their battles. Some can be missing.

use std::collections::BTreeSet;

use super::label;
use crate::catalog::{Item, fold};
use crate::check::context::{Context, Owner, Who};
use crate::check::{Explored, Fact, Restrictions};
use crate::city::Action;
use crate::engine::{MapId, StepId};

pub fn of_story(context: &Context) -> String {
    let (world, steps) = (&context.world, StepId::range(context.city.story.len()));
    let can_be_done = |step: StepId| context.in_story_order().is_none_or(|explored| explored.done[step]);
    let completers = completers(context);
    let needs: Vec<BTreeSet<StepId>> = steps
        .clone()
        .map(|later| match can_be_done(later) {
            true => steps
                .clone()
                .filter(|&earlier| earlier != later && context.follows(later, earlier) == Some(true))
                .collect(),
            false => completers[later]
                .iter()
                .flat_map(|own| own.waits_for.iter().copied())
                .chain(world.opener_of(later))
                .collect(),
        })
        .collect();
    let node = |step: StepId| {
        // A trainer whose team depends on the starter is several people of one name.
        let by = completers[step]
            .chunk_by(|a, b| a.name == b.name)
            .map(|own| format!("by {}", own[0].name))
            .take(3);
        let lines = [context.labels.steps[step].clone()]
            .into_iter()
            .chain(by)
            .chain((!can_be_done(step)).then(|| "can never be done".into()));
        format!("s{step}[{}]{}", label(lines), if can_be_done(step) { "" } else { ":::never" })
    };

    let mut lines = vec!["flowchart TD".to_owned(), "  start([\"new game\"])".into()];
    let stands_alone = |&step: &StepId| world.quest_of(step).is_none() || context.city.story[step].is_flag();
    lines.extend(steps.clone().filter(stands_alone).map(|step| format!("  {}", node(step))));
    for (quest, content) in context.city.quests.iter().enumerate().filter(|(_, quest)| !quest.is_flag()) {
        lines.push(format!("  subgraph q{quest}[{}]", label([&content.name])));
        lines.extend(
            steps
                .clone()
                .filter(|&step| world.quest_of(step) == Some(quest))
                .map(|step| format!("    {}", node(step))),
        );
        lines.push("  end".into());
    }
    for step in steps.clone() {
        let direct = if can_be_done(step) {
            latest(&needs[step], &needs)
        } else {
            Vec::from_iter(needs[step].iter().copied())
        };
        lines.extend((direct.is_empty() && can_be_done(step)).then(|| format!("  start --> s{step}")));
        lines.extend(direct.into_iter().map(|earlier| format!("  s{earlier} --> s{step}")));
    }
    lines.extend(hm_edges(context, &needs));
    lines.extend(opened(context, &needs));
    lines.extend(
        steps
            .clone()
            .any(|step| !can_be_done(step))
            .then(|| "  classDef never stroke:#d33,stroke-dasharray:4".into()),
    );
    lines.join("\n") + "\n"
}

/// Those of some steps that none of the others needs.
fn latest(steps: &BTreeSet<StepId>, needs: &[BTreeSet<StepId>]) -> Vec<StepId> {
    let implied: BTreeSet<_> = steps.iter().flat_map(|&step| &needs[step]).collect();
    steps.iter().copied().filter(|step| !implied.contains(step)).collect()
}

#[derive(Clone)]
struct Completer {
    name: String,
    waits_for: Vec<StepId>,
}

/// For each step.
fn completers(context: &Context) -> Vec<Vec<Completer>> {
    let (world, mut all) = (&context.world, vec![Vec::new(); context.city.story.len()]);
    let mut add = |step: Option<StepId>, name: String, map: MapId, conditions: [&Option<String>; 2]| {
        let name = format!("{} in {}", name.replace('`', ""), context.labels.maps[map]);
        if let Some(step) = step {
            let waits_for = conditions.iter().filter_map(|id| world.step_in(id)).collect();
            all[step].push(Completer { name, waits_for });
        }
    };
    for who in context.everyone() {
        add(
            world.step_in(&who.npc.story.completes),
            context.name(who),
            who.map,
            [&who.npc.story.after, &who.npc.story.requires],
        );
    }
    for scene in &context.scenes {
        let conditions = match scene.owner {
            Owner::Npc(_, npc) => [&npc.story.after, &npc.story.requires],
            Owner::Trigger(_, trigger) => [&trigger.after, &None],
        };
        let mut steps = BTreeSet::new();
        Action::each(scene.actions, &mut |action| {
            steps.extend(if let Action::Step { step } = action { world.step(step) } else { None })
        });
        // A trainer's item reward is lowered to a script, which the author has never seen.
        let name = match scene.owner {
            Owner::Npc(index, npc) => context.name(Who { map: scene.map, index, npc }),
            Owner::Trigger(..) => context.scene_name(scene),
        };
        for step in steps {
            add(Some(step), name.clone(), scene.map, conditions);
        }
    }
    all
}

/// From each HM to the first steps that need it.
fn hm_edges(context: &Context, needs: &[BTreeSet<StepId>]) -> Vec<String> {
    let mut lines = Vec::new();
    for hm in BTreeSet::from_iter(context.everyone().filter_map(|who| who.npc.hm())) {
        let explored = Explored::by_story(context, &Restrictions::never(Item::with_key(hm).map(Fact::Item)));
        let Some((without, with)) = explored.as_ref().zip(context.in_story_order()) else { continue };
        let needs_it = |step: StepId| with.done[step] && !without.done[step];
        let first = StepId::range(needs.len())
            .filter(|&step| needs_it(step) && !needs[step].iter().any(|&earlier| needs_it(earlier)));
        lines.extend(first.map(|step| format!("  {0}{{{{\"{0}\"}}}} --> s{step}", fold(hm))));
    }
    lines
}

/// From each step to the maps that it is the last key to, and to its gates on other maps.
fn opened(context: &Context, needs: &[BTreeSet<StepId>]) -> Vec<String> {
    let mut opens = vec![Vec::new(); needs.len()];
    for (map, name) in MapId::enumerate(&context.labels.maps) {
        let is_reached = context.in_story_order().is_some_and(|explored| explored.reaches(map));
        let keys = StepId::range(needs.len()).filter(|&step| {
            is_reached && context.without_step(step).is_some_and(|explored| !explored.reaches(map))
        });
        for step in latest(&keys.collect(), needs) {
            opens[step].push(name.clone());
        }
    }
    for (step, opens) in (0..).map(StepId).zip(&mut opens).filter(|(_, opens)| opens.is_empty()) {
        let gated = context
            .world
            .boards
            .iter()
            .zip(&context.labels.maps)
            .filter(|(board, _)| board.gates.contains_key(&step));
        opens.extend(gated.map(|(_, name)| format!("a gate in {name}")));
    }
    let opening = opens.into_iter().enumerate().filter(|(_, opens)| !opens.is_empty());
    opening.map(|(step, opens)| format!("  s{step} -. opens .-> o{step}[/{}/]", label(opens))).collect()
}
