//! How a bot looks after its Pokémon between battles: who comes along, who leads, and who gets which item.

use std::cmp::Reverse;

use super::bot::Bot;
use crate::battle::Creature;
use crate::catalog::{EvolveBy, Item, ItemKind, Species};
use crate::engine::{Condition, Event, Input, Op, Save};
use crate::prove::Leg;

/// So many levels above the foes of late, the strongest lets others lead.
const HEAD_START: u8 = 5;

/// The share of its strength that a Pokémon has: its HP, less if it ails or its attacks are running out.
pub fn fitness(own: &Creature) -> f64 {
    let pp: u32 =
        own.moves.iter().filter(|known| known.which.is_attack()).map(|known| u32::from(known.pp)).sum();
    own.vigour().min(f64::from(pp) / 10.0) * if own.status.is_some() { 0.7 } else { 1.0 }
}

/// The same for a party, in which those of a higher level count for more.
pub fn strength(party: &[Creature]) -> f64 {
    let weight = |own: &Creature| f64::from(own.level()).powi(3);
    let whole: f64 = party.iter().map(weight).sum();
    if whole == 0.0 { 1.0 } else { party.iter().map(|own| weight(own) * fitness(own)).sum::<f64>() / whole }
}

/// What a leg asks of the party.
#[derive(Default)]
pub struct Roster {
    with: Vec<Species>,
    without: Vec<Species>,
    /// How many are to join.
    room: usize,
}

impl Bot<'_, '_> {
    pub fn roster_for(&self, leg: &Leg) -> Roster {
        let mut roster = Roster { with: Vec::from_iter(leg.subject), ..Roster::default() };
        for &event in &leg.events {
            match event {
                Event::Branched(id, is_there) => {
                    if let Op::If { condition: Some(Condition::InParty(species)), .. } =
                        self.course.world.action(id).op
                    {
                        if is_there { &mut roster.with } else { &mut roster.without }.push(species);
                    }
                }
                Event::Evolved(from, into) => {
                    roster.with.push(from);
                    roster.with.extend(
                        from.evolutions().filter(|way| way.into == into).filter_map(|way| way.partner),
                    );
                }
                Event::Boarded(species) => roster.with.push(species),
                Event::Received(_) => roster.room += 1,
                _ => {}
            }
        }
        roster
    }

    /// Brings those whom the roster asks for, one that can surf, and then those of the highest levels.
    pub fn muster(&mut self, roster: &Roster) {
        let size = Save::PARTY_SIZE.saturating_sub(roster.room).max(1);
        if self.hands.boxed.is_empty() && self.hands.team.len() <= size && roster.without.is_empty() {
            return;
        }
        let (members, owned) = (self.hands.team.len(), Vec::from_iter(self.hands.owned()));
        let mut order: Vec<_> =
            (0..owned.len()).filter(|&own| !roster.without.contains(&owned[own].species())).collect();
        order.sort_by_key(|&own| Reverse(owned[own].level()));
        let swimmer =
            order.iter().copied().find(|&own| self.route.needs(0).swimmer && owned[own].species().is_water());
        order.sort_by_key(|&own| !roster.with.contains(&owned[own].species()) && Some(own) != swimmer);
        order.truncate(size);

        // From the back, so that the others keep their places. A party is never empty, and never more than full.
        let mut leaving: Vec<_> = (0..members).filter(|own| !order.contains(own)).collect();
        let mut joining: Vec<_> = (members..owned.len()).filter(|own| order.contains(own)).collect();
        loop {
            if let Some(slot) = leaving.pop_if(|_| self.hands.team.len() > 1) {
                self.press(Input::Deposit(slot));
            } else if let Some(own) = joining.pop() {
                self.press(Input::Withdraw(own - members));
            } else {
                return;
            }
        }
    }

    /// Uses the Rare Candies, stones and held items that the story does not need.
    pub fn equip(&mut self) {
        let (needs, cap) = (self.hands.needs, self.course.world.cap(self.state.save.badges));
        for item in Item::all()
            .filter(|item| matches!(item.kind(), ItemKind::Candy | ItemKind::Evolve | ItemKind::Held))
        {
            if self.state.save.bag[item] == 0 || needs.items.contains(&item) {
                continue;
            }
            let gains = |own: &Creature| match item.kind() {
                ItemKind::Candy => own.level() < cap,
                ItemKind::Evolve => {
                    let mut ways = own.species().evolutions();
                    ways.any(|way| {
                        way.by == EvolveBy::Item(item) && self.hands.may_evolve(own.species(), way.into)
                    })
                }
                _ => own.held.is_none() && own.fights_better_with(item),
            };
            let takers = self.hands.team.iter().enumerate().filter(|(_, own)| gains(own));
            if let Some((slot, _)) = takers.min_by_key(|(_, own)| Reverse(own.level())) {
                self.press(if item.kind() == ItemKind::Held {
                    Input::Hold(slot, Some(item))
                } else {
                    Input::UseOn(item, slot)
                });
            }
        }
    }

    /// The strongest leads, unless it is well ahead of the foes of late. Then the weakest that is a match for them does.
    pub fn pick_lead(&mut self, wants_strongest: bool) {
        let wants_strongest = wants_strongest || self.hands.level() < self.hands.foe_level + HEAD_START;
        let fit = || self.hands.team.iter().enumerate().filter(|(_, own)| fitness(own) > 0.5);
        let pupil = fit()
            .filter(|(_, own)| !wants_strongest && own.level() > self.hands.foe_level)
            .min_by_key(|(_, own)| own.level());
        let lead = pupil.or_else(|| fit().min_by_key(|(_, own)| Reverse(own.level())));
        if let Some((slot @ 1.., _)) = lead {
            self.press(Input::Lead(slot));
        }
    }
}
