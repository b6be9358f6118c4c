//! What a move asks of a save, and what it does to it.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

/// A number that a save holds, from 0 up to a maximum of its own. A flag has the maximum 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

impl Var {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// `x` becomes `(x + shift) / 2^halvings`, rounded up and kept within `least..=most`. Any row of gifts, payments
/// and blackouts has this form, and it never takes a larger number below a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    shift: i64,
    halvings: u32,
    least: u32,
    most: u32,
}

impl Change {
    pub fn none(max: u32) -> Self {
        Self { shift: 0, halvings: 0, least: 0, most: max }
    }

    pub fn to(value: u32) -> Self {
        Self { shift: 0, halvings: 0, least: value, most: value }
    }

    pub fn of(self, value: u32) -> u32 {
        let rounded = (i64::from(value) + self.shift + (1 << self.halvings) - 1) >> self.halvings;
        rounded.clamp(self.least.into(), self.most.into()) as u32
    }

    /// The least value that becomes `bound` or more.
    pub fn threshold(self, bound: u32) -> Option<u32> {
        if bound <= self.least {
            return Some(0);
        }
        let least = ((i64::from(bound) - 1) << self.halvings) + 1 - self.shift;
        u32::try_from(least.max(0)).ok().filter(|_| bound <= self.most)
    }

    pub fn then_add(self, amount: i64, max: u32) -> Self {
        let add = |bound: u32| (i64::from(bound) + amount).clamp(0, max.into()) as u32;
        let (least, most) = (add(self.least), add(self.most));
        if least == most {
            return Self::to(least);
        }
        Self { shift: self.shift + (amount << self.halvings), least, most, ..self }
    }

    pub fn then_raise_to(self, floor: u32) -> Self {
        Self { least: self.least.max(floor), most: self.most.max(floor), ..self }
    }

    pub fn then_halve(self) -> Self {
        Self {
            halvings: self.halvings + 1,
            least: self.least.div_ceil(2),
            most: self.most.div_ceil(2),
            ..self
        }
    }
}

/// The part of a move that concerns one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Update {
    pub var: Var,
    /// The move is possible if the value is within `low..=high` before it.
    pub low: u32,
    pub high: u32,
    pub change: Option<Change>,
}

impl Update {
    pub fn guard(var: Var, low: u32, high: u32) -> Self {
        Self { var, low, high, change: None }
    }

    pub fn apply(&self, value: u32) -> u32 {
        self.change.map_or(value, |change| change.of(value))
    }

    pub fn lowers(&self) -> bool {
        self.apply(self.high) < self.high
    }

    /// The one form of all updates that do the same, and `None` if it does nothing.
    pub fn normalized(self, max: u32) -> Option<Self> {
        let (first, last) = (self.apply(self.low), self.apply(self.high));
        let change = match self.change {
            _ if (first, last) == (self.low, self.high) => None,
            _ if first == last => Some(Change::to(first)),
            change => change,
        };
        (change.is_some() || self.low > 0 || self.high < max).then_some(Self { change, ..self })
    }
}

/// Updates of different variables, in their order.
pub type Transfer = [Update];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TransferId(u32);

impl TransferId {
    /// Asks nothing and changes nothing.
    pub const FREE: Self = Self(0);
}

/// Every transfer, once.
pub struct Transfers {
    pub(super) updates: Vec<Update>,
    ranges: Vec<Range<usize>>,
    ids: FxHashMap<Vec<Update>, TransferId>,
}

impl Transfers {
    pub fn new() -> Self {
        let mut all = Self { updates: Vec::new(), ranges: Vec::new(), ids: FxHashMap::default() };
        all.intern(&mut []);
        all
    }

    pub fn intern(&mut self, transfer: &mut Transfer) -> TransferId {
        transfer.sort_unstable_by_key(|update| update.var);
        self.ids.get(transfer).copied().unwrap_or_else(|| self.push(transfer.to_vec()))
    }

    fn push(&mut self, transfer: Vec<Update>) -> TransferId {
        let id = TransferId(self.ranges.len() as u32);
        self.ranges.push(self.updates.len()..self.updates.len() + transfer.len());
        self.updates.extend_from_slice(&transfer);
        self.ids.entry(transfer).or_insert(id);
        id
    }

    /// The same transfer with each update changed or left out.
    pub fn derive(&mut self, id: TransferId, edit: impl FnMut(Update) -> Option<Update>) -> TransferId {
        let mut edited: Vec<_> = self[id].iter().copied().filter_map(edit).collect();
        self.intern(&mut edited)
    }

    /// The same transfer for only the saves that another allows. `None` if there is no such save.
    pub fn guarded(
        &mut self,
        id: TransferId,
        guard: TransferId,
        max: impl Fn(Var) -> u32,
    ) -> Option<TransferId> {
        if guard == TransferId::FREE {
            return Some(id);
        }
        let mut updates = self[id].to_vec();
        for &bound in &self[guard] {
            let Some(own) = updates.iter_mut().find(|own| own.var == bound.var) else {
                updates.push(bound);
                continue;
            };
            let narrowed = Update { low: own.low.max(bound.low), high: own.high.min(bound.high), ..*own };
            *own = Some(narrowed)
                .filter(|own| own.low <= own.high)?
                .normalized(max(own.var))
                .unwrap_or(narrowed);
        }
        Some(self.intern(&mut updates))
    }

    /// Gives each transfer other updates. The ids stay as they are.
    pub fn rewrite(&mut self, edit: impl FnMut(&Transfer) -> Vec<Update>) {
        let all: Vec<_> = self.all().map(edit).collect();
        (self.updates, self.ranges, self.ids) = Default::default();
        for mut transfer in all {
            transfer.sort_unstable_by_key(|update| update.var);
            self.push(transfer);
        }
    }

    pub(super) fn range(&self, id: TransferId) -> Range<usize> {
        self.ranges[id.0 as usize].clone()
    }

    pub fn all(&self) -> impl Iterator<Item = &Transfer> {
        self.ranges.iter().map(|range| &self.updates[range.clone()])
    }

    pub fn all_updates(&self) -> &[Update] {
        &self.updates
    }

    pub fn changes_anything(&self, id: TransferId) -> bool {
        self[id].iter().any(|update| update.change.is_some())
    }

    pub fn allows(&self, id: TransferId, values: &[u32]) -> bool {
        self[id].iter().all(|update| (update.low..=update.high).contains(&values[update.var.index()]))
    }

    pub fn alters(&self, id: TransferId, values: &[u32]) -> bool {
        self[id].iter().any(|update| update.apply(values[update.var.index()]) != values[update.var.index()])
    }

    /// The values after a move, unless it leaves these as they are.
    pub fn after(&self, id: TransferId, values: &[u32]) -> Option<Vec<u32>> {
        self.alters(id, values).then(|| {
            let mut next = values.to_vec();
            for update in &self[id] {
                next[update.var.index()] = update.apply(values[update.var.index()]);
            }
            next
        })
    }
}

impl Index<TransferId> for Transfers {
    type Output = Transfer;

    fn index(&self, id: TransferId) -> &Transfer {
        &self.updates[self.range(id)]
    }
}

#[cfg(test)]
mod tests {
    use super::Change;

    #[test]
    fn a_row_of_changes_does_what_they_do_one_by_one() {
        let change =
            Change::none(50).then_add(-7, 50).then_halve().then_add(30, 50).then_raise_to(33).then_halve();
        let one_by_one = |value: u32| (value.saturating_sub(7).div_ceil(2) + 30).clamp(33, 50).div_ceil(2);
        assert!((0..=50).all(|value| change.of(value) == one_by_one(value)));
        for bound in 0..30 {
            assert_eq!(change.threshold(bound), (0..99).find(|&value| change.of(value) >= bound), "{bound}");
        }
    }
}
