//! Random cities such as the editor could export, with any grids and any texts.

use serde_json::{Value, json};

use crate::support::Random;

const TEXTS: [&str; 20] = [
    "",
    "Pond",
    "Pond",
    "pond!",
    "Player",
    "all",
    "At",
    "else",
    "101",
    "Skitty",
    "Old \"Tam\" \\ co",
    "One\n\nTwo",
    "\n\n\nlate\r\n",
    "bell\u{7}\u{202e}\t\u{0}",
    "マサラ タウン",
    "Ærøskøbing",
    "“curly” it’s",
    "🌊",
    "// { | } ;",
    "İß ǅ ½ ﷺ",
];
/// Tiles that brushes paint, parts of patches, trees and buildings, and some from the editor's sheets.
const TILES: [u32; 24] = [
    0,
    114,
    207,
    4978,
    2608,
    4975,
    2375,
    659,
    206,
    95,
    546,
    1901,
    2488,
    2489,
    2602,
    2715,
    212,
    213,
    325,
    326,
    23,
    10_001,
    20_345,
    4_000_000_000,
];
const DIRS: [&str; 4] = ["up", "down", "left", "right"];
const ITEMS: [&str; 3] = ["potion", "poke-ball", "hm-cut"];

struct Maker {
    random: Random,
    /// As doors refer to them, with their sizes.
    maps: Vec<(String, usize, usize)>,
    steps: Vec<String>,
}

pub fn city(seed: u64) -> Value {
    let mut random = Random::new(seed);
    let map = |index| {
        let id = if index == 0 {
            String::new()
        } else {
            format!("{}{index}", random.pick(&["map", "big_hall_", "a b-"]))
        };
        (id, random.within(6..=20), random.within(6..=16))
    };
    let maps = (0..1 + seed as usize % 5).map(map).collect();
    let steps =
        (0..random.below(5)).map(|index| format!("{}{index}", random.pick(&["step", "É "]))).collect();
    Maker { random, maps, steps }.city()
}

impl Maker {
    fn city(&mut self) -> Value {
        let mut city = self.map(0);
        city["id"] = json!("k3x9q2");
        city["author"] = self.text();
        city["zones"] = (0..2).map(|_| self.zone()).collect();
        city["quests"] = json!([{ "id": "q-1", "name": self.text() }]);
        city["story"] = (0..self.steps.len()).map(|index| self.step(index)).collect();
        city["interiors"] = (1..self.maps.len()).map(|index| self.map(index)).collect();
        city["intro"] = json!({ "speech": "Hello!", "professor": "birch" });
        city["tilesets"] = self.list(4, |_| json!({ "id": "t", "name": "T", "url": "data:".repeat(30), "tile": 16, "columns": 8, "rows": 9 }));
        city["sprites"] = json!([{ "id": "me", "name": self.text(), "url": "/me.png", "kind": "person", "layout": "rpgxp", "w": 32, "h": 48 }]);
        city["music"] = self.random.pick(&[json!({}), json!({ "town": "/town.ogg" })]);
        city
    }

    fn text(&mut self) -> Value {
        json!(self.random.pick(&TEXTS))
    }

    fn list(&mut self, most: usize, mut entry: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.random.below(most + 1)).map(|_| entry(self)).collect()
    }

    fn some_step(&mut self) -> Value {
        if self.steps.is_empty() { Value::Null } else { json!(self.random.pick(&self.steps)) }
    }

    fn species(&mut self) -> usize {
        self.random.pick(&[300, 300, 122, 29, 1025])
    }

    fn zone(&mut self) -> Value {
        let creatures = self.list(
            5,
            |maker| json!({ "species": maker.species(), "min": 3, "max": maker.random.within(3..=4) }),
        );
        let rate = self.random.within(1..=999) as f64 / 1000.0;
        json!({ "name": self.text(), "rate": rate, "color": self.random.within(1..=0xff_ffff), "creatures": creatures })
    }

    /// Numbered backwards, with gaps.
    fn step(&mut self, index: usize) -> Value {
        let quest = self.random.percent(30).then_some("q-1");
        let mut step = json!({ "id": self.steps[index], "n": 9 - index * 2, "name": self.text(), "blocked": self.text() });
        if let Some(quest) = quest {
            step["quest"] = json!(quest);
        }
        step
    }

    fn map(&mut self, index: usize) -> Value {
        let (id, width, height) = self.maps[index].clone();
        let gates: Vec<_> = (0..self.steps.len() as u32).map(|index| 9 - index * 2).chain([0]).collect();
        let mut grid = |values: &[u32]| self.grid(width, height, values);
        let layers = json!({ "ground": grid(&TILES), "decor": grid(&TILES), "above": grid(&TILES) });
        let mut map = json!({
            "v": 1, "updated": 1_700_000_000_000_u64, "id": id, "width": width, "height": height, "layers": layers,
            "solid": grid(&[0, 1, 7]), "behavior": grid(&[0, 1, 3, 5, 6, 8, 11]), "zone": grid(&[0, 1, 2]),
            "gate": grid(&gates),
        });
        let people = self.random.below(5);
        map["name"] = self.text();
        map["spawn"] = self.tile(index);
        map["doors"] = self.list(3, |maker| maker.door(index));
        map["npcs"] = (0..people).map(|_| self.npc(index, people)).collect();
        map["triggers"] = self.list(2, |maker| maker.trigger(index, people));
        if index > 0 && self.random.percent(50) {
            let beside = [json!({ "x": self.maps[0].1, "y": 2 }), json!({ "x": -3, "y": -(height as i64) })];
            let apart = json!({ "x": index * 50, "y": 90 });
            (map["outdoor"], map["region"]) = (json!(true), beside.get(index - 1).unwrap_or(&apart).clone());
        }
        map
    }

    /// Rectangles over a fill, with no noise, a little or nothing but.
    fn grid(&mut self, width: usize, height: usize, values: &[u32]) -> Vec<u32> {
        let random = &mut self.random;
        let mut cells = vec![if random.percent(70) { 0 } else { random.pick(values) }; width * height];
        for _ in 0..random.below(6) {
            let (x, y, value) = (random.below(width), random.below(height), random.pick(values));
            let (right, bottom) = (random.within(x + 1..=width), random.within(y + 1..=height));
            (y..bottom).for_each(|y| cells[y * width + x..y * width + right].fill(value));
        }
        let noise = random.pick(&[0, 0, 4, 100]);
        cells.into_iter().map(|cell| if random.percent(noise) { random.pick(values) } else { cell }).collect()
    }

    fn tile(&mut self, map: usize) -> Value {
        json!({ "x": self.random.below(self.maps[map].1), "y": self.random.below(self.maps[map].2) })
    }

    fn door(&mut self, map: usize) -> Value {
        let (mut door, to) = (self.tile(map), self.random.below(self.maps.len()));
        if self.random.percent(40) {
            door = json!({ "x": self.maps[map].1 / 2, "y": self.maps[map].2 - 1 });
        }
        let arrival = if self.random.percent(70) { json!({ "x": -1, "y": -1 }) } else { self.tile(to) };
        door["to"] = json!(self.maps[to].0);
        (door["tx"], door["ty"]) = (arrival["x"].clone(), arrival["y"].clone());
        door
    }

    fn npc(&mut self, map: usize, people: usize) -> Value {
        let mut npc = self.tile(map);
        let creature = json!({ "species": self.species(), "level": 5, "look": "me" });
        let trainer = json!({ "team": [{ "species": 122, "level": 9, "shiny": true }], "gym": false, "badge": "", "defeat": self.text() });
        let own = self.random.pick(&[
            json!({ "role": "talk", "sprite": "custom:me", "portrait": "sprite:custom:me", "mood": { "shy": [1, null] } }),
            json!({ "role": "talk", "sprite": "" }),
            json!({ "role": "talk", "sprite": "", "creature": creature }),
            json!({ "role": "wild", "sprite": "", "creature": creature }),
            json!({ "role": "trainer", "sprite": "lass", "trainer": trainer, "portrait": "data:image/png;base64,AA" }),
            json!({ "role": "item", "sprite": "", "gift": { "item": "potion", "count": 2 }, "hidden": true, "grow": 1.5 }),
            json!({ "role": "shop", "sprite": "shopkeeper_m", "shop": ["repel"] }),
        ]);
        own.as_object().unwrap().iter().for_each(|(key, value)| npc[key] = value.clone());
        (npc["name"], npc["dialogue"]) = (self.text(), self.text());
        (npc["dir"], npc["wander"]) = (json!(self.random.pick(&DIRS)), json!(self.random.percent(20)));
        if self.random.percent(40) {
            npc["script"] = json!({ "actions": self.actions(people, 3), "once": self.random.percent(50) });
        }
        npc
    }

    fn trigger(&mut self, map: usize, people: usize) -> Value {
        let at = self.tile(map);
        json!({
            "id": format!("e{}", self.random.below(1 << 30)), "x": at["x"], "y": at["y"], "w": 1, "h": 1, "name": self.text(),
            "once": self.random.percent(50), "until": self.some_step(), "actions": self.actions(people, 4),
        })
    }

    fn actions(&mut self, people: usize, depth: usize) -> Value {
        self.list(2, |maker| maker.action(people, depth))
    }

    fn action(&mut self, people: usize, depth: usize) -> Value {
        let who = (people > 0 && self.random.percent(70)).then(|| self.random.below(people));
        let actor = who.map_or(json!("player"), |who| json!(who));
        let (step, to) = (self.some_step(), self.random.below(self.maps.len()));
        let arrival = self.tile(to);
        match self.random.below(if depth == 0 { 6 } else { 11 }) {
            0 if !step.is_null() => json!({ "do": "step", "step": step }),
            0 | 1 => json!({ "do": "say", "text": self.text(), "who": who }),
            2 => {
                json!({ "do": "move", "who": actor, "steps": self.list(4, |maker| json!(maker.random.pick(&DIRS))) })
            }
            3 => json!({ "do": "warp", "to": self.maps[to].0, "x": arrival["x"], "y": arrival["y"] }),
            4 => json!({ "do": "money", "amount": self.random.pick(&[-5, 0, 70]) }),
            5 => json!({ "do": "heal" }),
            6 => {
                json!({ "do": "ask", "text": self.text(), "yes": self.actions(people, depth - 1), "no": self.actions(people, depth - 1) })
            }
            _ => {
                let check = json!({ "has": "item", "item": self.random.pick(&ITEMS), "count": self.random.within(1..=2) });
                json!({ "do": "if", "check": check, "then": self.actions(people, depth - 1), "else": self.actions(people, depth - 1) })
            }
        }
    }
}
