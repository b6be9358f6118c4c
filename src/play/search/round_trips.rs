//! Proves a node a winner where the way on depends on how the open details are.
//!
//! A trainer who is not yet beaten walks up and one who is stays put, so one move can lead to several nodes.
//! That is no matter as long as the player can get back from each of them, knowing that the trainer is
//! beaten. This finds no plan to follow, but it spares the search from tracking most facts.

use std::cell::OnceCell;
use std::mem;

use super::{Aim, Components, MoveId, Search};
use crate::play::Exhausted;
use crate::play::graph::{Graph, Move, NodeId, Outcome};
use crate::play::ledger::Facts;
use crate::play::turn::Note;

/// What all aims on one graph have in common.
pub struct Overview {
    /// For each node, those with an outcome that leads to it.
    sources: Vec<Vec<NodeId>>,
    /// A component comes after all that it leads to. Its first member is its home.
    components: Components,
    /// For each component, all that a player can get to know on trips from its home.
    harvests: Vec<OnceCell<Facts>>,
}

/// The nodes from every real state of which an aim can be attained.
pub struct Winners(Vec<bool>);

impl Overview {
    fn of(graph: &Graph) -> Self {
        let (mut sources, mut components) =
            (vec![Vec::new(); graph.nodes.len()], Components::new(graph.nodes.len()));
        for (id, node, _) in graph.reached() {
            components.explore(id, |node| graph.nodes[node].onward_targets());
            for target in node.onward_targets().filter(|&target| target != id) {
                let sources: &mut Vec<_> = &mut sources[target];
                sources.extend((sources.last() != Some(&id)).then_some(id));
            }
        }
        components.members.iter_mut().for_each(|members| members.sort_unstable());
        Self { sources, harvests: vec![OnceCell::new(); components.members.len()], components }
    }
}

impl Winners {
    pub fn new(search: &Search, aim: Aim) -> Result<Self, Exhausted> {
        let (graph, overview) = (&*search.graph, search.overview());
        search.game.budget.spend(graph.nodes.len() * 16)?;
        let has_all = |known: &Facts| aim.facts.iter().all(|&fact| known.contains(fact));
        let mut winners = Self(vec![false; graph.nodes.len()]);
        winners.add(
            search,
            graph.reached().filter(|(.., bounds)| has_all(&bounds.least)).map(|(id, ..)| id).collect(),
        )?;
        for (component, members) in
            overview.components.members.iter().enumerate().filter(|(_, members)| members.len() > 1)
        {
            if !winners.has(members[0]) {
                let known = search.harvest(component)?;
                if has_all(known) || winners.can_be_joined(search, component, known)? {
                    winners.add(search, vec![members[0]])?;
                }
            }
        }
        Ok(winners)
    }

    pub fn has(&self, node: NodeId) -> bool {
        self.0[node]
    }

    pub fn add(&mut self, search: &Search, nodes: Vec<NodeId>) -> Result<(), Exhausted> {
        search.attract(&mut self.0, nodes, &search.game.ledger.no_facts(), None)
    }

    /// Whether a player who knows this much is sure to get from a component's home to a winner.
    fn can_be_joined(&self, search: &Search, component: usize, known: &Facts) -> Result<bool, Exhausted> {
        search.game.budget.spend(self.0.len() / 64)?;
        let members = &search.overview().components.members[component];
        let targets = members.iter().flat_map(|&member| search.graph.nodes[member].onward_targets());
        let mut leads_there = self.0.clone();
        search.attract(
            &mut leads_there,
            targets.filter(|&target| self.has(target)).collect(),
            known,
            Some(component),
        )?;
        Ok(leads_there[members[0]])
    }
}

impl Search<'_, '_> {
    fn overview(&self) -> &Overview {
        self.overview.get_or_init(|| Overview::of(&self.graph))
    }

    /// The nodes with no rubble from which nothing leads off their map.
    pub(super) fn dead_ends(&self) -> Vec<NodeId> {
        let (nodes, components) = (&self.graph.nodes, &self.overview().components);
        let mut is_shut_in = vec![false; nodes.len()];
        for (component, members) in components.members.iter().enumerate() {
            let map = nodes[members[0]].state.spot.map;
            let stays = |target: NodeId| {
                nodes[target].state.spot.map == map
                    && (components.of(target) == Some(component) || is_shut_in[target])
            };
            if members.iter().all(|&member| nodes[member].onward_targets().all(stays)) {
                members.iter().for_each(|&member| is_shut_in[member] = true);
            }
        }
        (0..nodes.len()).filter(|&node| is_shut_in[node] && nodes[node].state.rubble.is_none()).collect()
    }

    fn is_sure(&self, candidate: &Move, known: &Facts, will_do: impl Fn(&Outcome) -> bool) -> bool {
        let mut outcomes = self.remaining(candidate, known).peekable();
        outcomes.peek().is_some() && outcomes.all(|outcome| will_do(outcome) && !outcome.is_blackout())
    }

    /// Adds some nodes to a set, and then each from which a move leads into it whichever way it turns out.
    fn attract(
        &self,
        set: &mut [bool],
        mut added: Vec<NodeId>,
        known: &Facts,
        within: Option<usize>,
    ) -> Result<(), Exhausted> {
        let overview = self.overview();
        added.sort_unstable();
        added.dedup();
        added.iter().for_each(|&node| set[node] = true);
        while let Some(node) = added.pop() {
            self.game.budget.spend(1 + overview.sources[node].len() / 4)?;
            for &source in &overview.sources[node] {
                if set[source] || within.is_some() && overview.components.of(source) != within {
                    continue;
                }
                let moves = &self.graph.nodes[source].moves;
                self.game.budget.spend(moves.len())?;
                let leads_in = |candidate: &Move| {
                    candidate.outcomes.iter().any(|outcome| outcome.target == node)
                        && self.is_sure(candidate, known, |outcome| set[outcome.target])
                };
                if moves.iter().any(leads_in) {
                    set[source] = true;
                    added.push(source);
                }
            }
        }
        Ok(())
    }

    /// Adds what holds after a move that rests on a guess and, wherever it led, one more move. A step up to a
    /// trainer either is blocked, and then they are beaten, or lets the player talk to them.
    fn learn_by_next_move(&self, candidate: &Move, leads_home: &[bool], known: &mut Facts) -> bool {
        if !self.remaining(candidate, known).any(|outcome| outcome.gains().any(|fact| !known.contains(fact)))
        {
            return false;
        }
        let afterwards = self.remaining(candidate, known).map(|outcome| {
            let mut after = known.or(&outcome.known);
            for (index, next) in self.graph.nodes[outcome.target].moves.iter().enumerate() {
                if self.is_sure(next, &after, |outcome| leads_home[outcome.target]) {
                    self.learn(MoveId { node: outcome.target, index }, &mut after);
                }
            }
            after
        });
        let common = afterwards.reduce(|common, after| common.and(&after)).filter(|common| common != known);
        common.map(|common| *known = common).is_some()
    }

    /// All that a player can get to know on trips that are sure to lead back to a component's home.
    fn harvest(&self, component: usize) -> Result<&Facts, Exhausted> {
        let (graph, overview) = (&*self.graph, self.overview());
        if let Some(known) = overview.harvests[component].get() {
            return Ok(known);
        }
        let members = &overview.components.members[component];
        let moves_of =
            |node: NodeId| (0..graph.nodes[node].moves.len()).map(move |index| MoveId { node, index });
        let (mut known, mut untried) = (self.game.ledger.no_facts(), Vec::from_iter(moves_of(members[0])));
        graph.nodes[members[0]].bounds.iter().for_each(|bounds| known.union_with(&bounds.least));
        let (mut leads_home, mut is_visited) =
            (vec![false; graph.nodes.len()], vec![false; graph.nodes.len()]);
        (leads_home[members[0]], is_visited[members[0]]) = (true, true);
        // The moves that may do more once more is known.
        let mut doubtful = Vec::new();
        let mut has_learnt = true;
        while mem::take(&mut has_learnt) {
            self.game.budget.spend(graph.nodes.len() / 64 + members.len())?;
            let rim = members
                .iter()
                .filter(|&&member| !leads_home[member])
                .flat_map(|&member| graph.nodes[member].onward_targets());
            let rim = rim.filter(|&target| leads_home[target]).collect();
            self.attract(&mut leads_home, rim, &known, Some(component))?;
            untried.append(&mut doubtful);
            while let Some(id) = untried.pop() {
                let candidate = &graph.nodes[id.node].moves[id.index];
                self.game.budget.spend(2 * candidate.outcomes.len())?;
                let is_sure = self.is_sure(candidate, &known, |outcome| leads_home[outcome.target]);
                has_learnt |= is_sure && self.learn(id, &mut known);
                let has_guess = candidate
                    .outcomes
                    .iter()
                    .flat_map(|outcome| &outcome.notes)
                    .any(|note| matches!(note, Note::Guessed(_)));
                has_learnt |=
                    is_sure && has_guess && self.learn_by_next_move(candidate, &leads_home, &mut known);
                let mut targets = self.remaining(candidate, &known).map(|outcome| outcome.target);
                let target = targets.next().filter(|&first| is_sure && targets.all(|other| other == first));
                if let Some(target) = target.filter(|&target| !mem::replace(&mut is_visited[target], true)) {
                    untried.extend(moves_of(target));
                }
                let is_spent = target.is_some()
                    && self
                        .remaining(candidate, &known)
                        .all(|outcome| outcome.gains().all(|fact| known.contains(fact)));
                let is_ever_sure = candidate.possible().any(|outcome| !outcome.is_blackout());
                doubtful.extend((!is_spent && is_ever_sure).then_some(id));
            }
        }
        Ok(overview.harvests[component].get_or_init(|| known))
    }
}
