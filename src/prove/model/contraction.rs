//! A place behind a gate that stays open is as good as the place before it, for all who have opened the gate.
//!
//! So the two become one class, and the moves of the far one ask for what opens the gate. A game then has a class for
//! each part that cannot be walked back from, and a search updates a few sets of saves and not one for each room.

use fixedbitset::FixedBitSet;

use super::edge::{Edge, Label};
use super::graph::Graph;
use super::order::Order;
use super::{ClassId, Quantity, Topic};
use crate::prove::symbolic::{TransferId, Update, Var};

/// Some variables that never fall, each of which is above 0.
type Facts = FixedBitSet;

struct Invariants {
    is_lasting: Facts,
    /// For each class, what holds for all who are in it.
    at: Vec<Facts>,
    /// For each fact, what holds for all for whom it does.
    implied: Vec<Facts>,
}

/// Merges classes, and gives for each node what a save needs to get there from anywhere in its class.
pub fn contract(
    graph: &mut Graph,
    order: &Order,
    class_of: &mut [ClassId],
    initial: &[u32],
    topics: &[Topic],
) -> Vec<TransferId> {
    let count = class_of.iter().max().map_or(0, |last| last.index() + 1);
    let live = graph.edges.iter().zip(&order.is_live).filter(|&(_, &is_live)| is_live);
    let ends = |edge: &Edge| (class_of[edge.from.index()].index(), class_of[edge.to.index()].index());
    let mut moves: Vec<_> = live.map(|(edge, _)| (ends(edge), edge.label)).collect();
    moves.sort_unstable();
    moves.dedup();
    let invariants = Invariants::of(graph, &moves, count, initial);

    // For each class, its ways from and to earlier ones that all who are in it can take, with what those ask for.
    let (mut entries, mut exits) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for &((from, to), label) in
        moves.iter().filter(|((from, to), _)| from != to && *from.min(to) > ClassId::CLOSED.index())
    {
        if let Some(gate) =
            invariants.gate(graph, label).filter(|gate| gate.is_subset(&invariants.at[from.max(to)]))
        {
            if from < to { entries[to].push((from, gate)) } else { exits[from].push(to) }
        }
    }
    let (mut merged, mut gates) = (Vec::<ClassId>::new(), Vec::<Facts>::new());
    let mut roots = (0..).map(ClassId);
    for class in 0..count {
        let is_parent = |&&(near, _): &&(usize, Facts)| {
            gates[near].is_subset(&invariants.at[class])
                && exits[class].iter().any(|&back| merged[back] == merged[near])
        };
        let parent = entries[class].iter().find(is_parent);
        gates.push(
            parent.map_or_else(Facts::new, |(near, gate)| invariants.essential(&gates[*near] | gate, topics)),
        );
        merged.extend(parent.map(|&(near, _)| merged[near]).or_else(|| roots.next()));
    }

    let guard = |var: usize| Update::guard(Var(var as u32), 1, graph.variables.max(Var(var as u32)));
    let guards = gates.iter().map(|gate| graph.transfers.intern(&mut Vec::from_iter(gate.ones().map(guard))));
    let guards: Vec<_> = guards.collect();
    class_of.iter_mut().map(|class| guards[std::mem::replace(class, merged[class.index()]).index()]).collect()
}

impl Invariants {
    /// A must analysis: all holds everywhere, until a move shows otherwise.
    fn of(graph: &Graph, moves: &[((usize, usize), Label)], classes: usize, initial: &[u32]) -> Self {
        let mut is_lasting: Facts = (0..initial.len()).collect();
        let falling =
            graph.transfers.all_updates().iter().filter(|update| update.lowers()).map(|update| update.var);
        for var in falling.chain(graph.variables.get(Quantity::Saved)) {
            is_lasting.remove(var.index());
        }
        let none = Facts::with_capacity(initial.len());
        let implied =
            initial.iter().map(|&value| if value > 0 { none.clone() } else { is_lasting.clone() }).collect();
        let mut all = Self { at: vec![is_lasting.clone(); classes], implied, is_lasting };
        all.at[..=ClassId::CLOSED.index()].fill(none.clone());
        let (mut has_shrunk, mut after) = (true, none);
        while std::mem::take(&mut has_shrunk) {
            for &((from, to), label) in moves {
                let lasting = graph.transfers[label.transfer]
                    .iter()
                    .filter(|update| all.is_lasting.contains(update.var.index()));
                let rising = lasting
                    .clone()
                    .filter(|update| update.low == 0 && update.apply(0) > 0)
                    .map(|update| update.var.index());
                after.clone_from(&all.at[from]);
                for update in lasting.filter(|update| update.low > 0) {
                    after.union_with(&all.implied[update.var.index()]);
                    after.insert(update.var.index());
                }
                after.extend(rising.clone());
                let mut narrow = |facts: &mut Facts| {
                    has_shrunk |= !facts.is_subset(&after);
                    facts.intersect_with(&after);
                };
                narrow(&mut all.at[to]);
                rising.for_each(|var| narrow(&mut all.implied[var]));
            }
        }
        all
    }

    /// What a move asks for, if it is sure, changes nothing, and asks only for facts.
    fn gate(&self, graph: &Graph, label: Label) -> Option<Facts> {
        let is_fact = |update: &Update| {
            self.is_lasting.contains(update.var.index())
                && *update == Update::guard(update.var, 1, graph.variables.max(update.var))
        };
        let transfer = &graph.transfers[label.transfer];
        let is_gate =
            Label { transfer: TransferId::FREE, ..label } == Label::default() && transfer.iter().all(is_fact);
        is_gate.then(|| transfer.iter().map(|update| update.var.index()).collect())
    }

    /// Without those that follow from another. Some searches ignore all but the story, so only that counts.
    fn essential(&self, mut facts: Facts, topics: &[Topic]) -> Facts {
        for fact in facts.clone().ones() {
            if facts.ones().any(|other| {
                other != fact && topics[other] == Topic::Story && self.implied[other].contains(fact)
            }) {
                facts.remove(fact);
            }
        }
        facts
    }
}
