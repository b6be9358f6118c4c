use std::fmt;

use ItemKind as K;

use serde::{Deserialize, Serialize};

/// An item that DreamMist knows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Item(u8);

/// What an item is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Ball,
    /// Heals or cures a Pokémon, and is used up. Berries are among these.
    Medicine,
    Revive,
    Candy,
    Repel {
        steps: u16,
    },
    Rope,
    /// A stone, or another item that makes some species evolve.
    Evolve,
    /// The Linking Cord, which stands in for a trade.
    Cord,
    /// Does nothing unless it is held.
    Held,
    Rod,
    /// The HMs, the VS Seeker and the Exp. Share.
    Key,
}

/// Key, price and kind. A price of 0 is none.
const ITEMS: [(&str, u32, ItemKind); Item::COUNT] = [
    ("poke-ball", 200, K::Ball),
    ("great-ball", 600, K::Ball),
    ("ultra-ball", 1200, K::Ball),
    ("master-ball", 0, K::Ball),
    ("potion", 300, K::Medicine),
    ("super-potion", 700, K::Medicine),
    ("hyper-potion", 1200, K::Medicine),
    ("max-potion", 2500, K::Medicine),
    ("full-restore", 3000, K::Medicine),
    ("revive", 1500, K::Revive),
    ("max-revive", 0, K::Revive),
    ("antidote", 100, K::Medicine),
    ("paralyze-heal", 200, K::Medicine),
    ("awakening", 250, K::Medicine),
    ("burn-heal", 250, K::Medicine),
    ("full-heal", 600, K::Medicine),
    ("rare-candy", 0, K::Candy),
    ("repel", 350, K::Repel { steps: 100 }),
    ("super-repel", 500, K::Repel { steps: 200 }),
    ("max-repel", 700, K::Repel { steps: 250 }),
    ("escape-rope", 550, K::Rope),
    ("fire-stone", 2100, K::Evolve),
    ("water-stone", 2100, K::Evolve),
    ("thunder-stone", 2100, K::Evolve),
    ("leaf-stone", 2100, K::Evolve),
    ("moon-stone", 2100, K::Evolve),
    ("sun-stone", 2100, K::Evolve),
    ("shiny-stone", 2100, K::Evolve),
    ("dusk-stone", 2100, K::Evolve),
    ("dawn-stone", 2100, K::Evolve),
    ("ice-stone", 2100, K::Evolve),
    ("linking-cord", 3000, K::Cord),
    ("black-augurite", 0, K::Evolve),
    ("peat-block", 0, K::Evolve),
    ("tart-apple", 0, K::Evolve),
    ("sweet-apple", 0, K::Evolve),
    ("syrupy-apple", 0, K::Evolve),
    ("cracked-pot", 0, K::Evolve),
    ("unremarkable-teacup", 0, K::Evolve),
    ("scroll-of-darkness", 0, K::Evolve),
    ("auspicious-armor", 0, K::Evolve),
    ("malicious-armor", 0, K::Evolve),
    ("metal-alloy", 0, K::Evolve),
    ("old-rod", 0, K::Rod),
    ("good-rod", 0, K::Rod),
    ("super-rod", 0, K::Rod),
    ("hm-flash", 0, K::Key),
    ("hm-cut", 0, K::Key),
    ("hm-strength", 0, K::Key),
    ("hm-rock-smash", 0, K::Key),
    ("vs-seeker", 0, K::Key),
    ("exp-share", 0, K::Key),
    ("oran-berry", 100, K::Medicine),
    ("sitrus-berry", 400, K::Medicine),
    ("lum-berry", 500, K::Medicine),
    ("leftovers", 4000, K::Held),
    ("quick-claw", 2000, K::Held),
    ("charcoal", 1000, K::Held),
    ("mystic-water", 1000, K::Held),
    ("miracle-seed", 1000, K::Held),
    ("magnet", 1000, K::Held),
    ("silk-scarf", 1000, K::Held),
    ("soothe-bell", 3000, K::Held),
    ("everstone", 3000, K::Held),
    ("metal-coat", 2000, K::Held),
    ("dragon-scale", 2000, K::Held),
    ("kings-rock", 2000, K::Held),
    ("up-grade", 2000, K::Held),
    ("deep-sea-tooth", 2000, K::Held),
    ("deep-sea-scale", 2000, K::Held),
    ("prism-scale", 2000, K::Held),
    ("electirizer", 2000, K::Held),
    ("magmarizer", 2000, K::Held),
    ("protector", 2000, K::Held),
    ("reaper-cloth", 2000, K::Held),
    ("dubious-disc", 2000, K::Held),
    ("sachet", 2000, K::Held),
    ("whipped-dream", 2000, K::Held),
    ("razor-claw", 2000, K::Held),
    ("razor-fang", 2000, K::Held),
    ("oval-stone", 2000, K::Held),
];

impl Item {
    pub const COUNT: usize = 81;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn with_key(key: &str) -> Option<Self> {
        Self::all().find(|item| item.key() == key)
    }

    /// The item with a key that is written in mistc's own code. Use it in a constant, where an unknown key
    /// stops the build.
    pub const fn known(key: &'static str) -> Self {
        let mut index = 0;
        while !are_equal(ITEMS[index].0.as_bytes(), key.as_bytes()) {
            index += 1;
        }
        Self(index as u8)
    }

    /// Below [`Item::COUNT`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn key(self) -> &'static str {
        ITEMS[self.index()].0
    }

    /// A shop that stocks an item with no price hands it out for nothing.
    pub fn price(self) -> Option<u32> {
        Some(ITEMS[self.index()].1).filter(|&price| price > 0)
    }

    pub const fn kind(self) -> ItemKind {
        ITEMS[self.index()].2
    }

    pub fn can_be_held(self) -> bool {
        self.kind() == K::Held || self.key().ends_with("-berry")
    }
}

/// `==` cannot be used in a constant.
const fn are_equal(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([first, rest @ ..], [second, others @ ..]) => *first == *second && are_equal(rest, others),
        _ => one.is_empty() && other.is_empty(),
    }
}

impl fmt::Debug for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.key())
    }
}

#[cfg(test)]
mod tests {
    use super::{Item, ItemKind};

    #[test]
    fn each_key_finds_its_item() {
        for item in Item::all() {
            assert_eq!((Item::with_key(item.key()), Item::known(item.key())), (Some(item), item));
        }
        assert_eq!(Item::with_key("Potion"), None);
    }

    #[test]
    fn items_have_their_facts() {
        assert_eq!(Item::all().filter(|item| item.can_be_held()).count(), 29);
        assert_eq!(Item::all().filter(|item| item.price().is_none()).count(), 23);
        let facts = |item: Item| (item.price(), item.kind());
        assert_eq!(facts(Item::known("super-repel")), (Some(500), ItemKind::Repel { steps: 200 }));
        assert_eq!(facts(Item::known("peat-block")), (None, ItemKind::Evolve));
    }
}
