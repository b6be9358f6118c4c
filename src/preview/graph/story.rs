//! Steps, with what they need and what they open.
//!
//! Each need that is drawn is certain for a player who wins their battles. Some can be missing.

use std::collections::BTreeSet;

use super::label;
use crate::catalog::{Item, fold};
use crate::check::subject::{Owner, Subject, Who};
use crate::check::{Explored, Fact, Restrictions};
use crate::city::Action;
use crate::engine::{MapId, StepId};

pub fn of_story(subject: &Subject) -> String {
    let (world, steps) = (&subject.world, StepId::range(subject.city.story.len()));
    let can_be_done = |step: StepId| subject.in_story_order().is_none_or(|explored| explored.done[step]);
    let completers = completers(subject);
    let needs: Vec<BTreeSet<StepId>> = steps
        .clone()
        .map(|later| match can_be_done(later) {
            true => steps
                .clone()
                .filter(|&earlier| earlier != later && subject.follows(later, earlier) == Some(true))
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
        let lines = [subject.labels.steps[step].clone()]
            .into_iter()
            .chain(by)
            .chain((!can_be_done(step)).then(|| "can never be done".into()));
        format!("s{step}[{}]{}", label(lines), if can_be_done(step) { "" } else { ":::never" })
    };

    let mut lines = vec!["flowchart TD".to_owned(), "  start([\"new game\"])".into()];
    let stands_alone = |&step: &StepId| world.quest_of(step).is_none() || subject.city.story[step].is_flag();
    lines.extend(steps.clone().filter(stands_alone).map(|step| format!("  {}", node(step))));
    for (quest, content) in subject.city.quests.iter().enumerate().filter(|(_, quest)| !quest.is_flag()) {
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
    lines.extend(hm_edges(subject, &needs));
    lines.extend(opened(subject, &needs));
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
fn completers(subject: &Subject) -> Vec<Vec<Completer>> {
    let (world, mut all) = (&subject.world, vec![Vec::new(); subject.city.story.len()]);
    let mut add = |step: Option<StepId>, name: String, map: MapId, conditions: [&Option<String>; 2]| {
        let name = format!("{} in {}", name.replace('`', ""), subject.labels.maps[map]);
        if let Some(step) = step {
            let waits_for = conditions.iter().filter_map(|id| world.step_in(id)).collect();
            all[step].push(Completer { name, waits_for });
        }
    };
    for who in subject.everyone() {
        add(
            world.step_in(&who.npc.story.completes),
            subject.name(who),
            who.map,
            [&who.npc.story.after, &who.npc.story.requires],
        );
    }
    for scene in &subject.scenes {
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
            Owner::Npc(index, npc) => subject.name(Who { map: scene.map, index, npc }),
            Owner::Trigger(..) => subject.scene_name(scene),
        };
        for step in steps {
            add(Some(step), name.clone(), scene.map, conditions);
        }
    }
    all
}

/// From each HM to the first steps that need it.
fn hm_edges(subject: &Subject, needs: &[BTreeSet<StepId>]) -> Vec<String> {
    let mut lines = Vec::new();
    for hm in BTreeSet::from_iter(subject.everyone().filter_map(|who| who.npc.hm())) {
        let explored = Explored::by_story(subject, &Restrictions::never(Item::with_key(hm).map(Fact::Item)));
        let Some((without, with)) = explored.as_ref().zip(subject.in_story_order()) else { continue };
        let needs_it = |step: StepId| with.done[step] && !without.done[step];
        let first = StepId::range(needs.len())
            .filter(|&step| needs_it(step) && !needs[step].iter().any(|&earlier| needs_it(earlier)));
        lines.extend(first.map(|step| format!("  {0}{{{{\"{0}\"}}}} --> s{step}", fold(hm))));
    }
    lines
}

/// From each step to the maps that it is the last key to, and to its gates on other maps.
fn opened(subject: &Subject, needs: &[BTreeSet<StepId>]) -> Vec<String> {
    let mut opens = vec![Vec::new(); needs.len()];
    for (map, name) in MapId::enumerate(&subject.labels.maps) {
        let is_reached = subject.in_story_order().is_some_and(|explored| explored.reaches(map));
        let keys = StepId::range(needs.len()).filter(|&step| {
            is_reached && subject.without_step(step).is_some_and(|explored| !explored.reaches(map))
        });
        for step in latest(&keys.collect(), needs) {
            opens[step].push(name.clone());
        }
    }
    for (step, opens) in (0..).map(StepId).zip(&mut opens).filter(|(_, opens)| opens.is_empty()) {
        let gated = subject
            .world
            .boards
            .iter()
            .zip(&subject.labels.maps)
            .filter(|(board, _)| board.gates.contains_key(&step));
        opens.extend(gated.map(|(_, name)| format!("a gate in {name}")));
    }
    let opening = opens.into_iter().enumerate().filter(|(_, opens)| !opens.is_empty());
    opening.map(|(step, opens)| format!("  s{step} -. opens .-> o{step}[/{}/]", label(opens))).collect()
}
