//! What the player has: Pokémon, money, badges and items.

use super::{Event, Note, Question, Turn};
use crate::city::Action;
use crate::play::ledger::{ActionId, Asset, Want};
use crate::play::state::{Count, Detail, entry, set_entry};

/// Up to this many open sources are asked about one by one, which tells the search more than their sum does.
const FEW_SOURCES: usize = 3;

impl<'c> Turn<'_, 'c> {
    pub(super) fn has_partner(&mut self) -> bool {
        self.game.ledger.partner.is_none_or(|partner| self.holds(partner))
    }

    pub(super) fn owns(&mut self, want: Want) -> bool {
        let Some(ownership) = self.game.ledger.ownership(want) else { return false };
        self.holds(ownership.outright)
            || ownership.by_items.iter().any(|(caught, items)| {
                items.iter().all(|item| self.has(Asset::Item(item), 1)) && self.holds(*caught)
            })
    }

    pub(super) fn receive(&mut self, species: i32) {
        self.adopt(species);
        self.tell(Event::Received(species));
    }

    pub(super) fn pick(&mut self, question: Question, offered: &[i32]) {
        let matters = offered.iter().any(|&species| !self.game.ledger.facts_of_species(species).is_empty());
        let answer = if matters { self.choose(question, offered.len()) } else { 0 };
        if let Some(&species) = offered.get(answer) {
            self.adopt(species);
            self.tell(Event::Picked(species, offered.len()));
        }
    }

    fn adopt(&mut self, species: i32) {
        let ledger = &self.game.ledger;
        self.gain(ledger.facts_of_species(species).iter().copied().chain(ledger.partner));
    }

    pub(super) fn has(&mut self, asset: Asset, amount: i32) -> bool {
        let Some(counter) = self.game.ledger.counter(asset).filter(|_| amount > 0) else {
            return amount <= 0;
        };
        let mut supplies = self.game.ledger.counters[counter].supplies.iter();
        if supplies.any(|&(fact, supplied)| supplied >= amount && self.holds(fact)) {
            return true;
        }
        let Some(count) = self.count(counter) else { return self.guess(Detail::Counter(counter)) };
        self.sources_reach(counter, amount.saturating_sub(count.least))
            || count.may_be_more && self.guess(Detail::Counter(counter))
    }

    fn starting_count(&self, counter: usize) -> Count {
        Count { least: self.game.ledger.counters[counter].start, may_be_more: false }
    }

    fn count(&self, counter: usize) -> Option<Count> {
        self.precision.caps[counter]
            .map(|_| entry(&self.state.counts, counter).unwrap_or(self.starting_count(counter)))
    }

    fn sources_reach(&mut self, counter: usize, amount: i32) -> bool {
        let sources = &self.game.ledger.counters[counter];
        loop {
            self.work += sources.sources.len();
            if sources.sum(|fact| self.known(fact) == Some(true)) >= amount {
                return true;
            }
            if sources.sum(|fact| self.known(fact) != Some(false)) < amount {
                return false;
            }
            let open: Vec<_> = sources
                .sources
                .iter()
                .filter(|&&(fact, _)| self.known(fact).is_none())
                .take(FEW_SOURCES + 1)
                .collect();
            match open.first() {
                Some(&&(fact, _)) if open.len() <= FEW_SOURCES => self.holds(fact),
                _ => return self.assume_sum(counter, amount),
            };
        }
    }

    fn assume_sum(&mut self, counter: usize, amount: i32) -> bool {
        let settles = |note: &Note| match *note {
            Note::Sum { counter: same, amount: more, is_reached: true } => same == counter && more >= amount,
            _ => false,
        };
        self.notes.iter().any(settles) || {
            let is_reached = self.fork(2) == 1;
            self.notes.push(Note::Sum { counter, amount, is_reached });
            is_reached
        }
    }

    /// Plays a `give` or a `take`.
    pub(super) fn change(&mut self, action: &'c Action) {
        let Some((asset, amount)) = Asset::changed_by(action) else { return };
        self.tell(Event::Got(asset, amount));
        if let Some(&fact) = self.game.ledger.single_gives.get(&ActionId::of(action)) {
            return self.gain([fact]);
        }
        let Some((counter, count)) =
            self.game.ledger.counter(asset).and_then(|counter| Some((counter, self.count(counter)?)))
        else {
            return;
        };
        let (least, cap) =
            (count.least.saturating_add(amount), self.precision.caps[counter].unwrap_or(i32::MAX));
        let new = match amount {
            0.. => Count { least: least.min(cap), may_be_more: count.may_be_more || least > cap },
            _ if self.sources_reach(counter, least.saturating_neg()) => Count { least, ..count },
            _ => self.emptied(counter, Count { least, ..count }),
        };
        let usual = self.starting_count(counter);
        set_entry(&mut self.state.counts, counter, new, &usual);
    }

    /// A `take` of more than there is takes all that there is: so much that the sources are cancelled out.
    fn emptied(&mut self, counter: usize, overdrawn: Count) -> Count {
        let sources = &self.game.ledger.counters[counter];
        let most = sources.sum(|fact| self.known(fact) != Some(false));
        let is_open = most != sources.sum(|fact| self.known(fact) == Some(true));
        Count { least: overdrawn.least.max(-most), may_be_more: overdrawn.may_be_more || is_open }
    }
}
