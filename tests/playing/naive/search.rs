//! Every position that the ideal player can get into, and the verdict that follows.
//!
//! The place of the last Save is not part of a position, since going back to it is never a way out. Each
//! position instead gathers the set of places at which a player who gets there may have saved.

use std::collections::VecDeque;
use std::fmt::Write;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::city::{City, Role, Tile};
use super::ideal::{Ideal, Move, Position, Way};
use super::state::{Mark, Person, Profile, State};

/// A bit for each entry of `Exhaustive::places`.
type Places = u128;

/// With equal parts shared, their addresses tell them apart.
type Key = (*const Profile, *const Vec<Person>, usize, Tile, [bool; 5]);

struct Node {
    position: Position,
    moves: Vec<(usize, Way)>,
    saves: Places,
    /// The node that it was first reached from, and the Save that was gone back to, if any.
    parent: Option<(usize, Option<usize>)>,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    ids: FxHashMap<Key, usize>,
    profiles: FxHashSet<Rc<Profile>>,
    crowds: FxHashSet<Rc<Vec<Person>>>,
}

pub struct Exhaustive<'a> {
    ideal: Ideal<'a>,
    graph: Graph,
    starts: usize,
    places: Vec<(usize, Tile)>,
}

fn share<T: Eq + Hash>(known: &mut FxHashSet<Rc<T>>, part: &mut Rc<T>) {
    // A part with other owners came from a node, and is shared already.
    if Rc::strong_count(part) == 1 {
        match known.get(part) {
            Some(same) => *part = same.clone(),
            None => drop(known.insert(part.clone())),
        }
    }
}

impl Graph {
    fn id(&mut self, mut position: Position, parent: Option<(usize, Option<usize>)>) -> usize {
        let Position { state, is_hurt, has_fainted } = &mut position;
        share(&mut self.profiles, &mut state.profile);
        share(&mut self.crowds, &mut state.people);
        let flags = [state.is_surfing, state.has_strength, state.is_spinning, *is_hurt, *has_fainted];
        let key = (Rc::as_ptr(&state.profile), Rc::as_ptr(&state.people), state.map, state.at, flags);
        *self.ids.entry(key).or_insert_with(|| {
            self.nodes.push(Node { position, moves: Vec::new(), saves: 0, parent });
            self.nodes.len() - 1
        })
    }
}

/// Whether the steps can still be done from a state. `None` if that takes more than `budget` plays of an input.
pub fn has_way_out(city: &City, state: State, steps: &[&str], slack: i64, budget: usize) -> Option<bool> {
    let (mut ideal, mut graph) = (Ideal::new(city, slack, budget), Graph::default());
    let mut id = graph.id(ideal.taking_over(state), None);
    while let Some(from) = graph.nodes.get(id).map(|node| node.position.clone()) {
        if from.state.profile.has_done(steps) {
            return Some(true);
        }
        ideal.moves(&from, &mut |next| {
            if next.counts_as <= Way::Out {
                graph.id(next.to, None);
            }
        });
        id += 1;
    }
    (ideal.budget > 0).then_some(false)
}

impl<'a> Exhaustive<'a> {
    /// `None` if it takes more than `budget` plays of an input. `slack` raises the bounds on counts.
    pub fn of(city: &'a City, slack: i64, budget: usize) -> Option<Self> {
        let ideal = Ideal::new(city, slack, budget);
        let mut search = Self { ideal, graph: Graph::default(), starts: 0, places: Vec::new() };
        search.ideal.starts(&mut |start| _ = search.graph.id(start.to, None));
        search.starts = search.graph.nodes.len();

        let every_step: Vec<_> = city.story.iter().map(|step| &*step.id).collect();
        let (mut expanded, mut gone_back) = (0, FxHashMap::default());
        let mut changed = VecDeque::new();
        while expanded < search.graph.nodes.len() {
            while expanded < search.graph.nodes.len() {
                if !search.graph.nodes[expanded].position.state.profile.has_done(&every_step) {
                    search.expand(expanded)?;
                    changed.push_back(expanded);
                }
                expanded += 1;
            }
            while !changed.is_empty() && expanded == search.graph.nodes.len() {
                search.spread_saves(&mut changed);
                search.go_back(&mut gone_back, &mut changed);
            }
        }
        (search.ideal.budget > 0).then_some(search)
    }

    fn size(&self) -> usize {
        self.graph.nodes.len()
    }

    fn expand(&mut self, id: usize) -> Option<()> {
        let (from, mut moves) = (self.graph.nodes[id].position.clone(), Vec::new());
        self.ideal
            .moves(&from, &mut |next| moves.push((self.graph.id(next.to, Some((id, None))), next.counts_as)));
        moves.sort_unstable();
        moves.dedup_by_key(|&mut (to, _)| to);
        self.graph.nodes[id].moves = moves;

        // A player who never saves comes back to the start, as if they had saved there.
        let here = (from.state.map, from.state.at);
        if !from.state.is_spinning {
            let place = self.places.iter().position(|&known| known == here).unwrap_or_else(|| {
                self.places.push(here);
                self.places.len() - 1
            });
            self.graph.nodes[id].saves |= Places::checked_shl(1, place as u32)?;
        }
        (self.ideal.budget > 0).then_some(())
    }

    fn spread_saves(&mut self, changed: &mut VecDeque<usize>) {
        let nodes = &mut self.graph.nodes;
        let mut is_queued = vec![false; nodes.len()];
        changed.retain(|&id| !std::mem::replace(&mut is_queued[id], true));
        while let Some(id) = changed.pop_front() {
            is_queued[id] = false;
            for index in 0..nodes[id].moves.len() {
                let (to, saves) = (nodes[id].moves[index].0, nodes[id].saves);
                if saves & !nodes[to].saves != 0 {
                    nodes[to].saves |= saves;
                    changed.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
                }
            }
        }
    }

    /// Closes the game everywhere. Where that leads hangs only on the progress and the place of the Save.
    fn go_back(
        &mut self,
        tried: &mut FxHashMap<(*const Profile, bool, bool), Places>,
        changed: &mut VecDeque<usize>,
    ) {
        for id in 0..self.graph.nodes.len() {
            let Node { position, saves, moves, .. } = &self.graph.nodes[id];
            let tried = tried
                .entry((Rc::as_ptr(&position.state.profile), position.is_hurt, position.has_fainted))
                .or_default();
            let fresh = saves & !*tried;
            if fresh == 0 || moves.is_empty() && !position.state.is_spinning {
                continue;
            }
            *tried |= fresh;
            let from = position.clone();
            for (place, &spot) in self.places.iter().enumerate().filter(|(place, _)| fresh >> place & 1 == 1)
            {
                self.ideal.reopenings(&from, spot, &mut |next| {
                    let to = self.graph.id(next.to, Some((id, Some(place))));
                    self.graph.nodes[to].saves |= 1 << place;
                    changed.push_back(to);
                });
            }
        }
    }

    /// For each position, whether the steps can be done from it with moves that count as `allowed`.
    fn winners(&self, steps: &[&str], allowed: Way) -> Vec<bool> {
        let nodes = &self.graph.nodes;
        let mut sources = vec![Vec::new(); nodes.len()];
        for (from, node) in nodes.iter().enumerate() {
            for &(to, _) in node.moves.iter().filter(|&&(_, counts_as)| counts_as <= allowed) {
                sources[to].push(from);
            }
        }
        let mut wins: Vec<_> = nodes.iter().map(|node| node.position.state.profile.has_done(steps)).collect();
        let mut fresh: Vec<_> = (0..nodes.len()).filter(|&id| wins[id]).collect();
        while let Some(id) = fresh.pop() {
            fresh.extend(sources[id].iter().filter(|&&source| !std::mem::replace(&mut wins[source], true)));
        }
        wins
    }

    pub fn verdict(&self, steps: &[&str]) -> &'static str {
        if !self.winners(steps, Way::ToFinish)[..self.starts].contains(&true) {
            "unfinishable"
        } else if self.winners(steps, Way::Out).contains(&false) {
            "softlock"
        } else {
            "safe"
        }
    }

    /// Whether each position from which the steps are lost has a twin from which they are not, and which differs
    /// only in what the player has: items, money, Pokémon, and the wild ones that still stand on the maps.
    /// A twin with more supplies counts even if no player can have them.
    pub fn is_lost_only_by_waste(&self, city: &City, steps: &[&str]) -> bool {
        let outline = |Node { position: Position { state, .. }, .. }: &Node| {
            let marks = state.profile.marks.iter().copied();
            let is_prey = |&(mark, map, who): &(Mark, usize, usize)| {
                mark == Mark::Beaten && city.maps[map].npcs[who].role == Role::Wild
            };
            (
                state.map,
                state.profile.done.clone(),
                Vec::from_iter(marks.filter(|mark| !is_prey(mark))),
                state.is_spinning,
            )
        };
        let nodes = || self.graph.nodes.iter().zip(self.winners(steps, Way::Out));
        let winning: FxHashSet<_> = nodes()
            .filter(|&(_, wins)| wins)
            .map(|(node, _)| (node.position.state.at, outline(node)))
            .collect();
        let has_met_prey = |node: &Node| outline(node).2.len() < node.position.state.profile.marks.len();
        // A Pokémon that is gone frees its tile, and what lies behind it.
        let anywhere: FxHashSet<_> = winning.iter().map(|(_, rest)| rest).collect();
        let mut tried = FxHashSet::default();
        let mut is_short_of_supplies = |node: &Node| {
            let state = &node.position.state;
            let has_way_out = |twin| has_way_out(city, twin, steps, 0, 100 * self.size()) == Some(true);
            !tried.insert((state.at, outline(node)))
                || self.ideal.better_off(state).into_iter().any(has_way_out)
        };
        nodes().all(|(node, wins)| {
            wins || winning.contains(&(node.position.state.at, outline(node)))
                || has_met_prey(node) && anywhere.contains(&outline(node))
                || is_short_of_supplies(node)
        })
    }

    /// The evidence for the verdict: a way to get stuck, or else a way to finish.
    pub fn evidence(&mut self, steps: &[&str]) -> String {
        self.ideal.budget = usize::MAX;
        match self.verdict(steps) {
            "unfinishable" => format!("None of {} positions leads to the end.", self.size()),
            "softlock" => {
                let stuck = self.winners(steps, Way::Out).iter().position(|wins| !wins).unwrap();
                let parents = Vec::from_iter(self.graph.nodes.iter().map(|node| node.parent));
                format!("A way to get stuck:\n{}", self.way_to(stuck, &parents))
            }
            _ => {
                let mut parents = vec![None; self.size()];
                let mut queue = VecDeque::from_iter(0..self.starts);
                while !self.graph.nodes[queue[0]].position.state.profile.has_done(steps) {
                    let from = queue.pop_front().unwrap();
                    for &(to, counts_as) in &self.graph.nodes[from].moves {
                        if counts_as == Way::ToFinish && to >= self.starts && parents[to].is_none() {
                            parents[to] = Some((from, None));
                            queue.push_back(to);
                        }
                    }
                }
                format!("A way to finish:\n{}", self.way_to(queue[0], &parents))
            }
        }
    }

    fn way_to(&mut self, end: usize, parents: &[Option<(usize, Option<usize>)>]) -> String {
        let mut way: Vec<_> =
            std::iter::successors(Some(end), |&id| parents[id].map(|(from, _)| from)).collect();
        way.reverse();
        let mut text = String::new();
        for id in way {
            let from = parents[id].map(|(from, place)| (self.graph.nodes[from].position.clone(), place));
            let mut ways = Vec::new();
            let mut note = |next: Move| {
                let way = (next.counts_as, next.describe());
                ways.extend((self.graph.id(next.to, None) == id).then_some(way));
            };
            match from {
                None => self.ideal.starts(&mut note),
                Some((from, None)) => self.ideal.moves(&from, &mut note),
                Some((from, Some(place))) => self.ideal.reopenings(&from, self.places[place], &mut note),
            }
            writeln!(text, "  {}", ways.into_iter().min_by_key(|(counts_as, _)| *counts_as).unwrap().1)
                .unwrap();
        }
        let Position { state, is_hurt, has_fainted } = &self.graph.nodes[end].position;
        format!(
            "{text}It ends on map {} at {:?} (hurt: {is_hurt}, one fainted: {has_fainted}), with {:?}",
            state.map, state.at, state.profile
        )
    }
}
