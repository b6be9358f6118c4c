//! Timing the other commands, beside what they can be measured against.

use std::path::Path;

use crate::process::side_by_side;
use crate::{Game, MISTC};

const PARSE: &str = "JSON.parse(require('fs').readFileSync('city.json', 'utf8'))";

pub fn print<'g>(games: impl Iterator<Item = &'g Game>, scratch: &Path) {
    for game in games {
        let file = game.file.to_str().unwrap();
        let commands = [
            ("compile, over its earlier output", vec![MISTC, file, "-o", "city.json"]),
            ("`cat` the city to a file", vec!["sh", "-c", "exec cat city.json >copy.json"]),
            ("`check` the city", vec![MISTC, "check", "city.json"]),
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
