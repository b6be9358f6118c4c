//! What a model has beyond its own story, where saves pass from one version of a game to the next.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::{Item, Species};
use crate::city::TileSet;
use crate::engine::{Asset, MapId, NpcId, TriggerId};

#[derive(Clone, Default, PartialEq)]
pub struct Handover {
    /// In the old version: what it follows because the new one asks about it.
    pub assets: BTreeSet<Asset>,
    pub asked_for: BTreeSet<Species>,
    pub people: BTreeSet<NpcId>,
    pub triggers: BTreeSet<TriggerId>,
    /// In the new version: what returning players may bring, and the tiles that they may continue on.
    pub items: BTreeSet<Item>,
    pub species: BTreeMap<Species, u8>,
    pub entrances: BTreeMap<MapId, TileSet>,
}
