//! What DreamMist keeps of a player for good.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Asset, Flag, Health, NpcId, Pokemon, Spot, World};
use crate::catalog::{Dir, Item, kit};

/// The player's profile, as far as one city goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Save {
    #[serde(with = "set_bits")]
    flags: FixedBitSet,
    pub bag: Bag,
    pub money: u32,
    pub badges: u32,
    pub party: Vec<Pokemon>,
    pub boxed: Vec<Pokemon>,
    /// The Pokémon at the Day Care, and the count of steps when it was left.
    pub boarder: Option<(Pokemon, u64)>,
    /// How many steps the player has taken.
    pub steps: u64,
    /// The active Repel, and the steps that it has left.
    pub repel: Option<(Item, u16)>,
    /// The count of steps at which the VS Seeker is charged.
    pub seeker_ready_at: u64,
    pub rematches: BTreeMap<NpcId, u8>,
    /// Where Save was last used.
    pub place: Option<(Spot, Dir)>,
}

/// How many of each item the player has.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Bag(#[serde(with = "serde_big_array::BigArray")] [u32; Item::COUNT]);

impl Save {
    pub const PARTY_SIZE: usize = 6;

    /// With the starting kit, and no Pokémon yet.
    pub fn new(world: &World) -> Self {
        let mut bag = Bag::default();
        for (item, count) in kit::STARTING_ITEMS {
            bag[item] = count;
        }
        Self {
            flags: FixedBitSet::with_capacity(world.flag_count()),
            bag,
            money: kit::STARTING_MONEY,
            badges: 0,
            party: Vec::new(),
            boxed: Vec::new(),
            boarder: None,
            steps: 0,
            repel: None,
            seeker_ready_at: 0,
            rematches: BTreeMap::new(),
            place: None,
        }
    }

    /// The same player in another city.
    pub fn without_flags(&self, world: &World) -> Self {
        let Self { flags, rematches, place, .. } = Self::new(world);
        Self { flags, rematches, place, ..self.clone() }
    }

    pub fn has(&self, world: &World, flag: Flag) -> bool {
        self.flags.contains(world.flag_index(flag))
    }

    pub fn set(&mut self, world: &World, flag: Flag, value: bool) {
        self.flags.set(world.flag_index(flag), value);
    }

    /// The first Pokémon that can fight.
    pub fn lead(&self) -> Option<&Pokemon> {
        self.party.iter().find(|pokemon| pokemon.health != Health::Fainted)
    }

    /// Those in the party and in the box.
    pub fn owned(&self) -> impl Iterator<Item = &Pokemon> {
        self.party.iter().chain(&self.boxed)
    }

    /// A full party sends it to the box.
    pub fn keep(&mut self, pokemon: Pokemon) {
        if self.party.len() < Self::PARTY_SIZE { self.party.push(pokemon) } else { self.boxed.push(pokemon) }
    }
}

impl Index<Asset> for Save {
    type Output = u32;

    fn index(&self, asset: Asset) -> &u32 {
        match asset {
            Asset::Item(item) => &self.bag[item],
            Asset::Money => &self.money,
            Asset::Badges => &self.badges,
        }
    }
}

impl IndexMut<Asset> for Save {
    fn index_mut(&mut self, asset: Asset) -> &mut u32 {
        match asset {
            Asset::Item(item) => &mut self.bag[item],
            Asset::Money => &mut self.money,
            Asset::Badges => &mut self.badges,
        }
    }
}

impl Default for Bag {
    fn default() -> Self {
        Self([0; Item::COUNT])
    }
}

impl Bag {
    /// Says whether there was one.
    pub fn take(&mut self, item: Item) -> bool {
        self[item].checked_sub(1).map(|left| self[item] = left).is_some()
    }
}

impl Index<Item> for Bag {
    type Output = u32;

    fn index(&self, item: Item) -> &u32 {
        &self.0[item.index()]
    }
}

impl IndexMut<Item> for Bag {
    fn index_mut(&mut self, item: Item) -> &mut u32 {
        &mut self.0[item.index()]
    }
}

/// A bit set as its length and its members, which do not depend on the size of a machine's words.
mod set_bits {
    use fixedbitset::FixedBitSet;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(bits: &FixedBitSet, serializer: S) -> Result<S::Ok, S::Error> {
        (bits.len(), Vec::from_iter(bits.ones())).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<FixedBitSet, D::Error> {
        let (length, ones) = <(usize, Vec<usize>)>::deserialize(deserializer)?;
        let mut bits = FixedBitSet::from_iter(ones);
        bits.grow(length);
        Ok(bits)
    }
}
