//! Stories that are lost because something was used up.

use super::Mistake;
use crate::catalog::{Item, ItemKind, Layer};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::diagnostic::Code;
use crate::engine::{ActionId, Asset, Condition, Flag, MapId, Outcome};
use crate::prove::model::{Decision, Edge, Kind, Model, Move, NodeId, Quantity};
use crate::prove::narrate::amount_of;
use crate::prove::replay::Replay;
use crate::prove::safety::Winning;
use crate::prove::symbolic::{Update, Var};

/// How far a way to finish is followed, in search of what it needs.
const MOST_EDGES: usize = 100_000;

/// What a player who is stuck has wasted.
pub struct Squandered {
    pub var: Var,
    node: NodeId,
    /// The values that they would have if they had kept it.
    thrifty: Vec<u32>,
}

impl Squandered {
    /// The first thing that was wasted on a way, and with which the player would not be stuck at its end.
    pub fn on(model: &Model, winning: &Winning, way: &Replay) -> Option<Self> {
        let money = model.variables.asset(Asset::Money);
        let mut wasted = Vec::new();
        for (position, (id, before)) in way.history.iter().enumerate().rev() {
            let (label, is_last) = (model.edge(*id).label, position + 1 == way.history.len());
            for update in &model.sets.transfers[label.transfer] {
                let (old, now) = (before[update.var.index()], way.values[update.var.index()]);
                let is_wasted = match model.variables.quantity(update.var) {
                    // Fares that are paid again and again are waste too.
                    Quantity::Asset(_) | Quantity::Owned(_) => {
                        now < old
                            && update.lowers()
                            && (label.is_waste || !is_last && Some(update.var) == money)
                    }
                    Quantity::Flag(Flag::Beaten(id)) => {
                        is_last && label.is_waste && now > old && model.world.person(id).pokemon().is_some()
                    }
                    _ => false,
                };
                wasted.extend(is_wasted.then_some((update.var, old)));
            }
        }
        // Money also buys back the rest.
        wasted.sort_by_key(|&(var, _)| Some(var) != money);
        wasted.into_iter().find_map(|(var, old)| {
            let mut thrifty = way.values.clone();
            thrifty[var.index()] = old;
            let wins = model.sets.contains(winning.plan.states[model.class(way.node)], &thrifty);
            wins.then_some(Self { var, node: way.node, thrifty })
        })
    }

    /// It points at what needs the thing.
    pub fn finding(&self, context: &Context, model: &Model, winning: &Winning, mistake: Mistake) -> Finding {
        let mut edges = winning
            .plan
            .edges_from(model, self.node, &self.thrifty)
            .take(MOST_EDGES)
            .map(|(id, _)| model.edge(id));
        let mut var = self.var;
        let needed = loop {
            let is_asked = |update: &&Update| {
                update.var == var
                    && (update.low > 0 || matches!(model.variables.quantity(var), Quantity::Flag(_)))
            };
            let found = edges.find_map(|edge| {
                Some((edge, model.sets.transfers[edge.label.transfer].iter().find(is_asked)?.low))
            });
            let bought = found.iter().flat_map(|(edge, _)| &edge.decisions).find_map(|own| match *own {
                Decision::Purchase(item, _) => model.variables.asset(Asset::Item(item)),
                _ => None,
            });
            // What is bought is needed for something else.
            match bought {
                Some(item) => var = item,
                None => break found,
            }
        };
        let quantity = model.variables.quantity(var);
        // The move may itself bring in a part of what it asks for.
        let test = needed.and_then(|(edge, least)| test_in(model, edge, quantity, least));
        let needed = needed.map(|(edge, least)| (edge, test.map_or(least, |(amount, _)| amount.max(least))));
        let (thing, how, cure) = describe(model, quantity, needed, var != self.var);
        let site = test
            .map(|(_, id)| context.action_site(id).key("check"))
            .or_else(|| site_of(context, model, needed?.0))
            .unwrap_or_else(|| mistake.site.clone());
        let message =
            format!("the story needs {thing} here, which a player can {how}, and no more can be had");
        let is_elsewhere = mistake.site.path.object() != site.path.object()
            && mistake.site.path != Site::map(MapId::OUTSIDE).path;
        let finding = Finding::new(Code::CanBeSquandered, site, message).help(cure);
        let mut finding = if is_elsewhere {
            finding.also(mistake.site, format!("too little is left to a player who {}", mistake.text))
        } else {
            finding
        };
        (finding.diagnostic.trace, finding.diagnostic.trails) = (mistake.trace, mistake.trails);
        finding.diagnostic.checkpoint = mistake.checkpoint;
        finding.diagnostic.presses = mistake.presses;
        finding
    }
}

/// What is needed, how it can be lost, and the cure. `is_sold` says that it is lost with the money for more.
fn describe(
    model: &Model,
    quantity: Quantity,
    needed: Option<(&Edge, u32)>,
    is_sold: bool,
) -> (String, &'static str, String) {
    let amount = needed.map_or(1, |(_, amount)| amount.max(1));
    let prey = needed.iter().flat_map(|(edge, _)| &edge.decisions).find_map(|own| match *own {
        Decision::Encounter(_, species, _) => Some(species),
        Decision::Battle(Some(id), tactics) if tactics.outcome == Outcome::Caught => {
            model.world.person(id).pokemon().map(|(species, _)| species)
        }
        _ => None,
    });
    let top_up = |item: Item| {
        let name = amount_of(Asset::Item(item), 1).replace('`', "");
        let count = if amount > 1 { format!(" {amount}") } else { String::new() };
        format!(
            "let someone top it up, with `script always {{ if not has {name}{count} {{ give {name}{count} }} }}`"
        )
    };
    match (quantity, prey) {
        (Quantity::Asset(Asset::Money), _) => (
            amount_of(Asset::Money, amount),
            "spend or lose in a blackout",
            "let those who cannot pay through too, or give a `vs_seeker` and a trainer, whose rematches pay for ever".into(),
        ),
        (Quantity::Asset(Asset::Item(item)), Some(species)) if item.kind() == ItemKind::Ball => (
            format!("a ball to catch {}", species.name()),
            if is_sold { "waste, along with their money" } else { "waste" },
            format!("{}; or `give` the Pokémon", top_up(item)),
        ),
        (Quantity::Asset(asset @ Asset::Item(item)), _) => (
            amount_of(asset, amount),
            if is_sold { "use up, along with their money" } else { "use up" },
            format!("{}; or ask for a step instead", top_up(item)),
        ),
        (Quantity::Owned(Kind::Species(species)), _) => {
            (species.name().into(), "evolve away or part with", "put it in a zone, or ask for its evolutions too".into())
        }
        (Quantity::Flag(Flag::Beaten(id)), _) => (
            model.world.person(id).pokemon().map_or("a Pokémon", |(species, _)| species.name()).into(),
            "knock out",
            "put it in a zone too, or `give` it in a script".into(),
        ),
        (Quantity::Owned(Kind::Other), _) => ("another Pokémon".into(), "part with", "put one in a zone, or `give` one".into()),
        _ => ("a Water type".into(), "part with", "put one in a zone, or `give` one".into()),
    }
}

/// Who or what a move is about.
fn site_of(context: &Context, model: &Model, edge: &Edge) -> Option<Site> {
    let map = model.node(edge.from).phase.map;
    let Some(cue) = model.cue(edge) else {
        let at = edge
            .starts
            .first()
            .map(|&(at, dir)| at.step(dir))
            .filter(|_| matches!(edge.action, Move::Walk | Move::Talk))?;
        let is_hunt = edge.decisions.iter().any(|own| matches!(own, Decision::Encounter(..)));
        return Some(Site::painted(map, at, if is_hunt { Layer::Zone } else { Layer::Behavior }));
    };
    Some(context.cue_site(cue))
}

/// The `if` of a move that takes `least` of something to pass, with the amount that it asks for.
fn test_in(model: &Model, edge: &Edge, quantity: Quantity, least: u32) -> Option<(u32, ActionId)> {
    let mut tests = Vec::new();
    model.world.each_action(model.cue(edge)?.actions(model.world), &mut |id, op| match op.condition() {
        Some(Condition::AtLeast(asset, amount)) if quantity == Quantity::Asset(asset) => {
            tests.push((amount, id))
        }
        Some(Condition::InParty(species)) if quantity == Quantity::Owned(Kind::Species(species)) => {
            tests.push((1, id))
        }
        _ => {}
    });
    tests.into_iter().min_by_key(|&(amount, _)| (amount < least, amount.abs_diff(least)))
}
