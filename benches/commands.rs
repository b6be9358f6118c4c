//! Timing the other commands, beside what they can be measured against.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::process::side_by_side;
use crate::{Game, MISTC};

const PARSE: &str = "JSON.parse(require('fs').readFileSync('city.json', 'utf8'))";

pub fn print<'g>(games: impl Iterator<Item = &'g Game>, scratch: &Path) {
    for game in games {
        let file = game.file.to_str().unwrap();
        write_edited_city(file, scratch);
        let commands = [
            ("compile, over its earlier output", vec![MISTC, file, "-o", "city.json"]),
            ("`cat` the city to a file", vec!["sh", "-c", "exec cat city.json >copy.json"]),
            ("`check` the city", vec![MISTC, "check", "city.json"]),
            ("`check` the source", vec![MISTC, "check", file]),
            ("`diff` of the source with itself", vec![MISTC, "diff", file, file]),
            ("of the city with itself", vec![MISTC, "diff", "city.json", "city.json"]),
            ("of the source with the city, edited", vec![MISTC, "diff", file, "edited.json"]),
            ("Node's `JSON.parse` of it", vec!["node", "-e", PARSE]),
            ("`decompile`", vec![MISTC, "decompile", "city.json", "--force", "-o", "back.mist"]),
            ("`preview` as text", vec![MISTC, "preview", file]),
            ("as PNG", vec![MISTC, "preview", file, "-o", "out.png"]),
            ("as SVG", vec![MISTC, "preview", file, "-o", "out.svg"]),
            ("as a page", vec![MISTC, "preview", file, "-o", "out.html"]),
        ];
        let (names, commands): (Vec<_>, Vec<_>) = commands.into_iter().unzip();
        println!("\n| {} | Time | Peak memory |\n| --- | --: | --: |", game.name);
        for (name, run) in names.iter().zip(side_by_side(&commands, Some(scratch), 0)) {
            println!("| {name} | {run} |");
        }
    }
}

/// The city with one more rock, as if from DreamMist's editor.
fn write_edited_city(file: &str, scratch: &Path) {
    let json = Command::new(MISTC).args([file, "-o", "-"]).output().unwrap().stdout;
    let mut city: serde_json::Value = serde_json::from_slice(&json).unwrap();
    (city["layers"]["decor"][200], city["solid"][200]) = (547.into(), 1.into());
    fs::write(scratch.join("edited.json"), city.to_string()).unwrap();
}
