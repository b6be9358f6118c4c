//! What shows when each cutscene is played.

mod actors;
mod gifts;
mod losses;
mod walks;

use std::collections::BTreeMap;

use super::Finding;
use super::context::{Context, Scene};
use super::rehearsal::{Feasibility, Prelude, Rehearsal};
use crate::diagnostic::Code;
use crate::engine::{ActionId, Block};

/// One cutscene, played.
struct Review<'r, 'c> {
    context: &'r Context<'c>,
    scene: &'r Scene<'c>,
    rehearsal: &'r Rehearsal,
    /// Those of all the cutscenes of the map.
    preludes: &'r [Prelude],
    /// The one that this rehearsal follows.
    prelude: Option<&'r Prelude>,
    feasibility: Feasibility<'r, 'c>,
    found: &'r mut Vec<Finding>,
}

/// Of one map. Each is tried before every cutscene that walks the same person.
const MOST_PRELUDES: usize = 64;

/// `can_ask` says whether the game hangs together well enough to ask what a player can get to.
pub fn check(context: &Context, can_ask: bool, found: &mut Vec<Finding>) {
    for scenes in context.scenes.chunk_by(|first, second| first.map == second.map) {
        let (empty, scenes): (Vec<_>, Vec<_>) = scenes.iter().partition(|scene| scene.actions.is_empty());
        for scene in empty {
            let message = format!("{} has no actions, so nothing happens", context.scene_name(scene));
            let finding = Finding::new(Code::EmptyScript, scene.site(), message);
            found.push(finding.help("put some in its block, such as `say \"…\"`, or remove it"));
        }
        let rehearsals: Vec<_> =
            scenes.iter().map(|scene| Rehearsal::of(context, scene.cue(), true)).collect();
        let preludes = rehearsals.iter().flat_map(|own| Prelude::all_of(context, own));
        let preludes: &[_] = &preludes.take(MOST_PRELUDES).collect::<Vec<_>>();
        for (scene, rehearsal) in scenes.into_iter().zip(&rehearsals) {
            let feasibility = Feasibility::new(context, rehearsal, can_ask);
            let mut review =
                Review { context, scene, rehearsal, preludes, prelude: None, feasibility, found };
            review.after_warps(scene.cue().actions(&context.world));
            review.actors();
            if !review.walks() {
                review.walks_after_preludes(can_ask);
            }
            review.endless_gifts();
            review.unchecked_takes();
            review.lost_with_battle();
        }
    }
}

fn by_action<T>(faults: impl Iterator<Item = (ActionId, T)>) -> BTreeMap<ActionId, Vec<T>> {
    let mut grouped: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (action, fault) in faults {
        grouped.entry(action).or_default().push(fault);
    }
    grouped
}

impl Review<'_, '_> {
    fn after_warps(&mut self, block: Block) {
        let (context, mut ids) = (self.context, block.ids().peekable());
        while let Some(id) = ids.next() {
            for branch in context.world.action(id).op.branches() {
                self.after_warps(branch);
            }
            if let Some(&next) = ids.peek().filter(|_| context.world.always_warps(id)) {
                let message = "this is never played, since a warp ends the cutscene";
                let finding = Finding::new(Code::AfterWarp, context.action_site(next), message)
                    .also(context.action_site(id), "it ends here")
                    .help("put it before the `warp`, or in a trigger on the other map");
                return self.found.push(finding);
            }
        }
    }
}
