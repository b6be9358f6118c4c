//! Making a Repel run out on one particular step.

use super::Driver;
use crate::city::TileSet;
use crate::prove::model::{EdgeId, NodeId};
use crate::prove::search::Plan;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repel {
    Untimed,
    /// This is a copy of the game, in which the steps up to that one are counted.
    Rehearsal,
    Timed,
}

impl Driver<'_, '_, '_> {
    /// Uses one here, if it is to run out on the last of some edges. There may be no room to pace where that starts.
    pub(super) fn time_repel(&mut self, plan: &Plan, edges: &[EdgeId], values: &[u32], calm: &TileSet) {
        let end = edges.last().and_then(|&last| self.model.edge(last).repel_end());
        let Some(step) =
            end.filter(|_| self.repel == Repel::Untimed && self.player.room_to_pace(calm).is_some())
        else {
            return;
        };
        let mut rehearsal = Self { player: self.player.trial(), repel: Repel::Rehearsal, ..*self };
        if matches!(rehearsal.follow(plan, edges, values), Ok(Some(_))) {
            let on_the_way = rehearsal.player.state.save.steps - self.player.state.save.steps;
            if self.player.time_repel(on_the_way + u64::from(step), calm).is_some() {
                self.repel = Repel::Timed;
            }
        }
    }

    /// Goes to where there is room to pace, if the last of some edges needs that and the plan holds there.
    pub(super) fn find_room(&mut self, plan: &Plan, edges: &[EdgeId]) -> Option<Option<EdgeId>> {
        let (model, values) = (self.model, self.values());
        model.edge(*edges.last()?).repel_end()?;
        self.retreats_left = self.retreats_left.checked_sub(1)?;
        let has_room = |_: &Self, id: NodeId| {
            model.node(id).has_room() && plan.rank(model, model.class(id), &values).is_some()
        };
        self.travel(plan, has_room).ok()?.then_some(None)
    }
}
