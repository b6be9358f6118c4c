//! All the states that a player might get into.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Moves, States, Worklist};
use crate::engine::Asset;
use crate::prove::Exhausted;
use crate::prove::model::{ClassId, Model, NodeId, Quantity, Role, Topic};
use crate::prove::symbolic::{Set, TransferId, Var, Widening};

/// Which variables are followed. The rest may have any value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Neither the supplies nor who is adrift, which can multiply the sets of a whole game.
    Outline,
    /// Not the [supplies](Topic::Supplies).
    Story,
    /// Counting money forwards tells apart every set of prizes.
    AllButMoney,
    All,
}

impl Detail {
    fn follows(self, model: &Model, var: Var) -> bool {
        match model.variables.quantity(var) {
            Quantity::Saved => false,
            Quantity::Asset(Asset::Money) => self == Self::All,
            Quantity::Adrift(_) => self != Self::Outline,
            _ => {
                matches!(self, Self::AllButMoney | Self::All) || model.topics[var.index()] != Topic::Supplies
            }
        }
    }
}

struct Spread {
    states: States,
    /// Those whose successors have been added.
    done: States,
    /// For each class, where its moves lead, and what they do to the variables that are followed.
    exits: Vec<Vec<(ClassId, TransferId)>>,
}

/// From one state, by some moves.
pub fn reach(
    model: &mut Model,
    node: NodeId,
    values: &[u32],
    moves: Moves,
    detail: Detail,
) -> Result<States, Exhausted> {
    let mut spread = Spread::new(model, node, values, moves, detail);
    spread.complete(model)?;
    Ok(spread.states)
}

/// From some states, by all that can get a player on.
pub fn reach_from(model: &mut Model, seeds: &States) -> Result<States, Exhausted> {
    let mut spread = Spread::new(
        model,
        NodeId::START,
        &model.initial.clone(),
        Moves::possible(Role::Escape),
        Detail::Story,
    );
    spread.states = seeds.with_any(model, |model, var| !Detail::Story.follows(model, var));
    spread.complete(model)?;
    Ok(spread.states)
}

/// From a new game, by all that can happen. Closing the game takes a later save back to where it was saved, so
/// each such place is given every save that might come after one of its own.
pub fn reach_with_closing(model: &mut Model) -> Result<States, Exhausted> {
    let mut spread = Spread::new(
        model,
        NodeId::START,
        &model.initial.clone(),
        Moves { closing: false, ..Moves::possible(Role::Lure) },
        Detail::Outline,
    );
    let mut ways = vec![Widening::Upwards; model.initial.len()];
    for update in model.sets.transfers.all_updates().iter().filter(|update| update.lowers()) {
        ways[update.var.index()] = Widening::Any;
    }
    loop {
        spread.complete(model)?;
        let saves = model.sets.union(spread.states.0[1..].iter().copied());
        if saves == std::mem::replace(&mut spread.states[ClassId::CLOSED], saves) {
            return model.sets.check().map(|()| spread.states);
        }
        for (class, later) in model.class_ids().zip(model.sets.widen(&spread.states.0, &ways)) {
            if model.classes[class.index()].is_fresh {
                spread.states[class] = model.sets.and(later, saves);
            }
        }
    }
}

impl Spread {
    fn new(model: &mut Model, node: NodeId, values: &[u32], moves: Moves, detail: Detail) -> Self {
        let is_followed: Vec<_> = model.variables.all().map(|var| detail.follows(model, var)).collect();
        let done = States::filled(model, Set::EMPTY);
        let mut spread = Self { states: done.clone(), done, exits: vec![Vec::new(); model.classes.len()] };
        spread.states[model.class(node)] = model.sets.cube(values, |var| is_followed[var.index()]);
        let (transfers, mut projections, mut seen) =
            (&mut model.sets.transfers, FxHashMap::default(), FxHashSet::default());
        for arc in model.arcs.iter().filter(|arc| moves.admits(arc.label)) {
            let project = || {
                transfers
                    .derive(arc.label.transfer, |update| is_followed[update.var.index()].then_some(update))
            };
            let transfer = *projections.entry(arc.label.transfer).or_insert_with(project);
            if (arc.to != arc.from || transfers.changes_anything(transfer))
                && seen.insert((arc.from, arc.to, transfer))
            {
                spread.exits[arc.from.index()].push((arc.to, transfer));
            }
        }
        spread
    }

    fn complete(&mut self, model: &mut Model) -> Result<(), Exhausted> {
        let mut waiting = Worklist::new(&self.states, -1);
        while let Some(class) = waiting.pop() {
            // What can be done without leaving is done first, so that the rest is spared the states on the way.
            let done = self.done[class];
            while self.done[class] != self.states[class] {
                let news = model
                    .sets
                    .minus(self.states[class], std::mem::replace(&mut self.done[class], self.states[class]));
                self.push(model, class, news, true, &mut waiting);
                model.sets.check()?;
            }
            let news = model.sets.minus(self.states[class], done);
            self.push(model, class, news, false, &mut waiting);
        }
        model.sets.check()
    }

    /// Adds what some saves of a class lead to, by the moves that stay in it or by the others.
    fn push(
        &mut self,
        model: &mut Model,
        class: ClassId,
        mut saves: Set,
        stays: bool,
        waiting: &mut Worklist,
    ) {
        let (sets, mut bounds) = (&mut model.sets, None);
        if saves.is_empty() {
            return;
        }
        for &(to, transfer) in self.exits[class.index()].iter().filter(|&&(to, _)| (to == class) == stays) {
            let mut after = saves;
            if transfer != TransferId::FREE {
                let bounds = bounds.get_or_insert_with(|| sets.bounds(saves));
                if !bounds.may_allow(&sets.transfers[transfer]) {
                    continue;
                }
                if !bounds.is_idle(&sets.transfers[transfer]) {
                    after = sets.image(saves, transfer);
                }
            }
            let all = sets.or(self.states[to], after);
            if all != std::mem::replace(&mut self.states[to], all) {
                waiting.push(to);
                // Chaining: a layer at a time, errands that are independent would be told apart by how many are done.
                if stays {
                    (saves, bounds) = (sets.or(saves, after), None);
                }
            }
        }
    }
}
