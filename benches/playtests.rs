//! What a playtest takes, and how that grows with its runs.

use crate::process::side_by_side;
use crate::{Game, MISTC};

pub fn print(games: &[Game]) {
    println!(
        "\n| Playtest | 100 runs | Memory | 1,000 | Memory | 3,000 | Memory |\n| --- |{}",
        " --: |".repeat(6)
    );
    for game in games {
        let commands = ["100", "1000", "3000"]
            .map(|runs| vec![MISTC, "playtest", game.file.to_str().unwrap(), "--runs", runs]);
        let cells: Vec<_> = side_by_side(&commands, None, 0).iter().map(ToString::to_string).collect();
        println!("| {} | {} |", game.name, cells.join(" | "));
    }
}
