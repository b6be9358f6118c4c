//! Takes a game in progress over into a newer version of its source.

use std::collections::BTreeMap;

use super::bundle::Names;
use crate::city::Point;
use crate::engine::{Flag, MapId, NpcId, Spot, State, StepId, TriggerId, World};

/// Which parts of the older version are which of the newer.
pub struct CarryOver<'a> {
    old: &'a World<'a>,
    new: &'a World<'a>,
    maps: BTreeMap<MapId, MapId>,
    npcs: BTreeMap<NpcId, NpcId>,
    flags: Vec<(Flag, Flag)>,
}

/// The positions in two lists of the entries with the same key, in order where a key comes more than once.
fn pairs<K: Ord>(old: impl IntoIterator<Item = K>, new: impl IntoIterator<Item = K>) -> Vec<(usize, usize)> {
    let mut free: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (position, key) in new.into_iter().enumerate() {
        free.entry(key).or_default().insert(0, position);
    }
    old.into_iter()
        .enumerate()
        .filter_map(|(position, key)| Some((position, free.get_mut(&key)?.pop()?)))
        .collect()
}

/// Someone's name, or else what and where they are.
fn npc_keys(world: &World, names: &Names, map: MapId) -> Vec<(String, Option<Point>)> {
    let name = |index: usize| map.of(&names.npcs)?.get(index)?.clone();
    let npcs = world.city.maps[map].npcs.iter().enumerate();
    npcs.map(|(index, npc)| name(index).map_or_else(|| (npc.describe(), Some(npc.at)), |name| (name, None)))
        .collect()
}

impl<'a> CarryOver<'a> {
    pub fn new((old, old_names): (&'a World<'a>, &Names), (new, names): (&'a World<'a>, &Names)) -> Self {
        let mut maps: BTreeMap<_, _> = pairs(&old_names.maps, &names.maps)
            .into_iter()
            .map(|(from, to)| (MapId(from), MapId(to)))
            .collect();
        // A name that is being typed changes with every key.
        for map in MapId::range(old_names.maps.len().min(names.maps.len())) {
            if old_names.maps.len() == names.maps.len() && !maps.values().any(|&taken| taken == map) {
                maps.entry(map).or_insert(map);
            }
        }
        maps.retain(|&from, &mut to| from.0 < old.people.len() && to.0 < new.people.len());
        let steps = pairs(&old_names.steps, &names.steps).into_iter();
        let steps = steps.filter(|&(from, to)| from < old.city.story.len() && to < new.city.story.len());
        let mut flags: Vec<_> =
            steps.map(|(from, to)| (Flag::Done(StepId(from)), Flag::Done(StepId(to)))).collect();
        let mut npcs = BTreeMap::new();
        for (&from, &to) in &maps {
            for (before, index) in pairs(npc_keys(old, old_names, from), npc_keys(new, names, to)) {
                let (before, now) = (NpcId { map: from, index: before }, NpcId { map: to, index });
                npcs.insert(before, now);
                let kinds =
                    [Flag::Beaten, Flag::Taken, Flag::Approached, Flag::Played, Flag::Harvested, Flag::Woken];
                flags.extend(kinds.map(|kind| (kind(before), kind(now))));
            }
            let old_triggers = old_names.triggers[from].iter().take(old.triggers[from].len());
            for (before, index) in pairs(old_triggers, names.triggers[to].iter().take(new.triggers[to].len()))
            {
                let flag = |map, index| Flag::Triggered(TriggerId { map, index });
                flags.push((flag(from, before), flag(to, index)));
            }
        }
        Self { old, new, maps, npcs, flags }
    }

    fn spot(&self, Spot { map, at }: Spot) -> Option<Spot> {
        let map = *self.maps.get(&map)?;
        let content = &self.new.city.maps[map];
        Some(Spot { map, at: if content.bounds().contains(at) { at } else { content.spawn } })
    }

    pub fn state(&self, State { save: before, visit }: &State) -> State {
        let mut save = before.without_flags(self.new);
        for &(from, to) in &self.flags {
            save.set(self.new, to, before.has(self.old, from));
        }
        save.rematches =
            before.rematches.iter().filter_map(|(id, &won)| Some((*self.npcs.get(id)?, won))).collect();
        save.place = before.place.and_then(|(spot, facing)| Some((self.spot(spot)?, facing)));
        let mut state = State { save, visit: Default::default() };
        let Some(spot) = self.spot(visit.spot()) else {
            state.warp(self.new, self.new.start(), visit.facing);
            return state;
        };
        state.warp(self.new, spot, visit.facing);
        state.visit.has_strength = visit.has_strength;
        for &(mut pose) in &visit.poses {
            let id = NpcId { map: visit.map, index: pose.index };
            let Some(&now) = self.npcs.get(&id) else { continue };
            let (old, npc) = (self.old.person(id).npc, self.new.person(now).npc);
            // Whoever the edit has moved or turned is shown as it has them.
            if (old.at, old.dir, &old.patrol) == (npc.at, npc.dir, &npc.patrol) {
                pose.index = now.index;
                state.visit.set_pose(pose, npc);
            }
        }
        state
    }
}
