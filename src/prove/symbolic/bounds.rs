//! The box round a set of saves. It shows at a glance that most moves have nothing to do with the set.

use super::{Transfer, Var};

/// The lowest and the highest value of each variable.
pub struct Bounds(pub(super) Vec<(u32, u32)>);

impl Bounds {
    pub fn highest(&self, var: Var) -> u32 {
        self.0[var.index()].1
    }

    fn meets(&self, var: Var, low: u32, high: u32) -> bool {
        let (lowest, highest) = self.0[var.index()];
        low <= highest && lowest <= high
    }

    /// Whether a move might be made with one of the saves.
    pub fn may_allow(&self, transfer: &Transfer) -> bool {
        transfer.iter().all(|update| self.meets(update.var, update.low, update.high))
    }

    /// Whether a move might lead to one of them.
    pub fn may_follow(&self, transfer: &Transfer) -> bool {
        transfer
            .iter()
            .all(|update| self.meets(update.var, update.apply(update.low), update.apply(update.high)))
    }

    /// Whether a move can be made with each of them, and changes none.
    pub fn is_idle(&self, transfer: &Transfer) -> bool {
        transfer.iter().all(|update| {
            let (lowest, highest) = self.0[update.var.index()];
            update.change.is_none() && update.low <= lowest && highest <= update.high
        })
    }
}
