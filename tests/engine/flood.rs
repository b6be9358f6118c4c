//! The flood, which works a row at a time, against the step function.

use std::collections::BTreeSet;

use mistc::engine::{
    self, Actor, Dir, Event, Ground, Input, MapId, Plain, Point, Spread, StepId, Term, TileSet,
};

use super::session::Session;
use crate::playing::seeds;
use crate::support::Random;

const WIDTH: usize = 70;
const HEIGHT: usize = 7;

/// Wider than a machine word, with every kind of tile. Doors lead to the hut.
fn source(random: &mut Random) -> String {
    let (left, mut lines) = (random.pick(&[0, 58]), Vec::new());
    for _ in 0..random.within(4..=24) {
        let (x, y) = (left + random.below(10), random.below(HEIGHT - 1));
        let area = format!("{x},{y} {}x{}", random.within(1..=3), random.within(1..=2));
        let dir = random.pick(Dir::ALL).word();
        lines.push(match random.below(12) {
            0 | 1 => format!("fence {area}"),
            2 | 3 => format!("ice {area}"),
            4 => format!("push {dir} {area}"),
            5 => format!("ledge {dir} {area}"),
            6 => format!("water {area} surf"),
            7 => format!("paint behavior {} {x},{y}", random.within(1..=11)),
            8 => format!("gate {} at {area}", random.pick(&["a", "b"])),
            9 => format!("door at {x},{y} to hut arrive 3,3"),
            _ => format!("obstacle cut at {x},{y}"),
        });
    }
    let wall = if left == 0 { 12 } else { 57 };
    let spawn = format!("{},{}", left + random.below(12), random.below(HEIGHT));
    format!(
        "step a; step b\nroom hut 8x8 bare\ncity town {WIDTH}x{HEIGHT} spawn {spawn} {{\n{}\nfence {wall},0 1x{HEIGHT}\n}}",
        lines.join("\n")
    )
}

/// Where the player can come to rest and what they can step onto, by pressing every button everywhere.
fn by_steps(game: &Session) -> [BTreeSet<Point>; 2] {
    let (mut stood, mut stepped) = (BTreeSet::from([game.state.visit.at]), BTreeSet::new());
    let mut waiting = vec![game.state.clone()];
    while let Some(from) = waiting.pop() {
        for &dir in Dir::ALL {
            let (mut state, mut events) = (from.clone(), Vec::new());
            engine::step(game.world, &mut state, Input::Walk(dir), &mut Plain, &mut events);
            for event in events {
                if let Event::Moved { who: Actor::Player, to, .. } = event {
                    stepped.insert(to);
                }
            }
            if state.visit.map == MapId::OUTSIDE
                && state.visit.force.is_none()
                && stood.insert(state.visit.at)
            {
                waiting.push(state);
            }
        }
    }
    [stood, stepped]
}

#[test]
fn the_flood_reaches_the_tiles_that_steps_do() {
    for seed in seeds(500) {
        let mut random = Random::new(seed);
        let (source, can_surf) = (source(&mut random), random.percent(50));
        let mut game = Session::of(&source);
        game.finish("a").with_party(&[(if can_surf { "lotad" } else { "zubat" }, 5)]).reload();
        let (board, start) = (&game.world.boards[0], game.state.visit.at);
        // The flood takes it that whoever is on water came there afloat.
        if board.surf.contains(start) && !can_surf {
            continue;
        }
        let ground = Ground {
            closed: board.closed_gates(|step| step == StepId(0)),
            occupied: board.homes.clone(),
            can_surf,
            ..Ground::open(&game.world.city.maps[0], board)
        };
        let mut spread = Spread::starting_at(start);
        ground.spread(&mut spread);
        let flooded =
            [&spread.stood, &spread.stepped].map(|tiles: &TileSet| tiles.points().collect::<BTreeSet<_>>());
        assert_eq!(flooded, by_steps(&game), "seed {seed}:\n{source}");
    }
}
