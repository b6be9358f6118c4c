//! Which branches of a cutscene change anything, so that mere talk costs the search nothing.

use rustc_hash::FxHashSet;

use super::{ActionId, Asset};
use crate::check::subject::Subject;
use crate::city::{Action, Actor};

pub fn idle_branchings<'c>(
    subject: &Subject<'c>,
    is_counted: &dyn Fn(Asset<'c>) -> bool,
) -> FxHashSet<ActionId> {
    let mut idle = FxHashSet::default();
    for scene in &subject.scenes {
        has_effect(scene.actions, is_counted, &mut idle);
    }
    idle
}

fn has_effect<'c>(
    actions: &'c [Action],
    is_counted: &dyn Fn(Asset<'c>) -> bool,
    idle: &mut FxHashSet<ActionId>,
) -> bool {
    let mut any = false;
    for action in actions {
        any |= match action {
            Action::Say { .. }
            | Action::Wait { .. }
            | Action::Heal
            | Action::Face { who: Actor::Player, .. } => false,
            Action::Give { item, .. } | Action::Take { item, .. } => is_counted(Asset::Item(item)),
            Action::Money { .. } => is_counted(Asset::Money),
            Action::If { .. } | Action::Ask { .. } => {
                let inner =
                    action.branches().filter(|(_, branch)| has_effect(branch, is_counted, idle)).count() > 0;
                if !inner {
                    idle.insert(ActionId::of(action));
                }
                // A walkthrough has to know whether a question is asked, even one that changes nothing.
                inner || matches!(action, Action::Ask { .. })
            }
            _ => true,
        };
    }
    any
}
