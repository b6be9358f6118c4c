//! Where the order of a map's `npcs` shows in play: the first on a tile is talked to, and the first to see the
//! player walks up. A lock must not change either.

use rustc_hash::FxHashMap;

use crate::catalog::Role;
use crate::city::{Map, Npc, Point};
use crate::engine::Board;

/// More than this on one tile is no game, and comparing them all would take long.
const MOST_RIVALS: usize = 64;

/// Two of a map's `npcs`, by their positions in the source, where it matters that `first` comes first.
#[derive(Clone, Copy, Debug)]
pub struct Inversion {
    pub map: usize,
    pub first: usize,
    pub second: usize,
    pub contest: Contest,
}

/// What two people compete for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contest {
    Talk(Point),
    Sight(Point),
}

/// For each of a map's `npcs`, those before it that it competes with. Who wanders or patrols is left out, since
/// timing decides for them.
pub fn rivals(map: &Map) -> Vec<Vec<(usize, Contest)>> {
    let (board, figures) = (Board::of_tiles(map), figures(&map.npcs));
    let mut contestants: FxHashMap<Contest, Vec<usize>> = FxHashMap::default();
    let of_npc = |(position, npc): (usize, &Npc)| {
        let mut rivals = Vec::new();
        // An obstacle is addressed first, wherever it is in the list.
        let talk = (npc.role != Role::Obstacle).then_some(Contest::Talk(npc.at));
        let sight = board.sight(npc.at, npc.dir).filter(|_| npc.watches()).map(Contest::Sight);
        for contest in talk.into_iter().chain(sight).filter(|_| !npc.roams() && !npc.is_understudy()) {
            let earlier = contestants.entry(contest).or_default();
            let can_meet =
                |&&other: &&usize| figures[other] != figures[position] && !take_turns(&map.npcs[other], npc);
            rivals.extend(earlier.iter().take(MOST_RIVALS).filter(can_meet).map(|&other| (other, contest)));
            earlier.push(position);
        }
        rivals
    };
    map.npcs.iter().enumerate().map(of_npc).collect()
}

/// A number for each, which the `from`s of one person share.
fn figures(npcs: &[Npc]) -> Vec<usize> {
    let mut figures: Vec<_> = (0..npcs.len()).collect();
    for position in (1..npcs.len()).filter(|&position| npcs[position].continues(&npcs[position - 1])) {
        figures[position] = figures[position - 1];
    }
    figures
}

fn take_turns(a: &Npc, b: &Npc) -> bool {
    let follows = |a: &Npc, b: &Npc| a.story.after.is_some() && a.story.after == b.story.until;
    follows(a, b) || follows(b, a)
}

/// Whether a save holds anything under someone's index.
pub fn has_progress(npc: &Npc) -> bool {
    matches!(npc.role, Role::Trainer | Role::Wild | Role::Raid | Role::Item)
        || npc.gift.is_some()
        || npc.approach
        || npc.script.as_ref().is_some_and(|script| script.once)
}
