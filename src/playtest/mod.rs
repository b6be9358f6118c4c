//! Bots that play a whole game many times, with real battles.
//!
//! 1. The prover finds a `route` for each starter.
//! 2. A `bot` follows it through the engine. Its `hands` roll the dice and fight each `duel`, and between
//!    the route's legs it tends its `party` and runs `errands`, on `paths` that it finds by trying steps.
//! 3. Each run leaves a `record`. Of those come the `summary`, as `text` or a `page`, and the `findings`.

mod bot;
mod chart;
mod earning;
mod errands;
mod estimate;
mod findings;
mod hands;
mod heat;
mod page;
mod party;
mod paths;
mod record;
mod route;
mod sparring;
mod style;
mod summary;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub use findings::{Imbalance, Number, Rewrite};
use rayon::iter::{IntoParallelIterator, ParallelIterator};
pub use sparring::Sparring;
pub use summary::{Summary, name_of};

use crate::catalog::Species;
use crate::check::context::Context;
use crate::city::City;
use crate::engine::{ActionId, Event, NpcId, Op, World};
use crate::prove::{Budget, Extent, Ways};
use bot::{Bot, Course};
use hands::Hands;
use heat::Heat;
use paths::Atlas;
use record::{Halt, Record};
use route::Route;
use style::Style;

/// So many runs keep the party that they brought to each battle, so that it can be fought again at other levels.
const RUNS_WITH_ENTRANTS: usize = 270;

#[derive(Clone, Copy)]
pub struct Options {
    pub runs: usize,
    pub seed: u64,
}

impl Options {
    /// Each run has luck of its own, so the result is the same on any number of cores.
    fn luck(self, run: usize) -> fastrand::Rng {
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(run as u64)).fork()
    }
}

pub struct Playtest {
    seed: u64,
    /// Empty if the player has no choice.
    starters: Vec<Species>,
    /// Whom the shortest ways through the story do not get round.
    foes_on_the_way: BTreeSet<NpcId>,
    /// How often the first of those ways takes each `if`.
    times_asked: BTreeMap<ActionId, i32>,
    records: Vec<Record>,
    steps: Heat,
    blackouts: Heat,
}

/// A game for one starter, with the way through its story and the one that also does its side quests.
struct Variant<'c> {
    world: World<'c>,
    routes: [Route; 2],
}

/// The free partners, or else the first choice of a `starter`.
fn starters(world: &World) -> Vec<Species> {
    let choice = |id| match &world.action(id).op {
        Op::Starter(among, _) if among.len() > 1 => Some(among.clone()),
        _ => None,
    };
    if world.has_free_partner {
        world.free_partners.clone()
    } else {
        world.action_ids().find_map(choice).unwrap_or_default()
    }
}

/// A trainer whose team depends on the starter is several in a city. They are one foe, whom the first stands for.
fn namesakes(context: &Context, id: NpcId) -> impl Iterator<Item = NpcId> {
    let (people, labels) = (&context.world.people[id.map], &context.labels.npcs[id.map]);
    let key =
        move |index: usize| (labels[index].as_ref(), people[index].npc.at, people[index].npc.has_team());
    let is_same =
        move |&index: &usize| index == id.index || labels[index].is_some() && key(index) == key(id.index);
    (0..people.len()).filter(is_same).map(move |index| NpcId { index, ..id })
}

impl<'c> Variant<'c> {
    fn of(city: &'c City, starter: Option<Species>, budget: Budget) -> Option<Self> {
        let mut world = World::new(city);
        let offers = world
            .actions
            .iter_mut()
            .filter_map(|own| if let Op::Starter(among, _) = &mut own.op { Some(among) } else { None });
        for among in offers.chain([&mut world.free_partners]) {
            if let Some(starter) = starter.filter(|own| among.contains(own)) {
                *among = vec![starter];
            }
        }
        let Ways { story, extent, with_quests } = Ways::of(&world, budget)?;
        let halt = match extent {
            Extent::Whole => None,
            Extent::AllThereIs => Some(Halt::DeadEnd),
            Extent::AllThatIsKnown => Some(Halt::Undecided),
        };
        Some(Self { routes: [story, with_quests].map(|legs| Route::new(&world, legs, halt)), world })
    }
}

impl Playtest {
    /// `None` if the prover finds no way to play the game at all. `on_run` is called as each run ends.
    pub fn of(
        context: &Context,
        options: Options,
        budget: Budget,
        on_run: &(dyn Fn() + Sync),
    ) -> Option<Self> {
        let world = &context.world;
        let starters = starters(world);
        let variant = |starter| Variant::of(world.city, starters.get(starter).copied(), budget);
        let variants: Vec<_> = (0..starters.len().max(1)).map(variant).collect::<Option<_>>()?;
        let (steps, blackouts) = (Heat::new(world), Heat::new(world));
        let courses: Vec<_> = variants
            .iter()
            .map(|Variant { world, .. }| Course {
                world,
                atlas: Atlas::default(),
                steps: &steps,
                blackouts: &blackouts,
            })
            .collect();
        let play = |run: usize| {
            let (style, starter) =
                (Style::ALL[run % Style::ALL.len()], run / Style::ALL.len() % variants.len());
            let (course, route) =
                (&courses[starter], &variants[starter].routes[usize::from(style.habits().does_quests)]);
            let mut hands =
                Hands::new(course.world, Record::new(style, starter), route.needs(0), options.luck(run));
            hands.keeps_entrants = run < RUNS_WITH_ENTRANTS;
            let record = Bot::play(course, route, hands);
            on_run();
            record
        };
        let mut records: Vec<_> = (0..options.runs).into_par_iter().map(play).collect();
        let foes: BTreeMap<_, _> =
            world.npc_ids().filter_map(|npc| Some((npc, namesakes(context, npc).next()?))).collect();
        let foe = |npc| foes[&npc];
        for fought in records.iter_mut().flat_map(|record| &mut record.battles) {
            fought.npc = foe(fought.npc);
        }
        let foes_on_the_way = variants.iter().flat_map(|variant| variant.routes[0].foes()).map(foe).collect();
        let mut times_asked = BTreeMap::new();
        for event in variants[0].routes[0].legs.iter().flat_map(|leg| &leg.events) {
            if let Event::Branched(id, true) = *event {
                *times_asked.entry(id).or_default() += 1;
            }
        }
        Some(Self { seed: options.seed, starters, foes_on_the_way, times_asked, records, steps, blackouts })
    }
}
