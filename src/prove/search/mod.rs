//! Fixed points over the model: which saves a player can have at each place, and which can still reach a goal.

mod backward;
mod forward;
mod policy;

use std::collections::BinaryHeap;
use std::ops::{Index, IndexMut};

pub use backward::{Lead, Plan};
pub use forward::{Detail, reach, reach_from, reach_with_closing};

use super::model::{ClassId, Doubt, Label, Model, Quantity, Role, Topic};
use super::symbolic::{Set, Var, Widening};

/// A set of saves for each class of places.
#[derive(Clone, PartialEq, Eq)]
pub struct States(Vec<Set>);

impl States {
    pub fn filled(model: &Model, set: Set) -> Self {
        Self(vec![set; model.classes.len()])
    }

    pub fn of(model: &mut Model, mut set: impl FnMut(&mut Model, ClassId) -> Set) -> Self {
        Self(model.class_ids().map(|class| set(model, class)).collect())
    }

    pub fn and(&self, model: &mut Model, other: &Self) -> Self {
        Self::of(model, |model, class| model.sets.and(self[class], other[class]))
    }

    pub fn minus(&self, model: &mut Model, other: &Self) -> Self {
        Self::of(model, |model, class| model.sets.minus(self[class], other[class]))
    }

    /// With any values for the variables that pass a test.
    pub fn with_any(&self, model: &mut Model, test: impl Fn(&Model, Var) -> bool) -> Self {
        self.widened(model, Widening::Any, test)
    }

    fn widened(&self, model: &mut Model, way: Widening, test: impl Fn(&Model, Var) -> bool) -> Self {
        let ways: Vec<_> =
            model.variables.all().map(|var| if test(model, var) { way } else { Widening::None }).collect();
        if ways.contains(&way) { Self(model.sets.widen(&self.0, &ways)) } else { self.clone() }
    }

    /// With any less of the money and of the items that come and go.
    pub fn with_fewer_supplies(&self, model: &mut Model) -> Self {
        self.widened(model, Widening::Downwards, |model, var| {
            model.topics[var.index()] == Topic::Supplies
                && matches!(model.variables.quantity(var), Quantity::Asset(_))
        })
    }

    pub fn with_anyone_adrift(&self, model: &mut Model) -> Self {
        self.with_any(model, |model, var| model.topics[var.index()] == Topic::Adrift)
    }

    /// Without those that differ from one of some others in one variable at most.
    pub fn minus_any(&self, model: &mut Model, others: &Self, var: Var) -> Self {
        let others = others.with_any(model, |_, own| own == var);
        self.minus(model, &others)
    }

    /// Those whose save is in a set.
    pub fn with(&self, model: &mut Model, saves: Set) -> Self {
        Self::of(model, |model, class| model.sets.and(self[class], saves))
    }

    /// The saves, wherever they are.
    pub fn saves(&self, model: &mut Model) -> Set {
        model.sets.union(self.0.iter().copied())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|set| set.is_empty())
    }
}

impl Index<ClassId> for States {
    type Output = Set;

    fn index(&self, class: ClassId) -> &Set {
        &self.0[class.index()]
    }
}

impl IndexMut<ClassId> for States {
    fn index_mut(&mut self, class: ClassId) -> &mut Set {
        &mut self.0[class.index()]
    }
}

/// Which moves a search may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves {
    pub up_to: Role,
    pub doubtful: bool,
    /// Whether those include the prizes that may be left to win.
    pub prizes: bool,
    pub closing: bool,
}

impl Moves {
    pub fn certain(up_to: Role) -> Self {
        Self { up_to, doubtful: false, prizes: false, closing: true }
    }

    pub fn possible(up_to: Role) -> Self {
        Self { up_to, doubtful: true, prizes: true, closing: true }
    }

    pub fn without_prizes(self) -> Self {
        Self { prizes: false, ..self }
    }

    pub fn admits(self, label: Label) -> bool {
        label.role <= self.up_to
            && (self.closing || label.role != Role::Closing)
            && label.doubt.is_none_or(|doubt| self.doubtful && (self.prizes || doubt != Doubt::Prizes))
    }
}

/// The classes whose sets have grown. Each round takes them in order, and one that grows behind the round's
/// position waits for the next.
struct Worklist {
    this_round: BinaryHeap<i64>,
    next_round: Vec<i64>,
    position: i64,
    /// 1 takes the latest class first, and -1 the earliest.
    sign: i64,
    is_waiting: Vec<bool>,
}

impl Worklist {
    fn new(states: &States, sign: i64) -> Self {
        let is_waiting: Vec<_> = states.0.iter().map(|set| !set.is_empty()).collect();
        let this_round =
            (0..).zip(&is_waiting).filter(|&(_, &waits)| waits).map(|(class, _)| class * sign).collect();
        Self { this_round, next_round: Vec::new(), position: i64::MAX, sign, is_waiting }
    }

    fn push(&mut self, class: ClassId) {
        if !std::mem::replace(&mut self.is_waiting[class.index()], true) {
            let key = i64::from(class.0) * self.sign;
            if key <= self.position { self.this_round.push(key) } else { self.next_round.push(key) }
        }
    }

    fn pop(&mut self) -> Option<ClassId> {
        if self.this_round.is_empty() {
            self.this_round.extend(self.next_round.drain(..));
        }
        self.position = self.this_round.pop()?;
        let class = ClassId((self.position * self.sign) as u32);
        self.is_waiting[class.index()] = false;
        Some(class)
    }
}
