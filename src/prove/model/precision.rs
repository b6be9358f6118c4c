//! How much detail the model has. It starts coarse, and gains detail only where an answer hangs on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Boulders, Handover, Layout};
use crate::engine::{Asset, MapId, NpcId, Spot, World};
use crate::prove::Budget;
use crate::prove::sokoban::{Survey, Surveyor};

#[derive(Clone, Default)]
pub struct Precision {
    /// Whether money is counted, which makes every prize and every shop matter.
    pub counts_money: bool,
    /// Whether it is known of every trainer whether they are beaten, where money is counted.
    pub counts_prizes: bool,
    /// Whether every Pokémon has a [kind](super::Kind).
    pub counts_others: bool,
    /// Those who are followed exactly, even on a coarse map.
    pub people: BTreeSet<NpcId>,
    /// Those of them who are followed through any number of battles that they win.
    pub lures: BTreeSet<NpcId>,
    /// The maps on which that took too long. Nobody there is taken to be led on.
    pub unlured: BTreeSet<MapId>,
    /// The maps on which a Pokémon can evolve or faint in any battle, and not only in the grass.
    pub battles: BTreeSet<MapId>,
    /// The maps on which each tile of water by the shore is a place of its own.
    pub shores: BTreeSet<MapId>,
    pub handover: Option<Handover>,
    levels: BTreeMap<MapId, Level>,
    /// What pushing boulders can lead to from a place, by the first tile of that place.
    pub surveys: BTreeMap<Spot, Arc<Survey>>,
}

/// How a map's people and boulders are followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Where someone stands is forgotten if it cannot help, and boulders are either at home or anywhere.
    #[default]
    Coarse,
    /// Everything is followed, but for those who roam on open floor.
    Exact,
    /// They are followed too.
    Total,
    /// That took too long. Whatever can move is taken to be out of the way.
    Assumed,
}

/// Why a move of the model may not be a move of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Doubt {
    /// It costs money, which is not counted.
    Money,
    /// It takes it that the boulders can be pushed out of the way, from the place with this first tile.
    Boulders(Spot),
    /// It leaves someone away from home, and takes it that they are then not in the way.
    Aside(NpcId),
    /// It wins the prize of a trainer who is not followed, and takes it that there is such a one left.
    Prizes,
    /// It takes it that there is a battle on this map in which a Pokémon can evolve or faint.
    Battles(MapId),
    /// It takes it that a player who is on this map's water with no Water type is right by the shore.
    Shore(MapId),
    /// It takes it that someone who is not followed is in the right place.
    Person(NpcId),
    /// It takes it that someone who can be led on may then be anywhere.
    Adrift(NpcId),
    /// It takes a loop of slides on this map to be endless, though a question is asked on it.
    Spin(MapId),
    /// It leaves several Pokémon in the box, and takes it that there is another for the party.
    Party,
    /// It takes it that a Repel can be timed to run out on this map. No edge has it, but a replay can end with it.
    Repel(MapId),
}

impl Doubt {
    /// Whether it is more often false than true.
    pub fn is_far_fetched(self) -> bool {
        matches!(
            self,
            Self::Person(_)
                | Self::Adrift(_)
                | Self::Spin(_)
                | Self::Battles(_)
                | Self::Shore(_)
                | Self::Prizes
        )
    }
}

impl Precision {
    pub fn for_update(handover: Handover) -> Self {
        Self {
            counts_money: handover.assets.contains(&Asset::Money),
            handover: Some(handover),
            ..Self::default()
        }
    }

    /// Makes a map cheaper to model, and says whether it could.
    pub fn give_up_on(&mut self, map: MapId) -> bool {
        let (lures, level) = (self.lures.len(), self.level(map));
        self.lures.retain(|id| id.map != map);
        if self.lures.len() < lures {
            self.unlured.insert(map);
            return true;
        }
        self.set_level(map, Level::Assumed);
        level != Level::Assumed
    }

    pub fn level(&self, map: MapId) -> Level {
        self.levels.get(&map).copied().unwrap_or_default()
    }

    pub fn set_level(&mut self, map: MapId, level: Level) {
        self.levels.insert(map, level);
    }

    /// Surveys the puzzles of some places, each with a budget of `work`.
    pub fn survey(&mut self, world: &World, layouts: &[Layout], origins: &[Spot], budget: Budget, work: u64) {
        let puzzles =
            origins.iter().map(|&origin| Surveyor::new(world, &layouts[origin.map], origin)).collect();
        self.surveys.extend(origins.iter().copied().zip(budget.survey(puzzles, work)));
    }

    /// How boulders are once they are set loose from a place. Places with the same bounds share one phase.
    pub fn loose_from(&self, origin: Spot) -> Boulders {
        let own = self.surveys.get(&origin).filter(|survey| survey.is_bounded);
        let is_alike = |other: &Survey| {
            own.is_some_and(|own| {
                other.is_bounded && (&own.stood, &own.entered) == (&other.stood, &other.entered)
            })
        };
        Boulders::Loose(
            self.surveys
                .iter()
                .find(|(spot, other)| spot.map == origin.map && is_alike(other))
                .map(|(&spot, _)| spot),
        )
    }

    /// Whether the model never forgets where someone is, once that can matter.
    pub fn follows(&self, id: NpcId) -> bool {
        self.people.contains(&id) || self.level(id.map) != Level::Coarse
    }

    /// The survey that bounds a phase.
    pub fn survey_of(&self, boulders: Boulders) -> Option<&Survey> {
        let Boulders::Loose(Some(origin)) = boulders else { return None };
        self.surveys.get(&origin).map(Arc::as_ref)
    }

    /// Those on which something is taken for granted.
    pub fn assumed_maps(&self) -> BTreeSet<MapId> {
        let assumed = self.levels.iter().filter(|&(_, &level)| level == Level::Assumed);
        assumed.map(|(&map, _)| map).chain(self.unlured.iter().copied()).collect()
    }
}
