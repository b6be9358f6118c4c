//! Tells the legs of a real game in plain words, and in button presses.

mod presses;
mod sentences;

use std::sync::Arc;

use serde::Serialize;

use super::replay::Leg;
use crate::catalog::{Species, fold};
use crate::check::context::Context;
use crate::city::{Actor, Point};
use crate::diagnostic::{Trail, counted, quoted};
use crate::engine::{Asset, Event, Foe, Gait, Input, Spot, State, StepId};

/// One thing for a player to do.
#[derive(Debug, Serialize)]
pub struct Instruction {
    pub map: String,
    /// The tile that it is done from.
    #[serde(flatten)]
    pub at: Point,
    /// The tiles walked to get there.
    pub walked: usize,
    pub text: String,
    pub presses: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub battles: Vec<Battle>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub completes: Vec<String>,
    /// The same steps, by their positions in the story.
    #[serde(skip)]
    pub steps: Vec<StepId>,
    #[serde(skip)]
    pub trails: Vec<Trail>,
    /// The first instruction finds the game as its beginning leaves it.
    #[serde(skip)]
    pub before: Arc<State>,
    #[serde(skip)]
    pub after: Arc<State>,
}

#[derive(Debug, Serialize)]
pub struct Battle {
    pub foe: String,
    pub team: Vec<Fighter>,
}

#[derive(Debug, Serialize)]
pub struct Fighter {
    pub species: &'static str,
    pub level: i32,
}

/// "500 money", "2 `potion`"
pub fn amount_of(asset: Asset, amount: u32) -> String {
    match asset {
        Asset::Money => format!("{amount} money"),
        Asset::Badges => counted(amount as usize, "badge"),
        Asset::Item(item) if amount == 1 => quoted(&fold(item.key())),
        Asset::Item(item) => format!("{amount} {}", quoted(&fold(item.key()))),
    }
}

pub fn narrate(context: &Context, legs: &[Leg]) -> Vec<Instruction> {
    let mut all: Vec<Instruction> = Vec::new();
    for legs in legs.chunk_by(belong_together) {
        let before = all.last().map_or(&legs[0].after, |last| &last.after).clone();
        all.push(instruction(context, legs, before));
    }
    all
}

/// Slides that follow each other are one instruction. So are pushes of a boulder in a line, and any leg that is
/// repeated on the spot.
fn belong_together(first: &Leg, second: &Leg) -> bool {
    match (&first.events[..], &second.events[..]) {
        _ if first.is_slide() && second.is_slide() => second.walk.len() <= 3,
        (&[Event::Pushed { from, dir, .. }], &[Event::Pushed { from: next, dir: same, .. }]) => {
            (from.step(dir), dir) == (next, same)
        }
        _ if first.is_wait() && second.is_wait() => second.walk.is_empty(),
        _ => {
            (first.input, first.spot, &first.events) == (second.input, second.spot, &second.events)
                && second.walk.len() <= 1
        }
    }
}

fn team_of(context: &Context, foe: Foe) -> Vec<Fighter> {
    match foe {
        Foe::Wild { species, level, .. } | Foe::Raid { species, level, .. } => {
            vec![Fighter { species: species.name(), level: level.into() }]
        }
        Foe::Trainer { npc, boost } => {
            let members = context.npc(npc).npc.trainer.iter().flat_map(|trainer| &trainer.team);
            let known = members.filter_map(|member| Some((Species::numbered(member.species)?, member.level)));
            known
                .map(|(species, level)| Fighter {
                    species: species.name(),
                    level: level.saturating_add(boost.into()),
                })
                .collect()
        }
    }
}

fn instruction(context: &Context, legs: &[Leg], before: Arc<State>) -> Instruction {
    let events = || legs.iter().flat_map(|leg| &leg.events);
    let foes = events()
        .filter_map(|event| if let Event::Battled(foe, _) = *event { Some((foe.npc()?, foe)) } else { None });
    let steps =
        events().filter_map(|event| if let Event::Completed(step) = *event { Some(step) } else { None });
    let steps: Vec<_> = steps.filter(|&step| context.world.has_step(step)).collect();
    Instruction {
        map: context.labels.maps[legs[0].spot.map].clone(),
        at: legs[0].spot.at,
        walked: legs[0].walk.len(),
        text: sentences::text(context, legs),
        presses: legs.iter().flat_map(presses::of).collect(),
        battles: foes
            .map(|(npc, foe)| Battle {
                foe: context.name(context.npc(npc)).replace('`', ""),
                team: team_of(context, foe),
            })
            .collect(),
        completes: steps.iter().map(|&step| context.labels.steps[step].clone()).collect(),
        steps,
        trails: legs.iter().flat_map(Leg::trails).collect(),
        before,
        after: legs[legs.len() - 1].after.clone(),
    }
}

impl Leg {
    /// Whether all that happens is that ice or push tiles carry the player.
    fn is_slide(&self) -> bool {
        let is_motion = |event: &Event| {
            matches!(event, Event::Moved { gait: Gait::Walk | Gait::Slide, .. } | Event::Blocked { .. })
        };
        matches!(self.input, Some(Input::Walk(_)))
            && self.events.len() > 1
            && self.events.iter().all(is_motion)
    }

    /// Whether all that happens is that someone takes a turn.
    fn is_wait(&self) -> bool {
        matches!(self.input, Some(Input::Roam(_)))
            && !self.events.iter().any(|event| matches!(event, Event::Met(_)))
    }

    /// One trail, and another after each arrival.
    pub fn trails(&self) -> Vec<Trail> {
        let Spot { map, at } = self.spot;
        let back = self.walk.iter().rev().scan(at, |at, dir| {
            *at = at.step(dir.opposite());
            Some(*at)
        });
        let mut tiles: Vec<_> = [at].into_iter().chain(back).map(|at| (at.x, at.y)).collect();
        tiles.reverse();
        let mut trails = Vec::from_iter(self.input.map(|_| Trail { map: map.0, tiles }));
        for event in &self.events {
            match (*event, trails.last_mut()) {
                (Event::Arrived(Spot { map, at }, _), _) => {
                    trails.push(Trail { map: map.0, tiles: vec![(at.x, at.y)] })
                }
                (Event::Moved { who: Actor::Player, to, .. }, Some(trail)) => trail.tiles.push((to.x, to.y)),
                _ => {}
            }
        }
        trails
    }
}
