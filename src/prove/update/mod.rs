//! Whether those who could finish one version of a game can finish the next, wherever they saved.
//!
//! The saves of the old model are carried over into the new one, and searched from. If any is lost there, the old
//! game is played up to it, and the real save is carried over.

mod carry;

use rustc_hash::FxHashMap;

use super::model::{ClassId, Doubt, Edge, Handover, Model, Move, NodeId, Precision, Role};
use super::refine::{Prover, Setback};
use super::replay::{Replay, Snag};
use super::safety::Winning;
use super::search::{States, reach_from};
use super::symbolic::{Set, TransferId};
use super::{Budget, explain, main_steps};
use crate::check::context::Context;
use crate::city::{Rect, TileSet};
use crate::engine::{NpcId, Save, Spot};
use carry::Carry;

pub enum Returning {
    Safe,
    /// With who is stuck, and why.
    Stuck(String),
    Undecided,
}

/// One way for a save of the old version to open in the new.
struct Door {
    from: NodeId,
    /// `None` is for those who have never saved.
    at: Option<Spot>,
    to: NodeId,
    transfer: TransferId,
}

/// `people` has, for each of the new `npcs`, the old one with the same save key.
pub fn returning(
    old: &Context,
    new: &Context,
    people: &FxHashMap<NpcId, NpcId>,
    budget: Budget,
) -> Returning {
    let carry = Carry::new(&old.world, &new.world, people);
    let Ok(mut prover) = Prover::with(&new.world, Precision::for_update(carry.arrivals()), budget) else {
        return Returning::Undecided;
    };
    let mut earlier: Option<(Handover, Prover)> = None;
    let answer = prover.ask(|prover| {
        let handover = carry.departures(&prover.model);
        let (_, former) = match earlier.take().filter(|(known, _)| *known == handover) {
            Some(known) => earlier.insert(known),
            None => {
                let former = Prover::with(&old.world, Precision::for_update(handover.clone()), budget)
                    .map_err(|_| Setback::Exhausted)?;
                earlier.insert((handover, former))
            }
        };
        // A setback of the new model passes through the search of the old one.
        let answer = former
            .ask(|former| Update { old, new, carry: &carry }.judge(former, prover))
            .map_err(|_| Setback::Exhausted)??;
        Ok(if former.assumed_maps().chain(prover.assumed_maps()).next().is_some() {
            Returning::Undecided
        } else {
            answer
        })
    });
    answer.unwrap_or(Returning::Undecided)
}

struct Update<'u, 'c> {
    old: &'u Context<'c>,
    new: &'u Context<'c>,
    carry: &'u Carry<'u, 'c>,
}

impl Update<'_, '_> {
    /// The outer setback is the old model's, and the inner the new one's.
    fn judge(&self, old: &mut Prover, new: &mut Prover) -> Result<Result<Returning, Setback>, Setback> {
        let winnable = old.story()?.plan.states.and(&mut old.model, &old.reach);
        let (doors, bridge) =
            (self.doors(&old.model, &new.model), self.carry.bridge(&old.model, &mut new.model));
        let saves: Vec<_> = doors.iter().map(|door| winnable[old.model.class(door.from)]).collect();
        let saves = bridge.forwards(&old.model, &mut new.model, &saves);
        let winning = match search(new, &doors, &saves) {
            Ok(winning) => winning,
            Err(setback) => return Ok(Err(setback)),
        };
        let lost = doors.iter().zip(saves).map(|(door, saves)| {
            let lost = winning.lost[new.model.class(door.to)];
            let lost = new.model.sets.preimage(lost, door.transfer);
            new.model.sets.and(saves, lost)
        });
        let lost: Vec<_> = lost.collect();
        new.model.sets.check()?;
        let mut goal = States::filled(&old.model, Set::EMPTY);
        for (door, lost) in doors.iter().zip(bridge.backwards(&mut old.model, &new.model, &lost)) {
            let class = old.model.class(door.from);
            let lost = old.model.sets.and(lost, winnable[class]);
            goal[class] = old.model.sets.or(goal[class], lost);
        }
        old.model.sets.check()?;
        let door_to_loss = |node: NodeId, save: &Save| {
            let (model, values) = (&new.model, new.model.values(&self.carry.save(save, &new.model), 0));
            let is_lost = |door: &&Door| {
                model.sets.transfers.allows(door.transfer, &values)
                    && model.sets.contains(winning.lost[model.class(door.to)], &values)
            };
            doors.iter().filter(|door| door.from == node).find(is_lost)
        };
        let Some(way) = play_up_to(old, goal, &|node, save| door_to_loss(node, save).is_some())? else {
            return Ok(Ok(Returning::Safe));
        };
        Ok(door_to_loss(way.node, &way.end.save)
            .map_or(Ok(Returning::Undecided), |door| self.explain(new, &winning, door, &way)))
    }

    fn doors(&self, old: &Model, new: &Model) -> Vec<Door> {
        let mut entrances = vec![Vec::<(&Edge, TileSet)>::new(); new.layouts.len()];
        for (_, edge) in
            new.exits(NodeId::CLOSED).filter(|(_, edge)| matches!(edge.action, Move::Continue(_)))
        {
            entrances[new.node(edge.to).phase.map].push((edge, new.node(edge.to).tiles()));
        }
        let (mut doors, start, new_start) = (Vec::new(), old.world.start(), new.world.start());
        for (from, node) in (0..)
            .map(NodeId)
            .zip(&old.nodes)
            .filter(|&(id, node)| node.is_fresh && old.class(id) > ClassId::CLOSED)
        {
            let saved = Some((true, self.carry.landing(node.phase.map, &node.tiles())));
            let unsaved = (node.phase.map == start.map && node.contains(start.at))
                .then(|| (false, (new_start.map, Rect::tile(new_start.at).into())));
            for (has_saved, (map, tiles)) in saved.into_iter().chain(unsaved) {
                for (edge, own) in &entrances[map] {
                    let common = own.and(&tiles);
                    let at = common.and(&node.tiles()).first().unwrap_or(node.at);
                    let at = has_saved.then_some(Spot { map: node.phase.map, at });
                    doors.extend((!common.is_empty()).then_some(Door {
                        from,
                        at,
                        to: edge.to,
                        transfer: edge.label.transfer,
                    }));
                }
            }
        }
        doors
    }

    fn explain(
        &self,
        new: &mut Prover,
        winning: &Winning,
        door: &Door,
        way: &Replay,
    ) -> Result<Returning, Setback> {
        let (save, steps) = (self.carry.save(&way.end.save, &new.model), main_steps(&self.new.world));
        let values = new.model.values(&save, 0);
        if new.is_saved_by_prizes(door.to, &values, &save, winning, &steps)? {
            return Err(Snag { map: new.model.node(door.to).phase.map, doubt: Some(Doubt::Prizes) }.into());
        }
        let who = door.at.map_or("has not saved".into(), |spot| {
            format!("saved at {} in {}", spot.at, self.old.map_name(spot.map))
        });
        let when = way.last_step(&self.old.world).map(|step| format!(" after {}", self.old.step_name(step)));
        let blocked = explain::first_blocked(self.new, new, door.to, &values, Role::Escape, &steps);
        let why = blocked
            .map(|own| format!(": {} is out of reach: {}", self.new.step_name(own.step), own.cause.text));
        Ok(Returning::Stuck(format!(
            "a player who {who}{} can no longer finish the game{}",
            when.unwrap_or_default(),
            why.unwrap_or_default()
        )))
    }
}

/// From where the story can be finished, among all that follows from some saves, one set for each door.
fn search(new: &mut Prover, doors: &[Door], saves: &[Set]) -> Result<Winning, Setback> {
    let model = &mut new.model;
    model.sets.allow(new.budget.sets());
    let mut seeds = States::filled(model, Set::EMPTY);
    for (door, &saves) in doors.iter().zip(saves) {
        let (class, saves) = (model.class(door.to), model.sets.image(saves, door.transfer));
        seeds[class] = model.sets.or(seeds[class], saves);
    }
    new.reach = reach_from(model, &seeds)?.into();
    new.winning(&main_steps(new.model.world), None)
}

/// A real game that gets into one of some states, and from there to a node that passes a test if it can.
fn play_up_to(
    old: &mut Prover,
    goal: States,
    test: &dyn Fn(NodeId, &Save) -> bool,
) -> Result<Option<Replay>, Setback> {
    for role in [Role::Play, Role::Mishap, Role::Closing, Role::Lure].into_iter().filter(|_| !goal.is_empty())
    {
        if role == Role::Closing {
            old.model.allow_closing();
        }
        if let Some(way) = old.attain(goal.clone(), role, &|_, node, save| test(node, save))? {
            return Ok(Some(way));
        }
    }
    Ok(None)
}
