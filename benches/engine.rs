//! How many inputs the engine plays in a second.

use std::hint::black_box;
use std::time::Instant;

use mistc::cli::Disk;
use mistc::engine::{self, Dir, Input, Json, Plain, State, Term, World};
use mistc::{Settings, lower};

use crate::Game;
use crate::process::{median, rounds};
use crate::random::Random;

const INPUTS: usize = 1_000_000;

pub fn print(games: &[Game]) {
    println!("\n| Millions of inputs a second | Walking | Walking and talking |\n| --- | --: | --: |");
    for game in games {
        let mut json = Vec::new();
        lower(mistc::Input::File(&game.file), &Disk, &Settings::default()).write_city(&mut json).unwrap();
        let city = engine::import(&Json::parse(str::from_utf8(&json).unwrap()).unwrap()).city.imported().city;
        let world = World::new(&city);
        println!("| {} | {:.1} | {:.1} |", game.name, rate(&world, 0), rate(&world, 20));
    }
}

/// A random walk from the start, in which `talks` of a hundred inputs are talks and every battle is won.
fn rate(world: &World, talks: usize) -> f64 {
    let mut random = Random::new(1);
    let mut input = || if random.percent(talks) { Input::Talk } else { Input::Walk(random.pick(Dir::ALL)) };
    let inputs: Vec<_> = (0..INPUTS).map(|_| input()).collect();
    let play = |_| {
        let (mut state, start) = (State::new(world, &mut Plain, &mut ()), Instant::now());
        for &input in &inputs {
            engine::step(world, &mut state, input, &mut Plain, &mut ());
        }
        black_box(state);
        INPUTS as f64 / start.elapsed().as_secs_f64() / 1e6
    };
    median(rounds().map(play).collect())
}
