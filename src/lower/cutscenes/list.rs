use std::collections::HashSet;

use crate::city::{Action, Check};
use crate::lower::context::BYTES_IN_A_PIECE;
use crate::lower::origins::Origin;

/// Actions with their origins.
#[derive(Clone, Default)]
pub struct List {
    pub actions: Vec<Action>,
    pub origins: Vec<Origin>,
    /// What a copy of it costs, in pieces.
    pub(super) weight: usize,
    pub(super) depth: usize,
}

impl List {
    pub(super) fn of(actions: impl IntoIterator<Item = Action>, origin: &Origin) -> Self {
        let mut list = Self::default();
        for action in actions {
            list.push(action, origin.clone());
        }
        list
    }

    pub(super) fn push(&mut self, action: Action, origin: Origin) {
        let text =
            if let Action::Say { text, .. } | Action::Ask { text, .. } = &action { text.len() } else { 0 };
        self.weight += 1 + text / BYTES_IN_A_PIECE;
        self.actions.push(action);
        self.origins.push(origin);
    }

    /// An `ask` or an `if` with its two branches.
    pub(super) fn branching(
        keys: [&str; 2],
        [first, second]: [Self; 2],
        mut origin: Origin,
        action: impl FnOnce(Vec<Action>, Vec<Action>) -> Action,
    ) -> Self {
        let mut list = Self {
            weight: first.weight + second.weight,
            depth: first.depth.max(second.depth) + 1,
            ..Self::default()
        };
        origin.add_list(keys[0], first.origins);
        origin.add_list(keys[1], second.origins);
        list.push(action(first.actions, second.actions), origin);
        list
    }

    pub(super) fn checking(check: Check, branches: [Self; 2], origin: Origin) -> Self {
        Self::branching(["then", "else"], branches, origin, |then, otherwise| Action::If {
            check,
            then,
            otherwise,
        })
    }

    pub(super) fn if_done(step: &str, branches: [Self; 2], origin: &Origin) -> Self {
        Self::checking(Check::Step { step: step.into() }, branches, origin.clone())
    }

    /// Of the `step` actions at these positions, drops those that a later one repeats.
    pub(super) fn keep_last_of_each(&mut self, positions: &[usize]) {
        let mut later = HashSet::new();
        for &position in positions.iter().rev() {
            if matches!(&self.actions[position], Action::Step { step } if !later.insert(step.clone())) {
                self.actions.remove(position);
                self.origins.remove(position);
            }
        }
    }

    pub(super) fn then(mut self, mut other: Self) -> Self {
        self.actions.append(&mut other.actions);
        self.origins.append(&mut other.origins);
        self.weight += other.weight;
        self.depth = self.depth.max(other.depth);
        self
    }
}
