//! A save of which only some flags are set, for asking the engine who is there.

use rustc_hash::FxHashSet;

use crate::check::context::Context;
use crate::city::Point;
use crate::engine::{
    Battle, Choices, Condition, Effect, Event, Flag, Host, MapId, NpcId, Outcome, StepId, Turn, Visit, World,
};

pub struct Snapshot(FxHashSet<Flag>);

impl Snapshot {
    /// With the steps comes what they cannot be done without, such as that a trainer is beaten.
    pub fn of(context: &Context, done: impl IntoIterator<Item = StepId>) -> Self {
        let implied =
            |step| context.implied_by(step).into_iter().filter(|flag| !matches!(flag, Flag::Done(_)));
        Self(done.into_iter().flat_map(|step| implied(step).chain([Flag::Done(step)])).collect())
    }

    pub fn flags(&self) -> impl Iterator<Item = Flag> {
        self.0.iter().copied()
    }

    pub fn is_done(&self, step: StepId) -> bool {
        self.0.contains(&Flag::Done(step))
    }

    /// Asks about a map that has just been loaded.
    pub fn ask<R>(&self, world: &World, map: MapId, question: impl FnOnce(&mut Turn<&Self>) -> R) -> R {
        question(&mut Turn::new(world, &mut Visit { map, ..Visit::default() }, &mut &*self))
    }
}

impl Choices for &Snapshot {}

impl Host for &Snapshot {
    fn choices(&mut self) -> &mut impl Choices {
        self
    }

    fn emit(&mut self, _: Event) {}

    fn test(&mut self, condition: Condition) -> bool {
        if let Condition::Flag(flag) = condition { self.0.contains(&flag) } else { true }
    }

    fn apply(&mut self, _: Effect) {}

    fn count_step(&mut self, _: Point) -> bool {
        false
    }

    fn rematches(&self, _: NpcId) -> u8 {
        0
    }

    fn fight(&mut self, _: &Battle) -> Outcome {
        Outcome::Won
    }

    fn visit_day_care(&mut self) {}
}
