//! Random edits to the examples. Whatever survives an edit keeps its save key, and no key ever changes hands.
//!
//! The test knows who is who by a `tag` that it gives each person with `extra`, and that mistc does not look at.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;

use regex_lite::Regex;
use serde_json::Value;

use crate::support::{Game, Random, rounds};

const EDITS_IN_A_ROW: usize = 14;
const STAMP: &str = "stamp lookout 1x1 { item max_repel at 0,0 hidden; trigger glance at 0,0 { heal } }\n";
const ALLOWED: &str = "impossible_step,story_cycle,unfinishable,softlock";

type Edit = fn(&mut Editor) -> Option<()>;

const EDITS: [(&str, Edit); 9] = [
    ("add", Editor::add),
    ("remove", Editor::remove),
    ("reorder", Editor::reorder),
    ("from", Editor::add_phase),
    ("reword", Editor::reword),
    ("nudge", Editor::nudge),
    ("retitle", Editor::retitle),
    ("move to another file", Editor::move_to_file),
    ("stamp", Editor::stamp),
];

struct Editor {
    game: Game,
    /// As it was last compiled.
    city: Value,
    random: Random,
    serial: usize,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn maps(city: &Value) -> impl Iterator<Item = &Value> {
    [city].into_iter().chain(list(&city["interiors"]))
}

/// The statements that start with one of some words at a depth, each with its block and its line end.
fn statements(text: &str, depth: usize, words: &str) -> Vec<Range<usize>> {
    let indent = "  ".repeat(depth);
    let pattern = format!(r"(?m)^{indent}(?:{words}) .*\n(?:(?:{indent}  .*)?\n)*(?:{indent}\}}\n)?");
    Regex::new(&pattern).unwrap().find_iter(text).map(|found| found.range()).collect()
}

const THINGS: &str = "person|trainer|sign|item|wild|pokemon|obstacle|healer|shop";
const MAPS: &str = "city|map|room|cave";

impl Editor {
    fn new(mut game: Game, seed: u64) -> Self {
        let mut serial = 0;
        for (_, text) in &mut game.files {
            let in_maps = statements(text, 0, MAPS);
            for Range { start, end } in statements(text, 1, THINGS).into_iter().rev() {
                if in_maps.iter().any(|map| map.contains(&start)) {
                    serial += 1;
                    let at = start + text[start..end].find(" at ").unwrap();
                    text.insert_str(at, &format!(" extra \"tag\" \"{serial}\""));
                }
            }
        }
        game.files[0].1 += STAMP;
        Self { city: game.city(), game, random: Random::new(seed), serial }
    }

    fn pick(&mut self, depth: usize, words: &str) -> Option<(&mut String, Range<usize>)> {
        let files = self.game.files.iter().enumerate();
        let all: Vec<_> = files
            .flat_map(|(file, (_, text))| {
                statements(text, depth, words).into_iter().map(move |range| (file, range))
            })
            .collect();
        let (file, range) = (!all.is_empty()).then(|| self.random.pick(&all))?;
        Some((&mut self.game.files[file].1, range))
    }

    /// Writes a line at the top of the outside map, above all its people, with `TILE` for a free one.
    fn insert(&mut self, line: &str) -> Option<()> {
        let (width, solid) = (self.city["width"].as_u64()? as usize, list(&self.city["solid"]));
        let is_taken = |tile: usize| {
            list(&self.city["npcs"]).iter().any(|npc| npc["x"] == tile % width && npc["y"] == tile / width)
        };
        let free: Vec<_> = (0..solid.len()).filter(|&tile| solid[tile] == 0 && !is_taken(tile)).collect();
        let tile = self.random.pick(&free);
        self.serial += 1;
        let line = line
            .replace("TILE", &format!("{},{}", tile % width, tile / width))
            .replace('N', &self.serial.to_string());
        let (text, city) = self.pick(0, "city")?;
        text.insert_str(city.start + text[city].find('\n')? + 1, &format!("  {line}\n"));
        Some(())
    }

    fn add(&mut self) -> Option<()> {
        let line = self.random.pick(&[
            r#"sign extra "tag" "N" at TILE say "Sign N.""#,
            r#"item potion extra "tag" "N" at TILE"#,
            r#"person pN lass extra "tag" "N" at TILE gift repel say "Take it.""#,
            r#"trainer tN hiker extra "tag" "N" at TILE { say "Go!"; team geodude 4; defeat "Oh." }"#,
            "trigger eN at TILE { heal }",
        ]);
        self.insert(line)
    }

    fn stamp(&mut self) -> Option<()> {
        self.insert("lookout at TILE")
    }

    fn remove(&mut self) -> Option<()> {
        let (text, range) = self.pick(1, &format!("{THINGS}|trigger"))?;
        text.replace_range(range, "");
        Some(())
    }

    /// Moves a person or a trigger to the top of their map, or a step to the top of its file.
    fn reorder(&mut self) -> Option<()> {
        let is_step = self.random.percent(20);
        let (text, range) =
            if is_step { self.pick(0, "step") } else { self.pick(1, &format!("{THINGS}|trigger")) }?;
        let top = match statements(text, 0, MAPS).into_iter().find(|map| map.contains(&range.start)) {
            Some(map) => map.start + text[map].find('\n')? + 1,
            None if is_step => 0,
            None => return None,
        };
        let statement: String = text.drain(range).collect();
        text.insert_str(top, &statement);
        Some(())
    }

    fn add_phase(&mut self) -> Option<()> {
        let step = self.random.pick(list(&self.city["story"]))["id"].as_str()?.to_owned();
        self.serial += 1;
        let phase = format!("from {step} say \"Later {}.\"", self.serial);
        let (text, range) = self.pick(1, "person|trainer")?;
        let end = range.start + text[range.clone()].trim_end().len();
        match text[range].trim_end() {
            written if written.contains("from ") || written.contains("//") => return None,
            written if written.ends_with("\n  }") => text.insert_str(end - 1, &format!("  {phase}\n  ")),
            written if written.ends_with('}') => text.insert_str(end - 1, &format!("; {phase} ")),
            _ => text.insert_str(end, &format!(" {{ {phase} }}")),
        }
        Some(())
    }

    fn reword(&mut self) -> Option<()> {
        let (text, range) = self.pick(1, "sign")?;
        let at = range.start + text[range.clone()].find(" at ")?;
        text.insert_str(at + text[at..range.end].find('"')? + 1, "Now: ");
        Some(())
    }

    fn nudge(&mut self) -> Option<()> {
        let (text, range) = self.pick(1, THINGS)?;
        let column = Regex::new(r" at (\d+),").unwrap().captures(&text[range.clone()])?.get(1)?;
        let moved = (column.as_str().parse::<u32>().ok()? + 1).to_string();
        text.replace_range(range.start + column.start()..range.start + column.end(), &moved);
        Some(())
    }

    fn retitle(&mut self) -> Option<()> {
        self.serial += 1;
        let title = format!("$1 \"Title {}\"", self.serial);
        let words = self.random.pick(&["city", MAPS]);
        let (text, range) = self.pick(0, words)?;
        let retitled =
            Regex::new(r#"^(\w+ \w+)( "[^"]*")?"#).unwrap().replace(&text[range.clone()], title).into_owned();
        text.replace_range(range, &retitled);
        Some(())
    }

    /// Its import comes first, which also changes the order of the maps.
    fn move_to_file(&mut self) -> Option<()> {
        self.serial += 1;
        let name = format!("moved_{}.mist", self.serial);
        let (text, range) = self.pick(0, "room|cave|step")?;
        let moved = text.drain(range).collect();
        self.game.files[0].1.insert_str(0, &format!("import \"{name}\"\n"));
        self.game.files.push((name, moved));
        Some(())
    }
}

/// Those with no tag are later phases, staff and copies of the stamp, which no edit changes.
fn identity(npc: &Value) -> String {
    match &npc["tag"] {
        Value::Null if npc["role"] == "item" => format!("item at {},{}", npc["x"], npc["y"]),
        Value::Null => format!("{} {} {}", npc["name"], npc["role"], npc["dialogue"]),
        tag => format!("tag {tag}"),
    }
}

/// Each save key with its owner, as DreamMist builds them.
fn owners(city: &Value) -> BTreeMap<String, String> {
    let mut owners = BTreeMap::new();
    let game = &city["id"];
    for map in maps(city) {
        for (index, npc) in list(&map["npcs"]).iter().enumerate().filter(|(_, npc)| npc["x"] != -1) {
            owners.insert(format!("{game}:{}/{index}", map["id"]), identity(npc));
        }
        for trigger in list(&map["triggers"]) {
            let owner = format!("trigger {} at {},{}", trigger["name"], trigger["x"], trigger["y"]);
            assert!(owners.insert(format!("{game}:{}/event:{}", map["id"], trigger["id"]), owner).is_none());
        }
    }
    for step in list(&city["story"]) {
        owners.insert(format!("{game}:step:{}", step["id"]), format!("step {}", step["name"]));
    }
    owners
}

/// Whom the actions of each script are about.
fn actors(city: &Value) -> BTreeSet<(String, Vec<String>)> {
    let who = Regex::new(r#""who":(\d+)"#).unwrap();
    let mut all = BTreeSet::new();
    for map in maps(city) {
        let scripts = list(&map["npcs"]).iter().map(|npc| &npc["script"]["actions"]);
        for actions in scripts.chain(list(&map["triggers"]).iter().map(|trigger| &trigger["actions"])) {
            let text = actions.to_string();
            let actors = who
                .captures_iter(&text)
                .map(|found| identity(&map["npcs"][found[1].parse::<usize>().unwrap()]));
            all.insert((who.replace_all(&text, "").into_owned(), actors.collect()));
        }
    }
    all.retain(|(_, actors): &(_, Vec<_>)| !actors.is_empty());
    all
}

#[test]
fn whatever_survives_an_edit_keeps_its_save_key() {
    let (examples, mut made) = (Game::examples(), BTreeMap::new());
    for seed in 0..rounds(12) {
        let mut editor = Editor::new(examples[seed as usize % examples.len()].clone(), seed);
        let (folder, main) = (editor.game.saved(), editor.game.main().to_owned());
        let compile = |game: &Game| {
            for (name, text) in &game.files {
                fs::write(folder.path(name), text).unwrap();
            }
            let is_written = folder.run(&[&main, "-o", "out.json", "--allow", ALLOWED]).code == Some(0);
            is_written.then(|| serde_json::from_slice::<Value>(&folder.bytes("out.json")).unwrap())
        };
        let mut ever = owners(&compile(&editor.game).unwrap());
        for _ in 0..EDITS_IN_A_ROW {
            let ((name, edit), before) = (editor.random.pick(&EDITS), editor.game.clone());
            // An edit that breaks the game, as by removing someone whom a script names, is taken back.
            let Some(city) = edit(&mut editor).and_then(|()| compile(&editor.game)) else {
                editor.game = before;
                continue;
            };
            let (old, new) = (owners(&editor.city), owners(&city));
            let context = format!("seed {seed}, after `{name}`");
            for (key, owner) in &old {
                let count =
                    |owners: &BTreeMap<_, String>| owners.values().filter(|other| *other == owner).count();
                assert!(
                    count(&new) < count(&old) || new.get(key) == Some(owner),
                    "{context}: {owner} has lost {key}"
                );
            }
            for (key, owner) in new {
                assert_eq!(*ever.entry(key.clone()).or_insert(owner.clone()), owner, "{context}: {key}");
            }
            assert_eq!(actors(&city), actors(&editor.game.city()), "{context}");
            *made.entry(name).or_insert(0) += 1;
            editor.city = city;
        }
    }
    println!("{made:?}");
    assert!(made.len() == EDITS.len() && made.values().all(|&count| count >= 5), "{made:?}");
}
