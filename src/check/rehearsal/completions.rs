//! The ways in which each step is completed, and what follows from them.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::Rehearsal;
use crate::check::context::{Context, Cue};
use crate::engine::{Flag, StepId};

/// Nothing is worked out about a step that more people and triggers complete, or that has more ways.
const MOST_CUES: usize = 16;
const MOST_WAYS: usize = 64;

/// For each step of the story.
pub struct Completions(Vec<Completers>);

#[derive(Default)]
struct Completers {
    cues: Vec<Cue>,
    ways: OnceCell<Option<BTreeSet<Way>>>,
}

/// One run that completes a step.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    /// The flags that must be false at its start.
    unset: BTreeSet<Flag>,
    /// The flags that it sets for good.
    set: BTreeSet<Flag>,
}

impl Way {
    fn rules_out(&self, other: &Self) -> bool {
        !self.set.is_disjoint(&other.unset)
    }
}

impl Completions {
    pub fn new(context: &Context) -> Self {
        let world = &context.world;
        let mut steps: Vec<_> = context.city.story.iter().map(|_| Completers::default()).collect();
        for cue in context.cues() {
            let owner = cue.owner().and_then(|index| context.who(cue.map(), index));
            let mut own = BTreeSet::from_iter(owner.and_then(|who| world.step_in(&who.npc.story.completes)));
            world.each_action(cue.actions(world), &mut |_, op| {
                own.extend(context.completed_by(cue.map(), op).map(|(step, _)| step));
            });
            for step in own {
                steps[step].cues.push(cue);
            }
        }
        Self(steps)
    }

    /// `None` if they are not all known.
    fn ways(&self, context: &Context, step: StepId) -> Option<&BTreeSet<Way>> {
        let Completers { cues, ways } = step.of(&self.0).filter(|own| own.cues.len() <= MOST_CUES)?;
        let find = || {
            let mut ways = BTreeSet::new();
            for &cue in cues {
                let rehearsal = Some(Rehearsal::of(context, cue, false)).filter(|own| own.is_exhaustive)?;
                for run in rehearsal.runs.iter().filter(|run| run.trace.set.contains(&Flag::Done(step))) {
                    let lasts = |flag: &Flag| !matches!(flag, Flag::Harvested(_) | Flag::Woken(_));
                    let set = run.trace.set.iter().copied().filter(lasts).collect();
                    ways.insert(Way { unset: run.trace.flags(false).collect(), set });
                }
            }
            (1..=MOST_WAYS).contains(&ways.len()).then_some(ways)
        };
        ways.get_or_init(find).as_ref()
    }

    /// Whether no player ever has both steps done: each way to one shuts every way to the other.
    pub fn are_exclusive(&self, context: &Context, first: StepId, second: StepId) -> bool {
        let Some((ways, others)) = self.ways(context, first).zip(self.ways(context, second)) else {
            return false;
        };
        let excludes = |way: &Way, other: &Way| {
            !way.set.contains(&Flag::Done(second))
                && !other.set.contains(&Flag::Done(first))
                && way.rules_out(other)
                && other.rules_out(way)
        };
        context.afford(ways.len() * others.len()).is_some()
            && ways.iter().all(|way| others.iter().all(|other| excludes(way, other)))
    }

    /// The flags that are set whenever a step is completed, such as that its only completer is beaten.
    pub fn implied_by(&self, context: &Context, step: StepId) -> BTreeSet<Flag> {
        let sets = self.ways(context, step).into_iter().flatten().map(|way| way.set.clone());
        sets.reduce(|all, own| &all & &own).unwrap_or_default()
    }
}
