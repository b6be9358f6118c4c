//! Items and species. The Pokédex is read from the compiler's tables, as text.

use std::sync::LazyLock;

/// An item's id.
pub type Item = &'static str;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ball,
    /// For a Pokémon that is hurt but conscious.
    Remedy,
    Revive,
    Candy,
    /// With the steps that it lasts.
    Repel(u16),
    Stone,
    Held,
    Other,
}

/// Each id is followed by its price, if it has one.
const ITEMS: [(Kind, &str); 10] = [
    (Kind::Ball, "master-ball ultra-ball:1200 great-ball:600 poke-ball:200"),
    (
        Kind::Remedy,
        "potion:300 super-potion:700 hyper-potion:1200 max-potion:2500 full-restore:3000 antidote:100
         paralyze-heal:200 awakening:250 burn-heal:250 full-heal:600",
    ),
    (Kind::Revive, "revive:1500 max-revive"),
    (Kind::Candy, "rare-candy"),
    (Kind::Repel(100), "repel:350"),
    (Kind::Repel(200), "super-repel:500"),
    (Kind::Repel(250), "max-repel:700"),
    (
        Kind::Stone,
        "fire-stone:2100 water-stone:2100 thunder-stone:2100 leaf-stone:2100 moon-stone:2100 sun-stone:2100
         shiny-stone:2100 dusk-stone:2100 dawn-stone:2100 ice-stone:2100 linking-cord:3000 black-augurite
         peat-block tart-apple sweet-apple syrupy-apple cracked-pot unremarkable-teacup scroll-of-darkness
         auspicious-armor malicious-armor metal-alloy",
    ),
    (
        Kind::Held,
        "oran-berry:100 sitrus-berry:400 lum-berry:500 leftovers:4000 quick-claw:2000 charcoal:1000
         mystic-water:1000 miracle-seed:1000 magnet:1000 silk-scarf:1000 soothe-bell:3000 everstone:3000
         metal-coat:2000 dragon-scale:2000 kings-rock:2000 up-grade:2000 deep-sea-tooth:2000
         deep-sea-scale:2000 prism-scale:2000 electirizer:2000 magmarizer:2000 protector:2000
         reaper-cloth:2000 dubious-disc:2000 sachet:2000 whipped-dream:2000 razor-claw:2000 razor-fang:2000
         oval-stone:2000",
    ),
    (
        Kind::Other,
        "escape-rope:550 old-rod good-rod super-rod hm-flash hm-cut hm-strength hm-rock-smash vs-seeker exp-share",
    ),
];

/// The best comes first.
pub const BALLS: [Item; 4] = ["master-ball", "ultra-ball", "great-ball", "poke-ball"];
/// The worst comes first.
pub const RODS: [Item; 3] = ["old-rod", "good-rod", "super-rod"];
pub const FREE_PARTNERS: [u16; 3] = [252, 255, 258];
const USUAL_STOCK: &str = "poke-ball great-ball potion super-potion antidote paralyze-heal awakening burn-heal full-heal repel escape-rope";

static CATALOG: LazyLock<rustc_hash::FxHashMap<Item, (Kind, i64)>> = LazyLock::new(|| {
    let entries =
        ITEMS.iter().flat_map(|&(kind, list)| list.split_whitespace().map(move |entry| (kind, entry)));
    entries
        .map(|(kind, entry)| {
            let (id, price) = entry.split_once(':').unwrap_or((entry, "0"));
            (id, (kind, price.parse().unwrap()))
        })
        .collect()
});

pub fn item(id: &str) -> Option<Item> {
    CATALOG.get_key_value(id).map(|(&id, _)| id)
}

pub fn kind(item: Item) -> Kind {
    CATALOG[item].0
}

pub fn price(item: Item) -> i64 {
    CATALOG[item].1
}

pub fn stock(listed: &[String]) -> Vec<Item> {
    if listed.is_empty() {
        USUAL_STOCK.split(' ').collect()
    } else {
        listed.iter().filter_map(|id| item(id)).collect()
    }
}

pub struct Species {
    pub key: &'static str,
    /// How many in eight are female, unless it has no gender.
    pub females: Option<u8>,
    pub is_water: bool,
    pub ways: Vec<Way>,
    learnset: &'static str,
}

/// A way to evolve.
pub struct Way {
    pub into: u16,
    needs: Vec<(&'static str, &'static str)>,
}

static POKEDEX: LazyLock<Vec<Species>> = LazyLock::new(|| {
    let read_way = |text: &'static str| {
        let mut parts = text.split(',');
        let into = parts.next().unwrap().parse().unwrap();
        Way { into, needs: parts.map(|need| need.split_once('=').unwrap_or((need, ""))).collect() }
    };
    let rows = include_str!("../../../src/catalog/data/species.tsv").lines();
    rows.zip(include_str!("../../../src/catalog/data/learnsets.txt").lines())
        .map(|(row, learnset)| {
            let cells: Vec<_> = row.split('\t').collect();
            Species {
                key: cells[0],
                females: cells[2].parse().ok(),
                is_water: cells[3].split(' ').any(|kind| kind == "water"),
                ways: cells[5].split_whitespace().map(read_way).collect(),
                learnset,
            }
        })
        .collect()
});

pub fn is_species(number: u16) -> bool {
    (1..=POKEDEX.len()).contains(&number.into())
}

pub fn species(number: u16) -> &'static Species {
    &POKEDEX[usize::from(number) - 1]
}

impl Species {
    /// The moves that it has learnt by a level.
    pub fn moves(&self, level: u8) -> impl Iterator<Item = &'static str> {
        let entries = self.learnset.split_whitespace().filter_map(|entry| entry.split_once(':'));
        entries.filter(move |(_, at)| at.parse::<u8>().unwrap() <= level).map(|(key, _)| key)
    }
}

pub fn is_move_of_type(key: &str, kind: &str) -> bool {
    let start = format!("{key}\t{kind}\t");
    include_str!("../../../src/catalog/data/moves.tsv").lines().any(|row| row.starts_with(&start))
}

impl Way {
    /// What it asks under a heading such as `level`, `item` or `trade`.
    pub fn need(&self, heading: &str) -> Option<&'static str> {
        self.needs.iter().find(|&&(own, _)| own == heading).map(|&(_, value)| value)
    }

    /// The stone, or the Linking Cord, that sets it off.
    pub fn stone(&self) -> Option<Item> {
        self.need("item").or(self.need("trade").map(|_| "linking-cord"))
    }
}

/// Whether a tile of the ground looks like water.
pub fn is_blue(tile: u32) -> bool {
    static BLUE: LazyLock<Vec<u32>> = LazyLock::new(|| {
        include_str!("../../../src/catalog/data/water_tiles.txt")
            .split_whitespace()
            .map(|own| own.parse().unwrap())
            .collect()
    });
    BLUE.contains(&tile)
}
