//! Ways through a game, for bots to follow.

use super::refine::Prover;
use super::{Budget, Leg, main_steps};
use crate::engine::{StepId, World};

pub struct Ways {
    /// As much of the main story as can be done.
    pub story: Vec<Leg>,
    pub extent: Extent,
    /// The same, with each side quest that can be done in that game too.
    pub with_quests: Vec<Leg>,
}

/// How much of the main story a way covers.
pub enum Extent {
    Whole,
    /// The story cannot be finished.
    AllThereIs,
    /// Whether it can is undecided.
    AllThatIsKnown,
}

impl Ways {
    /// `None` if even starting the game takes too long to work out.
    pub fn of(world: &World, budget: Budget) -> Option<Self> {
        let mut prover = Prover::new(world, budget).ok()?;
        let (main, mut done) = (main_steps(world), Vec::new());
        let steps: Vec<_> = main.iter().map(|&step| vec![step]).collect();
        let story = extend(&mut prover, &mut done, &steps).or_else(|| play(&mut prover, &[]))?;
        let extent = if done.len() == main.len() {
            Extent::Whole
        } else if matches!(prover.ask(|prover| prover.complete(&main)), Ok(None)) {
            Extent::AllThereIs
        } else {
            Extent::AllThatIsKnown
        };
        let steps_of = |quest| {
            StepId::range(world.city.story.len())
                .filter(|&step| world.quest_of(step) == Some(quest))
                .collect()
        };
        let quests: Vec<_> = (0..world.city.quests.len()).map(steps_of).collect();
        let with_quests = extend(&mut prover, &mut done, &quests).unwrap_or_else(|| story.clone());
        Some(Self { story, extent, with_quests })
    }
}

fn play(prover: &mut Prover, steps: &[StepId]) -> Option<Vec<Leg>> {
    prover.ask(|prover| prover.complete(steps)).ok()?.filter(|way| way.assumed.is_none()).map(|way| way.legs)
}

/// Adds to `done` all the groups of steps, or else each that can join those before it. Gives the way, if any did.
fn extend(prover: &mut Prover, done: &mut Vec<StepId>, groups: &[Vec<StepId>]) -> Option<Vec<Leg>> {
    let mut add = |more: &[StepId]| {
        let steps = [done, more].concat();
        play(prover, &steps).inspect(|_| *done = steps)
    };
    groups.first()?;
    add(&groups.concat()).or_else(|| groups.iter().fold(None, |longest, group| add(group).or(longest)))
}
