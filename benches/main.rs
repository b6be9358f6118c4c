//! Times mistc: `cargo bench -- [TABLE]… [NAME=FILE[,PEER.mjs]]…`
//!
//! Each `FILE` is a game to time beside the examples. `PEER.mjs` builds the same game under Node. A `TABLE` is one
//! of those in [`main`]; with none, all are printed. `MISTC_BINARY` may hold the full path of another build, to be
//! timed in all tables but `stages`, `engine`, `generators` and `editor`.

#![allow(clippy::unwrap_used, clippy::expect_used, reason = "a benchmark that cannot run fails by panicking")]

mod battles;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/editing/client.rs"]
mod client;
mod commands;
mod editor;
mod engine;
mod generators;
#[path = "../tests/limits/sources.rs"]
mod limits;
mod playtests;
mod process;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/random.rs"]
mod random;
#[path = "../tests/playing/scaled_games.rs"]
mod scaled_games;
mod scaling;
mod stages;

use std::path::{Path, PathBuf};
use std::{env, fs};

use process::Run;

const MISTC: &str = match option_env!("MISTC_BINARY") {
    Some(other) => other,
    None => env!("CARGO_BIN_EXE_mistc"),
};

struct Game {
    name: String,
    file: PathBuf,
    peer: Option<PathBuf>,
}

fn games() -> Vec<Game> {
    let whole = |path: &str| fs::canonicalize(path).unwrap();
    let examples = [
        "first_town=examples/first_town.mist",
        "cinder_trail=examples/cinder_trail/main.mist",
        "clockwork_vault=examples/clockwork_vault.mist",
    ];
    let arguments = examples.into_iter().map(String::from).chain(env::args().skip(1));
    let games = arguments.filter_map(|argument| {
        let (name, files) = argument.split_once('=')?;
        let mut files = files.split(',').map(whole);
        Some(Game { name: name.into(), file: files.next()?, peer: files.next() })
    });
    games.collect()
}

fn main() {
    let (mut games, scratch) = (games(), tempfile::tempdir().unwrap());
    let made = [
        ("40 side quests, 200 items", scaled_games::side_quests(40, 5, false)),
        ("the same, all needed", scaled_games::side_quests(40, 5, true)),
        ("30 boulders", scaled_games::room_of_boulders(30)),
        ("a search that gives up", scaled_games::hopeless_puzzle()),
    ];
    let made_up = made.len();
    for (index, (name, source)) in made.into_iter().enumerate() {
        let file = scratch.path().join(format!("{index}.mist"));
        fs::write(&file, source).unwrap();
        games.push(Game { name: name.into(), file, peer: None });
    }
    let real = &games[..games.len() - made_up];
    let in_depth = || games.iter().filter(|game| game.name == "cinder_trail" || game.peer.is_some());
    let tables: [(&str, &dyn Fn()); 10] = [
        ("processes", &|| whole_processes(&games)),
        ("stages", &|| stages::print(&games)),
        ("engine", &|| engine::print(&games)),
        ("battles", &battles::print),
        ("playtests", &|| playtests::print(real)),
        ("generators", &generators::print),
        ("commands", &|| commands::print(in_depth(), scratch.path())),
        ("scaling", &|| scaling::print(scratch.path())),
        ("editor", &|| {
            editor::print(real.iter().filter(|game| game.file.extension() == Some("mist".as_ref())))
        }),
        ("refusals", &|| refusals(scratch.path())),
    ];
    let is_named = |name: &str| env::args().any(|argument| argument == name);
    let names_none = !tables.iter().any(|(name, _)| is_named(name));
    tables.iter().filter(|(name, _)| names_none || is_named(name)).for_each(|(_, print)| print());
}

fn whole_processes(games: &[Game]) {
    println!(
        "\n| Game | mistc | Peak memory | Builder | Its memory | Times as fast |\n| --- | --: | --: | --: | --: | --: |"
    );
    for Game { name, file, peer } in games {
        let file = file.to_str().unwrap();
        let own = if file.ends_with(".json") {
            vec![MISTC, "check", file]
        } else {
            vec![MISTC, file, "-o", "out.json"]
        };
        let commands: Vec<_> =
            [own].into_iter().chain(peer.iter().map(|peer| vec!["node", peer.to_str().unwrap()])).collect();
        match &process::side_by_side(&commands, None, 0)[..] {
            [own, peer] => {
                println!("| {name} | {own} | {peer} | {:.1} |", peer.milliseconds / own.milliseconds)
            }
            runs => println!("| {name} | {} | | | |", runs[0]),
        }
    }
}

fn refusals(scratch: &Path) {
    println!("\n| Past the limit of | Refused in | Peak memory |\n| --- | --: | --: |");
    for (name, _, source) in limits::past_each_limit() {
        fs::write(scratch.join(name), source).unwrap();
        let run: &Run = &process::side_by_side(&[vec![MISTC, "check", name]], Some(scratch), 1)[0];
        println!("| {name} | {run} |");
    }
}
