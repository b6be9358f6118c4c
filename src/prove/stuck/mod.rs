//! The ways in which a player loses some steps for good.

mod mistake;
mod prizes;
mod waste;

pub use mistake::Mistake;

use super::explain::{self, Blocked};
use super::model::{ArcId, ClassId, Decision, Edge, Model, Move, NodeId, Role};
use super::refine::{Prover, Setback};
use super::replay::Replay;
use super::safety::{Winning, arcs_between};
use super::search::States;
use super::symbolic::Set;
use super::undecided::GaveUp;
use crate::check::Finding;
use crate::check::context::Context;
use crate::diagnostic::Code;
use crate::engine::StepId;
use waste::Squandered;

/// How many ways are looked at, of which some may prove to be the same, and how many are reported.
const MOST_WAYS: usize = 200;
const MOST_FINDINGS: usize = 40;

/// What is lost.
#[derive(Clone, Copy)]
pub enum Stakes<'s> {
    Story,
    /// With its name. One that is lost by waste, or with the story, is no news.
    Quest(&'s str),
}

#[derive(Default)]
pub struct Losses {
    pub findings: Vec<Finding>,
    /// Whether any of them was played without an assumption.
    pub is_proved: bool,
    /// Why there may be others.
    pub cut_short: Option<GaveUp>,
}

/// One finding for each move that loses the steps for a reason of its own.
pub fn findings(
    context: &Context,
    prover: &mut Prover,
    winning: &Winning,
    steps: &[StepId],
    stakes: Stakes,
) -> Result<Losses, Setback> {
    let (lost, losses) = (winning.lost.clone(), Losses::default());
    let mut hunt = Hunt { context, steps, stakes, winning, lost, losses, setback: None };
    hunt.run(prover).or_else(|setback| hunt.pass_over(setback))?;
    hunt.setback.filter(|_| hunt.losses.findings.is_empty()).map_or(Ok(hunt.losses), Err)
}

struct Hunt<'h, 'c> {
    context: &'h Context<'c>,
    steps: &'h [StepId],
    stakes: Stakes<'h>,
    winning: &'h Winning,
    /// The lost states that are not yet accounted for.
    lost: States,
    losses: Losses,
    /// The first that was passed over.
    setback: Option<Setback>,
}

impl Hunt<'_, '_> {
    /// A question that no further detail would answer is noted, and hides no other mistake.
    fn pass_over(&mut self, setback: Setback) -> Result<(), Setback> {
        let cause = match &setback {
            Setback::Exhausted => Some(GaveUp::Story),
            Setback::Imprecise(snags) => snags.iter().map(GaveUp::for_good).reduce(Option::and).flatten(),
        };
        let Some(cause) = cause else { return Err(setback) };
        self.losses.cut_short.get_or_insert(cause);
        self.setback.get_or_insert(setback);
        Ok(())
    }

    fn run(&mut self, prover: &mut Prover) -> Result<(), Setback> {
        if self.lost.is_empty() {
            return Ok(());
        }
        if let Stakes::Quest(_) = self.stakes {
            let poorer = self.winning.plan.states.with_fewer_supplies(&mut prover.model);
            self.lost = self.lost.minus(&mut prover.model, &poorer);
        }
        let mut good = self.winning.plan.states.clone();
        (good[ClassId::START], good[ClassId::CLOSED]) =
            (prover.reach[ClassId::START], good.saves(&mut prover.model));
        let (mut told, mut ways_left) = (Vec::new(), MOST_WAYS);
        // The likeliest mistakes come first.
        for (role, least) in [
            (Role::Play, Role::Play),
            (Role::Mishap, Role::Play),
            (Role::Closing, Role::Closing),
            (Role::Closing, Role::Play),
            (Role::Lure, Role::Play),
        ] {
            if role == Role::Lure && self.losses.is_proved {
                break;
            }
            while !self.lost.is_empty() {
                prover.model.sets.check()?;
                prover.model.sets.allow(prover.budget.sets());
                prover.renew_lead();
                if role >= Role::Closing {
                    prover.model.allow_closing();
                }
                let mut arcs = arcs_between(&mut prover.model, &good, &self.lost, role);
                arcs.retain(|&arc| !told.contains(&arc) && prover.model.arc(arc).label.role >= least);
                arcs.retain(|&arc| role == Role::Lure || !prover.model.is_adrift(arc));
                let way = prover.go_wrong(&self.lost, &arcs, role, &good, self.winning, self.steps);
                let way = way.or_else(|setback| {
                    prover.model.sets.allow(prover.budget.sets());
                    self.pass_over(setback).map(|()| None)
                });
                let Some(way) = way? else { break };
                if ways_left == 0 || self.losses.findings.len() == MOST_FINDINGS {
                    return Err(Setback::Exhausted);
                }
                ways_left -= 1;
                told.extend(self.tell(prover, &way, role)?);
            }
        }
        Ok(prover.model.sets.check()?)
    }

    /// Reports a way, and gives the arcs that would be the same mistake again.
    fn tell(&mut self, prover: &mut Prover, way: &Replay, role: Role) -> Result<Vec<ArcId>, Setback> {
        let (context, model) = (self.context, &mut prover.model);
        let mistake = Mistake::ending(context, model, way);
        if let Some(squandered) = Squandered::on(model, self.winning, way) {
            self.lost = self.lost.minus_any(model, &self.winning.plan.states, squandered.var);
            model.sets.check()?;
            if let Stakes::Story = self.stakes {
                let finding = squandered.finding(context, model, self.winning, mistake);
                self.add(prover, finding, way);
            }
            return Ok(Vec::new());
        }
        let blocked =
            explain::first_blocked(context, prover, way.node, &way.values, Role::Escape, self.steps);
        let (code, outcome) = match self.stakes {
            Stakes::Story => (Code::Softlock, "is stuck for good".into()),
            Stakes::Quest(name) => (Code::LosableQuest, format!("loses the side quest {name}")),
        };
        let lost = blocked
            .as_ref()
            .map_or(String::new(), |own| format!(": {} is then out of reach", context.step_name(own.step)));
        let (model, outcome) = (&prover.model, format!("{outcome}{lost}"));
        let last = model.edge(way.last);
        let finding = match blocked.filter(|blocked| blocked.cause.site.map.is_some()) {
            // Closing the game is no line of the source, so what it runs into stands for it.
            Some(Blocked { cause, .. })
                if matches!(last.action, Move::Reopen | Move::Reload | Move::Shove(_)) =>
            {
                Mistake { site: cause.site, ..mistake }.finding(code, &outcome)
            }
            Some(Blocked { cause, .. }) => {
                mistake.finding(code, &outcome).also(cause.site, "from then on, the way ends here")
            }
            None => mistake.finding(code, &outcome),
        };
        self.add(prover, finding, way);
        if role >= Role::Closing || last.notes.reloads {
            self.forgive(prover, way)?;
        }
        Ok(akin(&prover.model, way))
    }

    /// Closing the game, or continuing it, strands a player at every place on the near side of one lost way.
    fn forgive(&mut self, prover: &mut Prover, way: &Replay) -> Result<(), Setback> {
        let model = &mut prover.model;
        let mut stranded = explain::horizon(model, way.node, &way.values, Role::Escape)?;
        // One who cannot surf is stranded on each tile of water apart.
        let end = model.node(way.node);
        for (id, node) in (0..).map(NodeId).zip(&model.nodes).filter(|_| end.is_surfing) {
            if node.is_surfing && node.phase.map == end.phase.map && model.layouts[end.phase.map].has_shore {
                stranded[model.class(id)] = Set::ALL;
            }
        }
        self.lost =
            States::of(
                model,
                |_, class| if stranded[class].is_empty() { self.lost[class] } else { Default::default() },
            );
        Ok(())
    }

    fn add(&mut self, prover: &Prover, mut finding: Finding, way: &Replay) {
        self.losses.is_proved |= way.assumed.is_none();
        // What is taken away on a map that is assumed to work may be all that gets a player stuck there.
        if !prover.is_real(way) || way.assumed == Some(way.end.visit.map) {
            return;
        }
        if let Some(map) = way.assumed {
            let diagnostic = &mut finding.diagnostic;
            diagnostic.message += &format!(", if {} can be got through", self.context.map_name(map));
            (diagnostic.presses, diagnostic.checkpoint) = (Vec::new(), None);
        }
        let is_same = |other: &Finding| {
            other.code() == finding.code()
                && (&other.site.path, other.site.tile) == (&finding.site.path, finding.site.tile)
        };
        if !self.losses.findings.iter().any(is_same) {
            self.losses.findings.push(finding);
        }
    }
}

/// The arcs that make the same mistake as the last move of a way.
pub fn akin(model: &Model, way: &Replay) -> Vec<ArcId> {
    let is_defeat = |edge: &Edge| edge.decisions.iter().any(Decision::is_defeat);
    let map = |edge: &Edge| edge.from.is_place().then(|| model.node(edge.from).phase.map);
    let cue = |edge: &Edge| (edge.notes.trigger, edge.notes.person, edge.label.role);
    let last = model.edge(way.last);
    let is_akin = |edge: &Edge| {
        let has_same_end = model.class(edge.to) == model.class(last.to);
        map(edge) == map(last)
            && match cue(last) {
                _ if last.from == NodeId::START => true,
                _ if is_defeat(last) && is_defeat(edge) && has_same_end => true,
                (None, None, _) => has_same_end && cue(edge) == cue(last) && edge.action == last.action,
                _ => cue(edge) == cue(last),
            }
    };
    model
        .arc_ids()
        .filter(|&id| Some(id) == model.arc_of(way.last) || is_akin(model.edge(model.arc(id).edge)))
        .collect()
}
