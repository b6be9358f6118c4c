//! Changes to a copy of the city that let a player past what was in the way.

use super::Need;
use crate::catalog::{Layer, Role, kit};
use crate::city::{Action, City, Labels, Member, Npc, Point, Script, Trainer};
use crate::engine::{Spot, World};
use crate::play::ledger::{Asset, Want};

/// A name that no author gives.
const GRANTER: &str = "\0";

pub enum Mend<'c> {
    /// Makes tiles plain floor.
    Open(Vec<Spot>),
    /// Lets the player walk through one of a map's `npcs`.
    Remove(usize, usize),
    /// Lets the player have something from the start.
    Grant(Need<'c>),
}

impl Mend<'_> {
    /// All that the city has keeps its position, so a finding on the copy is one on the original.
    pub fn apply(&self, city: &mut City, labels: &mut Labels) {
        match *self {
            Self::Open(ref spots) => spots.iter().for_each(|&spot| open(city, spot)),
            Self::Remove(map, index) => make_harmless(&mut city.maps[map].npcs[index]),
            Self::Grant(need) => grant(city, labels, need),
        }
    }
}

/// Someone who wanders blocks nothing and sees nobody, and a sign is neither an obstacle nor an item.
fn make_harmless(npc: &mut Npc) {
    npc.wander = true;
    if !npc.roams() {
        (npc.sprite, npc.creature, npc.role) = (String::new(), None, Role::Talk);
    }
}

fn open(city: &mut City, Spot { map, at }: Spot) {
    let map = &mut city.maps[map];
    for layer in [Layer::Solid, Layer::Above, Layer::Behavior, Layer::Gate] {
        map[layer].set(at, 0);
    }
    map.npcs.iter_mut().filter(|npc| npc.at == at && npc.blocks()).for_each(make_harmless);
    map.triggers
        .iter_mut()
        .filter(|trigger| trigger.area.contains(at))
        .for_each(|trigger| trigger.once = true);
}

fn grant(city: &mut City, labels: &mut Labels, need: Need) {
    let Spot { map, at } = World::new(city).start();
    let pokemon = |species| vec![Action::Pokemon { species, level: 1 }];
    let actions = match need {
        Need::Step(step) => vec![Action::Step { step: city.story[step].id.clone() }],
        Need::Amount(Asset::Money, amount) => vec![Action::Money { amount }],
        Need::Amount(Asset::Item(item), count) => vec![Action::Give { item: item.into(), count }],
        Need::Amount(Asset::Badges, count) => (0..count as usize)
            .map(|badge| Action::Battle { who: city.maps[map].npcs.len() + badge })
            .collect(),
        Need::Pokemon(Want::Species(species)) => pokemon(species),
        Need::Pokemon(Want::Surfer) | Need::Partner => pokemon(kit::FREE_PARTNERS[2]),
    };
    let npcs = &mut city.maps[map].npcs;
    for badge in 0..actions.iter().filter(|action| matches!(action, Action::Battle { .. })).count() {
        let trainer = Trainer {
            team: vec![Member::default()],
            gym: true,
            badge: format!("\0{badge}"),
            ..Trainer::default()
        };
        npcs.push(Npc {
            at: Point::new(-9, -9),
            role: Role::Trainer,
            trainer: Some(trainer.into()),
            ..Npc::default()
        });
    }
    // Signs round the start hand it out, with all that was granted before.
    if npcs.iter().all(|npc| npc.name != GRANTER) {
        npcs.extend(at.neighbours().map(|at| Npc { at, name: GRANTER.into(), ..Npc::default() }));
    }
    for sign in npcs.iter_mut().filter(|npc| npc.name == GRANTER) {
        sign.script.get_or_insert_with(Script::default).actions.extend(actions.clone());
    }
    labels.npcs[map].resize(npcs.len(), None);
}
