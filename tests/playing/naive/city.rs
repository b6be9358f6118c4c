//! A city's JSON, as plainly as it can be read.

use std::cell::RefCell;
use std::sync::LazyLock;

use serde::Deserialize;

pub type Tile = (i32, i32);

pub const DIRS: [(&str, Tile); 4] = [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))];

pub fn direction(word: &str) -> Tile {
    DIRS.into_iter().find(|&(name, _)| name == word).map_or((0, 1), |(_, dir)| dir)
}

pub fn beside((x, y): Tile, (across, down): Tile) -> Tile {
    (x + across, y + down)
}

macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default)]
        pub struct $name { $($(#[$attribute])* pub $field: $type),* }
    )*};
}

objects! {
    City {
        #[serde(rename = "interiors")] maps: Vec<Map>, start: String, zones: Vec<Zone>, story: Vec<Step>, quests: Vec<Quest>,
        #[serde(skip)] item_names: RefCell<Vec<String>>
    }
    Map {
        id: String, name: String, width: i32, height: i32, layers: Layers, solid: Vec<u32>, behavior: Vec<u32>,
        zone: Vec<u32>, gate: Vec<u32>, npcs: Vec<Npc>, doors: Vec<Door>, triggers: Vec<Trigger>, spawn: Point,
        outdoor: bool, region: Point
    }
    Layers { ground: Vec<u32>, above: Vec<u32> }
    Point { x: i32, y: i32 }
    Door { x: i32, y: i32, to: String, tx: i32, ty: i32 }
    Trigger { x: i32, y: i32, w: i32, h: i32, once: bool, after: String, until: String, actions: Vec<Action> }
    Npc {
        x: i32, y: i32, sprite: String, dir: String, role: String, wander: bool, path: Option<Patrol>, approach: bool,
        hidden: bool, grow: Option<f64>, field: String, creature: Option<Pokemon>, gift: Option<Gift>,
        script: Script, shop: Vec<String>, trainer: Trainer, story: Part
    }
    Patrol { points: Vec<Point> }
    Pokemon { species: u16, level: i64, method: String, rod: String }
    Gift { item: String, count: i64 }
    Script { once: bool, actions: Vec<Action> }
    Trainer { team: Vec<Pokemon>, gym: bool, badge: String }
    Part { after: String, until: String, requires: String, completes: String, done: String, reward: Reward }
    Reward { species: u16, balls: i64, potions: i64, money: i64 }
    Action {
        r#do: String, who: serde_json::Value, steps: Vec<String>, dir: String, item: String, count: i64, amount: i64,
        species: serde_json::Value, step: String, to: String, x: i32, y: i32, check: Check,
        #[serde(alias = "yes")] then: Vec<Action>, #[serde(alias = "no")] r#else: Vec<Action>
    }
    Check { has: String, item: String, count: i64, amount: i64, species: u16, step: String }
    Zone { creatures: Vec<Pokemon> }
    Step { id: String, n: u32, quest: String }
    Quest { id: String, name: String, after: String }
}

/// The columns of the Pokédex table: key, name, types, abilities, evolutions.
static DEX: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    include_str!("../../../src/catalog/data/species.tsv")
        .lines()
        .map(|line| line.split('\t').collect())
        .collect()
});

pub fn dex(species: u16, column: usize) -> &'static str {
    DEX[usize::from(species) - 1].get(column).copied().unwrap_or_default()
}

impl City {
    pub fn read(json: &[u8]) -> Self {
        let mut city: Self = serde_json::from_slice(json).unwrap();
        let outside = Map { id: String::new(), outdoor: true, ..serde_json::from_slice(json).unwrap() };
        city.maps.insert(0, outside);
        city
    }

    pub fn map(&self, id: &str) -> usize {
        self.maps.iter().position(|map| map.id == id).unwrap()
    }

    pub fn step(&self, id: &str) -> Option<u16> {
        self.story.iter().position(|step| step.id == id).map(|position| position as u16)
    }

    /// Those of a quest, or with `""` of the main story.
    pub fn steps_of(&self, quest: &str) -> Vec<u16> {
        (0..).zip(&self.story).filter(|(_, step)| step.quest == quest).map(|(position, _)| position).collect()
    }

    pub fn item(&self, name: &str) -> u8 {
        let mut names = self.item_names.borrow_mut();
        names.iter().position(|known| known == name).unwrap_or_else(|| {
            names.push(name.into());
            names.len() - 1
        }) as u8
    }

    pub fn actions(&self) -> Vec<&Action> {
        let scripts = self.maps.iter().flat_map(|map| &map.npcs).flat_map(|npc| &npc.script.actions);
        let mut actions: Vec<_> = scripts
            .chain(self.maps.iter().flat_map(|map| &map.triggers).flat_map(|trigger| &trigger.actions))
            .collect();
        let mut next = 0;
        while let Some(&action) = actions.get(next) {
            actions.extend(action.then.iter().chain(&action.r#else));
            next += 1;
        }
        actions
    }

    /// Of an item, or with `""` of money. More than is ever asked for changes nothing, unless some is taken.
    pub fn most_worth_having(&self, item: &str) -> i64 {
        let actions = self.actions();
        let is_taken =
            actions.iter().any(|action| action.item == item && (action.r#do == "take" || action.amount < 0));
        let asked = actions
            .iter()
            .map(|action| &action.check)
            .filter(|check| check.item == item)
            .map(|check| check.count.max(check.amount));
        if is_taken { i64::MAX } else { asked.fold(1, i64::max) }
    }
}

impl Map {
    pub fn has(&self, (x, y): Tile) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn get(&self, grid: &[u32], at: Tile) -> u32 {
        if self.has(at) { grid[(at.1 * self.width + at.0) as usize] } else { 0 }
    }

    pub fn is_floor(&self, at: Tile) -> bool {
        self.has(at) && self.get(&self.solid, at) == 0
    }

    pub fn ledge(&self, at: Tile) -> Option<Tile> {
        (1..)
            .zip(["down", "up", "left", "right"])
            .find(|&(value, _)| value == self.get(&self.behavior, at))
            .map(|(_, word)| direction(word))
    }

    pub fn push(&self, at: Tile) -> Option<Tile> {
        (7..).zip(DIRS).find(|&(value, _)| value == self.get(&self.behavior, at)).map(|(_, (_, dir))| dir)
    }

    pub fn is_surf(&self, at: Tile) -> bool {
        self.get(&self.behavior, at) == 5
    }

    pub fn is_ice(&self, at: Tile) -> bool {
        self.get(&self.behavior, at) == 6
    }

    pub fn is_counter(&self, at: Tile) -> bool {
        self.get(&self.behavior, at) == 11
    }
}

impl Npc {
    pub fn is_thing(&self) -> bool {
        self.role == "item" || self.role == "obstacle"
    }

    pub fn is_sign(&self) -> bool {
        self.sprite.is_empty() && self.creature.is_none() && !self.is_thing()
    }

    pub fn roams(&self) -> bool {
        (self.wander || self.path.is_some()) && !self.is_thing() && !self.is_sign() && self.role != "raid"
    }

    pub fn is_trainer(&self) -> bool {
        self.role == "trainer" && !self.trainer.team.is_empty()
    }
}
