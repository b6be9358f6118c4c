//! What a cutscene gives without end, and what it takes unchecked.

use std::collections::BTreeSet;

use super::{Review, by_action};
use crate::catalog::fold;
use crate::check::Finding;
use crate::check::context::Owner;
use crate::check::rehearsal::Trace;
use crate::diagnostic::Code;
use crate::engine::{ActionId, Asset, Effect, Event, Op, Outcome, Passage};

/// Whether a run costs nothing, and leaves true all that it found to be so.
fn can_go_on_for_ever(trace: &Trace) -> bool {
    !trace.flags(false).any(|flag| trace.set.contains(&flag))
        && !trace.party.iter().any(|(species, was_there)| !was_there && trace.received.contains(species))
        && trace.amounts.iter().all(|(_, own)| own.net == 0 || own.net > 0 && own.most.is_none())
}

fn ends_in_loss(trace: &Trace) -> bool {
    trace.events.iter().any(|event| matches!(event, Event::Battled(_, Outcome::Lost)))
}

/// The condition of an `if` that tests for an amount.
fn test_for(asset: Asset, count: u32) -> String {
    match asset {
        Asset::Item(item) => format!("has {} {count}", fold(item.key())),
        Asset::Money => format!("money {count}"),
        Asset::Badges => format!("badges {count}"),
    }
}

impl Review<'_, '_> {
    /// The first action of a run that leaves the player with more.
    fn first_gift(&self, trace: &Trace) -> Option<ActionId> {
        trace.actions().find(|&id| match self.context.world.action(id).op {
            Op::Apply(Effect::Give(asset, _)) => {
                trace.amounts.iter().any(|&(own, amount)| own == asset && amount.net > 0)
            }
            Op::Apply(effect) => matches!(effect, Effect::Receive(..)),
            Op::Starter(ref among, _) => !among.is_empty(),
            Op::Say
            | Op::Ask { .. }
            | Op::If { .. }
            | Op::Come(_)
            | Op::Move(..)
            | Op::Face(..)
            | Op::Back(_)
            | Op::Battle(_)
            | Op::Step(_)
            | Op::Warp(_)
            | Op::Nothing => false,
        })
    }

    pub(super) fn endless_gifts(&mut self) {
        let (context, rehearsal) = (self.context, self.rehearsal);
        let endless = rehearsal.runs.iter().filter(|run| can_go_on_for_ever(&run.trace));
        for (action, runs) in by_action(endless.filter_map(|run| Some((self.first_gift(&run.trace)?, run)))) {
            let repeats = self.feasibility.first(action, &runs, |ask, run| {
                // The walk through the game loses no battle. A blackout leaves the player on the same map.
                if ends_in_loss(&run.trace) {
                    return ask.can_play(run, action, &[]);
                }
                // Only a walk through the game tells whether there is a way back from a warp.
                let warps =
                    run.trace.events.iter().any(|event| matches!(event, Event::Arrived(_, Passage::Warp)));
                ask.can_repeat(run, action).or(warps.then_some(false))
            });
            let Some(run) = repeats else { continue };
            let (occasion, cure) = match self.scene.owner {
                _ if ends_in_loss(&run.trace) => {
                    ("after each lost battle", "give it after the `battle`, which a loss does not get past")
                }
                Owner::Npc(..) => (
                    "on every talk",
                    "remove `always`, or put it in `if not done STEP { … }` and complete that step",
                ),
                Owner::Trigger(..) => (
                    "each time that it plays",
                    "make the trigger `once`, or complete its `until` step here too",
                ),
            };
            let message =
                format!("{} gives this again {occasion}, without end", context.scene_name(self.scene));
            let mut finding =
                Finding::new(Code::EndlessGift, context.action_site(action), message).help(cure);
            if let Op::Apply(Effect::Give(asset, count)) = context.world.action(action).op {
                finding =
                    finding.help(format!("for a top-up, write `if not {} {{ … }}`", test_for(asset, count)));
            }
            self.found.push(finding);
        }
    }

    pub(super) fn unchecked_takes(&mut self) {
        let overdrafts = self.rehearsal.runs.iter().flat_map(|run| &run.trace.overdrafts);
        for &action in overdrafts.collect::<BTreeSet<_>>() {
            let Op::Apply(Effect::Take(asset, count)) = self.context.world.action(action).op else {
                continue;
            };
            let message = "nothing checks that the player has this, and one who has less pays less";
            let finding = Finding::new(Code::UncheckedTake, self.context.action_site(action), message);
            self.found.push(finding.help(format!("put it inside `if {} {{ … }}`", test_for(asset, count))));
        }
    }
}
