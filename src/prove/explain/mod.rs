//! Why a step is out of reach: the first thing in the way, and not all that follows from it.

mod horizon;
mod need;
mod no_return;
mod patch;
mod source;
mod wall;
mod why;

pub use horizon::{Horizon, Reached};
pub use need::Need;
pub use patch::Patch;

use super::Exhausted;
use super::model::{Model, NodeId, Role};
use super::refine::Prover;
use super::search::{Detail, Moves, States, reach};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::diagnostic::Code;
use crate::engine::{Asset, StepId};
use no_return::Errand;

/// The first thing in the way.
pub struct Cause {
    pub site: Site,
    /// A clause, such as "the Cut tree at 12,4 needs `hm_cut`, which lies behind it".
    pub text: String,
    pub help: String,
    pub others: Vec<(Site, String)>,
    /// What lets a player get past it, so that the rest of the game can be played.
    pub patch: Patch,
    /// Whether it lies in the steps' own conditions, which the checks see without playing.
    pub is_in_plot: bool,
    /// While the links of a circle of needs are being gone through, the need that closes it, and how likely the
    /// present link is to be the mistake.
    circle: Option<(Need, Blame)>,
    errand: Option<Errand>,
}

/// Why a link of a circle of needs may be the wrong one, the least likely first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blame {
    None,
    /// It waits for a step that the Journal lists later than its own.
    Backwards,
    /// It asks for more than can be had, though some can.
    TooMuch,
}

/// A step that is out of reach.
pub struct Blocked {
    pub step: StepId,
    /// A clause on what that means for the story.
    pub outcome: String,
    pub cause: Cause,
}

impl Cause {
    fn new(site: Site, text: String, help: impl Into<String>, patch: Patch) -> Self {
        Self {
            site,
            text,
            help: help.into(),
            others: Vec::new(),
            patch,
            is_in_plot: false,
            circle: None,
            errand: None,
        }
    }

    fn also(mut self, site: Site, message: impl Into<String>) -> Self {
        self.others.push((site, message.into()));
        self
    }

    pub fn to_finding(&self, code: Code, outcome: &str) -> Finding {
        let finding =
            Finding::new(code, self.site.clone(), format!("{outcome}: {}", self.text)).help(&self.help);
        self.others.iter().fold(finding, |finding, (site, message)| finding.also(site.clone(), message))
    }
}

/// At least all the states that can follow one.
pub fn horizon(model: &mut Model, node: NodeId, values: &[u32], up_to: Role) -> Result<States, Exhausted> {
    reach(model, node, values, Moves::possible(up_to), Detail::Story)
}

/// One of some steps that is out of reach from a state, and why. `None` if finding out takes too long.
pub fn first_blocked(
    context: &Context,
    prover: &mut Prover,
    node: NodeId,
    values: &[u32],
    up_to: Role,
    steps: &[StepId],
) -> Option<Blocked> {
    let model = &mut prover.model;
    // A player who is stuck has no prize left that would help.
    let moves =
        if node == NodeId::START { Moves::possible(up_to) } else { Moves::possible(up_to).without_prizes() };
    let counts_money = model.variables.asset(Asset::Money).is_some();
    // Supplies are to blame only where no amount would do, and counting them is dear.
    let mut details =
        [Detail::Story, Detail::AllButMoney].into_iter().chain(counts_money.then_some(Detail::All));
    let blocked = details.find_map(|detail| {
        model.sets.allow(prover.budget.sets());
        let states = reach(model, node, values, moves, detail).ok()?;
        let (step, rivals) = left_out(model, &states, steps)?;
        let horizon = Horizon::new(context, model, node, &states, up_to).ok()?;
        let (blocked, Horizon { reached, .. }) = (horizon.blocked(step, rivals), horizon);
        let errand = blocked.cause.errand.as_ref();
        let cause = errand.and_then(|errand| no_return::cause(context, model, &states, &reached, errand));
        Some(Blocked { cause: cause.unwrap_or(blocked.cause), ..blocked })
    });
    model.sets.allow(prover.budget.sets());
    blocked
}

/// A step that is never done, or else the first that is never done with all before it. Then also the fewest of
/// those that rule it out.
fn left_out(model: &mut Model, states: &States, steps: &[StepId]) -> Option<(StepId, Vec<StepId>)> {
    let saves = states.saves(model);
    let mut can_be_done = |steps: &[StepId]| {
        let done = model.with_done(steps);
        !model.sets.and(saves, done).is_empty()
    };
    if let Some(&step) = steps.iter().find(|&&step| !can_be_done(&[step])) {
        return Some((step, Vec::new()));
    }
    let last = (0..steps.len()).find(|&last| !can_be_done(&steps[..=last]))?;
    let mut core = steps[..=last].to_vec();
    for position in (0..last).rev() {
        let step = core.remove(position);
        if can_be_done(&core) {
            core.insert(position, step);
        }
    }
    Some((core.pop()?, core))
}
