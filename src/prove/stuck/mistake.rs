//! Words for the move that cannot be undone.

use crate::catalog::{Layer, Role};
use crate::check::context::{Context, Cue, door_site, trigger_site};
use crate::check::{Finding, Site};
use crate::city::Actor;
use crate::diagnostic::{Code, Trail, quoted};
use crate::engine::{
    Asset, Event, Gait, Input, Line, NpcId, Outcome, Passage, Plain, Question, Spot, State, World, step,
};
use crate::prove::model::{Decision, Model, Move};
use crate::prove::narrate::{amount_of, narrate};
use crate::prove::replay::{Leg, Pick, Replay};

const WAY_BACK: &str = "add a way back, or `gate` the way until the player has what they need";

/// The move that cannot be undone.
pub struct Mistake {
    pub site: Site,
    /// "jumps the ledge at 3,2"
    pub text: String,
    pub cure: &'static str,
    /// How a player gets there, a line an event.
    pub trace: Vec<String>,
    pub presses: Vec<String>,
    pub trails: Vec<Trail>,
    pub checkpoint: Option<Vec<u8>>,
    /// Where they are afterwards.
    pub end: Spot,
}

/// A way to put a move. The lower its rank, the likelier it is to name what is to blame.
type Account = (u8, Site, String, &'static str);

impl Mistake {
    /// The last move of a way.
    pub fn ending(context: &Context, model: &Model, way: &Replay) -> Self {
        let (last, mut mistake) = (model.edge(way.last), Self::of(context, &way.legs));
        let place = format!("{} in {}", mistake.end.at, context.map_name(mistake.end.map));
        match last.action {
            Move::Reload | Move::Shove(_) => {
                mistake.text = format!("saves at {place} and continues, which puts all that has moved back,");
                mistake.cure =
                    "see that a way leads on from there with every boulder, tree and person in place";
            }
            Move::Reopen => {
                let after =
                    way.last_step(&context.world).map(|step| format!(" after {}", context.step_name(step)));
                let has_saved = way.legs.iter().any(|leg| leg.input == Some(Input::Save));
                let reason = if has_saved { "where they last saved" } else { "since they have not saved" };
                mistake.text =
                    format!("closes the game{} and is back at {place}, {reason},", after.unwrap_or_default());
                mistake.cure = "progress is kept at once, but the player's place only by Save; keep a way on open for those who come back";
            }
            _ if last.decisions.contains(&Decision::Benched) => {
                mistake.text = "comes here with only fainted Pokémon, so that the battle is skipped,".into();
                mistake.cure =
                    "`heal` before the battle, or let it play again until it is won, with `until STEP`";
            }
            _ => {}
        }
        mistake.after_a_skipped_trigger(context, &way.legs)
    }

    /// Nobody times a Repel for nothing, so the trigger that one lets a player past is to blame for what follows.
    fn after_a_skipped_trigger(self, context: &Context, legs: &[Leg]) -> Self {
        let mut earlier = legs.iter().rev().skip(1);
        let skipped = earlier.find_map(|leg| {
            let position = leg.events.iter().position(|event| *event == Event::RepelRanOut)?;
            let is_trigger = context.world.boards[leg.end.map].triggers.contains(leg.end.at);
            account(context, leg, position).filter(|_| is_trigger)
        });
        match skipped {
            Some((_, site, text, cure)) => Self {
                site,
                text: format!(
                    "{text} and later {}",
                    self.text.replace("this cutscene", "a cutscene").replace(" here", "")
                ),
                cure,
                ..self
            },
            None => self,
        }
    }

    /// The last of some legs, which start with a new game.
    pub fn of(context: &Context, legs: &[Leg]) -> Self {
        let end = legs.last().map(|leg| leg.end).unwrap_or_default();
        let accounts = legs
            .last()
            .into_iter()
            .flat_map(|leg| (0..leg.events.len()).filter_map(|position| account(context, leg, position)));
        let (_, site, text, cure) = accounts.min_by_key(|&(rank, ..)| rank).unwrap_or_else(|| {
            (
                0,
                Site::map(end.map).at(end.at),
                format!("goes on to {} in {}", end.at, context.map_name(end.map)),
                WAY_BACK,
            )
        });
        let told = narrate(context, legs);
        let trace = told.iter().map(|own| format!("{}: {}", own.map, own.text)).collect();
        let presses = told.into_iter().flat_map(|own| own.presses).collect();
        let checkpoint = before_last_input(&context.world, legs).and_then(|state| state.to_bytes());
        Self {
            site,
            text,
            cure,
            trace,
            presses,
            trails: legs.iter().flat_map(Leg::trails).collect(),
            checkpoint,
            end,
        }
    }

    pub fn finding(self, code: Code, outcome: &str) -> Finding {
        let mut finding =
            Finding::new(code, self.site, format!("a player who {} {outcome}", self.text)).help(self.cure);
        (finding.diagnostic.trace, finding.diagnostic.trails) = (self.trace, self.trails);
        finding.diagnostic.checkpoint = self.checkpoint;
        finding.diagnostic.presses = self.presses;
        finding
    }
}

/// `None` if that input begins the game.
fn before_last_input(world: &World, legs: &[Leg]) -> Option<State> {
    let [.., earlier, last] = legs else { return None };
    let mut state = State::clone(&earlier.after);
    for input in last.walk.iter().copied().map(Input::Walk).chain(last.turn.map(Input::Face)) {
        step(world, &mut state, input, &mut Plain, &mut ());
    }
    Some(state)
}

fn account(context: &Context, leg: &Leg, position: usize) -> Option<Account> {
    let (Spot { map, at }, content) = (leg.spot, &context.city.maps[leg.spot.map]);
    let cue = leg.events.iter().find_map(|event| match *event {
        Event::Triggered(id) => Some(Cue::Trigger(id)),
        Event::Met(id) => Some(Cue::Talk(id)),
        _ => None,
    });
    let is_scripted = cue.is_some_and(|cue| !cue.actions(&context.world).is_empty());
    let spawn = || Site::map(map).key("spawn").at(content.spawn);
    let here = || cue.map_or_else(|| Site::map(map).at(at), |cue| context.cue_site(cue));
    let name = |id: NpcId| context.name(context.npc(id));
    Some(match leg.events[position] {
        Event::RepelRanOut
            if context.world.boards[map].ice.or(&context.world.boards[map].push).contains(leg.end.at) =>
        {
            let text = format!("stops at {} as a Repel runs out, which ends a slide,", leg.end.at);
            (
                0,
                Site::painted(map, leg.end.at, Layer::Behavior),
                text,
                "see that a slide leads back from every tile, or hand out no Repel before it",
            )
        }
        Event::RepelRanOut => {
            let mut triggers = content.triggers.iter().enumerate();
            let skipped = triggers
                .find(|(_, trigger)| trigger.area.contains(leg.end.at))
                .map(|(index, _)| trigger_site(map, index, leg.end.at));
            let text =
                format!("steps onto {} just as a Repel runs out, so that nothing happens there,", leg.end.at);
            (
                0,
                skipped.unwrap_or(Site::map(map).at(leg.end.at)),
                text,
                "make it two tiles deep, or `gate` what lies beyond",
            )
        }
        Event::Battled(foe, Outcome::Lost) => match foe.npc().filter(|_| is_scripted) {
            Some(id) => {
                let cure = "losing ends a cutscene and wakes the player at the map's `spawn`; let it play again until it is won, with `until STEP`";
                (0, here(), format!("loses to {}", name(id)), cure)
            }
            None => {
                let text =
                    format!("loses a battle in {} and wakes at {}", context.map_name(map), content.spawn);
                (0, spawn(), text, "set the map's `spawn` where the player comes in")
            }
        },
        Event::Battled(_, _) if leg.picks.iter().any(|pick| matches!(pick, Pick::Waste(..))) => {
            (1, here(), "uses it all up in a battle".into(), "let the player get more")
        }
        Event::Battled(foe, Outcome::Fled) => {
            (1, here(), format!("runs from {}", name(foe.npc()?)), "let the battle be tried again")
        }
        Event::Battled(foe, Outcome::Won) if foe.pokemon().is_some() => (
            4,
            here(),
            format!("knocks out {}", name(foe.npc()?)),
            "put it in a zone too, or `give` it in a script",
        ),
        Event::Answered(Question::Ask(_), false) => (
            1,
            here(),
            "answers no here".into(),
            "ask again, with `script always` or a trigger's `until STEP`",
        ),
        Event::Said(Line::TooTired) => {
            (1, here(), "comes here with no Pokémon that can fight".into(), "`heal` them first")
        }
        Event::Spun => {
            let site = Site::painted(map, leg.end.at, Layer::Behavior);
            (1, site, "steps onto this loop of push tiles".into(), "turn one of them, so that the ride ends")
        }
        Event::Arrived(spot, Passage::Rope) => {
            let text = format!(
                "uses an Escape Rope in {} and comes out at {} in {}",
                context.map_name(map),
                spot.at,
                context.map_name(spot.map)
            );
            let doors = &context.city.maps[spot.map].doors;
            let above = doors.iter().position(|door| door.at.distance(spot.at) <= 1);
            let site = above
                .map_or(Site::map(spot.map).at(spot.at), |index| door_site(spot.map, index, doors[index].at));
            (
                1,
                site,
                text,
                "a rope leads to the tile below the first door that leads in; see that a way leads on from there",
            )
        }
        Event::Evolved(from, into) => {
            (2, here(), format!("evolves {} into {}", from.name(), into.name()), "let the player get another")
        }
        Event::Boarded(species) => {
            (2, here(), format!("leaves {} at the Day Care", species.name()), "give a way to earn the fee")
        }
        Event::Picked(species) => (
            2,
            if cue.is_some() { here() } else { Site::map(leg.end.map) },
            format!("picks {} as their partner", species.name()),
            "let the player catch or be given what the story needs, whichever they pick",
        ),
        Event::Pushed { boulder, from, dir } => (
            2,
            context.npc(boulder).site().at(from.step(dir)),
            format!("pushes the boulder at {from} to {}", from.step(dir)),
            "keep a door or an exit within reach whatever is pushed: leaving the map puts boulders back",
        ),
        Event::Spotted(id) => {
            let steps = leg.events[position + 1..]
                .iter()
                .map_while(|event| if let Event::Moved { to, .. } = *event { Some(to) } else { None });
            let to = steps.last()?;
            let text = format!("is seen by {}, who walks up to {to} and stays there,", name(id));
            (3, context.npc(id).site().at(to), text, "widen the passage, or turn them to face another way")
        }
        Event::Arrived(spot, Passage::Warp) => (
            3,
            here(),
            format!("is sent by this cutscene to {}", context.map_name(spot.map)),
            "add a way back, or let the warp wait until the player has what they need",
        ),
        Event::Spent(Asset::Money, _) if leg.picks.iter().any(|pick| matches!(pick, Pick::Purchase(..))) => {
            (3, here(), "shops here".into(), "give a way to earn more")
        }
        Event::Spent(asset, _) if matches!(leg.input, Some(Input::Use(_) | Input::UseOn(..))) => {
            (3, here(), format!("uses {}", amount_of(asset, 1)), "let the player get more")
        }
        Event::Spent(..) => (3, here(), "pays here".into(), "take it only once, or let the player get more"),
        Event::Triggered(id) => (
            5,
            here(),
            format!(
                "steps into the trigger {} too soon or too often",
                quoted(&context.labels.triggers[id.map][id.index])
            ),
            "make it wait with `after STEP`, or let it play again, or give a way back",
        ),
        Event::Met(id) if context.npc(id).npc.role == Role::Item => (
            5,
            here(),
            format!("picks up {} too soon", name(id)),
            "an item completes its step only if the quest is open by then; keep it away with `after STEP`",
        ),
        Event::Met(id) => (
            5,
            here(),
            format!("meets {} too soon", name(id)),
            "make them wait with `requires STEP \"…\"` for what has to come first",
        ),
        Event::Moved { who: Actor::Player, gait: Gait::Jump, .. } => {
            let ledges = &context.world.boards[map].ledges;
            let Event::Moved { to, .. } = leg.events[position] else { return None };
            let ledge =
                to.neighbours().filter(|&tile| ledges.contains(tile)).min_by_key(|tile| tile.distance(at))?;
            let cure =
                "leave a gap in the ledge as a way back, or `gate` it until the player has what they need";
            (6, Site::painted(map, ledge, Layer::Behavior), format!("jumps the ledge at {ledge}"), cure)
        }
        Event::Arrived(spot, Passage::Door(index)) => (
            6,
            door_site(map, index, content.doors.get(index)?.at),
            format!("takes the door to {}", context.map_name(spot.map)),
            "add a way back, or `gate` the door until the player has what they need",
        ),
        Event::Moved { who: Actor::Player, gait: Gait::Slide, .. } if leg.end.map == map => {
            let slides = &context.world.boards[map];
            let is_slippery = |event: &Event| match *event {
                Event::Moved { who: Actor::Player, to, .. }
                    if slides.ice.contains(to) || slides.push.contains(to) =>
                {
                    Some(to)
                }
                _ => None,
            };
            let site = Site::painted(map, leg.events.iter().rev().find_map(is_slippery)?, Layer::Behavior);
            (
                7,
                site,
                format!("slides to {}", leg.end.at),
                "see that a slide leads back from wherever one can stop",
            )
        }
        Event::Moved { who: Actor::Npc(index), to, .. } if matches!(leg.input, Some(Input::Roam(_))) => {
            let id = NpcId { map, index };
            (
                7,
                context.npc(id).site().at(to),
                format!("lets {} walk to {to}", name(id)),
                "give them more room",
            )
        }
        _ => return None,
    })
}
