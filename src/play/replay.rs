//! Plays a route in the real game, a tile at a time.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::search::{MoveId, Search};
use super::state::{Precision, State};
use super::turn::{Choice, Deed, Event, Played, play_for_real};
use super::{Exhausted, Game};
use crate::catalog::{Dir, Term};
use crate::check::subject::Subject;
use crate::city::{Point, TileSet};
use crate::diagnostic::Trail;
use crate::engine::{Ground, Spot};

/// A loop of push tiles would be drawn for ever.
const LONGEST_TRAIL: usize = 1000;

/// A walk on which nothing happens, and the deed that ends it.
pub struct Leg<'c> {
    pub walk: Vec<Dir>,
    /// Where the walk ends.
    pub spot: Spot,
    pub deed: Deed,
    pub events: Vec<Event<'c>>,
    /// Where the player is afterwards.
    pub end: Spot,
}

impl Leg<'_> {
    /// One trail, and a second if the leg ends with an arrival.
    pub fn trails(&self, subject: &Subject) -> Vec<Trail> {
        let Spot { map, at } = self.spot;
        let back =
            self.walk.iter().rev().scan(at, |at, dir| Some(std::mem::replace(at, at.step(dir.opposite()))));
        let start = self.walk.iter().fold(at, |at, dir| at.step(dir.opposite()));
        let mut tiles: Vec<_> = back.chain([start]).collect();
        tiles.reverse();
        let has_arrived = self.events.iter().any(|event| matches!(event, Event::Arrived(..)));
        if let Deed::Press { from, dir } = self.deed {
            let ground = Ground::open(&subject.city.maps[map], &subject.world.boards[map]);
            let has_slid = self.events.iter().any(|event| matches!(event, Event::Slid { .. } | Event::Spun));
            let length = if has_slid { LONGEST_TRAIL } else { usize::from(has_arrived) };
            let ride = ground.glide(from, dir).map(|(at, _)| at).take(length);
            tiles.extend(ride.take_while(|&at| has_arrived || at != self.end.at));
        }
        tiles.extend((!has_arrived && tiles.last() != Some(&self.end.at)).then_some(self.end.at));
        let trail =
            |map, tiles: &[Point]| Trail { map, tiles: tiles.iter().map(|at| (at.x, at.y)).collect() };
        let (walked, landed) = (
            (self.deed != Deed::Begin).then(|| trail(map, &tiles)),
            has_arrived.then(|| trail(self.end.map, &[self.end.at])),
        );
        walked.into_iter().chain(landed).collect()
    }
}

struct Player<'p, 'c> {
    game: &'p Game<'c>,
    total: Precision,
    state: State,
}

pub fn replay<'c>(search: &Search<'_, 'c>, route: &[MoveId]) -> Result<Vec<Leg<'c>>, Exhausted> {
    let mut player =
        Player { game: search.game, total: Precision::total(search.game), state: State::default() };
    let mut legs = Vec::new();
    for (position, &MoveId { node, index }) in route.iter().enumerate() {
        let planned = &search.graph.nodes[node].moves[index];
        let played = play_for_real(player.game, &player.total, &player.state, planned.deed, &planned.answers);
        // The route's plain steps are left out, since the shortest walk does better.
        if player.is_uneventful(&played) && position + 1 < route.len() {
            continue;
        }
        let mut ways = vec![(planned.deed, played)];
        match (planned.deed, &search.graph.nodes[node].area) {
            (Deed::Talk { from, dir }, Some(area)) => {
                ways.extend(player.like_talks(from, dir, area, &planned.answers, &ways[0].1));
            }
            (Deed::Press { .. }, Some(area)) => {
                ways.extend(player.nearer_step(area, &planned.answers, &ways[0].1))
            }
            _ => {}
        }
        let tile_of = |deed: Deed| match deed {
            Deed::Begin => player.state.spot.at,
            Deed::Press { from, .. } | Deed::Talk { from, .. } => from,
        };
        let goals: Vec<_> = ways.iter().map(|&(deed, _)| tile_of(deed)).collect();
        let (nearest, walk) = player.walk_to(&goals).ok_or(Exhausted { map: Some(player.state.spot.map) })?;
        let (deed, played) = ways.swap_remove(nearest);
        legs.push(Leg {
            walk,
            spot: Spot { at: goals[nearest], ..player.state.spot },
            deed,
            events: played.events,
            end: played.state.spot,
        });
        player.state = played.state;
    }
    Ok(legs)
}

impl<'c> Player<'_, 'c> {
    /// The same talk from the other sides that lie in one area, where it comes to the same.
    fn like_talks(
        &self,
        from: Point,
        dir: Dir,
        area: &TileSet,
        answers: &[Choice],
        planned: &Played,
    ) -> Vec<(Deed, Played<'c>)> {
        let (board, spot) =
            (&self.game.subject.world.boards[self.state.spot.map], Spot { at: from, ..self.state.spot });
        let partner = Some(board.addressed(from, dir)).filter(|_| planned.state.spot == spot);
        let sides = partner
            .into_iter()
            .flat_map(|at| board.ways_to_address(at))
            .filter(|&(side, _)| side != from && area.contains(side));
        let talks = sides.filter_map(|(side, dir)| {
            let deed = Deed::Talk { from: side, dir };
            let played = play_for_real(self.game, &self.total, &self.state, deed, answers);
            let is_alike = played.state.spot == Spot { at: side, ..spot }
                && State { spot, ..played.state.clone() } == planned.state;
            is_alike.then_some((deed, played))
        });
        talks.collect()
    }

    /// The nearest step from an area into the same trigger, if it comes to the same and the planned tile can
    /// still be walked to.
    fn nearer_step(
        &self,
        area: &TileSet,
        answers: &[Choice],
        planned: &Played,
    ) -> Option<(Deed, Played<'c>)> {
        let Some(&Event::Triggered { map, index }) = planned.events.first() else { return None };
        let (trigger, spot) = (&self.game.subject.city.maps[map].triggers[index], planned.state.spot);
        let border =
            area.neighbours().and(&trigger.area.overlap(self.game.subject.city.maps[map].bounds())?.into());
        let steps =
            border.points().flat_map(|to| Dir::ALL.iter().map(move |&dir| (to.step(dir.opposite()), dir)));
        let (froms, dirs): (Vec<_>, Vec<_>) = steps.filter(|&(from, _)| area.contains(from)).unzip();
        let (nearest, _) = self.walk_to(&froms)?;
        let deed = Deed::Press { from: froms[nearest], dir: dirs[nearest] };
        let played = play_for_real(self.game, &self.total, &self.state, deed, answers);
        let after = Player { game: self.game, total: self.total.clone(), state: played.state.clone() };
        let is_alike = played.state.spot.map == spot.map
            && played.events.len() == planned.events.len()
            && State { spot, ..played.state.clone() } == planned.state
            && after.walk_to(&[spot.at]).is_some();
        is_alike.then_some((deed, played))
    }

    fn is_uneventful(&self, Played { state, events, .. }: &Played) -> bool {
        events.is_empty()
            && (&state.facts, &state.poses, &state.counts)
                == (&self.state.facts, &self.state.poses, &self.state.counts)
    }

    /// Which of some goals is nearest, and the way there.
    fn walk_to(&self, goals: &[Point]) -> Option<(usize, Vec<Dir>)> {
        let (start, board) = (self.state.spot.at, &self.game.subject.world.boards[self.state.spot.map]);
        let mut came_by = FxHashMap::from_iter([(start, Dir::Down)]);
        let mut waiting = VecDeque::from([start]);
        let nearest = loop {
            if let Some(nearest) = goals.iter().position(|goal| came_by.contains_key(goal)) {
                break nearest;
            }
            let from = waiting.pop_front()?;
            for &dir in Dir::ALL.iter().filter(|&&dir| board.all.contains(from.step(dir))) {
                let Entry::Vacant(unseen) = came_by.entry(from.step(dir)) else { continue };
                let played =
                    play_for_real(self.game, &self.total, &self.state, Deed::Press { from, dir }, &[]);
                if played.state.spot.at == from.step(dir) && self.is_uneventful(&played) {
                    unseen.insert(dir);
                    waiting.push_back(from.step(dir));
                }
            }
        };
        let (mut at, mut walk) = (goals[nearest], Vec::new());
        while at != start {
            walk.push(came_by[&at]);
            at = at.step(came_by[&at].opposite());
        }
        walk.reverse();
        Some((nearest, walk))
    }
}
