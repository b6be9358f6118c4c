//! Players' saves stay valid from one version of a game to the next.

mod lock_files;
mod random_edits;
mod returning;
mod versions;

use serde_json::Value;

use crate::support::Folder;

const LOCK: &str = "town.mist.lock";
const CITY: &str = "town.city.json";

/// A game that is compiled again and again in one folder.
struct Author(Folder);

impl Author {
    fn new() -> Self {
        Self(Folder::new())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path(name), bytes).unwrap();
    }

    #[track_caller]
    fn compile(&self, source: &str) -> Value {
        self.write("town.mist", source);
        self.0.run(&["town.mist"]).assert(0, "wrote");
        self.city()
    }

    fn city(&self) -> Value {
        serde_json::from_slice(&self.0.bytes(CITY)).unwrap()
    }
}

/// A town with these lines in it.
fn town(lines: &[&str]) -> String {
    format!("city town 20x16 spawn 10,14 {{\n{}\n}}\n", lines.join("\n"))
}

/// Who has each index of a map: by their words, or else by what they hold.
fn cast(map: &Value) -> Vec<&str> {
    fn word(npc: &Value) -> &str {
        match npc["dialogue"].as_str().unwrap() {
            _ if npc["x"] == -1 => "-",
            "" => npc["gift"]["item"].as_str().unwrap(),
            dialogue => dialogue,
        }
    }
    map["npcs"].as_array().unwrap().iter().map(word).collect()
}

const SIGN: &str = r#"sign at 1,1 "sign""#;
const ANN: &str = r#"person ann lass at 3,1 gift potion say "ann""#;
const BO: &str = r#"trainer bo hiker at 5,1 { say "bo"; team geodude 4; defeat "Oh." }"#;
const BALL: &str = "item repel at 7,1";
