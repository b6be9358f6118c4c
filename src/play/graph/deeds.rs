//! What is worth trying from a node: one deed of each set that would all come to the same.

use super::Node;
use super::areas::Areas;
use crate::catalog::{Dir, Term};
use crate::city::{Point, Rect, TileSet};
use crate::engine::Spot;
use crate::play::state::{Phase, State};
use crate::play::turn::Deed;
use crate::play::{Exhausted, Game};

pub fn worth_trying(game: &Game, node: &Node, areas: &mut Areas) -> Result<Vec<Deed>, Exhausted> {
    match (node.state.phase, &node.area) {
        (Phase::NewGame, _) => Ok(vec![Deed::Begin]),
        (Phase::Spinning, _) => Ok(Vec::new()),
        (Phase::Playing, None) => Ok(from_tile(game, &node.state)),
        (Phase::Playing, Some(area)) => from_area(game, &node.state, area, areas),
    }
}

/// The tiles that those with a pose stand on, and that may be worth talking to.
fn posed_partners(game: &Game, state: &State) -> impl Iterator<Item = Point> {
    let npcs = &game.subject.city.maps[state.spot.map].npcs;
    state.poses.iter().filter(|&&(index, _)| !npcs[index].is_boulder()).map(|(_, pose)| pose.at)
}

fn from_tile(game: &Game, state: &State) -> Vec<Deed> {
    let Spot { map, at: from } = state.spot;
    let (stage, board) = (&game.stages[map], &game.subject.world.boards[map]);
    let mut deeds = Vec::new();
    for &dir in Dir::ALL {
        let next = from.step(dir);
        deeds.extend(
            (stage.enterable.contains(next) || !board.all.contains(next))
                .then_some(Deed::Press { from, dir }),
        );
        let is_partner =
            |at| stage.partners.contains(&at) || posed_partners(game, state).any(|other| other == at);
        let is_worth_a_word =
            is_partner(board.addressed(from, dir)) || stage.fishing.iter().any(|water| water.contains(next));
        deeds.extend(is_worth_a_word.then_some(Deed::Talk { from, dir }));
    }
    deeds
}

fn from_area(game: &Game, state: &State, area: &TileSet, areas: &mut Areas) -> Result<Vec<Deed>, Exhausted> {
    let (map, world) = (state.spot.map, &game.subject.world);
    let (stage, board) = (&game.stages[map], &world.boards[map]);
    game.budget.spend(
        world.city.maps[map].size.height as usize + stage.partners.len() + world.crossings[map].len() / 4,
    )?;
    let ways_onto = |to: Point| {
        Dir::ALL
            .iter()
            .map(move |&dir| (to.step(dir.opposite()), dir))
            .filter(|&(from, _)| area.contains(from))
    };
    let press = |(from, dir)| Deed::Press { from, dir };
    let talk = |(from, dir)| Deed::Talk { from, dir };
    let mut deeds = Vec::new();

    let around = area.neighbours();
    let mut border = around.and(&stage.enterable).without(area);
    let mut beyond = State { has_stepped: true, ..state.clone() };
    while let Some(at) = border.first() {
        beyond.spot.at = at;
        let is_directed = [&board.ledges, &board.ice].iter().any(|tiles| tiles.contains(at))
            || has_boulder(game, state, at);
        deeds.extend(ways_onto(at).take(if is_directed { 4 } else { 1 }).map(press));
        match areas.around(game, &beyond)? {
            Some(next_area) => border = border.without(&next_area),
            None => border.remove(Rect::tile(at)),
        }
    }
    deeds.extend(
        world.crossings[map]
            .iter()
            .filter(|crossing| area.contains(crossing.from))
            .map(|crossing| press((crossing.from, crossing.dir))),
    );
    // Walking about within it can still meet a wild Pokémon.
    deeds.extend(stage.wild.and(area).and(&around).first().and_then(|at| ways_onto(at).next()).map(press));

    for at in stage.partners.iter().copied().chain(posed_partners(game, state)) {
        deeds.extend(board.ways_to_address(at).filter(|&(from, _)| area.contains(from)).map(talk));
    }
    for water in &stage.fishing {
        let shore = water.and(&around);
        let is_clear = |&at: &Point| state.poses.iter().all(|(_, pose)| pose.at != at);
        deeds.extend(shore.points().find(is_clear).and_then(|at| ways_onto(at).next()).map(talk));
    }
    Ok(deeds)
}

fn has_boulder(game: &Game, state: &State, at: Point) -> bool {
    let (map, npcs) = (state.spot.map, &game.subject.city.maps[state.spot.map].npcs);
    let at_home = game.stages[map].visitors.get(&at).into_iter().flatten().copied();
    let posed = state.poses.iter().filter(|(_, pose)| pose.at == at).map(|&(index, _)| index);
    at_home.chain(posed).any(|index| npcs[index].is_boulder())
}
