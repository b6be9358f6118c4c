//! Steps that can never be done, whatever the maps look like.

use std::collections::HashSet;

use crate::catalog::Role;
use crate::check::context::{Context, Owner, Scene, Who, quest_site, step_site};
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, quoted};
use crate::engine::StepId;

/// One way to complete a step.
pub struct Completer<'c> {
    /// Whose `completes` it is, if it is anyone's.
    pub who: Option<Who<'c>>,
    /// The cutscene that completes it, or that battles `who`.
    pub scene: Option<Scene<'c>>,
    /// The steps that must be done first, each with the place that says so.
    needs: Vec<(StepId, Site)>,
}

/// For each step, every way to complete it.
pub fn completers<'c>(context: &Context<'c>) -> Vec<Vec<Completer<'c>>> {
    let world = &context.world;
    let mut completers: Vec<Vec<Completer>> = context.city.story.iter().map(|_| Vec::new()).collect();
    let needs_of = |who: Who| {
        let requires = world.step_in(&who.npc.story.requires).filter(|_| who.npc.role != Role::Item);
        let fields = [("after", world.step_in(&who.npc.story.after)), ("requires", requires)];
        fields.into_iter().filter_map(|(key, step)| Some((step?, who.story_site(key)))).collect::<Vec<_>>()
    };
    for who in context.everyone().filter(|who| who.npc.role != Role::Obstacle) {
        if let Some(step) = world.step_in(&who.npc.story.completes) {
            completers[step].push(Completer { who: Some(who), scene: None, needs: needs_of(who) });
        }
    }
    for &scene in &context.scenes {
        let needs = || match scene.owner {
            Owner::Npc(index, npc) => needs_of(Who { map: scene.map, index, npc }),
            Owner::Trigger(_, trigger) => {
                Vec::from_iter(world.step_in(&trigger.after).map(|step| (step, scene.site().key("after"))))
            }
        };
        let mut seen = HashSet::new();
        world.each_action(scene.cue().actions(world), &mut |_, op| {
            if let Some((step, who)) = context.completed_by(scene.map, op)
                && seen.insert((step, who.map(|who| who.index)))
            {
                completers[step].push(Completer { who, scene: Some(scene), needs: needs() });
            }
        });
    }
    for (step, ways) in (0..).map(StepId).zip(&mut completers) {
        let opener = world.opener_of(step).zip(world.quest_of(step));
        for way in ways {
            way.needs.extend(opener.map(|(opener, quest)| (opener, quest_site(quest).key("after"))));
        }
    }
    completers
}

pub fn check(context: &Context, completers: &[Vec<Completer>], found: &mut Vec<Finding>) {
    let mut solver = Solver::new(completers);
    // Each cause is reported and then taken as fixed, so that nothing is said of what only waits on it.
    for step in StepId::range(completers.len()).filter(|&step| completers[step].is_empty()) {
        let name = &context.labels.steps[step];
        let (code, outcome) = stakes(context, &[step]);
        let finding =
            Finding::new(code, step_site(step), format!("nobody completes {}, so {outcome}", quoted(name)));
        found.push(
            finding.help(format!("give someone `completes {name}`, or put `complete {name}` in a cutscene")),
        );
        solver.settle(step);
    }
    for step in StepId::range(completers.len()) {
        while !solver.is_possible[step] && context.afford(1).is_some() {
            let Some(circle) = solver.circle_from(step, context) else { return };
            found.push(cycle(context, &circle));
            for (step, _) in circle {
                solver.settle(step);
            }
        }
    }
    let with_steps: HashSet<_> =
        StepId::range(completers.len()).filter_map(|step| context.world.quest_of(step)).collect();
    for quest in (0..context.city.quests.len()).filter(|quest| !with_steps.contains(quest)) {
        let finding = Finding::new(
            Code::EmptyQuest,
            quest_site(quest),
            "this quest has no steps, so it never shows in the Journal",
        );
        found.push(finding.help("put its `step`s in its block, or remove it"));
    }
}

fn stakes(context: &Context, steps: &[StepId]) -> (Code, &'static str) {
    match steps.iter().any(|&step| context.world.quest_of(step).is_none()) {
        true => (Code::ImpossibleStep, "the story can never be finished"),
        false if steps.iter().all(|&step| context.city.story[step].is_flag()) => {
            (Code::ImpossibleSideStep, "the flag is never set")
        }
        false => (Code::ImpossibleSideStep, "its side quest can never be finished"),
    }
}

fn cycle(context: &Context, circle: &[(StepId, &Site)]) -> Finding {
    const MOST_NAMED: usize = 12;
    let steps: Vec<_> = circle.iter().map(|&(step, _)| step).collect();
    let (code, outcome) = stakes(context, &steps);
    let mut names: Vec<_> = steps.iter().take(MOST_NAMED).map(|&step| context.step_name(step)).collect();
    names.extend((steps.len() > MOST_NAMED).then(|| "…".into()));
    let message = format!(
        "{} waits for {}, so {outcome}",
        names.join(" waits for "),
        if steps.len() == 1 { "itself" } else { &names[0] }
    );
    let code = if code == Code::ImpossibleStep { Code::StoryCycle } else { code };
    let finding = Finding::new(code, circle[0].1.clone(), message)
        .help("remove one of these conditions, or make it wait for an earlier step");
    let links = circle.iter().skip(1).take(MOST_NAMED);
    links.fold(finding, |finding, &(step, site)| {
        finding.also(site.clone(), format!("{} waits here", context.step_name(step)))
    })
}

/// Finds the steps that can be done, in time in proportion to the conditions.
struct Solver<'s, 'c> {
    completers: &'s [Vec<Completer<'c>>],
    is_possible: Vec<bool>,
    /// For each step, the completers that need it.
    waiting: Vec<Vec<(StepId, usize)>>,
}

impl<'s, 'c> Solver<'s, 'c> {
    fn new(completers: &'s [Vec<Completer<'c>>]) -> Self {
        let mut solver = Self {
            completers,
            is_possible: vec![false; completers.len()],
            waiting: vec![Vec::new(); completers.len()],
        };
        let ways = || {
            StepId::enumerate(completers)
                .flat_map(|(step, ways)| ways.iter().enumerate().map(move |(index, way)| (step, index, way)))
        };
        for (step, index, way) in ways() {
            for &(need, _) in &way.needs {
                solver.waiting[need].push((step, index));
            }
        }
        for (step, ..) in ways().filter(|(.., way)| way.needs.is_empty()) {
            solver.settle(step);
        }
        solver
    }

    /// Takes a step as possible, and so whatever waited only for it.
    fn settle(&mut self, step: StepId) {
        let mut settled = vec![step];
        while let Some(step) = settled.pop() {
            if !std::mem::replace(&mut self.is_possible[step], true) {
                let is_ready = |&&(step, way): &&(StepId, usize)| {
                    self.completers[step][way].needs.iter().all(|&(need, _)| self.is_possible[need])
                };
                settled.extend(self.waiting[step].iter().filter(is_ready).map(|&(step, _)| step));
            }
        }
    }

    /// Follows what an impossible step waits for until that comes round again.
    fn circle_from(&self, mut step: StepId, context: &Context) -> Option<Vec<(StepId, &'s Site)>> {
        let (mut trail, mut seen) = (Vec::new(), HashSet::new());
        while seen.insert(step) {
            context.afford(8)?;
            let (need, site) =
                self.completers[step].first()?.needs.iter().find(|&&(need, _)| !self.is_possible[need])?;
            trail.push((step, site));
            step = *need;
        }
        Some(trail.into_iter().skip_while(|&(earlier, _)| earlier != step).collect())
    }
}
