//! Plays a plan in the real engine. Nothing that the model finds is reported before it has been played.

mod earn;
mod perform;
mod player;
mod prepare;
mod recover;
mod repel;
mod script;
mod walk;

pub use player::{Leg, Pick, Player};

use super::model::{ClassId, Doubt, Edge, EdgeId, Model, Move, Node, NodeId, Role, is_plain_trainer};
use super::search::Plan;
use crate::catalog::Dir;
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Body, Event, MapId, NpcId, Pose, Save, State, StepId, Visit, World};
use repel::Repel;
use walk::Walked;

/// How often a replay may find itself no nearer to its goal. The model counts only the last few balls, so it can
/// take a while before throwing one shows.
const MOST_STALLS: usize = 400;

/// How often it may leave a map and come back, because someone has got in the way.
const MOST_RETREATS: usize = 32;

pub struct Replay {
    pub legs: Vec<Leg>,
    pub end: State,
    /// Each edge that changed the save, and the last, with the values before it.
    pub history: Vec<(EdgeId, Vec<u32>)>,
    /// Those in which the way on was worked out anew.
    pub states: Vec<(ClassId, Vec<u32>)>,
    pub last: EdgeId,
    /// The same end, as the model has it.
    pub node: NodeId,
    pub values: Vec<u32>,
    /// The first map that is assumed to work on which it walked through what is in the way.
    pub assumed: Option<MapId>,
}

/// Where the real game did not go as planned.
#[derive(Clone, Copy, Debug)]
pub struct Snag {
    pub map: MapId,
    /// What the model may have been wrong about.
    pub doubt: Option<Doubt>,
}

struct Driver<'d, 'w, 'c> {
    model: &'d Model<'w, 'c>,
    player: Player<'d, 'c>,
    node: NodeId,
    /// The value of the variable for the last Save, and the node that it was in.
    saved: (u32, NodeId),
    /// The doubt with which the boulders of this visit were set loose.
    loosened: Option<Doubt>,
    assumed: Option<MapId>,
    repel: Repel,
    retreats_left: usize,
    /// For the search of one puzzle.
    budget: u64,
}

/// Follows a plan from a new game. `budget` is for each puzzle on the way.
pub fn replay(model: &Model, plan: &Plan, budget: u64) -> Result<Replay, Snag> {
    play(model, plan, budget, Finale::Stop)
}

/// The same for a player who first wins each prize that is in reach of the goal.
pub fn replay_beating_all(model: &Model, plan: &Plan, budget: u64) -> Result<Replay, Snag> {
    play(model, plan, budget, Finale::BeatAll)
}

/// The same for one who then walks on to a node that passes a test with their save, if there is any.
pub fn replay_on_to(
    model: &Model,
    plan: &Plan,
    budget: u64,
    test: &dyn Fn(NodeId, &Save) -> bool,
) -> Result<Replay, Snag> {
    play(model, plan, budget, Finale::WalkOn(test))
}

/// What a player does once the goal is met.
#[derive(Clone, Copy)]
enum Finale<'f> {
    Stop,
    BeatAll,
    WalkOn(&'f dyn Fn(NodeId, &Save) -> bool),
}

impl Replay {
    /// Where the real game ends with a way open that the model has someone stand in.
    pub fn discrepancy(&self, model: &Model) -> Option<Snag> {
        let (visit, node) = (&self.end.visit, model.node(self.node));
        let (layout, map) = (&model.layouts[visit.map], visit.map);
        let strays = || {
            let away =
                strays(model.world, visit, node).map(|pose| (NpcId { map, index: pose.index }, pose.at));
            away.filter(|&(id, at)| at != model.world.person(id).npc.at).map(|(id, _)| id)
        };
        strays().find(|&id| !layout.stands_aside(model.world, id))?;
        let unfollowed = strays().find(|id| !layout.parts[id.index].is_followed)?;
        Some(Snag { map, doubt: Some(Doubt::Person(unfollowed)) })
    }

    /// How many inputs it takes, but for turns on the spot.
    pub fn length(&self) -> usize {
        self.legs.iter().map(|leg| 1 + leg.walk.len()).sum()
    }

    /// The step of the Journal that was completed last.
    pub fn last_step(&self, world: &World) -> Option<StepId> {
        let events = self.legs.iter().flat_map(|leg| &leg.events);
        let mut done =
            events.filter_map(|event| if let Event::Completed(step) = *event { Some(step) } else { None });
        done.rfind(|&step| world.has_step(step))
    }
}

/// Those who really stand, or keep watch, otherwise than a node has them.
fn strays<'v>(world: &'v World, visit: &'v Visit, node: &'v Node) -> impl Iterator<Item = &'v Pose> {
    visit.poses.iter().filter(move |pose| {
        let person = &world.people[visit.map][pose.index];
        let differs = match node.phase.poses.iter().find(|own| own.index == pose.index) {
            Some(own) => pose.at != own.at,
            None => pose.at != person.npc.at || person.npc.watches() || pose.lingers,
        };
        person.body == Body::Figure && !pose.is_cleared && differs
    })
}

fn play(model: &Model, plan: &Plan, budget: u64, finale: Finale) -> Result<Replay, Snag> {
    // Each lead is followed until the plan that it leads to covers the state, and is then left for good.
    let mut plans: Vec<_> =
        std::iter::successors(Some(plan), |plan| plan.lead.as_ref().map(|lead| &lead.plan)).collect();
    let mut guide = |node: NodeId, values: &[u32]| {
        let covering = plans.iter().position(|plan| plan.rank(model, model.class(node), values).is_some());
        plans.truncate(covering.map_or(plans.len(), |position| position + 1));
        (plans.len(), plans[plans.len() - 1])
    };
    let (mut depth, first_plan) = guide(NodeId::START, &model.initial);
    let first = first_plan
        .next_edges(model, NodeId::START, None, &model.initial)
        .and_then(|edges| edges.first().copied());
    let mut last = first.ok_or(Snag { map: model.world.start().map, doubt: None })?;
    let player = Player::begin(model.world, &model.relevance, &model.edge(last).decisions);
    let node = model.edge(last).to;
    let mut driver = Driver {
        model,
        player,
        node,
        saved: (0, node),
        loosened: None,
        assumed: None,
        repel: Repel::Untimed,
        retreats_left: MOST_RETREATS,
        budget,
    };
    let (mut history, mut nearest, mut stalls) = (vec![(last, model.initial.clone())], u32::MAX, 0);
    let (mut has_earned, mut states) = (false, Vec::new());
    loop {
        let values = driver.values();
        if !has_earned
            && plan.is_met_by(model, last, &values)
            && model.class(model.edge(last).to) == model.class(driver.node)
        {
            while matches!(finale, Finale::BeatAll) && driver.earn(plan)? {
                (has_earned, nearest) = (true, u32::MAX);
            }
            if has_earned {
                continue;
            }
            if let Finale::WalkOn(test) = finale {
                driver.travel(plan, |driver, node| test(node, &driver.player.state.save))?;
            }
            let Driver { player, node, assumed, .. } = driver;
            return Ok(Replay {
                end: player.state.clone(),
                legs: player.into_legs(),
                history,
                states,
                last,
                node,
                values,
                assumed,
            });
        }
        let (leads_left, plan) = guide(driver.node, &values);
        if leads_left < depth {
            (depth, nearest) = (leads_left, u32::MAX);
        }
        states.push((model.class(driver.node), values.clone()));
        let rank = plan.rank(model, model.class(driver.node), &values).unwrap_or(u32::MAX);
        stalls = if rank < nearest { 0 } else { stalls + 1 };
        nearest = nearest.min(rank);
        let edges = plan
            .next_edges(model, driver.node, Some(driver.player.at()), &values)
            .filter(|_| stalls < MOST_STALLS);
        // A prize that the model does not know of may have taken the player out of the plan.
        let prizes =
            || model.arcs.iter().find_map(|arc| arc.label.doubt.filter(|&doubt| doubt == Doubt::Prizes));
        let edges = edges
            .ok_or_else(|| driver.snag(model.edge(last)))
            .map_err(|snag| Snag { doubt: snag.doubt.or_else(prizes), ..snag })?;
        let edges = driver.past_duels(plan, edges, &values);
        let taken = driver.follow(plan, &edges, &values);
        if let Some(taken) = taken
            .or_else(|snag| driver.find_room(plan, &edges).or_else(|| driver.retreat(plan)).ok_or(snag))?
        {
            (last, has_earned) = (taken, false);
            history.push((taken, values));
        }
    }
}

impl Driver<'_, '_, '_> {
    fn values(&self) -> Vec<u32> {
        let save = &self.player.state.save;
        let Some((item, _)) = save.repel.filter(|_| self.repel == Repel::Timed) else {
            return self.model.values(save, self.saved.0);
        };
        // The model keeps it in the bag until it runs out.
        let mut save = save.clone();
        save.bag[item] += 1;
        self.model.values(&save, self.saved.0)
    }

    /// Whether boulders, or slides among people who have strayed, can make a real way differ from the model's.
    fn is_puzzle(&self, node: NodeId) -> bool {
        let (node, visit) = (self.model.node(node), &self.player.state.visit);
        let board = &self.model.world.boards[node.phase.map];
        node.is_loose()
            || !(board.ice.is_empty() && board.push.is_empty())
                && node.phase.map == visit.map
                && self.strays().next().is_some()
    }

    fn strays(&self) -> impl Iterator<Item = &Pose> {
        strays(self.model.world, &self.player.state.visit, self.model.node(self.node))
    }

    /// Whether an edge only gets the player about, so that finding a real way there takes its place.
    fn is_walked(&self, edge: &Edge, values: &[u32]) -> bool {
        let is_puzzle = self.is_puzzle(edge.from) && edge.notes.trigger.is_none() && !edge.notes.leaves;
        (edge.notes.is_step
            || is_puzzle
                && (edge.action == Move::Clear || edge.action == Move::Walk && edge.notes.person.is_none()))
            && edge.label.role == Role::Play
            && !edge.label.doubt.is_some_and(Doubt::is_far_fetched)
            && !self.model.sets.transfers.alters(edge.label.transfer, values)
    }

    /// Whether an edge is a won battle with a trainer on which the story does not hang.
    fn is_duel(&self, edge: &Edge) -> bool {
        let foe = edge
            .notes
            .person
            .map(|index| self.model.world.person(NpcId { map: self.model.node(edge.from).phase.map, index }));
        foe.is_some_and(is_plain_trainer)
            && edge.notes.trigger.is_none()
            && edge.label.role == Role::Play
            && !edge.label.is_waste
            && !edge.label.doubt.is_some_and(Doubt::is_far_fetched)
    }

    /// Among loose boulders the model meets a trainer wherever is nearest, which may be hard to get to. So the
    /// player makes for what comes after, and battles whoever sees them.
    fn past_duels(&self, plan: &Plan, edges: Vec<EdgeId>, values: &[u32]) -> Vec<EdgeId> {
        let model = self.model;
        let is_on_the_way = |edge: &Edge| {
            model.node(edge.from).is_loose() && (self.is_duel(edge) || self.is_walked(edge, values))
        };
        if !edges.iter().all(|&edge| is_on_the_way(model.edge(edge))) {
            return edges;
        }
        let mut later = plan.edges_from(model, self.node, values).map(|(edge, _)| edge).take(MOST_STALLS);
        let next = later.find(|&edge| !is_on_the_way(model.edge(edge)));
        next.filter(|&edge| model.sets.transfers.allows(model.edge(edge).label.transfer, values))
            .map_or(edges, |edge| vec![edge])
    }

    /// The nodes that can be walked to from the present one.
    fn surroundings(&self, values: &[u32]) -> Vec<NodeId> {
        let onward = |&node: &NodeId| {
            let edges = self.model.exits(node).map(|(_, edge)| edge);
            let is_open = |edge: &&Edge| {
                (self.is_walked(edge, values) || self.model.node(node).is_loose() && self.is_duel(edge))
                    && self.model.sets.transfers.allows(edge.label.transfer, values)
            };
            edges.filter(is_open).map(|edge| edge.to).collect::<Vec<_>>()
        };
        pathfinding::directed::bfs::bfs_reach(self.node, onward).collect()
    }

    /// Gives the last edge, unless something changed the save on the way to it.
    fn follow(&mut self, plan: &Plan, edges: &[EdgeId], values: &[u32]) -> Result<Option<EdgeId>, Snag> {
        let model = self.model;
        for (position, &id) in edges.iter().enumerate() {
            let id = if position + 1 == edges.len() { self.nearest_twin(id) } else { id };
            let edge = model.edge(id);
            if edge.label.doubt == Some(Doubt::Prizes) {
                return if self.earn(plan)? { Ok(None) } else { Err(self.snag(edge)) };
            }
            if position + 1 < edges.len() && self.is_walked(edge, values) {
                continue;
            }
            let (near, mut calm) = (self.surroundings(values), TileSet::default());
            near.iter().for_each(|&node| model.node(node).add_tiles_to(&mut calm));
            if edge.from != NodeId::CLOSED {
                self.player.fit_out();
                if !self.approach(plan, &[&[id], &edges[position + 1..]].concat(), values, &calm)? {
                    let here = near.into_iter().find(|&node| model.node(node).contains(self.player.at()));
                    self.node = here.ok_or_else(|| self.snag(edge))?;
                    return Ok(None);
                }
            }
            if self.repel == Repel::Rehearsal && position + 1 == edges.len() {
                return Ok(Some(id));
            }
            self.time_repel(plan, &edges[position..], values, &calm);
            self.perform(edge, &calm).ok_or_else(|| self.snag(edge))?;
            let expected = model.sets.transfers.after(edge.label.transfer, values);
            let is_as_planned = self.values() == expected.as_deref().unwrap_or(values);
            let (to, visit) = (model.node(self.node), &self.player.state.visit);
            let is_there =
                to.phase.map == visit.map && to.contains(visit.at) && to.is_spinning == visit.force.is_some();
            if self.node.is_place() && !is_there || !is_as_planned && edge.label.doubt.is_some() {
                let snag = self.snag(edge);
                return self
                    .find_place()
                    .filter(|_| !edge.label.doubt.is_some_and(Doubt::is_far_fetched))
                    .map(|()| None)
                    .ok_or(snag);
            }
            if !is_as_planned || position + 1 == edges.len() {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Each tile of a wide trigger has an edge of its own, and a player takes the nearest.
    fn nearest_twin(&self, id: EdgeId) -> EdgeId {
        let (model, edge) = (self.model, self.model.edge(id));
        let is_twin = |(other, own): &(EdgeId, &Edge)| {
            edge.notes.trigger.is_some()
                && model.arc_of(*other) == model.arc_of(id)
                && (own.label, own.notes, &own.action, &own.decisions)
                    == (edge.label, edge.notes, &edge.action, &edge.decisions)
        };
        let distance = |own: &Edge| own.starts.iter().map(|&(at, _)| at.distance(self.player.at())).min();
        model.exits(edge.from).filter(is_twin).min_by_key(|(_, own)| distance(own)).map_or(id, |(id, _)| id)
    }

    /// The tiles from which an edge is taken. Someone whom the model has at home may really be elsewhere.
    fn starts(&self, edge: &Edge) -> Vec<(Point, Dir)> {
        let (visit, world) = (&self.player.state.visit, self.model.world);
        let strayed = edge.notes.person.filter(|_| edge.action == Move::Talk).and_then(|index| {
            let npc = world.people[visit.map][index].npc;
            let (at, is_followed) = (
                visit.pose(index, npc).at,
                self.model.node(edge.from).phase.poses.iter().any(|pose| pose.index == index),
            );
            (at != npc.at && !is_followed).then_some(at)
        });
        strayed
            .map_or_else(|| edge.starts.clone(), |at| world.boards[visit.map].ways_to_address(at).collect())
    }

    fn goal(&self, edge: &Edge) -> TileSet {
        match &self.starts(edge)[..] {
            [] => self.model.node(edge.from).tiles(),
            starts => starts.iter().map(|&(at, _)| Rect::tile(at)).collect(),
        }
    }

    /// Gets to where the first of some edges is taken. Says whether the save is still as it was.
    fn approach(
        &mut self,
        plan: &Plan,
        edges: &[EdgeId],
        values: &[u32],
        calm: &TileSet,
    ) -> Result<bool, Snag> {
        let edge = self.model.edge(edges[0]);
        self.line_up(edge).ok_or_else(|| self.snag(edge))?;
        // Each trainer and trigger that the model leaves out may stop the walk once, and so may the shore.
        for _ in 0..calm.count() + 2 {
            let goal = self.goal(edge);
            let walked = if self.is_puzzle(self.node) {
                let goals: Vec<_> = [goal].into_iter().chain(self.later_goals(plan, edges, values)).collect();
                let steps = if edge.action == Move::Walk { &edge.starts[..] } else { &[] };
                self.player.push_to(&goals, steps, calm, self.budget).unwrap_or(Walked::NoWay)
            } else {
                self.player.walk_to(&goal, calm)
            };
            match walked {
                _ if self.values() != values => return Ok(false),
                Walked::There => return Ok(true),
                Walked::Interrupted => {}
                Walked::NoWay if self.assume() => {}
                Walked::NoWay => break,
            }
        }
        Err(self.snag(edge))
    }

    /// Where the plan has the player go after the first of some edges, until they leave the map.
    fn later_goals(&self, plan: &Plan, edges: &[EdgeId], values: &[u32]) -> Vec<TileSet> {
        let (model, last) = (self.model, edges[edges.len() - 1]);
        let after = model
            .sets
            .transfers
            .after(model.edge(last).label.transfer, values)
            .unwrap_or_else(|| values.to_vec());
        let goes_on = !plan.is_met_by(model, last, &after);
        let later =
            goes_on.then(|| plan.edges_from(model, model.edge(last).to, &after)).into_iter().flatten();
        let all = edges[1..]
            .iter()
            .map(|&edge| (edge, values.to_vec()))
            .chain(later)
            .map(|(edge, values)| (model.edge(edge), values));
        let here = all.take_while(|(edge, _)| model.node(edge.from).is_loose());
        here.filter(|(edge, values)| !self.is_walked(edge, values) && !self.is_duel(edge))
            .map(|(edge, _)| self.goal(edge))
            .take(6)
            .collect()
    }
}
