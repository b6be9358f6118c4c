//! What is lost for good with a battle, since `once` is spent before the first action.

use super::Review;
use crate::check::Finding;
use crate::check::context::Owner;
use crate::check::rehearsal::Run;
use crate::diagnostic::Code;
use crate::engine::{ActionId, Effect, Event, NpcId, Op};

impl Review<'_, '_> {
    pub(super) fn lost_with_battle(&mut self) {
        let runs = self.rehearsal.runs.iter().filter(|_| self.scene.once);
        let Some((battle, lost)) = runs.filter_map(|run| self.at_stake(run)).min() else { return };
        let message = format!(
            "{} plays only once, so losing this battle loses what follows it for good",
            self.context.scene_name(self.scene)
        );
        let cure = match self.scene.owner {
            Owner::Trigger(..) => {
                "give the trigger `until STEP` and `complete` that step after the battle, so that it plays until won"
            }
            Owner::Npc(..) => {
                "write `script always` with `if not done STEP { … }` round it, or put `completes` and `reward` on the foe"
            }
        };
        let finding = Finding::new(Code::LosableScript, self.context.action_site(battle), message);
        self.found.push(finding.also(self.context.action_site(lost), "this would be lost").help(cure));
    }

    /// The first battle of a run, and the first action after it that lasts.
    fn at_stake(&self, run: &Run) -> Option<(ActionId, ActionId)> {
        let (battle, foe) = run.trace.events.windows(2).find_map(|pair| match *pair {
            [Event::Acted(id), Event::Battled(foe, _)] => Some((id, foe.npc()?)),
            _ => None,
        })?;
        let mut later = run.trace.actions().skip_while(|&id| id != battle);
        later.find(|&id| self.lasts(id, foe)).map(|lost| (battle, lost))
    }

    fn lasts(&self, action: ActionId, foe: NpcId) -> bool {
        let world = &self.context.world;
        match world.action(action).op {
            Op::Step(step) => {
                // Beating the foe later does it too, and the owner's step follows however the script ends.
                let owner = self.rehearsal.cue.owner().map(|index| NpcId { index, ..foe });
                owner.into_iter().chain([foe]).all(|id| world.person(id).completes != Some(step))
            }
            Op::Apply(effect) => matches!(effect, Effect::Give(..) | Effect::Receive(..)),
            Op::Starter(..) | Op::Warp(_) => true,
            Op::Say
            | Op::Ask { .. }
            | Op::If { .. }
            | Op::Come(_)
            | Op::Move(..)
            | Op::Face(..)
            | Op::Back(_)
            | Op::Battle(_)
            | Op::Nothing => false,
        }
    }
}
