//! A city's JSON, as plainly as it can be read.

use serde::Deserialize;
use serde_json::Value;

pub type Tile = (i32, i32);

pub const UP: Tile = (0, -1);
pub const DOWN: Tile = (0, 1);
pub const LEFT: Tile = (-1, 0);
pub const RIGHT: Tile = (1, 0);
pub const DIRS: [(&str, Tile); 4] = [("up", UP), ("down", DOWN), ("left", LEFT), ("right", RIGHT)];

pub fn direction(word: &str) -> Option<Tile> {
    DIRS.into_iter().find(|&(name, _)| name == word).map(|(_, dir)| dir)
}

pub fn beside((x, y): Tile, (across, down): Tile) -> Tile {
    (x + across, y + down)
}

pub fn reverse((across, down): Tile) -> Tile {
    (-across, -down)
}

pub fn distance(from: Tile, to: Tile) -> i32 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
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
        #[serde(rename = "interiors")] maps: Vec<Map>, start: String, zones: Vec<Zone>, story: Vec<Step>,
        quests: Vec<Quest>, rules: Rules
    }
    Rules { caps: Vec<u8>, followers: Option<bool>, partner: Option<bool> }
    Map {
        id: String, width: i32, height: i32, layers: Layers, solid: Vec<u32>, behavior: Vec<u32>,
        zone: Vec<u32>, gate: Vec<u32>, npcs: Vec<Npc>, doors: Vec<Door>, triggers: Vec<Trigger>,
        spawn: Point, outdoor: bool, region: Point, r#type: String, time: String
    }
    Layers { ground: Vec<u32>, decor: Vec<u32>, above: Vec<u32> }
    Point { x: i32, y: i32 }
    Door { x: i32, y: i32, to: String, tx: i32, ty: i32 }
    Trigger {
        id: String, x: i32, y: i32, w: i32, h: i32, once: bool, after: String, until: String,
        actions: Vec<Action>
    }
    Npc {
        x: i32, y: i32, sprite: String, dir: String, dialogue: String, role: Role, wander: bool, path: Patrol,
        approach: bool, hidden: bool, grow: f64, field: String, creature: Option<Creature>, gift: Gift,
        script: Script, shop: Vec<String>, trainer: Trainer, story: Part
    }
    Patrol { points: Vec<Point>, r#loop: bool }
    Creature { species: u16, level: u8 }
    Gift { item: String, count: i64 }
    Script { once: bool, actions: Vec<Action> }
    Trainer { team: Vec<Creature>, gym: bool }
    Part { after: String, until: String, requires: String, completes: String, done: String, reward: Reward }
    Reward { species: u16, level: Option<u8>, balls: i64, potions: i64, money: i64 }
    Action {
        r#do: String, who: Value, steps: Vec<String>, dir: String, item: String, count: i64, amount: i64,
        species: Value, level: u8, step: String, to: String, x: i32, y: i32, check: Check,
        #[serde(alias = "yes")] then: Vec<Action>, #[serde(alias = "no")] r#else: Vec<Action>
    }
    Check { has: String, item: String, count: i64, amount: i64, species: u16, step: String }
    Zone { creatures: Vec<Dweller> }
    Dweller { species: u16, min: u8, max: u8, method: Option<String>, time: String, rod: String }
    Step { id: String, n: u32, quest: String }
    Quest { id: String, name: String, after: String }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Trainer,
    Healer,
    Shop,
    Daycare,
    Wild,
    Raid,
    Item,
    Obstacle,
    #[default]
    #[serde(other)]
    Talk,
}

impl City {
    /// The outside map comes first, with the id that doors use for it.
    pub fn read(json: &[u8]) -> Self {
        let mut city: Self = serde_json::from_slice(json).unwrap();
        let outside = Map { id: String::new(), outdoor: true, ..serde_json::from_slice(json).unwrap() };
        city.maps.insert(0, Map { region: Point::default(), ..outside });
        for map in &mut city.maps {
            map.crown_trees();
        }
        city
    }

    pub fn map(&self, id: &str) -> Option<usize> {
        self.maps.iter().position(|map| map.id == id)
    }

    /// Those of a quest, or with `""` of the main story.
    pub fn steps_of(&self, quest: &str) -> Vec<&str> {
        let is_known = |id: &str| self.quests.iter().any(|quest| quest.id == id);
        let belongs =
            |step: &&Step| if is_known(&step.quest) { step.quest == quest } else { quest.is_empty() };
        self.story.iter().filter(belongs).map(|step| &*step.id).collect()
    }

    pub fn npcs(&self) -> impl Iterator<Item = &Npc> {
        self.maps.iter().flat_map(|map| &map.npcs)
    }

    /// Those of every cutscene, at any depth.
    pub fn actions(&self) -> Vec<&Action> {
        let triggers = self.maps.iter().flat_map(|map| &map.triggers).flat_map(|trigger| &trigger.actions);
        let mut actions: Vec<_> = self.npcs().flat_map(|npc| &npc.script.actions).chain(triggers).collect();
        let mut next = 0;
        while let Some(&action) = actions.get(next) {
            actions.extend(action.then.iter().chain(&action.r#else));
            next += 1;
        }
        actions
    }

    pub fn cap(&self, badges: usize) -> u8 {
        self.rules.caps.get(badges).or(self.rules.caps.last()).copied().unwrap_or(100)
    }
}

impl Map {
    /// Import draws a crown over each round tree, and takes it away again where it covers another's trunk.
    fn crown_trees(&mut self) {
        let (row, Layers { above, decor, .. }) = (self.width as usize, &mut self.layers);
        for (top, trunk, crown) in [(212, 325, 99), (213, 326, 100)] {
            for tile in row..above.len().saturating_sub(row) {
                if above[tile] == top && decor[tile + row] == trunk && above[tile - row] == 0 {
                    above[tile - row] = crown;
                }
            }
        }
        for (above, decor) in above.iter_mut().zip(decor) {
            if matches!((*above, *decor), (99, 325) | (100, 326)) {
                *above = 0;
            }
        }
    }

    pub fn has(&self, (x, y): Tile) -> bool {
        x >= 0 && y >= 0 && x < self.width && y < self.height
    }

    pub fn get(&self, grid: &[u32], at: Tile) -> u32 {
        if self.has(at) { grid.get((at.1 * self.width + at.0) as usize).copied().unwrap_or(0) } else { 0 }
    }

    pub fn is_solid(&self, at: Tile) -> bool {
        self.get(&self.solid, at) != 0
    }

    pub fn ledge(&self, at: Tile) -> Option<Tile> {
        match self.get(&self.behavior, at) {
            1 => Some(DOWN),
            2 => Some(UP),
            3 => Some(LEFT),
            4 => Some(RIGHT),
            _ => None,
        }
    }

    pub fn is_surf(&self, at: Tile) -> bool {
        self.get(&self.behavior, at) == 5
    }

    pub fn is_ice(&self, at: Tile) -> bool {
        self.get(&self.behavior, at) == 6
    }

    pub fn arrow(&self, at: Tile) -> Option<Tile> {
        match self.get(&self.behavior, at) {
            7 => Some(UP),
            8 => Some(DOWN),
            9 => Some(LEFT),
            10 => Some(RIGHT),
            _ => None,
        }
    }

    pub fn is_counter(&self, at: Tile) -> bool {
        self.get(&self.behavior, at) == 11
    }

    /// What an Escape Rope goes by.
    pub fn is_open_air(&self) -> bool {
        if self.r#type.is_empty() { self.outdoor } else { self.r#type == "outdoor" }
    }
}

impl Point {
    pub fn tile(&self) -> Tile {
        (self.x, self.y)
    }
}

impl Npc {
    pub fn home(&self) -> Tile {
        (self.x, self.y)
    }

    pub fn facing(&self) -> Tile {
        direction(&self.dir).unwrap_or(DOWN)
    }

    /// Whether they have a body that can turn and walk. Signs, items and obstacles have none.
    pub fn is_figure(&self) -> bool {
        !matches!(self.role, Role::Item | Role::Obstacle)
            && (!self.sprite.is_empty() || self.creature.is_some())
    }

    pub fn roams(&self) -> bool {
        self.is_figure() && (self.wander || !self.path.points.is_empty())
    }

    pub fn has_team(&self) -> bool {
        self.role == Role::Trainer && !self.trainer.team.is_empty()
    }

    pub fn hm(&self) -> &'static str {
        match &*self.field {
            "strength" => "hm-strength",
            "smash" => "hm-rock-smash",
            _ => "hm-cut",
        }
    }
}

impl Action {
    /// The species of a `pokemon`, or those of a `starter`.
    pub fn offered(&self) -> Vec<u16> {
        let numbers = self.species.as_array().map_or(std::slice::from_ref(&self.species), Vec::as_slice);
        numbers.iter().filter_map(Value::as_u64).map(|number| number as u16).collect()
    }
}
