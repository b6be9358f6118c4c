//! What the author of a puzzle wants to know of it.
//!
//! A map is taken by itself: every gate is open, the player has every HM, and only those who are always there
//! stand in the way, each at home.

mod text;

use serde::Serialize;

use super::Budget;
use super::sokoban::{Destination, Purpose, Push, Puzzle, Solution, Target};
use crate::catalog::{Behavior, Dir, Layer, Role, Term};
use crate::check::context::{Context, Cue};
use crate::city::{Map, Npc, Point, Rect, TileSet};
use crate::diagnostic::quoted;
use crate::engine::{MapId, Op, Spot};

/// One map with boulders, ice or push tiles.
#[derive(Debug, Serialize)]
pub struct Solved {
    pub map: String,
    /// Those that take a push or a slide, or would if they could be taken.
    pub ways: Vec<Way>,
    /// The boulders, rocks and trees without which every way is just as long, or still impossible.
    pub unneeded: Vec<Place>,
    /// Where a slide can end while no boulder has been pushed.
    pub stops: Vec<Point>,
    /// For each way in, the fewest pushes that were found to leave the player no way on.
    pub jams: Vec<Jam>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub name: String,
    #[serde(flatten)]
    pub at: Point,
}

#[derive(Debug, Serialize)]
pub struct Way {
    pub from: Place,
    pub to: Place,
    #[serde(flatten)]
    pub answer: Answer,
}

#[derive(Debug, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Answer {
    Solved {
        moves: Vec<&'static str>,
        pushes: Vec<Shove>,
        /// Whether no solution has fewer pushes, and none with as many has fewer moves.
        is_shortest: bool,
        trail: Vec<Point>,
    },
    Impossible,
    Undecided,
}

/// One push of a boulder.
#[derive(Clone, Debug, Serialize)]
pub struct Shove {
    #[serde(flatten)]
    pub at: Point,
    pub dir: &'static str,
}

#[derive(Debug, Serialize)]
pub struct Jam {
    pub from: Place,
    pub pushes: Vec<Shove>,
}

/// A way with the puzzle that it is through.
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    goal: &'a TileSet,
    /// `None` if there is none.
    solution: Option<Solution>,
}

impl Solved {
    pub fn is_puzzle(map: &Map) -> bool {
        let is_slide = |(_, value)| matches!(Behavior::from_value(value), Behavior::Ice | Behavior::Push(_));
        map.npcs.iter().any(Npc::is_boulder) || map[Layer::Behavior].runs().any(is_slide)
    }

    pub fn of(context: &Context, map: MapId, budget: Budget) -> Self {
        Self::search(context, map, budget.puzzle() / 4, true)
    }

    /// All of it, as far as that is found between two keystrokes.
    pub fn in_a_hurry(context: &Context, map: MapId, budget: Budget) -> Self {
        Self::search(context, map, budget.moment(), true)
    }

    /// Only the ways, and quickly enough for each keystroke.
    pub fn at_a_glance(context: &Context, map: MapId, budget: Budget) -> Self {
        Self::search(context, map, budget.moment(), false)
    }

    /// A puzzle need not lead back to where it is entered.
    fn has_unreached_goal(&self) -> bool {
        let is_a_way_in = |to: &Place| self.ways.iter().any(|way| way.from.at.distance(to.at) <= 1);
        self.unsolved().any(|way| !is_a_way_in(&way.to))
    }

    /// The ways to what no way in leads to.
    fn unsolved(&self) -> impl Iterator<Item = &Way> {
        let is_found = |to: &Place| {
            self.ways.iter().any(|way| way.to.at == to.at && matches!(way.answer, Answer::Solved { .. }))
        };
        self.ways.iter().filter(move |way| !is_found(&way.to))
    }

    fn search(context: &Context, map: MapId, budget: u64, is_thorough: bool) -> Self {
        let (world, destinations) = (&context.world, Destination::all(&context.world, map));
        let name = context.labels.maps[map].clone();
        let mut solved =
            Self { map: name, ways: Vec::new(), unneeded: Vec::new(), stops: Vec::new(), jams: Vec::new() };
        let is_stepped_onto = |own: &&Destination| {
            own.purpose == Purpose::Exit && matches!(own.target, Target::Cue(Cue::Trigger(_)))
        };
        let warps = destinations
            .iter()
            .filter(is_stepped_onto)
            .fold(TileSet::default(), |all, own| all.or(&own.tiles));
        let puzzles: Vec<_> = entrances(context, map)
            .into_iter()
            .map(|from| (Puzzle::at_home(world, Spot { map, at: from.at }, &warps), from))
            .collect();
        let mut attempts = Vec::new();
        for (puzzle, from) in &puzzles {
            let within_sight = open_floor(context, map, from.at);
            for destination in &destinations {
                let answer = match puzzle.solution(&destination.tiles, budget) {
                    Ok(Some(solution)) => {
                        let (trail, board) = (puzzle.trail(&solution.inputs), &world.boards[map]);
                        let slides =
                            trail[1..].iter().any(|&at| board.ice.contains(at) || board.push.contains(at));
                        let answer = (slides || !solution.pushes.is_empty()).then(|| Answer::Solved {
                            moves: solution.moves().map(Dir::word).collect(),
                            pushes: shoves(puzzle, &solution.pushes),
                            is_shortest: solution.is_shortest,
                            trail,
                        });
                        attempts.push(Attempt { puzzle, goal: &destination.tiles, solution: Some(solution) });
                        answer
                    }
                    _ if within_sight.and(&destination.tiles).is_empty() => None,
                    Ok(None) => {
                        attempts.push(Attempt { puzzle, goal: &destination.tiles, solution: None });
                        Some(Answer::Impossible)
                    }
                    Err(_) => Some(Answer::Undecided),
                };
                solved.ways.extend(answer.map(|answer| Way {
                    from: from.clone(),
                    to: place_of(context, destination),
                    answer,
                }));
                if !is_thorough
                    && solved.ways.last().is_some_and(|way| matches!(way.answer, Answer::Undecided))
                {
                    return solved;
                }
            }
            solved.stops.extend(puzzle.stops());
            let jam = is_thorough.then(|| puzzle.shortest_jam(&destinations, usize::MAX, budget)).flatten();
            solved.jams.extend(jam.map(|pushes| Jam { from: from.clone(), pushes: shoves(puzzle, &pushes) }));
        }
        solved.stops.sort_unstable();
        solved.stops.dedup();
        let is_open = |way: &Way| matches!(way.answer, Answer::Undecided);
        if is_thorough && !solved.ways.iter().any(is_open) && !solved.has_unreached_goal() {
            solved.unneeded = unneeded(context, map, &attempts, budget / 8);
        }
        solved
    }
}

fn shoves(puzzle: &Puzzle, pushes: &[Push]) -> Vec<Shove> {
    let shove = |push: &Push| {
        let (at, to) = (puzzle.point(push.piece), puzzle.point(push.to?));
        Some(Shove { at, dir: Dir::ALL.iter().find(|&&dir| at.step(dir) == to)?.word() })
    };
    pushes.iter().filter_map(shove).collect()
}

/// What could be walked to if there were no boulders, ice or push tiles.
fn open_floor(context: &Context, map: MapId, from: Point) -> TileSet {
    let (board, mut tiles) = (&context.world.boards[map], TileSet::from(Rect::tile(from)));
    tiles.flood(
        &board.passable().without(&board.ledges).without(&board.doorways).without(&context.cast(map).fixed),
    );
    tiles.or(&tiles.neighbours().and(&board.doorways))
}

fn unneeded(context: &Context, map: MapId, attempts: &[Attempt], budget: u64) -> Vec<Place> {
    let length = |solution: &Solution| (solution.pushes.len(), solution.inputs.len(), solution.is_shortest);
    let is_unneeded = |at: Point| {
        attempts.iter().all(|Attempt { puzzle, goal, solution }| {
            let without = || puzzle.without_piece(at).solution(goal, budget);
            let Some(solution) = solution else { return matches!(without(), Ok(None)) };
            let is_pushed = solution.pushes.iter().any(|push| puzzle.point(push.piece) == at);
            !is_pushed
                && solution.is_shortest
                && without().ok().flatten().is_some_and(|other| length(&other) == length(solution))
        })
    };
    let pieces = context
        .people_of(map)
        .filter(|who| who.npc.role == Role::Obstacle && !attempts.is_empty() && is_unneeded(who.npc.at));
    pieces.map(|who| Place { name: context.name(who), at: who.npc.at }).collect()
}

/// One for each way onto a map. Those side by side from one map are one.
fn entrances(context: &Context, map: MapId) -> Vec<Place> {
    let (world, mut all) = (&context.world, Vec::new());
    let mut add = |name: String, spots: &mut dyn Iterator<Item = Spot>| {
        let tiles: TileSet = spots
            .filter(|spot| spot.map == map && world.boards[map].all.contains(spot.at))
            .map(|spot| Rect::tile(spot.at))
            .collect();
        all.extend(
            tiles.patches().filter_map(|patch| patch.first()).map(|at| Place { name: name.clone(), at }),
        );
    };
    add("the start".into(), &mut [world.start()].into_iter());
    for (from, content) in MapId::enumerate(&world.city.maps) {
        let name = context.map_name(from);
        add(
            format!("the door from {name}"),
            &mut content.doors.iter().filter_map(|door| world.arrival(from, door)),
        );
        add(format!("the edge with {name}"), &mut world.crossings[from].iter().map(|crossing| crossing.to));
    }
    add(
        "a warp".into(),
        &mut world.actions.iter().filter_map(|own| if let Op::Warp(to) = own.op { to } else { None }),
    );
    all
}

fn place_of(context: &Context, destination: &Destination) -> Place {
    let first = destination.tiles.first().unwrap_or_default();
    let (name, at) = match destination.target {
        Target::Door(to) => (format!("the door to {}", context.map_name(to)), first),
        Target::Edge(to) => (format!("the edge with {}", context.map_name(to)), first),
        Target::Cue(Cue::Talk(id)) => (context.name(context.npc(id)), context.npc(id).npc.at),
        Target::Cue(Cue::Trigger(id)) => {
            (format!("the trigger {}", quoted(&context.labels.triggers[id.map][id.index])), first)
        }
    };
    Place { name, at }
}
