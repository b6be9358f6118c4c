//! Winning the prizes of trainers whom the model does not follow.

use pathfinding::directed::bfs::bfs;

use super::walk::Walked;
use super::{Driver, Snag};
use crate::catalog::Dir;
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Flag, Input, NpcId};
use crate::prove::model::{Doubt, Edge, NodeId, Role};
use crate::prove::search::Plan;

impl Driver<'_, '_, '_> {
    /// Beats the nearest one that can be walked to, and says whether there is any.
    pub(super) fn earn(&mut self, plan: &Plan) -> Result<bool, Snag> {
        let (model, money) = (self.model, self.player.state.save.money);
        let snag = |driver: &Self| Snag { map: driver.player.state.visit.map, doubt: Some(Doubt::Prizes) };
        if !self.travel(plan, |driver, node| driver.prey_in(node).is_some())? {
            return Ok(false);
        }
        // Someone else may have stopped the player on the way.
        let Some((id, starts)) = self.prey_in(self.node).filter(|_| self.player.state.save.money == money)
        else {
            return if self.player.state.save.money == money { Err(snag(self)) } else { Ok(true) };
        };
        let (goal, calm): (TileSet, _) =
            (starts.iter().map(|&(at, _)| Rect::tile(at)).collect(), model.node(self.node).tiles());
        let walked = if self.is_puzzle(self.node) {
            self.player.push_to(&[goal], &[], &calm, self.budget).unwrap_or(Walked::NoWay)
        } else {
            self.player.walk_to(&goal, &calm)
        };
        if let Some(&(_, dir)) =
            starts.iter().find(|&&(at, _)| at == self.player.at() && walked == Walked::There)
        {
            self.player.press(Input::Face(dir));
            self.player.press(Input::Talk);
        }
        let has_earned =
            self.player.state.save.money > money || self.player.state.save.has(model.world, Flag::Beaten(id));
        if has_earned { Ok(true) } else { Err(snag(self)) }
    }

    /// Walks to the nearest node that passes a test, by moves that leave the save alone. Says whether there is any.
    pub(super) fn travel(&mut self, plan: &Plan, test: impl Fn(&Self, NodeId) -> bool) -> Result<bool, Snag> {
        let model = self.model;
        let values = self.values();
        let is_idle = |edge: &Edge| {
            let (transfers, label) = (&model.sets.transfers, edge.label);
            label.role == Role::Play
                && !label.doubt.is_some_and(Doubt::is_far_fetched)
                && transfers.allows(label.transfer, &values)
                && !transfers.alters(label.transfer, &values)
        };
        let onward = |node: NodeId| model.exits(node).filter(|(_, edge)| is_idle(edge));
        let Some(nodes) =
            bfs(&self.node, |&node| onward(node).map(|(_, edge)| edge.to), |&node| test(self, node))
        else {
            return Ok(false);
        };
        let edges = nodes.windows(2).filter_map(|pair| {
            onward(pair[0])
                .filter(|(_, edge)| edge.to == pair[1])
                .min_by_key(|(_, edge)| edge.decisions.len())
        });
        self.follow(plan, &edges.map(|(id, _)| id).collect::<Vec<_>>(), &values)?;
        Ok(true)
    }

    /// An unbeaten one who is there, and the ways to address them from a node.
    fn prey_in(&self, node: NodeId) -> Option<(NpcId, Vec<(Point, Dir)>)> {
        let (node, world, save) = (self.model.node(node), self.model.world, &self.player.state.save);
        let (map, is_done) = (node.phase.map, |step| save.has(world, Flag::Done(step)));
        let extras = self.model.layouts[map].parts.iter().enumerate().filter(|(_, part)| part.is_extra);
        extras.map(|(index, _)| NpcId { map, index }).find_map(|id| {
            let person = world.person(id);
            let is_there = person.after.into_iter().chain(person.requires).all(is_done)
                && !person.until.is_some_and(is_done);
            let starts = || {
                world.boards[map]
                    .ways_to_address(person.npc.at)
                    .filter(|&(at, _)| node.contains(at))
                    .collect::<Vec<_>>()
            };
            (is_there && !save.has(world, Flag::Beaten(id)))
                .then(starts)
                .filter(|starts| !starts.is_empty())
                .map(|starts| (id, starts))
        })
    }
}
