//! The rules of the map: all that follows from one input.

mod battle;
mod people;
mod script;
mod talk;
mod travel;
mod walk;

pub use people::ways_towards;

use super::{Board, Choices, Condition, Event, Flag, Host, NpcId, Person, Question, StepId, Visit, World};
use crate::city::Map;

/// Whether the story is between two steps. `is` says whether a step is done, or undone, as asked.
pub fn is_between<S>(after: Option<S>, until: Option<S>, mut is: impl FnMut(S, bool) -> bool) -> bool {
    after.is_none_or(|step| is(step, true)) && until.is_none_or(|step| is(step, false))
}

/// A visit that is being played.
pub struct Turn<'t, 'c, H> {
    pub(super) world: &'t World<'c>,
    pub(super) visit: &'t mut Visit,
    pub(super) host: &'t mut H,
    has_blacked_out: bool,
}

impl<'t, 'c, H: Host> Turn<'t, 'c, H> {
    pub fn new(world: &'t World<'c>, visit: &'t mut Visit, host: &'t mut H) -> Self {
        Self { world, visit, host, has_blacked_out: false }
    }

    fn map(&self) -> &'c Map {
        &self.world.city.maps[self.visit.map]
    }

    fn board(&self) -> &'t Board {
        &self.world.boards[self.visit.map]
    }

    pub(super) fn id(&self, index: usize) -> NpcId {
        NpcId { map: self.visit.map, index }
    }

    fn person(&self, index: usize) -> &'t Person<'c> {
        &self.world.people[self.visit.map][index]
    }

    fn has(&mut self, flag: Flag) -> bool {
        self.host.test(Condition::Flag(flag))
    }

    /// Whether a step that is waited for is done, or none is waited for.
    fn has_passed(&mut self, step: Option<StepId>) -> bool {
        step.is_none_or(|step| self.has(Flag::Done(step)))
    }

    /// Whether the story is between two steps.
    fn is_between(&mut self, after: Option<StepId>, until: Option<StepId>) -> bool {
        is_between(after, until, |step, is_done| self.has(Flag::Done(step)) == is_done)
    }

    pub(super) fn ask(&mut self, question: Question) -> bool {
        let yes = self.host.choices().answer(question);
        self.host.emit(Event::Answered(question, yes));
        yes
    }
}
