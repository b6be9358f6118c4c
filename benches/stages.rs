//! Timing each stage, within this process.

use std::collections::HashMap;
use std::io;
use std::time::Instant;

use mistc::cli::Disk;
use mistc::{Input, Settings, analyze_in_stages};

use crate::Game;
use crate::process::{median, rounds};

const STAGES: [&str; 8] = ["read", "parse", "bind", "resolve", "lower", "check", "play", "emit"];

pub fn print(games: &[Game]) {
    println!("\n| Milliseconds | {} |\n| --- |{}", STAGES.join(" | "), " --: |".repeat(STAGES.len()));
    for game in games {
        let mut samples: HashMap<&str, Vec<f64>> = HashMap::new();
        for _ in rounds() {
            let mut last = Instant::now();
            let mut done = |stage| {
                samples.entry(stage).or_default().push(last.elapsed().as_secs_f64() * 1000.0);
                last = Instant::now();
            };
            let analysis = analyze_in_stages(Input::File(&game.file), &Disk, &Settings::default(), &mut done);
            if analysis.write_city(io::sink()).is_ok() {
                done("emit");
            }
        }
        let cells = STAGES.map(|stage| {
            samples.remove(stage).map_or(String::new(), |times| format!("{:.2}", median(times)))
        });
        println!("| {} | {} |", game.name, cells.join(" | "));
    }
}
