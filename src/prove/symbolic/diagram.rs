//! Interval decision diagrams: BDDs whose nodes ask whether a variable is below a bound.
//!
//! Flags that have nothing to do with each other cost a node each, and not a doubling, and a range of money is
//! one node however wide. No crate has these, and a BDD over the bits of the money is far larger.

use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Bounds, TransferId, Transfers, Update, Var};
use crate::prove::Exhausted;
use crate::prove::hash::hash_of;

/// Keeps the recursion within the stack of any thread.
const DEEPEST: u32 = 4_000;
/// A larger one saves less work than its misses in the processor's cache cost.
const LARGEST_CACHE: usize = 1 << 16;
const LARGEST_GROWTH: usize = 1 << 17;
const MOST_BOUNDS: usize = 1 << 19;

/// A set of saves. Equal sets have equal ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(1);

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

/// `below` holds where `var < bound`. `rest` may ask about the same variable again, with a higher bound.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    var: Var,
    bound: u32,
    below: Set,
    rest: Set,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Op {
    #[default]
    And,
    Or,
    Minus,
    Image,
    Preimage,
    Widen,
    Import,
}

/// Which values a variable may take in place of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Widening {
    None,
    Upwards,
    Downwards,
    Any,
}

type Key = (Op, Set, u32);

/// The store of all sets. Once its budget is spent the results mean nothing, so [`Self::check`] comes before
/// any conclusion.
pub struct Diagrams {
    pub transfers: Transfers,
    maxima: Vec<u32>,
    nodes: Vec<Node>,
    unique: HashTable<Set>,
    /// A result may be overwritten, and is then worked out again.
    cache: Vec<(Key, Set)>,
    intervals: Vec<(u32, u32, Set)>,
    known_bounds: FxHashMap<Set, Rc<Bounds>>,
    visited: FixedBitSet,
    /// Tells the results of one widening or import from those of the next.
    epoch: u32,
    depth: u32,
    work_left: u64,
}

impl Diagrams {
    pub fn new(maxima: Vec<u32>, transfers: Transfers) -> Self {
        let leaf = |set| Node { var: Var(u32::MAX), bound: 0, below: set, rest: set };
        Self {
            transfers,
            maxima,
            nodes: vec![leaf(Set::EMPTY), leaf(Set::ALL)],
            unique: HashTable::new(),
            cache: vec![Default::default(); 1 << 10],
            intervals: Vec::new(),
            known_bounds: FxHashMap::default(),
            visited: FixedBitSet::new(),
            epoch: 0,
            depth: 0,
            work_left: 0,
        }
    }

    /// Starts a new budget. A unit is one node that is visited, and a new node takes eight.
    pub fn allow(&mut self, work: u64) {
        if self.work_left == 0 {
            self.cache.fill(Default::default());
            self.known_bounds.clear();
        }
        self.work_left = work;
    }

    pub fn check(&self) -> Result<(), Exhausted> {
        if self.work_left > 0 { Ok(()) } else { Err(Exhausted) }
    }

    pub fn spend(&mut self, work: u64) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn node(&self, set: Set) -> Node {
        self.nodes[set.0 as usize]
    }

    fn make(&mut self, var: Var, bound: u32, below: Set, rest: Set) -> Set {
        let next = self.node(rest);
        if below == rest || next.var == var && next.below == below {
            return rest;
        }
        let (node, new) = (Node { var, bound, below, rest }, Set(self.nodes.len() as u32));
        let (nodes, hash) = (&self.nodes, |node: &Node| FxBuildHasher.hash_one(node));
        // Growing reads every node out of order, so it is done in few steps.
        if self.unique.len() == self.unique.capacity() {
            self.unique.reserve(3 * nodes.len().min(LARGEST_GROWTH), |set| hash(&nodes[set.0 as usize]));
        }
        let entry = self.unique.entry(
            hash(&node),
            |set| nodes[set.0 as usize] == node,
            |set| hash(&nodes[set.0 as usize]),
        );
        let set = *entry.or_insert(new).get();
        if set == new {
            self.nodes.push(node);
            self.spend(8);
            if self.nodes.len() > self.cache.len() && self.cache.len() < LARGEST_CACHE {
                self.cache = vec![Default::default(); self.cache.len() * 4];
            }
        }
        set
    }

    /// The saves of `then`, which asks only about later variables, whose `var` is within `low..=high`.
    fn within(&mut self, var: Var, low: u32, high: u32, then: Set) -> Set {
        let up_to =
            if high < self.maxima[var.index()] { self.make(var, high + 1, then, Set::EMPTY) } else { then };
        if low > 0 { self.make(var, low, Set::EMPTY, up_to) } else { up_to }
    }

    pub fn range(&mut self, var: Var, low: u32, high: u32) -> Set {
        if low > high.min(self.maxima[var.index()]) {
            Set::EMPTY
        } else {
            self.within(var, low, high, Set::ALL)
        }
    }

    /// The saves that have these values for some of the variables.
    pub fn cube(&mut self, values: &[u32], is_fixed: impl Fn(Var) -> bool) -> Set {
        let vars = (0..values.len() as u32).map(Var).rev().filter(|&var| is_fixed(var));
        vars.fold(Set::ALL, |then, var| self.within(var, values[var.index()], values[var.index()], then))
    }

    pub fn contains(&self, mut set: Set, values: &[u32]) -> bool {
        while set.0 > Set::ALL.0 {
            let node = self.node(set);
            set = if values[node.var.index()] < node.bound { node.below } else { node.rest };
        }
        set == Set::ALL
    }

    #[inline]
    fn memoized(&mut self, key: Key, compute: impl FnOnce(&mut Self) -> Set) -> Set {
        let hash = hash_of([key.0 as u64, u64::from(key.1.0) << 32 | u64::from(key.2)]) as usize;
        let (cached, result) = self.cache[hash & (self.cache.len() - 1)];
        if cached == key {
            return result;
        }
        if self.work_left == 0 || self.depth == DEEPEST {
            self.work_left = 0;
            return Set::EMPTY;
        }
        self.work_left -= 1;
        self.depth += 1;
        let result = compute(self);
        self.depth -= 1;
        let slot = hash & (self.cache.len() - 1);
        self.cache[slot] = (key, result);
        result
    }

    pub fn and(&mut self, a: Set, b: Set) -> Set {
        self.apply(Op::And, a, b)
    }

    pub fn or(&mut self, a: Set, b: Set) -> Set {
        self.apply(Op::Or, a, b)
    }

    pub fn minus(&mut self, a: Set, b: Set) -> Set {
        self.apply(Op::Minus, a, b)
    }

    pub fn union(&mut self, sets: impl IntoIterator<Item = Set>) -> Set {
        sets.into_iter().fold(Set::EMPTY, |all, set| self.or(all, set))
    }

    fn apply(&mut self, op: Op, a: Set, b: Set) -> Set {
        let (a, b) = if op != Op::Minus && a.0 > b.0 { (b, a) } else { (a, b) };
        match (op, a, b) {
            (Op::Minus, Set::EMPTY, _) | (Op::Minus, _, Set::ALL) | (Op::And, Set::EMPTY, _) => {
                return Set::EMPTY;
            }
            (Op::Minus, ..) if a == b => return Set::EMPTY,
            (Op::Minus, _, Set::EMPTY) | (Op::Or, Set::ALL, _) => return a,
            (Op::And, Set::ALL, _) | (Op::Or, Set::EMPTY, _) => return b,
            _ if a == b => return a,
            _ => {}
        }
        self.memoized((op, a, b.0), |sets| {
            let (first, second) = (sets.node(a), sets.node(b));
            let (var, bound) = (first.var, first.bound).min((second.var, second.bound));
            let below = |node: Node, set| if node.var == var { node.below } else { set };
            let rest = |node: Node, set| if (node.var, node.bound) == (var, bound) { node.rest } else { set };
            let below = sets.apply(op, below(first, a), below(second, b));
            let rest = sets.apply(op, rest(first, a), rest(second, b));
            sets.make(var, bound, below, rest)
        })
    }

    /// The saves that a move leads to from those of a set.
    pub fn image(&mut self, set: Set, transfer: TransferId) -> Set {
        self.transform(Op::Image, set, self.transfers.range(transfer))
    }

    /// The saves from which a move leads into a set.
    pub fn preimage(&mut self, set: Set, transfer: TransferId) -> Set {
        self.transform(Op::Preimage, set, self.transfers.range(transfer))
    }

    fn transform(&mut self, op: Op, set: Set, updates: Range<usize>) -> Set {
        if set.is_empty() || updates.is_empty() {
            return set;
        }
        self.memoized((op, set, updates.start as u32), |sets| {
            let (node, update) = (sets.node(set), sets.transfers.updates[updates.start]);
            if node.var < update.var {
                let below = sets.transform(op, node.below, updates.clone());
                let rest = sets.transform(op, node.rest, updates);
                return sets.make(node.var, node.bound, below, rest);
            }
            sets.map_intervals(set, update.var, |sets, low, high, then| {
                let (low, high) = if op == Op::Image {
                    forwards(&update, low, high)
                } else {
                    backwards(&update, low, high)
                }?;
                Some((low, high, sets.transform(op, then, updates.start + 1..updates.end)))
            })
        })
    }

    /// The union of what becomes of each range of a variable. The set asks about no earlier one.
    fn map_intervals(
        &mut self,
        mut set: Set,
        var: Var,
        mut map: impl FnMut(&mut Self, u32, u32, Set) -> Option<(u32, u32, Set)>,
    ) -> Set {
        let (base, mut low) = (self.intervals.len(), 0);
        while self.node(set).var == var {
            let node = self.node(set);
            self.intervals.push((low, node.bound - 1, node.below));
            (low, set) = (node.bound, node.rest);
        }
        self.intervals.push((low, self.maxima[var.index()], set));
        // From the top down, each union only adds to the front of the chain.
        let mut all = Set::EMPTY;
        while self.intervals.len() > base {
            let interval = self.intervals.pop().filter(|&(.., then)| !then.is_empty());
            if let Some((low, high, then)) = interval.and_then(|(low, high, then)| map(self, low, high, then))
            {
                let piece = self.within(var, low, high, then);
                all = self.or(piece, all);
            }
        }
        all
    }

    /// Each of some sets, with each variable widened in its own way.
    pub fn widen(&mut self, sets: &[Set], ways: &[Widening]) -> Vec<Set> {
        self.epoch += 1;
        sets.iter().map(|&set| self.widen_one(set, ways)).collect()
    }

    fn widen_one(&mut self, set: Set, ways: &[Widening]) -> Set {
        if set.0 <= Set::ALL.0 {
            return set;
        }
        self.memoized((Op::Widen, set, self.epoch), |sets| {
            let var = sets.node(set).var;
            sets.map_intervals(set, var, |sets, low, high, then| {
                let (max, then) = (sets.maxima[var.index()], sets.widen_one(then, ways));
                Some(match ways[var.index()] {
                    Widening::None => (low, high, then),
                    Widening::Upwards => (low, max, then),
                    Widening::Downwards => (0, high, then),
                    Widening::Any => (0, max, then),
                })
            })
        })
    }

    /// Some sets of another store. `renamed` has what each of its variables is here, and the rest may have any value.
    pub fn import(&mut self, other: &Self, sets: &[Set], renamed: &[Option<Var>]) -> Vec<Set> {
        self.epoch += 1;
        sets.iter().map(|&set| self.import_one(other, set, renamed)).collect()
    }

    fn import_one(&mut self, other: &Self, set: Set, renamed: &[Option<Var>]) -> Set {
        if set.0 <= Set::ALL.0 {
            return set;
        }
        self.memoized((Op::Import, set, self.epoch), |sets| {
            let node = other.node(set);
            let [mut below, mut rest] =
                [node.below, node.rest].map(|set| sets.import_one(other, set, renamed));
            if let Some(var) = renamed[node.var.index()] {
                // The maximum stands for all above it.
                let max = sets.maxima[var.index()];
                let (low, high) =
                    (sets.range(var, 0, node.bound - 1), sets.range(var, node.bound.min(max), max));
                (below, rest) = (sets.and(low, below), sets.and(high, rest));
            }
            sets.or(below, rest)
        })
    }

    /// Whether a move can be made with any save of a set.
    pub fn allows_any(&mut self, set: Set, transfer: TransferId) -> bool {
        let bounds = self.bounds(set);
        if set.is_empty() || !bounds.may_allow(&self.transfers[transfer]) {
            return false;
        }
        let allowed = self.preimage(Set::ALL, transfer);
        self.transfers[transfer].len() < 2 || !self.and(set, allowed).is_empty()
    }

    /// The lowest and the highest value of each variable in a set.
    pub fn bounds(&mut self, set: Set) -> Rc<Bounds> {
        if let Some(known) = self.known_bounds.get(&set) {
            return known.clone();
        }
        let count = self.maxima.len();
        let (mut bounds, mut stack) = (vec![(u32::MAX, 0); count], vec![(0, set)]);
        // For each variable, the end of the longest run from it on that some path does not ask about.
        let mut skipped = vec![0; count + 1];
        self.visited.grow(self.nodes.len());
        let mut seen = Vec::new();
        while let Some((first, mut set)) = stack.pop().filter(|_| !set.is_empty()) {
            let (var, mut low) = (self.node(set).var, 0);
            skipped[first] = skipped[first].max(var.index().min(count));
            if set == Set::ALL || self.visited.put(set.0 as usize) {
                continue;
            }
            seen.push(set);
            while low <= self.maxima[var.index()] {
                let node = self.node(set);
                let (high, then) = if node.var == var {
                    (node.bound - 1, node.below)
                } else {
                    (self.maxima[var.index()], set)
                };
                if !then.is_empty() {
                    let own = &mut bounds[var.index()];
                    *own = (own.0.min(low), own.1.max(high));
                    stack.push((var.index() + 1, then));
                }
                (low, set) = (high + 1, node.rest);
            }
        }
        let mut end = 0;
        for (var, own) in bounds.iter_mut().enumerate() {
            end = end.max(skipped[var]);
            if var < end {
                *own = (0, self.maxima[var]);
            }
        }
        self.spend((seen.len() + count / 8) as u64);
        for set in seen {
            self.visited.remove(set.0 as usize);
        }
        if self.known_bounds.len() * count > MOST_BOUNDS {
            self.known_bounds.clear();
        }
        self.known_bounds.entry(set).or_insert(Rc::new(Bounds(bounds))).clone()
    }
}

fn forwards(update: &Update, low: u32, high: u32) -> Option<(u32, u32)> {
    let (low, high) = (low.max(update.low), high.min(update.high));
    (low <= high).then(|| (update.apply(low), update.apply(high)))
}

fn backwards(update: &Update, low: u32, high: u32) -> Option<(u32, u32)> {
    let (low, high) = match update.change {
        Some(change) => (
            change.threshold(low)?,
            change.threshold(high + 1).map_or(Some(u32::MAX), |end| end.checked_sub(1))?,
        ),
        None => (low, high),
    };
    Some((low.max(update.low), high.min(update.high))).filter(|(low, high)| low <= high)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::{btree_set, vec};
    use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;

    use super::{Diagrams, Set, Transfers, Update, Var};
    use crate::prove::symbolic::Change;

    const MAX: u32 = 5;

    fn set_of(sets: &mut Diagrams, members: impl IntoIterator<Item = [u32; 3]>) -> Set {
        let singletons: Vec<_> = members.into_iter().map(|values| sets.cube(&values, |_| true)).collect();
        sets.union(singletons)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_acts_as_sets_of_values_would(
            a in btree_set([0..=MAX, 0..=MAX, 0..=MAX], 0..150),
            b in btree_set([0..=MAX, 0..=MAX, 0..=MAX], 0..150),
            updates in vec((0..3_u32, 2..=MAX, -3..3_i64, 0..3), 3),
        ) {
            let mut transfer: Vec<_> = (0..).zip(updates).filter(|(_, own)| own.3 > 0).map(|(var, (low, high, amount, kind))| {
                let change = Change::none(MAX).then_add(amount, MAX);
                Update { var: Var(var), low, high, change: Some(if kind == 1 { change } else { change.then_halve() }) }
            }).collect();
            let mut sets = Diagrams::new(vec![MAX; 3], Transfers::new());
            sets.allow(u64::MAX);
            let id = sets.transfers.intern(&mut transfer);
            let next = |values: &[u32; 3]| sets.transfers.allows(id, values).then(|| {
                sets.transfers.after(id, values).map_or(*values, |next| next.try_into().unwrap())
            });
            let image: BTreeSet<_> = a.iter().filter_map(next).collect();
            let all = (0..216).map(|number| [number / 36, number / 6 % 6, number % 6]);
            let preimage: Vec<_> = all.filter(|values| next(values).is_some_and(|next| a.contains(&next))).collect();
            let (first, second) = (set_of(&mut sets, a.clone()), set_of(&mut sets, b.clone()));
            prop_assert_eq!(sets.image(first, id), set_of(&mut sets, image));
            prop_assert_eq!(sets.preimage(first, id), set_of(&mut sets, preimage));
            prop_assert_eq!(sets.and(first, second), set_of(&mut sets, &a & &b));
            prop_assert_eq!(sets.minus(first, second), set_of(&mut sets, &a - &b));
            let middles = || a.iter().map(|values| values[1]);
            prop_assert_eq!(sets.bounds(first).0[1], (middles().min().unwrap_or(u32::MAX), middles().max().unwrap_or(0)));
        }
    }
}
