//! The world at one point of the story.

use crate::check::subject::Subject;
use crate::check::{Explored, Restrictions};
use crate::city::TileSet;

pub struct Moment {
    /// For each step.
    pub done: Vec<bool>,
    /// For each map, where a player might get to before any further step is done. `None` if that takes too
    /// long to say.
    pub reach: Option<Vec<TileSet>>,
}

impl Moment {
    pub fn new(subject: &Subject, done: Vec<bool>) -> Self {
        let (is_done, never) = (0..done.len()).partition(|&step| done[step]);
        let explored =
            Explored::by_story(subject, &Restrictions { done: is_done, never, ..Restrictions::default() });
        Self {
            done,
            reach: explored
                .map(|explored| (0..subject.city.maps.len()).map(|map| explored.tiles(map)).collect()),
        }
    }

    /// Done are the step, what it cannot be done without, and what the Journal lists above any of these.
    /// With no step it is a new game.
    pub fn after(subject: &Subject, last: Option<usize>) -> Self {
        let (world, steps) = (&subject.world, 0..subject.city.story.len());
        let mut done = vec![false; steps.len()];
        let Some(last) = last else { return Self::new(subject, done) };
        let can_be_done = |step: usize| subject.in_story_order().is_some_and(|explored| explored.done[step]);
        let needs = |later: usize, earlier: usize| {
            can_be_done(later) && subject.follows(later, earlier) == Some(true)
        };
        for needed in
            steps.filter(|&step| step == last || world.opener_of(last) == Some(step) || needs(last, step))
        {
            let above = (0..needed)
                .filter(|&step| world.quest_of(step) == world.quest_of(needed) && !needs(step, last));
            above.chain([needed]).for_each(|step| done[step] = true);
        }
        Self::new(subject, done)
    }
}
