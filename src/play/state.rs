//! Where a player is and what they have, and how much of that the search tells apart.

use super::Game;
use super::ledger::{Fact, Facts};
use crate::catalog::Dir;
use crate::city::Point;
use crate::engine::Spot;

/// A moment of a game, as far as a [`Precision`] knows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub phase: Phase,
    pub spot: Spot,
    /// Whether the player came onto this tile by a step, and so has met what lives there.
    pub has_stepped: bool,
    /// While the player is on the home tile of someone who has walked off it: the tile that the player came
    /// from, which is thus known not to be where that someone stands.
    pub came_from: Option<Point>,
    /// By position in `npcs` and in that order: those who are not as the map's file has them.
    pub poses: Vec<(usize, Pose)>,
    /// The first boulder with no pose that has been pushed. All such boulders may then be anywhere.
    pub rubble: Option<usize>,
    /// Those of the tracked facts that hold, in order.
    pub facts: Vec<Fact>,
    /// By counter and in that order: those that have changed by more than their sources.
    pub counts: Vec<(usize, Count)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    NewGame,
    Playing,
    /// Going round a loop of push tiles for ever.
    Spinning,
}

/// How someone stands, until the map is loaded again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub at: Point,
    pub dir: Dir,
    /// An obstacle that has been cut or smashed.
    pub is_cleared: bool,
    /// A Pokémon that was beaten in a cutscene, and still takes up its tile.
    pub lingers: bool,
    /// Whether it is kept only while the player is near, and so says something even at their own place.
    pub is_passing: bool,
}

/// What a counter holds beside its sources. It is below 0 once some of those have been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    pub least: i32,
    pub may_be_more: bool,
}

/// Something that a search can leave open, or keep track of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Fact(Fact),
    /// Where one of a map's `npcs` stands.
    Pose {
        map: usize,
        index: usize,
    },
    /// Where the first boulder of a map's rubble has got to.
    Rubble {
        map: usize,
        index: usize,
    },
    Counter(usize),
}

/// The details that a search keeps track of. Each can double its work, so it starts with next to none.
#[derive(Clone)]
pub struct Precision {
    pub facts: Facts,
    /// For each map and each of its `npcs`.
    pub poses: Vec<Vec<Tracking>>,
    /// For each counter, how far it is counted, if at all.
    pub caps: Vec<Option<i32>>,
}

/// When the search knows where someone stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Tracking {
    Never,
    /// While the player is on or beside the tiles that they may have walked to. So only the poses of
    /// neighbours multiply, and not those of a whole map.
    Nearby,
    Always,
}

impl Precision {
    pub fn coarsest(game: &Game) -> Self {
        Self {
            facts: game.ledger.no_facts(),
            poses: game
                .stages
                .iter()
                .map(|stage| {
                    stage
                        .habits
                        .iter()
                        .map(|habit| {
                            if habit.needs_pose || habit.is_in_tight_spot {
                                Tracking::Always
                            } else {
                                Tracking::Never
                            }
                        })
                        .collect()
                })
                .collect(),
            caps: game
                .ledger
                .counters
                .iter()
                .map(|counter| counter.is_only_facts().then_some(i32::MAX))
                .collect(),
        }
    }

    /// That of a real game, in which nothing is open.
    pub fn total(game: &Game) -> Self {
        let mut total = Self::coarsest(game);
        total.facts.extend(0..game.ledger.facts);
        total.poses.iter_mut().for_each(|poses| poses.fill(Tracking::Always));
        total.caps.fill(Some(i32::MAX));
        total
    }

    pub fn track(&mut self, game: &Game, detail: Detail) {
        match detail {
            Detail::Fact(fact) => _ = self.facts.insert(fact),
            Detail::Pose { map, index } | Detail::Rubble { map, index } => {
                let (habits, poses) = (&game.stages[map].habits, &mut self.poses[map]);
                let may_be_near = |index: usize, tracking| {
                    tracking == Tracking::Never && habits[index].walks_up && !habits[index].can_be_turned
                };
                if !may_be_near(index, poses[index]) {
                    poses[index] = Tracking::Always;
                    return;
                }
                // It costs little, so all of the map's get it at once.
                poses
                    .iter_mut()
                    .enumerate()
                    .filter(|(index, tracking)| may_be_near(*index, **tracking))
                    .for_each(|(_, tracking)| *tracking = Tracking::Nearby);
            }
            Detail::Counter(index) => {
                let counter = &game.ledger.counters[index];
                let open_source = counter.sources.iter().find(|&&(fact, _)| !self.facts.contains(fact));
                match (self.caps[index], open_source) {
                    (None, _) if counter.is_given_repeatedly => {
                        self.caps[index] =
                            Some(counter.highest_asked.saturating_add(counter.taken).max(counter.start));
                    }
                    (None, _) => self.caps[index] = Some(i32::MAX),
                    (_, Some(&(fact, _))) => _ = self.facts.insert(fact),
                    (Some(cap), None) => self.caps[index] = Some(cap.saturating_mul(4)),
                }
            }
        }
    }
}

/// The value of a key in a list that is kept in order.
pub fn entry<T: Copy>(list: &[(usize, T)], key: usize) -> Option<T> {
    list.binary_search_by_key(&key, |&(key, _)| key).ok().map(|position| list[position].1)
}

/// Sets the value of a key in such a list, where its `usual` one is left out.
pub fn set_entry<T: PartialEq>(list: &mut Vec<(usize, T)>, key: usize, value: T, usual: &T) {
    list.retain(|&(other, _)| other != key);
    if value != *usual {
        list.insert(list.partition_point(|&(other, _)| other < key), (key, value));
    }
}
