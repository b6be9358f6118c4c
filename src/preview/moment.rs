//! The world at one point of the story.

use super::snapshot::Snapshot;
use crate::check::subject::Subject;
use crate::check::{Explored, Fact, Restrictions};
use crate::city::TileSet;
use crate::engine::{MapId, StepId};

pub struct Moment {
    /// For each step.
    pub done: Vec<bool>,
    pub(super) save: Snapshot,
    /// For each map, where a player might get to before any further step is done, and the tiles of those whom
    /// they can meet. It is empty at a moment that never comes, and `None` if that takes too long to say.
    pub reach: Option<Vec<TileSet>>,
}

impl Moment {
    /// The player sets off from wherever the `last` step leaves them.
    pub fn new(subject: &Subject, done: Vec<bool>, last: Option<StepId>) -> Self {
        let (steps, undone): (Vec<_>, Vec<_>) = (0..done.len()).partition(|&step| done[step]);
        let save = Snapshot::of(subject, steps.iter().copied());
        let never = Restrictions::never(undone.into_iter().map(Fact::done));
        let restrictions = Restrictions { since: last.map(Fact::done), done: steps, ..never };
        let reach = Explored::by_story(subject, &restrictions).map(|explored| {
            let reach = |map| {
                if explored.done == done {
                    within_reach(subject, &explored, &save, map)
                } else {
                    TileSet::default()
                }
            };
            (0..subject.city.maps.len()).map(reach).collect()
        });
        Self { done, save, reach }
    }

    /// Done are the step, what the Journal lists above it, and what any of these cannot be done without. With
    /// no step it is a new game.
    pub fn after(subject: &Subject, last: Option<StepId>) -> Self {
        let (world, steps) = (&subject.world, 0..subject.city.story.len());
        let can_be_done = |step: StepId| subject.in_story_order().is_some_and(|explored| explored.done[step]);
        let needs = |later, earlier| can_be_done(later) && subject.follows(later, earlier) == Some(true);
        let (mut done, mut worklist) = (vec![false; steps.len()], Vec::from_iter(last));
        while let Some(step) = worklist.pop() {
            if std::mem::replace(&mut done[step], true) {
                continue;
            }
            let is_above = |other| {
                other < step
                    && world.quest_of(other) == world.quest_of(step)
                    && last.is_none_or(|last| !needs(other, last) && !subject.are_exclusive(other, last))
            };
            let comes_first =
                |other| world.opener_of(step) == Some(other) || needs(step, other) || is_above(other);
            worklist.extend(steps.clone().filter(|&other| !done[other] && comes_first(other)));
        }
        Self::new(subject, done, last)
    }
}

fn within_reach(subject: &Subject, explored: &Explored, save: &Snapshot, map: MapId) -> TileSet {
    let mut tiles = explored.tiles(map);
    let stood = &explored.spreads[map].stood;
    for (who, range) in subject.people_of(map).zip(&subject.cast(map).ranges) {
        let is_met =
            explored.met[map][who.index].is_some() || range.talking.iter().any(|&at| stood.contains(at));
        if is_met && save.ask(&subject.world, map, |turn| turn.is_present(who.index)) {
            tiles.insert(who.npc.at);
        }
    }
    tiles
}
