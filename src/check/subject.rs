//! The city under check, with what the checks share: its names, its cutscenes, and how far a player gets.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::Site;
use super::cast::{self, Cast};
use super::explore::{Explored, Restrictions};
use crate::catalog::Role;
use crate::city::{Action, City, FieldPath, Labels, Npc, Point, Trigger};
use crate::diagnostic::quoted;
use crate::engine::{ActionId, NpcId, Parent, TriggerId, World};

/// How many rows, people and actions the searches that ask "what if" may visit in all. Real games need
/// a hundredth of it. Past it they say nothing, so that time stays in proportion to the city.
const EFFORT: usize = 20_000_000;

pub struct Subject<'c> {
    pub city: &'c City,
    pub labels: &'c Labels,
    pub world: World<'c>,
    pub scenes: Vec<Scene<'c>>,
    cast: OnceCell<Vec<Cast>>,
    wide_open: OnceCell<Explored>,
    in_story_order: OnceCell<Option<Explored>>,
    without_step: RefCell<HashMap<usize, Option<Rc<Explored>>>>,
    effort_left: Cell<usize>,
}

/// A trigger or someone's script.
#[derive(Clone, Copy)]
pub struct Scene<'c> {
    pub map: usize,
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
    pub map: usize,
    pub index: usize,
    pub npc: &'c Npc,
}

impl<'c> Subject<'c> {
    pub fn new(city: &'c City, labels: &'c Labels) -> Self {
        let scenes = city.maps.iter().enumerate().flat_map(|(map, content)| {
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
        Self {
            city,
            labels,
            world: World::new(city),
            scenes: scenes.collect(),
            cast: OnceCell::new(),
            wide_open: OnceCell::new(),
            in_story_order: OnceCell::new(),
            without_step: RefCell::default(),
            effort_left: Cell::new(EFFORT),
        }
    }

    pub fn everyone(&self) -> impl Iterator<Item = Who<'c>> + use<'c> {
        let maps = self.city.maps.iter().enumerate();
        maps.flat_map(|(map, content)| {
            content.npcs.iter().enumerate().map(move |(index, npc)| Who { map, index, npc })
        })
    }

    pub fn people_of(&self, map: usize) -> impl Iterator<Item = Who<'c>> + use<'c> {
        self.city.maps[map].npcs.iter().enumerate().map(move |(index, npc)| Who { map, index, npc })
    }

    pub fn who(&self, map: usize, index: usize) -> Option<Who<'c>> {
        self.city.maps[map].npcs.get(index).map(|npc| Who { map, index, npc })
    }

    pub fn npc(&self, id: NpcId) -> Who<'c> {
        Who { map: id.map, index: id.index, npc: &self.city.maps[id.map].npcs[id.index] }
    }

    /// Where an action is written.
    pub fn action_site(&self, id: ActionId) -> Site {
        let action = self.world.action(id);
        let list = match action.parent {
            Parent::Script(owner) => self.npc(owner).site().key("script").key("actions"),
            Parent::Trigger(TriggerId { map, index }) => {
                trigger_site(map, index, self.city.maps[map].triggers[index].area.origin).key("actions")
            }
            Parent::Branch(outer, key) => self.action_site(outer).key(key),
        };
        list.index(action.position)
    }

    pub fn cast(&self, map: usize) -> &Cast {
        &self.cast.get_or_init(|| cast::of_all(self))[map]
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
    pub fn without_step(&self, step: usize) -> Option<Rc<Explored>> {
        let explore = || {
            Explored::by_story(self, &Restrictions { never: vec![step], ..Restrictions::default() })
                .map(Rc::new)
        };
        self.without_step.borrow_mut().entry(step).or_insert_with(explore).clone()
    }

    /// Whether `later` cannot be done before `earlier`, and `None` if that would take too long to say.
    pub fn follows(&self, later: usize, earlier: usize) -> Option<bool> {
        if later == earlier {
            Some(true)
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

    pub fn map_name(&self, map: usize) -> String {
        quoted(&self.labels.maps[map])
    }

    pub fn step_name(&self, step: usize) -> String {
        quoted(&self.labels.steps[step])
    }

    pub fn name(&self, who: Who) -> String {
        self.labels.npcs[who.map][who.index].as_deref().map_or_else(|| who.npc.describe(), quoted)
    }

    /// "the trigger `ambush`", or "the script of `kit`"
    pub fn scene_name(&self, scene: &Scene) -> String {
        match scene.owner {
            Owner::Npc(index, npc) => {
                format!("the script of {}", self.name(Who { map: scene.map, index, npc }))
            }
            Owner::Trigger(index, _) => {
                format!("the trigger {}", quoted(&self.labels.triggers[scene.map][index]))
            }
        }
    }
}

impl Who<'_> {
    pub fn site(&self) -> Site {
        Site::map(self.map).item("npcs", self.index).at(self.npc.at)
    }

    pub fn story_site(&self, key: &'static str) -> Site {
        self.site().key("story").key(key)
    }
}

impl<'c> Scene<'c> {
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
                action
                    .branches()
                    .filter(|(_, branch)| !branch.is_empty())
                    .for_each(|(key, branch)| walk(branch, &list.index(index).key(key), visit));
            }
        }
        walk(self.actions, &self.site().key("actions"), visit);
    }

    /// Calls `visit` with every action, and a way to get its place, which is not worth building for each.
    pub fn each_action(&self, mut visit: impl FnMut(&'c Action, &dyn Fn() -> Site)) {
        self.each_list(&mut |actions, list| {
            actions.iter().enumerate().for_each(|(index, action)| visit(action, &|| list.index(index)))
        });
    }
}

pub fn step_site(step: usize) -> Site {
    Site::shared(FieldPath::default().item("story", step))
}

pub fn door_site(map: usize, index: usize, at: Point) -> Site {
    Site::map(map).item("doors", index).at(at)
}

pub fn trigger_site(map: usize, index: usize, at: Point) -> Site {
    Site::map(map).item("triggers", index).at(at)
}

pub fn zone_site(zone: usize) -> Site {
    Site::shared(FieldPath::default().item("zones", zone))
}

pub fn quest_site(quest: usize) -> Site {
    Site::shared(FieldPath::default().item("quests", quest))
}
