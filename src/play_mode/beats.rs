//! Turns the engine's events into what the page shows, one thing after another.

use std::vec;

use serde::Serialize;

use super::Scene;
use super::bundle::Names;
use crate::catalog::{Dir, fold};
use crate::city::{Action, Actor, Point};
use crate::diagnostic::{capitalised, counted};
use crate::engine::{
    ActionId, Asset, Body, Event, Flag, Gait, Line, MapId, NpcId, Obstruction, Op, Passage, Pose, State,
    World, ways_towards,
};

/// In milliseconds.
const STEP_TIME: u32 = 140;
const SLIDE_TIME: u32 = 80;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Beat {
    /// Everyone takes this long to get to their new places.
    Scene {
        scene: Scene,
        millis: u32,
    },
    /// One page, which stays until it is turned.
    Say {
        speaker: Option<String>,
        text: String,
    },
    /// A line for the log.
    Note {
        text: String,
    },
    /// What is running from here on: an action by its id, or someone or a trigger by their place in a map's list.
    Action {
        id: usize,
    },
    Npc {
        map: MapId,
        index: usize,
    },
    Trigger {
        map: MapId,
        index: usize,
    },
}

/// Follows the events with a copy of the state, which is right as far as can be seen.
pub struct Director<'d> {
    pub world: &'d World<'d>,
    pub names: &'d Names,
    pub state: State,
    /// One for each battle that is still to come.
    pub commentaries: vec::IntoIter<Vec<String>>,
    pub beats: Vec<Beat>,
}

/// Without the empty ones.
pub fn pages(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    lines
        .split(|line| line.trim().is_empty())
        .filter(|page| !page.is_empty())
        .map(|page| page.join("\n"))
        .collect()
}

pub fn name_of(world: &World, id: NpcId) -> String {
    let npc = world.person(id).npc;
    if npc.body() == Body::Figure && !npc.name.is_empty() { npc.name.clone() } else { npc.describe() }
}

fn amount_of(asset: Asset, amount: u32) -> String {
    match asset {
        Asset::Money => format!("{amount} money"),
        Asset::Badges => counted(amount as usize, "badge"),
        Asset::Item(item) => format!("{amount} {}", fold(item.key())),
    }
}

impl Director<'_> {
    pub fn show(&mut self, millis: u32) {
        self.beats.push(Beat::Scene { scene: Scene::of(self.world, &self.state), millis });
    }

    fn note(&mut self, text: impl Into<String>) {
        self.beats.push(Beat::Note { text: text.into() });
    }

    pub fn say(&mut self, who: Option<NpcId>, pages: Vec<String>) {
        let npc = who.and_then(|id| self.world.city.maps[id.map].npcs.get(id.index));
        let speaker = npc.map(|npc| npc.name.clone()).filter(|name| !name.is_empty());
        self.beats.extend(pages.into_iter().map(|text| Beat::Say { speaker: speaker.clone(), text }));
    }

    fn here(&self, index: usize) -> NpcId {
        NpcId { map: self.state.visit.map, index }
    }

    fn pose(&mut self, index: usize, change: impl FnOnce(&mut Pose)) {
        let Some(npc) = self.world.city.maps[self.state.visit.map].npcs.get(index) else { return };
        let mut pose = self.state.visit.pose(index, npc);
        change(&mut pose);
        self.state.visit.set_pose(pose, npc);
    }

    fn place(&mut self, who: Actor, change: impl FnOnce(&mut Point, &mut Dir)) {
        match who {
            Actor::Player => change(&mut self.state.visit.at, &mut self.state.visit.facing),
            Actor::Npc(index) => self.pose(index, |pose| change(&mut pose.at, &mut pose.dir)),
        }
    }

    fn turn_towards(&mut self, who: Actor, goal: Point) {
        self.place(who, |at, dir| *dir = ways_towards(*at, goal).next().unwrap_or(*dir));
    }

    pub fn take(&mut self, event: Event) {
        let world = self.world;
        match event {
            Event::Arrived(spot, Passage::Blackout) => {
                self.state.visit.at = spot.at;
                self.note("You black out.");
                self.show(0);
            }
            Event::Arrived(spot, passage) => {
                self.state.warp(world, spot, self.state.visit.facing);
                self.show(0);
                if let Some(intro) = world.city.intro.as_ref().filter(|_| passage == Passage::NewGame) {
                    self.say(None, pages(&intro.speech));
                }
            }
            Event::Moved { who, to, gait } => {
                self.turn_towards(who, to);
                self.place(who, |at, _| *at = to);
                self.show(match gait {
                    Gait::Walk | Gait::Embark | Gait::Scripted => STEP_TIME,
                    Gait::Jump => 2 * STEP_TIME,
                    Gait::Slide => SLIDE_TIME,
                });
            }
            Event::Blocked { who, at, by } => {
                self.turn_towards(who, at);
                self.show(0);
                if who == Actor::Player && by == Obstruction::Water {
                    self.note("Nobody in the party can surf.");
                }
            }
            Event::Pushed { boulder, from, dir } => {
                self.state.visit.facing = dir;
                self.pose(boulder.index, |pose| pose.at = from.step(dir));
                self.show(STEP_TIME);
            }
            Event::Cleared(id) => {
                self.pose(id.index, |pose| pose.is_cleared = true);
                self.show(0);
            }
            Event::Met(id) => {
                let npc = world.person(id).npc;
                self.turn_towards(Actor::Player, self.state.visit.pose(id.index, npc).at);
                if npc.can_walk() {
                    self.turn_towards(Actor::Npc(id.index), self.state.visit.at);
                }
                self.beats.push(Beat::Npc { map: id.map, index: id.index });
                self.show(0);
            }
            Event::Spotted(id) => {
                self.beats.push(Beat::Npc { map: id.map, index: id.index });
                self.note(format!("{} sees you.", capitalised(&name_of(world, id))));
            }
            Event::Triggered(id) => self.beats.push(Beat::Trigger { map: id.map, index: id.index }),
            Event::Acted(id) => self.act(id),
            Event::Said(line) => self.speak(line),
            Event::Completed(step) => {
                self.state.save.set(world, Flag::Done(step), true);
                if let Some(name) = step.of(&self.names.steps) {
                    self.note(format!("That completes {name}."));
                }
                self.show(0);
            }
            Event::Got(asset, amount) => self.note(format!("You get {}.", amount_of(asset, amount))),
            Event::Spent(asset, amount) => self.note(format!("You give up {}.", amount_of(asset, amount))),
            Event::Received(species) => self.note(format!("You get {}.", species.name())),
            Event::Boarded(species) => self.note(format!("{} stays at the Day Care.", species.name())),
            Event::Evolved(from, into) => self.note(format!("{} evolves into {}.", from.name(), into.name())),
            Event::FellShort(id) => self.note(format!("{} finds no way.", capitalised(&name_of(world, id)))),
            Event::Absent(id) => {
                self.note(format!("{} is not here to act.", capitalised(&name_of(world, id))))
            }
            Event::Woken(id) => self.note(format!("{} wants a rematch.", capitalised(&name_of(world, id)))),
            Event::Spun => self.note("The push tiles never let go."),
            Event::Strengthened => self.note("Boulders can be pushed until you leave the map."),
            Event::Healed => self.note("The party is healed."),
            Event::RepelRanOut => self.note("The Repel runs out."),
            Event::Saved => self.note("Your place is saved."),
            Event::Battled(..) => self.tell_battle(),
            Event::Branched(..) | Event::Answered(..) | Event::Picked(_) => {}
        }
    }

    /// A line of the log for each turn, and a page for how it ends.
    fn tell_battle(&mut self) {
        let mut lines = self.commentaries.next().unwrap_or_default();
        let end = lines.pop();
        for turn in lines.chunk_by(|_, next| next.starts_with(' ')) {
            self.note(turn.join("\n").replace("\n  ", "\n").trim_start());
        }
        self.say(None, end.into_iter().collect());
    }

    /// What an action shows that no event tells of.
    fn act(&mut self, id: ActionId) {
        let action = self.world.action(id);
        self.beats.push(Beat::Action { id: id.index() });
        if let Op::Face(who, way) = action.op {
            self.place(who, |_, dir| *dir = way);
            self.show(0);
        } else if let Action::Wait { seconds } = action.source {
            self.show((seconds.0 * 1000.0) as u32);
        } else if let Action::Ask { text, who, .. } = action.source {
            // The last page is the prompt.
            let mut pages = pages(text);
            pages.pop();
            self.say(who.map(|index| self.here(index)), pages);
        }
    }

    fn speak(&mut self, line: Line) {
        let world = self.world;
        let npc = |id| world.person(id).npc;
        let (who, text) = match line {
            Line::Say(id) => {
                let Action::Say { text, who } = world.action(id).source else { return };
                return self.say(who.map(|index| self.here(index)), pages(text));
            }
            Line::Dialogue(id) => (Some(id), Some(&*npc(id).dialogue)),
            Line::Locked(id) => (Some(id), npc(id).story.locked.as_deref()),
            Line::Done(id) => (Some(id), npc(id).story.done.as_deref()),
            Line::Defeat(id) => (Some(id), npc(id).trainer.as_ref().map(|trainer| &*trainer.defeat)),
            Line::Gate(step) => (None, step.of(&world.city.story).map(|step| &*step.blocked)),
            Line::Obstacle(id) => {
                let hm = fold(npc(id).hm().unwrap_or_default());
                return self.note(format!("Nothing happens: it takes {hm} and a Pokémon, once."));
            }
            Line::TooTired => return self.note("No Pokémon can fight."),
            Line::Follower => return self.note("You face the Pokémon that follows you."),
            Line::EmptyDen => return self.note("The den is empty."),
            Line::Unripe => return self.note("The berries are not ripe."),
            Line::NoBite => return self.note("Nothing bites."),
        };
        match pages(text.unwrap_or_default()) {
            pages if pages.is_empty() => self.note("No text is written for this."),
            pages => self.say(who, pages),
        }
    }
}
