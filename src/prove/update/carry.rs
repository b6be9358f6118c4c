//! What DreamMist's save keys make of an old version's progress in a new one.

use rustc_hash::FxHashMap;

use crate::city::{Rect, TileSet};
use crate::engine::{Asset, Flag, MapId, NpcId, Save, StepId, TriggerId, World};
use crate::prove::model::{Handover, Kind, Model, Quantity, Relevance};
use crate::prove::symbolic::{Set, Var};

pub struct Carry<'w, 'c> {
    old: &'w World<'c>,
    new: &'w World<'c>,
    /// For each of the new `npcs` who has the key of an old one.
    people: &'w FxHashMap<NpcId, NpcId>,
    steps: FxHashMap<StepId, StepId>,
}

/// How the variables of two models go together. Any that is in no pair, and not `unset`, may have any value.
pub struct Bridge {
    to_new: Vec<Option<Var>>,
    to_old: Vec<Option<Var>>,
    /// The new saves in which all that the old version lacks is at 0.
    unset: Set,
}

pub fn same_map(from: &World, map: MapId, to: &World) -> Option<MapId> {
    if map == MapId::OUTSIDE { Some(MapId::OUTSIDE) } else { to.map(&from.city.maps[map].id) }
}

impl<'w, 'c> Carry<'w, 'c> {
    pub fn new(old: &'w World<'c>, new: &'w World<'c>, people: &'w FxHashMap<NpcId, NpcId>) -> Self {
        let known: FxHashMap<_, _> = old.step_ids().collect();
        let steps = new.step_ids().filter_map(|(id, step)| Some((step, *known.get(id)?))).collect();
        Self { old, new, people, steps }
    }

    fn old_flag(&self, flag: Flag) -> Option<Flag> {
        let person = |id: NpcId| self.people.get(&id).copied();
        match flag {
            Flag::Done(step) => self.steps.get(&step).copied().map(Flag::Done),
            Flag::Triggered(TriggerId { map, index }) => {
                let (id, map) =
                    (&self.new.triggers[map][index].trigger.id, same_map(self.new, map, self.old)?);
                self.old.triggers[map].iter().filter(|own| own.trigger.id == *id).find_map(|own| own.spent)
            }
            Flag::Beaten(id) => person(id).map(Flag::Beaten),
            Flag::Taken(id) => person(id).map(Flag::Taken),
            Flag::Approached(id) => person(id).map(Flag::Approached),
            Flag::Played(id) => person(id).map(Flag::Played),
            Flag::Harvested(_) | Flag::Woken(_) => None,
        }
    }

    /// Where those who saved on some tiles of an old map continue.
    pub fn landing(&self, map: MapId, tiles: &TileSet) -> (MapId, TileSet) {
        let Some(map) = same_map(self.old, map, self.new) else {
            return (self.new.start().map, Rect::tile(self.new.start().at).into());
        };
        let mut kept = tiles.and(&self.new.boards[map].all);
        if kept != *tiles {
            kept.insert(self.new.city.maps[map].spawn);
        }
        (map, kept)
    }

    /// What the new version's model needs.
    pub fn arrivals(&self) -> Handover {
        let Relevance { obtainable: items, species, .. } =
            Relevance::new(self.old, false, &Handover::default());
        let mut handover = Handover { items, species, ..Handover::default() };
        for (map, board) in MapId::enumerate(&self.old.boards) {
            let (map, tiles) =
                self.landing(map, &board.passable().or(&self.old.arrivals(map).map(Rect::tile).collect()));
            let known = handover.entrances.entry(map).or_default();
            *known = known.or(&tiles);
        }
        handover.entrances.entry(self.new.start().map).or_default().insert(self.new.start().at);
        handover
    }

    /// What the old version's model needs.
    pub fn departures(&self, new: &Model) -> Handover {
        let mut handover = Handover { assets: new.relevance.assets.clone(), ..Handover::default() };
        let told = new.relevance.kinds.iter().filter(|&(_, &kind)| kind != Kind::Other);
        handover.asked_for.extend(told.map(|(species, _)| species));
        for var in new.variables.all() {
            let Quantity::Flag(flag) = new.variables.quantity(var) else { continue };
            match self.old_flag(flag) {
                Some(Flag::Beaten(id) | Flag::Taken(id) | Flag::Approached(id) | Flag::Played(id)) => {
                    handover.people.insert(id);
                    handover.assets.extend(self.old.person(id).gift.map(|(item, _)| Asset::Item(item)));
                }
                Some(Flag::Triggered(id)) => _ = handover.triggers.insert(id),
                Some(Flag::Done(_) | Flag::Harvested(_) | Flag::Woken(_)) | None => {}
            }
        }
        // A Water type that only swims needs no kind of its own.
        let swims = |species: &_| new.relevance.kinds.get(species) == Some(&Kind::Swimmer);
        let old_swims = self.old.boards.iter().any(|board| !board.surf.is_empty());
        handover.asked_for.retain(|species| !(old_swims && swims(species)));
        handover
    }

    /// An old save, as far as a model of the new version can tell.
    pub fn save(&self, old: &Save, model: &Model) -> Save {
        let mut save = old.without_flags(self.new);
        for var in model.variables.all() {
            if let Quantity::Flag(flag) = model.variables.quantity(var) {
                save.set(self.new, flag, self.old_flag(flag).is_some_and(|flag| old.has(self.old, flag)));
            }
        }
        save
    }

    pub fn bridge(&self, old: &Model, new: &mut Model) -> Bridge {
        let mut bridge = Bridge {
            to_new: vec![None; old.initial.len()],
            to_old: vec![None; new.initial.len()],
            unset: Set::ALL,
        };
        for var in new.variables.all().rev() {
            match self.sources(old, new, var)[..] {
                [] => {
                    let unset = new.sets.range(var, 0, 0);
                    bridge.unset = new.sets.and(unset, bridge.unset);
                }
                [Some(source)] => {
                    (bridge.to_new[source.index()], bridge.to_old[var.index()]) = (Some(var), Some(source))
                }
                _ => {}
            }
        }
        bridge
    }

    /// The old variables that a new one counts. `None` stands for what no old variable counts by itself.
    fn sources(&self, old: &Model, new: &Model, var: Var) -> Vec<Option<Var>> {
        let pools = |quantities: &mut dyn Iterator<Item = [Option<Var>; 2]>| {
            let pairs: Vec<_> = quantities.collect();
            let is_whole =
                |source: &Var| pairs.iter().all(|&[from, to]| from != Some(*source) || to == Some(var));
            let mut sources: Vec<_> = pairs
                .iter()
                .filter(|[_, to]| *to == Some(var))
                .map(|[from, _]| from.filter(is_whole))
                .collect();
            sources.sort_unstable();
            sources.dedup();
            sources
        };
        match new.variables.quantity(var) {
            Quantity::Flag(flag) => {
                Vec::from_iter(self.old_flag(flag).and_then(|flag| old.variables.flag(flag)).map(Some))
            }
            Quantity::Asset(Asset::Item(_)) => {
                let items = old.relevance.obtainable.iter();
                pools(
                    &mut items.map(|&item| [old, new].map(|model| model.variables.asset(Asset::Item(item)))),
                )
            }
            Quantity::Owned(_) => {
                let owned = |model: &Model, species| {
                    model.variables.get(Quantity::Owned(*model.relevance.kinds.get(species)?))
                };
                pools(
                    &mut old
                        .relevance
                        .species
                        .keys()
                        .map(|species| [old, new].map(|model| owned(model, species))),
                )
            }
            Quantity::Boarder if !old.relevance.can_lose_swimmer => Vec::new(),
            Quantity::Boarder if old.variables.kinds != new.variables.kinds => vec![None],
            Quantity::Adrift(_) => Vec::new(),
            Quantity::Saved | Quantity::Errands(_) => vec![None],
            own @ (Quantity::Asset(_)
            | Quantity::Team
            | Quantity::Hurt
            | Quantity::Fainted
            | Quantity::Boarder) => vec![old.variables.get(own)],
        }
    }
}

impl Bridge {
    /// At least the new saves that each of some old sets becomes.
    pub fn forwards(&self, old: &Model, new: &mut Model, sets: &[Set]) -> Vec<Set> {
        let sets = new.sets.import(&old.sets, sets, &self.to_new);
        sets.into_iter().map(|set| new.sets.and(set, self.unset)).collect()
    }

    /// At least the old saves that become one of each of some new sets.
    pub fn backwards(&self, old: &mut Model, new: &Model, sets: &[Set]) -> Vec<Set> {
        old.sets.import(&new.sets, sets, &self.to_old)
    }
}
