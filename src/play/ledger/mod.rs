//! Numbers all that a player's save can hold and the story can ask about.
//!
//! A fact is false in a new game and, once true, stays true. A step's fact is its position in the story.

mod counters;
mod effects;
mod facts;
mod species;

use rustc_hash::{FxHashMap, FxHashSet};

pub use counters::{Asset, Counter, stock_of};
pub use facts::{Fact, Facts};
pub use species::{Ownership, Want};

use crate::catalog::Role;
use crate::check::subject::{Owner, Subject, Who};
use crate::city::Action;

/// Tells one action of a city from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionId(usize);

impl ActionId {
    pub fn of(action: &Action) -> Self {
        Self(std::ptr::from_ref(action).addr())
    }
}

#[derive(Default)]
pub struct Ledger<'c> {
    pub facts: usize,
    /// Having a Pokémon at all. In a game with no `starter` that is always so.
    pub partner: Option<Fact>,
    marks: Vec<Vec<Marks>>,
    /// For each map and trigger, that it has played its one time.
    pub spent_triggers: Vec<Vec<Option<Fact>>>,
    /// Only what some rule or check asks about is counted.
    pub counters: Vec<Counter<'c>>,
    /// The `give`s that count once at most.
    pub single_gives: FxHashMap<ActionId, Fact>,
    pub wants: Vec<Ownership>,
    /// What getting each species makes true.
    catches: FxHashMap<i32, Vec<Fact>>,
    /// The `if`s and `ask`s whose branches change nothing.
    idle: FxHashSet<ActionId>,
}

/// The facts about one of a map's `npcs`.
#[derive(Clone, Default)]
pub struct Marks {
    /// Beaten, or picked up.
    pub settled: Option<Fact>,
    /// Someone who approaches has been talked to.
    pub met: Option<Fact>,
    pub spent_script: Option<Fact>,
    pub reward: Option<Fact>,
    pub badge: Option<Fact>,
    /// What their usual part makes true: a gift, and what they sell or grow.
    pub supplies: Vec<Fact>,
}

impl Marks {
    /// What holds once a watcher no longer walks up to the player.
    pub fn done_watching(&self) -> Option<Fact> {
        self.met.or(self.settled)
    }
}

impl<'c> Ledger<'c> {
    pub fn new(subject: &Subject<'c>) -> Self {
        let mut ledger = Self { facts: subject.city.story.len(), ..Self::default() };
        let is_starter = &mut |action: &Action| matches!(action, Action::Starter { .. });
        ledger.partner =
            ledger.fact_if(subject.scenes.iter().any(|scene| Action::any(scene.actions, is_starter)));
        ledger.add_marks(subject);

        // What is asked about settles which gifts matter, and that in turn which questions do.
        ledger.idle = effects::idle_branchings(subject, &|_| true);
        ledger.add_wants(subject);
        ledger.add_counters(subject);
        ledger.idle = effects::idle_branchings(subject, &|asset| ledger.counter(asset).is_some());
        ledger
    }

    fn fact(&mut self) -> Fact {
        self.facts += 1;
        self.facts - 1
    }

    fn fact_if(&mut self, is_needed: bool) -> Option<Fact> {
        is_needed.then(|| self.fact())
    }

    fn add_marks(&mut self, subject: &Subject) {
        self.marks = vec![Vec::new(); subject.city.maps.len()];
        self.spent_triggers = vec![Vec::new(); subject.city.maps.len()];
        for Who { map, npc, .. } in subject.everyone() {
            let marks = Marks {
                settled: self.fact_if(npc.can_battle() || npc.role == Role::Item && npc.grow.is_none()),
                met: self.fact_if(npc.watches() && !npc.has_team()),
                spent_script: self.fact_if(
                    !npc.actions().is_empty() && npc.script.as_ref().is_some_and(|script| script.once),
                ),
                ..Marks::default()
            };
            self.marks[map].push(marks);
        }
        for scene in subject.scenes.iter().filter(|scene| matches!(scene.owner, Owner::Trigger(..))) {
            let spent = self.fact_if(scene.once);
            self.spent_triggers[scene.map].push(spent);
        }
    }

    pub fn marks(&self, who: Who) -> &Marks {
        &self.marks[who.map][who.index]
    }

    pub fn is_idle(&self, branching: &Action) -> bool {
        self.idle.contains(&ActionId::of(branching))
    }

    pub fn no_facts(&self) -> Facts {
        Facts::with_room_for(self.facts)
    }
}
