//! Places that a player cannot leave, though the story does not suffer.

use std::collections::BTreeSet;

use pathfinding::directed::bfs::bfs_reach;

use super::Survey;
use crate::check::Finding;
use crate::city::{Point, Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::{Ground, MapId, NpcId, Spread};
use crate::prove::model::{Boulders, ClassId, Doubt, Model, Move, NodeId, Role, is_bypassed};
use crate::prove::refine::{Prover, Setback};
use crate::prove::replay::Snag;
use crate::prove::safety::{arcs_between, settled};
use crate::prove::search::{Moves, Plan, States};
use crate::prove::sokoban::{Destination, Purpose};
use crate::prove::stuck::{Mistake, akin};
use crate::prove::symbolic::Set;

const MOST_TRAPS: usize = 10;

impl Survey<'_, '_> {
    pub(super) fn traps(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        let jailers: Vec<_> = jailers(&prover.model)
            .map(|id| Snag { map: id.map, doubt: Some(Doubt::Person(id)) })
            .filter(|snag| prover.is_cheap(snag))
            .collect();
        if !jailers.is_empty() {
            return Err(Setback::Imprecise(jailers));
        }
        let story = prover.story()?;
        let (mut free, model) = (prover.way_to_finish(), &mut prover.model);
        free.complete(model, Moves::possible(Role::Play), &story.plan.states)?;
        // From these only saving and continuing leads on.
        let jammed = story.plan.states.minus(model, &free.states);
        let jammed = settled(model, &jammed);
        let known: Vec<_> = self
            .checked_as(&[Code::NoWayOut, Code::PushLoop])
            .filter_map(|finding| finding.site.map)
            .collect();
        let is_shut_in = dead_ends(model, &known);
        let shut_in =
            States::of(
                model,
                |_, class| if is_shut_in[class.index()] { story.plan.states[class] } else { Set::EMPTY },
            );
        let mut outside = free.states.minus(model, &shut_in);
        outside[ClassId::START] = prover.reach[ClassId::START];
        let mut found = Vec::new();
        for (inside, is_jam) in
            [(jammed, true), (shut_in, false)].into_iter().filter(|(inside, _)| !inside.is_empty())
        {
            let mut arcs = arcs_between(&mut prover.model, &outside, &inside, Role::Play);
            arcs.retain(|&arc| !prover.model.is_adrift(arc));
            while found.len() < MOST_TRAPS {
                let plan = Plan::to_enter(&mut prover.model, inside.clone(), &arcs, &outside);
                let Some(way) = prover.carry_out(plan, Role::Play, &outside)? else { break };
                let (mistake, same) =
                    (Mistake::ending(self.context, &prover.model, &way), akin(&prover.model, &way));
                arcs.retain(|arc| !same.contains(arc));
                let map = self.context.map_name(mistake.end.map);
                let outcome = if is_jam {
                    format!("can go on in {map} only by saving and continuing")
                } else {
                    format!("is trapped in {map} for good")
                };
                // One softlock or trap at a place says it all.
                let is_known = |other: &Finding| {
                    other.site.path == mistake.site.path
                        && other.site.painted_tile().is_some() == mistake.site.painted_tile().is_some()
                };
                if way.assumed.is_none()
                    && prover.is_real(&way)
                    && !self.checked_as(&[Code::Softlock]).chain(&found).any(is_known)
                {
                    found.push(mistake.finding(Code::Trap, &outcome));
                }
            }
        }
        Ok(found)
    }
}

/// Those who are not followed, and who may come to stand between a player and every way out of a map.
fn jailers(model: &Model) -> impl Iterator<Item = NpcId> {
    let world = model.world;
    let walk_ups = world.npc_ids().filter(|id| {
        model.layouts[id.map].parts[id.index].is_extra
            && !model.layouts[id.map].parts[id.index].is_forgettable
    });
    let walk_ups = walk_ups.flat_map(|id| {
        let npc = world.person(id).npc;
        world.boards[id.map]
            .sight(npc.at, npc.dir)
            .skip(1)
            .map(move |at| (id, at.step(npc.dir.opposite()), at))
    });
    let forgotten = model
        .edges
        .iter()
        .filter(|edge| edge.label.role == Role::Play && model.node(edge.to).phase.boulders == Boulders::Still)
        .filter_map(|edge| {
            let ((index, at), to) = (edge.notes.stray?, model.node(edge.to));
            to.region.is_none().then_some((NpcId { map: to.phase.map, index }, at, to.at))
        });
    let cases: BTreeSet<_> = walk_ups.chain(forgotten).collect();
    let is_jailed = |&(id, at, player): &(NpcId, Point, Point)| {
        let (board, layout) = (&world.boards[id.map], &model.layouts[id.map]);
        let exits = Destination::all(world, id.map)
            .into_iter()
            .filter(|own| own.purpose == Purpose::Exit)
            .fold(TileSet::default(), |all, own| all.or(&own.tiles));
        let can_leave = |occupied: Point| {
            let mut ground = Ground::open(&world.city.maps[id.map], board);
            ground.occupied = board.homes.without(&layout.floor).or(&Rect::tile(occupied).into());
            let mut spread = Spread::starting_at(player);
            ground.spread(&mut spread);
            !spread.stepped.or(&spread.stood).and(&exits).is_empty()
        };
        !is_bypassed(&layout.floor, at) && !can_leave(at) && can_leave(world.person(id).npc.at)
    };
    cases.into_iter().filter(is_jailed).map(|(id, ..)| id).collect::<BTreeSet<_>>().into_iter()
}

/// For each class, whether nothing leads from it to another map or back to where the game starts, even by saving
/// and continuing.
fn dead_ends(model: &Model, skipped_maps: &[MapId]) -> Vec<bool> {
    let start = model.world.start();
    let mut before = vec![Vec::new(); model.classes.len()];
    for edge in model.edges.iter().filter(|edge| edge.label.role <= Role::Escape && edge.action != Move::Rope)
    {
        let (from, to) = (model.node(edge.from), model.node(edge.to));
        let is_way_out = edge.from != NodeId::START
            && (from.phase.map != to.phase.map || skipped_maps.contains(&from.phase.map));
        before[if is_way_out { ClassId::START } else { model.class(edge.to) }.index()]
            .push(model.class(edge.from));
    }
    for (node, content) in (0..).map(NodeId).zip(&model.nodes) {
        let is_home = content.phase.map == start.map && content.contains(start.at);
        if is_home || skipped_maps.contains(&content.phase.map) {
            before[ClassId::START.index()].push(model.class(node));
        }
    }
    let mut is_shut_in = vec![true; model.classes.len()];
    for class in bfs_reach(ClassId::START, |class| before[class.index()].iter().copied()) {
        is_shut_in[class.index()] = false;
    }
    is_shut_in
}
