//! Shares a draft out among files.

use super::node::{self, Node};
use super::slug::{Namer, slug};
use super::{Draft, literals};
use crate::city::{Json, OUTSIDE};

/// An `extra` with more bytes of JSON goes to a file.
const LONGEST_INLINE: usize = 240;
const MAIN: &str = "main.mist";

/// Which files to write.
pub enum Arrangement {
    /// One text, with no file beside it.
    Stream,
    /// One source of this name, with large values beside it.
    Single(String),
    /// `main.mist`, each further map in `maps/`, and large values in `data/`.
    Split,
}

/// A file, by its path from the main file's folder.
pub struct File {
    pub path: String,
    pub text: String,
}

/// The files of large `extra`s.
pub struct Attachments<'a> {
    arrangement: &'a Arrangement,
    /// The way from the source being written to the main file's folder.
    home: &'static str,
    namer: Namer,
    files: Vec<File>,
}

impl<'a> Attachments<'a> {
    pub fn new(arrangement: &'a Arrangement) -> Self {
        Self { arrangement, home: "", namer: Namer::default(), files: Vec::new() }
    }

    pub fn extra(&mut self, owner: &str, field: &str, json: &Json) -> Node {
        let compact = serde_json::to_string(json).unwrap_or_default();
        let value = match self.prefix().filter(|_| compact.len() > LONGEST_INLINE) {
            None => literals::string(&compact),
            Some(prefix) => {
                let path = format!("{prefix}{}.json", self.namer.name(&format!("{owner} {field}"), "extra"));
                let reference = literals::string(&format!("{}{path}", self.home));
                self.files.push(File { path, text: readable(json, compact) + "\n" });
                format!("from {reference}")
            }
        };
        Node::new(format!("extra {} {value}", literals::string(field)))
    }

    fn prefix(&self) -> Option<String> {
        match self.arrangement {
            Arrangement::Stream => None,
            Arrangement::Single(name) => {
                let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
                // A source reads `\` as `/`.
                Some(format!("{}.", if stem.contains('\\') { slug(stem) } else { stem.into() }))
            }
            Arrangement::Split => Some("data/".into()),
        }
    }
}

/// Indented, unless that makes it several times as long, as it would a grid.
fn readable(json: &Json, compact: String) -> String {
    let indented = serde_json::to_string_pretty(json).ok();
    indented.filter(|indented| indented.lines().count() * 8 < compact.len()).unwrap_or(compact)
}

impl Draft<'_> {
    pub fn files(mut self) -> Vec<File> {
        let mut main = self.story();
        main.extend([self.zones(), vec![self.map(OUTSIDE)]]);
        let others = OUTSIDE + 1..self.staffed.first_room;
        let (path, maps) = match self.attachments.arrangement {
            Arrangement::Split => {
                self.attachments.home = "../";
                let maps: Vec<_> = others.map(|index| self.map_file(index)).collect();
                let import = |file: &File| Node::new(format!("import {}", literals::string(&file.path)));
                main.push(maps.iter().map(import).collect());
                (MAIN, maps)
            }
            arrangement => {
                main.extend(others.map(|index| vec![self.map(index)]));
                (if let Arrangement::Single(name) = arrangement { &**name } else { MAIN }, Vec::new())
            }
        };
        let main = File { path: path.into(), text: node::text(&node::paragraphs(main)) };
        [main].into_iter().chain(maps).chain(self.attachments.files).collect()
    }

    /// The number lists the files in the order of the game, and keeps them from names like `con`, which
    /// Windows reserves.
    fn map_file(&mut self, index: usize) -> File {
        let name: String = self.names.maps[index].chars().take(40).collect();
        File { path: format!("maps/{index:02}_{name}.mist"), text: node::text(&[self.map(index)]) }
    }
}
