//! Changes to a copy of the city that let a player past what was in the way.

use super::Need;
use crate::catalog::{Layer, Role, kit};
use crate::city::{Action, City, Labels, Member, Npc, Point, Script, Trainer};
use crate::engine::{Asset, MapId, NpcId, Spot, World};

/// A name that no author gives.
const GRANTER: &str = "\0";

/// More than any city has gyms.
const MOST_BADGES: u32 = 256;

pub enum Patch {
    /// Makes tiles plain floor.
    Open(Vec<Spot>),
    /// Lets the player walk through some people or obstacles.
    Remove(Vec<NpcId>),
    /// Lets the player have something from the start.
    Grant(Need),
    /// Lets the player go from a tile to the start.
    WayBack(Spot),
}

impl Patch {
    /// All that the city has keeps its position, so a finding on the copy is one on the original.
    pub fn apply(&self, city: &mut City, labels: &mut Labels) {
        match *self {
            Self::Open(ref spots) => spots.iter().for_each(|&spot| open(city, spot)),
            Self::Remove(ref ids) => {
                ids.iter().for_each(|id| make_harmless(&mut city.maps[id.map].npcs[id.index]))
            }
            Self::Grant(need) => grant(city, labels, need),
            Self::WayBack(spot) => {
                let Spot { map, at } = World::new(city).start();
                let warp = Action::Warp {
                    to: if map == MapId::OUTSIDE { String::new() } else { city.maps[map].id.clone() },
                    x: at.x,
                    y: at.y,
                };
                put_signs(city, labels, spot, &[warp]);
            }
        }
    }
}

/// Without a body they block nothing and see nobody, and can still be talked to.
fn make_harmless(npc: &mut Npc) {
    (npc.sprite, npc.creature, npc.hidden, npc.grow) = (String::new(), None, true, None);
    if matches!(npc.role, Role::Obstacle | Role::Wild | Role::Raid) {
        npc.role = Role::Talk;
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
        Need::Amount(Asset::Money, amount) => vec![Action::Money { amount: amount as i32 }],
        Need::Amount(Asset::Item(item), count) => {
            vec![Action::Give { item: item.key().into(), count: count as i32 }]
        }
        Need::Amount(Asset::Badges, count) => (0..count.min(MOST_BADGES) as usize)
            .map(|badge| Action::Battle { who: city.maps[map].npcs.len() + badge })
            .collect(),
        Need::Species(species) => pokemon(species.number()),
        Need::Surfer | Need::Partner => pokemon(kit::FREE_PARTNERS[2]),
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
    put_signs(city, labels, Spot { map, at }, &actions);
}

/// Signs round a tile play some actions, after all that those there played before.
fn put_signs(city: &mut City, labels: &mut Labels, Spot { map, at }: Spot, actions: &[Action]) {
    let (npcs, is_own) =
        (&mut city.maps[map].npcs, |npc: &Npc| npc.name == GRANTER && npc.at.distance(at) == 1);
    if !npcs.iter().any(is_own) {
        npcs.extend(at.neighbours().map(|at| Npc { at, name: GRANTER.into(), ..Npc::default() }));
    }
    for sign in npcs.iter_mut().filter(|npc| is_own(npc)) {
        sign.script.get_or_insert_with(Script::default).actions.extend_from_slice(actions);
    }
    labels.npcs[map].resize(npcs.len(), None);
}
