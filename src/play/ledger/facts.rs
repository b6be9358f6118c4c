//! A set of facts. The search copies and compares thousands of them.

/// A number that the [`Ledger`](super::Ledger) has given to something that can hold.
pub type Fact = usize;

const WORD: usize = u128::BITS as usize;

/// Most games have few enough facts for one word, and then nothing is allocated, which compiles a small game
/// a tenth quicker than a bit set on the heap. Sets that meet have room for the same number of facts.
#[derive(Debug, Default, PartialEq)]
pub struct Facts {
    first: u128,
    rest: Box<[u128]>,
}

impl Facts {
    pub fn with_room_for(facts: usize) -> Self {
        Self { first: 0, rest: vec![0; facts.saturating_sub(1) / WORD].into() }
    }

    fn word(&mut self, fact: Fact) -> Option<&mut u128> {
        (fact / WORD).checked_sub(1).map_or(Some(&mut self.first), |index| self.rest.get_mut(index))
    }

    pub fn contains(&self, fact: Fact) -> bool {
        let word = (fact / WORD).checked_sub(1).map_or(Some(&self.first), |index| self.rest.get(index));
        word.is_some_and(|word| word >> (fact % WORD) & 1 == 1)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, fact: Fact) -> bool {
        let is_new = !self.contains(fact);
        self.word(fact).into_iter().for_each(|word| *word |= 1 << (fact % WORD));
        is_new
    }

    pub fn remove(&mut self, fact: Fact) {
        self.word(fact).into_iter().for_each(|word| *word &= !(1 << (fact % WORD)));
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.first & !other.first == 0
            && self.rest.iter().zip(&other.rest).all(|(own, other)| own & !other == 0)
    }

    pub fn union_with(&mut self, other: &Self) {
        self.first |= other.first;
        self.rest.iter_mut().zip(&other.rest).for_each(|(own, other)| *own |= other);
    }

    pub fn intersect_with(&mut self, other: &Self) {
        self.first &= other.first;
        self.rest.iter_mut().zip(&other.rest).for_each(|(own, other)| *own &= other);
    }

    pub fn or(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both.union_with(other);
        both
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.intersect_with(other);
        self
    }
}

impl Clone for Facts {
    fn clone(&self) -> Self {
        Self { first: self.first, rest: self.rest.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.first = other.first;
        if !(self.rest.is_empty() && other.rest.is_empty()) {
            self.rest.clone_from(&other.rest);
        }
    }
}

impl Extend<Fact> for Facts {
    fn extend<I: IntoIterator<Item = Fact>>(&mut self, facts: I) {
        for fact in facts {
            self.insert(fact);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_set;
    use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;

    use super::{Fact, Facts};

    const ROOM: usize = 257;

    fn facts<'f>(members: impl IntoIterator<Item = &'f Fact>) -> Facts {
        let mut facts = Facts::with_room_for(ROOM);
        facts.extend(members.into_iter().copied());
        facts
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_acts_as_a_set_would(a in btree_set(0..ROOM, 0..4), b in btree_set(0..ROOM, 0..200)) {
            prop_assert!((0..ROOM).all(|fact| facts(&b).contains(fact) == b.contains(&fact)));
            prop_assert_eq!(facts(&a).is_subset(&facts(&b)), a.is_subset(&b));
            prop_assert_eq!(facts(&a).and(&facts(&b)), facts(a.intersection(&b)));
            let mut changed = Facts::default();
            changed.clone_from(&facts(&a).or(&facts(&b)));
            prop_assert_eq!(&changed, &facts(a.union(&b)));
            a.iter().for_each(|&fact| changed.remove(fact));
            prop_assert_eq!(&changed, &facts(b.difference(&a)));
            prop_assert!(a.iter().all(|&fact| changed.insert(fact) && !changed.insert(fact)));
        }
    }
}
