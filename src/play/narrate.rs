//! Tells the legs of a real game in plain words, and in button presses.

use serde::Serialize;

use super::ledger::Asset;
use super::replay::Leg;
use super::turn::{Deed, Ending, Event, Passage};
use crate::catalog::{Dir, Role, Species, Term, fold};
use crate::check::subject::{Subject, Who};
use crate::city::Point;
use crate::diagnostic::{Trail, all_of, counted, quoted};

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
    pub steps: Vec<usize>,
    #[serde(skip)]
    pub trails: Vec<Trail>,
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

pub fn species_name(number: i32) -> &'static str {
    Species::numbered(number).map_or("a Pokémon", Species::name)
}

/// "500 money", "2 `potion`"
pub fn amount_of(asset: Asset, amount: i32) -> String {
    match asset {
        Asset::Money => format!("{amount} money"),
        Asset::Badges => counted(amount as usize, "badge"),
        Asset::Item(item) if amount == 1 => quoted(&fold(item)),
        Asset::Item(item) => format!("{amount} {}", quoted(&fold(item))),
    }
}

pub fn narrate(subject: &Subject, legs: &[Leg]) -> Vec<Instruction> {
    let mut narrator = Narrator { subject, has_strength: false };
    legs.chunk_by(belong_together).map(|legs| narrator.instruction(legs)).collect()
}

/// Slides that follow each other are one instruction, and so are pushes of a boulder in a line.
fn belong_together(first: &Leg, second: &Leg) -> bool {
    match (&first.events[..], &second.events[..]) {
        ([Event::Slid { .. }], [Event::Slid { .. }]) => second.walk.len() <= 3,
        (&[Event::Pushed { from, dir, .. }], &[Event::Pushed { from: next, dir: same, .. }]) => {
            (from.step(dir), dir) == (next, same)
        }
        _ => false,
    }
}

fn team_of(Who { npc, .. }: Who) -> Vec<Fighter> {
    let members =
        npc.trainer.iter().flat_map(|trainer| &trainer.team).map(|member| (member.species, member.level));
    let team = members.chain(
        npc.creature.iter().filter(|_| !npc.has_team()).map(|creature| (creature.species, creature.level)),
    );
    team.map(|(species, level)| Fighter { species: species_name(species), level }).collect()
}

struct Narrator<'n, 'c> {
    subject: &'n Subject<'c>,
    /// Whether Strength has been switched on since the map was loaded.
    has_strength: bool,
}

impl Narrator<'_, '_> {
    fn instruction(&mut self, legs: &[Leg]) -> Instruction {
        let (subject, first) = (self.subject, &legs[0]);
        let events = || legs.iter().flat_map(|leg| &leg.events);
        let foes = events().filter_map(|event| if let Event::Battled(foe, _) = *event { foe } else { None });
        let steps =
            events().filter_map(|event| if let Event::Completed(step) = *event { Some(step) } else { None });
        let spot = if first.deed == Deed::Begin { first.end } else { first.spot };
        Instruction {
            map: subject.labels.maps[spot.map].clone(),
            at: spot.at,
            walked: first.walk.len(),
            text: self.text(legs),
            presses: legs.iter().flat_map(|leg| self.presses(leg)).collect(),
            battles: foes
                .map(|foe| Battle { foe: subject.name(foe).replace('`', ""), team: team_of(foe) })
                .collect(),
            completes: steps.clone().map(|step| subject.labels.steps[step].clone()).collect(),
            steps: steps.collect(),
            trails: legs.iter().flat_map(|leg| leg.trails(subject)).collect(),
        }
    }

    fn presses(&mut self, leg: &Leg) -> Vec<String> {
        let mut presses: Vec<String> = leg.walk.iter().map(|dir| dir.word().into()).collect();
        let talk = |dir: Dir| [format!("face_{}", dir.word()), "talk".into()];
        match leg.deed {
            Deed::Begin => {}
            Deed::Talk { dir, .. } => presses.extend(talk(dir)),
            Deed::Press { dir, .. } => {
                for event in &leg.events {
                    let is_first_push = matches!(event, Event::Pushed { .. })
                        && !std::mem::replace(&mut self.has_strength, true);
                    if is_first_push || matches!(event, Event::Cleared(_)) {
                        presses.extend(talk(dir));
                    }
                }
                presses.push(dir.word().into());
            }
        }
        for &event in &leg.events {
            self.has_strength &= !matches!(event, Event::Arrived(..));
            presses.extend(match event {
                Event::Answered { yes, .. } => Some(if yes { "yes" } else { "no" }.into()),
                Event::Battled(_, Ending::Won) => Some("win".into()),
                Event::Battled(_, Ending::Lost) => Some("lose".into()),
                Event::Battled(_, Ending::Fled) => Some("flee".into()),
                Event::Picked(species, 2..) => {
                    Some(format!("pick_{}", Species::numbered(species).map_or("", Species::key)))
                }
                _ => None,
            });
        }
        presses
    }

    fn text(&self, legs: &[Leg]) -> String {
        let (first, last) = (&legs[0], &legs[legs.len() - 1]);
        let walk = (!first.walk.is_empty())
            .then(|| format!("Walk {} to {}.", counted(first.walk.len(), "tile"), first.spot.at));
        let sentences = match (&first.events[..], first.deed) {
            ([Event::Slid { .. }], _) => {
                let dirs = legs.iter().enumerate().flat_map(|(position, leg)| {
                    let slide = if let Deed::Press { dir, .. } = leg.deed { Some(dir) } else { None };
                    leg.walk.iter().copied().filter(move |_| position > 0).chain(slide)
                });
                vec![format!(
                    "Slide to {} by pressing {}.",
                    last.end.at,
                    dirs.map(Dir::word).collect::<Vec<_>>().join(", ")
                )]
            }
            (&[Event::Pushed { from, dir, .. }], _) => {
                vec![format!("Push the boulder at {from} {} {}.", counted(legs.len(), "tile"), dir.word())]
            }
            ([], Deed::Press { dir, .. }) => vec![format!("Step {} to {}.", dir.word(), first.end.at)],
            (events, deed) => events.iter().filter_map(|&event| self.sentence(event, deed)).collect(),
        };
        walk.into_iter().chain(sentences).collect::<Vec<_>>().join(" ")
    }

    fn sentence(&self, event: Event, deed: Deed) -> Option<String> {
        let subject = self.subject;
        Some(match event {
            Event::Arrived(spot, passage) => {
                let map = subject.map_name(spot.map);
                match (passage, deed) {
                    (Passage::NewGame, _) => format!("Start at {} in {map}.", spot.at),
                    (Passage::Edge, Deed::Press { dir, .. }) => format!("Go {} into {map}.", dir.compass()),
                    (Passage::Door | Passage::Edge, _) => format!("Take the door to {map}."),
                    (Passage::Warp, _) => format!("You are taken to {} in {map}.", spot.at),
                    (Passage::Blackout, _) => format!("You wake at {}.", spot.at),
                }
            }
            Event::Surfed(water) => format!("Surf onto the water at {water}."),
            Event::Stocked(item) => format!("Get as many {} as you will need.", amount_of(item, 1)),
            Event::Jumped(ledge) => format!("Jump the ledge at {ledge}."),
            Event::Slid { dir, to } => format!("Pressing {} slides you to {to}.", dir.word()),
            Event::Spun => "The push tiles never let go.".into(),
            Event::Led(to) => format!("You are walked to {to}."),
            Event::Cleared(who) => format!("Clear {} at {}.", subject.name(who), who.npc.at),
            Event::Pushed { from, dir, .. } => format!("Push the boulder at {from} {}.", dir.word()),
            Event::TalkedTo(who) if who.npc.role == Role::Item => {
                format!("Pick up {} at {}.", subject.name(who), who.npc.at)
            }
            Event::TalkedTo(who) if who.npc.is_sign() => {
                format!("Read {} at {}.", subject.name(who), who.npc.at)
            }
            Event::TalkedTo(who) if who.npc.roams() => {
                format!("Talk to {}, who walks about near here.", subject.name(who))
            }
            Event::TalkedTo(who) => format!("Talk to {}.", subject.name(who)),
            Event::WalkedUp(who, at) if at == who.npc.at => {
                format!("Step in front of {}.", subject.name(who))
            }
            Event::WalkedUp(who, at) => {
                format!("Step into the sight of {}, who comes to {at}.", subject.name(who))
            }
            Event::Triggered { map, index } => {
                format!("Step into the trigger {}.", quoted(&subject.labels.triggers[map][index]))
            }
            Event::Answered { question, yes } => {
                let last_page = question.rsplit("\n\n").next().unwrap_or_default();
                format!("Answer {} to \"{last_page}\"", if yes { "yes" } else { "no" })
            }
            Event::Battled(None, _) => "Lose to a wild Pokémon.".into(),
            Event::Battled(Some(foe), ending) => {
                let team = all_of(
                    team_of(foe).iter().map(|Fighter { species, level }| format!("{species} {level}")),
                );
                let verb = match ending {
                    Ending::Won if foe.npc.has_team() => "Beat",
                    Ending::Won => "Catch",
                    Ending::Lost => "Lose to",
                    Ending::Fled => "Run from",
                };
                format!("{verb} {} ({team}).", subject.name(foe))
            }
            Event::Picked(species, _) => format!("Pick {}.", species_name(species)),
            Event::Caught(species) if matches!(deed, Deed::Talk { .. }) => {
                format!("Fish for {}, and catch it.", species_name(species))
            }
            Event::Caught(species) => format!("Catch {} here.", species_name(species)),
            Event::Received(species) => format!("You get {}.", species_name(species)),
            Event::Got(_, 0) => return None,
            Event::Got(asset, amount @ 1..) => format!("You get {}.", amount_of(asset, amount)),
            Event::Got(asset, amount) => format!("You give up {}.", amount_of(asset, -amount)),
            Event::Completed(step) => format!("That completes {}.", subject.step_name(step)),
        })
    }
}
