//! What happened in one run.

use std::collections::BTreeMap;

use super::style::Style;
use crate::catalog::Species;
use crate::duel::Entrant;
use crate::engine::{ActionId, Battle, Foe, NpcId, Spot, StepId};

/// What things are taken to last, in seconds.
pub mod seconds {
    pub const STEP: f64 = 0.25;
    pub const DOOR: f64 = 1.0;
    pub const TEXT: f64 = 4.0;
    pub const BATTLE: f64 = 8.0;
    pub const TURN: f64 = 7.0;
}

pub struct Record {
    pub style: Style,
    /// Its position among the game's starters.
    pub starter: usize,
    pub seconds: f64,
    pub blackouts: u32,
    /// In the order in which they were first fought.
    pub battles: Vec<Fought>,
    pub milestones: Vec<Milestone>,
    /// For each zone that was met, the party's highest level at the time.
    pub zones: Vec<(usize, u8)>,
    /// Each `if` on money that was to hold, with the least that the bot had there or could soon earn.
    pub fares: BTreeMap<ActionId, u32>,
    /// The longest stretch in which the party was worn out and no healer could be reached.
    pub drought: Stretch,
    /// Why and where it ended before the end of the story.
    pub halt: Option<(Halt, Spot)>,
}

/// The battles with one trainer, or with one Pokémon that stands on a map.
pub struct Fought {
    pub npc: NpcId,
    pub battle: Battle,
    pub tries: u32,
    /// The time spent on training after losing.
    pub training: f64,
    /// The rest is of the first try.
    pub is_won: bool,
    pub at: f64,
    /// How many steps of the main story were done.
    pub steps_done: usize,
    pub level: u8,
    pub health: f64,
    /// Only the first runs keep it.
    pub entrant: Option<Box<Entrant>>,
}

impl Fought {
    /// All that it takes to fight the first try again.
    pub fn to_repeat(&self) -> Option<(Battle, &Entrant)> {
        Some((self.battle, self.entrant.as_deref()?))
    }
}

/// The battles from one healing to the next, but for those of training.
#[derive(Default)]
pub struct Stretch {
    pub battles: Vec<Battle>,
    /// The zone of the last wild Pokémon among them.
    pub zone: Option<usize>,
    pub has_lacked_healer: bool,
    /// What was brought to the first. Only the first runs keep it.
    pub entrant: Option<Box<Entrant>>,
}

impl Stretch {
    pub fn trainers(&self) -> impl Iterator<Item = NpcId> {
        self.battles
            .iter()
            .filter_map(|battle| if let Foe::Trainer { npc, .. } = battle.foe { Some(npc) } else { None })
    }

    /// A trainer counts as two battles.
    pub fn length(&self) -> usize {
        self.battles.len() + self.trainers().count()
    }
}

/// How things stood when a step was done.
pub struct Milestone {
    pub step: StepId,
    pub at: f64,
    pub level: u8,
    pub money: u32,
    pub balls: u32,
    pub potions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Halt {
    /// Too many battles were lost, the last to this foe or else to a wild Pokémon.
    Beaten(Option<NpcId>),
    Fare(ActionId),
    NotCaught(Species),
    NotEvolved(Species),
    /// What the route does next cannot be reached, or has no effect.
    Stuck,
    OutOfTime,
    /// The game itself goes no further.
    DeadEnd,
    /// The prover cannot tell whether it does.
    Undecided,
}

impl Record {
    pub fn new(style: Style, starter: usize) -> Self {
        let (battles, milestones, zones, fares) = Default::default();
        Self {
            style,
            starter,
            seconds: 0.0,
            blackouts: 0,
            battles,
            milestones,
            zones,
            fares,
            drought: Stretch::default(),
            halt: None,
        }
    }

    /// A fare that is asked on each trip counts by the leanest.
    pub fn note_fare(&mut self, fare: ActionId, money: u32) {
        let least = self.fares.entry(fare).or_insert(money);
        *least = money.min(*least);
    }

    pub fn fought(&self, npc: NpcId) -> Option<&Fought> {
        self.battles.iter().find(|own| own.npc == npc)
    }
}
