//! Timing each generator: the whole of lowering a game that is nothing else, over many seeds.

use std::time::Instant;

use mistc::{Input, MemoryLoader, Settings, analyze_in_stages};

const SEEDS: usize = 101;

pub fn print() {
    println!("\n| Milliseconds | Median | 90th percentile | Slowest |\n| --- | --: | --: | --: |");
    let terrain = ["caverns", "rooms", "maze", "route", "forest", "coast", "town"].map(|kind| {
        let rest = if kind == "town" { "{ place 12 house }" } else { "zone wild" };
        let city =
            format!("city town 128x128 {{ exit north; exit south; generate {kind} all seed SEED {rest} }}");
        (format!("`{kind}`, 128x128"), city + "\nzone wild { pidgey 3 }")
    });
    let puzzles = ["ice", "arrows", "boulders"].map(|kind| {
        let city =
            format!("city town 15x15 {{ generate {kind} 0,1 15x13 from 7,14 to 7,0 moves 12 seed SEED }}");
        (format!("`{kind}`, 15x13, `moves 12`"), city)
    });
    for (name, source) in terrain.into_iter().chain(puzzles) {
        let mut times: Vec<_> =
            (0..SEEDS).map(|seed| lowering(&source.replace("SEED", &seed.to_string()))).collect();
        times.sort_by(f64::total_cmp);
        println!(
            "| {name} | {:.1} | {:.1} | {:.1} |",
            times[SEEDS / 2],
            times[SEEDS * 9 / 10],
            times[SEEDS - 1]
        );
    }
}

fn lowering(source: &str) -> f64 {
    let (mut start, mut time) = (Instant::now(), 0.0);
    let input = Input::Text { name: "town.mist", bytes: source.as_bytes() };
    let analysis =
        analyze_in_stages(input, &MemoryLoader::default(), &Settings::default(), &mut |stage| match stage {
            "resolve" => start = Instant::now(),
            "lower" => time = start.elapsed().as_secs_f64() * 1000.0,
            _ => {}
        });
    assert!(analysis.is_ok(), "{}", analysis.report(mistc::Format::Short));
    time
}
