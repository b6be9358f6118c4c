//! People who may be away from home, and are not followed.
//!
//! Saving and continuing puts everyone back. So the model can forget where someone went, if it also has the move
//! that ends with a Save, and doubtful moves for all that their being elsewhere might let a player do.
//!
//! One walk leaves someone within a range that is known. Whoever can walk on from there, such as a trainer who keeps
//! winning, is *adrift*, and may be anywhere on their floor. That lets a player do so much that it has a variable,
//! which the move that sets them adrift raises and the doubtful moves ask for.

use super::choreography::haunt;
use super::edge::Role;
use super::layout::{Layout, in_view};
use super::precision::Doubt;
use super::probe::Probe;
use super::{Level, Quantity};
use crate::city::{Point, TileSet};
use crate::engine::{Board, Condition, Flag, Host, NpcId, Person, World};

/// Why someone may be away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Absence {
    /// One walk, or their own roaming.
    Near,
    /// They [drift unseen](super::layout::Part::drifts_unseen), which takes what this counts as.
    Unseen(Role),
    Adrift,
}

pub struct Stray {
    pub id: NpcId,
    pub absence: Absence,
    /// The tiles that they might keep a player from, by standing there or by bending a slide.
    pub zone: TileSet,
    /// The tiles from which a talk with them might be of account, and on which they might see the player.
    pub within_call: TileSet,
    pub within_sight: TileSet,
    /// Whether all that moves them is walking up for a battle, which once won is over.
    is_duellist: bool,
}

/// Whether each meeting with someone is a battle, until one is won.
pub fn fights_at_once(person: &Person) -> bool {
    person.npc.has_team() && person.script.is_empty() && !person.npc.has_done_text()
}

impl Stray {
    pub fn new(world: &World, layout: &Layout, id: NpcId, absence: Absence) -> Self {
        let (person, part, board) = (world.person(id), layout.parts[id.index], &world.boards[id.map]);
        let is_near = absence == Absence::Near && layout.level != Level::Assumed;
        let is_duellist = is_near && fights_at_once(person) && !person.npc.roams() && part.scenes.is_none();
        let mut range = if is_near { layout.range(world, id) } else { layout.floor_of(world, id) };
        let within_sight = match person.npc.watches() && !is_duellist {
            true if is_near => in_view(board, &range),
            true => range.or(&range.neighbours().and(&board.surf)),
            false => TileSet::default(),
        };
        if person.npc.roams() {
            range = range.or(&within_sight);
        }
        // To bend a slide is no more than to stop it on the next tile.
        let bends = within_sight.and(&board.ice.or(&board.push)).neighbours();
        let (zone, beside) = (range.or(&bends).or(&bends.and(&board.ice).neighbours()), range.neighbours());
        let mut stray = Self {
            id,
            absence,
            zone,
            within_call: TileSet::default(),
            within_sight: TileSet::default(),
            is_duellist,
        };
        let has_a_part = person.completes.is_some() || person.is_gym() || !is_duellist && !part.is_extra;
        if has_a_part && !matches!(absence, Absence::Unseen(_)) {
            stray.within_call = beside.or(&beside.and(&board.counters).neighbours());
            stray.within_sight = within_sight;
        }
        stray
    }

    /// Of those who drift unseen, one is as good as another to have in the way.
    pub fn is_like(&self, other: &Self) -> bool {
        matches!((self.absence, other.absence), (Absence::Unseen(_), Absence::Unseen(_)))
    }
}

impl<'p> Probe<'p, '_> {
    /// Takes it that someone is away from home, for each reason in turn.
    pub(super) fn suppose_away(&mut self, index: usize) {
        let reasons: Vec<_> = self.setting.strays.iter().filter(|own| own.id.index == index).collect();
        if !reasons.is_empty() {
            let stray = reasons[self.draft.odometer.choose(reasons.len())];
            self.suppose(stray, None);
        }
    }

    /// The same for one reason, and at a tile if one is given.
    pub(super) fn suppose(&mut self, stray: &Stray, at: Option<Point>) {
        let is_adrift = stray.absence == Absence::Adrift;
        self.doubt(if is_adrift { Doubt::Adrift(stray.id) } else { Doubt::Person(stray.id) });
        match stray.absence {
            Absence::Adrift => self.require(Quantity::Adrift(stray.id), 1),
            Absence::Unseen(role) => self.count_as(role),
            Absence::Near if stray.is_duellist => {
                // Only a lost battle leaves them away and unbeaten, or turned another way.
                let npc = self.world.person(stray.id).npc;
                let is_on_their_line =
                    at.is_none_or(|at| self.world.boards[stray.id.map].sees(npc.at, npc.dir, at));
                if !is_on_their_line || !self.test(Condition::Flag(Flag::Beaten(stray.id))) {
                    self.count_as(Role::Mishap);
                }
            }
            Absence::Near => {}
        }
    }

    /// Of those who see a player step onto a tile only the first walks up, and that may be one who is not followed.
    pub(super) fn is_forestalled(&mut self, watcher: NpcId, at: Point) -> bool {
        let (world, map) = (self.world, watcher.map);
        let may_see = |&index: &usize| {
            let (npc, part) = (world.people[map][index].npc, self.layout.parts[index]);
            if npc.roams() {
                !part.roams && haunt(&world.people[map][index]).grown(Board::SIGHT).contains(at)
            } else {
                !part.is_tracked && world.boards[map].sees(npc.at, npc.dir, at)
            }
        };
        let earlier = world.watchers[map].iter().copied().take_while(|&index| index < watcher.index);
        let suspects: Vec<_> = earlier.filter(may_see).collect();
        let first = self.tries_one_of(&suspects);
        first.inspect(|&index| self.doubt(Doubt::Person(NpcId { map, index }))).is_some()
    }

    /// Notes that someone is to walk. If that may end anywhere, they may then be in the player's way anew.
    pub(super) fn note_walk(&mut self, index: usize) {
        if self.setting.diverted.contains(&index) {
            self.run.trodden.clear();
            self.run.obstructions.retain(|&(who, _)| who != Some(index));
        } else if !self.run.walkers.contains(&index) {
            self.run.walkers.push(index);
        }
    }

    /// Whether something that is not followed stands on a tile, in the way of a slide or of a scripted step.
    pub(super) fn is_in_the_way(&mut self, at: Point) -> bool {
        // A plain step that is blocked leads nowhere, and nothing stands where the player has just been.
        if !self.layout.moves_player || self.run.events == 0 || self.run.trodden.contains(&at) {
            return false;
        }
        if self.run.obstructions.iter().any(|&(_, own)| own == at) {
            return true;
        }
        let is_free = |index: usize| self.run.obstructions.iter().all(|&(who, _)| who != Some(index));
        let diverted = self.setting.diverted.iter().copied().find(|&index| is_free(index));
        // Neither of these needs a further doubt.
        if self.setting.is_loose || diverted.is_some() {
            let is_there = self.tries();
            self.run
                .obstructions
                .extend(is_there.then_some((diverted.filter(|_| !self.setting.is_loose), at)));
            return is_there;
        }
        // Whoever can be anywhere can stop a slide after each step, so its first is enough.
        let is_needless = |own: &Stray| own.absence != Absence::Near && self.run.has_slid;
        let mut suspects: Vec<&'p Stray> = self
            .setting
            .strays
            .iter()
            .filter(|own| own.zone.contains(at) && is_free(own.id.index) && !is_needless(own))
            .collect();
        suspects.sort_by_key(|own| own.absence);
        suspects.dedup_by(|own, first| own.is_like(first));
        let Some(stray) = self.tries_one_of(&suspects) else { return false };
        self.run.obstructions.push((Some(stray.id.index), at));
        self.suppose(stray, Some(at));
        true
    }
}
