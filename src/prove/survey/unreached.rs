//! Maps, people, items and triggers that no player ever gets to.

use std::collections::HashSet;

use super::Survey;
use crate::catalog::Role;
use crate::check::context::Cue;
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, counted};
use crate::engine::{MapId, TriggerId};
use crate::prove::explain::Horizon;
use crate::prove::model::{NodeId, Role as MoveRole};
use crate::prove::refine::{Prover, Setback};

impl Survey<'_, '_> {
    pub(super) fn unreached(&self, prover: &mut Prover) -> Result<Vec<Finding>, Setback> {
        if !prover.has_reach {
            return Err(Setback::Exhausted);
        }
        let context = self.context;
        let horizon =
            Horizon::new(context, &mut prover.model, NodeId::START, &prover.reach, MoveRole::Mishap)?;
        let explained = [
            Code::Unreachable,
            Code::UnreachableMap,
            Code::NeverThere,
            Code::StandsInWall,
            Code::BlockedDoor,
            Code::BlockedExit,
            Code::MissingHm,
            Code::Unfinishable,
        ];
        let explained: HashSet<_> =
            self.checked_as(&explained).flat_map(Finding::sites).map(|site| site.path.object()).collect();
        // All that one thing keeps the player from is one finding.
        let mut groups: Vec<(Finding, Vec<(Site, String)>)> = Vec::new();
        for map in MapId::range(context.city.maps.len()).filter(|&map| context.wide_open().reaches(map)) {
            let mut things = Vec::new();
            if horizon.reached.tiles[map].is_empty() {
                things.push(horizon.whole_map(map));
            } else {
                let people = context.people_of(map).filter(|who| {
                    context.wide_open().met[map][who.index].is_some() && !context.is_scenery(*who)
                });
                let people = people.filter(|who| who.npc.role != Role::Obstacle && !horizon.is_near(*who));
                things.extend(people.map(|who| horizon.person(who)));
                let triggers = (0..context.world.triggers[map].len())
                    .filter(|&index| context.wide_open().played[map][index]);
                things.extend(triggers.map(|index| horizon.cue(Cue::Trigger(TriggerId { map, index }))));
            }
            for thing in things.into_iter().filter(|thing| !explained.contains(&thing.site.path.object())) {
                let Some(cause) = horizon
                    .why_not_at(&thing)
                    .filter(|cause| !cause.is_in_plot && !explained.contains(&cause.site.path.object()))
                else {
                    continue;
                };
                match groups.iter_mut().find(|(first, _)| {
                    (&first.site.path, first.site.tile) == (&cause.site.path, cause.site.tile)
                }) {
                    Some((_, others)) => others.push((thing.site, thing.name)),
                    None => groups.push((
                        cause
                            .to_finding(Code::NeverReached, &format!("no player ever gets to {}", thing.name))
                            .also(thing.site, "this is never reached"),
                        Vec::new(),
                    )),
                }
            }
        }
        let found = groups.into_iter().map(|(finding, others)| {
            let finding = if others.is_empty() {
                finding
            } else {
                finding.help(format!("that also keeps them from {}", counted(others.len(), "other thing")))
            };
            others
                .into_iter()
                .fold(finding, |finding, (site, name)| finding.also(site, format!("nor is {name}")))
        });
        Ok(found.collect())
    }
}
