//! Things that the story cannot do without, that a player can use up, and of which no more can be had.

use super::Survey;
use crate::catalog::{Item, ItemKind, Role, Species};
use crate::check::Finding;
use crate::check::subject::Subject;
use crate::city::{Action, Check};
use crate::diagnostic::Code;
use crate::play::Exhausted;
use crate::play::graph::{Outcome, START};
use crate::play::ledger::{ActionId, Asset, Ledger};
use crate::play::narrate::{amount_of, species_name};
use crate::play::search::{Aim, Hope};
use crate::play::turn::Note;

impl Survey<'_, '_> {
    pub(super) fn squandered(&self, found: &mut Vec<Finding>) -> Result<(), Exhausted> {
        let (subject, ledger) = (self.search.game.subject, &self.search.game.ledger);
        let mut at_risk = Vec::new();
        for scene in &subject.scenes {
            scene.each_action(|action, site| match action {
                Action::If { check, .. } if !ledger.is_idle(action) => at_risk
                    .extend(risk(subject, ledger, check).map(|risk| (ActionId::of(action), site(), risk))),
                _ => {}
            });
        }
        for (id, site, (thing, how, help)) in at_risk {
            let passes = |outcome: &Outcome| outcome.notes.contains(&Note::Passed(id));
            if !Hope::without(&self.search, START, Aim::completing(self.main_steps), None, &passes)?.is_met()
            {
                let message =
                    format!("the story needs {thing} here, which a player can {how}, and no more can be had");
                found.push(Finding::new(Code::CanBeSquandered, site.key("check"), message).help(help));
            }
        }
        Ok(())
    }
}

/// What a check asks for, how it can be lost, and the cure.
fn risk(subject: &Subject, ledger: &Ledger, check: &Check) -> Option<(String, &'static str, &'static str)> {
    if let Check::Pokemon { species } = *check {
        let lives_wild = subject
            .city
            .zones
            .iter()
            .flat_map(|zone| &zone.creatures)
            .any(|wild| leads_to(wild.species, species));
        let evolves = Species::numbered(species)?.evolutions().next().is_some();
        return (evolves && !lives_wild).then(|| {
            (species_name(species).into(), "evolve away", "put it in a zone, or ask for its evolutions too")
        });
    }
    let (asset, amount) = Asset::asked_by(check)?;
    let counter = &ledger.counters[ledger.counter(asset)?];
    if amount == 0
        || counter.is_given_repeatedly
        || counter.supplies.iter().any(|&(_, supplied)| supplied >= amount)
    {
        return None;
    }
    let can_lose_money = || {
        subject
            .everyone()
            .any(|who| who.npc.can_battle() || matches!(who.npc.role, Role::Shop | Role::Daycare))
            || !subject.city.zones.is_empty()
    };
    match asset {
        Asset::Money if can_lose_money() => Some((
            amount_of(asset, amount),
            "spend or lose in a blackout",
            "give a way to earn more, or let a step stand for having paid",
        )),
        Asset::Item(item) if is_used_up(item) && !is_given_again(subject, item) => Some((
            amount_of(asset, amount),
            "use up",
            "sell it in a shop, let it `grow`, or ask for a step instead",
        )),
        _ => None,
    }
}

fn is_used_up(key: &str) -> bool {
    Item::with_key(key).is_some_and(|item| match item.kind() {
        ItemKind::Rod | ItemKind::Key => false,
        ItemKind::Held => Species::all().flat_map(Species::evolutions).any(|way| way.held == Some(item)),
        _ => true,
    })
}

fn leads_to(species: i32, wanted: i32) -> bool {
    species == wanted
        || Species::numbered(species)
            .is_some_and(|species| species.evolutions().any(|way| leads_to(way.into.number(), wanted)))
}

fn is_given_again(subject: &Subject, item: &str) -> bool {
    let gives = &mut |action: &Action| matches!(action, Action::Give { item: given, .. } if given == item);
    subject.scenes.iter().any(|scene| !scene.once && Action::any(scene.actions, gives))
}
