//! The story of how a player loses a step for good.

use super::Exhausted;
use super::explain::{Blocked, Horizon};
use super::graph::NodeId;
use super::narrate::{narrate, species_name};
use super::replay::{Leg, replay};
use super::search::{MoveId, Search};
use super::turn::{Deed, Ending, Event, Passage};
use crate::catalog::{Layer, Role};
use crate::check::subject::{Subject, door_site, trigger_site};
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, Trail, quoted};
use crate::engine::Spot;

/// The move that cannot be undone.
pub struct Blunder {
    pub site: Site,
    /// "jumps the ledge at 3,2"
    pub text: String,
    pub cure: &'static str,
    /// How a player gets there, a line an event.
    pub trace: Vec<String>,
    pub trails: Vec<Trail>,
    /// Where they are afterwards.
    pub end: Spot,
}

/// `route` ends in the `stuck` node, from which one of the steps is out of reach.
pub fn finding(
    search: &Search,
    route: &[MoveId],
    stuck: NodeId,
    steps: &[usize],
    code: Code,
    outcome: &str,
) -> Result<Finding, Exhausted> {
    let blunder = Blunder::ending(search, route)?;
    let blocked = Horizon::seen_from(search, stuck, false)?.first_blocked(steps);
    let lost = blocked.as_ref().map_or(String::new(), |&Blocked { step, .. }| {
        format!(": {} is then out of reach", search.game.subject.step_name(step))
    });
    let finding = blunder.finding(code, &format!("{outcome}{lost}"));
    Ok(match blocked {
        Some(Blocked { cause, .. }) if cause.site.map.is_some() => {
            finding.also(cause.site, "from then on, the way ends here")
        }
        _ => finding,
    })
}

impl Blunder {
    pub fn ending(search: &Search, route: &[MoveId]) -> Result<Self, Exhausted> {
        let (subject, legs) = (search.game.subject, replay(search, route)?);
        let last = legs.last().ok_or(Exhausted { map: None })?;
        let (site, text, cure) = describe(subject, last);
        let trace = narrate(subject, &legs).into_iter().map(|own| format!("{}: {}", own.map, own.text));
        Ok(Self {
            site,
            text,
            cure,
            trace: trace.collect(),
            trails: legs.iter().flat_map(|leg| leg.trails(subject)).collect(),
            end: last.end,
        })
    }

    pub fn finding(self, code: Code, outcome: &str) -> Finding {
        let mut finding =
            Finding::new(code, self.site, format!("a player who {} {outcome}", self.text)).help(self.cure);
        (finding.diagnostic.trace, finding.diagnostic.trails) = (self.trace, self.trails);
        finding
    }
}

/// Of all that happens in a leg, the likeliest to be what cannot be undone.
fn describe(subject: &Subject, leg: &Leg) -> (Site, String, &'static str) {
    let (Spot { map, at }, content) = (leg.spot, &subject.city.maps[leg.spot.map]);
    let trigger = |index: usize| trigger_site(map, index, at);
    let opener = leg.events.iter().find_map(|event| match *event {
        Event::Triggered { index, .. } => Some(trigger(index)),
        Event::TalkedTo(who) | Event::WalkedUp(who, _) => Some(who.site()),
        _ => None,
    });
    let is_scripted = leg.events.iter().any(|event| match *event {
        Event::TalkedTo(who) | Event::WalkedUp(who, _) => !who.npc.actions().is_empty(),
        _ => matches!(event, Event::Triggered { .. }),
    });
    let spawn = Site::map(map).key("spawn").at(content.spawn);
    // The lower its rank, the likelier an event is to blame.
    let rank = |&event: &Event| {
        let here = || opener.clone().unwrap_or(spawn.clone());
        Some(match event {
            Event::Battled(Some(foe), Ending::Lost) if is_scripted => (
                0,
                here(),
                format!("loses to {}", subject.name(foe)),
                "losing ends a cutscene and wakes the player at the map's `spawn`; let it play again until it is won, with `until STEP`",
            ),
            Event::Battled(_, Ending::Lost) => (
                0,
                spawn.clone(),
                format!("loses a battle in {} and wakes at {}", subject.map_name(map), content.spawn),
                "set the map's `spawn` where the player comes in",
            ),
            Event::Battled(Some(foe), Ending::Fled) => {
                (1, here(), format!("runs from {}", subject.name(foe)), "let the battle be tried again")
            }
            Event::Answered { yes: false, .. } => (
                1,
                here(),
                "answers no here".into(),
                "ask again, with `script always` or a trigger's `until STEP`",
            ),
            Event::Spun => (
                1,
                Site::painted(map, leg.end.at, Layer::Behavior),
                "steps onto this loop of push tiles".into(),
                "turn one of them, so that the ride ends",
            ),
            Event::Picked(species, 2..) if leg.deed == Deed::Begin || opener.is_some() => (
                2,
                opener.clone().unwrap_or(Site::map(leg.end.map)),
                format!("picks {} as their partner", species_name(species)),
                "let the player catch or be given what the story needs, whichever they pick",
            ),
            Event::Pushed { boulder, from, dir } => (
                2,
                boulder.site().at(from.step(dir)),
                format!("pushes the boulder at {from} to {}", from.step(dir)),
                "keep a door or an exit within reach whatever is pushed: leaving the map puts boulders back",
            ),
            Event::WalkedUp(who, to) if to != who.npc.at => (
                3,
                who.site().at(to),
                format!("is seen by {}, who walks up to {to} and stays there,", subject.name(who)),
                "widen the passage, or turn them to face another way",
            ),
            Event::Arrived(spot, Passage::Warp) => (
                3,
                here(),
                format!("is sent from here to {}", subject.map_name(spot.map)),
                "add a way back, or let the warp wait until the player has what they need",
            ),
            Event::Got(_, ..0) => {
                (3, here(), "pays here".into(), "take it only once, or let the player get more")
            }
            Event::Triggered { index, .. } => (
                4,
                trigger(index),
                format!(
                    "steps into the trigger {} too soon or too often",
                    quoted(&subject.labels.triggers[map][index])
                ),
                "make it wait with `after STEP`, or let it play again, or give a way back",
            ),
            Event::TalkedTo(who) | Event::WalkedUp(who, _) if who.npc.role == Role::Item => (
                4,
                who.site(),
                format!("picks up {} too soon", subject.name(who)),
                "an item completes its step only if the quest is open by then; keep it away with `after STEP`",
            ),
            Event::TalkedTo(who) | Event::WalkedUp(who, _) => (
                4,
                who.site(),
                format!("meets {} too soon", subject.name(who)),
                "make them wait with `requires STEP \"…\"` for what has to come first",
            ),
            Event::Jumped(ledge) => (
                5,
                Site::painted(map, ledge, Layer::Behavior),
                format!("jumps the ledge at {ledge}"),
                "leave a gap in the ledge as a way back, or `gate` it until the player has what they need",
            ),
            Event::Slid { to, .. } => (
                6,
                Site::painted(map, to, Layer::Behavior),
                format!("slides to {to}"),
                "see that a slide leads back from wherever one can stop",
            ),
            Event::Arrived(spot, Passage::Door) => {
                let door = content
                    .doors
                    .iter()
                    .enumerate()
                    .filter(|(_, door)| subject.world.arrival(map, door) == Some(spot));
                let (index, door) = door.min_by_key(|(_, door)| door.at.distance(at))?;
                (
                    5,
                    door_site(map, index, door.at),
                    format!("takes the door to {}", subject.map_name(spot.map)),
                    "add a way back, or `gate` the door until the player has what they need",
                )
            }
            _ => return None,
        })
    };
    match leg.events.iter().filter_map(rank).min_by_key(|&(rank, ..)| rank) {
        Some((_, site, text, cure)) => (site, text, cure),
        None => {
            let text = format!("goes on from {at} to {} in {}", leg.end.at, subject.map_name(leg.end.map));
            (Site::map(map).at(at), text, "add a way back")
        }
    }
}
