//! People who may be away from home, and are not followed.
//!
//! Saving and continuing puts everyone back. So the model can forget where someone went, if it also has the move
//! that ends with a Save, and doubtful moves for all that their being elsewhere might let a player do.

use super::edge::Role;
use super::layout::{Layout, in_view};
use super::precision::Doubt;
use super::probe::Probe;
use crate::city::{Point, TileSet};
use crate::engine::{Condition, Flag, Host, NpcId, World};

pub struct Stray {
    pub id: NpcId,
    /// All that they might stand on.
    pub range: TileSet,
    /// The tiles from which they might be talked to, and on which they might see the player.
    pub within_call: TileSet,
    pub within_sight: TileSet,
    /// Whether all that moves them is walking up for a battle, which once won is over.
    is_duellist: bool,
    is_extra: bool,
}

impl Stray {
    pub fn new(world: &World, layout: &Layout, id: NpcId) -> Self {
        let (person, part) = (world.person(id), layout.parts[id.index]);
        let is_duellist = person.npc.has_team()
            && !person.npc.roams()
            && part.scenes.is_none()
            && person.script.is_empty()
            && !person.npc.has_done_text();
        let (board, range) = (&world.boards[id.map], layout.range(world, id));
        let within_call = range.neighbours().or(&range.neighbours().and(&board.counters).neighbours());
        let within_sight =
            if person.npc.watches() && !is_duellist { in_view(board, &range) } else { TileSet::default() };
        Self { id, range, within_call, within_sight, is_duellist, is_extra: part.is_extra }
    }

    /// Whether a talk with them somewhere else can be of any account.
    pub fn can_be_hailed(&self, world: &World) -> bool {
        let person = world.person(self.id);
        person.completes.is_some() || person.is_gym() || !self.is_duellist && !self.is_extra
    }
}

impl Probe<'_, '_> {
    /// Takes it that someone is away from home, and at a tile if one is given.
    pub(super) fn suppose(&mut self, index: usize, at: Option<Point>) {
        let Some(stray) = self.setting.strays.iter().find(|stray| stray.id.index == index) else { return };
        self.doubt(Doubt::Person(stray.id));
        if stray.is_duellist {
            // Only a lost battle leaves them away and unbeaten, or turned another way.
            let npc = self.world.person(stray.id).npc;
            let is_on_their_line =
                at.is_none_or(|at| self.world.boards[stray.id.map].sees(npc.at, npc.dir, at));
            if !is_on_their_line || !self.test(Condition::Flag(Flag::Beaten(stray.id))) {
                self.count_as(Role::Mishap);
            }
        }
    }

    /// Whether something that is not followed stands on a tile, in the way of a slide or of a scripted step.
    pub(super) fn is_in_the_way(&mut self, at: Point) -> bool {
        // A plain step that is blocked leads nowhere, and nothing stands where the player has just been.
        if !self.layout.moves_player || self.run.events == 0 || self.run.trodden.contains(&at) {
            return false;
        }
        if self.run.obstruction.is_none() {
            let strays = self.setting.strays.iter().filter(|stray| {
                stray.range.contains(at) && !self.layout.parts[stray.id.index].is_forgettable
            });
            let loose = self.setting.is_loose.then_some(None);
            let suspects: Vec<_> =
                loose.into_iter().chain(strays.map(|stray| Some(stray.id.index))).collect();
            let Some(suspect) = self.tries_one_of(&suspects) else { return false };
            self.run.obstruction = Some(at);
            if let Some(index) = suspect {
                self.suppose(index, Some(at));
            }
        }
        self.run.obstruction == Some(at)
    }
}
