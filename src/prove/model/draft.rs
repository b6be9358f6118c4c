//! A save of which nothing is known at first. Each test narrows it, and so a move's transfer is drawn up.

use super::Variables;
use crate::engine::Odometer;
use crate::prove::symbolic::{Change, TransferId, Transfers, Update, Var};

pub struct Draft {
    pub variables: Variables,
    pub odometer: Odometer,
    updates: Vec<Update>,
    /// Whether no save plays out in this way.
    pub is_void: bool,
}

impl Draft {
    pub fn new(variables: Variables) -> Self {
        Self { variables, odometer: Odometer::default(), updates: Vec::new(), is_void: false }
    }

    pub fn clear(&mut self) {
        self.updates.clear();
        self.is_void = false;
    }

    fn slot(&mut self, var: Var) -> usize {
        self.updates.iter().position(|update| update.var == var).unwrap_or_else(|| {
            self.updates.push(Update::guard(var, 0, self.variables.max(var)));
            self.updates.len() - 1
        })
    }

    /// Whether a variable is now `bound` or more. If that is open, the least value before the move that makes it so.
    fn settle(&self, var: Var, bound: u32) -> Result<bool, u32> {
        let known = self.updates.iter().find(|update| update.var == var).copied();
        let update = known.unwrap_or(Update::guard(var, 0, self.variables.max(var)));
        match update.change.map_or(Some(bound), |change| change.threshold(bound)) {
            Some(least) if least <= update.low => Ok(true),
            Some(least) if least <= update.high => Err(least),
            _ => Ok(false),
        }
    }

    pub fn knows_at_least(&self, var: Var, bound: u32) -> Option<bool> {
        self.settle(var, bound).ok()
    }

    /// Takes each answer in turn, where both are possible.
    pub fn is_at_least(&mut self, var: Var, bound: u32) -> bool {
        self.settle(var, bound).unwrap_or_else(|least| {
            let (slot, holds) = (self.slot(var), self.odometer.flip());
            if holds {
                self.updates[slot].low = least
            } else {
                self.updates[slot].high = least - 1
            }
            holds
        })
    }

    /// Keeps only the saves in which a variable is `bound` or more.
    pub fn require(&mut self, var: Var, bound: u32) {
        match self.settle(var, bound) {
            Ok(holds) => self.is_void |= !holds,
            Err(least) => {
                let slot = self.slot(var);
                self.updates[slot].low = least;
            }
        }
    }

    pub fn change(&mut self, var: Var, then: impl FnOnce(Change, u32) -> Change) {
        let (slot, max) = (self.slot(var), self.variables.max(var));
        let update = &mut self.updates[slot];
        update.change = Some(then(update.change.unwrap_or(Change::none(max)), max));
    }

    pub fn add(&mut self, var: Var, amount: i64) {
        self.change(var, |change, max| change.then_add(amount, max));
    }

    pub fn set(&mut self, var: Var, value: u32) {
        self.change(var, |_, _| Change::to(value));
    }

    pub fn spend(&mut self, var: Var, amount: u32) {
        self.require(var, amount);
        self.add(var, -i64::from(amount));
    }

    pub fn finish(&mut self, transfers: &mut Transfers) -> TransferId {
        let variables = &self.variables;
        self.updates.retain_mut(|update| {
            update.normalized(variables.max(update.var)).map(|own| *update = own).is_some()
        });
        if self.updates.is_empty() { TransferId::FREE } else { transfers.intern(&mut self.updates) }
    }
}
