//! How far a player could get: an over-approximation, made by running the engine on a relaxed save.
//!
//! Nothing is ever lost or used up, every question may be answered either way, no battle is lost, and
//! whoever might step aside does. So what this does not reach, no such player can.

mod explorer;
mod relaxed;
mod scenes;

use rustc_hash::FxHashMap;

use super::context::{Context, Cue};
use crate::catalog::Item;
use crate::city::TileSet;
use crate::engine::{ActionId, Flag, MapId, NpcId, Spread, StepId};
use explorer::Explorer;

/// Something that can come about in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    Flag(Flag),
    Item(Item),
    /// The player gets a Pokémon of this level.
    Pokemon(u8),
    /// An action of a cutscene is played.
    Action(ActionId),
    /// Someone has left their tile, or an obstacle is out of the way.
    Displaced(NpcId),
}

/// What the player is kept from.
#[derive(Default)]
pub struct Restrictions {
    /// What never comes about. A cutscene stops short of such a flag or action.
    pub never: Vec<Fact>,
    /// Only where the player gets after this has come about counts as reached.
    pub since: Option<Fact>,
    /// Steps that are known to be done by then.
    pub done: Vec<StepId>,
    /// Tiles that are never stepped onto.
    pub shunned: Option<(MapId, TileSet)>,
    /// The player never gets a Pokémon.
    pub no_partner: bool,
    /// A cutscene that has to stop short counts for nothing, since the player never has control inside one.
    pub whole_cutscenes: bool,
}

/// What was reached.
pub struct Explored {
    pub spreads: Vec<Spread>,
    pub done: Vec<bool>,
    /// For each map and each of its `npcs`, the stage of the story at which they were first met.
    pub met: Vec<Vec<Option<usize>>>,
    /// The stage at which a cutscene first battled someone.
    pub battled: FxHashMap<NpcId, usize>,
    /// For each map and each of its triggers, whether it was played.
    pub played: Vec<Vec<bool>>,
    /// The maps in the order that they were reached, each with that stage.
    pub order: Vec<(MapId, usize)>,
    /// Each with the stage at which it came about.
    facts: FxHashMap<Fact, usize>,
}

impl Fact {
    pub fn done(step: StepId) -> Self {
        Self::Flag(Flag::Done(step))
    }
}

impl Restrictions {
    pub fn never(facts: impl IntoIterator<Item = Fact>) -> Self {
        Self { never: facts.into_iter().collect(), ..Self::default() }
    }
}

impl Explored {
    /// With every gate open, and every test of the save going either way.
    pub fn wide_open(context: &Context) -> Self {
        let mut explorer = Explorer::new(context, None);
        explorer.arrive(context.world.start());
        // Only an exploration by story counts its work, so this one always ends.
        let _ = explorer.saturate();
        explorer.explored
    }

    /// Gates, obstacles and people yield only once their step or HM has been reached. `None` if that takes
    /// too long to say.
    pub fn by_story(context: &Context, restrictions: &Restrictions) -> Option<Self> {
        let people: usize = context.city.maps.iter().map(|map| 16 + map.npcs.len()).sum();
        context.afford(context.city.story.len() + restrictions.never.len() + people)?;
        let mut explorer = Explorer::new(context, Some(restrictions));
        explorer.arrive(context.world.start());
        explorer.saturate()?;
        if let Some(since) = restrictions.since {
            explorer.restart_from(since, &restrictions.done)?;
            explorer.saturate()?;
        }
        Some(explorer.explored)
    }

    pub fn reaches(&self, map: MapId) -> bool {
        !self.spreads[map].stood.is_empty()
    }

    /// Every tile that the player can be on, if only in passing.
    pub fn tiles(&self, map: MapId) -> TileSet {
        self.spreads[map].stood.or(&self.spreads[map].stepped)
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.contains_key(&fact)
    }

    /// Whether both come about, and the first in an earlier stage, so that it does not hang on the second.
    pub fn precedes(&self, first: Fact, second: Fact) -> bool {
        self.facts.get(&first).zip(self.facts.get(&second)).is_some_and(|(first, second)| first < second)
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.facts.keys().copied()
    }

    /// Whether a talk is first had in an earlier stage than a fact. The stage of a trigger is not kept.
    pub fn starts_before(&self, cue: Cue, fact: Fact) -> bool {
        let Cue::Talk(id) = cue else { return false };
        self.met[id.map][id.index].zip(self.facts.get(&fact)).is_some_and(|(met, &stage)| met < stage)
    }

    pub fn starts(&self, cue: Cue) -> bool {
        match cue {
            Cue::Talk(id) => self.met[id.map][id.index].is_some(),
            Cue::Trigger(id) => self.played[id.map][id.index],
        }
    }
}
