//! The buttons that make one move of the model.

use super::{Driver, Repel};
use crate::catalog::ItemKind;
use crate::city::TileSet;
use crate::engine::{Flag, Input, NpcId, Pose};
use crate::prove::model::{Decision, Doubt, Edge, Level, Move, Role, Variables};

impl Driver<'_, '_, '_> {
    /// Has the wanderers that the model follows stand where it has them.
    pub(super) fn line_up(&mut self, edge: &Edge) -> Option<()> {
        let phase = &self.model.node(edge.from).phase;
        let (people, layout) = (&self.model.world.people[phase.map], &self.model.layouts[phase.map]);
        for index in
            (0..people.len()).filter(|&index| layout.parts[index].roams && people[index].npc.patrol.is_none())
        {
            if !phase.poses.iter().any(|pose| pose.index == index) {
                self.player.wait_for(Pose::home(index, people[index].npc))?;
            }
        }
        Some(())
    }

    /// On a map that is assumed to work, takes away what the model has out of the way. Says whether there was any.
    pub(super) fn assume(&mut self) -> bool {
        let visit = &mut self.player.state.visit;
        let layout = &self.model.layouts[visit.map];
        let can = layout.level == Level::Assumed && visit.poses != layout.fresh_poses;
        if can {
            visit.poses.clone_from(&layout.fresh_poses);
            self.assumed = self.assumed.or(Some(visit.map));
        }
        can
    }

    pub(super) fn perform(&mut self, edge: &Edge, calm: &TileSet) -> Option<()> {
        if matches!(edge.label.doubt, Some(Doubt::Adrift(_) | Doubt::Spin(_))) {
            return None;
        }
        let dir = self.starts(edge).iter().find(|&&(at, _)| at == self.player.at()).map(|&(_, dir)| dir);
        if !edge.notes.is_step && edge.from.is_place() {
            self.assume();
        }
        let (model, player, decisions) = (self.model, &mut self.player, &edge.decisions[..]);
        let map = player.state.visit.map;
        let is_harvested = |index| player.state.save.has(model.world, Flag::Harvested(NpcId { map, index }));
        if edge.notes.person.is_some_and(is_harvested) {
            player.press(Input::Wait);
        }
        for &decision in decisions {
            match decision {
                Decision::Seek => player.seek(calm)?,
                Decision::RepelEnds(_)
                    if std::mem::replace(&mut self.repel, Repel::Untimed) != Repel::Timed =>
                {
                    return None;
                }
                _ => {}
            }
        }
        player.arrange_party(decisions)?;
        match edge.action {
            Move::Walk => _ = player.press_with(Input::Walk(dir?), decisions),
            Move::Talk | Move::Clear => {
                let (ahead, people) = (player.at().step(dir?), &model.world.people[map]);
                let is_cleared = |pose: &Pose| pose.is_cleared && people[pose.index].npc.at == ahead;
                if edge.action == Move::Talk || !player.state.visit.poses.iter().any(is_cleared) {
                    player.press(Input::Face(dir?));
                    player.press_with(Input::Talk, decisions);
                }
                if edge.action == Move::Clear && edge.label.role == Role::Play {
                    player.press(Input::Walk(dir?));
                }
            }
            Move::Shove(ref inputs) => {
                player.press(Input::Face(dir?));
                for &input in inputs.iter() {
                    player.press_with(input, decisions);
                }
            }
            Move::Roam(index) => _ = player.press_with(Input::Roam(index), decisions),
            Move::Hail(..) | Move::Spar | Move::Begin | Move::Continue(_) => return None,
            Move::Rope => _ = player.press(Input::Use(model.relevance.rope()?)),
            Move::Use(item, _) if matches!(item.kind(), ItemKind::Repel { .. }) => {
                player.waste_repel(item, calm)?
            }
            Move::Use(item, target) => player.use_item(item, target, decisions)?,
            Move::Save => _ = player.press(Input::Save),
            Move::Reopen => _ = player.press(Input::Reopen),
            Move::Reload | Move::Close => {}
        }
        self.node = edge.to;
        match edge.action {
            _ if edge.notes.reloads => {
                player.press(Input::Save);
                player.press(Input::Reopen);
                self.saved = (Variables::SAVED_ELSEWHERE, edge.to);
            }
            Move::Save => self.saved = (model.class(edge.to).0, edge.to),
            Move::Reopen if self.saved.0 > 0 => self.node = self.saved.1,
            _ => {}
        }
        let is_loosening = matches!(edge.label.doubt, Some(Doubt::Boulders(_)));
        self.loosened = if is_loosening {
            edge.label.doubt
        } else {
            self.loosened.filter(|_| model.node(edge.from).is_loose())
        };
        Some(())
    }
}
