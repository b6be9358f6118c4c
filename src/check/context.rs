//! The city under check, with what the checks share: its names, its cutscenes, and how far a player gets.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::Site;
use super::cast::Cast;
use super::explore::{Explored, Fact, Restrictions};
use super::rehearsal::{self, Completions};
use crate::catalog::Role;
use crate::city::{Action, City, FieldPath, Labels, Npc, Point, Trigger};
use crate::diagnostic::quoted;
use crate::engine::{ActionId, Block, Flag, MapId, NpcId, Op, Parent, StepId, TriggerId, World};

/// How many rows, people and actions the searches that ask "what if" may visit in all. Real games need
/// a hundredth of it. Past it they give up, so that time stays in proportion to the city.
const EFFORT: usize = 20_000_000;
/// How many tests and events playing the cutscenes may take in all. Past it each is played one way only.
const REHEARSAL_EFFORT: usize = 2_000_000;

/// The city that is being checked, with the analyses that several checks share, each worked out when first asked for.
pub struct Context<'c> {
    pub city: &'c City,
    pub labels: &'c Labels,
    pub world: World<'c>,
    pub scenes: Vec<Scene<'c>>,
    /// The trainers who give a badge.
    pub gyms: Vec<NpcId>,
    cast: OnceCell<Vec<Cast>>,
    wide_open: OnceCell<Explored>,
    in_story_order: OnceCell<Option<Explored>>,
    without_step: RefCell<HashMap<StepId, Option<Rc<Explored>>>>,
    slice: OnceCell<FixedBitSet>,
    completions: OnceCell<Completions>,
    /// How many times the usual budgets there are.
    pub(super) effort: usize,
    effort_left: Cell<usize>,
    rehearsal_effort_left: Cell<usize>,
}

/// Something that the player sets off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cue {
    Talk(NpcId),
    Trigger(TriggerId),
}

/// A trigger or someone's script.
#[derive(Clone, Copy)]
pub struct Scene<'c> {
    pub map: MapId,
    pub owner: Owner<'c>,
    pub actions: &'c [Action],
    pub once: bool,
}

/// What plays a [`Scene`], and its position in its map's list.
#[derive(Clone, Copy)]
pub enum Owner<'c> {
    Npc(usize, &'c Npc),
    Trigger(usize, &'c Trigger),
}

/// Someone or something on a map.
#[derive(Clone, Copy)]
pub struct Who<'c> {
    pub map: MapId,
    pub index: usize,
    pub npc: &'c Npc,
}

impl<'c> Context<'c> {
    pub fn new(city: &'c City, labels: &'c Labels) -> Self {
        let scenes = MapId::enumerate(&city.maps).flat_map(|(map, content)| {
            let scripts = content.npcs.iter().enumerate().filter_map(move |(index, npc)| {
                npc.script.as_ref().map(|script| Scene {
                    map,
                    owner: Owner::Npc(index, npc),
                    actions: &script.actions,
                    once: script.once,
                })
            });
            let triggers = content.triggers.iter().enumerate();
            scripts.chain(triggers.map(move |(index, trigger)| Scene {
                map,
                owner: Owner::Trigger(index, trigger),
                actions: &trigger.actions,
                once: trigger.once,
            }))
        });
        let world = World::new(city);
        let is_playable = world.is_playable();
        let gyms = world.npc_ids().filter(|&id| is_playable && world.person(id).is_gym()).collect();
        Self {
            city,
            labels,
            world,
            gyms,
            scenes: scenes.collect(),
            cast: OnceCell::new(),
            wide_open: OnceCell::new(),
            in_story_order: OnceCell::new(),
            without_step: RefCell::default(),
            slice: OnceCell::new(),
            completions: OnceCell::new(),
            effort: 1,
            effort_left: Cell::new(EFFORT),
            rehearsal_effort_left: Cell::new(REHEARSAL_EFFORT),
        }
    }

    /// With so many times the usual budgets.
    pub fn with_effort(mut self, times: u32) -> Self {
        self.effort = times.max(1) as usize;
        for left in [&self.effort_left, &self.rehearsal_effort_left] {
            left.set(left.get().saturating_mul(self.effort));
        }
        self
    }

    /// Whether a check has been cut short.
    pub(super) fn is_out_of_budget(&self) -> bool {
        self.effort_left.get() == 0 || self.rehearsal_effort_left.get() == 0
    }

    pub fn everyone(&self) -> impl Iterator<Item = Who<'c>> + use<'c> {
        let maps = MapId::enumerate(&self.city.maps);
        maps.flat_map(|(map, content)| {
            content.npcs.iter().enumerate().map(move |(index, npc)| Who { map, index, npc })
        })
    }

    pub fn people_of(&self, map: MapId) -> impl Iterator<Item = Who<'c>> + use<'c> {
        self.city.maps[map].npcs.iter().enumerate().map(move |(index, npc)| Who { map, index, npc })
    }

    pub fn who(&self, map: MapId, index: usize) -> Option<Who<'c>> {
        self.city.maps[map].npcs.get(index).map(|npc| Who { map, index, npc })
    }

    pub fn npc(&self, id: NpcId) -> Who<'c> {
        Who { map: id.map, index: id.index, npc: &self.city.maps[id.map].npcs[id.index] }
    }

    pub fn cue_site(&self, cue: Cue) -> Site {
        match cue {
            Cue::Talk(id) => self.npc(id).site(),
            Cue::Trigger(TriggerId { map, index }) => {
                trigger_site(map, index, self.city.maps[map].triggers[index].area.origin)
            }
        }
    }

    /// Where an action is written.
    pub fn action_site(&self, id: ActionId) -> Site {
        let action = self.world.action(id);
        let list = match action.parent {
            Parent::Script(owner) => self.npc(owner).site().key("script").key("actions"),
            Parent::Trigger(id) => self.cue_site(Cue::Trigger(id)).key("actions"),
            Parent::Branch(outer, key) => self.action_site(outer).key(key),
        };
        list.index(action.position)
    }

    pub fn cast(&self, map: MapId) -> &Cast {
        &self.cast.get_or_init(|| MapId::range(self.city.maps.len()).map(|map| Cast::of(self, map)).collect())
            [map]
    }

    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let triggers = self.scenes.iter().map(Scene::cue).filter(|cue| cue.owner().is_none());
        self.world.npc_ids().map(Cue::Talk).chain(triggers)
    }

    /// The step of the story that an action of a map can complete, with the foe whose step it is.
    pub fn completed_by(&self, map: MapId, op: &Op) -> Option<(StepId, Option<Who<'c>>)> {
        match *op {
            Op::Step(step) => Some((step, None)),
            Op::Battle(index) => {
                let foe = self.who(map, index)?;
                Some((self.world.step_in(&foe.npc.story.completes)?, Some(foe)))
            }
            Op::Say
            | Op::Ask { .. }
            | Op::If { .. }
            | Op::Come(_)
            | Op::Move(..)
            | Op::Face(..)
            | Op::Back(_)
            | Op::Apply(_)
            | Op::Starter(..)
            | Op::Warp(_)
            | Op::Nothing => None,
        }
    }

    /// The actions that a rehearsal plays.
    pub(super) fn slice(&self) -> &FixedBitSet {
        self.slice.get_or_init(|| rehearsal::slice(&self.world, false))
    }

    /// Counts some work, and says whether there may be more.
    pub(super) fn can_rehearse(&self, effort: usize) -> bool {
        self.rehearsal_effort_left.set(self.rehearsal_effort_left.get().saturating_sub(effort));
        self.rehearsal_effort_left.get() > 0
    }

    fn completions(&self) -> &Completions {
        self.completions.get_or_init(|| Completions::new(self))
    }

    /// Whether it is certain that no player has both steps done.
    pub fn are_exclusive(&self, first: StepId, second: StepId) -> bool {
        self.completions().are_exclusive(self, first, second)
    }

    /// Some flags that are certainly set once a step is done.
    pub fn implied_by(&self, step: StepId) -> BTreeSet<Flag> {
        self.completions().implied_by(self, step)
    }

    /// A Pokémon in a pen, or someone who only plays in cutscenes, need not be talked to.
    pub fn is_scenery(&self, who: Who) -> bool {
        let npc = who.npc;
        let has_a_part = npc.story.completes.is_some() || npc.gift.is_some() || npc.script.is_some();
        self.cast(who.map).acts[who.index] || npc.role == Role::Talk && npc.creature.is_some() && !has_a_part
    }

    /// All that a player could reach with every gate open and every obstacle gone.
    pub fn wide_open(&self) -> &Explored {
        self.wide_open.get_or_init(|| Explored::wide_open(self))
    }

    /// All that a player could reach and do as the story opens the way.
    pub fn in_story_order(&self) -> Option<&Explored> {
        self.in_story_order.get_or_init(|| Explored::by_story(self, &Restrictions::default())).as_ref()
    }

    /// All that a player could reach and do while a step is not done.
    pub fn without_step(&self, step: StepId) -> Option<Rc<Explored>> {
        let explore = || Explored::by_story(self, &Restrictions::never([Fact::done(step)])).map(Rc::new);
        self.without_step.borrow_mut().entry(step).or_insert_with(explore).clone()
    }

    /// Whether `later` cannot be done before `earlier`, and `None` if that would take too long to say.
    pub fn follows(&self, later: StepId, earlier: StepId) -> Option<bool> {
        if later == earlier {
            Some(true)
        } else if self
            .in_story_order()
            .is_some_and(|all| all.precedes(Fact::done(later), Fact::done(earlier)))
        {
            Some(false)
        } else {
            self.without_step(earlier).map(|explored| !explored.done[later])
        }
    }

    /// Takes some of the effort that is left, if there is enough.
    pub fn afford(&self, effort: usize) -> Option<()> {
        let left = self.effort_left.get().checked_sub(effort);
        self.effort_left.set(left.unwrap_or(0));
        left.map(drop)
    }

    pub fn map_name(&self, map: MapId) -> String {
        quoted(&self.labels.maps[map])
    }

    pub fn step_name(&self, step: StepId) -> String {
        quoted(&self.labels.steps[step])
    }

    pub fn name(&self, who: Who) -> String {
        self.labels.npcs[who.map][who.index].as_deref().map_or_else(|| who.npc.describe(), quoted)
    }

    /// "the trigger `ambush`", or "the script of `kit`"
    pub fn scene_name(&self, scene: &Scene) -> String {
        self.cue_name(scene.cue())
    }

    pub fn cue_name(&self, cue: Cue) -> String {
        match cue {
            Cue::Talk(id) => format!("the script of {}", self.name(self.npc(id))),
            Cue::Trigger(id) => format!("the trigger {}", quoted(&self.labels.triggers[id.map][id.index])),
        }
    }
}

impl Cue {
    pub fn map(self) -> MapId {
        match self {
            Self::Talk(NpcId { map, .. }) | Self::Trigger(TriggerId { map, .. }) => map,
        }
    }

    /// The position of whoever is talked to.
    pub fn owner(self) -> Option<usize> {
        match self {
            Self::Talk(id) => Some(id.index),
            Self::Trigger(_) => None,
        }
    }

    pub fn actions(self, world: &World) -> Block {
        match self {
            Self::Talk(id) => world.person(id).script,
            Self::Trigger(id) => world.triggers[id.map][id.index].actions,
        }
    }

    /// A step without which its actions are not played.
    pub fn opener(self, world: &World) -> Option<StepId> {
        match self {
            Self::Talk(id) => world.person(id).requires.or(world.person(id).after),
            Self::Trigger(id) => world.triggers[id.map][id.index].after,
        }
    }
}

impl Who<'_> {
    pub fn id(&self) -> NpcId {
        NpcId { map: self.map, index: self.index }
    }

    pub fn site(&self) -> Site {
        Site::map(self.map).item("npcs", self.index).at(self.npc.at)
    }

    pub fn story_site(&self, key: &'static str) -> Site {
        self.site().key("story").key(key)
    }
}

impl<'c> Scene<'c> {
    pub fn cue(&self) -> Cue {
        match self.owner {
            Owner::Npc(index, _) => Cue::Talk(NpcId { map: self.map, index }),
            Owner::Trigger(index, _) => Cue::Trigger(TriggerId { map: self.map, index }),
        }
    }

    pub fn site(&self) -> Site {
        match self.owner {
            Owner::Npc(index, npc) => Who { map: self.map, index, npc }.site().key("script"),
            Owner::Trigger(index, trigger) => trigger_site(self.map, index, trigger.area.origin),
        }
    }

    /// Calls `visit` with every list of actions, in every branch, and the place of the list.
    pub fn each_list(&self, visit: &mut impl FnMut(&'c [Action], &Site)) {
        fn walk<'c>(actions: &'c [Action], list: &Site, visit: &mut impl FnMut(&'c [Action], &Site)) {
            visit(actions, list);
            for (index, action) in actions.iter().enumerate() {
                for (key, branch) in action.branches().filter(|(_, branch)| !branch.is_empty()) {
                    walk(branch, &list.index(index).key(key), visit);
                }
            }
        }
        walk(self.actions, &self.site().key("actions"), visit);
    }

    /// Calls `visit` with every action, and a way to get its place, which is not worth building for each.
    pub fn each_action(&self, mut visit: impl FnMut(&'c Action, &dyn Fn() -> Site)) {
        self.each_list(&mut |actions, list| {
            for (index, action) in actions.iter().enumerate() {
                visit(action, &|| list.index(index));
            }
        });
    }
}

pub fn step_site(step: StepId) -> Site {
    Site::shared(FieldPath::default().item("story", step.0))
}

pub fn door_site(map: MapId, index: usize, at: Point) -> Site {
    Site::map(map).item("doors", index).at(at)
}

pub fn trigger_site(map: MapId, index: usize, at: Point) -> Site {
    Site::map(map).item("triggers", index).at(at)
}

pub fn zone_site(zone: usize) -> Site {
    Site::shared(FieldPath::default().item("zones", zone))
}

pub fn quest_site(quest: usize) -> Site {
    Site::shared(FieldPath::default().item("quests", quest))
}
