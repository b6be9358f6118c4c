//! `mistc decompile`, through the real binary.

mod command;
mod mistakes;
mod random_cities;
mod round_trips;
mod sameness;
mod style;

use serde_json::Value;

use crate::support::{Folder, Game};

/// The source of a city, which must be in the one style.
#[track_caller]
fn decompile(city: &Value) -> String {
    let folder = Folder::new();
    let outcome = folder.pipe(&["decompile", "-"], city.to_string().as_bytes());
    outcome.assert(0, "wrote");
    folder.pipe(&["fmt", "--check", "-"], &outcome.stdout).assert(0, "");
    String::from_utf8(outcome.stdout).unwrap()
}

/// The city of a main file, whatever mistakes it has that still leave one to write.
#[track_caller]
fn compile(folder: &Folder, main: &str) -> Value {
    let report = folder.run(&["check", main, "--format", "json"]).json();
    let codes = report["diagnostics"].as_array().unwrap().iter().map(|found| found["code"].as_str().unwrap());
    let mut allowed: Vec<_> = codes.chain(["unfinishable"]).map(String::from).collect();
    // Allowing one error lets the checks that rest on it run.
    for _ in 0..4 {
        if folder.run(&[main, "--allow", &allowed.join(","), "-o", "out.json"]).code == Some(0) {
            return serde_json::from_slice(&folder.bytes("out.json")).unwrap();
        }
        let report = folder.run(&["check", main, "--allow", &allowed.join(","), "--format", "json"]).json();
        allowed.extend(
            report["diagnostics"]
                .as_array()
                .unwrap()
                .iter()
                .map(|found| found["code"].as_str().unwrap().into()),
        );
    }
    panic!("{}", folder.run(&[main, "--allow", &allowed.join(","), "--format", "short"]).stderr)
}

fn city_of(source: &str) -> Value {
    compile(&Game::new(source).saved(), "town.mist")
}
