//! All that pushing boulders can lead to from one place: a way to each part that is found, and a bound on the rest.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::puzzle::{Cell, Position, Push, Puzzle, Reach};
use super::search::{Search, Strategy};
use crate::catalog::Dir;
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Body, Ground, Input, Pose, Spot, World};
use crate::prove::model::Layout;

/// The margins, in tiles, of the windows in which a cluster of boulders is searched.
const MARGINS: [i32; 3] = [0, 1, 2];

/// The budget for finding the way back from an errand.
const WAY_BACK: u64 = 50_000;

#[derive(Clone, Default)]
pub struct Survey {
    /// At least all the tiles that a player can come to rest on.
    pub stood: TileSet,
    /// The same, with those that they can pass over or leave by.
    pub entered: TileSet,
    /// Whether those two hold. They do not where a cutscene moves the player, or a slide can be stopped by what
    /// comes and goes.
    pub is_bounded: bool,
    /// Whether the search ended before its budget did.
    pub is_complete: bool,
    /// What to press, from the place's first tile, to get to each part that was found, or there and back.
    pub routes: Vec<Arc<[Input]>>,
}

/// The puzzles that a survey is of. Equal ones have equal surveys.
#[derive(PartialEq, Eq, Hash)]
pub struct Surveyor {
    /// With everyone at home.
    crowded: Puzzle,
    /// With nothing in the way that can ever leave or be cleared.
    empty: Puzzle,
    /// The parts to find ways to, each as its tiles in reading order.
    parts: Vec<Vec<Point>>,
    /// What is worth a trip: each tile to stand on, with the way to face and talk if that is called for.
    errands: Vec<Vec<(Point, Option<Dir>)>>,
    is_bounded: bool,
}

impl Surveyor {
    pub fn new(world: &World, layout: &Layout, Spot { map, at }: Spot) -> Self {
        let (board, people) = (&world.boards[map], &world.people[map]);
        let bodies = || (0..people.len()).filter(|&index| people[index].body != Body::None);
        let puzzle = |is_there: &dyn Fn(usize) -> bool| {
            let poses: Vec<_> = bodies()
                .filter(|&index| is_there(index))
                .map(|index| Pose::home(index, people[index].npc))
                .collect();
            Puzzle::among(
                world,
                map,
                Ground::open(&world.city.maps[map], board),
                &poses,
                |_| true,
                &board.doorways,
                at,
            )
        };
        // Only a rock that is on the way here can have been cleared already. A blackout leads here from anywhere.
        let mut near = TileSet::from(Rect::tile(at));
        near.flood(&layout.enterable.without(&layout.boulder_homes));
        let is_out_of_reach = |at: Point| !near.contains(at) && !near.contains(world.city.maps[map].spawn);
        let stays = |index: usize| match &people[index] {
            person if matches!(person.body, Body::Obstacle(_)) => {
                person.after.is_none()
                    && person.until.is_none()
                    && (person.npc.is_boulder() || is_out_of_reach(person.npc.at))
            }
            person => !layout.floor.contains(person.npc.at),
        };
        let slides = board.ice.or(&board.push);
        let changing = bodies()
            .filter(|&index| !stays(index))
            .map(|index| Rect::tile(people[index].npc.at))
            .collect::<TileSet>()
            .or(&board.gated)
            .or(&board.surf);
        let has_walkers =
            bodies().any(|index| layout.parts[index].can_move && !people[index].npc.is_boulder());
        let slides_are_fixed = slides.is_empty()
            || !has_walkers && slides.or(&slides.neighbours()).and(&changing.or(&board.triggers)).is_empty();
        let quiet = layout.quiet.without(&layout.boulder_homes);
        let lone = layout.floor.without(&quiet).without(&board.doorways);
        let parts = quiet
            .without(&board.surf)
            .patches()
            .chain(quiet.and(&board.surf).patches())
            .map(|part| part.points().collect());
        let has_business = |index: &usize| {
            layout.parts[*index].matters
                && !matches!(people[*index].body, Body::Obstacle(_))
                && !layout.parts[*index].is_extra
        };
        let talks = (0..people.len()).filter(has_business).map(|index| {
            board.ways_to_address(people[index].npc.at).map(|(at, dir)| (at, Some(dir))).collect()
        });
        let triggers = world.triggers[map].iter().zip(&layout.live_triggers).filter(|&(_, &is_live)| is_live);
        Self {
            errands: talks
                .chain(triggers.map(|(own, _)| {
                    own.trigger
                        .area
                        .points()
                        .filter(|&at| board.all.contains(at))
                        .map(|at| (at, None))
                        .collect()
                }))
                .collect(),
            crowded: puzzle(&|_| true),
            empty: puzzle(&stays),
            parts: parts.chain(lone.points().map(|at| vec![at])).collect(),
            is_bounded: slides_are_fixed
                && !layout.walks_player
                && layout.boulder_homes.without(&layout.floor).is_empty(),
        }
    }

    /// A unit of the budget is one tile that is walked to. `progress` is told of work as it is done.
    pub fn survey(&self, budget: u64, progress: &dyn Fn(u64)) -> Survey {
        let puzzle = &self.empty;
        let mut survey = Survey { is_bounded: self.is_bounded, ..Survey::default() };
        // Without slides, fewer boulders can only help.
        let relaxed = puzzle.without_slides();
        let mut outer = Cover::without_pieces(&relaxed);
        let mut bound = outer.with_slides_of(puzzle);
        let mut search = Search::new(puzzle, puzzle.start.clone(), Strategy::Novelty, None);
        let (mut found, mut unfound) = (Cover::default(), self.parts.iter().collect::<Vec<_>>());
        let mut go_on = |bound: &Cover, found: &mut Cover, mut budget: u64, routes: &mut Vec<_>| {
            found.grow(puzzle, &mut search, bound, &mut budget, |search| {
                self.add_routes(puzzle, search, &mut unfound, routes)
            })
        };
        survey.is_complete = go_on(&bound, &mut found, budget / 100, &mut survey.routes);
        for margin in MARGINS {
            if !survey.is_complete {
                rule_out(&relaxed, &mut outer, &found, margin, budget / 24);
                tighten(&relaxed, &mut outer, &found, margin, budget / 12);
                bound = outer.with_slides_of(puzzle);
                survey.is_complete = go_on(&bound, &mut found, budget / 25, &mut survey.routes);
                progress(budget / 8);
            }
        }
        for _ in 0..40 {
            survey.is_complete =
                survey.is_complete || go_on(&bound, &mut found, budget / 64, &mut survey.routes);
            progress(budget / 64);
        }
        let bound = if survey.is_complete { found } else { bound };
        if self.crowded != self.empty {
            let (puzzle, mut unfound) = (&self.crowded, self.parts.iter().collect());
            let mut search = Search::new(puzzle, puzzle.start.clone(), Strategy::Novelty, None);
            let add_routes =
                |search: &Search| self.add_routes(puzzle, search, &mut unfound, &mut survey.routes);
            // Where someone stands cannot be reached, and it would take the whole budget to find that out.
            let wanted = bound.and(&Cover::without_pieces(&puzzle.without_slides()).with_slides_of(puzzle));
            survey.is_complete &=
                Cover::default().grow(puzzle, &mut search, &wanted, &mut (budget / 4), add_routes);
        }
        let mut known = FxHashSet::default();
        survey.routes.retain(|route| known.insert(route.clone()));
        Survey { entered: bound.stood.or(&bound.passed), stood: bound.stood, ..survey }
    }

    fn add_routes(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        unfound: &mut Vec<&Vec<Point>>,
        routes: &mut Vec<Arc<[Input]>>,
    ) {
        unfound.retain(|part| {
            if !part.iter().any(|&at| search.reach.contains(puzzle.cell(at))) {
                return true;
            }
            let goal = part.iter().map(|&at| Rect::tile(at)).collect();
            let pushes = puzzle.without_idle(search.pushes(), &goal);
            if pushes.iter().any(|push| push.to.is_some()) {
                let errands = self.errands.iter().filter_map(|ways| {
                    round_trip(puzzle, &pushes, ways.iter().find(|(at, _)| part.contains(at))?)
                });
                routes.extend(
                    puzzle
                        .inputs(&pushes, &goal)
                        .into_iter()
                        .chain(errands)
                        .filter_map(|inputs| with_strength(puzzle, inputs)),
                );
            }
            false
        });
    }
}

/// A search with only some of the boulders, in a window that reaches `margin` tiles beyond them.
fn search_among(puzzle: &Puzzle, mut boulders: Vec<Cell>, margin: i32) -> Search<'_> {
    boulders.sort_unstable();
    let window = boulders.iter().map(|&cell| Rect::tile(puzzle.point(cell))).reduce(Rect::around);
    let start = Position { boulders, rocks: Vec::new(), ..puzzle.start.clone() };
    Search::new(puzzle, start, Strategy::Novelty, window.map(|window| window.grown(margin)))
}

/// What cannot be reached past one cluster of boulders alone cannot be reached past them all.
fn tighten(puzzle: &Puzzle, bound: &mut Cover, found: &Cover, margin: i32, budget: u64) {
    let homes = puzzle.tiles_of(&puzzle.start.boulders);
    let near: TileSet = homes.points().map(|at| Rect::tile(at).grown(margin.min(1))).collect();
    let clusters: Vec<_> =
        near.or(&near.shifted(Dir::Right)).patches().map(|patch| patch.and(&homes)).collect();
    for cluster in clusters.iter().filter(|cluster| !cluster.is_empty()) {
        let mut search = search_among(puzzle, cluster.points().map(|at| puzzle.cell(at)).collect(), margin);
        let mut cover = found.clone();
        if cover.grow(puzzle, &mut search, bound, &mut (budget / clusters.len() as u64), |_| {}) {
            *bound = bound.and(&cover);
        }
    }
}

/// The same for each part that has not been found, with the few boulders that are nearest to it.
fn rule_out(puzzle: &Puzzle, bound: &mut Cover, found: &Cover, margin: i32, budget: u64) {
    let parts: Vec<_> = bound.stood.without(&found.stood).patches().collect();
    for part in &parts {
        let (mut boulders, mut budget) = (puzzle.start.boulders.clone(), budget / parts.len() as u64);
        let rim = part.and(&found.stood.neighbours());
        boulders.sort_by_cached_key(|&cell| rim.points().map(|at| at.distance(puzzle.point(cell))).min());
        for count in 1..=boulders.len().min(2 + 2 * margin as usize) {
            let passed = bound.passed.without(&found.passed).and(&part.neighbours());
            let wanted = Cover { stood: bound.stood.and(part), passed };
            let mut search = search_among(puzzle, boulders[..count].to_vec(), 1 + margin);
            let mut cover = Cover::default();
            if !cover.grow(puzzle, &mut search, &wanted, &mut budget, |_| {}) {
                break;
            }
            bound.stood = bound.stood.without(&wanted.stood.without(&cover.stood));
            bound.passed = bound.passed.without(&wanted.passed.without(&cover.passed));
        }
    }
}

/// To a tile and back to the start, for where saving and continuing at the far end would shut the player in.
fn round_trip(puzzle: &Puzzle, pushes: &[Push], &(at, talk): &(Point, Option<Dir>)) -> Option<Vec<Input>> {
    let (mut inputs, mut beyond) = (puzzle.inputs(pushes, &Rect::tile(at).into())?, puzzle.clone());
    inputs.extend(talk.into_iter().flat_map(|dir| [Input::Face(dir), Input::Talk]));
    beyond.start = Position { player: puzzle.cell(at), ..puzzle.follow(pushes, |_, _| {})? };
    let home = Rect::tile(puzzle.point(puzzle.start.player)).into();
    inputs
        .extend(beyond.inputs(&beyond.solve(std::slice::from_ref(&home), &mut { WAY_BACK }).ok()??, &home)?);
    Some(inputs)
}

/// Puts the talk that switches Strength on into some inputs, as soon as a boulder is at hand.
fn with_strength(puzzle: &Puzzle, mut inputs: Vec<Input>) -> Option<Arc<[Input]>> {
    let (position, dir) = puzzle.first_beside_boulder(&inputs)?;
    inputs.splice(position..position, [Input::Face(dir), Input::Talk]);
    Some(inputs.into())
}

/// Tiles that a player gets onto.
#[derive(Clone, Default)]
struct Cover {
    stood: TileSet,
    passed: TileSet,
}

impl Cover {
    /// Any tile that can be stood on with plain floor for slides may be slid over.
    fn with_slides_of(&self, puzzle: &Puzzle) -> Self {
        let passed = if puzzle.has_slides() { self.passed.or(&self.stood) } else { self.passed.clone() };
        Self { stood: self.stood.clone(), passed }
    }

    fn and(&self, other: &Self) -> Self {
        Self { stood: self.stood.and(&other.stood), passed: self.passed.and(&other.passed) }
    }

    fn without_pieces(puzzle: &Puzzle) -> Self {
        let mut reach = Reach::default();
        puzzle.explore(
            &Position { player: puzzle.start.player, boulders: Vec::new(), rocks: Vec::new() },
            &mut reach,
        );
        Self { stood: puzzle.tiles_of(&reach.stood), passed: puzzle.tiles_of(&reach.passed) }
    }

    /// Searches until it has all of `bound` or there is no more to find, and says whether the budget reached for that.
    fn grow(
        &mut self,
        puzzle: &Puzzle,
        search: &mut Search,
        bound: &Self,
        budget: &mut u64,
        mut on_news: impl FnMut(&Search),
    ) -> bool {
        let cells = |tiles: TileSet| -> Vec<_> { tiles.points().map(|at| puzzle.cell(at)).collect() };
        let (mut stands, mut passes) =
            (cells(bound.stood.without(&self.stood)), cells(bound.passed.without(&self.passed)));
        while !stands.is_empty() || !passes.is_empty() {
            match search.next(budget) {
                Ok(Some(_)) => {}
                result => return result.is_ok(),
            }
            let (reach, before) = (&search.reach, stands.len());
            stands.retain(|&cell| !(reach.contains(cell) && self.stood.insert(puzzle.point(cell))));
            for &cell in &reach.passed {
                if self.passed.insert(puzzle.point(cell)) {
                    passes.retain(|&other| other != cell);
                }
            }
            if stands.len() < before {
                on_news(search);
            }
        }
        true
    }
}
