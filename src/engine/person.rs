//! One of a map's `npcs`, with its names looked up.

use super::battle::level;
use super::{Asset, Block, Effect, StepId};
use crate::catalog::{FieldMove, Item, Role, Species, kit};
use crate::city::Npc;

/// The level of a reward that names none.
const REWARD_LEVEL: i32 = 5;

pub struct Person<'c> {
    pub npc: &'c Npc,
    pub body: Body,
    pub after: Option<StepId>,
    pub until: Option<StepId>,
    pub requires: Option<StepId>,
    pub completes: Option<StepId>,
    pub gift: Option<(Item, u32)>,
    pub script: Block,
}

/// What stands on the map for an entry of `npcs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// A sign or a hidden item, which can be addressed and walked over.
    None,
    /// An item ball or a berry tree.
    Item,
    Obstacle(FieldMove),
    /// A person or a Pokémon.
    Figure,
}

impl Person<'_> {
    /// The Pokémon that they are, if DreamMist knows its species.
    pub fn pokemon(&self) -> Option<(Species, u8)> {
        let creature = self.npc.creature.as_ref()?;
        Some((Species::numbered(creature.species)?, level(creature.level)))
    }

    /// A raid's den blocks its tile even while the Pokémon is away.
    pub fn has_den(&self) -> bool {
        self.npc.role == Role::Raid && self.body == Body::Figure
    }

    pub fn is_gym(&self) -> bool {
        self.npc.trainer.as_ref().is_some_and(|trainer| trainer.gym)
    }

    /// Whether the VS Seeker can make them want a rematch.
    pub fn can_be_woken(&self) -> bool {
        self.npc.role == Role::Trainer && !self.is_gym()
    }

    pub fn plays_once(&self) -> bool {
        self.npc.script.as_ref().is_some_and(|script| script.once)
    }

    /// What beating them pays, when `boost` is added to each level.
    pub fn prize(&self, boost: u8) -> u32 {
        let team = self.npc.trainer.iter().flat_map(|trainer| &trainer.team);
        let known = team.filter(|member| Species::numbered(member.species).is_some());
        let top = known.map(|member| level(member.level.saturating_add(boost.into()))).max();
        kit::PRIZE_MONEY * u32::from(top.unwrap_or(0))
    }

    /// What they sell, if they are a shop.
    pub fn stock(&self) -> Vec<Item> {
        match &self.npc.shop[..] {
            _ if self.npc.role != Role::Shop => Vec::new(),
            [] => kit::USUAL_STOCK.to_vec(),
            keys => keys.iter().filter_map(|key| Item::with_key(key)).collect(),
        }
    }

    /// What they give on completing their step.
    pub fn reward(&self) -> impl Iterator<Item = Effect> {
        let reward = &self.npc.story.reward;
        let species = reward.species.and_then(Species::numbered);
        let pokemon =
            species.map(|species| Effect::Receive(species, level(reward.level.unwrap_or(REWARD_LEVEL))));
        let amounts = [
            (Asset::Item(kit::BALL), reward.balls),
            (Asset::Item(kit::POTION), reward.potions),
            (Asset::Money, reward.money),
        ];
        pokemon
            .into_iter()
            .chain(amounts.into_iter().filter_map(|(asset, amount)| Effect::change(asset, amount)))
    }
}

impl Effect {
    /// Gives an amount above 0, and takes one below.
    pub(super) fn change(asset: Asset, amount: i32) -> Option<Self> {
        match amount {
            0 => None,
            1.. => Some(Self::Give(asset, amount.unsigned_abs())),
            _ => Some(Self::Take(asset, amount.unsigned_abs())),
        }
    }
}
